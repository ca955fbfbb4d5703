//! Who sits where. The app makes the exercise follow it.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use protocol::Id;

use super::{Deed, JoinRequest, Joined, Lobby, LobbyRole, SeatView, Seated, Surroundings};
use crate::check::{check_deed, check_name};
use crate::rate::Rate;
use crate::tokens::{is_same, random_number, random_token};
use crate::{Mode, Player, Refusal, RoleState, State};

const MOST_SEATS: usize = 8;
/// A seat that has asked for nothing for so long is shown as away, and then its role goes to its agent.
const AWAY_AFTER: Duration = Duration::from_secs(5);
const GIVEN_UP_AFTER: Duration = Duration::from_secs(30);
/// So many of those who have lost their seats can still learn why.
const MOST_FAREWELLS: usize = 32;
const MOST_DEEDS_WAITING: usize = 32;
const DEEDS_EACH_SECOND: u32 = 30;
const LINES_EACH_SECOND: u32 = 2;
const JOINS_EACH_SECOND: u32 = 10;

struct Seat {
    number: u64,
    token: String,
    name: String,
    role: Id,
    label: String,
    seen: Instant,
    surroundings: Surroundings,
    deeds: Vec<Deed>,
    deed_rate: Rate,
    line_rate: Rate,
}

pub struct Seats {
    taken: Vec<Seat>,
    /// Tokens that have lapsed, each with its reason, newest first.
    farewells: VecDeque<(String, &'static str)>,
    count: u64,
    join_rate: Rate,
}

impl Default for Seats {
    fn default() -> Self {
        Self { taken: Vec::new(), farewells: VecDeque::new(), count: 0, join_rate: Rate::new(JOINS_EACH_SECOND) }
    }
}

/// What the room is doing in place of an exercise that seats take part in.
fn other_business(state: &State) -> Option<&'static str> {
    match state.mode {
        Mode::Live if state.loading.is_some() => Some("the room is being set up"),
        Mode::Live if state.practising => Some("the trainee in the room is practising"),
        Mode::Live => None,
        Mode::Review => Some("the room is showing a review"),
        Mode::Installation => Some("the room is being tested"),
    }
}

impl Seats {
    fn is_free(&self, role: &RoleState, state: &State) -> bool {
        role.present
            && role.player != Player::Room
            && !state.taken_over.contains(&role.id)
            && self.taken.iter().all(|seat| seat.role != role.id)
    }

    pub fn lobby(&self, state: &State) -> Lobby {
        let shown = |role: &RoleState| LobbyRole {
            id: role.id.clone(),
            label: role.label.clone(),
            offered: role.offered,
            free: self.is_free(role, state),
        };
        let roles = state.roles.iter().filter(|role| role.present && other_business(state).is_none());
        let closed = other_business(state).or((self.taken.len() == MOST_SEATS).then_some("every seat is taken"));
        Lobby { title: state.title.clone(), closed, roles: roles.map(shown).collect() }
    }

    pub fn join(&mut self, JoinRequest { name, role }: JoinRequest, state: &State) -> Result<Joined, Refusal> {
        let (name, lobby) = (name.split_whitespace().collect::<Vec<_>>().join(" "), self.lobby(state));
        check_name(&name)?;
        lobby.closed.map_or(Ok(()), |cause| Err(Refusal::NotNow(cause)))?;
        let failed = |cause: std::io::Error| Refusal::Failed(format!("no seat can be made: {cause}"));
        let LobbyRole { id: role, label, .. } = match role {
            Some(id) => match lobby.roles.into_iter().find(|role| role.id == id) {
                Some(role) if role.free => role,
                Some(_) => return Err(Refusal::NotNow("someone else plays that role")),
                None => return Err(Refusal::Invalid(format!("there is no role {id:?} in the exercise now"))),
            },
            None => {
                let mut drawn_from: Vec<_> = lobby.roles.into_iter().filter(|it| it.free && it.offered).collect();
                let place = random_number().map_err(failed)?.checked_rem(drawn_from.len() as u128);
                drawn_from.swap_remove(place.ok_or(Refusal::NotNow("no role is left for the lot"))? as usize)
            }
        };
        let (token, seen) = (random_token().map_err(failed)?, Instant::now());
        if !self.join_rate.allows(seen) {
            return Err(Refusal::Busy);
        }
        self.count += 1;
        self.taken.push(Seat {
            number: self.count,
            token: token.clone(),
            name,
            role: role.clone(),
            label,
            seen,
            surroundings: Surroundings::default(),
            deeds: Vec::new(),
            deed_rate: Rate::new(DEEDS_EACH_SECOND),
            line_rate: Rate::new(LINES_EACH_SECOND),
        });
        Ok(Joined { token, role })
    }

