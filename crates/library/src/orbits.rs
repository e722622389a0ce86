//! Reference orbits that were costly, kept on disk. A file that is missing, damaged or out of date only costs time.
//!
//! A file is a line of JSON, which is its [`Anchor`], and then its [`References`] with a checksum.

use std::cmp::Reverse;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use cardioid_core::frame::Frame;
use cardioid_core::location::Location;
use cardioid_core::orbit::{Anchor, References, Suitability};

use crate::disk::{self, CACHE_BYTES, File};

/// Past this many or [`CACHE_BYTES`], the files that were used longest ago go.
const MOST_FILES: usize = 512;
/// An orbit is written once it has taken this long, and again when it has grown by this share.
const WORTH_KEEPING: Duration = Duration::from_millis(100);
const WORTH_REWRITING: f64 = 0.25;
/// An orbit holds the state of the code that computes it, so no other release may go on from it.
const EXTENSION: &str = concat!(
    "orbit-",
    env!("CARGO_PKG_VERSION_MAJOR"),
    "-",
    env!("CARGO_PKG_VERSION_MINOR"),
    "-",
    env!("CARGO_PKG_VERSION_PATCH")
);

/// The default keeps nothing.
#[derive(Clone, Default)]
pub struct OrbitCache {
    folder: Option<PathBuf>,
}

/// References that go back to their cache.
pub struct Cached {
    pub references: References,
    cache: OrbitCache,
    /// What the file has, and what that cost.
    kept: Option<(Anchor, Duration)>,
}

impl OrbitCache {
    /// Within a folder for caches, if there is one.
    pub fn new(caches: Option<PathBuf>) -> Self {
        Self { folder: caches.map(|caches| caches.join("orbits")) }
    }

    /// The best that suit a view at least so well, or else new ones.
    pub fn open(&self, location: &Location, frame: &Frame, least: Suitability) -> Cached {
        let own = Anchor::of(location);
        let paths = self
            .files()
            .into_iter()
            .map(|(path, _)| path)
            .filter(|path| accuracy_bits(path).is_some_and(|bits| own.might_take(bits)));
        let rated = paths.filter_map(|path| Some((read_anchor(&path).ok()?.0.suitability(location, frame), path)));
        let best =
            rated.filter(|(suitability, _)| *suitability >= least).min_by_key(|(suitability, _)| Reverse(*suitability));
        let loaded =
            best.and_then(|(_, path)| load(&path).inspect_err(|error| log::info!("{}: {error}", path.display())).ok());
        let mut references = loaded.unwrap_or_default();
        references.least = least;
        Cached {
            kept: references.anchor().map(|anchor| (anchor.clone(), references.cost())),
            references,
            cache: self.clone(),
        }
    }

    /// Runs `work` with the view's own references, which give the picture that new ones would.
    pub fn with_own<T>(&self, location: &Location, frame: &Frame, work: impl FnOnce(&mut References) -> T) -> T {
        let mut cached = self.open(location, frame, Suitability::Own);
        let result = work(&mut cached.references);
        cached.keep();
        result
    }

    /// With their sizes, the last used first.
    fn files(&self) -> Vec<(PathBuf, u64)> {
        let entries = self.folder.iter().flat_map(disk::read_dir).flatten().flatten();
        let mut files: Vec<_> = entries.filter_map(|entry| Some((entry.path(), entry.metadata().ok()?))).collect();
        files.sort_by_key(|(_, metadata)| Reverse(metadata.modified().ok()));
        files.into_iter().map(|(path, metadata)| (path, metadata.len())).collect()
    }

    fn store(&self, anchor: &Anchor, references: &References) -> io::Result<()> {
        let Some(folder) = &self.folder else { return Ok(()) };
        let line = serde_json::to_string(anchor)? + "\n";
        let body = postcard::to_stdvec(references).map_err(io::Error::other)?;
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(&line);
        disk::create_dir_all(folder)?;
        let path = folder.join(format!("{}-{hash:016x}.{EXTENSION}", anchor.accuracy_bits));
        disk::write_parts(&path, &[line.as_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body])?;
        self.trim(CACHE_BYTES, MOST_FILES);
        Ok(())
    }

    fn trim(&self, most_bytes: u64, most_files: usize) {
        let mut bytes = 0;
        for (index, (path, size)) in self.files().into_iter().enumerate() {
            bytes += size;
            if bytes > most_bytes || index >= most_files {
                // Another process may have been quicker.
                disk::remove_file(path).ok();
            }
        }
    }
}

impl Cached {
    /// Writes them if that saves enough time. Half an orbit is worth keeping too.
    pub fn keep(&mut self) {
        let (Some(anchor), cost) = (self.references.anchor(), self.references.cost()) else { return };
        let kept = self.kept.as_ref().filter(|(kept, _)| kept == anchor).map_or(Duration::ZERO, |(_, cost)| *cost);
        if cost >= kept + WORTH_KEEPING.max(kept.mul_f64(WORTH_REWRITING)) {
            if let Err(error) = self.cache.store(anchor, &self.references) {
                log::info!("a reference orbit was not kept: {error}");
            }
            self.kept = Some((anchor.clone(), cost));
        }
    }
}

