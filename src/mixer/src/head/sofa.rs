use std::io::Read;
use std::path::Path;

use realfft::num_complex::Complex;
use sofar::reader::{Filter, OpenOptions, Sofar};

use super::minimum_phase::Shaper;
use super::{Response, Responses, directions};

const MAX_MIB: u64 = 256;
const MAX_TAPS: usize = 16_384;
const RATES: std::ops::RangeInclusive<f32> = 16_000.0..=192_000.0;
/// The brain compares the ears' timing below about this.
const TIMING_HZ: f32 = 1500.0;

pub(super) fn read(path: &Path) -> Result<Responses, String> {
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path).and_then(|file| file.take((MAX_MIB << 20) + 1).read_to_end(&mut bytes));
    if read.map_err(|cause| format!("cannot be read: {cause}"))? as u64 > MAX_MIB << 20 {
        return Err(format!("is larger than the limit of {MAX_MIB} MiB"));
    }
    let name = path.canonicalize().unwrap_or(path.into()).file_name().unwrap_or_default().display().to_string();
    let responses = std::panic::catch_unwind(|| {
        // No rate differs from NaN, so the file keeps its own. Neighbours are not used, so they are sought coarsely.
        let mut options = OpenOptions::new();
        options.sample_rate(f32::NAN).normalized(false).neighbor_angle_step(45.0).neighbor_radius_step(10.0);
        let sofa =
            options.open_data(&bytes).map_err(|cause| format!("is not a SOFA file that can be read: {cause}"))?;
        responses(&sofa, name)
    });
    responses.unwrap_or_else(|_| Err("is damaged".into()))
}

fn responses(sofa: &Sofar, name: String) -> Result<Responses, String> {
    let (sample_rate, taps) = (sofa.sample_rate(), sofa.filter_len());
    if sofa.hrtf().r() != 2 || !(1..=MAX_TAPS).contains(&taps) || !RATES.contains(&sample_rate) {
        return Err(format!("must hold two ears' impulse responses, of up to {MAX_TAPS} samples at 16 to 192 kHz"));
    }
    let shaper = Shaper::new((2 * taps).next_power_of_two().max(1024));
    let (bin_hz, mut filter) = (sample_rate / shaper.size() as f32, Filter::new(taps));
    let mut response = |direction: glam::Vec3| {
        // SOFA has X ahead, Y to the left and Z up. Of several distances, the one nearest this is taken.
        let at = direction * 2.0;
        sofa.filter_nointerp(-at.z, -at.x, at.y, &mut filter);
        let spectra = [&filter.left, &filter.right].map(|ear| shaper.spectrum(ear));
        let ears = spectra.each_ref().map(|ear| ear.iter().map(|bin| bin.norm()).collect::<Vec<_>>());
        let [left, right] = [0, 1].map(|ear| delay_in_samples(&shaper, &spectra[ear], &ears[ear], bin_hz));
        Response { ears, interaural_s: (right - left) / sample_rate + filter.rdelay - filter.ldelay }
    };
    let directions: Vec<Response> = directions().iter().map(|one| response(one.direction())).collect();
    let is_sound = |gains: &Vec<f32>| gains.iter().map(|gain| gain * gain).sum::<f32>().is_normal();
    if !directions.iter().all(|response| response.interaural_s.is_finite() && response.ears.iter().all(is_sound)) {
        return Err("has responses that are silent or not numbers".into());
    }
    Ok(Responses { name, bin_hz, directions })
}

/// The delay at which the response without delay is most like the measured one.
fn delay_in_samples(shaper: &Shaper, measured: &[Complex<f32>], gains: &[f32], bin_hz: f32) -> f32 {
    let undelayed = shaper.spectrum(&shaper.response(|bin| gains[bin]));
    let weight = |bin: usize| 1.0 / (1.0 + (bin as f32 * bin_hz / TIMING_HZ).powi(6));
    let products = measured.iter().zip(undelayed).enumerate().map(|(bin, (a, b))| a * b.conj() * weight(bin));
    let mut likeness = shaper.samples(products);
    let size = likeness.len();
    likeness.rotate_right(size / 4);
    // Some rigs invert the signal.
    let best = (1..size - 1).max_by(|&a, &b| likeness[a].abs().total_cmp(&likeness[b].abs())).unwrap_or(1);
    let [before, at, after] = [best - 1, best, best + 1].map(|lag| likeness[lag]);
    best as f32 - (size / 4) as f32 + 0.5 * (before - after) / (before - 2.0 * at + after)
}
