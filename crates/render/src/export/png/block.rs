//! Writes tokens as one deflate block with its own Huffman codes (RFC 1951).

use super::huffman::{Code, codes};
use super::tokens::{FIRST_RUN, KINDS, LONGEST_RUN, SHORTEST_RUN, Token};

const END: usize = 256;
const SYMBOLS: usize = 286;
/// With a run's 5 extra bits and its distance, three tokens then fit in one write.
const LONGEST_CODE: u32 = 12;
/// The only distance is 1.
const DISTANCE: Code = Code { bits: 0, length: 1 };
const MANY_ZEROS: usize = 18;
const LENGTH_ORDER: [usize; 19] = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];
/// Room for the header, the trailer and the last write.
const SPARE_BYTES: usize = 512;

pub struct Block {
    symbols: [Code; SYMBOLS],
    /// All that is written for each kind of token.
    pub tokens: [Code; KINDS],
    pub bits: usize,
}

/// A token's symbol and extra bits.
fn symbol(token: usize) -> (usize, Code) {
    match token.checked_sub(FIRST_RUN) {
        None => (token, Code::default()),
        Some(excess) if excess == LONGEST_RUN - SHORTEST_RUN => (SYMBOLS - 1, Code::default()),
        Some(excess) => {
            let extra = (excess | 4).ilog2() - 2;
            (END + 1 + 4 * extra as usize + (excess >> extra), Code::new(excess % (1 << extra), extra))
        }
    }
}

impl Block {
    pub fn new(tokens: &[Token]) -> Self {
        // Separate tallies keep equal neighbours from waiting on each other.
        let mut tallies = [[0u32; KINDS]; 4];
        let (fours, rest) = tokens.as_chunks::<4>();
        for four in fours {
            for (tally, &token) in tallies.iter_mut().zip(four) {
                tally[usize::from(token) % KINDS] += 1;
            }
        }
        rest.iter().for_each(|&token| tallies[0][usize::from(token)] += 1);
        let tally: [u32; KINDS] = std::array::from_fn(|token| tallies.iter().map(|tally| tally[token]).sum());

        let mut counts = [0; SYMBOLS];
        counts[END] = 1;
        (0..KINDS).for_each(|token| counts[symbol(token).0] += tally[token]);
        let symbols = codes(&counts, LONGEST_CODE);
        let tokens = std::array::from_fn(|token| match symbol(token) {
            (literal, _) if token < FIRST_RUN => symbols[literal],
            (run, extra) => symbols[run].then(extra).then(DISTANCE),
        });
        let bits = tokens.iter().zip(tally).map(|(code, count)| code.length as usize * count as usize).sum();
        Self { symbols, tokens, bits }
    }

    /// The block, then an empty stored one, which ends on a whole byte.
    #[inline(always)]
    pub fn write(&self, tokens: &[Token]) -> Vec<u8> {
        let mut bytes = vec![0; self.bits / 8 + SPARE_BYTES];
        let mut writer = Writer { bytes: &mut bytes, written: 0, pending: 0, pending_length: 0 };
        self.header().into_iter().for_each(|code| writer.put([code]));
        let code = |token: Token| self.tokens[usize::from(token) % KINDS];
        let (threes, rest) = tokens.as_chunks::<3>();
        for &[first, second, third] in threes {
            writer.put([code(first), code(second), code(third)]);
        }
        rest.iter().for_each(|&token| writer.put([code(token)]));
        writer.put([self.symbols[END], Code::new(0, 3 + 7)]);
        let length = writer.written;
        bytes.truncate(length);
        bytes.extend([0, 0, 0xff, 0xff]);
        bytes
    }

    fn header(&self) -> Vec<Code> {
        let lengths: Vec<usize> = self.symbols.iter().chain([&DISTANCE]).map(|code| code.length as usize).collect();
        let mut entries = Vec::new();
        for part in lengths.chunk_by(|first, second| first == second).flat_map(|same| same.chunks(138)) {
            match part {
                [0, ..] if part.len() >= 11 => entries.push((MANY_ZEROS, Code::new(part.len() - 11, 7))),
                _ => entries.extend(part.iter().map(|&length| (length, Code::default()))),
            }
        }
        let mut counts = [0; LENGTH_ORDER.len()];
        entries.iter().for_each(|&(symbol, _)| counts[symbol] += 1);
        let length_codes = codes(&counts, 7);
        // Not the last block; dynamic codes; how many symbols, distances and code lengths follow.
        let sizes = [(0, 1), (2, 2), (SYMBOLS - 257, 5), (0, 5), (LENGTH_ORDER.len() - 4, 4)];
        (sizes.into_iter().chain(LENGTH_ORDER.map(|symbol| (length_codes[symbol].length as usize, 3))))
            .map(|(bits, length)| Code::new(bits, length))
            .chain(entries.into_iter().map(|(symbol, extra)| length_codes[symbol].then(extra)))
            .collect()
    }
}

struct Writer<'a> {
    bytes: &'a mut [u8],
    written: usize,
    pending: u64,
    pending_length: u32,
}

impl Writer<'_> {
    /// At most 56 bits in all.
    #[inline(always)]
    fn put<const COUNT: usize>(&mut self, codes: [Code; COUNT]) {
        let (mut bits, mut length) = (0, 0);
        for code in codes {
            bits |= u64::from(code.bits) << length;
            length += code.length;
        }
        self.pending |= bits << self.pending_length;
        self.pending_length += length;
        self.bytes[self.written..self.written + 8].copy_from_slice(&self.pending.to_le_bytes());
        self.written += (self.pending_length / 8) as usize;
        self.pending >>= self.pending_length & !7;
        self.pending_length %= 8;
    }
}
