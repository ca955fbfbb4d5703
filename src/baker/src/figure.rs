//! The template, reshaped into one person.

use glam::{Vec3, vec3};
use stage::{Ancestry, Feature, Sex};

use crate::Error;
use crate::art::Art;
use crate::maths::{bounds, curve, mean, ramp};
use crate::recipe::Recipe;
use crate::skeleton::Weights;
use crate::surface::{Point, Surface};

/// A look's height includes the soles.
const BARE_SHARE_OF_HEIGHT: f32 = 0.99;
const TEMPLATE_HEIGHT: f32 = 1.666;

pub struct Figure<'a> {
    pub recipe: &'a Recipe<'a>,
    pub art: &'a Art,
    vertices: Vec<Vec3>,
    pub body: Surface,
    /// Against the template, as is `head_scale`.
    pub scale: f32,
    pub head_scale: Vec3,
    head_shift: Vec3,
}

impl<'a> Figure<'a> {
    pub fn new(recipe: &'a Recipe, art: &'a Art) -> Result<Self, Error> {
        let template = &art.template;
        let mut vertices = template.positions.clone();
        for (name, amount) in body_shapes(recipe).into_iter().chain(face_shapes(recipe)).filter(|shape| shape.1 > 0.0) {
            art.shape(&name)?.iter().for_each(|&(vertex, shift)| vertices[vertex] += shift * amount);
        }
        for (name, amount) in at_rest(recipe) {
            art.face_unit(name)?.iter().for_each(|&(vertex, shift)| vertices[vertex] += shift * amount);
        }
        vertices.iter_mut().zip(&template.positions).for_each(|(vertex, &home)| *vertex += shoulder_drop(home, recipe));
        let (low, high) = bounds(template.body.iter().map(|triangle| vertices[triangle[0].point]));
        let stretch = recipe.look.height * BARE_SHARE_OF_HEIGHT / (high.y - low.y);
        vertices.iter_mut().for_each(|vertex| *vertex = (*vertex - Vec3::Y * low.y) * stretch);
        let point = |vertex: usize| Point {
            position: vertices[vertex],
            home: template.positions[vertex],
            weights: template.weights[vertex],
            follows: [(vertex as u16, 1.0), (0, 0.0), (0, 0.0)],
            ..Point::default()
        };
        let whole = Surface { points: (0..vertices.len()).map(point).collect(), triangles: template.body.clone() };
        let body = whole.touching(|_| true).with_normals();
        let skull = || body.points.iter().filter(|point| point.home.y > 0.742);
        let (own, usual) = (bounds(skull().map(|point| point.position)), bounds(skull().map(|point| point.home)));
        let head_scale = (own.1 - own.0) / (usual.1 - usual.0);
        let (scale, head_shift) = (recipe.look.height / TEMPLATE_HEIGHT, own.0 - usual.0 * head_scale);
        Ok(Self { recipe, art, vertices, body, scale, head_scale, head_shift })
    }

    pub fn joints(&self) -> impl Iterator<Item = Vec3> {
        self.art.template.joints.iter().map(|joint| mean(joint.vertices.iter().map(|&vertex| self.vertices[vertex])))
    }

    fn joint_index(&self, name: &str) -> usize {
        self.art.template.joints.iter().position(|joint| joint.name == name).expect("a joint of the pinned rig")
    }

    pub fn joint(&self, name: &str) -> Vec3 {
        self.joints().nth(self.joint_index(name)).unwrap_or_default()
    }

    /// The weights of something that moves with this joint alone.
    pub fn rigid(&self, name: &str) -> Weights {
        let mut weights = Weights::default();
        weights.0[self.joint_index(name)] = 1.0;
        weights
    }

    /// Where a place near the template's skull is on this person.
    pub fn on_head(&self, home: Vec3) -> Vec3 {
        home * self.head_scale + self.head_shift
    }

    pub fn off_head(&self, position: Vec3) -> Vec3 {
        (position - self.head_shift) / self.head_scale
    }

    /// Where the skin nearest to a place on the template is on this person.
    pub fn landmark(&self, home: Vec3) -> Vec3 {
        let distance = |point: &Point| point.home.distance_squared(home);
        let nearest = self.body.points.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.map_or(home, |point| point.position + (home - point.home) * self.scale)
    }

    /// The size of a texture tile, which is larger for a close-up.
    pub fn tile(&self, width: usize, height: usize) -> [usize; 2] {
        [width, height].map(|size| if self.recipe.look.close_up { size * 5 / 2 } else { size })
    }

    /// The height on this person of a height on the template's trunk or legs.
    pub fn level(&self, home_y: f32) -> f32 {
        let near = self.body.points.iter().filter(|point| (point.home.y - home_y).abs() < 0.03 && !point.is_on_arm());
        mean(near.map(|point| point.position + vec3(0.0, (home_y - point.home.y) * self.scale, 0.0))).y
    }

    /// Hair, eyes or the like, which face units may move.
    pub fn fit_to_head(&self, proxy: &str) -> Result<Surface, Error> {
        Ok(self.art.proxy(proxy)?.fit(&self.vertices, self.head_scale))
    }

