//! A place in a set and how it looks: the one document that bookmarks, saved state, links and PNGs carry.

use serde::{Deserialize, Deserializer, Serialize};
use specta::Type;

use crate::formula::Formula;
use crate::look::Look;
use crate::number::{Decimal, WideComplex};
use crate::skew::{MAX_STRETCH, Skew};

/// Version 1 had no formula and no skew.
pub const VERSION: u32 = 2;
pub const MIN_SPAN: &str = "1e-1000000";
/// For a typed formula, which is iterated in plain floats: the least span over the centre's larger coordinate, and the
/// least that this counts as. It leaves about a thousand floats across a picture.
const TYPED_SPAN_SHARE: f64 = 2e-13;
const TYPED_LEAST_COORDINATE: f64 = 1.0 / 16.0;
pub const MAX_SPAN: &str = "1000";
pub const MAX_COORDINATE: f64 = 1000.0;
/// Up to here, passing |z| = 16 proves that an orbit never returns.
pub const MAX_JULIA_CONSTANT: f64 = 100.0;
/// An `f64` holds an escape time this large to a 64th of a step.
pub const MAX_ITERATIONS: u64 = 100_000_000_000_000;

/// The keyword of the PNG text chunk that holds a location's JSON.
pub const PNG_KEYWORD: &str = "Cardioid";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "lowercase")]
pub enum Set {
    #[default]
    Mandelbrot,
    Julia,
}

/// An exact complex number.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Type)]
pub struct Point {
    pub re: Decimal,
    pub im: Decimal,
}

impl Point {
    /// `self - origin`.
    pub fn offset_from(&self, origin: &Self) -> WideComplex {
        WideComplex::from_parts((&self.re - &origin.re).to_wide(), (&self.im - &origin.im).to_wide())
    }

    pub fn moved_by(&self, offset: WideComplex) -> Self {
        Self {
            re: &self.re + &Decimal::from_wide(offset.re(), 17),
            im: &self.im + &Decimal::from_wide(offset.im(), 17),
        }
    }

    pub fn to_wide(&self) -> WideComplex {
        WideComplex::from_parts(self.re.to_wide(), self.im.to_wide())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Type)]
pub struct Location {
    #[serde(deserialize_with = "migrated")]
    #[specta(type = u32)]
    pub version: u32,
    #[serde(default)]
    pub formula: Formula,
    /// Whether a sample is the constant or the start.
    pub set: Set,
    /// The Julia constant. It is kept, unused, while the set is Mandelbrot.
    pub julia: Point,
    pub re: Decimal,
    pub im: Decimal,
    /// The frame's full width in the plane.
    pub span: Decimal,
    /// Width over height of the frame, which is fitted inside a picture of another shape.
    /// Without one, `span` is the width of any picture.
    pub aspect: Option<f64>,
    /// Degrees by which the picture is turned clockwise.
    pub rotation: f64,
    /// Whether the turned picture is then flipped top to bottom, so that the imaginary axis points down.
    pub mirror: bool,
    #[serde(default)]
    pub skew: Skew,
    /// `None` is automatic.
    pub iterations: Option<u64>,
    pub look: Look,
}

/// The fields that version 1 lacks have defaults that draw what it drew, so only its number has to change.
fn migrated<'de, D: Deserializer<'de>>(input: D) -> Result<u32, D::Error> {
    u32::deserialize(input).map(|version| if version == 1 { VERSION } else { version })
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LocationError {
    #[error("the location has version {0}, and this Cardioid reads versions 1 to {VERSION}")]
    Version(u32),
    #[error("the span must be greater than zero")]
    SpanNotPositive,
    #[error("the span must be between {MIN_SPAN} and {MAX_SPAN}")]
    SpanOutOfRange,
    #[error("this typed formula's precision ends at a span of {0}; only the built-in formulas go deeper")]
    Precision(String),
    #[error("the centre's coordinates must be within ±{MAX_COORDINATE}")]
    CentreOutOfRange,
    #[error("the Julia constant's coordinates must be within ±{MAX_JULIA_CONSTANT}")]
    JuliaOutOfRange,
    #[error("iterations must be between 1 and {MAX_ITERATIONS}")]
    Iterations,
    #[error("the aspect must be between 0.00001 and 100000")]
    Aspect,
    #[error("the rotation must be a finite number of degrees")]
    Rotation,
    #[error("the skew needs a finite angle, and a stretch between 1 and {MAX_STRETCH:e}")]
    Skew,
    #[error("{0}")]
    Look(String),
}

impl Location {
    /// Of z² + c. [`Self::home_of`] has the other formulas'.
    pub fn home(set: Set) -> Self {
        Self {
            version: VERSION,
            formula: Formula::default(),
            set,
            julia: Point { re: Decimal::literal("-0.8"), im: Decimal::literal("0.156") },
            re: Decimal::literal(if set == Set::Mandelbrot { "-0.6" } else { "0" }),
            im: Decimal::default(),
            span: Decimal::literal("3.2"),
            aspect: None,
            rotation: 0.0,
            mirror: false,
            skew: Skew::NONE,
            iterations: None,
            look: Look::default(),
        }
    }

    pub fn centre(&self) -> Point {
        Point { re: self.re.clone(), im: self.im.clone() }
    }

    /// Where the precision of its formula ends, at its centre.
    pub fn least_span(&self) -> Decimal {
        if self.formula.hybrid().is_some() {
            return Decimal::literal(MIN_SPAN);
        }
        let size = self.re.to_f64().abs().max(self.im.to_f64().abs()).clamp(TYPED_LEAST_COORDINATE, MAX_COORDINATE);
        Decimal::from_wide((TYPED_SPAN_SHARE * size).into(), 2)
    }

    /// Call this on anything that came from outside.
    pub fn validate(&self) -> Result<(), LocationError> {
        let within = |parts: [&Decimal; 2], limit: f64| parts.iter().all(|part| part.to_f64().abs() <= limit);
        let spans = Decimal::literal(MIN_SPAN)..=Decimal::literal(MAX_SPAN);
        (self.version == VERSION).ok_or(LocationError::Version(self.version))?;
        self.span.is_positive().ok_or(LocationError::SpanNotPositive)?;
        spans.contains(&self.span).ok_or(LocationError::SpanOutOfRange)?;
        within([&self.re, &self.im], MAX_COORDINATE).ok_or(LocationError::CentreOutOfRange)?;
        // With room for a view at the limit to move. Most are far from it, and their formulas need not be tried.
        let span = 2.0 * self.span.to_f64();
        if self.formula.typed().is_some() && span < TYPED_SPAN_SHARE * MAX_COORDINATE && self.formula.hybrid().is_none()
        {
            let least = self.least_span().to_f64();
            (span >= least).ok_or(LocationError::Precision(format!("{least:e}")))?;
        }
        within([&self.julia.re, &self.julia.im], MAX_JULIA_CONSTANT).ok_or(LocationError::JuliaOutOfRange)?;
        self.iterations.is_none_or(|count| (1..=MAX_ITERATIONS).contains(&count)).ok_or(LocationError::Iterations)?;
        self.aspect.is_none_or(|aspect| (1e-5..=1e5).contains(&aspect)).ok_or(LocationError::Aspect)?;
        self.rotation.is_finite().ok_or(LocationError::Rotation)?;
        self.skew.is_valid().ok_or(LocationError::Skew)?;
        self.look.validate().map_err(LocationError::Look)
    }
}

impl Default for Location {
    fn default() -> Self {
        Self::home(Set::Mandelbrot)
    }
}
