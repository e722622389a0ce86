//! The variables before the first step, for a sample of a view.

use crate::formula::language::graph::{Graph, Kind, Number};
use crate::formula::language::habits::Start;
use crate::formula::language::scope::Scope;
use crate::formula::language::syntax::{Name, Syntax};
use crate::formula::language::{DEFAULT_LIMIT, Typed};
use crate::frame::Frame;
use crate::location::{Location, Set};
use crate::number::Complex64;

/// Fractint measures its magnifications against a picture of this shape.
const FRACTINT_ASPECT: f64 = 4.0 / 3.0;

pub struct View<'g> {
    graph: &'g Graph,
    location: &'g Location,
    frame: &'g Frame,
    /// What a pixel to the right and a pixel down add to the sample.
    pub axes: [Number<'g>; 2],
    /// Before any plane.
    pub sample: Number<'g>,
}

impl<'g> View<'g> {
    pub fn new(graph: &'g Graph, location: &'g Location, frame: &'g Frame) -> Self {
        let uniform = |z: Complex64| Number::flat(graph.uniform(z.re), graph.uniform(z.im));
        let axes = [frame.right, frame.down].map(|axis| uniform(axis * frame.pixel.to_f64()));
        let ([x, y], [right, down]) = (graph.position(), axes);
        let centre = uniform(Complex64::new(location.re.to_f64(), location.im.to_f64()));
        let (re, im) = (centre.re + (right.re * x + down.re * y), centre.im + (right.im * x + down.im * y));
        Self { graph, location, frame, axes, sample: Number { re, im, kind: Kind::Holomorphic } }
    }

    fn number(&self, re: f64, im: f64) -> Number<'g> {
        Number::flat(self.graph.constant(re), self.graph.constant(im))
    }

    fn scope(&self, typed: &Typed, syntax: &Syntax, pixel: Number<'g>, constant: Number<'g>) -> Scope<'g> {
        let Self { location, frame, .. } = self;
        let mut scope = Scope::new(self.graph, typed.recipe(), &syntax.names, pixel, constant);
        let [width, height] = [frame.size.width, frame.size.height].map(f64::from);
        let [x, y] = self.graph.position();
        let (column, row) = ((x + width / 2.0).floor(), (y + height / 2.0).floor());
        scope.set(Name::SCREEN_PIXEL, Number::flat(column, row));
        scope.set(Name::WHITE_SQUARE, Number::real(((column + row) * 0.5).fract() * 2.0));
        scope.set(Name::RANDOM, Number::flat((x * x * 0.754_877 + y).fract(), (y * y * 0.569_840 + x * 0.3).fract()));
        scope.draw();
        scope.set(Name::SCREEN_SIZE, self.number(width, height));
        scope.set(Name::LIMIT, self.number(location.iterations.unwrap_or(DEFAULT_LIMIT) as f64, 0.0));
        scope.set(Name::IS_MANDELBROT, self.number(f64::from(location.set == Set::Mandelbrot), 0.0));
        scope.set(Name::CENTRE, self.number(location.re.to_f64(), location.im.to_f64()));

        // As Fractint would give the location's own frame: by its height, its shape, and its upper and left sides.
        let aspect = location.aspect.unwrap_or(width / height);
        let (span, down) = (location.span.to_f64(), frame.down / frame.right);
        let (across, tall) = (span * frame.right.norm(), -span / aspect * frame.right.norm() * down.im);
        scope.set(Name::MAGNIFICATION, self.number(2.0 / tall.abs(), tall / across * FRACTINT_ASPECT));
        let skew = (down.re / down.im).atan().to_degrees();
        scope.set(Name::ROTATION, self.number(-frame.right.arg().to_degrees() + 0.0, skew + 0.0));
        scope
    }

    /// A Julia set starts as the Mandelbrot set does at its constant, but with the sample for z. A formula that reads
    /// `ismand` sees to that itself, and finds the constant in `c`, or else in `p1` as with Fractint.
    pub fn start(&self, typed: &Typed) -> Scope<'g> {
        let (syntax, mut sample) = (typed.syntax(), self.sample);
        if let Some(plane) = typed.plane() {
            let mut scope = self.scope(typed, plane, sample, sample);
            scope.set(Name::Z, sample);
            scope.run(&plane.step);
            sample = scope.get(Name::LATEST);
        }
        let (is_julia, has_both) = (self.location.set == Set::Julia, syntax.names.reads(Name::IS_MANDELBROT));
        let julia = self.number(self.location.julia.re.to_f64(), self.location.julia.im.to_f64());
        let constant = if is_julia { julia } else { sample };
        // Without a constant the two sets are one picture, however the start is made from the pixel.
        let is_started_anew = is_julia && !has_both && typed.habits().has_constant;
        let mut scope = self.scope(typed, syntax, if is_started_anew { constant } else { sample }, constant);
        if is_julia && has_both && (syntax.names.assigns(Name::C) || !syntax.names.reads(Name::C)) {
            scope.set(Name::PARAMETERS[0], julia);
        }
        scope.run(&syntax.start);
        match typed.habits().start {
            _ if is_started_anew || is_julia && !syntax.has_start => scope.set(Name::Z, sample),
            Start::Given => {}
            Start::At(z) => scope.set(Name::Z, self.number(z.re, z.im)),
            Start::Pixel => scope.set(Name::Z, sample),
        }
        scope
    }
}
