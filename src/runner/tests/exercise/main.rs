//! Whole exercises on virtual time, with the scenarios that ship.

mod authoring;
mod feelings;
mod hearing;
mod instructor;
mod looks;
mod nonverbal;
mod presence;
mod random;
mod random_instructor;
mod rig;
mod scripts;
mod sight;
mod staging;
mod talk;
mod understanding;
mod vehicles;
mod voices;
mod walking;
mod why;
