//! What the room and its child processes hold, each second.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use serde::Serialize;
use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

use super::room::Room;

const EVERY: Duration = Duration::from_secs(1);

/// A row of `samples.csv`.
#[derive(Clone, Default, Serialize)]
pub struct Sample {
    pub seconds: u64,
    pub processes: usize,
    /// Resident. Pages that processes share are counted for each.
    pub megabytes: f64,
    pub threads: usize,
    pub files: usize,
    /// These two are known while a running exercise has sound.
    pub sound_lag_ms: Option<f64>,
    pub picture_lead_ms: Option<f64>,
    pub frame_ms: Option<f64>,
    pub dropouts: u64,
}

/// The file is written as it goes, so that it is there however the soak ends.
pub fn sample(room: &Room, is_over: &AtomicBool) -> Result<Vec<Sample>> {
    let mut system = System::new().map_err(|cause| anyhow!("processes cannot be measured here: {cause}"))?;
    let (mut file, mut samples) = (csv::Writer::from_path(room.folder.join("samples.csv"))?, Vec::new());
    let began = Instant::now();
    while !is_over.load(Ordering::Relaxed) {
        let parents = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, parents);
        let mut family = vec![Pid::from_u32(room.id())];
        let mut next = 0;
        while let Some(&parent) = family.get(next) {
            let is_child = |it: &&Process| it.parent() == Some(parent) && it.thread_kind().is_none();
            family.extend(system.processes().values().filter(is_child).map(Process::pid));
            next += 1;
        }
        let wanted = ProcessRefreshKind::nothing().with_memory().with_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&family), true, wanted);
        let family: Vec<_> = family.into_iter().filter_map(|id| system.process(id)).collect();
        // If the room has gone, the trainee's turn reports it.
        let Ok(state) = room.client.get("state") else { break };
        let sample = Sample {
            seconds: began.elapsed().as_secs(),
            processes: family.len(),
            megabytes: (family.iter().map(|it| it.memory()).sum::<u64>() as f64 / 1e6).round(),
            threads: family.iter().map(|it| 1 + it.tasks().map_or(0, |others| others.len())).sum(),
            files: family.iter().filter_map(|it| it.open_files()).sum(),
            sound_lag_ms: state["health"]["sync"]["sound_lag_ms"].as_f64(),
            picture_lead_ms: state["health"]["sync"]["picture_lead_ms"].as_f64(),
            frame_ms: state["health"]["frame_ms"].as_f64(),
            dropouts: state["sound"]["dropouts"].as_u64().unwrap_or(0),
        };
        file.serialize(&sample)?;
        file.flush()?;
        samples.push(sample);
        std::thread::sleep(EVERY);
    }
    Ok(samples)
}
