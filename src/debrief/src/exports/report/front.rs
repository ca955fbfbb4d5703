//! The first page, which is the whole debrief: the verdict, the objectives and three moments.

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{Markup, html};
use protocol::Time;

use super::{Stills, badge, style_of};
use crate::story::Story;
use crate::wording::{capitalised, clock, day_and_hour, shortened, spelled_out};
use crate::{Debrief, Evidence, Finding, KeyMoment, Tone};

/// So much fits beside a still, and three such on the page.
const MOST_QUOTES: usize = 3;
const LONGEST_QUOTE: usize = 130;
const LONGEST_TITLE: usize = 110;
const MOST_PLAYERS: usize = 6;
const LONGEST_PLAYER: usize = 70;
const LONGEST_NOTE: usize = 160;

pub fn front(story: &Story, debrief: &Debrief, stills: &Stills) -> Markup {
    let Debrief { run, assessment, .. } = debrief;
    let (day, hour) = day_and_hour(&run.started);
    let featured = debrief.featured();
    let jpegs = if let Stills::Drawn(jpegs) = stills { &jpegs[..] } else { &[] };
    html! {
        header {
            p.kicker { "After-action report" }
            h1 { (run.person.as_ref().map_or(&run.title, |person| &person.name)) }
            @if run.person.is_some() { p { strong { (run.title) } } }
            p.about {
                @if let Some(class) = run.person.as_ref().and_then(|person| person.class.as_ref()) { span { "Class " (class) } }
                span { (day) ", " (hour) }
                @if let Some(variant) = &run.variant { span { (capitalised(&spelled_out(variant))) " version" } }
                span { "Lasted " (clock(story.now)) }
            }
            @if debrief.has_other_roles() {
                p.about {
                    @for it in debrief.players.iter().take(MOST_PLAYERS) { span { (shortened(&it.words(story.now), LONGEST_PLAYER)) } }
                    @if debrief.players.len() > MOST_PLAYERS { span { "and more, overleaf" } }
                }
            }
        }
        div.verdict.(style_of(assessment.verdict)) {
            p.word { (assessment.verdict.words()) }
            div {
                p { (assessment.reason) }
                p.soft {
                    @match &run.headline {
                        Some(headline) => { "How it ended: “" (headline) "”." }
                        None => { "The run stopped before the exercise reached an ending." }
                    }
                    @if let Some(parent) = &run.parent { " This was a second try, from " (clock(parent.t)) " of an earlier run." }
                    @if assessment.left_out >= Time::from_secs(1) {
                        " " a href="#allowances" { "Delays of " (clock(assessment.left_out)) " in all" }
                        " were not the trainee's, and are left out."
                    }
                    @for warning in &debrief.warnings { " " (warning) }
                }
            }
        }
        @if !assessment.objectives.is_empty() {
            h2 { "Objectives" }
            table.objectives { @for (index, finding) in assessment.objectives.iter().enumerate() { (objective(index, finding)) } }
        }
        h2 { "Moments to talk about" }
        @for (index, it) in featured.iter().enumerate() { (moment(index + 1, it, jpegs.get(index))) }
        @if featured.is_empty() { p.soft { "Nothing in this run stood out." } }
        @if let Stills::Failed(cause) = stills {
            p.soft.small { "There are no pictures. " (capitalised(&shortened(cause, LONGEST_NOTE))) }
        }
    }
}

fn objective(index: usize, finding: &Finding) -> Markup {
    let measurement = &finding.measurement;
    html! {
        tr {
            td { (badge(finding.outcome)) }
            th scope="row" {
                a href={ "#objective-" (index) } { (measurement.label) }
                @if finding.essential { " " span.tag { "essential" } }
            }
            td {
                (measurement.detail)
                @if let Some(overridden) = &finding.overridden {
                    " " em { "Decided by the instructor: “" (shortened(&overridden.note, LONGEST_NOTE)) "”" }
                }
            }
        }
    }
}

fn moment(number: usize, moment: &KeyMoment, jpeg: Option<&Vec<u8>>) -> Markup {
    let style = match moment.tone {
        Tone::WentWell => "good",
        Tone::ToImprove => "bad",
        Tone::ToDiscuss => "neutral",
    };
    html! {
        article.moment {
            @if let Some(jpeg) = jpeg {
                img alt={ "The scene at " (clock(moment.t)) } src={ "data:image/jpeg;base64," (BASE64_STANDARD.encode(jpeg)) };
            }
            div.account {
                h3 {
                    span.number { (number) } span.time { (clock(moment.t)) }
                    span.title { (shortened(&moment.title, LONGEST_TITLE)) }
                    span.badge.(style) { (moment.tone.words()) }
                }
                div.quotes { @for it in moment.evidence.iter().take(MOST_QUOTES) { (quote(it)) } }
                div.ask { @for question in &moment.questions { p { (question) } } }
            }
        }
    }
}

fn quote(Evidence { event, speaker, text, .. }: &Evidence) -> Markup {
    let text = shortened(text, LONGEST_QUOTE);
    html! {
        p { a href={ "#event-" (event) } {
            @match speaker {
                Some(speaker) => { b { (speaker) ": " } "“" (text) "”" }
                None => { span.soft { (text) } }
            }
        } }
    }
}
