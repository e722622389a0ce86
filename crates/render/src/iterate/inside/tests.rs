use cardioid_core::frame::Size;
use cardioid_core::location::Location;
use cardioid_core::number::Decimal;
use cardioid_core::orbit::References;

use super::*;
use crate::iterate::cpu::Cpu;

const SIZE: Size = Size { width: 480, height: 320 };

/// With its escape times alone.
fn sampled(place: [&'static str; 3]) -> (Scene, Points<'static>, Field) {
    let ([re, im, span], task) = (place.map(Decimal::literal), Task::default());
    let location = Location { re, im, span, iterations: Some(200_000), ..Location::default() };
    let channels =
        Channel::Period | Channel::Multiplier | Channel::InteriorDistance | Channel::FinalSize | Channel::LeastSize;
    let scene = Scene::prepare(&location, SIZE, channels, &mut References::default(), &task).unwrap();
    let (points, mut field) = (Points::spread_over(SIZE, 2400), Field::default());
    Cpu::default().sample(&scene, scene.limit.iterations, points, &mut field, &task).unwrap();
    (scene, points, field)
}

#[test]
fn the_jumps_find_what_the_planes_do() {
    // Minibrots within larger ones, whose planes are bent.
    for place in [
        ["-1.7491716488273413518612521", "0.0000000006781799305936418", "3.5e-14"],
        ["-1.40121167057820985796564", "0.0001837117120480263379", "5.2e-12"],
        ["-0.56005881514218818980520057376", "0.63988904694384967762868072265", "1.2e-17"],
    ] {
        let ((scene, points, mut by_planes), task) = (sampled(place), Task::default());
        let (mut by_jumps, jumps) = (by_planes.clone(), Jumps::new(scene.jumps().unwrap().plan, 100_000, &task));
        measure(Level::new(), &scene.jumps().unwrap(), points, &mut by_planes, &task).unwrap();
        let follow = |samples, output: &mut Output| read(&jumps, samples, output, |_| false).map(drop);
        in_batches(&scene, points, &mut by_jumps, &task, follow).unwrap();

        let both = |channel, index| [&by_planes, &by_jumps].map(|field| field.all().get(channel, index));
        let known = Vec::from_iter((0..points.count()).filter(|index| !both(Channel::Period, *index).contains(&0.0)));
        let inside = by_planes.smooth.iter().filter(|time| **time == INSIDE).count();
        assert!(inside >= 20 && known.len() * 100 >= inside * 97, "{} of {inside} at {place:?}", known.len());
        for (index, channel) in known.into_iter().flat_map(|index| scene.channels.iter().map(move |one| (index, one))) {
            let [one, other] = both(channel, index);
            assert!((one - other).abs() <= 2e-3 + 1e-4 * one, "{channel:?} is {one} or {other} at {place:?}");
        }
    }
}

#[test]
fn it_stops_when_cancelled() {
    let ((scene, points, mut field), task) = (sampled(["-0.6", "0", "3"]), Task::default());
    task.cancel();
    assert_eq!(measure(Level::new(), &scene.jumps().unwrap(), points, &mut field, &task), Err(Cancelled));
}
