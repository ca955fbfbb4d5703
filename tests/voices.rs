//! How the characters sound.
