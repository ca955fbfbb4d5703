//! Makes the exercise follow who sits where, and carries deeds in and each role's view out.

mod surroundings;

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use protocol::{Control, Id, InputKind, Phase, RoleView, Snapshot, Source};
use remote::{Deed, Player, Remote, RoleState, Seated};
use runner::{Exercise, Runner};

use self::surroundings::{microphone_gain, surroundings, with_own_voice_ahead};
use super::House;
use crate::monitor::ray_through;

/// A browser that drops out while a key is down never says that it was let go.
const WALK_LAPSES_AFTER: Duration = Duration::from_millis(1500);
const STAND: InputKind = InputKind::Control(Control::Walk { forward: 0.0, right: 0.0 });

struct Sitter {
    seat: Seated,
    walks_until: Option<Instant>,
}

/// Of one run. Seats outlive it, and join the next run by themselves.
#[derive(Default)]
pub struct Seating {
    /// Those for whom the exercise has been given a `Join`, by role.
    joined: BTreeMap<Id, Sitter>,
}

impl Seating {
    pub fn has(&self, role: &Id) -> bool {
        self.joined.contains_key(role)
    }

    /// Ends the role's seat, if it has one, and hands the role to its agent.
    pub fn unseat(&mut self, runner: &mut Runner, house: &House, role: &Id, source: Source, reason: &'static str) {
        house.remote.dismiss(role, reason);
        house.monitor.seats.close(role);
        self.joined.remove(role);
        runner.submit_as(role, source, InputKind::Leave);
    }

    /// Call it before each round of steps.
    pub fn take_deeds(&mut self, runner: &mut Runner, remote: &Remote) {
        for (role, Sitter { seat, walks_until }) in &mut self.joined {
            if walks_until.take_if(|until| *until < Instant::now()).is_some() {
                runner.submit_as(role, Source::Seat, STAND);
            }
            let deeds = remote.take_deeds(seat);
            let view = (!deeds.is_empty()).then(|| runner.exercise().snapshot_for(role)).flatten();
            let Some(Snapshot { mut viewpoint, .. }) = view else { continue };
            for deed in deeds {
                let input = match deed {
                    Deed::Say { text } => {
                        runner.say_as(role, Source::Seat, &text, None);
                        continue;
                    }
                    Deed::Walk { forward, right } => {
                        *walks_until = ((forward, right) != (0.0, 0.0)).then(|| Instant::now() + WALK_LAPSES_AFTER);
                        InputKind::Control(Control::Walk { forward, right })
                    }
                    Deed::Turn { left_deg, up_deg } => {
                        viewpoint.yaw_deg = protocol::turn_between_deg(0.0, viewpoint.yaw_deg + left_deg);
                        viewpoint.pitch_deg = (viewpoint.pitch_deg + up_deg).clamp(-60.0, 60.0);
                        InputKind::Head { yaw_deg: viewpoint.yaw_deg, pitch_deg: viewpoint.pitch_deg }
                    }
                    Deed::Look { target } => InputKind::Look { target },
                    Deed::Goto { target } => InputKind::Goto { target },
                    Deed::Point { target } => InputKind::Point { target },
                    Deed::Use { target } => InputKind::Use { target },
                    Deed::Aim { right, up, operate } => {
                        let ray = ray_through(&viewpoint, right, up);
                        InputKind::Control(if operate { Control::Operate { ray } } else { Control::Point { ray } })
                    }
                };
                runner.submit_as(role, Source::Seat, input);
            }
        }
    }

    /// Call it after each step, when the exercise has taken in all that it was given. `room` is that step's snapshot.
    pub fn follow(&mut self, runner: &mut Runner, house: &House, room: &Snapshot) {
        let seats = house.remote.seated(Instant::now());
        if seats.is_empty() && self.joined.is_empty() {
            return;
        }
        let (mut roles, is_over) = (runner.exercise().roles(), room.phase == Phase::Ended);
        let is_gone = |_: &Id, sitter: &mut Sitter| seats.iter().all(|seat| seat.number != sitter.seat.number);
        for (left, _) in self.joined.extract_if(.., is_gone) {
            house.monitor.seats.close(&left);
            runner.submit_as(&left, Source::Seat, InputKind::Leave);
            roles.iter_mut().filter(|role| role.id == left).for_each(|role| role.played = false);
        }
        // After the ending, a seat waits for the next run.
        for seat in seats.into_iter().filter(|_| !is_over) {
            let role = roles.iter().find(|role| role.id == seat.role && role.present);
            match (self.joined.get_mut(&seat.role), role.map(|role| role.played)) {
                (Some(sitter), Some(true)) => sitter.seat = seat,
                (Some(_), _) => self.unseat(runner, house, &seat.role, Source::Seat, "your role has left the exercise"),
                (None, Some(false)) => {
                    runner.submit_as(&seat.role, Source::Seat, InputKind::Join { name: Some(seat.name.clone()) });
                    self.joined.insert(seat.role.clone(), Sitter { seat, walks_until: None });
                }
                (None, _) => {
                    house.remote.dismiss(&seat.role, "the room has been set up anew, and your role is not free")
                }
            }
        }
        let is_heard = house.state.microphone.hearing && room.phase == Phase::Running;
        let is_room_played = roles.iter().any(|role| role.in_room && role.played && !self.has(&role.id));
        for role in self.joined.keys() {
            let Some(view) = runner.exercise().snapshot_for(role) else { continue };
            let gain = if is_heard && is_room_played { microphone_gain(room, &view) } else { 0.0 };
            house.room.show_seat(role, with_own_voice_ahead(view, role), gain);
        }
    }

    pub fn publish(&self, exercise: &Exercise, remote: &Remote) {
        for (role, Sitter { seat, .. }) in &self.joined {
            remote.publish_surroundings(seat, surroundings(exercise, role).unwrap_or_default());
        }
    }
}

pub fn roles(exercise: &Exercise, seats: &[Seated]) -> Vec<RoleState> {
    let shown = |RoleView { id, label, briefing, offered, present, in_room, played, player }| {
        let player = match seats.iter().find(|seat| seat.role == id) {
            Some(seat) => Player::Seat { name: seat.name.clone(), away: seat.is_away },
            None if in_room && played && player.is_none() => Player::Room,
            None => Player::Agent,
        };
        RoleState { id, label, briefing, offered, present, player }
    };
    exercise.roles().into_iter().map(shown).collect()
}
