//! The addresses that consoles and seats open, as text and as QR codes.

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
    #[serde(flatten)]
    link: Link,
}

/// It opens the lobby, on each of this machine's networks.
#[derive(Serialize, JsonSchema)]
pub struct Invitation {
    links: Vec<Link>,
    /// False while the console listens on loopback, where no other device can open these.
    reachable: bool,
}

#[derive(Serialize, JsonSchema)]
struct Link {
    url: String,
    qr_svg: String,
}

impl From<String> for Link {
    fn from(url: String) -> Self {
        Self { qr_svg: QrCode::new(&url).map(|code| code.render::<svg::Color>().build()).unwrap_or_default(), url }
    }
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
        let host = Some(self.address.ip()).filter(|ip| !ip.is_unspecified()).unwrap_or(loopback);
        self.url(host, "", &self.tokens.of(Rights::Instructor))
    }

    pub fn pairing(&self) -> Pairing {
        let hosts = hosts_of(self.address);
        let link = |(host, rights)| PairingLink { rights, link: self.url(host, "", &self.tokens.of(rights)).into() };
        let doors = hosts.iter().flat_map(|&host| [(host, Rights::Instructor), (host, Rights::Observer)]);
        Pairing { links: doors.map(link).collect(), reachable: is_reachable(&hosts) }
    }

    pub fn invitation(&self) -> Invitation {
        let (hosts, token) = (hosts_of(self.address), self.tokens.invitation());
        let links = hosts.iter().map(|&host| self.url(host, "seat.html", &token).into()).collect();
        Invitation { links, reachable: is_reachable(&hosts) }
    }

    fn url(&self, host: IpAddr, page: &str, token: &str) -> String {
        let scheme = if self.has_tls { "https" } else { "http" };
        format!("{scheme}://{}/{page}?token={token}", SocketAddr::new(host, self.address.port()))
    }
}

fn is_reachable(hosts: &[IpAddr]) -> bool {
    hosts.iter().any(|host| !host.is_loopback())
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
