//! What the numbers of a typed formula's field mean.

use cardioid_core::channel::{Channel, Channels};
use cardioid_core::location::{Location, Set};
use cardioid_core::number::Decimal;
use cardioid_render::iterate::{INSIDE, Points};

use crate::formulas::FORMULAS;
use crate::{NEWTON, centres, cpu, general, home, picture, sample};

#[test]
fn newton_s_basins_have_one_angle_each() {
    let field = picture(&cpu(), &home(general(NEWTON), Set::Mandelbrot), Channel::Angle.into());
    let mut angles = Vec::from_iter(field.all().plane(Channel::Angle).iter().map(|turns| (turns * 1000.0) as u32));
    angles.sort_unstable();
    angles.dedup();
    assert!(angles.len() == 3 && field.smooth.iter().all(|time| time.is_finite()), "{angles:?}");
}

#[test]
fn the_count_has_no_bands_whatever_the_test() {
    for source in [NEWTON, "z = 0: z = z*z + pixel, |z| <= 4", "z = 0: z = 3*z*z*z + pixel, |z| < 50", "z^2.5 + c"] {
        let line = Vec::from_iter((0..8000).map(|along| [49.0 + f64::from(along) / 200.0, 26.0]));
        let location = Location { rotation: 0.0, ..home(general(source), Set::Mandelbrot) };
        let times = sample(&cpu(), &location, Channels::EMPTY, Points::List(&line[1800..])).smooth;
        assert!(times.iter().any(|time| time.floor() != times[0].floor()), "{source}");
        assert!(times.array_windows().all(|[time, next]| (time - next).abs() < 0.03), "{source}");
    }
}

#[test]
fn a_formula_s_own_test_gives_the_plain_count() {
    let [own, built_in] = [general("z = 0: z = z*z + pixel, |z| <= 4"), "mandelbrot".parse().unwrap()]
        .map(|formula| picture(&cpu(), &home(formula, Set::Mandelbrot), Channel::Overshoot.into()));
    for index in (0..own.smooth.len()).filter(|index| built_in.smooth[*index].is_finite()) {
        let count = built_in.smooth[index] - f64::from(built_in.all().get(Channel::Overshoot, index));
        assert_eq!(own.smooth[index].floor(), count.round());
        assert!((own.smooth[index].fract() - f64::from(own.all().get(Channel::Overshoot, index))).abs() < 1e-6);
    }
}

#[test]
fn the_normal_points_to_where_orbits_end_sooner() {
    const GAP: f64 = 1e-6;
    for source in
        ["z^2 + c", "z^3 - z + c", "conj(z)^2 + c", "z^2 + abs(c)", "z^2.5 + c", "z^3 + sqrt(z)/9 + c", FORMULAS[0]]
    {
        let location = Location { mirror: true, ..home(general(source), Set::Mandelbrot) };
        let field = picture(&cpu(), &location, Channel::NormalRight | Channel::NormalDown);
        let [right, down] = [[GAP, 0.0], [0.0, GAP]].map(|[dx, dy]| {
            let moved = Vec::from_iter(centres().map(|[x, y]| [x + dx, y + dy]));
            sample(&cpu(), &location, Channels::EMPTY, Points::List(&moved)).smooth
        });
        let outside = Vec::from_iter((0..right.len()).filter(|index| field.smooth[*index].is_finite()));
        let agreeing = outside.iter().filter(|index| {
            let [x, y] = [&right, &down].map(|moved| field.smooth[**index] - moved[**index]);
            let [normal_x, normal_y] =
                [Channel::NormalRight, Channel::NormalDown].map(|one| field.all().get(one, **index));
            x * f64::from(normal_x) + y * f64::from(normal_y) > 0.99 * x.hypot(y)
        });
        let share = agreeing.count() as f64 / outside.len() as f64;
        assert!(share > 0.95, "{source}: {share}");
    }
}

#[test]
fn the_inside_has_its_period_and_sizes() {
    for (re, im, period) in [("-0.3", "0.4", 1.0), ("-1.1", "0.1", 2.0), ("-0.12", "0.7", 3.0)] {
        let [re, im, span] = [re, im, "1e-3"].map(Decimal::literal);
        let channels = Channel::Period | Channel::FinalSize | Channel::LeastSize;
        let [typed, built_in] = [general("z^2 + c"), "mandelbrot".parse().unwrap()]
            .map(|formula| Location {
                formula,
                re: re.clone(),
                im: im.clone(),
                span: span.clone(),
                ..Location::default()
            })
            .map(|location| sample(&cpu(), &location, channels, Points::pixels(0, 0, 1, 1)));
        assert_eq!((typed.smooth[0], typed.all().get(Channel::Period, 0)), (INSIDE, period));
        for channel in channels {
            assert!(
                (typed.all().get(channel, 0) - built_in.all().get(channel, 0)).abs() < 1e-3,
                "{channel:?} of {period}"
            );
        }
    }
}

#[test]
fn a_still_z_is_not_inside_while_a_count_goes_on() {
    let field = picture(&cpu(), &home(general(": z = pixel, n = n + 1, n < 100"), Set::Mandelbrot), Channels::EMPTY);
    assert!(field.smooth.iter().all(|time| time.floor() == 100.0));
}
