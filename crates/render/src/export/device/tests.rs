use cardioid_core::frame::Size;
use cardioid_core::location::Location;
use cardioid_core::look::{Curve, Fit, Knots, Layer, Look, Shading};
use cardioid_core::number::Decimal;
use cardioid_core::orbit::References;
use cardioid_core::task::Phase;

use super::*;
use crate::colour::{Colouring, examples};
use crate::export::ExportError;
use crate::iterate::{Backend, Renderer};

const SIZE: Size = Size { width: 96, height: 54 };
const WHOLE: Area = Area { left: 0, top: 0, columns: SIZE.width, rows: SIZE.height };

fn view(place: [&'static str; 3]) -> Location {
    let [re, im, span] = place.map(Decimal::literal);
    Location { re, im, span, iterations: Some(400), ..Location::default() }
}

fn prepare<'a>(renderer: &'a Renderer, location: &Location, sampling: Sampling) -> Picture<'a> {
    Picture::prepare(renderer, location, SIZE, sampling, &mut References::default(), &Task::default()).unwrap()
}

fn draw(picture: &Picture, area: Area, depth: Depth) -> Vec<u8> {
    picture.region(area, depth, &Task::default()).unwrap()
}

/// The pixels in which a channel is more than 2 of 255 apart.
fn apart(one: &[u8], other: &[u8], depth: Depth) -> usize {
    let differs = |(one, other): &(&[u8], &[u8])| {
        one.iter().zip(*other).step_by(depth.pixel_bytes() / 3).any(|(one, other)| one.abs_diff(*other) > 2)
    };
    one.chunks(depth.pixel_bytes()).zip(other.chunks(depth.pixel_bytes())).filter(differs).count()
}

fn lit(pixels: &[u8]) -> usize {
    pixels.chunks(3).filter(|pixel| pixel != &[0; 3]).count()
}

#[test]
fn the_kernel_lays_out_data_as_the_host_does_and_translates_to_metal_and_hlsl() {
    source(&Look::default()).assert_lays_out::<Pass>();
    for (_, look) in examples() {
        source(&look).assert_translates_to_metal_and_hlsl(false);
    }
}

#[test]
fn every_source_curve_and_blend_gives_the_picture_that_the_cpu_does() {
    let [cpu, gpu] = [Backend::Cpu, Backend::Gpu].map(|backend| Renderer::new(backend).unwrap());
    for (name, look) in examples() {
        for place in [["-0.6", "0.1", "3"], ["0", "1", "1e-30"]] {
            let location = Location { look: look.clone(), ..view(place) };
            let pictures = [&cpu, &gpu].map(|renderer| prepare(renderer, &location, Sampling::Uniform(1)));
            let [expected, found] = pictures.each_ref().map(|picture| draw(picture, WHOLE, Depth::Eight));
            let apart = apart(&expected, &found, Depth::Eight);
            assert!(apart <= 20, "{name} at {place:?}: {apart} pixels differ");
            assert_eq!(pictures[1].painter.get().is_some(), name != "inside", "where {name} was coloured");
        }
    }
    assert!(gpu.is_on_gpu());
}

#[test]
fn every_curve_of_time_stays_smooth_at_ten_trillion_steps() {
    const DELAY: u64 = 10_000_000_000_000;
    let [cpu, gpu] = [Backend::Cpu, Backend::Gpu].map(|backend| Renderer::new(backend).unwrap());
    let layer = |curve, density| Layer { curve, density, opacity: 0.5, ..Layer::default() };
    let (location, knots) = (view(["0", "1", "1e-30"]), Knots::EVEN.0.map(|knot| DELAY as f64 + 80.0 + 9.0 * knot));
    // At the greatest density these are thousands of turns on, or billions.
    let steep = [Curve::Root, Curve::CubeRoot, Curve::FourthRoot, Curve::Log].map(|curve| layer(curve, 1e6));
    let equalised = Layer { knots: Some(Knots(knots)), ..layer(Curve::Equalised, 1.0) };
    let layers = [&steep[..], &[layer(Curve::Linear, 0.37), equalised]].concat();
    let [expected, found] = [&cpu, &gpu].map(|renderer| {
        let mut picture =
            prepare(renderer, &Location { look: Look::classic(), ..location.clone() }, Sampling::Uniform(1));
        picture.scene = picture.scene.delayed(DELAY);
        picture.location.look.layers = layers.clone();
        picture.colouring = Colouring::new(&picture.location.look);
        draw(&picture, WHOLE, Depth::Eight)
    });
    let apart = apart(&expected, &found, Depth::Eight);
    assert!(apart <= 20 && gpu.is_on_gpu(), "{apart} pixels differ");
    assert!(std::collections::BTreeSet::from_iter(found.chunks(3)).len() > 100);
}

