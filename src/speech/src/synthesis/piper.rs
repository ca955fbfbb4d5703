//! A Piper (VITS) model under rten. It runs only in the worker process.

use std::collections::BTreeMap;
use std::ops::Range;

use rten::{Model, Value};
use serde::Deserialize;

use super::align::Symbol;
use super::{VoiceFiles, graph};
use crate::Error;

/// The node that holds how many frames each input id lasts.
const DURATIONS_NODE: &str = "/Ceil_output_0";
const SAMPLES_A_FRAME: usize = 256;
/// With more noise in the durations, short clauses stumble.
const MOST_RHYTHM_NOISE: f32 = 0.4;

/// Half of what the models ask for, which makes short clauses clearer.
const MOST_TIMBRE_NOISE: f32 = 0.33;
/// The start mark, and the end of a sentence. The models garble the first sounds of a clause that has nothing before it.
const LEAD_IN: &str = "^. ";
/// A clause of so few symbols needs a whole word before it, or "go" comes out as "dough".
const SHORT_CLAUSE: usize = 14;
const SHORT_CLAUSE_LEAD_IN: &str = "^sˈoʊ. ";
/// The lead-in is silenced up to this far before the first phoneme.
const ATTACK_SAMPLES: usize = 4 * SAMPLES_A_FRAME;

pub struct Piper {
    network: Model,
    config: Config,
}

#[derive(Deserialize)]
struct Config {
    audio: Audio,
    espeak: Espeak,
    inference: Inference,
    phoneme_id_map: BTreeMap<char, Vec<i32>>,
}

#[derive(Deserialize)]
struct Audio {
    sample_rate: u32,
}

#[derive(Deserialize)]
struct Espeak {
    voice: String,
}

#[derive(Deserialize)]
struct Inference {
    noise_scale: f32,
    length_scale: f32,
    noise_w: f32,
}

pub struct Waveform {
    pub samples: Vec<f32>,
    pub rate_hz: u32,
    /// The samples of each symbol.
    pub spans: Vec<Range<usize>>,
}

impl Piper {
    pub fn load(files: &VoiceFiles) -> Result<Self, Error> {
        let read = |path| std::fs::read(path).map_err(|error| Error::model(path, error));
        let config =
            serde_json::from_slice(&read(&files.config)?).map_err(|error| Error::model(&files.config, error))?;
        let network =
            graph::seeded(&read(&files.network)?).ok_or_else(|| Error::model(&files.network, "it is not ONNX"))?;
        Ok(Self { network: Model::load(network).map_err(|error| Error::model(&files.network, error))?, config })
    }

    /// The espeak-ng voice whose phonemes the model was trained on.
    pub fn language(&self) -> &str {
        &self.config.espeak.voice
    }

    /// A stretch above 1 gives slower speech.
    pub fn speak(&self, symbols: &[Symbol], stretch: f32) -> Result<Waveform, Error> {
        let id_of = |letter: char| self.config.phoneme_id_map.get(&letter);
        // The model expects a start mark and an end mark, and a blank after all but the last.
        let with_blanks = |text: &str| -> Vec<i32> {
            text.chars()
                .filter_map(id_of)
                .flat_map(|ids| ids.iter().chain(id_of('_').into_iter().flatten()))
                .copied()
                .collect()
        };
        let mut ids = with_blanks(if symbols.len() <= SHORT_CLAUSE { SHORT_CLAUSE_LEAD_IN } else { LEAD_IN });
        let mut edges = vec![ids.len()];
        for symbol in symbols {
            ids.extend(with_blanks(&symbol.text));
            edges.push(ids.len());
        }
        ids.extend(id_of('$').into_iter().flatten());

        let (mut samples, frames) = self.run(ids, stretch).map_err(|error| Error::Synthesis(error.to_string()))?;
        // The blank between two symbols is the passage from one to the other, so each gets half of it.
        let sample_at = |edge: usize| {
            let before: f32 = frames.iter().take(edge).sum();
            let blank = frames.get(edge.wrapping_sub(1)).copied().unwrap_or(0.0);
            ((before - blank / 2.0) * SAMPLES_A_FRAME as f32) as usize
        };
        let spans = edges.windows(2).map(|pair| sample_at(pair[0])..sample_at(pair[1])).collect();
        let attack = sample_at(edges[0]).saturating_sub(ATTACK_SAMPLES);
        for (index, sample) in samples.iter_mut().enumerate().take(attack + SAMPLES_A_FRAME) {
            *sample *= index.saturating_sub(attack) as f32 / SAMPLES_A_FRAME as f32;
        }
        Ok(Waveform { samples, rate_hz: self.config.audio.sample_rate, spans })
    }

    fn run(&self, ids: Vec<i32>, stretch: f32) -> Result<(Vec<f32>, Vec<f32>), Box<dyn std::error::Error>> {
        let Inference { noise_scale, length_scale, noise_w } = self.config.inference;
        let scales = vec![noise_scale.min(MOST_TIMBRE_NOISE), stretch * length_scale, noise_w.min(MOST_RHYTHM_NOISE)];
        let node = |name| self.network.node_id(name);
        let inputs = vec![
            (node("input_lengths")?, Value::from_shape([1], vec![ids.len() as i32])?.into()),
            (node("input")?, Value::from_shape([1, ids.len()], ids)?.into()),
            (node("scales")?, Value::from_shape([3], scales)?.into()),
        ];
        let [samples, frames] = self.network.run_n(inputs, [node("output")?, node(DURATIONS_NODE)?], None)?;
        Ok((samples.into_shape_vec::<f32, 4>()?.1, frames.into_shape_vec::<f32, 3>()?.1))
    }
}
