//! Every back end against plain big-number iteration, from home to the floor.

mod answers;
mod automatic;
mod channels;
mod formulas;
mod inside;
mod opcodes;
mod plain;
mod settled;
mod trail;
#[path = "../views/mod.rs"]
mod views;
mod walks;
mod wander;

use std::path::Path;
use std::sync::LazyLock;

use answers::{Answers, SLOPE};
use cardioid_core::channel::{Channel, Channels};
use cardioid_core::frame::{Frame, Size};
use cardioid_core::location::{Location, MAX_ITERATIONS};
use cardioid_core::number::Decimal;
use cardioid_core::orbit::{References, Suitability};
use cardioid_core::task::{Cancelled, Phase, Task};
use cardioid_render::iterate::{Backend, Field, INSIDE, Points, Renderer, Scene};
use views::View;

static VIEWS: LazyLock<Vec<View>> =
    LazyLock::new(|| views::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/views")));
/// An emulated processor has no GPU driver, so `scripts/test-arm` asks for the CPU alone.
static RENDERERS: LazyLock<Vec<Renderer>> = LazyLock::new(|| {
    let gpus = std::env::var_os("CARDIOID_EMULATOR").is_none().then_some([Backend::Gpu, Backend::GpuFloat32]);
    [Backend::Cpu]
        .into_iter()
        .chain(gpus.into_iter().flatten())
        .map(|backend| Renderer::new(backend).unwrap())
        .collect()
});
static ANSWERS: LazyLock<Vec<Answers>> =
    LazyLock::new(|| VIEWS.iter().map(|view| Answers::new(&view.location, view.size, 120)).collect());

fn view(name: &str) -> &'static View {
    VIEWS.iter().find(|view| view.name == name).unwrap()
}

fn prepare(location: &Location, size: Size, channels: Channels, references: &mut References) -> Scene {
    Scene::prepare(location, size, channels, references, &Task::default()).unwrap()
}

fn sample(renderer: &Renderer, scene: &Scene, points: Points) -> Field {
    let mut field = Field::default();
    renderer.sample(scene, points, &mut field, &Task::default()).unwrap();
    field
}

fn cpu() -> Renderer {
    Renderer::new(Backend::Cpu).unwrap()
}

#[test]
fn every_back_end_is_exact_in_every_view() {
    assert!(VIEWS.len() >= 20);
    let renderers = &*RENDERERS;
    let devices = Vec::from_iter(renderers.iter().map(Renderer::describe));
    for (view, answers) in VIEWS.iter().zip(&*ANSWERS) {
        let mut references = References::default();
        for channels in [Channels::EMPTY, SLOPE, Channels::ALL] {
            let scene = prepare(&view.location, view.size, channels, &mut references);
            for (renderer, device) in renderers.iter().zip(&devices) {
                answers.judge(&format!("{} with {channels} on {device}", view.name), &scene, renderer);
            }
        }
    }
    assert_eq!(Vec::from_iter(renderers.iter().map(Renderer::describe)), devices, "a GPU gave up");
}

#[test]
fn a_reference_from_a_nearby_view_is_as_exact() {
    for name in ["middle-minibrot", "nested-decoration", "julia-preimage", "edge-of-f64"] {
        let View { location, size, .. } = view(name);
        let mut references = References::default();
        prepare(location, *size, Channels::EMPTY, &mut references);
        let centre = location.centre().moved_by(Frame::new(location, *size).offset(900.0, 500.0));
        let span = &location.span * &Decimal::literal("0.3");
        let moved = Location { re: centre.re, im: centre.im, span, rotation: 33.0, mirror: true, ..location.clone() };
        let scene = prepare(&moved, *size, SLOPE, &mut references);
        Answers::new(&moved, *size, 120).judge(name, &scene, &cpu());
    }
}

#[test]
fn a_distant_reference_is_as_exact() {
    for name in ["middle-minibrot", "nested-decoration", "julia-preimage", "dendrite-minibrot", "seahorse-spiral"] {
        let place = VIEWS.iter().position(|view| view.name == name).unwrap();
        let View { location, size, .. } = &VIEWS[place];
        // Nearly as far as one may be, and from a view that was as much wider.
        let centre = location.centre().moved_by(Frame::new(location, *size).offset(9e6, -6e6));
        let span = &location.span * &Decimal::literal("1e4");
        let mut references = References::default();
        prepare(&Location { re: centre.re, im: centre.im, span, ..location.clone() }, *size, SLOPE, &mut references);
        references.least = Suitability::Distant;
        for channels in [SLOPE, SLOPE | channels::OF_POINTS] {
            let scene = prepare(location, *size, channels, &mut references);
            assert_eq!(references.suitability(location, &scene.frame), Suitability::Distant);
            for renderer in &*RENDERERS {
                ANSWERS[place].judge(&format!("{name} with {channels} on {}", renderer.describe()), &scene, renderer);
            }
        }
    }
}

#[test]
fn the_largest_poster_is_exact() {
    let size = Size { width: 100_000, height: 100_000 };
    for name in ["shallow-minibrot", "edge-of-f64", "middle-doubling", "julia-tiny-core"] {
        let location = &view(name).location;
        let (answers, mut references) = (Answers::new(location, size, 120), References::default());
        for channels in [Channels::EMPTY, channels::OF_POINTS] {
            answers.judge(name, &prepare(location, size, channels, &mut references), &cpu());
        }
    }
}

