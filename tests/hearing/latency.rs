//! A benchmark: from the last word at the microphone's port to the first sound of the answer at the loudspeakers'.

use std::time::Instant;

use serde_json::{Value, json};
use speech::{RecognitionModel, Synthesiser};
use whisper_rs::{FullParams, SamplingStrategy, WhisperContext, WhisperContextParameters, WhisperState};

use super::talkers::{Talkers, VOICES, is_understood, orders, request, synthesiser};
use crate::support::{Display, JackRoom, Running, Sandbox, fits, json_lines, wait_for, with_own_jack_server};

const THREADS: usize = 2;
const STOCK_SILENCE_S: f64 = 0.5;
const VOICE_DB: f32 = -26.0;
const HISS_DB: f32 = -75.0;
const PERIOD_FRAMES: u32 = 512;
/// Only voices are played, so that the first sound is the answer's.
const VENUE: &str = "name = 'benchmark'\n[sound]\nbuses = { effects-db = -60, ambience-db = -60 }\n";
const WINDOW: &str = "[[view]]\nname = 'window'\nwidth = 1280\nheight = 720\nhorizontal-fov-deg = 80\n";
/// What an order that gets no answer counts as.
const UNANSWERED_S: f64 = 6.0;

struct Exchange {
    order: Value,
    voice: &'static str,
    seconds: f64,
    heard: Value,
    reply: String,
    stages: Value,
}

/// Each voice gives its share of the orders to a program of its own, which starts with an empty line cache.
fn converse(server: &str, sandbox: &Sandbox, display: Option<&Display>) -> Vec<Exchange> {
    let (room, mut talkers, mut exchanges) = (JackRoom::with_period(server, PERIOD_FRAMES), Talkers::new(), Vec::new());
    room.hiss_at(HISS_DB);
    let microphone = format!("[microphone]\nthreads = {THREADS}\n");
    sandbox.write("venue.toml", format!("{VENUE}{}", if display.is_some() { WINDOW } else { &microphone }));
    for (number, voice) in VOICES.into_iter().enumerate() {
        let mut say =
            |order: &Value| talkers.say(sandbox, voice, order["text"].as_str().unwrap(), JackRoom::RATE_HZ, VOICE_DB);
        let share =
            Vec::from_iter(orders().into_iter().skip(number).step_by(VOICES.len()).map(|order| (say(&order), order)));
        let mut command = sandbox.command("run --seed 1 --venue venue.toml");
        command.env("JACK_DEFAULT_SERVER", server).env("CYCLORAMA_LINE_CACHE", sandbox.path(voice));
        let run = Running::start(sandbox, command.envs(display.map(|display| ("DISPLAY", &display.name))));
        room.join_cyclorama();
        display.inspect(|display| display.wait_for_picture());
        run.send(&json!({"command": "hold", "cue": "all"}));
        (0..2).for_each(|_| run.press("start"));
        exchanges.extend(share.into_iter().map(|(words, order)| give(order, &words, voice, &run, &room)));
        run.press("stop");
    }
    exchanges
}

fn give(order: Value, words: &[f32], voice: &'static str, run: &Running, room: &JackRoom) -> Exchange {
    run.wait_until_time(1.0);
    wait_for("silence", || (0..3).all(|_| room.listen() < JackRoom::AUDIBLE).then_some(()));
    let since = run.events().len();
    let seconds = room.time_the_answer_to(words, UNANSWERED_S);
    let speeches = || Vec::from_iter(run.events().into_iter().skip(since).filter(|event| event["type"] == "speech"));
    room.listen();
    let (said, stages) = (speeches(), run.state()["health"]["latency"].clone());
    let mut from_the_order = said.iter().skip_while(|line| !fits(line, &json!({"who": "lieutenant"})));
    let (heard, reply) = (from_the_order.next().cloned(), from_the_order.find(|line| line["who"] != "lieutenant"));
    // A sound that came before the program's own answer was something else.
    let own_s = stages.as_array().unwrap().iter().map(|stage| stage["ms"].as_f64().unwrap() / 1000.0).sum::<f64>();
    let seconds = if reply.is_some() { seconds.max(own_s) } else { UNANSWERED_S };
    let reply = reply.map_or("Say again?", |line| line["text"].as_str().unwrap()).to_owned();
    let heard = heard.unwrap_or(json!({"acts": []}));
    println!("{seconds:.2} s  {voice}: {} -> {reply}", heard["text"]);
    Exchange { order, voice, seconds, heard, reply, stages }
}

/// Whisper base and Piper as they come. It is not charged for sound cards, the mixer or thinking.
struct Stock {
    whisper: WhisperState,
    piper: Synthesiser,
}

