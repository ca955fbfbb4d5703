//! An OSC message as a command. Its values follow in order: first the rest of the address, then the arguments.

use protocol::Command;
use rosc::{OscMessage, OscType};
use serde_json::{Value, json};

use super::{PREFIX, controls};

#[derive(Clone, Copy, PartialEq)]
enum Field {
    Text(&'static str),
    /// It may be left out.
    Remark(&'static str),
    Number(&'static str),
    Whole(&'static str),
    Switch(&'static str),
}

use Field::{Number, Remark, Switch, Text, Whole};

/// Each address, with the command's fields.
const VERBS: [(&str, &[Field]); 42] = [
    ("start", &[]),
    ("pause", &[]),
    ("stop", &[]),
    ("panic", &[]),
    ("reset", &[]),
    ("skip", &[]),
    ("quit", &[]),
    ("prepare", &[Remark("scenario"), Remark("variant"), Remark("trainee"), Remark("role")]),
    ("cue", &[Text("cue")]),
    ("hold", &[Text("cue")]),
    ("release", &[Text("cue")]),
    ("disable", &[Text("cue")]),
    ("enable", &[Text("cue")]),
    ("schedule", &[Text("cue"), Number("after")]),
    ("unschedule", &[Text("cue")]),
    ("say", &[Text("text"), Remark("effort")]),
    ("talk", &[Switch("down")]),
    ("bml", &[Text("who"), Text("bml")]),
    ("place", &[Text("kind"), Number("x"), Number("z"), Remark("what")]),
    ("set", &[Text("fact"), Text("value")]),
    ("temper", &[Text("who"), Text("quality"), Number("value")]),
    ("speak", &[Text("who"), Text("text"), Remark("to")]),
    ("take-over", &[Text("who")]),
    ("hand-back", &[Text("who")]),
    ("choose", &[Text("who"), Whole("line")]),
    ("add", &[Text("who")]),
    ("remove", &[Text("who")]),
    ("unseat", &[Text("who")]),
    ("reseat", &[]),
    ("wizard", &[Switch("on")]),
    ("approve", &[Remark("text")]),
    ("discard", &[]),
    ("bookmark", &[Remark("text")]),
    ("note", &[Text("text")]),
    ("rate", &[Whole("rating"), Remark("text")]),
    ("fader", &[Text("bus"), Number("gain_db")]),
    ("review", &[Text("recording")]),
    ("seek", &[Number("t")]),
    ("speed", &[Number("times")]),
    ("view", &[Text("from"), Remark("who")]),
    ("retry", &[Text("recording"), Number("t")]),
    ("command", &[Text("json")]),
];

pub fn verbs() -> impl Iterator<Item = &'static str> {
    VERBS.iter().map(|(verb, _)| *verb).chain(controls::VERBS)
}

pub fn number_of(argument: &OscType) -> Option<f64> {
    let number = match *argument {
        OscType::Int(value) => f64::from(value),
        OscType::Long(value) => value as f64,
        OscType::Float(value) => f64::from(value),
        OscType::Double(value) => value,
        OscType::Bool(value) => f64::from(value),
        _ => return None,
    };
    (number as f32).is_finite().then_some(number)
}

/// A button's release gives no command.
pub fn command_of(message: &OscMessage) -> Result<Option<Command>, String> {
    let address = message.addr.as_str();
    let path = address
        .strip_prefix(PREFIX)
        .or_else(|| address.strip_prefix('/').filter(|bare| ["pause", "stop", "panic"].contains(bare)))
        .ok_or("addresses begin with /cyclorama/")?;
    let numbers: Option<Vec<f32>> = message.args.iter().map(|it| number_of(it).map(|it| it as f32)).collect();
    if let Some(control) = controls::control_of(path, numbers.as_deref()) {
        return Ok(Some(Command::Control(control?)));
    }
    let mut parts = path.split('/');
    let verb = parts.next().unwrap_or_default();
    let unknown = || format!("the commands are {}", verbs().collect::<Vec<_>>().join(", "));
    let (_, fields) = VERBS.iter().find(|(known, _)| *known == verb).ok_or_else(unknown)?;
    let mut values: Vec<OscType> = parts.map(OscType::from).collect();
    let wants_number = matches!(fields.get(values.len()), Some(Number(_) | Whole(_) | Switch(_)));
    match numbers.as_deref() {
        Some([_]) if !wants_number && number_of(&message.args[0]) == Some(0.0) => return Ok(None),
        Some([_]) if !wants_number => {}
        _ => values.extend(message.args.iter().cloned()),
    }
    let mut command = filled(fields, &values).ok_or_else(|| usage(fields))?;
    command["command"] = verb.into();
    let parsed = match command["json"].as_str() {
        Some(json) => serde_json::from_str(json),
        None => serde_json::from_value(command),
    };
    parsed.map(Some).map_err(|cause| cause.to_string())
}

fn filled(fields: &[Field], values: &[OscType]) -> Option<Value> {
    let number = |value: &OscType| match value {
        OscType::String(text) => number_of(&OscType::Double(text.parse().ok()?)),
        _ => number_of(value),
    };
    let mut command = json!({});
    for (index, field) in fields.iter().enumerate() {
        let (name, value) = match (*field, values.get(index)) {
            (Remark(_), None) => continue,
            (Text(name) | Remark(name), Some(OscType::String(text))) => (name, json!(text)),
            (Number(name), Some(value)) => (name, json!(number(value)?)),
            (Whole(name), Some(value)) => (name, json!(number(value)?.round() as i64)),
            (Switch(name), Some(value)) => (name, json!(number(value)? != 0.0)),
            _ => return None,
        };
        command[name] = value;
    }
    (values.len() <= fields.len()).then_some(command)
}

fn usage(fields: &[Field]) -> String {
    let word = |field: &Field| match field {
        Text(name) => format!("{name} (a string)"),
        Remark(name) => format!("optionally {name} (a string)"),
        Number(name) | Whole(name) => format!("{name} (a number)"),
        Switch(name) => format!("{name} (1 or 0)"),
    };
    let words: Vec<String> = fields.iter().map(word).collect();
    format!("it takes {}", if words.is_empty() { "nothing".into() } else { words.join(", ") })
}
