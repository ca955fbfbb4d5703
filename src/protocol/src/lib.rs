//! The data that crosses between Cyclorama's parts. It holds no rules, and all of it can be serialised.
//!
//! Lengths are metres, Y is up and −Z is forward. Azimuth and yaw are positive to the left.

mod act;
mod affect;
mod command;
mod control;
mod event;
mod geometry;
mod id;
mod input;
mod insight;
mod instruction;
pub mod limits;
mod role;
mod snapshot;
mod speech;
mod time;

pub use act::{Act, Reading, Readings, Span};
pub use affect::{Demeanour, Mood, Prosody};
pub use command::{Command, Phase, View};
pub use control::{Control, Pose, Ray, Screen};
pub use event::{Event, EventKind, Firer, Signal, TaskState};
pub use geometry::{Colour, Viewpoint, direction_of_yaw, turn_between_deg, yaw_of_direction};
pub use id::Id;
pub use input::{Errand, Input, InputKind, Source};
pub use insight::{
    BeliefView, Choice, Explanation, FactView, FeelingView, Figure, FigureKind, MindView, OfferedLine, Quality,
    ShowValue, StepView,
};
pub use instruction::{HitchKind, Instruction, MarkKind, Placeable};
pub use role::{MenuItem, RoleView};
pub use snapshot::{
    Activity, BehaviourBlock, BodyState, Broadcast, Caption, Dressing, Effect, EffectKind, Posture, ScreenState,
    Snapshot, SoundState, VoiceState, Workings,
};
pub use speech::{ClauseId, ClauseKind, ClauseRequest, ClauseTiming, Effort, TimedText};
pub use time::{TICK, Time};
