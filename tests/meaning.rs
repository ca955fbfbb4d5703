//! Free wording, through the real program.
