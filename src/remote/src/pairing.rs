//! The addresses that consoles open, as text and as QR codes.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;

use qrcode::QrCode;
use qrcode::render::svg;
use schemars::JsonSchema;
use serde::Serialize;

use crate::tokens::{Rights, Tokens};

#[derive(Serialize, JsonSchema)]
pub struct Pairing {
    links: Vec<PairingLink>,
    /// False while the console listens on loopback, where no other device can open these.
    reachable: bool,
}

#[derive(Serialize, JsonSchema)]
struct PairingLink {
    rights: Rights,
    url: String,
    qr_svg: String,
}

#[derive(Clone)]
pub struct Doorway {
    pub address: SocketAddr,
    pub has_tls: bool,
    pub tokens: Arc<Tokens>,
}

impl Doorway {
    /// For a browser on this machine.
    pub fn local_url(&self) -> String {
        let loopback = if self.address.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() };
        self.url(Some(self.address.ip()).filter(|ip| !ip.is_unspecified()).unwrap_or(loopback), Rights::Instructor)
    }

    pub fn pairing(&self) -> Pairing {
        let hosts = hosts_of(self.address);
        let link = |(host, rights)| {
            let url = self.url(host, rights);
            let qr_svg = QrCode::new(&url).map(|code| code.render::<svg::Color>().build()).unwrap_or_default();
            PairingLink { rights, url, qr_svg }
        };
        let doors = hosts.iter().flat_map(|&host| [(host, Rights::Instructor), (host, Rights::Observer)]);
        Pairing { links: doors.map(link).collect(), reachable: hosts.iter().any(|host| !host.is_loopback()) }
    }

    fn url(&self, host: IpAddr, rights: Rights) -> String {
        let scheme = if self.has_tls { "https" } else { "http" };
        format!("{scheme}://{}/?token={}", SocketAddr::new(host, self.address.port()), self.tokens.of(rights))
    }
}

/// The addresses by which other devices reach a listener, or else loopback.
pub fn hosts_of(address: SocketAddr) -> Vec<IpAddr> {
    if !address.ip().is_unspecified() {
        return vec![address.ip()];
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let usable = interfaces.filter(|it| !it.is_loopback() && !it.is_link_local()).map(|it| it.ip());
    let hosts: Vec<IpAddr> = usable.filter(|ip| ip.is_ipv4() || address.is_ipv6()).collect();
    if hosts.is_empty() { vec![Ipv4Addr::LOCALHOST.into()] } else { hosts }
}
