//! A run in other programs' formats, described in `docs/exports.md`.

mod affect_spans;
mod emotionml;

pub use emotionml::write_emotionml;
