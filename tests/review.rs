//! After-action review.
