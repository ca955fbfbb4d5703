//! Faults that show only once every name is resolved.

use std::collections::{BTreeSet, VecDeque};

use textfile::{Diagnostic, Diagnostics, Salvage};

use super::{Source, holds_a_fault};
use crate::raw::{self, Named};
use crate::{Atom, Crew, Entity, EntityKind, Key, Keyword, Move, Phrase, Prompt, Scenario, Stock, TaskId};

const DEEPEST_NAME: usize = 8;

/// A default stands in for whatever is at fault, so nothing more is said of a section that holds a `known` fault.
pub fn check(sources: &[Source], scenario: &mut Scenario, known: &mut Salvage) {
    let mut faults = Diagnostics::default();
    if known.is_whole() {
        check_whole(&sources[0], scenario, &mut faults);
    }
    check_states(sources, scenario, &mut faults);
    check_links(sources, scenario, &mut faults);
    check_names(sources, scenario, &mut faults);
    let is_news = |fault: &Diagnostic| {
        !sources.iter().any(|it| it.file.name == fault.file && holds_a_fault(&it.file, fault, known))
    };
    faults.0.retain(is_news);
    known.add(faults.0);
}

fn check_whole(main: &Source, scenario: &Scenario, faults: &mut Diagnostics) {
    let header_line = main.raw.scenario.as_ref().map_or(0..0, textfile::Spanned::span);
    let mut header_fault = |cause: String| faults.push(main.file.error_at(header_line.clone(), cause));
    if scenario.entities[scenario.trainee].kind != EntityKind::Person {
        header_fault("the trainee must be a [person]".into());
    }
    if scenario.aide == scenario.trainee {
        header_fault("the aide must be someone other than the trainee".into());
    }
    if scenario.endings.is_empty() {
        header_fault("the scenario has no [ending]".into());
    }
    if Stock::ALL.iter().any(|(_, stock)| scenario.stock.get(stock).is_none_or(Vec::is_empty)) {
        header_fault("stock phrases are missing; add \"common/wording.toml\" to `include`".into());
    }
    let is_heard = |act: &str| {
        let mut moves = scenario.games.iter().flat_map(|(_, game)| &game.moves);
        moves
            .any(|it| it.who.is_empty() && matches!(&it.prompt, Prompt::Hears(acts) if acts.iter().any(|it| it == act)))
    };
    for (is_needed, act, library) in
        [(!scenario.tasks.is_empty(), "order", "orders"), (!scenario.questions.is_empty(), "unknown", "talk")]
    {
        if is_needed && !is_heard(act) {
            header_fault(format!("no move hears `{act}`; add \"common/{library}.toml\" to `include`"));
        }
    }
}

fn check_links(sources: &[Source], scenario: &mut Scenario, faults: &mut Diagnostics) {
    for key in scenario.tasks.keys() {
        let mut fault = |cause: String| report(sources, |file| &file.task, scenario.tasks.id(key), cause, faults);
        let task = &scenario.tasks[key];
        if let Some(circle) = circle_through(scenario, key) {
            let names: Vec<String> = circle.iter().map(|&task| format!("`{}`", scenario.tasks.id(task))).collect();
            fault(format!("this task has to come before itself: it waits for {}", names.join(", which waits for ")));
        }
        if let Crew::Picked { kind, .. } = &task.crew
            && (scenario.of_kind(kind).next().is_none()
                || scenario.of_kind(kind).any(|who| scenario.role(who).is_none()))
        {
            fault(format!("the kind `{kind}` needs members, each with a `voice`"));
        }
        if task.ways.iter().any(|way| way.needs.iter().any(|need| way.achieves.contains(need))) {
            fault("this task `needs` what it `achieves`".into());
        }
        if task.responsible == scenario.trainee {
            fault("the trainee cannot be `responsible`; use `by-hand` for what the trainee does in person".into());
        }
        for part in task.parts.clone() {
            if scenario.tasks[part].parent.replace(key).is_some() {
                let cause = format!("`{}` is already a part of a task", scenario.tasks.id(part));
                report(sources, |file| &file.task, scenario.tasks.id(key), cause, faults);
            }
        }
    }
    for key in scenario.entities.keys() {
        for wanted in scenario.role(key).into_iter().flat_map(|role| &role.values).map(|value| value.wanted) {
            let fact = &scenario.facts[wanted.fact];
            if fact.matters.is_empty() && fact.says[usize::from(wanted.value)].is_empty() {
                let cause = format!(
                    "`{}` values this fact, so it needs `matters`, to be argued for",
                    scenario.entities.id(key)
                );
                report(sources, |file| &file.fact, scenario.facts.id(wanted.fact), cause, faults);
            }
        }
        let leaders = std::iter::successors(Some(key), |&who| scenario.role(who)?.leader);
        if leaders.skip(1).take(scenario.entities.len()).any(|leader| leader == key) {
            let (id, cause) = (scenario.entities.id(key), "the chain of `leader`s goes round in a circle");
            report(sources, |file| &file.person, id, cause.into(), faults);
            report(sources, |file| &file.station, id, cause.into(), faults);
        }
    }
}

