use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::State;
use axum::extract::rejection::BytesRejection;
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use serde_json::{Value, json};

use super::{Joined, SeatView};
use crate::access::Pass;
use crate::failure::Failure;
use crate::http::parsed;
use crate::hub::Hub;

type Body = Result<Bytes, BytesRejection>;
type Reply<T> = Result<Json<T>, Failure>;

pub fn lobby_routes() -> Router<Arc<Hub>> {
    let lobby = |State(hub): State<Arc<Hub>>| async move { Json(hub.with_seats(|seats, state| seats.lobby(state))) };
    Router::new().route("/lobby", get(lobby)).route("/lobby/join", post(join))
}

pub fn seat_routes() -> Router<Arc<Hub>> {
    Router::new().route("/seat", get(view)).route("/seat/act", post(act)).route("/seat/leave", post(leave))
}

async fn join(State(hub): State<Arc<Hub>>, body: Body) -> Reply<Joined> {
    let request = parsed("a request to join", body)?;
    Ok(Json(hub.with_seats(|seats, state| seats.join(request, state))?))
}

async fn view(State(hub): State<Arc<Hub>>, Extension(pass): Extension<Pass>) -> Reply<SeatView> {
    Ok(Json(hub.with_seats(|seats, state| seats.view(&pass.token, state))?))
}

async fn act(State(hub): State<Arc<Hub>>, Extension(pass): Extension<Pass>, body: Body) -> Reply<Value> {
    let deed = parsed("a deed", body)?;
    hub.with_seats(|seats, state| seats.act(&pass.token, deed, state))?;
    Ok(Json(json!({"accepted": true})))
}

async fn leave(State(hub): State<Arc<Hub>>, Extension(pass): Extension<Pass>) -> Json<Value> {
    hub.with_seats(|seats, _| seats.leave(&pass.token));
    Json(json!({"accepted": true}))
}
