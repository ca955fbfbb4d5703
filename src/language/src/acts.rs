//! The names of the acts and slots that the engine itself reads. Scenarios may add others.

pub const ORDER: &str = "order";
pub const FORBID: &str = "forbid";
pub const CANCEL: &str = "cancel";
pub const PROPOSE: &str = "propose";
pub const PERFORM: &str = "perform";
pub const ASK: &str = "ask";
pub const REPORT: &str = "report";
pub const INFORM: &str = "inform";
pub const OBJECT: &str = "object";
pub const REFUSE: &str = "refuse";
pub const CLARIFY: &str = "clarify";
pub const ACCEPT: &str = "accept";
pub const REJECT: &str = "reject";
pub const INSIST: &str = "insist";
pub const WAIT: &str = "wait";
pub const REPEAT: &str = "repeat";
pub const REASSURE: &str = "reassure";
pub const APOLOGIZE: &str = "apologize";
pub const PRAISE: &str = "praise";
pub const REPRIMAND: &str = "reprimand";
pub const THANK: &str = "thank";
pub const CLOSE: &str = "close";
pub const CALL: &str = "call";
/// Asks for a thing to be fetched or moved.
pub const PUT: &str = "put";
/// A listener's "uh-huh", which takes no turn and answers nothing.
pub const BACKCHANNEL: &str = "backchannel";
/// An argument on its own, which context must complete.
pub const FRAGMENT: &str = "fragment";
pub const UNKNOWN: &str = "unknown";

/// The way of doing a task that the words name.
pub const WAY: &str = "way";
pub const PLACE: &str = "place";
pub const FACTS: &str = "facts";
/// The task that a "why" is about.
pub const TASK: &str = "task";
/// On whose behalf an order or question is passed on.
pub const FOR: &str = "for";
/// The third person or the thing that an act is about.
pub const ABOUT: &str = "about";
/// Where a thing is to be put: by what, on which side of it, and as seen by whom.
pub const LANDMARK: &str = "landmark";
pub const SIDE: &str = "side";
pub const FRAME: &str = "frame";
/// The reading holds if a pronoun means these.
pub const PRESUMES: &str = "presumes";
/// The reading holds if "that" or "there" means these.
pub const INDICATES: &str = "indicates";

/// Marks a fragment that takes the place of what came before it.
pub const AMENDS: &str = "(amends)";
/// Marks a question that has nothing of a question's form.
pub const UNMARKED: &str = "(unmarked)";
/// Marks an order that is to wait for something.
pub const CONDITIONAL: &str = "(conditional)";
/// Marks unknown words that are like the examples of talk about something else.
pub const OFF_TOPIC: &str = "(off topic)";

/// Stands beside a whole kind, from which those named elsewhere in the utterance are then taken.
pub const REST: &str = "(rest)";
/// Stands in a crew's slot until context says who.
pub const THEM: &str = "(them)";
/// Stands in the place's slot until pointing says where.
pub const THERE: &str = "(there)";
/// These stand in the `about` slot until the hearer works out who is meant.
pub const HE: &str = "(he)";
pub const SHE: &str = "(she)";
/// These stand in the `landmark` slot for where the speaker points, and stands.
pub const POINTED: &str = "(pointed)";
pub const SPEAKER: &str = "(speaker)";
/// Where the speaker has just pointed, or else stands.
pub const HERE: &str = "(here)";
pub const LAST_MOVED: &str = "(last moved)";
