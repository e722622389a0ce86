//! The definition itself: one point, iterated in big numbers at full precision, with nothing skipped.

use std::iter::once;

use cardioid_core::frame::Frame;
use cardioid_core::location::{Location, Point, Set};
use cardioid_core::number::{Complex64, Wide, WideComplex, WideMatrix};
use dashu_int::IBig;
use dashu_int::ops::BitTest;

use crate::opcodes::Big;
use crate::trail::{Trail, Traits};

#[derive(Clone, Copy, Debug)]
pub struct Escape {
    /// The least limit under which it escapes.
    pub last_step: u64,
    pub smooth: f64,
    /// In pixels: by the most that a pixel moves the last z, and by the gradient of its size. A fold sets them apart.
    pub distance: f64,
    pub estimate: f64,
    /// Away from the set, to the right and down.
    pub outwards: Complex64,
    pub traits: Traits,
}

pub fn bits(location: &Location, frame: &Frame) -> usize {
    let power = location.formula.hybrid().unwrap().highest_power() as usize;
    (-frame.finest().exponent).max(0) as usize * if location.set == Set::Julia { power } else { 1 } + 128
}

/// The points of z² + c after `start`.
pub fn orbit(
    location: &Location,
    start: &Point,
    constant: &Point,
    frame: &Frame,
) -> impl Iterator<Item = WideComplex> + use<> {
    let bits = bits(location, frame);
    let [mut re, mut im, c_re, c_im] =
        [&start.re, &start.im, &constant.re, &constant.im].map(|part| part.to_fixed(bits as i32));
    let narrow = move |part: &IBig| {
        let dropped = part.bit_len().saturating_sub(64);
        Wide::new((part >> dropped).to_f64().value(), dropped as i32 - bits as i32)
    };
    std::iter::repeat_with(move || {
        (re, im) = ((((&re + &im) * (&re - &im)) >> bits) + &c_re, ((&re * &im) >> (bits - 1)) + &c_im);
        WideComplex::from_parts(narrow(&re), narrow(&im))
    })
}

pub fn start_and_constant(location: &Location, point: Point) -> (Point, Point) {
    if location.set == Set::Julia { (point, location.julia.clone()) } else { (Point::default(), point) }
}

pub fn iterate(location: &Location, frame: &Frame, [x, y]: [f64; 2]) -> Option<Escape> {
    let (start, constant) = start_and_constant(location, location.centre().moved_by(frame.offset(x, y)));
    if location.formula.is_quadratic() {
        return of_square(
            location,
            frame,
            start.to_wide(),
            constant.to_wide(),
            orbit(location, &start, &constant, frame),
        );
    }
    let ([of_start, of_constant], bits) = (derivatives(location, frame), bits(location, frame));
    let orbit = Big::new(&start, bits, of_start)
        .orbit(location.formula.hybrid().unwrap(), Big::new(&constant, bits, of_constant));
    escape(
        location,
        frame,
        start.to_wide(),
        constant.to_wide(),
        orbit.map(|(z, power)| (z.narrow(), z.derivatives, power)),
    )
}

/// Of the start and of the constant, by a pixel to the right and by one down.
fn derivatives(location: &Location, frame: &Frame) -> [[WideComplex; 2]; 2] {
    let (axes, zero) =
        ([frame.right, frame.down].map(|axis| WideComplex::from(frame.pixel) * axis), [WideComplex::ZERO; 2]);
    if location.set == Set::Julia { [axes, zero] } else { [zero, axes] }
}

fn of_square(
    location: &Location,
    frame: &Frame,
    start: WideComplex,
    constant: WideComplex,
    orbit: impl Iterator<Item = WideComplex>,
) -> Option<Escape> {
    let ([mut of_z, added], mut z) = (derivatives(location, frame), start);
    let orbit = orbit.map(|next| {
        (of_z, z) = ([0, 1].map(|along| of_z[along] * z * 2.0 + added[along]), next);
        (z, of_z, 2)
    });
    escape(location, frame, start, constant, orbit)
}

/// The most that a pixel in any direction moves a point with these derivatives.
fn steepness(derivatives: [WideComplex; 2]) -> Wide {
    let unit = derivatives[0].exponent.max(derivatives[1].exponent);
    WideMatrix::new(derivatives.map(|derivative| derivative.in_units(unit)), unit).norm()
}

fn escape(
    location: &Location,
    frame: &Frame,
    start: WideComplex,
    constant: WideComplex,
    orbit: impl Iterator<Item = (WideComplex, [WideComplex; 2], u32)>,
) -> Option<Escape> {
    let mut trail = Trail::new(start);
    if location.set == Set::Julia {
        trail.push(0, start, steepness(derivatives(location, frame)[0]).into());
    }
    for (steps, (z, derivatives, power)) in (0..location.iterations.unwrap()).zip(orbit) {
        trail.push(steps + 1, z, steepness(derivatives).into());
        let (norm, power) = (z.to_complex().norm_sqr(), f64::from(power));
        if norm > 256.0 {
            let [right, down] = derivatives.map(|derivative| (derivative / z).re());
            let gradient = WideComplex::from_parts(right, down);
            return Some(Escape {
                last_step: steps + 1,
                smooth: steps as f64 - (norm.log2() / 2.0).log(power) + 4.0,
                distance: (z.abs() / steepness(derivatives)).to_f64() * norm.ln() / 2.0,
                estimate: norm.ln() / 2.0 / gradient.abs().to_f64(),
                outwards: gradient.mantissa / gradient.mantissa.norm(),
                traits: trail.finish(constant.to_complex(), power),
            });
        }
    }
    None
}

/// For views where a plain orbit takes seconds: each step of a position as an offset from the centre's plain orbit,
/// or from that of 0. It skips nothing, and shares no code with the renderer.
pub struct Perturbation {
    centre: Vec<WideComplex>,
    critical: Vec<WideComplex>,
}

impl Perturbation {
    pub fn new(location: &Location, frame: &Frame) -> Self {
        let keep = |start: &Point, constant: &Point| -> Vec<_> {
            let points = orbit(location, start, constant, frame).take(location.iterations.unwrap() as usize);
            once(start.to_wide()).chain(points.take_while(|z| z.to_complex().norm_sqr() <= 256.0)).collect()
        };
        let (start, constant) = start_and_constant(location, location.centre());
        let centre = keep(&start, &constant);
        let critical = if start == Point::default() { centre.clone() } else { keep(&Point::default(), &constant) };
        Self { centre, critical }
    }

    pub fn iterate(&self, location: &Location, frame: &Frame, [x, y]: [f64; 2]) -> Option<Escape> {
        let (offset, zero) = (frame.offset(x, y), WideComplex::ZERO);
        let (mut offset, added) = if location.set == Set::Julia { (offset, zero) } else { (zero, offset) };
        let (start, mut reference) = (self.centre[0] + offset, &self.centre[..]);
        let orbit = std::iter::repeat_with(|| {
            let z = reference[0] + offset;
            if reference.len() == 1 || z.abs().log2() < offset.abs().log2() {
                (reference, offset) = (&self.critical, z);
            }
            (offset, reference) = ((reference[0] * 2.0 + offset) * offset + added, &reference[1..]);
            reference[0] + offset
        });
        of_square(location, frame, start, self.critical[1] + added, orbit)
    }
}
