//! Real faults in a live room, as `docs/faults.md` lists them. Each test shows the exercise going on or stopping
//! safely, what the console is told, and a whole recording.
//!
//! Sound devices are in `sound_field`, the headset in `headset`, and the loss of the X server in `live_room`.

mod killed;
mod machine;
mod picture;
mod speech;
