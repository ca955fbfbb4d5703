//! Reads files that people type, however their editor saved them, and says where and why they are wrong.

mod decode;
mod diagnostic;
mod salvage;
mod size;
mod slips;
mod spanned;
mod suggest;

use std::ops::Range;
use std::path::Path;

use serde::de::DeserializeOwned;

pub use diagnostic::{Diagnostic, Diagnostics};
pub use salvage::Salvage;
pub use size::{check_size, in_units, read_within, take_within};
pub use spanned::Spanned;
pub use suggest::{did_you_mean, unknown_name};

/// Far above any file that a person types.
pub const MAX_BYTES: u64 = 8 << 20;

/// A decoded file, whose lines end in `\n`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextFile {
    /// How messages name it.
    pub name: String,
    pub text: String,
}

impl TextFile {
    pub fn new(name: impl Into<String>, text: &str) -> Self {
        Self { name: name.into(), text: decode::tidy(text) }
    }

    /// Accepts UTF-8 and UTF-16, with or without a byte-order mark, and Windows-1252.
    pub fn from_bytes(name: impl Into<String>, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let name = name.into();
        check_size(bytes.len() as u64, MAX_BYTES).map_err(|cause| Diagnostic::of_file(&name, cause))?;
        match decode::decode(bytes) {
            Some(text) => Ok(Self::new(name, &text)),
            None => Err(Diagnostic::of_file(name, "this is not a text file")),
        }
    }

    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        let name = path.display().to_string();
        let bytes = read_within(path, MAX_BYTES).map_err(|cause| Diagnostic::of_file(&name, cause))?;
        Self::from_bytes(name, &bytes)
    }

    pub fn from_reader(name: impl Into<String>, reader: impl std::io::Read) -> Result<Self, Diagnostic> {
        let name = name.into();
        let bytes = take_within(reader, 0, MAX_BYTES).map_err(|cause| Diagnostic::of_file(&name, cause))?;
        Self::from_bytes(name, &bytes)
    }

    /// Wrap a field in [`Spanned`] to be able to point at it later with [`Self::error_at`].
    /// It gives the first fault; a [`Salvage`] gives them all.
    pub fn parse_toml<T: DeserializeOwned>(&self) -> Result<T, Diagnostic> {
        let mut salvage = Salvage::default();
        match (salvage.parse(self), salvage.faults.0.into_iter().next()) {
            (_, Some(fault)) => Err(fault),
            (value, None) => value.ok_or_else(|| self.error_on_line(1, "this is not TOML")),
        }
    }

    /// A fault in these bytes of the text.
    pub fn error_at(&self, span: Range<usize>, cause: impl Into<String>) -> Diagnostic {
        let before = &self.text.as_bytes()[..span.start.min(self.text.trim_end().len())];
        self.error_on_line(before.iter().filter(|&&byte| byte == b'\n').count() + 1, cause)
    }

    /// A fault on this line, counted from 1.
    pub fn error_on_line(&self, line: usize, cause: impl Into<String>) -> Diagnostic {
        let excerpt = self.text.lines().nth(line.saturating_sub(1)).unwrap_or_default().trim();
        Diagnostic {
            file: self.name.clone(),
            line: Some(line),
            cause: cause.into(),
            excerpt: excerpt.chars().filter(|letter| !letter.is_control()).take(160).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, serde::Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Sample {
        radius: f32,
    }

    #[test]
    fn reads_every_common_encoding_and_line_ending() {
        let text = "# café – x\r\nradius = 5\r\n";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [
            text.as_bytes().to_vec(),
            [b"\xef\xbb\xbf", text.as_bytes()].concat(),
            [b"\xff\xfe", &little[..]].concat(),
            [b"\xfe\xff", &big[..]].concat(),
            little.clone(),
            b"# caf\xe9 \x96 x\rradius = 5\r".to_vec(),
        ] {
            let file = TextFile::from_bytes("a.toml", &bytes).unwrap();
            assert_eq!(file.text, "# café – x\nradius = 5\n");
            assert_eq!(file.parse_toml::<Sample>().unwrap().radius, 5.0);
        }
    }

    #[test]
    fn names_file_line_cause_and_repair() {
        let error = TextFile::new("a.toml", "\n\nraduis = 5").parse_toml::<Sample>().unwrap_err();
        assert_eq!(error.to_string(), "a.toml:3: unknown key `raduis`; did you mean `radius`?\n    3 | raduis = 5");
    }

    #[test]
    fn refuses_binary_files() {
        let error = TextFile::from_bytes("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01\x02").unwrap_err();
        assert_eq!(error.to_string(), "a.png: this is not a text file");
    }
}
