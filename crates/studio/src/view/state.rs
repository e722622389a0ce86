//! What the UI is told after each change of the view.

use cardioid_core::channel::Channel;
use cardioid_core::frame::Size;
use cardioid_core::location::Location;
use cardioid_core::look::Layer;
use cardioid_core::number::Decimal;
use serde::Serialize;
use specta::Type;

use crate::explorer::{Explorer, ScreenTransform, ViewSettings, Viewport, ZoomLimit};
use crate::formula::FormulaOutline;

#[derive(Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct ViewState {
    pub location: Location,
    pub formula: FormulaOutline,
    /// Whether the formula is usually shown mirrored.
    pub usual_mirror: bool,
    pub size: Size,
    pub settings: ViewSettings,
    /// Of the screen, in the plane.
    pub width: Decimal,
    /// The magnification from home.
    pub zoom: Decimal,
    /// The base-10 logarithm of the zoom.
    pub depth: f64,
    pub can_back: bool,
    pub can_forward: bool,
    pub can_undo_look: bool,
    pub can_redo_look: bool,
    pub limit: Option<ZoomLimit>,
    /// The least and the greatest scale that a gesture could apply now.
    pub zoom_room: [f64; 2],
    /// A view that crashed an earlier run.
    pub offered: Option<Location>,
    pub undrawn: bool,
    pub flying: bool,
    /// What the look reads beside escape times.
    pub channels: Vec<Channel>,
    /// The place of the top layer that hides most of the base coat.
    pub covering_layer: Option<u32>,
    /// Whether anything but the look differs from the previous answer.
    pub moved: bool,
    /// Where the previous answer's picture lies now, if it is of any use.
    pub motion: Option<ScreenTransform>,
    pub notice: Option<String>,
    /// What was left out of a pasted place.
    pub notes: Vec<String>,
}

impl ViewState {
    pub(super) fn new(explorer: &Explorer, mut earlier: Viewport, notice: Option<String>, notes: Vec<String>) -> Self {
        let viewport = explorer.viewport.clone();
        earlier.location.look = viewport.location.look.clone();
        let width = viewport.width();
        let [most, least] = explorer.span_limits().map(|limit| (width.to_wide() / limit.to_wide()).to_f64());
        Self {
            formula: FormulaOutline::of(&viewport.location.formula),
            usual_mirror: explorer.usual_mirror,
            size: viewport.size,
            settings: explorer.settings,
            width,
            zoom: viewport.zoom(),
            depth: viewport.depth(),
            can_back: explorer.history.can_go_back(),
            can_forward: explorer.history.can_go_forward(),
            can_undo_look: explorer.looks.history.can_go_back(),
            can_redo_look: explorer.looks.history.can_go_forward(),
            limit: explorer.limit(),
            zoom_room: [least.clamp(1e-30, 1.0), most.clamp(1.0, 1e30)],
            offered: explorer.offered.clone(),
            undrawn: explorer.undrawn,
            flying: explorer.flight.is_some(),
            channels: viewport.location.look.channels().iter().collect(),
            covering_layer: viewport.location.look.layers.iter().rposition(Layer::covers).map(|place| place as u32),
            moved: viewport != earlier,
            motion: viewport.motion_from(&earlier),
            notice,
            notes,
            location: viewport.location,
        }
    }
}
