use protocol::Id;
use stage::{Appearance, Gear, PersonLook, Place, Stage};
use textfile::{Spanned, unknown_name};

use super::ids;
use super::limits::Allowance;
use super::resolver::Resolver;
use super::set::use_piece;
use crate::raw::{self, Named, Text, in_order};
use crate::{Atom, Element, Entity, EntityKind, Personality, Phrase, Role, Scenario, Value};

const LARGEST_GROUP: u32 = 2000;
/// Every member of a group holds a copy of its look.
const MOST_RENAMINGS: usize = 200;
const LONGEST_NAME_IN_A_LOOK: usize = 200;

impl Resolver<'_> {
    pub fn cast(&mut self, raw: &raw::File, scenario: &mut Scenario) {
        use EntityKind::{Person, Place, Station, Thing};
        for (kind, section) in
            [(Person, &raw.person), (Station, &raw.station), (Thing, &raw.thing), (Place, &raw.place)]
        {
            for (name, written) in in_order(section) {
                if let Some(key) = scenario.entities.find(name.get_ref()) {
                    scenario.entities[key] = self.entity(name, kind, written, &mut scenario.stage);
                }
            }
        }
    }

    fn entity(&mut self, id: &Text, kind: EntityKind, written: &raw::Entity, stage: &mut Stage) -> Entity {
        let names = self.names;
        let mut entity = Entity { kind, speed: 1.4, radius: 0.4, ..Entity::default() };
        if names.entities.find(id.get_ref()).is_some_and(|key| names.entities[key]) {
            entity.role = Some(Role::default());
            if !matches!(kind, EntityKind::Person | EntityKind::Station) {
                self.fault(id.span(), "only a person or a station can have a voice or be the trainee");
            }
        }
        let (mut size, mut looks) = (1, Vec::new());
        if let Some(class) = &written.kind {
            let known = || names.kinds.keys().copied();
            let defaults =
                self.parse(class, |name| names.kinds.get(name).ok_or_else(|| unknown_name("kind", name, known())));
            if let Some((file, defaults)) = defaults {
                let own_file = std::mem::replace(&mut self.file, file);
                self.describe(defaults, &mut entity, &mut size, &mut looks);
                self.file = own_file;
            }
            entity.class = Some(class.get_ref().as_str().into());
        }
        self.describe(written, &mut entity, &mut size, &mut looks);
        entity.name = written.name.clone().unwrap_or_else(|| {
            // A person's id may be a proper name.
            let article = if matches!(kind, EntityKind::Thing | EntityKind::Place) { "the " } else { "" };
            format!("{article}{}", id.get_ref().replace(['-', '_'], " "))
        });
        let bare_name = entity.name.trim_start_matches("the ");
        entity.label = written.label.clone().unwrap_or_else(|| capitalised(bare_name));
        entity.called = written.called.clone().unwrap_or_else(|| bare_name.to_owned());
        entity.names = self.phrases(&written.names);
        let call_sign = entity.role.as_ref().and_then(|role| role.call_sign.as_deref());
        entity.names.extend([bare_name].into_iter().chain(call_sign).map(plain_phrase));
        if kind != EntityKind::Station && written.at.is_none() {
            self.fault(id.span(), "missing key `at`, the position");
        }
        if entity.movable && (kind != EntityKind::Thing || written.parked == Some(true)) {
            self.fault(id.span(), "only a [thing] that is not `parked` can be `movable` or have a `board`");
        }
        if kind == EntityKind::Person && !self.spend(Allowance::Bodies, size as usize, id.span()) {
            return entity;
        }
        let id = Id::from(id.get_ref().as_str());
        match kind {
            EntityKind::Person => dress(&id, &mut entity, size, &looks, stage),
            EntityKind::Thing => self.build(id, written, &mut entity, stage),
            EntityKind::Place => {
                stage.places.insert(id, Place { position: entity.position, radius: entity.radius });
            }
            EntityKind::Station => {}
        }
        entity
    }

    /// Applies the keys that a kind and its member may both set.
    fn describe(&mut self, written: &raw::Entity, entity: &mut Entity, size: &mut u32, looks: &mut Vec<PersonLook>) {
        // A kind's are copied to each member.
        for text in [&written.pronouns, &written.nets, &written.manner].into_iter().flat_map(|texts| &texts.0) {
            if !self.spend(Allowance::Text, text.get_ref().len() + 1, text.span()) {
                return;
            }
        }
        entity.position = written.at.as_ref().map_or(entity.position, |at| self.position(at));
        entity.yaw_deg = self.number(written.yaw.as_ref(), -360.0..=360.0).unwrap_or(entity.yaw_deg);
        entity.radius = self.number(written.radius.as_ref(), 0.0..=1000.0).unwrap_or(entity.radius);
        entity.speed = self.number(written.speed.as_ref(), 0.1..=400.0).unwrap_or(entity.speed);
        entity.posture = written.posture.unwrap_or(entity.posture);
        entity.hidden = written.hidden.unwrap_or(entity.hidden);
        entity.drilled = written.drilled.unwrap_or(entity.drilled);
        entity.pronouns.extend(written.pronouns.strings().map(str::to_lowercase));
        self.furnish(written, entity);
        match &written.size {
            Some(written) if (1..=LARGEST_GROUP).contains(written.get_ref()) => *size = *written.get_ref(),
            Some(written) => self.fault(written.span(), format!("a group has from 1 to {LARGEST_GROUP} members")),
            None => {}
        }
        if !written.look.0.is_empty() {
            *looks = written.look.0.iter().filter_map(|name| self.look(name)).collect();
        }
        if let Some(role) = &mut entity.role {
            self.role(written, role);
        }
    }

    fn look(&mut self, name: &Text) -> Option<PersonLook> {
        let looks = &self.names.looks;
        let find = |name: &str| looks.get(name).ok_or_else(|| unknown_name("look", name, looks.keys().copied()));
        let &(look, file, id) = self.parse(name, find)?;
        let Err(fault) = look.check().map_err(String::from).and_then(|()| check_names(look)) else {
            let length = names_in(look).map(String::len).sum();
            return self.spend(Allowance::Text, length, name.span()).then(|| look.clone());
        };
        // A look keeps no place for its keys, so the one that the fault names is sought after its id.
        let (key, from) = (fault.split('`').nth(1).unwrap_or_default(), id.span().end);
        let at = from + file.text.get(from..).and_then(|rest| rest.find(key)).unwrap_or(0);
        self.faults.push_at(file, at..at, format!("in look `{}`, {fault}", id.get_ref()));
        None
    }

    fn role(&mut self, written: &raw::Entity, role: &mut Role) {
        let names = self.names;
        if let Some(voice) = &written.voice {
            role.voice = voice.get_ref().as_str().into();
            if let Some(media) = names.media.filter(|media| !media.voices.contains(voice.get_ref())) {
                self.fault(
                    voice.span(),
                    unknown_name("voice", voice.get_ref(), media.voices.iter().map(String::as_str)),
                );
            }
        }
        role.leader = written.leader.as_ref().map(|leader| self.speaker(leader)).or(role.leader);
        role.honorific = written.honorific.clone().or(role.honorific.take());
        role.call_sign = written.call_sign.clone().or(role.call_sign.take());
        role.outsider = written.outsider.unwrap_or(role.outsider);
        role.nets.extend(ids(&written.nets));
        role.manner.extend(ids(&written.manner));
        role.reports.extend(self.keys(&names.facts, &written.reports));
        role.hints_after = self.seconds(&written.hints_after).or(role.hints_after);
        if written.hints_when.is_some() {
            role.hints_when = self.condition(written.hints_when.as_ref());
        }
        if written.acts_when.is_some() {
            role.acts_when = self.condition(written.acts_when.as_ref());
        }
        if let Some(briefing) = &written.briefing {
            role.briefing = briefing.trim().to_owned();
        }
        role.playable = written.playable.unwrap_or(role.playable);
        role.believes.extend(self.literals(&written.believes));
        for (thing, worth) in &written.worth {
            role.worth.push((self.key(&names.entities, thing), self.number(Some(worth), -1.0..=1.0).unwrap_or(0.0)));
        }
        self.values(&written.values, &mut role.values);
        self.personality(&written.personality, &mut role.personality);
        for (goal, needs) in in_order(&written.relies_on) {
            let Some(wanted) = self.parse(goal, |text| names.literal(text)) else { continue };
            if role.values.iter().all(|value| value.wanted != wanted) {
                self.fault(goal.span(), "this is not among the person's `values`");
            }
            role.relies_on.extend(self.literals(needs).into_iter().map(|need| (wanted, need)));
        }
        for (other, regard) in &written.regard {
            role.regard.push((self.key(&names.entities, other), self.number(Some(regard), -1.0..=1.0).unwrap_or(0.0)));
        }
    }

    pub fn personality(&mut self, written: &Named<Spanned<f32>>, personality: &mut Personality) {
        for (name, amount) in written {
            if let (Some(which), Some(amount)) = (self.keyword(Some(name)), self.number(Some(amount), -1.0..=1.0)) {
                personality.set(which, amount);
            }
        }
    }

    /// A later value for a fact replaces the earlier one, and a weight of 0 removes it.
    pub fn values(&mut self, written: &Named<Spanned<f32>>, values: &mut Vec<Value>) {
        let names = self.names;
        for (wanted, weight) in in_order(written) {
            let wanted = self.parse(wanted, |text| names.literal(text));
            if let (Some(wanted), Some(weight)) = (wanted, self.number(Some(weight), 0.0..=1.0)) {
                values.retain(|value| value.wanted.fact != wanted.fact);
                values.extend((weight > 0.0).then_some(Value { wanted, weight }));
            }
        }
    }

    fn build(&mut self, id: Id, written: &raw::Entity, thing: &mut Entity, stage: &mut Stage) {
        let model = written.model.as_ref().and_then(|name| self.model(name));
        let solids = model.map(|model| self.solids(model)).unwrap_or_default();
        if written.model.as_ref().zip(model).is_some_and(|(name, model)| !self.has_room_for(name, model, &solids)) {
            return;
        }
        if written.parked == Some(true) {
            stage.blocks.extend(solids.iter().map(|solid| solid.placed(thing.position, thing.yaw_deg, 1.0)));
        } else if !thing.movable {
            thing.solids = solids;
        }
        let piece = written.model.as_ref().zip(model).and_then(|(name, model)| use_piece(name, model, stage));
        thing.gear = piece.as_ref().map_or(Gear::None, |name| stage.pieces[name].gear());
        for (when, setting) in in_order(&written.shows) {
            thing.shows.push((self.condition(Some(when)), self.number(Some(setting), 0.0..=1.0).unwrap_or(0.0)));
        }
        let plain = || Appearance::Thing(model.map(|model| model.parts.clone()).unwrap_or_default());
        stage.appearances.insert(id.clone(), piece.map_or_else(plain, Appearance::Piece));
        thing.bodies.push(id);
    }
}

