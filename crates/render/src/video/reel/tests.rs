use cardioid_core::frame::Size;
use cardioid_core::location::Location;
use cardioid_core::look::{Curve, Gradient, Knots, Layer, Look, Palette, Shading, Source};
use cardioid_core::number::Decimal;
use cardioid_core::orbit::References;
use cardioid_core::skew::Skew;

use super::*;
use crate::export::{Picture, Sampling};
use crate::iterate::Backend;
use crate::video::probes::Probes;
use crate::video::{Encoding, Pace, Settings, Timeline};

const FRAMES: u32 = 9;

fn dive(size: Size, samples: u32, relief: f64) -> Settings {
    let [re, im, span] = ["0", "1", "1e-5"].map(Decimal::literal);
    let mut location = Location { re, im, span, iterations: Some(200), ..Location::default() };
    location.look.shading.relief = relief;
    let timeline =
        Timeline { seconds: Some(1.0), pace: Pace::Even, ease: 0.3, spin: Some(100.0), ..Timeline::default() };
    let timeline = Timeline { allow_flashes: true, ..timeline };
    Settings { location, size, fps: FRAMES.into(), timeline, samples, encoding: Encoding::Png8, map: None }
}

/// `meanwhile` is called between the runs.
fn play(settings: &Settings, backend: Backend, runs: [Range<u32>; 2], meanwhile: fn(&Renderer)) -> Vec<Vec<u8>> {
    play_delayed(settings, 0, backend, runs, meanwhile)
}

fn play_delayed(
    settings: &Settings,
    delay: u64,
    backend: Backend,
    runs: [Range<u32>; 2],
    meanwhile: fn(&Renderer),
) -> Vec<Vec<u8>> {
    let (course, renderer, task) =
        (Course::new(settings, &[]).unwrap(), Renderer::new(backend).unwrap(), Task::default());
    let mut bands = map::bands_for(&course, &task).unwrap();
    bands.delay = delay;
    bands.keep_only(0..=0);
    let mut survey =
        Survey::of_map(&course, &[], &Probes::take(&mut bands, course.home.height, FRAMES, &task).unwrap());
    // These would be delayed a second time.
    survey.limits.retain(|_, _| delay == 0);
    let (mut reel, mut frames) = (
        Reel::new(&course, Some((Box::new(bands), settings.samples)), &survey, renderer, &task).unwrap(),
        vec![Vec::new(); FRAMES as usize],
    );
    for (number, run) in runs.into_iter().enumerate() {
        let keep = |first: u32, group: &[Vec<u8>]| {
            frames[first as usize..][..group.len()].clone_from_slice(group);
            Ok(())
        };
        reel.play(&course, run, &task, keep).unwrap();
        if number == 0 {
            let is_idle = matches!(&reel.stock, Stock::Mapped { map, .. } if map.samples == 0);
            assert_eq!(is_idle, backend != Backend::Cpu, "the map is where the back end is");
            meanwhile(&reel.renderer);
        }
    }
    frames
}

#[test]
fn a_gpu_draws_the_frames_that_the_cpu_does() {
    let (odd, shaded) = (dive(Size { width: 61, height: 35 }, 1, 0.0), dive(Size { width: 48, height: 27 }, 2, 0.7));
    let (mut automatic, mut classic, late) = (shaded.clone(), odd.clone(), 10_000_000_000_000);
    // So dense that a rounded escape time would show.
    classic.location.look = Look { density: 100.0, ..Look::classic() };
    automatic.location.iterations = None;
    automatic.location.look.shading = Shading { outline: 0.5, stripes: 0.4, ..shaded.location.look.shading };
    let outside = crate::colour::examples().into_iter().filter(|(name, _)| ["times", "logarithms"].contains(&&**name));
    let layered =
        outside.map(|(_, look)| Settings { location: Location { look, ..odd.location.clone() }, ..odd.clone() });
    let layered = Vec::from_iter(layered.map(|settings| (settings, 0)));
    let mut skewed = Settings { encoding: Encoding::Png16, ..shaded.clone() };
    skewed.location.skew = Skew { angle: 25.0, stretch: 40.0 };
    for (settings, delay) in [(odd.clone(), 0), (skewed, 0), (shaded, 0), (automatic, 0), (odd, late), (classic, late)]
        .into_iter()
        .chain(layered)
    {
        let expected = play_delayed(&settings, delay, Backend::Cpu, [0..FRAMES, 0..0], |_| {});
        for backend in [Backend::Gpu, Backend::GpuFloat32] {
            let found = play_delayed(&settings, delay, backend, [0..FRAMES, 0..0], |_| {});
            for (frame, (expected, found)) in expected.iter().zip(&found).enumerate() {
                let values = expected.iter().zip(found).step_by(settings.encoding.depth().pixel_bytes() / 3);
                let apart = values.filter(|(one, other)| one.abs_diff(**other) > 2).count();
                assert!(found.len() == expected.len() && apart <= expected.len() / 200, "{backend:?} {frame}: {apart}");
            }
        }
    }
}

