//! A scenario's examples, and more that are made from its names and phrases.

use protocol::Act;
use scenario::{Atom, Phrase, Scenario};

use crate::clause::Gist;
use crate::lexicon::Lexicon;
use crate::{acts, sentence};

/// How many examples one phrase gives at most.
const MOST_FROM_A_PHRASE: usize = 6;

/// Every act that has examples, with their gists.
pub fn of(lexicon: &Lexicon) -> Vec<(Act, Vec<Gist>)> {
    let scenario = &*lexicon.scenario;
    let mut texts = scenario.grammar.examples.clone();
    let mut add = |act: Act, phrases: &[Phrase]| {
        texts.extend(phrases.iter().flat_map(|phrase| spelt_out(phrase, scenario)).map(|text| (act.clone(), text)));
    };
    for (act, phrases) in scenario.grammar.acts.iter().filter(|(act, _)| *act != acts::BACKCHANNEL) {
        add(Act::new(act), phrases);
    }
    // A place cannot be told by likeness, so a task that needs one is left to its phrases.
    for (key, task) in scenario.tasks.iter().filter(|(_, task)| !task.needs_place) {
        let order = Act::about(acts::ORDER, scenario.tasks.id(key));
        add(order.clone(), &task.phrases);
        for way in &task.ways {
            add(Act { slots: [(acts::WAY.into(), vec![way.id.clone()])].into(), ..order.clone() }, &way.phrases);
        }
    }
    for (key, question) in scenario.questions.iter() {
        let ask = Act::about(acts::ASK, scenario.questions.id(key));
        // The words of a question's phrases are seldom in a speaker's order, so written examples replace them.
        if scenario.grammar.examples.iter().all(|(act, _)| *act != ask) {
            add(ask, &question.phrases);
        }
    }
    let mut groups: Vec<(Act, Vec<Gist>)> = Vec::new();
    for (act, text) in texts {
        let Some(gist) = sentence::gist(lexicon, &text) else { continue };
        match groups.iter_mut().find(|(its, _)| *its == act) {
            Some((_, gists)) if gists.contains(&gist) => {}
            Some((_, gists)) => gists.push(gist),
            None => groups.push((act, vec![gist])),
        }
    }
    groups
}

/// Takes each element's choices in turn, and leaves out what is optional.
fn spelt_out(phrase: &Phrase, scenario: &Scenario) -> Vec<String> {
    let required = || phrase.0.iter().filter(|element| !element.optional);
    let word = |atom: &Atom| match atom {
        Atom::Word(word) => word.clone(),
        Atom::Entity(entity) => scenario.entities[*entity].name.clone(),
        Atom::Crew => "them".to_owned(),
        Atom::Place => "there".to_owned(),
        Atom::Someone => "her".to_owned(),
        Atom::Something => "this".to_owned(),
    };
    let count = required().map(|element| element.choices.len()).max().unwrap_or(0).min(MOST_FROM_A_PHRASE);
    let atoms = |turn: usize| required().flat_map(move |element| &element.choices[turn % element.choices.len()]);
    (0..count).map(|turn| atoms(turn).map(word).collect::<Vec<_>>().join(" ")).collect()
}
