//! A presenter's clicker. It is a keyboard with four buttons, which often cannot be held down.

use std::time::{Duration, Instant};

use venue::{Controls, Deed};

/// A shorter press of talk or radio stays down until the next.
const TAP: Duration = Duration::from_millis(400);
/// So that a microphone is not left open.
const LONGEST_LATCH: Duration = Duration::from_secs(20);
/// About a metre.
const SHORTEST_WALK: Duration = Duration::from_millis(700);
/// The buttons have their second meanings until they have been left alone for this long.
const SHIFT_LASTS: Duration = Duration::from_secs(6);
const ESCAPE_AGAIN_WITHIN: Duration = Duration::from_secs(2);

pub(super) fn button_of(key: &str) -> Option<&'static str> {
    match key {
        "page-down" => Some("next"),
        "page-up" => Some("previous"),
        "b" | "period" => Some("blank"),
        "f5" | "escape" => Some("show"),
        _ => None,
    }
}

struct Press {
    button: &'static str,
    deed: Deed,
    began: Instant,
    /// Set once the button is up.
    until: Option<Instant>,
}

#[derive(Default)]
pub(super) struct Clicker {
    press: Option<Press>,
    shifted_until: Option<Instant>,
    sent_f5: bool,
    sent_escape: Option<Instant>,
}

impl Clicker {
    /// One button sends F5 and Escape by turns, so a clicker never sends Escape twice running.
    pub fn is_emergency_stop(&mut self, key: &str, in_use: bool, now: Instant) -> bool {
        match key {
            "f5" => (self.sent_f5, self.sent_escape) = (true, None),
            "escape" => {
                let is_again = self.sent_escape.replace(now).is_some_and(|last| now - last < ESCAPE_AGAIN_WITHIN);
                return !std::mem::take(&mut self.sent_f5) && (is_again || !in_use);
            }
            _ => {}
        }
        false
    }

    /// Gives the deed that begins.
    pub fn press(&mut self, button: &'static str, controls: &Controls, now: Instant) -> Option<Deed> {
        let is_shifted = self.is_shifted(now);
        let deed = *(if is_shifted { &controls.shifted_clicker } else { &controls.clicker }).get(button)?;
        self.shifted_until = (is_shifted != (deed == Deed::Shift)).then_some(now + SHIFT_LASTS);
        // Pointing goes with words, so it leaves the microphone as it is.
        if matches!(deed, Deed::Point | Deed::Operate | Deed::Shift) {
            return Some(deed);
        }
        let unlatches = self.latched(now) == Some(deed);
        self.press = (!unlatches).then_some(Press { button, deed, began: now, until: None });
        (!unlatches).then_some(deed)
    }

    pub fn release(&mut self, button: &str, now: Instant) {
        if let Some(press) = self.press.as_mut().filter(|press| press.button == button && press.until.is_none()) {
            press.until = Some(match press.deed {
                Deed::Talk | Deed::Radio if now - press.began < TAP => now + LONGEST_LATCH,
                Deed::Forward | Deed::Back | Deed::Left | Deed::Right => press.began + SHORTEST_WALK,
                _ => now,
            });
        }
    }

    pub fn let_go(&mut self) {
        self.press = None;
    }

    pub fn held(&self, now: Instant) -> Option<Deed> {
        self.press.as_ref().filter(|press| press.until.is_none_or(|until| now < until)).map(|press| press.deed)
    }

    /// Talk or radio, while it stays down by itself.
    pub fn latched(&self, now: Instant) -> Option<Deed> {
        let is_up = self.press.as_ref()?.until.is_some();
        self.held(now).filter(|deed| is_up && matches!(deed, Deed::Talk | Deed::Radio))
    }

    pub fn is_shifted(&self, now: Instant) -> bool {
        self.shifted_until.is_some_and(|until| now < until)
    }
}
