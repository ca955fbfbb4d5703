use protocol::{Act, Event, EventKind, Firer, Id, TaskState};
use scenario::Scenario;

/// Words events for a reader.
pub struct Transcript<'a>(pub &'a Scenario);

impl Transcript<'_> {
    /// Gives nothing for an event that a reader would not miss.
    pub fn line(&self, event: &Event) -> Option<String> {
        let scenario = self.0;
        let words = match &event.kind {
            EventKind::Speech { who, to, text, acts, radio, effort, emotion, .. } => {
                let effort = ["", "raised", "loud", "shouting"][*effort as usize];
                let emotion = emotion.as_deref().filter(|emotion| *emotion != "hope").unwrap_or_default();
                let manner: Vec<&str> = [if *radio { "radio" } else { "" }, effort, emotion]
                    .into_iter()
                    .filter(|it| !it.is_empty())
                    .collect();
                let channel = if manner.is_empty() { String::new() } else { format!(" ({})", manner.join(", ")) };
                let line = format!("{} > {}{channel}: {text}", self.name(who), self.names(to));
                let is_trainee = who == scenario.entities.id(scenario.trainee);
                if is_trainee {
                    format!("{line}  [{}]", acts.iter().map(act).collect::<Vec<_>>().join("; "))
                } else {
                    line
                }
            }
            EventKind::Interrupted { who, said } => format!("  - {} is cut off after \"{said}\"", self.name(who)),
            EventKind::Task { task, .. }
                if scenario.tasks.find(task).is_some_and(|task| scenario.tasks[task].parent.is_some()) =>
            {
                return None;
            }
            EventKind::Task { task, state, who } => {
                let state = match state {
                    TaskState::Ordered => "ordered",
                    TaskState::Started => "started",
                    TaskState::Done => "done",
                    TaskState::Dropped => "dropped",
                };
                format!("  - task {task} {state}: {}", self.names(who))
            }
            EventKind::Cue { cue, by: Firer::Director } => format!("  - cue {cue}"),
            EventKind::Cue { cue, by: Firer::Instructor } => format!("  - cue {cue}, by the instructor"),
            EventKind::Flag { text, .. } => format!("  - flagged: {text}"),
            EventKind::Ending { ending, .. } => format!("  - ending: {ending}"),
            EventKind::Unheard { who, from, intelligibility } => {
                format!("  - {} cannot make out {} (index {intelligibility:.2})", self.name(who), self.name(from))
            }
            EventKind::Slip { who, task, cause } => format!("  - {} slips on {task}, from {cause}", self.name(who)),
            EventKind::Vocal { who, sound } => format!("  - {}: {sound}", self.name(who)),
            EventKind::Intervention { text, .. } => format!("  - instructor: {text}"),
            EventKind::Informed { who, beliefs, .. } if who.is_empty() || beliefs.is_empty() => {
                "  - that changed nobody's beliefs".into()
            }
            EventKind::Informed { who, beliefs, .. } => {
                format!("  - {} learnt: {}", self.names(who), beliefs.join("; "))
            }
            EventKind::Mark { rating: Some(rating), text, .. } => format!("  - rated {rating} {text}"),
            EventKind::Mark { text, .. } => format!("  - marked {text}"),
            EventKind::Hitch { text, delay, .. } => format!("  - {text} ({:.1} s lost)", delay.seconds()),
            EventKind::Alliance { who, formed: true, cause } => format!("  - allies: {} ({cause})", self.names(who)),
            EventKind::Alliance { who, cause, .. } => format!("  - allies no more: {} ({cause})", self.names(who)),
            EventKind::Score { who, points } => format!("  - points: {} has {points}", self.name(who)),
            EventKind::Placed { thing, who, text, .. } => {
                format!("  - {} puts {} {text}", self.name(who), self.name(thing))
            }
            EventKind::Seat { who, taken: true, name } => {
                format!("  - {} plays {}", name.as_deref().unwrap_or("a person"), self.name(who))
            }
            EventKind::Seat { who, .. } => format!("  - its agent plays {}", self.name(who)),
            EventKind::Phase { .. }
            | EventKind::Missed { .. }
            | EventKind::Show { .. }
            | EventKind::Emotion { .. }
            | EventKind::Coping { .. }
            | EventKind::Mood { .. }
            | EventKind::Regard { .. }
            | EventKind::Attention { .. }
            | EventKind::Signal { .. }
            | EventKind::Fact { .. } => return None,
        };
        // Typed text must not be able to steer the terminal.
        Some(format!("{:>7}  {words}", event.t).replace(char::is_control, " "))
    }

    /// The events that show what characters feel, which [`Self::line`] leaves out.
    pub fn feeling(&self, event: &Event) -> Option<String> {
        let words = match &event.kind {
            EventKind::Emotion { who, emotion, intensity, cause, .. } => {
                format!("{} feels {emotion} {intensity:.2} {cause}", self.name(who))
            }
            EventKind::Coping { who, strategy, cause } => {
                format!("{} copes by {strategy} with {cause}", self.name(who))
            }
            EventKind::Regard { who, toward, regard } => {
                format!("{} regards {} at {regard:+.2}", self.name(who), self.name(toward))
            }
            _ => return None,
        };
        Some(format!("{:>7}    ~ {words}", event.t).replace(char::is_control, " "))
    }

    fn name<'a>(&'a self, id: &'a Id) -> &'a str {
        self.0.entities.find(id).map_or(id, |entity| &self.0.entities[entity].label)
    }

    fn names(&self, ids: &[Id]) -> String {
        ids.iter().map(|id| self.name(id)).collect::<Vec<_>>().join(", ")
    }
}

fn act(act: &Act) -> String {
    let arguments = act
        .topic
        .iter()
        .chain(act.slots.values().flatten())
        .map(Id::to_string)
        .chain(act.count.map(|count| count.to_string()));
    [act.act.to_string()].into_iter().chain(arguments).collect::<Vec<_>>().join(" ")
}
