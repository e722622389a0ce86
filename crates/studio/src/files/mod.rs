//! Reading and saving the user's own files, wherever the shell says they are.

mod document;
mod target;

use std::io::{self, BufReader};

use cardioid_library::disk::File;
pub use target::{Target, save_bytes};

use crate::shell::{Address, Readable, Shell};

pub fn name(shell: &dyn Shell, address: &Address) -> String {
    match address {
        Address::Path(path) => path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into(),
        Address::Document(document) => shell.document_name(document),
    }
}

pub fn open(shell: &dyn Shell, address: &Address) -> io::Result<BufReader<Box<dyn Readable>>> {
    Ok(BufReader::new(match address {
        Address::Path(path) => Box::new(File::open(path)?),
        Address::Document(document) => shell.read_document(document)?,
    }))
}
