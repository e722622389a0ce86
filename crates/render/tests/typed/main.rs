//! The fields of typed formulas.

mod channels;
mod engines;
mod formulas;

use cardioid_core::channel::Channels;
use cardioid_core::formula::Formula;
use cardioid_core::frame::Size;
use cardioid_core::location::{Location, Set};
use cardioid_core::orbit::References;
use cardioid_core::task::Task;
use cardioid_core::typed::{Recipe, Typed};
use cardioid_render::iterate::{Backend, Field, Points, Renderer, Scene};
use formulas::NEWTON;

const SIZE: Size = Size { width: 60, height: 40 };
const LIMIT: u64 = 150;

/// On the general path, whatever it is.
fn general(source: &str) -> Formula {
    Typed::new(Recipe { general: true, ..Recipe::of(source) }).unwrap().into()
}

fn home(formula: Formula, set: Set) -> Location {
    Location { formula, iterations: Some(LIMIT), rotation: 20.0, ..Location::home(set) }
}

fn sample(renderer: &Renderer, location: &Location, channels: Channels, points: Points) -> Field {
    let (task, mut field) = (Task::default(), Field::default());
    let scene = Scene::prepare(location, SIZE, channels, &mut References::default(), &task).unwrap();
    renderer.sample(&scene, points, &mut field, &task).unwrap();
    field
}

fn cpu() -> Renderer {
    Renderer::new(Backend::Cpu).unwrap()
}

fn picture(renderer: &Renderer, location: &Location, channels: Channels) -> Field {
    sample(renderer, location, channels, Points::pixels(0, 0, SIZE.width, SIZE.height))
}

/// The centres of the pixels, in order.
fn centres() -> impl Iterator<Item = [f64; 2]> {
    (0..SIZE.height).flat_map(|y| (0..SIZE.width).map(move |x| [f64::from(x) + 0.5, f64::from(y) + 0.5]))
}

/// The share of samples in which two fields differ, in their escape time or outside in a channel.
fn differing(first: &Field, second: &Field, channels: Channels, tolerance: f64) -> f64 {
    let is_near = |a: f64, b: f64| (a - b).abs() <= tolerance * a.abs().max(1.0);
    let is_same = |index: &usize| {
        let (a, b) = (first.smooth[*index], second.smooth[*index]);
        let value = |field: &Field, channel| f64::from(field.all().get(channel, *index));
        !a.is_finite() && !b.is_finite()
            || a.is_finite()
                && is_near(a, b)
                && channels.iter().all(|one| is_near(value(first, one), value(second, one)))
    };
    (0..first.smooth.len()).filter(|index| !is_same(index)).count() as f64 / first.smooth.len() as f64
}
