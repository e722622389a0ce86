//! A seeded random walk through all that a user does to the view. After each step the numbers of Place reproduce the
//! view, a resize and its reverse change nothing, and nothing that was abandoned moves the view.

use cardioid_core::frame::Size;
use cardioid_core::location::{Location, Set};
use cardioid_studio::error::ErrorCode;
use cardioid_studio::explorer::{Explorer, SavedView, TypedCoordinates, ViewChange, ViewGesture, VisibleArea};
use cardioid_studio::search::{SearchOutcome, Way};
use pollster::FutureExt;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::app::{App, DESKTOP, SIDEWAYS, UPRIGHT, fields, pixels_apart, place};

#[derive(Clone, Debug)]
enum Step {
    Change(Box<ViewChange>),
    Turn,
    Palette(&'static str),
    TypeZoom(&'static str),
    BeginSearch,
    CancelSearch,
    EndSearch,
    Restart,
}

/// What the user has done since asking for a search.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Since {
    Nothing,
    Nudged,
    Left,
}

fn step() -> impl Strategy<Value = Step> {
    use ViewChange::*;
    let changing = |change| Step::Change(Box::new(change));
    let position = || [0.0..700.0, 0.0..700.0];
    let gesture = (position(), position(), select(&[1.0, 1.0, 0.4, 3.0, 1e6]), select(&[0.0, 0.0, 0.7]))
        .prop_map(|(from, to, scale, rotation)| BeginGesture(ViewGesture { from, to, scale, rotation }));
    let places = select(&[("-1.7", "0", "0.5"), ("0", "1", "1e-9"), ("-2", "0", "3e-40")]);
    let opened = (places, select(&[None, Some(1.0), Some(0.5), Some(2.0)]), any::<bool>())
        .prop_map(|((re, im, span), aspect, mirror)| Open(Location { aspect, mirror, ..place(re, im, span) }));
    let panel = VisibleArea { middle: [0.3, 0.5], size: [0.6, 1.0] };
    let sizes = [DESKTOP, UPRIGHT, SIDEWAYS, Size { width: 701, height: 699 }].map(Resize);
    let moves = [Back, Back, Forward, Reset, EnterJulia(None), EnterJulia(Some([300.0; 2])), LeaveJulia, LeaveJulia];
    let others = [UndoLook, RedoLook, Mirror(true), Upright, Visible(panel), Visible(VisibleArea::WHOLE)];
    prop_oneof![
        4 => gesture.prop_map(changing),
        4 => opened.prop_map(changing),
        8 => select([&sizes[..], &moves, &others].concat()).prop_map(changing),
        4 => select(vec![Fly(0.2), Fly(1e9), Fly(1e9)]).prop_map(changing),
        2 => select(&["ember", "harbour"]).prop_map(Step::Palette),
        1 => select(&["1", "761", "2.5e30"]).prop_map(Step::TypeZoom),
        8 => select(vec![Step::BeginSearch, Step::BeginSearch, Step::EndSearch, Step::EndSearch, Step::Turn]),
        1 => select(vec![Step::CancelSearch, Step::Restart]),
    ]
}

struct Walk {
    app: App,
    search: Option<(u32, Since)>,
    /// Whether a minibrot may still be kept in the middle of what is visible.
    is_framing: bool,
}

impl Walk {
    fn note(&mut self, done: Since) {
        if let Some((_, since)) = self.search.as_mut().filter(|(_, since)| done > *since) {
            *since = done;
        }
    }

    /// Without its look.
    fn destination(&self) -> Location {
        Location { look: Default::default(), ..self.app.view.shown().location }
    }

