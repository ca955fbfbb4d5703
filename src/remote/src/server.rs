use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, UdpSocket};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use axum::serve::ListenerExt;
use protocol::{Command, Event, Id, Source, Time};

use crate::hub::Hub;
use crate::token::Token;
use crate::{Answer, PageFile, State, http, osc};

/// How long consoles are given to take the last state before the server goes.
const FAREWELL: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub struct Options {
    /// Port 0 picks a free one.
    pub console: SocketAddr,
    pub osc: Option<SocketAddr>,
    pub page: Vec<PageFile>,
    pub routes: Vec<crate::Route>,
}

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("{what} cannot listen on {address}: another program has that port; choose another, or 0 for any free one")]
    PortTaken { what: &'static str, address: SocketAddr },
    #[error("{what} cannot listen on {address}: {cause}")]
    Listen { what: &'static str, address: SocketAddr, cause: io::Error },
    #[error("cannot start the console's server: {0}")]
    System(io::Error),
}

/// The app's handle on the server. No method waits for the network; dropping it closes the server.
pub struct Remote {
    hub: Arc<Hub>,
    token: Token,
    console_address: SocketAddr,
    osc_address: Option<SocketAddr>,
    thread: Option<JoinHandle<()>>,
}

impl Remote {
    /// Both ports are listening when this returns.
    pub fn start(options: Options, state: &State) -> Result<Self, StartError> {
        let console = bind("the console", options.console, TcpListener::bind)?;
        let osc = options.osc.map(|address| bind("OSC", address, UdpSocket::bind)).transpose()?;
        Self::serve(console, osc, options.page, options.routes, state).map_err(StartError::System)
    }

    fn serve(
        console: TcpListener,
        osc: Option<UdpSocket>,
        page: Vec<PageFile>,
        routes: Vec<crate::Route>,
        state: &State,
    ) -> io::Result<Self> {
        let hub = Arc::new(Hub::new(state.clone()));
        let token = Token::random().map_err(|cause| io::Error::other(cause.to_string()))?;
        let console_address = console.local_addr()?;
        let osc_address = osc.as_ref().map(UdpSocket::local_addr).transpose()?;

        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        {
            let _inside = runtime.enter();
            console.set_nonblocking(true)?;
            // Without this option, messages only arrive a little later.
            let listener = tokio::net::TcpListener::from_std(console)?.tap_io(|stream| drop(stream.set_nodelay(true)));
            let theirs = Arc::clone(&hub);
            let server = axum::serve(listener, http::router(Arc::clone(&hub), token.clone(), page, routes));
            runtime.spawn(server.with_graceful_shutdown(async move { theirs.closing().await }).into_future());
            if let Some(socket) = osc {
                socket.set_nonblocking(true)?;
                runtime.spawn(osc::listen(tokio::net::UdpSocket::from_std(socket)?, Arc::clone(&hub)));
            }
        }
        let theirs = Arc::clone(&hub);
        let thread = thread::Builder::new().name("remote".into()).spawn(move || {
            runtime.block_on(async {
                theirs.closing().await;
                // A console that has stalled is not waited for.
                let _ = tokio::time::timeout(FAREWELL, theirs.deserted()).await;
            });
        })?;
        Ok(Self { hub, token, console_address, osc_address, thread: Some(thread) })
    }

    /// The address to open in a browser on this machine, with its token.
    pub fn console_url(&self) -> String {
        let mut address = self.console_address;
        if address.ip().is_unspecified() {
            address.set_ip(if address.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() });
        }
        format!("http://{address}/?token={}", self.token())
    }

    pub fn token(&self) -> &str {
        self.token.as_str()
    }

    pub fn console_address(&self) -> SocketAddr {
        self.console_address
    }

    pub fn osc_address(&self) -> Option<SocketAddr> {
        self.osc_address
    }

    /// Call it at every step, after acting on the commands polled. An unchanged state costs one comparison.
    pub fn publish_state(&self, state: &State) {
        self.hub.publish_state(state);
    }

    /// Adds events, in order of number. A review publishes all of them at its start.
    pub fn publish_events(&self, events: &[Event]) {
        self.hub.publish_events(events);
    }

    /// The next command, in order of arrival. It may repeat what is so already, as `Start` while running does.
    pub fn poll(&self) -> Option<(Source, Command)> {
        self.hub.poll()
    }

    /// Each [`Command::Bml`] that is polled must be answered, in order.
    pub fn answer(&self, answer: Answer) {
        self.hub.answer(answer);
    }

    pub fn poll_adjustment(&self) -> Option<crate::Adjustment> {
        self.hub.poll_adjustment()
    }

    /// Adds a piece of BML feedback, as XML.
    pub fn publish_feedback(&self, t: Time, who: &Id, xml: String) {
        self.hub.publish_feedback(t, who.clone(), xml);
    }
}

impl Drop for Remote {
    fn drop(&mut self) {
        self.hub.close();
        if self.thread.take().is_some_and(|thread| thread.join().is_err()) {
            tracing::warn!("the console's server had stopped");
        }
    }
}

fn bind<T>(what: &'static str, address: SocketAddr, open: fn(SocketAddr) -> io::Result<T>) -> Result<T, StartError> {
    open(address).map_err(|cause| match cause.kind() {
        ErrorKind::AddrInUse => StartError::PortTaken { what, address },
        _ => StartError::Listen { what, address, cause },
    })
}
