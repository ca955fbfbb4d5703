//! In the picture's process: reads what the parent sends, and keeps the newest for whichever thread draws.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::Result;
use display::Content;
use protocol::{Snapshot, Viewpoint};
use render::{Frame, Glide};
use textfile::TextFile;
use venue::Venue;

use super::Prompt;
use super::dresser::Dresser;
use super::windows::{Report, Showing, report};
use crate::set::Staging;
use crate::threads::locked;

/// The scene goes quickly in an emergency stop, and comes back gently.
const FADES_OUT: Duration = Duration::from_millis(400);
const FADES_IN: Duration = Duration::from_millis(1200);

pub struct Feed {
    venue: Venue,
    newest: Mutex<Option<Newest>>,
    holding_picture: Frame,
    /// The scene fades to the same neutral for an emergency stop, and some time after a run is over.
    calm: Mutex<Calm>,
    rest: Mutex<Calm>,
    changed_venue: Mutex<Option<Venue>>,
    changed_title: Mutex<Option<String>>,
}

#[derive(Clone)]
enum Newest {
    Moment { frame: Frame, prompt: Option<Prompt>, is_hurried: bool, dresser: Arc<Dresser> },
    Pattern(display::Pattern),
}

#[derive(Clone, Copy)]
struct Calm {
    is_stopped: bool,
    /// When that last changed, and how far the picture had faded then.
    since: Instant,
    from: f32,
}

impl Calm {
    fn set(&mut self, is_stopped: bool) {
        if is_stopped != self.is_stopped {
            *self = Self { is_stopped, since: Instant::now(), from: self.now() };
        }
    }

    fn now(&self) -> f32 {
        let passed = |length| self.since.elapsed().div_duration_f32(length);
        (self.from + if self.is_stopped { passed(FADES_OUT) } else { -passed(FADES_IN) }).clamp(0.0, 1.0)
    }
}

pub fn parse_venue(text: &str, folder: impl Into<std::path::PathBuf>) -> Result<Venue> {
    Ok(Venue { folder: folder.into(), ..Venue::parse(&TextFile::new("the venue", text))? })
}

impl Feed {
    pub fn start(venue: Venue) -> Arc<Self> {
        let (newest, changed_venue, changed_title) = Default::default();
        let [calm, rest] = [Calm { is_stopped: false, since: Instant::now(), from: 0.0 }; 2].map(Mutex::new);
        let viewpoint = Viewpoint { position: venue.eye.position, ..Viewpoint::default() };
        let (snapshot, status) = (Snapshot { viewpoint, ..Snapshot::default() }.into(), Prompt::Loading.words(&venue));
        let holding_picture = Frame { snapshot, status, calm: 1.0, ..Frame::default() };
        let feed = Arc::new(Self { venue, newest, holding_picture, calm, rest, changed_venue, changed_title });
        let filled = feed.clone();
        // The pipe closes however the parent ends, and this thread sees that even while a driver hangs.
        std::thread::spawn(move || {
            filled.read();
            signal_hook::low_level::exit(0);
        });
        feed
    }

    fn read(&self) {
        let notify = |notice| report(&Report::Notice(notice));
        // A new stage waits for its first moment, which tells whom to dress first.
        let (mut next_staging, mut dresser) = (None::<Arc<Staging>>, None);
        let lines = std::io::stdin().lines().map_while(Result::ok);
        for showing in lines.filter_map(|line| serde_json::from_str(&line).ok()) {
            match showing {
                Showing::Staging(staging) => next_staging = Some(staging),
                Showing::Moment { snapshot, phonemes, prompt, is_hurried } => {
                    if let Some(staging) = next_staging.take() {
                        dresser = Some(Dresser::start(Arc::unwrap_or_clone(staging), &snapshot, notify));
                    }
                    // While the next run loads, the last one's scene is not brought back.
                    if prompt != Some(Prompt::Loading) {
                        locked(&self.rest).set(prompt == Some(Prompt::Over));
                    }
                    let frame = Frame { snapshot, phonemes, ..Frame::default() };
                    *locked(&self.newest) =
                        dresser.clone().map(|dresser| Newest::Moment { frame, prompt, is_hurried, dresser });
                }
                Showing::Pattern(pattern) => *locked(&self.newest) = Some(Newest::Pattern(pattern)),
                Showing::Venue(text) => match parse_venue(&text, &self.venue.folder) {
                    Ok(changed) => *locked(&self.changed_venue) = Some(changed),
                    Err(cause) => notify(cause.to_string()),
                },
                Showing::Title(title) => *locked(&self.changed_title) = Some(title),
                Showing::EmergencyStop(is_stopped) => locked(&self.calm).set(is_stopped),
            }
        }
    }

    /// Call it for each frame that is drawn.
    pub fn content(&self, glide: &mut Glide) -> Option<Content> {
        let (newest, calm) = (locked(&self.newest).clone()?, *locked(&self.calm));
        Some(match newest {
            Newest::Pattern(pattern) => Content::Pattern(pattern),
            Newest::Moment { frame, prompt, is_hurried, dresser } => {
                // Bare ground would spoil the scene. The snapshot stays the real one, since a headset acts on its phase.
                let is_building = !dresser.has_built_the_set();
                let prompt = if is_building { Some(Prompt::Loading) } else { prompt };
                let prompt = if calm.is_stopped { Some(Prompt::EmergencyStop) } else { prompt };
                let (status, sign) = (prompt.and_then(|it| it.words(&self.venue)), prompt.and_then(Prompt::sign));
                let calm = if is_building { 1.0 } else { calm.now().max(locked(&self.rest).now()) };
                let frame = dresser.dressed(Frame { status, sign, calm, ..frame });
                // Gliding keeps to the pace of life.
                Content::Frame(if is_hurried { frame } else { glide.at(&frame, Instant::now()) })
            }
        })
    }

    /// For until there is content.
    pub fn holding_picture(&self) -> Content {
        Content::Frame(self.holding_picture.clone())
    }

    pub fn take_venue(&self) -> Option<Venue> {
        locked(&self.changed_venue).take()
    }

    pub fn take_title(&self) -> Option<String> {
        locked(&self.changed_title).take()
    }

    pub fn is_emergency_stop(&self) -> bool {
        locked(&self.calm).is_stopped
    }
}
