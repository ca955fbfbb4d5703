use protocol::Time;
use serde::{Deserialize, Serialize};

/// The noise that a calibrated venue has played to the trainee, from the start of the run.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Exposure {
    pub t: Time,
    pub average_dba: f32,
    pub peak_db: f32,
    /// Of a working day's allowance.
    pub daily_percent: f32,
}
