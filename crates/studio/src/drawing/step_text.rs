//! A formula's part of the WebGL shader.

use cardioid_core::channel::Channels;
use cardioid_core::formula::{ESCAPE_NORM, Hybrid, Step, glsl_of_quadratic};
use cardioid_core::location::Location;
use cardioid_core::typed::{Float, Kernel, Typed};
use cardioid_render::iterate::Scene;

/// The page waits while a shader compiles, so longer programs stay native.
const MOST_NODES: usize = 1500;

pub(super) struct StepText {
    pub glsl: String,
    /// The uniform `numbers`, in whole `vec4`s.
    pub numbers: Vec<f32>,
    /// The work of a step, in steps of z² + c.
    pub cost: f64,
}

pub(super) fn highest_power(hybrid: &Hybrid) -> u32 {
    hybrid.cycle().iter().map(Step::power).fold(2, u32::max)
}

impl StepText {
    /// `None` for a typed formula that float32 would not draw truly in this scene.
    pub fn new(location: &Location, scene: &Scene, channels: Channels) -> Option<Self> {
        match location.formula.hybrid() {
            Some(hybrid) => Some(Self::of_hybrid(hybrid)),
            None => Self::of_typed(location.formula.typed()?, location, scene, channels),
        }
    }

    /// `shaders/fractal/operands.glsl` has the kinds of number that it is raised in.
    fn of_hybrid(hybrid: &Hybrid) -> Self {
        let power = highest_power(hybrid);
        let glsl = match hybrid.is_quadratic() {
            true => glsl_of_quadratic(),
            false => {
                let raising = ["vec2", "vec4", "Jet"].map(|kind| hybrid.glsl_raising(kind)).concat();
                let phases = hybrid.glsl_phases();
                format!("#define ESCAPE_NORM {ESCAPE_NORM:?}\n#define HIGHEST_POWER {power}.0\n{phases}{raising}")
            }
        };
        // A GPU may run every branch.
        let cost = hybrid.cycle().iter().map(|step| f64::from(step.power()).log2()).sum();
        Self { glsl, numbers: Vec::new(), cost }
    }

    fn of_typed(typed: &Typed, location: &Location, scene: &Scene, channels: Channels) -> Option<Self> {
        let kernel = Kernel::new(typed, location, &scene.frame, channels);
        if kernel.program.nodes.len() > MOST_NODES || !kernel.suits_float32(scene.limit.iterations) {
            return None;
        }
        let written = kernel.glsl(Float::Single);
        let mut numbers: Vec<_> = written.numbers.iter().map(|number| *number as f32).collect();
        numbers.resize(numbers.len().next_multiple_of(4), 0.0);
        let glsl = format!(
            "uniform vec4 numbers[{}];\n#define TYPED_NUMBER(index) numbers[(index) / 4][(index) - (index) / 4 * 4]\n{}",
            numbers.len() / 4,
            written.text,
        );
        Some(Self { glsl, numbers, cost: kernel.cost().max(1.0) })
    }
}