#[test]
fn every_sampling_and_depth_gives_the_picture_that_the_cpu_does() {
    let [cpu, gpu] = [Backend::Cpu, Backend::Gpu].map(|backend| Renderer::new(backend).unwrap());
    let (name, mut shaded) = (gpu.describe(), view(["0", "1", "1e-30"]));
    shaded.look.shading = Shading { outline: 0.5, relief: 0.6, stripes: 0.4, ..shaded.look.shading };
    for location in [Location { look: Look::classic(), ..view(["-0.6", "0.1", "3"]) }, shaded] {
        for (sampling, depth) in [
            (Sampling::Adaptive, Depth::Eight),
            (Sampling::Adaptive, Depth::Sixteen),
            (Sampling::Uniform(1), Depth::Sixteen),
            (Sampling::Uniform(7), Depth::Eight),
        ] {
            let pictures = [&cpu, &gpu].map(|renderer| prepare(renderer, &location, sampling));
            let [expected, found] = pictures.each_ref().map(|picture| draw(picture, WHOLE, depth));
            let apart = apart(&expected, &found, depth);
            assert!(apart <= 20, "{sampling:?} {depth:?}: {apart} pixels differ");
        }
    }
    assert_eq!(gpu.describe(), name, "the GPU gave up");
}

#[test]
fn thin_channels_and_the_tally_are_kept() {
    let [cpu, gpu] = [Backend::Cpu, Backend::Gpu].map(|backend| Renderer::new(backend).unwrap());
    let name = gpu.describe();
    // The channel between the cardioid and the disc is far thinner than a pixel here, and misses every centre.
    let location = Location { iterations: Some(20_000), look: Look::classic(), ..view(["-0.75", "0.002", "0.005"]) };
    let [expected, found, even] =
        [(&cpu, Sampling::Adaptive), (&gpu, Sampling::Adaptive), (&cpu, Sampling::Uniform(15))]
            .map(|(renderer, sampling)| draw(&prepare(renderer, &location, sampling), WHOLE, Depth::Eight));
    assert!(apart(&expected, &found, Depth::Eight) <= 2);
    assert!(lit(&found) > lit(&even), "{} against {}", lit(&found), lit(&even));

    let cut_short = Location { iterations: Some(12), ..view(["-0.16", "1.03", "0.2"]) };
    // Much of this bulb settles too slowly for the limit, and is inside only by proof.
    let bulb = Location { iterations: Some(1000), ..view(["-0.125", "0.655", "0.04"]) };
    for (location, sampling, least) in [
        (&cut_short, Sampling::Adaptive, 0.1),
        (&cut_short, Sampling::Uniform(3), 0.1),
        (&bulb, Sampling::Adaptive, 0.0),
    ] {
        let [expected, found] = [&cpu, &gpu].map(|renderer| {
            let picture = prepare(renderer, location, sampling);
            draw(&picture, WHOLE, Depth::Eight);
            picture.tally.share()
        });
        assert!(expected > least && (expected - found).abs() < 0.001, "{found} against {expected}");
    }
    assert_eq!(gpu.describe(), name, "the GPU gave up");
}

