//! From a frame to what each of a venue's outputs shows.
