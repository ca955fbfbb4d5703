//! Makes the acts of one utterance into what the speaker meant by them all.

use protocol::{Act, Id};

use crate::acts;

/// Adds an act, unless it only repeats or extends the one before.
pub fn add(acts: &mut Vec<Act>, act: Act) {
    let Some(last) = acts.last_mut().filter(|last| last.act == act.act && last.topic == act.topic) else {
        return acts.push(act);
    };
    if act.act == acts::PUT {
        return add_placing(acts, act);
    }
    last.count = act.count.or(last.count);
    for (slot, values) in act.slots {
        let listed = last.slots.entry(slot).or_default();
        let fresh: Vec<Id> = values.into_iter().filter(|value| !listed.contains(value)).collect();
        listed.extend(fresh);
    }
}

/// "Pick it up and put it there" is one placing, and "this here and that there" two.
fn add_placing(all: &mut Vec<Act>, mut act: Act) {
    let is_the_same_thing =
        |last: &mut Act| act.slots.get(acts::ABOUT).is_none_or(|it| last.slots.get(acts::ABOUT) == Some(it));
    let thing = all.pop_if(is_the_same_thing).and_then(|mut last| last.slots.remove_entry(acts::ABOUT));
    act.slots.extend(thing);
    // In "put this and that by the door", both go there.
    for earlier in all.iter_mut().rev().take_while(|it| it.act == acts::PUT && it.slots.len() == 1) {
        let spot = act.slots.iter().filter(|(slot, _)| *slot != acts::ABOUT);
        earlier.slots.extend(spot.map(|(slot, values)| (slot.clone(), values.clone())));
    }
    all.push(act);
}

pub fn cancels_the_last(act: &Act) -> bool {
    act.act == acts::CANCEL && act.topic.is_none()
}

/// An order that is taken back in the same breath was never given, and calls off no earlier one.
pub fn drop_withdrawn(all: &mut Vec<Act>) {
    let Some(cancel) = all.iter().rposition(cancels_the_last) else { return };
    let before =
        all[..cancel].iter().rposition(|act| ![acts::REJECT, acts::WAIT, acts::APOLOGIZE].contains(&act.act.as_str()));
    if let Some(order) = before.filter(|&index| all[index].act == acts::ORDER) {
        all.drain(order..=cancel);
        all.extend(all.is_empty().then(|| Act::new(acts::WAIT)));
    }
}

/// "The rest" leaves out whoever has been given something else to do in the same utterance.
pub fn settle_the_rest(all: &mut [Act]) {
    let is_rest = |values: &Vec<Id>| values.iter().any(|value| value == acts::REST);
    let named: Vec<Id> =
        all.iter().flat_map(|act| act.slots.values()).filter(|values| !is_rest(values)).flatten().cloned().collect();
    for values in all.iter_mut().flat_map(|act| act.slots.values_mut()).filter(|values| is_rest(values)) {
        values.retain(|value| value != acts::REST && !named.contains(value));
    }
}

/// A greeting before something else, or the "no" before an order, is not an act of its own.
pub fn drop_lead_ins(all: &mut Vec<Act>) {
    if all.iter().any(|act| act.act != acts::CALL) {
        all.retain(|act| act.act != acts::CALL);
    }
    let mut drop_before = |lead_ins: &[&str], main: &[&str]| {
        let last = all.iter().rposition(|act| main.contains(&act.act.as_str())).unwrap_or(0);
        let rest = all.split_off(last);
        all.retain(|act| !lead_ins.contains(&act.act.as_str()) || act.topic.is_some());
        all.extend(rest);
    };
    drop_before(&[acts::REJECT], &[acts::ORDER, acts::FORBID, acts::CANCEL, acts::FRAGMENT]);
    drop_before(&[acts::WAIT], &[acts::ORDER, acts::FORBID, acts::CANCEL, acts::PROPOSE, acts::ASK, acts::REPEAT]);
    drop_before(&[acts::APOLOGIZE], &[acts::REPEAT, acts::WAIT, acts::ASK]);
    drop_before(&[acts::CANCEL], &[acts::FORBID, acts::CANCEL]);
    drop_afterthoughts(all);
    if all.iter().any(|act| act.act == acts::INSIST) {
        all.retain(|act| act.act != acts::REJECT && act.act != acts::ACCEPT);
    }
    all.dedup();
}

/// The "go" after an order, or the "not yet" after a ban, only says the same again.
fn drop_afterthoughts(all: &mut Vec<Act>) {
    all.dedup_by(|next, act| match (act.act.as_str(), next.act.as_str()) {
        (acts::ORDER | acts::ASK | acts::PROPOSE, acts::ACCEPT) => true,
        (acts::FORBID | acts::CANCEL, acts::REJECT | acts::WAIT) => true,
        (acts::FORBID | acts::CANCEL, acts::CANCEL) if next.topic.is_none() || next.topic == act.topic => {
            act.act = acts::CANCEL.into();
            true
        }
        (acts::CANCEL, acts::FORBID) => next.topic == act.topic,
        _ => false,
    });
}

/// In "he is bleeding, fetch help", the report is the order's ground, and travels with it.
pub fn fold_in_grounds(all: &mut Vec<Act>) {
    let is_grounded = |act: &Act| {
        act.topic.is_some() && act.act != acts::ASK || [acts::REASSURE, acts::INSIST].contains(&act.act.as_str())
    };
    let Some(main) = all.iter().position(is_grounded) else { return };
    let reports = all.iter().filter(|act| act.act == acts::REPORT);
    let facts: Vec<Id> = reports.filter_map(|act| act.slots.get(acts::FACTS)).flatten().cloned().collect();
    all[main].slots.extend((!facts.is_empty()).then(|| (acts::FACTS.into(), facts)));
    all.retain(|act| act.act != acts::REPORT);
}
