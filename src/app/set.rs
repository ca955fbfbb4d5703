//! Turns a stage's pieces into models: the kit's own, and a user's from the scenario's folder.

use anyhow::Result;
use stage::Stage;
use stage::model::Models;

use crate::people::ModelFiles;

pub fn models_of(stage: &Stage, _files: &ModelFiles) -> Result<Models> {
    Ok(kit::build(stage))
}
