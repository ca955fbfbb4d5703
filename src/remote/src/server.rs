use std::io::{self, ErrorKind};
use std::net::{SocketAddr, TcpListener, UdpSocket};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use protocol::{Command, Event, Id, MindView, Source, Time};
use tokio_rustls::TlsAcceptor;

use crate::hub::Hub;
use crate::listener::Listener;
use crate::pairing::Doorway;
use crate::tokens::Tokens;
use crate::{
    Access, Answer, Deed, Layout, PageFile, Rights, Route, Seated, State, Surroundings, World, connections, http, osc,
    tls,
};

/// How long consoles are given to take the last state before the server goes.
const FAREWELL: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub struct Options {
    /// Port 0 picks a free one.
    pub console: SocketAddr,
    pub osc: Option<SocketAddr>,
    pub page: Vec<PageFile>,
    pub routes: Vec<Route>,
    pub access: Access,
    /// Equipment that gets all that goes out over OSC, without subscribing.
    pub osc_targets: Vec<SocketAddr>,
}

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("{what} cannot listen on {address}: another program has that port; choose another, or 0 for any free one")]
    PortTaken { what: &'static str, address: SocketAddr },
    #[error("{what} cannot listen on {address}: {cause}")]
    Listen { what: &'static str, address: SocketAddr, cause: io::Error },
    #[error("cannot start the console's server: {0}")]
    System(io::Error),
    #[error("the console cannot use TLS: {0}")]
    Tls(String),
}

/// The app's handle on the server. No method waits for the network; dropping it closes the server.
pub struct Remote {
    hub: Arc<Hub>,
    doorway: Doorway,
    osc_address: Option<SocketAddr>,
    thread: Option<JoinHandle<()>>,
}

impl Remote {
    /// Both ports are listening when this returns.
    pub fn start(options: Options, state: &State) -> Result<Self, StartError> {
        let Access { folder, tls, .. } = &options.access;
        let tls = tls.as_ref().map(|it| tls::acceptor(it, folder.as_deref(), options.console));
        let tls = tls.transpose().map_err(StartError::Tls)?;
        let console = bind("the console", options.console, TcpListener::bind)?;
        let osc = options.osc.map(|address| bind("OSC", address, UdpSocket::bind)).transpose()?;
        Self::serve(console, tls, osc, options, state).map_err(StartError::System)
    }

    fn serve(
        console: TcpListener,
        tls: Option<TlsAcceptor>,
        osc: Option<UdpSocket>,
        options: Options,
        state: &State,
    ) -> io::Result<Self> {
        let Options { page, routes, access, osc_targets, .. } = options;
        let hub = Arc::new(Hub::new(state.clone()));
        let tokens = Arc::new(Tokens::kept_in(access.folder.as_deref())?);
        let doorway = Doorway { address: console.local_addr()?, has_tls: tls.is_some(), tokens };
        let osc_address = osc.as_ref().map(UdpSocket::local_addr).transpose()?;

        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        {
            let _inside = runtime.enter();
            console.set_nonblocking(true)?;
            let listener = Listener::new(tokio::net::TcpListener::from_std(console)?, tls);
            let router = http::router(Arc::clone(&hub), doorway.clone(), access.origins, page, &routes);
            runtime.spawn(connections::serve(listener, router, Arc::clone(&hub)));
            if let Some(socket) = osc {
                socket.set_nonblocking(true)?;
                let port = osc::Port::new(Arc::clone(&hub), access.osc_senders, osc_targets);
                runtime.spawn(port.serve(tokio::net::UdpSocket::from_std(socket)?));
            }
        }
        let theirs = Arc::clone(&hub);
        let thread = thread::Builder::new().name("remote".into()).spawn(move || {
            runtime.block_on(async {
                theirs.closing().await;
                // A console that has stalled is not waited for.
                let _ = tokio::time::timeout(FAREWELL, theirs.deserted()).await;
            });
            // Nor is a picture that is still being drawn for one.
            runtime.shutdown_background();
        })?;
        Ok(Self { hub, doorway, osc_address, thread: Some(thread) })
    }

    /// The address to open in a browser on this machine, with its token.
    pub fn console_url(&self) -> String {
        self.doorway.local_url()
    }

    /// The instructor's.
    pub fn token(&self) -> String {
        self.doorway.tokens.of(Rights::Instructor)
    }

    /// Whether an instructor has opened a console since the server started.
    pub fn has_had_console(&self) -> bool {
        self.hub.has_had_console()
    }

    /// Forgets the run before, whose `run` the state's must differ from. `past` events move no equipment.
    pub fn begin_run(&self, state: &State, layout: Layout, past: &[Event]) {
        self.hub.begin_run(state, layout, past);
    }

    pub fn publish_world(&self, world: World) {
        self.hub.publish_world(world);
    }

    pub fn publish_minds(&self, minds: Vec<MindView>) {
        self.hub.publish_minds(minds);
    }

    pub fn console_address(&self) -> SocketAddr {
        self.doorway.address
    }

    pub fn osc_address(&self) -> Option<SocketAddr> {
        self.osc_address
    }

    /// Call it at every step, after acting on the commands polled. An unchanged state costs one comparison.
    pub fn publish_state(&self, state: &State) {
        self.hub.publish_state(state);
    }

    /// Adds events, in order of number.
    pub fn publish_events(&self, events: &[Event]) {
        self.hub.publish_events(events);
    }

    /// The run's so far. Let go of them before more are published.
    pub fn events(&self) -> Arc<Vec<Event>> {
        self.hub.events()
    }

    /// Those who have a seat, in the order in which they joined. Any that has stayed away too long loses it first.
    pub fn seated(&self, now: Instant) -> Vec<Seated> {
        self.hub.with_seats(|seats, _| seats.seated(now))
    }

    /// Ends the role's seat, if it has one. Its player is told the reason.
    pub fn dismiss(&self, role: &Id, reason: &'static str) {
        self.hub.with_seats(|seats, _| seats.dismiss(role, reason));
    }

    /// They have been checked, and are in order.
    pub fn take_deeds(&self, seat: &Seated) -> Vec<Deed> {
        self.hub.with_seats(|seats, _| seats.take_deeds(seat.number))
    }

    pub fn publish_surroundings(&self, seat: &Seated, surroundings: Surroundings) {
        self.hub.with_seats(|seats, _| seats.publish(seat.number, surroundings));
    }

    /// The next command, in order of arrival. It may repeat what is so already, as `Start` while running does.
    pub fn poll(&self) -> Option<(Source, Command)> {
        self.hub.poll()
    }

    /// Answers the command that was polled last. `bml`, and those that set the room up anew, wait for it.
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
