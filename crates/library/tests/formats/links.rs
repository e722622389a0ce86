//! Web links. The sample is what version 1 wrote, and must never be edited.

use cardioid_core::formula::Formula;
use cardioid_core::location::{MAX_ITERATIONS, Point, Set};
use cardioid_core::look::{Fit, Gradient, Knots, Layer, Look, MAX_STOPS, NamedLook, Palette, Rgb, Stop, surprise};
use cardioid_core::skew::Skew;
use cardioid_library::formats::link;
use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;

fn web_link(location: &Location) -> String {
    link::write(location, Some("https://example.org/cardioid/")).unwrap()
}

/// As the app leaves it after some zooming, with all of its fits.
fn ordinary(mut look: Look) -> Location {
    look.fit = Some(Fit { origin: 1e3 / 7.1, width: 1e2 / 1.3e-3f64.exp(), turns: 0.2f64.sqrt(), phase: 0.3f64.sin() });
    let knots = Knots(std::array::from_fn(|knot| (knot as f64 + 0.1).ln() - 4.0));
    look.layers.iter_mut().take(1).for_each(|layer| layer.knots = Some(knots));
    let [re, im, span] = ["-0.743643887037158704752", "0.131825904205311970493", "3.1415926e-9"].map(str::parse);
    Location {
        re: re.unwrap(),
        im: im.unwrap(),
        span: span.unwrap(),
        aspect: Some(1920.0 / 969.0),
        look,
        ..<_>::default()
    }
}

#[test]
fn version_1_opens_whole() {
    let samples: Vec<Value> = serde_json::from_str(include_str!("../samples/web-links-v1.json")).unwrap();
    assert!(!samples.is_empty());
    for sample in samples {
        let stored: Location = serde_json::from_value(sample["location"].clone()).unwrap();
        assert_eq!(place(sample["link"].as_str().unwrap()), stored);
    }
}

#[test]
fn the_models_of_version_1_are_as_they_were() {
    let models = include_str!("../../src/formats/link/models-v1.json").replace('\r', "");
    assert_eq!(crc32fast::hash(models.as_bytes()), 0x4a94_2579);
}

#[test]
fn an_ordinary_place_in_any_built_in_look_is_short() {
    assert!(link::fragment(&Location::default()).len() <= 16);
    for NamedLook { name, look } in NamedLook::built_in() {
        let location = ordinary(look);
        assert!(link::fragment(&location).len() <= 215, "{name}: {}", link::fragment(&location).len());
        assert_eq!(place(web_link(&location)), location);
    }
}

#[test]
fn the_largest_look_fits_the_bound() {
    let stops = vec![Stop { position: 1.2345678901234567e-100, colour: Rgb([1, 2, 3]) }; MAX_STOPS];
    let palette = Palette::Custom(Gradient { name: "#FF00aa".into(), stops });
    let look =
        Look { layers: vec![Layer { palette: palette.clone(), ..Layer::default() }; 6], palette, ..Look::plain() };
    let location = Location { look, ..Location::default() };
    assert_eq!(place(web_link(&location)), location);
}

/// A link with a sound length and checksum round any bits.
fn sealed(packed: &str) -> String {
    let check = crc32fast::hash(&Vec::from_iter(packed.bytes().map(|bit| bit - b'0'))) & 0xff_ffff;
    let bits = format!("{}{packed}{check:024b}000000", count(packed.len()));
    let (mut link, mut rest) = (String::from("https://example.org/#at1"), &*bits);
    let letters = Vec::from_iter(('0'..='9').chain('A'..='Z').chain('a'..='z'));
    while rest.len() >= 6 {
        let six = usize::from_str_radix(&rest[..6], 2).unwrap();
        link.push(letters[if six < 60 { six } else { six / 2 + 30 }]);
        rest = &rest[if six < 60 { 6 } else { 5 }..];
    }
    link
}

fn count(count: usize) -> String {
    format!("{}{:b}", "0".repeat((count + 1).ilog2() as usize), count + 1)
}

#[test]
fn a_link_that_expands_or_nests_without_end_is_refused() {
    assert_eq!(place(sealed("1")).span.to_string(), "3.2");
    // A list of 5,000 items that each equal a whole layer, which is the last item of model 13.
    let copies = format!("01011{:09b}{}{}", 13, count(5000), "1".repeat(5000));
    assert!(refusal(sealed(&copies)).contains("expands to more"));
    assert!(refusal(sealed(&format!("01010{}", count(1)).repeat(100_000))).contains("damaged"));
}

#[test]
fn a_link_opens_as_people_paste_it_whatever_its_host() {
    let location = ordinary(Look::default());
    let (link, fragment) = (web_link(&location), link::fragment(&location));
    let (start, end) = link.split_at(70);
    for text in [
        format!("{link}."),
        format!("<{link}>, and more"),
        format!("Look at {link} and tell me"),
        format!("Re: 5 places\r\nSee [this one]({link}), not https://example.org/forum#at12 or _that_."),
        format!("Not https://example.org/forum#at12 but **{link}**"),
        format!("> {start}\n> {end}\nThanks"),
        format!("{start} {end}"),
        format!("{start}=\r\n{end}"),
        format!("{start}-\n{end}"),
        format!("{start}\u{200b}{end}"),
        format!("{start}%20%0A{end}%E2%80%8B"),
        link.replace('#', "%23"),
        format!("HTTP://localhost:8080/index.html?from=chat&a=1{fragment}"),
        format!("example.org/{fragment}"),
    ] {
        assert_eq!(place(&text), location, "{text}");
        assert_eq!(formats::open(text.as_ref()).unwrap().remove(0).location.unwrap(), location, "{text}");
    }
    for at in 1..link.len() {
        assert_eq!(place(format!("{}\r\n  {}", &link[..at], &link[at..])), location, "wrapped at {at}");
    }
}

