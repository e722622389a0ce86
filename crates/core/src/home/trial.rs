//! How far a typed formula's set reaches, from trying it on a coarse grid.

use crate::channel::Channels;
use crate::frame::{Frame, Size};
use crate::location::Location;
use crate::number::{Complex64, Decimal};
use crate::skew::Skew;
use crate::typed::{Kernel, Run, Typed};

/// The widths that are tried, about 0, until one holds the set.
const SPANS: [&str; 2] = ["6", "20"];
const SIZE: Size = Size { width: 48, height: 48 };
/// An orbit that lasts this long starts near the set.
const STEPS: u64 = 8;
/// A longer program would hold up whoever asks.
const MOST_NODES: usize = 2000;

/// The corners of cells near the set. `None` if it has no end, as Newton's basins have none, or was not found.
pub(super) fn outline(typed: &Typed, location: &Location) -> Option<Vec<Complex64>> {
    SPANS.iter().find_map(|span| {
        let (re, im, span) = (Decimal::default(), Decimal::default(), Decimal::literal(span));
        let view = Location { re, im, span, aspect: None, rotation: 0.0, skew: Skew::NONE, ..location.clone() };
        let frame = Frame::new(&view, SIZE);
        let kernel = Kernel::new(typed, &view, &frame, Channels::EMPTY);
        if kernel.program.nodes.len() > MOST_NODES {
            return None;
        }
        let (mut run, half) = (Run::new(&kernel.program), f64::from(SIZE.width / 2));
        // One row lies on the real axis, where antennas are.
        let places = || (1..SIZE.width).map(f64::from);
        let cells = places().flat_map(|y| places().map(move |x| [x, y]));
        let near: Vec<_> = cells
            .filter(|cell| kernel.escape_time(&mut run, cell.map(|place| place - half), STEPS).is_none())
            .collect();
        let is_within = near.iter().flatten().all(|place| (place - half).abs() < half - 1.0);
        let corners = |[x, y]: [f64; 2]| {
            [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]].map(|[a, b]| frame.offset(x + a, y + b).to_complex())
        };
        (is_within && !near.is_empty()).then(|| near.into_iter().flat_map(corners).collect())
    })
}
