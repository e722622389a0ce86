//! Which scenes a device can draw exactly. The CPU draws the others.

use cardioid_core::bilinear::{Plan, SHORTEST_BLOCK};
use cardioid_core::channel::Carried;

use super::plan::Stage;
use super::{Device, typed};
use crate::iterate::Scene;
use crate::iterate::scene::Method;

/// A skew costs as many bits as its stretch has. Derivatives are float32, and may lose these.
const MOST_STRETCH_OF_DERIVATIVES: f64 = (1 << 14) as f64;
const MOST_STRETCH_IN_DOUBLE_SINGLE: f64 = (1 << 16) as f64;

pub(super) fn is_within_reach(device: &Device, scene: &Scene) -> bool {
    let stretch = scene.frame.skew.stretch;
    (device.with_f64 || stretch <= MOST_STRETCH_IN_DOUBLE_SINGLE)
        && (!Carried::by(scene.channels).contains(Carried::Derivative) || stretch <= MOST_STRETCH_OF_DERIVATIVES)
        && !matches!(&scene.method, Method::Bilinear(plan) if !device.can_hold(largest_table(plan)))
        && !matches!(&scene.method, Method::Typed(plan) if !typed::is_suited(device, scene, plan))
}

/// In bytes. A step has a record for its station and one for each fold, and a share of the blocks.
fn largest_table(plan: &Plan) -> usize {
    let tracks = plan.tracks.iter().chain(plan.first_offset().map(|first| first.track));
    let bytes = tracks.map(|track| {
        let (blocks, folds) =
            (2 * track.length / SHORTEST_BLOCK, track.stations.list[track.length].first_fold as usize);
        (16 * (track.length + folds + 4 * blocks)).max(blocks * size_of::<Stage>())
    });
    bytes.sum()
}
