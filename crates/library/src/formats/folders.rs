//! Where the palettes and formulas that a file names are looked for.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use crate::disk;

/// Someone may name their whole disk.
const MOST_FOLDERS: usize = 2000;

#[derive(Clone, Copy, Debug, Default)]
pub struct Folders<'a> {
    /// Where the file lies. Pasted text has no such folder.
    pub own: Option<&'a Path>,
    /// One that the user named, which is searched with all that it holds.
    pub named: Option<&'a Path>,
}

/// Sorted, each with its name in lower case.
fn listed(folder: &Path) -> Vec<(String, PathBuf)> {
    let entries = disk::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let mut entries: Vec<_> =
        entries.map(|entry| (entry.file_name().to_string_lossy().to_lowercase(), entry.path())).collect();
    entries.sort();
    entries
}

impl Folders<'_> {
    /// The files whose names have this `ending`, nearest first. Collections keep them in a folder with one of the
    /// `usual` names, inside the file's folder or next to it.
    pub(super) fn files(&self, ending: &str, usual: &[&str]) -> Vec<(String, PathBuf)> {
        let mut found = self.own.map_or_default(listed);
        let above = self.own.map_or_default(|own| listed(&own.join("..")));
        let near = found.iter().chain(&above).filter(|(name, _)| usual.contains(&name.as_str()));
        let near: Vec<_> = near.flat_map(|(_, folder)| listed(folder)).collect();
        found.extend(near);
        let mut waiting: VecDeque<_> = self.named.map(Path::to_path_buf).into_iter().collect();
        for _ in 0..MOST_FOLDERS {
            let Some(folder) = waiting.pop_front() else { break };
            let entries = listed(&folder);
            let is_folder = |(name, path): &&(String, PathBuf)| !name.starts_with('.') && disk::is_folder(path);
            waiting.extend(entries.iter().filter(is_folder).map(|(_, path)| path.clone()));
            found.extend(entries);
        }
        found.retain(|(name, path)| name.ends_with(ending) && disk::is_file(path));
        found
    }
}

/// The name comes from a stranger's file, so its folders are dropped, and it can only have this `ending`.
pub(super) fn file_name(written: &str, ending: &str) -> String {
    let name = written.rsplit(['/', '\\', ':']).next().unwrap_or_default();
    if name.to_lowercase().ends_with(ending) { name.into() } else { format!("{name}{ending}") }
}
