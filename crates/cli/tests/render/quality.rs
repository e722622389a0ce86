use cardioid_core::frame::Size;
use cardioid_core::location::Location;
use cardioid_core::orbit::References;
use cardioid_core::task::Task;
use cardioid_render::colour::Depth;
use cardioid_render::export::{Area, Format, Picture, Sampling};
use cardioid_render::iterate::{Backend, Renderer};

use crate::{DEEP, Folder, JULIA, SEAHORSE, decibels};

fn prepare<'a>(renderer: &'a Renderer, location: &Location, size: Size, sampling: Sampling) -> Picture<'a> {
    Picture::prepare(renderer, location, size, sampling, &mut References::default(), &Task::default()).unwrap()
}

#[test]
fn adaptive_sampling_is_within_a_decibel_of_sixteen_samples() {
    let folder = Folder::new();
    for view in ["--iterations 300", SEAHORSE, JULIA] {
        let draw = |samples| folder.picture(&format!("{view} --size 256x144 --backend cpu --samples {samples}"));
        let reference = draw("256");
        let [single, adaptive, uniform] = ["1", "auto", "16"].map(|samples| decibels(&draw(samples), &reference));
        assert!(adaptive > uniform - 1.0 && adaptive > single + 6.0, "{view}: {single}, {adaptive}, {uniform}");
    }
}

#[test]
fn samples_are_averaged_in_linear_light() {
    let folder = Folder::new();
    std::fs::write(folder.path("white.map"), "255 255 255\n255 255 255\n").unwrap();
    // The Julia set of 0 is the unit disc, so this pixel is half black and half white.
    let picture = folder.picture("--julia 0,0 --re 1 --span 1e-3 --size 1x1 --samples 64 --palette white.map");
    assert_eq!(picture.as_raw(), &[188; 3]);
}

#[test]
fn a_stretch_across_bands_and_tiles_equals_the_same_region_drawn_alone() {
    let (renderer, task) = (Renderer::new(Backend::Cpu).unwrap(), Task::default());
    let mut location = Location { im: "0.3".parse().unwrap(), iterations: Some(100), ..Location::default() };
    location.look.shading.relief = 0.5;
    // Three bands of three tiles.
    let size = Size { width: 9000, height: 40 };
    let area = Area { left: 2003, top: 5, columns: 4500, rows: 31 };
    for sampling in [Sampling::Adaptive, Sampling::Uniform(1), Sampling::Uniform(3)] {
        let (picture, mut file) = (prepare(&renderer, &location, size, sampling), Vec::new());
        picture.write(Format::Png8, None, &mut file, &task).unwrap();
        let stretch = image::load_from_memory(&file).unwrap().crop_imm(area.left, area.top, area.columns, area.rows);
        assert!(stretch.as_bytes() == picture.region(area, Depth::Eight, &task).unwrap(), "{sampling:?}");
    }
}

#[test]
fn the_estimate_of_a_file_size_is_close() {
    let (renderer, task) = (Renderer::new(Backend::Cpu).unwrap(), Task::default());
    let location = Location { iterations: Some(200), ..Location::default() };
    let picture = prepare(&renderer, &location, Size { width: 1280, height: 720 }, Sampling::Uniform(1));
    for format in [Format::Png8, Format::Png16, Format::Jpeg { quality: 90 }] {
        let mut file = Vec::new();
        picture.write(format, None, &mut file, &task).unwrap();
        let ratio = picture.estimate(format, &task).unwrap().bytes / file.len() as f64;
        assert!((0.7..1.4).contains(&ratio), "{format:?}: {ratio}");
    }
}

#[test]
fn the_cpu_and_the_gpu_shade_alike() {
    let folder = Folder::new();
    for view in ["--iterations 200", DEEP, "--julia 0,1 --re 0 --im 1 --span 1e-30 --iterations 500"] {
        let draw = |options: &str| folder.picture(&format!("{view} --size 96x54 --samples 1 {options}"));
        let plain = draw("--backend cpu");
        for mode in ["--outline 1", "--relief 1", "--stripes 1"] {
            let cpu = draw(&format!("{mode} --backend cpu"));
            assert!(decibels(&cpu, &plain) < 40.0, "{view} {mode} changes nothing");
            for backend in ["gpu", "gpu-f32"] {
                let gpu = draw(&format!("{mode} --backend {backend}"));
                let apart = cpu
                    .pixels()
                    .zip(gpu.pixels())
                    .filter(|(one, other)| (0..3).any(|at| one[at].abs_diff(other[at]) > 2));
                let apart = apart.count();
                assert!(apart <= 96 * 54 / 100, "{view} {mode} on {backend}: {apart} pixels differ");
            }
        }
    }
}