fn names_in(look: &PersonLook) -> impl Iterator<Item = &String> {
    look.bones.iter().chain(&look.morphs).flat_map(|(ours, theirs)| [ours, theirs]).chain(&look.model)
}

fn check_names(look: &PersonLook) -> Result<(), String> {
    if look.bones.len() + look.morphs.len() > MOST_RENAMINGS {
        Err(format!("`bones` and `morphs` may have at most {MOST_RENAMINGS} entries together"))
    } else if names_in(look).any(|name| name.chars().count() > LONGEST_NAME_IN_A_LOOK) {
        Err(format!("`model` and the names of bones and morphs may have at most {LONGEST_NAME_IN_A_LOOK} characters"))
    } else {
        Ok(())
    }
}

/// Members take the looks in turn. Where they must share looks, each gets a variation, and a height to go with it.
fn dress(id: &Id, person: &mut Entity, size: u32, looks: &[PersonLook], stage: &mut Stage) {
    // Every variation is another person to bake and to keep in memory, so all groups draw on the same few.
    const HEIGHT_FACTORS: [f32; 5] = [1.0, 0.97, 1.03, 0.985, 1.015];
    let (look_count, first_variation) = (looks.len().max(1), id.to_string().bytes().map(usize::from).sum::<usize>());
    for member in 0..size as usize {
        let body = if member == 0 { id.clone() } else { format!("{id}/{}", member + 1).into() };
        let mut look = looks.get(member % look_count).cloned().unwrap_or_default();
        if size as usize > look_count {
            let variation = (first_variation * (1 + member % look_count) + member / look_count) % HEIGHT_FACTORS.len();
            look.variation = look.variation.wrapping_add(1 + variation as u32);
            look.height = (look.height * HEIGHT_FACTORS[variation]).clamp(0.3, 3.0);
        }
        stage.appearances.insert(body.clone(), Appearance::Person(look));
        person.bodies.push(body);
    }
}

fn plain_phrase(text: &str) -> Phrase {
    let words = text.split_whitespace().map(|word| Atom::Word(word.to_owned())).collect();
    Phrase(vec![Element { optional: false, choices: vec![words] }])
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}
