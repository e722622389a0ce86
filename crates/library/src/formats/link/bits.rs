//! A string of bits, and its spelling in letters and digits.

/// No `_` or `-`, which chat programs take for emphasis or leave off the end of a link. Each stands for six bits, but
/// the last two for five: 11110 and 11111.
const LETTERS: &[u8; 62] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const LONG_LETTERS: u64 = 60;

/// Each is a byte, 0 or 1.
#[derive(Default)]
pub struct Bits(Vec<u8>);

impl Bits {
    /// Up to the first byte that is no letter or digit.
    pub fn of_letters(letters: impl Iterator<Item = u8>) -> Self {
        let mut bits = Self::default();
        for place in letters.map_while(|letter| LETTERS.binary_search(&letter).ok()) {
            match place as u64 {
                long @ ..LONG_LETTERS => bits.push(long, 6),
                short => bits.push(short - LONG_LETTERS / 2, 5),
            }
        }
        bits
    }

    /// The last letter is filled with zeros.
    pub fn spelt(&self) -> String {
        let (mut letters, mut start) = (String::new(), 0);
        while start < self.len() {
            let six = (start..start + 6).fold(0, |value, at| 2 * value + self.0.get(at).map_or(0, |bit| *bit as u64));
            let (place, width) = if six < LONG_LETTERS { (six, 6) } else { (six / 2 + LONG_LETTERS / 2, 5) };
            letters.push(LETTERS[place as usize].into());
            start += width;
        }
        letters
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn checksum(&self) -> u32 {
        crc32fast::hash(&self.0)
    }

    pub fn append(&mut self, other: &Self) {
        self.0.extend_from_slice(&other.0);
    }

    /// The lowest `width` bits of `value`, highest first.
    pub fn push(&mut self, value: u64, width: u32) {
        self.0.extend((0..width).rev().map(|place| (value >> place & 1) as u8));
    }

    pub fn push_flag(&mut self, flag: bool) {
        self.0.push(flag.into());
    }

    /// In the exponential Golomb code, in which small numbers are short.
    pub fn push_count(&mut self, count: u64) {
        let zeros = (count + 1).ilog2();
        self.push(0, zeros);
        self.push(count + 1, zeros + 1);
    }
}

/// Each method undoes one of [`Bits`], and gives `None` past the end.
pub struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    pub fn new(bits: &'a Bits) -> Self {
        Self(&bits.0)
    }

    pub fn left(&self) -> usize {
        self.0.len()
    }

    pub fn part(&mut self, length: usize) -> Option<Bits> {
        self.0.split_off(..length).map(|part| Bits(part.into()))
    }

    pub fn take(&mut self, width: u32) -> Option<u64> {
        Some(self.0.split_off(..width as usize)?.iter().fold(0, |value, bit| 2 * value + u64::from(*bit)))
    }

    pub fn flag(&mut self) -> Option<bool> {
        self.take(1).map(|bit| bit == 1)
    }

    pub fn count(&mut self) -> Option<u64> {
        let zeros = self.0.iter().take(64).position(|bit| *bit == 1)? as u32;
        self.take(zeros)?;
        Some(self.take(zeros + 1)? - 1)
    }
}
