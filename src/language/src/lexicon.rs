use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use protocol::{Id, Readings};
use scenario::{
    Atom, Element, Entity, EntityId, EntityKind, Key, Literal, Marker, Phrase, QuestionId, Scenario, TaskId,
};

use crate::english::Words;
use crate::likeness::Likeness;
use crate::pattern::{Matcher, Pattern};
use crate::sentence;
use crate::sounds::Sounds;
use crate::token::{Token, number_of_ordinal, tokenise};

/// A scenario's phrases, ready for matching.
pub struct Lexicon {
    pub(crate) scenario: Arc<Scenario>,
    /// Whose words it reads. Their own name only says who is speaking.
    pub(crate) speaker: EntityId,
    markers: BTreeMap<Marker, Vec<Pattern>>,
    /// By entity.
    pub(crate) names: Vec<Vec<Pattern>>,
    pub(crate) pronouns: Vec<Vec<String>>,
    pub(crate) destinations: Vec<EntityId>,
    pub(crate) crews: Vec<CrewKind>,
    pub(crate) acts: Vec<(Id, Vec<Pattern>)>,
    /// With the way that each names, if any.
    pub(crate) tasks: Vec<(TaskId, Option<Id>, Pattern)>,
    pub(crate) questions: Vec<(QuestionId, Pattern)>,
    /// Questions that are asked by merely naming their subject.
    pub(crate) subjects: Vec<(QuestionId, Pattern)>,
    pub(crate) facts: Vec<(Literal, Pattern)>,
    pub(crate) sounds: Sounds,
    /// The stems in the phrases of tasks and questions.
    phrase_stems: BTreeSet<String>,
    /// The stems with which the phrases of tasks begin, where something else must follow.
    verbs: BTreeSet<String>,
}

/// A kind from which tasks pick their crews.
pub(crate) struct CrewKind {
    pub slot: Id,
    pub noun: String,
    pub nouns: Vec<Pattern>,
    pub members: Vec<EntityId>,
}

impl Lexicon {
    pub fn new(scenario: Arc<Scenario>) -> Self {
        Self::of_speaker(scenario.trainee, scenario)
    }

    pub fn of_speaker(speaker: EntityId, scenario: Arc<Scenario>) -> Self {
        let grammar = &scenario.grammar;
        let one = |phrase: &Phrase| stemmed(phrase, &grammar.spellings);
        let all = |phrases: &[Phrase]| phrases.iter().map(one).collect::<Vec<_>>();
        let entities = || scenario.entities.iter();
        let stems = |word: &String| tokenise(word, &grammar.spellings).into_iter().map(|token| token.stem);
        let mut lexicon = Self {
            markers: grammar.markers.iter().map(|(marker, phrases)| (*marker, all(phrases))).collect(),
            names: entities().map(|(_, entity)| all(&[&entity.names[..], &numbered_names(entity)].concat())).collect(),
            pronouns: entities().map(|(_, entity)| entity.pronouns.iter().flat_map(stems).collect()).collect(),
            destinations: entities()
                .filter(|(_, entity)| matches!(entity.kind, EntityKind::Place | EntityKind::Thing))
                .map(|(key, _)| key)
                .collect(),
            crews: Vec::new(),
            acts: grammar.acts.iter().map(|(act, phrases)| (act.clone(), all(phrases))).collect(),
            tasks: Vec::new(),
            questions: Vec::new(),
            subjects: Vec::new(),
            facts: Vec::new(),
            sounds: sounds(&scenario),
            phrase_stems: words_of(topic_phrases(&scenario)).flat_map(stems).collect(),
            verbs: BTreeSet::new(),
            scenario: scenario.clone(),
            speaker,
        };
        for (kind, nouns) in &grammar.kinds {
            let slot = scenario.tasks.iter().find_map(|(_, task)| match &task.crew {
                scenario::Crew::Picked { slot, kind: picked, .. } if picked == kind => Some(slot.clone()),
                _ => None,
            });
            let members = scenario.of_kind(kind).collect();
            lexicon.crews.extend(slot.map(|slot| CrewKind {
                slot,
                noun: kind.to_string(),
                nouns: all(nouns),
                members,
            }));
        }
        for (key, task) in scenario.tasks.iter() {
            for way in &task.ways {
                lexicon.tasks.extend(way.phrases.iter().map(|phrase| (key, Some(way.id.clone()), one(phrase))));
            }
            lexicon.tasks.extend(task.phrases.iter().map(|phrase| (key, None, one(phrase))));
        }
        let with_objects = lexicon.tasks.iter().filter(|(.., it)| it.0.iter().filter(|it| !it.optional).count() > 1);
        let openings = with_objects.flat_map(|(.., it)| &it.0[0].choices).filter_map(|atoms| atoms.first());
        lexicon.verbs =
            openings.filter_map(|atom| if let Atom::Word(stem) = atom { Some(stem.clone()) } else { None }).collect();
        for (key, question) in scenario.questions.iter() {
            lexicon.questions.extend(question.phrases.iter().map(|phrase| (key, one(phrase))));
            let naming = |&entity| Phrase(vec![Element { optional: false, choices: vec![vec![Atom::Entity(entity)]] }]);
            lexicon.subjects.extend(question.about.iter().map(|entity| (key, naming(entity))));
        }
        for (fact, described) in scenario.facts.iter() {
            for (value, phrases) in described.phrases.iter().enumerate() {
                lexicon.facts.extend(phrases.iter().map(|phrase| (Literal { fact, value: value as u8 }, one(phrase))));
            }
        }
        lexicon
    }

