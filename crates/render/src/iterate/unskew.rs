//! Finds the skew that makes a view's shapes round.
//!
//! Far from the set z moves evenly in all directions, so a shape is round where the derivative of an escaping z by the
//! sample's position is a turn and a scale. The skew that makes it so is that of its inverse.

use cardioid_core::bilinear::{Plan, Sample};
use cardioid_core::number::{Complex64, WideMatrix};
use cardioid_core::skew::{Orientation, Skew};
use cardioid_core::task::{Cancelled, Task};
use rayon::prelude::*;

use super::scene::Method;
use super::{Points, Scene};

const SAMPLES: u64 = 64;
/// A sample that has not escaped after so many stops has no say.
const MOST_STOPS: usize = 1 << 18;
/// Less than this is not worth a skew.
const LEAST_STRETCH: f64 = 1.01;

impl Scene {
    /// That of a typical sample. If none escapes, it is the view's own.
    pub fn unskewed(&self, task: &Task) -> Result<Skew, Cancelled> {
        let plan = match &self.method {
            Method::Bilinear(plan) if !plan.hybrid.is_holomorphic() => plan,
            _ => return Ok(Skew::NONE),
        };
        let points = Points::spread_over(self.frame.size, SAMPLES);
        let skew_at = |index| task.check().map(|()| self.skew_at(plan, points.position(index)));
        let skews: Vec<_> = (0..points.count()).into_par_iter().map(skew_at).collect::<Result<_, _>>()?;
        // As points of the hyperbolic plane, skews have a distance. The one nearest all the others is not swayed by a
        // fold that cuts off a corner of the view.
        let skews: Vec<Skew> = skews.into_iter().flatten().collect();
        let distance = |one: &Skew, other: &Skew| {
            let columns = [Complex64::ONE, Complex64::I].map(|axis| one.undo(other.apply(axis)));
            WideMatrix::new(columns, 0).norm().log2()
        };
        let total = |one: &Skew| skews.iter().map(|other| distance(one, other)).sum::<f64>();
        let typical = skews.iter().min_by(|one, other| total(one).total_cmp(&total(other))).unwrap_or(&self.frame.skew);
        Ok(if typical.stretch < LEAST_STRETCH { Skew::NONE } else { *typical })
    }

    fn skew_at(&self, plan: &Plan, position: [f64; 2]) -> Option<Skew> {
        let [_, axes @ ..] = self.axes();
        let mut sample = Sample::start(plan, self.offset(position), axes);
        for _ in 0..MOST_STOPS {
            if sample.has_escaped() || sample.count >= self.limit.iterations {
                break;
            }
            sample.advance(plan);
        }
        let inverse =
            WideMatrix::new(sample.z.derivatives.map(Complex64::from), 0).inverse().filter(|_| sample.has_escaped())?;
        let [right, down] = (WideMatrix::new([self.frame.right, self.frame.down], 0) * inverse).columns;
        Orientation::of(right, down).map(|found| found.skew)
    }
}
