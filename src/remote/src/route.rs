//! Routes that the app answers itself. Each describes its own types, from which the OpenAPI description is made.

use std::sync::Arc;

use axum::http::Uri;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Refusal;

pub(crate) const MAX_BODY_BYTES: usize = 16 * 1024;

pub(crate) type Describe = fn(&mut SchemaGenerator) -> Schema;
type Handler = dyn Fn(&Uri, &[u8]) -> Result<Download, Refusal> + Send + Sync;

/// The query of a route that takes none.
#[derive(Deserialize, JsonSchema)]
pub struct NoQuery {}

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

/// Its path follows `/api`. An observer can use those that have no body. Handlers run on threads of their own.
#[derive(Clone)]
pub struct Route {
    pub(crate) path: &'static str,
    pub(crate) summary: &'static str,
    pub(crate) query: Describe,
    /// With one it is a POST, and otherwise a GET.
    pub(crate) body: Option<Content>,
    pub(crate) most_bytes: usize,
    pub(crate) reply: Content,
    pub(crate) handler: Arc<Handler>,
}

impl Route {
    /// A GET that gives JSON.
    pub fn get<Q: DeserializeOwned + JsonSchema, R: Serialize + JsonSchema>(
        path: &'static str,
        summary: &'static str,
        answer: impl Fn(Q) -> Result<R, Refusal> + Send + Sync + 'static,
    ) -> Self {
        let reply = Content::Json(SchemaGenerator::subschema_for::<R>);
        Self { reply, ..Self::file(path, summary, move |query| json(&answer(query)?)) }
    }

    /// A GET that gives a picture, a sound or a document.
    pub fn file<Q: DeserializeOwned + JsonSchema>(
        path: &'static str,
        summary: &'static str,
        answer: impl Fn(Q) -> Result<Download, Refusal> + Send + Sync + 'static,
    ) -> Self {
        let handler = Arc::new(move |uri: &Uri, _: &[u8]| answer(query(uri)?));
        Self { path, summary, query: Q::json_schema, body: None, most_bytes: 0, reply: Content::Bytes, handler }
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
    pub fn upload<Q: DeserializeOwned + JsonSchema, R: Serialize + JsonSchema>(
        path: &'static str,
        summary: &'static str,
        most_bytes: usize,
        answer: impl Fn(Q, &[u8]) -> Result<R, Refusal> + Send + Sync + 'static,
    ) -> Self {
        let handler = Arc::new(move |uri: &Uri, bytes: &[u8]| json(&answer(query(uri)?, bytes)?));
        let reply = Content::Json(SchemaGenerator::subschema_for::<R>);
        Self { path, summary, query: Q::json_schema, body: Some(Content::Bytes), most_bytes, reply, handler }
    }
}

fn query<Q: DeserializeOwned>(uri: &Uri) -> Result<Q, Refusal> {
    let query = axum::extract::Query::try_from_uri(uri);
    query.map(|query| query.0).map_err(|rejection| Refusal::Invalid(rejection.body_text()))
}

fn json(reply: &impl Serialize) -> Result<Download, Refusal> {
    let bytes = serde_json::to_vec(reply).map_err(|cause| Refusal::Failed(cause.to_string()))?;
    Ok(Download { content_type: "application/json", file_name: None, bytes })
}
