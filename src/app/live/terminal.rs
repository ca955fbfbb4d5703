use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::Duration;

use anyhow::Result;
use remote::Remote;
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::printer::print_line;

/// When this many lines wait for a reader that has stalled, newer ones are dropped. The recording has them all.
const MOST_LINES: usize = 4096;
const LONGEST_WAIT_FOR_READER: Duration = Duration::from_secs(2);

/// Standard output that never holds the exercise up, and the signals that ask it to end.
pub struct Terminal {
    lines: SyncSender<String>,
    /// Disconnects once every line is printed.
    printed: Receiver<()>,
    interrupted: Option<Arc<AtomicBool>>,
}

impl Default for Terminal {
    fn default() -> Self {
        let ((lines, waiting), (finished, printed)) = (mpsc::sync_channel::<String>(MOST_LINES), mpsc::sync_channel(0));
        std::thread::spawn(move || {
            waiting.iter().for_each(|line| drop(print_line(&line)));
            drop(finished);
        });
        Self { lines, printed, interrupted: None }
    }
}

impl Terminal {
    /// Until this is called, a signal simply ends the program, however long a model takes to load.
    pub fn catch_signals(&mut self) -> Result<()> {
        if self.interrupted.is_none() {
            let interrupted = self.interrupted.insert(Arc::default());
            for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up()) {
                signal_hook::flag::register(signal, interrupted.clone())?;
            }
        }
        Ok(())
    }

    pub fn print(&self, line: String) {
        self.lines.try_send(line).ok();
    }

    pub fn announce(&self, remote: &Remote) {
        self.print(format!("console: {}", remote.console_url()));
        if let Some(address) = remote.osc_address() {
            self.print(format!("osc: {address}"));
        }
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupted.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    pub fn close(self) {
        drop(self.lines);
        self.printed.recv_timeout(LONGEST_WAIT_FOR_READER).ok();
    }
}

/// A terminal that is closed sends it, and so does `xinit` as it ends. Under `nohup` it must stay ignored.
#[cfg(target_os = "linux")]
fn hang_up() -> Option<i32> {
    use signal_hook::consts::SIGHUP;
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let ignored = status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok())?;
    (ignored & (1 << (SIGHUP - 1)) == 0).then_some(SIGHUP)
}

#[cfg(not(target_os = "linux"))]
fn hang_up() -> Option<i32> {
    None
}
