//! The values that a layer reads, a run of samples at a time.

use cardioid_core::channel::Channel;
use cardioid_core::look::Source;

use crate::iterate::Samples;

/// The value of a count of steps, which must stay in an `f64`.
#[inline(always)]
pub fn time(source: Source, samples: &Samples, index: usize) -> f64 {
    let smooth = samples.smooth[index];
    match source {
        Source::Bands => smooth.floor(),
        Source::PlainCount => (smooth - f64::from(samples.get(Channel::Overshoot, index))).round_ties_even(),
        _ => smooth,
    }
}

/// Fills `values`, which is as long as the samples.
#[inline(always)]
pub fn read(source: Source, samples: &Samples, values: &mut [f32]) {
    let plane = source.channel().map_or(&[][..], |channel| samples.plane(channel));
    match source {
        _ if source.is_time() => {
            (0..values.len()).for_each(|index| values[index] = time(source, samples, index) as f32)
        }
        Source::Decomposition => {
            values.iter_mut().zip(plane).for_each(|(value, angle)| *value = f32::from(*angle >= 0.5))
        }
        Source::FieldLines => {
            for ((value, angle), smooth) in values.iter_mut().zip(plane).zip(samples.smooth) {
                // A step doubles the angle. Across a band the line's share of it doubles too, so the bands' lines join.
                *value = (angle - angle.round_ties_even()).abs() * (1.0 + (smooth - smooth.floor()) as f32);
            }
        }
        _ => values[..plane.len()].copy_from_slice(plane),
    }
}

/// Whether the source says anything of this sample.
#[inline(always)]
pub fn is_known(is_inside: bool, samples: &Samples, index: usize) -> bool {
    let has_escaped = samples.smooth[index].is_finite();
    if is_inside { !has_escaped && samples.get(Channel::Period, index) > 0.0 } else { has_escaped }
}
