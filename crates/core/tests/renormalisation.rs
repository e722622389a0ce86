//! The plan and the finder come to a minibrot in two different ways.

use cardioid_core::channel::Channels;
use cardioid_core::finder::{self, Way};
use cardioid_core::frame::{Frame, Size};
use cardioid_core::location::Location;
use cardioid_core::number::Decimal;
use cardioid_core::orbit::References;
use cardioid_core::skip::{Length, Plan};
use cardioid_core::task::Task;

#[test]
fn a_minibrot_is_renormalised_to_the_whole_set() {
    let seahorse = ["-0.743643887037158704752191506114774", "0.131825904205311970493132056385139", "1e-28"];
    let ([re, im, span], size, task) =
        (seahorse.map(Decimal::literal), Size { width: 1280, height: 720 }, Task::default());
    let minibrot = finder::find(&Location { re, im, span, ..Location::default() }, size, None, &task).unwrap();
    let framed = minibrot.approach(&Location::default(), Way::Whole).unwrap();
    let (frame, length) = (Frame::new(&framed, size), Length { iterations: 1_000_000, patience: u64::MAX });
    let plan = Plan::new(&framed, &frame, length, Channels::EMPTY, &mut References::default(), &task).unwrap();
    let inner = plan.inner.unwrap();
    assert_eq!(inner.period, u64::from(minibrot.period));
    assert!(inner.is_exact(plan.placing.pixel) && inner.at(plan.placing.centre).norm() < 1e-6);
    // One of its sizes is 1 in that plane.
    let size_in_pixels = (minibrot.size / frame.pixel).to_f64();
    assert!((inner.spread.norm() * plan.placing.pixel * size_in_pixels - 1.0).abs() < 1e-3);
}
