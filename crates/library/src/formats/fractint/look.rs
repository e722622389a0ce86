//! The colouring of a `.par` entry as layers. Fractint finds an index for each pixel, and looks its colour up.

use std::f64::consts::LN_2;

use cardioid_core::location::Location;
use cardioid_core::look::{Layer, Look, Rgb, Source};

use super::built_in::BuiltIn;
use super::index::{Colours, LogMap};
use super::settings::{self, is_successor, number};
use crate::formats::baking::{self, Colour, PIXELS};
use crate::formats::colours::FRACTINT_COLOURS as COLOURS;
use crate::formats::count::{Count, PLAIN_BAILOUT};
use crate::formats::omissions::Omissions;
use crate::formats::par::Entry;

/// The least that distance estimation works with.
const DISTANCE_BAILOUT: f64 = 535.5;
/// Of a picture whose entry gives none.
const USUAL_ROWS: f64 = 1080.0;
/// Beyond these escape times the potential has its first or last colour.
const POTENTIAL_TIMES: std::ops::Range<f64> = 0.5..64.0;

struct Colouring<'a> {
    entry: &'a Entry,
    colours: Colours,
    log: Option<LogMap>,
    limit: i64,
    built_in: &'a BuiltIn,
    omissions: &'a mut Omissions,
}

fn log_map(entry: &Entry, limit: i64) -> Option<LogMap> {
    let flag = match entry.get("logmap")?.to_ascii_lowercase().chars().next()? {
        'y' => 1,
        'o' => -1,
        _ => number(entry, "logmap", 0)? as i64,
    };
    LogMap::new(flag, limit, settings::version(entry))
}

