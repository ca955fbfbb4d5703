use std::collections::{BTreeMap, BTreeSet};

use protocol::Id;
use textfile::{Diagnostics, TextFile, unknown_name};

use super::{LoadOptions, Media, Source, ids};
use crate::raw::{self, Named, in_order};
use crate::{CueId, EntityId, FactId, GameId, Key, QuestionId, Table, TaskId};

/// Acts that the grammar and the minds produce by themselves.
const BUILT_IN_ACTS: &[&str] = &[
    "order",
    "forbid",
    "cancel",
    "propose",
    "ask",
    "report",
    "perform",
    "fragment",
    "call",
    "unknown",
    "inform",
    "accept",
    "object",
    "clarify",
    "refuse",
    "redirect",
    "warn",
    "close",
    "acknowledge",
    "put",
];

/// Everything that a section may refer to, from all the files.
#[derive(Default)]
pub struct Names<'a> {
    /// With whether each has a mind.
    pub entities: Table<EntityId, bool>,
    /// With each one's values.
    pub facts: Table<FactId, Vec<Id>>,
    pub tasks: Table<TaskId, ()>,
    pub questions: Table<QuestionId, ()>,
    pub cues: Table<CueId, ()>,
    pub games: Table<GameId, ()>,
    pub people: BTreeSet<&'a str>,
    pub things: BTreeSet<&'a str>,
    /// The things with a `surface`, and those with a `screen`.
    pub surfaces: BTreeSet<&'a str>,
    pub screens: BTreeSet<&'a str>,
    pub kinds: BTreeMap<&'a str, (&'a TextFile, &'a raw::Entity)>,
    pub models: BTreeMap<&'a str, &'a raw::Model>,
    /// Each with the file and the id under which it is written.
    pub looks: BTreeMap<&'a str, (&'a stage::PersonLook, &'a TextFile, &'a raw::Text)>,
    pub word_lists: BTreeMap<&'a str, Vec<&'a str>>,
    pub settings: BTreeMap<&'a str, f64>,
    /// Entity ids, kinds and manners: whatever `who` may name.
    pub parties: BTreeSet<&'a str>,
    pub acts: BTreeSet<&'a str>,
    pub endings: Vec<&'a str>,
    /// The states that each game has moves in.
    pub states: BTreeMap<&'a str, BTreeSet<&'a str>>,
    pub trainee: &'a str,
    pub variant: Option<Id>,
    pub variants: Vec<Id>,
    pub solids_of_file: Option<super::SolidsOfFile<'a>>,
    pub media: Option<&'a Media>,
}

impl<'a> Names<'a> {
    pub fn declare(
        sources: &'a [Source],
        header: &'a raw::Header,
        options: &'a LoadOptions,
        faults: &mut Diagnostics,
    ) -> Self {
        let mut names = Self { trainee: header.trainee.get_ref(), media: options.media.as_ref(), ..Self::default() };
        names.acts.extend(BUILT_IN_ACTS);
        for Source { file, raw, .. } in sources {
            names.kinds.extend(raw.kind.iter().map(|(name, kind)| (name.get_ref().as_str(), (file, kind))));
        }
        for source in sources {
            names.declare_source(source, faults);
        }
        names.solids_of_file = options.solids_of_file;
        names.choose_variant(sources, header, options, faults);
        names
    }

