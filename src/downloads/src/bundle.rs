//! A bundle is a copy of the files that a room needs, for a machine that has no network.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::Error;
use crate::cache::with_suffix;
use crate::checksum::{HASH_SUFFIX, has_sha256, sha256_of};

/// For a packaged program, whose own folder is not the installer's to fill.
const FOR_ALL_USERS: &str = "/usr/local/share/cyclorama";

/// What any cache has given this process, by name. Caches are opened wherever they are needed, so none has the list.
static GIVEN: Mutex<BTreeMap<String, PathBuf>> = Mutex::new(BTreeMap::new());

thread_local! {
    static IS_MAKING: Cell<bool> = const { Cell::new(false) };
}

/// `bundle` beside the program's `bin`, or else the one for all users.
pub(crate) fn installed() -> Option<PathBuf> {
    let beside = std::env::current_exe().ok().and_then(|program| Some(program.ancestors().nth(2)?.join("bundle")));
    beside.into_iter().chain(cfg!(unix).then(|| FOR_ALL_USERS.into())).find(|folder| folder.is_dir())
}

/// Files that `make` asks for are left out of a bundle, which has what was made of them.
pub(crate) fn as_ingredients<T>(make: impl FnOnce() -> T) -> T {
    let was_making = IS_MAKING.replace(true);
    let made = make();
    IS_MAKING.set(was_making);
    made
}

pub(crate) fn note(name: &str, path: &Path) {
    if !IS_MAKING.get() {
        GIVEN.lock().unwrap_or_else(PoisonError::into_inner).insert(name.into(), path.into());
    }
}

/// Adds every file that this process has fetched or derived to the folder, and gives their size in bytes.
/// What is whole there already is left alone, so it can finish or mend an earlier copy.
pub fn write_bundle(folder: &Path) -> Result<u64, Error> {
    let given = GIVEN.lock().unwrap_or_else(PoisonError::into_inner).clone();
    let mut bytes = 0;
    for (name, from) in given {
        let to = folder.join(name);
        let fault = |cause| Error::Bundle { path: to.clone(), cause };
        bytes += copy(&from, &to).map_err(fault)?;
        let hash = with_suffix(&from, HASH_SUFFIX);
        if hash.exists() {
            copy(&hash, &with_suffix(&to, HASH_SUFFIX)).map_err(fault)?;
        }
    }
    Ok(bytes)
}

fn copy(from: &Path, to: &Path) -> io::Result<u64> {
    if !to.exists() || !has_sha256(to, &sha256_of(from)?) {
        to.parent().map_or(Ok(()), fs::create_dir_all)?;
        let partial = with_suffix(to, ".partial");
        let mut copy = File::create(&partial)?;
        // The drive may be pulled out as soon as the command ends.
        let copied = io::copy(&mut File::open(from)?, &mut copy).and_then(|_| copy.sync_all());
        drop(copy);
        copied.and_then(|()| fs::rename(&partial, to)).inspect_err(|_| _ = fs::remove_file(&partial))?;
    }
    Ok(fs::metadata(to)?.len())
}
