//! XaoS's palette and colouring modes as layers. Each mode finds an entry of the palette.

use cardioid_core::location::Location;
use cardioid_core::look::{Layer, Look, MAX_STOPS, Mask, Rgb, Source};

use super::baking;
use super::count::{Count, PLAIN_BAILOUT};
use super::error::{Result, malformed};
use super::omissions::Omissions;
use super::xaos_keys::{INSIDE_COLOURINGS, OUTSIDE_COLOURINGS};
use super::xaos_palette::Colours;
use super::{formula, number};

const NAME: &str = "XaoS";
/// Entries in one turn of an angle.
pub const TURN: f64 = 20000.0 / 256.0;
/// Of |z|², where the angle is measured.
const ANGLE_BAILOUT: f64 = 256.0;
/// Some colourings count backwards from the palette's start, most of them no further than this.
pub const FIRST_ENTRY: f64 = -260.0;
const BASE_KEYS: usize = 16;
/// A gradient follows a straight run with this many stops.
const STOPS_IN_A_RUN: usize = 4;

/// The palette after the commands since the last `(initstate)`.
pub fn palette(commands: &[Vec<String>]) -> Result<Colours> {
    let start = commands.iter().rposition(|command| command == &["initstate"]).unwrap_or(0);
    let (mut chosen, mut shift) = (None, 0);
    let whole = |name: &str, text: &String| number::real(name, text).map(|number| number as i32);
    for (name, arguments) in commands[start..].iter().filter_map(|command| command.split_first()) {
        match (name.as_str(), arguments) {
            ("shiftpalette", [by]) => shift += i64::from(whole(name, by)?),
            ("defaultpalette", [by]) => (chosen, shift) = (None, whole(name, by)?.into()),
            ("palette", [_, _, by]) => (chosen, shift) = (Some((name, arguments)), whole(name, by)?.into()),
            ("palettecolors", [_, ..]) => (chosen, shift) = (Some((name, arguments)), 0),
            ("shiftpalette" | "defaultpalette" | "palette" | "palettecolors", _) => {
                return malformed(format!("({name}) cannot have {} values", arguments.len()));
            }
            _ => {}
        }
    }
    let colours = match chosen {
        Some((name, [algorithm, seed, _])) if name == "palette" => match whole(name, algorithm)? {
            0 => Colours::usual(),
            algorithm => Colours::seeded(algorithm.into(), whole(name, seed)? as u32)
                .map_or_else(|| malformed(format!("(palette) has no algorithm {algorithm}")), Ok)?,
        },
        Some((_, listed)) => {
            let key = |hex: &String| format!("#{}", hex.trim_matches(['"', '#'])).parse().map(|Rgb(key)| key);
            Colours::listed(
                listed.iter().take(MAX_STOPS).map(|hex| key(hex).or_else(malformed)).collect::<Result<_>>()?,
            )
        }
        None => Colours::usual(),
    };
    Ok(Colours { shift, ..colours })
}

/// The values of `(incoloring)`, `(outcoloring)` and `(bailout)`.
pub struct Modes {
    pub inside: usize,
    pub outside: usize,
    pub bailout: f64,
}

impl Modes {
    pub const USUAL: Self = Self { inside: 0, outside: 0, bailout: PLAIN_BAILOUT };
}

/// How a location's steps make XaoS's count.
#[derive(Clone, Copy, PartialEq)]
pub enum Counting {
    /// Those of a built-in formula.
    Whole,
    /// The same but for the first, which takes 0 to the pixel.
    FromPixel,
    /// A typed formula's, of which the last is only a test.
    Tests,
    /// A typed formula finds the palette's entry itself.
    Entries,
}

struct Colouring<'a> {
    colours: Colours,
    limit: f64,
    power: u32,
    omissions: &'a mut Omissions,
}

