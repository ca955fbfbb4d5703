//! Draws each canvas: the scene, any screens, then marks, puffs and words.

use std::ops::Range;

use crate::layouts::Layouts;
use crate::panels::Placed;
use crate::pen::{Pen, begin_map, layers_of};
use crate::pipelines::Output;
use crate::program::Program;
use crate::scene::{Recorder, Scene};
use crate::sight::{Frustum, Sight, is_in_any};
use crate::sprite::Sprite;
use crate::stream::Stream;
use crate::target::{Target, Turn};
use crate::uniforms::View;
use crate::{Canvas, Gpu};

/// All that is drawn on a set of canvases.
#[derive(Default)]
pub(crate) struct Layers<'a> {
    pub scene: Option<&'a Scene>,
    pub screens: Vec<Placed>,
    pub marks: Vec<Sprite>,
    pub puffs: Vec<Sprite>,
    /// For each canvas, over the veil if there is one.
    pub words: Vec<Vec<Placed>>,
}

pub(crate) struct Compositor {
    gpu: Gpu,
    layouts: Layouts,
    sprites: Stream,
    targets: Vec<Target>,
}

impl Compositor {
    pub fn new(gpu: &Gpu, layouts: &Layouts) -> Self {
        let sprites = Stream::new(gpu, wgpu::BufferUsages::VERTEX);
        Self { gpu: gpu.clone(), layouts: layouts.clone(), sprites, targets: Vec::new() }
    }

    /// Lets go of targets that have not been drawn in since the last time.
    pub fn sweep(&mut self) {
        self.targets.retain_mut(|target| std::mem::take(&mut target.is_in_use));
    }

    pub fn draw(&mut self, recorder: &mut Recorder, canvases: &[Canvas], layers: &Layers, sight: &Sight) {
        let panels = layers.screens.iter().chain(layers.words.iter().flatten()).map(|placed| &placed.sprite);
        self.sprites
            .write(&self.gpu, &layers.marks.iter().chain(&layers.puffs).chain(panels).copied().collect::<Vec<_>>());
        let mut first_word = (layers.marks.len() + layers.puffs.len() + layers.screens.len()) as u32;
        let quality = recorder.quality;
        for (canvas, words) in canvases.iter().zip(&layers.words) {
            let views = if recorder.multiview { canvas.cameras.len() as u32 } else { 1 };
            let is_unresolvable = canvas.cameras.len() > views as usize && self.gpu.muddles_layers();
            let samples = if is_unresolvable { 1 } else { quality.settings().samples };
            let output = Output { colour: Some(canvas.colour.format()), samples, views, quality };
            let target = self.target_for([canvas.colour.width(), canvas.colour.height()], output);
            let picture = Picture {
                canvas,
                layers,
                words,
                first_word,
                target: &self.targets[target],
                sprites: &self.sprites.buffer,
            };
            for first in (0..canvas.cameras.len() as u32).step_by(views as usize) {
                picture.draw(recorder, first..first + views, sight);
            }
            first_word += words.len() as u32;
        }
    }

    fn target_for(&mut self, size: [u32; 2], output: Output) -> usize {
        let index = self.targets.iter().position(|it| it.size == size && it.output == output).unwrap_or_else(|| {
            self.targets.push(Target::new(&self.gpu, &self.layouts, size, output));
            self.targets.len() - 1
        });
        self.targets[index].is_in_use = true;
        index
    }
}

struct Picture<'a> {
    canvas: &'a Canvas<'a>,
    layers: &'a Layers<'a>,
    words: &'a [Placed],
    /// Among the sprites, which are the marks, the puffs, the screens and then everyone's words.
    first_word: u32,
    target: &'a Target,
    sprites: &'a wgpu::Buffer,
}

impl Picture<'_> {
    fn draw(&self, recorder: &mut Recorder, eyes: Range<u32>, sight: &Sight) {
        let (Self { canvas, layers, target, .. }, Recorder { encoder, pipelines, uniforms, tally, .. }) =
            (self, recorder);
        let cameras = &canvas.cameras[eyes.start as usize..eyes.end as usize];
        let frusta: Vec<_> = cameras.iter().map(Frustum::of).collect();
        let is_seen = |puff: &Sprite| is_in_any(&frusta, puff.centre.with_w(puff.right.truncate().length()));
        let turns: &[_] = if layers.puffs.iter().any(is_seen) { &[Turn::First, Turn::Second] } else { &[Turn::Only] };
        let (colour, view) =
            (layers_of(canvas.colour, eyes.clone()), View::of_cameras(cameras, sight.head, sight.reach));
        for &turn in turns {
            let pass = target.begin(encoder, (&colour, cameras[0].size), turn, canvas.depth.is_some());
            let mut pen = Pen::new(pass, pipelines.family(target.output), tally);
            uniforms.bind(&mut pen.pass, view);
            layers.scene.iter().for_each(|scene| scene.bind(&mut pen));
            self.draw_turn(&mut pen, turn, &frusta);
        }
        for (depth, eye) in canvas.depth.iter().flat_map(|depth| eyes.clone().map(move |eye| (depth, eye))) {
            let mut pen =
                Pen::new(begin_map(encoder, &layers_of(depth, eye..eye + 1)), pipelines.family(target.output), tally);
            pen.pass.set_bind_group(0, &target.depths, &[]);
            pen.draw(Program::DepthCopy, 3, eye - eyes.start..eye - eyes.start + 1);
        }
    }

    fn draw_turn(&self, pen: &mut Pen, turn: Turn, frusta: &[Frustum]) {
        let Layers { scene, marks, screens, puffs, .. } = self.layers;
        let puffs = marks.len() as u32..(marks.len() + puffs.len()) as u32;
        let panel = |pen: &mut Pen, program, placed: &Placed, index: u32| {
            pen.pass.set_bind_group(1, &placed.picture, &[]);
            pen.draw(program, 4, index..index + 1);
        };
        if turn != Turn::Second {
            scene.iter().for_each(|scene| scene.draw_solid(pen, frusta));
            pen.pass.set_vertex_buffer(0, self.sprites.slice(..));
            screens.iter().zip(puffs.end..).for_each(|(screen, index)| panel(pen, Program::Screen, screen, index));
            pen.draw(Program::Mark, 4, 0..puffs.start);
            scene.iter().for_each(|scene| scene.draw_clear(pen, frusta));
        }
        pen.pass.set_vertex_buffer(0, self.sprites.slice(..));
        if turn == Turn::Second {
            pen.pass.set_bind_group(3, &self.target.depths, &[]);
            pen.draw(Program::Puff, 4, puffs);
        }
        if turn != Turn::First {
            self.words
                .iter()
                .zip(self.first_word..)
                .for_each(|(placed, index)| panel(pen, Program::Panel, placed, index));
        }
    }
}
