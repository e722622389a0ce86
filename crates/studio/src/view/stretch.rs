//! Finds the skew that makes the view's shapes round.

use std::sync::Arc;

use cardioid_core::channel::Channels;
use cardioid_core::number::Complex64;
use cardioid_core::orbit::Suitability;
use cardioid_core::skew::Skew;
use cardioid_core::task::{Cancelled, Task};
use cardioid_render::iterate::{Effort, Scene};
use serde::{Deserialize, Serialize};

use super::LiveView;
use crate::error::{Error, Result};
use crate::explorer::{ViewChange, Viewport};
use crate::shell::Desk;
use crate::work::{Job, Workshop};

/// A change of skew that moves no point by more than this share of its way from the centre.
const UNNOTICED: f64 = 0.01;

#[derive(Serialize, Deserialize)]
pub(crate) struct Unskewing(Viewport);

impl Job for Unskewing {
    type Answer = Skew;

    fn run(self, workshop: &Workshop, task: &Task) -> Result<Skew> {
        let Viewport { location, size } = &self.0;
        let mut cached = workshop.orbits.open(location, &self.0.frame(), Suitability::Distant);
        let scene = Scene::with_effort(location, *size, Channels::EMPTY, Effort::Quick, &mut cached.references, task);
        cached.keep();
        Ok(scene?.unskewed(task)?)
    }
}

impl LiveView {
    /// Returns whether there was a stretch to undo. It is cancelled if the view goes elsewhere meanwhile.
    pub async fn undo_stretch(self: &Arc<Self>) -> Result<bool> {
        let (viewport, task) = self.begin_errand();
        let before = viewport.location.skew;
        let skew = self.crew.run(Desk::Search, Unskewing(viewport), &task).await?;
        let moves = |axis: &Complex64| (skew.undo(before.apply(*axis)) - axis).norm() > UNNOTICED;
        if ![Complex64::ONE, Complex64::I].iter().any(moves) {
            return Ok(false);
        }
        self.steer(|explorer| {
            task.check()?;
            // Another view has another stretch.
            if explorer.errand.is_view_moved {
                return Err(Cancelled.into());
            }
            explorer.apply(ViewChange::Skew(skew)).map_err(Error::invalid)?;
            Ok(true)
        })
    }
}
