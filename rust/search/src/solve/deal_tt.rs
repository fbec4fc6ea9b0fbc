//! A table of the positions solved in one deal, each named by `N` words and a small number.

use std::num::NonZero;

use super::ranks::spread;
use crate::runtime::work::Halt;

/// At most 8 MB with keys of two words, and 12 MB with four.
const MAX_ENTRIES: usize = 1 << 18;
const MIN_ENTRIES: usize = 1 << 11;

#[derive(Clone, Copy)]
pub struct Entry<const N: usize> {
    key: [u64; N],
    /// The rest of what identifies the position, such as the leader.
    terms: u16,
    /// The deal that it is about. Entries of other deals count as empty, so nothing is cleared.
    stamp: u8,
    /// The highest need known to be met, and the highest not known to be missed.
    pub least: i16,
    pub most: i16,
    /// What either bound rests on: the cards whose ranks matter, and any flags of the search.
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
    /// How many of them this deal uses. It starts with few, which stay in the cache.
    size: usize,
    stamp: u8,
    /// Stores in this deal.
    stores: usize,
}

impl<const N: usize> TranspositionTable<N> {
    pub fn begin_deal(&mut self) {
        if self.stamp == u8::MAX {
            self.entries.clear();
            self.stamp = 0;
        }
        (self.stamp, self.stores, self.size) = (self.stamp + 1, 0, 0);
    }

    pub fn bytes(&self) -> usize {
        self.entries.capacity() * size_of::<Entry<N>>()
    }

    /// What is known of `key`, which may be nothing.
    #[inline(always)]
    pub fn find(&self, key: [u64; N], terms: u16) -> Entry<N> {
        match self.entries.get(self.place(key, terms)) {
            Some(entry)
                if (entry.key == key) & (entry.terms == terms) & (entry.stamp == self.stamp) =>
            {
                *entry
            }
            _ => Entry { key, terms, stamp: self.stamp, ..Entry::default() },
        }
    }

    #[inline(always)]
    pub fn store(&mut self, entry: Entry<N>) -> Result<(), Halt> {
        if 2 * self.stores >= self.size && self.size < MAX_ENTRIES {
            self.grow()?;
        }
        let place = self.place(entry.key, entry.terms);
        self.entries[place] = entry;
        self.stores += 1;
        Ok(())
    }

    #[inline(always)]
    fn place(&self, key: [u64; N], terms: u16) -> usize {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let mix = |hash: u64, word: &u64| word ^ hash.wrapping_mul(ODD).rotate_left(32);
        let last = key[N - 1].rotate_left(16) ^ u64::from(terms);
        spread(key[..N - 1].iter().fold(last, mix), self.size)
    }

    /// Each entry moves to a place no lower than its old one, so they are moved from the top down.
    #[cold]
    fn grow(&mut self) -> Result<(), Halt> {
        let (old, size) = (self.size, (4 * self.size).clamp(MIN_ENTRIES, MAX_ENTRIES));
        if let Some(more) = size.checked_sub(self.entries.len()) {
            self.entries.try_reserve_exact(more).or(Err(Halt::OutOfMemory))?;
            self.entries.resize(size, Entry::default());
        }
        self.size = size;
        for at in (0..old).rev() {
            let entry = self.entries[at];
            let place = self.place(entry.key, entry.terms);
            if entry.stamp == self.stamp {
                self.entries[place] = entry;
            }
        }
        Ok(())
    }
}
