//! Fits a look to the samples of a view.

use cardioid_core::channel::Channel;
use cardioid_core::look::{Curve, Knots, Look, Source, Spread};
use cardioid_core::task::{Cancelled, Task};

use super::layer::SMALLEST;
use super::source;
use crate::iterate::{Field, Points, Renderer, Samples, Scene};

/// The probe for a fit has about this many samples.
const PROBE_SAMPLES: u64 = 2048;
/// A view's detail is this share of its samples: those whose distance from the set is most like a pixel. Farther ones
/// are empty ground, and nearer ones are rings too fine to make out.
const DETAIL_SHARE: f64 = 0.35;

/// The escape times that the base coat is fitted to, from samples spread evenly over a view.
///
/// A layered look that knows distances leaves out the rings around the detail, which its layers and light show.
pub fn spread(look: &Look, samples: Samples) -> Option<Spread> {
    let distances = samples.plane(Channel::Distance);
    if !look.is_layered() || !look.channels().contains(Channel::Distance) || distances.is_empty() {
        return Spread::of(samples.smooth.iter().copied());
    }
    let mut escaped: Vec<_> = distances.iter().zip(samples.smooth).filter(|(_, smooth)| smooth.is_finite()).collect();
    let unlikeness = |distance: &f32| distance.max(distance.recip());
    escaped.sort_by(|one, other| unlikeness(one.0).total_cmp(&unlikeness(other.0)));
    let detail = &escaped[..(DETAIL_SHARE * escaped.len() as f64) as usize];
    Spread::of(detail.iter().map(|(_, smooth)| **smooth)).or_else(|| Spread::of(samples.smooth.iter().copied()))
}

fn knots(source: Source, samples: Samples) -> Option<Knots> {
    source.channel().is_none_or(|channel| !samples.plane(channel).is_empty()).then_some(())?;
    let mut values = vec![0.0; samples.smooth.len()];
    source::read(source, &samples, &mut values);
    let value = |index: usize| match source {
        _ if source.is_time() => source::time(source, &samples, index),
        _ if source.is_distance() => values[index].max(SMALLEST).log2().into(),
        _ => values[index].into(),
    };
    let known = (0..values.len()).filter(|index| source::is_known(source.is_inside(), &samples, *index));
    let values = known.map(value).collect();
    if source == Source::Distance { Knots::of_distances(values) } else { Knots::of(values) }
}

/// Lets the knots of a look's equalised layers follow a view, if its fit is automatic. Those that are missing are
/// made in any case.
pub fn follow_knots(look: &mut Look, samples: Samples) {
    for layer in look.layers.iter_mut().filter(|layer| layer.curve == Curve::Equalised) {
        if let Some(ideal) = knots(layer.source, samples).filter(|_| look.auto_fit || layer.knots.is_none()) {
            layer.knots = Some(layer.knots.map_or(ideal, |knots| knots.following(ideal)));
        }
    }
}

/// Samples from all over a view, enough for a fit.
pub fn probe_view(scene: &Scene, renderer: &Renderer, task: &Task) -> Result<Field, Cancelled> {
    let mut field = Field::default();
    renderer.sample(scene, Points::spread_over(scene.frame.size, PROBE_SAMPLES), &mut field, task).map(|()| field)
}

fn lacks_fit(look: &Look) -> bool {
    look.auto_fit && look.fit.is_none()
}

fn lacks_knots(look: &Look) -> bool {
    look.layers.iter().any(|layer| layer.curve == Curve::Equalised && layer.knots.is_none())
}

/// Gives a look the fits that it lacks.
pub fn fit_to_samples(look: &mut Look, samples: Samples) {
    if lacks_fit(look) {
        look.follow(spread(look, samples));
    }
    if lacks_knots(look) {
        follow_knots(look, samples);
    }
}

/// Probes the scene for the fits that a look lacks.
pub fn fit_to_view(look: &mut Look, scene: &Scene, renderer: &Renderer, task: &Task) -> Result<(), Cancelled> {
    if lacks_fit(look) || lacks_knots(look) {
        fit_to_samples(look, probe_view(scene, renderer, task)?.all());
    }
    Ok(())
}
