//! Readings that have been made before, in memory and on disk. A reading has no style yet, so one serves every effort
//! and feeling. Nothing here fails: what cannot be read or written is made again.

use std::collections::VecDeque;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use sha2::{Digest, Sha256};

use super::{SPEECH_RATE_HZ, SpokenClause};

/// Five minutes of speech, or 29 MB. Beyond any of these limits, what was used longest ago is forgotten.
const MOST_SAMPLES_IN_MEMORY: usize = 300 * SPEECH_RATE_HZ as usize;
const MOST_IN_MEMORY: usize = 512;
const MOST_BYTES_ON_DISK: u64 = 200 << 20;
const WRITES_BETWEEN_SWEEPS: u32 = 32;
const EXTENSION: &str = "line";
const FULL_SCALE: f32 = 32768.0;

#[derive(Default)]
pub struct LineCache {
    recent: VecDeque<(PathBuf, SpokenClause)>,
    writes: u32,
}

impl LineCache {
    /// `key` holds all that the reading depends on. Without a folder nothing is kept.
    pub fn get_or_make<E>(
        &mut self,
        folder: Option<&Path>,
        key: &str,
        make: impl FnOnce() -> Result<SpokenClause, E>,
    ) -> Result<SpokenClause, E> {
        // A reading is the same whether it was stored or not.
        let make = || {
            make().map(|it| SpokenClause { samples: it.samples.iter().map(|&it| widen(narrow(it))).collect(), ..it })
        };
        let Some(folder) = folder else { return make() };
        let path = folder.join(format!("{:.32x}.{EXTENSION}", Sha256::digest(key)));
        let known =
            self.recent.iter().position(|(known, _)| *known == path).and_then(|index| self.recent.remove(index));
        let reading = match known.map(|(_, reading)| reading).or_else(|| read(&path)) {
            Some(reading) => reading,
            None => make().inspect(|reading| self.store(folder, &path, reading))?,
        };
        self.recent.push_back((path, reading.clone()));
        while self.recent.len() > MOST_IN_MEMORY
            || self.recent.iter().map(|(_, it)| it.samples.len()).sum::<usize>() > MOST_SAMPLES_IN_MEMORY
        {
            self.recent.pop_front();
        }
        Ok(reading)
    }

    fn store(&mut self, folder: &Path, path: &Path, reading: &SpokenClause) {
        let mut body = serde_json::to_vec(reading).unwrap_or_default();
        body.push(b'\n');
        body.extend(reading.samples.iter().flat_map(|&sample| narrow(sample).to_le_bytes()));
        // The checksum also tells a file that another process has not finished writing.
        fs::create_dir_all(folder).and_then(|()| fs::write(path, [&Sha256::digest(&body)[..], &body].concat())).ok();
        self.writes += 1;
        // Not at the first, which a trainee is likely to be waiting for.
        if self.writes % WRITES_BETWEEN_SWEEPS == 2 {
            sweep(folder, MOST_BYTES_ON_DISK);
        }
    }
}

fn narrow(sample: f32) -> i16 {
    (sample * FULL_SCALE).round() as i16
}

fn widen(sample: i16) -> f32 {
    f32::from(sample) / FULL_SCALE
}

fn read(path: &Path) -> Option<SpokenClause> {
    let bytes = fs::read(path).ok()?;
    let (_, body) = bytes.split_at_checked(32).filter(|(checksum, body)| Sha256::digest(body)[..] == **checksum)?;
    let (header, sound) = body.split_at(body.iter().position(|&byte| byte == b'\n')? + 1);
    let samples = sound.as_chunks().0.iter().map(|&pair| widen(i16::from_le_bytes(pair))).collect();
    File::options().write(true).open(path).and_then(|file| file.set_modified(SystemTime::now())).ok();
    Some(SpokenClause { samples, ..serde_json::from_slice(header).ok()? })
}

/// Deletes the oldest readings, and nothing else that the folder may hold.
fn sweep(folder: &Path, most_bytes: u64) {
    let about = |entry: fs::DirEntry| {
        let about = entry.metadata().ok().filter(|_| entry.path().extension().is_some_and(|it| it == EXTENSION))?;
        Some((about.modified().ok()?, about.len(), entry.path()))
    };
    let mut files: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().filter_map(about).collect();
    files.sort();
    let mut total = 0;
    for (_, size, path) in files.into_iter().rev() {
        total += size;
        if total > most_bytes {
            fs::remove_file(path).ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_sweep_keeps_the_newest_readings_and_all_other_files() {
        let (folder, names) = (tempfile::tempdir().unwrap(), ["notes.txt", "b.line", "c.line", "a.line"]);
        for (seconds, name) in (1..).zip(names) {
            let file = File::create(folder.path().join(name)).unwrap();
            file.set_len(10)
                .and_then(|()| file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(seconds)))
                .unwrap();
        }
        sweep(folder.path(), 25);
        assert_eq!(names.map(|name| folder.path().join(name).exists()), [true, false, true, true]);
    }
}
