//! Reading, within limits, from a folder or a zip.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use textfile::TextFile;
use zip::ZipArchive;

use crate::Fault;

/// Enough for a PFM warp with a node for each pixel of a 4K picture.
const MOST_BYTES: u64 = 128 << 20;
const MOST_ENTRIES: usize = 1000;

pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Fault> {
    if path.is_dir() {
        return Err("is a folder, not a file".into());
    }
    Ok(textfile::read_within(path, MOST_BYTES)?)
}

pub(crate) fn text(bytes: &[u8]) -> Result<TextFile, Fault> {
    TextFile::from_bytes("", bytes).map_err(|fault| fault.cause.into())
}

/// Where the files that a calibration names are.
pub(crate) enum Source {
    Folder(PathBuf),
    Zip(Zip),
}

pub(crate) struct Zip {
    archive: ZipArchive<Cursor<Vec<u8>>>,
    /// The name of each entry, and whether it has been read.
    entries: Vec<(String, bool)>,
}

impl Source {
    pub fn zip(bytes: Vec<u8>) -> Result<Self, Fault> {
        let unsound = |cause| format!("is not a zip file that can be read: {cause}");
        let archive = ZipArchive::new(Cursor::new(bytes)).map_err(unsound)?;
        if archive.len() > MOST_ENTRIES {
            return Err(format!("holds {} files, and the limit is {MOST_ENTRIES}", archive.len()).into());
        }
        let entries = archive.file_names().map(|name| Ok((name?.replace('\\', "/"), false)));
        Ok(Self::Zip(Zip { entries: entries.collect::<Result<_, _>>().map_err(unsound)?, archive }))
    }

    /// Reads a file and makes something of it. A fault in either step names the file.
    pub fn open<T>(&mut self, name: &str, make: impl FnOnce(Vec<u8>) -> Result<T, Fault>) -> Result<T, Fault> {
        let name = name.replace('\\', "/");
        let bytes = match self {
            Self::Folder(folder) if folder.join(&name).is_file() => read(&folder.join(&name)),
            Self::Folder(_) => Err("there is no such file beside it".into()),
            Self::Zip(zip) => zip.read(name.trim_start_matches("./")),
        };
        bytes.and_then(make).map_err(|fault| fault.inside(&name))
    }

    /// A note that names the files in a zip that were not read.
    pub fn unused(&self) -> Option<String> {
        let Self::Zip(zip) = self else { return None };
        let unread = zip.entries.iter().filter(|(name, is_read)| !is_read && !name.ends_with('/'));
        let names: Vec<_> = unread.map(|(name, _)| format!("`{name}`")).collect();
        (!names.is_empty()).then(|| format!("files not used: {}", names.join(", ")))
    }
}

impl Zip {
    /// In any letter case, and inside a folder too, since people zip one.
    fn read(&mut self, name: &str) -> Result<Vec<u8>, Fault> {
        let ending = format!("/{}", name.to_lowercase());
        let matching = (0..self.entries.len())
            .filter(|&index| format!("/{}", self.entries[index].0.to_lowercase()).ends_with(&ending));
        let index =
            matching.min_by_key(|&index| self.entries[index].0.len()).ok_or("there is no such file in the zip")?;
        self.entries[index].1 = true;
        let entry = self.archive.by_index(index).map_err(|cause| format!("cannot be unpacked: {cause}"))?;
        let claimed_bytes = entry.size();
        Ok(textfile::take_within(entry, claimed_bytes, MOST_BYTES)?)
    }
}
