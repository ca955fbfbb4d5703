//! One view: the trainee's, or a seat's. Whoever asks first has it drawn, and all who ask meanwhile get the same picture.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use remote::{NoQuery, Refusal, Route};

use super::studio::{self, Picture, Shot};
use crate::set::Staging;
use crate::threads::{Seats, locked};

const SIZE: [u32; 2] = [960, 540];
const SOFTWARE_SIZE: [u32; 2] = [640, 360];
/// For 15 frames a second.
const SHORTEST_INTERVAL: Duration = Duration::from_millis(66);
/// A software adapter rests this many times as long as it drew, and a graphics card once.
const SOFTWARE_REST: u32 = 3;
const LONGEST_REST: Duration = Duration::from_secs(2);
/// While nothing changes, the same picture is given again after this long.
const LONGEST_WAIT: Duration = Duration::from_millis(700);

#[derive(Default)]
pub struct Watcher {
    shown: Mutex<Option<(Arc<Staging>, Shot)>>,
    /// It is held while a picture is drawn, so the room never takes it.
    latest: Mutex<Option<Latest>>,
    seats: Seats<16>,
}

struct Latest {
    of: (Arc<Staging>, Shot),
    picture: Picture,
    given: Instant,
    rested: Instant,
}

impl Watcher {
    /// The shot's size is chosen here.
    pub fn show(&self, staging: &Arc<Staging>, shot: Shot) {
        *locked(&self.shown) = Some((staging.clone(), shot));
    }

    pub(super) fn route(self: &Arc<Self>) -> Route {
        let watcher = self.clone();
        let summary = "Waits for the next picture of what the room shows, as a JPEG";
        Route::file("/monitor/picture", summary, move |NoQuery {}| watcher.next_picture().map(studio::download))
    }

    pub(super) fn next_picture(&self) -> Result<Vec<u8>, Refusal> {
        let (_seat, asked) = (self.seats.take()?, Instant::now());
        let mut latest = locked(&self.latest);
        if let Some(latest) = &mut *latest
            && (latest.given > asked || !self.has_moved_on(latest))
        {
            return Ok(latest.picture.jpeg.clone());
        }
        let (staging, shot) = locked(&self.shown).clone().ok_or(Refusal::NotNow("the room shows nothing yet"))?;
        let size = if latest.as_ref().is_none_or(|it| it.picture.is_software) { SOFTWARE_SIZE } else { SIZE };
        let began = Instant::now();
        let picture = studio::draw_for_browser(&staging, Shot { size, ..shot.clone() })?;
        let rest = (began.elapsed() * if picture.is_software { SOFTWARE_REST } else { 1 }).min(LONGEST_REST);
        let given = Instant::now();
        let rested = (given + rest).max(began + SHORTEST_INTERVAL);
        Ok(latest.insert(Latest { of: (staging, shot), picture, given, rested }).picture.jpeg.clone())
    }

    /// Waits until the next picture is due, and a while longer for something to change.
    fn has_moved_on(&self, latest: &mut Latest) -> bool {
        std::thread::sleep(latest.rested.saturating_duration_since(Instant::now()));
        let began = Instant::now();
        while began.elapsed() < LONGEST_WAIT {
            let shown = locked(&self.shown).clone();
            if shown.is_some_and(|(staging, shot)| !Arc::ptr_eq(&staging, &latest.of.0) || shot != latest.of.1) {
                return true;
            }
            std::thread::sleep(SHORTEST_INTERVAL);
        }
        latest.given = Instant::now();
        false
    }
}
