//! The users' own characters, props and scenes that a scenario names.

use std::cell::Cell;
use std::collections::BTreeSet;

use render::Character;
use stage::Stage;
use textfile::{Diagnostic, Diagnostics};

use super::confinement::{OUTSIDE, beside};
use super::folder::MOST_FILE_BYTES;
use super::{Folder, LoadedScenario};
use crate::people::{ModelFiles, looks_on};
use crate::set::props_on;

/// Of a scenario's models and sound files together. A recording keeps a copy of them all.
const MOST_BYTES_IN_ALL: u64 = 1 << 30;

/// The fault is the cause alone, for the file that was counted last.
pub(super) fn check_total(bytes: u64) -> Result<(), String> {
    textfile::check_size(bytes, MOST_BYTES_IN_ALL)
        .map_err(|cause| format!("makes a set of models and sounds that {cause}"))
}

/// Those that can be read.
pub fn model_files(stage: &Stage, folder: &Folder) -> ModelFiles {
    let files = model_names(stage).into_iter().filter_map(|name| Some((name.into(), model_file(folder, name).ok()?)));
    let mut total_bytes = 0;
    let is_within_limit = |(_, bytes): &(_, Vec<u8>)| {
        total_bytes += bytes.len() as u64;
        check_total(total_bytes).is_ok()
    };
    files.take_while(is_within_limit).collect()
}

pub(super) fn model_names(stage: &Stage) -> BTreeSet<&str> {
    let characters = looks_on(stage).filter_map(|(_, look)| look.model.as_deref());
    characters.chain(props_on(stage).map(|(_, file)| file)).collect()
}

/// With the buffers and images that it names packed into it. The fault is the cause alone.
pub(super) fn model_file(folder: &Folder, name: &str) -> Result<Vec<u8>, String> {
    let (file, packed_bytes) = (folder.bytes(name)?, Cell::new(folder.size(name)));
    // A first pass reads none of them. Each is packed in base64, as often as it is named.
    let measure = |path: &str| {
        let size = folder.size(&beside(name, path).ok_or(OUTSIDE)?);
        packed_bytes.set(packed_bytes.get().saturating_add(size.div_ceil(3).saturating_mul(4)));
        let fits = textfile::check_size(packed_bytes.get(), MOST_FILE_BYTES);
        fits.map(|()| Vec::new()).map_err(|cause| format!("makes a model that, packed into one file, {cause}"))
    };
    render::self_contained(file, &measure).map_err(|cause| cause.to_string())?;
    let neighbour = |path: &str| folder.bytes(&beside(name, path).ok_or(OUTSIDE)?);
    render::self_contained(folder.bytes(name)?, &neighbour).map_err(|cause| cause.to_string())
}

impl LoadedScenario {
    /// Each is loaded, a character through each map that names it, to find what is wrong.
    pub fn checked_models(&self) -> Result<ModelFiles, Diagnostics> {
        let (stage, mut files, mut faults) = (&self.scenario.stage, ModelFiles::new(), Diagnostics::default());
        let mut total_bytes = 0;
        for name in model_names(stage) {
            let bytes = model_file(&self.folder, name);
            total_bytes += bytes.as_ref().map_or(0, |bytes| bytes.len() as u64);
            if let Err(cause) = check_total(total_bytes) {
                faults.push(self.where_named(name, format!("`{name}` {cause}")));
                break;
            }
            match bytes.and_then(|bytes| check(stage, name, &bytes).map(|()| bytes)) {
                Ok(bytes) => drop(files.insert(name.into(), bytes)),
                Err(cause) => faults.0.push(self.where_named(name, format!("`{name}` {cause}"))),
            }
        }
        faults.or_value(files)
    }

    fn where_named(&self, model: &str, message: String) -> Diagnostic {
        let quoted = [format!("\"{model}\""), format!("'{model}'")];
        let names_it = |line: &str| !line.trim_start().starts_with('#') && quoted.iter().any(|it| line.contains(it));
        let mut files = self.scenario.files.iter();
        match files.find_map(|(_, file)| Some((file, file.text.lines().position(names_it)?))) {
            Some((file, index)) => file.error_on_line(index + 1, message),
            None => Diagnostic::of_file(self.name.clone(), message),
        }
    }
}

fn check(stage: &Stage, name: &str, bytes: &[u8]) -> Result<(), String> {
    if props_on(stage).any(|(_, file)| file == name) {
        render::load_prop(bytes).map_err(|cause| cause.to_string())?;
    }
    let mut maps = BTreeSet::new();
    for (_, look) in looks_on(stage).filter(|(_, look)| look.model.as_deref() == Some(name)) {
        if maps.insert((&look.bones, &look.morphs))
            && Character::load(bytes, look).map_err(|cause| cause.to_string())?.face_unit_count() == 0
        {
            tracing::warn!("`{name}` has no face units, so its face will not move; name them in `morphs`");
        }
    }
    Ok(())
}
