//! Reference orbits: one point iterated in big numbers, kept as floats.

mod fixed;
mod references;

use std::ops::ControlFlow;

pub use fixed::FixedOrbit;
pub use references::References;

use crate::number::WideComplex;
use crate::task::{Cancelled, Task};

/// An orbit has escaped once |z|² is above this.
pub const ESCAPE_NORM: f64 = 256.0;

/// Points past this many (200 MB) are computed again when needed.
const MOST_KEPT: usize = 1 << 23;

/// An orbit that is computed only as far as someone has walked it.
pub struct Orbit {
    points: Vec<WideComplex>,
    /// At the last of `points`.
    state: FixedOrbit,
}

fn has_escaped(point: WideComplex) -> bool {
    point.exponent > 3 && point.to_complex().norm_sqr() > ESCAPE_NORM
}

impl Orbit {
    pub fn new(state: FixedOrbit) -> Self {
        Self { points: vec![state.point()], state }
    }

    /// Shows `visit` each index and point from the start, until it breaks or has seen the point that escapes.
    pub fn walk(
        &mut self,
        task: &Task,
        mut visit: impl FnMut(u32, WideComplex) -> ControlFlow<()>,
    ) -> Result<(), Cancelled> {
        let mut beyond: Option<FixedOrbit> = None;
        for index in 0..=u32::MAX {
            task.check()?;
            let point = match self.points.get(index as usize) {
                Some(point) => *point,
                None if self.points.len() < MOST_KEPT => {
                    let point = self.state.step();
                    self.points.push(point);
                    point
                }
                None => beyond.get_or_insert_with(|| self.state.clone()).step(),
            };
            if visit(index, point).is_break() || has_escaped(point) {
                break;
            }
        }
        Ok(())
    }
}
