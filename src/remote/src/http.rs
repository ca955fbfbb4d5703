use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::rejection::{BytesRejection, QueryRejection};
use axum::extract::{DefaultBodyLimit, Query, Request, State, WebSocketUpgrade};
use axum::http::{StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use protocol::{Command, Source};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use tokio::sync::{Semaphore, oneshot};

use crate::Answer;
use crate::check::Refusal;
use crate::hub::Hub;
use crate::live;
use crate::token::Token;

const MAX_BODY_BYTES: usize = 16 * 1024;
const MAX_SOCKETS: usize = 32;
/// The page runs its own script and nothing else, whatever text finds its way onto it.
const PAGE_POLICY: &str =
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// A file of the static page. `index.html` is also served as `/`.
#[derive(Clone, Copy, Debug)]
pub struct PageFile {
    pub name: &'static str,
    pub bytes: &'static [u8],
}

#[derive(Clone)]
struct Api {
    hub: Arc<Hub>,
    sockets: Arc<Semaphore>,
}

struct Failure(StatusCode, String);

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        (self.0, Json(json!({ "error": self.1 }))).into_response()
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        let status = match refusal {
            Refusal::Invalid(_) => StatusCode::BAD_REQUEST,
            Refusal::NotNow(_) => StatusCode::CONFLICT,
            Refusal::Busy => StatusCode::TOO_MANY_REQUESTS,
            Refusal::Missing(_) => StatusCode::NOT_FOUND,
            Refusal::Failed(_) => StatusCode::INTERNAL_SERVER_ERROR,
        };
        Self(status, refusal.to_string())
    }
}

pub fn router(hub: Arc<Hub>, token: Token, page: Vec<PageFile>, routes: Vec<crate::Route>) -> Router {
    let api = routes
        .into_iter()
        .fold(Router::new(), with_route)
        .route("/state", get(|State(api): State<Api>| async move { Json(api.hub.state()) }))
        .route("/events", get(events))
        .route("/feedback", get(feedback))
        .route("/live", get(upgrade))
        .route("/commands", post(command))
        .route("/installation", post(adjust))
        .fallback(|| async { not_found() })
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(middleware::from_fn_with_state(token, authorise))
        .with_state(Api { hub, sockets: Arc::new(Semaphore::new(MAX_SOCKETS)) });
    Router::new().nest("/api", api).fallback(get(|request: Request| async move { serve_page(&page, &request) }))
}

fn with_route(router: Router<Api>, route: crate::Route) -> Router<Api> {
    let handler = route.handler;
    let answer = move |uri: axum::http::Uri, body: Bytes| async move {
        let file = tokio::task::spawn_blocking(move || handler(&uri, &body))
            .await
            .map_err(|cause| Refusal::Failed(cause.to_string()))??;
        Ok::<_, Failure>(([(header::CONTENT_TYPE, file.content_type)], file.bytes))
    };
    let method = if route.body.is_some() { post(answer) } else { get(answer) };
    router.route(route.path, method.layer(DefaultBodyLimit::max(route.most_bytes)))
}

fn not_found() -> Failure {
    Failure(StatusCode::NOT_FOUND, "there is no such route".into())
}

