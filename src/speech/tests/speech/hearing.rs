use cyclorama_speech::{Endpointer, Error, Heard, MicrophoneMode, utterances_in};

use crate::{cough, noise, recording};

/// A short phrase with the quiet at either end cut off.
fn phrase(name: &str) -> Vec<f32> {
    let samples = recording(name);
    let loud = |sample: &f32| sample.abs() > 0.03;
    samples[samples.iter().position(loud).unwrap()..samples.iter().rposition(loud).unwrap()].to_vec()
}

/// Two phrases in a quiet room, at 48 kHz.
fn two_phrases(first: &str, second: &str, pause_ms: usize, gain: f32) -> Vec<f32> {
    let speech =
        [vec![0.0; 16_000], phrase(first), vec![0.0; 16 * pause_ms], phrase(second), vec![0.0; 24_000]].concat();
    speech.iter().zip(noise(speech.len(), 0.001)).flat_map(|(sample, hiss)| [sample * gain + hiss; 3]).collect()
}

fn hear(samples: &[f32], piece: usize) -> Vec<Heard> {
    let mut endpointer = Endpointer::new(48_000, MicrophoneMode::Open).unwrap();
    samples.chunks(piece).flat_map(|piece| endpointer.push(piece)).collect()
}

/// As when the words so far always make a whole order.
fn hear_eagerly(samples: &[f32]) -> Vec<Heard> {
    let (mut endpointer, mut heard) = (Endpointer::new(48_000, MicrophoneMode::Open).unwrap(), Vec::new());
    for piece in samples.chunks(480) {
        heard.extend(endpointer.push(piece));
        heard.extend(endpointer.may_finish().then(|| endpointer.finish()).flatten());
    }
    heard
}

fn outline(heard: &[Heard]) -> String {
    let letter = |heard: &Heard| match heard {
        Heard::Onset => Some('<'),
        Heard::Pause(_) | Heard::Resumed => None,
        Heard::Utterance { .. } => Some('>'),
        Heard::Abandoned => Some('x'),
    };
    heard.iter().filter_map(letter).collect()
}

#[test]
fn a_pause_of_400_ms_does_not_split_and_a_long_one_does() {
    for (first, second) in [("cards/001", "cards/003"), ("cards/003", "cards/002"), ("cards/002", "cards/004")] {
        for gain in [1.0, 0.1, 0.03] {
            assert_eq!(outline(&hear_eagerly(&two_phrases(first, second, 400, gain))), "<>", "{first} at {gain}");
            assert_eq!(outline(&hear(&two_phrases(first, second, 1300, gain), 480)), "<><>", "{first} at {gain}");
        }
    }
}

#[test]
fn neither_the_size_of_buffers_nor_a_bad_sample_matters() {
    let mut samples = two_phrases("cards/001", "cards/003", 400, 1.0);
    samples[100..103].copy_from_slice(&[f32::NAN, f32::INFINITY, 1e30]);
    assert_eq!(outline(&hear(&samples, 7)), "<>");
    assert!(hear(&samples, 7) == hear(&samples, usize::MAX));
}

#[test]
fn an_empty_recording_is_silent_and_an_absurd_rate_is_refused() {
    assert_eq!(utterances_in(&[], 44_100), Ok(Vec::new()));
    assert_eq!(utterances_in(&[0.0], 0), Err(Error::SampleRate(0)));
}

#[test]
fn coughs_begin_no_utterance() {
    for seed in 0..12 {
        let sound = [vec![0.0; 8000], cough(seed), vec![0.0; 2400], cough(seed + 1), vec![0.0; 16_000]].concat();
        let sound = sound.iter().zip(noise(sound.len(), 0.001)).flat_map(|(sample, hiss)| [sample + hiss; 3]);
        assert_eq!(outline(&hear(&Vec::from_iter(sound), 480)), "", "{seed}");
    }
}

#[test]
fn a_plain_echo_is_cancelled_and_a_voice_above_it_is_heard() {
    let played =
        ["0870", "0890"].map(|clip| recording(&format!("librivox/sense_and_sensibility_01_austen_64kb-{clip}")));
    let played = played.concat();
    let echo = std::iter::repeat_n(0.0, 1500).chain(played.iter().map(|sample| sample * 0.2));
    let mut heard: Vec<f32> = echo.zip(noise(played.len(), 0.0001)).map(|(echo, hiss)| echo + hiss).collect();
    heard[144_000..].iter_mut().zip(phrase("cards/001")).for_each(|(sample, voice)| *sample += voice);

    let (mut endpointer, mut onsets_ms, mut left) =
        (Endpointer::new(16_000, MicrophoneMode::Open).unwrap(), vec![], vec![]);
    for (round, (played, heard)) in played.chunks(320).zip(heard.chunks(320)).enumerate() {
        endpointer.push_played(played, 16_000).unwrap();
        onsets_ms.extend(endpointer.push(heard).contains(&Heard::Onset).then_some(20 * round));
        left.extend_from_slice(endpointer.latest_sound());
    }
    assert!(matches!(onsets_ms[..], [9000..9220]), "{onsets_ms:?}");
    let energy = |samples: &[f32]| samples[80_000..140_000].iter().map(|sample| sample * sample).sum::<f32>();
    assert!(energy(&left) < 0.03 * energy(&heard), "{} of {}", energy(&left), energy(&heard));
}
