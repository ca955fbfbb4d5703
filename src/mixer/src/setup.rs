use stage::Stage;
use venue::{Headphones, Layout, Sound, Venue};

use crate::{EmergencyStop, Head, Intercom, Meters, SoundBank};

/// What a mixer plays, and on what. Clones share the emergency stop, the meters and the intercom.
#[derive(Clone, Debug)]
pub struct Setup {
    pub sound: Sound,
    pub stage: Stage,
    pub sounds: SoundBank,
    /// Whose ears the headphones imitate.
    pub head: Head,
    /// Why the venue's own SOFA file is not the one in use.
    pub head_fault: Option<String>,
    pub emergency_stop: EmergencyStop,
    pub meters: Meters,
    pub intercom: Intercom,
    /// Whether the scene is turned down while the intercom speaks.
    pub ducks: bool,
}

/// The loudspeakers, or the headphones. Each has a listener and a limiter of its own.
pub(crate) struct Outlet {
    pub layout: Layout,
    /// Of the output, for each loudspeaker or ear.
    pub channels: Vec<usize>,
    pub calibration_db: Option<f32>,
}

impl Setup {
    /// Reads the headphones' SOFA file, if there are headphones.
    pub fn new(venue: &Venue, stage: &Stage, sounds: SoundBank) -> Self {
        let (head, head_fault) = match venue.sound.headphones.as_ref().map(|headphones| &headphones.sofa) {
            None => (Head::sphere(), None),
            Some(None) => (Head::standard(), None),
            Some(Some(path)) => match Head::read(&venue.folder.join(path)) {
                Ok(head) => (head, None),
                Err(cause) => (Head::standard(), Some(cause)),
            },
        };
        let (sound, stage, (emergency_stop, meters, intercom)) =
            (venue.sound.clone(), stage.clone(), Default::default());
        Self { sound, stage, sounds, head, head_fault, emergency_stop, meters, intercom, ducks: true }
    }

    /// The highest channel that it plays on, counted from 1.
    pub fn channels(&self) -> usize {
        Outlet::all_of(&self.sound).into_iter().flat_map(|outlet| outlet.channels).max().map_or(1, |last| last + 1)
    }

    /// One for each device: the loudspeakers' first, then the headphones' if they have their own.
    pub fn for_each_device(&self) -> Vec<Self> {
        let with = |sound| Self { sound, ..self.clone() };
        let Some(headphones) = self.sound.headphones.as_ref().filter(|headphones| headphones.device.is_some()) else {
            return vec![self.clone()];
        };
        let mut worn = Sound { device: headphones.device.clone(), layout: Layout::Headphones, ..self.sound.clone() };
        if self.sound.layout == Layout::Headphones {
            return vec![with(worn)];
        }
        worn.calibration_db = None;
        vec![with(Sound { headphones: None, ..self.sound.clone() }), with(worn)]
    }

    /// As much as fits on a device with this many channels, and words for what was changed.
    pub fn fitted_to(&self, channels: usize) -> (Self, Option<&'static str>) {
        if self.channels() <= channels {
            return (self.clone(), None);
        }
        let mut sound = Sound { headphones: None, ..self.sound.clone() };
        let worn = self.sound.layout == Layout::Headphones;
        if !worn && sound.layout.device_channels().iter().all(|&channel| channel < channels) {
            return (Self { sound, ..self.clone() }, Some("the headphones are left out"));
        }
        // The calibration was of other amplifiers.
        sound.calibration_db = None;
        let outcome;
        (sound.layout, sound.headphones, outcome) = match channels {
            ..=1 => (Layout::mono(), None, "sound is mixed down to mono"),
            _ if worn => (Layout::Headphones, Some(Headphones::default()), "the headphones are on channels 1 and 2"),
            _ => (Layout::stereo(), None, "sound is mixed down to stereo"),
        };
        (Self { sound, ..self.clone() }, Some(outcome))
    }
}

impl Outlet {
    pub fn all_of(sound: &Sound) -> Vec<Self> {
        let (layout, channels, calibration_db) =
            (sound.layout.clone(), sound.layout.device_channels(), sound.calibration_db);
        let worn = sound.headphones.clone().unwrap_or_default();
        let headphones = |first: usize, calibration_db| Self {
            layout: Layout::Headphones,
            channels: worn.channels.map(|channel| first + channel).into(),
            calibration_db,
        };
        let Some(&last) = channels.iter().max() else {
            return vec![headphones(0, worn.calibration_db.or(calibration_db))];
        };
        let mut outlets = vec![Self { layout, channels, calibration_db }];
        if sound.headphones.is_some() {
            // In a file, another device's channels follow the loudspeakers'.
            outlets.push(headphones(if worn.device.is_some() { last + 1 } else { 0 }, worn.calibration_db));
        }
        outlets
    }

    pub fn is_worn(&self) -> bool {
        self.layout == Layout::Headphones
    }

    /// The loudspeakers that are not subwoofers, or both ears.
    pub fn full_range(&self) -> Vec<usize> {
        let is_subwoofer = |index: usize| self.layout.loudspeakers().get(index).is_some_and(|one| one.subwoofer);
        (0..self.channels.len()).filter(|&index| !is_subwoofer(index)).collect()
    }

    /// Both ears, or the loudspeaker that is most nearly straight ahead.
    pub fn foremost(&self) -> Vec<usize> {
        if self.is_worn() {
            return self.full_range();
        }
        let off_ahead_deg = |&index: &usize| {
            let loudspeaker = &self.layout.loudspeakers()[index];
            protocol::turn_between_deg(0.0, loudspeaker.azimuth_deg).abs() + loudspeaker.elevation_deg.abs()
        };
        self.full_range().into_iter().min_by(|a, b| off_ahead_deg(a).total_cmp(&off_ahead_deg(b))).into_iter().collect()
    }

    /// The level in the room of a signal whose RMS is 1.
    pub fn full_scale_db(&self) -> Option<f32> {
        self.calibration_db.map(|reading_db| reading_db - crate::TEST_LEVEL_DBFS)
    }
}
