//! Routes that the app answers itself. Each describes its own types, from which the OpenAPI description is made.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::DefaultBodyLimit;
use axum::extract::rejection::BytesRejection;
use axum::http::{HeaderMap, HeaderValue, Uri, header};
use axum::routing::{MethodRouter, get, post};
use axum::{Extension, Router};
use protocol::Id;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use tokio::sync::Semaphore;

use crate::Refusal;
use crate::access::{Audience, Holder, Pass};
use crate::failure::Failure;

pub(crate) const MAX_BODY_BYTES: usize = 16 * 1024;
/// With this many of these routes at work, further requests are refused.
const MOST_AT_WORK: usize = 96;
/// A document that holds users' text can style itself, but runs nothing and fetches nothing.
const DOCUMENT_POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";

pub(crate) type Describe = fn(&mut SchemaGenerator) -> Schema;
type Handler = dyn Fn(&Uri, Holder, &[u8]) -> Result<Download, Refusal> + Send + Sync;

/// The query of a route that takes none.
#[derive(Deserialize, JsonSchema)]
pub struct NoQuery {}

/// In place of a query, it makes a route one for seats and not for consoles. It holds the seat's role, and the query.
pub struct FromSeat<Q>(pub Id, pub Q);

/// What a handler is told of a request, apart from its body.
pub trait Asked: Sized {
    type Query: JsonSchema;
    const AUDIENCE: Audience;

    fn of(uri: &Uri, holder: Holder) -> Result<Self, Refusal>;
}

impl<Q: DeserializeOwned + JsonSchema> Asked for Q {
    type Query = Q;
    const AUDIENCE: Audience = Audience::Consoles;

    fn of(uri: &Uri, _: Holder) -> Result<Self, Refusal> {
        let query = axum::extract::Query::try_from_uri(uri);
        query.map(|query| query.0).map_err(|rejection| Refusal::Invalid(rejection.body_text()))
    }
}

impl<Q: DeserializeOwned + JsonSchema> Asked for FromSeat<Q> {
    type Query = Q;
    const AUDIENCE: Audience = Audience::Seats;

    fn of(uri: &Uri, holder: Holder) -> Result<Self, Refusal> {
        let Holder::Seat(role) = holder.clone() else { return Err(Refusal::NotNow("this route is for seats")) };
        Ok(Self(role, Q::of(uri, holder)?))
    }
}

/// A reply that is not JSON.
pub struct Download {
    pub content_type: &'static str,
    /// With one, a browser saves it.
    pub file_name: Option<String>,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy)]
pub(crate) enum Content {
    Json(Describe),
    Bytes,
}

/// Its path follows `/api`. An observer can use those for consoles that have no body. Handlers run on threads of their own.
#[derive(Clone)]
pub struct Route {
    pub(crate) path: &'static str,
    pub(crate) summary: &'static str,
    pub(crate) audience: Audience,
    pub(crate) query: Describe,
    /// With one it is a POST, and otherwise a GET.
    pub(crate) body: Option<Content>,
    pub(crate) most_bytes: usize,
    pub(crate) reply: Content,
    /// With none, it only describes a route that the server answers.
    handler: Option<Arc<Handler>>,
}

impl Route {
    /// A GET that gives JSON.
    pub fn get<Q: Asked, R: Serialize + JsonSchema>(
        path: &'static str,
        summary: &'static str,
        answer: impl Fn(Q) -> Result<R, Refusal> + Send + Sync + 'static,
    ) -> Self {
        let reply = Content::Json(SchemaGenerator::subschema_for::<R>);
        Self { reply, ..Self::file(path, summary, move |query| json(&answer(query)?)) }
    }

    /// A GET that gives a picture, a sound or a document.
    pub fn file<Q: Asked>(
        path: &'static str,
        summary: &'static str,
        answer: impl Fn(Q) -> Result<Download, Refusal> + Send + Sync + 'static,
    ) -> Self {
        let handler = Arc::new(move |uri: &Uri, holder, _: &[u8]| answer(Q::of(uri, holder)?));
        Self { handler: Some(handler), ..Self::described::<Q>(path, summary) }
    }

    /// A POST of JSON, whatever the content type says, so that a bare `curl -d` works.
    pub fn post<B: DeserializeOwned + JsonSchema, R: Serialize + JsonSchema>(
        path: &'static str,
        summary: &'static str,
        answer: impl Fn(B) -> Result<R, Refusal> + Send + Sync + 'static,
    ) -> Self {
        let parsed = |bytes: &[u8]| {
            serde_json::from_slice(bytes).map_err(|cause| Refusal::Invalid(format!("the request is wrong: {cause}")))
        };
        let route = Self::upload(path, summary, MAX_BODY_BYTES, move |NoQuery {}, bytes| answer(parsed(bytes)?));
        Self { body: Some(Content::Json(SchemaGenerator::subschema_for::<B>)), ..route }
    }

