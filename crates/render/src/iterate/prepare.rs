//! Makes a [`Scene`] of a location: its plan, its limit and its bulbs.

use std::sync::Arc;

use cardioid_core::channel::Channels;
use cardioid_core::formula::Formula;
use cardioid_core::frame::{Frame, Size};
use cardioid_core::location::{Location, MAX_ITERATIONS};
use cardioid_core::orbit::References;
use cardioid_core::task::{Cancelled, Task};
use cardioid_core::{bilinear, skip};

use super::bulb_map::Bulbs;
use super::scene::Method;
use super::{Effort, Ending, Limit, Scene, automatic, typed};

impl Scene {
    /// Computes what is missing from `references`, and settles automatic iterations with all the effort they need.
    pub fn prepare(
        location: &Location,
        size: Size,
        channels: Channels,
        references: &mut References,
        task: &Task,
    ) -> Result<Self, Cancelled> {
        let mut effort = Effort::Quick;
        loop {
            let scene = Self::with_effort(location, size, channels, effort, references, task)?;
            match effort.next() {
                Some(next) if scene.limit.is_spent() => effort = next,
                _ => return Ok(scene),
            }
        }
    }

    /// For a picture that is wanted early. While its limit [is spent](Limit::is_spent), the next effort may raise it.
    pub fn with_effort(
        location: &Location,
        size: Size,
        channels: Channels,
        effort: Effort,
        references: &mut References,
        task: &Task,
    ) -> Result<Self, Cancelled> {
        let patience = effort.patience(&Frame::new(location, size));
        let highest = Limit { ending: Ending::Settled, patience, ..Limit::given(MAX_ITERATIONS) };
        let limit = location.iterations.map_or(highest, Limit::given);
        let mut scene = Self::with_limit(location, size, channels, limit, references, task)?;
        if location.iterations.is_none() {
            scene.limit = automatic::limit(location, &scene, effort, task)?;
        }
        Ok(scene)
    }

    /// With the limit that an earlier scene of the same view was given.
    pub fn with_limit(
        location: &Location,
        size: Size,
        channels: Channels,
        limit: Limit,
        references: &mut References,
        task: &Task,
    ) -> Result<Self, Cancelled> {
        let (frame, length) = (Frame::new(location, size), limit.length());
        let method = match (&location.formula, location.formula.hybrid()) {
            (_, Some(hybrid)) if hybrid.is_quadratic() => {
                Method::Jumps(skip::Plan::new(location, &frame, length, channels, references, task)?.into())
            }
            (Formula::BuiltIn(hybrid), _) | (_, Some(hybrid)) => Method::Bilinear(
                bilinear::Plan::new(hybrid, location, &frame, length, channels, references, task)?.into(),
            ),
            (Formula::Typed(typed), None) => Method::Typed(typed::Plan::new(typed, location, &frame, channels).into()),
        };
        let reach = method.reach();
        let limit = Limit { iterations: limit.iterations.min(reach), ceiling: limit.ceiling.min(reach), ..limit };
        let (centre, set) = (location.centre().to_wide().to_complex(), location.set);
        let (bulbs, identity) = (Bulbs::default(), Arc::default());
        let mut scene = Self { frame, limit, channels, method, bulbs, centre, set, identity };
        if let Some(jumps) = scene.jumps() {
            scene.bulbs = Bulbs::find(&jumps, task)?;
        }
        Ok(scene)
    }
}
