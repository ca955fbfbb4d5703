//! Holding, scheduling and disabling cues.

use mind::{clock, quoted};
use protocol::{Id, Time};
use scenario::{CueId, Key};

use crate::Exercise;
use crate::director::Spur;

impl Exercise {
    /// With its label in quotes. The instructor does not see processes.
    fn cue_named(&self, id: &Id) -> Option<(CueId, String)> {
        let cue = self.scenario.cues.find(id).filter(|&cue| !self.scenario.cues[cue].is_process)?;
        Some((cue, quoted(&self.scenario.cues[cue].label)))
    }

    pub(crate) fn hold(&mut self, which: &Id, held: bool) {
        let mut has_changed = false;
        for (cue, described) in self.scenario.cues.iter() {
            if !described.is_process && (which == "all" || which == self.scenario.cues.id(cue)) {
                has_changed |= std::mem::replace(&mut self.director.cues[cue.index()].held, held) != held;
            }
        }
        if has_changed {
            let what = self.cue_named(which).map_or("every cue".into(), |(_, label)| format!("the cue {label}"));
            let (name, verb) = if held { ("hold", "held") } else { ("release", "released") };
            self.intervene(name, Some(which), &format!("{verb} {what}"));
        }
    }

    pub(super) fn schedule(&mut self, id: &Id, after: Option<Time>) -> Option<()> {
        let (cue, label) = self.cue_named(id).filter(|_| after <= Some(protocol::limits::LONGEST_SCHEDULE))?;
        let (status, at) = (&mut self.director.cues[cue.index()], after.map(|after| self.now + after));
        if status.disabled || std::mem::replace(&mut status.scheduled, at) == at {
            return None;
        }
        match at {
            Some(at) => self.intervene("schedule", Some(id), &format!("scheduled the cue {label} for {}", clock(at))),
            None => self.intervene("unschedule", Some(id), &format!("called off the scheduled cue {label}")),
        }
        Some(())
    }

    pub(super) fn disable(&mut self, id: &Id, disabled: bool) -> Option<()> {
        let (cue, label) = self.cue_named(id)?;
        let status = Some(&mut self.director.cues[cue.index()]).filter(|status| status.disabled != disabled)?;
        (status.disabled, status.scheduled) = (disabled, None);
        let name = if disabled { "disable" } else { "enable" };
        self.intervene(name, Some(id), &format!("{name}d the cue {label}"));
        Some(())
    }

    pub(crate) fn fire_scheduled(&mut self) {
        for cue in self.scenario.cues.keys() {
            let is_due = self.director.cues[cue.index()].scheduled.take_if(|at| *at <= self.now).is_some();
            if is_due && self.ending().is_none() {
                self.end_drive();
                self.fire(cue, Spur::Schedule);
            }
        }
    }
}