fn accuracy_bits(path: &Path) -> Option<i32> {
    let name = path.file_stem().filter(|_| path.extension().is_some_and(|extension| extension == EXTENSION))?;
    name.to_str()?.split_once('-')?.0.parse().ok()
}

/// And the rest of the file.
fn read_anchor(path: &Path) -> io::Result<(Anchor, impl Read + use<>)> {
    let (mut file, mut line) = (BufReader::new(File::open(path)?), String::new());
    file.read_line(&mut line)?;
    Ok((serde_json::from_slice(line.as_bytes())?, file))
}

fn load(path: &Path) -> io::Result<References> {
    let (mut file, mut checksum, mut body) = (read_anchor(path)?.1, [0; 4], Vec::new());
    file.read_exact(&mut checksum)?;
    file.read_to_end(&mut body)?;
    if crc32fast::hash(&body).to_le_bytes() != checksum {
        return Err(io::Error::other("it is damaged"));
    }
    // A cache that cannot be written still serves.
    disk::touch(path).ok();
    postcard::from_bytes(&body).map_err(io::Error::other)
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::ops::ControlFlow;
    use std::time::SystemTime;

    use cardioid_core::frame::Size;
    use cardioid_core::orbit::Stride;
    use cardioid_core::task::Task;

    use super::*;

    /// In the valley of a minibrot, where the orbit runs and leaps.
    fn view(last_digits: &str) -> (Location, Frame) {
        let re = format!("-0.7436438870371587047521915061147742625244{last_digits:0>20}");
        let [re, im, span] =
            [&re, "0.131825904205311970493132056385136857071530", "1e-58"].map(|text| text.parse().unwrap());
        let location = Location { re, im, span, ..Location::default() };
        let frame = Frame::new(&location, Size { width: 100, height: 100 });
        (location, frame)
    }

    fn walk(references: &mut References, (location, frame): &(Location, Frame), last: u64) -> Vec<Stride> {
        let mut strides = Vec::new();
        let visit = |stride: &Stride| {
            strides.push(stride.clone());
            if stride.landing.length < last { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        references.near(location, frame).0.walk(&Task::default(), visit).unwrap();
        strides
    }

    fn store(cache: &OrbitCache, view: &(Location, Frame), last: u64) {
        let mut references = References::default();
        walk(&mut references, view, last);
        cache.store(references.anchor().unwrap(), &references).unwrap();
    }

    fn finds(cache: &OrbitCache, (location, frame): &(Location, Frame), least: Suitability) -> bool {
        cache.open(location, frame, least).references.anchor().is_some()
    }

    #[test]
    fn a_kept_orbit_goes_on_as_an_unbroken_one_does() {
        let (folder, view) = (tempfile::tempdir().unwrap(), view("0"));
        let cache = OrbitCache::new(Some(folder.path().into()));
        let unbroken = walk(&mut References::default(), &view, 1_500_000);
        for last in [1, 5_000, 70_000, 900_000] {
            store(&cache, &view, last);
            let mut loaded = cache.open(&view.0, &view.1, Suitability::Own).references;
            assert!(loaded.anchor().is_some());
            assert!(walk(&mut loaded, &view, 1_500_000) == unbroken, "from step {last}");
        }
    }

    #[test]
    fn only_an_orbit_that_is_whole_and_suits_well_enough_is_opened() {
        let folder = tempfile::tempdir().unwrap();
        let cache = OrbitCache::new(Some(folder.path().into()));
        store(&cache, &view("0"), 1000);
        assert!(finds(&cache, &view("30"), Suitability::Near) && !finds(&cache, &view("30"), Suitability::Own));
        assert!(finds(&cache, &view("900"), Suitability::Distant) && !finds(&cache, &view("900"), Suitability::Near));

        let path = &cache.files()[0].0;
        let whole = fs::read(path).unwrap();
        for place in [3, whole.len() / 2, whole.len() - 1] {
            let mut flipped = whole.clone();
            flipped[place] ^= 4;
            for damaged in [&flipped[..], &whole[..place]] {
                fs::write(path, damaged).unwrap();
                assert!(!finds(&cache, &view("0"), Suitability::Own), "byte {place}");
            }
        }
    }

    #[test]
    fn the_orbits_that_were_used_longest_ago_go_first() {
        let folder = tempfile::tempdir().unwrap();
        let (cache, views) = (OrbitCache::new(Some(folder.path().into())), ["1", "2", "3"].map(view));
        for (order, view) in (1..).zip(&views) {
            store(&cache, view, 1000);
            let file = File::options().append(true).open(&cache.files()[0].0).unwrap();
            file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(order)).unwrap();
        }
        assert!(finds(&cache, &views[0], Suitability::Own));
        cache.trim(cache.files().iter().map(|(_, size)| size).sum::<u64>() - 1, MOST_FILES);
        assert_eq!(views.each_ref().map(|view| finds(&cache, view, Suitability::Own)), [true, false, true]);
        cache.trim(CACHE_BYTES, 1);
        assert_eq!(cache.files().len(), 1);
    }
}
