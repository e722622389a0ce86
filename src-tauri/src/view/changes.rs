//! The one command through which the UI changes the view.

use cardioid_core::frame::Size;
use cardioid_core::location::{Location, Point};
use cardioid_core::view::{Change, Motion, ViewSettings, ZoomLimit};
use cardioid_render::colour;
use serde::{Deserialize, Serialize};
use specta::Type;
use tauri::AppHandle;

use super::{saving, view};
use crate::error::{Error, Result};

/// Something other than the UI changed the view. The UI then asks for it, so that its answers stay in order.
#[derive(Clone, Serialize, Deserialize, Type, tauri_specta::Event)]
pub struct ViewChanged;

#[derive(Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct ViewState {
    location: Location,
    size: Size,
    settings: ViewSettings,
    /// The base-10 logarithm of the magnification from home.
    depth: f64,
    can_back: bool,
    can_forward: bool,
    limit: Option<ZoomLimit>,
    /// The least and the greatest scale that a gesture could apply now.
    zoom_room: [f64; 2],
    /// A view that crashed an earlier run.
    offered: Option<Location>,
    undrawn: bool,
    flying: bool,
    /// How many levels of shading planes the look needs.
    planes: u8,
    /// Whether anything but the look differs from the previous answer.
    moved: bool,
    /// Where the previous answer's picture lies now, if it is of any use.
    motion: Option<Motion>,
    notice: Option<String>,
}

#[tauri::command]
#[specta::specta]
pub fn change_view(app: AppHandle, change: Change) -> Result<ViewState> {
    let mut view = view(&app);
    view.explorer.apply(change).map_err(Error::invalid)?;
    saving::soon(&app);

    let viewport = view.explorer.viewport.clone();
    let mut earlier = std::mem::replace(&mut view.told, viewport.clone());
    earlier.location.look = viewport.location.look.clone();
    let notice = view.notice.take();
    let explorer = &view.explorer;
    let span = viewport.filling_screen().span.to_wide();
    let [most, least] = explorer.span_limits().map(|limit| (span / limit.to_wide()).to_f64());
    Ok(ViewState {
        size: viewport.size,
        settings: explorer.settings,
        depth: viewport.depth(),
        can_back: explorer.history.can_go_back(),
        can_forward: explorer.history.can_go_forward(),
        limit: explorer.limit(),
        zoom_room: [least.clamp(1e-30, 1.0), most.clamp(1.0, 1e30)],
        offered: explorer.offered.clone(),
        undrawn: explorer.undrawn,
        flying: explorer.flight.is_some(),
        planes: colour::planes(&viewport.location.look) as u8,
        moved: viewport != earlier,
        motion: viewport.motion_from(&earlier),
        notice,
        location: viewport.location,
    })
}

/// The number under a position in device pixels, with every digit.
#[tauri::command]
#[specta::specta]
pub fn locate(app: AppHandle, position: [f64; 2]) -> Point {
    view(&app).explorer.viewport.point_at(position)
}
