//! Huffman codes as deflate wants them.

/// Bits to write, first bit lowest.
#[derive(Clone, Copy, Default)]
pub struct Code {
    pub bits: u32,
    pub length: u32,
}

impl Code {
    pub fn new(bits: usize, length: u32) -> Self {
        Self { bits: bits as u32, length }
    }

    pub fn then(self, next: Self) -> Self {
        Self { bits: self.bits | next.bits << self.length, length: self.length + next.length }
    }
}

/// Canonical codes of at most `limit` bits for the symbols that occur, of which there are at least two.
pub fn codes<const SYMBOLS: usize>(counts: &[u32; SYMBOLS], limit: u32) -> [Code; SYMBOLS] {
    let mut symbols: Vec<usize> = (0..SYMBOLS).filter(|&symbol| counts[symbol] > 0).collect();
    symbols.sort_unstable_by_key(|&symbol| counts[symbol]);
    // Raising the rarest counts flattens the tree.
    let mut floor = counts.iter().sum::<u32>() >> limit;
    let depths = loop {
        let depths = depths(symbols.iter().map(|&symbol| counts[symbol].max(floor)).collect());
        if depths[0] <= limit {
            break depths;
        }
        floor += floor / 2 + 1;
    };

    let mut ordered: Vec<(u32, usize)> = depths.into_iter().zip(symbols).collect();
    ordered.sort_unstable();
    let (mut codes, mut next) = ([Code::default(); SYMBOLS], 0u32);
    for (length, symbol) in ordered {
        codes[symbol] = Code { bits: next.reverse_bits(), length };
        next = next.wrapping_add(1 << (u32::BITS - length));
    }
    codes
}

/// The depth of each leaf in the Huffman tree of ascending weights. The first is the deepest.
fn depths(mut weights: Vec<u32>) -> Vec<u32> {
    let leaves = weights.len();
    let mut parents = vec![0; 2 * leaves - 1];
    let (mut leaf, mut branch) = (0, leaves);
    for parent in leaves..parents.len() {
        weights.push(0);
        for _ in 0..2 {
            let is_leaf = leaf < leaves && (branch == parent || weights[leaf] <= weights[branch]);
            let child = if is_leaf { &mut leaf } else { &mut branch };
            weights[parent] += weights[*child];
            parents[*child] = parent;
            *child += 1;
        }
    }
    let mut depths = vec![0; parents.len()];
    for node in (0..parents.len() - 1).rev() {
        depths[node] = depths[parents[node]] + 1;
    }
    depths.truncate(leaves);
    depths
}
