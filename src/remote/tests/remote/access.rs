use std::io::{Read, Write};
use std::path::Path;
use std::sync::Arc;

use cyclorama_remote::{Access, NoQuery, Options, Remote, Route, Tls};
use protocol::Phase;
use tokio_rustls::rustls::pki_types::CertificateDer;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::{self, ClientConfig, ClientConnection, RootCertStore};
use tungstenite::client::IntoClientRequest;

use crate::client::{connect, get, request, socket};
use crate::{options, state};

fn start_with(access: Access) -> Remote {
    let routes = vec![Route::upload("/sink", "", 8, |NoQuery {}, bytes: &[u8]| Ok(bytes.len()))];
    Remote::start(Options { access, routes, ..options() }, &state(Phase::Running)).unwrap()
}

fn kept_in(folder: &Path) -> Access {
    Access { folder: Some(folder.into()), ..Access::default() }
}

fn observer_s_token(remote: &Remote) -> String {
    let link = &get(remote, "/api/pairing")["links"][1];
    assert!(link["rights"] == "observer" && link["qr_svg"].as_str().unwrap().contains("<svg"));
    link["url"].as_str().unwrap().split_once("token=").unwrap().1.into()
}

#[test]
fn an_observer_can_only_watch() {
    let remote = start_with(Access::default());
    let token = observer_s_token(&remote);
    let status = |line| request(&remote, line, Some(&token), r#"{"command": "panic"}"#).0;
    for line in ["GET /api/state", "GET /api/events", "GET /api/minds", "GET /api/world"] {
        assert_eq!(status(line), 200, "{line}");
    }
    for line in ["POST /api/commands", "POST /api/sink", "POST /api/pairing/renew", "GET /api/pairing"] {
        assert_eq!(status(line), 403, "{line}");
    }
    assert_eq!(request(&remote, "GET /api/access", Some(&token), "").1, r#"{"rights":"observer"}"#);
    assert_eq!(remote.poll(), None);
}

#[test]
fn an_upload_has_its_own_limit() {
    let remote = start_with(Access::default());
    assert_eq!(request(&remote, "POST /api/sink", Some(&remote.token()), "12345678"), (200, "8".into()));
    let (status, body) = request(&remote, "POST /api/sink", Some(&remote.token()), "123456789");
    assert!(status == 413 && body.contains("up to 8 bytes"), "{body}");
}

#[test]
fn pairing_survives_a_restart_until_it_is_renewed() {
    let folder = tempfile::tempdir().unwrap();
    let tokens = |remote: &Remote| (remote.token(), observer_s_token(remote));
    let first = tokens(&start_with(kept_in(folder.path())));
    let remote = start_with(kept_in(folder.path()));
    assert_eq!(tokens(&remote), first);

    let mut open = socket(&remote, 0);
    assert_eq!(request(&remote, "POST /api/pairing/renew", Some(&first.0), "").0, 200);
    assert_eq!([&first.0, &first.1].map(|old| request(&remote, "GET /api/state", Some(old), "").0), [401, 401]);
    assert!((0..3).any(|_| open.read().is_err()), "a console with an old token is cut off");
    assert_eq!(tokens(&start_with(kept_in(folder.path()))), tokens(&remote));
}

#[test]
fn a_damaged_file_never_gives_a_weak_token() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("tokens.json"), r#"{"instructor": "", "observer": ""}"#).unwrap();
    assert_eq!(start_with(kept_in(folder.path())).token().len(), 32);
}

#[test]
fn a_page_from_elsewhere_gets_no_socket() {
    let remote = start_with(Access { origins: vec!["https://wall.example/".into()], ..Access::default() });
    let address = remote.console_address();
    let opens = |origin: &str| {
        let mut request = format!("ws://{address}/api/live?token={}", remote.token()).into_client_request().unwrap();
        request.headers_mut().insert("origin", origin.parse().unwrap());
        tungstenite::client(request, connect(&remote)).is_ok()
    };
    assert!(opens(&format!("http://{address}")) && opens("https://wall.example"));
    for origin in ["null", "http://127.0.0.1:1", "https://wall.example.test", &format!("http://{address}.example")] {
        assert!(!opens(origin), "{origin}");
    }
}

#[test]
fn tls_keeps_its_certificate_and_a_silent_client_keeps_nobody_waiting() {
    let folder = tempfile::tempdir().unwrap();
    let access = Access { tls: Some(Tls::SelfSigned), ..kept_in(folder.path()) };
    drop(start_with(access.clone()));
    let mut trusted = RootCertStore::empty();
    trusted.add(CertificateDer::from_pem_file(folder.path().join("certificate.pem")).unwrap()).unwrap();
    let config = ClientConfig::builder_with_provider(Arc::new(rustls::crypto::aws_lc_rs::default_provider()));
    let config = config.with_safe_default_protocol_versions().unwrap().with_root_certificates(trusted);

    let remote = start_with(access);
    assert!(remote.console_url().starts_with("https://127.0.0.1:"));
    let _silent = connect(&remote);
    let client = ClientConnection::new(config.with_no_client_auth().into(), "127.0.0.1".try_into().unwrap()).unwrap();
    let mut stream = rustls::StreamOwned::new(client, connect(&remote));
    write!(stream, "GET /api/state?token={} HTTP/1.0\r\n\r\n", remote.token()).unwrap();
    let mut answer = String::new();
    stream.read_to_string(&mut answer).unwrap();
    assert!(answer.contains(r#""phase":"running""#), "{answer}");
}

#[test]
fn a_certificate_that_cannot_be_used_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let (certificate, key) = (folder.path().join("room.pem"), folder.path().join("room.key"));
    std::fs::write(&certificate, "not one").unwrap();
    let access = Access { tls: Some(Tls::Given { certificate, key }), ..Access::default() };
    let message = Remote::start(Options { access, ..options() }, &state(Phase::Ready)).err().unwrap().to_string();
    assert!(message.contains("room.pem holds no certificate"), "{message}");
}
