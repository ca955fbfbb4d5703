mod voices;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use debrief::{OBJECTIVES_FILE, Objectives, Vocabulary};
use mind::Dice;
use mixer::{SoundBank, SoundBook};
use recording::{Recording, StoredFile};
use scenario::{Emotion, EntityId, EntityKind, Keyword, LoadOptions, Media, Scenario};
use speech::Voices;
use textfile::{Diagnostics, Salvage};

use super::models::{check_total, model_file, model_names};
use super::sounds::SOUNDS_FILE;
use super::{Folder, built_in, sound_bank, sound_book};

pub const VOICES_FILE: &str = "voices.toml";
/// Stands for a role that the seed draws.
const LOT: &str = "lot";

/// A checked scenario, with the voices and sounds that it may name.
pub struct LoadedScenario {
    pub name: String,
    pub scenario: Arc<Scenario>,
    pub voices: Voices,
    pub sounds: SoundBook,
    pub objectives: Objectives,
    pub folder: Folder,
}

impl LoadedScenario {
    pub fn find(given: &Path, variant: Option<&str>) -> Result<Self> {
        Ok(Self::load(Folder::find(given)?, variant, None)?)
    }

    pub fn stored_in(recording: &Recording) -> Result<Self, Diagnostics> {
        let (folder, header) = (Folder::Recorded(recording.scenario_files().to_vec()), recording.header());
        Self::load(folder, header.variant.as_deref(), Some(&header.trainee))
    }

    /// With the room's trainee in this role, or for `lot` in one that the seed draws.
    pub fn with_role(self, role: Option<&str>, seed: u64) -> Result<Self, Diagnostics> {
        let scenario = self.scenario.clone();
        let role = match role {
            Some(LOT) => scenario.entities.id(drawn_by_lot(&scenario, seed)),
            Some(role) => role,
            None => return Ok(self),
        };
        Self::load(self.folder, scenario.variant.as_deref(), Some(role))
    }

    pub fn load(folder: Folder, variant: Option<&str>, role: Option<&str>) -> Result<Self, Diagnostics> {
        let mut known = Salvage::default();
        let draft = Self::draft(folder, variant, role, &mut known);
        known.faults.or_value(draft)?.ok_or_else(Diagnostics::default)
    }

    /// Reads on past its faults, and adds them to those that are `known`. With any, it is fit only to be checked.
    pub fn draft(folder: Folder, variant: Option<&str>, role: Option<&str>, known: &mut Salvage) -> Option<Self> {
        let mut voices = noted(Voices::parse(&built_in::voices()), known)?;
        if folder.contains(VOICES_FILE) {
            let own = folder.text(VOICES_FILE).map_err(Into::into).and_then(|file| voices.clone().extended(&file));
            voices = noted(own, known).unwrap_or(voices);
        }
        let sounds = noted(sound_book(&folder), known).or_else(|| SoundBook::parse(&built_in::sounds()).ok())?;
        let media = Media {
            voices: voices.names().map(Into::into).collect(),
            sounds: sounds.names().map(Into::into).collect(),
            one_shots: sounds.names().filter(|name| sounds.is_looping(name) == Some(false)).map(Into::into).collect(),
        };
        // A file that cannot be used is in nobody's way, and `checked_models` says what is wrong with it.
        let read_solids = |file: &str| render::solids_of(&model_file(&folder, file).ok()?).ok();
        let found = RefCell::new(BTreeMap::new());
        let solids = |file: &str| {
            found.borrow_mut().entry(file.to_owned()).or_insert_with(|| read_solids(file).unwrap_or_default()).clone()
        };
        let options = LoadOptions {
            variant: variant.map(Into::into),
            role: role.map(Into::into),
            media: Some(media),
            solids_of_file: Some(&solids),
        };
        let mut scenario = Scenario::draft(&|file| folder.text(file), &options, known)?;
        drop_echoes(VOICES_FILE, "unknown voice `", &folder, known);
        drop_echoes(SOUNDS_FILE, "unknown sound `", &folder, known);
        known.faults.0.extend(voices::load_recordings(&mut voices, &mut scenario, &folder).0);
        let mut objectives = Objectives::default();
        if folder.contains(OBJECTIVES_FILE) {
            let file = folder.text(OBJECTIVES_FILE).map_err(Into::into);
            match file.and_then(|file| Objectives::parse(&file, &vocabulary(&scenario))) {
                Ok(written) => objectives = written,
                Err(faults) => known.add(faults.0),
            }
        }
        Some(Self { name: folder.name(), scenario: Arc::new(scenario), voices, sounds, objectives, folder })
    }

