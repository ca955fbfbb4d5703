//! Decides what a simulated trainee does next, as steps of a script.

mod deeds;
mod pursuit;
mod speaking;

use std::cmp::Reverse;
use std::collections::BTreeSet;

use language::acts;
use mind::Dice;
use protocol::{Act, Event, EventKind};
use scenario::{AnswerSource, EntityId, Outlook, Part, Scenario, TaskId};

use super::leads::is_open;
use super::repertoire::Repertoire;
use super::{Temperament, pick};
use crate::Exercise;

pub struct Trainee<'a> {
    scenario: &'a Scenario,
    repertoire: &'a Repertoire,
    pub me: EntityId,
    temperament: Temperament,
    dice: Dice,
    /// The steps of this turn.
    planned: Vec<String>,
    pub events_seen: usize,
    /// Who has spoken to it since its last turn, and with what acts.
    heard: Vec<(EntityId, Act)>,
    /// The task that it has been told to see to since then.
    advised: Option<TaskId>,
    /// If it has asked for advice and got none, whether work was under way then.
    unadvised: Option<bool>,
    /// What it is working towards, and for how many more turns.
    goal: Option<(Part, usize)>,
    /// What it has asked for.
    pub tried: BTreeSet<Part>,
}

impl<'a> Trainee<'a> {
    pub fn new(
        scenario: &'a Scenario,
        repertoire: &'a Repertoire,
        me: EntityId,
        temperament: Temperament,
        dice: Dice,
    ) -> Self {
        Self {
            scenario,
            repertoire,
            me,
            temperament,
            dice,
            planned: Vec::new(),
            events_seen: 0,
            heard: Vec::new(),
            advised: None,
            unadvised: None,
            goal: None,
            tried: BTreeSet::new(),
        }
    }

    pub fn listen(&mut self, events: &[Event]) {
        let entities = &self.scenario.entities;
        for event in &events[std::mem::replace(&mut self.events_seen, events.len())..] {
            if let EventKind::Speech { who, to, acts, text, .. } = &event.kind
                && let Some(speaker) = entities.find(who).filter(|_| to.contains(entities.id(self.me)))
            {
                self.heard.extend(acts.iter().map(|act| (speaker, act.clone())));
                self.advised = self.advice_in(text, acts).or(self.advised);
            }
        }
    }

    /// The first task that is named in an answer to "what next?".
    fn advice_in(&self, text: &str, acts: &[Act]) -> Option<TaskId> {
        let (scenario, text) = (self.scenario, text.to_lowercase());
        let mut questions = acts.iter().filter_map(|act| scenario.questions.find(act.topic.as_ref()?));
        questions.find(|&question| scenario.questions[question].source == AnswerSource::Plan)?;
        let named = scenario
            .tasks
            .iter()
            .filter_map(|(key, task)| Some((text.find(&task.name.to_lowercase())?, Reverse(task.name.len()), key)));
        named.min().map(|(.., key)| key)
    }

    pub fn is_addressed(&self) -> bool {
        self.has_heard(acts::ASK) || self.is_ordered() || self.awaits_a_yes()
    }

    /// The last of the steps is a wait. In company it is short, so that the others get their turns.
    pub fn take_turn(&mut self, exercise: &Exercise, wants_to_finish: bool, has_company: bool) -> Vec<String> {
        let pause_s = if wants_to_finish { self.try_to_finish(exercise) } else { self.go_own_way(exercise) };
        let is_hasty = self.temperament == Temperament::Random && pause_s > 0 && self.chance(30);
        let is_idle = self.planned.is_empty() && pause_s > 0;
        self.planned
            .extend((pause_s > 0).then(|| format!("wait {}", if has_company { pause_s.min(3) } else { pause_s })));
        self.planned.extend((!is_hasty && !is_idle).then(|| "wait quiet".into()));
        self.heard.clear();
        self.advised = None;
        std::mem::take(&mut self.planned)
    }

