//! Who may reach the console and OSC.

use std::net::IpAddr;
use std::path::PathBuf;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderMap, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use ipnet::IpNet;
use protocol::Id;

use crate::failure::Failure;
use crate::hub::Hub;
use crate::tokens::{Rights, Tokens};

#[derive(Clone, Debug, Default)]
pub struct Access {
    /// Where the tokens and a certificate of our own are kept between runs.
    pub folder: Option<PathBuf>,
    pub tls: Option<Tls>,
    /// Pages from these may use the API, beside the console's own.
    pub origins: Vec<String>,
    /// With none, only this machine may send OSC.
    pub osc_senders: Vec<Senders>,
}

#[derive(Clone, Debug)]
pub enum Tls {
    SelfSigned,
    /// Both are PEM files.
    Given {
        certificate: PathBuf,
        key: PathBuf,
    },
}

/// One address, or a whole network.
#[derive(Clone, Copy, Debug)]
pub struct Senders(IpNet);

impl std::str::FromStr for Senders {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let network = text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from));
        network.map(Self).map_err(|_| format!("{text:?} is neither an IP address nor a network such as 10.0.0.0/24"))
    }
}

pub fn may_send_osc(allowed: &[Senders], sender: IpAddr) -> bool {
    let sender = sender.to_canonical();
    if allowed.is_empty() { sender.is_loopback() } else { allowed.iter().any(|it| it.0.contains(&sender)) }
}

/// Whom a route is for. No token opens the routes of two audiences.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    Consoles,
    Invited,
    Seats,
}

pub struct Gate {
    pub audience: Audience,
    pub tokens: Arc<Tokens>,
    pub hub: Arc<Hub>,
    pub origins: Vec<String>,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Holder {
    Console(Rights),
    Invited,
    /// With its role.
    Seat(Id),
}

/// What a request was let in with.
#[derive(Clone)]
pub struct Pass {
    pub holder: Holder,
    pub token: String,
}

impl Pass {
    pub fn is_instructor(&self) -> bool {
        self.holder == Holder::Console(Rights::Instructor)
    }

    pub fn require_instructor(&self) -> Result<(), Failure> {
        self.is_instructor().then_some(()).ok_or(Failure(StatusCode::FORBIDDEN, "an observer can only watch".into()))
    }
}

impl Gate {
    fn admit(&self, request: &Request) -> Result<Pass, Failure> {
        let query = request.uri().query().unwrap_or_default();
        let in_query = query.split('&').find_map(|pair| pair.strip_prefix("token="));
        let in_header = (request.headers().get(header::AUTHORIZATION))
            .and_then(|value| value.to_str().ok()?.split_once(' '))
            .and_then(|(scheme, offered)| scheme.eq_ignore_ascii_case("bearer").then_some(offered.trim()));
        let pass =
            in_header.into_iter().chain(in_query).find_map(|token| self.pass_for(token)).ok_or_else(|| {
                let cause = "the token is missing or wrong; use the address that Cyclorama printed when it started";
                Failure(StatusCode::UNAUTHORIZED, cause.into())
            })??;
        self.check_origin(request.headers())?;
        let (audience, otherwise) = match pass.holder {
            Holder::Console(_) => (Audience::Consoles, "this route is for those who are invited to play a role"),
            Holder::Invited => (Audience::Invited, "an invitation opens only the lobby"),
            Holder::Seat(_) => (Audience::Seats, "a seat's token gives its role only"),
        };
        if audience != self.audience {
            return Err(Failure(StatusCode::FORBIDDEN, otherwise.into()));
        } else if audience == Audience::Consoles && request.method() != Method::GET {
            pass.require_instructor()?;
        }
        Ok(pass)
    }

    /// Nothing if the token is unknown. A seat's that has lapsed fails with the reason.
    fn pass_for(&self, token: &str) -> Option<Result<Pass, Failure>> {
        let holder = match self.tokens.rights_of(token) {
            Some(rights) => Ok(Holder::Console(rights)),
            None if self.tokens.is_invitation(token) => Ok(Holder::Invited),
            None => self.hub.with_seats(|seats, _| seats.role_of(token))?.map(Holder::Seat),
        };
        let pass = holder.map(|holder| Pass { holder, token: token.into() });
        Some(pass.map_err(|reason| Failure(StatusCode::GONE, reason.into())))
    }

    /// Only browsers name an origin, and a page cannot change the one that they name.
    fn check_origin(&self, headers: &HeaderMap) -> Result<(), Failure> {
        let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
        let Some(origin) = text(header::ORIGIN) else { return Ok(()) };
        let host = origin.strip_prefix("https://").or_else(|| origin.strip_prefix("http://"));
        let is_own = host.zip(text(header::HOST)).is_some_and(|(theirs, ours)| theirs.eq_ignore_ascii_case(ours));
        if is_own || self.origins.iter().any(|listed| listed.trim_end_matches('/').eq_ignore_ascii_case(origin)) {
            return Ok(());
        }
        let cause = format!("pages from {origin:?} may not use this console; list it under `origins` in the venue");
        Err(Failure(StatusCode::FORBIDDEN, cause))
    }
}

pub async fn authorise(State(gate): State<Arc<Gate>>, mut request: Request, next: Next) -> Response {
    match gate.admit(&request) {
        Ok(pass) => {
            request.extensions_mut().insert(pass);
            let headers = [
                (header::CACHE_CONTROL, "no-store"),
                (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
                (header::REFERRER_POLICY, "no-referrer"),
            ];
            (headers, next.run(request).await).into_response()
        }
        Err(failure) => ([(header::WWW_AUTHENTICATE, "Bearer")], failure).into_response(),
    }
}
