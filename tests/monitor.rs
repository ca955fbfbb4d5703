//! Picture and sound for browsers.
