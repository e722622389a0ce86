//! Samples that wait outside any queue. Those of a kind are chained, so that only the kinds need sorting.

#[derive(Default)]
pub struct Strays {
    /// Those that have samples.
    kinds: Vec<usize>,
    /// For each kind, the number of its latest sample.
    latest: Vec<Option<u32>>,
    /// For each sample, the one before it of its kind.
    earlier: Vec<Option<u32>>,
    /// Each sample's rows.
    values: Vec<f64>,
}

impl Strays {
    pub fn allow_kinds(&mut self, kinds: usize) {
        self.latest.resize(self.latest.len().max(kinds), None);
    }

    /// How many were added since it was last empty.
    pub fn count(&self) -> usize {
        self.earlier.len()
    }

    #[inline(always)]
    pub fn add(&mut self, kind: usize, rows: impl IntoIterator<Item = f64>) {
        let earlier = self.latest[kind].replace(self.earlier.len() as u32);
        if earlier.is_none() {
            self.kinds.push(kind);
        }
        self.earlier.push(earlier);
        self.values.extend(rows);
    }

    /// After this, the highest kind is taken first.
    pub fn sort(&mut self) {
        self.kinds.sort_unstable();
    }

    /// Hands over the samples of one kind, the latest first, and names that kind.
    #[inline(always)]
    pub fn take_kind<const ROWS: usize>(&mut self, mut take: impl FnMut(&[f64])) -> Option<usize> {
        let kind = self.kinds.pop()?;
        let mut next = self.latest[kind].take();
        while let Some(number) = next {
            take(&self.values[number as usize * ROWS..][..ROWS]);
            next = self.earlier[number as usize];
        }
        if self.kinds.is_empty() {
            self.earlier.clear();
            self.values.clear();
        }
        Some(kind)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sample_comes_back_once_with_its_kind() {
        let (mut strays, mut random) = (Strays::default(), fastrand::Rng::with_seed(1));
        strays.allow_kinds(50);
        for count in [300, 0, 7] {
            let mut added = Vec::from_fn(count, |number| (random.usize(..50), number));
            added.iter().for_each(|&(kind, number)| strays.add(kind, [kind as f64, number as f64]));
            assert_eq!(strays.count(), count);
            strays.sort();
            let mut taken = Vec::new();
            while let Some(kind) = strays.take_kind::<2>(|rows| taken.push((rows[0] as usize, rows[1] as usize))) {
                assert_eq!(taken.last().unwrap().0, kind);
            }
            added.sort_by(|one, other| other.cmp(one));
            assert_eq!((taken, strays.count()), (added, 0));
        }
    }
}