impl Stock {
    fn warmed_up() -> Self {
        whisper_rs::install_logging_hooks();
        let model = RecognitionModel::Base.fetch().unwrap();
        let context = WhisperContext::new_with_params(model, WhisperContextParameters::default()).unwrap();
        let mut stock =
            Self { whisper: context.create_state().unwrap(), piper: synthesiser("[voice.plain]\nmodel = 'john'") };
        stock.answer(&[0.0; 16_000], "Ready.");
        stock
    }

    /// Gives the words and the seconds.
    fn answer(&mut self, words: &[f32], reply: &str) -> (String, f64) {
        let (began, mut params) = (Instant::now(), FullParams::new(SamplingStrategy::Greedy { best_of: 1 }));
        params.set_n_threads(THREADS as i32);
        params.set_print_progress(false);
        self.whisper.full(params, &[&[0.0; 4000], words, &[0.0; 8000]].concat()).unwrap();
        self.piper.synthesise(&request("plain", reply)).unwrap();
        let text = self.whisper.as_iter().map(|segment| segment.to_str_lossy().unwrap().into_owned()).collect();
        (text, STOCK_SILENCE_S + began.elapsed().as_secs_f64())
    }
}

/// The median and the 95th percentile, by nearest rank.
fn percentiles(values: impl Iterator<Item = f64>) -> [f64; 2] {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    [50, 95].map(|percent| values[(values.len() * percent).div_ceil(100) - 1])
}

/// Both pipelines' words are judged as first words, so that only recognition differs.
fn count_understood(sandbox: &Sandbox, exchanges: &[Exchange], texts: impl Iterator<Item = String>) -> usize {
    let meanings =
        json_lines(&sandbox.succeed("understand peacekeeping", &String::from_iter(texts.map(|text| text + "\n"))));
    exchanges.iter().zip(meanings).filter(|(exchange, meaning)| is_understood(&exchange.order, meaning)).count()
}

fn report(name: &str, sandbox: &Sandbox, exchanges: &[Exchange]) -> ([f64; 2], usize) {
    let texts = exchanges.iter().map(|exchange| exchange.heard["text"].as_str().unwrap_or_default().to_owned());
    let (times, understood) =
        (percentiles(exchanges.iter().map(|it| it.seconds)), count_understood(sandbox, exchanges, texts));
    println!(
        "{name}: median {:.2} s, 95th percentile {:.2} s, {understood} of {} understood",
        times[0],
        times[1],
        exchanges.len()
    );
    for (index, stage) in exchanges.last().unwrap().stages.as_array().unwrap().iter().enumerate() {
        let [median, worst] =
            percentiles(exchanges.iter().filter_map(|exchange| exchange.stages[index]["ms"].as_f64()));
        println!("  {}: median {median} ms, 95th percentile {worst} ms", stage["stage"]);
    }
    (times, understood)
}

#[test]
#[ignore = "scripts/acceptance latency"]
fn the_answer_comes_in_a_quarter_of_the_stock_pipeline_s_time() {
    with_own_jack_server(|server| {
        let sandbox = Sandbox::new();
        let exchanges = converse(server, &sandbox, None);
        let (mut stock, mut talkers) = (Stock::warmed_up(), Talkers::new());
        let answer = |it: &Exchange| {
            let words = talkers.say(&sandbox, it.voice, it.order["text"].as_str().unwrap(), 16_000, VOICE_DB);
            stock.answer(&words, &it.reply)
        };
        let (texts, seconds): (Vec<_>, Vec<_>) = exchanges.iter().map(answer).unzip();

        let (ours, understood) = report("Cyclorama", &sandbox, &exchanges);
        let (theirs, by_stock) =
            (percentiles(seconds.into_iter()), count_understood(&sandbox, &exchanges, texts.into_iter()));
        println!("stock: median {:.2} s, 95th percentile {:.2} s, {by_stock} understood", theirs[0], theirs[1]);
        let ratios = [0, 1].map(|index| ours[index] / theirs[index]);
        println!("ratios: {:.3} and {:.3}", ratios[0], ratios[1]);
        assert!(ratios[0] <= 0.25 && ratios[1] <= 0.4 && understood >= by_stock);
    });
}

/// With the threads that the program chooses. Without a graphics card, the picture is drawn on the same processor.
#[test]
#[ignore = "scripts/acceptance latency-with-picture"]
fn orders_are_answered_with_the_picture_on() {
    with_own_jack_server(|server| {
        let sandbox = Sandbox::new();
        let exchanges = converse(server, &sandbox, Some(&Display::start(&sandbox)));
        let ([median_s, _], _) = report("Cyclorama, with the picture", &sandbox, &exchanges);
        assert!(median_s < UNANSWERED_S);
    });
}
