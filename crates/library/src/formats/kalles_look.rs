//! Kalles Fraktaler's colouring as layers and a lamp, and back.
//!
//! It puts a count or a slope through a curve, divides by `IterDiv` and adds `ColorOffset`. That is a slot in a cycle
//! of 1024, round which `Colors` are spread.

use std::f64::consts::{LN_2, PI, SQRT_2};

use cardioid_core::look::{CLASSIC_TURNS, Curve, Lamp, Layer, Look, MAX_STOPS, Palette, Rgb, Source};

use super::baking::{self, Colour, PIXELS};
use super::colours;
use super::count::{Count, PLAIN_BAILOUT};
use super::error::{Result, malformed};
use super::kalles_keys::{COLOUR_METHODS, COLOURING};
use super::kalles_settings::Settings;
use super::omissions::Omissions;

const NAME: &str = "Kalles Fraktaler";
const SLOTS: f64 = 1024.0;
const USUAL_BAILOUT: f64 = 1e8;
const USUAL_COLOURS: &str = "255,255,255,128,0,64,160,0,0,192,128,0,64,128,0,0,255,255,64,128,255,0,0,255";
/// Slopes are measured as in a picture this wide. Ours are in pixels, so a file without a width is given one.
const UNIT_WIDTH: f64 = 640.0;
const USUAL_WIDTH: f64 = 1920.0;
/// With these a gradient's own cubic follows the sine that leads from one colour to the next.
const STOPS_FOR_A_COLOUR: usize = 8;
/// Its palettes hold up to 1024 unrelated colours; about this many fill one turn of the base coat.
const COLOURS_IN_A_TURN: f64 = 16.0;
const EXPORTED_COLOURS: usize = 64;
/// The `ColorMethod` that each curve is, and its value in units of ours.
const CURVES: [(Curve, usize, f64); 5] = [
    (Curve::Linear, 0, 1.0),
    (Curve::Root, 1, 1.0),
    (Curve::CubeRoot, 2, 1.0),
    (Curve::Log, 3, LN_2),
    (Curve::FourthRoot, 11, 1.0),
];

/// It starts from z = c, and so counts one step fewer.
fn usual_count(power: u32) -> Count {
    Count::smooth(USUAL_BAILOUT).of_power(power).plus(-1.0)
}

struct Colouring<'a> {
    settings: &'a Settings,
    keys: Vec<Colour>,
    divisor: f64,
    offset: f64,
    power: u32,
    omissions: &'a mut Omissions,
}

