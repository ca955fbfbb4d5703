//! The characters' feelings and moods as W3C EmotionML 1.0, described in `docs/exports.md`.

use std::collections::BTreeSet;
use std::io::{Result, Write};

use percent_encoding::utf8_percent_encode;
use protocol::{Id, Mood};
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};
use recording::{Header, Recording};

use super::ENCODED_IN_URIS;
use super::affect_spans::{Affect, AffectSpan, Feeling, affect_spans};

const ROOT_ATTRIBUTES: [(&str, &str); 5] = [
    ("version", "1.0"),
    ("xmlns", "http://www.w3.org/2009/10/emotionml"),
    ("xmlns:cyclorama", "urn:cyclorama:debrief"),
    ("category-set", "#emotions"),
    ("dimension-set", "http://www.w3.org/TR/emotion-voc/xml#pad-dimensions"),
];
/// The standard's nearest vocabulary, OCC, lacks guilt, so the document declares its own.
const EMOTIONS: [&str; 9] =
    ["hope", "joy", "relief", "gratitude", "fear", "distress", "disappointment", "guilt", "anger"];

pub fn write_emotionml(recording: &Recording, out: impl Write) -> Result<()> {
    let (header, spans) = (recording.header(), affect_spans(recording.events(), recording.duration()));
    let mut xml = Writer::new_with_indent(out, b' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.create_element("emotionml").with_attributes(ROOT_ATTRIBUTES).write_inner_content(|xml| {
        write_exercise(xml, header)?;
        write_vocabulary(xml, &spans)?;
        spans.iter().try_for_each(|span| write_span(xml, span, header))
    })?;
    xml.get_mut().write_all(b"\n")
}

fn write_exercise(xml: &mut Writer<impl Write>, header: &Header) -> Result<()> {
    let info = xml.create_element("info").with_attribute(("id", "exercise"));
    info.write_inner_content(|xml| {
        write_detail(xml, "scenario", Some(&header.scenario), &header.title)?;
        write_detail(xml, "started", None, &header.started)?;
        write_detail(xml, "seed", None, &header.seed.to_string())
    })?;
    Ok(())
}

/// A recording from a later version may hold more emotions, and every one that is used must be declared.
fn write_vocabulary(xml: &mut Writer<impl Write>, spans: &[AffectSpan]) -> Result<()> {
    let felt = spans.iter().filter_map(|span| match &span.affect {
        Affect::Feeling(feeling) => Some(feeling.emotion.as_str()),
        Affect::Mood(_) => None,
    });
    let names: BTreeSet<String> = felt.chain(EMOTIONS).map(as_name_token).collect();
    let vocabulary = xml.create_element("vocabulary").with_attributes([("type", "category"), ("id", "emotions")]);
    vocabulary
        .write_inner_content(|xml| names.iter().try_for_each(|name| write_empty(xml, "item", [("name", name)])))?;
    Ok(())
}

/// Times are offsets, since exercise time stands still in a pause and so has no date.
fn write_span(xml: &mut Writer<impl Write>, span: &AffectSpan, header: &Header) -> Result<()> {
    let [offset, duration] = [span.start, span.duration].map(|time| time.millis().to_string());
    let times = [("time-ref-uri", "#exercise"), ("offset-to-start", &offset), ("duration", &duration)];
    xml.create_element("emotion").with_attributes(times).write_inner_content(|xml| {
        match &span.affect {
            Affect::Feeling(feeling) => write_feeling(xml, span.who, feeling, header)?,
            Affect::Mood(mood) => write_mood(xml, span.who, *mood, header)?,
        }
        write_reference(xml, "experiencedBy", "person", span.who)
    })?;
    Ok(())
}

fn write_feeling(xml: &mut Writer<impl Write>, who: &Id, feeling: &Feeling, header: &Header) -> Result<()> {
    xml.create_element("info").write_inner_content(|xml| {
        write_person(xml, "who", who, header)?;
        write_empty(xml, "cyclorama:goal", [("id", feeling.goal)])?;
        write_empty(xml, "cyclorama:event", [("id", feeling.event)])?;
        write_person(xml, "person", feeling.person, header)?;
        write_detail(xml, "cause", None, feeling.cause)
    })?;
    write_empty(xml, "category", [("name", &as_name_token(feeling.emotion)), ("value", &as_scale(feeling.intensity))])?;
    write_reference(xml, "triggeredBy", "event", feeling.event)?;
    write_reference(xml, "targetedAt", "person", feeling.person)
}

fn write_mood(xml: &mut Writer<impl Write>, who: &Id, mood: Mood, header: &Header) -> Result<()> {
    xml.create_element("info").write_inner_content(|xml| write_person(xml, "who", who, header))?;
    for (name, signed) in [("pleasure", mood.pleasure), ("arousal", mood.arousal), ("dominance", mood.dominance)] {
        write_empty(xml, "dimension", [("name", name), ("value", &as_scale((signed + 1.0) / 2.0))])?;
    }
    Ok(())
}

fn write_reference(xml: &mut Writer<impl Write>, role: &str, kind: &str, id: &Id) -> Result<()> {
    let uri = format!("urn:cyclorama:{kind}:{}", utf8_percent_encode(id, ENCODED_IN_URIS));
    write_empty(xml, "reference", [("role", role), ("uri", &uri)])
}

fn write_person(xml: &mut Writer<impl Write>, tag: &str, id: &Id, header: &Header) -> Result<()> {
    write_detail(xml, tag, Some(id), header.cast.get(id).map_or(id, String::as_str))
}

fn write_detail(xml: &mut Writer<impl Write>, tag: &str, id: Option<&str>, text: &str) -> Result<()> {
    let id = id.map(as_xml_characters);
    let element = xml.create_element(format!("cyclorama:{tag}")).with_attributes(id.as_deref().map(|id| ("id", id)));
    element.write_text_content(BytesText::new(&as_xml_characters(text))).map(drop)
}

fn write_empty<const N: usize>(xml: &mut Writer<impl Write>, tag: &str, attributes: [(&str, &str); N]) -> Result<()> {
    let attributes = attributes.map(|(name, value)| (name, as_xml_characters(value)));
    let element = xml.create_element(tag).with_attributes(attributes.iter().map(|(name, value)| (*name, &**value)));
    element.write_empty().map(drop)
}

/// XML 1.0 cannot hold most control characters, even escaped.
fn as_xml_characters(text: &str) -> String {
    text.replace(|character: char| character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}'), " ")
}

fn as_name_token(text: &str) -> String {
    text.replace(|character: char| !character.is_ascii_alphanumeric(), "-")
}

fn as_scale(share: f32) -> String {
    format!("{:.3}", share.clamp(0.0, 1.0))
}
