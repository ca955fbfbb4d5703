//! Small runs, written event by event.

mod allowances;
mod annotations;
mod attainment;
mod documents;
mod measures;
mod moments;
mod reading;
mod roles;
mod run;
mod store;
