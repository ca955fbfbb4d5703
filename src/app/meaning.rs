//! Hands the sentence model to the grammar.

use std::sync::{Arc, OnceLock};

use anyhow::{Result, anyhow};
use language::{Embedder, Likeness};
use runner::Runner;
use scenario::Scenario;
use speech::meaning::SentenceModel;

struct Model(SentenceModel);

impl Embedder for Model {
    fn embed(&self, texts: &[String]) -> Result<Vec<Vec<f32>>, String> {
        self.0.embed(texts).map_err(|error| error.to_string())
    }

    fn kept(&self, key: &str, make: &dyn Fn() -> Result<Vec<f32>, String>) -> Result<Vec<f32>, String> {
        speech::meaning::kept(key, make)
    }
}

/// Lets the runner understand paraphrases. The model is loaded when the first words arrive, or, if `warm`, at once on
/// a thread of its own. A live run must not wait, so words that come before that thread is done get the grammar alone.
pub fn equip(runner: &mut Runner, warm: bool) {
    let (scenario, loaded) = (runner.exercise().scenario().clone(), Arc::new(OnceLock::new()));
    let load = move || {
        let warn = |cause: &_| tracing::warn!("only the scenario's set phrases will be understood: {cause}");
        learn(&scenario).inspect_err(warn).ok().map(Arc::new)
    };
    if warm {
        let filled = loaded.clone();
        std::thread::spawn(move || filled.set(load()).ok());
        runner.consult(move || loaded.get().cloned().flatten());
    } else {
        runner.consult(move || loaded.get_or_init(&load).clone());
    }
}

/// Downloads the model and caches the scenario's examples, so that its runs start quickly and offline.
pub fn prepare(scenario: &Arc<Scenario>) -> Result<()> {
    learn(scenario).map(drop)
}

fn learn(scenario: &Arc<Scenario>) -> Result<Likeness> {
    Likeness::learn(scenario.clone(), Box::new(Model(SentenceModel::load()?))).map_err(|cause| anyhow!(cause))
}
