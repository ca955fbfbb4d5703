//! Tells the exercise when picture or sound has let the trainee down, so that the assessment can allow for it.

use std::collections::BTreeMap;

use protocol::{HitchKind, InputKind, Source, Time};
use remote::{Check, Standing};
use runner::Runner;

/// Dropouts come in bursts, which are reported as one.
const DROPOUTS_GATHERED_FOR: Time = Time::from_secs(30);

#[derive(Default)]
pub struct Outages {
    /// The devices that have worked in this run, each with when it failed if it has since.
    devices: BTreeMap<&'static str, Option<Time>>,
    /// The count when it was last looked at, and when that was.
    dropouts: Option<(u64, Time)>,
}

impl Outages {
    pub fn follow(&mut self, runner: &mut Runner, devices: &[Check], dropouts: u64) {
        let now = runner.exercise().now();
        let mut report =
            |text, delay| runner.submit(Source::System, InputKind::Hitch { hitch: HitchKind::Dropout, text, delay });
        for Check { name, standing, .. } in devices {
            // An outage is reported as it goes on, since the run may end before it does.
            if let Some(since) = self.devices.get_mut(name) {
                let is_due = |since: &mut Time| *standing != Standing::Failed || now - *since >= DROPOUTS_GATHERED_FOR;
                since.take_if(is_due).into_iter().for_each(|since| report(format!("{name}: not working"), now - since));
                *since = (*standing == Standing::Failed).then(|| since.unwrap_or(now));
            } else if *standing == Standing::Good {
                self.devices.insert(name, None);
            }
        }
        let (before, at) = *self.dropouts.get_or_insert((dropouts, now));
        if now - at >= DROPOUTS_GATHERED_FOR {
            self.dropouts = Some((dropouts, now));
            if dropouts > before {
                report(format!("Gaps in the sound: {}", dropouts - before), Time::ZERO);
            }
        }
    }
}
