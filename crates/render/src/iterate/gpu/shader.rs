//! The shaders that iterate samples, and mark and amend their results.

use cardioid_core::channel::{BEYOND_NORM, Carried, Channels};
use cardioid_core::formula::Quadratic;
use cardioid_core::tail;

use super::plan::{Parameters, Stage};
use super::{Layout, Shape, Source, shared_struct};
use crate::iterate::Scene;
use crate::iterate::measure::DIGEST_WEIGHT;

/// A thread's two bits say whether its sample must go on, or has reached the limit.
pub const MARKS_IN_WORD: usize = 16;
pub const PENDING_MARK: u32 = 1;
pub const UNFINISHED_MARK: u32 = 2;

/// What the iterating shader is compiled for.
#[derive(Clone, Copy)]
pub struct Variant {
    formula: Quadratic,
    channels: Channels,
}

impl Variant {
    pub fn of(scene: &Scene) -> Self {
        Self { formula: Quadratic, channels: scene.channels }
    }

    fn has_trail(self) -> bool {
        !(Carried::by(self.channels) & !(Carried::Derivative | Carried::StripeAverage)).is_empty()
    }

    /// The size of the shader's `State`.
    pub fn state_bytes(self) -> usize {
        if self.has_trail() { 96 } else { 48 }
    }

    pub fn source(self, with_f64: bool) -> Source {
        let carries = |carried| u8::from(Carried::by(self.channels).contains(carried));
        Layout::declare(Shape::declare_words(Shape::declare(Source::new()), self.channels))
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
            .text(&self.formula.glsl())
            .text(include_str!("../../../../../shaders/compute/inputs.glsl"))
            .text(include_str!("../../../../../shaders/complex.glsl"))
            .text(include_str!("../../../../../shaders/double_single.glsl"))
            .text(include_str!("../../../../../shaders/compute/real.glsl"))
            .text(include_str!("../../../../../shaders/compute/trail.glsl"))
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
        for channels in Channels::ALL.iter().map(Channels::from).chain([Channels::EMPTY, Channels::ALL]) {
            for with_f64 in [false, true] {
                let variant = Variant { formula: Quadratic, channels };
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
