//! Who plays each role, and who is in the exercise at all.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use mind::{LineId, Percept};
use protocol::{Caption, EventKind, Id, InputKind, MenuItem, Readings, RoleView, Source};
use scenario::{Destination, EntityId, EntityKind, Key, Scenario};

use crate::Exercise;

/// Those further off are no part of a conversation.
const NEAR_M: f32 = 15.0;
/// Whatever is further off belongs to another scene.
pub const OTHER_SCENE_M: f32 = 60.0;
const REMEMBERED_LINES: usize = 40;
const LONGEST_LINE_WORDS: usize = 200;
/// Words from a seat are dropped while this many of its lines are still waiting for the floor.
const MOST_LINES_WAITING: usize = 4;

#[derive(Clone, Default)]
struct Player {
    name: Option<String>,
    /// Whether they play from a browser, and not in the room.
    seated: bool,
    /// The recordings of their waiting lines.
    takes: Vec<(LineId, u32)>,
}

#[derive(Clone)]
pub struct Players {
    by_role: BTreeMap<EntityId, Player>,
    heard: BTreeMap<EntityId, VecDeque<Arc<Caption>>>,
}

impl Players {
    pub fn new(scenario: &Scenario) -> Self {
        Self { by_role: [(scenario.trainee, Player::default())].into(), heard: BTreeMap::new() }
    }

    pub fn take_of_line(&self, speaker: EntityId, line: LineId) -> Option<u32> {
        self.by_role.get(&speaker)?.takes.iter().find(|(its, _)| *its == line).map(|(_, take)| *take)
    }
}

impl Exercise {
    pub fn roles(&self) -> Vec<RoleView> {
        let (scenario, offered) = (&self.scenario, self.scenario.offered_roles());
        let view = |who: EntityId| RoleView {
            id: self.id(who),
            label: scenario.entities[who].label.clone(),
            briefing: scenario.role(who).map(|role| role.briefing.clone()).unwrap_or_default(),
            offered: offered.contains(&who),
            present: self.is_cast(who),
            in_room: who == scenario.trainee,
            played: self.is_played(who),
            player: self.players.by_role.get(&who).and_then(|player| player.name.clone()),
        };
        scenario.entities.keys().filter(|&who| scenario.is_character(who)).map(view).collect()
    }

    /// What it would suit the person in this role to say now.
    pub fn menu(&self, role: &Id) -> Vec<MenuItem> {
        let who = self.scenario.entities.find(role).filter(|&who| self.is_played(who) && self.is_under_way());
        who.and_then(|who| Some(self.mind(who)?.menu(&self.near(who)))).unwrap_or_default()
    }

    /// The last lines that a role said or made out, oldest first.
    pub fn heard_by(&self, role: &Id) -> Vec<Caption> {
        let lines = self.scenario.entities.find(role).and_then(|who| self.players.heard.get(&who));
        lines.into_iter().flatten().map(|line| Caption::clone(line)).collect()
    }

    pub fn is_played(&self, who: EntityId) -> bool {
        self.players.by_role.contains_key(&who)
    }

    /// Whether a person's ears are with this role, so that what it hears needs a sound.
    pub(crate) fn is_listened_through(&self, who: EntityId) -> bool {
        who == self.scenario.trainee || self.is_played(who)
    }

    pub(crate) fn is_removed(&self, who: EntityId) -> bool {
        self.scenario.role(who).is_some() && self.roles.binary_search(&who).is_err()
    }

    /// Someone who has been sent away is still in the exercise, and someone who has yet to appear is not.
    fn is_cast(&self, who: EntityId) -> bool {
        !self.is_removed(who) && (self.motion.is_present(who) || !self.scenario.entities[who].hidden)
    }

    /// The people and things around someone.
    pub(crate) fn near(&self, who: EntityId) -> Vec<EntityId> {
        let is_near = |&other: &EntityId| {
            other != who
                && self.scenario.entities[other].kind != EntityKind::Place
                && self.motion.is_present(other)
                && self.motion.position(other).distance(self.motion.position(who)) <= NEAR_M
        };
        self.scenario.entities.keys().filter(is_near).filter(|_| self.motion.is_present(who)).collect()
    }

    /// Those with a radio net in common are never out of reach.
    pub(crate) fn is_far_off(&self, who: EntityId, other: EntityId) -> bool {
        let is_in_the_scene = [who, other].iter().all(|&it| self.motion.is_present(it))
            && self.motion.position(other).distance(self.motion.position(who)) <= OTHER_SCENE_M;
        self.is_removed(other) || (!is_in_the_scene && self.net_between(who, other).is_none())
    }

