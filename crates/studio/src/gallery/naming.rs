//! The name that a bookmark has until it is given one.

use cardioid_core::location::{Location, Point, Set};
use cardioid_library::gallery::Content;

use crate::formula::title_unless_plain;

/// Shallower views are taken to show the whole set.
const LEAST_DEPTH: f64 = 0.3;

fn short(Point { re, im }: &Point) -> String {
    let [re, im] = [re, im].map(|part| part.rounded(3).to_f64());
    format!("{re} {} {}i", if im < 0.0 { '-' } else { '+' }, im.abs()).replace('-', "−")
}

fn zoom(depth: f64) -> String {
    let unit = 10f64.powf((depth.floor() - 1.0).max(0.0));
    if depth < 4.0 { format!("{}×", (10f64.powf(depth) / unit).round() * unit) } else { format!("1e{depth:.0}") }
}

fn place_name(location: &Location, zoom: Option<String>) -> String {
    let (centre, constant) = (short(&location.centre()), short(&location.julia));
    let place = match (location.set, title_unless_plain(&location.formula)) {
        (Set::Mandelbrot, None) => {
            return zoom.map_or(format!("Near {centre}"), |zoom| format!("{zoom} near {centre}"));
        }
        (Set::Mandelbrot, Some(title)) => format!("{title} near {centre}"),
        (Set::Julia, None) => format!("Julia {constant}"),
        (Set::Julia, Some(title)) => format!("{title} Julia {constant}"),
    };
    zoom.map_or(place.clone(), |zoom| format!("{zoom} in {place}"))
}

/// The zoom comes first, since it is all that differs along a dive and a card shows only the start of a name.
pub fn default_name(content: &Content, depth: Option<f64>, is_taken: impl Fn(&str) -> bool) -> String {
    let name = match (content, depth.filter(|depth| *depth >= LEAST_DEPTH).map(zoom)) {
        (Content::Particles { particles }, _) => format!("{:?} particles", particles.preset),
        (Content::Location { location }, zoom) => place_name(location, zoom),
    };
    let numbered = (2..).map(|number| format!("{name} ({number})"));
    [name.clone()].into_iter().chain(numbered).find(|name| !is_taken(name)).expect("the numbers do not end")
}
