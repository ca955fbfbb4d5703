//! The exercise in an OpenXR headset.
