//! Turns a stage's pieces into models: the kit's own, and a user's from the scenario's folder.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use protocol::Id;
use stage::model::Models;
use stage::{Piece, Stage};

use crate::people::ModelFiles;

/// The name of each model that is a user's, and its file.
pub fn props_on(stage: &Stage) -> impl Iterator<Item = (&Id, &str)> {
    stage.pieces.iter().filter_map(|(id, piece)| if let Piece::File(file) = piece { Some((id, &**file)) } else { None })
}

pub fn models_of(stage: &Stage, files: &ModelFiles) -> Result<Models> {
    let (mut models, mut by_file) = (kit::build(stage), BTreeMap::new());
    for (id, file) in props_on(stage) {
        if !by_file.contains_key(file) {
            let bytes = files.get(file).with_context(|| format!("`{file}` is not among the scenario's files"))?;
            by_file.insert(file, Arc::new(render::load_prop(bytes).map_err(|cause| anyhow!("`{file}` {cause}"))?));
        }
        models.insert(id.clone(), by_file[file].clone());
    }
    Ok(models)
}
