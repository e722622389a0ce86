//! From a location to a file, in parallel and in bounded memory.
//!
//! A picture is cut into bands. Each is sampled, coloured and encoded by one worker while it is still in cache,
//! and the results are written in order.

mod adaptive;
mod canvas;
mod device;
mod estimate;
mod jpeg;
mod narrows;
mod npy;
mod openexr;
mod ordered;
mod picture;
mod png;
mod rounds;
mod sampling;
mod tile;

use std::fs::File;
use std::io::{self, Seek, Write};

pub use self::png::write_png;
pub use canvas::Area;
use cardioid_core::channel::{Channel, Channels};
use cardioid_core::frame::Size;
use cardioid_core::location::{Location, LocationError};
use cardioid_core::orbit::References;
use cardioid_core::task::{Cancelled, Task};
pub use estimate::Estimate;
pub(crate) use openexr::as_io;
pub use picture::Picture;
pub use sampling::{MAX_SAMPLES, Sampling, lattice};
use serde::{Deserialize, Serialize};
use specta::Type;

use crate::colour::Depth;
use crate::iterate::{Backend, NoGpu, Renderer, Undecided};

pub const MAX_SIDE: u32 = 100_000;
/// JPEG itself allows 65,535, but libjpeg, and so most programs, will not open more than this.
pub const MAX_JPEG_SIDE: u32 = 65_500;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Format {
    Png8,
    Png16,
    Jpeg {
        quality: u8,
    },
    /// OpenEXR: linear colour and raw channels.
    Exr,
    /// One channel, or else the escape times, for NumPy.
    Npy {
        channel: Option<Channel>,
    },
}

impl Format {
    /// What it holds beside the colours and escape times.
    fn channels(self) -> Channels {
        match self {
            Self::Exr => openexr::channels(),
            Self::Npy { channel: Some(channel) } => npy::channels(channel),
            _ => Channels::EMPTY,
        }
    }

    pub fn check(self, size: Size) -> Result<(), ExportError> {
        let most = if matches!(self, Self::Jpeg { .. }) { MAX_JPEG_SIDE } else { MAX_SIDE };
        match self {
            _ if size.width == 0 || size.height == 0 => Err(ExportError::Empty),
            _ if size.width.max(size.height) > most => Err(ExportError::TooLarge { most }),
            Self::Jpeg { quality: 0 | 101.. } => Err(ExportError::Quality),
            _ => Ok(()),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("the width and the height must be at least 1 pixel")]
    Empty,
    #[error("a picture in this format can be at most {most} pixels a side")]
    TooLarge { most: u32 },
    #[error("samples must be between 1 and {MAX_SAMPLES}")]
    Samples,
    #[error("the JPEG quality must be between 1 and 100")]
    Quality,
    #[error("{0}")]
    Undecided(Undecided),
    #[error(transparent)]
    Location(#[from] LocationError),
    #[error(transparent)]
    NoGpu(#[from] NoGpu),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Picture<'_> {
    /// Streams the picture to `output`. Pictures carry the location, and PNG and JPEG `dpi` as their print size.
    pub fn write(
        &self,
        format: Format,
        dpi: Option<u16>,
        output: &mut (dyn Write + Send),
        task: &Task,
    ) -> Result<(), ExportError> {
        format.check(self.size())?;
        match format {
            Format::Png8 => png::write(self, Depth::Eight, dpi, output, task),
            Format::Png16 => png::write(self, Depth::Sixteen, dpi, output, task),
            Format::Jpeg { quality } => jpeg::write(self, quality, dpi, output, task),
            Format::Exr => {
                // Its writer goes back to the start, which a stream cannot.
                let mut spool = tempfile::tempfile()?;
                openexr::write(self, &mut spool, task)?;
                spool.rewind()?;
                Ok(io::copy(&mut spool, output).map(drop)?)
            }
            Format::Npy { channel } => npy::write(self, channel, output, task),
        }?;
        Ok(output.flush()?)
    }

    /// The same for an empty file, which saves an EXR the way through a temporary one.
    pub fn save(&self, format: Format, dpi: Option<u16>, file: &mut File, task: &Task) -> Result<(), ExportError> {
        match format {
            Format::Exr if file.metadata()?.is_file() => openexr::write(self, file, task),
            _ => self.write(format, dpi, file, task),
        }
    }

    /// The same in memory, with no file at all.
    pub fn encode(&self, format: Format, dpi: Option<u16>, task: &Task) -> Result<Vec<u8>, ExportError> {
        let mut bytes = io::Cursor::new(Vec::new());
        match format {
            Format::Exr => openexr::write(self, &mut bytes, task),
            _ => self.write(format, dpi, &mut bytes, task),
        }?;
        Ok(bytes.into_inner())
    }
}

/// A small anti-aliased JPEG, drawn on the CPU.
pub fn thumbnail(
    location: &Location,
    size: Size,
    references: &mut References,
    task: &Task,
) -> Result<Vec<u8>, ExportError> {
    let renderer = Renderer::new(Backend::Cpu)?;
    let picture = Picture::prepare(&renderer, location, size, Sampling::Uniform(4), references, task)?;
    picture.encode(Format::Jpeg { quality: 88 }, None, task)
}
