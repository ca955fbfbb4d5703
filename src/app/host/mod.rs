//! The room through a day: one run or review after another, on devices and a console that stay open.

mod booking;
mod catalogue;
mod clocks;
mod consoles;
mod describe;
mod house;
mod outages;
mod production;
mod proofreader;
mod rehearsal;
mod roster;
mod safekeeping;
mod screening;
mod seating;
mod unfinished;
mod wizard;
mod workshop;

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use protocol::{Command, Phase, Source, Time};
use recording::Recording;
use remote::Answer;

pub use self::booking::Booking;
use self::booking::Wishes;
use self::clocks::Clocks;
pub use self::consoles::{NetworkOptions, routes, start_console};
pub use self::house::{House, Settings};
pub use self::production::{Decor, Production};
use self::rehearsal::Rehearsal;
pub use self::roster::{Roster, form_of_address};
use self::screening::Screening;
pub use self::unfinished::Offer;
pub use self::workshop::Workshop;
use crate::live::Pace;

/// How long the closing picture and the console stay up, so that whoever polls it learns of the end.
const CURTAIN: Duration = Duration::from_secs(3);
const LISTS_SCENARIOS_EVERY: Duration = Duration::from_secs(1);

enum Activity {
    Run(Box<Rehearsal>),
    Review(Box<Screening>),
}

/// Whether the program goes on once a run or review is over.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Staying {
    Always,
    IfAConsoleWasOpened,
    Never,
}

pub struct Host {
    house: House,
    booking: Booking,
    activity: Activity,
    /// Whether `stop` ends a review and the program with it.
    is_for_review: bool,
    is_quitting: bool,
    over_since: Option<Instant>,
}

impl Host {
    pub fn running(mut house: House, booking: Booking, production: Production) -> Result<Self> {
        let activity = Activity::Run(Rehearsal::begin(&mut house, production)?.into());
        house.offer.look_for_one(&house.library);
        Ok(Self { house, booking, activity, is_for_review: false, is_quitting: false, over_since: None })
    }

    pub fn reviewing(mut house: House, booking: Booking, name: String, recording: Arc<Recording>) -> Self {
        let activity = Activity::Review(Screening::begin(&mut house, name, recording, Time::ZERO).into());
        Self { house, booking, activity, is_for_review: true, is_quitting: false, over_since: None }
    }

    pub fn serve(mut self, starts: bool, staying: Staying) -> Result<()> {
        if starts {
            self.obey(Source::System, Command::Start);
        }
        self.advance(0);
        if starts {
            // Whoever reads the console's address may send a cue at once, before the first step has been taken.
            self.house.state.phase = Phase::Running;
            self.house.publish();
        }
        self.house.terminal.announce(&self.house.remote);
        let (mut pace, mut listed) = (Pace::new(self.house.settings.speed), Instant::now());
        let mut clocks = Clocks::new();
        while !self.is_finished(staying) {
            let steps = pace.wait();
            while let Some((source, command)) = self.house.next_command() {
                self.obey(source, command);
            }
            if self.house.terminal.is_interrupted() {
                self.house.notices.add("Cyclorama was shut down from its own machine");
                self.is_quitting = true;
            }
            self.advance(steps);
            if let Some(notice) = clocks.incident(self.house.state.phase == Phase::Running) {
                self.house.notices.add_incident(notice);
            }
            if let Activity::Run(run) = &mut self.activity
                && !self.is_quitting
                && run.take_end_of_practice()
            {
                self.leave_practice(starts).unwrap_or_else(|cause| self.house.notices.add_incident(cause.to_string()));
            }
            let is_idle = matches!(self.house.state.phase, Phase::Ready | Phase::Ended) && !self.is_quitting;
            if is_idle && listed.elapsed() >= LISTS_SCENARIOS_EVERY {
                listed = Instant::now();
                self.booking.catalogue.refresh();
            }
            // An edit that comes during a run is only offered, so that the run's ending is not swept away for it.
            if self.booking.take_edit() && is_idle && matches!(self.activity, Activity::Run(_)) {
                self.rebook(Wishes::default())
                    .unwrap_or_else(|cause| self.house.notices.add_incident(cause.to_string()));
                self.advance(0);
            }
        }
        self.close_activity();
        self.advance(0);
        self.house.close()
    }