#[test]
fn frames_do_not_depend_on_their_order_until_a_lost_gpu_hands_over() {
    let settings = dive(Size { width: 48, height: 27 }, 1, 0.5);
    let [cpu, gpu] = [Backend::Cpu, Backend::Gpu].map(|backend| play(&settings, backend, [0..FRAMES, 0..0], |_| {}));
    assert!(gpu == play(&settings, Backend::Gpu, [5..FRAMES, 0..5], |_| {}));
    assert!(gpu[4..] != cpu[4..], "the GPU rounds differently");
    let shared = play(&settings, Backend::Gpu, [0..4, 4..FRAMES], Renderer::lose_gpu);
    assert!(shared[..4] == gpu[..4] && shared[4..] == cpu[4..]);
}

/// A dive whose colours are one layer of distances, from black to white.
fn in_greys(place: [&'static str; 3], layer: Layer) -> Settings {
    let palette = Palette::Custom(Gradient::even("Greys", &[[0; 3], [255; 3]]));
    let layers = vec![Layer { source: Source::Distance, palette, repeats: false, ..layer }];
    let ([re, im, span], plain) = (place.map(Decimal::literal), dive(Size { width: 160, height: 90 }, 1, 0.0));
    let location = Location { re, im, span, look: Look { layers, ..Look::plain() }, ..plain.location };
    Settings { location, ..plain }
}

/// A frame of a video, and the picture of the same place.
fn frame_and_picture(settings: &Settings, frame: u32) -> [Vec<u8>; 2] {
    let (location, task) = (Course::new(settings, &[]).unwrap().location(frame), Task::default());
    let (renderer, references) = (Renderer::new(Backend::Cpu).unwrap(), &mut References::default());
    let picture = Picture::prepare(&renderer, &location, settings.size, Sampling::Uniform(4), references, &task);
    let mut frames = play(settings, Backend::Cpu, [frame..frame + 1, 0..0], |_| {});
    [frames.swap_remove(frame as usize), picture.unwrap().pixels(&task).unwrap()]
}

#[test]
fn a_layer_of_distances_shows_no_rings_where_levels_meet() {
    // Here the set is about 2⁸ pixels away, and a doubling of that is some 27 shades.
    let layer = Layer { curve: Curve::Log, density: 0.0625, ..Layer::default() };
    let [frame, picture] = frame_and_picture(&in_greys(["0", "1.3", "0.1"], layer), FRAMES - 1);
    assert!(picture.iter().all(|shade| (50..220).contains(shade)));
    // The corners have no finer level to fade from.
    let is_faded = |at: &usize| (at / 3 % 160).abs_diff(80).pow(2) + (at / 3 / 160).abs_diff(45).pow(2) < 70 * 70;
    let worst = (0..frame.len()).filter(is_faded).map(|at| frame[at].abs_diff(picture[at])).max();
    assert!(worst <= Some(3), "{worst:?}");
}

#[test]
fn equalised_distances_follow_the_depth_unless_they_are_held() {
    // These would suit a last frame of the densest kind.
    let knots = Some(Knots(Knots::EVEN.0.map(|knot| 10.0 * knot - 40.0)));
    let mut settings = in_greys(["0", "1", "1e-9"], Layer { curve: Curve::Equalised, knots, ..Layer::default() });
    let ink = |pixels: Vec<u8>| pixels.iter().map(|shade| f64::from(255 - shade)).sum::<f64>();
    let [followed, expected] = frame_and_picture(&settings, FRAMES / 2).map(ink);
    settings.location.look.auto_fit = false;
    let [held, _] = frame_and_picture(&settings, FRAMES / 2).map(ink);
    assert!((followed / expected - 1.0).abs() < 0.25 && held < 0.1 * expected, "{followed}, {held} against {expected}");
}
