use std::path::PathBuf;
use std::str::FromStr;
use std::{fmt, fs};

use downloads::{Cache, PinnedFile};

use super::ggml;
use crate::Error;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum RecognitionModel {
    Tiny,
    #[default]
    Base,
    Small,
    /// A Whisper model in whisper.cpp's ggml format.
    File(PathBuf),
}

/// `tiny`, `base`, `small` or the path of a file.
impl FromStr for RecognitionModel {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match name {
            "tiny" => Ok(Self::Tiny),
            "base" => Ok(Self::Base),
            "small" => Ok(Self::Small),
            path if PathBuf::from(path).is_file() => Ok(Self::File(path.into())),
            other => Err(format!("`{other}` is not `base`, `tiny`, `small` or the path of a ggml Whisper file")),
        }
    }
}

impl fmt::Display for RecognitionModel {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Tiny => formatter.write_str("tiny"),
            Self::Base => formatter.write_str("base"),
            Self::Small => formatter.write_str("small"),
            Self::File(path) => path.display().fmt(formatter),
        }
    }
}

impl RecognitionModel {
    /// The path of the ggml file, which is downloaded and converted unless that has been done.
    pub fn fetch(&self) -> Result<PathBuf, Error> {
        match self {
            Self::Tiny => TINY.converted(),
            Self::Base => BASE.converted(),
            Self::Small => SMALL.converted(),
            Self::File(path) => fs::File::open(path).map(|_| path.clone()).map_err(|error| Error::model(path, error)),
        }
    }
}

/// The size and SHA-256 of a file.
type Pin = (u64, &'static str);

struct Source {
    repository: &'static str,
    revision: &'static str,
    weights: Pin,
    config: Pin,
}

const TINY: Source = Source {
    repository: "openai/whisper-tiny",
    revision: "169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
    weights: (151_061_672, "7ebd0e69e78190ffe1438491fa05cc1f5c1aa3a4c4db3bc1723adbb551ea2395"),
    config: (1983, "ffdccec4f3211f4c63310f2b7098f309fe70f3952cedc5e4d11e43f5b2379b98"),
};
const BASE: Source = Source {
    repository: "openai/whisper-base",
    revision: "e37978b90ca9030d5170a5c07aadb050351a65bb",
    weights: (290_403_936, "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b"),
    config: (1983, "a153c53883a6799b6f056b4a8d1a515c9926d03994682ba88a7616618d7da0c1"),
};
const SMALL: Source = Source {
    repository: "openai/whisper-small",
    revision: "973afd24965f72e36ca33b3055d56a652f456b4d",
    weights: (966_995_080, "1d7734884874f1a1513ed9aa760a4f8e97aaa02fd6d93a3a85d27b2ae9ca596b"),
    config: (1967, "e6a2b489da1b5aed65a8eb8d1e7466fa867ad5643a8bc138ba708bd56b2875c4"),
};
const VOCABULARY: Pin = (835_550, "8f680bba319e01a653d2e8a5dbc17a9157179e0576e6ce74ce0c06356c6e24f9");
const PREPROCESSOR: Pin = (184_990, "9b5cd03a36fbb8a627c64d98a5b5b126ead95a77720723944487311f0110b666");

impl Source {
    fn file(&self, path: &'static str, (size_bytes, sha256): Pin) -> PinnedFile {
        PinnedFile { repository: self.repository, revision: self.revision, path, size_bytes, sha256 }
    }

    fn converted(&self) -> Result<PathBuf, Error> {
        let cache = Cache::from_environment()?;
        let weights = self.file("model.safetensors", self.weights);
        let read = |file: PinnedFile| {
            let path = cache.fetch(&file)?;
            fs::read(&path).map_err(|error| Error::model(&path, error))
        };
        let path = cache.derive(&format!("{}/{:.12}-ggml-q8_0.bin", self.repository, weights.sha256), || {
            let checkpoint = ggml::Checkpoint {
                config: read(self.file("config.json", self.config))?,
                vocabulary: read(self.file("vocab.json", VOCABULARY))?,
                preprocessor: read(self.file("preprocessor_config.json", PREPROCESSOR))?,
                weights: read(weights)?,
            };
            eprintln!("Converting {}", self.repository);
            ggml::convert(&checkpoint).map_err(|error| Error::model(&cache.path_of(&weights), error))
        })?;
        // The original is over three times the size, and is not read again.
        fs::remove_file(cache.path_of(&weights)).ok();
        Ok(path)
    }
}
