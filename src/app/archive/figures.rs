//! A recorded moment as the map shows it.

use std::collections::BTreeMap;

use glam::Vec3;
use protocol::{BodyState, EventKind, Figure, FigureKind, Id, TaskState, Time, yaw_of_direction};
use recording::Recording;
use stage::{Appearance, Gear, Stage};

use super::why::trainee_lines;

/// A group's leader has the group's id, and its other members `ID/2`, `ID/3` and so on.
pub fn owner_of(body: &Id) -> &str {
    body.split_once('/').map_or(body, |(group, _)| group)
}

pub fn kind_of(stage: &Stage, body: &BodyState) -> FigureKind {
    let moves = |piece| stage.pieces.get(piece).is_some_and(|piece| piece.gear() != Gear::None);
    match stage.appearances.get(&body.id) {
        Some(Appearance::Person(_)) if body.demeanour.is_some() && owner_of(&body.id) == &*body.id => {
            FigureKind::Character
        }
        Some(Appearance::Person(_)) => FigureKind::Extra,
        Some(Appearance::Piece(piece)) if moves(piece) => FigureKind::Vehicle,
        _ => FigureKind::Thing,
    }
}

pub fn at(recording: &Recording, t: Time) -> Vec<Figure> {
    let (header, snapshot) = (recording.header(), recording.snapshot_at(t));
    let mut tasks = BTreeMap::new();
    let mut speaking = BTreeMap::new();
    for event in recording.events().iter().take_while(|event| event.t <= t) {
        match &event.kind {
            EventKind::Task { task, state: TaskState::Started, who } => {
                tasks.extend(who.iter().map(|who| (who.as_str(), task)));
            }
            EventKind::Task { task, state: TaskState::Done | TaskState::Dropped, who } => {
                tasks.retain(|doer, doing| *doing != task || !who.iter().any(|it| it.as_str() == *doer));
            }
            EventKind::Speech { who, duration, .. } => drop(speaking.insert(who, event.t + *duration > t)),
            EventKind::Interrupted { who, .. } => drop(speaking.remove(who)),
            _ => {}
        }
    }

    let is_talking = trainee_lines(recording).iter().any(|line| (line.from..line.until).contains(&t));
    speaking.insert(&header.trainee, is_talking || snapshot.voices.iter().any(|voice| voice.who == header.trainee));

    let groups: Vec<&str> = snapshot.bodies.iter().filter_map(|body| Some(body.id.split_once('/')?.0)).collect();
    let figure = |id: &Id, kind, position: Vec3, yaw_deg| Figure {
        id: id.clone(),
        label: header.cast.get(owner_of(id)).cloned().unwrap_or_else(|| id.to_string()),
        kind,
        x: position.x,
        z: position.z,
        yaw_deg,
        group: groups.contains(&owner_of(id)).then(|| owner_of(id).into()),
        task: tasks.get(owner_of(id)).map(|&task| task.clone()),
        speaking: speaking.get(id) == Some(&true),
    };
    let head = snapshot.head();
    let trainee = figure(&header.trainee, FigureKind::Trainee, head.position, yaw_of_direction(head.turn * -Vec3::Z));
    let body = |body: &BodyState| figure(&body.id, kind_of(recording.stage(), body), body.position, body.yaw_deg);
    snapshot.bodies.iter().map(body).chain([trainee]).collect()
}