    fn declare_source(&mut self, Source { file, raw, .. }: &'a Source, faults: &mut Diagnostics) {
        for section in [&raw.person, &raw.station, &raw.thing, &raw.place] {
            declare(&mut self.entities, section, file, faults, |name, entity| {
                let kind = entity.kind.as_ref().and_then(|kind| self.kinds.get(kind.get_ref().as_str()));
                name == self.trainee || entity.voice.is_some() || kind.is_some_and(|(_, kind)| kind.voice.is_some())
            });
        }
        self.people.extend(raw.person.keys().map(|name| name.get_ref().as_str()));
        self.things.extend(raw.thing.keys().map(|name| name.get_ref().as_str()));
        for (name, thing) in &raw.thing {
            let kind = thing.kind.as_ref().and_then(|kind| self.kinds.get(kind.get_ref().as_str()));
            for described in [thing].into_iter().chain(kind.map(|(_, kind)| *kind)) {
                self.surfaces.extend(described.surface.as_ref().map(|_| name.get_ref().as_str()));
                self.screens.extend(described.screen.as_ref().map(|_| name.get_ref().as_str()));
            }
        }
        for (name, entity) in [&raw.kind, &raw.person, &raw.station].into_iter().flatten() {
            self.parties.insert(name.get_ref());
            self.parties.extend(entity.manner.strings());
        }
        declare(&mut self.facts, &raw.fact, file, faults, |_, fact| match ids(&fact.values) {
            values if values.is_empty() => vec!["false".into(), "true".into()],
            values => values,
        });
        declare(&mut self.tasks, &raw.task, file, faults, |_, _| ());
        declare(&mut self.questions, &raw.question, file, faults, |_, _| ());
        declare(&mut self.cues, &raw.cue, file, faults, |_, _| ());
        declare(&mut self.cues, &raw.process, file, faults, |_, _| ());
        // A game may be written in several files, so that a scenario can add moves to the library's.
        for (name, game) in in_order(&raw.game) {
            self.games.insert(name.get_ref().as_str().into(), ());
            let states = self.states.entry(name.get_ref()).or_default();
            states.insert(crate::Move::START);
            states.extend(game.moves.iter().flat_map(|written| written.get_ref().states.strings()));
        }
        self.models.extend(raw.model.iter().map(|(name, model)| (name.get_ref().as_str(), model.get_ref())));
        self.looks.extend(raw.look.iter().map(|(name, look)| (name.get_ref().as_str(), (look, file, name))));
        self.settings.extend(raw.setting.iter().map(|(name, value)| (name.get_ref().as_str(), *value.get_ref())));
        for (name, words) in &raw.words {
            self.word_lists.entry(name.get_ref()).or_default().extend(words.strings());
        }
        self.acts.extend(raw.act.keys().map(|name| name.get_ref().as_str()));
        self.acts.extend(raw.social.keys().map(|name| name.get_ref().as_str()));
        self.endings.extend(raw.ending.keys().map(|name| name.get_ref().as_str()));
        self.variants.extend(in_order(&raw.variant).iter().map(|(name, _)| Id::from(name.get_ref().as_str())));
    }

    fn choose_variant(
        &mut self,
        sources: &'a [Source],
        header: &raw::Header,
        options: &LoadOptions,
        faults: &mut Diagnostics,
    ) {
        let default = header.variant.as_ref();
        let main = &sources[0].file;
        let unknown = |name: &str| {
            let is_known = self.variants.iter().any(|known| known == name);
            (!is_known).then(|| unknown_name("variant", name, self.variants.iter().map(Id::as_str)))
        };
        faults.0.extend(default.and_then(|name| Some(main.error_at(name.span(), unknown(name.get_ref())?))));
        let asked = options.variant.as_deref();
        faults.0.extend(asked.and_then(unknown).map(|cause| textfile::Diagnostic::of_file(&main.name, cause)));
        self.variant = asked.or(default.map(|name| name.get_ref().as_str())).map(Id::from);
        for source in sources {
            for (variant, overrides) in &source.raw.variant {
                for (name, value) in &overrides.setting {
                    if faults.is_full() {
                        return;
                    } else if !self.settings.contains_key(name.get_ref().as_str()) {
                        let cause = unknown_name("setting", name.get_ref(), self.settings.keys().copied());
                        faults.push_at(&source.file, name.span(), cause);
                    } else if self.variant.as_deref() == Some(variant.get_ref()) {
                        self.settings.insert(name.get_ref(), *value.get_ref());
                    }
                }
            }
        }
    }
}

fn declare<K: Key, R, T>(
    table: &mut Table<K, T>,
    section: &Named<R>,
    file: &TextFile,
    faults: &mut Diagnostics,
    describe: impl Fn(&str, &R) -> T,
) {
    for (name, written) in in_order(section) {
        let id = name.get_ref().as_str();
        if id.is_empty() || !id.chars().all(|letter| letter.is_alphanumeric() || "-_.".contains(letter)) {
            faults
                .push(file.error_at(name.span(), format!("`{id}`: an id has only letters, digits, `-`, `_` and `.`")));
        }
        if table.insert(id.into(), describe(id, written)).is_none() {
            faults.push(file.error_at(name.span(), format!("there is already a {} called `{id}`", K::WHAT)));
        }
    }
}

impl<K: Key, T> Table<K, T> {
    /// The same names, with items yet to be filled in.
    pub(super) fn blank<U: Default>(&self) -> Table<K, U> {
        let mut table = Table::default();
        for id in self.ids() {
            table.insert(id.clone(), U::default());
        }
        table
    }
}
