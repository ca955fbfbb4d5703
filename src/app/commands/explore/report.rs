//! Words a survey for the author.

use std::cmp::Reverse;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use debrief::clock;
use runner::explore::{Content, Group, Outcome, Run, Survey};

use super::{Keeper, counted};
use crate::content::LoadedScenario;

/// Many more would have the same few causes.
const MOST_DEAD_ENDS_LISTED: usize = 10;

pub fn report(
    survey: &Survey,
    content: &Content,
    casts: &[LoadedScenario],
    minutes: u64,
    keeper: &Keeper,
) -> Result<String> {
    let mut groups: Vec<_> = survey.outcomes.iter().collect();
    groups.sort_by_key(|(_, group)| Reverse(group.runs()));
    let (endings, dead_ends): (Vec<_>, Vec<_>) =
        groups.into_iter().partition(|(it, _)| matches!(it, Outcome::Ending(_)));
    let roles: BTreeSet<_> = casts.iter().map(|cast| cast.scenario.trainee).collect();
    let mut lines = vec![heading(survey, casts, roles.len()), String::new(), "Endings".into()];
    for (outcome, group) in endings {
        let Outcome::Ending(ending) = outcome else { continue };
        let helped = (group.helped > 0).then(|| format!("; {} only once they set out to finish", group.helped));
        let (share, median) = (share_of(group, survey), clock(group.median_length()));
        lines.push(format!("  {ending}: {share}, typically at {median}{}", helped.unwrap_or_default()));
        lines.extend(who(group, roles.len()));
        lines.push(format!("    {}", keeper.keep(&format!("ending-{ending}"), &group.shortest)?));
    }
    lines.push(match survey.dead_ends() {
        0 => "\nDead ends: none".into(),
        _ => format!("\nDead ends, with no ending after {}", counted(minutes as usize, "minute")),
    });
    for (outcome, group) in dead_ends.iter().take(MOST_DEAD_ENDS_LISTED) {
        let cause = match outcome {
            Outcome::Crash(cause) => format!("the program failed: {cause}"),
            Outcome::DeadEnd(Some(change)) => format!("nothing changed after {change}"),
            _ => "no fact ever changed".into(),
        };
        lines.push(format!("  {}: {cause}", share_of(group, survey)));
        lines.extend(who(group, roles.len()));
        lines.extend(group.shortest.obstacles.iter().map(|(ending, why)| format!("    not `{ending}`: {why}")));
        lines.push(format!("    {}", keeper.keep(&format!("dead-end-{}", group.shortest.seed), &group.shortest)?));
    }
    if let Some(more) = dead_ends.len().checked_sub(MOST_DEAD_ENDS_LISTED).filter(|more| *more > 0) {
        lines.push(format!("  and {more} other sorts"));
    }
    lines.extend(unused(survey, content, keeper)?);
    Ok(lines.join("\n"))
}

fn heading(survey: &Survey, casts: &[LoadedScenario], roles: usize) -> String {
    let mut heading = format!("{}: {}", casts[0].name, counted(survey.runs(), "run"));
    heading.extend((casts.len() > roles).then(|| format!(", in {} variants", casts.len() / roles)));
    heading.extend((roles > 1).then(|| format!(", from {roles} roles")));
    heading.extend((survey.runs_with_seats > 0).then(|| format!(", {} with people in seats", survey.runs_with_seats)));
    heading
}

fn share_of(group: &Group, survey: &Survey) -> String {
    format!("{} ({:.0}%)", counted(group.runs(), "run"), 100.0 * group.runs() as f64 / survey.runs() as f64)
}

fn who(group: &Group, roles: usize) -> Vec<String> {
    let temperaments: Vec<_> = group.temperaments.iter().map(|(it, runs)| format!("{} {runs}", it.word())).collect();
    let played: Vec<_> = group.roles.iter().map(|(role, runs)| format!("{role} {runs}")).collect();
    let mut lines = vec![format!("    {}", temperaments.join(", "))];
    lines.extend((roles > 1).then(|| format!("    as {}", played.join(", "))));
    lines
}

fn unused(survey: &Survey, content: &Content, keeper: &Keeper) -> Result<Vec<String>> {
    let mut unused = survey.unused(content);
    if unused.is_empty() {
        return Ok(vec![format!("\nUnused: none of {}", counted(content.count(), "part"))]);
    }
    unused.sort_by_key(|it| (it.tries == 0, it.at));
    let mut lines = vec![format!("\nUnused: {} of {}", unused.len(), counted(content.count(), "part"))];
    let mut commands = BTreeMap::new();
    let mut command_for = |run: &Run| -> Result<String> {
        if let Entry::Vacant(unwritten) = commands.entry(run.seed) {
            unwritten.insert(keeper.keep(&format!("run-{}", run.seed), run)?);
        }
        Ok(format!("    {}", commands[&run.seed]))
    };
    let (tried, untried) = unused.split_at(unused.partition_point(|it| it.tries > 0));
    for it in tried {
        lines.extend([format!("  {}, though {} tried", it.at, counted(it.tries, "run")), command_for(it.nearest)?]);
    }
    if let Some(first) = untried.first() {
        lines.extend(["  No run tried for those below. This one saw the most:".into(), command_for(first.nearest)?]);
        lines.extend(untried.iter().map(|it| format!("  {}", it.at)));
    }
    Ok(lines)
}
