//! The scenarios that a console can pick from. It never names a path.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use remote::ScenarioChoice;
use scenario::MAIN_FILE;
use textfile::unknown_name;
use toml_edit::{DocumentMut, Item, Value};

use crate::content::{Folder, offered_scenarios};
use crate::recordings;

/// The scenario of the command line, those in the user's data folder, and the built-in ones.
#[derive(Clone)]
pub struct Catalogue {
    own: Vec<PathBuf>,
    entries: Arc<[(ScenarioChoice, Folder)]>,
}

impl Catalogue {
    pub fn new(first: Folder) -> Self {
        let (own, mut entries) = (own_folders(), vec![(choice_of(&first), first)]);
        let built_in = offered_scenarios().map(Folder::BuiltIn);
        for folder in own.iter().filter_map(|path| Folder::find(path).ok()).chain(built_in) {
            if entries.iter().all(|(known, _)| known.name != folder.name()) {
                entries.push((choice_of(&folder), folder));
            }
        }
        Self { own, entries: entries.into() }
    }

    /// Notices folders that have come or gone.
    pub fn refresh(&mut self) {
        if own_folders() != self.own {
            *self = Self::new(self.entries[0].1.clone());
        }
    }

    /// For a scenario whose title or variants may have been edited.
    pub fn revise(&mut self, choice: ScenarioChoice) {
        if let Some((known, _)) = Arc::make_mut(&mut self.entries).iter_mut().find(|(it, _)| it.name == choice.name) {
            *known = choice;
        }
    }

    pub fn choices(&self) -> impl Iterator<Item = &ScenarioChoice> + Clone {
        self.entries.iter().map(|(choice, _)| choice)
    }

    pub fn find(&self, name: &str) -> Result<Folder> {
        let found = self.entries.iter().find(|(choice, _)| choice.name == name).map(|(_, folder)| folder.clone());
        found.ok_or_else(|| anyhow!(unknown_name("scenario", name, self.choices().map(|it| it.name.as_str()))))
    }
}

fn own_folders() -> Vec<PathBuf> {
    let listed = recordings::data_folder().ok().and_then(|folder| folder.join("scenarios").read_dir().ok());
    let paths = listed.into_iter().flatten().flatten().map(|entry| entry.path());
    let mut own: Vec<_> = paths.filter(|path| path.join(MAIN_FILE).exists()).collect();
    own.sort();
    own
}

/// The scenario is not loaded, so any faults show only when it is picked.
fn choice_of(folder: &Folder) -> ScenarioChoice {
    let text_of = |file: &str| folder.text(file).ok().map(|file| file.text);
    let main: DocumentMut = text_of(MAIN_FILE).and_then(|text| text.parse().ok()).unwrap_or_default();
    let header = |key: &str| main.get("scenario")?.get(key)?.as_value();
    let included = match header("include") {
        Some(Value::Array(files)) => files.iter().collect(),
        one => Vec::from_iter(one),
    };
    let is_inside = |file: &&str| !file.starts_with(['/', '\\']) && !file.contains("..") && !file.contains(':');
    let texts = included.into_iter().filter_map(Value::as_str).filter(is_inside).filter_map(text_of);
    let others: Vec<DocumentMut> =
        texts.filter(|text| text.contains("variant")).flat_map(|text| text.parse()).collect();
    let tables =
        [&main].into_iter().chain(&others).filter_map(|file| file.get("variant").and_then(Item::as_table_like));
    ScenarioChoice {
        name: folder.name(),
        title: header("title").and_then(Value::as_str).map_or_else(|| folder.name(), Into::into),
        variants: tables.flat_map(|table| table.iter()).map(|(name, _)| name.into()).collect(),
    }
}
