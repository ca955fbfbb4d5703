//! Whether what a seat asks for makes sense now.

use protocol::Phase;

use super::fields::{within, words};
use super::{Refusal, require};
use crate::{Deed, Nearby};

const LONGEST_NAME: usize = 40;

pub fn check_name(name: &str) -> Result<(), Refusal> {
    if !(1..=LONGEST_NAME).contains(&name.chars().count()) {
        return Err(Refusal::Invalid(format!("a name has from 1 to {LONGEST_NAME} characters")));
    }
    words(name).map_err(Refusal::Invalid)
}

pub fn check_deed(deed: &Deed, phase: Phase, nearby: &[Nearby]) -> Result<(), Refusal> {
    let shares = |what, shares: [f32; 2]| shares.into_iter().try_for_each(|share| within(what, share, -1.0..=1.0));
    let fields = match deed {
        Deed::Say { text } => words(text),
        Deed::Walk { forward, right } => shares("a share of walking pace", [*forward, *right]),
        Deed::Aim { right, up, .. } => shares("a spot of the picture", [*right, *up]),
        Deed::Turn { left_deg, up_deg } => {
            within("a turn, in degrees,", *left_deg, -360.0..=360.0).and(within("a tilt", *up_deg, -180.0..=180.0))
        }
        // The answer is the same for what is out of sight as for what does not exist.
        Deed::Look { target } | Deed::Goto { target } | Deed::Point { target } | Deed::Use { target } => {
            nearby.iter().find(|it| it.id == *target).map(drop).ok_or_else(|| format!("{target:?} is not nearby"))
        }
    };
    fields.map_err(Refusal::Invalid)?;
    match deed {
        // A key that is let go must always count, and one may look round while waiting.
        Deed::Walk { forward: 0.0, right: 0.0 } => Ok(()),
        Deed::Turn { .. } => require(phase, &[Phase::Ready, Phase::Running, Phase::Paused]),
        _ => require(phase, &[Phase::Running]),
    }
}
