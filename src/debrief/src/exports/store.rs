//! Sends statements to a learning record store. Sending twice does no harm, so whatever is in doubt is sent again.

use std::collections::BTreeSet;
use std::net::IpAddr;
use std::path::Path;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use ureq::Agent;
use ureq::http::Uri;
use ureq::tls::{RootCerts, TlsConfig};

use super::Statement;
use crate::{AnnotationError, Annotations};

const MOST_TRIES: u32 = 5;
const LONGEST_PAUSE: Duration = Duration::from_secs(60);
const REPLY_WITHIN: Duration = Duration::from_secs(30);
const MOST_REPLY_BYTES: u64 = 64 << 10;
const MOST_QUOTED_CHARACTERS: usize = 300;

pub enum Credentials {
    Basic { user: String, password: String },
    Bearer(String),
}

pub struct Store {
    /// Without `/statements`.
    endpoint: String,
    authorization: Option<String>,
    is_private: bool,
    agent: Agent,
    /// Before the second try. It doubles with each, unless the store says how long to wait.
    pub first_pause: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Delivery {
    /// How many statements the store now holds for the run.
    pub stored: usize,
    /// How many that were sent before an override or a reassignment no longer stand.
    pub voided: usize,
}

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("the learning record store's address {0}")]
    Address(&'static str),
    #[error("the learning record store at {endpoint} did not accept the credentials (status {status})")]
    Credentials { endpoint: String, status: u16 },
    #[error("the learning record store at {endpoint} refused a statement with status {status}: {reply}")]
    Refused { endpoint: String, status: u16, reply: String },
    #[error(
        "the learning record store at {endpoint} failed {MOST_TRIES} times ({cause}); \
         export again later, which makes no duplicates"
    )]
    Unreachable { endpoint: String, cause: String },
    #[error(transparent)]
    Annotations(#[from] AnnotationError),
}

/// A fault that may pass, and how long the store asks for.
struct Setback(String, Option<Duration>);

impl Store {
    pub fn new(address: &str, credentials: Option<Credentials>) -> Result<Self, StoreError> {
        let not_one = || StoreError::Address("should look like https://lrs.example.org/xapi");
        let uri: Uri = address.trim().parse().map_err(|_| not_one())?;
        let (Some(scheme @ ("http" | "https")), Some(authority), None) =
            (uri.scheme_str(), uri.authority(), uri.query())
        else {
            return Err(not_one());
        };
        if authority.as_str().contains('@') {
            return Err(StoreError::Address("must hold no name or password; they go in the environment"));
        }
        let host = authority.host().trim_matches(['[', ']']);
        let is_local = host == "localhost" || host.parse::<IpAddr>().is_ok_and(|address| address.is_loopback());
        let config = Agent::config_builder()
            .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
            .http_status_as_error(false)
            // Results and credentials go to the address that was given, and nowhere else.
            .max_redirects(0)
            .timeout_global(Some(REPLY_WITHIN));
        let agent = if is_local { config.proxy(None) } else { config }.build().into();
        let authorization = credentials.map(|credentials| match credentials {
            Credentials::Basic { user, password } => {
                format!("Basic {}", BASE64_STANDARD.encode(format!("{user}:{password}")))
            }
            Credentials::Bearer(token) => format!("Bearer {}", token.trim()),
        });
        let path = uri.path().trim_end_matches('/').trim_end_matches("/statements");
        let (endpoint, is_private) = (format!("{scheme}://{authority}{path}"), is_local || scheme == "https");
        Ok(Self { endpoint, authorization, is_private, agent, first_pause: Duration::from_secs(1) })
    }

    /// Whether what is sent is encrypted, or stays on this computer.
    pub fn is_private(&self) -> bool {
        self.is_private
    }

    /// Leaves the store with exactly these statements for the run: what was sent before and no longer stands is voided.
    pub fn deliver(&self, recording: &Path, mut statements: Vec<Statement>) -> Result<Delivery, StoreError> {
        // Noted before anything is sent, since a statement whose reply is lost may have been stored all the same.
        let voided = Annotations::update(recording, |annotations| {
            let sent = annotations.sent.entry(self.endpoint.clone()).or_default();
            for statement in &mut statements {
                while sent.voided.contains(&statement.id) {
                    statement.renew();
                }
            }
            let standing: BTreeSet<String> = statements.iter().map(|statement| statement.id.clone()).collect();
            sent.voided.extend(sent.offered.difference(&standing).cloned());
            sent.offered = standing;
            Ok(sent.voided.clone())
        })?;
        statements.iter().try_for_each(|statement| self.send(statement))?;
        voided.iter().try_for_each(|id| self.send(&Statement::voiding(id)))?;
        Ok(Delivery { stored: statements.len(), voided: voided.len() })
    }

    fn send(&self, statement: &Statement) -> Result<(), StoreError> {
        let mut tries = 1;
        while let Some(Setback(cause, asked)) = self.put(statement)? {
            if tries == MOST_TRIES {
                return Err(StoreError::Unreachable { endpoint: self.endpoint.clone(), cause });
            }
            std::thread::sleep(asked.unwrap_or(self.first_pause * (1 << (tries - 1))).min(LONGEST_PAUSE));
            tries += 1;
        }
        Ok(())
    }

    fn put(&self, statement: &Statement) -> Result<Option<Setback>, StoreError> {
        let mut request = self
            .agent
            .put(format!("{}/statements?statementId={}", self.endpoint, statement.id))
            .header("X-Experience-API-Version", "1.0.3")
            .content_type("application/json");
        if let Some(authorization) = &self.authorization {
            request = request.header("Authorization", authorization);
        }
        let mut response = match request.send(serde_json::json!(statement).to_string()) {
            Ok(response) => response,
            Err(cause) => return Ok(Some(Setback(cause.to_string(), None))),
        };
        let (endpoint, status) = (self.endpoint.clone(), response.status().as_u16());
        match status {
            // A conflict is an id that the store has already, and an id stands for all that the statement says.
            200..=299 | 409 => Ok(None),
            401 | 403 => Err(StoreError::Credentials { endpoint, status }),
            408 | 429 | 500.. => {
                let seconds = response.headers().get("Retry-After").and_then(|value| value.to_str().ok()?.parse().ok());
                Ok(Some(Setback(format!("status {status}"), seconds.map(Duration::from_secs))))
            }
            300..=399 => {
                Err(StoreError::Refused { endpoint, status, reply: "it has moved; give its new address".into() })
            }
            _ => {
                let reply =
                    response.body_mut().with_config().limit(MOST_REPLY_BYTES).read_to_string().unwrap_or_default();
                let reply = reply.replace(char::is_control, " ").chars().take(MOST_QUOTED_CHARACTERS).collect();
                Err(StoreError::Refused { endpoint, status, reply })
            }
        }
    }
}
