//! Hands the sentence model to the grammar.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use language::{Embedder, Likeness};
use remote::{Check, Standing};
use runner::Runner;
use scenario::Scenario;
use speech::meaning::SentenceModel;

const LONGEST_WAIT: Duration = Duration::from_secs(4);

struct Model(Arc<SentenceModel>);

impl Model {
    /// Every run of the day shares one. A failure is not kept, so the next run tries again.
    fn shared() -> Result<Self> {
        static LOADED: Mutex<Option<Arc<SentenceModel>>> = Mutex::new(None);
        let mut loaded = LOADED.lock().unwrap_or_else(PoisonError::into_inner);
        let model = loaded.take().map_or_else(|| SentenceModel::load().map(Arc::new), Ok)?;
        Ok(Self(loaded.insert(model).clone()))
    }
}

impl Embedder for Model {
    fn embed(&self, texts: &[String]) -> Result<Vec<Vec<f32>>, String> {
        self.0.embed(texts).map_err(|error| error.to_string())
    }

    fn kept(&self, key: &str, make: &dyn Fn() -> Result<Vec<f32>, String>) -> Result<Vec<f32>, String> {
        speech::meaning::kept(key, make)
    }
}

/// Lets the runner understand paraphrases. The model is loaded when the first words arrive.
pub fn equip(runner: &mut Runner) {
    let (scenario, loaded) = (runner.exercise().scenario().clone(), OnceLock::new());
    runner.consult(move || loaded.get_or_init(|| load(&scenario)).clone().ok());
}

/// The model of a live run, which loads on a thread of its own. Until it is there, words get the grammar alone.
#[derive(Clone, Default)]
pub struct Loading(Arc<OnceLock<Result<Arc<Likeness>, String>>>);

impl Loading {
    pub fn begin(runner: &mut Runner) -> Self {
        let (scenario, loading) = (runner.exercise().scenario().clone(), Self::default());
        let (filled, consulted) = (loading.clone(), loading.clone());
        std::thread::spawn(move || filled.0.set(load(&scenario)).is_ok());
        runner.consult(move || consulted.0.get()?.clone().ok());
        loading
    }

    /// Long enough for a model that is in the cache, so that the first words get it, but not for a download.
    pub fn wait_briefly(&self) {
        let began = Instant::now();
        while self.0.get().is_none() && began.elapsed() < LONGEST_WAIT {
            std::thread::sleep(LONGEST_WAIT / 200);
        }
    }

    pub fn readiness(&self) -> Check {
        let (standing, detail) = match self.0.get() {
            None => (Standing::Warning, "still loading; until then, only set phrases are understood".into()),
            Some(Ok(_)) => (Standing::Good, "free wording is understood".into()),
            Some(Err(cause)) => (Standing::Failed, cause.clone()),
        };
        Check { name: "understanding", standing, detail }
    }
}

fn load(scenario: &Arc<Scenario>) -> Result<Arc<Likeness>, String> {
    let worded = |cause| format!("only the scenario's set phrases will be understood: {cause}");
    learn(scenario).map(Arc::new).map_err(worded).inspect_err(|warning| tracing::warn!("{warning}"))
}

/// Downloads the model and caches the scenario's examples, so that its runs start quickly and offline.
pub fn prepare(scenario: &Arc<Scenario>) -> Result<()> {
    learn(scenario).map(drop)
}

fn learn(scenario: &Arc<Scenario>) -> Result<Likeness> {
    Likeness::learn(scenario.clone(), Box::new(Model::shared()?)).map_err(|cause| anyhow!(cause))
}
