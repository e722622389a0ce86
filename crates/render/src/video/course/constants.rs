//! The curve on which a Julia constant moves: a centripetal Catmull-Rom spline, which makes no loops of its own.

use cardioid_core::location::Point;
use cardioid_core::number::{Wide, WideComplex};

pub struct Constants {
    points: Vec<Point>,
    /// From each point to the next.
    legs: Vec<WideComplex>,
    /// The share of the way that each leg takes, which goes as the root of its length.
    shares: Vec<f64>,
}

impl Constants {
    /// `None` if it would never move.
    pub fn new(first: &Point, others: &[Point]) -> Option<Self> {
        let mut points = Vec::from_iter([first].into_iter().chain(others).cloned());
        points.dedup();
        let legs = Vec::from_iter(points.array_windows().map(|[from, to]| to.offset_from(from)));
        let longest = legs.iter().map(|leg| leg.abs().log2()).reduce(f64::max)?;
        let roots = || legs.iter().map(|leg| (leg.abs() / Wide::from_log2(longest)).to_f64().sqrt().max(1e-6));
        let whole: f64 = roots().sum();
        Some(Self { shares: roots().map(|root| root / whole).collect(), points, legs })
    }

    pub fn legs(&self) -> usize {
        self.legs.len()
    }

    /// By the way, between two legs. A path that ends where it began has no corner there.
    fn velocity(&self, point: usize) -> WideComplex {
        let (last, is_closed) = (self.legs.len() - 1, self.points.first() == self.points.last());
        let [before, after] = match point {
            _ if (1..=last).contains(&point) => [point - 1, point],
            _ if is_closed => [last, 0],
            _ => [point.min(last); 2],
        };
        let [earlier, later] = [before, after].map(|leg| self.shares[leg]);
        (self.legs[before] * (later / earlier) + self.legs[after] * (earlier / later)) * (earlier + later).recip()
    }

    pub fn at(&self, mut way: f64) -> Point {
        let is_over = way >= 1.0;
        for (leg, &share) in self.shares.iter().enumerate().filter(|_| !is_over) {
            if way < share {
                let (along, left) = (way / share, 1.0 - way / share);
                let bend = (self.velocity(leg) * left - self.velocity(leg + 1) * along) * (share * along * left);
                return self.points[leg].moved_by(self.legs[leg] * super::track::smoothstep(along) + bend);
            }
            way -= share;
        }
        self.points[self.legs.len()].clone()
    }
}
