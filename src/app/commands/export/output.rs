//! Where an export goes. A file that is there already is replaced only by a whole one.

use std::io::Read;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use debrief::Replacement;

use crate::printer::print_bytes;

/// Every recording starts so, whatever its version and however little else is left of it.
const MCAP_MAGIC: &[u8; 5] = b"\x89MCAP";

#[derive(Clone, Copy)]
pub enum Output<'a> {
    Standard,
    File(&'a Path),
}

impl<'a> Output<'a> {
    pub fn to(out: Option<&'a Path>) -> Result<Self> {
        let Some(path) = out.filter(|out| out.as_os_str() != "-") else { return Ok(Self::Standard) };
        let mut start = [0; MCAP_MAGIC.len()];
        let is_read =
            path.is_file() && std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok();
        ensure!(!is_read || start != *MCAP_MAGIC, "{} is a recording, and is not overwritten", path.display());
        ensure!(!path.is_dir(), "{}: cannot be written: it is a folder", path.display());
        Ok(Self::File(path))
    }

    pub fn write(self, bytes: &[u8]) -> Result<()> {
        let Self::File(path) = self else { return print_bytes(bytes).map(drop) };
        // A pipe or a device is written to, and stays what it is.
        let written = match path.exists() && !path.is_file() {
            true => std::fs::write(path, bytes),
            false => Replacement::of(path).and_then(|file| file.finish_with(bytes)),
        };
        written.map_err(|cause| anyhow!("{}: cannot be written: {cause}", path.display()))?;
        tracing::info!("wrote {}", path.display());
        Ok(())
    }
}
