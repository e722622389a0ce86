use cardioid_core::look::{Palette, Rgb};
use cardioid_library::formats::palette;
use proptest::prelude::*;

use super::*;

#[track_caller]
fn read(text: &str) -> (String, Vec<[u8; 3]>) {
    let gradient = palette::read(text.as_bytes(), "file", &mut Vec::new()).unwrap().remove(0);
    (gradient.name, gradient.stops.iter().map(|stop| stop.colour.0).collect())
}

#[test]
fn each_format_gives_its_colours() {
    let three = vec![[0, 0, 0], [255, 128, 64], [44, 10, 20]];
    assert_eq!(read(MAP), ("file".into(), three.clone()));
    assert_eq!(read(GIMP), ("Café".into(), three));
    assert_eq!(read(KALLES).1, [[30, 20, 10], [100, 150, 200]]);
    assert_eq!(read(PAR), ("Deep one".into(), vec![[0, 0, 0], [85, 0, 0], [170, 0, 0], [255, 0, 0], [0, 255, 128]]));
    assert_eq!(read("a { type=newton colors=9A_`az }").1, [[36, 40, 146], [150, 154, 255]]);
    assert_eq!(read(&"1 2 3\n".repeat(356)).1.len(), 256);
}

#[test]
fn a_location_comes_with_its_colours() {
    let look = place(KALLES).look;
    std::assert_matches!(look.palette, Palette::Custom(gradient) if gradient.stops.len() == 2);
    assert_eq!(look.inside, Rgb([3, 2, 1]));
}

#[test]
fn a_file_without_usable_colours_says_why() {
    let too_many = format!("GIMP Palette\n{}", "1 2 3\n".repeat(2000));
    for (file, words) in [
        (XAOS, "no colours"),
        ("Re: 0", "no colours"),
        ("Colors: 1,2,3,4,", "cut short"),
        ("GIMP Palette\n1 2 3\n1 2 300", "line 3"),
        (&too_many, "1024"),
        ("a { colors=@fire.map }", "fire.map"),
        ("a { colors=00! }", "damaged"),
    ] {
        let message = palette::read(file.as_bytes(), "", &mut Vec::new()).unwrap_err().to_string();
        assert!(message.contains(words), "{file}: {message}");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_colours_come_back(colours in prop::collection::vec(any::<[u8; 3]>(), 1..256)) {
        let spelt = |spell: fn(&[u8; 3]) -> String| colours.iter().map(spell).collect::<String>();
        let lines = spelt(|[red, green, blue]| format!("{red:3} {green:3} {blue:3} a name\n"));
        let kalles = format!("Colors: {}", spelt(|[red, green, blue]| format!("{blue},{green},{red},")));
        let par = format!("a {{ colors={} }}", spelt(|colour| Rgb(*colour).to_string()));
        for file in [format!("GIMP Palette\n{lines}"), lines, kalles, par] {
            prop_assert_eq!(&read(&file).1, &colours);
        }
    }
}