impl Colouring<'_> {
    fn number(&self, key: &str, place: usize) -> Option<f64> {
        number(self.entry, key, place)
    }

    fn setting(&self, key: &str) -> String {
        settings::spelled(self.entry, key)
    }

    fn approximate(&mut self, what: &str, key: &str) {
        self.omissions.approximate(what, &self.setting(key));
    }

    fn method(&self, key: &str, default: &str) -> String {
        self.entry.get(key).unwrap_or(default).to_ascii_lowercase()
    }

    /// Through the logarithmic map, if there is one.
    fn colour(&self, index: f64) -> Colour {
        self.colours.get(self.log.map_or(index as i64, |log| log.index(index as i64)))
    }

    fn baked(&self, source: Source, end: f64, index: impl Fn(f64) -> f64) -> Layer {
        baking::linear(&self.entry.name, source, 0.0..end, |value| self.colour(index(value)))
    }

    /// Counts below 1 are 1.
    fn counted(&self, count: Count) -> Vec<Layer> {
        let name = &self.entry.name;
        if let Some(log) = self.log {
            return vec![count.table(name, log.knots(), |count| self.colour(count.max(1) as f64))];
        }
        let cycle = count.plus(-1.0).bands(baking::even(name, self.colours.cycle()), COLOURS as u32 - 1);
        let first = count.below(1.0).map(|mask| Layer { mask: Some(mask), ..baking::solid(name, self.colour(1.0)) });
        [cycle].into_iter().chain(first).collect()
    }

    /// The potential is the root of `ln |z|² / 2^(count + 2)`, and `ln |z|² = ln 2 · 2^(count + 5 - escape time)`.
    fn potential(&mut self, highest: f64) -> Layer {
        let slope = self.number("potential", 1).unwrap_or(0.0);
        let bailout = self.number("potential", 2).or(self.number("bailout", 0)).unwrap_or(PLAIN_BAILOUT);
        if self.built_in.step.power() > 2 {
            self.approximate("continuous potential of a higher power", "potential");
        } else if bailout == PLAIN_BAILOUT || !Count::is_exact(bailout) {
            self.approximate("continuous potential with a small bailout", "potential");
        }
        baking::logarithmic(&self.entry.name, Source::EscapeTime, POTENTIAL_TIMES, |time| {
            // Fractint's float32 decides where the last colour starts.
            let index = (highest.trunc() - slope * (LN_2 * (3.0 - time).exp2()).sqrt() - 1.0) as f32;
            self.colour(index.clamp(1.0, (COLOURS - 1) as f32).into())
        })
    }

    /// The index is one more than the squared estimate, which is twice ours, over `2 height / divisions`.
    fn by_distance(&mut self, divisions: f64, height: f64) -> Layer {
        self.approximate("colours by distance, which depend on the picture's size", "distest");
        let rows = self.number("distest", 3).unwrap_or(USUAL_ROWS);
        let index = |pixels: f64| 1.0 + 2.0 * divisions * height * (pixels / rows).powi(2);
        baking::logarithmic(&self.entry.name, Source::Distance, PIXELS, |pixels| self.colours.get(index(pixels) as i64))
    }

    fn outside(&mut self, height: f64) -> Vec<Layer> {
        if let Some(highest) = self.number("potential", 0) {
            return vec![self.potential(highest)];
        }
        let mut bailout = self.number("bailout", 0).unwrap_or(PLAIN_BAILOUT);
        match self.number("distest", 0) {
            Some(divisions) if divisions > 1.0 => return vec![self.by_distance(divisions, height)],
            Some(..1.0) => bailout = bailout.max(DISTANCE_BAILOUT),
            _ => {}
        }
        let method = self.method("outside", "iter");
        if let Ok(index @ 0..) = method.parse() {
            return vec![baking::solid(&self.entry.name, self.colours.get(index))];
        }
        if let Some(sectors) = self.number("decomp", 0).filter(|sectors| *sectors >= 2.0) {
            self.approximate("decomposition, at another bailout", "decomp");
            let (sectors, first) = (sectors.min(COLOURS as f64), f64::from(sectors < COLOURS as f64));
            return vec![self.baked(Source::Angle, 1.0, |turn| first + (turn * sectors).min(sectors - 1.0))];
        }
        let count = Count::past(bailout).of_power(self.built_in.step.power()).plus(-self.built_in.uncounted);
        if !Count::is_exact(bailout) {
            self.approximate("the bands of a small bailout", "bailout");
        }
        match method.as_str() {
            "iter" | "-1" => self.counted(count),
            "real" | "imag" | "summ" => {
                self.approximate("outside colouring, as the count alone", "outside");
                self.counted(count.plus(if method == "summ" { 0.0 } else { 7.0 }))
            }
            "atan" => {
                self.approximate("outside colouring, at another bailout", "outside");
                let degrees = |turn: f64| (360.0 * turn.min(1.0 - turn)).floor();
                let index = |turn| Some(degrees(turn)).filter(|index| (1.0..=self.limit as f64).contains(index));
                vec![self.baked(Source::Angle, 1.0, |turn| index(turn).unwrap_or(1.0))]
            }
            _ => {
                self.omissions.add("outside colouring", &self.setting("outside"));
                self.counted(count)
            }
        }
    }

    /// Its thickness is in hundredths of a pixel, and its estimate is twice ours.
    fn edge(&self, inside: Colour) -> Option<Layer> {
        let first = self.number("distest", 0).filter(|_| self.number("potential", 0).is_none())?;
        let thickness = self.number("distest", 1).unwrap_or(71.0);
        let pixels = if thickness > 0.0 { thickness } else { -thickness.recip() } / 200.0;
        let colour = if first > 0.0 { inside } else { self.colours.get(first as i64) };
        Some(Layer { mask: baking::below(Source::Distance, pixels), ..baking::solid(&self.entry.name, colour) })
    }

    /// A colour, and a layer for where a cycle is found.
    fn inside(&mut self) -> (Colour, Option<Layer>) {
        // Each leaves its own default unwritten.
        let method = self.method("inside", if is_successor(self.entry) { "0" } else { "1" });
        if let Ok(index @ 0..) = method.parse() {
            return (self.colours.get(index), None);
        }
        if let Some(highest) = self.number("potential", 0) {
            return (self.colour(highest.min((COLOURS - 1) as f64)), None);
        }
        let layer = match method.as_str() {
            "maxiter" | "-1" => None,
            "bof60" => Some(self.baked(Source::LeastSize, 2.0, |size| 75.0 * size)),
            "zmag" => Some(self.baked(Source::FinalSize, 2.0, |size| size * size * (self.limit / 2) as f64 + 1.0)),
            "period" | "bof61" => Some(self.baked(Source::Period, COLOURS as f64, f64::round)),
            _ => {
                self.omissions.add("inside colouring", &self.setting("inside"));
                None
            }
        };
        if layer.is_some() {
            self.approximate("inside colouring", "inside");
        }
        (self.colour(self.limit as f64), layer)
    }
}

pub fn look(
    entry: &Entry,
    colours: Vec<Colour>,
    built_in: &BuiltIn,
    location: &Location,
    omissions: &mut Omissions,
) -> Look {
    let limit = location.iterations.unwrap_or_default() as i64;
    let palette = baking::even(&entry.name, colours.iter().copied());
    let mut colouring =
        Colouring { entry, colours: Colours::new(colours), log: log_map(entry, limit), limit, built_in, omissions };
    let (inside, within) = colouring.inside();
    let mut layers = colouring.outside(location.span.to_f64() / location.aspect.unwrap_or(1.0));
    layers.extend(colouring.edge(inside).into_iter().chain(within));
    // An automatic fit would move the knots of a logarithmic map.
    let auto_fit = layers.iter().all(|layer| layer.knots.is_none());
    Look { palette, inside: Rgb(inside), layers, auto_fit, ..Look::plain() }
}
