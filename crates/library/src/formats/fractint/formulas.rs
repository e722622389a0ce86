//! Finding the formula that an entry names, in the order in which Fractint looks: in the entry's own file, in the
//! `.frm` file that it names, and then in any other.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::stock;
use crate::disk::File;
use crate::formats::error::{FormatError, Result, malformed, quoted};
use crate::formats::folders::{self, Folders};
use crate::formats::par::Entry;
use crate::formats::{frm, text};

const ENDING: &str = ".frm";

/// Sources by their names in lower case.
type Sources = HashMap<String, String>;

struct FormulaFile {
    name: String,
    path: PathBuf,
    sources: OnceCell<Sources>,
}

/// Each file is read once, and only when it is needed.
pub struct Formulas<'a> {
    text: &'a str,
    folders: Folders<'a>,
    own: OnceCell<Sources>,
    stock: OnceCell<Sources>,
    files: OnceCell<Vec<FormulaFile>>,
}

/// The first of a name counts.
fn sources(blocks: impl DoubleEndedIterator<Item = frm::Block>) -> Sources {
    blocks.rev().map(|block| (block.name.to_lowercase(), block.source)).collect()
}

fn read(path: &Path) -> Result<Sources> {
    Ok(sources(frm::blocks(&text::clean(&text::read(File::open(path)?)?.text)?).into_iter()))
}

impl<'a> Formulas<'a> {
    /// `text` is the entries' own file.
    pub fn new(text: &'a str, folders: Folders<'a>) -> Self {
        Self { text, folders, own: OnceCell::new(), stock: OnceCell::new(), files: OnceCell::new() }
    }

    fn files(&self) -> &[FormulaFile] {
        self.files.get_or_init(|| {
            let paths = self.folders.files(ENDING, &["formula", "formulas", "frm"]).into_iter();
            paths.map(|(name, path)| FormulaFile { name, path, sources: OnceCell::new() }).collect()
        })
    }

    /// Its name, and its source.
    pub fn of<'e>(&self, entry: &'e Entry) -> Result<(&'e str, &str)> {
        let Some(name) = entry.get("formulaname") else { return malformed("it has type=formula and no formulaname=") };
        let (key, file) = (name.to_lowercase(), entry.get("formulafile").map(|file| folders::file_name(file, ENDING)));
        let is_formula = |block: &frm::Block| block.is_marked || frm::is_formula(&block.source);
        let own = self.own.get_or_init(|| sources(frm::blocks(self.text).into_iter().filter(is_formula)));
        let wanted = file.as_ref().map(|file| file.to_lowercase());
        let in_stock = || {
            let is_stock = wanted.as_deref() == Some(stock::FILE);
            self.stock.get_or_init(|| stock::sources().collect()).get(&key).filter(|_| is_stock)
        };
        let elsewhere = || {
            let named = self.files().iter().filter(|file| Some(&file.name) == wanted.as_ref());
            let mut files = named.chain(self.files());
            files.find_map(|file| file.sources.get_or_init(|| read(&file.path).unwrap_or_default()).get(&key))
        };
        match own.get(&key).or_else(elsewhere).or_else(in_stock) {
            Some(source) => Ok((name, source)),
            None => Err(FormatError::NoFormula(match &file {
                Some(file) => format!("{} of {}", quoted(name), quoted(file)),
                None => quoted(name),
            })),
        }
    }
}
