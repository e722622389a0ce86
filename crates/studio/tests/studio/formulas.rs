//! Choosing and editing formulas, and what follows the formula.

use cardioid_core::formula::{Formula, MOST_STEPS};
use cardioid_core::frame::{Frame, Size};
use cardioid_core::location::{Location, Set};
use cardioid_studio::drawing::ShaderTier;
use cardioid_studio::explorer::ViewChange;
use cardioid_studio::formula::{ChoiceKind, StepEdit};
use pollster::FutureExt;

use crate::app::{App, place};

const SMALL: Size = Size { width: 48, height: 36 };

pub fn formula(text: &str) -> Formula {
    text.parse().unwrap()
}

fn with(text: &str) -> App {
    let app = App::new();
    app.apply(ViewChange::Formula(formula(text)));
    app.land();
    app
}

#[test]
fn a_chosen_formula_starts_at_its_home_in_the_present_look_and_back_undoes_it() {
    let app = App::at(place("-0.75", "0.1", "0.01"));
    let before = app.choose_palette("ember").location;
    let state = app.apply(ViewChange::Formula(formula("burning-ship")));
    let home = Location::home_of(&formula("burning-ship"), Set::Mandelbrot);
    assert_eq!(state.location, Location { look: before.look.clone(), ..home });
    assert!(state.motion.is_none() && state.usual_mirror && state.formula.title == "Burning Ship");
    let state = app.apply(ViewChange::Back);
    assert_eq!((state.location, state.usual_mirror), (before, false));
}

#[test]
fn reset_upright_typed_places_and_restarts_keep_the_formula_and_its_way_up() {
    let app = with("burning-ship");
    let home = app.location();
    app.zoom(300.0);
    app.apply(ViewChange::Rotation(40.0));
    app.land();
    let app = app.killed();
    let upright = app.apply(ViewChange::Upright).location;
    assert_eq!((upright.rotation, upright.mirror), (0.0, true));
    assert_eq!(app.apply(ViewChange::Reset).location, home);
    let typed = with("burning-ship").type_in(|typed| typed.re = "-17".into()).location;
    assert_eq!((typed.formula, typed.mirror), (home.formula, true));
}

#[test]
fn julia_sets_and_their_preview_are_the_formulas_own() {
    let (plain, app) = (App::new(), App::new());
    app.apply(ViewChange::EnterJulia(None));
    app.zoom(50.0);
    app.apply(ViewChange::LeaveJulia);
    let home = app.apply(ViewChange::Formula(formula("tricorn"))).location;
    let preview = |app: &App| app.view.julia_preview(home.julia.clone(), SMALL).block_on().unwrap();
    assert_ne!(preview(&app), preview(&plain));
    assert_eq!(app.apply(ViewChange::EnterJulia(None)).location, Location::home_of(&home.formula, Set::Julia));
    assert_eq!(app.apply(ViewChange::Formula(formula("celtic"))).location.set, Set::Julia);
    assert_eq!(app.apply(ViewChange::LeaveJulia).location, with("celtic").location());
}

#[test]
fn steps_are_added_changed_reordered_and_removed_within_their_limits() {
    let app = App::new();
    let edit = |edit| app.view.change(ViewChange::Steps(edit)).map(|state| state.location.formula.to_string());
    let spell = |text: &str| StepEdit::Spell { step: 0, text: text.into() };
    assert_eq!(edit(StepEdit::Add).unwrap(), "mandelbrot,burning-ship");
    assert_eq!(edit(StepEdit::Power { step: 0, power: 16 }).unwrap(), "mandelbrot:16,burning-ship");
    assert_eq!(edit(StepEdit::Family { step: 0, name: "celtic".into() }).unwrap(), "celtic:16,burning-ship");
    assert_eq!(edit(StepEdit::Swap { step: 0, other: 1 }).unwrap(), "burning-ship,celtic:16");
    assert_eq!(edit(spell(" ABSX sqr  rot{30}")).unwrap(), "absx sqr rot{30} add,celtic:16");
    assert_eq!(edit(StepEdit::Remove { step: 1 }).unwrap(), "absx sqr rot{30} add");
    for (refused, cause) in [
        (StepEdit::Remove { step: 0 }, "from 1 to 16 steps"),
        (StepEdit::Swap { step: 0, other: 1 }, "no such step"),
        (spell("sqr cube"), "\"cube\" is no opcode"),
        (spell("tricorn:17"), "from 2 to 16"),
    ] {
        assert!(edit(refused).unwrap_err().message.contains(cause), "{cause}");
    }
    (1..MOST_STEPS).for_each(|_| drop(edit(StepEdit::Add).unwrap()));
    assert!(edit(StepEdit::Add).unwrap_err().message.contains("not 17"));
    assert_eq!(app.state().formula.steps.len(), MOST_STEPS);
}

#[test]
fn every_choice_of_the_picker_has_a_picture_of_its_own_and_leads_there() {
    let app = App::new();
    let choices = app.view.formula_choices().block_on().unwrap();
    assert_eq!(choices[0].location, app.location());
    let mut seen = Vec::new();
    for choice in choices {
        let pixels = app.view.place_preview(choice.location.clone(), SMALL).block_on().unwrap();
        let colours: std::collections::HashSet<_> = pixels.chunks(3).collect();
        assert!(colours.len() > 50 && !seen.contains(&pixels), "{}", choice.title);
        seen.push(pixels);
        if choice.kind == ChoiceKind::Formula {
            assert_eq!(app.apply(ViewChange::Formula(choice.location.formula.clone())).location, choice.location);
        }
    }
}

#[test]
fn a_bookmark_names_its_formula() {
    let app = App::at(Location { formula: formula("mandelbrot:3"), ..place("0.5", "0.25", "1e-9") });
    let card = app.bookmarks.save(None).unwrap();
    assert_eq!((&*card.name, card.formula.as_deref()), ("1e10 in Multibrot 3 near 0.5 + 0.25i", Some("Multibrot 3")));
    assert_eq!(App::new().bookmarks.save(None).unwrap().formula, None);
}

#[test]
fn the_shader_draws_a_hybrid_only_where_its_floats_suffice() {
    let tier = |text: &str, set, span: &str| {
        let location = Location { formula: formula(text), set, ..place("0", "0", span) };
        ShaderTier::for_view(&location, &Frame::new(&location, Size { width: 1000, height: 600 }))
    };
    let tiers = ["1", "1e-6", "1e-12"].map(|span| tier("burning-ship", Set::Mandelbrot, span));
    assert_eq!(tiers, [Some(ShaderTier::Float32), Some(ShaderTier::DoubleSingle), None]);
    let tiers = ["900", "3", "0.01"].map(|span| tier("mandelbrot:16", Set::Julia, span));
    assert_eq!(tiers, [None, Some(ShaderTier::Float32), None]);
}
