//! The shaders that iterate samples, and mark and amend their results.

use cardioid_core::bilinear::{GUARD_EXPONENT, SHORTEST_BLOCK, STAGE_BITS};
use cardioid_core::channel::{BEYOND_NORM, Carried, Channels};
use cardioid_core::formula::{Hybrid, glsl_of_quadratic};
use cardioid_core::tail;

use super::plan::{Parameters, Stage};
use super::{Layout, Shape, Source, shared_struct};
use crate::iterate::Scene;
use crate::iterate::measure::DIGEST_WEIGHT;
use crate::iterate::scene::Method;

/// A thread's two bits say whether its sample must go on, or has reached the limit.
pub const MARKS_IN_WORD: usize = 16;
pub const PENDING_MARK: u32 = 1;
pub const UNFINISHED_MARK: u32 = 2;

/// What the iterating shader is compiled for.
#[derive(Clone, Copy)]
pub struct Variant<'a> {
    /// None for z² + c.
    hybrid: Option<&'a Hybrid>,
    channels: Channels,
}

impl<'a> Variant<'a> {
    pub fn of(scene: &'a Scene) -> Self {
        let hybrid = match &scene.method {
            Method::Jumps(_) | Method::Typed(_) => None,
            Method::Bilinear(plan) => Some(&plan.hybrid),
        };
        Self { hybrid, channels: scene.channels }
    }

    fn has_trail(self) -> bool {
        !(Carried::by(self.channels) & !(Carried::Derivative | Carried::StripeAverage)).is_empty()
    }

    /// The size of the shader's `State`.
    pub fn state_bytes(self) -> usize {
        (if self.hybrid.is_some() { 80 } else { 48 }) + if self.has_trail() { 48 } else { 0 }
    }

    pub fn source(self, with_f64: bool) -> Source {
        let carries = |carried| u8::from(Carried::by(self.channels).contains(carried));
        let common = Layout::declare(Shape::declare_words(Shape::declare(Source::new()), self.channels))
            .define("WITH_F64", u8::from(with_f64))
            .define("WITH_DERIVATIVE", carries(Carried::Derivative))
            .define("WITH_STRIPES", carries(Carried::StripeAverage))
            .define("WITH_TRAIL", u8::from(self.has_trail()))
            .define("WITH_SHAPE_AVERAGES", carries(Carried::ShapeAverages))
            .define("WITH_TRAPS", carries(Carried::Traps))
            .define("WITH_STEPS_BEYOND", carries(Carried::StepsBeyond))
            .define("WITH_NEAREST_PASS", carries(Carried::NearestPass))
            .members::<Parameters>()
            .members::<Stage>()
            .float("DIGEST_WEIGHT", DIGEST_WEIGHT)
            .float("BEYOND_NORM", BEYOND_NORM)
            .float("MEMORY", tail::MEMORY)
            .float("SOFTNESS", tail::SOFTNESS)
            .float("TURN_SOFTNESS", tail::TURN_SOFTNESS)
            .float("TRAP_FADE", tail::TRAP_FADE)
            .float("TRAP_BOWL", tail::TRAP_BOWL)
            .float("FARTHEST_TRAP", tail::FARTHEST_TRAP)
            .text(&glsl_of_quadratic())
            .text(include_str!("../../../../../shaders/compute/inputs.glsl"))
            .text(include_str!("../../../../../shaders/complex.glsl"))
            .text(include_str!("../../../../../shaders/double_single.glsl"))
            .text(include_str!("../../../../../shaders/compute/real.glsl"))
            .text(include_str!("../../../../../shaders/compute/trail.glsl"))
            .text(include_str!("../../../../../shaders/compute/method.glsl"));
        let with_method = match self.hybrid {
            None => common.text(include_str!("../../../../../shaders/compute/jumps.glsl")),
            Some(hybrid) => common
                .whole("SHORTEST_BLOCK", SHORTEST_BLOCK as u32)
                .define("STAGE_BITS", STAGE_BITS)
                .define("TOP_SIZE", format_args!("({GUARD_EXPONENT})"))
                .text(include_str!("../../../../../shaders/compute/opcodes.glsl"))
                .text(&[hybrid.glsl_phases(), hybrid.glsl_raising("Tangent"), hybrid.glsl_raising("Offset")].concat())
                .text(include_str!("../../../../../shaders/compute/bilinear.glsl")),
        };
        with_method
            .text(include_str!("../../../../../shaders/compute/batch.glsl"))
            .text(include_str!("../../../../../shaders/compute/iterate.glsl"))
    }
}

pub fn marking_source() -> Source {
    Shape::declare(Source::new())
        .members::<Parameters>()
        .whole("MARKS_IN_WORD", MARKS_IN_WORD as u32)
        .whole("PENDING_MARK", PENDING_MARK)
        .whole("UNFINISHED_MARK", UNFINISHED_MARK)
        .text(include_str!("../../../../../shaders/compute/mark.glsl"))
}

shared_struct!(Amending {
    pub samples: u32,
    pub result_words: u32,
});

pub fn amending_source() -> Source {
    Source::new().members::<Amending>().text(include_str!("../../../../../shaders/compute/amend.glsl"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn kernels_lay_out_data_as_the_host_does_and_translate_to_metal_and_hlsl() {
        let hybrid: Hybrid = "burning-ship:3,negx negy sqr rot{30} add".parse().unwrap();
        for channels in Channels::ALL.iter().map(Channels::from).chain([Channels::EMPTY, Channels::ALL]) {
            for (with_f64, hybrid) in [(false, None), (true, None), (false, Some(&hybrid)), (true, Some(&hybrid))] {
                let variant = Variant { hybrid, channels };
                let source = variant.source(with_f64);
                source.assert_lays_out::<Stage>();
                source.assert_lays_out::<Parameters>();
                assert!(source.layout("State").1 <= variant.state_bytes());
                source.assert_translates_to_metal_and_hlsl(with_f64);
            }
        }
        marking_source().assert_translates_to_metal_and_hlsl(false);
        amending_source().assert_lays_out::<Amending>();
        amending_source().assert_translates_to_metal_and_hlsl(false);
    }
}
