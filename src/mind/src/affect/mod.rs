//! Emotion. Appraisal reads the mind's values, beliefs and plans; coping changes them; and appraisal follows again.

mod account;
mod appraise;
mod concern;
mod coping;
mod easing;
mod expression;
mod mood;
mod report;
mod social;
mod standing;
mod view;

use std::collections::BTreeMap;

use protocol::{Id, Mood, Time};
use scenario::{Emotion, EntityId, FactId, Keyword, Literal, Role, Strategy, TaskId, Trait};

use self::concern::{Concern, Threat};
use self::report::Reported;
pub use self::standing::Treatment;
use crate::{LineId, Mind};

/// Feelings are brought up to date this often, and whenever a belief changes.
const BEAT: Time = Time::from_millis(500);
/// Anything fainter is not felt.
const FAINTEST: f32 = 0.05;
/// What is behind a feeling that a step gives.
const CIRCUMSTANCES: &str = "circumstances";
const WRITTEN_HALF_LIFE_S: f32 = 120.0;
const MOST_PASSING: usize = 24;

/// What an emotion is about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stake {
    Goal(Literal),
    Safety,
    /// How the mind stands with others.
    Standing,
}

/// What brought an emotion on.
#[derive(Clone, Debug, PartialEq)]
pub enum Occasion {
    /// A task that is being done, or has been.
    Task(TaskId),
    /// A task that is still to be done.
    Awaited(TaskId),
    /// Talk of a task.
    Talk(TaskId),
    Fact(Literal),
    /// A social act, or the name of a sound.
    Named(Id),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Feeling {
    pub emotion: Emotion,
    pub intensity: f32,
    pub stake: Stake,
    pub occasion: Occasion,
    /// Who brought it about, or else on whom it depends.
    pub person: EntityId,
}

/// A reaction to a moment, which fades whatever the mind believes.
#[derive(Clone)]
struct Passing {
    feeling: Feeling,
    since: Time,
    half_life_s: f32,
    caught_from: Option<EntityId>,
}

#[derive(Clone)]
pub struct Affect {
    /// Strongest first.
    feelings: Vec<Feeling>,
    passing: Vec<Passing>,
    concerns: Vec<Concern>,
    threats: Vec<Threat>,
    /// The facts that were last asked about, whose appraisals stand out for a while.
    focus: (Vec<FactId>, Time),
    mood: Mood,
    regard: BTreeMap<EntityId, f32>,
    /// Social acts that have been heard, since each counts for less when it is repeated.
    courtesies: BTreeMap<(EntityId, Id), i32>,
    /// Those whom nobody has stood by since they were attacked, with by whom and when.
    attacked: BTreeMap<EntityId, (EntityId, Time)>,
    strategy: Option<Strategy>,
    /// The feeling that the strategy was for.
    coped_with: Option<Feeling>,
    copes_next: Time,
    /// Until then, coping is not put into words.
    keeps_quiet_until: Time,
    outburst: Option<LineId>,
    /// Whether a belief has changed since the last appraisal.
    pub is_outdated: bool,
    felt_at: Time,
    reported: Reported,
}

impl Affect {
    pub fn new(role: &Role) -> Self {
        Self {
            feelings: Vec::new(),
            passing: Vec::new(),
            concerns: Vec::new(),
            threats: Vec::new(),
            focus: (Vec::new(), Time::ZERO),
            mood: mood::at_rest(&role.personality),
            regard: role.regard.iter().copied().collect(),
            courtesies: BTreeMap::new(),
            attacked: BTreeMap::new(),
            strategy: None,
            coped_with: None,
            copes_next: BEAT,
            keeps_quiet_until: coping::BETWEEN_OUTBURSTS,
            outburst: None,
            is_outdated: true,
            felt_at: Time::ZERO,
            reported: Reported::default(),
        }
    }

    pub fn strongest(&self, emotion: Emotion) -> Option<&Feeling> {
        self.feelings.iter().find(|feeling| feeling.emotion == emotion)
    }

    pub fn intensity(&self, emotion: Emotion) -> f32 {
        self.strongest(emotion).map_or(0.0, |feeling| feeling.intensity)
    }

    /// The strongest unpleasant feeling.
    pub fn trouble(&self) -> Option<&Feeling> {
        self.feelings.iter().find(|feeling| !feeling.emotion.is_pleasant())
    }

    pub fn regard(&self, other: EntityId) -> f32 {
        self.regard.get(&other).copied().unwrap_or(0.0)
    }

    pub fn copes_by(&self, strategy: Strategy) -> bool {
        self.strategy == Some(strategy)
    }

    pub fn blames(&self, who: EntityId) -> bool {
        self.concerns.iter().any(|concern| concern.culprit() == Some(who))
    }

