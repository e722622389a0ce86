//! Writes the zoom in a frame's corner, as in 3.2×10⁴⁵. Its dozen signs are strokes, so it needs no font.

use cardioid_core::frame::Size;
use cardioid_core::number::Complex64;

use crate::colour::Depth;

/// Of a digit, as a share of the frame's shorter side, and at least in pixels.
const HEIGHT: f64 = 0.04;
const LEAST_HEIGHT: f64 = 7.0;
/// In tenths of that height, as all that follows is.
const PEN: f64 = 0.62;
const SHADOW: f64 = 1.6;
const MARGIN: f64 = 9.0;
const EXPONENT_SCALE: f64 = 0.66;
const ARC_STEPS: u32 = 16;

/// From the top left, y downwards.
enum Stroke {
    Lines(&'static [[f64; 2]]),
    /// An ellipse's centre and radii, and from which angle to which, in degrees from right to down.
    Arc([f64; 2], [f64; 2], [f64; 2]),
}

fn strokes(sign: char) -> &'static [Stroke] {
    use Stroke::{Arc, Lines};
    match sign {
        '0' => &[Arc([3., 5.], [3., 5.], [0., 360.])],
        '1' => &[Lines(&[[1.2, 2.], [3.8, 0.], [3.8, 10.]])],
        '2' => &[Arc([3., 2.8], [2.8, 2.8], [190., 400.]), Lines(&[[5.15, 4.6], [0.2, 10.], [6., 10.]])],
        '3' => &[Arc([2.9, 2.35], [2.6, 2.35], [200., 450.]), Arc([2.9, 7.35], [3., 2.65], [-90., 160.])],
        '4' => &[Lines(&[[4.7, 10.], [4.7, 0.], [0., 7.3], [6.2, 7.3]])],
        '5' => &[Lines(&[[5.4, 0.], [1., 0.], [0.6, 4.8]]), Arc([2.9, 6.85], [3., 3.15], [-140., 155.])],
        '6' => &[Arc([3., 7.], [3., 3.], [0., 360.]), Lines(&[[0.45, 5.4], [4., 0.]])],
        '7' => &[Lines(&[[0., 0.], [6., 0.], [1.8, 10.]])],
        '8' => &[Arc([3., 2.3], [2.5, 2.3], [0., 360.]), Arc([3., 7.3], [3., 2.7], [0., 360.])],
        '9' => &[Arc([3., 3.], [3., 3.], [0., 360.]), Lines(&[[5.55, 4.6], [2., 10.]])],
        '.' => &[Arc([0.5, 9.8], [0.2, 0.2], [0., 360.])],
        _ => &[Lines(&[[0.8, 3.8], [5.2, 8.2]]), Lines(&[[5.2, 3.8], [0.8, 8.2]])],
    }
}

impl Stroke {
    fn points(&self) -> Vec<Complex64> {
        match *self {
            Self::Lines(points) => points.iter().map(|[x, y]| Complex64::new(*x, *y)).collect(),
            Self::Arc([x, y], [across, down], [from, to]) => (0..=ARC_STEPS)
                .map(|step| (from + (to - from) * f64::from(step) / f64::from(ARC_STEPS)).to_radians())
                .map(|angle| Complex64::new(x + across * angle.cos(), y + down * angle.sin()))
                .collect(),
        }
    }
}

/// What stands on the line, and the exponent after it.
fn words(depth: f64) -> [String; 2] {
    // So that 9.96 is not written as 10.0.
    let exponent = (depth - 0.995f64.log10()).floor();
    match depth {
        ..1.0 => [format!("{:.1}×", 10f64.powf(depth)), String::new()],
        _ if exponent < 4.0 => [format!("{:.0}×", 10f64.powf(depth)), String::new()],
        _ => [format!("{:.1}×10", 10f64.powf(depth - exponent)), exponent.to_string()],
    }
}

/// `depth` is the zoom as a power of ten.
pub fn draw(depth: f64, pixels: &mut [u8], size: Size, bits: Depth) {
    let unit = (HEIGHT * f64::from(size.width.min(size.height))).max(LEAST_HEIGHT) / 10.0;
    let (mut pen, mut segments) = (Complex64::new(MARGIN, f64::from(size.height) / unit - MARGIN - 10.0), Vec::new());
    let top = pen.im - 2.0;
    for (word, (scale, raised)) in words(depth).iter().zip([(1.0, 0.0), (EXPONENT_SCALE, 2.0)]) {
        for sign in word.chars() {
            for points in strokes(sign).iter().map(Stroke::points) {
                let place = |point: Complex64| pen + point * scale - Complex64::I * raised;
                segments.extend(points.array_windows().map(|&[from, to]| [place(from), place(to)]));
            }
            pen += scale * if sign == '.' { 3.4 } else { 8.6 };
        }
    }
    let reach = PEN + SHADOW;
    let within = |from: f64, to: f64, side: u32| {
        ((from - reach) * unit) as usize..(((to + reach) * unit) as usize).min(side as usize)
    };
    let (columns, rows) = (within(MARGIN, pen.re, size.width), within(top, top + 12.0, size.height));
    let mut ways = vec![reach; columns.len() * rows.len()];
    for [from, to] in segments {
        for row in within(from.im.min(to.im), from.im.max(to.im), size.height).filter(|row| rows.contains(row)) {
            for column in within(from.re.min(to.re), from.re.max(to.re), size.width).filter(|at| columns.contains(at)) {
                let point = Complex64::new(column as f64 + 0.5, row as f64 + 0.5) / unit - from;
                let way = &mut ways[(row - rows.start) * columns.len() + column - columns.start];
                *way = way.min((point - (to - from) * (point / (to - from)).re.clamp(0.0, 1.0)).norm());
            }
        }
    }
    let (bytes, most) = (bits.pixel_bytes() / 3, if bits == Depth::Eight { 255.0 } else { 65535.0 });
    let places = rows.flat_map(|row| columns.clone().map(move |column| row * size.width as usize + column));
    for (place, way) in places.zip(ways) {
        let (ink, shadow) =
            (((PEN - way) * unit + 0.5).clamp(0.0, 1.0), 0.8 * ((reach - way) / SHADOW).min(1.0).powi(2));
        for value in pixels[3 * bytes * place..][..3 * bytes].chunks_exact_mut(bytes) {
            let under = value.iter().fold(0.0, |sum, byte| 256.0 * sum + f64::from(*byte)) * (1.0 - shadow);
            value.copy_from_slice(&((under + (most - under) * ink).round() as u16).to_be_bytes()[2 - bytes..]);
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_zoom_is_written_as_people_would() {
        let written = [-0.1, 0.5, 2.0, 4.0, 45.505, 45.9999].map(|depth| super::words(depth).join("^"));
        assert_eq!(written, ["0.8×^", "3.2×^", "100×^", "1.0×10^4", "3.2×10^45", "1.0×10^46"]);
    }
}
