//! Splits filtered bytes into literals and runs, which is nearly all that deflate finds in a fractal.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

/// Below [`FIRST_RUN`] a literal byte; from there, a repeat of the last byte [`SHORTEST_RUN`] times and up.
pub type Token = u16;
pub const FIRST_RUN: usize = 256;
pub const SHORTEST_RUN: usize = 3;
pub const LONGEST_RUN: usize = 258;
pub const KINDS: usize = 512;

/// Bytes that must follow the input, so that it can be read in whole vectors.
pub const PADDING: usize = 192;
/// Shorter runs are cheaper as literals.
const USEFUL_RUN: u32 = 4;
const COPY: usize = 32;

/// Writes the tokens of `padded`, less its padding, to the start of `tokens`, which is as long. Returns their count.
#[inline(always)]
pub fn tokenise<S: Simd>(simd: S, padded: &[u8], tokens: &mut [Token]) -> usize {
    let length = padded.len() - PADDING;
    let (mut count, mut start, mut is_run, mut spill) = (0, 0, false, 0);
    let mut ahead = repeats(simd, padded, 0);
    // The first byte repeats nothing, so bit `n` of a word stands for byte `n + 1`.
    for first in (0..length).step_by(64) {
        let here = std::mem::replace(&mut ahead, repeats(simd, padded, first + 64));
        let window = u128::from(here) | u128::from(ahead) << 64;
        let heads = (1..USEFUL_RUN).fold(window, |heads, shift| heads & window >> shift) as u64;
        let covered = (0..USEFUL_RUN).fold(spill, |covered, shift| covered | u128::from(heads) << shift);
        spill = covered >> 64;
        let mut edges = covered as u64 ^ ((covered as u64) << 1 | u64::from(is_run));
        while edges != 0 {
            let end = first + 1 + edges.trailing_zeros() as usize;
            count = if is_run { run(end - start, tokens, count) } else { literals(padded, start, end, tokens, count) };
            (start, is_run, edges) = (end, !is_run, edges & (edges - 1));
        }
    }
    literals(padded, start, length, tokens, count)
}

/// Bit `n` tells whether the byte after `first + n` is in the input and the same.
#[inline(always)]
fn repeats<S: Simd>(simd: S, padded: &[u8], first: usize) -> u64 {
    let bytes = &padded[first..][..65];
    let same = u8x64::from_slice(simd, &bytes[..64]).simd_eq(u8x64::from_slice(simd, &bytes[1..])).to_bitmask();
    let left = (padded.len() - PADDING).saturating_sub(first + 1);
    if left >= 64 { same } else { same & ((1 << left) - 1) }
}

#[inline(always)]
fn literals(padded: &[u8], start: usize, end: usize, tokens: &mut [Token], count: usize) -> usize {
    // Copying past the end is harmless, and spares a branch that cannot be predicted.
    let mut done = 0;
    loop {
        let bytes: [u8; COPY] = *padded[start + done..].first_chunk().expect("the input is padded");
        tokens[count + done..][..COPY].copy_from_slice(&std::array::from_fn::<_, COPY, _>(|at| bytes[at].into()));
        done += COPY;
        if start + done >= end {
            return count + end - start;
        }
    }
}

#[inline(always)]
fn run(mut length: usize, tokens: &mut [Token], mut count: usize) -> usize {
    let token = |length: usize| (FIRST_RUN + length - SHORTEST_RUN) as Token;
    while length > LONGEST_RUN {
        let part = LONGEST_RUN.min(length - SHORTEST_RUN);
        tokens[count] = token(part);
        (length, count) = (length - part, count + 1);
    }
    tokens[count] = token(length);
    count + 1
}
