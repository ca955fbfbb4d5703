//! Sounds by name: their definitions, and the samples made from them.

mod modulation;
mod recipe;
mod synthesis;

use std::collections::BTreeMap;
use std::sync::Arc;

use protocol::Id;
use textfile::{Diagnostic, Diagnostics, Spanned, TextFile};
use venue::Bus;

use crate::audio::{Audio, Clip, NOMINAL_RMS, loudest_rms, normalise, tamed};
use recipe::{Definition, Origin, Recipe};

/// A one-shot's level is that of its loudest eighth of a second, as a sound level meter set to "fast" reads it.
const METER_WINDOWS_PER_S: u32 = 8;
/// A looping file's end is blended into its start over a twentieth of a second.
const SEAMS_PER_S: u32 = 20;
const MOST_SOUNDS: usize = 1000;
/// Of all sounds together. Each is held in memory whole.
const MOST_MINUTES: f32 = 30.0;
/// Of all recipes together, with each copy of each layer counted. They are made at every start.
const MOST_MINUTES_OF_LAYERS: f32 = 300.0;

/// How a sound is played, wherever its samples came from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SoundTraits {
    pub looping: bool,
    pub bus: Bus,
    /// Metres across its source.
    pub width: f32,
    /// The share by which its pitch rises for each metre a second that its source moves.
    pub pitch_per_speed: f32,
}

/// Checked definitions. Making one synthesises and decodes nothing.
#[derive(Clone, Debug, Default)]
pub struct SoundBook(BTreeMap<Id, Entry>);

#[derive(Clone, Debug)]
struct Entry {
    traits: SoundTraits,
    origin: Origin,
    /// Where to point if it cannot be loaded.
    place: Diagnostic,
}

/// Samples for every sound of a book. Cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct SoundBank(Arc<BTreeMap<Id, (Audio, SoundTraits)>>);

impl SoundBook {
    pub fn parse(file: &TextFile) -> Result<Self, Diagnostics> {
        Self::default().extended(file)
    }

    /// With the sounds of a second file, which replace any of the same name.
    pub fn extended(mut self, file: &TextFile) -> Result<Self, Diagnostics> {
        let (mut faults, mut salvage) = (Diagnostics::default(), textfile::Salvage::default());
        let definitions: BTreeMap<Spanned<String>, Definition> = salvage.parse(file).unwrap_or_default();
        if definitions.len() > MOST_SOUNDS {
            let cause = format!("has {} sounds, and the limit is {MOST_SOUNDS}", definitions.len());
            return Err(Diagnostic::of_file(&file.name, cause).into());
        }
        for (name, definition) in definitions {
            let place = file.error_at(definition.file.as_ref().map_or(name.span(), Spanned::span), "");
            let Definition { looping, bus, width, pitch_per_speed, .. } = definition;
            let traits = SoundTraits { looping, bus, width: width.0, pitch_per_speed: pitch_per_speed.0 };
            match definition.check(name.span()) {
                Ok(origin) => drop(self.0.insert(name.into_inner().into(), Entry { traits, origin, place })),
                Err((span, cause)) => faults.push(file.error_at(span, format!("sound `{}`: {cause}", name.get_ref()))),
            }
        }
        faults.0.extend(self.check_recipes().err().map(|cause| Diagnostic::of_file(&file.name, cause)));
        // A definition from which a key has been left out may only seem to be incomplete.
        if salvage.is_whole() {
            salvage.add(faults.0);
        }
        salvage.faults.or_value(self)
    }

    fn minutes_of_recipes(&self, seconds: fn(&Recipe) -> f32) -> f32 {
        let of_entry = |entry: &Entry| if let Origin::Recipe(recipe) = &entry.origin { seconds(recipe) } else { 0.0 };
        self.0.values().map(of_entry).sum::<f32>() / 60.0
    }

    fn check_recipes(&self) -> Result<(), String> {
        check_minutes("sounds", self.minutes_of_recipes(|recipe| recipe.seconds), MOST_MINUTES)?;
        let minutes = self.minutes_of_recipes(Recipe::seconds_of_layers);
        check_minutes("recipes' layers and their copies", minutes, MOST_MINUTES_OF_LAYERS)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(Id::as_str)
    }

