//! `flyover VENUE.toml FOLDER SOUND LEVEL_DB OCTAVE_DB…` has a line spoken from 2 m at many moments while a built-in
//! sound flies over. The line is `FOLDER/line.f32`, at 48 kHz. For each moment it writes the venue's channels to a
//! file there, and prints the moment, the intelligibility that a character would find, and the file's path.

use std::error::Error;
use std::path::Path;

use acoustics::{End, OCTAVES, Spectrum, at_listener, intelligibility};
use cyclorama_mixer::{OfflineMixer, Setup, SoundBook};
use glam::Vec3;
use protocol::{ClauseId, Effort, Phase, Snapshot, SoundState, TICK, Time, Viewpoint, VoiceState};
use stage::Stage;
use textfile::TextFile;
use venue::Venue;

const HEIGHT_M: f32 = 30.0;
const SPEED_M_PER_S: f32 = 50.0;
const EARS: Vec3 = Vec3::new(0.0, 1.6, 0.0);
const MOUTH: Vec3 = Vec3::new(0.0, 1.6, -2.0);
/// Each take starts this long before its line, when the flight has long been audible.
const LEAD_IN: Time = Time::from_secs(1);
const FIRST: Time = Time::from_secs(20);

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [venue, folder, name, level_db, shape_db @ ..] = &arguments[..] else {
        return Err("usage: flyover VENUE.toml FOLDER SOUND LEVEL_DB OCTAVE_DB…".into());
    };
    let shape_db: Vec<f32> = shape_db.iter().map(|level| level.parse()).collect::<Result<_, _>>()?;
    let shape_db: [f32; OCTAVES] = shape_db.try_into().map_err(|_| "expected eight octaves")?;
    let (level_db, folder, stage) = (level_db.parse()?, Path::new(folder), Stage::default());
    let bytes = std::fs::read(folder.join("line.f32"))?;
    let line: Vec<f32> = bytes.as_chunks().0.iter().map(|&sample| f32::from_le_bytes(sample)).collect();
    let book = SoundBook::parse(&TextFile::new("sounds.toml", include_str!("../../../audio/sounds.toml")))?;
    let sounds = book.load(|path| Err(format!("there is no {path}")))?;
    let setup = Setup::new(&Venue::parse(&TextFile::read(venue.as_ref())?)?, &stage, sounds);

    let started = FIRST + LEAD_IN;
    let ends = started + Time::from_seconds(line.len() as f64 / f64::from(OfflineMixer::SAMPLE_RATE));
    let (ears, mut mixer) = (End { position: EARS, facing: Some(Vec3::NEG_Z) }, OfflineMixer::new(setup));
    let speech = at_listener(&stage, Spectrum::of_speech(Effort::Raised), End { position: MOUTH, facing: None }, ears);
    for overhead_in_s in (-30..=30).step_by(2) {
        let clause = ClauseId(0);
        mixer.add_clause(clause, &line, OfflineMixer::SAMPLE_RATE);
        let (mut bytes, mut noise, mut steps, mut t) = (Vec::new(), Spectrum::default(), 0.0, FIRST);
        while t < ends + TICK {
            let along_m = SPEED_M_PER_S * ((t.seconds() - started.seconds()) as f32 - overhead_in_s as f32);
            let position = Vec3::new(0.0, HEIGHT_M, along_m);
            let sound = SoundState {
                instance: 0,
                sound: name.as_str().into(),
                started: Time::ZERO,
                position: Some(position),
                level_db,
            };
            let voice =
                VoiceState { clause, who: "a".into(), started, position: MOUTH, effort: Effort::Raised, radio: false };
            let (voices, sounds, viewpoint) =
                (vec![voice], vec![sound], Viewpoint { position: EARS, ..Viewpoint::default() });
            let samples =
                mixer.step(&Snapshot { t, phase: Phase::Running, viewpoint, voices, sounds, ..Snapshot::default() });
            if t > started {
                bytes.extend(samples.iter().flat_map(|sample| sample.to_le_bytes()));
                noise +=
                    at_listener(&stage, Spectrum::of_sound(shape_db, level_db), End { position, facing: None }, ears);
                steps += 1.0;
            }
            t += TICK;
        }
        let path = folder.join(format!("take{overhead_in_s}.f32"));
        std::fs::write(&path, bytes)?;
        println!(
            "{overhead_in_s} {} {} {}",
            intelligibility(speech, noise * (1.0 / steps)),
            mixer.channels(),
            path.display()
        );
    }
    Ok(())
}
