//! Other programs' projector calibrations and loudspeaker layouts, as venues.