    pub fn sound_bank(&self) -> Result<SoundBank, Diagnostics> {
        sound_bank(&self.sounds, &self.folder)
    }

    /// Faults in how words are to be pronounced, which do not stop a run.
    pub fn unspeakable(&self) -> Vec<textfile::Diagnostic> {
        voices::unspeakable(&self.scenario)
    }

    /// The voices of everyone but the trainee.
    pub fn voices_in_use(&self) -> impl Iterator<Item = &str> {
        let scenario = &self.scenario;
        let others = scenario.entities.keys().filter(|&entity| entity != scenario.trainee);
        let named = others.filter_map(|entity| Some(scenario.role(entity)?.voice.as_str()));
        named.filter(|voice| self.voices.get(voice).is_ok())
    }

    /// All that a recording needs in order to be reviewed and replayed without the folder.
    pub fn files_to_store(&self) -> Result<Vec<StoredFile>> {
        let mut files: Vec<StoredFile> =
            self.scenario.files.iter().map(|(name, file)| StoredFile::new(name, file.text.as_bytes())).collect();
        let definitions =
            [VOICES_FILE, SOUNDS_FILE, OBJECTIVES_FILE].into_iter().filter(|file| self.folder.contains(file));
        let models = model_names(&self.scenario.stage);
        let sounds = self.sounds.files().chain(self.voices.recorded_lines().iter().map(|line| line.file.as_str()));
        for file in definitions.chain(sounds).chain(models.clone()).collect::<BTreeSet<_>>() {
            let bytes = if models.contains(file) { model_file(&self.folder, file) } else { self.folder.bytes(file) };
            let stored: usize = files.iter().map(|file| file.bytes.len()).sum();
            let bytes = bytes.and_then(|bytes| check_total((stored + bytes.len()) as u64).map(|()| bytes));
            let bytes = bytes.map_err(|cause| anyhow!("{}: `{file}` {cause}", self.name))?;
            files.push(StoredFile::new(file, bytes));
        }
        Ok(files)
    }
}

fn noted<T>(outcome: Result<T, Diagnostics>, known: &mut Salvage) -> Option<T> {
    outcome.map_err(|faults| known.faults.0.extend(faults.0)).ok()
}

/// A file of definitions with a fault is left out whole, so the names in it only seem to be unknown.
fn drop_echoes(definitions: &str, claim: &str, folder: &Folder, known: &mut Salvage) {
    let is_at_fault = |file: &textfile::TextFile| known.faults.0.iter().any(|fault| fault.file == file.name);
    if let Some(file) = folder.text(definitions).ok().filter(is_at_fault) {
        let is_in_it = |rest: &str| rest.split('`').next().is_some_and(|name| file.text.contains(name));
        known
            .faults
            .0
            .retain(|fault| fault.file == file.name || !fault.cause.strip_prefix(claim).is_some_and(is_in_it));
    }
}

fn drawn_by_lot(scenario: &Scenario, seed: u64) -> EntityId {
    // The minds' streams are numbered by entity.
    const STREAM: u64 = u64::MAX >> 1;
    let is_person = |who: &EntityId| scenario.entities[*who].kind == EntityKind::Person;
    let offered: Vec<_> =
        scenario.entities.keys().filter(is_person).filter(|&it| scenario.role(it).is_some()).collect();
    offered.get(Dice::new(seed, STREAM).below(offered.len())).copied().unwrap_or(scenario.trainee)
}

/// The names that a scenario's objectives may use.
fn vocabulary(scenario: &Scenario) -> Vocabulary {
    let Scenario { entities, facts, cues, .. } = scenario;
    let people = entities.iter().filter(|(_, entity)| matches!(entity.kind, EntityKind::Person | EntityKind::Station));
    Vocabulary {
        tasks: scenario.tasks.ids().into(),
        facts: facts.iter().map(|(key, fact)| (facts.id(key).clone(), fact.values.clone())).collect(),
        people: people.map(|(key, _)| entities.id(key).clone()).collect(),
        cues: cues.iter().filter(|(_, cue)| !cue.is_process).map(|(key, _)| cues.id(key).clone()).collect(),
        endings: scenario.endings.iter().map(|ending| ending.id.clone()).collect(),
        acts: scenario.acts.clone(),
        questions: scenario.questions.ids().into(),
        emotions: Emotion::ALL.iter().map(|(word, _)| (*word).into()).collect(),
        variants: scenario.variants.clone(),
    }
}