/// Matching a name that begins with a blank matches other names at the same word, so a circle of them would never end.
fn check_names(sources: &[Source], scenario: &Scenario, faults: &mut Diagnostics) {
    use EntityKind::{Person, Place, Thing};
    let entities = &scenario.entities;
    let mut is_deeper = vec![true; entities.len()];
    for _ in 0..DEEPEST_NAME {
        let any_of = |kind| entities.iter().any(|(key, it)| it.kind == kind && is_deeper[key.index()]);
        let [person, thing, place] = [Person, Thing, Place].map(any_of);
        let leads_deeper = |atom: &Atom| match atom {
            Atom::Word(_) | Atom::Crew => false,
            Atom::Entity(other) => is_deeper[other.index()],
            Atom::Someone => person,
            Atom::Something => thing,
            Atom::Place => place || thing,
        };
        let goes_deeper = |(_, entity): (_, &Entity)| {
            entity.names.iter().flat_map(|name| first_atoms(name, scenario)).any(leads_deeper)
        };
        is_deeper = entities.iter().map(goes_deeper).collect();
    }
    let sections: [fn(&raw::File) -> &Named<raw::Entity>; 4] =
        [|file| &file.person, |file| &file.station, |file| &file.thing, |file| &file.place];
    let cause = format!("its `names` begin with blanks that go round in a circle, or more than {DEEPEST_NAME} deep");
    for key in entities.keys().filter(|key| is_deeper[key.index()]) {
        sections.iter().for_each(|&section| report(sources, section, entities.id(key), cause.clone(), faults));
    }
}

/// Those that may be matched at its first word. A word that is all marks, or is respelt, may be left out of a match.
fn first_atoms<'a>(phrase: &'a Phrase, scenario: &Scenario) -> Vec<&'a Atom> {
    let is_respelt = |word: &str| scenario.grammar.spellings.contains_key(&word.to_lowercase());
    let is_void =
        |atom: &&Atom| matches!(atom, Atom::Word(word) if !word.contains(char::is_alphanumeric) || is_respelt(word));
    let mut atoms = Vec::new();
    for element in &phrase.0 {
        let firsts: Vec<&Atom> = element.choices.iter().filter_map(|run| run.iter().find(|it| !is_void(it))).collect();
        let takes_a_word = !element.optional && firsts.len() == element.choices.len();
        atoms.extend(firsts);
        if takes_a_word {
            break;
        }
    }
    atoms
}

fn check_states(sources: &[Source], scenario: &Scenario, faults: &mut Diagnostics) {
    for (source, (name, game)) in
        sources.iter().flat_map(|source| source.raw.game.iter().map(move |game| (source, game)))
    {
        let moves = scenario.games.find(name.get_ref()).map_or(&[][..], |key| &scenario.games[key].moves);
        let reached = || moves.iter().filter_map(|it| it.next.as_deref()).chain([Move::START]);
        // A misspelt `next` has been reported where it stands.
        if reached().any(|next| next != Move::START && moves.iter().all(|it| it.states.iter().all(|its| its != next))) {
            continue;
        }
        for state in game.moves.iter().flat_map(|written| &written.get_ref().states.0) {
            if !faults.is_full() && !reached().any(|known| known == state.get_ref()) {
                let cause = textfile::unknown_name("state that a `next` leads to:", state.get_ref(), reached());
                faults.push_at(&source.file, state.span(), cause);
            }
        }
    }
}

/// The shortest way from a task back to itself, by `parts`, `after` and `better-after`.
fn circle_through(scenario: &Scenario, start: TaskId) -> Option<Vec<TaskId>> {
    let (mut seen, mut paths) = (BTreeSet::new(), VecDeque::from([Vec::new()]));
    while let Some(path) = paths.pop_front() {
        if path.last() == Some(&start) {
            return Some(path);
        }
        let task = &scenario.tasks[path.last().copied().unwrap_or(start)];
        let earlier = task.parts.iter().chain(&task.after).chain(&task.better_after);
        paths.extend(earlier.filter(|&&it| seen.insert(it)).map(|&it| [&path[..], &[it]].concat()));
    }
    None
}

fn report<T>(
    sources: &[Source],
    section: fn(&raw::File) -> &Named<T>,
    id: &str,
    cause: String,
    faults: &mut Diagnostics,
) {
    for source in sources {
        if let Some(name) = section(&source.raw).keys().find(|name| name.get_ref() == id) {
            faults.push_at(&source.file, name.span(), cause.clone());
        }
    }
}
