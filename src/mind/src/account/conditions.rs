//! A condition that holds, as the things that make it hold.

use protocol::Time;
use scenario::{Condition, Keyword, Literal, Measure, Outlook, Scenario, TaskStatus};

use super::{clock, fact_label, quoted, stated};

/// Clauses that say how things stand, for each part of the condition that decides it.
pub fn circumstances(scenario: &Scenario, condition: &Condition, outlook: &impl Outlook) -> Vec<String> {
    let of = |part: &Condition| circumstances(scenario, part, outlook);
    match condition {
        Condition::Always => Vec::new(),
        Condition::Not(inner) => of(inner),
        Condition::All(parts) | Condition::Any(parts) => {
            let holds = condition.holds(outlook);
            parts.iter().filter(|part| part.holds(outlook) == holds).flat_map(of).collect()
        }
        Condition::Underway(task) | Condition::Done(task) => {
            let name = &scenario.tasks[*task].name;
            vec![match outlook.status(*task) {
                TaskStatus::Idle => format!("nobody is under orders to {name}"),
                TaskStatus::Ordered | TaskStatus::Started => format!("the order to {name} is in hand"),
                TaskStatus::Done => format!("the order to {name} has been carried out"),
            }]
        }
        Condition::Compare(measure, ..) | Condition::Known(measure) => {
            reading(scenario, *measure, outlook.measure(*measure)).into_iter().collect()
        }
    }
}

fn reading(scenario: &Scenario, measure: Measure, amount: Option<f64>) -> Option<String> {
    let name = |who| &scenario.entities[who].name;
    let (trainee, has) = (name(scenario.trainee), if amount.is_some() { "has" } else { "has not" });
    let (is, are) = if amount.is_some() { ("is", "are") } else { ("is not", "are not") };
    Some(match measure {
        Measure::Fact(fact) => stated(scenario, Literal { fact, value: amount? as u8 }),
        Measure::Time => format!("the exercise has run for {}", clock(Time::from_seconds(amount?))),
        Measure::SinceFact(fact) => {
            format!("{} last changed {:.0} seconds ago", quoted(&fact_label(scenario, fact)), amount?)
        }
        Measure::SinceCue(cue) => format!("the cue {} {has} fired", quoted(&scenario.cues[cue].label)),
        Measure::Pointed(target) => format!("{trainee} {has} pointed at {}", name(target)),
        Measure::Radioed => format!("{trainee} {has} used the radio key"),
        Measure::Crew(task) => format!("the order to {} has a crew of {:.0}", scenario.tasks[task].name, amount?),
        Measure::Feels(Some(who), emotion) => {
            format!("{}'s {} stands at {:.0}%", name(who), emotion.word(), amount? * 100.0)
        }
        Measure::RegardOf(who, other) => {
            format!("{}'s regard for {} stands at {:+.2}", name(who), name(other), amount?)
        }
        Measure::Allied(one, other) => format!("{} and {} {are} allies", name(one), name(other)),
        Measure::Allies(who) => format!("the number of {}'s allies is {:.0}", name(who), amount?),
        Measure::Points(who) => format!("{}'s points stand at {:.0}", name(who), amount?),
        Measure::Leads(who) => format!("{} {is} in the lead", name(who)),
        Measure::Played(who) => format!("{} {is} played by a person", name(who)),
        Measure::Present(who) => format!("{} {is} on the scene", name(who)),
        Measure::Distance(one, other) => format!("{} is {:.0} m from {}", name(one), amount?, name(other)),
        Measure::Inside(what, zone) => format!("{} {is} at {}", name(what), name(zone)),
        Measure::Placed(thing) => format!("{} {has} been put somewhere", name(thing)),
        Measure::Quiet => format!("nobody has spoken for {:.0} seconds", amount?),
        // A mind's own feelings get an account of their own.
        Measure::Feels(None, _) | Measure::Shows(_) | Measure::Regard(_) | Measure::Copes(_) | Measure::Blames(_) => {
            return None;
        }
    })
}