    /// Nothing for an unknown name.
    pub fn is_looping(&self, name: &str) -> Option<bool> {
        self.0.get(name).map(|entry| entry.traits.looping)
    }

    /// The paths that [`Self::load`] will ask for, as they were written.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.0.values().filter_map(|entry| match &entry.origin {
            Origin::File(path) => Some(path.as_str()),
            Origin::Recipe(_) => None,
        })
    }

    /// Synthesises every recipe, and has `decode` turn each path into sound or say why it cannot.
    pub fn load(&self, mut decode: impl FnMut(&str) -> Result<Audio, String>) -> Result<SoundBank, Diagnostics> {
        let (mut sounds, mut faults) = (BTreeMap::new(), Diagnostics::default());
        let mut minutes = self.minutes_of_recipes(|recipe| recipe.seconds);
        for (name, Entry { traits, origin, place }) in &self.0 {
            let looping = &traits.looping;
            let audio = match origin {
                Origin::Recipe(recipe) => Ok(synthesis::synthesise(name, recipe, *looping)),
                Origin::File(_) if minutes > MOST_MINUTES => break,
                Origin::File(path) => decode(path)
                    .and_then(|audio| {
                        minutes += minutes_in_memory(&audio);
                        check_minutes("sounds", minutes, MOST_MINUTES).map(|()| audio)
                    })
                    .map(|audio| if *looping { seamless(audio) } else { audio })
                    .map_err(|cause| format!("`{path}`: {cause}")),
            };
            match audio.and_then(|audio| levelled(audio, *looping)) {
                Ok(audio) => drop(sounds.insert(name.clone(), (audio, *traits))),
                Err(cause) => faults.push(Diagnostic { cause: format!("sound `{name}`: {cause}"), ..place.clone() }),
            }
        }
        faults.or_value(SoundBank(Arc::new(sounds)))
    }
}

impl SoundBank {
    pub fn get(&self, name: &str) -> Option<&Audio> {
        self.0.get(name).map(|(audio, _)| audio)
    }

    pub fn traits(&self, name: &str) -> Option<SoundTraits> {
        self.0.get(name).map(|(_, traits)| *traits)
    }

    pub(crate) fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn clips_at(&self, sample_rate: u32) -> BTreeMap<Id, Arc<Clip>> {
        let clip =
            |audio: &Audio, looping| Arc::new(Clip::new(&audio.samples, audio.sample_rate, sample_rate, looping));
        self.0.iter().map(|(name, (audio, traits))| (name.clone(), clip(audio, traits.looping))).collect()
    }
}

fn check_minutes(what: &str, minutes: f32, most: f32) -> Result<(), String> {
    match minutes > most {
        true => Err(format!("the {what} come to {} minutes, and the limit is {most}", minutes.ceil())),
        false => Ok(()),
    }
}

/// A file at a higher rate than the usual counts for more.
fn minutes_in_memory(audio: &Audio) -> f32 {
    audio.samples.len() as f32 / audio.sample_rate.clamp(1, synthesis::SAMPLE_RATE) as f32 / 60.0
}

fn levelled(audio: Audio, looping: bool) -> Result<Audio, String> {
    let mut samples = tamed(&audio.samples);
    let window = if looping { samples.len() } else { (audio.sample_rate / METER_WINDOWS_PER_S) as usize };
    if loudest_rms(&samples, window) < 1e-6 {
        return Err("it is silent".into());
    }
    normalise(&mut samples, window, NOMINAL_RMS);
    Ok(Audio { samples, ..audio })
}

fn seamless(mut audio: Audio) -> Audio {
    let seam = ((audio.sample_rate / SEAMS_PER_S) as usize).min(audio.samples.len() / 2);
    let end = audio.samples.split_off(audio.samples.len() - seam);
    for (index, (start, end)) in audio.samples.iter_mut().zip(end).enumerate() {
        let (rising, falling) = libm::sincosf(std::f32::consts::FRAC_PI_2 * index as f32 / seam as f32);
        *start = *start * rising + end * falling;
    }
    audio
}

#[cfg(test)]
mod tests;
