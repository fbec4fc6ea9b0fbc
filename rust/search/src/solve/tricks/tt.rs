//! The table of solved endings.
//!
//! Endings are filed by their suit lengths. An entry says who holds only the cards whose ranks
//! mattered, so it answers for every ending that differs from it in the smaller cards.

use super::ending::and_above;
use super::movepick::MoveKind;
use super::proof::Proof;
use super::shares::SET;
use crate::runtime::memory::room_for;
use crate::runtime::work::Halt;
use crate::solve::ranks::{TOPS, lanes, spread};

/// A table has at most 12 MB of entries and 4 MB of buckets.
const MAX_ENTRIES: usize = 1 << 19;
const MAX_BUCKETS: usize = 1 << 18;
const MIN_BUCKETS: usize = 1 << 6;
/// The most entries in one bucket. A power of two.
const BUCKET_SIZE: usize = 256;
/// Where an entry's word has one more than the number of its lead, in four bits.
const LEAD: u32 = SET.count_ones();

/// What endings must share exactly: their suit lengths, and a number for the rules and the sides.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct BucketKey {
    pub shape: u64,
    pub terms: u32,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    /// Each lane has the owners' bits of the suit's top cards, and then a 1. The owner of a sixteenth
    /// card follows from the lengths.
    owners: [u16; 8],
    /// That of the [`Proof`], with the lead that settled it, if one did.
    word: u64,
}

impl Entry {
    /// Whether no lane differs from `owners` before its closing 1.
    #[inline(always)]
    fn fits(&self, owners: &[u16; 8]) -> bool {
        self.owners.iter().zip(owners).fold(0, |faults, (&own, other)| {
            let differences = own ^ other;
            faults | own.saturating_sub(differences ^ differences.wrapping_sub(1))
        }) == 0
    }

    #[inline(always)]
    fn proof(&self) -> Proof {
        let owners =
            (0..4).fold(0, |word, lane| word | u64::from(self.owners[lane]) << (16 * lane));
        Proof { marks: and_above(owners) >> 1 & (0x7fff * TOPS), word: self.word & !(15 << LEAD) }
    }
}

/// A run of entries, with room for as many as the next power of two.
#[derive(Clone, Copy, Default)]
struct Bucket {
    shape: u64,
    terms: u32,
    /// Where it starts, times 512, and its length.
    run: u32,
}

impl Bucket {
    #[inline(always)]
    fn key(&self) -> BucketKey {
        BucketKey { shape: self.shape, terms: self.terms }
    }

    #[inline(always)]
    fn start_and_len(&self) -> (usize, usize) {
        (self.run as usize / (2 * BUCKET_SIZE), self.run as usize % (2 * BUCKET_SIZE))
    }
}

#[derive(Default)]
pub struct TranspositionTable {
    /// Open addressing, never more than half full.
    buckets: Vec<Bucket>,
    in_use: usize,
    entries: Vec<Entry>,
    /// By the logarithm of their size, one more than the start of a run that a bucket has outgrown. Its
    /// first word says the same of the next.
    spare: [u64; BUCKET_SIZE.ilog2() as usize + 1],
}

impl TranspositionTable {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn bytes(&self) -> usize {
        self.entries.capacity() * size_of::<Entry>() + self.buckets.capacity() * size_of::<Bucket>()
    }

    /// Takes no longer than the work that filled the table.
    pub fn clear(&mut self) {
        self.buckets.truncate((4 * self.in_use).next_power_of_two().max(MIN_BUCKETS));
        self.buckets.fill(Bucket::default());
        self.entries.clear();
        (self.in_use, self.spare) = Default::default();
    }

    /// A proof that the tricks can be kept to the shares in `set`, or out of them. Failing that, a lead
    /// worth trying.
    #[inline(always)]
    pub fn find(
        &mut self,
        key: BucketKey,
        owners: [u64; 2],
        set: u64,
    ) -> Result<Proof, Option<MoveKind>> {
        if self.buckets.is_empty() {
            return Err(None);
        }
        let (start, len) = self.buckets[self.place(key)].start_and_len();
        let (entries, owners, mut lead) = (&mut self.entries[start..][..len], lanes(owners), 0);
        for i in (0..entries.len()).rev() {
            if entries[i].fits(&owners) {
                let word = entries[i].word;
                if word & (set ^ (word as i64 >> 63) as u64) & SET == 0 {
                    let proof = entries[i].proof();
                    // What is used moves towards the end, where the search starts.
                    entries.swap(i, (i + entries.len()) / 2);
                    return Ok(proof);
                }
                lead = if lead == 0 { (word >> LEAD) as u8 & 15 } else { lead };
            }
        }
        Err(lead.checked_sub(1).map(MoveKind))
    }

