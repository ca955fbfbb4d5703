use protocol::{Snapshot, Time};

use crate::cuts::{FASTEST_BODY_M_S, carries_on, is_cut, jumps, seconds_between};

const PERIOD: Time = Time::from_millis(100);

/// Picks the snapshots worth keeping: ten a second, and each one in which something starts, stops or jumps.
#[derive(Default)]
pub struct Thinner {
    kept: Option<Snapshot>,
    skipped: Option<Snapshot>,
}

impl Thinner {
    pub fn keeps(&mut self, snapshot: &Snapshot) -> bool {
        let keep = self
            .kept
            .as_ref()
            .is_none_or(|kept| snapshot.t >= kept.t + PERIOD || !lists_same(kept, snapshot) || !flows(kept, snapshot));
        if keep {
            self.kept = Some(snapshot.clone());
            self.skipped = None;
        } else {
            self.skipped = Some(snapshot.clone());
        }
        keep
    }

    /// The latest snapshot, unless it was kept, so that a recording can end on the run's last moment.
    pub fn take_skipped(&mut self) -> Option<Snapshot> {
        self.skipped.take().filter(|skipped| Some(skipped) != self.kept.as_ref())
    }
}

/// Movement does not count, or one passing vehicle would have every step kept.
fn lists_same(a: &Snapshot, b: &Snapshot) -> bool {
    a.phase == b.phase
        && a.headline == b.headline
        && a.captions == b.captions
        && a.dressing.highlighted == b.dressing.highlighted
        && a.dressing.screens.len() == b.dressing.screens.len()
        && same_by(&a.bodies, &b.bodies, |body| &body.id)
        && same_by(&a.blocks, &b.blocks, |block| block.number)
        && same_by(&a.voices, &b.voices, |voice| (voice.clause, voice.started, voice.radio))
        && same_by(&a.sounds, &b.sounds, |sound| (sound.instance, sound.started))
        && same_by(&a.effects, &b.effects, |effect| (effect.kind, effect.started, effect.colour))
}

/// Whether blending the two gives what lay between them. Both list the same things.
fn flows(a: &Snapshot, b: &Snapshot) -> bool {
    let seconds = seconds_between(a, b);
    let fade = |it: &Snapshot| (it.dressing.darkness > 0.0, it.dressing.darkness < 1.0);
    !is_cut(a, b)
        && fade(a) == fade(b)
        && a.dressing.screens.iter().zip(&b.dressing.screens).all(|(a, b)| carries_on(a, b, seconds))
        && a.bodies.iter().zip(&b.bodies).all(|(a, b)| !jumps(a.position, b.position, seconds, FASTEST_BODY_M_S))
}

pub fn same_by<'a, T, K: PartialEq>(a: &'a [T], b: &'a [T], key: impl Fn(&'a T) -> K) -> bool {
    a.iter().map(&key).eq(b.iter().map(&key))
}
