//! Reads a file of any kind within a limit on its size. A fault is the cause alone.

use std::io::Read;
use std::path::Path;

/// As in `1.5 MiB`. It is rounded up, so that what is over a limit never reads as equal to it.
pub fn in_units(bytes: u64) -> String {
    match [(30, "GiB"), (20, "MiB"), (10, "KiB")].into_iter().find(|(shift, _)| bytes >> shift > 0) {
        Some((shift, unit)) => format!("{} {unit}", (bytes as f64 * 10.0 / (1_u64 << shift) as f64).ceil() / 10.0),
        None => format!("{bytes} bytes"),
    }
}

pub fn check_size(bytes: u64, most_bytes: u64) -> Result<(), String> {
    if bytes > most_bytes { Err(format!("{}: it has {}", too_large(most_bytes), in_units(bytes))) } else { Ok(()) }
}

/// One that is too large is refused before any of it is read.
pub fn read_within(path: &Path, most_bytes: u64) -> Result<Vec<u8>, String> {
    let file = std::fs::File::open(path).map_err(unreadable)?;
    let size = file.metadata().map_or(0, |about| about.len());
    take_within(file, size, most_bytes)
}

/// The size that is claimed may be too low, as that of a pipe or of an entry in a zip can be.
pub fn take_within(reader: impl Read, claimed_bytes: u64, most_bytes: u64) -> Result<Vec<u8>, String> {
    check_size(claimed_bytes, most_bytes)?;
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(claimed_bytes as usize).map_err(|cause| unreadable(cause.into()))?;
    let size = reader.take(most_bytes + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if size as u64 > most_bytes { Err(too_large(most_bytes)) } else { Ok(bytes) }
}

fn too_large(most_bytes: u64) -> String {
    format!("is larger than the limit of {}", in_units(most_bytes))
}

fn unreadable(cause: std::io::Error) -> String {
    format!("cannot be read: {cause}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_itself_is_allowed_and_a_false_size_is_not_trusted() {
        assert_eq!(take_within(&[7; 1024][..], 1024, 1024), Ok(vec![7; 1024]));
        let refusal = |claimed| take_within(std::io::repeat(7), claimed, 1024).unwrap_err();
        assert_eq!(refusal(1025), "is larger than the limit of 1 KiB: it has 1.1 KiB");
        assert_eq!(refusal(10), "is larger than the limit of 1 KiB");
    }
}