    #[inline(always)]
    pub fn store(
        &mut self,
        key: BucketKey,
        owners: [u64; 2],
        proof: Proof,
        lead: Option<MoveKind>,
    ) -> Result<(), Halt> {
        if self.entries.len() + BUCKET_SIZE > self.entries.capacity()
            || 2 * self.in_use >= self.buckets.len()
        {
            self.make_room()?;
        }
        let place = self.place(key);
        let (mut start, mut len) = self.buckets[place].start_and_len();
        if len == BUCKET_SIZE {
            self.entries.copy_within(start + len / 2..start + len, start);
            len /= 2;
        } else if len == 0 {
            self.in_use += 1;
            start = self.claim(1);
        } else if len.is_power_of_two() {
            let (old, spare) =
                (std::mem::replace(&mut start, self.claim(2 * len)), len.ilog2() as usize);
            self.entries.copy_within(old..old + len, start);
            self.entries[old].word = std::mem::replace(&mut self.spare[spare], old as u64 + 1);
        }
        let fixed = and_above(proof.marks) & (0x7fff * TOPS);
        let closing = fixed + TOPS;
        self.entries[start + len] = Entry {
            owners: lanes([owners[0] & fixed | closing, owners[1] & fixed | closing]),
            word: proof.word | lead.map_or(0, |lead| u64::from(lead.0 + 1) << LEAD),
        };
        let run = (start * 2 * BUCKET_SIZE + len + 1) as u32;
        self.buckets[place] = Bucket { shape: key.shape, terms: key.terms, run };
        Ok(())
    }

    /// The start of a free run of `size` entries.
    #[inline(always)]
    fn claim(&mut self, size: usize) -> usize {
        let (spare, end) = (&mut self.spare[size.ilog2() as usize], self.entries.len());
        let Some(start) = (*spare as usize).checked_sub(1) else {
            self.entries.resize(end + size, Entry::default());
            return end;
        };
        *spare = self.entries[start].word;
        start
    }

    /// The bucket that has `key`, or the empty one that would.
    #[inline(always)]
    fn place(&self, key: BucketKey) -> usize {
        let terms = u64::from(key.terms).wrapping_mul(0xd6e8_feb8_6659_fd93);
        let mut place = spread(key.shape ^ key.shape >> 29 ^ terms, self.buckets.len());
        while (self.buckets[place].run != 0) & (self.buckets[place].key() != key) {
            place = (place + 1) & (self.buckets.len() - 1);
        }
        place
    }

    #[cold]
    fn make_room(&mut self) -> Result<(), Halt> {
        if self.entries.len() + BUCKET_SIZE > MAX_ENTRIES || 2 * self.in_use >= MAX_BUCKETS {
            self.clear();
        }
        if self.entries.len() + BUCKET_SIZE > self.entries.capacity() {
            let mut entries =
                room_for((4 * self.entries.capacity()).clamp(2 * BUCKET_SIZE, MAX_ENTRIES))?;
            entries.extend_from_slice(&self.entries);
            self.entries = entries;
        }
        if 2 * self.in_use >= self.buckets.len() {
            let size = (4 * self.buckets.len()).clamp(MIN_BUCKETS, MAX_BUCKETS);
            let mut old = room_for(self.in_use)?;
            old.extend(self.buckets.iter().filter(|bucket| bucket.run != 0));
            if self.buckets.capacity() < size {
                self.buckets = room_for(size)?;
            }
            self.buckets.clear();
            self.buckets.resize(size, Bucket::default());
            for bucket in old {
                let place = self.place(Bucket::key(&bucket));
                self.buckets[place] = bucket;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const KEY: BucketKey = BucketKey { shape: 1, terms: 2 };

    #[test]
    fn an_entry_answers_for_other_small_cards_and_for_weaker_needs() {
        let mut table = TranspositionTable::default();
        table
            .store(KEY, [0b0110, 0b0001], Proof::new(true, 0b10, 0b1100), Some(MoveKind(5)))
            .unwrap();
        let mut find = |owners, set| {
            let found = table.find(KEY, owners, set);
            found
                .map(|proof| (proof.reached(), proof.marks, proof.set()))
                .map_err(|lead| lead.map(|lead| lead.0))
        };
        assert_eq!(find([0b1010, 0b0101], 0b1110), Ok((true, 0b11, 0b1100)));
        assert_eq!(find([0b0110, 0b0001], 0b1000), Err(Some(5)));
        assert_eq!(find([0b0110, 0b0011], 0b1100), Err(None));
    }

    #[test]
    fn a_table_that_overflows_stays_small_and_true() {
        let mut table = TranspositionTable::default();
        let entry = |number: u64| {
            // Some buckets overflow, and then the table does.
            let shape = spread(number, [3, 1 << 12, 1 << 20][number as usize % 3]) as u64;
            (BucketKey { shape, terms: 0 }, [number & 0xfff | number >> 12 << 16, 0], number + 1)
        };
        let mut found = 0;
        for number in 0..600_000 {
            let (key, owners, set) = entry(number);
            table.store(key, owners, Proof::new(true, 0x0800_0800, set), None).unwrap();
            let (key, owners, set) = entry(number.saturating_sub(100));
            if let Ok(proof) = table.find(key, owners, SET) {
                assert_eq!(proof.set(), set);
                found += 1;
            }
        }
        assert!((599_000..600_000).contains(&found), "{found}");
        assert!(table.bytes() <= 16 << 20);
    }
}
