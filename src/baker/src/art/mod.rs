//! The source art, each file parsed when first wanted. Its hashes are pinned, so its indices are trusted.

mod pack;
mod proxy;
mod template;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::Read;
use std::sync::{Arc, Mutex, PoisonError};

use downloads::Cache;
use glam::Vec3;
use serde::de::DeserializeOwned;

pub use self::pack::fetch_art;
pub use self::proxy::Proxy;
pub use self::template::{TEETH_HELPERS, Template};
use crate::Error;
use crate::texture::Image;

/// The art is in decimetres.
const METRES_PER_UNIT: f32 = 0.1;

/// In ARKit's order.
pub const FACE_UNITS: &str = "eyeBlinkLeft eyeLookDownLeft eyeLookInLeft eyeLookOutLeft eyeLookUpLeft eyeSquintLeft \
    eyeWideLeft eyeBlinkRight eyeLookDownRight eyeLookInRight eyeLookOutRight eyeLookUpRight eyeSquintRight \
    eyeWideRight jawForward jawLeft jawRight jawOpen mouthClose mouthFunnel mouthPucker mouthLeft mouthRight \
    mouthSmileLeft mouthSmileRight mouthFrownLeft mouthFrownRight mouthDimpleLeft mouthDimpleRight mouthStretchLeft \
    mouthStretchRight mouthRollLower mouthRollUpper mouthShrugLower mouthShrugUpper mouthPressLeft mouthPressRight \
    mouthLowerDownLeft mouthLowerDownRight mouthUpperUpLeft mouthUpperUpRight browDownLeft browDownRight browInnerUp \
    browOuterUpLeft browOuterUpRight cheekPuff cheekSquintLeft cheekSquintRight noseSneerLeft noseSneerRight tongueOut";

/// How far each of some vertices of the template moves.
pub type Target = Vec<(usize, Vec3)>;

/// Makes each named thing once, however many threads ask.
pub struct Memo<T>(Mutex<BTreeMap<String, Arc<T>>>);

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Memo<T> {
    pub fn get(&self, name: &str, make: impl FnOnce() -> Result<T, Error>) -> Result<Arc<T>, Error> {
        let mut made = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if !made.contains_key(name) {
            made.insert(name.to_owned(), Arc::new(make()?));
        }
        Ok(made[name].clone())
    }
}

struct Files(BTreeMap<String, Vec<u8>>);

impl Files {
    fn bytes(&self, path: &str) -> Result<&[u8], Error> {
        self.0.get(path).map(Vec::as_slice).ok_or_else(|| faulty(path, "it is missing"))
    }

    fn text(&self, path: &str) -> Result<String, Error> {
        let (mut bytes, mut text) = (self.bytes(path)?, String::new());
        let outcome = match path.ends_with(".gz") {
            true => flate2::bufread::GzDecoder::new(bytes).read_to_string(&mut text),
            false => bytes.read_to_string(&mut text),
        };
        outcome.map(|_| text).map_err(|cause| faulty(path, cause))
    }

    fn json<T: DeserializeOwned>(&self, path: &str) -> Result<T, Error> {
        serde_json::from_slice(self.bytes(path)?).map_err(|cause| faulty(path, cause))
    }
}

fn faulty(path: &str, cause: impl Display) -> Error {
    Error::Art(format!("{path}: {cause}"))
}

fn vector<'a>(words: impl Iterator<Item = &'a str>) -> Vec3 {
    let mut numbers = words.map_while(|word| word.parse().ok());
    Vec3::from_array(std::array::from_fn(|_| numbers.next().unwrap_or(0.0)))
}

pub struct Art {
    pub template: Template,
    files: Files,
    targets: Memo<Target>,
    proxies: Memo<Proxy>,
    images: Memo<Image>,
}

impl Art {
    pub fn load(cache: &Cache) -> Result<Self, Error> {
        let files = Files(pack::files(cache)?);
        let template = Template::read(&files)?;
        Ok(Self { template, files, targets: Memo::default(), proxies: Memo::default(), images: Memo::default() })
    }

    pub fn shape(&self, name: &str) -> Result<Arc<Target>, Error> {
        self.target(&format!("mpfb2/targets/{name}.target.gz"))
    }

    pub fn face_unit(&self, name: &str) -> Result<Arc<Target>, Error> {
        self.target(&format!("faceunits01/targets/faceunits/{name}.target"))
    }

    fn target(&self, path: &str) -> Result<Arc<Target>, Error> {
        let parse = |line: &str| {
            let mut words = line.split_ascii_whitespace();
            Some((words.next()?.parse().ok()?, vector(words) * METRES_PER_UNIT))
        };
        self.targets.get(path, || Ok(self.files.text(path)?.lines().filter_map(parse).collect()))
    }

    /// As in `hair/short01`.
    pub fn proxy(&self, name: &str) -> Result<Arc<Proxy>, Error> {
        let path = format!("proxies/{name}/{}.json", name.rsplit('/').next().unwrap_or(name));
        self.proxies.get(name, || Ok(Proxy::new(self.files.json(&path)?, &self.template)))
    }

    /// The first texture in a folder whose name ends so.
    pub fn texture(&self, folder: &str, ending: &str) -> Result<Arc<Image>, Error> {
        let is_wanted = |path: &&String| path.starts_with(folder) && path.ends_with(ending);
        let path = self.files.0.keys().find(is_wanted).ok_or_else(|| faulty(folder, format!("it has no {ending}")))?;
        self.images.get(path, || Image::from_png(self.files.bytes(path)?).map_err(|cause| faulty(path, cause)))
    }
}
