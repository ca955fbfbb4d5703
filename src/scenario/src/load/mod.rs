//! Loading takes two passes: every name is declared, and then every section is resolved against those names.

mod cast;
mod daylight;
mod expression;
mod games;
mod habits;
mod limits;
mod names;
mod phrases;
mod props;
mod resolver;
mod roles;
mod set;
mod show;
mod soundness;
mod sources;
mod staging_steps;
mod steps;
mod story;
mod tasks;
mod templates;

use std::collections::BTreeMap;

use protocol::Id;
use textfile::{Diagnostic, Diagnostics, Salvage};

pub use self::cast::capitalised;
use self::names::Names;
use self::resolver::Resolver;
pub(crate) use self::sources::holds_a_fault;
use self::sources::{Read, Source};
use crate::{Scenario, raw};

/// The file in a scenario's folder that names all the others.
pub const MAIN_FILE: &str = "scenario.toml";
/// Where the paths of the shared files begin.
pub const LIBRARY: &str = "common/";

#[derive(Default)]
pub struct LoadOptions<'a> {
    /// The scenario's own default, unless given.
    pub variant: Option<String>,
    /// The role of whoever stands in the room, if not the scenario's own `trainee`.
    pub role: Option<String>,
    /// Without it, the names of voices and sounds go unchecked.
    pub media: Option<Media>,
    /// Without it, a model's `file` is in nobody's way.
    pub solids_of_file: Option<SolidsOfFile<'a>>,
}

/// What stands in the way in the glTF file at this path, in its own frame.
pub type SolidsOfFile<'a> = &'a dyn Fn(&str) -> Vec<stage::Block>;

/// The voices and sounds that are defined.
#[derive(Default)]
pub struct Media {
    pub voices: Vec<String>,
    pub sounds: Vec<String>,
    /// Those of the sounds that do not loop.
    pub one_shots: Vec<String>,
}

impl Scenario {
    /// `read` is given [`MAIN_FILE`] and then each included path, none of which leads out of the scenario's folder.
    /// Paths under [`LIBRARY`] are meant for the files that scenarios share.
    pub fn load(read: Read, options: &LoadOptions) -> Result<Self, Diagnostics> {
        let mut known = Salvage::default();
        let draft = Self::draft(read, options, &mut known);
        known.faults.or_value(draft)?.ok_or_else(Diagnostics::default)
    }

    /// Reads on past its faults, and adds them to those that are `known`. With any, it is fit only to be examined.
    pub fn draft(read: Read, options: &LoadOptions, known: &mut Salvage) -> Option<Self> {
        let sources = sources::read_all(read, known)?;
        let main = &sources[0];
        let header = main.raw.scenario.as_ref()?.get_ref();
        let mut faults = Diagnostics::default();
        let names = Names::declare(&sources, header, options, &mut faults);
        let mut nouns = Vec::new();
        let spending = Default::default();
        let mut resolver =
            Resolver { file: &main.file, names: &names, faults: &mut faults, nouns: &mut nouns, spending };
        let lead = resolver.key(&names.entities, &header.trainee);
        let mut scenario = Self {
            title: header.title.clone(),
            briefing: header.briefing.trim().to_owned(),
            suggestions: header.suggestions.clone(),
            recogniser_prompt: header.recogniser_prompt.trim().to_owned(),
            variant: names.variant.clone(),
            variants: names.variants.clone(),
            trainee: lead,
            lead,
            aide: resolver.speaker(&header.aide),
            arrival: header.arrival.as_ref().map(|arrival| crate::Arrival {
                vehicle: resolver.key(&names.entities, &arrival.vehicle),
                from: resolver.key(&names.entities, &arrival.from),
                steps: resolver.steps(&arrival.steps, false),
            }),
            stage: set::bare_stage(),
            entities: names.entities.blank(),
            facts: names.facts.blank(),
            tasks: names.tasks.blank(),
            questions: Default::default(),
            cues: names.cues.blank(),
            games: names.games.blank(),
            social: BTreeMap::new(),
            habits: Vec::new(),
            endings: Vec::new(),
            report: crate::Report {
                by: header.report_by.as_ref().map(|by| resolver.speaker(by)),
                items: Vec::new(),
                channel: header.channel.clone(),
            },
            acts: names.acts.iter().copied().map(Id::from).collect(),
            grammar: Default::default(),
            stock: BTreeMap::new(),
            pronunciations: BTreeMap::new(),
            recorded_lines: BTreeMap::new(),
            spectra: BTreeMap::new(),
            nouns: Vec::new(),
            files: sources.iter().map(|source| (source.path.clone(), source.file.clone())).collect(),
        };
        for source in &sources {
            resolver.file = &source.file;
            resolver.set(&source.raw, &mut scenario);
            resolver.cast(&source.raw, &mut scenario);
            resolver.tasks(&source.raw, &mut scenario);
            resolver.story(&source.raw, &mut scenario);
            resolver.games(&source.raw, &source.path, &mut scenario);
            resolver.habits(&source.raw, &mut scenario);
            resolver.language(&source.raw, &mut scenario);
        }
        for source in &sources {
            resolver.file = &source.file;
            resolver.variants(&source.raw, &mut scenario);
        }
        if resolver.has_given_up() {
            known.add(faults.0);
            return None;
        }
        if let Some((arrival, written)) = scenario.arrival.as_ref().zip(header.arrival.as_ref())
            && resolver.faults.0.is_empty()
            && !matches!(scenario.entities[arrival.vehicle].gear, stage::Gear::Wheels { .. })
        {
            resolver.faults.push(main.file.error_at(written.vehicle.span(), "this is not a `machine` with wheels"));
        }
        known.add(faults.0);
        let has_its_pair = [&header.trainee, &header.aide].iter().all(|id| names.speaker(id.get_ref().trim()).is_ok());
        if has_its_pair {
            soundness::check(&sources, &mut scenario, known);
        }
        nouns.sort();
        nouns.dedup();
        scenario.nouns = nouns;
        if known.faults.0.is_empty() {
            let cast = roles::cast_trainee(&mut scenario, options.role.as_deref());
            known.faults.0.extend(cast.err().map(|cause| Diagnostic::of_file(&main.file.name, cause)));
        }
        (!scenario.entities.is_empty()).then_some(scenario)
    }
}

fn ids(texts: &raw::Texts) -> Vec<Id> {
    texts.strings().map(Id::from).collect()
}
