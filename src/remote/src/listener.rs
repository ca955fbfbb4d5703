//! Accepts the console's connections: a bounded number, with or without TLS.

use std::io;
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::task::JoinSet;
use tokio::time::timeout;
use tokio_rustls::TlsAcceptor;

/// Beyond this many, a new connection is closed at once.
const MOST_CONNECTIONS: usize = 400;
/// A connection that has said nothing by then gives its place up.
const GREETING_DEADLINE: Duration = Duration::from_secs(15);

trait Stream: AsyncRead + AsyncWrite + Send {}
impl<T: AsyncRead + AsyncWrite + Send> Stream for T {}

pub struct Connection {
    stream: Pin<Box<dyn Stream>>,
    _place: OwnedSemaphorePermit,
}

pub struct Listener {
    socket: TcpListener,
    tls: Option<TlsAcceptor>,
    places: Arc<Semaphore>,
    /// Each is a task of its own, so that a slow one keeps nobody waiting.
    greetings: JoinSet<io::Result<(Connection, SocketAddr)>>,
}

impl Listener {
    pub fn new(socket: TcpListener, tls: Option<TlsAcceptor>) -> Self {
        Self { socket, tls, places: Arc::new(Semaphore::new(MOST_CONNECTIONS)), greetings: JoinSet::new() }
    }
}

async fn greet(stream: TcpStream, tls: Option<TlsAcceptor>) -> io::Result<Pin<Box<dyn Stream>>> {
    // Without this option, messages only arrive a little later.
    stream.set_nodelay(true).ok();
    stream.readable().await?;
    Ok(match tls {
        Some(tls) => Box::pin(tls.accept(stream).await?),
        None => Box::pin(stream),
    })
}

impl axum::serve::Listener for Listener {
    type Io = Connection;
    type Addr = SocketAddr;

    async fn accept(&mut self) -> (Connection, SocketAddr) {
        loop {
            tokio::select! {
                (stream, peer) = axum::serve::Listener::accept(&mut self.socket) => {
                    let Ok(_place) = Arc::clone(&self.places).try_acquire_owned() else { continue };
                    let greeting = timeout(GREETING_DEADLINE, greet(stream, self.tls.clone()));
                    self.greetings.spawn(async move { Ok((Connection { stream: greeting.await??, _place }, peer)) });
                }
                Some(greeted) = self.greetings.join_next() => {
                    if let Ok(Ok(connection)) = greeted {
                        return connection;
                    }
                }
            }
        }
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.socket.local_addr()
    }
}

impl AsyncRead for Connection {
    fn poll_read(mut self: Pin<&mut Self>, context: &mut Context, buffer: &mut ReadBuf) -> Poll<io::Result<()>> {
        self.stream.as_mut().poll_read(context, buffer)
    }
}

impl AsyncWrite for Connection {
    fn poll_write(mut self: Pin<&mut Self>, context: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.stream.as_mut().poll_write(context, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        self.stream.as_mut().poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        self.stream.as_mut().poll_shutdown(context)
    }
}
