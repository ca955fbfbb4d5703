use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;
use std::time::Duration;

use indicatif::ProgressBar;
use ureq::Agent;
use ureq::tls::{RootCerts, TlsConfig};

use crate::checksum::sha256_of;
use crate::{Error, PinnedFile, progress};

/// Attempts that add to the file do not count, so a poor line gets there in the end.
const MOST_FRUITLESS_ATTEMPTS: u32 = 4;

/// One download into a partial file, which carries on from whatever that holds.
pub struct Transfer<'a> {
    pub file: &'a PinnedFile,
    pub url: String,
    pub partial: &'a Path,
}

impl Transfer<'_> {
    /// Succeeds only if the partial file now has the pinned size and hash.
    pub fn complete(&self, retry_pause: Duration) -> Result<(), Error> {
        let (agent, bar) = (agent(), progress::announce(self.file));
        let (mut fruitless, mut furthest) = (0, self.bytes_held());
        loop {
            let Err(error) = self.receive(&agent, &bar).and_then(|()| self.verify()) else { return Ok(()) };
            if self.bytes_held() > furthest {
                furthest = self.bytes_held();
            } else {
                fruitless += 1;
            }
            if fruitless == MOST_FRUITLESS_ATTEMPTS || !may_pass(&error) {
                return Err(error);
            }
            bar.set_message("(trying again)");
            std::thread::sleep(retry_pause * (1 << fruitless.saturating_sub(1)));
        }
    }

    fn bytes_held(&self) -> u64 {
        fs::metadata(self.partial).map_or(0, |metadata| metadata.len())
    }

    fn receive(&self, agent: &Agent, bar: &ProgressBar) -> Result<(), Error> {
        let mut held = self.bytes_held();
        if held >= self.file.size_bytes {
            return Ok(());
        }
        let mut request = agent.get(&self.url).header("User-Agent", concat!("cyclorama/", env!("CARGO_PKG_VERSION")));
        if held > 0 {
            request = request.header("Range", format!("bytes={held}-"));
        }
        let response = request.call().map_err(|error| self.unreachable(error))?;
        let mut output =
            File::options().create(true).append(true).open(self.partial).map_err(Error::disk(self.partial))?;
        match response.status().as_u16() {
            206 => {}
            200 => {
                output.set_len(0).map_err(Error::disk(self.partial))?;
                held = 0;
            }
            // The server's file is shorter than what is held, so it cannot be the pinned one.
            416 => return Ok(()),
            status => return Err(Error::Refused { url: self.url.clone(), status }),
        }
        bar.set_position(held);
        bar.reset_eta();
        bar.set_message("");
        // One byte too many shows a wrong file, and an endless one cannot fill the disk.
        let mut body = response.into_body().into_reader().take(self.file.size_bytes - held + 1);
        let mut buffer = vec![0; 1 << 16];
        loop {
            let count = body.read(&mut buffer).map_err(|error| self.unreachable(error))?;
            if count == 0 {
                return Ok(());
            }
            output.write_all(&buffer[..count]).map_err(Error::disk(self.partial))?;
            bar.inc(count as u64);
        }
    }

    fn verify(&self) -> Result<(), Error> {
        let cause = if self.bytes_held() != self.file.size_bytes {
            format!("expected {} bytes, got {}", self.file.size_bytes, self.bytes_held())
        } else if sha256_of(self.partial).map_err(Error::disk(self.partial))? != self.file.sha256 {
            "its SHA-256 differs".to_owned()
        } else {
            return Ok(());
        };
        fs::remove_file(self.partial).map_err(Error::disk(self.partial))?;
        Err(Error::Damaged { url: self.url.clone(), cause })
    }

    fn unreachable(&self, cause: impl ToString) -> Error {
        Error::Unreachable { url: self.url.clone(), cause: cause.to_string() }
    }
}

fn may_pass(error: &Error) -> bool {
    match error {
        Error::Unreachable { .. } | Error::Damaged { .. } => true,
        Error::Refused { status, .. } => matches!(status, 408 | 429 | 500..),
        _ => false,
    }
}

fn agent() -> Agent {
    Agent::config_builder()
        // The system's certificates, since many sites inspect traffic with their own.
        .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
        .http_status_as_error(false)
        .timeout_resolve(Some(Duration::from_secs(15)))
        .timeout_connect(Some(Duration::from_secs(15)))
        // A mirror may fetch the whole file before it answers.
        .timeout_per_read(Some(Duration::from_secs(120)))
        .build()
        .into()
}
