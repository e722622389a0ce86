//! `cardioid gallery`: the app's bookmarks, from a shell.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{BufReader, BufWriter, Write, stdout};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use cardioid_library::file::write_file;
use cardioid_library::formats::{self, Folders, link};
use cardioid_library::gallery::{
    Catalogue, Content, Edit, Entry, Gallery, Import, Imported, Listed, Order, Query, is_archive,
};
use cardioid_library::store;

use crate::location_arguments::{LocationArguments, describe, folder};
use crate::messages::{self, printable};
use crate::streams;

/// Just more than an exported gallery may have, so that its reader refuses a longer one.
const MOST_IMPORT_BYTES: u64 = (1 << 30) + 1;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Save a location, and print its id
    Add {
        /// Any text [default: the file's name]
        #[arg(long, allow_hyphen_values = true, required_unless_present = "source")]
        name: Option<String>,
        /// A tag; repeat for more
        #[arg(long = "tag", value_name = "TAG")]
        tags: Vec<String>,
        /// Mark it as a favourite
        #[arg(long)]
        favourite: bool,
        #[command(flatten)]
        location: Box<LocationArguments>,
    },
    /// List the bookmarks
    List {
        /// Words that must all occur in the name, the tags or the kind
        search: Vec<String>,
        /// Print an array of whole entries
        #[arg(long)]
        json: bool,
        /// The order
        #[arg(long, value_enum, default_value = "newest")]
        sort: Sort,
        /// List favourites only
        #[arg(long)]
        favourites: bool,
        /// List removed bookmarks instead
        #[arg(long)]
        trash: bool,
    },
    /// Print a bookmark's link, which every other subcommand takes
    Link(Bookmark),
    /// Rename, tag or favour a bookmark
    Edit {
        #[command(flatten)]
        bookmark: Bookmark,
        /// The new name
        #[arg(long, allow_hyphen_values = true)]
        name: Option<String>,
        /// Replace the tags; repeat for more, or give "" for none
        #[arg(long = "tag", value_name = "TAG")]
        tags: Option<Vec<String>>,
        /// Whether it is a favourite
        #[arg(long, num_args = 0..=1, default_missing_value = "true")]
        favourite: Option<bool>,
    },
    /// Move a bookmark to the trash
    Remove(Bookmark),
    /// Bring a bookmark back from the trash
    Restore(Bookmark),
    /// Add every location in some files or exported galleries, and none twice
    Import {
        /// Location files, links or exported galleries, or - for standard input
        #[arg(value_name = "FILE", required_unless_present = "starters", value_hint = clap::ValueHint::FilePath)]
        files: Vec<OsString>,
        /// Add the places that come with Cardioid
        #[arg(long)]
        starters: bool,
        /// Where to look for the .frm and .map files that a .par names, if they are not beside it
        #[arg(long, value_name = "FOLDER", value_parser = folder, value_hint = clap::ValueHint::DirPath)]
        formulas: Option<PathBuf>,
    },
    /// Write the whole gallery, with the saved palettes and looks, as one file
    Export {
        /// The file to write [default: standard output]
        file: Option<PathBuf>,
        /// The same as FILE
        #[arg(short, long, value_name = "FILE", conflicts_with = "file")]
        output: Option<PathBuf>,
    },
}

