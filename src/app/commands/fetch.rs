use std::path::PathBuf;

use anyhow::Result;
use downloads::Cache;
use speech::RecognitionModel;

use crate::content::{LoadedScenario, scenario_names};
use crate::people::looks_on;

/// With no scenarios, it bakes the people of the built-in ones.
pub fn fetch(scenarios: &[PathBuf], recogniser: &RecognitionModel) -> Result<()> {
    let names = if scenarios.is_empty() { scenario_names().map(Into::into).collect() } else { scenarios.to_vec() };
    let mut loaded = Vec::new();
    for name in names {
        let usual = LoadedScenario::find(&name, None)?;
        for variant in &usual.scenario.variants {
            loaded.push(LoadedScenario::load(usual.folder.clone(), Some(variant), None)?);
        }
        loaded.push(usual);
    }
    speech::fetch_models(recogniser)?;
    loaded.iter().try_for_each(|loaded| crate::meaning::prepare(&loaded.scenario))?;
    tracing::info!("the speech models are ready");
    let mut looks = Vec::new();
    for (_, look) in loaded.iter().flat_map(|loaded| looks_on(&loaded.scenario.stage)) {
        if look.model.is_none() && !looks.contains(&look) {
            looks.push(look);
        }
    }
    baker::bake_all(&looks, &Cache::from_environment()?)?;
    tracing::info!("{} looks are baked", looks.len());
    match baker::fetch_clips(&Cache::from_environment()?) {
        Ok(()) => tracing::info!("the captured walk and run are ready"),
        Err(cause) => tracing::warn!("people will walk and run without captured motion: {cause}"),
    }
    Ok(())
}
