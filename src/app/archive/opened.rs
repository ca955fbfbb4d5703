//! The few recordings that are kept in memory.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use recording::Recording;
use remote::Refusal;

use super::locked;
use super::quiet::Quiet;
use super::senses::Senses;
use super::shelf::Stamp;

/// Two side by side, and one in the room.
const KEPT: usize = 3;

pub struct Opened {
    pub recording: Arc<Recording>,
    pub senses: OnceLock<Senses>,
    path: PathBuf,
    stamp: Option<Stamp>,
}

/// The one used last comes last.
#[derive(Default)]
pub struct Desk(Mutex<Vec<Arc<Opened>>>);

impl Desk {
    pub fn open(&self, path: &Path, quiet: &Quiet) -> Result<Arc<Opened>, Refusal> {
        // A page asks for several things at once, and the first in line opens the file for all.
        self.find(path).map_or_else(|| quiet.run(|| self.find(path).map_or_else(|| self.read(path), Ok)), Ok)
    }

    pub fn find(&self, path: &Path) -> Option<Arc<Opened>> {
        let (stamp, mut kept) = (Stamp::of(path), locked(&self.0));
        let index = kept.iter().position(|opened| opened.path == path)?;
        let found = Some(kept.remove(index)).filter(|opened| opened.stamp == stamp)?;
        kept.push(Arc::clone(&found));
        Some(found)
    }

    fn read(&self, path: &Path) -> Result<Arc<Opened>, Refusal> {
        let stamp = Stamp::of(path);
        let recording = Recording::open(path).map_err(|cause| Refusal::Invalid(cause.to_string()))?.into();
        let opened = Arc::new(Opened { recording, senses: OnceLock::new(), path: path.into(), stamp });
        let mut kept = locked(&self.0);
        kept.push(Arc::clone(&opened));
        let oldest = (kept.len() > KEPT).then(|| kept.remove(0));
        // Freeing a recording takes a while, and others may be waiting for the lock.
        drop(kept);
        drop(oldest);
        Ok(opened)
    }
}