#[test]
fn another_address_beside_coordinates_is_no_link() {
    let text = "https://example.org/forum#12345\nRe = 0.25\nIm = 0.5\n# at 100000000x";
    assert_eq!(place(text).re.to_string(), "0.25");
}

#[test]
fn every_cut_and_every_wrong_letter_is_refused() {
    let location = ordinary(Look::default());
    let link = web_link(&location);
    for end in "https://e".len()..link.len() {
        assert!(refusal(&link[..end]).contains("cut short"), "{}: {}", &link[..end], refusal(&link[..end]));
    }
    assert!(refusal(&link[..link.len() / 2]).contains("% of its place"));
    // The last letter's spare bits mean nothing.
    for at in link.find("#at1").unwrap() + 4..link.len() - 1 {
        let wrong = format!("{}{}{}", &link[..at], if &link[at..=at] == "x" { 'X' } else { 'x' }, &link[at + 1..]);
        assert!(refusal(&wrong).contains("cut short"), "{wrong}");
    }
    assert!(refusal(link.replace("#at1", "#at2")).contains("version 2"));
}

#[test]
fn a_place_out_of_range_or_of_a_later_version_is_refused_as_such() {
    let refused = |location| refusal(web_link(&location));
    assert!(refused(Location { iterations: Some(0), ..Location::default() }).contains("iterations"));
    assert!(refused(Location { version: 9, ..Location::default() }).contains("version 9"));
}

#[test]
fn a_site_may_be_written_loosely() {
    let start =
        |site| link::write(&Location::default(), Some(site)).map(|link| link.split_once('#').unwrap().0.to_owned());
    assert_eq!(start(" example.org\n").unwrap(), "https://example.org/");
    assert_eq!(start("http://localhost:8000/a/index.html#at1old").unwrap(), "http://localhost:8000/a/index.html");
    for site in ["ftp://example.org", "my site", "https://", "/srv/www"] {
        assert!(start(site).unwrap_err().to_string().contains("CARDIOID_SITE"), "{site}");
    }
}

fn float() -> impl Strategy<Value = f64> {
    let fraction = (1..3000, 1..3000).prop_map(|(over, under)| f64::from(over) / f64::from(under));
    prop_oneof![any::<f64>(), any::<f32>().prop_map(f64::from), fraction, (-999..999).prop_map(f64::from)]
}

fn formula() -> impl Strategy<Value = Formula> {
    let built_in = prop::sample::select(&["mandelbrot", "burning-ship", "celtic:5,tricorn"][..]).prop_map(Value::from);
    let typed =
        ("\\PC{0,20}|[-0-9.e]{0,9}", "[ -~]{0,300}", float(), any::<bool>()).prop_map(|(name, remark, p1, general)| {
            let (source, zero) = (format!("z^3 + p1*fn1(z) + c ; {remark}"), [0.0; 2]);
            let parameters = [[p1 % 9.0, 0.5], zero, zero, zero, zero];
            json!({"name": name, "source": source, "parameters": parameters, "general": general})
        });
    prop_oneof![built_in, typed].prop_map(|formula| serde_json::from_value(formula).unwrap())
}

fn look() -> impl Strategy<Value = Look> {
    let stop = (0.0..1.0, any::<[u8; 3]>()).prop_map(|(position, colour)| Stop { position, colour: Rgb(colour) });
    let gradient = ("\\PC{0,9}", prop::collection::vec(stop, 1..12)).prop_map(|(name, stops)| Gradient { name, stops });
    (any::<u64>(), float(), prop::option::of(gradient)).prop_map(|(seed, hue, gradient)| {
        let look = ordinary(surprise(seed)).look;
        Look { hue, palette: gradient.map_or(look.palette.clone(), Palette::Custom), ..look }
    })
}

prop_compose! {
    fn location()(
        numbers in prop::array::uniform4("-?[0-9]\\.[0-9]{0,90}(e-[0-9]{1,4})?"),
        span in "[1-9]\\.[0-9]{0,17}e-[0-9]",
        (formula, look) in (formula(), look()),
        (rotation, angle, stretch) in (float(), float(), 1.0..1e12),
        (aspect, iterations) in (prop::option::of(0.01..100.0), prop::option::of(1..=MAX_ITERATIONS)),
        (mirror, is_julia) in any::<(bool, bool)>(),
    ) -> Location {
        let [re, im, julia_re, julia_im] = numbers.map(|number| number.parse().unwrap());
        let (julia, span) = (Point { re: julia_re, im: julia_im }, span.parse().unwrap());
        let (set, skew) = (if is_julia { Set::Julia } else { Set::Mandelbrot }, Skew { angle, stretch });
        Location { formula, set, julia, re, im, span, aspect, rotation, mirror, skew, iterations, look, ..<_>::default() }
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_location_comes_back_exactly_from_letters_and_digits(location in location()) {
        prop_assert!(link::fragment(&location)[1..].bytes().all(|letter| letter.is_ascii_alphanumeric()));
        prop_assert_eq!(place(web_link(&location) + "and more"), location);
    }

    #[test]
    fn any_bits_give_a_valid_location_or_a_refusal(packed in "(01100|0101[01]|0[01]{3})([01]|1{5}){0,200}") {
        match link::open(&sealed(&packed)) {
            Ok(location) => prop_assert_eq!(location.validate(), Ok(())),
            Err(error) => prop_assert!(!error.to_string().is_empty()),
        }
    }
}
