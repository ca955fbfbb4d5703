use protocol::{Effort, Id, InputKind, Time};
use scenario::Scenario;
use textfile::{Diagnostic, Diagnostics, TextFile, unknown_name};

use super::expect::Expectation;
use super::{Direction, Script, instructor};

const VERBS: [&str; 15] = [
    "say",
    "interrupt",
    "shout",
    "radio",
    "speak",
    "wait",
    "look",
    "point",
    "goto",
    "use",
    "as",
    "leave",
    "snapshot",
    "expect",
    "repeat",
];
const LONGEST_WAIT_SECONDS: f64 = 86_400.0;
const MOST_LINES: usize = 50_000;
const LONGEST_STEP: usize = 4000;

impl Script {
    pub fn parse(file: TextFile, scenario: &Scenario) -> Result<Self, Diagnostics> {
        let lines = file.text.lines().count();
        if lines > MOST_LINES {
            let cause = format!("has {lines} lines, and the limit is {MOST_LINES}");
            return Err(Diagnostic::of_file(&file.name, cause).into());
        }
        let (mut steps, mut faults, mut start) = (Vec::new(), Diagnostics::default(), 0);
        for (index, line) in file.text.split('\n').enumerate() {
            match direction(without_comment(line).trim(), scenario) {
                Ok(step) => steps.extend(step.map(|step| (index + 1, step))),
                Err(cause) => faults.push_at(&file, start..start, cause),
            }
            if faults.is_full() {
                break;
            }
            start += line.len() + 1;
        }
        faults.or_value(Self { file, steps })
    }
}

/// A `#` inside a word, as in a file's name, starts no comment.
fn without_comment(line: &str) -> &str {
    let starts_comment = |&(at, _): &(usize, &str)| line[..at].chars().next_back().is_none_or(char::is_whitespace);
    line.match_indices('#').find(starts_comment).map_or(line, |(at, _)| &line[..at])
}

pub fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

pub fn unquoted(text: &str) -> &str {
    let inside = text.strip_prefix(['"', '“']).and_then(|text| text.strip_suffix(['"', '”']));
    inside.filter(|inside| !inside.contains(['"', '“', '”'])).unwrap_or(text)
}

fn direction(line: &str, scenario: &Scenario) -> Result<Option<Direction>, String> {
    let length = line.chars().count();
    if length > LONGEST_STEP {
        return Err(format!("this step has {length} characters, and the limit is {LONGEST_STEP}"));
    }
    let (verb, rest) = first_word(line);
    let verb = verb.to_lowercase();
    if verb.is_empty() {
        return Ok(None);
    }
    let instructor_s = instructor::USAGE.map(|(verb, _)| verb);
    if instructor_s.contains(&verb.as_str()) {
        return instructor::direction(&verb, rest, scenario).map(Some);
    }
    if !VERBS.contains(&verb.as_str()) {
        return Err(unknown_name("step", &verb, VERBS.into_iter().chain(instructor_s)));
    }
    if verb == "leave" {
        return if rest.is_empty() {
            Ok(Some(Direction::Input(InputKind::Leave)))
        } else {
            Err("`leave` takes nothing after it; name the role with `as`".into())
        };
    }
    if rest.is_empty() {
        return Err(format!("`{verb}` needs something after it"));
    }
    let say = |effort, waits| Direction::Say { text: unquoted(rest).into(), effort, waits };
    let target = || scenario.entities.require(rest).map(|_| Id::from(rest));
    Ok(Some(match verb.as_str() {
        "say" => say(Effort::Normal, true),
        "interrupt" => say(Effort::Normal, false),
        "shout" => say(Effort::Shout, false),
        "radio" => Direction::Radio(unquoted(rest).into()),
        "speak" => Direction::Speak(unquoted(rest).into()),
        "snapshot" => Direction::Snapshot(unquoted(rest).into()),
        "look" => Direction::Input(InputKind::Look { target: target()? }),
        "point" if first_word(rest).0 == "at" => {
            let numbers: Option<Vec<f32>> = rest.split_whitespace().skip(1).map(|word| word.parse().ok()).collect();
            let point = numbers.and_then(|numbers| <[f32; 3]>::try_from(numbers).ok()).map(glam::Vec3::from);
            Direction::PointAt(point.filter(|it| it.is_finite()).ok_or("expected `point ID` or `point at X Y Z`")?)
        }
        "point" => Direction::Input(InputKind::Point { target: target()? }),
        "goto" => Direction::Input(InputKind::Goto { target: target()? }),
        "use"
            if scenario
                .tasks
                .iter()
                .all(|(_, task)| task.by_hand.is_none() || task.by_hand != scenario.entities.find(rest)) =>
        {
            return Err(format!("no task is done by hand on `{}`", target()?));
        }
        "use" => Direction::Input(InputKind::Use { target: target()? }),
        "as" => {
            let roles = || scenario.entities.keys().filter(|&who| scenario.is_character(who));
            let role = roles().find(|&who| scenario.entities.id(who) == rest);
            Direction::As(
                role.ok_or_else(|| unknown_name("role", rest, roles().map(|who| scenario.entities.id(who).as_str())))?,
            )
        }
        "expect" => Direction::Expect(Expectation::parse(rest, scenario)?),
        "repeat" => {
            let (lines, until) =
                rest.rsplit_once(" until ").ok_or("expected `repeat WORDS | WORDS until EXPECTATION`")?;
            let lines = lines.split('|').map(|line| unquoted(line.trim()).to_owned()).collect();
            Direction::Repeat { lines, until: Expectation::parse(until.trim(), scenario)? }
        }
        _ => wait(rest, scenario)?,
    }))
}

fn wait(what: &str, scenario: &Scenario) -> Result<Direction, String> {
    Ok(match first_word(what) {
        ("quiet", "") => Direction::WaitQuiet,
        ("end", "") => Direction::WaitEnd,
        ("task", task) => Direction::WaitTask(scenario.tasks.require(task).map(|_| task.into())?),
        ("for", expectation) => Direction::WaitFor(Expectation::parse(expectation, scenario)?),
        _ => match what.parse::<f64>() {
            Ok(seconds) if (0.0..=LONGEST_WAIT_SECONDS).contains(&seconds) => {
                Direction::Wait(Time::from_seconds(seconds))
            }
            Ok(_) => return Err(format!("a wait is from 0 to {LONGEST_WAIT_SECONDS} seconds")),
            Err(_) => {
                return Err(format!(
                    "expected seconds such as 2.5, `quiet`, `task ID`, `for …` or `end`, found `{what}`"
                ));
            }
        },
    })
}
