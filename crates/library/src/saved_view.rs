//! The file that keeps the explorer's `SavedView` between runs.

use std::path::Path;

use crate::store::Store;

pub fn store(home: &Path) -> Store {
    Store::new(home.join("view.json"), 1)
}

#[cfg(test)]
mod tests {
    use cardioid_core::view::{FieldSource, SavedView};

    const VERSION_1: &str = include_str!("../tests/samples/view-v1.json");

    fn load(json: &str) -> Result<Option<SavedView>, String> {
        let home = tempfile::tempdir().unwrap();
        std::fs::write(home.path().join("view.json"), json).unwrap();
        super::store(home.path()).load_or_set_aside()
    }

    #[test]
    fn version_1_opens_whole_however_an_editor_saved_it() {
        let saved = load(VERSION_1).unwrap().unwrap();
        assert_eq!(saved.mandelbrot.re.to_string(), "-0.743643887037158704752191506114774");
        assert_eq!((saved.location.iterations, saved.settings.source), (Some(5000), FieldSource::Native));
        assert_eq!(load(&format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n"))), Ok(Some(saved)));
    }

    #[test]
    fn an_impossible_location_counts_as_damage() {
        assert!(load(&VERSION_1.replace("1e-20", "0")).unwrap_err().contains("greater than zero"));
    }
}
