//! Open Sound Control over UDP: commands in, and state and the cues' own messages out.

mod addresses;
mod commands;
mod controls;
mod feedback;
mod patterns;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use protocol::Source;
use rosc::{OscMessage, OscPacket};
use tokio::net::UdpSocket;

use self::addresses::addresses;
use self::commands::{command_of, number_of};
use self::feedback::Feedback;
use crate::Senders;
use crate::access::may_send_osc;
use crate::hub::Hub;
use crate::rate::Rate;

/// Also bounds how deep bundles can nest, and so the stack that decoding needs.
const MAX_PACKET_BYTES: usize = 4096;
const MOST_WARNINGS_EACH_SECOND: u32 = 10;
/// Each is compared with every address. Plain addresses, the emergency stop among them, are not counted.
const MOST_PATTERNS_EACH_SECOND: u32 = 100;
const PREFIX: &str = "/cyclorama/";

pub struct Port {
    hub: Arc<Hub>,
    senders: Vec<Senders>,
    feedback: Feedback,
    patterns: Rate,
}

impl Port {
    pub fn new(hub: Arc<Hub>, senders: Vec<Senders>, targets: Vec<SocketAddr>) -> Self {
        Self { hub, senders, feedback: Feedback::new(targets), patterns: Rate::new(MOST_PATTERNS_EACH_SECOND) }
    }

    pub async fn serve(mut self, socket: UdpSocket) {
        let (mut buffer, mut warnings) = (vec![0; MAX_PACKET_BYTES + 1], Rate::new(MOST_WARNINGS_EACH_SECOND));
        let mut news = self.hub.subscribe();
        loop {
            let is_closing = *news.borrow_and_update();
            self.feedback.follow(&self.hub);
            let mut problems = Vec::new();
            for (to, packet) in self.feedback.take_packets() {
                problems
                    .extend(socket.send_to(&packet, to).await.err().map(|cause| format!("to {to} is lost: {cause}")));
            }
            if is_closing {
                return;
            }
            tokio::select! {
                _ = news.changed() => {}
                received = socket.recv_from(&mut buffer) => match received {
                    Ok((length, sender)) => {
                        let faults = self.take_packet(&buffer[..length], sender);
                        problems.extend(faults.iter().map(|fault| format!("from {sender} ignored: {fault}")));
                    }
                    // Windows reports here that a subscriber has gone.
                    Err(cause) if cause.kind() == std::io::ErrorKind::ConnectionReset => {}
                    Err(cause) => {
                        problems.push(format!("cannot be received: {cause}"));
                        tokio::time::sleep(Duration::from_millis(100)).await;
                    }
                },
            }
            for problem in problems.iter().filter(|_| warnings.allows(Instant::now())) {
                tracing::warn!("OSC {problem}");
            }
        }
    }

    /// Submits a packet's commands in order, at once whatever a bundle's time tag says. Returns what was wrong.
    fn take_packet(&mut self, bytes: &[u8], sender: SocketAddr) -> Vec<String> {
        if !may_send_osc(&self.senders, sender.ip()) {
            return vec!["it is not an allowed sender; see --osc-from".into()];
        } else if bytes.len() > MAX_PACKET_BYTES {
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
                    for cause in self.take_message(&message, sender) {
                        self.feedback.refuse(sender.ip(), &message.addr, &cause);
                        problems.push(format!("{:?}: {cause}", message.addr));
                    }
                }
            }
        }
        problems
    }

    fn take_message(&mut self, message: &OscMessage, sender: SocketAddr) -> Vec<String> {
        // A mixing desk may echo what it is sent, and answering that would never end.
        if feedback::is_ours(&message.addr) {
            return Vec::new();
        }
        if !patterns::is_pattern(&message.addr) {
            return self.obey(message, sender).err().into_iter().collect();
        } else if !self.patterns.allows(Instant::now()) {
            return vec![format!("up to {MOST_PATTERNS_EACH_SECOND} patterns are taken each second")];
        }
        let matched = patterns::expand(&message.addr, addresses(&self.hub.state()));
        match matched {
            Ok(addresses) => {
                let messages = addresses.into_iter().map(|addr| OscMessage { addr, args: message.args.clone() });
                messages.filter_map(|message| self.obey(&message, sender).err()).collect()
            }
            Err(cause) => vec![cause],
        }
    }

    fn obey(&mut self, message: &OscMessage, sender: SocketAddr) -> Result<(), String> {
        let request = message.addr.strip_prefix(PREFIX).unwrap_or_default();
        if !["subscribe", "unsubscribe", "state"].contains(&request) {
            let submit = |command| self.hub.submit(Source::Osc, command, None).map_err(|refusal| refusal.to_string());
            return command_of(message)?.map(submit).transpose().map(drop);
        }
        // Only the sender's own machine can be named, so that nobody can turn the feedback on another.
        let listener = match message.args.iter().map(number_of).collect::<Vec<_>>()[..] {
            [Some(0.0)] => return Ok(()),
            [] | [Some(1.0)] => sender,
            [Some(port @ 1024.0..=65535.0)] => SocketAddr::new(sender.ip(), port as u16),
            _ => return Err("it takes a port from 1024 to 65535, or nothing for the one that it is sent from".into()),
        };
        match request {
            "subscribe" => self.feedback.subscribe(listener),
            "unsubscribe" => self.feedback.unsubscribe(listener),
            _ => self.feedback.tell_all(listener),
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests;