    pub fn fit_to_body(&self, proxy: &str) -> Result<Surface, Error> {
        let surface = self.art.proxy(proxy)?.fit(&self.vertices, Vec3::splat(self.scale));
        Ok(surface.changed(|point| point.follows = Default::default()))
    }
}

/// The template's shoulders are lifted with its half-raised arms, and would stay so when those hang.
fn shoulder_drop(home: Vec3, recipe: &Recipe) -> Vec3 {
    let aside = home.x.abs();
    let on_arm = ramp(-0.03, 0.02, aside - 0.19 - 0.3 * (0.4 - home.y).max(0.0)) * ramp(-0.05, 0.0, home.y);
    let share = ramp(0.04, 0.21, aside) * ramp(0.25, 0.5, home.y).max(on_arm) * ramp(0.66, 0.62, home.y);
    vec3(-0.008 * home.x.signum(), -0.015, 0.0) * share * curve(&[(1.0, 0.3), (18.0, 1.0)], recipe.age)
}

/// How much of some face units the face has at rest. The art has its lips apart, and all but its men stare.
pub fn at_rest(recipe: &Recipe) -> [(&'static str, f32); 3] {
    let lids = if recipe.sex == Sex::Male && recipe.age > 16.0 { 0.0 } else { 0.07 };
    [("eyeBlinkLeft", lids), ("eyeBlinkRight", lids), ("mouthClose", 0.05)]
}

/// MakeHuman's targets are made for the ages of 1, 10, 25 and 90.
fn body_shapes(recipe: &Recipe) -> Vec<(String, f32)> {
    let sex = if recipe.sex == Sex::Male { "male" } else { "female" };
    let stage_of_life = curve(&[(1.0, 0.0), (10.0, 1.0), (22.0, 2.0), (25.0, 2.0), (85.0, 3.0)], recipe.age);
    let ancestries = match recipe.ancestry {
        Ancestry::African => [0.85, 0.0, 0.15],
        Ancestry::Asian => [0.0, 0.9, 0.1],
        Ancestry::European => [0.05, 0.05, 0.9],
        Ancestry::Mixed => [0.4, 0.2, 0.4],
    };
    let grades = |amount: f32| [("min", (-amount).max(0.0)), ("average", 1.0 - amount.abs()), ("max", amount.max(0.0))];
    let mut shapes = Vec::new();
    for (index, age) in ["baby", "child", "young", "old"].into_iter().enumerate() {
        let share = (1.0 - (stage_of_life - index as f32).abs()).max(0.0);
        for (ancestry, amount) in ["african", "asian", "caucasian"].into_iter().zip(ancestries) {
            shapes.push((format!("macrodetails/{ancestry}-{sex}-{age}"), share * amount));
        }
        for (muscle, muscle_share) in grades(recipe.muscle) {
            for (weight, weight_share) in grades(recipe.weight) {
                let name = format!("macrodetails/universal-{sex}-{age}-{muscle}muscle-{weight}weight");
                shapes.push((name, share * muscle_share * weight_share));
            }
        }
    }
    shapes
}

/// In a name, `*` stands for each side, and `?` for the direction of change.
fn face_shapes(recipe: &Recipe) -> Vec<(String, f32)> {
    // The template's mouth droops, which would read as sadness.
    let mut shapes = vec![("mouth/mouth-angles-up".to_owned(), 0.35)];
    for (feature, &amount) in &recipe.face {
        let (name, strength) = match feature {
            Feature::Width => ("head/head-scale-horiz-?", 0.4),
            Feature::Fullness => ("head/head-fat-?", 0.8),
            Feature::Squareness => (if amount > 0.0 { "head/head-square" } else { "head/head-oval" }, 0.5),
            Feature::Jaw => ("chin/chin-bones-?", 0.8),
            Feature::Chin => ("chin/chin-prominent-?", 0.7),
            Feature::Cheekbones => ("cheek/*-cheek-bones-?", 0.8),
            Feature::Brow if amount > 0.0 => ("eyebrows/eyebrows-trans-forward", 0.7),
            Feature::Brow => ("eyebrows/eyebrows-trans-backward", 0.4),
            Feature::EyeSize => ("eyes/*-eye-scale-?", 0.5),
            Feature::EyeBags => ("eyes/*-eye-bag-?", 0.8),
            Feature::NoseWidth => ("nose/nose-scale-horiz-?", 0.7),
            Feature::NoseLength => ("nose/nose-scale-vert-?", 0.6),
            Feature::NoseBridge => ("nose/nose-hump-?", 0.8),
            Feature::MouthWidth => ("mouth/mouth-scale-horiz-?", 0.5),
            Feature::Lips => ("mouth/mouth-scale-vert-?", 0.6),
            Feature::Ears => ("ears/*-ear-scale-?", 0.6),
            Feature::Neck => ("neck/neck-scale-horiz-?", 0.7),
        };
        let name = name.replace('?', if amount > 0.0 { "incr" } else { "decr" });
        let sides: &[&str] = if name.contains('*') { &["l", "r"] } else { &[""] };
        shapes.extend(sides.iter().map(|side| (name.replace('*', side), amount.abs() * strength)));
    }
    shapes
}
