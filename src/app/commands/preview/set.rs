//! Pictures of the set: plain views, and for each scene a marked plan and panorama.

use anyhow::{Result, anyhow};
use glam::{Vec2, Vec3Swizzles, vec2};
use protocol::{InputKind, Snapshot, Source, Viewpoint};
use render::{Named, NamedKind, Offscreen, Survey};
use runner::Runner;
use scenario::{Action, EntityId, EntityKind, Scenario};
use stage::Appearance;
use venue::{Venue, View};

use super::{PreviewOptions, make_folder, save};
use crate::content::{LoadedScenario, LoadedVenue};
use crate::photographer::DressedSet;
use crate::set::Staging;

/// What is further from the trainee belongs to another scene, or waits in the wings.
const SCENE_RADIUS: f32 = 50.0;
const PLAN_MARGIN: f32 = 2.5;

pub fn draw(options: &PreviewOptions, loaded: &LoadedScenario) -> Result<()> {
    let (scenario, out, venue) = (&loaded.scenario, &options.out, LoadedVenue::find(&options.venue)?.venue);
    let at = options.at.as_ref().map(|id| scenario.entities.require(id)).transpose().map_err(|cause| anyhow!(cause))?;
    let mut set = DressedSet::new(Staging { stage: scenario.stage.clone(), models: loaded.checked_models()? })?;
    let camera = &Offscreen::new()?;
    make_folder(out)?;

    let runner = played(options, loaded, &venue);
    let (now, obstacles) = (runner.exercise().snapshot(), &runner.exercise().obstacles());
    let named = &named(scenario, &now);
    let mut deserted = now.clone();
    deserted.bodies.retain(|body| !matches!(scenario.stage.appearances.get(&body.id), Some(Appearance::Person(_))));
    let shown = if options.no_people { &deserted } else { &now };
    let standing_at = |entity: EntityId| {
        let (id, written) = (scenario.entities.id(entity), &scenario.entities[entity]);
        let body = now.bodies.iter().find(|body| body.id == *id);
        let (position, yaw_deg) = body.map_or((written.position, written.yaw_deg), |it| (it.position, it.yaw_deg));
        Viewpoint { position: position.with_y(now.viewpoint.position.y), yaw_deg, pitch_deg: 0.0 }
    };
    let first = at.map_or(now.viewpoint, standing_at);
    let survey = |standpoint| Survey { camera, venue: &venue, standpoint, named, obstacles };
    // Whoever stands in the trainee's place would be seen from inside.
    let seen_from = |viewpoint: Viewpoint| {
        let mut snapshot = Snapshot { viewpoint, ..shown.clone() };
        snapshot.bodies.retain(|body| viewpoint != first || options.at.as_deref() != Some(body.id.as_str()));
        snapshot
    };

    let views = [View::ahead(options.width, options.width * 9 / 16, options.fov.into())];
    let viewpoints = if options.look.is_empty() { vec![first] } else { options.look.clone() };
    for (viewpoint, number) in viewpoints.into_iter().zip(1..) {
        let frame = set.frame(seen_from(viewpoint), Default::default(), Some(&views));
        let image = match options.marks {
            true => survey(first).view(&frame, &views[0])?,
            false => camera.render(&frame, &views, false)?,
        };
        save(&image, out, &format!("{number}"))?;
    }
    if !options.look.is_empty() {
        return Ok(());
    }

    let later = if at.is_some() { Vec::new() } else { later_scenes(scenario) };
    let later = later.into_iter().map(|place| (format!("-{}", scenario.entities.id(place)), standing_at(place)));
    // The closing report and the fade between scenes would hide the set.
    let uncovered = |mut snapshot: Snapshot| {
        (snapshot.broadcast, snapshot.dressing.darkness) = (None, 0.0);
        snapshot
    };
    for (suffix, standpoint) in [(String::new(), first)].into_iter().chain(later) {
        let (middle, extent) = ground_of_plan(standpoint.position.xz(), named, options.span);
        let frame = set.frame(uncovered(deserted.clone()), Default::default(), None);
        save(&survey(standpoint).plan(&frame, middle, extent, options.width)?, out, &format!("plan{suffix}"))?;
        let frame = set.frame(uncovered(seen_from(standpoint)), Default::default(), Some(&views_across(&venue)));
        save(&survey(standpoint).surround(&frame, options.width)?, out, &format!("screen{suffix}"))?;
    }
    Ok(())
}

