use std::fmt;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use venue::PerBus;

const FLOOR_DB: f32 = -90.0;
/// A day's allowance, with 3 dB more for each halving of the time.
const DAILY_LIMIT: (f64, f64) = (85.0, 8.0 * 3600.0);

/// What has been played, for any thread. It outlasts an engine, so a reopened device adds to the same dose.
#[derive(Clone, Debug, Default)]
pub struct Meters(Arc<Readings>);

/// These hold the bits of floats. Those of positive floats are in the order of their values.
#[derive(Debug, Default)]
struct Readings {
    bus_powers: [AtomicU32; 4],
    /// Of the loudspeakers, and of the headphones. Only one engine at a time writes each.
    exposures: [Exposure; 2],
}

#[derive(Debug, Default)]
struct Exposure {
    seconds: AtomicU64,
    energy: AtomicU64,
    peak: AtomicU32,
}

/// The noise that a listener has been given, as far as the calibration tells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dose {
    pub seconds: f32,
    /// The equivalent continuous level.
    pub average_dba: f32,
    pub peak_db: f32,
    /// Of 85 dBA for eight hours.
    pub daily_percent: f32,
}

impl Meters {
    /// Each bus's loudest 5 ms since the last call, after its fader, in dBFS and no lower than −90.
    pub fn take_buses_db(&self) -> PerBus<f32> {
        let take = |power: &AtomicU32| (10.0 * f32::from_bits(power.swap(0, Relaxed)).log10()).max(FLOOR_DB);
        PerBus(self.0.bus_powers.each_ref().map(take))
    }

    /// The greater of the loudspeakers' and the headphones'. Nothing unless one that is calibrated has played.
    pub fn dose(&self) -> Option<Dose> {
        let doses = self.0.exposures.iter().filter_map(|exposure| {
            let [seconds, energy] = [&exposure.seconds, &exposure.energy].map(|sum| f64::from_bits(sum.load(Relaxed)));
            (seconds > 0.0).then(|| Dose {
                seconds: seconds as f32,
                average_dba: (10.0 * (energy / seconds).log10()).max(0.0) as f32,
                peak_db: (20.0 * f32::from_bits(exposure.peak.load(Relaxed)).log10()).max(0.0),
                daily_percent: (100.0 * energy / (10.0_f64.powf(DAILY_LIMIT.0 / 10.0) * DAILY_LIMIT.1)) as f32,
            })
        });
        doses.max_by(|a, b| a.daily_percent.total_cmp(&b.daily_percent))
    }

    /// For the next listener.
    pub fn forget_dose(&self) {
        for exposure in &self.0.exposures {
            [&exposure.seconds, &exposure.energy].into_iter().for_each(|sum| sum.store(0, Relaxed));
            exposure.peak.store(0, Relaxed);
        }
    }

    pub(crate) fn note_buses(&self, powers: PerBus<f32>) {
        for (highest, power) in self.0.bus_powers.iter().zip(powers.0) {
            highest.fetch_max(power.to_bits(), Relaxed);
        }
    }

    /// The A-weighted power and the peak are relative to 0 dB SPL.
    pub(crate) fn note_exposure(&self, worn: bool, seconds: f32, power: f32, peak: f32) {
        let exposure = &self.0.exposures[usize::from(worn)];
        for (sum, more) in [(&exposure.seconds, seconds), (&exposure.energy, seconds * power)] {
            // If the dose has just been forgotten, this block is left out.
            let before = sum.load(Relaxed);
            sum.compare_exchange(before, (f64::from_bits(before) + f64::from(more)).to_bits(), Relaxed, Relaxed).ok();
        }
        exposure.peak.fetch_max(peak.to_bits(), Relaxed);
    }
}

impl fmt::Display for Dose {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { seconds, average_dba, peak_db, daily_percent } = self;
        write!(
            formatter,
            "{average_dba:.0} dBA on average over {:.1} minutes, with a peak of {peak_db:.0} dB: \
             {daily_percent:.2}% of a day's allowance",
            seconds / 60.0
        )
    }
}
