//! Brings an author's IPA, and the sounds of other languages, to the sounds that the English models have learnt.

use super::espeak::without_stress;

const VOWELS: &str = "aeiouyæøœɐɑɒɔɘəɚɛɜɝɞɤɨɪɯɵɶʉʊʌʏᵻ";
const LEARNT: &str = "abdefhijklmnopstuvwzæðŋɐɑɒɔəɛɜɡɪɹʃʊʌʒʔθˈˌː";
const DIPHTHONGS_AND_AFFRICATES: [&str; 10] = ["aɪ", "aʊ", "eɪ", "ɔɪ", "əʊ", "oʊ", "ɪə", "eə", "tʃ", "dʒ"];
/// Sounds that the models have not learnt, and the nearest that they have.
const NEAREST: [(&str, &str); 28] = [
    ("rɾɽʀʁɻɺ", "ɹ"),
    ("gɢɣɠ", "ɡ"),
    ("xχçħɦʜ", "h"),
    ("ɕʂ", "ʃ"),
    ("ʑʐ", "ʒ"),
    ("ʋβⱱ", "v"),
    ("ɸ", "f"),
    ("ʎ", "lj"),
    ("ɲ", "nj"),
    ("ɫɭɬɮʟ", "l"),
    ("ɳɴ\u{303}", "n"),
    ("ɱ", "m"),
    ("cq", "k"),
    ("ʈ", "t"),
    ("ɖɗ", "d"),
    ("ɓ", "b"),
    ("ɟʤ", "dʒ"),
    ("ʧ", "tʃ"),
    ("ʦ", "ts"),
    ("ʝʲ", "j"),
    ("ɥɰʍ", "w"),
    ("ʕ", "ʔ"),
    ("yʉɯ", "u"),
    ("ʏɵɤ", "ʊ"),
    ("øœɝɞɶ", "ɜ"),
    ("ɨᵻ", "ɪ"),
    ("ɘɚ", "ə"),
    (":ˑ", "ː"),
];
/// They add nothing that the models could say.
const IGNORED: &str = ".-‿ʰʷˠˤ˞";

pub fn is_vowel(letter: char) -> bool {
    VOWELS.contains(letter)
}

fn nearest(letter: char) -> Option<String> {
    let replacement = NEAREST.iter().find(|(others, _)| others.contains(letter)).map(|(_, learnt)| (*learnt).into());
    let is_ignored = IGNORED.contains(letter) || ('\u{300}'..='\u{36f}').contains(&letter);
    replacement.or(LEARNT.contains(letter).then(|| letter.into())).or(is_ignored.then(String::new))
}

/// A phoneme as espeak-ng gives it for another language.
pub fn from_abroad(phoneme: &str) -> String {
    // English has these vowels only as long ones, or as halves of diphthongs.
    let pure = match without_stress(phoneme) {
        "a" | "æ" => "ʌ",
        "e" => "ɛ",
        "o" => "ɒ",
        "i" => "iː",
        "u" => "uː",
        _ => {
            return phoneme
                .chars()
                .filter_map(|letter| nearest(letter).or((letter == ' ').then(|| " ".into())))
                .collect();
        }
    };
    phoneme.replace(without_stress(phoneme), pure)
}

/// The phonemes of a word in IPA. The fault is the first letter that is not IPA.
pub fn phonemes_in(word: &str) -> Result<Vec<String>, char> {
    let (mut phonemes, mut stress) = (Vec::<String>::new(), None);
    for written in word.replace(['\'', '’'], "ˈ").chars() {
        for letter in nearest(written).ok_or(written)?.chars() {
            let is_joined = |last: &&mut String| {
                let joined = format!("{}{letter}", without_stress(last));
                letter == 'ː' || (stress.is_none() && DIPHTHONGS_AND_AFFRICATES.contains(&joined.as_str()))
            };
            if matches!(letter, 'ˈ' | 'ˌ') {
                stress = Some(letter);
            } else if let Some(last) = phonemes.last_mut().filter(is_joined) {
                last.push(letter);
            } else {
                // Dictionaries mark stress before the syllable, and espeak-ng before its vowel.
                phonemes.push(stress.take_if(|_| is_vowel(letter)).into_iter().chain([letter]).collect());
            }
        }
    }
    Ok(phonemes)
}

/// What is wrong with a pronunciation that is given between slashes. A respelling is never at fault.
pub fn pronunciation_fault(aloud: &str) -> Option<String> {
    let Some(inside) = aloud.strip_prefix('/')?.strip_suffix('/').filter(|inside| inside.contains(is_vowel)) else {
        return Some("IPA goes between two slashes and needs a vowel, as in \"/ˈtuːzlə/\"".into());
    };
    let stray = inside.split_whitespace().find_map(|word| phonemes_in(word).err())?;
    Some(format!("`{stray}` is not a letter of IPA that the voices can say"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dictionary_s_ipa_becomes_the_model_s() {
        assert_eq!(phonemes_in("ˌsarə'jeɪ.vo:").unwrap(), ["s", "ˌa", "ɹ", "ə", "j", "ˈeɪ", "v", "oː"]);
        assert_eq!(["ˈo", "tɕ", "ʎ", " "].map(from_abroad), ["ˈɒ", "tʃ", "lj", " "]);
        assert_eq!(["tooz-la", "/ˈtuzla/"].map(pronunciation_fault), [None, None]);
        assert!(pronunciation_fault("/Tuzla/").unwrap().starts_with("`T` is not"));
        assert!(pronunciation_fault("/tuzla").is_some());
    }
}
