//! Starts the server that consoles and show control reach, as the venue and the command line say.

use std::net::{Ipv4Addr, SocketAddr, ToSocketAddrs};

use anyhow::{Result, anyhow, bail};
use clap::Args;
use remote::{Access, Mode, Options, Remote, Route, Senders, StartError, State, Tls};
use venue::Venue;

use super::{Offer, Roster, Workshop};
use crate::archive::Library;
use crate::content::pages;
use crate::monitor::Monitor;
use crate::recordings;

const CONSOLE_PORT: u16 = 8750;
const OSC_PORT: u16 = 8751;

#[derive(Args)]
pub struct NetworkOptions {
    /// Where the console listens; port 0 picks a free one [default: 127.0.0.1:8750 if it is free]
    #[arg(long, value_name = "ADDR", value_parser = address)]
    console: Option<SocketAddr>,
    /// Serve the console over HTTPS, with the venue's certificate or else a self-signed one
    #[arg(long)]
    tls: bool,
    /// Where OSC listens; port 0 picks a free one [default: 127.0.0.1:8751 if it is free]
    #[arg(long, value_name = "ADDR", value_parser = address)]
    osc: Option<SocketAddr>,
    /// An address or network that may send OSC, beside the venue's [default: this machine alone]
    #[arg(long, value_name = "IP")]
    osc_from: Vec<Senders>,
    /// Equipment that gets the state and the cues' messages over OSC, beside the venue's
    #[arg(long, value_name = "ADDR", value_parser = address)]
    osc_to: Vec<SocketAddr>,
}

impl NetworkOptions {
    /// Where the console and OSC would like to listen. It fails as a run would on a fault in the venue's `[network]`.
    pub fn addresses_in(&self, venue: &Venue) -> Result<[SocketAddr; 2]> {
        access(self, venue).and_then(|_| targets(self, venue))?;
        let usual = |port| SocketAddr::from((Ipv4Addr::LOCALHOST, port));
        Ok([self.console.unwrap_or(usual(CONSOLE_PORT)), self.osc.unwrap_or(usual(OSC_PORT))])
    }

    /// A notice for each usual port that had to be given up.
    pub fn moves(&self, remote: &Remote) -> Vec<String> {
        let ports = [
            (self.console, CONSOLE_PORT, Some(remote.console_address()), "the console", "bookmarks and paired tablets"),
            (self.osc, OSC_PORT, remote.osc_address(), "OSC", "show control and trackers"),
        ];
        let moves = ports.into_iter().filter_map(|(given, usual, address, what, users)| {
            let port = address.map(|it| it.port()).filter(|port| given.is_none() && *port != usual)?;
            Some(format!(
                "Another program has port {usual}, so {what} is on port {port}, where {users} will not find it"
            ))
        });
        moves.collect()
    }
}

/// Those that the app answers itself.
pub fn routes(library: &Library, monitor: &Monitor, roster: &Roster, workshop: &Workshop, offer: &Offer) -> Vec<Route> {
    [library.routes(), monitor.routes(library), vec![roster.route(), offer.route()], workshop.routes().into()].concat()
}

/// An address that the user named must be free. A usual one that is taken gives way to any free port.
pub fn start_console(given: &NetworkOptions, venue: &Venue, state: &State, routes: &[Route]) -> Result<Remote> {
    let in_venue = |cause| anyhow!("the venue `{}`, under [network]: {cause}", venue.name);
    let (access, osc_targets) = (access(given, venue).map_err(in_venue)?, targets(given, venue).map_err(in_venue)?);
    let loopback = |port| SocketAddr::from((Ipv4Addr::LOCALHOST, port));
    let is_on_network = |address: &SocketAddr| !address.ip().is_loopback();
    // A socket on loopback can send to no other machine. Senders elsewhere are still refused unless they are listed.
    let osc_ip = if osc_targets.iter().any(is_on_network) { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
    if given.osc.as_ref().is_some_and(is_on_network) && access.osc_senders.is_empty() {
        tracing::warn!("OSC is taken only from this machine; allow others with --osc-from");
    }
    if given.console.as_ref().is_some_and(is_on_network) && access.tls.is_none() {
        tracing::warn!("the console is not encrypted, and other devices' browsers keep their microphones; add --tls");
    }
    let start = |console_port, osc_port| {
        let options = Options {
            console: given.console.unwrap_or(loopback(console_port)),
            osc: Some(given.osc.unwrap_or((osc_ip, osc_port).into())),
            page: pages(if state.mode == Mode::Installation { "installer.html" } else { "index.html" }),
            routes: routes.into(),
            access: access.clone(),
            osc_targets: osc_targets.clone(),
        };
        Remote::start(options, state)
    };
    let mut ports = [CONSOLE_PORT, OSC_PORT];
    loop {
        let started = start(ports[0], ports[1]);
        let Err(StartError::PortTaken { address, .. }) = &started else { return Ok(started?) };
        let is_named = [given.console, given.osc].contains(&Some(*address));
        match ports.iter_mut().find(|port| **port == address.port() && **port != 0 && !is_named) {
            Some(port) => *port = 0,
            None => return Ok(started?),
        }
    }
}

fn access(given: &NetworkOptions, venue: &Venue) -> Result<Access> {
    let network = &venue.network;
    let tls = match (&network.certificate, &network.key) {
        (Some(certificate), Some(key)) => {
            Tls::Given { certificate: venue.folder.join(certificate), key: venue.folder.join(key) }
        }
        (None, None) => Tls::SelfSigned,
        _ => bail!("`certificate` and `key` go together"),
    };
    let listed = network.osc_senders.iter().map(|it| it.parse().map_err(|cause| anyhow!("`osc-senders`: {cause}")));
    Ok(Access {
        folder: recordings::data_folder().ok().map(|folder| folder.join("access")),
        tls: (given.tls || network.tls.unwrap_or(network.certificate.is_some())).then_some(tls),
        origins: network.origins.clone(),
        osc_senders: listed.chain(given.osc_from.iter().copied().map(Ok)).collect::<Result<_>>()?,
    })
}

fn targets(given: &NetworkOptions, venue: &Venue) -> Result<Vec<SocketAddr>> {
    let resolved = |target: &String| {
        let found = target.to_socket_addrs().ok().and_then(|found| found.min_by_key(SocketAddr::is_ipv6));
        found.ok_or_else(|| anyhow!("`osc-targets`: {target:?} is not a known host and a port, such as 10.0.0.20:8000"))
    };
    venue.network.osc_targets.iter().map(resolved).chain(given.osc_to.iter().copied().map(Ok)).collect()
}

fn address(text: &str) -> Result<SocketAddr, String> {
    let on_loopback = text.strip_prefix("localhost:").unwrap_or(text).parse::<u16>();
    (on_loopback.map(|port| (Ipv4Addr::LOCALHOST, port).into()).or_else(|_| text.parse()))
        .map_err(|_| "expected an IP address and a port, such as 127.0.0.1:8750, or a port alone".into())
}