    /// A POST of up to so many bytes.
    pub fn upload<Q: Asked, R: Serialize + JsonSchema>(
        path: &'static str,
        summary: &'static str,
        most_bytes: usize,
        answer: impl Fn(Q, &[u8]) -> Result<R, Refusal> + Send + Sync + 'static,
    ) -> Self {
        let handler = Arc::new(move |uri: &Uri, holder, bytes: &[u8]| json(&answer(Q::of(uri, holder)?, bytes)?));
        let (body, reply) = (Some(Content::Bytes), Content::Json(SchemaGenerator::subschema_for::<R>));
        Self { body, most_bytes, reply, handler: Some(handler), ..Self::described::<Q>(path, summary) }
    }

    /// Gives the description the types of the requests that [`crate::Remote::poll_adjustment`] hands over.
    pub fn of_adjustments<B: JsonSchema, R: JsonSchema>() -> Self {
        let [body, reply] =
            [SchemaGenerator::subschema_for::<B>, SchemaGenerator::subschema_for::<R>].map(Content::Json);
        Self {
            body: Some(body),
            reply,
            ..Self::described::<NoQuery>("/installation", "Adjusts a venue, in `venue test`")
        }
    }

    fn described<Q: Asked>(path: &'static str, summary: &'static str) -> Self {
        let (audience, query) = (Q::AUDIENCE, Q::Query::json_schema);
        Self { path, summary, audience, query, body: None, most_bytes: 0, reply: Content::Bytes, handler: None }
    }

    fn method<S: Clone + Send + Sync + 'static>(&self, workers: &Workers) -> Option<MethodRouter<S>> {
        let (handler, workers, most_bytes) = (self.handler.clone()?, Arc::clone(&workers.0), self.most_bytes);
        let answer = move |uri: Uri, Extension(pass): Extension<Pass>, body: Result<Bytes, BytesRejection>| async move {
            let body = whole_body(body, most_bytes)?;
            let place = workers.try_acquire_owned().map_err(|_| Refusal::Busy)?;
            let work = tokio::task::spawn_blocking(move || (handler(&uri, pass.holder, &body), place).0);
            let download = work.await.map_err(|cause| Refusal::Failed(cause.to_string()))??;
            Ok::<_, Failure>((download.headers(), download.bytes))
        };
        Some(if self.body.is_some() { post(answer) } else { get(answer) }.layer(DefaultBodyLimit::max(most_bytes)))
    }
}

pub(crate) struct Workers(Arc<Semaphore>);

impl Default for Workers {
    fn default() -> Self {
        Self(Arc::new(Semaphore::new(MOST_AT_WORK)))
    }
}

impl Workers {
    pub fn router<S: Clone + Send + Sync + 'static>(&self, routes: &[Route], audience: Audience) -> Router<S> {
        let theirs = routes.iter().filter(|route| route.audience == audience);
        let answered = theirs.filter_map(|route| Some((route.path, route.method(self)?)));
        answered.fold(Router::new(), |router, (path, method)| router.route(path, method))
    }
}

impl Download {
    fn headers(&self) -> HeaderMap {
        let plain = |c: char| if c.is_ascii_alphanumeric() || "-_.".contains(c) { c } else { '_' };
        let name = self.file_name.as_ref().map(|name| name.chars().map(plain).collect::<String>());
        let saved = name.and_then(|name| HeaderValue::from_str(&format!("attachment; filename=\"{name}\"")).ok());
        let always = [(header::CONTENT_TYPE, self.content_type), (header::CONTENT_SECURITY_POLICY, DOCUMENT_POLICY)];
        let always = always.map(|(name, value)| (name, HeaderValue::from_static(value)));
        always.into_iter().chain(saved.map(|value| (header::CONTENT_DISPOSITION, value))).collect()
    }
}

pub(crate) fn whole_body(body: Result<Bytes, BytesRejection>, most_bytes: usize) -> Result<Bytes, Failure> {
    let cause = || format!("cannot read the request, which may have up to {most_bytes} bytes");
    body.map_err(|rejection| Failure(rejection.status(), cause()))
}

fn json(reply: &impl Serialize) -> Result<Download, Refusal> {
    let bytes = serde_json::to_vec(reply).map_err(|cause| Refusal::Failed(cause.to_string()))?;
    Ok(Download { content_type: "application/json", file_name: None, bytes })
}
