//! The first steps of a whole view as one polynomial in two real variables. See "The patch" in docs/bilinear.md.

use crate::formula::{Floats, Pair, Tangent};
use crate::number::Complex64;

/// After `steps`, z is `Σ rows[j][i] xⁱ yʲ`, where x + iy is `origin` plus `v` under the map `axes`.
#[derive(Clone)]
pub struct Patch {
    pub steps: u64,
    pub origin: Complex64,
    pub axes: [Complex64; 2],
    /// Neither they nor any of them is empty.
    pub rows: Vec<Vec<Complex64>>,
}

impl Patch {
    /// Of no steps: `z = point + spread * v`.
    pub(super) fn plain(point: Complex64, spread: f64) -> Self {
        let rows = vec![vec![point, spread.into()], vec![Complex64::I * spread]];
        Self { steps: 0, origin: Complex64::ZERO, axes: [Complex64::ONE, Complex64::I], rows }
    }

    /// By Horner's rule in each variable.
    #[inline(always)]
    pub fn at<F: Floats, const N: usize>(&self, v: Pair<F>, of_v: &[Complex64; N]) -> Tangent<F, N> {
        let (place, zero) = (v.mapped_plus(self.axes, v.filled(self.origin)), v.filled(Complex64::ZERO));
        let (mut value, mut by_x, mut by_y) = (zero, zero, zero);
        for row in self.rows.iter().rev() {
            let (mut sum, mut slope) = (zero, zero);
            for term in row.iter().rev() {
                (sum, slope) = (sum.stretched_plus(place.re, v.filled(*term)), slope.stretched_plus(place.re, sum));
            }
            (by_x, by_y) = (by_x.stretched_plus(place.im, slope), by_y.stretched_plus(place.im, value));
            value = value.stretched_plus(place.im, sum);
        }
        let mut derivatives = [zero; N];
        for (derivative, of_v) in derivatives.iter_mut().zip(of_v) {
            let of_place = self.axes[0] * of_v.re + self.axes[1] * of_v.im;
            *derivative = by_x.scaled_plus(of_place.re, by_y.scaled(of_place.im));
        }
        Tangent { value, derivatives }
    }
}