impl Colouring<'_> {
    fn number(&self, key: &str, default: f64) -> Result<f64> {
        Ok(self.settings.real(key)?.unwrap_or(default))
    }

    fn approximate(&mut self, what: &str, key: &str) {
        self.omissions.approximate(what, &format!("{key} {}", self.settings.get(key).unwrap_or_default()));
    }

    fn at_slot(&self, slot: f64) -> Colour {
        let along = slot.rem_euclid(SLOTS) / SLOTS * self.keys.len() as f64;
        let key = |step: usize| self.keys[(along as usize + step) % self.keys.len()];
        baking::mix(key(0), key(1), 0.5 - 0.5 * (PI * along.fract()).cos())
    }

    fn colour(&self, value: f64) -> Colour {
        self.at_slot(value / self.divisor + self.offset)
    }

    /// It starts at the offset, so that bands can start at whole counts.
    fn palette(&self) -> Palette {
        let stops = (STOPS_FOR_A_COLOUR * self.keys.len()).min(MAX_STOPS);
        baking::even(NAME, (0..stops).map(|stop| self.at_slot(self.offset + SLOTS * stop as f64 / stops as f64)))
    }

    fn count(&mut self) -> Result<Count> {
        let least = f64::from(self.power - 1).recip().exp2();
        let (key, radius) = match (self.number("BailoutRadiusPreset", -1.0)?, self.number("SmoothMethod", 0.0)?) {
            (1.0, _) => ("BailoutRadiusPreset", 2.0),
            (2.0, _) => ("BailoutRadiusPreset", least),
            (3.0, _) => ("BailoutRadiusCustom", self.number("BailoutRadiusCustom", 2.0)?),
            (-1.0, 1.0) => ("SmoothMethod", 2.0),
            (-1.0, 2.0) => ("SmoothMethod", least),
            _ => return Ok(usual_count(self.power)),
        };
        let (bailout, is_flat) = (radius * radius, self.settings.is_set("Flat")?);
        if !Count::is_exact(bailout) || (bailout == PLAIN_BAILOUT && !is_flat) {
            self.approximate("the smoothing of a small escape radius", key);
        }
        Ok(if is_flat { Count::past(bailout) } else { Count::smooth(bailout) }.of_power(self.power).plus(-1.0))
    }

    fn linear(&mut self, count: Count) -> Result<Layer> {
        let length = SLOTS * self.divisor;
        let layer = count.cycle(self.palette(), length);
        Ok(match self.settings.is_set("Flat")? && count.source != Source::PlainCount {
            true if length.fract() == 0.0 && length <= 4.0 * SLOTS => count.bands(layer.palette, length as u32),
            true => {
                self.approximate("flat colours, at another escape radius", "Flat");
                Layer { source: Source::Bands, ..layer }
            }
            false => Layer { bands: self.bands()?, ..layer },
        })
    }

    fn bands(&self) -> Result<u32> {
        Ok(if self.number("Smooth", 1.0)? == 0.0 { SLOTS as u32 } else { 0 })
    }

    /// The slope of the count is `1 / (ln power · distance)`, which each way of taking differences scales.
    fn by_distance(&mut self, method: usize, count: Count) -> Result<Vec<Layer>> {
        let growth = f64::from(self.power).ln();
        let scale = match self.number("Differences", 0.0)? {
            0.0 => 8.0 * SQRT_2 / PI / growth,
            7.0 => 1.0,
            _ => 2.0 * SQRT_2 / growth,
        } * self.number("ImageWidth", USUAL_WIDTH)?.clamp(1.0, 1e6)
            / UNIT_WIDTH;
        let curve = match method {
            5 => |slope| slope,
            7 => f64::ln_1p,
            _ => f64::sqrt,
        };
        let colour = |pixels: f64| self.colour(curve(scale / pixels).min(SLOTS));
        let mut layers = vec![baking::logarithmic(NAME, Source::Distance, PIXELS, colour)];
        if method == 6 && self.divisor < SLOTS {
            let mask = baking::below(Source::Distance, (scale / self.divisor.powi(2)).min(PIXELS.end));
            layers.push(Layer { mask, ..self.linear(count)? });
        }
        Ok(layers)
    }

    fn layers(&mut self, limit: f64) -> Result<Vec<Layer>> {
        let (method, count) = (self.number("ColorMethod", 0.0)? as usize, self.count()?);
        let Some(name) = COLOUR_METHODS.get(method).filter(|_| method > 0) else {
            if method > 0 {
                self.omissions.add("another colouring", &format!("ColorMethod {method}"));
            }
            return Ok(vec![self.linear(count)?]);
        };
        let cause = match method {
            4 => "equalised",
            5..=8 => "which depends on the picture's size",
            9 | 10 => "as a table",
            _ => "to within an iteration",
        };
        self.approximate(&format!("{name} colouring, {cause}"), "ColorMethod");
        let baked = |curve: fn(f64) -> f64| {
            let colour = |time: f64| self.colour(curve((time + count.shift).max(0.0)));
            baking::logarithmic(NAME, count.source, 0.25..limit.max(2.0), colour)
        };
        let is_flat = self.settings.is_set("Flat")? && count.source == Source::EscapeTime;
        let source = if is_flat { Source::Bands } else { count.source };
        let cycle = Layer { source, palette: self.palette(), bands: self.bands()?, ..Layer::default() };
        Ok(vec![match (method, CURVES.iter().find(|(_, known, _)| *known == method)) {
            (_, Some(&(curve, _, unit))) => Layer { curve, density: unit / (SLOTS * self.divisor), ..cycle },
            (4, _) => Layer { curve: Curve::Equalised, density: self.divisor.recip(), ..cycle },
            (9, _) => baked(|count| count.ln_1p().ln_1p()),
            (10, _) => baked(f64::atan),
            _ => return self.by_distance(method, count),
        }])
    }

    /// Slopes that face away from the light lose `SlopeRatio` percent of their colour, and the others gain as much white.
    fn lamp(&mut self) -> Result<Option<Lamp>> {
        let ratio = (self.number("SlopeRatio", 50.0)? / 100.0).min(1.0);
        if !self.settings.is_set("Slopes")? || ratio <= 0.0 {
            return Ok(None);
        }
        self.approximate("slope lighting, as a lamp", "Slopes");
        Ok(Some(Lamp {
            angle: (self.number("SlopeAngle", 45.0)? - 90.0).rem_euclid(360.0),
            height: 45.0,
            relief: 0.4 * (self.number("SlopePower", 50.0)? / 10.0).clamp(0.0, 1.0).sqrt(),
            softness: 0.0,
            gloss: 0.5 * ratio,
            colour: Rgb([255; 3]),
            shadow: Rgb(baking::mix([255; 3], [0; 3], ratio)),
        }))
    }
}

