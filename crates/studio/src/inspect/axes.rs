//! The real and the imaginary axis and a scale, at any depth, turn and skew.

use cardioid_core::location::Point;
use cardioid_core::number::{Complex64, Decimal, Wide, WideComplex};
use serde::Serialize;
use specta::Type;

use crate::explorer::Viewport;

/// An axis whose numbers have more letters than this is marked with offsets from the crossing.
const LONGEST_LABEL: usize = 10;

/// Positions and lengths are in device pixels.
#[derive(Debug, Serialize, Type)]
pub struct Axes {
    /// The real one, then the imaginary one.
    pub axes: [Axis; 2],
    pub crossing: [f64; 2],
    /// A round length in the plane, and how far it reaches across the screen.
    pub scale: (Decimal, f64),
}

#[derive(Debug, Serialize, Type)]
pub struct Axis {
    /// In which its numbers grow. Its length is 1.
    pub direction: [f64; 2],
    pub ticks: Vec<Tick>,
}

#[derive(Debug, Serialize, Type)]
pub struct Tick {
    pub position: [f64; 2],
    pub label: String,
}

/// 1, 2 or 5 times a power of ten.
struct Round {
    digit: i32,
    exponent: i32,
}

impl Round {
    fn at_least(length: Wide) -> Self {
        let exponent = length.log10().floor();
        let leading = 10f64.powf(length.log10() - exponent);
        let digit = [1, 2, 5].into_iter().find(|digit| f64::from(*digit) >= leading);
        Self { digit: digit.unwrap_or(1), exponent: exponent as i32 + i32::from(digit.is_none()) }
    }

    fn times(&self, count: i32) -> Decimal {
        decimal(count * self.digit, self.exponent)
    }

    fn nearest_multiple(&self, number: &Decimal) -> Decimal {
        let tens = number.rounded(-self.exponent - 1);
        let count = ((number - &tens).to_wide() / self.times(1).to_wide()).to_f64().round();
        &tens + &self.times(count as i32)
    }
}

fn decimal(significand: i32, exponent: i32) -> Decimal {
    format!("{significand}e{exponent}").parse().expect("this is a number")
}

impl Axes {
    /// With ticks at least `spacing` apart. An axis that is out of sight gives way to a line beside it, which runs
    /// through a round number near the position `middle`.
    pub(super) fn new(viewport: &Viewport, middle: [f64; 2], spacing: f64) -> Self {
        let frame = viewport.frame();
        let on_screen = |offset: WideComplex| {
            let ([x, y], [left, top]) = (frame.position(offset), frame.position(WideComplex::ZERO));
            Complex64::new(x - left, y - top)
        };
        let units = [Complex64::ONE, Complex64::I];
        let steps = units.map(|unit| {
            Round::at_least(frame.pixel * (spacing / on_screen(WideComplex::from(frame.pixel) * unit).norm()))
        });
        let near = viewport.point_at(middle);
        let (re, im) = (steps[0].nearest_multiple(&near.re), steps[1].nearest_multiple(&near.im));
        let zero = Decimal::default;
        let on_axes = [Point::default(), Point { re: re.clone(), im: zero() }, Point { re: zero(), im: im.clone() }];
        let crossing = on_axes.into_iter().find(|point| viewport.shows(point)).unwrap_or(Point { re, im });
        let [x, y] = viewport.position_of(&crossing);

        let most = (2.0 * frame.radius_in_pixels() / spacing).ceil() as i32;
        let axes = [(0, &crossing.re, ""), (1, &crossing.im, "i")].map(|(index, start, suffix)| {
            let step = &steps[index];
            let stride = on_screen(WideComplex::from(step.times(1).to_wide()) * units[index]);
            let is_short = [0, 1].iter().all(|count| (start + &step.times(*count)).to_string().len() <= LONGEST_LABEL);
            let tick = |count: i32| {
                let place = Complex64::new(x, y) + stride * f64::from(count);
                let label = match step.times(count) {
                    offset if is_short => format!("{}{suffix}", start + &offset),
                    offset => format!("{}{offset}{suffix}", if count > 0 { "+" } else { "" }),
                };
                let is_seen = (0.0..=frame.size.width.into()).contains(&place.re)
                    && (0.0..=frame.size.height.into()).contains(&place.im);
                (is_seen && count != 0).then_some(Tick { position: [place.re, place.im], label })
            };
            let direction = stride / stride.norm();
            Axis { direction: [direction.re, direction.im], ticks: (-most..=most).filter_map(tick).collect() }
        });

        let across = frame.pixel * frame.right.norm();
        let length = Round::at_least(across * spacing).times(1);
        let reach = (length.to_wide() / across).to_f64();
        Self { axes, crossing: [x, y], scale: (length, reach) }
    }
}
