//! The `osc` step, by which the story drives lights, fans and shakers.

use protocol::ShowValue;

use crate::Action;

const MOST_VALUES: usize = 16;
const LONGEST_MESSAGE: usize = 512;
/// OSC keeps these for patterns, bundles and types.
const RESERVED: &str = "#*,?[]{}";

/// `ADDRESS [VALUE…]`.
pub fn show(text: &str) -> Result<Action, String> {
    if text.len() > LONGEST_MESSAGE {
        return Err(format!("an OSC message is at most {LONGEST_MESSAGE} bytes long"));
    }
    let (address, mut rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
    let is_name =
        |name: &str| !name.is_empty() && name.chars().all(|it| it.is_ascii_graphic() && !RESERVED.contains(it));
    if !address.strip_prefix('/').is_some_and(|names| names.split('/').all(is_name)) {
        return Err(format!(
            "expected an OSC address such as /fans/1, in ASCII and with none of {RESERVED}, found `{address}`"
        ));
    }
    let mut values = Vec::new();
    while let Some(first) = rest.trim_start().chars().next() {
        let (value, after) = if first == '\'' || first == '"' {
            let (text, after) = rest.trim_start()[1..].split_once(first).ok_or(format!("a {first} is never closed"))?;
            (ShowValue::Text(text.into()), after)
        } else {
            let (word, after) = rest.trim().split_once(char::is_whitespace).unwrap_or((rest.trim(), ""));
            (bare_value(word)?, after)
        };
        values.push(value);
        rest = after;
    }
    if values.len() > MOST_VALUES {
        return Err(format!("an OSC message has at most {MOST_VALUES} values"));
    }
    if text.contains('\0') {
        return Err("OSC cannot carry a null character".into());
    }
    Ok(Action::Show { address: address.into(), values })
}

fn bare_value(word: &str) -> Result<ShowValue, String> {
    let number = || word.parse::<f32>().ok().filter(|number| number.is_finite() && word.contains('.'));
    (word.parse().ok().map(ShowValue::Switch))
        .or_else(|| word.parse().ok().map(ShowValue::Whole))
        .or_else(|| number().map(ShowValue::Number))
        .ok_or_else(|| format!("expected a value such as 1, 0.5, true or 'some text' in quotes, found `{word}`"))
}