    /// Everything that the words could mean, whoever hears them and whatever was said before.
    pub fn read(&self, text: &str, likeness: Option<&Likeness>) -> Readings {
        sentence::read(self, text, likeness)
    }

    /// Whoever or whatever has the longest name that starts here, and the name's end. Crews are found as mentions.
    pub(crate) fn entity_at(&self, matcher: &Matcher, at: usize) -> Option<(EntityId, usize)> {
        let others =
            self.scenario.entities.keys().filter(|it| self.crews.iter().all(|kind| !kind.members.contains(it)));
        let named = others.filter_map(|entity| Some((entity, matcher.name_at(entity, at)?)));
        named.max_by_key(|(entity, end)| (*end, entity.index()))
    }

    pub(crate) fn is_asked_about(&self, entity: EntityId) -> bool {
        self.scenario.questions.iter().any(|(_, question)| question.about.contains(&entity))
    }

    pub(crate) fn names_in_phrases(&self, task: TaskId, entity: EntityId) -> bool {
        let elements = self.tasks.iter().filter(|(its, ..)| *its == task).flat_map(|(.., pattern)| &pattern.0);
        elements.flat_map(|element| &element.choices).flatten().any(|atom| *atom == Atom::Entity(entity))
    }

    pub(crate) fn is_in_a_phrase(&self, stem: &str) -> bool {
        self.phrase_stems.contains(stem)
    }

    /// Whether the word here is the plain verb of some task.
    pub(crate) fn is_deed(&self, tokens: &[Token], at: usize) -> bool {
        tokens.get(at).is_some_and(|it| !it.inflected && self.is_verb(it))
    }

    /// The same in any tense.
    pub(crate) fn is_verb(&self, token: &Token) -> bool {
        self.verbs.contains(&token.stem) && !Words("need want").has_word(&token.stem)
    }

    pub(crate) fn marker(&self, marker: Marker) -> &[Pattern] {
        self.markers.get(&marker).map_or(&[], Vec::as_slice)
    }
}

fn topic_phrases(scenario: &Scenario) -> impl Iterator<Item = &Phrase> {
    let tasks = scenario.tasks.iter().map(|(_, task)| task);
    let of_tasks = tasks.flat_map(|task| task.ways.iter().flat_map(|way| &way.phrases).chain(&task.phrases));
    of_tasks.chain(scenario.questions.iter().flat_map(|(_, question)| &question.phrases))
}

fn words_of<'a>(phrases: impl Iterator<Item = &'a Phrase>) -> impl Iterator<Item = &'a String> {
    let atoms = phrases.flat_map(|phrase| &phrase.0).flat_map(|element| &element.choices).flatten();
    atoms.filter_map(|atom| if let Atom::Word(word) = atom { Some(word) } else { None })
}

fn sounds(scenario: &Scenario) -> Sounds {
    let grammar = &scenario.grammar;
    let tokens = |text: &String| tokenise(text, &grammar.spellings);
    let names = scenario.entities.iter().flat_map(|(_, entity)| &entity.names);
    let kinds = grammar.kinds.iter().flat_map(|(_, nouns)| nouns);
    let key_words: Vec<_> = words_of(topic_phrases(scenario).chain(names).chain(kinds)).flat_map(tokens).collect();
    let facts = scenario.facts.iter().flat_map(|(_, fact)| fact.phrases.iter().flatten());
    let others = grammar.markers.values().flatten().chain(grammar.acts.iter().flat_map(|(_, phrases)| phrases));
    let others = words_of(others.chain(facts)).chain(grammar.examples.iter().map(|(_, text)| text)).flat_map(tokens);
    let known = others.chain(key_words.clone()).map(|token| token.stem).collect();
    let on_topics = grammar.examples.iter().filter(|(act, _)| act.topic.is_some()).map(|(_, text)| tokens(text));
    Sounds::new(key_words.into_iter().map(|token| token.plain).collect(), known, on_topics)
}

/// "Fifth crew" is also "fifth" and "crew 5", and the call sign "Unit 3-5" is also "3-5".
fn numbered_names(entity: &Entity) -> Vec<Phrase> {
    let phrase = |words: &[&str]| {
        Phrase(vec![Element {
            optional: false,
            choices: vec![words.iter().map(|word| Atom::Word(word.to_string())).collect()],
        }])
    };
    let Some((ordinal, noun)) = entity.name.split_once(' ').filter(|_| entity.class.is_some()) else {
        return Vec::new();
    };
    let call_sign = entity.role.as_ref().and_then(|role| role.call_sign.as_ref()?.split_once(' '));
    let digits = call_sign.filter(|(_, digits)| digits.contains('-')).map(|(_, digits)| phrase(&[digits]));
    let numbered = number_of_ordinal(ordinal).map(|number| [phrase(&[ordinal]), phrase(&[noun, &number.to_string()])]);
    numbered.into_iter().flatten().chain(digits).collect()
}

fn stemmed(phrase: &Phrase, spellings: &BTreeMap<String, String>) -> Pattern {
    let atom = |atom: &Atom| match atom {
        Atom::Word(word) => tokenise(word, spellings).into_iter().map(|token| Atom::Word(token.stem)).collect(),
        other => vec![other.clone()],
    };
    let element = |element: &Element| Element {
        optional: element.optional,
        choices: (element.choices.iter())
            .map(|atoms| atoms.iter().flat_map(atom).collect::<Vec<_>>())
            .filter(|atoms| !atoms.is_empty())
            .collect(),
    };
    Phrase(phrase.0.iter().map(element).collect())
}
