//! How a field of escape times is coloured.

use serde::{Deserialize, Serialize};
use specta::Type;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Type)]
pub struct Look {
    pub hue: f64,
}

impl Look {
    pub fn validate(&self) -> Result<(), String> {
        if self.hue.is_finite() { Ok(()) } else { Err("the hue must be a finite number".into()) }
    }
}
