use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::Args;
use downloads::Cache;
use stage::PersonLook;

use crate::arguments::Recognition;
use crate::content::{LoadedScenario, scenario_names};
use crate::people::looks_on;
use crate::printer::print_line;

#[derive(Args)]
pub struct FetchOptions {
    /// Whose people to bake: built-in names, or scenarios' folders [default: all that are built in]
    #[arg(value_name = "SCENARIO")]
    scenarios: Vec<PathBuf>,
    /// Also copy it all to this folder, as a bundle for a machine with no network
    #[arg(long, value_name = "FOLDER")]
    to: Option<PathBuf>,
    #[command(flatten)]
    recognition: Recognition,
}

pub fn fetch(FetchOptions { scenarios, to, recognition }: &FetchOptions) -> Result<()> {
    let (loaded, cache) = (in_every_variant(scenarios)?, Cache::from_environment()?);
    if let Some(folder) = to {
        std::fs::create_dir_all(folder).map_err(|cause| anyhow!("cannot make {}: {cause}", folder.display()))?;
    }
    speech::fetch_models(&recognition.recogniser)?;
    loaded.iter().try_for_each(|loaded| crate::meaning::prepare(&loaded.scenario))?;
    tracing::info!("the speech models are ready");
    // With the art, a machine that has no network can bake an author's new people.
    baker::fetch_art(&cache)?;
    let looks = looks_to_bake(&loaded);
    baker::bake_all(&looks, &cache)?;
    tracing::info!("{} looks are baked", looks.len());
    match baker::fetch_clips(&cache) {
        Ok(()) => tracing::info!("the captured walk and run are ready"),
        Err(cause) => tracing::warn!("people will walk and run without captured motion: {cause}"),
    }
    if let Some(folder) = to {
        let megabytes = downloads::write_bundle(folder)? / 1_000_000;
        print_line(&format!(
            "{} is a bundle of {megabytes} MB. On the other machine, copy it to /usr/local/share/cyclorama, \
             or name it in CYCLORAMA_BUNDLE.",
            folder.display()
        ))?;
    }
    Ok(())
}

/// With no scenarios, it takes the built-in ones.
pub(super) fn in_every_variant(scenarios: &[PathBuf]) -> Result<Vec<LoadedScenario>> {
    let names = if scenarios.is_empty() { scenario_names().map(Into::into).collect() } else { scenarios.to_vec() };
    let mut loaded = Vec::new();
    for name in names {
        let usual = LoadedScenario::find(&name, None)?;
        for variant in &usual.scenario.variants {
            loaded.push(LoadedScenario::load(usual.folder.clone(), Some(variant), None)?);
        }
        loaded.push(usual);
    }
    Ok(loaded)
}

pub(super) fn looks_to_bake(loaded: &[LoadedScenario]) -> Vec<&PersonLook> {
    let mut looks = Vec::new();
    for (_, look) in loaded.iter().flat_map(|loaded| looks_on(&loaded.scenario.stage)) {
        if look.model.is_none() && !looks.contains(&look) {
            looks.push(look);
        }
    }
    looks
}
