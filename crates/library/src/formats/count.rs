//! The steps that another program counts until its own bailout, in terms of Cardioid's sources.
//!
//! With z past the escape radius at step n, the escape time is `n + 3 - log2(log2 |z|)`. From there each step doubles
//! `log2 |z|`, so a radius R is reached at the time `escape time - 3 + log2(log2 R)`, and passed at the next whole step.

use cardioid_core::look::{Curve, KNOTS, Knots, Layer, Mask, Palette, Source};

use super::baking::{self, Colour};

/// Of |z|², where the plain count ends.
pub const PLAIN_BAILOUT: f64 = 4.0;
/// Below this, c still bends the orbit, so the bands of the escape time only resemble those of the bailout.
const SMALLEST_TRUE_BAILOUT: f64 = 100.0;

/// The count is the whole part of the source's value plus `shift`.
#[derive(Clone, Copy)]
pub struct Count {
    pub source: Source,
    pub shift: f64,
}

impl Count {
    /// The first step, counted from 1, after which |z|² exceeds `bailout`.
    pub fn past(bailout: f64) -> Self {
        if bailout == PLAIN_BAILOUT { Self { source: Source::PlainCount, shift: 0.0 } } else { Self::smooth(bailout) }
    }

    /// The same with a fraction.
    pub fn smooth(bailout: f64) -> Self {
        Self { source: Source::EscapeTime, shift: (0.5 * bailout.clamp(2.0, f64::MAX).log2()).log2() - 2.0 }
    }

    /// The same for a step that multiplies `log2 |z|` by `power`, where both logarithms have that base.
    pub fn of_power(self, power: u32) -> Self {
        match self.source {
            Source::EscapeTime => Self { shift: (self.shift + 2.0) / f64::from(power).log2() - 2.0, ..self },
            _ => self,
        }
    }

    pub fn is_exact(bailout: f64) -> bool {
        bailout == PLAIN_BAILOUT || bailout >= SMALLEST_TRUE_BAILOUT
    }

    pub fn plus(self, steps: f64) -> Self {
        Self { shift: self.shift + steps, ..self }
    }

    /// One turn of the palette for every `length` counts, from its start at a count of 0.
    pub fn cycle(self, palette: Palette, length: f64) -> Layer {
        Layer { source: self.source, palette, offset: self.shift / length, density: length.recip(), ..Layer::default() }
    }

    /// The same in a band for each count.
    pub fn bands(self, palette: Palette, length: u32) -> Layer {
        Layer { bands: length, ..self.cycle(palette, length.into()) }
    }

    /// The source's value at which the count becomes `count`. A whole source changes half way between two values.
    fn edge(self, count: f64) -> f64 {
        count - self.shift - if self.source == Source::PlainCount { 0.5 } else { 0.0 }
    }

    /// `None` if no count is that low.
    pub fn below(self, count: f64) -> Option<Mask> {
        baking::below(self.source, self.edge(count)).filter(|mask| mask.from > 0.0)
    }

    /// Shows `colour` of each count from the first knot to the last. The knots, which rise, share the gradient out
    /// evenly, so that it can be fine where colours change quickly.
    pub fn table(self, name: &str, knots: [f64; KNOTS], colour: impl Fn(i64) -> Colour) -> Layer {
        let palette = baking::traced(name, |share| {
            let along = share * (KNOTS - 1) as f64;
            let lower = (along as usize).min(KNOTS - 2);
            colour((knots[lower] + (along - lower as f64) * (knots[lower + 1] - knots[lower])).floor() as i64)
        });
        let knots = Some(Knots(knots.map(|count| self.edge(count))));
        Layer { source: self.source, curve: Curve::Equalised, palette, repeats: false, knots, ..Layer::default() }
    }
}
