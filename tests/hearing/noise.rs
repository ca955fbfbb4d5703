//! Spoken orders at a signal-to-noise ratio of 10 dB.

use serde_json::Value;

use super::talkers::{Talkers, VOICES, amplitude, is_understood, orders, white_noise, write};
use crate::support::{Sandbox, json_lines, repository, turn_at_the_models};

const RATE_HZ: u32 = 16_000;
const VOICE_DB: f32 = -26.0;
const NOISE_DB: f32 = VOICE_DB - 10.0;
const MOST_FREE_ORDERS: usize = 108;

/// Pink from 50 Hz up: the sum of low-passed noises whose corners are two octaves apart.
fn pink_noise(length: usize, seed: u32) -> Vec<f32> {
    let mut poles =
        [50.0, 200.0, 800.0, 3200.0].map(|hz: f32| (hz, (-std::f32::consts::TAU * hz / RATE_HZ as f32).exp(), 0.0));
    let mut filter = |white: f32| -> f32 {
        poles.iter_mut().for_each(|(_, pole, state)| *state = *pole * *state + (1.0 - *pole) * white);
        poles.iter().map(|(hz, _, state)| state / hz.sqrt()).sum()
    };
    let noise: Vec<f32> = white_noise(seed).take(length).map(&mut filter).collect();
    let rms = (noise.iter().map(|sample| sample * sample).sum::<f32>() / length as f32).sqrt();
    noise.iter().map(|sample| sample / rms * amplitude(NOISE_DB)).collect()
}

/// Takes pairs of an order's number and a voice's, and gives the share that is understood.
fn share_understood(orders: &[Value], cases: &[(usize, usize)]) -> f32 {
    let (_turn, sandbox, mut talkers) = (turn_at_the_models(), Sandbox::new(), Talkers::new());
    let mut files = String::new();
    for (number, &(order, voice)) in (0..).zip(cases) {
        let words = talkers.say(&sandbox, VOICES[voice], orders[order]["text"].as_str().unwrap(), RATE_HZ, VOICE_DB);
        let mut sound = pink_noise(words.len() + RATE_HZ as usize, number);
        sound[RATE_HZ as usize / 2..].iter_mut().zip(words).for_each(|(sample, word)| *sample += word);
        write(&sandbox, &format!("{number}.wav"), &sound, RATE_HZ);
        files += &format!(" {number}.wav");
    }
    let model = std::env::var("CYCLORAMA_TEST_RECOGNISER").unwrap_or("base".into());
    let heard =
        json_lines(&sandbox.succeed(&format!("understand peacekeeping --recogniser {model} --audio{files}"), ""));
    let texts = cases.iter().flat_map(|&(order, _)| [orders[order]["text"].as_str().unwrap(), "\n"]);
    let typed = json_lines(&sandbox.succeed("understand peacekeeping", &String::from_iter(texts)));
    let when_typed = cases.iter().zip(&typed).filter(|&(&(order, _), typed)| is_understood(&orders[order], typed));
    println!("{} of {} are understood when typed", when_typed.count(), cases.len());
    let (mut understood, mut checked, mut obeyed_wrongly) = ([0; VOICES.len()], 0, 0);
    for (&(order, voice), heard) in cases.iter().zip(&heard) {
        if is_understood(&orders[order], heard) {
            understood[voice] += 1;
            checked += usize::from(heard["sure"] == false);
        } else {
            let has_order = heard["acts"].as_array().unwrap().iter().any(|act| act["act"] == "order");
            obeyed_wrongly += usize::from(has_order && heard["sure"] == true);
            println!("{}: {} was {heard}", VOICES[voice], orders[order]["text"]);
        }
    }
    let total: usize = understood.iter().sum();
    println!(
        "understood {total} of {}, {checked} of them with a check; {obeyed_wrongly} wrong orders unchecked",
        cases.len()
    );
    println!("by voice: {:?}", Vec::from_iter(VOICES.iter().zip(understood)));
    total as f32 / cases.len() as f32
}

#[test]
fn a_few_orders_are_understood_in_noise() {
    assert!(share_understood(&orders(), &[(0, 0), (1, 1), (3, 2), (4, 4)]) >= 0.75);
}

#[test]
#[ignore = "scripts/acceptance hearing"]
fn most_orders_in_six_voices_are_understood_in_noise() {
    let cases = (0..orders().len()).flat_map(|order| (0..VOICES.len()).map(move |voice| (order, voice)));
    assert!(share_understood(&orders(), &Vec::from_iter(cases)) >= 0.85);
}

/// It takes every other round of the voices. The recogniser's settings were chosen on the rest.
#[test]
#[ignore = "scripts/acceptance hearing"]
fn most_orders_in_free_wording_are_understood_in_noise() {
    let mut orders =
        json_lines(&std::fs::read_to_string(repository("tests/data/understanding/development.jsonl")).unwrap());
    orders.retain(|line| ["terse", "casual", "polite-indirect"].iter().any(|style| line["style"] == *style));
    orders.retain(|line| matches!(&line["acts"].as_array().unwrap()[..], [act] if act["act"] == "order"));
    let untried = (0..orders.len()).filter(|order| order / VOICES.len() % 2 == 1).take(MOST_FREE_ORDERS);
    let cases = Vec::from_iter(untried.map(|order| (order, order % VOICES.len())));
    assert!(share_understood(&orders, &cases) >= 0.85);
}
