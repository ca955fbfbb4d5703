//! JSON, YAML and XML, all as one kind of tree.

use serde_json::{Map, Value};
use textfile::TextFile;
use yaml_rust2::parser::Parser;
use yaml_rust2::{Event, ScanError, Yaml, YamlLoader};

use crate::Fault;

/// A tree takes up to a hundred times its text in memory.
const MOST_BYTES: u64 = 1 << 20;
const DEEPEST: usize = 32;
const MOST_XML_NODES: u32 = 5000;

fn too_deep() -> String {
    format!("it is nested too deeply; the limit is {DEEPEST} levels")
}

pub(crate) fn json(file: &TextFile) -> Result<Value, Fault> {
    textfile::check_size(file.text.len() as u64, MOST_BYTES)?;
    serde_json::from_str(&file.text)
        .map_err(|cause| Fault(format!("this is not sound JSON: {cause}"), Some(cause.line())))
}

pub(crate) fn yaml(file: &TextFile) -> Result<Value, Fault> {
    textfile::check_size(file.text.len() as u64, MOST_BYTES)?;
    let unsound =
        |cause: ScanError| Fault(format!("this is not sound YAML: {}", cause.info()), Some(cause.marker().line()));
    // The loader copies out each alias and follows any depth, so a small file could exhaust the memory or the stack.
    let (mut parser, mut depth) = (Parser::new_from_str(&file.text), 0);
    loop {
        match parser.next_token().map_err(unsound)? {
            (Event::StreamEnd, _) => break,
            (Event::Alias(_), at) => return Err(Fault("YAML aliases are not supported".into(), Some(at.line()))),
            (_, at) if depth > DEEPEST => return Err(Fault(too_deep(), Some(at.line()))),
            (Event::SequenceStart(..) | Event::MappingStart(..), _) => depth += 1,
            (Event::SequenceEnd | Event::MappingEnd, _) => depth -= 1,
            _ => {}
        }
    }
    let mut documents = YamlLoader::load_from_str(&file.text).map_err(unsound)?;
    documents.retain(|document| !document.is_null() && !document.is_badvalue());
    match &documents[..] {
        [] => Err("this is empty".into()),
        [document] => Ok(from_yaml(document)),
        _ => Err("this holds several YAML documents; import one at a time".into()),
    }
}

fn from_yaml(yaml: &Yaml) -> Value {
    let key = |key: &Yaml| key.as_str().map_or_else(|| from_yaml(key).to_string(), str::to_owned);
    match yaml {
        Yaml::Real(text) | Yaml::String(text) => text.as_str().into(),
        Yaml::Integer(number) => (*number).into(),
        Yaml::Boolean(flag) => (*flag).into(),
        Yaml::Array(items) => items.iter().map(from_yaml).collect(),
        Yaml::Hash(entries) => entries.iter().map(|(name, value)| (key(name), from_yaml(value))).collect(),
        _ => Value::Null,
    }
}

/// The root's name and contents. Attributes and children are alike, and children of one name make a list.
pub(crate) fn xml(file: &TextFile) -> Result<(String, Value), Fault> {
    textfile::check_size(file.text.len() as u64, MOST_BYTES)?;
    // The parser calls itself for each open element, so it gets a stack that holds them all.
    let thread = std::thread::Builder::new().stack_size(MOST_XML_NODES as usize * (8 << 10));
    let parsed = std::thread::scope(|scope| thread.spawn_scoped(scope, || parse_xml(file)).ok()?.join().ok());
    parsed.ok_or("no thread could be started to read it")?
}

fn parse_xml(file: &TextFile) -> Result<(String, Value), Fault> {
    let options = roxmltree::ParsingOptions { nodes_limit: MOST_XML_NODES, ..Default::default() };
    let text = file.text.trim_start();
    let skipped = file.text[..file.text.len() - text.len()].matches('\n').count();
    let document = roxmltree::Document::parse_with_options(text, options)
        .map_err(|cause| Fault(format!("this is not sound XML: {cause}"), Some(skipped + cause.pos().row as usize)))?;
    if document.descendants().any(|node| node.ancestors().nth(DEEPEST).is_some()) {
        return Err(too_deep().into());
    }
    Ok((document.root_element().tag_name().name().to_owned(), from_xml(document.root_element())))
}

fn from_xml(element: roxmltree::Node) -> Value {
    let mut entries: Map<_, _> = element.attributes().map(|it| (it.name().to_owned(), it.value().into())).collect();
    for child in element.children().filter(roxmltree::Node::is_element) {
        match entries.entry(child.tag_name().name()).or_insert(Value::Null) {
            first @ Value::Null => *first = from_xml(child),
            Value::Array(items) => items.push(from_xml(child)),
            second => *second = vec![second.take(), from_xml(child)].into(),
        }
    }
    let texts = element.children().filter(roxmltree::Node::is_text).filter_map(|node| node.text());
    if entries.is_empty() { texts.collect::<String>().into() } else { entries.into() }
}
