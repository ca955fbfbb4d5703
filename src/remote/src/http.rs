//! The routes under `/api`.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::rejection::{BytesRejection, QueryRejection};
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::{DefaultBodyLimit, Query, State, WebSocketUpgrade};
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Json, Router, middleware};
use protocol::{Command, Source};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;
use tokio::sync::Semaphore;

use crate::access::{Audience, Gate, Pass, authorise};
use crate::failure::Failure;
use crate::hub::Hub;
use crate::pairing::Doorway;
use crate::route::{MAX_BODY_BYTES, Workers, whole_body};
use crate::{Answer, PageFile, Refusal, Rights, Route, live, page, seat};

const MAX_SOCKETS: usize = 32;

#[derive(Clone)]
struct Api {
    hub: Arc<Hub>,
    doorway: Doorway,
    sockets: Arc<Semaphore>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Since {
    /// The number of the first that is wanted.
    #[serde(default)]
    pub since: u64,
    /// The state's `run` that the number belongs to. If another has begun, the numbers start from 0.
    pub run: Option<u32>,
}

#[derive(Deserialize, JsonSchema)]
pub struct CommandRequest {
    /// A command that is sent again with the same key acts once, and gets the same answer.
    key: Option<String>,
    #[serde(flatten)]
    command: Command,
}

#[derive(Serialize, JsonSchema)]
pub struct Granted {
    rights: Rights,
}

pub fn router(hub: Arc<Hub>, doorway: Doorway, origins: Vec<String>, page: Vec<PageFile>, routes: &[Route]) -> Router {
    let gate = |audience| {
        let gate =
            Gate { audience, tokens: Arc::clone(&doorway.tokens), hub: Arc::clone(&hub), origins: origins.clone() };
        middleware::from_fn_with_state(Arc::new(gate), authorise)
    };
    let (description, workers) = (Arc::new(crate::describe_api(routes)), Workers::default());
    let guests = (seat::lobby_routes().route_layer(gate(Audience::Invited)))
        .merge(workers.router(routes, Audience::Seats).merge(seat::seat_routes()).route_layer(gate(Audience::Seats)))
        .with_state(Arc::clone(&hub));
    let api = (workers.router(routes, Audience::Consoles))
        .route("/state", get(|State(api): State<Api>| async move { Json(api.hub.state()) }))
        .route("/world", get(|State(api): State<Api>| async move { Json(api.hub.world()) }))
        .route("/minds", get(|State(api): State<Api>| async move { Json(api.hub.minds()) }))
        .route("/layout", get(|State(api): State<Api>| async move { Json(api.hub.layout()) }))
        .route("/events", get(events))
        .route("/feedback", get(feedback))
        .route("/live", get(upgrade))
        .route("/commands", post(command))
        .route("/installation", post(adjust))
        .route("/access", get(granted))
        .route("/pairing", get(pairing))
        .route("/pairing/renew", post(renew))
        .route("/invitation", get(invitation))
        .route("/invitation/renew", post(renew_invitation))
        .route("/openapi.json", get(|| async move { Json(description) }))
        .fallback(|| async { Failure::no_route() })
        .layer(gate(Audience::Consoles))
        .merge(guests)
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .with_state(Api { hub, doorway, sockets: Arc::new(Semaphore::new(MAX_SOCKETS)) });
    Router::new().nest("/api", api).fallback(get(|uri: Uri| async move { page::serve(&page, uri.path()) }))
}

fn since(query: Result<Query<Since>, QueryRejection>) -> Result<Since, Failure> {
    let fault = |_| Failure(StatusCode::BAD_REQUEST, "`since` and `run` must be whole numbers: 0 or more".into());
    query.map(|query| query.0).map_err(fault)
}

async fn events(State(api): State<Api>, query: Result<Query<Since>, QueryRejection>) -> Result<Response, Failure> {
    Ok(Json(api.hub.news(&mut since(query)?, usize::MAX).events).into_response())
}

async fn feedback(State(api): State<Api>, query: Result<Query<Since>, QueryRejection>) -> Result<Response, Failure> {
    Ok(Json(api.hub.feedback_since(since(query)?.since)).into_response())
}

async fn upgrade(
    State(api): State<Api>,
    Extension(pass): Extension<Pass>,
    query: Result<Query<Since>, QueryRejection>,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response, Failure> {
    let place = since(query)?;
    let upgrade = upgrade.map_err(|rejection| Failure(rejection.status(), rejection.body_text()))?;
    let permit = (api.sockets.try_acquire_owned())
        .map_err(|_| Failure(StatusCode::TOO_MANY_REQUESTS, format!("{MAX_SOCKETS} consoles are open already")))?;
    if pass.is_instructor() {
        api.hub.note_console();
    }
    Ok(upgrade.max_message_size(MAX_BODY_BYTES).max_frame_size(MAX_BODY_BYTES).on_upgrade(move |socket| async move {
        live::follow(socket, &api.hub, place, || api.doorway.tokens.rights_of(&pass.token).is_some()).await;
        drop(permit);
    }))
}

async fn granted(Extension(pass): Extension<Pass>) -> Json<Granted> {
    Json(Granted { rights: if pass.is_instructor() { Rights::Instructor } else { Rights::Observer } })
}

async fn pairing(State(api): State<Api>, Extension(pass): Extension<Pass>) -> Result<Response, Failure> {
    pass.require_instructor()?;
    Ok(Json(api.doorway.pairing()).into_response())
}

async fn renew(State(api): State<Api>) -> Result<Response, Failure> {
    api.doorway.tokens.renew().map_err(|cause| Refusal::Failed(format!("new tokens cannot be kept: {cause}")))?;
    api.hub.with_seats(|seats, _| seats.dismiss_all("the instructor has made new codes"));
    Ok(Json(api.doorway.pairing()).into_response())
}

async fn invitation(State(api): State<Api>, Extension(pass): Extension<Pass>) -> Result<Response, Failure> {
    pass.require_instructor()?;
    Ok(Json(api.doorway.invitation()).into_response())
}

async fn renew_invitation(State(api): State<Api>) -> Result<Response, Failure> {
    api.doorway.tokens.renew_invitation().map_err(|cause| Refusal::Failed(format!("none can be made: {cause}")))?;
    Ok(Json(api.doorway.invitation()).into_response())
}

/// Takes JSON whatever the content type says, so that a bare `curl -d` works.
pub fn parsed<T: DeserializeOwned>(what: &str, body: Result<Bytes, BytesRejection>) -> Result<T, Failure> {
    serde_json::from_slice(&whole_body(body, MAX_BODY_BYTES)?)
        .map_err(|cause| Failure(StatusCode::BAD_REQUEST, format!("this is not {what}: {cause}")))
}

async fn adjust(State(api): State<Api>, body: Result<Bytes, BytesRejection>) -> Result<Response, Failure> {
    let answer = api.hub.adjust(parsed("a command", body)?)?;
    answered(&api.hub, async { answer.await.ok() }).await
}

async fn command(State(api): State<Api>, body: Result<Bytes, BytesRejection>) -> Result<Response, Failure> {
    let CommandRequest { key, command } = parsed("a command", body)?;
    let mut receipt = api.hub.submit(Source::Console, command, key)?;
    answered(&api.hub, async { receipt.wait_for(Option::is_some).await.ok().and_then(|answer| answer.clone()) }).await
}

/// For what only the app can judge, the reply waits for it.
async fn answered(hub: &Hub, answer: impl Future<Output = Option<Answer>>) -> Result<Response, Failure> {
    let Answer { refusal, mut fields } = tokio::select! {
        biased;
        answer = answer => answer.ok_or(Refusal::NotNow("the room is not taking this command"))?,
        () = hub.closing() => return Err(Refusal::NotNow("the program is ending").into()),
    };
    let (status, name, value) = match refusal {
        Some(cause) => (StatusCode::BAD_REQUEST, "error", json!(cause)),
        None => (StatusCode::OK, "accepted", json!(true)),
    };
    fields[name] = value;
    Ok((status, Json(fields)).into_response())
}
