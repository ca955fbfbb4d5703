//! What a head does to sound from each of a fixed set of directions. Each ear's delay is kept apart from its colour,
//! so that a source between two directions gets a delay between theirs, and their colours blend without combing.

mod minimum_phase;
mod sofa;
mod sphere;

use std::path::Path;
use std::sync::{Arc, OnceLock};

use venue::Loudspeaker;

/// Elevations, and how many directions each has. Few heads are measured lower than the last.
const RINGS: [(f32, usize); 5] = [(0.0, 12), (30.0, 8), (60.0, 4), (90.0, 1), (-30.0, 6)];
pub(crate) const DIRECTIONS: usize = 31;
/// Half as much again as a human head's.
pub(crate) const LONGEST_INTERAURAL_S: f32 = 0.001;
/// MIT's measurements of the KEMAR dummy, where libmysofa puts them.
const STANDARD_FILES: [&str; 3] = [
    "/usr/share/libmysofa/default.sofa",
    "/usr/local/share/libmysofa/default.sofa",
    "/opt/homebrew/share/libmysofa/default.sofa",
];
/// Below the first, measurements say more about the loudspeaker than the head, which hardly matters there.
const BASS_HZ: (f32, f32) = (150.0, 350.0);
/// Evening out raises no frequency by more than 20 dB against the strongest, lest it raise mere noise.
const WEAKEST_SHARE: f32 = 0.1;

/// Cheap to clone.
#[derive(Clone, Debug)]
pub struct Head(Arc<Responses>);

#[derive(Debug)]
struct Responses {
    name: String,
    bin_hz: f32,
    directions: Vec<Response>,
}

#[derive(Debug)]
struct Response {
    /// Gains from 0 Hz upwards, for the left ear and the right.
    ears: [Vec<f32>; 2],
    /// How much later the right ear hears than the left.
    interaural_s: f32,
}

pub(crate) fn directions() -> Vec<Loudspeaker> {
    let ring = |(elevation_deg, count): (f32, usize)| {
        (0..count).map(move |index| Loudspeaker::at(360.0 * index as f32 / count as f32, elevation_deg))
    };
    RINGS.into_iter().flat_map(ring).collect()
}

impl Head {
    /// The measured head that the system has, or else a modelled one.
    pub fn standard() -> Self {
        static STANDARD: OnceLock<Head> = OnceLock::new();
        let find = || STANDARD_FILES.iter().find_map(|path| Self::read(Path::new(path)).ok());
        STANDARD.get_or_init(|| find().unwrap_or_else(Self::sphere)).clone()
    }

    pub fn sphere() -> Self {
        Self(Arc::new(sphere::responses().evened()))
    }

    /// The error names the file.
    pub fn read(path: &Path) -> Result<Self, String> {
        let responses = sofa::read(path).map_err(|cause| format!("{}: {cause}", path.display()))?;
        Ok(Self(Arc::new(responses.evened())))
    }

    pub fn name(&self) -> &str {
        &self.0.name
    }

    pub(crate) fn interaural_s(&self, direction: usize) -> f32 {
        self.0.directions[direction].interaural_s.clamp(-LONGEST_INTERAURAL_S, LONGEST_INTERAURAL_S)
    }

    /// An impulse response without delay for each direction of the left ear, and then of the right.
    pub(crate) fn filters(&self, sample_rate: u32, taps: usize) -> Vec<Vec<f32>> {
        let shaper = minimum_phase::Shaper::new((4 * taps).next_power_of_two());
        let stride = sample_rate as f32 / shaper.size() as f32 / self.0.bin_hz;
        let filter = |gains: &[f32]| {
            let gain_in = |bin: usize| {
                let at = bin as f32 * stride;
                let [below, above] = [0, 1].map(|next| gains[(at as usize + next).min(gains.len() - 1)]);
                below + (above - below) * at.fract()
            };
            let mut response = shaper.response(gain_in);
            response.truncate(taps);
            let fading = taps / 3;
            for (index, tap) in response.iter_mut().rev().take(fading).enumerate() {
                *tap *= (index + 1) as f32 / fading as f32;
            }
            response
        };
        let ear = |ear: usize| self.0.directions.iter().map(move |response| response.ears[ear].as_slice());
        ear(0).chain(ear(1)).map(filter).collect()
    }
}

impl Responses {
    /// Divides out what all directions share. That is the measuring gear and the ear canal, which the listener has
    /// already. A source then has the same level, on average, as it would from loudspeakers.
    fn evened(mut self) -> Self {
        for ear in 0..2 {
            let power = |bin: usize| self.directions.iter().map(|one| one.ears[ear][bin].powi(2)).sum::<f32>();
            let bins = self.directions[0].ears[ear].len();
            let shared: Vec<f32> = (0..bins).map(|bin| (power(bin) / DIRECTIONS as f32).sqrt()).collect();
            let weakest = WEAKEST_SHARE * shared.iter().copied().fold(0.0, f32::max);
            for response in &mut self.directions {
                for (bin, (gain, shared)) in response.ears[ear].iter_mut().zip(&shared).enumerate() {
                    let trust = ((bin as f32 * self.bin_hz - BASS_HZ.0) / (BASS_HZ.1 - BASS_HZ.0)).clamp(0.0, 1.0);
                    *gain = 1.0 + trust * (*gain / shared.max(weakest) - 1.0);
                }
            }
        }
        self
    }
}
