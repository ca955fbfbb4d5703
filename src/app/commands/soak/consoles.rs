//! Consoles on a poor network: each comes, looks at things, and goes, often without a goodbye.

use std::net::TcpStream;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use mind::Dice;

use super::room::{Client, PATIENCE};

const LOOKED_AT: [&str; 5] = ["minds", "world", "layout", "events", "recordings"];
const WATCHED: [&str; 2] = ["monitor/picture", "monitor/sound"];
const LONGEST_STAY_MS: usize = 6000;

/// Gives how many times it was connected.
pub fn come_and_go(client: &Client, number: u64, watches: bool, is_over: &AtomicBool) -> usize {
    let (mut dice, mut visits) = (Dice::new(number, 1), 0);
    while !is_over.load(Ordering::Relaxed) {
        visits += usize::from(visit(client, &mut dice, watches).is_ok());
        std::thread::sleep(Duration::from_millis(200));
    }
    visits
}

fn visit(client: &Client, dice: &mut Dice, watches: bool) -> Result<()> {
    let stream = TcpStream::connect(client.address())?;
    stream.set_read_timeout(Some(PATIENCE))?;
    let url = client.url_of("live").replacen("http:", "ws:", 1);
    let (mut socket, _) = tungstenite::client(url, stream).map_err(|cause| anyhow!("{cause}"))?;
    socket.read()?;
    // These are refused while there is nothing to show.
    client.bytes(LOOKED_AT[dice.below(LOOKED_AT.len())]).ok();
    WATCHED.iter().filter(|_| watches).for_each(|route| drop(client.bytes(route)));
    let (stay, came) = (Duration::from_millis(dice.below(LONGEST_STAY_MS) as u64), Instant::now());
    let (is_stalled, says_goodbye) = (dice.below(4) == 0, dice.below(2) == 0);
    if is_stalled {
        std::thread::sleep(stay);
    }
    while came.elapsed() < stay {
        socket.read()?;
    }
    if says_goodbye {
        socket.close(None)?;
    }
    Ok(())
}
