//! How far a hybrid's set reaches, from an escape test of whole discs. A test of points would miss antennas and dust.

use crate::formula::{Hybrid, Operand, Part};
use crate::number::Complex64;

/// Cells along each side of the square that is searched.
const SIDE: u32 = 160;
const MOST_STEPS: usize = 32;

/// Every number within `radius` of `centre`.
#[derive(Clone)]
struct Disc {
    centre: Complex64,
    radius: f64,
}

/// Folds and turns move no two numbers apart, and |(A + a)(B + b) - AB| ≤ |A||b| + |B||a| + |a||b|.
impl Operand for Disc {
    fn fold(&mut self, part: Part) {
        self.centre.fold(part);
    }

    fn negate(&mut self, part: Part) {
        self.centre.negate(part);
    }

    fn turn(&mut self, factor: Complex64) {
        self.centre.turn(factor);
    }

    fn square(&mut self) {
        self.multiply(&self.clone());
    }

    fn multiply(&mut self, other: &Self) {
        self.radius = self.size() * other.radius + (other.size() + other.radius) * self.radius;
        self.centre *= other.centre;
    }
}

impl Disc {
    fn size(&self) -> f64 {
        self.centre.norm_sqr().sqrt()
    }
}

/// The first and the last cell of each row that may hold a point of the set, or of this constant's Julia set.
pub(super) fn outline(hybrid: &Hybrid, constant: Option<Complex64>) -> Vec<Complex64> {
    // Beyond it |z|² - |c| > |z|, and so does any higher power grow. A parameter beyond 2 starts out there.
    let bound = constant.map_or(2.0, |constant| 0.5 + (0.25 + constant.norm()).sqrt());
    let cell = 2.0 * bound / f64::from(SIDE);
    let may_stay = |&centre: &Complex64| {
        let sample = Disc { centre, radius: cell * std::f64::consts::FRAC_1_SQRT_2 };
        let exactly = |centre| Disc { centre, radius: 0.0 };
        match constant {
            Some(constant) => !escapes(hybrid, sample, &exactly(constant), bound),
            None => !escapes(hybrid, exactly(Complex64::ZERO), &sample, bound),
        }
    };
    let place = |index: u32| (f64::from(index) - f64::from(SIDE - 1) / 2.0) * cell;
    let ends = |row: u32| {
        let mut kept = (0..SIDE).map(|column| Complex64::new(place(column), place(row))).filter(may_stay);
        [kept.next(), kept.next_back()]
    };
    (0..SIDE).flat_map(ends).flatten().collect()
}

/// Whether the whole disc is sure to.
fn escapes(hybrid: &Hybrid, mut z: Disc, c: &Disc, bound: f64) -> bool {
    for step in hybrid.cycle().iter().cycle().take(MOST_STEPS) {
        z.run(step.opcodes());
        z = Disc { centre: z.centre + c.centre, radius: z.radius + c.radius };
        if z.size() - z.radius > bound {
            return true;
        }
        if z.radius > z.size() + bound {
            break;
        }
    }
    false
}
