//! Hearing the trainee among noise and loudspeakers, and how soon the answer comes.

mod cutting_in;
mod echo;
mod latency;
mod noise;
mod talkers;
mod turns;
