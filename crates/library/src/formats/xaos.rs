//! XaoS's `.xpf`: a script of `(command arguments)`, run in order. Its web links hold the same.

use cardioid_core::formula::Formula;
use cardioid_core::location::{Location, Point, Set};
use cardioid_core::typed::{PLANES, Recipe, Typed};

use super::error::{FormatError, Result, malformed, quoted, unsupported};
use super::omissions::look_or_note;
use super::text::pattern;
use super::xaos_formulas::{KINDS, Kind, USER};
use super::xaos_look::{self, Counting, Modes};
use super::xaos_script::{State, commands};
use super::{framing, number, xaos_typed, xaos_user};

/// The Burning Ship.
const USUAL_USER_FORMULA: &str = "(abs(re(z))+i*abs(im(z)))^2+c";
/// A link leaves out what the web version starts with.
const WEB_DEFAULTS: &str = "(initstate)(maxiter 1000)";

pub fn recognises(text: &str) -> bool {
    let first = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with([';', '#']));
    first.is_some_and(|line| line.starts_with('('))
        && !has_link(first.unwrap_or_default())
        && pattern!(r"(?i)\(\s*(initstate|formula|view|maxiter|julia|juliaseed|animateview|morphview)[\s)]")
            .is_match(text)
}

/// What follows the `?` of a link to XaoS on the web.
fn query(text: &str) -> Option<&str> {
    Some(&text[pattern!(r"(?i)xaos[-.\w/]*\?(\(|%28)").captures(text)?.get(1)?.start()..])
}

pub fn has_link(text: &str) -> bool {
    query(text).is_some()
}