    fn shift_regard(&mut self, other: EntityId, change: f32) {
        let regard = self.regard.entry(other).or_default();
        *regard = (*regard + change).clamp(-1.0, 1.0);
    }
}

/// What is left of something that halves in this many seconds.
fn faded(elapsed: Time, half_life_s: f32) -> f32 {
    libm::exp2f(-elapsed.seconds() as f32 / half_life_s)
}

impl Mind {
    pub(crate) fn feel(&mut self) {
        if self.played {
            return;
        }
        let is_outdated = std::mem::take(&mut self.affect.is_outdated);
        if !is_outdated && self.now < self.affect.felt_at + BEAT {
            return;
        }
        if is_outdated {
            self.review_concerns();
        }
        self.drop_old_threats();
        let now = self.now;
        let current = |passing: &Passing| Feeling {
            intensity: passing.feeling.intensity * faded(now - passing.since, passing.half_life_s),
            ..passing.feeling.clone()
        };
        self.affect.passing.retain(|passing| current(passing).intensity >= FAINTEST);
        let mut feelings = self.appraise();
        feelings.extend(self.affect.passing.iter().map(current));
        feelings.iter_mut().for_each(|feeling| feeling.intensity = self.coloured(feeling));
        feelings.retain(|feeling| feeling.intensity >= FAINTEST);
        feelings.sort_by(|a, b| b.intensity.total_cmp(&a.intensity));
        self.affect.feelings = feelings;
        let elapsed = now - std::mem::replace(&mut self.affect.felt_at, now);
        self.affect.mood = mood::drifted(self.affect.mood, &self.role().personality, &self.affect.feelings, elapsed);
        self.report_affect();
        self.cope();
    }

    /// The unstable and the gloomy feel bad things more, and the disagreeable anger sooner.
    fn coloured(&self, feeling: &Feeling) -> f32 {
        let (personality, (facts, focused_at)) = (&self.role().personality, &self.affect.focus);
        let bias = match feeling.emotion {
            emotion if emotion.is_pleasant() => 0.1 * self.affect.mood.pleasure,
            Emotion::Anger => -0.25 * personality.agreeableness - 0.15 * personality.stability,
            _ => -0.25 * personality.stability - 0.1 * self.affect.mood.pleasure,
        };
        let is_in_focus = matches!(feeling.stake, Stake::Goal(goal) if facts.contains(&goal.fact));
        let focus = if is_in_focus { 0.2 * faded(self.now - *focused_at, 10.0) } else { 0.0 };
        (feeling.intensity * (1.0 + bias + focus)).min(1.0)
    }

    fn stir(&mut self, feeling: Feeling, half_life_s: f32) {
        let passing = &mut self.affect.passing;
        passing.drain(..passing.len().saturating_sub(MOST_PASSING - 1));
        passing.push(Passing { feeling, since: self.now, half_life_s, caught_from: None });
        self.affect.felt_at = self.affect.felt_at.min(self.now - BEAT);
    }

    pub(crate) fn feel_as_written(&mut self, emotion: Emotion, intensity: f32, person: EntityId) {
        let occasion = Occasion::Named(CIRCUMSTANCES.into());
        self.stir(Feeling { emotion, intensity, stake: Stake::Standing, occasion, person }, WRITTEN_HALF_LIFE_S);
    }

    /// A sudden loud sound, from 0 for barely startling to 1.
    pub(crate) fn startle(&mut self, sound: &Id, source: EntityId, force: f32) {
        let occasion = Occasion::Named(sound.clone());
        self.stir(
            Feeling { emotion: Emotion::Fear, intensity: force, stake: Stake::Safety, occasion, person: source },
            25.0,
        );
    }

    /// The name of a sound that has startled the mind since this time.
    pub(crate) fn startled_since(&self, time: Time) -> Option<&Id> {
        self.affect.passing.iter().rev().filter(|it| it.since > time && it.feeling.stake == Stake::Safety).find_map(
            |it| match &it.feeling.occasion {
                Occasion::Named(sound) => Some(sound),
                _ => None,
            },
        )
    }

    /// What rattles someone enough to make them err. Care for a goal does not.
    pub(crate) fn stress(&self) -> Option<&Feeling> {
        self.affect.feelings.iter().find(|it| !it.emotion.is_pleasant() && !matches!(it.stake, Stake::Goal(_)))
    }

    /// The mood moves with its resting point, and what has been borne so far is coped with afresh.
    /// Gives the amount that the trait had.
    pub fn temper(&mut self, which: Trait, amount: f32) -> f32 {
        let before = self.role.personality.get(which);
        if before == amount {
            return before;
        }
        let rest = |mind: &Self| mood::vector(mood::at_rest(&mind.role.personality));
        let was = rest(self);
        self.role.personality.set(which, amount);
        self.affect.mood = mood::of_vector(mood::vector(self.affect.mood) + rest(self) - was);
        self.affect.concerns.iter_mut().for_each(|concern| concern.coped_at = None);
        self.affect.is_outdated = true;
        before
    }

    pub fn feels(&self, emotion: Emotion) -> f32 {
        self.affect.intensity(emotion)
    }

    fn all_emotions() -> impl Iterator<Item = Emotion> {
        Emotion::ALL.iter().map(|(_, emotion)| *emotion)
    }
}
