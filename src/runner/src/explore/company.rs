//! Everyone who plays in one run: the trainee in the room, and any who join from seats and leave again.

use std::collections::{BTreeSet, VecDeque};

use mind::Dice;
use protocol::Event;
use scenario::{EntityId, Part, Scenario};

use super::rehearsal::Rehearsals;
use super::repertoire::Repertoire;
use super::trainee::Trainee;
use super::{Temperament, pick};
use crate::Exercise;

/// The minds' streams are numbered by entity, and these follow far behind them.
const FIRST_STREAM: u64 = u32::MAX as u64;
const ONE_RUN_WITH_SEATS_IN: usize = 3;
const MOST_SEATS: usize = 2;
const ONE_TURN_TO_LEAVE_IN: usize = 25;

pub struct Company<'a> {
    scenario: &'a Scenario,
    repertoire: &'a Repertoire,
    seed: u64,
    dice: Dice,
    /// The room's is first. Those who have left stay listed.
    players: Vec<Trainee<'a>>,
    seats_wanted: usize,
    /// Whose the script's steps are.
    speaker: EntityId,
    planned: VecDeque<String>,
}

impl<'a> Company<'a> {
    pub fn new(scenario: &'a Scenario, repertoire: &'a Repertoire, temperament: Temperament, seed: u64) -> Self {
        let mut dice = Dice::new(seed, FIRST_STREAM);
        let has_seats = temperament != Temperament::Silent && dice.below(ONE_RUN_WITH_SEATS_IN) == 0;
        let own_dice = Dice::new(seed, FIRST_STREAM + 1);
        Self {
            players: vec![Trainee::new(scenario, repertoire, scenario.trainee, temperament, own_dice)],
            seats_wanted: if has_seats { 1 + dice.below(MOST_SEATS) } else { 0 },
            speaker: scenario.trainee,
            planned: VecDeque::from(["wait quiet".into()]),
            scenario,
            repertoire,
            seed,
            dice,
        }
    }

    pub fn begin_with_one_of(&mut self, rehearsals: &Rehearsals) {
        self.planned = rehearsals.draw(&mut self.dice).iter().cloned().collect();
    }

    /// A script that has gone wrong is not followed further.
    pub fn drop_plans(&mut self) {
        self.planned.clear();
    }

    /// Every turn ends with a wait, so time passes whatever is done in it.
    pub fn next_step(&mut self, exercise: &Exercise, events: &[Event], wants_to_finish: bool) -> String {
        if self.planned.is_empty() {
            self.players.iter_mut().for_each(|player| player.listen(events));
            if wants_to_finish || self.join(exercise).is_none() {
                self.take_turn(exercise, wants_to_finish);
            }
        }
        self.planned.pop_front().unwrap_or_default()
    }

    /// What any of them has asked for.
    pub fn tried(self) -> BTreeSet<Part> {
        self.players.into_iter().flat_map(|player| player.tried).collect()
    }

    fn join(&mut self, exercise: &Exercise) -> Option<()> {
        (self.players.len() <= self.seats_wanted && self.dice.below(2) == 0).then_some(())?;
        let mut free = exercise.roles();
        free.retain(|role| role.offered && role.present && !role.played);
        free.retain(|role| self.players.iter().all(|player| *self.scenario.entities.id(player.me) != role.id));
        let role = self.scenario.entities.find(&pick(&mut self.dice, &free)?.id)?;
        let temperament = *pick(&mut self.dice, &Temperament::ROTA)?;
        let dice = Dice::new(self.seed, FIRST_STREAM + 1 + self.players.len() as u64);
        let mut player = Trainee::new(self.scenario, self.repertoire, role, temperament, dice);
        player.events_seen = self.players[0].events_seen;
        self.players.push(player);
        self.pass_to(role);
        self.planned.push_back("wait 1".into());
        Some(())
    }

    /// Whoever has been spoken to goes first. Seats are given up when it is time to finish.
    fn take_turn(&mut self, exercise: &Exercise, wants_to_finish: bool) {
        let seated: Vec<usize> =
            (0..self.players.len()).filter(|&it| exercise.is_played(self.players[it].me)).collect();
        let addressed: Vec<usize> = seated.iter().copied().filter(|&it| self.players[it].is_addressed()).collect();
        let waiting = if addressed.is_empty() { &seated } else { &addressed };
        let next = if wants_to_finish { seated.last() } else { pick(&mut self.dice, waiting) }.copied().unwrap_or(0);
        self.pass_to(self.players[next].me);
        if next > 0 && (wants_to_finish || self.dice.below(ONE_TURN_TO_LEAVE_IN) == 0) {
            self.planned.extend(["leave".into(), "wait 1".into()]);
        } else {
            self.planned.extend(self.players[next].take_turn(exercise, wants_to_finish, seated.len() > 1));
        }
    }

    fn pass_to(&mut self, role: EntityId) {
        if std::mem::replace(&mut self.speaker, role) != role {
            self.planned.push_back(format!("as {}", self.scenario.entities.id(role)));
        }
    }
}
