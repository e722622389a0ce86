//! What the About panel says of this build and this device.

use cardioid_render::iterate::{Backend, Renderer};
use serde::Serialize;
use specta::Type;

use crate::error::Result;

#[derive(Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct About {
    version: &'static str,
    system: String,
    pub processor: String,
    data_folder: String,
    /// `None` if it could not be opened.
    log_file: Option<String>,
}

impl About {
    pub fn new(system: String, data_folder: String, log_file: Option<String>) -> Result<Self> {
        let processor = Renderer::new(Backend::Cpu)?.describe();
        Ok(Self { version: env!("CARGO_PKG_VERSION"), system, processor, data_folder, log_file })
    }
}