    /// The token's role, or why it has lapsed. Nothing if it was never a seat's. Asking shows that the seat is there.
    pub fn role_of(&mut self, token: &str) -> Option<Result<Id, &'static str>> {
        if let Ok(seat) = self.find(token) {
            seat.seen = Instant::now();
            return Some(Ok(seat.role.clone()));
        }
        self.farewells.iter().find(|(known, _)| is_same(known, token)).map(|(_, reason)| Err(*reason))
    }

    fn find(&mut self, token: &str) -> Result<&mut Seat, Refusal> {
        self.taken.iter_mut().find(|seat| is_same(&seat.token, token)).ok_or(Refusal::NotNow("you have left the role"))
    }

    pub fn view(&mut self, token: &str, state: &State) -> Result<SeatView, Refusal> {
        let (seat, waiting) = (self.find(token)?, other_business(state));
        let role = state.roles.iter().find(|role| role.id == seat.role && waiting.is_none());
        Ok(SeatView {
            title: state.title.clone(),
            name: seat.name.clone(),
            role: seat.role.clone(),
            label: role.map_or(&seat.label, |role| &role.label).clone(),
            briefing: role.map(|role| role.briefing.clone()).unwrap_or_default(),
            phase: state.phase,
            t: state.t,
            emergency_stop: state.emergency_stop,
            waiting,
            ending: state.ending.clone().filter(|_| waiting.is_none()),
            surroundings: seat.surroundings.clone(),
        })
    }

    pub fn act(&mut self, token: &str, deed: Deed, state: &State) -> Result<(), Refusal> {
        let (seat, now) = (self.find(token)?, Instant::now());
        other_business(state).map_or(Ok(()), |cause| Err(Refusal::NotNow(cause)))?;
        check_deed(&deed, state.phase, &seat.surroundings.nearby)?;
        let rate = if matches!(deed, Deed::Say { .. }) { &mut seat.line_rate } else { &mut seat.deed_rate };
        if seat.deeds.len() == MOST_DEEDS_WAITING || !rate.allows(now) {
            return Err(Refusal::Busy);
        }
        seat.deeds.push(deed);
        Ok(())
    }

    pub fn leave(&mut self, token: &str) {
        self.dismiss_where(|seat| is_same(&seat.token, token), "you have left the role");
    }

    pub fn dismiss(&mut self, role: &Id, reason: &'static str) {
        self.dismiss_where(|seat| seat.role == *role, reason);
    }

    pub fn dismiss_all(&mut self, reason: &'static str) {
        self.dismiss_where(|_| true, reason);
    }

    fn dismiss_where(&mut self, is_meant: impl Fn(&Seat) -> bool, reason: &'static str) {
        for seat in self.taken.extract_if(.., |seat| is_meant(seat)) {
            self.farewells.push_front((seat.token, reason));
        }
        self.farewells.truncate(MOST_FAREWELLS);
    }

    pub fn seated(&mut self, now: Instant) -> Vec<Seated> {
        let silence = |seat: &Seat| now.saturating_duration_since(seat.seen);
        self.dismiss_where(|seat| silence(seat) >= GIVEN_UP_AFTER, "you were away, so an agent took the role over");
        let shown = |seat: &Seat| Seated {
            number: seat.number,
            role: seat.role.clone(),
            name: seat.name.clone(),
            is_away: silence(seat) >= AWAY_AFTER,
        };
        self.taken.iter().map(shown).collect()
    }

    fn numbered(&mut self, number: u64) -> Option<&mut Seat> {
        self.taken.iter_mut().find(|seat| seat.number == number)
    }

    pub fn take_deeds(&mut self, number: u64) -> Vec<Deed> {
        self.numbered(number).map(|seat| std::mem::take(&mut seat.deeds)).unwrap_or_default()
    }

    pub fn publish(&mut self, number: u64, surroundings: Surroundings) {
        if let Some(seat) = self.numbered(number) {
            seat.surroundings = surroundings;
        }
    }

    /// The seats stay, but nothing of the run before does.
    pub fn begin_run(&mut self) {
        self.taken.iter_mut().for_each(|seat| (seat.surroundings, seat.deeds) = Default::default());
    }
}
