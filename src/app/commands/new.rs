use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use include_dir::{Dir, DirEntry, include_dir};

use super::explore::quoted;
use super::schema::write_schemas;
use crate::content::scenario_names;
use crate::printer::print_line;

static STARTER: Dir = include_dir!("$CARGO_MANIFEST_DIR/starter");

pub fn new(folder: &Path) -> Result<()> {
    let is_empty = || folder.read_dir().is_ok_and(|mut entries| entries.next().is_none());
    ensure!(
        folder.symlink_metadata().is_err() || is_empty(),
        "{} is there already, and is not overwritten; choose another name",
        folder.display()
    );
    let is_library = folder.file_name().is_some_and(|name| name == scenario::LIBRARY.trim_end_matches('/'));
    ensure!(!is_library, "a folder of that name holds the files that scenarios share; choose another");
    copy(&STARTER, folder).map_err(|cause| anyhow!("cannot write {}: {cause}", folder.display()))?;
    write_schemas(folder)?;
    // A built-in name would win over the folder.
    let is_taken = scenario_names().chain(crate::content::venue_names()).any(|name| folder.as_os_str() == name);
    let folder = &Path::new(if is_taken { "." } else { "" }).join(folder);
    let (name, script) = (quoted(folder), quoted(&folder.join("scripts").join("in-time.txt")));
    let next = format!("  cyclorama play {name} {script}\n  cyclorama check {name}\n  cyclorama run {name}");
    print_line(&format!("Wrote a small scenario in {name}. Try it:\n{next}")).map(drop)
}

fn copy(files: &Dir, folder: &Path) -> std::io::Result<()> {
    std::fs::create_dir_all(folder.join(files.path()))?;
    files.entries().iter().try_for_each(|entry| match entry {
        DirEntry::Dir(inner) => copy(inner, folder),
        DirEntry::File(file) => std::fs::write(folder.join(file.path()), file.contents()),
    })
}