/// A link has spaces in it, so it ends where no other command follows.
pub fn read_link(text: &str, notes: &mut Vec<String>) -> Result<Location> {
    let rest = percent_encoding::percent_decode_str(query(text).unwrap_or_default()).decode_utf8_lossy();
    let script = pattern!(r#"^(\n?\(("[^"]*"|[^()])*\)?)+"#).find(&rest).map_or("", |script| script.as_str());
    read(&format!("{WEB_DEFAULTS}{script}"), notes)
}

fn typed(recipe: Recipe) -> Result<Typed> {
    Typed::new(recipe).or_else(|cause| malformed(format!("its formula cannot be read: {}", cause.problem)))
}

/// The lines of the user's formula, and the built-in that it is, if any.
struct User {
    init: String,
    step: String,
    built_in: Option<(Formula, Counting)>,
}

/// `(usrformInit)` gives the z that the formula begins with. The first test is still of the pixel.
fn user(state: &State, set: Set) -> Result<User> {
    let translate = |name: &str, text: &str, z: &str| match xaos_user::translate(text, z) {
        Err(FormatError::Malformed(cause)) => malformed(format!("({name}): {cause}")),
        other => other,
    };
    let (text, start) = (state.string("usrform", USUAL_USER_FORMULA)?, state.string("usrforminit", "")?);
    let plain = translate("usrform", text, "z")?;
    let (mut init, mut step) = (Vec::new(), Vec::new());
    init.extend(plain.reads_old.then(|| "old = 0".into()));
    // It is set after each step to that step's number.
    init.extend(plain.reads_number.then(|| "n = 1, taken = 0".into()));
    init.extend(
        (!start.is_empty())
            .then(|| translate("usrformInit", start, "z"))
            .transpose()?
            .map(|start| format!("w = {}", start.text)),
    );
    step.push(match (start.is_empty(), plain.reads_old) {
        (true, false) => format!("z = {}", plain.text),
        (true, true) => format!("w = {}, old = z, z = w", plain.text),
        (false, _) => format!("w = {}, old = z, z = w", translate("usrform", text, "w")?.text),
    });
    step.extend(plain.reads_number.then(|| "taken = taken + 1, n = taken".into()));
    let counting = match (start, set) {
        _ if plain.reads_old || plain.reads_number => None,
        ("", Set::Mandelbrot) => Some(Counting::FromPixel),
        ("0", Set::Mandelbrot) | ("", Set::Julia) => Some(Counting::Whole),
        _ => None,
    };
    let alone = typed(Recipe::of(format!("z = 0: z = {}, |z| <= 4", plain.text)))?;
    let built_in = counting.and_then(|counting| Some((alone.hybrid()?.clone().into(), counting)));
    Ok(User { init: init.join("\n"), step: step.join("\n"), built_in })
}

/// A built-in where that draws the same set, since it has no limit of depth.
fn formula(state: &State, kind: &Kind, set: Set, modes: &Modes) -> Result<(Formula, Counting)> {
    let plane = number::real("plane", state.get("plane", ["0"])?[0])?;
    let Some((_, plane)) = (0..).zip(PLANES).find(|(index, _)| f64::from(*index) == plane).map(|(_, plane)| plane)
    else {
        return unsupported(format!("the plane {plane}"));
    };
    let start = Some(state.point("perturbation", ["0"; 2])?)
        .filter(|start| set == Set::Mandelbrot && *start != Point::default());
    let user = (kind.name == USER.name).then(|| user(state, set)).transpose()?;
    let built_in = match (kind.built_in, &user) {
        (Some(name), _) => {
            Some((name.parse()?, if set == Set::Mandelbrot { Counting::FromPixel } else { Counting::Whole }))
        }
        (_, user) => user.as_ref().and_then(|user| user.built_in.clone()),
    };
    if let Some(built_in) = built_in.filter(|_| plane.is_empty() && start.is_none()) {
        return Ok(built_in);
    }
    let kind = user.as_ref().map_or(*kind, |user| Kind { init: &user.init, step: &user.step, ..*kind });
    let text = xaos_typed::write(&kind, modes, start.is_some());
    let mut recipe = Recipe { name: kind.title.into(), plane: plane.into(), general: true, ..Recipe::of(text.source) };
    recipe.parameters[0] = start.map_or([0.0; 2], |start| [start.re.to_f64(), start.im.to_f64()]);
    Ok((typed(recipe)?.into(), if text.is_indexed { Counting::Entries } else { Counting::Tests }))
}

pub fn read(script: &str, notes: &mut Vec<String>) -> Result<Location> {
    let commands = commands(script)?;
    let state = State::after(&commands);
    if !["initstate", "formula", "view"].iter().any(|name| state.has(name)) {
        return Err(FormatError::NoLocation);
    }
    let name = state.get("formula", ["mandel"])?[0].trim_start_matches('\'');
    let Some(kind) = KINDS.iter().find(|kind| kind.name == name) else {
        return unsupported(format!("the formula {}", quoted(name)));
    };
    let mut location = match state.get("julia", [if kind.is_julia { "#t" } else { "#f" }])? {
        ["#t"] => Location { julia: state.point("juliaseed", kind.seed)?, ..Location::home(Set::Julia) },
        ["#f"] => Location::default(),
        [other] => return malformed(format!("(julia) takes #t or #f, and has {}", quoted(other))),
    };
    let modes = state.modes();
    let (formula, counting) = formula(&state, kind, location.set, modes.as_ref().unwrap_or(&Modes::USUAL))?;
    let [re, im, width, height] =
        state.get("view", kind.view)?.map(|part| number::setting("view", part, number::decimal));
    (location.formula, location.re, location.im, location.span) = (formula, re?, im?, width?);
    let aspect =
        framing::positive("the view's width", &location.span)? / framing::positive("the view's height", &height?)?;
    location.iterations = Some(number::iterations("maxiter", state.get("maxiter", ["170"])?[0], notes)?);
    let mut omissions = state.omissions(&commands);
    let look = modes.and_then(|modes| {
        Ok(xaos_look::look(xaos_look::palette(&commands)?, &modes, counting, &location, &mut omissions))
    });
    location.look = look_or_note(look, notes);
    omissions.report(notes);
    Ok(Location {
        aspect: Some(aspect.to_f64()),
        mirror: true,
        rotation: framing::angle(-number::real("angle", state.get("angle", ["0"])?[0])?),
        ..location
    })
}
