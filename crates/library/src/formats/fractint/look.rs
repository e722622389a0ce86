//! The colouring of a `.par` entry as layers. Fractint finds an index for each pixel, and looks its colour up.

use std::f64::consts::LN_2;

use cardioid_core::location::Location;
use cardioid_core::look::{Layer, Look, Rgb, Source};

use super::index::{Colours, Mapping};
use super::script;
use super::settings::{self, number};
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

/// What the samples' escape times mean.
#[derive(Clone, Copy)]
pub enum Orbit {
    /// The steps run on to our own escape radius. Fractint leaves the first ones `uncounted`.
    BuiltIn { power: u32, bailout: f64, uncounted: f64 },
    /// They stop where Fractint's do.
    Typed { uncounted: f64 },
    /// The formula has worked out the index.
    Scripted,
}

struct Colouring<'a> {
    entry: &'a Entry,
    colours: Colours,
    mapping: Option<Mapping>,
    limit: i64,
    orbit: Orbit,
    omissions: &'a mut Omissions,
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

    /// Through the logarithmic map or the ranges, if there are any.
    fn colour(&self, index: f64) -> Colour {
        self.colours.get(self.mapping.as_ref().map_or(index as i64, |mapping| mapping.index(index as i64)))
    }

    fn baked(&self, source: Source, end: f64, index: impl Fn(f64) -> f64) -> Layer {
        baking::linear(&self.entry.name, source, 0.0..end, |value| self.colour(index(value)))
    }

    /// Counts below 1 are `least`.
    fn counted(&self, count: Count, least: f64) -> Vec<Layer> {
        let name = &self.entry.name;
        if let Some(mapping) = &self.mapping {
            let table = count.table(name, mapping.knots(), |count| self.colour(count.max(1) as f64));
            let first = self.below(count, 1.0, self.colour(least)).filter(|_| self.colour(least) != self.colour(1.0));
            return [table].into_iter().chain(first).collect();
        }
        let cycle = count.plus(-1.0).bands(baking::even(name, self.colours.cycle()), COLOURS as u32 - 1);
        [cycle].into_iter().chain(self.below(count, 1.0, self.colour(least))).collect()
    }

    fn below(&self, count: Count, end: f64, colour: Colour) -> Option<Layer> {
        count.below(end).map(|mask| Layer { mask: Some(mask), ..baking::solid(&self.entry.name, colour) })
    }

    fn scripted(&self) -> Vec<Layer> {
        let index = Count::past(PLAIN_BAILOUT).plus(-script::SHIFT);
        let fixed = script::fixed_outside(self.entry).and_then(|fixed| self.below(index, 0.0, self.colours.get(fixed)));
        self.counted(index, 0.0).into_iter().chain(fixed).collect()
    }

    /// The potential is the root of `ln |z|² / 2^(count + 2)`, and `ln |z|² = ln 2 · 2^(count + 5 - escape time)`.
    fn potential(&mut self, highest: f64, power: u32, bailout: f64) -> Layer {
        let slope = self.number("potential", 1).unwrap_or(0.0);
        if power > 2 {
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
        let divisions = self.number("distest", 0);
        let (count, bailout) = match self.orbit {
            Orbit::Scripted => return self.scripted(),
            Orbit::Typed { uncounted } => (Count::past(PLAIN_BAILOUT).plus(-uncounted), None),
            Orbit::BuiltIn { power, bailout, uncounted } => {
                if let Some(highest) = self.number("potential", 0) {
                    return vec![self.potential(highest, power, bailout)];
                }
                let bailout = if matches!(divisions, Some(..1.0)) { bailout.max(DISTANCE_BAILOUT) } else { bailout };
                (Count::past(bailout).of_power(power).plus(-uncounted), Some(bailout))
            }
        };
        if let Some(divisions) = divisions.filter(|divisions| *divisions > 1.0) {
            return vec![self.by_distance(divisions, height)];
        }
        if let Some(index) = script::fixed_outside(self.entry) {
            return vec![baking::solid(&self.entry.name, self.colours.get(index))];
        }
        if let Some((sectors, first)) = settings::sectors(self.entry) {
            if bailout.is_some() {
                self.approximate("decomposition, at another bailout", "decomp");
            }
            return vec![self.baked(Source::Angle, 1.0, |turn| first + (turn * sectors).min(sectors - 1.0))];
        }
        if bailout.is_some_and(|bailout| !Count::is_exact(bailout)) {
            self.approximate("the bands of a small bailout", "bailout");
        }
        match settings::outside(self.entry).as_str() {
            "iter" => self.counted(count, 1.0),
            method @ ("real" | "imag" | "summ") => {
                self.approximate("outside colouring, as the count alone", "outside");
                self.counted(count.plus(if method == "summ" { 0.0 } else { 7.0 }), 1.0)
            }
            "atan" => {
                if bailout.is_some() {
                    self.approximate("outside colouring, at another bailout", "outside");
                }
                let (steps, otherwise) = (settings::half_turn(self.entry), settings::stray_index(self.entry));
                let stepped = |turn: f64| (2.0 * steps * turn.min(1.0 - turn)).floor();
                let index = |turn| Some(stepped(turn)).filter(|index| (1.0..=self.limit as f64).contains(index));
                vec![self.baked(Source::Angle, 1.0, |turn| index(turn).unwrap_or(otherwise))]
            }
            _ => {
                self.omissions.add("outside colouring", &self.setting("outside"));
                self.counted(count, 1.0)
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
        let method = settings::inside(self.entry);
        if let Ok(index @ 0..) = method.parse() {
            return (self.colours.get(index), None);
        }
        if let Some(highest) = self.number("potential", 0) {
            return (self.colour(highest.min((COLOURS - 1) as f64)), None);
        }
        let layer = match method.as_str() {
            "maxiter" => None,
            _ if matches!(self.orbit, Orbit::Scripted) && script::follows_inside(self.entry) => None,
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

/// `limit` is the entry's `maxiter`.
pub fn look(
    entry: &Entry,
    colours: Vec<Colour>,
    orbit: Orbit,
    limit: u64,
    location: &Location,
    omissions: &mut Omissions,
) -> Look {
    let (palette, limit) = (baking::even(&entry.name, colours.iter().copied()), limit as i64);
    let mapping = Mapping::of(entry, limit);
    let mut colouring = Colouring { entry, colours: Colours::new(colours), mapping, limit, orbit, omissions };
    let (inside, within) = colouring.inside();
    let mut layers = colouring.outside(location.span.to_f64() / location.aspect.unwrap_or(1.0));
    layers.extend(colouring.edge(inside).into_iter().chain(within));
    // An automatic fit would move the knots of a logarithmic map.
    let auto_fit = layers.iter().all(|layer| layer.knots.is_none());
    Look { palette, inside: Rgb(inside), layers, auto_fit, ..Look::plain() }
}
