//! Filters and deflates one strip.
//!
//! zlib's run-length strategy comes close to its level 6 on most fractals, three times as fast. A short trial finds
//! the strips that repeat longer patterns, as grey palettes and very smooth views do.

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use zlib_rs::adler32::adler32;
use zlib_rs::{Deflate, DeflateConfig, DeflateFlush, Strategy, compress_bound};

use super::filter::filter;
use crate::colour::Depth;

/// The trial takes a stretch of this many bytes from each [`TRIAL_PERIOD`].
const TRIAL_BYTES: usize = 6 << 10;
const LONG_TRIAL_BYTES: usize = 4 * TRIAL_BYTES;
const TRIAL_PERIOD: usize = 32 * TRIAL_BYTES;
/// Deflated sizes, as shares.
const SPARSE: f64 = 0.04;
const NOISY: f64 = 0.25;
/// Runs are used while they need at most this many times the bytes that copies do.
const TOLERATED: f64 = 1.14;
const CLOSE_GAINS: Range<f64> = 0.99..1.08;

/// Deflate blocks that end on a whole byte, and the Adler-32 and length of what they hold.
pub struct Piece {
    pub deflated: Vec<u8>,
    pub checksum: u32,
    pub length: usize,
}

#[derive(Clone, Copy)]
enum Effort {
    Runs,
    Trial,
    Copies,
    /// zlib-rs finds copies of a single pixel at its highest level only.
    ShortCopies,
}

/// Buffers that serve one strip after another.
#[derive(Default)]
pub struct Compressor {
    filtered: Vec<u8>,
    deflaters: Deflaters,
}

#[derive(Default)]
struct Deflaters {
    by_effort: [Option<Deflate>; 4],
    output: Vec<u8>,
}

impl Deflaters {
    fn run(&mut self, effort: Effort, input: &[u8]) -> &[u8] {
        let deflate = self.by_effort[effort as usize].get_or_insert_with(|| {
            let (level, strategy) = match effort {
                Effort::Runs => (2, Strategy::Rle),
                Effort::Trial => (4, Strategy::Default),
                Effort::Copies => (6, Strategy::Default),
                Effort::ShortCopies => (9, Strategy::Default),
            };
            Deflate::new_with_config(DeflateConfig { level, strategy, window_bits: -15, ..DeflateConfig::default() })
        });
        // The bound leaves no room for the flush. Fresh zeros cost nothing until they are written to.
        let room = compress_bound(input.len()) + 16;
        if self.output.len() < room {
            self.output = vec![0; room];
        }
        deflate.reset();
        deflate.compress(input, &mut self.output, DeflateFlush::SyncFlush).expect("the output has room for any input");
        &self.output[..deflate.total_out() as usize]
    }
}

impl Compressor {
    pub fn compress(&mut self, pixels: &[u8], above: Option<&[u8]>, width: u32, depth: Depth) -> Piece {
        let stride = width as usize * depth.pixel_bytes();
        self.filtered.resize(pixels.len() + pixels.len() / stride, 0);
        dispatch!(Level::new(), _ => filter(pixels, above, stride, depth.pixel_bytes(), &mut self.filtered));
        let is_grey = depth == Depth::Eight
            && pixels.as_chunks().0.iter().all(|[red, green, blue]| red == green && green == blue);
        let effort = self.effort(is_grey);
        let deflated = self.deflaters.run(effort, &self.filtered).to_vec();
        Piece { deflated, checksum: adler32(1, &self.filtered), length: self.filtered.len() }
    }

    fn effort(&mut self, is_grey: bool) -> Effort {
        let (with_runs, with_copies) = (self.trial(Effort::Runs, TRIAL_BYTES), self.trial(Effort::Trial, TRIAL_BYTES));
        if is_grey {
            return if with_copies > NOISY { Effort::ShortCopies } else { Effort::Copies };
        }
        // The short trial misses what repeats from row to row, so a close call on a smooth strip gets a longer one.
        let gain = with_runs / with_copies;
        let is_close = with_runs < SPARSE || with_runs < NOISY && CLOSE_GAINS.contains(&gain);
        let copies_pay = if is_close {
            self.trial(Effort::Runs, LONG_TRIAL_BYTES) > TOLERATED * self.trial(Effort::Copies, LONG_TRIAL_BYTES)
        } else {
            gain >= CLOSE_GAINS.end
        };
        if copies_pay { Effort::Copies } else { Effort::Runs }
    }

    /// The share of their size that stretches of the strip are deflated to.
    fn trial(&mut self, effort: Effort, stretch_bytes: usize) -> f64 {
        let (mut tried, mut deflated) = (0, 0);
        let period = self.filtered.len().div_ceil(self.filtered.len().div_ceil(TRIAL_PERIOD));
        for part in self.filtered.chunks(period) {
            let stretch = &part[part.len().saturating_sub(stretch_bytes) / 2..][..stretch_bytes.min(part.len())];
            tried += stretch.len();
            deflated += self.deflaters.run(effort, stretch).len();
        }
        deflated as f64 / tried as f64
    }
}
