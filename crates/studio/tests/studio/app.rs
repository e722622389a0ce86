//! The studio in a test shell, and what the page would ask of it.

use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use cardioid_core::frame::Size;
use cardioid_core::location::Location;
use cardioid_core::look::{Look, Palette};
use cardioid_studio::Studio;
use cardioid_studio::explorer::{TypedCoordinates, ViewChange, ViewGesture, Viewport};
use cardioid_studio::view::ViewState;

use crate::shell::TestShell;

pub const DESKTOP: Size = Size { width: 1600, height: 900 };
pub const UPRIGHT: Size = Size { width: 780, height: 1688 };
pub const SIDEWAYS: Size = Size { width: 1688, height: 780 };

pub struct App {
    studio: Studio,
    pub shell: Arc<TestShell>,
}

impl Deref for App {
    type Target = Studio;

    fn deref(&self) -> &Studio {
        &self.studio
    }
}

impl App {
    pub fn new() -> Self {
        Self::start(TestShell::new(false).into(), DESKTOP)
    }

    pub fn phone() -> Self {
        Self::start(TestShell::new(true).into(), UPRIGHT)
    }

    /// With a first picture of `location` on the screen.
    pub fn at(location: Location) -> Self {
        let app = Self::new();
        app.visit(location);
        app
    }

    pub fn start(shell: Arc<TestShell>, size: Size) -> Self {
        let app = Self { studio: Studio::new(shell.clone()), shell };
        app.apply(ViewChange::Resize(size));
        app
    }

    /// Ends without warning, a moment after the last change, and starts again.
    pub fn killed(self) -> Self {
        self.view.save();
        let (shell, size) = (self.shell.clone(), self.state().size);
        drop(self);
        Self::start(shell, size)
    }

    pub fn apply(&self, change: ViewChange) -> ViewState {
        self.view.change(change).unwrap()
    }

    pub fn state(&self) -> ViewState {
        self.apply(ViewChange::Nothing)
    }

    pub fn location(&self) -> Location {
        self.state().location
    }

    pub fn viewport(&self) -> Viewport {
        let ViewState { location, size, .. } = self.state();
        Viewport { location, size }
    }

    pub fn land(&self) -> ViewState {
        self.apply(ViewChange::Fly(1e9));
        self.apply(ViewChange::Drawn)
    }

    pub fn visit(&self, location: Location) -> ViewState {
        self.apply(ViewChange::Open(location));
        self.land()
    }

    pub fn pan(&self) -> ViewState {
        let gesture = ViewGesture { from: [100.0, 100.0], to: [137.0, 79.0], scale: 1.0, rotation: 0.0 };
        self.apply(ViewChange::BeginGesture(gesture))
    }

    pub fn zoom(&self, scale: f64) -> ViewState {
        self.apply(ViewChange::BeginGesture(ViewGesture { from: [300.0; 2], to: [300.0; 2], scale, rotation: 0.0 }))
    }

    /// Edits the fields of Place, and goes there.
    pub fn type_in(&self, edit: impl FnOnce(&mut TypedCoordinates)) -> ViewState {
        let mut typed = fields(&self.state());
        edit(&mut typed);
        self.apply(ViewChange::Coordinates(typed.read(&self.view.destination()).unwrap()))
    }

    pub fn choose_palette(&self, name: &str) -> ViewState {
        self.apply(ViewChange::Look(Look { palette: Palette::Named(name.into()), ..self.location().look }))
    }

    pub fn palette(&self) -> String {
        self.location().look.palette.gradient().name
    }
}

/// What Place shows.
pub fn fields(ViewState { location: Location { re, im, julia, .. }, width, .. }: &ViewState) -> TypedCoordinates {
    let [re, im, span, julia_re, julia_im] = [re, im, width, &julia.re, &julia.im].map(ToString::to_string);
    TypedCoordinates { re, im, span, zoom: None, julia_re, julia_im }
}

pub fn place(re: &str, im: &str, span: &str) -> Location {
    let [re, im, span] = [re, im, span].map(|text| text.parse().unwrap());
    Location { re, im, span, ..Location::default() }
}

/// The furthest that a corner of one screen lies from the same corner of the other, in pixels.
pub fn pixels_apart(one: &Viewport, other: &Viewport) -> f64 {
    let [width, height] = [one.size.width, one.size.height].map(f64::from);
    let apart = |corner| (one.point_at(corner).offset_from(&other.point_at(corner)).abs() / one.frame().pixel).to_f64();
    [[0.0, 0.0], [width, 0.0], [0.0, height], [width, height]].map(apart).into_iter().fold(0.0, f64::max)
}

pub fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../library/tests/samples").join(name)
}

#[track_caller]
pub fn wait_for<T>(mut look: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(started.elapsed() < Duration::from_secs(120), "it never happened");
        std::thread::sleep(Duration::from_millis(5));
    }
}
