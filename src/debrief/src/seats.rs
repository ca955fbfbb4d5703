//! The results of those who played from a seat, each by the objectives of their role.

use std::collections::BTreeMap;

use protocol::Id;
use schemars::JsonSchema;
use serde::Serialize;

use crate::assessment::judge::Judge;
use crate::story::Story;
use crate::{Assessment, Holder, Objectives, Override, Stint};

/// One person in one role, however often they came and went.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct SeatResult {
    pub who: Id,
    /// The role's name.
    pub role: String,
    pub player: Option<String>,
    /// Its ids are as in `seat-1/comfort`, so that an override is for this person alone.
    pub assessment: Assessment,
}

/// In the order of their coming.
pub(crate) fn seat_results(
    story: &Story,
    objectives: &Objectives,
    overrides: &BTreeMap<Id, Override>,
) -> Vec<SeatResult> {
    let mut results = Vec::new();
    for (who, player) in story.seating.seated() {
        let prefix = format!("seat-{}/", results.len() + 1);
        let own = overrides.iter().filter_map(|(id, it)| Some((id.strip_prefix(&prefix)?.into(), it.clone())));
        let judge = Judge::new(story.for_player(who, Holder::Seat(player)));
        let mut assessment = Assessment::by(&judge, objectives, &own.collect());
        for it in assessment.objectives.iter_mut().map(|it| &mut it.measurement).chain(&mut assessment.measures) {
            it.id = format!("{prefix}{}", it.id).into();
        }
        results.push(SeatResult {
            who: who.clone(),
            role: story.name(who),
            player: player.map(Into::into),
            assessment,
        });
    }
    results
}

impl SeatResult {
    pub(crate) fn includes(&self, stint: &Stint) -> bool {
        !stint.in_room && stint.who == self.who && stint.player == self.player
    }

    /// As in `Dana, as Vet`.
    pub(crate) fn title(&self) -> String {
        format!("{}, as {}", self.player.as_deref().unwrap_or("A person"), self.role)
    }
}
