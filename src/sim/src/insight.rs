//! What the console shows of a running exercise. Amounts are rounded, so that a view is equal while nothing changes.

use glam::Vec3;
use mind::{fact_label, stated};
use protocol::{Choice, FactView, Figure, FigureKind, Id, MindView, yaw_of_direction};
use scenario::{EntityId, EntityKind, FactId, Literal, capitalised};
use stage::Gear;

use crate::Exercise;

/// Places further from the trainee's start than this are off the map.
const MAP_REACH: f32 = 150.0;

fn figure(id: Id, label: &str, kind: FigureKind, position: Vec3, yaw_deg: f32) -> Figure {
    let [x, _, z] = ((position * 10.0).round() / 10.0).into();
    Figure { id, label: label.into(), kind, x, z, yaw_deg: yaw_deg.round(), ..Figure::default() }
}

impl Exercise {
    /// Of everyone with a mind whom no person plays.
    pub fn mind_views(&self) -> Vec<MindView> {
        self.cast().filter_map(|who| self.mind(who)).map(|mind| mind.view(|belief| self.facts.holds(belief))).collect()
    }

    pub fn taken_over(&self) -> Vec<Id> {
        self.cast()
            .filter(|&who| self.mind(who).is_some_and(mind::Mind::is_taken_over))
            .map(|who| self.id(who))
            .collect()
    }

    /// Those that the instructor can speak as on the radio.
    pub fn stations(&self) -> Vec<Choice> {
        let is_on_a_net = |who: EntityId| self.scenario.role(who).is_some_and(|role| !role.nets.is_empty());
        self.cast().filter(|&who| self.is_station(who) && is_on_a_net(who)).map(|who| self.choice_of(who)).collect()
    }

    /// The people whom agents play.
    pub fn characters(&self) -> Vec<Choice> {
        self.cast().filter(|&who| !self.is_station(who)).map(|who| self.choice_of(who)).collect()
    }

    fn cast(&self) -> impl Iterator<Item = EntityId> {
        self.roles.iter().copied().filter(|&who| !self.is_played(who))
    }

    pub(crate) fn is_station(&self, who: EntityId) -> bool {
        self.scenario.entities[who].kind == EntityKind::Station
    }

    pub(crate) fn choice_of(&self, who: EntityId) -> Choice {
        Choice { id: self.id(who), label: self.scenario.entities[who].label.clone() }
    }

    /// Every body on the scene. A group's leader stands for it, and the rest are extras.
    pub fn figures(&self) -> Vec<Figure> {
        let (scenario, mut figures) = (&self.scenario, Vec::new());
        for (who, entity) in scenario.entities.iter().filter(|(who, _)| self.motion.is_present(*who)) {
            let task = self.task_in_hand(who).map(|task| scenario.tasks.id(task).clone());
            let group = (entity.bodies.len() > 1).then(|| self.id(who));
            for (member, (id, (mut position, mut yaw_deg))) in
                entity.bodies.iter().zip(self.motion.stances(who)).enumerate()
            {
                let kind = match entity.kind {
                    _ if who == scenario.trainee => FigureKind::Trainee,
                    EntityKind::Person if member == 0 && entity.role.is_some() => FigureKind::Character,
                    EntityKind::Person => FigureKind::Extra,
                    _ if matches!(entity.gear, Gear::Wheels { .. } | Gear::Rotor) => FigureKind::Vehicle,
                    _ => FigureKind::Thing,
                };
                if kind == FigureKind::Trainee {
                    let head = self.motion.head_pose(who);
                    (position, yaw_deg) = (head.position, yaw_of_direction(head.forward()));
                }
                let (group, task, speaking) = (group.clone(), task.clone(), member == 0 && self.is_speaking(who));
                figures.push(Figure {
                    group,
                    task,
                    speaking,
                    ..figure(id.clone(), &entity.label, kind, position, yaw_deg)
                });
            }
        }
        figures
    }

    /// The named places on the ground.
    pub fn landmarks(&self) -> Vec<Figure> {
        let (entities, home) = (&self.scenario.entities, self.scenario.entities[self.scenario.trainee].position);
        let places = entities.iter().filter(|(_, it)| it.kind == EntityKind::Place && it.position.y == 0.0);
        let near = places.filter(|(_, it)| it.position.distance(home) <= MAP_REACH);
        near.map(|(key, it)| figure(self.id(key), &it.label, FigureKind::Thing, it.position, 0.0)).collect()
    }

    pub fn fact_views(&self) -> Vec<FactView> {
        let view = |fact: FactId| {
            let values = &self.scenario.facts[fact].values;
            let choice =
                |(value, id): (u8, &Id)| Choice { id: id.clone(), label: self.value_label(Literal { fact, value }) };
            FactView {
                fact: self.scenario.facts.id(fact).clone(),
                label: fact_label(&self.scenario, fact),
                value: values[usize::from(self.facts.value(fact).value)].clone(),
                values: (0..=u8::MAX).zip(values).map(choice).collect(),
            }
        };
        self.scenario.facts.keys().map(view).collect()
    }

    fn value_label(&self, literal: Literal) -> String {
        let (fact, value) = (&self.scenario.facts[literal.fact], usize::from(literal.value));
        match fact.values[value].as_str() {
            _ if !fact.says[value].is_empty() => capitalised(&stated(&self.scenario, literal)),
            "true" => "Yes".into(),
            "false" => "No".into(),
            other => capitalised(&other.replace('-', " ")),
        }
    }
}
