use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::{Cache, Error, PinnedFile};

const BODY: &[u8] = b"The quick brown fox jumps over the lazy dog";
const FILE: PinnedFile = PinnedFile {
    repository: "maker/model",
    revision: "abc",
    path: "en/weights.bin",
    size_bytes: BODY.len() as u64,
    sha256: "d7a8fbb307d7809469ca9abcb0082e4f8d5651e46d3cdb762d02d0bf37c9e592",
};

#[derive(Clone, Copy)]
enum Reply {
    Whole,
    CutAfter(usize),
    IgnoringRange,
    Other(&'static [u8]),
    Status(u16),
    HangUp,
}

/// A cache and a hub on loopback that gives its replies in turn, and then repeats the last.
struct Fixture {
    cache: Cache,
    /// The offset that each request asked for.
    offsets: Arc<Mutex<Vec<usize>>>,
    _folder: tempfile::TempDir,
}

fn hub(replies: &'static [Reply]) -> Fixture {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (folder, offsets) = (tempfile::tempdir().unwrap(), Arc::new(Mutex::new(Vec::new())));
    let cache = Cache::new(folder.path(), &format!("http://{}/", listener.local_addr().unwrap()));
    let log = offsets.clone();
    std::thread::spawn(move || {
        for (number, mut stream) in listener.incoming().flatten().enumerate() {
            let head: Vec<_> =
                BufReader::new(&stream).lines().map(Result::unwrap).take_while(|l| !l.is_empty()).collect();
            let revision = if number > 0 && matches!(replies[0], Reply::Status(404)) { "main" } else { "abc" };
            assert_eq!(head[0], format!("GET /maker/model/resolve/{revision}/en/weights.bin HTTP/1.1"));
            let range = head.iter().find_map(|line| line.strip_prefix("range: bytes=")?.strip_suffix('-'));
            let offset = range.map_or(0, |offset| offset.parse().unwrap());
            log.lock().unwrap().push(offset);
            let (rest, status) = (&BODY[offset..], if offset > 0 { 206 } else { 200 });
            let (status, length, body) = match replies[number.min(replies.len() - 1)] {
                Reply::Whole => (status, rest.len(), rest),
                Reply::CutAfter(count) => (status, rest.len(), &rest[..count.min(rest.len())]),
                Reply::IgnoringRange => (200, BODY.len(), BODY),
                Reply::Other(body) => (200, body.len(), body),
                Reply::Status(status) => (status, 0, &[][..]),
                Reply::HangUp => continue,
            };
            let head = format!("HTTP/1.1 {status} X\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n");
            stream.write_all(&[head.as_bytes(), body].concat()).ok();
        }
    });
    Fixture { cache: cache.with_retry_pause(Duration::ZERO), offsets, _folder: folder }
}

impl Fixture {
    fn assert_fetches(&self, offsets: &[usize]) {
        assert_eq!(fs::read(self.cache.fetch(&FILE).unwrap()).unwrap(), BODY);
        assert_eq!(*self.offsets.lock().unwrap(), offsets);
    }

    fn assert_fails(&self, words: &str) {
        let message = self.cache.fetch(&FILE).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
        assert!(!self.cache.path_of(&FILE).exists());
    }
}

#[test]
fn downloads_once_however_many_ask_together() {
    let hub = hub(&[Reply::Whole]);
    std::thread::scope(|scope| (0..6).for_each(|_| drop(scope.spawn(|| hub.assert_fetches(&[0])))));
    hub.assert_fetches(&[0]);
}

#[test]
fn resumes_for_as_long_as_it_gains() {
    hub(&[Reply::CutAfter(7)]).assert_fetches(&[0, 7, 14, 21, 28, 35, 42]);
}

#[test]
fn starts_again_where_the_server_cannot_resume() {
    hub(&[Reply::CutAfter(7), Reply::Status(503), Reply::IgnoringRange]).assert_fetches(&[0, 7, 7]);
}

#[test]
fn an_interrupted_download_is_not_whole_and_a_later_run_finishes_it() {
    let hub = hub(&[Reply::CutAfter(9), Reply::HangUp, Reply::HangUp, Reply::HangUp, Reply::HangUp, Reply::Whole]);
    hub.assert_fails("offline");
    hub.assert_fetches(&[0, 9, 9, 9, 9, 9]);
}

#[test]
fn refuses_other_bytes() {
    hub(&[Reply::Other(b"The quick brown fox jumps over the lazy cog")]).assert_fails("SHA-256 differs");
    hub(&[Reply::Other(b"<html>Sign in</html>")]).assert_fails("expected 43 bytes, got 20");
    hub(&[Reply::Other(&[0; 5000])]).assert_fails("expected 43 bytes");
}

#[test]
fn does_not_insist_on_a_missing_file() {
    let hub = hub(&[Reply::Status(404)]);
    hub.assert_fails("status 404");
    assert_eq!(hub.offsets.lock().unwrap().len(), 2);
}

#[test]
fn takes_the_same_bytes_from_a_mirror_of_the_main_branch() {
    hub(&[Reply::Status(404), Reply::Whole]).assert_fetches(&[0, 0]);
}

#[test]
fn replaces_a_file_that_was_damaged_in_the_cache() {
    let hub = hub(&[Reply::Whole]);
    fs::write(hub.cache.fetch(&FILE).unwrap(), BODY.to_ascii_uppercase()).unwrap();
    hub.assert_fetches(&[0, 0]);
}

#[test]
fn names_a_cache_that_cannot_be_written() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut hub = hub(&[Reply::Whole]);
    hub.cache = Cache::new(file.path(), "");
    hub.assert_fails("CYCLORAMA_CACHE");
}

#[test]
fn a_derived_file_is_made_once_and_again_if_damaged() {
    let hub = hub(&[Reply::Whole]);
    let derive = |bytes: &[u8]| hub.cache.derive("made/a.bin", || Ok::<_, Error>(bytes.to_vec())).unwrap();
    assert!(hub.cache.derive("made/a.bin", || Err(Error::NoCacheFolder)).is_err());
    derive(b"first");
    assert_eq!(fs::read(derive(b"second")).unwrap(), b"first");
    fs::write(derive(b"second"), b"fir").unwrap();
    assert_eq!(fs::read(derive(b"third")).unwrap(), b"third");
}

#[test]
fn a_bundle_is_read_first_and_never_written_and_its_damage_is_named() {
    let (maker, room) = (hub(&[Reply::Whole]), tempfile::tempdir().unwrap());
    let in_bundle = maker.cache.fetch(&FILE).unwrap();
    let cache = Cache::new(room.path(), "").with_bundle(Some(maker.cache.folder().into())).offline();
    assert_eq!(cache.fetch(&FILE).unwrap(), in_bundle);
    fs::write(&in_bundle, b"The").unwrap();
    let message = cache.fetch(&FILE).unwrap_err().to_string();
    assert!(message.starts_with(&format!("{} is damaged", in_bundle.display())), "{message}");
    assert!(message.contains("fetch --to"), "{message}");

    let made = maker.cache.derive("made/b.bin", || Ok::<_, Error>(b"first".to_vec())).unwrap();
    assert_eq!(cache.derived("made/b.bin").as_ref(), Some(&made));
    fs::write(&made, b"fir").unwrap();
    assert_eq!(cache.derived("made/b.bin"), None);
    let again = cache.derive("made/b.bin", || Ok::<_, Error>(b"second".to_vec())).unwrap();
    assert_eq!((again, fs::read(made).unwrap()), (room.path().join("made/b.bin"), b"fir".to_vec()));
}
