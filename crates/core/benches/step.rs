//! Microseconds for one step of a reference orbit, by digits: `cargo bench -p cardioid-core -- [DIGITS]...`.

use std::hint::black_box;
use std::time::Instant;

use cardioid_core::location::Point;
use cardioid_core::number::Decimal;
use cardioid_core::orbit::FixedOrbit;

const DIGITS: [u32; 12] = [30, 60, 100, 200, 300, 1000, 2000, 6500, 10_000, 50_000, 250_000, 1_000_000];

fn main() {
    let asked: Vec<u32> = std::env::args().filter_map(|argument| argument.parse().ok()).collect();
    // Inside the set the derivative stays small, so no bit is dropped.
    let constant = Point { re: Decimal::literal("-0.51"), im: Decimal::literal("0.49") };
    for &digits in if asked.is_empty() { &DIGITS[..] } else { &asked } {
        let bits = (f64::from(digits) * std::f64::consts::LOG2_10) as i32;
        let mut orbit = FixedOrbit::critical(&constant, bits);
        let steps = (100_000 / digits).max(4);
        let mut time = || {
            let started = Instant::now();
            for _ in 0..steps {
                black_box(orbit.step());
            }
            started.elapsed().as_secs_f64() * 1e6 / f64::from(steps)
        };
        // The first steps square zero.
        time();
        let mut times: Vec<f64> = (0..41).map(|_| time()).collect();
        times.sort_by(f64::total_cmp);
        println!("{digits:>9} digits {:>12.3} µs", times[times.len() / 2]);
    }
}
