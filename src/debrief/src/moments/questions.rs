//! Open questions for any scenario. The first of each pair asks what the trainee saw or meant, and the second looks ahead.

pub type Pair = [&'static str; 2];

pub const WENT_WELL: Pair =
    ["What told you that this was the thing to do?", "What would you do the same way next time?"];
pub const TO_DISCUSS: Pair =
    ["What did you notice here, and what did you make of it?", "What else could you have done?"];
pub const TOO_LATE: Pair =
    ["What had your attention until then?", "What would have told you sooner that this could not wait?"];
pub const FELL_SHORT: Pair =
    ["What chances did you see, and what held you back?", "What would you try first next time?"];
pub const CONDUCT: Pair = ["What were you trying to achieve at that point?", "How else could you have got there?"];
pub const UNANSWERED: Pair = [
    "What did the caller need from you, and what were they left to assume?",
    "What could you have said in five seconds?",
];
pub const OVERRULED: Pair =
    ["What did you know or weigh that the advice did not?", "What did the decision cost, and would you make it again?"];
pub const HEEDED: Pair = ["What in the advice changed your mind?", "When would you have held to your own order?"];
pub const PROMISE: Pair =
    ["What did they do because of what you told them?", "What could you have said that you were sure to keep to?"];
pub const ANGER: Pair =
    ["How did your decision look from where they stood?", "What could you have said or done first?"];
pub const SILENCE: Pair = ["What were you waiting to know?", "What could you have set going in the meantime?"];
pub const START: Pair =
    ["What did you make of the situation at first?", "What did you decide to deal with first, and why?"];
pub const END: Pair = ["How does that compare with what you set out to do?", "What will you take into the next run?"];

/// The author's questions, and then the general ones.
pub fn after(authored: &[String], general: Pair) -> Vec<String> {
    let unasked = general.into_iter().skip(authored.len());
    authored.iter().cloned().chain(unasked.map(Into::into)).collect()
}
