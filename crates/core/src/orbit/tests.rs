//! Strides against the single big-number steps that they stand for.

use dashu_int::ops::BitTest;

use super::*;
use crate::formula::quadratic;
use crate::number::Decimal;

const ACCURACY_BITS: i32 = 250;
const LAST: u64 = 1_500_000;

/// In the seahorse valley of a minibrot of period 8007, where the orbit takes hundreds of periods to leave.
fn in_a_valley() -> Point {
    Point {
        re: Decimal::literal("-0.743643887037158704752191506114774262524400"),
        im: Decimal::literal("0.131825904205311970493132056385136857071530"),
    }
}

fn strides(orbit: &mut Orbit, last: u64, task: &Task) -> Result<Vec<Stride>, Cancelled> {
    let mut strides = Vec::new();
    orbit.walk(task, |stride| {
        strides.push(stride.clone());
        if stride.landing.length < last { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    Ok(strides)
}

fn valley_strides() -> Vec<Stride> {
    strides(&mut Orbit::critical(&in_a_valley(), ACCURACY_BITS), LAST, &Task::default()).unwrap()
}

#[test]
fn a_walk_computes_only_what_it_visits_and_ends_on_the_point_that_escapes() {
    let constant = Point { re: Decimal::literal("1"), im: Decimal::default() };
    let (mut orbit, task) = (Orbit::critical(&constant, 64), Task::default());
    let real = |point: &WideComplex| point.to_complex().re;
    let mut walked = |last| -> Vec<_> {
        strides(&mut orbit, last, &task).unwrap().iter().map(|stride| real(&stride.landing.point)).collect()
    };
    assert_eq!(walked(2), [1.0, 2.0]);
    assert_eq!(walked(100), [1.0, 2.0, 5.0, 26.0]);
    assert_eq!(orbit.strides.len(), 4);
    assert_eq!(orbit.points(100, &task).unwrap().iter().map(real).collect::<Vec<_>>(), [0.0, 1.0, 2.0, 5.0, 26.0]);
    assert_eq!(orbit.points(2, &task).unwrap().len(), 3);
}

#[test]
fn runs_and_leaps_land_where_steps_do_and_move_neighbours_alike() {
    let strides = valley_strides();
    let last = strides.last().unwrap();
    assert!(last.landing.length >= LAST && last.work < LAST / 5, "{last:?}");
    assert!(strides.len() < 20_000, "{} strides", strides.len());

    let mut exact = FixedOrbit::critical(&in_a_valley(), 2 * ACCURACY_BITS);
    let (mut length, mut points, mut nearest) = (0, Vec::new(), (f64::INFINITY, 0));
    let constant = in_a_valley().to_wide().to_complex();
    let is_close = |ours: WideComplex, exact: WideComplex, share: f64| ((ours - exact) / exact).abs().to_f64() < share;
    for Stride { landing, passage, .. } in &strides {
        // An offset that bends by about a millionth, and a constant that adds as much.
        let offset = passage.as_ref().map_or(WideComplex::ZERO, |passage| WideComplex::ONE * 1e-6 / passage.bends[0]);
        let (before, mut neighbour) = (exact.derivative(), offset);
        for step in length..landing.length {
            if step > 0 && exact.point().abs().log2() < nearest.0 {
                nearest = (exact.point().abs().log2(), step);
            }
            neighbour = quadratic::perturbation(&exact.point(), &neighbour, &WideComplex::ZERO);
            points.push(exact.step().to_complex());
        }
        length = landing.length;
        assert!(is_close(landing.point, exact.point(), 1e-15), "{landing:?}");
        let retraced = landing.history.retrace(constant, landing.point.to_complex(), length);
        assert_eq!(retraced.len(), points.len().min(65));
        assert!(retraced.iter().rev().zip(points.iter().rev()).all(|(ours, exact)| (ours - exact).norm() < 1e-7));
        let least = landing.history.least_norm().map_or(f64::INFINITY, |norm| norm.log2() / 2.0);
        assert!(least == nearest.0 || (least - nearest.0).abs() < 1e-8, "{landing:?}");
        assert_eq!(landing.history.nearest_step, nearest.1);
        if let Some(Passage { slope, bends, by_constant }) = passage.as_deref() {
            let bent = bends.iter().rfold(WideComplex::ZERO, |sum, bend| (sum + *bend) * offset) * offset + offset;
            assert!(is_close(*slope * bent, neighbour, 1e-9), "{landing:?}");
            assert!(is_close(*slope * (before + *by_constant), exact.derivative(), 1e-9), "{landing:?}");
        }
    }
}

#[test]
fn leaps_move_the_constant_by_less_than_its_accuracy() {
    // More bits take more terms.
    for accuracy_bits in [180, 250, 400, 700] {
        let mut orbit = Orbit::critical(&in_a_valley(), accuracy_bits);
        let last = strides(&mut orbit, LAST, &Task::default()).unwrap().pop().unwrap();
        assert!(last.work < LAST / 2, "{last:?}");
        let mut exact = FixedOrbit::critical(&in_a_valley(), 1000);
        (0..last.landing.length).for_each(|_| _ = exact.step());
        let ([re, im], [exact_re, exact_im]) = (orbit.course.state.fixed_point(1000), exact.fixed_point(1000));
        let error = (re - exact_re).bit_len().max((im - exact_im).bit_len()) as i32 - 1000;
        assert!(error - exact.derivative().exponent < 12 - accuracy_bits, "2^{error} at {accuracy_bits} bits");
    }
}

#[test]
fn strides_depend_on_neither_threads_nor_cancelled_walks() {
    let expected = valley_strides();
    for threads in [1, 3] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert!(pool.install(valley_strides) == expected, "{threads} threads");
    }
    let mut orbit = Orbit::critical(&in_a_valley(), ACCURACY_BITS);
    let resumed = (0..).find_map(|attempt| {
        let task = Task::default();
        std::thread::scope(|scope| {
            scope.spawn(|| {
                std::thread::sleep(std::time::Duration::from_micros(50 * attempt));
                task.cancel();
            });
            strides(&mut orbit, LAST, &task).ok()
        })
    });
    assert!(resumed == Some(expected));
}
