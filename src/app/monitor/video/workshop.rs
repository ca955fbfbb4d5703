//! The folder in which a video's parts are kept until it is whole.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Child;

use anyhow::{Result, ensure};

const SUFFIX: &str = "partial-";
/// Locked for as long as the folder is in use.
const LOCK: &str = "cyclorama.lock";

/// The folder, and the process that joins the parts. Both go when it is dropped.
pub struct Workshop {
    pub folder: PathBuf,
    pub ffmpeg: Option<Child>,
    lock: Option<File>,
}

impl Workshop {
    pub fn beside(out: &Path) -> Result<Self> {
        ensure!(!out.is_dir(), "it is a folder");
        let folder = out.with_added_extension(format!("{SUFFIX}{}", std::process::id()));
        clear_abandoned(&Path::new(".").join(folder.parent().unwrap_or(out)));
        fs::create_dir(&folder)?;
        let mut workshop = Self { folder, ffmpeg: None, lock: None };
        // It gets its name once it is locked, so that no other program takes the folder for an abandoned one.
        let lock = workshop.lock.insert(File::create(workshop.folder.join("new"))?);
        if lock.try_lock().is_ok() {
            fs::rename(workshop.folder.join("new"), workshop.folder.join(LOCK))?;
        }
        Ok(workshop)
    }
}

impl Drop for Workshop {
    fn drop(&mut self) {
        if let Some(mut ffmpeg) = self.ffmpeg.take() {
            ffmpeg.kill().ok();
            ffmpeg.wait().ok();
        }
        self.lock = None;
        fs::remove_dir_all(&self.folder).ok();
    }
}

/// Removes the workshops that were left in this folder by a program that was killed.
fn clear_abandoned(folder: &Path) {
    for path in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
        let is_workshop = path.extension().is_some_and(|it| it.to_string_lossy().starts_with(SUFFIX));
        if is_workshop && File::open(path.join(LOCK)).is_ok_and(|lock| lock.try_lock().is_ok()) {
            fs::remove_dir_all(path).ok();
        }
    }
}
