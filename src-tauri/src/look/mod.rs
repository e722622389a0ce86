//! The commands behind the live view's colours.

pub mod palettes;

use cardioid_core::look::{Fit, Look, Palette, Spread};
use cardioid_render::colour::{self, Uniforms};
use serde::Serialize;
use specta::Type;

use crate::error::{Error, Result};
use crate::ipc::Bytes;

/// Every WebGL device allows a texture this wide.
const TEXTURE_WIDTH: usize = 2048;
const EASING_STEPS: u32 = 16;

#[tauri::command]
#[specta::specta]
pub fn colour_uniforms(look: Look) -> Result<Uniforms> {
    look.validate().map_err(Error::invalid)?;
    Ok(Uniforms::new(&look))
}

/// One row of RGBA8 texels.
#[tauri::command]
#[specta::specta]
pub fn palette_texture(palette: Palette) -> Result<Bytes> {
    palette.validate().map_err(Error::invalid)?;
    Ok(Bytes(colour::palette_texture(&palette, TEXTURE_WIDTH)))
}

#[derive(Serialize, Type)]
pub struct Refit {
    fit: Fit,
    /// The way there, ending with the new fit's own.
    steps: Vec<Uniforms>,
}

/// The fit that follows a view with these escape times, if it differs visibly from the look's own.
#[tauri::command]
#[specta::specta]
pub fn follow_fit(look: Look, escape_times: Vec<f64>) -> Option<Refit> {
    let spread = Spread::of(escape_times).filter(|_| look.auto_fit)?;
    let fits = match look.fit {
        Some(fit) => fit.easing(spread, EASING_STEPS),
        None => vec![Fit::new(spread)],
    };
    let steps = fits.iter().map(|&fit| Uniforms::new(&Look { fit: Some(fit), ..look.clone() })).collect();
    Some(Refit { fit: *fits.last()?, steps })
}
