//! A file that takes another's place only once it is whole.

use std::fs::File;
use std::io::{Result, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, TempPath};

/// A file to write beside its target. If it is dropped unfinished, it goes, and the target stays as it was.
pub struct Replacement {
    draft: TempPath,
    target: PathBuf,
}

impl Replacement {
    pub fn of(target: &Path) -> Result<Self> {
        // A link goes on pointing to the file.
        let target = target.canonicalize().or_else(|_| std::path::absolute(target))?;
        let mut name = std::ffi::OsString::from(".");
        name.push(target.extension().unwrap_or_default());
        // Made as any new file is, and so with the usual permissions.
        let create = |path: &Path| File::create_new(path);
        let draft =
            Builder::new().prefix(".unfinished-").suffix(&name).make_in(target.parent().unwrap_or(&target), create)?;
        if let Ok(about) = target.metadata() {
            draft.as_file().set_permissions(about.permissions())?;
        }
        Ok(Self { draft: draft.into_temp_path(), target })
    }

    /// It has the target's extension.
    pub fn path(&self) -> &Path {
        &self.draft
    }

    pub fn finish(self) -> Result<()> {
        File::options().write(true).open(&self.draft)?.sync_all()?;
        Ok(self.draft.persist(self.target)?)
    }

    pub fn finish_with(self, bytes: &[u8]) -> Result<()> {
        File::create(&self.draft)?.write_all(bytes)?;
        self.finish()
    }
}
