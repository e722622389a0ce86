//! The definition itself: one point, iterated in big numbers at full precision, with nothing skipped.

use cardioid_core::frame::Frame;
use cardioid_core::location::{Location, Set};
use cardioid_core::number::{Complex64, Wide, WideComplex};
use cardioid_core::skip::stripe;
use dashu_int::IBig;
use dashu_int::ops::BitTest;

#[derive(Clone, Copy, Debug)]
pub struct Escape {
    pub smooth: f64,
    /// In pixels.
    pub distance: f64,
    /// Away from the set, in the plane.
    pub outwards: Complex64,
    pub stripe: f64,
}

pub fn bits(location: &Location, frame: &Frame) -> usize {
    (-frame.pixel.exponent).max(0) as usize * if location.set == Set::Julia { 2 } else { 1 } + 128
}

pub fn iterate(location: &Location, frame: &Frame, [x, y]: [f64; 2]) -> Option<Escape> {
    let bits = bits(location, frame);
    let point = location.centre().moved_by(frame.offset(x, y));
    let is_julia = location.set == Set::Julia;
    let (start, constant) = if is_julia { (point, location.julia.clone()) } else { (Default::default(), point) };
    let [mut re, mut im, c_re, c_im] =
        [&start.re, &start.im, &constant.re, &constant.im].map(|part| part.to_fixed(bits as i32));
    let narrow = |part: &IBig| {
        let dropped = part.bit_len().saturating_sub(64);
        Wide::new((part >> dropped).to_f64().value(), dropped as i32 - bits as i32)
    };
    let pixel = WideComplex::from(frame.pixel);
    let (mut derivative, added) = if is_julia { (pixel, WideComplex::ZERO) } else { (WideComplex::ZERO, pixel) };
    let (mut z, mut average) = (start.to_wide(), 0.0);
    for steps in 0..location.iterations.unwrap() {
        derivative = derivative * z * 2.0 + added;
        (re, im) = ((((&re + &im) * (&re - &im)) >> bits) + &c_re, ((&re * &im) >> (bits - 1)) + &c_im);
        z = WideComplex::from_parts(narrow(&re), narrow(&im));
        average = stripe::after_step(average, z.to_complex());
        let norm = z.to_complex().norm_sqr();
        if norm > 256.0 {
            let outwards = z / derivative;
            return Some(Escape {
                smooth: f64::from(steps) - (norm.log2() / 2.0).log2() + 4.0,
                distance: outwards.abs().to_f64() * norm.ln() / 2.0,
                outwards: outwards.mantissa / outwards.mantissa.norm(),
                stripe: stripe::at_escape(average, z.to_complex()),
            });
        }
    }
    None
}
