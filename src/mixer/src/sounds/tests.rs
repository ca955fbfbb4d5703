use super::*;

fn book(text: &str) -> Result<SoundBook, Diagnostics> {
    SoundBook::parse(&TextFile::new("sounds.toml", text))
}

fn built_in() -> SoundBook {
    book(include_str!("../../../../audio/sounds.toml")).unwrap()
}

fn no_files(path: &str) -> Result<Audio, String> {
    Err(format!("there is no {path}"))
}

#[test]
fn built_in_sounds_are_level_loops_have_no_seam_and_one_shots_die_away() {
    let (book, loops) = (built_in(), ["crowd", "engine", "generator", "helicopter", "village"]);
    let bank = book.load(no_files).unwrap();
    for name in loops.into_iter().chain(["alarm", "click", "explosion", "gunfire"]) {
        let samples = &bank.get(name).unwrap().samples;
        assert_eq!(book.is_looping(name), Some(loops.contains(&name)));
        if loops.contains(&name) {
            assert!((loudest_rms(samples, samples.len()) - 0.1).abs() < 1e-3, "{name}");
            let steps: Vec<f32> = samples.windows(2).map(|pair| pair[1] - pair[0]).collect();
            assert!((samples[0] - samples[samples.len() - 1]).abs() < 4.0 * loudest_rms(&steps, 480), "{name}");
        } else {
            assert!((loudest_rms(samples, 6000) - 0.1).abs() < 1e-3, "{name}");
            assert!(loudest_rms(&samples[samples.len() - 240..], 240) < 0.002, "{name}");
        }
    }

    // The helicopter's power rises and falls 17 times a second.
    let samples = &bank.get("helicopter").unwrap().samples;
    let power: Vec<f32> = samples.chunks(240).map(|chunk| chunk.iter().map(|sample| sample * sample).sum()).collect();
    let strength = |hz: &u32| {
        let turn = |index: usize| glam::Vec2::from_angle(std::f32::consts::TAU * *hz as f32 * index as f32 / 200.0);
        power.iter().enumerate().map(|(index, &power)| turn(index) * power).sum::<glam::Vec2>().length()
    };
    assert_eq!((3..60).max_by(|a, b| strength(a).total_cmp(&strength(b))), Some(17));
}

#[test]
fn a_wavering_filtered_tone_loops_without_a_step() {
    let text = "[hum]\nloop = true\nseconds = 0.73\n[[hum.layer]]\ntone = { hz = 101.3, waver-semitones = 2 }\n\
                band-hz = [50, 400]\nswell = { hz = 3, depth-db = 6 }";
    let bank = book(text).unwrap().load(no_files).unwrap();
    let twice = bank.get("hum").unwrap().samples.repeat(2);
    assert!(twice.windows(3).all(|three| (three[0] - 2.0 * three[1] + three[2]).abs() < 1e-4));
}

#[test]
fn a_second_file_adds_and_replaces_sounds() {
    let second = TextFile::new("more.toml", "[click]\nfile = 'click.wav'\n[bell]\nfile = 'bell.ogg'");
    let book = built_in().extended(&second).unwrap();
    assert!(book.names().count() == built_in().names().count() + 1 && book.names().any(|name| name == "bell"));
    assert_eq!(book.files().collect::<Vec<_>>(), ["bell.ogg", "click.wav"]);
}

#[test]
fn a_file_is_levelled_and_a_missing_or_silent_one_is_reported_at_its_line() {
    let book = book("[bell]\nloop = false\nfile = 'bell.ogg'").unwrap();
    let steady = |level: f32| move |_: &str| Ok(Audio { samples: vec![level; 4000], sample_rate: 8000 });
    assert!((book.load(steady(0.9)).unwrap().get("bell").unwrap().samples[0] - 0.1).abs() < 1e-4);
    let missing = book.load(no_files).unwrap_err().to_string();
    assert!(missing.starts_with("sounds.toml:3: sound `bell`: `bell.ogg`: there is no bell.ogg"), "{missing}");
    assert!(book.load(steady(f32::NAN)).unwrap_err().to_string().contains("it is silent"));
}

#[test]
fn every_fault_names_its_line_and_cause() {
    let layer = |text: &str| format!("[a]\nseconds = 1\n[[a.layer]]\n{text}");
    for (text, line, cause) in [
        ("\n[a]\nloop = true".to_owned(), 2, "give a `file`, or"),
        ("[a]\nseconds = 1\nfile = 'a.wav'".into(), 3, "not both"),
        ("[a]\nseconds = 1e9".into(), 2, "from 0 to 60"),
        (layer("level-bd = 3"), 4, "did you mean `level-db`?"),
        (layer("tone = { hz = nan }"), 4, "found NaN"),
        (layer("band-hz = [0, 100]"), 4, "from 10 to 20000"),
        (layer("band-hz = [900, 100]"), 3, "[low, high]"),
        (layer("envelope = [[0.5, 1], [0.5, 0]]"), 3, "must rise"),
        (layer("pulses = { at-s = [2], decay-s = 1 }"), 3, "after the sound's end"),
        (layer("pulses = { decay-s = 1 }"), 3, "either `hz` or `at-s`"),
        (layer("pulses = { hz = 1 }"), 3, "`decay-s`"),
    ] {
        let Diagnostics(faults) = book(&text).unwrap_err();
        assert!(faults[0].line == Some(line) && faults[0].cause.contains(cause), "{faults:?}");
    }
}
