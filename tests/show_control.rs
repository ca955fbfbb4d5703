//! OSC and the life of the room between runs.
