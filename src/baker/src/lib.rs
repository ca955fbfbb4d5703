//! Turns a look into a skinned glTF human, once, in the user's cache.
//!
//! Every person is the same template mesh, reshaped. Each point remembers its `home` on the template, so that one set
//! of measurements says where a hairline, a hem or a strap lies on anybody.

mod art;
mod clips;
mod dice;
mod export;
mod figure;
mod maths;
mod parts;
mod recipe;
mod skeleton;
mod surface;
mod texture;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Mutex;

use downloads::Cache;
use sha2::{Digest, Sha256};
use stage::PersonLook;

pub use crate::art::fetch_art;
use crate::art::{Art, Memo};
pub use crate::clips::{fetch_clips, fetched_clips};
use crate::figure::Figure;
use crate::recipe::Recipe;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Download(#[from] downloads::Error),
    #[error("the art for people cannot be used: {0}")]
    Art(String),
    #[error("this look cannot be baked: {0}")]
    Look(&'static str),
}

/// The path of the look's `.glb`. The art is fetched and the person baked unless that was done before.
/// A look's own `model` is for the caller to load.
pub fn bake(look: &PersonLook, cache: &Cache) -> Result<PathBuf, Error> {
    bake_all(&[look], cache).map(|mut paths| paths.remove(0))
}

/// A path for each look, in order. It is much quicker than baking them one by one, and looks may repeat.
pub fn bake_all(looks: &[&PersonLook], cache: &Cache) -> Result<Vec<PathBuf>, Error> {
    looks.iter().try_for_each(|look| look.check()).map_err(Error::Look)?;
    let digests: Vec<_> = looks.iter().map(|look| digest(look)).collect();
    let waiting = Mutex::new(digests.iter().copied().zip(looks.iter().copied()).collect::<BTreeMap<_, _>>());
    let next = || waiting.lock().ok()?.pop_first();
    let art = Memo::default();
    let work = || -> Result<Vec<(u64, PathBuf)>, Error> {
        let bake_one = |(digest, look)| {
            let make = || bake_person(&Recipe::new(look), &*art.get("", || Art::load(cache))?);
            Ok((digest, cache.derive(&name_in_cache(digest), make)?))
        };
        std::iter::from_fn(next).map(bake_one).collect()
    };
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let mut paths = BTreeMap::new();
    std::thread::scope(|scope| {
        let workers: Vec<_> = (0..cores.min(looks.len()).min(8)).map(|_| scope.spawn(work)).collect();
        for worker in workers {
            paths.extend(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
        }
        Ok(digests.iter().map(|digest| paths[digest].clone()).collect())
    })
}

pub fn is_baked(look: &PersonLook, cache: &Cache) -> bool {
    cache.derived(&name_in_cache(digest(look))).is_some()
}

fn name_in_cache(digest: u64) -> String {
    format!("people/{}/{digest:016x}.glb", env!("BAKER_VERSION"))
}

fn digest(look: &PersonLook) -> u64 {
    let baked = PersonLook { model: None, bones: BTreeMap::new(), morphs: BTreeMap::new(), ..look.clone() };
    let hash = Sha256::digest(serde_json::json!(baked).to_string());
    hash.iter().take(8).fold(0, |number, &byte| number << 8 | u64::from(byte))
}

fn bake_person(recipe: &Recipe, art: &Art) -> Result<Vec<u8>, Error> {
    let figure = Figure::new(recipe, art)?;
    export::glb(&figure, &parts::assemble(&figure)?)
}
