//! Watches a scenario's folder, and tries each edit on a thread of its own, so that no run is held up.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use anyhow::Result;
use recording::StoredFile;
use remote::{Edits, Fault};
use textfile::{Diagnostic, Diagnostics};

use crate::content::Folder;
use crate::live::give_way;
use crate::threads::locked;

/// An edit is tried once the files have been the same at two looks, since an editor may save in several steps.
const LOOKS_EVERY: Duration = Duration::from_millis(400);
const EXTENSIONS: [&str; 11] = ["toml", "wav", "flac", "ogg", "mp3", "gltf", "glb", "bin", "png", "jpg", "jpeg"];
const MOST_ENTRIES: usize = 2000;
const MOST_FAULTS: usize = 100;

/// The sizes and times of a folder's files.
#[derive(Default, PartialEq, Eq)]
pub struct Stamp(Vec<(PathBuf, Option<(u64, SystemTime)>)>);

impl Stamp {
    pub fn of(folder: &Folder) -> Self {
        let Folder::OnDisk { path, main } = folder else { return Self::default() };
        // Breadth first, so that in a huge folder it is the deepest files that go unwatched.
        let (mut paths, mut next) = (vec![Path::new(".").join(path)], 0);
        paths.extend(folder.library_path());
        while let Some(inner) = paths.get(next).filter(|_| paths.len() < MOST_ENTRIES) {
            let entries = inner.read_dir().into_iter().flatten().flatten();
            let shown = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
            let mut found: Vec<_> = shown.map(|entry| entry.path()).take(MOST_ENTRIES - paths.len()).collect();
            found.sort();
            paths.extend(found);
            next += 1;
        }
        paths.retain(|path| {
            path.extension().is_some_and(|it| EXTENSIONS.iter().any(|own| it.eq_ignore_ascii_case(own)))
        });
        let about = |path: &Path| path.metadata().and_then(|it| Ok((it.len(), it.modified()?))).ok();
        Self(paths.iter().chain([main]).map(|path| (path.clone(), about(path))).collect())
    }
}

/// Its thread ends when it is dropped.
pub struct Proofreader {
    /// With whether a sound edit has come since that was last asked.
    verdict: Mutex<(Edits, bool)>,
}

impl Proofreader {
    /// The files were `in_use`, or else had this `fault`, at the stamp. `read` loads them as they are now.
    pub fn start(
        folder: Folder,
        mut tried: Stamp,
        in_use: Arc<[StoredFile]>,
        fault: Option<&anyhow::Error>,
        read: impl Fn(Folder) -> Result<Vec<StoredFile>> + Send + 'static,
    ) -> Option<Arc<Self>> {
        let Folder::OnDisk { path, .. } = &folder else { return None };
        let shown = Path::new(".").join(path).canonicalize().unwrap_or_else(|_| path.clone()).display().to_string();
        let faults = fault.map(|fault| faults_of(fault, &shown)).unwrap_or_default();
        let edits = Edits { folder: Some(shown.clone()), waiting: false, faults };
        let proofreader = Arc::new(Self { verdict: Mutex::new((edits, false)) });
        let wanted = Arc::downgrade(&proofreader);
        std::thread::spawn(move || -> Option<()> {
            give_way();
            let mut last = Stamp::default();
            loop {
                std::thread::sleep(LOOKS_EVERY);
                let (proofreader, now) = (wanted.upgrade()?, Stamp::of(&folder));
                if now != last {
                    last = now;
                } else if now != tried {
                    tried = now;
                    let outcome = read(folder.clone()).map_err(|fault| faults_of(&fault, &shown));
                    let (edits, is_fresh) = &mut *locked(&proofreader.verdict);
                    edits.waiting = outcome.as_ref().is_ok_and(|files| **files != *in_use);
                    (*is_fresh, edits.faults) = (edits.waiting, outcome.err().unwrap_or_default());
                }
            }
        });
        Some(proofreader)
    }

    pub fn edits(&self) -> Edits {
        locked(&self.verdict).0.clone()
    }

    /// True once for each sound edit.
    pub fn take_news(&self) -> bool {
        std::mem::take(&mut locked(&self.verdict).1)
    }
}

fn faults_of(fault: &anyhow::Error, folder: &str) -> Vec<Fault> {
    tracing::warn!("the scenario stays as it was, because its files now have faults:\n{fault}");
    let all = fault.downcast_ref::<Diagnostics>().map(|all| all.0.clone());
    let all = all.unwrap_or_else(|| vec![Diagnostic::of_file(folder, fault.to_string())]);
    let shown = |Diagnostic { file, line, cause, excerpt }| Fault { file, line, cause, excerpt };
    all.into_iter().take(MOST_FAULTS).map(shown).collect()
}
