mod measure;
mod recorded;
mod styles;

use cyclorama_speech::{Error, SPEECH_RATE_HZ, SpokenClause};
use protocol::Time;

use crate::{recogniser, request, synthesiser, voices, word_errors, words};

const SENTENCE: &str = "The driver is hurt, and we need to move the truck off the road before dark.";

fn rms(clause: &SpokenClause, start: Time, end: Time) -> f32 {
    let index = |time: Time| ((time.seconds() * f64::from(clause.rate_hz)) as usize).min(clause.samples.len());
    let part = &clause.samples[index(start)..index(end)];
    (part.iter().map(|sample| sample * sample).sum::<f32>() / part.len() as f32).sqrt()
}

#[test]
fn every_voice_is_intelligible() {
    let text = SENTENCE;
    let (mut synthesiser, mut recogniser, mut worst) = (synthesiser(), recogniser(""), 0);
    for voice in voices().names() {
        let clause = synthesiser.synthesise(&request(voice, text)).unwrap();
        let heard = recogniser.transcribe_recording(&clause.samples, clause.rate_hz).unwrap();
        let errors = word_errors(text, &heard.text);
        println!(
            "{voice}: {errors} of {} words wrong in {} s: {}",
            words(text).len(),
            clause.timing.duration.seconds(),
            heard.text
        );
        worst = worst.max(errors);
    }
    assert!(worst <= 2);
}

#[test]
fn short_clauses_are_mostly_intelligible() {
    let (mut synthesiser, mut recogniser, mut errors, mut total) = (synthesiser(), recogniser(""), 0, 0);
    for voice in ["deep-man", "woman-1"] {
        for text in ["No.", "Go!", "Who is hurt?", "Roger, over.", "Ask her.", "Not far.", "Hold your fire!"] {
            let clause = synthesiser.synthesise(&request(voice, text)).unwrap();
            let heard = recogniser.transcribe_recording(&clause.samples, clause.rate_hz).unwrap().text;
            println!("{voice}: {text} was heard as {heard}");
            errors += word_errors(text, &heard);
            total += words(text).len();
        }
    }
    println!("short clauses: {errors} of {total} words wrong");
    assert!(errors * 4 <= total);
}

#[test]
fn a_clause_is_the_same_in_another_process_after_other_work_and_from_the_cache() {
    let (asked, mut other) = (request("deep-man", "Yes, sir."), synthesiser());
    let first = synthesiser().synthesise(&asked).unwrap();
    assert!(other.synthesise(&asked).unwrap() == first);
    other.cache_lines_in(None);
    assert!(other.synthesise(&request("young-man", "Yes, sir.")).unwrap() != first);
    assert!(other.synthesise(&asked).unwrap() == first);
}

#[test]
fn every_word_is_timed_where_it_sounds() {
    let (text, mut synthesiser) = ("Eagle 2-6 — out of the 120 men, Dr. Lee's is best.", synthesiser());
    for voice in ["man-2", "woman-3"] {
        let clause = synthesiser.synthesise(&request(voice, text)).unwrap();
        let (duration, words) = (clause.timing.duration, &clause.timing.words);
        assert!(words.iter().map(|word| &word.text).eq(text.split_whitespace()));
        assert_eq!(duration, Time::from_seconds(clause.samples.len() as f64 / f64::from(SPEECH_RATE_HZ)));
        for parts in [words, &clause.phonemes] {
            assert!(parts.iter().flat_map(|part| [part.start, part.end]).chain([duration]).is_sorted());
        }
        for word in words.iter().filter(|word| word.text != "—") {
            assert!(rms(&clause, word.start, word.end) > 0.02, "{voice}: {word:?}");
        }
        assert!(words.windows(2).all(|pair| (pair[1].start - pair[0].end).millis() < 400), "{words:?}");
        assert!(words[6].end - words[6].start > Time::from_millis(600), "{words:?}");
        assert!(words[0].start.millis() < 100 && (duration - words[11].end).millis() < 200, "{duration:?} {words:?}");
        assert!((0.08..=0.101).contains(&rms(&clause, Time::ZERO, duration)));
    }
}

#[test]
fn cutting_at_a_word_time_leaves_the_words_before_it() {
    let clause = synthesiser().synthesise(&request("man-5", "Take the second truck back to the bridge.")).unwrap();
    let cut = (clause.timing.words[3].end.seconds() * f64::from(clause.rate_hz)) as usize;
    let heard = recogniser("").transcribe_recording(&clause.samples[..cut], clause.rate_hz).unwrap();
    assert_eq!(words(&heard.text), ["take", "the", "second", "truck"]);
}

#[test]
fn odd_requests_get_an_answer() {
    let mut synthesiser = synthesiser();
    for text in ["", "...", "?! —"] {
        let clause = synthesiser.synthesise(&request("man-1", text)).unwrap();
        assert_eq!((clause.samples.len(), clause.timing.words.len()), (0, text.split_whitespace().count()));
    }
    assert!(!synthesiser.synthesise(&request("man-1", "I")).unwrap().samples.is_empty());
    assert!(synthesiser.synthesise(&request("man-1", &"é ".repeat(400))).unwrap_err().to_string().contains("too long"));
    assert!(matches!(synthesiser.synthesise(&request("nobody", "Hello")), Err(Error::UnknownVoice(_))));
}
