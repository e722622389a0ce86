//! Where to sample a picture.

/// Positions in pixels from the picture's top left corner, y downwards; pixel (x, y) has its centre at
/// (x + 0.5, y + 0.5). They may lie up to 5% of the picture's diagonal outside the circle through its corners.
#[derive(Clone, Copy, Debug)]
pub enum Points<'a> {
    /// Row by row, from `first`, `step` pixels apart.
    Grid { first: [f64; 2], step: f64, columns: u32, rows: u32 },
    List(&'a [[f64; 2]]),
}

impl Points<'_> {
    /// The centres of a rectangle of pixels.
    pub fn pixels(left: u32, top: u32, columns: u32, rows: u32) -> Self {
        Self::Grid { first: [f64::from(left) + 0.5, f64::from(top) + 0.5], step: 1.0, columns, rows }
    }

    pub fn count(&self) -> usize {
        match self {
            Self::Grid { columns, rows, .. } => *columns as usize * *rows as usize,
            Self::List(positions) => positions.len(),
        }
    }

    /// Calls `visit` with the index and the position of each point in `range`.
    #[inline(always)]
    pub(super) fn for_each(&self, range: std::ops::Range<usize>, mut visit: impl FnMut(usize, [f64; 2])) {
        match *self {
            Self::Grid { first, step, columns, .. } => {
                let (columns, mut index) = (columns as usize, range.start);
                while index < range.end {
                    let (y, column) = (first[1] + (index / columns) as f64 * step, index % columns);
                    let run = (columns - column).min(range.end - index);
                    for along in 0..run {
                        visit(index + along, [first[0] + f64::from((column + along) as i32) * step, y]);
                    }
                    index += run;
                }
            }
            Self::List(positions) => range.for_each(|index| visit(index, positions[index])),
        }
    }
}