#[derive(clap::Args)]
pub struct Bookmark {
    /// The bookmark's id, or its name if no other has it
    #[arg(value_name = "ID|NAME", allow_hyphen_values = true)]
    key: String,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Sort {
    Newest,
    Oldest,
    Name,
    Deepest,
    Shallowest,
}

impl From<Sort> for Order {
    fn from(sort: Sort) -> Self {
        match sort {
            Sort::Newest => Self::Newest,
            Sort::Oldest => Self::Oldest,
            Sort::Name => Self::Name,
            Sort::Deepest => Self::Deepest,
            Sort::Shallowest => Self::Shallowest,
        }
    }
}

impl Bookmark {
    fn id_in(&self, gallery: &Gallery) -> Result<String> {
        let Self { key } = self;
        if gallery.get(key).is_ok() {
            return Ok(key.clone());
        }
        let catalogue = catalogue(gallery)?;
        let named = catalogue.all().filter(|listed| listed.entry.name == *key);
        match &named.map(|listed| listed.id.as_str()).collect::<Vec<_>>()[..] {
            [] => bail!("no bookmark has the id or name {key:?}"),
            [id] => Ok(id.to_string()),
            ids => bail!("{} bookmarks are called {key:?}; give an id, such as {}", ids.len(), ids[..2].join(" or ")),
        }
    }
}

fn catalogue(gallery: &Gallery) -> Result<Catalogue> {
    let catalogue = Catalogue::of(gallery)?;
    catalogue.problems().iter().for_each(|problem| messages::say(format!("warning: {problem}")));
    Ok(catalogue)
}

fn row(Listed { id, depth, entry, .. }: &Listed) -> String {
    let depth = depth.map_or("particles".into(), |depth| format!("zoom 1e{}", depth.round() + 0.0));
    let tags: String = entry.tags.iter().map(|tag| format!("  #{tag}")).collect();
    let star = if entry.favourite { '*' } else { ' ' };
    printable(&format!("{id:16}  {:.10}  {depth:12} {star} {}{tags}", entry.created, entry.name))
}

fn file_name(source: &OsStr) -> String {
    match formats::as_text(source) {
        Some(text) if link::is_link(text) => "Link".into(),
        Some(_) => "Place".into(),
        None if streams::is_standard(source) => "Place".into(),
        None => Path::new(source).file_name().unwrap_or(source).to_string_lossy().into(),
    }
}

fn read(source: &OsStr, named: Option<&Path>) -> formats::Result<Import> {
    match formats::as_text(source) {
        _ if streams::is_standard(source) => Import::read(streams::input(MOST_IMPORT_BYTES)?, &file_name(source)),
        Some(text) => Ok(Import::of(&formats::read_text_in(text, Folders { own: None, named })?, &file_name(source))),
        None => {
            let (mut file, name) = (BufReader::new(File::open(source)?), file_name(source));
            match is_archive(&mut file)? {
                true => Import::read(file, &name),
                false => {
                    Ok(Import::of(&formats::read_in(file, Folders { own: Path::new(source).parent(), named })?, &name))
                }
            }
        }
    }
}

/// What cannot be read is reported, and keeps nothing else out.
fn import(gallery: &Gallery, files: &[OsString], starters: bool, formulas: Option<&Path>) -> Result<String> {
    let mut all = if starters { Import::starters() } else { Import::default() };
    let mut unread = 0;
    for file in files {
        match read(file, formulas).with_context(|| format!("cannot open {}", describe(file))) {
            Ok(import) => all.append(import),
            Err(error) if files.len() == 1 && !starters => return Err(error),
            Err(error) => {
                unread += 1;
                all.refused.push(format!("{error:#}"));
            }
        }
    }
    let Imported { added, updated, duplicates, palettes, looks, refused, notes } = gallery.import(all)?;
    notes.iter().for_each(messages::note);
    refused.iter().for_each(|cause| messages::say(format!("refused: {cause}")));
    let rare = |count: u32, words: &str| if count > 0 { format!(", {count} {words}") } else { String::new() };
    let summary = format!(
        "{added} added{}, {duplicates} already there, {} refused{}{}",
        rare(updated, "updated"),
        refused.len(),
        rare(palettes, if palettes == 1 { "palette added" } else { "palettes added" }),
        rare(looks, if looks == 1 { "look added" } else { "looks added" }),
    );
    ensure!(unread == 0 && (added + updated + duplicates + palettes + looks > 0 || refused.is_empty()), summary);
    Ok(summary)
}

pub fn run(command: Command) -> Result<()> {
    let gallery = Gallery::new(&store::home()?);
    let mut out = BufWriter::new(stdout().lock());
    match command {
        Command::Add { name, tags, favourite, location } => {
            let default_name = formats::stem(&file_name(location.source.as_deref().unwrap_or_default())).to_owned();
            let mut entry = Entry::new(default_name, location.resolve()?.into());
            entry.apply(Edit { name, tags: Some(tags), favourite: Some(favourite) });
            writeln!(out, "{}", gallery.add(&entry).context("cannot save the bookmark")?)?;
        }
        Command::List { search, json, sort, favourites, trash } => {
            let catalogue = catalogue(&if trash { gallery.trash() } else { gallery })?;
            let listed = catalogue.select(&Query { search: search.join(" "), order: sort.into(), favourites });
            if json {
                writeln!(out, "{}", serde_json::to_string_pretty(&listed)?)?;
            } else {
                listed.into_iter().try_for_each(|listed| writeln!(out, "{}", row(listed)))?;
            }
        }
        Command::Link(bookmark) => match gallery.get(&bookmark.id_in(&gallery)?)?.content {
            Content::Location { location } => {
                writeln!(out, "{}", link::write(&location, link::configured_site().as_deref())?)?
            }
            Content::Particles { .. } => bail!("a particle scene has no link"),
        },
        Command::Edit { bookmark, name, tags, favourite } => {
            gallery.edit(&bookmark.id_in(&gallery)?, Edit { name, tags, favourite })?;
        }
        Command::Remove(bookmark) => gallery.remove(&bookmark.id_in(&gallery)?)?,
        Command::Restore(bookmark) => gallery.trash().remove(&bookmark.id_in(&gallery.trash())?)?,
        Command::Import { files, starters, formulas } => {
            writeln!(out, "{}", import(&gallery, &files, starters, formulas.as_deref())?)?
        }
        Command::Export { file, output } => {
            let archive = gallery.export(&catalogue(&gallery)?)?;
            match file.or(output).filter(|path| !streams::is_standard(path)) {
                Some(path) => write_file(&path, |file| file.write_all(archive.as_bytes()))
                    .with_context(|| format!("cannot write {path:?}"))?,
                None => out.write_all(archive.as_bytes())?,
            }
        }
    }
    Ok(out.flush()?)
}
