//! The secrets in the console's addresses. They are kept in a file, so that a paired tablet outlives a restart.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use subtle::ConstantTimeEq;

const TOKEN_DIGITS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Rights {
    Instructor,
    /// It can only watch.
    Observer,
}

#[derive(Clone, Serialize, Deserialize)]
struct Pair {
    instructor: String,
    observer: String,
}

pub fn random_number() -> io::Result<u128> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|cause| io::Error::other(cause.to_string()))?;
    Ok(u128::from_be_bytes(bytes))
}

/// 128 random bits, in hexadecimal.
pub fn random_token() -> io::Result<String> {
    Ok(format!("{:032x}", random_number()?))
}

/// Takes as long for a near miss as for a far one.
pub fn is_same(token: &str, offered: &str) -> bool {
    token.as_bytes().ct_eq(offered.as_bytes()).into()
}

impl Pair {
    fn random() -> io::Result<Self> {
        Ok(Self { instructor: random_token()?, observer: random_token()? })
    }

    fn read(file: &Path) -> Option<Self> {
        let pair: Self = serde_json::from_slice(&std::fs::read(file).ok()?).ok()?;
        let is_sound = |token: &str| token.len() == TOKEN_DIGITS && token.bytes().all(|it| it.is_ascii_hexdigit());
        (is_sound(&pair.instructor) && is_sound(&pair.observer) && pair.instructor != pair.observer).then_some(pair)
    }

    fn write(&self, file: &Path) -> io::Result<()> {
        write_secret(file, &serde_json::to_vec(self)?)
    }
}

pub struct Tokens {
    file: Option<PathBuf>,
    pair: Mutex<Pair>,
    /// It is not kept, so that yesterday's class cannot join today's.
    invitation: Mutex<String>,
}

impl Tokens {
    /// With no folder, or one that cannot be written, they last until the program ends.
    pub fn kept_in(folder: Option<&Path>) -> io::Result<Self> {
        let mut file = folder.map(|folder| folder.join("tokens.json"));
        let kept = file.as_deref().and_then(Pair::read);
        let pair = kept.clone().map_or_else(Pair::random, Ok)?;
        if let Some((path, Err(cause))) = file.as_ref().filter(|_| kept.is_none()).map(|it| (it, pair.write(it))) {
            tracing::warn!("consoles must pair again after a restart: {}: {cause}", path.display());
            file = None;
        }
        Ok(Self { file, pair: Mutex::new(pair), invitation: random_token()?.into() })
    }

    fn lock(&self) -> MutexGuard<'_, Pair> {
        self.pair.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn of(&self, rights: Rights) -> String {
        match rights {
            Rights::Instructor => self.lock().instructor.clone(),
            Rights::Observer => self.lock().observer.clone(),
        }
    }

    pub fn rights_of(&self, offered: &str) -> Option<Rights> {
        [Rights::Instructor, Rights::Observer].into_iter().find(|rights| is_same(&self.of(*rights), offered))
    }

    pub fn invitation(&self) -> String {
        self.invitation.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn is_invitation(&self, offered: &str) -> bool {
        is_same(&self.invitation(), offered)
    }

    pub fn renew_invitation(&self) -> io::Result<()> {
        *self.invitation.lock().unwrap_or_else(PoisonError::into_inner) = random_token()?;
        Ok(())
    }

    /// Nothing changes unless the new ones could be kept, or else a restart would bring the old ones back.
    pub fn renew(&self) -> io::Result<()> {
        let (fresh, mut pair) = (Pair::random()?, self.lock());
        self.file.iter().try_for_each(|file| fresh.write(file))?;
        *pair = fresh;
        self.renew_invitation()
    }
}

/// Replaces the file at a stroke, with one that only its owner can read.
pub fn write_secret(file: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = file.parent().unwrap_or(file);
    std::fs::create_dir_all(folder)?;
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(bytes)?;
    draft.persist(file).map(drop).map_err(|failure| failure.error)
}