/// A file that says nothing of colours keeps the ones in use there, and gets Cardioid's own here.
pub fn read(settings: &Settings, limit: Option<u64>, power: u32, omissions: &mut Omissions) -> Result<Look> {
    if COLOURING.split_whitespace().all(|key| settings.get(key).is_none()) {
        return Ok(Look::default());
    }
    let mut keys = settings.colours("Colors")?;
    if keys.is_empty() {
        keys = colours::blue_green_red("Colors", USUAL_COLOURS)?;
    }
    let divisor = settings.real("IterDiv")?.filter(|divisor| *divisor != 0.0).unwrap_or(1.0);
    if !(1e-6..=1e15).contains(&divisor) {
        return malformed("IterDiv must be between 1e-6 and 1e15");
    }
    let offset = settings.real("ColorOffset")?.filter(|offset| offset.is_finite()).unwrap_or(0.0);
    let mut colouring = Colouring { settings, keys, divisor, offset, power, omissions };
    let look = Look {
        palette: baking::even(NAME, colouring.keys.iter().copied()),
        density: (COLOURS_IN_A_TURN / colouring.keys.len() as f64).min(1.0),
        inside: Rgb(settings.colours("InteriorColor")?.first().copied().unwrap_or_default()),
        layers: colouring.layers(limit.map_or(1e9, |limit| limit as f64))?,
        light: colouring.lamp()?,
        ..Look::plain()
    };
    look.validate().or_else(malformed).map(|()| look)
}

/// What shows the escape time: a layer that hides the base coat, or else that. A fit becomes its tangent.
fn time_layer(look: &Look) -> Layer {
    let is_cover = |layer: &&Layer| {
        let is_known = CURVES.iter().any(|(curve, ..)| *curve == layer.curve);
        layer.covers() && is_known && layer.source.is_time() && layer.repeats && layer.density > 0.0
    };
    let (curve, offset, density) = look.fit.map_or((Curve::Root, look.offset(), look.density * CLASSIC_TURNS), |fit| {
        let density = look.density * fit.turns / (2.0 * LN_2 * fit.width);
        (Curve::Linear, look.offset() + look.density * fit.turns - density * (fit.origin + fit.width), density)
    });
    let base = Layer { palette: look.palette.clone(), curve, offset, density, ..Layer::default() };
    look.layers.iter().rfind(is_cover).cloned().unwrap_or(base)
}

/// The settings that come nearest to a look.
pub fn write(look: &Look, power: u32) -> Vec<(&'static str, String)> {
    let layer = time_layer(look);
    let (_, method, unit) = CURVES.into_iter().find(|(curve, ..)| *curve == layer.curve).unwrap_or(CURVES[0]);
    let is_plain = layer.source == Source::PlainCount;
    let shift = if is_plain { -1.0 } else { usual_count(power).shift };
    let start = layer.offset - if layer.curve == Curve::Linear { layer.density * shift } else { 0.0 };
    let is_fine = look.palette != layer.palette || layer.palette.gradient().stops.len() > EXPORTED_COLOURS;
    let table = layer.palette.table(if is_fine { SLOTS as usize } else { EXPORTED_COLOURS });
    let triple = |[red, green, blue]: Colour| format!("{blue},{green},{red},");
    let is_flat = layer.source != Source::EscapeTime || (layer.density * f64::from(layer.bands) - 1.0).abs() < 1e-9;
    let lamp = look.light.unwrap_or_default();
    let shade = 1.0 - lamp.shadow.0.map(f64::from).iter().sum::<f64>() / (3.0 * 255.0);
    vec![
        ("ColorMethod", method.to_string()),
        ("IterDiv", (unit / (SLOTS * layer.density)).to_string()),
        ("ColorOffset", ((start * SLOTS).round().rem_euclid(SLOTS) as u32).to_string()),
        ("SmoothMethod", u8::from(is_plain).to_string()),
        ("Smooth", u8::from(layer.bands != SLOTS as u32).to_string()),
        ("Flat", u8::from(is_flat).to_string()),
        ("Colors", table.iter().map(|colour| triple(colour.map(|part| (part * 255.0).round() as u8))).collect()),
        ("InteriorColor", triple(look.inside.0)),
        ("Slopes", u8::from(look.light.is_some()).to_string()),
        ("SlopePower", "50".into()),
        ("SlopeRatio", (100.0 * shade).round().to_string()),
        ("SlopeAngle", ((lamp.angle + 90.0).round().rem_euclid(360.0) as u32).to_string()),
    ]
}
