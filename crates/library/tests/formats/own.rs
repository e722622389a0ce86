//! Cardioid's own formats. The samples are what releases wrote, and must never be edited.

use cardioid_core::location::Set;
use cardioid_library::formats::{Format, json, link};
use proptest::prelude::*;
use serde_json::Value;

use super::*;

#[test]
fn version_1_opens_whole() {
    let mut stored: Value = serde_json::from_str(JSON).unwrap();
    (stored["look"]["layers"], stored["look"]["light"]) = (Value::Array(Vec::new()), Value::Null);
    (stored["version"], stored["formula"]) = (2.into(), "mandelbrot".into());
    stored["skew"] = serde_json::json!({"angle": 0.0, "stretch": 1.0});
    assert_eq!(serde_json::from_str::<Location>(JSON).unwrap(), place(JSON));
    for sample in [JSON, LINK, include_str!("../samples/bookmark-v1.json")] {
        assert_eq!(serde_json::to_value(place(sample)).unwrap(), stored);
    }
}

#[test]
fn version_2_opens_whole() {
    let sample = include_str!("../samples/location-v2.json");
    assert_eq!(serde_json::to_value(place(sample)).unwrap(), serde_json::from_str::<Value>(sample).unwrap());
}

/// Release 0.1 ignores fields that it does not know, and refuses any version but 1.
#[test]
fn what_was_opened_from_version_1_is_written_as_version_2() {
    let location = Location { formula: "burning-ship".parse().unwrap(), ..place(LINK) };
    assert!(json::write(&location).starts_with(r#"{"version":2,"formula":"burning-ship","#));
}

#[test]
fn a_newer_version_is_refused_as_such() {
    assert!(refusal(r#"{"version": 3, "centre": []}"#).contains("version 3"));
}

#[test]
fn a_script_need_only_give_the_place() {
    let location = place(r#"{"re": "0", "im": "0.5", "span": "1", "julia": ["0.25", "0"], "period": 3}"#);
    assert_eq!((location.set, location.julia.re.to_string(), location.iterations), (Set::Julia, "0.25".into(), None));
}

proptest! {
    #![proptest_config(Config { cases: 16, ..seeded() })]

    #[test]
    fn every_digit_survives(digits in "[0-9]{5010}", rotation: f64, aspect in 0.001..1000.0f64, hue in -9.0..9.0f64) {
        let re = format!("-1.{digits}7");
        let mut location = Location { re: re.parse().unwrap(), span: "1e-5000".parse().unwrap(), ..place(JSON) };
        (location.rotation, location.aspect, location.look.hue) = (rotation, Some(aspect), hue);
        for text in [json::write(&location), link::write(&location, None).unwrap(), Format::Json.write(&location, || 0).unwrap()] {
            let back = place(text);
            prop_assert_eq!(&back.re.to_string(), &re);
            prop_assert_eq!(&back, &location);
        }
    }
}
