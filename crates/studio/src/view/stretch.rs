//! Finds the skew that makes the view's shapes round.

use std::sync::Arc;

use cardioid_core::channel::Channels;
use cardioid_core::frame::Frame;
use cardioid_core::number::Complex64;
use cardioid_core::orbit::Suitability;
use cardioid_core::task::Cancelled;
use cardioid_render::iterate::{Effort, Scene};

use super::LiveView;
use crate::error::{Error, Result};
use crate::explorer::{ViewChange, Viewport};

/// A change of skew that moves no point by more than this share of its way from the centre.
const UNNOTICED: f64 = 0.01;

impl LiveView {
    /// Returns whether there was a stretch to undo. It is cancelled if the view goes elsewhere meanwhile.
    pub fn undo_stretch(self: &Arc<Self>) -> Result<bool> {
        let (Viewport { location, size }, task) = self.begin_errand();
        let mut cached = self.shell.orbits().open(&location, &Frame::new(&location, size), Suitability::Distant);
        let scene = Scene::with_effort(&location, size, Channels::EMPTY, Effort::Quick, &mut cached.references, &task);
        cached.keep();
        let skew = scene?.unskewed(&task)?;
        let moves = |axis: &Complex64| (skew.undo(location.skew.apply(*axis)) - axis).norm() > UNNOTICED;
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