fn serve_page(page: &[PageFile], request: &Request) -> Response {
    let name = request.uri().path().strip_prefix('/').filter(|name| !name.is_empty()).unwrap_or("index.html");
    let Some(file) = page.iter().find(|file| file.name == name) else { return not_found().into_response() };
    let content_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        _ => "application/octet-stream",
    };
    let headers = [
        (header::CONTENT_TYPE, content_type),
        (header::CONTENT_SECURITY_POLICY, PAGE_POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    (headers, file.bytes).into_response()
}

async fn authorise(State(token): State<Token>, request: Request, next: Next) -> Response {
    let in_query = request.uri().query().unwrap_or_default().split('&').find_map(|pair| pair.strip_prefix("token="));
    let in_header = (request.headers().get(header::AUTHORIZATION))
        .and_then(|value| value.to_str().ok()?.split_once(' '))
        .and_then(|(scheme, offered)| scheme.eq_ignore_ascii_case("bearer").then_some(offered.trim()));
    if in_query.into_iter().chain(in_header).any(|offered| token.matches(offered)) {
        return ([(header::CACHE_CONTROL, "no-store")], next.run(request).await).into_response();
    }
    let cause = "the token is missing or wrong; use the address that Cyclorama printed when it started";
    ([(header::WWW_AUTHENTICATE, "Bearer")], Failure(StatusCode::UNAUTHORIZED, cause.into())).into_response()
}

#[derive(Deserialize)]
struct Since {
    #[serde(default)]
    since: u64,
}

fn first_event(query: Result<Query<Since>, QueryRejection>) -> Result<u64, Failure> {
    query
        .map(|query| query.since)
        .map_err(|_| Failure(StatusCode::BAD_REQUEST, "`since` must be an event's number: 0 or more".into()))
}

async fn events(State(api): State<Api>, query: Result<Query<Since>, QueryRejection>) -> Result<Response, Failure> {
    Ok(Json(api.hub.events_since(first_event(query)?, usize::MAX)).into_response())
}

async fn feedback(State(api): State<Api>, query: Result<Query<Since>, QueryRejection>) -> Result<Response, Failure> {
    Ok(Json(api.hub.feedback_since(first_event(query)?)).into_response())
}

async fn upgrade(
    State(api): State<Api>,
    query: Result<Query<Since>, QueryRejection>,
    upgrade: WebSocketUpgrade,
) -> Result<Response, Failure> {
    let first = first_event(query)?;
    let seat = (api.sockets.try_acquire_owned())
        .map_err(|_| Failure(StatusCode::TOO_MANY_REQUESTS, format!("{MAX_SOCKETS} consoles are open already")))?;
    Ok(upgrade.max_message_size(MAX_BODY_BYTES).max_frame_size(MAX_BODY_BYTES).on_upgrade(move |socket| async move {
        live::follow(socket, &api.hub, first).await;
        drop(seat);
    }))
}

/// Takes JSON whatever the content type says, so that a bare `curl -d` works.
fn parsed<T: DeserializeOwned>(body: Result<Bytes, BytesRejection>) -> Result<T, Failure> {
    let body = body.map_err(|rejection| {
        Failure(rejection.status(), format!("cannot read the command, which may have up to {MAX_BODY_BYTES} bytes"))
    })?;
    serde_json::from_slice(&body)
        .map_err(|cause| Failure(StatusCode::BAD_REQUEST, format!("this is not a command: {cause}")))
}

async fn adjust(State(api): State<Api>, body: Result<Bytes, BytesRejection>) -> Result<Response, Failure> {
    answered(&api.hub, api.hub.adjust(parsed(body)?)?).await
}

async fn command(State(api): State<Api>, body: Result<Bytes, BytesRejection>) -> Result<Response, Failure> {
    let command = parsed(body)?;
    if matches!(command, Command::Bml { .. }) {
        return answered(&api.hub, api.hub.ask(Source::Console, command)?).await;
    }
    api.hub.submit(Source::Console, command)?;
    Ok(Json(json!({ "accepted": true })).into_response())
}

/// For what only the app can judge, the reply waits for its next step.
async fn answered(hub: &Hub, answer: oneshot::Receiver<Answer>) -> Result<Response, Failure> {
    let Answer { refusal, mut fields } = tokio::select! {
        biased;
        Ok(answer) = answer => answer,
        () = hub.closing() => return Err(Refusal::NotNow("the exercise has ended").into()),
    };
    let (status, name, value) = match refusal {
        Some(cause) => (StatusCode::BAD_REQUEST, "error", json!(cause)),
        None => (StatusCode::OK, "accepted", json!(true)),
    };
    fields[name] = value;
    Ok((status, Json(fields)).into_response())
}
