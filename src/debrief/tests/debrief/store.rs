//! Against a mock learning record store on loopback.

use std::collections::{BTreeMap, VecDeque};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use cyclorama_debrief::{
    Annotations, Credentials, Delivery, Outcome, Statement, Store, StoreError, USUAL_HOME_PAGE, statements,
};
use serde_json::Value;

use crate::run::{GATE, Run, debriefed, person};

/// In place of a status: it keeps the statement, and hangs up before it replies.
const HANGS_UP: u16 = 0;

#[derive(Default)]
struct Mock {
    statements: BTreeMap<String, Value>,
    /// The replies to the next requests.
    troubles: VecDeque<u16>,
    heads: Vec<String>,
}

impl Mock {
    fn start(troubles: &[u16]) -> (Arc<Mutex<Self>>, Store) {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let credentials = Credentials::Basic { user: "centre".into(), password: "secret".into() };
        let mut store =
            Store::new(&format!("http://{}/xapi/", listener.local_addr().unwrap()), Some(credentials)).unwrap();
        store.first_pause = Duration::from_millis(1);
        let mock = Arc::new(Mutex::new(Self { troubles: troubles.iter().copied().collect(), ..Self::default() }));
        let serving = mock.clone();
        std::thread::spawn(move || {
            listener.incoming().for_each(|stream| serving.lock().unwrap().serve(&stream.unwrap()))
        });
        (mock, store)
    }

    fn serve(&mut self, mut stream: &TcpStream) {
        let (mut reader, mut head) = (BufReader::new(stream), String::new());
        while reader.read_line(&mut head).unwrap() > 2 {}
        let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")).unwrap().parse().unwrap();
        let statement: Value = serde_json::from_reader(reader.take(length)).unwrap();
        let id = statement["id"].as_str().unwrap().to_owned();
        assert!(head.starts_with(&format!("PUT /xapi/statements?statementId={id} ")), "{head}");
        self.heads.push(head);
        let status = self.troubles.pop_front().unwrap_or(if self.statements.contains_key(&id) { 409 } else { 204 });
        if [204, HANGS_UP].contains(&status) {
            self.statements.insert(id, statement);
        }
        if status != HANGS_UP {
            write!(stream, "HTTP/1.1 {status} So\r\nconnection: close\r\ncontent-length: 0\r\n\r\n").unwrap();
        }
    }

    /// Who did what, among the statements that are not voided.
    fn standing(&self) -> Vec<String> {
        let voided: Vec<&Value> = self.statements.values().map(|it| &it["object"]["id"]).collect();
        let standing = self
            .statements
            .values()
            .filter(|it| !voided.contains(&&it["id"]) && it["object"]["objectType"] == "Activity");
        let words = |it: &Value| {
            [&it["actor"]["name"], &it["verb"]["display"]["en-US"], &it["object"]["definition"]["name"]["en"]]
                .map(|word| word.as_str().unwrap())
                .join(" ")
        };
        let mut standing: Vec<String> = standing.map(words).collect();
        standing.sort();
        standing
    }
}

const FAILED: [&str; 4] =
    ["Ana attempted The farm", "Ana completed The farm", "Ana failed Shut the gate", "Ana failed The farm"];

fn failed_run() -> Run {
    let mut run = Run::with(GATE).ends(99);
    run.header.person = person("Ana");
    run
}

fn statements_of(path: &Path) -> Vec<Statement> {
    let (recording, debrief) = debriefed(path);
    statements(recording.header(), &debrief, USUAL_HOME_PAGE)
}

#[test]
fn a_copy_of_a_run_has_the_same_ids_and_another_run_has_none_of_them() {
    let (folder, mut later) = (tempfile::tempdir().unwrap(), failed_run());
    later.header.seed += 1;
    let [one, copy, other] = [(failed_run(), "a"), (failed_run(), "b"), (later, "c")]
        .map(|(run, name)| statements_of(&run.save(folder.path(), name)));
    assert_eq!(one, copy);
    assert!(other.iter().all(|it| one.iter().all(|own| own.id != it.id)));
}

#[test]
fn a_busy_store_and_a_lost_reply_leave_each_statement_there_once() {
    let (folder, (mock, store)) = (tempfile::tempdir().unwrap(), Mock::start(&[503, 429, HANGS_UP]));
    let path = failed_run().save(folder.path(), "run");
    for _ in 0..2 {
        assert_eq!(store.deliver(&path, statements_of(&path)).unwrap(), Delivery { stored: 4, voided: 0 });
    }
    let mock = mock.lock().unwrap();
    assert_eq!((mock.standing(), mock.statements.len(), mock.heads.len()), (FAILED.map(String::from).into(), 4, 11));
    assert!(mock.heads[0].contains("authorization: Basic Y2VudHJlOnNlY3JldA==\r\n"));
    assert!(mock.heads[0].contains("x-experience-api-version: 1.0.3\r\n"));
}

#[test]
fn an_override_voids_what_it_outdates_and_can_be_taken_back() {
    let (folder, (mock, store)) = (tempfile::tempdir().unwrap(), Mock::start(&[]));
    let path = failed_run().save(folder.path(), "run");
    let standing = || {
        store.deliver(&path, statements_of(&path)).unwrap();
        mock.lock().unwrap().standing()
    };
    assert_eq!(standing(), FAILED);
    Annotations::update(&path, |it| it.set_override("gate".into(), Outcome::Met, "By hand.")).unwrap();
    assert_eq!(standing(), FAILED.map(|words| words.replace("failed", "passed")));
    let taken_back = Annotations::update(&path, |annotations| {
        annotations.clear_override("gate");
        Ok(())
    });
    taken_back.unwrap();
    assert_eq!([standing(), standing()], [FAILED, FAILED]);
}

#[test]
fn a_refusal_is_not_tried_again_and_a_failure_not_for_ever() {
    let folder = tempfile::tempdir().unwrap();
    let path = failed_run().save(folder.path(), "run");
    for (status, tries, says) in
        [(401, 1, "credentials"), (400, 1, "status 400"), (307, 1, "moved"), (500, 5, "failed 5 times")]
    {
        let (mock, store) = Mock::start(&[status; 9]);
        let fault = store.deliver(&path, statements_of(&path)).unwrap_err().to_string();
        assert!(fault.contains(says) && !fault.contains("secret"), "{fault}");
        assert_eq!(mock.lock().unwrap().heads.len(), tries);
    }
}

#[test]
fn an_address_with_a_password_or_of_another_kind_is_refused() {
    for address in
        ["http://centre:secret@127.0.0.1/xapi", "127.0.0.1/xapi", "ftp://127.0.0.1", "http://127.0.0.1/?key=secret", ""]
    {
        let fault = Store::new(address, None).err().unwrap();
        assert!(matches!(fault, StoreError::Address(_)) && !fault.to_string().contains("secret"));
    }
}