    fn is_finished(&mut self, staying: Staying) -> bool {
        let stays = match staying {
            Staying::Always => true,
            Staying::IfAConsoleWasOpened => self.house.remote.has_had_console(),
            Staying::Never => false,
        };
        let is_over = self.house.state.phase == Phase::Ended && !stays;
        self.over_since = is_over.then(|| self.over_since.unwrap_or_else(Instant::now));
        let curtain = if matches!(self.activity, Activity::Run(_)) { CURTAIN } else { Duration::ZERO };
        self.is_quitting || self.over_since.is_some_and(|since| since.elapsed() >= curtain)
    }

    fn advance(&mut self, steps: u32) {
        match &mut self.activity {
            Activity::Run(run) => run.advance(&mut self.house, steps),
            Activity::Review(review) => review.advance(&mut self.house, steps),
        }
        self.booking.describe(&mut self.house.state);
        self.house.publish();
    }

    fn obey(&mut self, source: Source, command: Command) {
        let is_practising = self.house.state.practising && self.house.state.phase == Phase::Running;
        let is_reviewing = matches!(self.activity, Activity::Review(_));
        let outcome = match command {
            Command::Prepare { scenario, variant, trainee, practice, role } => {
                self.rebook(Wishes { scenario, variant, role, trainee, practice })
            }
            Command::Reset => self.prepare(self.booking.for_next_trainee()),
            Command::Skip => self.leave_practice(false),
            Command::Start if source == Source::Window && is_practising => self.leave_practice(false),
            Command::Review { recording, t } => self.review(recording, t),
            Command::Retry { recording, t } => self.retry(&recording, t),
            // From a window, it means that the window was closed.
            Command::Stop if source == Source::Window || (self.is_for_review && is_reviewing) => {
                return self.is_quitting = true;
            }
            Command::Quit => return self.is_quitting = true,
            command => return self.pass_on(source, command),
        };
        self.advance(0);
        match outcome {
            Ok(()) => self.house.remote.answer(Answer::accepted()),
            Err(cause) if source == Source::Console => self.house.remote.answer(Answer::refusal(cause.to_string())),
            Err(cause) => self.house.notices.add_incident(cause.to_string()),
        }
    }

    fn pass_on(&mut self, source: Source, command: Command) {
        self.house.obey(&command);
        match &mut self.activity {
            Activity::Run(run) => {
                if command == Command::Start && !self.house.state.practising {
                    self.booking.note_start();
                    // With `--start`, nobody has had the chance to take the offer.
                    match source {
                        Source::System => self.house.offer.make_for_the_last_time(),
                        _ => drop(self.house.offer.withdraw()),
                    }
                }
                run.obey(&mut self.house, source, command);
            }
            Activity::Review(review) => review.obey(command),
        }
    }

    fn rebook(&mut self, wishes: Wishes) -> Result<()> {
        self.prepare(self.booking.changed(wishes)?)
    }

    fn prepare(&mut self, mut booking: Booking) -> Result<()> {
        self.stage(|house| Production::booked(&mut booking, &house.venue, &house.settings))?;
        self.booking = booking;
        Ok(())
    }

    fn leave_practice(&mut self, starts: bool) -> Result<()> {
        self.prepare(self.booking.after_practice())?;
        if starts {
            self.pass_on(Source::System, Command::Start);
        }
        Ok(())
    }

    fn retry(&mut self, name: &str, t: Time) -> Result<()> {
        let recording = self.house.library.open(name)?;
        self.stage(|house| Production::from_moment(name, recording, t, &house.venue))?;
        if self.house.offer.run().is_some_and(|run| run.recording == name) {
            self.house.offer.withdraw();
        }
        Ok(())
    }

    /// What the room is doing ends only once the new run is known to be sound.
    fn stage(&mut self, produce: impl FnOnce(&House) -> Result<(Decor, Production)>) -> Result<()> {
        let (decor, production) = self.house.while_loading("the exercise", |house| produce(house))?;
        self.close_activity();
        let run = self.house.while_loading("the voices", |house| {
            house.redecorate(decor);
            Rehearsal::begin(house, production)
        })?;
        self.activity = Activity::Run(run.into());
        crate::memory::give_back();
        Ok(())
    }

    fn review(&mut self, name: String, t: Time) -> Result<()> {
        let recording = self.house.library.open(&name)?;
        self.close_activity();
        let review = self.house.while_loading("the recording", |house| {
            house.redecorate(Decor::of_recording(&recording));
            Screening::begin(house, name, recording, t)
        });
        self.activity = Activity::Review(review.into());
        Ok(())
    }

    fn close_activity(&mut self) {
        match &mut self.activity {
            Activity::Run(run) => run.close(&mut self.house),
            Activity::Review(review) => review.obey(Command::Stop),
        }
    }
}
