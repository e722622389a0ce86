//! The gradients that the user saved or imported.

use std::path::Path;

use cardioid_core::look::Gradient;
use serde::{Deserialize, Serialize};

use crate::store::{Store, StoreError};

const VERSION: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
struct Saved {
    gradients: Vec<Gradient>,
}

/// Names are unique. A file that cannot be read is never written over.
pub struct Palettes(Store);

impl Palettes {
    pub fn new(home: &Path) -> Self {
        Self(Store::new(home.join("palettes.json"), VERSION))
    }

    pub fn list(&self) -> Result<Vec<Gradient>, StoreError> {
        Ok(self.0.load::<Saved>()?.unwrap_or_default().gradients)
    }

    /// Like [`Self::list`], but moves a damaged file out of the way. The error is a sentence for the user.
    pub fn list_or_set_aside(&self) -> Result<Vec<Gradient>, String> {
        Ok(self.0.load_or_set_aside::<Saved>()?.unwrap_or_default().gradients)
    }

    /// Returns the gradients as saved: one whose name belongs to other colours gets a number after it.
    pub fn add(&self, new: Vec<Gradient>) -> Result<Vec<Gradient>, StoreError> {
        let mut gradients = self.list()?;
        let added = new.into_iter().map(|gradient| insert(&mut gradients, gradient)).collect();
        self.0.save(&Saved { gradients })?;
        Ok(added)
    }

    pub fn remove(&self, name: &str) -> Result<(), StoreError> {
        let mut gradients = self.list()?;
        gradients.retain(|gradient| gradient.name != name);
        self.0.save(&Saved { gradients })
    }
}

fn insert(gradients: &mut Vec<Gradient>, mut gradient: Gradient) -> Gradient {
    let stem: String = gradient.name.trim().chars().take(100).collect();
    gradient.name.clone_from(&stem);
    for number in 2.. {
        match gradients.iter().find(|saved| saved.name == gradient.name) {
            Some(saved) if *saved == gradient => return gradient,
            Some(_) => gradient.name = format!("{stem} {number}"),
            None => break,
        }
    }
    gradients.push(gradient.clone());
    gradient
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn saving_never_replaces_other_colours_or_repeats_the_same() {
        let home = tempfile::tempdir().unwrap();
        let palettes = Palettes::new(home.path());
        let [red, blue] = [[255, 0, 0], [0, 0, 255]].map(|colour| Gradient::even("mine", &[colour]));
        let added = palettes.add(vec![red.clone(), blue.clone(), blue.clone(), red]).unwrap();
        assert_eq!(added.iter().map(|saved| &*saved.name).collect::<Vec<_>>(), ["mine", "mine 2", "mine 2", "mine"]);
        palettes.remove("mine").unwrap();
        assert_eq!(palettes.list().unwrap(), [Gradient { name: "mine 2".into(), ..blue }]);
    }

    #[test]
    fn a_damaged_file_is_not_written_over() {
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join("palettes.json");
        std::fs::write(&path, "{").unwrap();
        assert!(Palettes::new(home.path()).add(vec![Gradient::even("new", &[[0; 3]])]).is_err());
        assert_eq!(std::fs::read_to_string(path).unwrap(), "{");
    }
}
