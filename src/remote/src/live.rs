//! One console's WebSocket.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::ws::{Message, WebSocket};
use protocol::Event;
use schemars::JsonSchema;
use serde::Serialize;
use tokio::time::{sleep, timeout};

use crate::http::Since;
use crate::hub::{Hub, News};
use crate::rate::Rate;
use crate::{State, World};

/// News that comes faster than this is sent together.
const MIN_GAP: Duration = Duration::from_millis(80);
/// The state is repeated this often, so that a page can tell a quiet room from a dead link.
const HEARTBEAT: Duration = Duration::from_secs(2);
/// A client that takes nothing for this long is dropped. It can come back and catch up.
const SEND_DEADLINE: Duration = Duration::from_secs(20);
const EVENTS_PER_MESSAGE: usize = 500;
/// A client has nothing to say here, so one that sends more messages is dropped.
const MOST_HEARD_EACH_SECOND: u32 = 100;

#[derive(Serialize, JsonSchema)]
pub struct Update {
    state: Arc<State>,
    events: Vec<Event>,
    /// Only when it has changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    world: Option<Arc<World>>,
}

pub async fn follow(mut socket: WebSocket, hub: &Hub, mut place: Since, is_still_admitted: impl Fn() -> bool) {
    let (mut news, mut sent_world, mut heard) = (hub.subscribe(), None, Rate::new(MOST_HEARD_EACH_SECOND));
    while is_still_admitted() {
        let closing = *news.borrow_and_update();
        let News { state, world, events, .. } = hub.news(&mut place, EVENTS_PER_MESSAGE);
        let is_known = sent_world.replace(Arc::clone(&world)).is_some_and(|sent| Arc::ptr_eq(&sent, &world));
        let has_more = events.len() == EVENTS_PER_MESSAGE;
        let Ok(json) = serde_json::to_string(&Update { state, events, world: (!is_known).then_some(world) }) else {
            return;
        };
        if !matches!(timeout(SEND_DEADLINE, socket.send(Message::text(json))).await, Ok(Ok(()))) {
            return;
        }
        if has_more {
            continue;
        }
        if closing {
            // The client may have gone already, and there is nothing more to tell it.
            let _ = socket.send(Message::Close(None)).await;
            return;
        }
        sleep(MIN_GAP).await;
        tokio::select! {
            _ = timeout(HEARTBEAT, news.changed()) => {}
            () = until_gone(&mut socket, &mut heard) => return,
        }
    }
}

/// Commands come by POST, which can answer each one. So whatever a client sends here is ignored.
async fn until_gone(socket: &mut WebSocket, heard: &mut Rate) {
    while matches!(socket.recv().await, Some(Ok(_))) && heard.allows(Instant::now()) {}
}
