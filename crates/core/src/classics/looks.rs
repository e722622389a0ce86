//! Looks for the classics that the default one does not suit.

use crate::look::{Blend, Curve, Gradient, Layer, Look, Palette, Source};

#[derive(Clone, Copy, Debug)]
pub enum Suited {
    Usual,
    /// A colour for each root, darker where the orbit took longer to find it.
    Basins,
    /// By escape time alone, for maps whose distance estimate says little.
    Times(&'static str),
}

impl Suited {
    pub fn look(self) -> Look {
        match self {
            Self::Usual => Look::default(),
            Self::Basins => Look { layers: vec![roots(), slowness()], ..Look::plain() },
            Self::Times(palette) => Look { palette: Palette::Named(palette.into()), ..Look::plain() },
        }
    }
}

fn roots() -> Layer {
    let colours = [[232, 92, 66], [242, 184, 64], [70, 176, 124], [52, 168, 196], [66, 108, 214], [176, 88, 184]];
    Layer { source: Source::Angle, palette: Palette::Custom(Gradient::even("Roots", &colours)), ..Layer::default() }
}

fn slowness() -> Layer {
    let mut shades = Gradient::even("Shades", &[[255; 3], [226; 3], [190; 3], [140; 3], [36; 3]]);
    let last = (shades.stops.len() - 1) as f64;
    shades.stops.iter_mut().enumerate().for_each(|(index, stop)| stop.position = index as f64 / last);
    let palette = Palette::Custom(shades);
    Layer { curve: Curve::Equalised, palette, repeats: false, blend: Blend::Multiply, ..Layer::default() }
}
