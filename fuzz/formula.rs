//! Any text is refused at a place within it, or becomes a kernel that runs and a shader.

#![no_main]

use cardioid_core::channel::Channels;
use cardioid_core::frame::{Frame, Size};
use cardioid_core::location::{Location, Set};
use cardioid_core::typed::{Float, Kernel, Recipe, Run, Typed};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (source, plane) = text.split_once('@').unwrap_or((text, ""));
    match Typed::new(Recipe { plane: plane.into(), ..Recipe::of(source) }) {
        Err(error) => assert!(if error.in_plane { plane } else { source }.get(error.span).is_some()),
        Ok(typed) => {
            let location = Location::home(if text.len().is_multiple_of(2) { Set::Mandelbrot } else { Set::Julia });
            let frame = Frame::new(&location, Size { width: 8, height: 8 });
            let kernel = Kernel::new(&typed, &location, &frame, Channels::ALL);
            let time = kernel.escape_time(&mut Run::new(&kernel.program), [1.5, 2.5], 8);
            assert!(time.is_none_or(f64::is_finite));
            assert!(kernel.glsl(Float::Single).numbers.iter().all(|number| (*number as f32).is_finite()));
        }
    }
});
