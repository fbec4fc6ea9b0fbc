//! A table of the positions solved in one deal, each named by `N` words and a byte.

use std::num::NonZero;

use crate::runtime::work::{Halt, default_vec};

/// At most 8 MB with keys of two words, and 12 MB with four.
const MAX_ENTRIES: usize = 1 << 18;
const MIN_ENTRIES: usize = 1 << 8;

#[derive(Clone, Copy)]
pub struct Entry<const N: usize> {
    key: [u64; N],
    /// The rest of what identifies the position, such as the leader.
    terms: u8,
    /// The deal that it is about. Entries of other deals count as empty, so nothing is cleared.
    stamp: u16,
    /// The highest need known to be met, and the highest not known to be missed.
    pub least: i16,
    pub most: i16,
    /// The cards whose ranks either bound rests on.
    pub marks: u64,
    /// One more than the bit of the lead that last did well. As a plain option it would not fit.
    pub lead: Option<NonZero<u8>>,
}

const _: () = assert!(size_of::<Entry<2>>() == 32);

impl<const N: usize> Default for Entry<N> {
    /// An entry of no deal, which knows nothing.
    #[inline]
    fn default() -> Self {
        let (least, most) = (i16::MIN, i16::MAX);
        Entry { key: [0; N], terms: 0, stamp: 0, least, most, marks: 0, lead: None }
    }
}

#[derive(Default)]
pub struct TranspositionTable<const N: usize> {
    entries: Vec<Entry<N>>,
    stamp: u16,
    /// Stores in this deal.
    stores: usize,
}

impl<const N: usize> TranspositionTable<N> {
    pub fn begin_deal(&mut self) {
        if self.stamp == u16::MAX {
            *self = TranspositionTable::default();
        }
        (self.stamp, self.stores) = (self.stamp + 1, 0);
    }

    /// What is known of `key`, which may be nothing.
    #[inline]
    pub fn find(&self, key: [u64; N], terms: u8) -> Entry<N> {
        match self.entries.get(self.place(key, terms)) {
            Some(entry)
                if entry.key == key && entry.terms == terms && entry.stamp == self.stamp =>
            {
                *entry
            }
            _ => Entry { key, terms, stamp: self.stamp, ..Entry::default() },
        }
    }

    #[inline]
    pub fn store(&mut self, entry: Entry<N>) -> Result<(), Halt> {
        if 2 * self.stores >= self.entries.len() && self.entries.len() < MAX_ENTRIES {
            self.grow()?;
        }
        let place = self.place(entry.key, entry.terms);
        self.entries[place] = entry;
        self.stores += 1;
        Ok(())
    }

    #[inline]
    fn place(&self, key: [u64; N], terms: u8) -> usize {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let mix = |hash: u64, word: &u64| word ^ hash.wrapping_mul(ODD).rotate_left(32);
        let last = key[N - 1].rotate_left(8) ^ u64::from(terms);
        let hash = key[..N - 1].iter().fold(last, mix).wrapping_mul(ODD);
        ((u128::from(hash) * self.entries.len() as u128) >> 64) as usize
    }

    #[cold]
    fn grow(&mut self) -> Result<(), Halt> {
        let size = (2 * self.entries.len()).max(MIN_ENTRIES);
        let old = std::mem::replace(&mut self.entries, default_vec(size)?);
        for entry in old.into_iter().filter(|entry| entry.stamp == self.stamp) {
            let place = self.place(entry.key, entry.terms);
            self.entries[place] = entry;
        }
        Ok(())
    }
}
