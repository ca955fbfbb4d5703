//! Open Sound Control over UDP. It has no replies, so whatever is refused is logged.

mod controls;

use std::sync::Arc;
use std::time::Duration;

use protocol::{Command, Effort, Source, Time};
use rosc::{OscMessage, OscPacket, OscType};
use tokio::net::UdpSocket;
use tracing::warn;

use crate::hub::Hub;

/// Also bounds how deep bundles can nest, and so the stack that decoding needs.
const MAX_PACKET_BYTES: usize = 4096;
const COMMANDS: &str =
    "start, pause, stop, panic, cue, hold, release, say, talk, seek, fader, radio, walk, turn, point, operate and head";

pub async fn listen(socket: UdpSocket, hub: Arc<Hub>) {
    let mut buffer = vec![0; MAX_PACKET_BYTES + 1];
    loop {
        match socket.recv_from(&mut buffer).await {
            Ok((length, sender)) => {
                for problem in take_packet(&buffer[..length], &hub) {
                    warn!("OSC from {sender} ignored: {problem}");
                }
            }
            Err(cause) => {
                warn!("cannot receive OSC: {cause}");
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
        }
    }
}

/// Submits a packet's commands in order, at once whatever a bundle's time tag says. Returns what was wrong.
fn take_packet(bytes: &[u8], hub: &Hub) -> Vec<String> {
    if bytes.len() > MAX_PACKET_BYTES {
        return vec![format!("the packet has more than {MAX_PACKET_BYTES} bytes")];
    }
    let mut pending = match rosc::decoder::decode_udp(bytes) {
        Ok((_, packet)) => vec![packet],
        Err(cause) => return vec![format!("the packet is malformed: {cause}")],
    };
    let mut problems = Vec::new();
    while let Some(packet) = pending.pop() {
        match packet {
            OscPacket::Bundle(bundle) => pending.extend(bundle.content.into_iter().rev()),
            OscPacket::Message(message) => {
                let outcome = command_of(&message).and_then(|command| match command {
                    Some(command) => hub.submit(Source::Osc, command).map_err(|refusal| refusal.to_string()),
                    None => Ok(()),
                });
                problems.extend(outcome.err().map(|cause| format!("{:?}: {cause}", message.addr)));
            }
        }
    }
    problems
}

fn number_of(argument: &OscType) -> Option<f64> {
    let number = match *argument {
        OscType::Int(value) => f64::from(value),
        OscType::Long(value) => value as f64,
        OscType::Float(value) => f64::from(value),
        OscType::Double(value) => value,
        OscType::Bool(value) => f64::from(value),
        _ => return None,
    };
    (number as f32).is_finite().then_some(number)
}

/// A button's release gives no command.
fn command_of(message: &OscMessage) -> Result<Option<Command>, String> {
    let address = message.addr.as_str();
    let path = address
        .strip_prefix("/cyclorama/")
        .or_else(|| address.strip_prefix('/').filter(|bare| ["pause", "stop", "panic"].contains(bare)))
        .ok_or("addresses begin with /cyclorama/")?;
    let (verb, name) = path.split_once('/').map_or((path, None), |(verb, name)| (verb, Some(name)));
    let numbers: Option<Vec<f32>> = message.args.iter().map(|it| number_of(it).map(|it| it as f32)).collect();
    if let Some(control) = controls::control_of(verb, numbers.as_deref()).filter(|_| name.is_none()) {
        return Ok(Some(Command::Control(control?)));
    }
    let lone_number = if let [argument] = &message.args[..] { number_of(argument) } else { None };
    let text = || match (name, message.args.as_slice()) {
        (Some(name), _) => Ok(name.to_owned()),
        (None, [OscType::String(text)]) => Ok(text.clone()),
        _ => Err("it takes one string"),
    };
    Ok(Some(match (verb, name) {
        // For these a zero means something.
        ("talk", None) => Command::Talk { down: lone_number.ok_or("it takes 1 on press and 0 on release")? != 0.0 },
        ("seek", None) => {
            let seconds = lone_number.filter(|&seconds| seconds >= 0.0).ok_or("it takes seconds, 0 or more")?;
            Command::Seek { t: Time::from_seconds(seconds) }
        }
        ("fader", Some(bus)) => {
            Command::Fader { bus: bus.into(), gain_db: lone_number.ok_or("it takes decibels")? as f32 }
        }
        _ if lone_number == Some(0.0) => return Ok(None),
        ("start", None) => Command::Start,
        ("pause", None) => Command::Pause,
        ("stop", None) => Command::Stop,
        ("panic", None) => Command::Panic,
        ("say", None) => Command::Say { text: text()?, effort: Effort::Normal },
        ("cue", _) => Command::Cue { cue: text()?.into() },
        ("hold", _) => Command::Hold { cue: text()?.into() },
        ("release", _) => Command::Release { cue: text()?.into() },
        _ => return Err(format!("the commands are {COMMANDS}")),
    }))
}

#[cfg(test)]
mod tests;
