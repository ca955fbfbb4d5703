//! The real mixer, without a device.

mod allocation;
mod field;
mod headphones;
mod live;
mod offline;
mod rig;
mod room;
mod safety;
