//! The file that keeps the explorer's `SavedView` between runs.

use std::path::Path;

use crate::store::Store;

pub fn store(home: &Path) -> Store {
    Store::new(home.join("view.json"), 1)
}
