use cyclorama_speech::SpokenClause;
use protocol::{ClauseId, ClauseKind, ClauseRequest, Effort, Prosody};

use super::SENTENCE;
use super::measure::{Spectrum, pitch, pitches, quantile};
use crate::{request, synthesiser, voices};

#[test]
fn every_two_voices_differ_in_pitch_or_spectrum() {
    let (mut synthesiser, voices) = (synthesiser(), voices());
    let measure = |name| {
        let clause = synthesiser.synthesise(&request(name, SENTENCE)).unwrap();
        let (pitch_hz, meant_hz) = (100.0 * (pitch(&clause) / 12.0).exp2(), voices.get(name).unwrap().pitch_hz());
        println!("{name}: {pitch_hz:.0} Hz, {:.2} s", clause.timing.duration.seconds());
        assert!((0.88..1.14).contains(&(pitch_hz / meant_hz)), "{name} is meant to be at {meant_hz} Hz");
        (name, pitch(&clause), Spectrum::of(&clause))
    };
    let measured: Vec<_> = voices.names().map(measure).collect();
    let mut pairs = Vec::new();
    for (index, a) in measured.iter().enumerate() {
        pairs.extend(measured[..index].iter().map(|b| ((a.1 - b.1).abs(), a.2.distance_db(&b.2), a.0, b.0)));
    }
    pairs.sort_by(|a, b| a.0.hypot(a.1).total_cmp(&b.0.hypot(b.1)));
    pairs.iter().for_each(|(pitch, spectrum, a, b)| println!("{a}, {b}: {pitch:.1} semitones, {spectrum:.1} dB"));
    assert!(pairs.iter().all(|pair| pair.0 >= 1.5 || pair.1 >= 2.0));
}

fn vowel_share(clause: &SpokenClause) -> f64 {
    let vowels = clause.phonemes.iter().filter(|it| it.text.starts_with(|letter| "aeiouæɐɑɒɔəɛɜɪʊʌ".contains(letter)));
    vowels.map(|vowel| (vowel.end - vowel.start).seconds()).sum::<f64>() / clause.timing.duration.seconds()
}

#[test]
fn each_step_of_effort_is_higher_sharper_more_open_and_longer_in_its_vowels() {
    let mut synthesiser = synthesiser();
    for voice in ["deep-man", "woman-2"] {
        let measures = [Effort::Normal, Effort::Raised, Effort::Loud, Effort::Shout].map(|effort| {
            let clause = synthesiser.synthesise(&ClauseRequest { effort, ..request(voice, SENTENCE) }).unwrap();
            let spectrum = Spectrum::of(&clause);
            [pitch(&clause), spectrum.tilt_db(), spectrum.low_centre_hz(), vowel_share(&clause) as f32]
        });
        println!("{voice}: pitch in semitones, tilt in dB, low centre in Hz, share of vowels: {measures:.2?}");
        for (index, least_change) in [5.0, 6.0, 50.0, 0.04].into_iter().enumerate() {
            assert!(measures.iter().map(|measures| measures[index]).is_sorted(), "{voice}: measure {index}");
            assert!(measures[3][index] - measures[0][index] > least_change, "{voice}: measure {index}");
        }
    }
}

#[test]
fn each_part_of_prosody_is_heard() {
    let (mut synthesiser, none) = (synthesiser(), Prosody::default());
    let mut say = |prosody| synthesiser.synthesise(&ClauseRequest { prosody, ..request("woman-1", SENTENCE) }).unwrap();
    let plain = say(none);
    let range = |clause: &SpokenClause| quantile(&pitches(clause), 0.85) - quantile(&pitches(clause), 0.15);
    let ending = |clause: &SpokenClause| quantile(pitches(clause).rchunks(10).next().unwrap(), 0.5) - pitch(clause);
    let tilt = |clause: &SpokenClause| Spectrum::of(clause).tilt_db();

    let hasty = say(Prosody { haste: 0.2, ..none });
    assert!((1.18..1.22).contains(&(plain.samples.len() as f32 / hasty.samples.len() as f32)));
    assert!((pitch(&hasty) - pitch(&plain)).abs() < 0.7);
    let high = say(Prosody { pitch_semitones: 3.0, ..none });
    assert!((2.3..3.7).contains(&(pitch(&high) - pitch(&plain))));
    assert!(Spectrum::of(&high).distance_db(&Spectrum::of(&plain)) < 2.0, "the formants have moved");
    assert!(range(&say(Prosody { liveliness: -1.0, ..none })) < 0.6 * range(&plain));
    assert!(tilt(&say(Prosody { tension: 1.0, ..none })) > tilt(&plain) + 2.0);
    assert!(ending(&say(Prosody { command: 1.0, ..none })) < ending(&plain) - 1.0);
    let flat = Prosody { liveliness: -1.0, ..none };
    let shaking = |clause: &SpokenClause| {
        quantile(&pitches(clause).windows(4).map(|four| (four[3] - four[0]).abs()).collect::<Vec<_>>(), 0.5)
    };
    assert!(shaking(&say(Prosody { tremor: 1.0, ..flat })) > 1.3 * shaking(&say(flat)));

    let wild =
        Prosody { haste: -1.0, pitch_semitones: 1e9, tremor: -4.0, tension: 7.0, liveliness: -9.0, command: 3.0 };
    assert!(say(wild).samples.iter().all(|sample| sample.abs() <= 1.0));
}

#[test]
fn wordless_sounds_are_quiet_varied_and_in_the_speaker_s_pitch() {
    let mut synthesiser = synthesiser();
    let mut make = |voice, sound, number| {
        synthesiser.synthesise(&ClauseRequest {
            kind: ClauseKind::Vocal,
            clause: ClauseId(number),
            ..request(voice, sound)
        })
    };
    for sound in ["sigh", "gasp", "sob", "groan"] {
        let clause = make("woman-2", sound, 0).unwrap();
        let rms = super::rms(&clause, Default::default(), clause.timing.duration);
        assert!(
            (0.02..0.08).contains(&rms) && (250..2500).contains(&clause.timing.duration.millis()),
            "{sound}: {rms}"
        );
        assert!(!clause.phonemes.is_empty() && clause != make("woman-2", sound, 1).unwrap());
    }
    let [man, child, sob] = [("man-1", "groan"), ("child", "groan"), ("child", "sob")]
        .map(|(voice, sound)| pitch(&make(voice, sound, 0).unwrap()));
    assert!(man + 10.0 < child && child + 4.0 < sob, "{man} {child} {sob}");
    assert!(make("child", "yawn", 0).unwrap_err().to_string().contains("`yawn`"));
}

#[test]
fn another_language_is_said_with_its_own_sounds() {
    let mut synthesiser = synthesiser();
    let mut say = |code: &str| {
        let kind = ClauseKind::Foreign(code.into());
        synthesiser.synthesise(&ClauseRequest { kind, ..request("woman-2", "Hvala, ljudi!") })
    };
    let clause = say("bs").unwrap();
    assert_eq!(clause.phonemes.iter().map(|phoneme| &*phoneme.text).collect::<String>(), "hvʌlʌljuːdɪ");
    assert!(clause.timing.words.iter().all(|word| super::rms(&clause, word.start, word.end) > 0.02));
    assert!(say("zz").unwrap_err().to_string().contains("does not exist"));
}
