//! A venue file that is being adjusted, with every earlier state of it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use textfile::{Diagnostics, TextFile};
use venue::Venue;

use crate::content::LoadedVenue;

const MOST_UNDONE: usize = 1000;

pub struct Draft {
    pub now: LoadedVenue,
    pub path: PathBuf,
    earlier: Vec<TextFile>,
    /// The changes of one drag are undone together.
    gesture: Option<u64>,
    /// What is at `path`, if anything.
    saved: Option<String>,
}

impl Draft {
    /// A built-in venue is saved under its name in the working folder.
    pub fn open(given: &Path) -> Result<Self> {
        let now = LoadedVenue::find(given)?;
        let is_built_in = crate::content::venue_names().any(|name| given.as_os_str() == name);
        let path = if is_built_in { given.with_extension("toml") } else { given.to_owned() };
        let saved = (!is_built_in).then(|| now.file.text.clone());
        Ok(Self { now, path, earlier: Vec::new(), gesture: None, saved })
    }

    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub fn is_unsaved(&self) -> bool {
        self.saved.as_ref().map_or(self.can_undo(), |saved| *saved != self.now.file.text)
    }

    pub fn change(&mut self, changed: Result<TextFile, Diagnostics>, gesture: Option<u64>) -> Result<()> {
        // The line of a draft would mean nothing to someone who is looking at a slider.
        let changed = changed.map_err(|faults| anyhow!("{}", faults.0[0].cause))?;
        if changed.text != self.now.file.text {
            let before = self.adopt(changed)?;
            if std::mem::replace(&mut self.gesture, gesture) != gesture || gesture.is_none() {
                self.earlier.drain(..self.earlier.len().saturating_sub(MOST_UNDONE));
                self.earlier.push(before);
            }
        }
        Ok(())
    }

    pub fn undo(&mut self) -> Result<()> {
        let earlier = self.earlier.pop().context("there is nothing to undo")?;
        self.gesture = None;
        self.adopt(earlier).map(drop)
    }

    fn adopt(&mut self, file: TextFile) -> Result<TextFile> {
        self.now.venue = Venue { folder: self.now.venue.folder.clone(), ..Venue::parse(&file)? };
        Ok(std::mem::replace(&mut self.now.file, file))
    }

    /// Writes it beside the venue, under a name that is free.
    pub fn keep_aside(&self) -> Result<PathBuf> {
        let names = (1..).map(|number| self.path.with_extension(format!("unsaved-{number}.toml")));
        let path = names.into_iter().find(|path| !path.exists()).context("no name is free")?;
        std::fs::write(&path, &self.now.file.text)
            .map_err(|cause| anyhow!("cannot write {}: {cause}", path.display()))?;
        Ok(path)
    }

    /// It never writes over what someone else has put there, and a crash leaves the old file or the new.
    pub fn save(&mut self) -> Result<()> {
        let (path, shown) = (self.path.canonicalize().unwrap_or_else(|_| self.path.clone()), self.path.display());
        let is_ours = !path.exists() || TextFile::read(&path).ok().map(|file| file.text) == self.saved;
        ensure!(is_ours, "{shown} has been written by something else; move it away, and save again");
        let mut beside = path.clone().into_os_string();
        beside.push(".saving");
        std::fs::write(&beside, &self.now.file.text)
            .and_then(|()| std::fs::rename(&beside, &path))
            .map_err(|cause| anyhow!("cannot write {shown}: {cause}"))?;
        self.saved = Some(self.now.file.text.clone());
        Ok(())
    }
}
