//! Tells a view whose orbits are chaotic from one whose orbits are only slow.

use cardioid_core::bilinear::Sample;
use cardioid_core::task::{Cancelled, Task};

use crate::iterate::scene::Method;
use crate::iterate::{Points, Scene};

const SAMPLES: u64 = 16;
const MOST_STOPS: usize = 1 << 17;

/// Whether most samples' derivatives overflow. More steps could then show nothing but noise.
pub(super) fn fills(scene: &Scene, task: &Task) -> Result<bool, Cancelled> {
    let Method::Bilinear(plan) = &scene.method else { return Ok(false) };
    let (points, [_, right, _], mut chaotic) = (Points::spread_over(scene.frame.size, SAMPLES), scene.axes(), 0);
    for index in 0..points.count() {
        task.check()?;
        let mut sample = Sample::start(plan, scene.offset(points.position(index)), [right]);
        let mut stops = (0..MOST_STOPS).map_while(|_| {
            sample.advance(plan);
            (!sample.has_escaped() && sample.count < plan.reach).then(|| sample.z.derivatives[0].norm())
        });
        chaotic += usize::from(stops.any(|norm| !norm.is_finite()));
    }
    Ok(2 * chaotic > points.count())
}
