//! In the picture's process: reads what the parent sends, and keeps the newest for whichever thread draws.

use std::sync::{Arc, Mutex, OnceLock};

use anyhow::Result;
use display::Content;
use render::Frame;
use stage::Stage;
use textfile::TextFile;
use venue::Venue;

use super::Prompt;
use super::dresser::Dresser;
use super::windows::{Report, Showing, locked, report};
use crate::people::ModelFiles;

#[derive(Default)]
pub struct Feed {
    newest: Mutex<Option<(Content, Option<Prompt>)>>,
    changed_venue: Mutex<Option<Venue>>,
    /// It starts with the first frame.
    dresser: OnceLock<Dresser>,
}

pub fn parse_venue(text: &str, folder: impl Into<std::path::PathBuf>) -> Result<Venue> {
    Ok(Venue { folder: folder.into(), ..Venue::parse(&TextFile::new("the venue", text))? })
}

impl Feed {
    pub fn start(venue: Venue, stage: Stage, files: ModelFiles) -> Arc<Self> {
        let feed = Arc::<Self>::default();
        let filled = feed.clone();
        // The pipe closes however the parent ends, and this thread sees that even while a driver hangs.
        std::thread::spawn(move || {
            filled.read(&venue, &Arc::new(stage), files);
            signal_hook::low_level::exit(0);
        });
        feed
    }

    fn read(&self, venue: &Venue, stage: &Arc<Stage>, mut files: ModelFiles) {
        let notify = |notice| report(&Report::Notice(notice));
        let lines = std::io::stdin().lines().map_while(Result::ok);
        for showing in lines.filter_map(|line| serde_json::from_str(&line).ok()) {
            match showing {
                Showing::Moment { snapshot, phonemes, prompt } => {
                    self.dresser
                        .get_or_init(|| Dresser::start(stage.clone(), std::mem::take(&mut files), &snapshot, notify));
                    let status = prompt.map(|prompt| prompt.words(venue)).filter(|words| !words.is_empty());
                    let frame = Frame { stage: stage.clone(), snapshot, phonemes, status, ..Frame::default() };
                    *locked(&self.newest) = Some((Content::Frame(frame), prompt));
                }
                Showing::Pattern(pattern) => *locked(&self.newest) = Some((Content::Pattern(pattern), None)),
                Showing::Venue(text) => match parse_venue(&text, &venue.folder) {
                    Ok(changed) => *locked(&self.changed_venue) = Some(changed),
                    Err(cause) => notify(cause.to_string()),
                },
            }
        }
    }

    pub fn content(&self) -> Option<Content> {
        let (mut content, _) = locked(&self.newest).clone()?;
        if let (Content::Frame(frame), Some(dresser)) = (&mut content, self.dresser.get()) {
            (frame.models, frame.cast) = dresser.dressed();
        }
        Some(content)
    }

    pub fn take_venue(&self) -> Option<Venue> {
        locked(&self.changed_venue).take()
    }

    pub fn is_emergency_stop(&self) -> bool {
        matches!(*locked(&self.newest), Some((_, Some(Prompt::EmergencyStop))))
    }
}