    fn change(&mut self, change: ViewChange) {
        use ViewChange::*;
        let (before, palette, state) = (self.destination(), self.app.palette(), self.app.state());
        self.app.apply(change.clone());
        let is_moved = self.destination() != before;
        match change {
            BeginGesture(_) => self.note(Since::Nudged),
            Open(_) | Reset | EnterJulia(Some(_)) => self.note(Since::Left),
            Back | Forward | EnterJulia(_) | LeaveJulia if is_moved => self.note(Since::Left),
            Visible(_) => assert!(self.is_framing || !is_moved),
            Fly(_) | UndoLook | RedoLook => assert!(!is_moved),
            Resize(_) | Mirror(_) | Upright | Back | Forward | EnterJulia(_) | LeaveJulia => {}
            other => unreachable!("{other:?} is no step"),
        }
        self.is_framing &= !(is_moved && matches!(change, BeginGesture(_) | Open(_) | Reset | Back | Forward));
        if matches!(change, BeginGesture(_) | Reset | EnterJulia(_) | LeaveJulia | Visible(_) | Fly(_)) {
            assert_eq!(self.app.palette(), palette);
        }
        if matches!(change, Resize(_)) && !state.flying && state.location.aspect == SavedView::default().location.aspect
        {
            assert!((self.app.state().depth - state.depth).abs() < 1e-9);
        }
    }

    fn end_search(&mut self) {
        let Some((id, since)) = self.search.take() else { return };
        let (before, palette) = (self.destination(), self.app.palette());
        let outcome =
            self.app.search.run(id, Way::Whole).block_on().map(|found| found.outcome).map_err(|error| error.code);
        let may_move = matches!(outcome, Ok(SearchOutcome::Flying | SearchOutcome::AlreadyThere));
        assert!(if may_move { since == Since::Nothing } else { self.destination() == before }, "{since:?} {outcome:?}");
        assert!(since == Since::Left || outcome != Err(ErrorCode::Cancelled));
        assert_eq!(self.app.palette(), palette);
        self.is_framing |= may_move;
    }

    fn take(mut self, step: Step) -> Self {
        let Size { width, height } = self.app.state().size;
        match step {
            Step::Change(change) => self.change(*change),
            Step::Turn => self.change(ViewChange::Resize(Size { width: height, height: width })),
            Step::Palette(name) => drop(self.app.choose_palette(name)),
            Step::TypeZoom(zoom) => {
                self.app.land();
                assert_eq!(self.app.type_in(|typed| typed.zoom = Some(zoom.into())).zoom, zoom.parse().unwrap());
                self.note(Since::Left);
            }
            Step::BeginSearch => self.search = Some((self.app.search.begin(None).unwrap(), Since::Nothing)),
            Step::CancelSearch => {
                self.app.search.cancel();
                self.note(Since::Left);
            }
            Step::EndSearch => self.end_search(),
            Step::Restart => {
                let before = self.app.land().location;
                self = Self { app: self.app.killed(), search: None, is_framing: false };
                assert_eq!(self.app.land().location, before);
            }
        }
        self
    }

    fn assert_that_the_numbers_reproduce_the_view(&self) {
        let (state, viewport) = (self.app.state(), self.app.viewport());
        for zoom in [None, Some(state.zoom.to_string())] {
            let mut other = Explorer::restore(SavedView::default());
            other.apply(ViewChange::Resize(state.size)).unwrap();
            if state.location.set == Set::Julia {
                other.apply(ViewChange::EnterJulia(None)).unwrap();
            }
            let typed = TypedCoordinates { zoom, ..fields(&state) };
            let changes = [
                ViewChange::Coordinates(typed.read(&other.destination()).unwrap()),
                ViewChange::Rotation(state.location.rotation),
                ViewChange::Mirror(state.location.mirror),
            ];
            changes.into_iter().for_each(|change| other.apply(change).unwrap());
            assert!(pixels_apart(&viewport, &other.viewport) < 0.001);
            assert_eq!(other.location().julia, state.location.julia);
        }
    }

    fn assert_that_a_resize_and_its_reverse_change_nothing(&self) {
        let before = (self.app.viewport(), self.app.view.shown().location);
        for size in [Size { width: 333, height: 1777 }, Size { width: 2500, height: 400 }, before.0.size] {
            self.app.apply(ViewChange::Resize(size));
        }
        assert_eq!((self.app.viewport(), self.app.view.shown().location), before);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_view_does_only_what_the_hand_meant(steps in prop::collection::vec(step(), 1..100)) {
        let mut walk = Walk { app: App::new(), search: None, is_framing: false };
        for step in steps {
            walk = walk.take(step);
            walk.assert_that_the_numbers_reproduce_the_view();
            walk.assert_that_a_resize_and_its_reverse_change_nothing();
        }
    }
}
