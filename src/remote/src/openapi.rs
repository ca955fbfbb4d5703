//! The OpenAPI description, made from the types that the routes take and give.

use protocol::{Event, MindView};
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Map, Value, json};

use crate::behaviour::Feedback;
use crate::http::{CommandRequest, Granted, Since};
use crate::live::Update;
use crate::pairing::{Invitation, Pairing};
use crate::route::{Content, Describe};
use crate::seat::{JoinRequest, Joined, Lobby, SeatView};
use crate::{Deed, Layout, NoQuery, Route, State, World};

struct Operation {
    path: &'static str,
    summary: &'static str,
    is_post: bool,
    query: Describe,
    body: Option<Content>,
    reply: Content,
}

fn json_of<T: JsonSchema>() -> Content {
    Content::Json(SchemaGenerator::subschema_for::<T>)
}

fn reading<Q: JsonSchema, R: JsonSchema>(path: &'static str, summary: &'static str) -> Operation {
    Operation { path, summary, is_post: false, query: Q::json_schema, body: None, reply: json_of::<R>() }
}

fn posting<R: JsonSchema>(path: &'static str, summary: &'static str, body: Option<Content>) -> Operation {
    Operation { is_post: true, body, ..reading::<NoQuery, R>(path, summary) }
}

fn own_operations() -> [Operation; 19] {
    type Object = Map<String, Value>;
    [
        reading::<NoQuery, State>("/state", "What the room is doing"),
        reading::<NoQuery, World>("/world", "Where everyone is, and the facts of the world"),
        reading::<NoQuery, Vec<MindView>>("/minds", "Each character's mind"),
        reading::<NoQuery, Layout>("/layout", "The set, for a map"),
        reading::<Since, Vec<Event>>("/events", "The run's events"),
        reading::<Since, Vec<Feedback>>("/feedback", "BML feedback"),
        reading::<Since, Update>("/live", "A WebSocket, whose messages have this form"),
        posting::<Object>("/commands", "Carries out a command", Some(json_of::<CommandRequest>())),
        reading::<NoQuery, Granted>("/access", "What the token allows"),
        reading::<NoQuery, Pairing>("/pairing", "Addresses and QR codes for other devices; not for observers"),
        posting::<Pairing>("/pairing/renew", "Replaces every token, and ends every seat", None),
        reading::<NoQuery, Invitation>("/invitation", "Addresses and QR codes of the lobby; not for observers"),
        posting::<Invitation>("/invitation/renew", "Replaces the invitation; those who are seated stay", None),
        reading::<NoQuery, Lobby>("/lobby", "With an invitation: the roles"),
        posting::<Joined>("/lobby/join", "With an invitation: takes a role", Some(json_of::<JoinRequest>())),
        reading::<NoQuery, SeatView>("/seat", "With a seat's token: what its role knows"),
        posting::<Object>("/seat/act", "With a seat's token: acts as its role", Some(json_of::<Deed>())),
        posting::<Object>("/seat/leave", "With a seat's token: hands its role to the agent", None),
        reading::<NoQuery, Object>("/openapi.json", "This description"),
    ]
}

/// Of the server's own routes and these, in OpenAPI 3.1.
pub fn describe_api(routes: &[Route]) -> Value {
    let settings = SchemaSettings::draft2020_12().with(|it| it.definitions_path = "/components/schemas".into());
    // A field that may be left out of a request is always there in a reply.
    let mut replies = settings.clone().for_serialize().into_generator();
    let mut requests = settings.for_deserialize().into_generator();
    requests.subschema_for::<protocol::Command>();
    let theirs = routes.iter().map(|&Route { path, summary, query, body, reply, .. }| Operation {
        path,
        summary,
        is_post: body.is_some(),
        query,
        body,
        reply,
    });
    let mut paths = json!({});
    for operation in own_operations().into_iter().chain(theirs) {
        let method = if operation.is_post { "post" } else { "get" };
        paths[format!("/api{}", operation.path)][method] = operation.describe(&mut requests, &mut replies);
    }
    let mut schemas = requests.take_definitions(true);
    schemas.extend(replies.take_definitions(true));
    let refusal = json!({"type": "object", "properties": {"error": {"type": "string"}}, "required": ["error"]});
    schemas.insert("Refusal".into(), refusal);
    json!({
        "openapi": "3.1.0",
        "info": {"title": "Cyclorama", "version": env!("CARGO_PKG_VERSION")},
        "security": [{"bearer": []}, {"query": []}],
        "paths": paths,
        "components": {
            "schemas": schemas,
            "securitySchemes": {
                "bearer": {"type": "http", "scheme": "bearer"},
                "query": {"type": "apiKey", "in": "query", "name": "token"},
            },
        },
    })
}

impl Operation {
    fn describe(&self, requests: &mut SchemaGenerator, replies: &mut SchemaGenerator) -> Value {
        let content = |content, generator: &mut SchemaGenerator| match content {
            Content::Json(describe) => json!({"application/json": {"schema": describe(generator)}}),
            Content::Bytes => json!({"*/*": {}}),
        };
        let query = (self.query)(requests).to_value();
        let is_required = |name: &String| query["required"].as_array().is_some_and(|all| all.contains(&json!(name)));
        let parameters: Vec<Value> = (query["properties"].as_object().into_iter().flatten())
            .map(|(name, schema)| json!({"name": name, "in": "query", "required": is_required(name), "schema": schema}))
            .collect();
        let refusal = json!({"application/json": {"schema": {"$ref": "#/components/schemas/Refusal"}}});
        let mut operation = json!({
            "summary": self.summary,
            "parameters": parameters,
            "responses": {
                "200": {"description": "Done", "content": content(self.reply, replies)},
                "default": {"description": "Refused", "content": refusal},
            },
        });
        if let Some(body) = self.body {
            operation["requestBody"] = json!({"required": true, "content": content(body, requests)});
        }
        operation
    }
}
