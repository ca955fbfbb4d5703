//! Whether the samples stayed level. The first quarter fills the caches, so the second is set against the last.

use super::gauge::Sample;
use super::room::Room;
use super::turn::Tally;
use crate::commands::check::counted;

/// With fewer, a quarter is too short to tell growth from an exercise's own course.
const FEWEST_SAMPLES: usize = 120;
const FEWEST_RUNS: usize = 3;

struct Measure {
    name: &'static str,
    of: fn(&Sample) -> Option<f64>,
    /// From the second quarter's median, the most that the last quarter's may be.
    limit: fn(f64) -> f64,
}

const MEASURES: [Measure; 6] = [
    Measure { name: "memory, MB", of: |it| Some(it.megabytes), limit: |early| (early * 1.1).round() },
    Measure { name: "processes", of: |it| Some(it.processes as f64), limit: |early| early + 1.0 },
    Measure { name: "threads", of: |it| Some(it.threads as f64), limit: |early| early + 4.0 },
    Measure { name: "file handles", of: |it| Some(it.files as f64), limit: |early| early + 8.0 },
    Measure { name: "sound behind the exercise, ms", of: |it| it.sound_lag_ms, limit: |early| early + 40.0 },
    // Two steps, whatever it began with.
    Measure { name: "picture ahead of the sound, ms", of: |it| it.picture_lead_ms.map(f64::abs), limit: |_| 40.0 },
];

/// Gives the text, and what grew.
pub fn report(room: &Room, tally: &Tally, visits: usize, samples: &[Sample]) -> (String, Vec<String>) {
    let last = samples.last().cloned().unwrap_or_default();
    let mut lines = vec![
        format!("The room was ready {:.1} s after it started.", room.ready_after.as_secs_f32()),
        format!(
            "{} in {:.1} min, of which {} came to an ending: {:.0} min of exercise time, {}, {}, {} and {}.",
            counted(tally.runs, "exercise"),
            last.seconds as f64 / 60.0,
            tally.endings,
            tally.exercise_s / 60.0,
            counted(tally.lines, "line"),
            counted(tally.cues, "cue"),
            counted(tally.reviews, "review"),
            counted(visits, "console connection"),
        ),
        format!("{} opened whole. The sound had {}.", counted(tally.runs, "recording"), {
            counted(last.dropouts as usize, "gap")
        }),
    ];
    lines.extend(tally.notices.iter().map(|notice| format!("Notice: {notice}")));
    let is_long_enough = samples.len() >= FEWEST_SAMPLES && tally.runs >= FEWEST_RUNS;
    let (rows, faults) = table(samples, is_long_enough);
    lines.extend(rows);
    if !is_long_enough {
        lines.push(format!("Growth is judged only after {} min and {FEWEST_RUNS} exercises.", FEWEST_SAMPLES / 60));
    }
    (lines.join("\n"), faults)
}

fn table(samples: &[Sample], judges: bool) -> (Vec<String>, Vec<String>) {
    let mut rows = vec![format!("\n{:32}{:>8}{:>8}{:>8}{:>8}{:>8}", "median in quarter", 1, 2, 3, 4, "peak")];
    let mut faults = Vec::new();
    for Measure { name, of, limit } in MEASURES {
        let values: Vec<f64> = samples.iter().filter_map(of).collect();
        let Some(peak) = values.iter().copied().reduce(f64::max) else { continue };
        let quarter = |index: usize| {
            let from = values.len() * index / 4;
            let mut part = values[from..(values.len() * (index + 1) / 4).max(from + 1)].to_vec();
            part.sort_by(f64::total_cmp);
            part[part.len() / 2]
        };
        let [first, second, third, last] = [0, 1, 2, 3].map(quarter);
        rows.push(format!("{name:32}{first:8.0}{second:8.0}{third:8.0}{last:8.0}{peak:8.0}"));
        if judges && last > limit(second) {
            faults.push(format!("{name}: {last} in the last quarter, against a limit of {}", limit(second)));
        }
    }
    (rows, faults)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn faults_of(sample: impl Fn(usize) -> Sample) -> Vec<String> {
        table(&Vec::from_iter((0..400).map(sample)), true).1
    }

    #[test]
    fn a_leak_or_a_drift_is_found_but_not_warming_up_or_a_spike() {
        let megabytes = |at: usize| if at == 390 { 5000.0 } else { at.min(100) as f64 * 5.0 };
        assert_eq!(faults_of(|at| Sample { megabytes: megabytes(at), ..Sample::default() }), [""; 0]);
        let leak = faults_of(|at| Sample { files: 20 + at / 10, ..Sample::default() });
        assert_eq!(leak, ["file handles: 55 in the last quarter, against a limit of 43"]);
        let drift = faults_of(|at| Sample { sound_lag_ms: Some(60.0 + at as f64), ..Sample::default() });
        assert!(drift.len() == 1 && drift[0].starts_with("sound behind"), "{drift:?}");
    }
}
