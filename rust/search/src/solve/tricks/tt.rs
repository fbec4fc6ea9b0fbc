//! The table of solved endings.
//!
//! Endings are filed by their suit lengths. An entry says who holds only the cards whose ranks
//! mattered, so it answers for every ending that differs from it in the smaller cards.

use super::movepick::MoveKind;
use crate::runtime::work::{Halt, default_vec};

/// At most 32 MB of entries, and 12 MB of buckets.
const MAX_ENTRIES: usize = 1 << 20;
const MAX_BUCKETS: usize = 1 << 19;
const MIN_BUCKETS: usize = 1 << 6;
/// The buckets that outlast a clearing.
const SPARE_BUCKETS: usize = 1 << 10;
/// The most entries in one bucket. A power of two.
const BUCKET_SIZE: usize = 256;

/// What endings must share exactly: their suit lengths, and a number for the rules and the goal.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct BucketKey {
    pub shape: u64,
    pub terms: u32,
}

/// Bounds on the tricks of any ending in which the `fixed` cards have these `owners`.
#[derive(Clone, Copy, Default)]
pub struct Entry {
    pub owners: [u64; 2],
    pub fixed: u64,
    pub least: u8,
    pub most: u8,
    /// The lead that settled it, if one did.
    pub lead: Option<MoveKind>,
}

impl Entry {
    #[inline]
    fn fits(&self, owners: [u64; 2]) -> bool {
        ((self.owners[0] ^ owners[0]) | (self.owners[1] ^ owners[1])) & self.fixed == 0
    }
}

/// A run of entries, with room for as many as the next power of two.
#[derive(Clone, Copy, Default)]
struct Bucket {
    key: BucketKey,
    start: u32,
    len: u32,
}

#[derive(Default)]
pub struct TranspositionTable {
    /// Open addressing, never more than half full.
    buckets: Vec<Bucket>,
    in_use: usize,
    entries: Vec<Entry>,
}

impl TranspositionTable {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Takes no longer than the work that filled the table.
    pub fn clear(&mut self) {
        self.buckets.truncate(SPARE_BUCKETS);
        self.buckets.fill(Bucket::default());
        self.entries.clear();
        self.in_use = 0;
    }

    /// An entry that says whether `need` tricks can be taken. Failing that, a lead worth trying.
    #[inline]
    pub fn find(
        &mut self,
        key: BucketKey,
        owners: [u64; 2],
        need: u8,
    ) -> Result<Entry, Option<MoveKind>> {
        if self.buckets.is_empty() {
            return Err(None);
        }
        let Bucket { start, len, .. } = self.buckets[self.place(key)];
        let entries = &mut self.entries[start as usize..][..len as usize];
        let mut lead = None;
        for i in (0..entries.len()).rev() {
            if entries[i].fits(owners) {
                let entry = entries[i];
                if entry.least >= need || entry.most < need {
                    // What is used moves towards the end, where the search starts.
                    entries.swap(i, (i + entries.len()) / 2);
                    return Ok(entry);
                }
                lead = lead.or(entry.lead);
            }
        }
        Err(lead)
    }

    pub fn store(&mut self, key: BucketKey, entry: Entry) -> Result<(), Halt> {
        if self.entries.len() + BUCKET_SIZE > MAX_ENTRIES || 2 * self.in_use >= MAX_BUCKETS {
            self.clear();
        }
        if 2 * self.in_use >= self.buckets.len() {
            self.grow()?;
        }
        let place = self.place(key);
        let bucket = &mut self.buckets[place];
        let (start, mut len) = (bucket.start as usize, bucket.len as usize);
        if len == BUCKET_SIZE {
            self.entries.copy_within(start + len / 2..start + len, start);
            len /= 2;
        } else if len == 0 || len.is_power_of_two() {
            self.entries.try_reserve((2 * len).max(1)).or(Err(Halt::OutOfMemory))?;
            self.in_use += usize::from(len == 0);
            let end = self.entries.len();
            self.entries.extend_from_within(start..start + len);
            self.entries.resize(end + (2 * len).max(1), Entry::default());
            bucket.start = end as u32;
        }
        self.entries[bucket.start as usize + len] = entry;
        (bucket.key, bucket.len) = (key, len as u32 + 1);
        Ok(())
    }

    /// The bucket that has `key`, or the empty one that would.
    #[inline]
    fn place(&self, key: BucketKey) -> usize {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let hash = (key.shape ^ u64::from(key.terms).wrapping_mul(ODD)).wrapping_mul(ODD);
        let mut place = (hash >> (64 - self.buckets.len().trailing_zeros())) as usize;
        while self.buckets[place].len != 0 && self.buckets[place].key != key {
            place = (place + 1) & (self.buckets.len() - 1);
        }
        place
    }

    #[cold]
    fn grow(&mut self) -> Result<(), Halt> {
        let size = (2 * self.buckets.len()).max(MIN_BUCKETS);
        let old = std::mem::replace(&mut self.buckets, default_vec(size)?);
        for bucket in old.into_iter().filter(|bucket| bucket.len != 0) {
            let place = self.place(bucket.key);
            self.buckets[place] = bucket;
        }
        Ok(())
    }
}
