//! The built-in palettes. Stored locations refer to them by name, so a released one never changes.

use std::f64::consts::TAU;

use serde::{Deserialize, Serialize};
use specta::Type;

use super::{Gradient, Rgb};

pub const CLASSIC: &str = "classic";

/// Evenly spaced stops.
const GRADIENTS: [(&str, &[u32]); 14] = [
    ("lapis", &[0x2f66a6, 0x5cacca, 0xe4eee4, 0xf2cb78, 0xcf8244, 0x84a0a4, 0x2c5c98]),
    ("harbour", &[0x06124a, 0x2068c8, 0x9fd4f0, 0xf6fbf4, 0xffc233, 0xd0620a, 0x35101c]),
    ("ember", &[0x14060f, 0x5c0f2b, 0xc22a1f, 0xf7821b, 0xffe08a, 0xfff9e8, 0xd98a4e, 0x59263a]),
    ("glacier", &[0x071a33, 0x12497a, 0x2f93c4, 0x9fe0ee, 0xf7fdff, 0x9db4e0, 0x3f4b96]),
    ("aurora", &[0x0a1033, 0x0d5c75, 0x16c295, 0xc6f7a1, 0xf6e9f5, 0xd067cf, 0x54249c]),
    ("sunset", &[0x1d1147, 0x6a1c81, 0xc73a76, 0xfa7d5e, 0xfed9a0, 0x8fb6d9, 0x35509e]),
    ("forest", &[0x0a1f17, 0x17573a, 0x58a044, 0xcfe07a, 0xfbf6d9, 0xd19a45, 0x6b3a1c]),
    ("lagoon", &[0x04263b, 0x067a8c, 0x3fd6c6, 0xf3fbe3, 0xffb48a, 0xf0565e, 0x6e1f55]),
    ("orchid", &[0x1b0a33, 0x5a2496, 0xb45ad6, 0xffb3dd, 0xfff6f0, 0x8fd6d0, 0x2f6699]),
    ("gold", &[0x120c08, 0x573312, 0xb87c1f, 0xf5cf62, 0xfffbe6, 0xc9a35c, 0x4f3d2b]),
    ("copper", &[0x10201f, 0x1f6b66, 0x7fcdb8, 0xf7f0dc, 0xeba169, 0xb04f26, 0x47190f]),
    ("neon", &[0x0b0221, 0x4d12d9, 0xff2bb1, 0xffe14d, 0x1a0b3d, 0x0a6cff, 0x21f5dc]),
    ("candy", &[0xff8fb3, 0xffd29c, 0xfffbd1, 0x9cebc4, 0x6fb9f5, 0x7a62d1, 0xc774d9]),
    ("ink", &[0xfaf7f0, 0xa9adb3, 0x14161c, 0x8c8a87]),
];

/// Stored as a built-in palette's name, or as a whole gradient.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Type)]
#[serde(untagged)]
pub enum Palette {
    Named(String),
    Custom(Gradient),
}

impl Palette {
    pub fn names() -> impl Iterator<Item = &'static str> {
        [CLASSIC].into_iter().chain(GRADIENTS.iter().map(|(name, _)| *name))
    }

    /// The built-in palette of this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::names().find(|known| known.eq_ignore_ascii_case(name.trim())).map(|known| Self::Named(known.into()))
    }

    /// The stops to start editing from. Those of `classic` only approach its formula.
    pub fn gradient(&self) -> Gradient {
        match self {
            Self::Custom(gradient) => gradient.clone(),
            Self::Named(name) => {
                let colours: Vec<_> = match GRADIENTS.iter().find(|(known, _)| known == name) {
                    Some((_, colours)) => colours.iter().map(|&hex| Rgb::from_hex(hex).0).collect(),
                    None => classic_table(6).iter().map(|rgb| rgb.map(|value| (value * 255.0).round() as u8)).collect(),
                };
                Gradient::even(name, &colours)
            }
        }
    }

    /// sRGB values from 0 to 1. Entry `i` is the colour at `i / entries` turns.
    pub fn table(&self, entries: usize) -> Vec<[f32; 3]> {
        match self {
            Self::Named(name) if name == CLASSIC => classic_table(entries),
            _ => self.gradient().table(entries),
        }
    }

    /// The same from the first stop to the last, which are entries 0 and `entries - 1`.
    pub fn ramp(&self, entries: usize) -> Vec<[f32; 3]> {
        self.gradient().ramp(entries)
    }

    pub fn validate(&self) -> Result<(), String> {
        match self {
            Self::Named(name) if Self::names().any(|known| known == name) => Ok(()),
            Self::Named(name) => Err(format!("there is no palette called {name:?}")),
            Self::Custom(gradient) => gradient.validate(),
        }
    }
}

fn classic_table(entries: usize) -> Vec<[f32; 3]> {
    let colour = |turn: f64| [0.0, 0.33, 0.67].map(|phase| (0.5 + 0.5 * (TAU * (turn + phase)).cos()) as f32);
    Vec::from_fn(entries, |entry| colour(entry as f64 / entries as f64))
}
