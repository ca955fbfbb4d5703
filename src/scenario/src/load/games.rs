use protocol::Id;
use textfile::{Spanned, unknown_name};

use super::ids;
use super::resolver::Resolver;
use crate::raw::{self, in_order};
use crate::{ActSpec, Deed, Feature, Keyword, Move, Party, Prompt, Scenario, Social, Wording};

impl Resolver<'_> {
    pub fn games(&mut self, raw: &raw::File, path: &str, scenario: &mut Scenario) {
        for (act, written) in &raw.social {
            let social = Social {
                goodwill: self.number(written.goodwill.as_ref(), -1.0..=1.0).unwrap_or(0.0),
                stirs: self.keyword(written.stirs.as_ref()),
                soothes: written.soothes,
                against: self.number(written.against.as_ref(), -1.0..=1.0).unwrap_or(0.0),
                endorses: written.endorses,
            };
            // The scenario's own files come first, and override the library.
            scenario.social.entry(act.get_ref().as_str().into()).or_insert(social);
        }
        for (name, written) in in_order(&raw.game) {
            if let Some(key) = scenario.games.find(name.get_ref()) {
                let moves = written.moves.iter().map(|written| self.game_move(name.get_ref(), path, written));
                scenario.games[key].moves.extend(moves);
            }
        }
    }

    fn wording_as(&mut self, who: &raw::Text, say: &raw::Texts) -> (Id, Wording) {
        let (name, known) = (who.get_ref().as_str(), &self.names.parties);
        if name != Move::EVERYDAY && !known.contains(name) {
            self.fault(who.span(), unknown_name("person, kind or manner", name, known.iter().copied()));
        }
        (name.into(), self.wording(say))
    }

    fn game_move(&mut self, game: &str, path: &str, spanned: &Spanned<raw::Move>) -> Move {
        let (names, written) = (self.names, spanned.get_ref());
        let acts: Vec<&str> = names.acts.iter().copied().collect();
        let topics: Vec<&str> = names.tasks.ids().iter().chain(names.questions.ids()).map(Id::as_str).collect();
        let subjects: Vec<&str> = names.parties.iter().chain(&names.things).copied().collect();
        let states = &names.states[game];
        if let Some(next) = written.next.as_ref().filter(|next| !states.contains(next.get_ref().as_str())) {
            self.fault(next.span(), unknown_name("state of this game:", next.get_ref(), states.iter().copied()));
        }
        let listens = !written.hears.0.is_empty() || !written.overhears.0.is_empty();
        let prompt = match (listens, written.upon.is_some(), !written.after.0.is_empty()) {
            (true, false, false) => Prompt::Hears(self.among("act", &written.hears, &acts)),
            (false, true, false) => self.keyword(written.upon.as_ref()).map_or(Prompt::Hears(Vec::new()), Prompt::Upon),
            (false, false, _) => Prompt::After(self.seconds(&written.after).unwrap_or_default()),
            _ => {
                self.fault(spanned.span(), "a move has only one of `hears` or `overhears`, `upon` and `after`");
                Prompt::Hears(Vec::new())
            }
        };
        Move {
            states: if written.states.0.is_empty() { vec![Move::START.into()] } else { ids(&written.states) },
            prompt,
            overhears: self.among("act", &written.overhears, &acts),
            topics: self.among("task or question", &written.topic, &topics),
            who: self.parties(&written.who),
            with: self.parties(&written.with),
            about: self.among("person, thing, kind or manner", &written.about, &subjects),
            once: written.once,
            features: self.parse_each(&written.features, |text| match text.strip_prefix("not ") {
                Some(absent) => Ok((Feature::parse(absent.trim())?, false)),
                None => Ok((Feature::parse(text)?, true)),
            }),
            when: self.condition(written.when.as_ref()),
            weight: written.weight.map_or(1, u32::from).max(1),
            say: self.wording(&written.say),
            say_as: in_order(&written.say_as).into_iter().map(|(who, say)| self.wording_as(who, say)).collect(),
            acts: self.parse_each(&written.act, |text| {
                let (act, topic) = text.split_once(' ').map_or((text, None), |(act, topic)| (act, Some(topic.trim())));
                if !acts.contains(&act) {
                    return Err(unknown_name("act", act, acts.iter().copied()));
                }
                if let Some((thing, spot)) = topic.and_then(|it| it.split_once(' ')).filter(|_| act == "put") {
                    let (about, spot) = (Some(names.party(thing, true)?), Some(names.spot(spot)?));
                    return Ok(ActSpec { act: act.into(), topic: None, about, spot });
                }
                match topic.filter(|topic| !topics.contains(topic)).map(|name| (name, names.party(name, true).ok())) {
                    Some((_, about @ Some(_))) => Ok(ActSpec { act: act.into(), topic: None, about, spot: None }),
                    Some((name, None)) => {
                        let known = topics.iter().chain(&names.people).chain(&names.things);
                        Err(unknown_name("task, question, person or thing", name, known.copied()))
                    }
                    None => Ok(ActSpec { act: act.into(), topic: topic.map(Id::from), about: None, spot: None }),
                }
            }),
            urgency: self.keyword(written.urgency.as_ref()),
            turn_to: written.turn_to.as_ref().and_then(|who| {
                self.parse(who, |name| match names.party(name, true)? {
                    Party::Named(_) => names.speaker(name).map(Party::Named),
                    party => Ok(party),
                })
            }),
            deeds: self.parse_each(&written.deeds, Deed::parse),
            steps: self.steps_of_move(&written.steps),
            next: written.next.as_ref().map(|next| next.get_ref().as_str().into()),
            why: self.wording(&written.why),
            source: (path.to_owned(), self.file.error_at(spanned.span(), "").line.unwrap_or(1)),
        }
    }
}
