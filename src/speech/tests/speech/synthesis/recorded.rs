use std::fs;

use cyclorama_speech::{RecordedSound, SPEECH_RATE_HZ};
use protocol::{ClauseRequest, Effort, Time};

use super::SENTENCE;
use crate::{noise, recording, request, synthesiser};

/// The truth is known, since the "recording" is another model's loud speech, with a pause put in and noise over it.
#[test]
fn words_are_found_in_another_speaker_s_sound() {
    let mut synthesiser = synthesiser();
    let truth = synthesiser.synthesise(&ClauseRequest { effort: Effort::Loud, ..request("man-6", SENTENCE) }).unwrap();
    let (pause_at, second) = (truth.timing.words[4].start - Time::from_millis(100), SPEECH_RATE_HZ as usize);
    let (before, after) = truth.samples.split_at((pause_at.seconds() * second as f64) as usize);
    let silence = vec![0.0; second];
    let clean = [&silence, before, &silence, after, &silence].concat();
    let noisy: Vec<f32> = clean.iter().zip(noise(clean.len(), 0.001)).map(|(voice, room)| 0.3 * voice + room).collect();
    let found =
        synthesiser.align(&request("deep-man", SENTENCE), RecordedSound::new(&noisy, SPEECH_RATE_HZ).unwrap()).unwrap();

    assert!((found.timing.duration.seconds() - truth.timing.duration.seconds() - 1.0).abs() < 0.15);
    let error = |(found, truth): (&protocol::TimedText, &protocol::TimedText)| {
        found.start.seconds() - truth.start.seconds() - f64::from(truth.start >= pause_at)
    };
    let mut errors: Vec<f64> = found.timing.words.iter().zip(&truth.timing.words).map(error).map(f64::abs).collect();
    errors.sort_by(f64::total_cmp);
    println!("word starts are out by {:.3} s at the median, and {:.3} s at most", errors[8], errors[15]);
    assert!(errors[8] < 0.05 && errors[14] < 0.15, "{errors:?}");
}

#[test]
fn a_person_s_words_are_timed_where_they_sound() {
    let sound = RecordedSound::new(&recording("cards/005"), 16_000).unwrap();
    let clause =
        synthesiser().align(&request("man-1", "Eight of spades, four of clubs, seven of hearts."), sound).unwrap();
    let times = clause.phonemes.iter().flat_map(|phoneme| [phoneme.start, phoneme.end]);
    assert!(times.chain([clause.timing.duration]).is_sorted());
    for word in clause.timing.words.iter().filter(|word| word.text != "of") {
        let is_likely = (150..800).contains(&(word.end - word.start).millis());
        assert!(is_likely && super::rms(&clause, word.start, word.end) > 0.03, "{word:?}");
    }
}

#[test]
fn odd_recordings_get_an_answer() {
    let fault = |samples: &[f32], rate_hz| RecordedSound::new(samples, rate_hz).unwrap_err();
    assert_eq!([fault(&[], 8000), fault(&[f32::NAN; 800], 8000)], ["is silent"; 2]);
    assert!(fault(&noise(41 * 8000, 0.1), 8000).contains("40 s") && fault(&[0.1], 0).contains("0 Hz"));
    let mut synthesiser = synthesiser();
    for (length, text) in [(1, "Go on."), (300, SENTENCE), (8000, "..."), (8000, "")] {
        let clause =
            synthesiser.align(&request("man-1", text), RecordedSound::new(&vec![0.1; length], 8000).unwrap()).unwrap();
        assert_eq!(clause.timing.words.len(), text.split_whitespace().count());
        assert!(clause.timing.words.iter().all(|word| word.end <= clause.timing.duration.max(Time::ZERO)));
    }
}

#[test]
fn a_cached_line_serves_every_style_and_a_damaged_one_is_made_again() {
    let (folder, asked) = (tempfile::tempdir().unwrap(), request("deep-man", "Yes, sir."));
    let fresh = |folder: Option<&std::path::Path>| {
        let mut synthesiser = synthesiser();
        synthesiser.cache_lines_in(folder.map(Into::into));
        synthesiser
    };
    let files = || fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().path()).collect::<Vec<_>>();
    let mut first = fresh(Some(folder.path()));
    let clause = first.synthesise(&asked).unwrap();
    assert!(first.synthesise(&ClauseRequest { effort: Effort::Shout, ..asked.clone() }).unwrap() != clause);
    let [file] = &files()[..] else { panic!("{:?}", files()) };

    // Another process takes whatever is there, so it is given another line's file.
    let (whole, mut second) = (fs::read(file).unwrap(), fresh(Some(folder.path())));
    let other = first.synthesise(&request("deep-man", "No.")).unwrap();
    fs::rename(files().iter().find(|it| *it != file).unwrap(), file).unwrap();
    assert!(second.synthesise(&asked).unwrap() == other);

    fs::write(file, &whole[..whole.len() - 2]).unwrap();
    assert!(fresh(Some(folder.path())).synthesise(&asked).unwrap() == clause);
    assert!(fs::read(file).unwrap() == whole);
    second.cache_lines_in(Some(file.join("not-a-folder")));
    assert!(second.synthesise(&asked).unwrap() == clause);
}
