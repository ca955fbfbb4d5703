//! The real mixer, without a device.

mod allocation;
mod field;
mod headphones;
mod intercom;
mod live;
mod many_runs;
mod offline;
mod rig;
mod room;
mod safety;
