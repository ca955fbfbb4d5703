//! The things that any trainee may do. Each plans nothing if the scenario gives no means to do it.

use language::acts;
use scenario::{Action, EntityId, Outlook, Part, TaskId};

use super::Trainee;
use crate::Exercise;
use crate::explore::leads::is_open;
use crate::explore::repertoire::words_to_put;
use crate::explore::{Temperament, pick};

impl Trainee<'_> {
    /// Anything that might move the story on.
    pub(super) fn try_something(&mut self, exercise: &Exercise) {
        let (scenario, repertoire) = (self.scenario, self.repertoire);
        let is_scrupulous = matches!(self.temperament, Temperament::Obedient | Temperament::Purposeful);
        let is_worth_a_try = |task: &TaskId| {
            let written = &scenario.tasks[*task];
            let can_ask = repertoire.orders.contains_key(task) || written.by_hand.is_some();
            can_ask && (written.refusal.is_empty() || !is_scrupulous) && is_open(*task, exercise)
        };
        let open: Vec<TaskId> = scenario.tasks.keys().filter(is_worth_a_try).collect();
        match (self.dice.below(100), pick(&mut self.dice, &open)) {
            (0..45, Some(&task)) => self.see_to(task, exercise),
            (35..55, _) if !repertoire.movables.is_empty() => self.put(None, None, exercise),
            (0..72, _) => self.choose_from_menu(exercise),
            (72..80, _) => self.make_small_talk(exercise),
            (80..85, _) => self.ask(exercise),
            _ => self.wander(exercise),
        }
    }

    pub(super) fn see_to(&mut self, task: TaskId, exercise: &Exercise) {
        let wordings = self.repertoire.orders.get(&task);
        self.tried.insert(Part::Task(task));
        if (wordings.is_none() || self.chance(70)) && self.do_by_hand(task, exercise) {
            return;
        }
        if let Some(words) = wordings.and_then(|wordings| pick(&mut self.dice, wordings)) {
            let responsible = Some(self.scenario.tasks[task].responsible).filter(|_| self.chance(30));
            self.say_to(responsible, words, exercise);
        }
    }

    /// Gives whether there was anything to do.
    pub(super) fn do_by_hand(&mut self, task: TaskId, exercise: &Exercise) -> bool {
        let thing = self.scenario.tasks[task].by_hand.filter(|_| is_open(task, exercise));
        thing.inspect(|&thing| self.plan("use", thing)).is_some()
    }

    /// Asks for this thing or any to be put there or anywhere. A piece goes on its board, or by another piece.
    pub(super) fn put(&mut self, thing: Option<EntityId>, at: Option<EntityId>, exercise: &Exercise) {
        let (scenario, repertoire) = (self.scenario, self.repertoire);
        let Some(thing) = thing.or_else(|| self.another(&repertoire.movables)) else { return };
        let board = scenario.entities[thing].board;
        let is_on_it = |it: EntityId, board| {
            let (written, top) = (&scenario.entities[it], &scenario.entities[board]);
            let reach = top.surface.unwrap_or_default().with_y(0.0).length() / 2.0;
            written.role.is_none() && (written.position - top.position).with_y(0.0).length() <= reach
        };
        let sights = repertoire.sights.iter().copied();
        let spots: Vec<_> = sights.filter(|&it| it != thing && board.is_none_or(|board| is_on_it(it, board))).collect();
        let at = at.or_else(|| self.one_nearby(&spots, exercise));
        if let Some(words) = at.and_then(|at| words_to_put(thing, at, scenario, &mut self.dice)) {
            self.say_to(None, &words, exercise);
        }
    }

    pub(super) fn call_off(&mut self, exercise: &Exercise) {
        let orders = self.repertoire.orders.iter();
        let underway: Vec<_> = orders.filter(|(task, _)| exercise.status(**task).is_underway()).collect();
        match pick(&mut self.dice, &underway) {
            Some((_, wordings)) => self.say_to(None, &format!("don't {}", wordings[wordings.len() - 1]), exercise),
            None => self.say_act(acts::CANCEL),
        }
    }

    /// Puts a question, often to someone for whom an answer to it is written.
    pub(super) fn ask(&mut self, exercise: &Exercise) {
        let (scenario, repertoire) = (self.scenario, self.repertoire);
        let drawn = repertoire.questions.iter().nth(self.dice.below(repertoire.questions.len()));
        let Some((&key, wordings)) = drawn else { return };
        let question = &scenario.questions[key];
        let index = self.dice.below(question.answers.len());
        let named = question.answers.get(index).map_or(&[][..], |answer| &answer.who);
        let knowing: Vec<_> = repertoire.hearers.iter().copied().filter(|&who| scenario.is_among(who, named)).collect();
        let to = self.one_nearby(&knowing, exercise).or(question.answered_by.filter(|_| self.chance(50)));
        self.tried.extend([Part::Question(key), Part::Answer(key, index)]);
        if let Some(words) = pick(&mut self.dice, wordings) {
            self.say_to(to, words, exercise);
        }
        if let Some(why) = repertoire.why.as_ref().filter(|_| self.chance(20)) {
            self.planned.extend(["wait quiet".into(), format!("say {why}")]);
        }
    }

    /// Any act with no topic, a suggestion or a report, to anyone.
    pub(super) fn make_small_talk(&mut self, exercise: &Exercise) {
        let repertoire = self.repertoire;
        let of_an_act = repertoire.acts.values().nth(self.dice.below(repertoire.acts.len()));
        let wordings = of_an_act.filter(|_| repertoire.remarks.is_empty() || self.chance(70));
        let to = self.one_nearby(&repertoire.hearers, exercise).filter(|_| self.chance(40));
        if let Some(words) = pick(&mut self.dice, wordings.unwrap_or(&repertoire.remarks)) {
            self.say_to(to, words, exercise);
        }
    }

    /// What suits the role now. The first group is the likelier, since it answers what was just said.
    pub(super) fn choose_from_menu(&mut self, exercise: &Exercise) {
        let menu = exercise.menu(self.scenario.entities.id(self.me));
        let first_group = menu.iter().take_while(|item| item.group == menu[0].group).count();
        let items = if self.is_addressed() && self.chance(75) { &menu[..first_group] } else { &menu[..] };
        match pick(&mut self.dice, items) {
            Some(item) => self.say_item(item, exercise),
            None => self.make_small_talk(exercise),
        }
    }

    /// An order is taken on, and anything else is answered from the menu.
    pub(super) fn reply(&mut self, exercise: &Exercise) {
        if self.is_ordered() { self.say_act(acts::ACCEPT) } else { self.choose_from_menu(exercise) }
    }

    /// The menu begins with what the role's own moves would have it say.
    pub(super) fn do_as_its_agent_would(&mut self, exercise: &Exercise) {
        let mut menu = exercise.menu(self.scenario.entities.id(self.me));
        menu.retain(|item| item.to.is_some());
        menu.truncate(3);
        match pick(&mut self.dice, &menu) {
            Some(item) => self.say_item(item, exercise),
            None => self.try_something(exercise),
        }
    }

    pub(super) fn wander(&mut self, exercise: &Exercise) {
        let Some(sight) = self.one_nearby(&self.repertoire.sights, exercise) else { return };
        let verb = if self.chance(50) { "goto" } else { "point" };
        self.plan(verb, sight);
    }

    /// One that nothing but an instructor would fire.
    pub(super) fn fire_a_cue(&mut self) {
        let scenario = self.scenario;
        let is_fired = |cue| scenario.all_steps().any(|step| matches!(step.action, Action::Fire(it) if it == cue));
        let own = scenario.cues.iter().filter(|(key, cue)| !cue.is_process && cue.when.is_none() && !is_fired(*key));
        if let Some(&(cue, _)) = pick(&mut self.dice, &own.collect::<Vec<_>>()) {
            self.tried.insert(Part::Cue(cue));
            self.planned.push(format!("cue {}", scenario.cues.id(cue)));
        }
    }
}