#[test]
fn a_sample_does_not_depend_on_its_company() {
    // The antenna's samples scatter over more stages than get queues.
    let middle = RENDERERS.iter().take(2).map(|renderer| (renderer, "middle-minibrot"));
    for (renderer, name) in middle.chain([(&RENDERERS[0], "antenna-minibrot")]) {
        let View { location, size, .. } = view(name);
        let scene = prepare(location, *size, Channels::EMPTY, &mut References::default());
        let grid = sample(renderer, &scene, Points::pixels(400, 300, 101, 50)).smooth;
        let some = (0..grid.len()).rev().step_by(97);
        let positions: Vec<_> = some.clone().map(|at| [400.5 + (at % 101) as f64, 300.5 + (at / 101) as f64]).collect();
        let expected: Vec<_> = some.map(|at| grid[at]).collect();
        assert_eq!(sample(renderer, &scene, Points::List(&positions)).smooth, expected);
    }
}

#[test]
fn the_checks_notice_a_slip_a_wrong_channel_and_a_black_speck_in_the_deepest_views() {
    let deepest = VIEWS.iter().zip(&*ANSWERS).filter(|(view, _)| view.location.span.to_wide().log10() < -5000.0);
    assert!(deepest.clone().count() >= 3);
    for (View { name, location, size }, answers) in deepest {
        let scene = prepare(location, *size, Channels::ALL, &mut References::default());
        let moved: Vec<_> = answers.positions.iter().map(|[x, y]| [x + 0.06, y + 0.06]).collect();
        assert!(answers.check(&scene, &sample(&cpu(), &scene, Points::List(&moved))).is_err(), "{name}");

        let right = sample(&cpu(), &scene, Points::List(&answers.positions));
        let resolved = answers.resolved().map(|(index, _)| index).collect::<Vec<_>>();
        assert!(resolved.len() >= 20, "{name} has {} resolved samples", resolved.len());
        for index in resolved {
            for channel in channels::OF_POINTS & !Channel::AtomDomain {
                let mut wrong = right.clone();
                wrong.plane_mut(channel)[index] += 0.2;
                assert!(answers.check(&scene, &wrong).is_err(), "{name} with {channel:?}");
            }
            let mut wrong = right.clone();
            wrong.smooth[index] = INSIDE;
            assert!(answers.check(&scene, &wrong).is_err(), "{name}");
        }
    }
}

#[test]
fn every_back_end_gives_a_chaotic_sample_the_same_orbit() {
    let (location, size) = (&view("edge-of-f64").location, Size { width: 48, height: 27 });
    let scene = prepare(location, size, Channel::Stripe.into(), &mut References::default());
    let offside: Vec<_> = (0..48 * 27).map(|at| [f64::from(at % 48) + 0.815, f64::from(at / 48) + 0.06]).collect();
    for points in [Points::pixels(0, 0, 48, 27), Points::List(&offside)] {
        let expected = sample(&cpu(), &scene, points);
        for renderer in &RENDERERS[1..] {
            let found = sample(renderer, &scene, points);
            let stripes = |at: usize| [&found, &expected].map(|field| field.all().get(Channel::Stripe, at));
            let apart = (0..48 * 27).map(stripes).filter(|[found, expected]| (found - expected).abs() > 0.01).count();
            assert!(apart <= 48 * 27 / 100, "{apart} stripes differ on {}", renderer.describe());
        }
    }
}

#[test]
fn an_escape_on_the_last_step_counts_however_narrow_it_is() {
    // From these, z is 16 after one step and after two. The right half of each view lies beyond.
    for (re, iterations) in [("16", 1), ("3.531128874149274826183", 2)] {
        let [re, span] = [re, "1e-9"].map(Decimal::literal);
        let location = Location { re, span, iterations: Some(iterations), ..Location::default() };
        let scene = prepare(&location, Size { width: 8, height: 1 }, Channels::EMPTY, &mut References::default());
        for renderer in &*RENDERERS {
            let times = sample(renderer, &scene, Points::pixels(0, 0, 8, 1)).smooth;
            let has_escaped: Vec<_> = times.iter().map(|time| time.is_finite()).collect();
            assert_eq!(has_escaped, [[false; 4], [true; 4]].concat(), "{}", renderer.describe());
        }
    }
}

#[test]
fn the_highest_iteration_limit_works() {
    // Through the gate at the cusp, c = 1/4 + e takes pi / sqrt(e) steps, give or take a few.
    let [re, span] = ["0.25000001", "1e-20"].map(Decimal::literal);
    let location = Location { re, span, iterations: Some(MAX_ITERATIONS), ..Location::default() };
    let size = Size { width: 1, height: 1 };
    let scene = prepare(&location, size, Channels::EMPTY, &mut References::default());
    for renderer in RENDERERS.iter().take(2) {
        let smooth = sample(renderer, &scene, Points::pixels(0, 0, 1, 1)).smooth[0];
        assert!((smooth - std::f64::consts::PI * 1e4).abs() < 5.0, "{smooth}");
    }
}

#[test]
fn a_long_reference_reports_progress_and_stops_when_cancelled() {
    let [re, span] = ["0.25", "1e-3000"].map(Decimal::literal);
    let location = Location { re, span, iterations: Some(2_000_000_000), ..Location::default() };
    let task = Task::default();
    std::thread::scope(|scope| {
        let size = Size { width: 64, height: 64 };
        let (location, task) = (&location, &task);
        let work = scope
            .spawn(move || Scene::prepare(location, size, Channels::EMPTY, &mut References::default(), task).err());
        while task.progress().phase != Phase::Reference && !work.is_finished() {
            std::thread::yield_now();
        }
        task.cancel();
        assert_eq!(work.join().unwrap(), Some(Cancelled));
    });
}