    /// The aide, or while it is out of reach, whoever is nearest.
    pub(crate) fn aide_at_hand(&self, who: EntityId) -> EntityId {
        let aide = self.scenario.aide_of(who);
        let range = |other: &EntityId| self.motion.position(*other).distance(self.motion.position(who));
        let others = self.near(who).into_iter().filter(|&other| self.scenario.is_character(other));
        others.min_by(|a, b| range(a).total_cmp(&range(b))).filter(|_| self.is_far_off(who, aide)).unwrap_or(aide)
    }

    pub(crate) fn note_far_off(&mut self, who: EntityId) {
        let far_off = self.roles.iter().copied().filter(|&other| self.is_far_off(who, other)).collect();
        let aide = self.aide_at_hand(who);
        if let Some(mind) = &mut self.minds[who.index()] {
            mind.note_far_off(far_off, aide);
        }
    }

    /// The room's microphone and keys do not work a role that a seat has, nor a seat one that is played in the room.
    pub(crate) fn may_act(&self, who: EntityId, source: Source, kind: &InputKind) -> bool {
        self.players.by_role.get(&who).is_some_and(|player| {
            let is_in_room = matches!(kind, InputKind::Utterance { .. } | InputKind::VoiceOnset);
            (source == Source::Script || player.seated == (source == Source::Seat)) && !(is_in_room && player.seated)
        })
    }

    pub(crate) fn join(&mut self, who: EntityId, name: Option<&str>, source: Source) {
        if self.is_played(who) || !self.scenario.is_character(who) || !self.is_cast(who) || self.ending().is_some() {
            return;
        }
        let (name, seated) = (name.map(String::from), source == Source::Seat || who != self.scenario.trainee);
        self.emit(EventKind::Seat { who: self.id(who), taken: true, name: name.clone() });
        self.players.by_role.insert(who, Player { name, seated, takes: Vec::new() });
        self.motion.set_steered(who, true);
        self.tell_everyone(&Percept::Played { who, played: true });
    }

    pub(crate) fn leave(&mut self, who: EntityId) {
        let Some(player) = self.players.by_role.remove(&who) else { return };
        self.presence.stop_walking(who);
        self.motion.set_steered(who, false);
        if who == self.scenario.trainee {
            self.end_voice();
        }
        self.emit(EventKind::Seat { who: self.id(who), taken: false, name: player.name });
        self.tell_everyone(&Percept::Played { who, played: false });
    }

    pub(crate) fn say_from_seat(&mut self, who: EntityId, text: &str, readings: &Readings, take: Option<u32>) {
        let text = text.split_whitespace().take(LONGEST_LINE_WORDS).collect::<Vec<_>>().join(" ");
        if text.is_empty() || self.floor.lines_of(who) >= MOST_LINES_WAITING {
            return;
        }
        self.note_far_off(who);
        let (now, near) = (self.now, self.near(who));
        let (Some(mind), Some(player)) = (&mut self.minds[who.index()], self.players.by_role.get_mut(&who)) else {
            return;
        };
        player.takes.extend(mind.utter(now, &text, readings, &near).zip(take));
        player.takes.retain(|(line, _)| mind.is_saying(*line));
        // The speaker's own regard has moved already.
        let acts: Vec<_> = readings.readings.iter().take(1).map(|it| it.act.clone()).collect();
        self.note_social_line(who, &text, &acts);
    }

    pub(crate) fn note_heard(&mut self, who: EntityId, line: &Arc<Caption>) {
        let lines = self.players.heard.entry(who).or_default();
        lines.drain(..lines.len().saturating_sub(REMEMBERED_LINES - 1));
        lines.push_back(line.clone());
    }

    pub(crate) fn recast(&mut self, id: &Id, present: bool) -> Option<()> {
        let scenario = self.scenario.clone();
        let who = scenario.entities.find(id).filter(|&who| who != scenario.trainee && scenario.role(who).is_some())?;
        (self.is_cast(who) != present).then_some(())?;
        if present {
            self.intervene("add", Some(id), &format!("brought {} into the exercise", self.name(who)));
            if let Err(place) = self.roles.binary_search(&who) {
                self.roles.insert(place, who);
            }
            self.motion.put(&scenario, who, Destination::Home);
            self.set_present(who, true);
            return Some(());
        }
        self.intervene("remove", Some(id), &format!("took {} out of the exercise", self.name(who)));
        self.leave(who);
        let why = [mind::sentence(&format!("{} has been taken out of the exercise", self.name(who)))];
        for task in scenario.tasks.keys().filter(|&task| scenario.tasks[task].parent.is_none()) {
            if self.crew_of(task).contains(&who) {
                self.release(task, &[who], &why);
            }
        }
        self.routines.retain(|routine| !routine.is_done_by(who));
        self.silence_for_good(who);
        self.scene.hush(who, self.now);
        self.motion.release(who);
        self.set_present(who, false);
        self.roles.retain(|&other| other != who);
        self.tell_everyone(&Percept::Presence { who, present: false });
        Some(())
    }
}
