//! The colourings that follow an orbit, written into its formula. The orbit's `escape_time` is then the palette's index,
//! inside the set too, and the look only has to look it up.

use super::quirks::{self, PIXEL};
use super::settings::{self, number};
use super::text::Text;
use crate::formats::omissions::is_among;
use crate::formats::par::Entry;

/// What is added to an index. Escape times are positive, and one more is kept for the outside's fixed colour.
pub const SHIFT: f64 = 2.0;
const INSIDE: &str = "bof60 bof61 zmag epsiloncross fmod atan period startrail";
const OUTSIDE: &str = "real imag mult summ fmod tdis";
/// The first later step at which z points as it did at the first. These orbits ignore the test, so z is kept finite.
const STAR_TRAIL: &str = "\
    if (abs(real(z)) > 3.4e38)\n  z = real(z)/abs(real(z))*3.4e38 + flip(imag(z))\nendif\n\
    if (abs(imag(z)) > 3.4e38)\n  z = real(z) + flip(imag(z)/abs(imag(z))*3.4e38)\nendif\n\
    orbit_slope = imag(z)/(real(z) + 0.000001)\n\
    if (orbit_steps <= 1)\n  orbit_first = orbit_slope\n\
    elseif (orbit_match == 0 && abs(orbit_first - orbit_slope) < 0.05)\n  orbit_match = orbit_steps - 1\nendif";

#[derive(Default)]
struct Script {
    start: Vec<String>,
    /// After each step that passes the test.
    going: Vec<String>,
    /// After the one that fails it.
    stopped: Vec<String>,
}

fn has_potential(entry: &Entry) -> bool {
    number(entry, "potential", 0).is_some()
}

pub fn follows_inside(entry: &Entry) -> bool {
    let method = settings::inside(entry);
    is_among(&method, INSIDE) && (!has_potential(entry) || method == "epsiloncross")
}

/// Whether the outside has one colour.
pub fn fixed_outside(entry: &Entry) -> Option<i64> {
    settings::outside(entry).parse().ok().filter(|index| *index >= 0 && !has_potential(entry))
}

pub fn follows_outside(entry: &Entry) -> bool {
    let is_own = is_among(&settings::outside(entry), OUTSIDE) || settings::biomorph(entry).is_some();
    is_own && !has_potential(entry) && fixed_outside(entry).is_none() && settings::sectors(entry).is_none()
}

pub fn is_needed(entry: &Entry) -> bool {
    follows_inside(entry) || follows_outside(entry) || has_potential(entry)
}

fn proximity(entry: &Entry) -> f64 {
    number(entry, "proximity", 0).unwrap_or(0.01)
}

fn angle(entry: &Entry) -> String {
    format!("trunc(abs(imag(log(z)))*{}/pi)", settings::half_turn(entry))
}

impl Script {
    /// The last size that was below the proximity, as an index.
    fn remainder(&mut self, entry: &Entry) -> String {
        let (size, near) = (quirks::size(entry), proximity(entry));
        self.going.push(format!("if ({size} < ({near}))\n  orbit_near = {size}\nendif"));
        format!("trunc(orbit_near*256/({near}))")
    }

    /// The square root of the potential falls by √2 at each step.
    fn potential(&mut self, entry: &Entry, uncounted: u32) -> String {
        let [highest, slope] = [0, 1].map(|place| number(entry, "potential", place).unwrap_or(0.0));
        self.start.push(format!("orbit_scale = {}", 0.125 * f64::from(1 + uncounted)));
        self.going.push("orbit_scale = orbit_scale/2".into());
        // Fractint's float32 rounds up to the last colour.
        let top = highest.trunc() - 1.0 + 2f64.powi(-17);
        format!(
            "orbit_index = trunc(({top}) - ({slope})*real(sqrt(real(log(|z|))*orbit_scale)))\n\
             if (orbit_index > 255)\n  orbit_index = 255\nelseif ((orbit_index >= 1) == 0)\n  orbit_index = 1\nendif"
        )
    }

