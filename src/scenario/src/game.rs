use protocol::{Id, Time};

use crate::keyword::keywords;
use crate::{Condition, EntityId, Marker, Scenario, Steps, Wording};

/// An exchange between two parties, as a state machine that each plays from its own side.
#[derive(Debug, Default)]
pub struct Game {
    pub moves: Vec<Move>,
}

#[derive(Debug)]
pub struct Move {
    /// The states in which it may be made.
    pub states: Vec<Id>,
    pub prompt: Prompt,
    /// Acts that also set it off when they are meant for someone else.
    pub overhears: Vec<Id>,
    pub topics: Vec<Id>,
    /// Who may make it, by id, kind or manner.
    pub who: Vec<Id>,
    /// Whom it may be made to.
    pub with: Vec<Id>,
    /// The third person or the thing that the talk must be about.
    pub about: Vec<Id>,
    /// Whether each speaker makes it only once in a run.
    pub once: bool,
    /// Each feature must be present or absent as its flag says.
    pub features: Vec<(Feature, bool)>,
    pub when: Condition,
    pub weight: u32,
    pub say: Wording,
    /// What takes the place of `say` for some speakers, by id, kind or manner.
    pub say_as: Vec<(Id, Wording)>,
    /// One for each part of the wording.
    pub acts: Vec<ActSpec>,
    pub urgency: Option<Urgency>,
    /// Carries the exchange on with someone else.
    pub turn_to: Option<crate::Party>,
    pub deeds: Vec<Deed>,
    pub steps: Steps,
    /// Without one, the exchange is over.
    pub next: Option<Id>,
    /// The answer, should the hearer ask why.
    pub why: Wording,
    /// The path under which its file was included, and its line.
    pub source: (String, usize),
}

impl Move {
    pub const START: &str = "start";
    /// The library has wording for this manner, whether or not a scenario gives it to anyone.
    pub const EVERYDAY: &str = "civilian";

    pub fn wording_for(&self, scenario: &Scenario, speaker: EntityId) -> &Wording {
        let own = self.say_as.iter().find(|(name, _)| scenario.is_among(speaker, std::slice::from_ref(name)));
        own.map_or(&self.say, |(_, wording)| wording)
    }

    /// Naming a person or topic outweighs any number of general conditions, so a scenario overrides the library.
    pub fn specificity(&self) -> usize {
        let named = |names: &[Id], worth: usize| if names.is_empty() { 0 } else { worth };
        named(&self.who, 40)
            + named(&self.topics, 20)
            + named(&self.with, 10)
            + named(&self.about, 10)
            + self.features.len()
            + self.when.specificity()
    }
}

/// What sets a move off.
#[derive(Debug, PartialEq)]
pub enum Prompt {
    /// One of these acts, addressed to the mover.
    Hears(Vec<Id>),
    Upon(Trigger),
    /// This long in the state, counted from when the mover last finished speaking.
    After(Time),
}

/// The act of a spoken move. Its topic is the exchange's own unless one is given.
#[derive(Debug)]
pub struct ActSpec {
    pub act: Id,
    pub topic: Option<Id>,
    /// The third person or the thing that it is about.
    pub about: Option<crate::Party>,
    /// Where that thing is to be put.
    pub spot: Option<SpotSpec>,
}

#[derive(Clone, Copy, Debug)]
pub struct SpotSpec {
    pub side: Option<Marker>,
    pub landmark: EntityId,
    pub frame: Option<Marker>,
}

keywords!(
    /// A reason to speak first.
    Trigger "trigger" {
    /// A task on the mover's own authority can start.
    Ready "ready",
    /// Several are about to be given orders.
    Muster "muster",
    Delegate "delegate",
    /// They have all had their orders.
    Dismiss "dismiss",
    /// A task was called off, and its crew must be told.
    CallOff "call-off",
    Done "done",
    /// A task cannot go on.
    Blocked "blocked",
    /// A fact that the mover reports has changed.
    News "news",
    /// The trainee has done nothing useful for a while.
    Stuck "stuck",
    /// An order to someone else would harm what the mover values.
    Threat "threat",
    /// The trainee did a task by hand.
    Observed "observed",
    /// A line to the mover could not be made out.
    Unheard "unheard",
    /// The trainee has called someone who is not there.
    Absent "absent",
    /// The mover has just picked a way of coping.
    Cope "cope",
    /// A crew is seen to start its task badly.
    Slip "slip",
    /// Nobody has spoken for a while.
    Lull "lull",
    /// The mover has looked at where it was asked to put something.
    Put "put",
    /// It has put it there.
    Placed "placed",
    /// Never made by an agent, but offered to a person who plays the role.
    Menu "menu",
});

keywords!(
    /// Something that the mind has worked out about an exchange.
    Feature "feature" {
    Fine "fine",
    Refused "refused",
    NoAuthority "no-authority",
    NotMine "not-mine",
    AlreadyDone "already-done",
    Underway "underway",
    Impossible "impossible",
    MissingCrew "missing-crew",
    MissingPlace "missing-place",
    Shorthanded "shorthanded",
    Harmful "harmful",
    Premature "premature",
    Waiting "waiting",
    Pointless "pointless",
    Drastic "drastic",
    Doubtful "doubtful",
    Conditional "conditional",
    OffTopic "off-topic",
    Discussed "discussed",
    Correction "correction",
    Delegated "delegated",
    Team "team",
    Radio "radio",
    Known "known",
    Disputed "disputed",
    Disliked "disliked",
    Also "also",
    Outsider "outsider",
    Again "again",
    YetAgain "yet-again",
    InCharge "in-charge",
    Senior "senior",
    Liked "liked",
    Hurt "hurt",
    AboutMe "about-me",
    AboutFriend "about-friend",
    AboutFoe "about-foe",
    Tempted "tempted",
    Insulted "insulted",
    Claimed "claimed",
    Leading "leading",
    Taken "taken",
    OffEdge "off-edge",
    CutOff "cut-off",
    MissingThing "missing-thing",
});

keywords!(
    /// What a move does besides speaking.
    Deed "deed" {
    /// Takes the order on.
    Commit "commit",
    /// Treats the mover's own proposal as an order.
    Adopt "adopt",
    /// Treats what is under discussion as an order.
    Authorise "authorise",
    /// Treats it as an order given in spite of an objection.
    Overrule "overrule",
    /// Passes the order or question to whoever should have it.
    Relay "relay",
    Cancel "cancel",
    /// Cancels, and stops proposing it for a while.
    Forbid "forbid",
    /// Stops making the proposal for a while.
    Shelve "shelve",
    /// Says the last line again.
    Repeat "repeat",
    Believe "believe",
    /// Brings a refused order to the instructor's notice.
    Flag "flag",
    /// Points at the thing that the proposed task, or else the task in question, is done on.
    Point "point",
    /// Takes the partner's words for a promise about what the mover most fears.
    Trust "trust",
    /// Leaves the trainee alone for a while.
    Defer "defer",
    /// Sets about putting the thing where it was asked for.
    Put "put",
});

keywords!(
    /// A line's claim to the floor.
    Urgency "urgency" {
    /// Dropped unless the floor comes free at once.
    Aside "aside",
    /// Waits its turn.
    Normal "normal",
    /// Goes before lines that start something new.
    Reply "reply",
    /// Cuts in.
    Urgent "urgent",
});
