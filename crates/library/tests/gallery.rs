//! The gallery on disk. Kills, a full disk and racing processes are tested through the command line.

use std::fs;
use std::io::{BufReader, Cursor};

use cardioid_core::location::{Location, Set};
use cardioid_core::look::Gradient;
use cardioid_library::gallery::{Catalogue, Content, Edit, Entry, Gallery, Import, Imported, Order, Query};
use cardioid_library::palettes::Palettes;
use tempfile::TempDir;

/// What release 0.1 wrote. These files must never be edited.
const BOOKMARK: &str = include_str!("samples/bookmark-v1.json");
const ARCHIVE: &str = include_str!("samples/gallery-v1.json");

fn empty() -> (TempDir, Gallery) {
    let home = tempfile::tempdir().unwrap();
    let gallery = Gallery::new(home.path());
    (home, gallery)
}

fn entry(name: &str, span: &str) -> Entry {
    Entry::new(name, Location { span: span.parse().unwrap(), ..Location::default() }.into())
}

fn names(gallery: &Gallery, query: Query) -> Vec<String> {
    Catalogue::of(gallery).unwrap().select(&query).iter().map(|listed| listed.entry.name.clone()).collect()
}

fn import(gallery: &Gallery, text: &str) -> (u32, u32, usize) {
    let Imported { added, duplicates, refused, .. } =
        gallery.import(Import::read(Cursor::new(text), "a.b").unwrap()).unwrap();
    (added, duplicates, refused.len())
}

fn export(gallery: &Gallery) -> String {
    gallery.export(&Catalogue::of(gallery).unwrap()).unwrap()
}

fn renamed(name: &str) -> Edit {
    Edit { name: Some(name.into()), ..Edit::default() }
}

