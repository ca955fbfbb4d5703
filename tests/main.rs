//! The program as its users meet it. No test depends on how fast the machine is: a wait ends when its condition holds.

mod architecture;
mod bad_input;
mod bml_command;
mod bml_live;
mod commands;
mod determinism;
mod emotionml;
mod headset;
mod live_faults;
mod live_room;
mod noise_shapes;
mod own_scenario;
mod people;
mod sound_field;
mod spoken_script;
mod support;
mod venue_test;
mod venues;
mod windows;
mod without_devices;
