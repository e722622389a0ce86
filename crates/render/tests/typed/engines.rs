//! Every way of running a kernel against the plainest, and against the built-in formulas.

use cardioid_core::channel::{Channel, Channels};
use cardioid_core::frame::Frame;
use cardioid_core::location::{Location, Set};
use cardioid_core::number::Decimal;
use cardioid_core::typed::{Function, Kernel, Run};
use cardioid_render::iterate::{Backend, Points, Renderer, UNFINISHED};

use crate::formulas::FORMULAS;
use crate::{LIMIT, NEWTON, SIZE, centres, cpu, differing, general, home, picture, sample};

pub fn outside() -> Channels {
    use Channel::*;
    !(Settling | Period | Multiplier | InteriorDistance | FinalSize | LeastSize)
}

#[test]
fn the_general_path_gives_the_built_in_fields() {
    for (source, name) in [("z^2 + c", "mandelbrot"), ("z^3 + c", "mandelbrot:3"), ("conj(z)^2 + c", "tricorn")] {
        // These two are defined by the square.
        let channels =
            if name == "mandelbrot" { outside() } else { outside() & !(Channel::Triangle | Channel::Curvature) };
        for set in [Set::Mandelbrot, Set::Julia] {
            let [typed, built_in] =
                [general(source), name.parse().unwrap()].map(|formula| picture(&cpu(), &home(formula, set), channels));
            assert!(differing(&typed, &built_in, Channels::EMPTY, 1e-7) < 0.002, "{source} {set:?}");
            for channel in channels {
                let share = differing(&typed, &built_in, channel.into(), 1e-3);
                assert!(share < 0.002, "{source} {set:?} {channel:?}: {share}");
            }
        }
    }
}

#[test]
fn a_typed_built_in_formula_goes_deep() {
    let [re, im, span] = ["0", "1", "1e-50"].map(Decimal::literal);
    let [typed, built_in] = ["z*z + c", "mandelbrot"]
        .map(|text| Location {
            re: re.clone(),
            im: im.clone(),
            span: span.clone(),
            ..home(text.parse().unwrap(), Set::Mandelbrot)
        })
        .map(|location| picture(&cpu(), &location, Channels::EMPTY));
    assert!(typed == built_in && typed.smooth[0] != typed.smooth[1]);
}

#[test]
fn rows_of_lanes_give_what_one_sample_at_a_time_does() {
    for (source, channels) in FORMULAS.iter().flat_map(|source| [(source, Channels::EMPTY), (source, outside())]) {
        let location = home(general(source), Set::Mandelbrot);
        let kernel = Kernel::new(location.formula.typed().unwrap(), &location, &Frame::new(&location, SIZE), channels);
        let (field, mut run) = (picture(&cpu(), &location, channels), Run::new(&kernel.program));
        let mut plain = field.clone();
        for (index, [x, y]) in centres().enumerate() {
            let position = [x - f64::from(SIZE.width) / 2.0, y - f64::from(SIZE.height) / 2.0];
            plain.smooth[index] = kernel.escape_time(&mut run, position, LIMIT).unwrap_or(UNFINISHED);
            kernel.channels.iter().for_each(|(channel, id)| plain.plane_mut(*channel)[index] = run.values[*id] as f32);
        }
        assert!(field.smooth.iter().filter(|time| time.is_finite()).count() > 200, "{source}");
        let share = differing(&field, &plain, channels, 1e-5);
        assert!(share < 0.01, "{source}: {share}");
    }
}

#[test]
fn every_function_is_exact_in_lanes() {
    for (function, scale) in
        Function::ALL.iter().flat_map(|function| [1e-5, 1.0, 150.0].map(|scale| (function.name(), scale)))
    {
        // The two parts of a value, in proportion to its size, as an escape time.
        let source =
            format!(": w = {function}(pixel*{scale}), escape_time = (real(w) + 2*imag(w))/(cabs(w) + 1e-300), 0");
        let location = home(general(&source), Set::Mandelbrot);
        let kernel =
            Kernel::new(location.formula.typed().unwrap(), &location, &Frame::new(&location, SIZE), Channels::EMPTY);
        let mut run = Run::new(&kernel.program);
        // Fractint's inverse functions and cotangents cancel.
        let tolerance =
            if function.starts_with('a') && function != "abs" || function.starts_with("cot") { 1e-3 } else { 1e-12 };
        for (time, [x, y]) in picture(&cpu(), &location, Channels::EMPTY).smooth.iter().zip(centres()).step_by(7) {
            let position = [x - f64::from(SIZE.width) / 2.0, y - f64::from(SIZE.height) / 2.0];
            let expected = kernel.escape_time(&mut run, position, 1).unwrap();
            assert!((time - expected).abs() < tolerance, "{function} at {scale}: {time} for {expected}");
        }
    }
}

