//! A formula's variables, and what its text does with each.

use std::collections::HashMap;

use super::MOST_NAMES;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Name(pub usize);

/// The first has no spelling: it holds the value of the latest statement.
const GIVEN: [&str; 23] = [
    "",
    "z",
    "c",
    "i",
    "pixel",
    "p1",
    "p2",
    "p3",
    "p4",
    "p5",
    "pi",
    "e",
    "lastsqr",
    "rand",
    "whitesq",
    "scrnpix",
    "scrnmax",
    "maxit",
    "ismand",
    "center",
    "magxmag",
    "rotskew",
    "escape_time",
];

impl Name {
    pub const LATEST: Self = Self(0);
    pub const Z: Self = Self(1);
    pub const C: Self = Self(2);
    pub const I: Self = Self(3);
    pub const PIXEL: Self = Self(4);
    pub const PARAMETERS: [Self; 5] = [Self(5), Self(6), Self(7), Self(8), Self(9)];
    pub const PI: Self = Self(10);
    pub const E: Self = Self(11);
    pub const LAST_SQUARE: Self = Self(12);
    pub const RANDOM: Self = Self(13);
    pub const WHITE_SQUARE: Self = Self(14);
    pub const SCREEN_PIXEL: Self = Self(15);
    pub const SCREEN_SIZE: Self = Self(16);
    pub const LIMIT: Self = Self(17);
    pub const IS_MANDELBROT: Self = Self(18);
    pub const CENTRE: Self = Self(19);
    pub const MAGNIFICATION: Self = Self(20);
    pub const ROTATION: Self = Self(21);
    pub const ESCAPE_TIME: Self = Self(22);

    pub fn given(spelling: &str) -> Option<Self> {
        GIVEN.iter().position(|given| *given == spelling).map(Self)
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Usage {
    is_read: bool,
    is_assigned: bool,
}

#[derive(Clone, Debug)]
pub struct Names {
    own: HashMap<String, Name>,
    usage: Vec<Usage>,
    /// Which of `fn1` to `fn4` are called.
    pub chosen: [bool; 4],
}

impl Names {
    pub(super) fn new() -> Self {
        Self { own: HashMap::new(), usage: vec![Usage::default(); GIVEN.len()], chosen: [false; 4] }
    }

    /// `None` once there are too many.
    pub(super) fn name(&mut self, spelling: &str) -> Option<Name> {
        let known = Name::given(spelling).or_else(|| self.own.get(spelling).copied());
        if known.is_some() || self.own.len() == MOST_NAMES {
            return known;
        }
        self.own.insert(spelling.into(), Name(self.count()));
        self.usage.push(Usage::default());
        Some(Name(self.count() - 1))
    }

    /// Whether it is the first time.
    pub(super) fn note_read(&mut self, name: Name) -> bool {
        !std::mem::replace(&mut self.usage[name.0].is_read, true)
    }

    pub(super) fn note_assigned(&mut self, name: Name) {
        self.usage[name.0].is_assigned = true;
    }

    pub(super) fn has_value(&self, name: Name) -> bool {
        name.0 < GIVEN.len() || self.assigns(name)
    }

    pub fn count(&self) -> usize {
        self.usage.len()
    }

    pub fn reads(&self, name: Name) -> bool {
        self.usage[name.0].is_read
    }

    pub fn assigns(&self, name: Name) -> bool {
        self.usage[name.0].is_assigned
    }

    pub fn may_change(&self, name: Name) -> bool {
        self.assigns(name) || [Name::LAST_SQUARE, Name::RANDOM].contains(&name)
    }

    /// Whether it reads anything of the picture but the sample's place in the plane.
    pub fn reads_view(&self) -> bool {
        (Name::RANDOM.0..=Name::ROTATION.0).any(|name| self.reads(Name(name)))
    }
}
