//! What goes out over OSC: the state as it changes, some events, and the cues' own messages.

use std::collections::BTreeMap;
use std::net::{IpAddr, SocketAddr};

use protocol::{EventKind, ShowValue};
use rosc::{OscMessage, OscPacket, OscType};
use serde::Serialize;

use super::PREFIX;
use crate::http::Since;
use crate::hub::Hub;
use crate::{CueState, Player, State};

/// By what follows `/cyclorama/state/`.
type Values = BTreeMap<String, OscType>;

/// With one more, the longest-standing is dropped.
const MOST_SUBSCRIBERS: usize = 16;

pub fn is_ours(address: &str) -> bool {
    address.strip_prefix(PREFIX).is_some_and(|it| it.starts_with("state/") || it.starts_with("event/") || it == "error")
}

pub struct Feedback {
    /// The venue's own equipment, which need not subscribe.
    targets: Vec<SocketAddr>,
    subscribers: Vec<SocketAddr>,
    /// What was last sent. The cues' values are many and seldom change, so they are worded only when they have.
    values: Values,
    cue_values: Values,
    cues: Vec<CueState>,
    place: Since,
    /// Emptied at every round.
    outgoing: Vec<(SocketAddr, OscMessage)>,
}

impl Feedback {
    pub fn new(targets: Vec<SocketAddr>) -> Self {
        let (subscribers, values, cue_values, cues, outgoing) = Default::default();
        Self { targets, subscribers, values, cue_values, cues, place: Since { since: 0, run: None }, outgoing }
    }

    pub fn subscribe(&mut self, listener: SocketAddr) {
        self.unsubscribe(listener);
        self.subscribers.drain(..(self.subscribers.len() + 1).saturating_sub(MOST_SUBSCRIBERS));
        self.subscribers.extend(Some(listener).filter(|it| !self.targets.contains(it)));
        self.tell_all(listener);
    }

    pub fn unsubscribe(&mut self, listener: SocketAddr) {
        self.subscribers.retain(|known| *known != listener);
    }

    pub fn tell_all(&mut self, listener: SocketAddr) {
        let values = self.cue_values.iter().chain(&self.values);
        self.outgoing.extend(values.map(|(name, value)| (listener, state_message(name, value))));
    }

    pub fn refuse(&mut self, sender: IpAddr, address: &str, cause: &str) {
        let message = ours("error", vec![address.into(), cause.into()]);
        self.outgoing.extend(self.subscribers.iter().filter(|it| it.ip() == sender).map(|it| (*it, message.clone())));
    }

    pub fn follow(&mut self, hub: &Hub) {
        let news = hub.news(&mut self.place, usize::MAX);
        let mut changed = Vec::new();
        if self.cues != news.state.cues {
            self.cues.clone_from(&news.state.cues);
            changed = renew(&mut self.cue_values, values_of_cues(&self.cues));
        }
        changed.extend(renew(&mut self.values, values_of(&news.state)));
        let fresh = news.events.iter().filter(|event| event.n >= news.first_fresh);
        let messages = fresh.filter_map(|event| event_message(&event.kind));
        for message in messages.chain(changed) {
            self.outgoing.extend(self.targets.iter().chain(&self.subscribers).map(|to| (*to, message.clone())));
        }
    }

    pub fn take_packets(&mut self) -> Vec<(SocketAddr, Vec<u8>)> {
        let encoded = |(to, message)| Some((to, rosc::encoder::encode(&OscPacket::Message(message)).ok()?));
        self.outgoing.drain(..).filter_map(encoded).collect()
    }
}

fn ours(path: &str, args: Vec<OscType>) -> OscMessage {
    OscMessage { addr: format!("{PREFIX}{path}"), args }
}

fn state_message(name: &str, value: &OscType) -> OscMessage {
    ours(&format!("state/{name}"), vec![value.clone()])
}

/// The word that JSON has for it.
fn word(value: impl Serialize) -> OscType {
    serde_json::json!(value).as_str().unwrap_or_default().into()
}

fn switch(on: bool) -> OscType {
    OscType::Int(on.into())
}

/// Gives a message for each value that is new or has changed.
fn renew(sent: &mut Values, values: Values) -> Vec<OscMessage> {
    let before = std::mem::replace(sent, values);
    let changed = sent.iter().filter(|(name, value)| before.get(*name) != Some(value));
    changed.map(|(name, value)| state_message(name, value)).collect()
}

fn values_of_cues(cues: &[CueState]) -> Values {
    let of_cue = |cue: &CueState| {
        [("fired", OscType::Int(cue.fired as i32)), ("held", switch(cue.held)), ("disabled", switch(cue.disabled))]
            .map(|(name, value)| (format!("cue/{}/{name}", cue.id), value))
    };
    cues.iter().flat_map(of_cue).collect()
}

fn values_of(state: &State) -> Values {
    let trainee = state.setup.roster.iter().find(|it| Some(&it.id) == state.setup.trainee.as_ref());
    let general = [
        ("phase", word(state.phase)),
        ("mode", word(state.mode)),
        ("time", OscType::Int(state.t.seconds() as i32)),
        ("scenario", word(&state.setup.scenario)),
        ("trainee", word(trainee.map(|it| &it.name))),
        ("ending", word(state.ending.as_ref().map(|it| &it.id))),
        ("emergency-stop", switch(state.emergency_stop)),
        ("hearing", switch(state.microphone.hearing)),
        ("wizard", switch(state.wizard)),
        ("waiting", word(state.waiting.first().map(|it| &it.text))),
        ("notice", word(state.notices.last())),
    ];
    let standing = |met: Option<bool>| word(met.map_or("open", |met| if met { "met" } else { "missed" }));
    let objectives = state.objectives.iter().map(|it| (format!("objective/{}", it.id), standing(it.met)));
    let buses = state.sound.iter().flat_map(|sound| &sound.buses);
    let faders = buses.map(|it| (format!("fader/{}", it.bus), OscType::Float(it.gain_db)));
    let roles = state.roles.iter().map(|role| {
        let player = match role.player {
            _ if !role.present => "absent",
            Player::Agent => "agent",
            Player::Room => "room",
            Player::Seat { .. } => "seat",
        };
        (format!("role/{}", role.id), word(player))
    });
    general
        .map(|(name, value)| (name.to_owned(), value))
        .into_iter()
        .chain(objectives)
        .chain(faders)
        .chain(roles)
        .collect()
}

fn event_message(event: &EventKind) -> Option<OscMessage> {
    let argument = |value: &ShowValue| match value {
        ShowValue::Switch(on) => OscType::Bool(*on),
        ShowValue::Whole(number) => OscType::Int(*number),
        ShowValue::Number(number) => OscType::Float(*number),
        ShowValue::Text(text) => word(text),
    };
    Some(match event {
        EventKind::Show { address, values } => {
            OscMessage { addr: address.clone(), args: values.iter().map(argument).collect() }
        }
        EventKind::Cue { cue, by } => ours("event/cue", vec![word(cue), word(by)]),
        EventKind::Speech { who, text, .. } => ours("event/speech", vec![word(who), word(text)]),
        EventKind::Task { task, state, .. } => ours("event/task", vec![word(task), word(state)]),
        _ => return None,
    })
}
