//! What there is to say and do in a scenario, gathered from its own examples and phrases.

use std::collections::BTreeMap;

use language::acts;
use mind::Dice;
use protocol::{Act, Id};
use scenario::{AnswerSource, Atom, Entity, EntityId, EntityKind, Marker, Part, Phrase, QuestionId, Scenario, TaskId};

use super::{Content, pick};

/// Of examples, and of phrases, for each meaning. Runs share what they have read, so fewer sentences are quicker.
const WORDINGS_OF_EACH_SORT: usize = 6;
const SIDES: [Marker; 5] = [Marker::Left, Marker::Right, Marker::Front, Marker::Behind, Marker::Beside];

pub struct Repertoire {
    pub orders: BTreeMap<TaskId, Vec<String>>,
    pub questions: BTreeMap<QuestionId, Vec<String>>,
    /// The first wording of each is its plainest.
    pub acts: BTreeMap<Id, Vec<String>>,
    /// The scenario's suggestions, and reports of its facts.
    pub remarks: Vec<String>,
    /// How to ask what to do next, and why.
    pub plea: Option<String>,
    pub why: Option<String>,
    /// All who can be spoken to.
    pub hearers: Vec<EntityId>,
    /// All that can be walked to or pointed at.
    pub sights: Vec<EntityId>,
    pub movables: Vec<EntityId>,
    /// All that the author wrote.
    pub parts: Vec<Part>,
}

impl Repertoire {
    pub fn of(scenario: &Scenario) -> Self {
        let (grammar, mut dice) = (&scenario.grammar, Dice::new(0, 0));
        let mut wordings = |meaning: Act, phrases: Vec<&Phrase>, mark: &str| {
            let is_meant = |(act, _): &&(Act, String)| act.act == meaning.act && act.topic == meaning.topic;
            let examples: Vec<&String> = grammar.examples.iter().filter(is_meant).map(|(_, text)| text).collect();
            let spread = examples.iter().step_by(examples.len().div_ceil(WORDINGS_OF_EACH_SORT).max(1));
            let phrased = phrases.iter().cycle().take(WORDINGS_OF_EACH_SORT);
            let phrased = phrased.map(|phrase| words_of(phrase, None, scenario, &mut dice) + mark);
            spread.map(|text| (*text).clone()).chain(phrased).collect::<Vec<String>>()
        };
        let (mut orders, mut questions, mut plain) = (BTreeMap::new(), BTreeMap::new(), BTreeMap::<Id, Vec<_>>::new());
        for (key, task) in scenario.tasks.iter() {
            let phrases = task.phrases.iter().chain(task.ways.iter().flat_map(|way| &way.phrases));
            orders.insert(key, wordings(Act::about(acts::ORDER, scenario.tasks.id(key)), phrases.collect(), "."));
        }
        for (key, question) in scenario.questions.iter() {
            let meaning = Act::about(acts::ASK, scenario.questions.id(key));
            questions.insert(key, wordings(meaning, question.phrases.iter().collect(), "?"));
        }
        for act in &scenario.acts {
            let first =
                phrases_of(act, scenario).next().and_then(plainest).map(|words| scenario::capitalised(&words) + ".");
            let others = wordings(Act::new(act), phrases_of(act, scenario).collect(), ".");
            plain.insert(act.clone(), first.into_iter().chain(others).collect());
        }
        orders.retain(|_, wordings| !wordings.is_empty());
        questions.retain(|_, wordings| !wordings.is_empty());
        plain.retain(|_, wordings| !wordings.is_empty());
        let reports = scenario.facts.iter().flat_map(|(_, fact)| fact.phrases.iter().flatten());
        let reports = reports.map(|phrase| words_of(phrase, None, scenario, &mut dice) + ".");
        let asking = |source| questions.iter().find(|(key, _)| scenario.questions[**key].source == source);
        let those =
            |fits: fn(&Entity) -> bool| scenario.entities.keys().filter(|&it| fits(&scenario.entities[it])).collect();
        let mut content = Content::default();
        content.add(scenario);
        Self {
            remarks: scenario.suggestions.iter().cloned().chain(reports).collect(),
            plea: asking(AnswerSource::Plan).map(|(_, wordings)| wordings[0].clone()),
            why: asking(AnswerSource::Reasons).map(|(_, wordings)| wordings[0].clone()),
            hearers: those(|it| it.role.is_some()),
            sights: those(|it| it.kind != EntityKind::Station),
            movables: those(|it| it.movable),
            parts: content.0.into_keys().collect(),
            acts: plain,
            orders,
            questions,
        }
    }
}