#[test]
fn version_1_opens_whole() {
    let (home, gallery) = empty();
    assert_eq!(import(&gallery, ARCHIVE), (2, 0, 0));
    let added = [r#","layers":[],"light":null"#, r#","skew":{"angle":0.0,"stretch":1.0}"#];
    let exported = added.iter().fold(export(&gallery), |text, fields| text.replace(fields, ""));
    assert_eq!(exported.replace(r#""version":2,"formula":"mandelbrot""#, r#""version":1"#), ARCHIVE);
    fs::write(home.path().join("gallery/by hand.json"), BOOKMARK).unwrap();
    assert_eq!(gallery.get("by hand").unwrap(), gallery.get("00000000000000a1").unwrap());
    std::assert_matches!(gallery.get("00000000000000a2").unwrap().content, Content::Particles { .. });
}

#[test]
fn a_name_is_only_text() {
    let (home, gallery) = empty();
    for name in ["../../escape", "CON", "a\0b\n\"c\" \\", "<img src=x>", " 渦🌀 ", &"é".repeat(1000)] {
        assert_eq!(gallery.get(&gallery.add(&entry(name, "1")).unwrap()).unwrap().name, name);
    }
    assert_eq!(fs::read_dir(home.path()).unwrap().count(), 1);
    assert!(gallery.add(&entry(" ", "1")).is_err() && gallery.add(&entry("no span", "0")).is_err());
    fs::write(home.path().join("outside.json"), BOOKMARK).unwrap();
    assert!(gallery.get("../outside").is_err() && gallery.remove("../outside").is_err());
    assert!(gallery.thumbnail("..").is_err());
    assert_eq!(import(&gallery, &ARCHIVE.replace("00000000000000a1", "../../../../escape")), (2, 0, 0));
    assert_eq!(names(&gallery, Query::default()).len(), 8);
}

#[test]
fn search_and_sort() {
    let (_home, gallery) = empty();
    import(&gallery, ARCHIVE);
    for (name, span, created) in [("Éclair", "1e-5000", "2028"), ("apple", "2", "2020")] {
        gallery.add(&Entry { created: format!("{created}-01-01T00:00:00Z"), ..entry(name, span) }).unwrap();
    }
    let initials = |search: &str, order, favourites| -> String {
        let names = names(&gallery, Query { search: search.into(), order, favourites });
        names.iter().filter_map(|name| name.chars().next()).collect()
    };
    let orders = [Order::Newest, Order::Oldest, Order::Name, Order::Deepest, Order::Shallowest];
    assert_eq!(orders.map(|order| initials("", order, false)), ["ÉWSa", "aSWÉ", "aSWÉ", "ÉSaW", "aSÉW"]);
    let found = ["éCL", "BLUE julia", "particles", "blue apple"].map(|search| initials(search, Order::Newest, false));
    assert_eq!(found, ["É", "S", "W", ""]);
    assert_eq!(["blue, julia", "julia,blue,"].map(|search| initials(search, Order::Newest, false)), ["S", "S"]);
    assert_eq!(initials("", Order::Newest, true), "S");
}

#[test]
fn a_catalogue_follows_edits_removals_and_undo() {
    let (_home, gallery) = empty();
    let id = gallery.add(&entry("first", "1")).unwrap();
    let mut catalogue = Catalogue::of(&gallery).unwrap();
    let mut current = || {
        catalogue.refresh(&gallery).unwrap();
        catalogue.get(&id).map(|listed| listed.entry.clone())
    };
    let tags = [" a ", "A", "", "b"].map(String::from).into();
    gallery.edit(&id, Edit { tags: Some(tags), ..renamed("second") }).unwrap();
    let edited = current().unwrap();
    assert_eq!((&*edited.name, edited.tags.join("+")), ("second", "a+b".into()));
    gallery.remove(&id).unwrap();
    assert_eq!(current(), None);
    assert!(gallery.edit(&id, renamed("revived")).is_err());
    gallery.trash().remove(&id).unwrap();
    assert_eq!(current(), Some(edited));
}

#[cfg(unix)]
#[test]
fn a_catalogue_of_a_quiet_folder_still_sees_the_next_save() {
    let (home, gallery) = empty();
    gallery.add(&entry("old", "1")).unwrap();
    fs::File::open(home.path().join("gallery")).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    let mut catalogue = Catalogue::of(&gallery).unwrap();
    let id = gallery.add(&entry("new", "1")).unwrap();
    catalogue.refresh(&gallery).unwrap();
    assert!(catalogue.get(&id).is_some());
}

#[test]
fn edits_at_the_same_time_all_hold() {
    let (_home, gallery) = empty();
    for _ in 0..10 {
        let id = gallery.add(&entry("before", "1")).unwrap();
        let favoured = Edit { favourite: Some(true), ..Edit::default() };
        let tagged = Edit { tags: Some(vec!["tag".into()]), ..Edit::default() };
        std::thread::scope(|scope| {
            for change in [renamed("after"), favoured, tagged] {
                scope.spawn(|| gallery.edit(&id, change).unwrap());
            }
        });
        let Entry { name, favourite, tags, .. } = gallery.get(&id).unwrap();
        assert_eq!((&*name, favourite, tags.len()), ("after", true, 1));
    }
}

#[test]
fn damaged_and_newer_files_are_reported_and_never_touched() {
    let (home, gallery) = empty();
    gallery.add(&entry("sound", "1")).unwrap();
    let newer = BOOKMARK.replacen("\"version\": 1", "\"version\": 2", 1);
    let invalid = BOOKMARK.replace("2.5e-38", "-1");
    let files =
        [("00000000000000a1", &BOOKMARK[..300]), ("00000000000000a2", &newer), ("empty", ""), ("invalid", &invalid)];
    let path = |id: &str| home.path().join(format!("gallery/{id}.json"));
    for (id, text) in files {
        fs::write(path(id), text).unwrap();
        assert!(gallery.edit(id, renamed("lost")).is_err());
    }
    assert_eq!(import(&gallery, ARCHIVE), (2, 0, 0));
    assert_eq!(import(&gallery, ARCHIVE), (0, 2, 0));
    assert_eq!(names(&gallery, Query::default()).len(), 3);
    let problems = Catalogue::of(&gallery).unwrap().problems();
    assert!(problems.len() == 4 && problems[0].contains("damaged") && problems[1].contains("newer"), "{problems:?}");
    files.iter().for_each(|(id, text)| assert_eq!(fs::read_to_string(path(id)).unwrap(), *text));
}

#[test]
fn importing_again_adds_nothing() {
    let (_home, gallery) = empty();
    let par = include_str!("samples/mixed.par");
    assert_eq!([import(&gallery, par), import(&gallery, par)], [(2, 0, 1), (0, 2, 1)]);
    let twins = [0; 2].map(|_| gallery.add(&entry("twin", "1e-5000")).unwrap());
    let archive = export(&gallery);
    gallery.edit(&twins[0], renamed("one")).unwrap();
    gallery.edit(&twins[1], renamed("two")).unwrap();
    assert_eq!(import(&gallery, &archive), (0, 4, 0));
    let (_elsewhere, other) = empty();
    assert_eq!(import(&other, &format!("\u{feff}{}", archive.replace('\n', "\r\n"))), (4, 0, 0));
    assert_eq!(export(&other), archive);
}

#[test]
fn a_moved_gallery_arrives_whole() {
    let ((old_home, old), (new_home, new)) = (empty(), empty());
    [&old, &new].iter().for_each(|gallery| gallery.offer_starters().unwrap());
    old.edit("starter-golden-eye", renamed("Mine")).unwrap();
    old.edit("starter-seahorse-tail", Edit { tags: Some(vec!["print".into()]), ..Edit::default() }).unwrap();
    old.edit("starter-elephant-parade", Edit { favourite: Some(true), ..Edit::default() }).unwrap();
    Palettes::new(old_home.path()).add(vec![Gradient::even("Sunrise", &[[1, 2, 3], [4, 5, 6]])]).unwrap();
    let bring = || new.import(Import::read(Cursor::new(export(&old)), "").unwrap()).unwrap();
    assert_eq!(bring(), Imported { updated: 3, duplicates: 19, palettes: 1, ..Imported::default() });
    assert_eq!(export(&new), export(&old));
    assert_eq!(Palettes::new(new_home.path()).list().unwrap()[0].name, "Sunrise");
    assert_eq!(bring(), Imported { duplicates: 22, ..Imported::default() });
    assert_eq!(new.import(Import::starters()).unwrap(), Imported { duplicates: 22, ..Imported::default() });
    assert_eq!(export(&new), export(&old));
}

#[test]
fn edits_of_starter_places_that_have_no_date_arrive_too() {
    let (_home, gallery) = empty();
    gallery.offer_starters().unwrap();
    import(&gallery, &export(&gallery).replace("Golden eye", "Renamed in 0.1"));
    assert_eq!(gallery.get("starter-golden-eye").unwrap().name, "Renamed in 0.1");
}

#[test]
fn of_two_edits_the_later_counts_and_the_earlier_is_not_lost() {
    let ((_one, first), (_other, second)) = (empty(), empty());
    let id = first.add(&entry("plain", "1")).unwrap();
    import(&second, &export(&first));
    first.edit(&id, renamed("earlier")).unwrap();
    second.edit(&id, renamed("later")).unwrap();
    let notes = |to: &Gallery, from| to.import(Import::read(Cursor::new(export(from)), "").unwrap()).unwrap().notes;
    assert!(notes(&second, &first)[0].contains("stays as it is"));
    assert!(notes(&first, &second)[0].contains("in the trash"));
    assert_eq!(
        [&first, &second, &first.trash()].map(|shelf| names(shelf, Query::default()).concat()),
        ["later", "later", "earlier"]
    );
}

#[test]
fn the_same_bookmark_saved_in_two_places_gets_the_tags_of_both() {
    let ((_one, first), (_other, second)) = (empty(), empty());
    first.add(&Entry { tags: vec!["a".into()], favourite: true, ..entry("same", "1") }).unwrap();
    let id = second.add(&Entry { tags: vec!["b".into()], ..entry("same", "1") }).unwrap();
    import(&second, &export(&first));
    let Entry { tags, favourite, .. } = second.get(&id).unwrap();
    assert_eq!((tags.concat(), favourite, names(&second, Query::default()).len()), ("ba".into(), true, 1));
}

#[test]
fn an_archive_may_have_its_keys_in_any_order() {
    let (home, gallery) = empty();
    gallery.offer_starters().unwrap();
    Palettes::new(home.path()).add(vec![Gradient::even("Sunrise", &[[1, 2, 3]])]).unwrap();
    let fields: serde_json::Value = serde_json::from_str(&export(&gallery)).unwrap();
    for order in [["entries", "format", "palettes", "version"], ["version", "palettes", "entries", "format"]] {
        let text = format!("{{\n{}\n}}", order.map(|key| format!("  {key:?}: {:#}", fields[key])).join(",\n"));
        let (_elsewhere, other) = empty();
        other.import(Import::read(BufReader::new(Cursor::new(text)), "").unwrap()).unwrap();
        assert_eq!(export(&other), export(&gallery));
    }
}

#[test]
fn no_tag_is_dropped_without_a_word() {
    let (_home, gallery) = empty();
    let id = gallery.add(&entry("tagged", "1")).unwrap();
    let tag = |repeats: usize, distinct: usize| {
        let tags = std::iter::repeat_n(0, repeats).chain(0..distinct).map(|number| number.to_string()).collect();
        gallery.edit(&id, Edit { tags: Some(tags), ..Edit::default() })
    };
    tag(150, 100).unwrap();
    assert!(tag(150, 101).unwrap_err().to_string().contains("at most 100 tags"));
    assert_eq!(gallery.get(&id).unwrap().tags.len(), 100);
}

#[test]
fn a_bad_entry_of_an_archive_costs_no_other() {
    let (_home, gallery) = empty();
    assert_eq!(import(&gallery, &ARCHIVE.replace("\"kind\":\"particles\"", "\"kind\":\"hologram\"")), (1, 0, 1));
    let newer = ARCHIVE.replacen("\"version\":1", "\"version\":2", 1);
    assert!(Import::read(Cursor::new(newer), "").unwrap_err().to_string().contains("newer"));
}

#[test]
fn undo_overwrites_nothing() {
    let (_home, gallery) = empty();
    import(&gallery, ARCHIVE);
    gallery.edit("00000000000000a2", renamed("Mine")).unwrap();
    gallery.remove("00000000000000a2").unwrap();
    import(&gallery, ARCHIVE);
    gallery.trash().remove("00000000000000a2").unwrap();
    let mut found = names(&gallery, Query { search: "particles".into(), ..Query::default() });
    found.sort();
    assert_eq!(found, ["Mine", "Whirl"]);
}

#[test]
fn the_starter_places_are_offered_once() {
    let (_home, gallery) = empty();
    gallery.offer_starters().unwrap();
    let catalogue = Catalogue::of(&gallery).unwrap();
    let is_julia =
        |entry: &Entry| matches!(&entry.content, Content::Location { location } if location.set == Set::Julia);
    assert!(catalogue.all().count() >= 20 && catalogue.all().any(|listed| is_julia(&listed.entry)));
    assert!(catalogue.all().any(|listed| listed.depth > Some(500.0)));
    assert_eq!(gallery.import(Import::starters()).unwrap().refused, [""; 0]);
    catalogue.all().for_each(|listed| gallery.remove(&listed.id).unwrap());
    gallery.offer_starters().unwrap();
    assert_eq!(names(&gallery, Query::default()), [""; 0]);
}
