//! Turns looks into characters: baked ones by way of the cache, and a user's own from the scenario's folder.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use body::Strides;
use downloads::Cache;
use protocol::Id;
use render::{Cast, Character};
use stage::{Appearance, PersonLook, Stage};

/// The bytes of each file that a look names as its `model`, or a model as its `file`.
pub type ModelFiles = BTreeMap<String, Vec<u8>>;

pub fn looks_on(stage: &Stage) -> impl Iterator<Item = (&Id, &PersonLook)> {
    stage.appearances.iter().filter_map(|(id, appearance)| match appearance {
        Appearance::Person(look) => Some((id, look)),
        Appearance::Thing(_) | Appearance::Piece(_) => None,
    })
}

/// The characters that have been loaded so far.
#[derive(Default)]
pub struct Wardrobe {
    pub cast: Arc<Cast>,
    models: ModelFiles,
    known: Vec<(PersonLook, Arc<Character>)>,
    /// A download that failed is not tried again for each person.
    lacks_art: bool,
    strides: Option<Arc<Strides>>,
}

impl Wardrobe {
    pub fn new(models: ModelFiles) -> Self {
        Self { models, strides: fetched_strides(), ..Self::default() }
    }

    /// Adds these people to the cast. Each fault is given once, and leaves those whom it touches as stand-ins.
    pub fn dress(&mut self, stage: &Stage, ids: &[Id]) -> Vec<anyhow::Error> {
        let wanted: Vec<_> =
            looks_on(stage).filter(|(id, _)| ids.contains(id) && !self.cast.contains_key(*id)).collect();
        let mut new: Vec<&PersonLook> = Vec::new();
        for (_, look) in &wanted {
            if !new.contains(look) && self.character_of(look).is_none() {
                new.push(look);
            }
        }
        let (own, baked): (Vec<_>, Vec<_>) = new.into_iter().partition(|look| look.model.is_some());
        let mut faults: Vec<_> = own.into_iter().filter_map(|look| self.load_own(look).err()).collect();
        if !baked.is_empty() && !self.lacks_art {
            let fault = self.load_baked(&baked).err();
            self.lacks_art = fault.is_some();
            faults.extend(fault);
        }
        let dressed: Vec<_> =
            wanted.into_iter().filter_map(|(id, look)| Some((id.clone(), self.character_of(look)?))).collect();
        if !dressed.is_empty() {
            Arc::make_mut(&mut self.cast).extend(dressed);
        }
        faults
    }

    fn character_of(&self, look: &PersonLook) -> Option<Arc<Character>> {
        self.known.iter().find(|(known, _)| known == look).map(|(_, character)| character.clone())
    }

    fn load_own(&mut self, look: &PersonLook) -> Result<()> {
        let file = look.model.as_deref().unwrap_or_default();
        let bytes = self.models.get(file).with_context(|| format!("`{file}` is not among the scenario's files"))?;
        let character = Character::load(bytes, look).map_err(|cause| anyhow!("`{file}` {cause}"))?;
        self.known.push((look.clone(), Arc::new(character.with_strides(self.strides.clone()))));
        Ok(())
    }

    fn load_baked(&mut self, looks: &[&PersonLook]) -> Result<()> {
        let baked: Vec<_> = looks.iter().copied().zip(baker::bake_all(looks, &Cache::from_environment()?)?).collect();
        let strides = self.strides.clone();
        let load = |(look, path): &(&PersonLook, PathBuf)| {
            let bytes = std::fs::read(path).map_err(|cause| anyhow!("{} cannot be read: {cause}", path.display()))?;
            let character = Character::load(&bytes, look).map_err(|cause| anyhow!("{} {cause}", path.display()))?;
            Ok(((*look).clone(), Arc::new(character.with_strides(strides.clone()))))
        };
        std::thread::scope(|scope| {
            let shares =
                baked.chunks(baked.len().div_ceil(std::thread::available_parallelism().map_or(1, usize::from)));
            let threads: Vec<_> =
                shares.map(|share| scope.spawn(|| share.iter().map(load).collect::<Result<Vec<_>>>())).collect();
            for thread in threads {
                self.known.extend(thread.join().map_err(|_| anyhow!("a baked person could not be loaded"))??);
            }
            Ok(())
        })
    }
}

fn fetched_strides() -> Option<Arc<Strides>> {
    let [walk, run] = baker::fetched_clips(&Cache::from_environment().ok()?)?;
    let warn = |cause: &String| tracing::warn!("{cause}; `cyclorama fetch` mends it");
    Strides::read(&walk, &run).inspect_err(warn).ok().map(Arc::new)
}

pub fn stand_in_notice(cause: &anyhow::Error) -> String {
    format!("Plain figures stand in for people: {cause}")
}
