//! Plain measurements of speech at 24 kHz, which share no code with the synthesiser.

use cyclorama_speech::{SPEECH_RATE_HZ, SpokenClause};
use realfft::RealFftPlanner;

const FRAME: usize = 1024;
const BIN_HZ: f32 = SPEECH_RATE_HZ as f32 / FRAME as f32;

fn loud_frames(samples: &[f32]) -> impl Iterator<Item = &[f32]> {
    let is_loud = |frame: &&[f32]| frame.iter().map(|it| it * it).sum::<f32>() > 0.001 * FRAME as f32;
    samples.windows(FRAME).step_by(FRAME / 4).filter(is_loud)
}

/// In semitones above 100 Hz, of each frame that has a clear one. It is the first dip of YIN's difference function.
pub fn pitches(clause: &SpokenClause) -> Vec<f32> {
    let pitch = |frame: &[f32]| {
        let halved: Vec<f32> = frame.chunks(2).map(|pair| pair[0] + pair[1]).collect();
        let (mut total, mut dip) = (0.0, None::<(usize, f32)>);
        for lag in 1..200 {
            let difference: f32 = halved[..300].iter().zip(&halved[lag..]).map(|(a, b)| (a - b) * (a - b)).sum();
            total += difference;
            let share = difference * lag as f32 / total;
            match dip {
                Some((best, least)) if share > least => return Some(12.0 * (120.0 / best as f32).log2()),
                _ if share < 0.3 && lag >= 18 => dip = Some((lag, share)),
                _ => {}
            }
        }
        None
    };
    loud_frames(&clause.samples).filter_map(pitch).collect()
}

pub fn quantile(values: &[f32], share: f32) -> f32 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f32::total_cmp);
    sorted[(share * (sorted.len() - 1) as f32) as usize]
}

pub fn pitch(clause: &SpokenClause) -> f32 {
    quantile(&pitches(clause), 0.5)
}

/// The mean power in each bin.
pub struct Spectrum(Vec<f32>);

impl Spectrum {
    pub fn of(clause: &SpokenClause) -> Self {
        let plan = RealFftPlanner::new().plan_fft_forward(FRAME);
        let (mut bins, mut powers) = (plan.make_output_vec(), vec![0.0; FRAME / 2 + 1]);
        for frame in loud_frames(&clause.samples) {
            let window = |index: usize| (std::f32::consts::PI * index as f32 / FRAME as f32).sin().powi(2);
            let mut frame: Vec<f32> = frame.iter().enumerate().map(|(index, sample)| sample * window(index)).collect();
            plan.process(&mut frame, &mut bins).unwrap();
            powers.iter_mut().zip(&bins).for_each(|(power, bin)| *power += bin.norm_sqr());
        }
        Self(powers)
    }

    fn level_db(&self, from_hz: f32, to_hz: f32) -> f32 {
        10.0 * self.0[(from_hz / BIN_HZ) as usize..(to_hz / BIN_HZ) as usize].iter().sum::<f32>().log10()
    }

    /// The level from 1 to 5 kHz, against that below.
    pub fn tilt_db(&self) -> f32 {
        self.level_db(1000.0, 5000.0) - self.level_db(50.0, 1000.0)
    }

    /// The centre of the power where first formants lie.
    pub fn low_centre_hz(&self) -> f32 {
        let bins = (250.0 / BIN_HZ) as usize..(1000.0 / BIN_HZ) as usize;
        BIN_HZ * bins.clone().map(|bin| bin as f32 * self.0[bin]).sum::<f32>() / self.0[bins].iter().sum::<f32>()
    }

    /// The RMS difference of the third-octave bands from 500 Hz to 6.3 kHz, whatever the overall levels.
    pub fn distance_db(&self, other: &Self) -> f32 {
        let edge = |band: u8| 500.0 * (f32::from(band) / 3.0).exp2();
        let gap = |band: u8| self.level_db(edge(band), edge(band + 1)) - other.level_db(edge(band), edge(band + 1));
        let gaps: Vec<f32> = (0..11).map(gap).collect();
        let mean = gaps.iter().sum::<f32>() / 11.0;
        (gaps.iter().map(|gap| (gap - mean).powi(2)).sum::<f32>() / 11.0).sqrt()
    }
}