fn phrases_of<'a>(act: &'a str, scenario: &'a Scenario) -> impl Iterator<Item = &'a Phrase> {
    scenario.grammar.acts.iter().filter(move |(its, _)| its == act).flat_map(|(_, phrases)| phrases)
}

/// Words for an act that name this person or thing, if it has a phrase that can.
pub fn words_about(act: &str, about: EntityId, scenario: &Scenario, dice: &mut Dice) -> Option<String> {
    let blank = if scenario.entities[about].kind == EntityKind::Person { Atom::Someone } else { Atom::Something };
    let has_blank =
        |phrase: &&Phrase| phrase.0.iter().flat_map(|it| it.choices.iter().flatten()).any(|it| *it == blank);
    let phrases: Vec<&Phrase> = phrases_of(act, scenario).filter(has_blank).collect();
    Some(words_of(pick(dice, &phrases)?, Some(about), scenario, dice) + ".")
}

/// Words that ask for a thing to be put at a place, or on some side of another thing.
pub fn words_to_put(thing: EntityId, at: EntityId, scenario: &Scenario, dice: &mut Dice) -> Option<String> {
    let word = |marker| scenario.grammar.markers.get(&marker)?.iter().find_map(plainest);
    let (thing, at) = (&scenario.entities[thing], &scenario.entities[at]);
    let side = match at.kind {
        EntityKind::Thing if at.movable => *pick(dice, &SIDES)?,
        _ if at.kind == EntityKind::Place || at.surface.is_some() => Marker::Onto,
        _ => Marker::Beside,
    };
    Some(format!("{} {} {} {}.", word(Marker::Put)?, thing.name, word(side)?, at.name))
}

/// Some words that the phrase matches.
fn words_of(phrase: &Phrase, about: Option<EntityId>, scenario: &Scenario, dice: &mut Dice) -> String {
    let name_of_one = |dice: &mut Dice, fits: fn(&Entity) -> bool| {
        let others = scenario.entities.iter().filter(|(key, entity)| *key != scenario.trainee && fits(entity));
        let names: Vec<&str> = others.map(|(_, entity)| entity.name.as_str()).collect();
        pick(dice, &names).copied().unwrap_or("them").to_owned()
    };
    let names_it =
        |choice: &&Vec<Atom>| about.is_some() && choice.iter().any(|it| matches!(it, Atom::Someone | Atom::Something));
    let mut words = Vec::new();
    for element in &phrase.0 {
        let is_said = !element.optional || dice.below(3) == 0;
        let choice = element.choices.iter().find(names_it).or(pick(dice, &element.choices).filter(|_| is_said));
        for atom in choice.into_iter().flatten() {
            words.push(match (atom, about) {
                (Atom::Word(word), _) => word.clone(),
                (&Atom::Entity(named), _) | (Atom::Someone | Atom::Something, Some(named)) => {
                    scenario.entities[named].name.clone()
                }
                (Atom::Crew, _) if dice.below(4) == 0 => "everyone".into(),
                (Atom::Crew, _) => name_of_one(dice, |it| it.class.is_some() && it.role.is_some()),
                (Atom::Place, _) => format!("to {}", name_of_one(dice, |it| it.kind == EntityKind::Place)),
                (Atom::Someone, None) => name_of_one(dice, |it| it.kind == EntityKind::Person),
                (Atom::Something, None) => name_of_one(dice, |it| it.kind == EntityKind::Thing),
            });
        }
    }
    words.join(" ")
}

/// Its first choices, if they are plain words.
fn plainest(phrase: &Phrase) -> Option<String> {
    let atoms = phrase.0.iter().filter(|element| !element.optional).filter_map(|it| it.choices.first()).flatten();
    let words = atoms.map(|atom| if let Atom::Word(word) = atom { Some(word.as_str()) } else { None });
    Some(words.collect::<Option<Vec<_>>>()?.join(" "))
}
