use mixer::{SoundBank, SoundBook};
use textfile::Diagnostics;

use super::{Folder, built_in};

pub const SOUNDS_FILE: &str = "sounds.toml";

/// The built-in sounds, with the scenario's own if it has any.
pub fn sound_book(folder: &Folder) -> Result<SoundBook, Diagnostics> {
    let book = SoundBook::parse(&built_in::sounds())?;
    if folder.contains(SOUNDS_FILE) { book.extended(&folder.text(SOUNDS_FILE)?) } else { Ok(book) }
}

/// Synthesises or decodes every sound, so it is left until they are needed.
pub fn sound_bank(book: &SoundBook, folder: &Folder) -> Result<SoundBank, Diagnostics> {
    book.load(|file| audio_io::decode(folder.bytes(file)?).map_err(|cause| cause.to_string()))
}
