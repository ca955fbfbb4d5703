//! What the instructor has chosen for the next run.

use std::sync::Arc;

use anyhow::{Result, anyhow};
use remote::{ScenarioChoice, Setup, Trainee};
use textfile::unknown_name;

use super::Roster;
use crate::content::{Folder, LoadedScenario, practice_scenario, scenario_names};
use crate::recordings;

#[derive(Clone)]
pub struct Booking {
    /// A console can pick only from these, and never names a path.
    catalogue: Arc<[(ScenarioChoice, Folder)]>,
    roster: Roster,
    scenario: usize,
    variant: Option<String>,
    pub trainee: Option<Trainee>,
    /// For a trainee who has none of their own.
    pub address: Option<String>,
    pub wants_practice: bool,
    progress: Progress,
}

/// Of the trainee who is booked.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    New,
    Practised,
    Started,
}

impl Booking {
    /// The catalogue has this scenario, those in the user's data folder, and the built-in ones.
    pub fn new(first: &LoadedScenario, roster: Roster) -> Self {
        let own = recordings::data_folder().ok().and_then(|folder| folder.join("scenarios").read_dir().ok());
        let mut own: Vec<_> =
            own.into_iter().flatten().flatten().map(|it| it.path()).filter(|it| it.is_dir()).collect();
        own.sort();
        let built_in = scenario_names().filter(|&name| name != practice_scenario()).map(Folder::BuiltIn);
        let mut catalogue = vec![entry(first)];
        for folder in own.iter().filter_map(|path| Folder::find(path).ok()).chain(built_in) {
            if catalogue.iter().all(|(known, _)| known.name != folder.name()) {
                let loaded = LoadedScenario::load(folder, None, None).inspect_err(|faults| tracing::warn!("{faults}"));
                catalogue.extend(loaded.as_ref().map(entry));
            }
        }
        let variant = first.scenario.variant.as_ref().map(ToString::to_string);
        Self {
            catalogue: catalogue.into(),
            roster,
            scenario: 0,
            variant,
            trainee: None,
            address: None,
            wants_practice: false,
            progress: Progress::New,
        }
    }

    /// Someone on the roster by id or name, or else a visitor of that name.
    pub fn book_by_name(&mut self, name: &str) {
        let listed = self.roster.trainees().iter().find(|it| it.id == name || it.name == name).cloned();
        self.trainee = listed.or_else(|| Some(Trainee { id: name.into(), name: name.into(), ..Trainee::default() }));
    }

    pub fn changed(
        &self,
        scenario: Option<String>,
        variant: Option<String>,
        trainee: Option<String>,
        practice: Option<bool>,
    ) -> Result<Self> {
        let mut booking = Self { wants_practice: practice.unwrap_or(self.wants_practice), ..self.clone() };
        if practice == Some(true) || self.progress == Progress::Started {
            booking.progress = if practice == Some(true) { Progress::New } else { Progress::Practised };
        }
        if let Some(name) = scenario.filter(|name| *name != self.catalogue[self.scenario].0.name) {
            let names = self.catalogue.iter().map(|(choice, _)| choice.name.as_str());
            let found = names.clone().position(|known| known == name);
            (booking.scenario, booking.variant) =
                (found.ok_or_else(|| anyhow!(unknown_name("scenario", &name, names)))?, None);
        }
        if let Some(variant) = variant {
            let known = &self.catalogue[booking.scenario].0.variants;
            if !variant.is_empty() && !known.contains(&variant) {
                return Err(anyhow!(unknown_name("variant", &variant, known.iter().map(String::as_str))));
            }
            booking.variant = Some(variant).filter(|name| !name.is_empty());
        }
        if let Some(id) = trainee.filter(|id| id != self.trainee.as_ref().map_or("", |it| &it.id)) {
            booking.trainee = self.roster.trainees().iter().find(|it| it.id == id).cloned();
            anyhow::ensure!(id.is_empty() || booking.trainee.is_some(), "there is no trainee {id:?} on the roster");
            booking.progress = Progress::New;
        }
        Ok(booking)
    }

    /// Whoever has not had a turn yet stays booked.
    pub fn for_next_trainee(&self) -> Self {
        if self.progress != Progress::Started {
            return self.clone();
        }
        let (roster, id) = (self.roster.trainees(), self.trainee.as_ref().map(|it| &it.id));
        let trainee = roster.iter().skip_while(|it| Some(&it.id) != id).nth(1).cloned();
        Self { trainee, progress: Progress::New, ..self.clone() }
    }

    pub fn after_practice(&self) -> Self {
        Self { progress: Progress::Practised, ..self.clone() }
    }

    pub fn note_start(&mut self) {
        self.progress = Progress::Started;
    }

    pub fn is_new_trainee(&self) -> bool {
        self.progress == Progress::New
    }

    pub fn is_practice_due(&self) -> bool {
        self.wants_practice && self.is_new_trainee()
    }

    /// A folder is read anew, so that an author's edits count from the next run.
    pub fn load(&self) -> Result<LoadedScenario> {
        if self.is_practice_due() {
            return Ok(LoadedScenario::load(Folder::BuiltIn(practice_scenario()), None, None)?);
        }
        Ok(LoadedScenario::load(self.catalogue[self.scenario].1.clone(), self.variant.as_deref(), None)?)
    }

    pub fn describe(&self, setup: &mut Setup) {
        let roster = self.roster.trainees();
        let visitor = self.trainee.iter().filter(|booked| roster.iter().all(|it| it.id != booked.id));
        let listed = visitor.chain(roster.iter());
        if !setup.roster.iter().eq(listed.clone()) {
            setup.roster = listed.cloned().collect();
        }
        if setup.scenarios.is_empty() {
            setup.scenarios = self.catalogue.iter().map(|(choice, _)| choice.clone()).collect();
        }
        setup.scenario.clone_from(&self.catalogue[self.scenario].0.name);
        setup.variant.clone_from(&self.variant);
        (setup.trainee, setup.practice) = (self.trainee.as_ref().map(|it| it.id.clone()), self.wants_practice);
    }
}

fn entry(loaded: &LoadedScenario) -> (ScenarioChoice, Folder) {
    let variants = loaded.scenario.variants.iter().map(ToString::to_string).collect();
    (
        ScenarioChoice { name: loaded.name.clone(), title: loaded.scenario.title.clone(), variants },
        loaded.folder.clone(),
    )
}