    fn outside(&mut self, entry: &Entry, limit: u64, own: Option<&str>, uncounted: u32) {
        let count = if uncounted > 0 { "orbit_steps + (orbit_steps == 0)" } else { "orbit_steps" };
        if has_potential(entry) {
            let statements = self.potential(entry, uncounted);
            return self.stopped.push(statements);
        }
        if fixed_outside(entry).is_some() {
            return self.stopped.push("orbit_index = -1".into());
        }
        if let Some((sectors, first)) = settings::sectors(entry) {
            self.stopped.push("orbit_turn = imag(log(z))/(2*pi)".into());
            return self
                .stopped
                .push(format!("orbit_index = {first} + floor({sectors}*(orbit_turn + (orbit_turn < 0)))"));
        }
        self.stopped.push(own.map_or(format!("orbit_index = {count}"), Into::into));
        let method = settings::outside(entry);
        let index = match method.as_str() {
            "real" | "imag" => Some(format!("orbit_index + trunc({method}(z)) + 7")),
            "summ" => Some("orbit_index + trunc(real(z) + imag(z))".into()),
            "mult" => Some("trunc(orbit_index*real(z)/imag(z))".into()),
            "atan" => Some(angle(entry)),
            "fmod" => Some(self.remainder(entry)),
            "tdis" => {
                self.start.push("orbit_last = z".into());
                self.going.push("orbit_way = orbit_way + cabs(z - orbit_last)\norbit_last = z".into());
                Some("trunc(orbit_way)".into())
            }
            _ => None,
        };
        self.stopped.extend(index.iter().map(|index| format!("orbit_index = {index}")));
        if index.is_some() && method != "fmod" {
            let otherwise = settings::stray_index(entry);
            let is_sound = format!("orbit_index > 0 && orbit_index <= {limit}");
            self.stopped.push(format!("if (({is_sound}) == 0)\n  orbit_index = {otherwise}\nendif"));
        }
        if let Some(index) = settings::biomorph(entry) {
            let bailout = settings::bailout(entry, 0.0);
            let is_limb = format!("(|real(z)| < {bailout}) || (|imag(z)| < {bailout})");
            self.stopped.push(format!("if ({is_limb})\n  orbit_index = {index}\nendif"));
        }
    }

    /// The orbit stops itself at the limit, since only one that stops has an escape time.
    fn inside(&mut self, entry: &Entry, limit: u64, uncounted: u32) {
        let (method, mut goes_on) = (settings::inside(entry), format!("orbit_steps + {uncounted} < orbit_limit"));
        let index = match method.as_str() {
            "bof60" | "bof61" => {
                self.start.push("orbit_least = 100000".into());
                let nearer = "if (|z| < orbit_least)\n  orbit_least = |z|\n  orbit_nearest = orbit_steps + 1\nendif";
                self.going.push(nearer.into());
                if method == "bof60" { "trunc(75*real(sqrt(orbit_least)))" } else { "orbit_nearest" }.into()
            }
            "zmag" => format!("trunc(|z|*{} + 1)", limit / 2),
            "fmod" => self.remainder(entry),
            "atan" => angle(entry),
            "startrail" => {
                self.going.push(STAR_TRAIL.into());
                goes_on += " && orbit_steps < 15";
                "orbit_match + (orbit_match == 0 && abs(orbit_first) < 0.05)*15".into()
            }
            "period" => {
                let mark = limit / 5 * 4;
                self.going.push(format!(
                    "orbit_has_returned = orbit_steps > {mark} && cabs(z - orbit_mark) < {PIXEL}/2\n\
                     if (orbit_steps == {mark})\n  orbit_mark = z\nendif"
                ));
                goes_on += " && orbit_has_returned == 0";
                format!("{limit} + orbit_has_returned*(orbit_steps - {})", mark + limit)
            }
            _ => {
                let near = proximity(entry);
                let [across, up] = if near > 0.0 { ["2", "6"] } else { ["orbit_steps"; 2] };
                self.going.push(format!(
                    "orbit_across = abs(real(z)) < {0}\norbit_up = abs(imag(z)) < {0} && orbit_across == 0",
                    near.abs()
                ));
                goes_on += " && orbit_across + orbit_up == 0";
                format!("orbit_across*{across} + orbit_up*{up} + (orbit_across + orbit_up == 0)*{limit}")
            }
        };
        self.going.push(format!("orbit_index = {index}\norbit_goes_on = {goes_on}"));
    }
}

/// `limit` is the entry's `maxiter`, and `own` the statements by which a type finds its own index.
pub fn write(text: &mut Text, entry: &Entry, limit: u64, own: Option<&str>, uncounted: u32) {
    let mut script = Script { start: vec![format!("orbit_steps = {}", -i64::from(uncounted))], ..Script::default() };
    script.outside(entry, limit, own, uncounted);
    if follows_inside(entry) {
        text.begin_with("orbit_limit = maxit");
        script.inside(entry, limit, uncounted);
    }
    let indented = |lines: &[String]| lines.join("\n").lines().map(|line| format!("  {line}\n")).collect::<String>();
    text.add_to_start(&script.start.join("\n"));
    let passed = if follows_inside(entry) && settings::inside(entry) == "startrail" { "1" } else { "orbit_goes_on" };
    let ending = format!(
        "; The colouring that this picture was saved with\norbit_steps = orbit_steps + 1\norbit_index = 0\n\
         if ({passed})\n{}else\n{}endif\nescape_time = orbit_index + {SHIFT}\norbit_goes_on",
        indented(&script.going),
        indented(&script.stopped),
    );
    text.add_to_step("orbit_goes_on", &ending);
}
