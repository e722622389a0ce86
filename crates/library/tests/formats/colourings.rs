//! Other programs' colours as they are read. The command's tests draw them.

use std::fs;

use cardioid_core::location::Set;
use cardioid_core::look::{Look, Rgb, Source};
use cardioid_library::formats::palette;
use proptest::prelude::*;

use super::*;

const PACKED: &str = include_str!("../samples/packed.upr");

fn bytes(colour: [f32; 3]) -> [u8; 3] {
    colour.map(|part| (255.0 * part).round() as u8)
}

/// Of the first layer, which must be a cycle.
fn colour_at(look: &Look, value: f64) -> [u8; 3] {
    let layer = &look.layers[0];
    let entries = layer.density.recip().round() as usize;
    bytes(layer.palette.table(entries)[(value + layer.offset / layer.density).round() as usize % entries])
}

#[track_caller]
fn assert_near(colour: [u8; 3], expected: [u8; 3]) {
    assert!(colour.iter().zip(expected).all(|(own, expected)| own.abs_diff(expected) <= 2), "{colour:?} {expected:?}");
}

/// The colours are those of XaoS 4.2.1's own pictures.
#[test]
fn a_seed_gives_the_palette_that_xaos_makes_of_it() {
    for (commands, colours) in [
        ("(palette 1 1794309737 0)", [[164, 108, 9], [214, 147, 7], [59, 65, 22], [134, 165, 68]]),
        ("(palette 1 155652149 0)", [[30, 6, 18], [74, 12, 13], [135, 23, 6], [35, 28, 23]]),
        ("(palette 2 12345 17)", [[0, 0, 0], [148, 128, 225], [147, 129, 169], [28, 12, 42]]),
        ("(palette 3 1787444754 0)(shiftpalette 40)", [[67, 186, 218], [32, 110, 135], [3, 14, 21], [27, 47, 16]]),
    ] {
        let look = place(format!("(initstate){commands}")).look;
        for (count, expected) in [30.0, 40.0, 60.0, 80.0].into_iter().zip(colours) {
            assert_near(colour_at(&look, count + 1.0), expected);
        }
    }
}

/// Kalles Fraktaler counts from z = c to a radius of 10,000, and takes the fraction in the power's base.
#[test]
fn a_smooth_count_follows_the_power() {
    for power in [2, 3, 7] {
        let layer = place(format!("Power: {power}\nColorMethod: 0")).look.layers.remove(0);
        let (base, steps, size) = (f64::from(power), 50.0, 20.0f64);
        let escape_time = steps + 3.0 - size.log2().log(base);
        let count = steps - 1.0 + 1.0 - (size.ln() / 1e4f64.ln()).log(base);
        assert!((escape_time + layer.offset / layer.density - count).abs() < 1e-9, "{power}");
    }
}

#[test]
fn an_entry_without_colours_has_those_of_a_vga_card() {
    let look = place("a { reset }").look;
    assert_eq!(look.inside, Rgb([0, 0, 170]));
    for (index, expected) in [(6, [170, 85, 0]), (14, [255, 255, 85]), (41, [255, 65, 0]), (247, [45, 49, 65])] {
        assert_near(colour_at(&look, f64::from(index + 1)), expected);
    }
}

#[test]
fn a_par_reads_only_a_map_that_lies_with_it() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("pars");
    fs::create_dir_all(folder.join("maps")).unwrap();
    for (name, text) in
        [("Fire.MAP", "1 1 1"), ("maps/fire.map", "2 2 2"), ("maps/ice.map", "3 3 3"), ("../far.map", "4 4 4")]
            .into_iter()
            .chain([("notes.txt", "5 5 5"), ("empty.map", "words")])
    {
        fs::write(folder.join(name), text).unwrap();
    }
    let open = |setting: &str| {
        fs::write(folder.join("a.par"), format!("a {{ reset inside=0 {setting} }}")).unwrap();
        let found = formats::open(folder.join("a.par").as_os_str()).unwrap().remove(0);
        (found.location.unwrap().look, found.notes.concat())
    };
    for (setting, grey) in [("colors=@fire.map", 1), (r"colors=@C:\fractint\ICE.map", 3), ("map=ice", 3)] {
        let (look, notes) = open(setting);
        assert_eq!((look.inside, notes.as_str()), (Rgb([grey; 3]), ""), "{setting}");
    }
    for (name, words) in [
        ("../far.map", "\"far.map\" is neither beside"),
        ("notes.txt", "\"notes.txt.map\" is neither beside"),
        ("empty.map", "holds no colours"),
    ] {
        let (look, notes) = open(&format!("colors=@{name}"));
        assert!(look == Look::default() && notes.contains(words), "{name}: {notes}");
    }
}

#[test]
fn inside_modes_and_edges_become_layers() {
    let sources = |file: &str| place(file).look.layers.iter().map(|layer| layer.source).collect::<Vec<_>>();
    assert_eq!(sources("a { reset center-mag=-2/0/1e20 inside=bof60 decomp=64 }"), [Source::Angle, Source::LeastSize]);
    assert_eq!(sources("(initstate)(incoloring 1)(outcoloring 8)"), [Source::Angle, Source::FinalSize]);
    let edge = place("a { reset outside=0 distest=-2/100 }").look.layers.remove(1);
    assert_eq!(edge.mask.map(|mask| (mask.source, mask.from)), Some((Source::Distance, 0.5)));
    assert_eq!(edge.palette.gradient().stops[0].colour, Rgb([0, 170, 0]));
    assert_eq!(place("Zoom: 1\nSlopes: 1\nSlopeAngle: 45").look.light.map(|lamp| lamp.angle), Some(315.0));
}

