//! The child process that shows the windows, on its main thread, and the headset, on another.

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::Result;
use display::{Action, Content};
use protocol::Command;
use render::{Frame, Glide, Image, Quality};
use venue::{Deed, Mirror, Venue, View};

use super::dresser::give_way;
use super::feed::{Feed, parse_venue};
use super::windows::{Report, WindowSetup, report};
use crate::threads::locked;

/// When this many of an observer's key presses wait for the headset, more are dropped.
const MOST_REQUESTS: usize = 8;
const MIRROR_SIZE: [u32; 2] = [1280, 720];
const MIRROR_FOV_DEG: f32 = 90.0;
const REPORTS_FRAME_TIME_EVERY: Duration = Duration::from_secs(1);
const SIGN_OF_LIFE_EVERY: Duration = Duration::from_secs(1);

/// What the headset has for its mirror window.
#[derive(Clone, Default)]
enum Reflection {
    #[default]
    Nothing,
    Eyes(Arc<Image>),
    /// The window then draws the scene itself, with this notice.
    Absent(String),
}

#[derive(Clone)]
struct Link {
    feed: Arc<Feed>,
    reflection: Arc<Mutex<Reflection>>,
    frames: Frames,
}

/// Those that have been drawn since the last report.
#[derive(Clone, Default)]
struct Frames {
    reported: Option<Instant>,
    count: u32,
    work: Duration,
}

impl Frames {
    fn add(&mut self, took: Duration) {
        (self.count, self.work) = (self.count + 1, self.work + took);
        if self.reported.is_none_or(|at| at.elapsed() > REPORTS_FRAME_TIME_EVERY) {
            report(&Report::FrameTime(self.work / self.count));
            *self = Self { reported: Some(Instant::now()), ..Self::default() };
        }
    }
}

struct WindowHost {
    link: Link,
    glide: Glide,
    to_headset: Option<SyncSender<Deed>>,
    sign_of_life: Instant,
}

struct HeadsetHost {
    link: Link,
    glide: Glide,
    requests: Receiver<Deed>,
}

pub fn serve_windows() -> Result<()> {
    let mut first_line = String::new();
    std::io::stdin().read_line(&mut first_line)?;
    let WindowSetup { title, venue_text, venue_folder } = serde_json::from_str(&first_line)?;
    let venue = parse_venue(&venue_text, venue_folder)?;
    let quality = fixed_quality(&venue);
    let link = Link { feed: Feed::start(venue.clone()), reflection: Arc::default(), frames: Frames::default() };
    let mut host =
        WindowHost { link: link.clone(), glide: Glide::default(), to_headset: None, sign_of_life: Instant::now() };
    let Some(headset) = venue.headset.clone() else {
        give_way();
        if let Err(cause) = display::show_windows(&title, &venue, quality, &mut host) {
            report(&Report::Failed(cause.to_string()));
        }
        return Ok(());
    };

    let (to_headset, requests) = mpsc::sync_channel(MOST_REQUESTS);
    let mirror = headset.mirror;
    let settings = headset::Settings { headset, captions: venue.captions, turn_deg: venue.controls.turn_deg, quality };
    // It keeps its priority, since late frames in a headset make people sick.
    std::thread::spawn(move || {
        let serve = || headset::serve(&settings, &mut HeadsetHost { link, glide: Glide::default(), requests });
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(serve)).ok();
        // The parent starts this process again.
        signal_hook::low_level::exit(1);
    });
    if mirror != Mirror::None {
        give_way();
        host.to_headset = Some(to_headset);
        let views = vec![View::ahead(MIRROR_SIZE[0], MIRROR_SIZE[1], MIRROR_FOV_DEG)];
        if let Err(cause) = display::show_windows(&title, &Venue { views, ..venue }, quality, &mut host) {
            tracing::info!("the headset has no mirror window: {cause}");
        }
    }
    loop {
        std::thread::park();
    }
}

fn fixed_quality(venue: &Venue) -> Option<Quality> {
    match venue.quality {
        venue::Quality::Auto => None,
        venue::Quality::Lowest => Some(Quality::Lowest),
        venue::Quality::Low => Some(Quality::Low),
        venue::Quality::Medium => Some(Quality::Medium),
        venue::Quality::High => Some(Quality::High),
    }
}

impl Link {
    /// Only the instructor undoes an emergency stop.
    fn report_for_trainee(&self, command: Command) {
        if command != Command::Start || !self.feed.is_emergency_stop() {
            report(&Report::Command(command));
        }
    }
}

impl display::Host for WindowHost {
    fn content(&mut self) -> Option<Content> {
        if self.sign_of_life.elapsed() > SIGN_OF_LIFE_EVERY {
            self.sign_of_life = Instant::now();
            report(&Report::Alive);
        }
        let (reflection, feed) = (locked(&self.link.reflection).clone(), &self.link.feed);
        match (reflection, feed.content(&mut self.glide).unwrap_or_else(|| feed.holding_picture())) {
            (Reflection::Eyes(image), _) => Some(Content::Image(image)),
            (Reflection::Absent(notice), Content::Frame(frame)) => {
                Some(Content::Frame(Frame { status: Some(notice), ..frame }))
            }
            (Reflection::Nothing, _) if self.to_headset.is_some() => None,
            (_, other) => Some(other),
        }
    }

    fn take_venue(&mut self) -> Option<Venue> {
        self.link.feed.take_venue().filter(|_| self.to_headset.is_none())
    }

    fn take_title(&mut self) -> Option<String> {
        self.link.feed.take_title()
    }

    fn drew(&mut self, took: Duration) {
        if self.to_headset.is_none() {
            self.link.frames.add(took);
        }
    }

    fn act(&mut self, action: Action) {
        match (action, &self.to_headset) {
            // An observer who closes the mirror does not end the exercise.
            (Action::Command(Command::Stop), Some(_)) => {}
            (Action::Command(command), _) => report(&Report::Command(command)),
            (Action::GoOn, _) => self.link.report_for_trainee(Command::Start),
            (Action::Head { yaw_deg, pitch_deg }, _) => report(&Report::Head { yaw_deg, pitch_deg }),
            (Action::ForHeadset(deed), to_headset) => to_headset.iter().for_each(|it| _ = it.try_send(deed)),
            (Action::Notice(notice), _) => report(&Report::Notice(notice)),
        }
    }
}

impl headset::Host for HeadsetHost {
    fn frame(&mut self) -> Option<Frame> {
        match self.link.feed.content(&mut self.glide)? {
            Content::Frame(frame) => Some(frame),
            Content::Pattern(_) | Content::Image(_) => None,
        }
    }

    fn request(&mut self) -> Option<Deed> {
        self.requests.try_recv().ok()
    }

    fn command(&mut self, command: Command) {
        self.link.report_for_trainee(command);
    }

    fn set_absence(&mut self, notice: Option<String>) {
        *locked(&self.link.reflection) = notice.clone().map_or(Reflection::Nothing, Reflection::Absent);
        report(&Report::Absence(notice));
    }

    fn drew(&mut self, took: Duration) {
        self.link.frames.add(took);
    }

    fn mirror(&mut self, image: Image) {
        *locked(&self.link.reflection) = Reflection::Eyes(Arc::new(image));
    }
}
