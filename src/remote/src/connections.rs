//! Speaks HTTP on each connection, within limits on a request's size and pace.

use std::io;
use std::pin::{Pin, pin};
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Context, Poll};
use std::time::{Duration, Instant};

use axum::serve::Listener as _;
use axum::{BoxError, Router};
use hyper::Request;
use hyper::body::{Body, Bytes, Frame, Incoming, SizeHint};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::sync::watch;
use tokio::time::{Sleep, sleep};

use crate::hub::Hub;
use crate::listener::Listener;
use crate::rate::Rate;

/// Of the request's line and headers. A browser sends the cookies of every other site on the same host.
const MOST_HEAD_BYTES: usize = 64 * 1024;
/// For a request's headers, and again for its body. It also frees the place of a tablet that left without a word.
const DEADLINE: Duration = Duration::from_secs(30);
/// On one connection. Further requests wait rather than fail, since any may be the emergency stop.
const MOST_EACH_SECOND: u32 = 1000;

pub async fn serve(mut listener: Listener, router: Router, hub: Arc<Hub>) {
    // Dropping it tells the connections, which the hub's own news would wake at every step.
    let open = watch::Sender::new(());
    loop {
        let (connection, _) = tokio::select! {
            accepted = listener.accept() => accepted,
            () = hub.closing() => return,
        };
        let mut is_open = open.subscribe();
        let closing = async move { _ = is_open.changed().await };
        tokio::spawn(converse(connection, router.clone(), DEADLINE, closing));
    }
}

async fn converse(
    connection: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
    router: Router,
    deadline: Duration,
    closing: impl Future<Output = ()>,
) {
    let (router, rate) = (TowerToHyperService::new(router), Mutex::new(Rate::new(MOST_EACH_SECOND)));
    let answer = service_fn(move |request: Request<Incoming>| {
        let is_too_soon = !rate.lock().unwrap_or_else(PoisonError::into_inner).allows(Instant::now());
        let response = router.call(request.map(|body| Timed { body, deadline: Box::pin(sleep(deadline)) }));
        async move {
            if is_too_soon {
                sleep(Duration::from_secs(1) / MOST_EACH_SECOND).await;
            }
            response.await
        }
    });
    let mut rules = http1::Builder::new();
    rules.timer(TokioTimer::new()).header_read_timeout(deadline).max_header_size(MOST_HEAD_BYTES);
    let mut talk = pin!(rules.serve_connection(TokioIo::new(connection), answer).with_upgrades());
    // A client's fault is answered or ends its own connection, and concerns nobody else.
    tokio::select! {
        _ = talk.as_mut() => return,
        () = closing => talk.as_mut().graceful_shutdown(),
    }
    talk.await.ok();
}

/// A body that fails if it is still awaited at its deadline.
struct Timed {
    body: Incoming,
    deadline: Pin<Box<Sleep>>,
}

impl Body for Timed {
    type Data = Bytes;
    type Error = BoxError;

    fn poll_frame(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<Option<Result<Frame<Bytes>, BoxError>>> {
        let too_late = |()| Some(Err(io::Error::from(io::ErrorKind::TimedOut).into()));
        match Pin::new(&mut self.body).poll_frame(context) {
            Poll::Pending => self.deadline.as_mut().poll(context).map(too_late),
            ready => ready.map_err(BoxError::from),
        }
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};
    use std::net::{TcpListener, TcpStream};

    use super::*;

    /// What a client that sends this much, and then nothing, is told before its connection is closed.
    async fn answer_to(sent: &str) -> String {
        let socket = TcpListener::bind("127.0.0.1:0").unwrap();
        let mut client = TcpStream::connect(socket.local_addr().unwrap()).unwrap();
        client.write_all(sent.as_bytes()).unwrap();
        let (connection, _) = socket.accept().unwrap();
        connection.set_nonblocking(true).unwrap();
        let connection = tokio::net::TcpStream::from_std(connection).unwrap();
        connection.readable().await.unwrap();
        let router = Router::new().route("/", axum::routing::post(|body: Bytes| async { body }));
        let talk = converse(connection, router, Duration::from_millis(50), std::future::pending());
        tokio::time::timeout(Duration::from_secs(60), talk).await.expect("the connection is still open");
        let mut answer = String::new();
        client.read_to_string(&mut answer).ok();
        answer
    }

    #[tokio::test]
    async fn a_client_that_stalls_anywhere_gives_its_place_up() {
        let whole = "POST / HTTP/1.1\r\nContent-Length: 5\r\n\r\nhello";
        assert!(answer_to(whole).await.ends_with("hello"));
        assert!(answer_to(&whole[..whole.len() - 1]).await.starts_with("HTTP/1.1 400"));
        assert!(!answer_to(&whole[..20]).await.contains("200"));
    }
}