#[test]
fn samples_that_outlast_the_first_limit_are_deepened() {
    let [cpu, gpu] = [Backend::Cpu, Backend::Gpu].map(|backend| Renderer::new(backend).unwrap());
    let mut location = view(["0", "1", "1e-30"]);
    location.look.shading.relief = 0.5;
    let with_ceiling = |renderer, ceiling| {
        let mut picture = prepare(renderer, &location, Sampling::Adaptive);
        // Much of this view escapes later.
        (picture.scene.limit.iterations, picture.scene.limit.ceiling) = (85, ceiling);
        (draw(&picture, WHOLE, Depth::Eight), picture.tally.share())
    };
    assert!(with_ceiling(&gpu, 85).1 > 0.1);
    // With the second, each sample has a high word.
    for ceiling in [400, 1 << 40] {
        let [(expected, _), (found, undecided)] = [&cpu, &gpu].map(|renderer| with_ceiling(renderer, ceiling));
        let apart = apart(&expected, &found, Depth::Eight);
        assert!(apart <= 10 && undecided == 0.0, "up to {ceiling} steps, {apart} pixels differ");
    }
    assert!(gpu.is_on_gpu());
}

#[test]
fn a_pixel_depends_on_its_position_alone_until_a_lost_gpu_hands_over() {
    let [cpu, gpu] = [Backend::Cpu, Backend::GpuFloat32].map(|backend| Renderer::new(backend).unwrap());
    let mut location = Location { look: Look::classic(), ..view(["-0.7453", "0.1127", "0.01"]) };
    location.look.shading.relief = 0.5;
    let (picture, area) =
        (prepare(&gpu, &location, Sampling::Adaptive), Area { left: 13, top: 7, columns: 41, rows: 29 });
    let whole = draw(&picture, WHOLE, Depth::Sixteen);
    let rows = whole.chunks(6 * SIZE.width as usize).skip(7).take(29);
    assert!(rows.flat_map(|row| &row[6 * 13..][..6 * 41]).eq(&draw(&picture, area, Depth::Sixteen)));

    let expected = draw(&prepare(&cpu, &location, Sampling::Adaptive), WHOLE, Depth::Sixteen);
    assert!(whole != expected, "the GPU rounds differently");
    gpu.lose_gpu();
    assert!(draw(&picture, WHOLE, Depth::Sixteen) == expected);
}

#[test]
fn colours_stay_smooth_past_32_bits() {
    let mut location = view(["0", "1", "1e-30"]);
    location.look.shading.relief = 0.5;
    let cpu = Renderer::new(Backend::Cpu).unwrap();
    let plain = prepare(&cpu, &location, Sampling::Adaptive);
    let (expected, fit) = (draw(&plain, WHOLE, Depth::Eight), plain.location.look.fit.unwrap());
    for backend in [Backend::Gpu, Backend::GpuFloat32] {
        let renderer = Renderer::new(backend).unwrap();
        // With the first, the carry into the high word falls among the picture's escape times.
        for delay in [(1 << 32) - (fit.origin + fit.width) as u64, 10_000_000_000_000] {
            let mut picture = prepare(&renderer, &location, Sampling::Adaptive);
            picture.scene = picture.scene.delayed(delay);
            picture.location.look.fit = Some(Fit { origin: fit.origin + delay as f64, ..fit });
            picture.colouring = Colouring::new(&picture.location.look);
            let apart = apart(&expected, &draw(&picture, WHOLE, Depth::Eight), Depth::Eight);
            assert!(apart <= 20, "{backend:?}, {delay} steps later: {apart} pixels differ");
        }
        assert!(renderer.is_on_gpu());
    }
}

#[test]
fn progress_adds_up_and_a_cancelled_picture_leaves_the_gpu_in_use() {
    let gpu = Renderer::new(Backend::Gpu).unwrap();
    for (iterations, sampling) in [(None, Sampling::Adaptive), (Some(400), Sampling::Uniform(2))] {
        let picture = prepare(&gpu, &Location { iterations, ..view(["-0.16", "1.03", "0.2"]) }, sampling);
        let (task, half) = (Task::default(), Task::default());
        let pixels = picture.pixels(&task).unwrap();
        // Progress stops at 1, so only a part can show that none is counted twice.
        picture.region(WHOLE, Depth::Eight, &half.begin(Phase::Pixels).portion(0.5)).unwrap();
        assert!((task.progress().share - 1.0).abs() < 1e-9 && (half.progress().share - 0.5).abs() < 1e-9);

        task.cancel();
        std::assert_matches!(picture.pixels(&task), Err(ExportError::Cancelled(_)));
        assert!(gpu.is_on_gpu() && picture.pixels(&Task::default()).unwrap() == pixels);
    }
}
