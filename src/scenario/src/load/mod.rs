//! Loading takes two passes: every name is declared, and then every section is resolved against those names.

mod cast;
mod daylight;
mod expression;
mod games;
mod habits;
mod names;
mod phrases;
mod props;
mod resolver;
mod roles;
mod set;
mod show;
mod soundness;
mod staging_steps;
mod steps;
mod story;
mod tasks;
mod templates;

use std::collections::BTreeMap;

use protocol::Id;
use textfile::{Diagnostic, Diagnostics, TextFile};

pub use self::cast::capitalised;
use self::names::Names;
use self::resolver::Resolver;
use crate::{Scenario, raw};

/// The file in a scenario's folder that names all the others.
pub const MAIN_FILE: &str = "scenario.toml";
const FORMAT: u32 = 1;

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

struct Source {
    path: String,
    file: TextFile,
    raw: raw::File,
}

impl Scenario {
    /// `read` is given [`MAIN_FILE`] and then each included path, none of which leads out of the scenario's folder.
    /// Paths under `common/` are meant for the library that all scenarios share.
    pub fn load(
        read: &dyn Fn(&str) -> Result<TextFile, Diagnostic>,
        options: &LoadOptions,
    ) -> Result<Self, Diagnostics> {
        let sources = read_sources(read)?;
        let main = &sources[0];
        let Some(header) = main.raw.scenario.as_ref().map(textfile::Spanned::get_ref) else {
            return Err(main.file.error_on_line(1, "there is no [scenario] section").into());
        };
        let lacks_grammar = sources.iter().all(|source| !source.raw.act.keys().any(|act| act.get_ref() == "repeat"));
        if let Some(span) = header.include.span().filter(|_| {
            lacks_grammar && sources.iter().any(|it| it.path.starts_with("common/") && !it.raw.game.is_empty())
        }) {
            return Err(main
                .file
                .error_at(span, "the library's games need its acts; add \"common/english.toml\" to `include`")
                .into());
        }
        let mut faults = Diagnostics::default();
        let names = Names::declare(&sources, header, options, &mut faults);
        let mut nouns = Vec::new();
        let mut resolver = Resolver { file: &main.file, names: &names, faults: &mut faults, nouns: &mut nouns };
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
        if let Some((arrival, written)) = scenario.arrival.as_ref().zip(header.arrival.as_ref())
            && resolver.faults.0.is_empty()
            && !matches!(scenario.entities[arrival.vehicle].gear, stage::Gear::Wheels { .. })
        {
            resolver.faults.push(main.file.error_at(written.vehicle.span(), "this is not a `machine` with wheels"));
        }
        if resolver.faults.0.is_empty() {
            soundness::check(&sources, &mut scenario, &mut faults);
        }
        nouns.sort();
        nouns.dedup();
        scenario.nouns = nouns;
        if faults.0.is_empty() {
            let cast = roles::cast_trainee(&mut scenario, options.role.as_deref());
            faults.0.extend(cast.err().map(|cause| Diagnostic::of_file(&main.file.name, cause)));
        }
        faults.or_value(scenario)
    }

    /// Loads from the [`Scenario::files`] of an earlier load, as a recording keeps them.
    pub fn from_files(files: &[(String, TextFile)], options: &LoadOptions) -> Result<Self, Diagnostics> {
        let read = |path: &str| match files.iter().find(|(known, _)| known == path) {
            Some((_, file)) => Ok(file.clone()),
            None => Err(Diagnostic::of_file(path, "is not among the scenario's files")),
        };
        Self::load(&read, options)
    }
}

fn read_sources(read: &dyn Fn(&str) -> Result<TextFile, Diagnostic>) -> Result<Vec<Source>, Diagnostics> {
    let file = read(MAIN_FILE)?;
    let main = Source { path: MAIN_FILE.into(), raw: file.parse_toml()?, file };
    let (mut sources, mut faults) = (Vec::new(), Diagnostics::default());
    if let Some(header) = main.raw.scenario.as_ref().map(textfile::Spanned::get_ref) {
        if let Some(format) = header.format.as_ref().filter(|format| *format.get_ref() != FORMAT) {
            let cause = format!("this version reads format {FORMAT}, not {}", format.get_ref());
            return Err(main.file.error_at(format.span(), cause).into());
        }
        for include in &header.include.0 {
            let path = include.get_ref().replace('\\', "/");
            let fault = |cause: String| main.file.error_at(include.span(), cause);
            if path.starts_with('/') || path.contains(':') || path.split('/').any(|part| part == "..") {
                faults.push(fault(format!("`{path}` is outside the scenario's folder")));
            } else if path == MAIN_FILE || sources.iter().any(|source: &Source| source.path == path) {
                faults.push(fault(format!("`{path}` is included twice")));
            } else {
                let file = read(&path).map_err(|error| fault(format!("`{path}` {}", error.cause)));
                match file.and_then(|file| Ok(Source { path, raw: file.parse_toml()?, file })) {
                    Ok(source) => sources.push(source),
                    Err(error) => faults.push(error),
                }
            }
        }
    }
    for source in &sources {
        if let Some(header) = &source.raw.scenario {
            faults.push(source.file.error_at(header.span(), format!("[scenario] belongs in {MAIN_FILE}")));
        }
    }
    sources.insert(0, main);
    faults.or_value(sources)
}

fn ids(texts: &raw::Texts) -> Vec<Id> {
    texts.strings().map(Id::from).collect()
}
