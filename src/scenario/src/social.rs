use crate::Emotion;

/// What an act does to how people stand with each other. Its target is whoever it is about, or else said to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Social {
    /// The change in the target's regard for the speaker. Below 0, the act is an attack.
    pub goodwill: f32,
    pub stirs: Option<Emotion>,
    pub soothes: bool,
    /// The change in regard between the speaker and whoever last attacked the target.
    pub against: f32,
    /// Whether the speaker takes on the opinions that the target has voiced.
    pub endorses: bool,
}
