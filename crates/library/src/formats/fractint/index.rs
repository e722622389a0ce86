//! Fractint's 256 colours, and how a count picks one.

use cardioid_core::look::KNOTS;

use super::settings;
use crate::formats::baking::Colour;
use crate::formats::colours::{FRACTINT_COLOURS as COLOURS, from_six_bits};
use crate::formats::par::Entry;

/// What a short list leaves in the other slots.
const UNSET: Colour = [40; 3];

pub struct Colours(Vec<Colour>);

impl Colours {
    pub fn new(mut colours: Vec<Colour>) -> Self {
        colours.resize(COLOURS, UNSET);
        Self(colours)
    }

    /// Counts go round all but colour 0.
    pub fn get(&self, index: i64) -> Colour {
        let (index, last) = (index.unsigned_abs(), COLOURS as u64 - 1);
        self.0[if index > last { (index - 1) % last + 1 } else { index } as usize]
    }

    pub fn cycle(&self) -> impl Iterator<Item = Colour> {
        self.0[1..].iter().copied()
    }
}

/// What a VGA card starts with: the 16 colours of text, 16 greys, nine wheels of 24 hues, and black.
pub fn vga() -> Vec<Colour> {
    const GREYS: [u8; 16] = [0, 5, 8, 11, 14, 17, 20, 24, 28, 32, 36, 40, 45, 50, 56, 63];
    const WHEELS: [[u8; 5]; 9] = [
        [0, 16, 31, 47, 63],
        [31, 39, 47, 55, 63],
        [45, 49, 54, 58, 63],
        [0, 7, 14, 21, 28],
        [14, 17, 21, 24, 28],
        [20, 22, 24, 26, 28],
        [0, 4, 8, 12, 16],
        [8, 10, 12, 14, 16],
        [11, 12, 13, 15, 16],
    ];
    let text = |index: u8| match index {
        6 => [42, 21, 0],
        _ => [2, 1, 0].map(|bit| 42 * (index >> bit & 1) + 21 * (index >> 3)),
    };
    let level = |hue: usize| (hue % 24).min(16usize.saturating_sub(hue % 24)).min(4);
    let wheel = |levels: [u8; 5]| (0..24).map(move |hue| [0, 16, 8].map(|lead| levels[level(hue + lead)]));
    let colours = (0..16).map(text).chain(GREYS.map(|grey| [grey; 3])).chain(WHEELS.into_iter().flat_map(wheel));
    colours.chain([[0; 3]; 8]).map(|colour| colour.map(from_six_bits)).collect()
}

/// `logmap=`, which spreads the counts up to the limit over the colours once.
#[derive(Clone, Copy)]
pub struct LogMap {
    /// 1 is a logarithm and -1 its old form. Beyond them it is the count that the colours start from: by a logarithm
    /// if positive, and by a root if negative.
    flag: i64,
    limit: i64,
    version: f64,
}

impl LogMap {
    fn new(flag: i64, limit: i64, version: f64) -> Option<Self> {
        // Until then the map was a table of this length.
        let limit = if version <= 1920.0 { limit.min(32767) } else { limit }.max(3);
        (flag != 0).then_some(Self { flag, limit, version })
    }

    fn start(self) -> i64 {
        if self.flag.abs() > 1 { self.flag.abs().min(self.limit - 2) } else { 0 }
    }

    fn index(self, count: i64) -> i64 {
        let start = self.start();
        let (past, room) = ((count.min(self.limit) - start) as f64, (self.limit - start) as f64);
        let colours = (COLOURS - 1 - usize::from(start > 0)) as f64;
        let (by_log, by_root) = (colours / room.ln(), colours / room.sqrt());
        // No colour is skipped, so the first counts take one each.
        let index = match self.flag {
            _ if count == 0 && self.version <= 1920.0 => 0.0,
            -1 => (by_log * past.max(1.0).ln()).floor() + 1.0,
            1.. if past <= 1.0 => 1.0,
            1.. if past / past.ln() <= by_log => past + f64::from(start > 0 && self.version < 2002.0),
            1.. => (by_log * past.ln()).floor() + 1.0,
            _ if past <= by_root * by_root => past.max(0.0) + 1.0,
            _ => (by_root * past.sqrt()).floor() + 1.0,
        };
        index as i64
    }

    /// Rising counts with about as many colours between each two.
    fn knots(self) -> [f64; KNOTS] {
        let mut knots = [self.start(); KNOTS];
        let most = self.index(self.limit);
        for knot in 1..KNOTS {
            let wanted = most * knot as i64 / (KNOTS - 1) as i64;
            let (mut low, mut high) = (knots[knot - 1], self.limit.max(knots[knot - 1] + 1));
            while high - low > 1 {
                let middle = low.midpoint(high);
                *(if self.index(middle) < wanted { &mut low } else { &mut high }) = middle;
            }
            knots[knot] = high;
        }
        knots[KNOTS - 1] += 1;
        knots.map(|knot| knot as f64)
    }
}

/// From a count to an index, where that is not the count itself.
pub enum Mapping {
    Log(LogMap),
    /// `ranges=`: the last count of each range, and the width of its stripes if it has them.
    Ranges(Vec<(i64, Option<i64>)>),
}

impl Mapping {
    pub fn of(entry: &Entry, limit: i64) -> Option<Self> {
        let (key, value) = entry.last_of(&["ranges"]).or(entry.last_of(&["logmap"]))?;
        if key == "ranges" {
            let (mut ranges, mut stripes) = (Vec::new(), None);
            for number in value.split('/').filter_map(|part| part.parse::<i32>().ok()).take(2 * COLOURS).map(i64::from)
            {
                match number < 0 {
                    true => stripes = Some(-number),
                    false => ranges.push((number.min(limit), stripes.take())),
                }
            }
            return (!ranges.is_empty()).then_some(Self::Ranges(ranges));
        }
        let flag = match value.to_ascii_lowercase().chars().next()? {
            'y' => 1,
            'o' => -1,
            _ => settings::number(entry, "logmap", 0)? as i64,
        };
        LogMap::new(flag, limit, settings::version(entry)).map(Self::Log)
    }

    pub fn index(&self, count: i64) -> i64 {
        let ranges = match self {
            Self::Log(log) => return log.index(count),
            Self::Ranges(ranges) => ranges,
        };
        let (mut index, mut first) = (0, 0);
        for (place, (last, stripes)) in ranges.iter().enumerate() {
            // The last range has no end.
            if count <= *last || place + 1 == ranges.len() {
                return index + stripes.map_or(0, |width| (count - first) / width % 2);
            }
            (index, first) = (index + 1 + i64::from(stripes.is_some()), last + 1);
        }
        index
    }

    /// Counts that rise, closer where colours change more often.
    pub fn knots(&self) -> [f64; KNOTS] {
        match self {
            Self::Log(log) => log.knots(),
            Self::Ranges(ranges) => {
                let end = ranges.iter().map(|(last, _)| *last).max().unwrap_or(0) as f64 + 1.0;
                std::array::from_fn(|knot| (end * (knot as f64 / (KNOTS - 1) as f64).powi(3)).ceil() + knot as f64)
            }
        }
    }
}
