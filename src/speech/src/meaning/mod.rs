//! Sentence embeddings from all-MiniLM-L6-v2.

mod kept;

use std::path::PathBuf;
use std::sync::Arc;

use downloads::{Cache, PinnedFile};
use rten::{Model, RunOptions, ThreadPool, Value};
use rten_text::models::{Model as _, WordPiece};

use crate::Error;
pub use kept::kept;

const NETWORK: PinnedFile = PinnedFile {
    repository: "Xenova/all-MiniLM-L6-v2",
    revision: "751bff37182d3f1213fa05d7196b954e230abad9",
    path: "onnx/model.onnx",
    size_bytes: 90_387_606,
    sha256: "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
};
const VOCABULARY: PinnedFile = PinnedFile {
    path: "vocab.txt",
    size_bytes: 231_508,
    sha256: "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3",
    ..NETWORK
};
/// The ids of `[CLS]` and `[SEP]` in that vocabulary.
const START_ID: i32 = 101;
const END_ID: i32 = 102;
/// The rest of a longer text is ignored.
const MOST_PIECES: usize = 62;
const MOST_TEXTS_AT_ONCE: usize = 16;
/// The last layer knows the topic but blurs the verb, which the fourth of the six still has.
const MIDDLE_LAYER: &str = "/encoder/layer.3/output/LayerNorm/Add_1_output_0";
const MIDDLE_WEIGHT: f32 = 0.7;

/// Downloads the model unless that has been done, and gives the paths of its network and vocabulary.
pub fn fetch() -> Result<(PathBuf, PathBuf), Error> {
    let cache = Cache::from_environment()?;
    Ok((cache.fetch(&NETWORK)?, cache.fetch(&VOCABULARY)?))
}

pub struct SentenceModel {
    network: Model,
    pieces: WordPiece,
    /// One thread, so that the recogniser and the picture keep their cores.
    pool: Arc<ThreadPool>,
}

impl SentenceModel {
    pub fn load() -> Result<Self, Error> {
        let (network, vocabulary) = fetch()?;
        let words = std::fs::read_to_string(&vocabulary).map_err(|error| Error::model(&vocabulary, error))?;
        Ok(Self {
            network: Model::load_file(&network).map_err(|error| Error::model(&network, error))?,
            pieces: WordPiece::from_vocab(words.lines().map(str::to_owned).zip(0..).collect(), Default::default()),
            pool: Arc::new(ThreadPool::with_num_threads(1)),
        })
    }

    /// A vector of length 1 for each text. Punctuation and capitals are ignored.
    pub fn embed(&self, texts: &[String]) -> Result<Vec<Vec<f32>>, Error> {
        let mut vectors = Vec::new();
        for batch in texts.chunks(MOST_TEXTS_AT_ONCE) {
            vectors.extend(self.run(batch).map_err(|cause| Error::model(NETWORK.repository.as_ref(), cause))?);
        }
        Ok(vectors)
    }

    fn ids(&self, text: &str) -> Vec<i32> {
        let text = text.to_lowercase();
        let words = text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
        let pieces = words.flat_map(|word| self.pieces.encode(word).unwrap_or_default()).take(MOST_PIECES);
        [START_ID].into_iter().chain(pieces.map(|id| id as i32)).chain([END_ID]).collect()
    }

    fn run(&self, texts: &[String]) -> Result<Vec<Vec<f32>>, Box<dyn std::error::Error>> {
        let rows: Vec<Vec<i32>> = texts.iter().map(|text| self.ids(text)).collect();
        let longest = rows.iter().map(Vec::len).max().unwrap_or(0);
        let padded = rows.iter().flat_map(|row| (0..longest).map(|at| row.get(at).copied().unwrap_or(0)));
        let (ids, shape): (Vec<i32>, _) = (padded.collect(), [rows.len(), longest]);
        let mask: Vec<i32> = ids.iter().map(|id| i32::from(*id != 0)).collect();
        let node = |name| self.network.node_id(name);
        let inputs = vec![
            (node("token_type_ids")?, Value::from_shape(shape, vec![0_i32; ids.len()])?.into()),
            (node("attention_mask")?, Value::from_shape(shape, mask)?.into()),
            (node("input_ids")?, Value::from_shape(shape, ids)?.into()),
        ];
        let options = RunOptions::default().with_thread_pool(Some(self.pool.clone()));
        let outputs = [node("last_hidden_state")?, node(MIDDLE_LAYER)?];
        let [last, middle] = self.network.run_n(inputs, outputs, Some(options))?;
        let (([_, _, width], last), (_, middle)) =
            (last.into_shape_vec::<f32, 3>()?, middle.into_shape_vec::<f32, 3>()?);
        let blend = |(index, row): (usize, &Vec<i32>)| {
            let mean = |states: &[f32]| mean_direction(&states[index * longest * width..][..row.len() * width], width);
            unit(
                mean(&last)
                    .into_iter()
                    .zip(mean(&middle))
                    .map(|(last, middle)| last + MIDDLE_WEIGHT * middle)
                    .collect(),
            )
        };
        Ok(rows.iter().enumerate().map(blend).collect())
    }
}

fn mean_direction(states: &[f32], width: usize) -> Vec<f32> {
    unit((0..width).map(|at| states[at..].iter().step_by(width).sum()).collect())
}

fn unit(vector: Vec<f32>) -> Vec<f32> {
    let length = vector.iter().map(|value| value * value).sum::<f32>().sqrt().max(f32::MIN_POSITIVE);
    vector.into_iter().map(|value| value / length).collect()
}
