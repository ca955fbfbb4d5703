//! What the instructor has chosen for the next run.

use std::sync::Arc;

use anyhow::{Result, anyhow};
use protocol::Choice;
use recording::StoredFile;
use remote::{ScenarioChoice, State, Trainee};
use textfile::unknown_name;

use super::Roster;
use super::catalogue::Catalogue;
use super::proofreader::{Proofreader, Stamp};
use crate::content::{Folder, LoadedScenario};

#[derive(Clone)]
pub struct Booking {
    pub catalogue: Catalogue,
    roster: Roster,
    scenario: Booked,
    pub trainee: Option<Trainee>,
    /// For a trainee who has none of their own.
    pub address: Option<String>,
    pub wants_practice: bool,
    progress: Progress,
}

#[derive(Clone)]
struct Booked {
    name: String,
    folder: Folder,
    /// These two are as they were asked for.
    variant: Option<String>,
    role: Option<String>,
    /// The rest is known once it has been loaded.
    variant_in_force: Option<String>,
    roles: Vec<Choice>,
    /// The files of a folder on disk, as they were when they were last sound.
    sound_files: Option<Arc<[StoredFile]>>,
    proofreader: Option<Arc<Proofreader>>,
}

/// What is left out stays as it is, and an empty name means none.
#[derive(Default)]
pub struct Wishes {
    pub scenario: Option<String>,
    pub variant: Option<String>,
    pub role: Option<String>,
    pub trainee: Option<String>,
    pub practice: Option<bool>,
}

/// Of the trainee who is booked.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    New,
    Practised,
    Started,
}

impl Booked {
    fn new(folder: Folder, variant: Option<String>, role: Option<String>) -> Self {
        let (variant_in_force, roles, sound_files, proofreader) = Default::default();
        Self { name: folder.name(), folder, variant, role, variant_in_force, roles, sound_files, proofreader }
    }

    fn load(&self, folder: Folder, seed: u64) -> Result<LoadedScenario> {
        let loaded = LoadedScenario::load(folder, self.variant.as_deref(), None)?;
        Ok(LoadedScenario { name: self.name.clone(), ..loaded.with_role(self.role.as_deref(), seed)? })
    }
}

impl Booking {
    pub fn new(folder: Folder, variant: Option<String>, role: Option<String>, roster: Roster) -> Self {
        let (catalogue, scenario) = (Catalogue::new(folder.clone()), Booked::new(folder, variant, role));
        Self {
            catalogue,
            roster,
            scenario,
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

    pub fn changed(&self, Wishes { scenario, variant, role, trainee, practice }: Wishes) -> Result<Self> {
        let mut booking = Self { wants_practice: practice.unwrap_or(self.wants_practice), ..self.clone() };
        if practice == Some(true) || self.progress == Progress::Started {
            booking.progress = if practice == Some(true) { Progress::New } else { Progress::Practised };
        }
        if let Some(name) = scenario.filter(|name| *name != self.scenario.name) {
            booking.scenario = Booked::new(self.catalogue.find(&name)?, None, None);
        }
        if let Some(variant) = variant {
            let booked = self.catalogue.choices().filter(|choice| choice.name == booking.scenario.name);
            let known: Vec<&str> = booked.flat_map(|choice| &choice.variants).map(String::as_str).collect();
            if !variant.is_empty() && !known.contains(&variant.as_str()) {
                return Err(anyhow!(unknown_name("variant", &variant, known)));
            }
            booking.scenario.variant = Some(variant).filter(|name| !name.is_empty());
        }
        if let Some(role) = role {
            booking.scenario.role = Some(role).filter(|name| !name.is_empty());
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

    /// Reads the scenario anew and makes something of it, and watches its folder from then on. If either fails, the
    /// files that were last sound stand in.
    pub fn load<T>(&mut self, seed: u64, make: impl Fn(LoadedScenario) -> Result<T>) -> Result<T> {
        let (booked, stamp) = (self.scenario.clone(), Stamp::of(&self.scenario.folder));
        let attempt = |folder: Folder| {
            let loaded = booked.load(folder, seed)?;
            let files = matches!(booked.folder, Folder::OnDisk { .. }).then(|| loaded.files_to_store());
            anyhow::Ok((loaded.scenario.clone(), make(loaded)?, files.transpose()?))
        };
        let ((scenario, made, files), fault) = match attempt(booked.folder.clone()) {
            Ok(outcome) => (outcome, None),
            Err(fault) => match booked.sound_files.as_ref().map(|files| attempt(Folder::Recorded(files.to_vec()))) {
                Some(Ok(outcome)) => (outcome, Some(fault)),
                _ => return Err(fault),
            },
        };
        let variants = scenario.variants.iter().map(ToString::to_string).collect();
        self.catalogue.revise(ScenarioChoice { name: booked.name.clone(), title: scenario.title.clone(), variants });
        let (mut offered, entities) = (scenario.offered_roles(), &scenario.entities);
        offered.sort_by_key(|&who| who != scenario.lead);
        let choice = |who| Choice { id: entities.id(who).clone(), label: entities[who].label.clone() };
        self.scenario.roles = offered.into_iter().map(choice).collect();
        self.scenario.variant_in_force = scenario.variant.as_ref().map(ToString::to_string);
        self.scenario.sound_files = files.map(Arc::from);
        self.scenario.proofreader = self.scenario.sound_files.clone().and_then(|in_use| {
            let asked = Booked::new(booked.folder.clone(), booked.variant, booked.role);
            let read = move |folder| asked.load(folder, seed)?.files_to_store();
            Proofreader::start(booked.folder, stamp, in_use, fault.as_ref(), read)
        });
        Ok(made)
    }

    /// True once for each sound edit of the scenario's files.
    pub fn take_edit(&self) -> bool {
        self.scenario.proofreader.as_ref().is_some_and(|it| it.take_news())
    }

    pub fn describe(&self, State { setup, edits, .. }: &mut State) {
        let (roster, booked) = (self.roster.trainees(), &self.scenario);
        let visitor = self.trainee.iter().filter(|booked| roster.iter().all(|it| it.id != booked.id));
        let listed = visitor.chain(roster.iter());
        if !setup.roster.iter().eq(listed.clone()) {
            setup.roster = listed.cloned().collect();
        }
        if !setup.scenarios.iter().eq(self.catalogue.choices()) {
            setup.scenarios = self.catalogue.choices().cloned().collect();
        }
        setup.scenario.clone_from(&booked.name);
        setup.variant.clone_from(&booked.variant_in_force);
        setup.role.clone_from(&booked.role);
        setup.roles.clone_from(&booked.roles);
        (setup.trainee, setup.practice) = (self.trainee.as_ref().map(|it| it.id.clone()), self.wants_practice);
        *edits = booked.proofreader.as_ref().map(|it| it.edits()).unwrap_or_default();
    }
}
