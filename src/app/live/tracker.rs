//! Head poses on their way to the exercise.

use std::time::{Duration, Instant};

use protocol::{Control, InputKind, Pose, Source};
use runner::Runner;

/// A tracker on the network may be unplugged without a word. A headset says when it is lost.
const LOST_AFTER: Duration = Duration::from_secs(2);

/// A tracker may send hundreds of poses a second, and a step has use for only the newest.
#[derive(Default)]
pub struct Tracker {
    newest: Option<(Source, Option<Pose>)>,
    heard: Option<(Source, Instant)>,
}

impl Tracker {
    pub fn take(&mut self, source: Source, head: Option<Pose>) {
        self.newest = Some((source, head));
        self.heard = head.filter(|_| source != Source::Window).map(|_| (source, Instant::now()));
    }

    pub fn pass_on(&mut self, runner: &mut Runner) {
        let lost = self.heard.take_if(|(_, at)| at.elapsed() > LOST_AFTER).map(|(source, _)| (source, None));
        if let Some((source, head)) = self.newest.take().or(lost) {
            runner.submit(source, InputKind::Control(Control::Track { head }));
        }
    }
}
