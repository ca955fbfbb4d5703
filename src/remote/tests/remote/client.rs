use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use cyclorama_remote::Remote;
use serde_json::Value;
use tungstenite::WebSocket;

pub fn connect(remote: &Remote) -> TcpStream {
    let stream = TcpStream::connect(remote.console_address()).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    stream
}

/// The status and body of the answer to a request such as `GET /`.
pub fn request(remote: &Remote, line: &str, bearer: Option<&str>, body: &str) -> (u16, String) {
    let mut stream = connect(remote);
    let authorisation = bearer.map(|token| format!("Authorization: Bearer {token}\r\n")).unwrap_or_default();
    let text = format!("{line} HTTP/1.0\r\n{authorisation}Content-Length: {}\r\n\r\n{body}", body.len());
    stream.write_all(text.as_bytes()).unwrap();
    let mut answer = Vec::new();
    // A server that refuses a body unread may reset the connection once it has answered.
    let _ = stream.read_to_end(&mut answer);
    let answer = String::from_utf8(answer).unwrap();
    (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.into())
}

pub fn get(remote: &Remote, path: &str) -> Value {
    let (status, body) = request(remote, &format!("GET {path}"), Some(&remote.token()), "");
    assert_eq!(status, 200, "{body}");
    serde_json::from_str(&body).unwrap()
}

pub fn post(remote: &Remote, command: &str) -> (u16, String) {
    request(remote, "POST /api/commands", Some(&remote.token()), command)
}

pub fn socket(remote: &Remote, since: u64) -> WebSocket<TcpStream> {
    let url = format!("ws://{}/api/live?since={since}&token={}", remote.console_address(), remote.token());
    tungstenite::client(url, connect(remote)).unwrap().0
}

/// Reads updates up to one that satisfies `done`, and gives the numbers of their events.
pub fn read_until(socket: &mut WebSocket<TcpStream>, done: impl Fn(&Value) -> bool) -> Vec<u64> {
    let mut numbers = Vec::new();
    for _ in 0..60 {
        let update: Value = serde_json::from_str(socket.read().unwrap().to_text().unwrap()).unwrap();
        numbers.extend(update["events"].as_array().unwrap().iter().map(|event| event["n"].as_u64().unwrap()));
        if done(&update) {
            return numbers;
        }
    }
    panic!("the update never came");
}
