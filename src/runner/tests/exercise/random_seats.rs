//! Seeded people who come, pick from their menus and go, beside a random trainee. A failure names its seed.

use std::sync::Arc;

use cyclorama_runner::{first_divergence, replay};
use mind::Dice;
use protocol::{InputKind, Instruction, Source};
use scenario::Scenario;

use crate::random::{pick, random_run_with};
use crate::rig::{hall, load};

fn ends_and_replays(scenario: &Arc<Scenario>, runs: u64) {
    for seed in 0..runs {
        let (mut dice, mut inputs) = (Dice::new(seed, 77), Vec::new());
        let events = random_run_with(scenario, seed, true, |runner, step, _| {
            inputs.extend_from_slice(&step.inputs);
            if dice.below(120) > 0 {
                return;
            }
            let role = pick(&mut dice, &runner.exercise().roles()).clone();
            let menu = runner.exercise().menu(&role.id);
            match dice.below(10) {
                0 => runner.submit_as(&role.id, Source::Seat, InputKind::Leave),
                1 if dice.below(3) == 0 || !role.present => {
                    let cast = Instruction::Cast { who: role.id, present: !role.present };
                    runner.submit(Source::Console, InputKind::Instruction(cast))
                }
                _ if menu.is_empty() => runner.submit_as(&role.id, Source::Seat, InputKind::Join { name: None }),
                _ => runner.say_as(&role.id, Source::Seat, &pick(&mut dice, &menu).text, None),
            }
        });
        let replayed = replay(scenario.clone(), seed, &inputs, events.last().unwrap().t);
        assert_eq!(first_divergence(&events, &replayed), None, "seed {seed}");
    }
}

#[test]
fn any_company_gets_to_an_ending_that_replays() {
    ends_and_replays(&hall(None), 8);
    ends_and_replays(&hall(Some("smith")), 3);
    ends_and_replays(&load("peacekeeping", None), 2);
    for name in ["briefing", "checkpoint", "town-meeting"] {
        ends_and_replays(&load(name, None), 2);
    }
}
