//! Typed formulas on a device with f64. They have no double-single functions, so any other leaves them to the CPU.

use cardioid_core::channel::Channels;
use cardioid_core::number::Complex64;

use super::plan::{Parameters, Stage, Tables};
use super::{Device, Layout, Shape, Source};
use crate::iterate::Scene;
use crate::iterate::typed::Plan;

/// More would not fit the memory that a batch allows for a sample.
const MOST_STATES: usize = 24;
/// In plain steps. A driver takes many seconds to compile more.
const MOST_COST: f64 = 400.0;
/// What a plain step's worth of a formula takes from a thread's budget.
const STEP_WORK: f64 = 2.0;

/// Only the CPU reads the inside's cycles.
pub fn is_suited(device: &Device, scene: &Scene, plan: &Plan) -> bool {
    let program = &plan.kernel.program;
    device.with_f64
        && !scene.needs_cycles()
        && program.cost(&program.begin) + program.cost(&program.step) <= MOST_COST
        && plan.glsl().states <= MOST_STATES
}

/// The size of the shader's `State`.
pub fn state_bytes(plan: &Plan) -> usize {
    size_of::<f64>() * (2 + plan.glsl().states)
}

pub fn source(plan: &Plan, channels: Channels) -> Source {
    let writes = plan.kernel.channels.iter().filter_map(|(channel, _)| {
        let word = Shape::word_of(channels, *channel)?;
        Some(format!("results[result + {word}u] = floatBitsToUint(float(typed_{channel:?})); "))
    });
    Layout::declare(Shape::declare(Source::new()))
        .define("WITH_F64", 1)
        .define("STATES", plan.glsl().states)
        .define("WRITE_CHANNELS", writes.collect::<String>())
        .members::<Parameters>()
        .members::<Stage>()
        .text(include_str!("../../../../../shaders/compute/inputs.glsl"))
        .text(include_str!("../../../../../shaders/compute/real.glsl"))
        .text(include_str!("../../../../../shaders/compute/typed_inputs.glsl"))
        .text(&plan.glsl().text)
        .text(include_str!("../../../../../shaders/compute/batch.glsl"))
        .text(include_str!("../../../../../shaders/compute/typed.glsl"))
}

pub fn tables(scene: &Scene, plan: &Plan) -> Tables {
    let ([middle, ..], [share, floor]) = (scene.axes(), plan.kernel.tolerance);
    let own = plan.glsl().numbers.iter().map(Complex64::from);
    let numbers = [-middle, Complex64::new(share, floor)].into_iter().chain(own).collect();
    Tables {
        stages: vec![bytemuck::Zeroable::zeroed()],
        numbers,
        lookup: vec![(STEP_WORK * plan.kernel.cost()) as u32],
    }
}

#[cfg(test)]
#[path = "../../../tests/typed/formulas.rs"]
mod formulas;

#[cfg(test)]
mod tests {
    use cardioid_core::channel::Channel;
    use cardioid_core::frame::Size;
    use cardioid_core::location::Location;
    use cardioid_core::orbit::References;
    use cardioid_core::task::Task;
    use cardioid_core::typed::{Recipe, Typed};

    use super::*;
    use crate::iterate::scene::Method;

    /// Metal has no f64, so it is never given this kernel.
    #[test]
    fn the_kernel_lays_out_data_as_the_host_does_and_translates_to_hlsl() {
        let choices = [Channels::EMPTY, Channel::Distance.into(), Channels::ALL];
        for (text, channels) in formulas::FORMULAS.into_iter().flat_map(|text| choices.map(|channels| (text, channels)))
        {
            let formula = Typed::new(Recipe { general: true, ..Recipe::of(text) }).unwrap().into();
            let location = Location { formula, iterations: Some(50), ..Location::default() };
            let size = Size { width: 8, height: 8 };
            let scene =
                Scene::prepare(&location, size, channels, &mut References::default(), &Task::default()).unwrap();
            let Method::Typed(plan) = &scene.method else { panic!("{text} is not on the general path") };
            let source = source(plan, scene.channels);
            source.assert_lays_out::<Stage>();
            source.assert_lays_out::<Parameters>();
            assert_eq!(source.layout("State").1, state_bytes(plan), "{text}");
            source.assert_translates_to_metal_and_hlsl(true);
        }
    }
}
