//! An author's scripts lead deep into a story, where chance would seldom come.

use mind::Dice;

use super::pick;

/// What an instructor or a second player does might make a dead end that no trainee could meet.
const FOLLOWED: [&str; 10] = ["say", "interrupt", "shout", "radio", "wait", "look", "point", "goto", "use", "cue"];
const PASSED_OVER: [&str; 4] = ["expect", "snapshot", "hold", "release"];

/// The steps of each script, up to the first that is not the trainee's own.
#[derive(Default)]
pub struct Rehearsals(Vec<Vec<String>>);

impl Rehearsals {
    pub fn of<'a>(scripts: impl IntoIterator<Item = &'a str>) -> Self {
        let verb = |line: &str| line.split_whitespace().next().unwrap_or("#").to_lowercase();
        let steps_of = |script: &str| {
            let lines = script.lines().map(str::trim);
            let steps = lines.filter(|line| !verb(line).starts_with('#') && !PASSED_OVER.contains(&&*verb(line)));
            let own = steps.take_while(|line| FOLLOWED.contains(&&*verb(line)) && !line.starts_with("wait end"));
            own.map(String::from).collect::<Vec<_>>()
        };
        Self(scripts.into_iter().map(steps_of).filter(|steps| !steps.is_empty()).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The beginning of one, or about one time in five the whole.
    pub fn draw(&self, dice: &mut Dice) -> &[String] {
        let steps = pick(dice, &self.0).map_or(&[][..], |steps| steps);
        &steps[..steps.len().min(1 + dice.below(steps.len() * 5 / 4))]
    }
}
