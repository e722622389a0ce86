use cardioid_core::number::Decimal;
use serde_json::Value;

use crate::Studio;

/// View 5 of FractalShark's presets.
const NEAR_16045: &str = "--re -0.54820574807047570845821256754673302937669927462288245382444483459 \
    --im -0.57757083890360384280510898220185055867555172845825531715837895290 --span 5.886163e-45";
/// rust-fractal's e113.
pub const DEEP: &str = "--re -1.47981577613247326072298452597877854692240725774045369689878510139864920741002293820250517329282011227363313053159203914640783415609608168660705123082446357179491909705403381200 \
    --im -0.00063911193261361727152139632255671572957303918943984736047394936471220951961813321928573067036466151147195436388486168819318341208023229522609015461543581599807510715681229605 --span 1.422222e-113";

fn find(studio: &Studio, view: &str) -> Value {
    let text = studio.run(&format!("find {view}"));
    std::fs::write(studio.path("found.json"), &text).unwrap();
    serde_json::from_str(&text).unwrap()
}

fn log10(number: &Value) -> f64 {
    number.as_str().unwrap().parse::<Decimal>().unwrap().to_wide().log10()
}

/// The cardioid covers 3π/8 squared sizes and the discs a third of that, of a frame of 6 by 4.
#[track_caller]
fn assert_shows_a_minibrot(studio: &Studio) {
    studio.run("render found.json --size 96x64 --samples 1 -o found.png");
    let picture = studio.picture("found.png");
    let inside = picture.pixels().filter(|pixel| pixel.0 == [0; 3]).count() as f64 / (96.0 * 64.0);
    assert!((inside - 1.507 / 24.0).abs() < 0.008, "{inside} is inside");
    assert_eq!(picture[(48, 32)].0, [0; 3]);
}

#[test]
fn finds_known_nuclei_from_nearby_views() {
    let studio = Studio::new();
    let airplane = (3, "-1.75487766624669", "0");
    let northern = (4, "-0.15652016683375", "1.03224710892283");
    for (view, (period, re, im)) in [
        ("--re -1.75 --im 0 --span 0.1", airplane),
        ("--re -1.77 --im 0.004 --span 0.06", airplane),
        ("--re -1.7 --im 0.1 --span 0.5", airplane),
        ("--re -0.16 --im 1.03 --span 0.05", northern),
        ("--re -0.15 --im 1.04 --span 0.2 --rotate 30", northern),
    ] {
        let found = find(&studio, view);
        assert_eq!(found["period"], period, "{view}");
        for (part, digits) in [("re", re), ("im", im)] {
            let [part, known] = [found[part].as_str().unwrap(), digits].map(|text| text.parse::<f64>().unwrap());
            assert!((part - known).abs() < 1e-14, "{view}: {found}");
        }
    }
}

#[test]
fn finds_deep_minibrots_and_the_render_shows_them() {
    let studio = Studio::new();
    for (view, period, size) in [(NEAR_16045, 16045, 2.2e-46), (DEEP, 11380, 1.4e-152)] {
        let found = find(&studio, view);
        assert_eq!(found["period"], period);
        assert!((log10(&found["size"]) - f64::log10(size)).abs() < 0.03, "{found}");
        assert_shows_a_minibrot(&studio);
        assert_eq!(find(&studio, "found.json"), found, "a minibrot is the nearest to itself");
    }
}

#[test]
fn finds_a_minibrot_where_the_middle_of_the_view_leads_nowhere() {
    let studio = Studio::new();
    for view in ["", "--re -1 --im 0 --span 0.9", "--re 0.42 --im 0.25 --span 0.2", "--re -2 --im 0 --span 1e-900"] {
        assert!(find(&studio, view)["period"].as_u64().unwrap() > 2, "{view}");
        assert_shows_a_minibrot(&studio);
    }
}

#[test]
fn goes_part_of_the_way() {
    let studio = Studio::new();
    let whole = find(&studio, DEEP);
    let fractions = [("7/8", 0.875), ("0.3", 0.3), ("0,9", 0.9), ("60%", 0.6), ("0", 0.0), ("1", 1.0)];
    for (way, share) in [("half", 0.5), ("Three-Quarters", 0.75)].into_iter().chain(fractions) {
        let found = find(&studio, &format!("{DEEP} --way {way}"));
        assert_eq!([&found["re"], &found["im"]], [&whole["re"], &whole["im"]]);
        assert!((log10(&found["span"]) - (-112.847 * (1.0 - share) + log10(&whole["span"]) * share)).abs() < 0.01);
    }
}

#[test]
fn near_chooses_among_the_minibrots_in_view() {
    let studio = Studio::new();
    // The view is 3.2 wide and 1.8 high, and y runs downwards.
    for (near, period, im) in
        [("0.1,0.5", 3, 0.0), ("0.6,0.5", 1, 0.0), ("0.335,0.5", 2, 0.0), ("0.61,0.085", 3, 0.745)]
    {
        let text =
            studio.command(&format!("find --re -0.475 --im 0 --span 3.2 --near {near}")).output().unwrap().stdout;
        let found: Value = serde_json::from_slice(&text).unwrap();
        assert_eq!(found["period"], period, "{near}");
        assert_eq!(found["kind"], if near == "0.1,0.5" { "minibrot" } else { "bulb" });
        assert!((found["im"].as_str().unwrap().parse::<f64>().unwrap() - im).abs() < 1e-3, "{found}");
    }
}

#[test]
fn a_view_inside_a_bulb_is_answered_with_its_period() {
    let studio = Studio::new();
    assert!(studio.run("find --re 0 --im 0 --span 0.2").contains("a bulb of period 1,"));
    assert!(studio.run("find --re -1 --im 0 --span 1e-300").contains("a bulb of period 2,"));
}

#[test]
fn a_misiurewicz_point_opens_without_a_note() {
    let studio = Studio::new();
    let found = find(&studio, "--re 0.0001 --im 1.0002 --span 0.01 --misiurewicz");
    assert_eq!([&found["re"], &found["im"], &found["kind"]], ["0", "1", "misiurewicz"]);
    assert_eq!([&found["preperiod"], &found["period"]], [2, 2]);
    assert_eq!(studio.run("render found.json --size 16x16 -o found.png"), "");
}

#[test]
fn a_position_or_a_way_out_of_range_is_refused() {
    let studio = Studio::new();
    for near in ["1.5,0.5", "-0.1,0.5", "0.5", "left"] {
        studio.refuses(&format!("find --near {near}"), "two numbers from 0 to 1");
    }
    for way in ["1.01", "-0.5", "1/0", "0/0", "quarter"] {
        studio.refuses(&format!("find --way {way}"), "a fraction from 0 to 1");
    }
}

#[test]
fn says_when_there_is_nothing_to_find() {
    let studio = Studio::new();
    studio.refuses("find --re 2 --im 2 --span 0.5", "found no minibrot");
    studio.refuses("find --re 0 --im 0 --span 0.2 --misiurewicz", "found no Misiurewicz point");
    studio.refuses("find --formula sin(z)+c", "only for the built-in formulas");
    studio.refuses("find --julia -0.8,0.156", "a Julia set has no minibrots");
}
