use std::io::{Read, Write};
use std::net::{TcpStream, UdpSocket};
use std::time::Duration;

use serde_json::json;
use tungstenite::Message;

use super::{capped, many};
use crate::support::{Running, Sandbox, wait_for};

const MEMORY_MIB: u64 = 1024;

fn connect(run: &Running) -> TcpStream {
    let stream = TcpStream::connect(run.console_url.split('/').nth(2).unwrap()).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(240))).unwrap();
    stream
}

/// The answer to a request for this route, whose line is followed by the rest.
fn answer_to(run: &Running, method: &str, route: &str, rest: &str) -> String {
    let (mut stream, url, mut answer) = (connect(run), run.api(route), Vec::new());
    let path = &url[url.find("/api").unwrap()..];
    // The server may answer and close before it has been sent everything.
    stream.write_all(format!("{method} {path} HTTP/1.1\r\nConnection: close\r\n{rest}").as_bytes()).ok();
    stream.read_to_end(&mut answer).ok();
    String::from_utf8_lossy(&answer).into_owned()
}

fn send_too_much_http(run: &Running) {
    let claiming = |bytes| format!("Content-Length: 100000000000\r\n\r\n{}", " ".repeat(bytes));
    let whole = |body: String| format!("Content-Length: {}\r\n\r\n{body}", body.len());
    let nested = format!("{{\"command\": \"say\", \"text\": {}", "[".repeat(15_000));
    for (method, route, rest, status, says) in [
        ("POST", "commands", claiming(16_385), "413", "up to 16384 bytes"),
        ("POST", "roster", claiming(262_145), "413", "up to 262144 bytes"),
        ("POST", "commands", whole(nested), "400", "recursion limit"),
        ("POST", "commands", whole(json!({"command": "say", "text": "a".repeat(501)}).to_string()), "400", "500"),
        ("GET", "state", format!("Cookie: {}\r\n\r\n", "a".repeat(66_000)), "431", ""),
        ("GET", "state", many(101, |n| format!("H{n}: a\r\n")) + "\r\n", "431", ""),
    ] {
        let answer = answer_to(run, method, route, &rest);
        assert!(answer.starts_with(&format!("HTTP/1.1 {status}")) && answer.contains(says), "{status}: {answer}");
    }
}

fn send_too_much_to_sockets(run: &Running) {
    for (bytes, count) in [(20_000, 1), (1, 10_000)] {
        let mut socket = run.open_socket();
        (0..count).try_for_each(|_| socket.send(Message::text("a".repeat(bytes)))).ok();
        wait_for("the socket to be closed", || socket.read().err());
    }
}

fn send_too_much_osc(run: &Running, sandbox: &Sandbox) {
    let desk = UdpSocket::bind("127.0.0.1:0").unwrap();
    let message = |address: &str| [address.as_bytes(), &vec![0; 4 - address.len() % 4], b",\0\0\0"].concat();
    let element = |inner: &[u8]| [&(inner.len() as u32).to_be_bytes(), inner].concat();
    let bundle = |content: Vec<u8>| [&b"#bundle\0\0\0\0\0\0\0\0\x01"[..], &content].concat();
    let deepest = (0..200).fold(message("/deep"), |inner, _| bundle(element(&inner)));
    let send_until = |packet: &[u8], says: &str| {
        wait_for(says, || {
            desk.send_to(packet, run.osc).unwrap();
            sandbox.read("stderr.txt").contains(says).then_some(())
        });
    };
    send_until(&[b'/'; 8000], "the packet has more than 4096 bytes");
    send_until(&deepest, "\"/deep\": addresses begin with");
    send_until(&message(&format!("/{}", "{a,b}".repeat(40))), "a pattern may have up to 64 alternatives");
    let stars = message(&format!("/{0}/{0}/x", "*?".repeat(6)));
    for packet in [bundle(element(&stars).repeat(80)), message("/cyclorama/bookmark")] {
        (0..2000).for_each(|_| _ = desk.send_to(&packet, run.osc));
    }
}

#[test]
fn the_run_goes_on_after_requests_that_are_too_large_too_deep_and_too_many() {
    let sandbox = Sandbox::new();
    let arguments = "run pharmacy --venue headless --start --record run.mcap";
    let run = Running::start(&sandbox, &mut capped(&sandbox, arguments, MEMORY_MIB, 600));
    run.wait_for_state(&json!({"phase": "running"}));
    send_too_much_http(&run);
    send_too_much_to_sockets(&run);
    send_too_much_osc(&run, &sandbox);

    let silent: Vec<TcpStream> = (0..400).map(|_| connect(&run)).collect();
    assert_eq!(answer_to(&run, "GET", "state", "\r\n"), "");
    drop(silent);
    wait_for("a free place", || answer_to(&run, "GET", "state", "\r\n").starts_with("HTTP/1.1 200").then_some(()));

    run.wait_until_time(run.now() + 0.5);
    let say = json!({"command": "say", "text": "Hello there."});
    wait_for("the commands to be taken", || (run.ask(&say).0 == 200).then_some(()));
    run.wait_for_event(0, &json!({"type": "speech", "text": "Hello there."}));
    run.process.signal("TERM");
    run.finish();
    assert!(sandbox.succeed("replay run.mcap", "").contains("give the same"));
}
