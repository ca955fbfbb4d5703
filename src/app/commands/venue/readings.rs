//! From what a sound level meter reads to a venue's calibration and trims.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use venue::{CALIBRATION_DB, Sound};

/// The last for each loudspeaker or ear, in this session.
#[derive(Default)]
pub struct Readings(BTreeMap<usize, f32>);

impl Readings {
    pub fn of(&self, loudspeaker: usize) -> Option<f32> {
        self.0.get(&loudspeaker).copied()
    }

    /// Gives the key under `[sound]` that is to change, and its value.
    pub fn take(&mut self, sound: &Sound, loudspeaker: usize, level_db: f32) -> Result<(String, f32)> {
        let (least, most) = CALIBRATION_DB.into_inner();
        ensure!(CALIBRATION_DB.contains(&level_db), "a reading is from {least} to {most} dB, not {level_db}");
        let all = sound.layout.loudspeakers();
        let change = match all.get(loudspeaker) {
            // The ceilings must hold for the louder ear.
            None => {
                let other_ear = self.0.range(all.len()..).find(|(ear, _)| **ear != loudspeaker);
                let key = if all.is_empty() { "calibration-db" } else { "headphones.calibration-db" };
                (key.into(), other_ear.map_or(level_db, |(_, other_db)| level_db.max(*other_db)))
            }
            // The others were matched to what it read before, so they are to be measured again.
            Some(_) if all.iter().position(|one| !one.subwoofer) == Some(loudspeaker) => {
                self.0.retain(|&measured, _| measured >= all.len());
                ("calibration-db".into(), level_db)
            }
            Some(one) => {
                let wanted_db = sound.calibration_db.context("measure the first loudspeaker first")?;
                (format!("loudspeakers.{loudspeaker}.trim-db"), one.trim_db + wanted_db - level_db)
            }
        };
        self.0.insert(loudspeaker, level_db);
        Ok(change)
    }
}

#[cfg(test)]
mod tests {
    use textfile::TextFile;

    use super::*;

    #[test]
    fn headphones_are_calibrated_by_their_louder_ear() {
        let sound = venue::Venue::parse(&TextFile::new("desk", "name = 'desk'")).unwrap().sound;
        let mut readings = Readings::default();
        readings.take(&sound, 0, 85.0).unwrap();
        assert_eq!(readings.take(&sound, 1, 70.0).unwrap(), ("calibration-db".into(), 85.0));
        assert_eq!(readings.take(&sound, 0, 72.0).unwrap().1, 72.0);
        assert!(readings.take(&sound, 0, 7.0).is_err());
    }
}
