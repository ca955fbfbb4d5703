//! Small runs, written event by event.

mod allowances;
mod annotations;
mod documents;
mod measures;
mod moments;
mod reading;
mod run;
mod store;
