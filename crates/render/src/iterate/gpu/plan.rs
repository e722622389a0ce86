//! A scene as the plain data that the compute shader reads.

use bytemuck::{Pod, Zeroable};
use cardioid_core::number::Complex64;
use cardioid_core::skip::Jump;

use crate::iterate::{Points, Scene};

/// Mirrors `Parameters` in `inputs.glsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Parameters {
    first: [f32; 2],
    right: [f32; 2],
    down: [f32; 2],
    centre: [f32; 2],
    step_size: f32,
    columns: u32,
    samples: u32,
    limit: u32,
    pub budget: u32,
    pub is_starting: u32,
    guard_exponent: i32,
    lookup_length: u32,
    guard: f32,
    pixel: f32,
    bulb_margin: f32,
    one: f32,
}

/// Mirrors `Stage` in `iterate.glsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Stage {
    first_number: u32,
    terms: u32,
    cross_terms: u32,
    steps: u32,
    unit: i32,
    landing_unit: i32,
    square_scale: f32,
    stripe_kept: f32,
    stripe_added: f32,
}

fn narrow(value: Complex64) -> [f32; 2] {
    [value.re as f32, value.im as f32]
}

/// Positions go as float32, from the picture's middle, where they keep a hundredth of a pixel at any size.
pub fn from_middle(scene: &Scene, [x, y]: [f64; 2]) -> [f32; 2] {
    narrow(Complex64::new(x, y) - scene.axes()[0])
}

impl Parameters {
    pub fn new(scene: &Scene, points: Points) -> Self {
        let (plan, [_, right, down]) = (&scene.plan, scene.axes());
        let (first, step_size, columns) = match points {
            Points::Grid { first, step, columns, .. } => (from_middle(scene, first), step as f32, columns),
            Points::List(_) => ([0.0; 2], 0.0, 0),
        };
        Self {
            first,
            right: narrow(right),
            down: narrow(down),
            centre: narrow(plan.centre),
            step_size,
            columns,
            samples: points.count() as u32,
            limit: scene.iterations,
            budget: 0,
            is_starting: 1,
            guard_exponent: plan.stages.guard_exponent,
            lookup_length: plan.stages.lookup.len() as u32,
            guard: plan.stages.guard() as f32,
            pixel: plan.pixel as f32,
            // Float32 needs some margin of its own.
            bulb_margin: plan.inner.map_or(0.0, |plane| plane.margin() as f32 + 1e-6),
            one: 1.0,
        }
    }
}

/// The shader's `stages` and `numbers`.
pub fn tables(scene: &Scene, with_f64: bool) -> (Vec<Stage>, Vec<[u32; 2]>) {
    let plan = &scene.plan;
    let mut numbers = vec![plan.constant, plan.constant_spread.into()];
    numbers.extend(plan.inner.iter().flat_map(|plane| [plane.constant, plane.spread]));
    let mut add = |jump: &Jump, unit: i32, square_scale: f64, shift: Complex64| {
        let first_number = numbers.len() as u32;
        numbers.extend([shift, jump.landing, jump.curve].iter().chain(&jump.terms).chain(&jump.cross_terms));
        Stage {
            first_number,
            terms: jump.terms.len() as u32,
            cross_terms: jump.cross_terms.len() as u32,
            steps: jump.length,
            unit,
            landing_unit: jump.unit,
            square_scale: square_scale as f32,
            stripe_kept: jump.stripe_kept as f32,
            stripe_added: jump.stripe_added as f32,
        }
    };
    let mut stages = vec![add(&plan.start, 0, 0.0, Complex64::ZERO)];
    stages.extend(plan.stages.list.iter().map(|stage| add(&stage.jump, stage.unit, stage.square_scale, stage.shift)));

    let real = |value: f64| match with_f64 {
        true => bytemuck::cast(value),
        false => bytemuck::cast([value as f32, (value - f64::from(value as f32)) as f32]),
    };
    (stages, numbers.iter().flat_map(|number| [real(number.re), real(number.im)]).collect())
}