#[test]
fn a_sample_depends_on_its_position_alone() {
    for source in FORMULAS {
        let (location, channels) = (home(general(source), Set::Mandelbrot), Channel::Distance | Channel::Settling);
        let whole = picture(&cpu(), &location, channels);
        let some = sample(&cpu(), &location, channels, Points::List(&Vec::from_iter(centres().step_by(7))));
        for (index, time) in some.smooth.iter().enumerate() {
            assert_eq!(*time, whole.smooth[7 * index], "{source}");
            assert!(
                channels.iter().all(|one| some.all().get(one, index) == whole.all().get(one, 7 * index)),
                "{source}"
            );
        }
    }
}

#[test]
fn float32_is_trusted_only_where_it_draws_the_same() {
    let suits = |source, span| {
        let location = Location { span: Decimal::literal(span), ..home(general(source), Set::Mandelbrot) };
        let frame = Frame::new(&location, SIZE);
        Kernel::new(location.formula.typed().unwrap(), &location, &frame, Channel::Distance.into()).suits_float32(LIMIT)
    };
    assert!(suits("z^3 - z + c", "3"));
    // Its last step is too short to measure.
    assert!(!suits(NEWTON, "3"));
    assert!(!suits("z^3 - z + c", "1e-6"));
    assert!(!suits("z^2 + (c + 1e8) - 1e8", "3"));
    assert!(!suits("z = 0: z = z*z + pixel, |z| < 1e100", "3"));
}

#[test]
fn a_gpu_gives_what_the_cpu_does() {
    let gpu = Renderer::new(Backend::Gpu).unwrap();
    let lit = Channel::Distance | Channel::NormalRight | Channel::NormalDown | Channel::Angle;
    for (source, channels) in FORMULAS.iter().map(|source| (*source, lit)).chain([("z^2 + c", outside() & !lit)]) {
        // Long enough for some orbits to be paused.
        let location = Location { iterations: Some(10_000), ..home(general(source), Set::Mandelbrot) };
        let [on_gpu, on_cpu] = [&gpu, &cpu()].map(|renderer| picture(renderer, &location, channels));
        let share = differing(&on_gpu, &on_cpu, channels, 1e-4);
        assert!(share < 0.02 && gpu.is_on_gpu(), "{source}: {share}");
        // A GPU rounds the fractions of its escape times, which shows that it did the work.
        let has_fractions = on_cpu.smooth.iter().any(|time| (2.0 * time).fract() > 0.0);
        assert!(!has_fractions || (on_gpu != on_cpu) == gpu.describe().contains("f64"), "{source}");
    }
}

#[test]
fn a_gpu_without_f64_leaves_typed_formulas_to_the_cpu() {
    let (gpu, location) = (Renderer::new(Backend::GpuFloat32).unwrap(), home(general(NEWTON), Set::Mandelbrot));
    assert!(
        picture(&gpu, &location, Channels::EMPTY) == picture(&cpu(), &location, Channels::EMPTY) && gpu.is_on_gpu()
    );
}

#[test]
fn a_tiny_variable_that_grows_is_no_cycle_and_one_that_falls_is() {
    for backend in [Backend::Cpu, Backend::Gpu] {
        let renderer = Renderer::new(backend).unwrap();
        let time = |factor: f64| {
            let formula = general(&format!("z = 0.5, b = 10^(-60): z = z*z + b + pixel/100, b = b*{factor}, |z| < 4"));
            let location = Location { iterations: Some(1000), ..home(formula, Set::Mandelbrot) };
            sample(&renderer, &location, Channels::EMPTY, Points::pixels(30, 20, 1, 1)).smooth[0]
        };
        // It takes 341 steps to reach 1.
        assert!((340.0..345.0).contains(&time(1.5)), "{}", time(1.5));
        assert_eq!(time(0.9), cardioid_render::iterate::INSIDE);
    }
}
