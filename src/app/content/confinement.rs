//! Keeps what a scenario names inside its folder.

use std::path::{Component, Path};

pub const OUTSIDE: &str = "is outside the scenario's folder";

/// With every link followed. The file need not exist yet.
pub fn is_within(folder: &Path, path: &Path) -> bool {
    let (Ok(folder), path) = (Path::new(".").join(folder).canonicalize(), Path::new(".").join(path)) else {
        return false;
    };
    let Some(existing) = path.ancestors().find(|it| it.symlink_metadata().is_ok()) else { return false };
    let mut rest = path.components().skip(existing.components().count());
    existing.canonicalize().is_ok_and(|real| real.starts_with(folder))
        && rest.all(|it| matches!(it, Component::Normal(_)))
}

/// From a path that starts at a file's own folder to one that starts at the scenario's, unless it leaves that.
pub fn beside(file: &str, path: &str) -> Option<String> {
    if path.starts_with(['/', '\\']) || path.contains(':') {
        return None;
    }
    let mut parts: Vec<&str> = Vec::new();
    for part in file.split(['/', '\\']).chain([".."]).chain(path.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}
