use std::fs::File;
use std::io;
use std::path::Path;

use sha2::{Digest, Sha256};

use crate::cache::with_suffix;

/// A file that was made here has its hash beside it, under its own name and this.
pub const HASH_SUFFIX: &str = ".sha256";

pub fn sha256_of(path: &Path) -> io::Result<String> {
    let mut hasher = Sha256::new();
    io::copy(&mut io::BufReader::with_capacity(1 << 18, File::open(path)?), &mut hasher)?;
    Ok(format!("{:x}", hasher.finalize()))
}

/// False too for a file that is missing or cannot be read.
pub fn has_sha256(path: &Path, expected: &str) -> bool {
    sha256_of(path).is_ok_and(|found| found == expected)
}

pub fn is_as_made(path: &Path) -> bool {
    std::fs::read_to_string(with_suffix(path, HASH_SUFFIX)).is_ok_and(|hash| has_sha256(path, &hash))
}