    /// Gives the seconds for which it then does nothing.
    fn go_own_way(&mut self, exercise: &Exercise) -> usize {
        use Temperament::{Contrary, Curious, Eager, Obedient, Purposeful, Random, Rehearsed, Silent};
        let (temperament, roll, is_asked) = (self.temperament, self.dice.below(100), self.has_heard(acts::ASK));
        match temperament {
            Silent => return 60,
            Obedient => return self.follow_advice(exercise),
            Purposeful => return self.pursue(exercise, true),
            Rehearsed => self.temperament = *pick(&mut self.dice, &Temperament::ROTA).unwrap_or(&Random),
            Eager | Curious | Random if self.is_ordered() && self.chance(70) => self.reply(exercise),
            Eager | Curious | Contrary if is_asked && self.chance(60) => self.choose_from_menu(exercise),
            Eager if self.has_heard(acts::OBJECT) && roll < 70 => self.say_act(acts::INSIST),
            Eager if self.awaits_a_yes() && roll < 85 => self.say_act(acts::ACCEPT),
            Eager => self.try_something(exercise),
            Curious if roll < 50 => return self.pursue(exercise, false),
            Curious if self.awaits_a_yes() || roll < 65 => return self.follow_advice(exercise),
            Curious if roll < 75 => self.choose_from_menu(exercise),
            Curious if roll < 82 => self.make_small_talk(exercise),
            Curious => self.ask(exercise),
            Contrary if self.has_heard(acts::OBJECT) => self.say_act(acts::INSIST),
            Contrary if self.awaits_a_yes() && roll < 75 => self.say_act(acts::REJECT),
            Contrary if roll < 30 => self.call_off(exercise),
            Contrary if roll < 45 => self.say_act(acts::REPRIMAND),
            Contrary if roll < 60 => self.make_small_talk(exercise),
            Contrary => self.try_something(exercise),
            Random => match roll {
                0..25 => self.try_something(exercise),
                25..40 => self.ask(exercise),
                40..55 => self.make_small_talk(exercise),
                55..70 => self.choose_from_menu(exercise),
                70..80 => self.say_act(acts::ACCEPT),
                80..85 => self.call_off(exercise),
                85..88 => self.fire_a_cue(),
                _ => self.wander(exercise),
            },
        }
        self.dice.below(14).saturating_sub(4)
    }

    /// Neither advice nor a goal that leads nowhere may go round for ever.
    fn try_to_finish(&mut self, exercise: &Exercise) -> usize {
        if self.chance(if self.is_addressed() { 85 } else { 40 }) {
            return self.follow_advice(exercise);
        }
        self.goal = self.goal.filter(|(goal, _)| matches!(goal, Part::Ending(_)) && self.dice.below(4) > 0);
        self.pursue(exercise, true)
    }

    fn follow_advice(&mut self, exercise: &Exercise) -> usize {
        let is_busy = self.scenario.tasks.keys().any(|task| exercise.status(task).is_underway());
        // Advice may be had again once the work is done.
        let is_unadvised = self.unadvised.take() == Some(is_busy);
        if self.awaits_a_yes() {
            self.say_act(acts::ACCEPT);
        } else if let Some(task) = self.advised.filter(|&task| is_open(task, exercise)) {
            if !self.do_by_hand(task, exercise) {
                self.see_to(task, exercise);
            }
        } else if self.is_ordered() || (self.has_heard(acts::ASK) && self.chance(70)) {
            self.reply(exercise);
        } else if (is_busy && is_unadvised) || (self.me != self.scenario.lead && self.chance(50)) {
            return 3 + self.dice.below(10);
        } else if let Some(plea) = self.repertoire.plea.as_ref().filter(|_| !is_unadvised) {
            self.say_to(None, plea, exercise);
            self.unadvised = Some(is_busy);
        } else {
            if self.chance(50) {
                self.do_as_its_agent_would(exercise);
            } else {
                self.try_something(exercise);
            }
            self.unadvised = self.chance(60).then_some(is_busy);
        }
        0
    }

    fn is_ordered(&self) -> bool {
        self.has_heard(acts::ORDER) || self.has_heard(acts::PUT)
    }

    fn awaits_a_yes(&self) -> bool {
        self.has_heard(acts::PROPOSE) || self.has_heard(acts::CLARIFY)
    }

    fn has_heard(&self, act: &str) -> bool {
        self.heard.iter().any(|(_, heard)| heard.act == act)
    }

    fn chance(&mut self, percent: usize) -> bool {
        self.dice.below(100) < percent
    }

    /// One of these, but not its own role.
    fn another(&mut self, among: &[EntityId]) -> Option<EntityId> {
        let others: Vec<EntityId> = among.iter().copied().filter(|&it| it != self.me).collect();
        pick(&mut self.dice, &others).copied()
    }
}
