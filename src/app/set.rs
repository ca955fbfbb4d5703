//! Turns a stage's pieces into models: the kit's own, and a user's from the scenario's folder.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use base64::prelude::{BASE64_STANDARD, Engine};
use protocol::Id;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use stage::model::Models;
use stage::{Piece, Stage};

use crate::people::ModelFiles;

/// All that another process needs in order to draw a stage.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Staging {
    pub stage: Stage,
    #[serde(serialize_with = "to_base64", deserialize_with = "from_base64")]
    pub models: ModelFiles,
}

fn to_base64<S: Serializer>(files: &ModelFiles, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(files.iter().map(|(name, bytes)| (name, BASE64_STANDARD.encode(bytes))))
}

fn from_base64<'a, D: Deserializer<'a>>(deserializer: D) -> Result<ModelFiles, D::Error> {
    let decode = |(name, text): (String, String)| Ok((name, BASE64_STANDARD.decode(text).map_err(D::Error::custom)?));
    BTreeMap::deserialize(deserializer)?.into_iter().map(decode).collect()
}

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
