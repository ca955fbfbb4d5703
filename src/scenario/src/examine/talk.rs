//! Words that nobody can say, and words that nobody answers.

use std::collections::BTreeSet;

use protocol::{Act, Id};
use textfile::did_you_mean;

use super::{Examiner, Finding, Part};
use crate::{Action, AnswerSource, FactId, LIBRARY, Move, Piece, Prompt, Template, Wording, raw};

impl Examiner<'_> {
    pub fn talk(&mut self) {
        self.acts();
        self.manners();
        self.moves();
        self.orders();
        self.questions();
    }

    fn acts(&mut self) {
        let (scenario, grammar) = (self.scenario, &self.scenario.grammar);
        let library = scenario.files.iter().filter(|(path, _)| path.starts_with(LIBRARY));
        let library: Vec<raw::File> = library.filter_map(|(_, file)| file.parse_toml().ok()).collect();
        for (index, act) in scenario.acts.iter().enumerate() {
            if self.known.is_in_doubt(act) || library.iter().any(|file| file.act.contains_key(act.as_str())) {
                continue;
            }
            let hears = |it: &Move| {
                it.overhears.contains(act) || matches!(&it.prompt, Prompt::Hears(acts) if acts.contains(act))
            };
            let is_heard = scenario.moves().any(|(.., it)| hears(it));
            let has_phrases = grammar.acts.iter().any(|(its, phrases)| its == act && !phrases.is_empty());
            let is_understood = has_phrases || self.has_examples(act, None);
            let is_made = scenario.moves().any(|(.., it)| it.acts.iter().any(|made| made.act == *act));
            if !is_understood && !is_made {
                let cause =
                    format!("the act `{act}` has no wording: give it phrases, examples, or a move that says it");
                self.fault(Part::Act(index), cause);
            } else if is_understood && !is_heard && !scenario.social.contains_key(act) {
                let cause = format!("no move `hears` the act `{act}`, so a trainee who says it is not understood");
                self.warn(Part::Act(index), cause);
            }
        }
    }

    /// Any word is a manner, so a misspelt one shows only by having no effect.
    fn manners(&mut self) {
        let scenario = self.scenario;
        let of_moves = scenario.moves().flat_map(|(.., it)| {
            [&it.who, &it.with, &it.about].into_iter().flatten().chain(it.say_as.iter().map(|(who, _)| who))
        });
        let of_answers = scenario.questions.iter().flat_map(|(_, it)| &it.answers).flat_map(|it| &it.who);
        let of_habits = scenario.habits.iter().flat_map(|it| &it.who);
        let named: BTreeSet<&str> = of_moves.chain(of_answers).chain(of_habits).map(Id::as_str).collect();
        for (file, raw) in &self.outline.own_files {
            let people = [&raw.kind, &raw.person, &raw.station].into_iter().flat_map(|section| section.values());
            for (span, manner) in people.flat_map(|it| &it.manner.0).map(|it| (it.span(), it.get_ref().as_str())) {
                if !named.contains(manner) && !self.known.is_in_doubt(manner) {
                    let meant = did_you_mean(manner, named.iter().copied());
                    let repair = meant.map(|meant| format!("; did you mean `{meant}`?")).unwrap_or_default();
                    let cause = format!("no move, answer or gesture is written for the manner `{manner}`{repair}");
                    self.findings.push(Finding { at: file.error_at(span, cause), is_fault: false });
                }
            }
        }
    }

    fn moves(&mut self) {
        let scenario = self.scenario;
        for (game, index, it) in scenario.moves() {
            let parts = |template: &Template| 1 + template.0.iter().filter(|piece| **piece == Piece::Break).count();
            let wordings = || it.say_as.iter().map(|(_, own)| own).chain([&it.say]);
            let most_parts = wordings().flatten().map(parts).max().unwrap_or(0);
            if let Some(mute) = it.acts.get(most_parts) {
                let repair = if most_parts == 0 { "add `say`" } else { "part the words of each act with //" };
                self.fault(Part::Move(game, index), format!("the act `{}` has no wording; {repair}", mute.act));
            }
            wordings().for_each(|wording| self.check_stated(wording, Part::Move(game, index)));
        }
        for (key, game) in scenario.games.iter() {
            let opens = |it: &Move| it.states.contains(&Move::START.into()) && !matches!(it.prompt, Prompt::After(_));
            let mut steps = scenario.all_steps();
            let is_opened = steps.any(|step| matches!(step.action, Action::Open { game, .. } if game == key));
            if !is_opened && !game.moves.iter().any(opens) && !self.known.is_in_doubt(scenario.games.id(key)) {
                let cause = "nothing starts this game: no step `open`s it, and no first move has `hears` or `upon`";
                self.warn(Part::Game(key), cause);
            }
            let begins = |it: &Move| it.states.contains(&Move::START.into()) && matches!(it.prompt, Prompt::After(_));
            if is_opened && !game.moves.iter().any(begins) && !self.known.is_in_doubt(scenario.games.id(key)) {
                let cause = "a step `open`s this game, but each of its first moves waits for `hears` or `upon`";
                self.warn(Part::Game(key), cause);
            }
        }
    }

    fn orders(&mut self) {
        let scenario = self.scenario;
        for (key, task) in scenario.tasks.iter() {
            let has_phrases = !task.phrases.is_empty() || task.ways.iter().any(|way| !way.phrases.is_empty());
            let is_the_lead_s = task.parent.is_none() && task.authority == [scenario.lead];
            // An example could not say which place is meant.
            if self.has_examples("order", Some(scenario.tasks.id(key))) || (has_phrases && task.needs_place) {
                continue;
            } else if has_phrases {
                self.warn(Part::Task(key), "this task has no `examples`, so only its set phrases are understood");
            } else if is_the_lead_s && task.by_hand.is_none() {
                self.warn(Part::Task(key), "this task has no `phrases` or `examples`, so the trainee cannot order it");
            }
        }
    }

    fn questions(&mut self) {
        let scenario = self.scenario;
        for (key, question) in scenario.questions.iter() {
            let (id, is_phrased) = (scenario.questions.id(key), !question.phrases.is_empty());
            if is_phrased && !self.has_examples("ask", Some(id)) {
                let cause = "this question has no `examples`, so only its set phrases are understood";
                self.warn(Part::Question(key), cause);
            }
            let has_answer = question.source != AnswerSource::Beliefs
                || !question.answers.is_empty()
                || question.facts.iter().any(|&fact| self.has_words(fact))
                || scenario.moves().any(|(.., it)| it.topics.contains(id));
            if is_phrased && !has_answer {
                self.warn(Part::Question(key), "this question has no `answers`, and no `facts` with a `says`");
            }
            for (index, answer) in question.answers.iter().enumerate() {
                self.check_stated(&answer.say, Part::Answer(key, index));
            }
        }
    }

    /// A template that states a fact with no words is never chosen.
    fn check_stated(&mut self, wording: &Wording, part: Part) {
        let mute = |piece: &Piece| if let Piece::Says(fact) = piece { Some(*fact) } else { None };
        let mut stated = wording.iter().flat_map(|template| &template.0).filter_map(mute);
        if let Some(fact) = stated.find(|&fact| !self.has_words(fact)) {
            let id = self.scenario.facts.id(fact);
            self.fault(part, format!("the fact `{id}` has no wording; give it `says`"));
        }
    }

    fn has_words(&self, fact: FactId) -> bool {
        self.scenario.facts[fact].says.iter().any(|wording| !wording.is_empty())
            || self.outline.holds_a_fault(Part::Fact(fact), self.known)
    }

    fn has_examples(&self, act: &str, topic: Option<&Id>) -> bool {
        let is_of = |its: &Act| its.act == act && its.topic.as_ref() == topic;
        self.scenario.grammar.examples.iter().any(|(its, _)| is_of(its))
    }
}
