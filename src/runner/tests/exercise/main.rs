//! Whole exercises on virtual time, with the scenarios that ship.

mod alliances;
mod authoring;
mod feelings;
mod hearing;
mod instructor;
mod looks;
mod nonverbal;
mod placing;
mod presence;
mod random;
mod random_instructor;
mod random_seats;
mod rig;
mod roles;
mod scenes;
mod scripts;
mod sight;
mod staging;
mod talk;
mod understanding;
mod vehicles;
mod voices;
mod walking;
mod why;
