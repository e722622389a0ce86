//! Typing a formula, and where its precision ends.

use cardioid_core::classics::Classic;
use cardioid_core::frame::Size;
use cardioid_core::location::{Location, Set};
use cardioid_core::typed::Function;
use cardioid_render::iterate::Effort;
use cardioid_studio::drawing::{PlanId, ShaderTier};
use cardioid_studio::explorer::{ViewChange, ZoomLimit};
use cardioid_studio::formula::{RecipeEdit, StepEdit, fault_of};
use pollster::FutureExt;

use crate::app::{App, place};
use crate::formulas::formula;

fn source(text: &str) -> RecipeEdit {
    RecipeEdit::Source { text: text.into() }
}

fn parameter(index: u32, re: f64) -> RecipeEdit {
    RecipeEdit::Parameter { index, re: Some(re), im: None }
}

fn typing(text: &str) -> App {
    let app = App::new();
    app.apply(ViewChange::Recipe(source(text)));
    app.land();
    app
}

#[test]
fn a_run_of_edits_is_one_step_of_the_history_and_a_fault_changes_nothing() {
    let app = typing("z^3 - z");
    let good = app.apply(ViewChange::ContinueRecipe(source("z^3 - z + c"))).location;
    let refusal = app.view.change(ViewChange::ContinueRecipe(source("z^3 - z + c +"))).err().unwrap();
    assert!(refusal.message.starts_with("line 1, column 14"), "{}", refusal.message);
    assert_eq!(app.location(), good);
    let state = app.apply(ViewChange::Back);
    assert_eq!((&*state.formula.typed.source, state.can_back), ("z^2 + c", false));
    app.apply(ViewChange::Forward);
    app.land();
    assert_eq!(app.killed().location(), good);
}

#[test]
fn a_classic_is_named_until_it_is_retyped_and_resets_to_its_own_home() {
    let newton = Classic::find("newton").unwrap().location();
    let app = App::at(newton.clone());
    let state = app.zoom(100.0);
    assert!(state.formula.title == "Newton" && !state.formula.has_julia_sets);
    assert_eq!(app.apply(ViewChange::Reset).location, newton);
    assert_eq!(app.view.formula_choices().block_on().unwrap()[0].location.look, Location::default().look);
    assert_eq!(app.apply(ViewChange::Recipe(parameter(0, 5.0))).formula.title, "Newton");
    assert_eq!(app.apply(ViewChange::Recipe(source("sin(z) + c"))).formula.title, "Typed formula");
}

#[test]
fn a_fault_is_placed_as_the_page_counts() {
    let text = "; 𝒛é\nz^2 + frob(z)";
    let fault = fault_of(text).unwrap();
    let units: Vec<_> = text.encode_utf16().collect();
    assert_eq!(String::from_utf16(&units[fault.from as usize..fault.to as usize]).unwrap(), "frob");
    assert_eq!(fault_of("z^2 + c"), None);
}

#[test]
fn the_editor_starts_from_a_text_that_is_the_built_in_formula() {
    for name in ["mandelbrot:5", "burning-ship", "tricorn:3", "buffalo:4"] {
        let text = App::new().apply(ViewChange::Formula(formula(name))).formula.typed.source;
        assert_eq!(formula(&text).hybrid(), formula(name).hybrid(), "{text}");
    }
}

#[test]
fn only_what_the_text_reads_is_offered_and_changing_it_keeps_the_view() {
    let app = typing("fn2(z) + p3*z^2 + c");
    let before = app.zoom(40.0).location;
    app.apply(ViewChange::Recipe(RecipeEdit::Parameter { index: 2, re: None, im: Some(0.25) }));
    app.apply(ViewChange::Recipe(RecipeEdit::Function { index: 1, function: Function::Tanh }));
    app.apply(ViewChange::EnterJulia(None));
    app.apply(ViewChange::Recipe(parameter(2, -1.5)));
    let state = app.apply(ViewChange::LeaveJulia);
    assert_eq!(state.formula.typed.parameters, [(2, [-1.5, 0.25])]);
    assert_eq!(state.formula.typed.functions, [(1, Function::Tanh)]);
    assert_eq!((state.location.centre(), state.location.span), (before.centre(), before.span));
    for refused in [parameter(5, 0.0), parameter(2, f64::NAN)] {
        assert!(app.view.change(ViewChange::Recipe(refused)).is_err());
    }
    assert!(app.apply(ViewChange::Steps(StepEdit::Add)).formula.is_quadratic);
}

#[test]
fn a_whole_set_stays_whole_and_a_deep_view_gives_way_to_one() {
    let far = typing("z = 0: z^2 + (c - 5)/2, |z| < 4").viewport();
    assert!(["1.1", "5.9"].iter().all(|re| far.shows(&place(re, "0", "1").centre())), "{:?}", far.location);
    let app = App::at(place("0", "1", "1e-40"));
    assert!(app.apply(ViewChange::Recipe(source("z^3 - z + c"))).depth < 0.5);
}

#[test]
fn zooming_stops_where_precision_ends_unless_the_text_is_a_built_in_formula() {
    for size in [Size { width: 3840, height: 1000 }, Size { width: 400, height: 900 }] {
        let app = typing("z^3 - z + c");
        app.apply(ViewChange::Resize(size));
        app.zoom(1e30);
        let state = app.zoom(1e30);
        assert_eq!((state.limit, state.zoom_room[1]), (Some(ZoomLimit::Precision), 1.0));
        app.pan().location.validate().unwrap();
        assert_eq!(app.zoom(0.5).limit, None);
    }
    assert_eq!(typing("c + z*z*z").zoom(1e30).limit, Some(ZoomLimit::Clamp));
}

#[test]
fn the_shader_draws_a_typed_formula_while_float32_does_and_a_slider_changes_only_its_numbers() {
    let shader = |location: Location| {
        let size = Size { width: 64, height: 64 };
        App::new().drawing.plan(PlanId(1), location, size, None, Effort::Quick).block_on().unwrap().shader
    };
    let app = typing("z^3 + p1*z + c");
    let at = |re| Location { iterations: Some(50), ..app.apply(ViewChange::Recipe(parameter(0, re))).location };
    let [one, other] = [0.3, 0.4].map(|re| shader(at(re)).unwrap());
    assert_eq!((one.tier, &one.formula), (ShaderTier::Typed, &other.formula));
    assert_ne!(one.numbers, other.numbers);
    assert!(shader(Location { formula: at(0.3).formula, set: Set::Julia, ..place("0.7", "0.7", "1e-9") }).is_none());
    // Its last step overflows float32 in thin slivers.
    let julia = place("-0.123", "0.745", "1").centre();
    assert!(
        shader(Location { formula: formula("z^2.5 + sin(z)/4 + c"), julia, ..Location::home(Set::Julia) }).is_none()
    );
    for has_slope in [false, true] {
        assert_eq!(
            App::new().drawing.tier_probe(ShaderTier::Typed, has_slope).block_on().unwrap().shader.tier,
            ShaderTier::Typed
        );
    }
}