#[test]
fn an_ultra_fractal_entry_opens_packed_or_not() {
    let rabbit = place(PACKED);
    assert_eq!((rabbit.set, rabbit.iterations, rabbit.aspect), (Set::Julia, Some(400), Some(0.5)));
    let numbers = [rabbit.re, rabbit.im, rabbit.span, rabbit.julia.im].map(|number| number.to_string());
    assert_eq!(numbers, ["0.25", "-0.5", "2", "0.7449"]);
    let wide = "A {\nfractal:\n credits=\"A; 2002\" width=800 height=400\nlayer:\nmapping:\n center=1/1\nlayer:\nmapping:\n \
        center=-0.7\\\n  45/0.11 magn=2E3\n}";
    assert_eq!([place(wide).re, place(wide).span].map(|number| number.to_string()), ["-0.745", "0.003"]);
    assert!(notes(wide).contains("all but the bottom layer"));
    for (section, words) in [
        ("formula:\n filename=\"Standard.ufm\" entry=\"Nova\"", "\"Nova\""),
        ("formula:\n filename=\"dmj.ufm\" entry=\"Mandelbrot\"", "dmj.ufm"),
        ("formula:\n p_power=2.5/0", "not 2.5"),
        ("formula:\n p_start=0/1", "p_start"),
        ("transform:\n entry=\"Inverse\"", "Inverse"),
        ("skew=10", "skew"),
    ] {
        let message = refusal(format!("A {{\nmapping:\n center=0/0\n{section}\n}}"));
        assert!(message.contains(words), "{section}: {message}");
    }
    assert!(refusal(PACKED.replace("hWBQ", "hWBR")).contains("damaged"));
}

#[test]
fn gradients_of_ultra_fractal_and_gimp_are_palettes() {
    let read = |text: &str| {
        let mut notes = Vec::new();
        let gradient = palette::read(text.as_bytes(), "file", &mut notes).unwrap().remove(0);
        let (name, table) = (gradient.name.clone(), cardioid_core::look::Palette::Custom(gradient).table(8));
        (name, table.into_iter().map(bytes).collect::<Vec<_>>(), notes.concat())
    };
    let (name, colours, _) =
        read("T {\ngradient:\n title=\"Two of them\" smooth=no index=-200 color=16711680 index=0 color=255\n}");
    assert_eq!((name.as_str(), colours[0], colours[4]), ("Two of them", [255, 0, 0], [0, 0, 255]));
    assert_near(colours[1], [191, 0, 64]);
    // From black to white with an early middle, then from red through green to blue.
    let (name, colours, notes) =
        read("GIMP Gradient\nName: Dawn\n2\n0 0.125 0.5 0 0 0 1 1 1 1 1 0 0\n0.5 0.75 1 1 0 0 1 0 0 1 0.5 0 1 0 0\n");
    assert!(name == "Dawn" && notes.contains("transparency"));
    for (eighth, expected) in
        [(0, [0; 3]), (1, [127; 3]), (2, [170; 3]), (4, [255, 0, 0]), (5, [255, 255, 0]), (6, [0, 255, 0])]
    {
        assert_near(colours[eighth], expected);
    }
    for (text, words) in
        [("GIMP Gradient\n2\n0 0.5 1 0 0 0 1 1 1 1 1 0 0", "1 of its 2"), ("GIMP Gradient\n1\n0 0.5", "line 3")]
    {
        assert!(palette::read(text.as_bytes(), "", &mut Vec::new()).unwrap_err().to_string().contains(words));
    }
}

proptest! {
    #![proptest_config(Config { cases: 64, ..seeded() })]

    #[test]
    fn no_colouring_keeps_a_place_from_opening(
        [a, b, c, d] in prop::array::uniform4(prop::sample::select(
            &["0", "1", "-1", "2", "4", "5", "6", "7", "9", "10", "-30", "0.001", "256", "99999", "1e14", "-1e14", "1e300", "x"][..],
        )),
        limit in prop::sample::select(&[1, 2, 3, 150, 40_000, 2_000_000_000][..]),
    ) {
        for file in [
            format!("a {{ reset={a} maxiter={limit} logmap={b} bailout={c} inside={d} }}"),
            format!("a {{ reset maxiter={limit} distest={a}/{b}/9/{c} decomp={d} inside=zmag }}"),
            format!("a {{ reset maxiter={limit} potential={a}/{b}/{c} outside={d} inside=period }}"),
            format!("(initstate)(maxiter {limit})(palette 3 {a} {b})(outcoloring {c})(bailout {d})(incoloring 1)"),
            format!("Iterations: {limit}\nColorMethod: {a}\nIterDiv: {b}\nColorOffset: {c}\nFlat: 1\nSlopes: 1\nSlopeAngle: {d}"),
            format!("A {{\nmapping:\n magn=1\noutside:\n density={a} offset={b} solid={c}\ngradient:\n index={d} color={a}\n}}"),
        ] {
            let location = entries(&file).and_then(|mut entries| entries.remove(0).location);
            prop_assert!(location.is_ok(), "{}: {:?}", file, location.err());
        }
    }
}