impl Colouring<'_> {
    /// A seeded palette hardly repeats, so a gradient holds the entries up to the limit, or as many as it can.
    fn counted(&mut self, count: Count, entry: impl Fn(f64) -> f64) -> Layer {
        let period = self.colours.period();
        let stride = (self.limit as usize).div_ceil(MAX_STOPS).min(self.colours.run / STOPS_IN_A_RUN);
        let (stops, stride) = if period <= MAX_STOPS { (period, 1) } else { (MAX_STOPS, stride.max(1)) };
        let length = stops * stride;
        if period > length && self.limit > length as f64 {
            self.omissions.approximate(&format!("its palette, which repeats after {length} iterations"), "palette");
        } else if stride > 1 {
            self.omissions.approximate(&format!("its palette, from one colour in {stride}"), "palette");
        }
        let colours = (0..stops).map(|stop| self.colours.get(entry((stop * stride) as f64)));
        count.cycle(baking::even(NAME, colours), length as f64)
    }

    fn banded(&mut self, count: Count, entry: impl Fn(f64) -> f64) -> Layer {
        let layer = self.counted(count, entry);
        let length = layer.density.recip().round() as usize;
        Layer { bands: if length <= 4 * MAX_STOPS { length as u32 } else { 0 }, ..layer }
    }

    /// Its gradient reaches as far past the limit as before the start.
    fn entries(&mut self) -> Layer {
        let reach = self.limit - 2.0 * FIRST_ENTRY;
        let stride = (reach as usize).div_ceil(MAX_STOPS).min(self.colours.run / STOPS_IN_A_RUN).max(1);
        let length = (MAX_STOPS * stride) as f64;
        if self.limit - FIRST_ENTRY > length {
            let what = format!("its palette, which repeats after {} iterations", length + FIRST_ENTRY);
            self.omissions.approximate(&what, "palette");
        }
        let colours = (0..MAX_STOPS).map(|stop| self.colours.get(FIRST_ENTRY + (stop * stride) as f64));
        Count { source: Source::EscapeTime, shift: 0.0 }.cycle(baking::even(NAME, colours), length)
    }

    /// A typed formula draws every mode but those of true colours.
    fn typed(&mut self, modes: &Modes, counting: Counting) -> Layer {
        if modes.outside + 1 >= OUTSIDE_COLOURINGS.len() {
            self.omissions.add("true-colour outside colouring", &format!("outcoloring {}", modes.outside));
        }
        if modes.inside + 1 >= INSIDE_COLOURINGS.len() {
            self.omissions.approximate(
                "true-colour inside colouring, as the angle of z",
                &format!("incoloring {}", modes.inside),
            );
        }
        match counting {
            Counting::Entries => self.entries(),
            _ => self.banded(Count { source: Source::PlainCount, shift: -1.0 }, |count| count),
        }
    }

    fn outside(&mut self, Modes { outside: mode, bailout, .. }: &Modes, uncounted: f64) -> Vec<Layer> {
        let (count, smooth) =
            [Count::past, Count::smooth].map(|count| count(*bailout).of_power(self.power).plus(uncounted)).into();
        let (limit, same) = (self.limit, |count| count);
        let baked = |colours: &Colours, entry: &dyn Fn(f64) -> f64| {
            let colour = |time: f64| colours.get(entry((time + smooth.shift).max(1.0)));
            baking::logarithmic(NAME, Source::EscapeTime, 1.0..limit + 3.0, colour)
        };
        if !Count::is_exact(*bailout) {
            self.omissions.approximate("the bands of a small bailout", &format!("bailout {bailout}"));
        }
        let (layers, how) = match mode {
            0 => return vec![self.banded(count, same)],
            1..=4 => (vec![self.banded(count, same)], Some("as the count alone")),
            5 => {
                // Its bands must be those in which the angle is measured, which come about two steps later.
                let late = Count::smooth(ANGLE_BAILOUT).of_power(self.power);
                let count = late.plus((smooth.shift - late.shift).round());
                let mask = Some(Mask { source: Source::Decomposition, from: 1.0, to: 0.0 });
                let above = Layer { mask, ..self.banded(count, |count| limit - count) };
                (vec![self.banded(count, same), above], Some("at another bailout"))
            }
            6 if *bailout == PLAIN_BAILOUT => {
                (vec![self.banded(count, |count| limit - count)], Some("as the count alone"))
            }
            7 => {
                // At the escape, ln |z|² is from one to `power` times that at the bailout.
                let mean = 0.5 * f64::from(self.power + 1);
                let entry = |count: f64| 16.0 * (mean * bailout.ln() / count).abs().sqrt();
                (vec![baked(&self.colours, &entry)], Some("from the escape time"))
            }
            8 => {
                let colour = |turn: f64| self.colours.get(TURN * (0.25 + (0.75 - turn).rem_euclid(1.0)));
                (vec![baking::linear(NAME, Source::Angle, 0.0..1.0, colour)], Some("at another bailout"))
            }
            9 => (vec![self.counted(smooth, same)], Some("from the escape time")),
            10 => {
                let entry = |count: f64| 256.0 * (256.0 * count).ln() / (256.0 * limit).ln();
                (vec![baked(&self.colours, &entry)], Some("from the escape time"))
            }
            _ => (vec![self.banded(count, same)], None),
        };
        let what = format!("{} outside colouring", OUTSIDE_COLOURINGS.get(*mode).unwrap_or(&"another"));
        match how {
            Some(how) => self.omissions.approximate(&format!("{what}, {how}"), &format!("outcoloring {mode}")),
            None => self.omissions.add(&what, &format!("outcoloring {mode}")),
        }
        layers
    }

    fn inside(&mut self, mode: usize) -> Option<Layer> {
        let what = format!("{} inside colouring", INSIDE_COLOURINGS.get(mode).unwrap_or(&"another"));
        match mode {
            0 => {}
            1 => self.omissions.approximate(&what, "incoloring 1"),
            _ => self.omissions.add(&what, &format!("incoloring {mode}")),
        }
        let colour = |size: f64| self.colours.get(size * size * (0.5 * self.limit).floor() + 1.0);
        (mode == 1).then(|| baking::linear(NAME, Source::FinalSize, 0.0..2.0, colour))
    }
}

pub fn look(
    colours: Colours,
    modes: &Modes,
    counting: Counting,
    location: &Location,
    omissions: &mut Omissions,
) -> Look {
    let (palette, inside) = (baking::even(NAME, colours.keys.iter().copied().take(BASE_KEYS)), Rgb(colours.inside()));
    let (limit, power) = (location.iterations.unwrap_or(1) as f64, formula::power(&location.formula));
    let mut colouring = Colouring { colours, limit, power, omissions };
    let layers = match counting {
        Counting::Tests | Counting::Entries => vec![colouring.typed(modes, counting)],
        Counting::Whole | Counting::FromPixel => {
            let outside = colouring.outside(modes, if counting == Counting::FromPixel { -1.0 } else { 0.0 });
            outside.into_iter().chain(colouring.inside(modes.inside)).collect()
        }
    };
    Look { palette, inside, layers, ..Look::plain() }
}
