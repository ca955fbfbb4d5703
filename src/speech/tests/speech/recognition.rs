use std::f32::consts::TAU;

use cyclorama_speech::{Recogniser, RecognitionModel};

use crate::{RECORDINGS, command, cough, noise, recogniser, recording, word_errors, words};

fn word_error_rate(model: RecognitionModel) -> f32 {
    let mut recogniser = Recogniser::new(command(), model.clone(), "");
    let (mut errors, mut total) = (0, 0);
    for (folder, list) in [("librivox", "transcription"), ("cards", "cards.transcription")] {
        let list = std::fs::read_to_string(format!("{RECORDINGS}/{folder}/{list}"));
        for line in list.expect("the Debian package pocketsphinx-testdata is needed").lines() {
            let (said, name) = line.trim_start_matches("<s>").trim_end_matches(')').split_once("</s> (").unwrap();
            let heard = recogniser.transcribe_recording(&recording(&format!("{folder}/{name}")), 16_000).unwrap();
            println!("{} wrong, confidence {:.2}: {}", word_errors(said, &heard.text), heard.confidence, heard.text);
            errors += word_errors(said, &heard.text);
            total += words(said).len();
        }
    }
    let rate = errors as f32 / total as f32;
    println!("{model:?}: word error rate {:.1}% ({errors} of {total} words)", 100.0 * rate);
    rate
}

#[test]
fn word_error_rate_on_human_speech() {
    assert!(word_error_rate(RecognitionModel::Base) < 0.15);
}

#[test]
fn word_error_rate_of_the_tiny_model() {
    assert!(word_error_rate(RecognitionModel::Tiny) < 0.2);
}

#[test]
fn the_words_depend_on_neither_history_nor_level_nor_rate() {
    let (mut recogniser, speech) = (recogniser(""), recording("cards/003"));
    let first = recogniser.transcribe_recording(&speech, 16_000).unwrap();
    assert_eq!(words(&first.text), ["seven", "of", "clubs"]);
    let faint: Vec<f32> = speech.iter().flat_map(|sample| [sample * 0.003 + 0.01; 3]).collect();
    assert_eq!(words(&recogniser.transcribe_recording(&faint, 48_000).unwrap().text), words(&first.text));
    let long = ["0870", "0890"].map(|clip| recording(&format!("librivox/sense_and_sensibility_01_austen_64kb-{clip}")));
    let heard = recogniser.transcribe(long.concat()).unwrap().text;
    assert!(heard.contains("John") && heard.contains("selfish"), "{heard}");
    assert_eq!(recogniser.transcribe_recording(&speech, 16_000).unwrap(), first);
}

#[test]
fn silence_and_noise_give_no_words_even_with_a_prompt() {
    let mut recogniser = recogniser("Sergeant, secure the area. Call a medevac.");
    recogniser.expect(["Sergeant, secure the area.", "Yes.", "Thank you.", "Go, go, go!"]);
    let hiss = noise(48_000, 0.3);
    let tone = |hz: f32| (0..48_000).map(|n| (TAU * hz * n as f32 / 16_000.0).sin() * 0.3).collect::<Vec<f32>>();
    let rumble: Vec<f32> = hiss.windows(40).map(|window| window.iter().sum::<f32>() / 10.0).collect();
    let shaped = |sound: &[f32], gain: fn(usize) -> f32| sound.iter().enumerate().map(|(n, x)| x * gain(n)).collect();
    for (name, sound) in [
        ("nothing", Vec::new()),
        ("silence", vec![0.0; 48_000]),
        ("hum", tone(100.0)),
        ("beeps", shaped(&tone(440.0), |n| (n / 4000 % 2) as f32)),
        ("buzz", tone(120.0).iter().map(|sample| sample.signum() * 0.2).collect()),
        ("knocks", shaped(&rumble, |n| (-((n % 6000) as f32) / 600.0).exp())),
        ("rotor", shaped(&rumble, |n| (n / 500 % 2) as f32)),
        ("a cough", [vec![0.0; 4000], cough(1), vec![0.0; 4000]].concat()),
        ("coughs", [cough(2), vec![0.0; 2000], cough(5), vec![0.0; 2000], cough(6)].concat()),
        ("rumble", rumble),
        ("hiss", hiss),
    ] {
        assert_eq!(recogniser.transcribe_recording(&sound, 16_000).unwrap().text, "", "{name}");
        assert_eq!(recogniser.transcribe(sound).unwrap().text, "", "{name}, without the endpointer");
    }
}