fn played(options: &PreviewOptions, loaded: &LoadedScenario, venue: &Venue) -> Runner {
    let mut runner = Runner::new(loaded.scenario.clone(), 0);
    venue.screen().into_iter().for_each(|screen| runner.submit(Source::System, InputKind::Screen(screen)));
    runner.submit(Source::System, InputKind::Start);
    for _ in 0..=options.after.millis() / protocol::TICK.millis() {
        for request in runner.step().requests {
            runner.submit(Source::Synthesiser, InputKind::Clause { clause: request.clause, timing: None });
        }
    }
    runner
}

/// They take in all of a panorama, so that nobody else has to be baked.
fn views_across(venue: &Venue) -> Vec<View> {
    let (right_deg, left_deg) = venue.screen().map_or((-180.0, 180.0), |screen| (screen.right_deg, screen.left_deg));
    let azimuths = (0..=8).map(|step| right_deg + (left_deg - right_deg) * step as f32 / 8.0);
    azimuths.map(|azimuth_deg| View { azimuth_deg, ..View::ahead(1, 3, 50.0) }).collect()
}

/// The places to which some step takes the trainee.
fn later_scenes(scenario: &Scenario) -> Vec<EntityId> {
    let scene_of =
        |step: &scenario::Step| if let Action::Scene { place, .. } = step.action { Some(place) } else { None };
    let mut places: Vec<_> = scenario.all_steps().filter_map(scene_of).collect();
    places.sort();
    places.dedup();
    places
}

/// People first. Whoever is off stage is where they are written to be, in brackets.
fn named(scenario: &Scenario, snapshot: &Snapshot) -> Vec<Named> {
    let mut named = Vec::new();
    for (key, entity) in scenario.entities.iter() {
        let (id, view) = (scenario.entities.id(key), snapshot.viewpoint);
        let body = snapshot.bodies.iter().find(|body| entity.bodies.first() == Some(&body.id));
        let (position, yaw_deg, label) = match body {
            _ if key == scenario.trainee => (view.position.with_y(0.0), view.yaw_deg, format!("{id} (trainee)")),
            Some(body) => (body.position, body.yaw_deg, id.to_string()),
            None if entity.bodies.is_empty() => (entity.position, entity.yaw_deg, id.to_string()),
            None => (entity.position, entity.yaw_deg, format!("[{id}]")),
        };
        let kind = match entity.kind {
            EntityKind::Person => NamedKind::Person { yaw_deg },
            EntityKind::Place => NamedKind::Place { radius: entity.radius },
            EntityKind::Thing => NamedKind::Thing,
            EntityKind::Station => continue,
        };
        named.push(Named { label, position, kind });
    }
    named.sort_by_key(|it| !matches!(it.kind, NamedKind::Person { .. }));
    named
}

/// Its middle, and its size across and down.
fn ground_of_plan(trainee: Vec2, named: &[Named], span: Option<f32>) -> (Vec2, Vec2) {
    if let Some(span) = span {
        return (trainee, vec2(span, 0.75 * span));
    }
    let near = named.iter().map(|it| it.position.xz()).filter(|point| point.distance(trainee) < SCENE_RADIUS);
    let (least, most) = near.fold((trainee, trainee), |(least, most), point| (least.min(point), most.max(point)));
    let extent = (most - least) * 1.1 + 2.0 * PLAN_MARGIN;
    (least.midpoint(most), extent.max(vec2(1.1 * extent.y, 0.6 * extent.x)))
}
