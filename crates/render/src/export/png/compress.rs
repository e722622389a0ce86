//! Filters and deflates one strip.
//!
//! Runs and Huffman codes alone come close to zlib's level 6 on most fractals, many times faster. A strip that
//! repeats longer patterns, as grey palettes and very smooth views do, goes to zlib.

use fearless_simd::{Level, dispatch};
use zlib_rs::adler32::adler32;
use zlib_rs::{Deflate, DeflateFlush, compress_bound};

use super::block::Block;
use super::filter::filter;
use super::tokens::{PADDING, Token, tokenise};
use crate::colour::Depth;

/// zlib takes over when copies look like saving more than this share.
const WORTH_COPYING: f64 = 0.16;
const WINDOW_BYTES: usize = 1 << 15;
/// The trial for copies looks at this many tokens in each `TRIAL_PERIOD`.
const TRIAL_TOKENS: usize = 2048;
const TRIAL_PERIOD: usize = 16 * TRIAL_TOKENS;

/// Deflate blocks that end on a whole byte, and the Adler-32 and length of what they hold.
pub struct Piece {
    pub deflated: Vec<u8>,
    pub checksum: u32,
    pub length: usize,
}

/// Buffers that serve one strip after another.
#[derive(Default)]
pub struct Compressor {
    padded: Vec<u8>,
    tokens: Vec<Token>,
}

impl Compressor {
    pub fn compress(&mut self, pixels: &[u8], above: Option<&[u8]>, width: u32, depth: Depth) -> Piece {
        let (level, stride) = (Level::new(), width as usize * depth.pixel_bytes());
        let length = pixels.len() + pixels.len() / stride;
        self.padded.resize(length + PADDING, 0);
        if self.tokens.len() < self.padded.len() {
            self.tokens = vec![0; self.padded.len()];
        }
        dispatch!(level, _ => filter(pixels, above, stride, depth.pixel_bytes(), &mut self.padded));
        let count = dispatch!(level, simd => tokenise(simd, &self.padded, &mut self.tokens));
        let (filtered, tokens) = (&self.padded[..length], &self.tokens[..count]);
        let block = Block::new(tokens);
        let deflated = if saving_from_copies(tokens, &block, length) > WORTH_COPYING {
            // Copies in noise are single pixels, which zlib-rs finds at its highest level only.
            zlib(filtered, if block.bits > 2 * length { 9 } else { 6 })
        } else {
            dispatch!(level, _ => block.write(tokens))
        };
        Piece { deflated, checksum: adler32(1, filtered), length }
    }
}

/// The share of bits saved when stretches of the tokens are greedily matched against earlier ones.
fn saving_from_copies(tokens: &[Token], block: &Block, bytes: usize) -> f64 {
    let bytes_in_token = bytes.div_ceil(tokens.len());
    let cost = |tokens: &[Token]| tokens.iter().map(|&token| block.tokens[usize::from(token)].length).sum::<u32>();
    let mut seen = [0u32; 1 << 12];
    let (mut saved, mut tried) = (0, 1);
    for start in (0..tokens.len()).step_by(TRIAL_PERIOD) {
        let stretch = &tokens[..tokens.len().min(start + TRIAL_TOKENS)];
        let mut copied_to = start;
        for (at, three) in (start..).zip(stretch[start..].windows(3)) {
            let key = u32::from(three[0]) << 18 | u32::from(three[1]) << 9 | u32::from(three[2]);
            let slot = &mut seen[(key.wrapping_mul(0x9e37_79b1) >> 20) as usize];
            let earlier = std::mem::replace(slot, at as u32) as usize;
            let distance = (at - earlier) * bytes_in_token;
            if at >= copied_to && (1..WINDOW_BYTES).contains(&distance) && stretch[earlier..].starts_with(three) {
                let length = stretch[earlier..].iter().zip(&stretch[at..]).take_while(|(old, new)| old == new).count();
                // A copy costs a length code, a distance code and the distance's extra bits.
                let price = 6 + distance.ilog2() + (length * bytes_in_token / 258) as u32 * 8;
                if let Some(gain @ 1..) = cost(&stretch[at..at + length]).checked_sub(price) {
                    (saved, copied_to) = (saved + gain, at + length);
                }
            }
        }
        tried += cost(&stretch[start..]);
    }
    f64::from(saved) / f64::from(tried)
}

fn zlib(filtered: &[u8], level: i32) -> Vec<u8> {
    let (mut deflate, mut bytes) = (Deflate::new(level, false, 15), vec![0; compress_bound(filtered.len()) + 16]);
    deflate.compress(filtered, &mut bytes, DeflateFlush::SyncFlush).expect("the output has room for any input");
    bytes[..deflate.total_out() as usize].to_vec()
}
