//! OSC's parsers are compiled from their own files, which spares the fuzzer the rest of the server and its TLS.

#[path = "../../src/remote/src/osc/commands.rs"]
mod commands;
#[path = "../../src/remote/src/osc/controls.rs"]
mod controls;
#[path = "../../src/remote/src/osc/patterns.rs"]
mod patterns;

use rosc::OscPacket;

const PREFIX: &str = "/cyclorama/";

pub fn packet(bytes: &[u8], _: &std::path::Path) {
    let mut pending: Vec<OscPacket> = rosc::decoder::decode_udp(bytes).into_iter().map(|(_, packet)| packet).collect();
    while let Some(packet) = pending.pop() {
        match packet {
            OscPacket::Bundle(bundle) => pending.extend(bundle.content),
            OscPacket::Message(message) if patterns::is_pattern(&message.addr) => {
                _ = patterns::expand(&message.addr, commands::verbs().map(|verb| format!("{PREFIX}{verb}/rain")));
            }
            OscPacket::Message(message) => _ = commands::command_of(&message),
        }
    }
}
