//! The person in the headset: where they are, what they do, and what is added to their view. It calls no runtime.

use std::time::{Duration, Instant};

use glam::Vec3;
use protocol::{Command, Control, Phase, Pose};
use render::{Aid, Extras, Frame};
use venue::Deed;

use crate::floor::Floor;
use crate::hands::{Grip, Hands, Moment};
use crate::panel::{self, Panel};
use crate::{Host, Settings};

/// One step of the exercise.
const TRACK_INTERVAL: Duration = Duration::from_millis(20);
/// Anything that reaches this high is in a teleport's way.
const KNEE_M: f32 = 0.5;

pub(crate) struct Wearer {
    pub floor: Floor,
    /// For the controllers that are in use.
    pub help: Option<String>,
    hands: Hands,
    panel: Panel,
    captions: bool,
    /// Until someone asks, help shows only before the start.
    wants_help: Option<bool>,
    is_present: bool,
    /// As last seen by someone who was present in this session.
    phase: Phase,
    holds_recentre: bool,
    last_seen: Instant,
    last_tracked: Option<Instant>,
}

impl Wearer {
    pub fn new(settings: &Settings, knows_the_floor: bool) -> Self {
        Self {
            floor: Floor::new(settings.headset.seated || !knows_the_floor),
            help: None,
            hands: Hands::new(settings.turn_deg),
            panel: Panel::default(),
            captions: settings.captions,
            wants_help: None,
            is_present: false,
            phase: Phase::Ready,
            holds_recentre: false,
            last_seen: Instant::now(),
            last_tracked: None,
        }
    }

    /// Whether the headset is on a head, and shows the exercise with no menu of the runtime's over it.
    pub fn set_present(&mut self, is_present: bool, host: &mut dyn Host) {
        if std::mem::replace(&mut self.is_present, is_present) == is_present {
            return;
        }
        if is_present {
            // Until now it may have been lying on a table. Later, the trainee expects the world to be where it was.
            if self.phase == Phase::Ready {
                self.floor.recentre();
            }
        } else {
            self.lose_track(host);
            if host.frame().is_some_and(|frame| frame.snapshot.phase == Phase::Running) {
                host.command(Command::Pause);
            }
        }
    }

    pub fn lose_track(&mut self, host: &mut dyn Host) {
        self.hands.let_go().into_iter().for_each(|command| host.command(command));
        if self.last_tracked.take().is_some() {
            host.command(Command::Control(Control::Track { head: None }));
        }
    }

    pub fn take_requests(&mut self, phase: Phase, host: &mut dyn Host) {
        while let Some(deed) = host.request() {
            match deed {
                Deed::Recentre => self.floor.recentre(),
                Deed::Captions => self.captions ^= true,
                Deed::Help => self.wants_help = Some(!self.shows_help(phase)),
                _ => {}
            }
        }
    }

    fn shows_help(&self, phase: Phase) -> bool {
        self.wants_help.unwrap_or(phase == Phase::Ready)
    }

    /// The head and the grip are in the room.
    pub fn update(&mut self, head: Pose, grip: Grip, frame: &Frame, host: &mut dyn Host) -> Extras {
        let now = Instant::now();
        let elapsed_s = (now - std::mem::replace(&mut self.last_seen, now)).as_secs_f32().min(0.25);
        let (room, phase) = (frame.snapshot.viewpoint.room(), frame.snapshot.phase);
        let in_world = |point: Vec3| room.position + room.turn * point;
        let mut aids = Vec::new();
        if self.is_present {
            if self.last_tracked.is_none_or(|last| now - last >= TRACK_INTERVAL) {
                self.last_tracked = Some(now);
                host.command(Command::Control(Control::Track { head: Some(head) }));
            }
            let at_the_knee = |point: Vec3| in_world(point).with_y(KNEE_M);
            let can_reach = &|to| !frame.stage.is_blocked(at_the_knee(head.position), at_the_knee(to));
            let moment = Moment { head, elapsed_s, is_running: phase == Phase::Running, can_reach };
            let (commands, in_room) = self.hands.update(grip, &moment);
            commands.into_iter().for_each(|command| host.command(command));
            aids.extend(in_room.into_iter().map(|aid| moved(aid, in_world)));
            // At the start it is surely on a head, which a runtime with no sensor could not tell before.
            let has_started = self.phase == Phase::Ready && phase != Phase::Ready;
            if has_started || (grip.recentre && !self.holds_recentre) {
                self.floor.recentre();
            }
            (self.phase, self.holds_recentre) = (phase, grip.recentre);
        }
        Extras {
            captions: self.captions,
            words_in_world: Some((room.place(self.panel.follow(&head, elapsed_s)), panel::WIDTH_M)),
            screen_edges: None,
            help: self.help.clone().filter(|_| self.shows_help(phase)),
            aids,
        }
    }
}

fn moved(aid: Aid, place: impl Fn(Vec3) -> Vec3) -> Aid {
    match aid {
        Aid::Beam { from, to, colour } => Aid::Beam { from: place(from), to: place(to), colour },
        Aid::Ring { centre, radius, colour } => Aid::Ring { centre: place(centre), radius, colour },
        Aid::Dot { centre, radius, colour } => Aid::Dot { centre: place(centre), radius, colour },
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use protocol::Snapshot;

    use super::*;

    struct Listener(Frame, Vec<Command>);

    impl Host for Listener {
        fn frame(&mut self) -> Option<Frame> {
            Some(self.0.clone())
        }
        fn request(&mut self) -> Option<Deed> {
            None
        }
        fn command(&mut self, command: Command) {
            self.1.push(command);
        }
        fn set_absence(&mut self, _: Option<String>) {}
        fn mirror(&mut self, _: render::Image) {}
        fn drew(&mut self, _: Duration) {}
    }

    #[test]
    fn taking_it_off_lets_go_of_everything_and_pauses_once() {
        let mirror = venue::Mirror::None;
        let headset = venue::Headset { seated: false, drive_in: false, left_handed: false, render_scale: 1.0, mirror };
        let mut wearer = Wearer::new(&Settings { headset, captions: true, turn_deg: 30.0, quality: None }, true);
        let snapshot = Arc::new(Snapshot { phase: Phase::Running, ..Snapshot::default() });
        let frame = Frame { snapshot, ..Frame::default() };
        let mut host = Listener(frame.clone(), Vec::new());
        for is_present in [false, true, false, false] {
            wearer.set_present(is_present, &mut host);
            wearer.update(Pose::default(), Grip { talk: true, ..Grip::default() }, &frame, &mut host);
        }
        let (track, talk) = (|head| Command::Control(Control::Track { head }), |down| Command::Talk { down });
        assert_eq!(host.1, [track(Some(Pose::default())), talk(true), talk(false), track(None), Command::Pause]);
    }
}
