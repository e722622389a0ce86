//! PNG's filters, in loops that compile to SIMD.

const SUB: u8 = 1;
const PAETH: u8 = 4;

/// Fills `filtered` with a filter byte and the residuals of each row.
///
/// On fractals Paeth's filter alone does as well as choosing one for each row. Without the row `above` the
/// strip, its first row looks left only.
#[inline(always)]
pub fn filter<'a>(
    pixels: &'a [u8],
    mut above: Option<&'a [u8]>,
    stride: usize,
    pixel_bytes: usize,
    filtered: &mut [u8],
) {
    for (row, line) in pixels.chunks_exact(stride).zip(filtered.chunks_exact_mut(stride + 1)) {
        line[0] = if above.is_some() { PAETH } else { SUB };
        let (first, rest) = line[1..].split_at_mut(pixel_bytes);
        for (index, residual) in first.iter_mut().enumerate() {
            *residual = row[index].wrapping_sub(above.map_or(0, |above| above[index]));
        }
        let (lefts, bytes) = (&row[..rest.len()], &row[pixel_bytes..][..rest.len()]);
        if let Some(above) = above {
            let (corners, ups) = (&above[..rest.len()], &above[pixel_bytes..][..rest.len()]);
            for (index, residual) in rest.iter_mut().enumerate() {
                *residual = bytes[index].wrapping_sub(paeth(lefts[index], ups[index], corners[index]));
            }
        } else {
            for (index, residual) in rest.iter_mut().enumerate() {
                *residual = bytes[index].wrapping_sub(lefts[index]);
            }
        }
        above = Some(row);
    }
}

/// The predictor without leaving 8 bits.
#[inline(always)]
fn paeth(left: u8, up: u8, corner: u8) -> u8 {
    let (low, high) = (left.min(up), left.max(up));
    let (over_low, under_high) = (corner.saturating_sub(low), high.saturating_sub(corner));
    let guess = if under_high <= over_low.saturating_sub(under_high) { low } else { corner };
    if over_low <= under_high.saturating_sub(over_low) { high } else { guess }
}