#[test]
fn a_prompt_of_any_length_is_taken() {
    let prompt = "Deal the cards.\0 Ünïcode. ".repeat(500);
    let heard = recogniser(&prompt).transcribe_recording(&recording("cards/003"), 16_000).unwrap();
    assert!(heard.text.to_lowercase().contains("clubs"), "{heard:?}");
}

#[test]
fn a_named_file_is_used_and_a_bad_one_is_explained() {
    let warm_up =
        |path: &std::path::Path| Recogniser::new(command(), RecognitionModel::File(path.into()), "").warm_up();
    let whole = RecognitionModel::Base.fetch().unwrap();
    assert_eq!(warm_up(&whole), Ok(()));
    let file = tempfile::NamedTempFile::new().unwrap();
    for (bytes, cause) in
        [(&b"words"[..], "not a Whisper model"), (&std::fs::read(whole).unwrap()[..5 << 20], "incomplete")]
    {
        std::fs::write(&file, bytes).unwrap();
        let message = warm_up(file.path()).unwrap_err().to_string();
        assert!(message.contains(cause) && message.contains(file.path().to_str().unwrap()), "{message}");
    }
    assert!("bsae".parse::<RecognitionModel>().unwrap_err().contains("`base`"));
}

/// Authors make the sound files of their scripts this way.
#[test]
fn orders_spoken_by_espeak_are_heard() {
    let mut recogniser = recogniser("Sergeant, report. Is the landing zone ready? Doc, call a medevac.");
    let file = tempfile::NamedTempFile::new().unwrap();
    for text in ["Sergeant, what happened?", "Secure the landing zone.", "Call the medevac."] {
        let mut espeak = std::process::Command::new("espeak-ng");
        assert!(espeak.args(["-v", "en-us", "-s", "150", text, "-w"]).arg(file.path()).status().unwrap().success());
        let reader = hound::WavReader::open(&file).unwrap();
        let rate_hz = reader.spec().sample_rate;
        let samples: Vec<f32> = reader.into_samples::<i16>().map(|sample| sample.unwrap().into()).collect();
        let heard = recogniser.transcribe_recording(&samples, rate_hz).unwrap();
        println!("{text} was heard as {heard:?}");
        assert!(word_errors(text, &heard.text) <= 1);
    }
}

/// The clip is Cyclorama's own sound. With any context and prompt, the model says its last words again without end.
#[test]
fn speech_that_is_cut_off_in_mid_sentence_is_still_heard() {
    let reader = hound::WavReader::new(&include_bytes!("data/cut-short.wav")[..]).unwrap();
    let samples: Vec<f32> = reader.into_samples::<i16>().map(|sample| sample.unwrap().into()).collect();
    let prompt = "Sergeant, secure the area. Medic, how is the boy? Doc, look at the leg. Call a medevac. Have third squad \
                  secure the LZ and mark it with smoke. Eagle Base, this is Eagle 2-6. Send two squads to Eagle 1-6. Recon \
                  the route.";
    let heard = recogniser(prompt).transcribe_recording(&samples, 16_000).unwrap().text;
    assert!(word_errors("Roger, sir. Squad leaders, on me! First squad", &heard) <= 2, "{heard}");
}

#[test]
fn expected_sentences_settle_an_unclear_word_but_do_not_replace_other_talk() {
    let (mut recogniser, file) = (recogniser(""), tempfile::NamedTempFile::new().unwrap());
    let mut espeak = std::process::Command::new("espeak-ng");
    assert!(
        espeak
            .args(["-v", "en-us", "Doc, take care of the driver.", "-w"])
            .arg(file.path())
            .status()
            .unwrap()
            .success()
    );
    let samples: Vec<f32> =
        hound::WavReader::open(&file).unwrap().into_samples::<i16>().map(|it| it.unwrap().into()).collect();
    let unexpected = recogniser.transcribe_recording(&samples, 22_050).unwrap();
    recogniser.expect(["Doc, see to him", "Doc, take this", "Seven of us need cover", "", "Ünïcode\0 —"]);
    let expected = recogniser.transcribe_recording(&samples, 22_050).unwrap();
    assert_eq!(word_errors("Doc, take care of the driver.", &expected.text), 0, "{expected:?}");
    assert!(expected.confidence > unexpected.confidence, "{unexpected:?}");
    let other = recogniser.transcribe_recording(&recording("cards/003"), 16_000).unwrap();
    assert_eq!(words(&other.text), ["seven", "of", "clubs"]);
}
