//! The table of solved endings.
//!
//! Endings are filed by their suit lengths. An entry says who holds only the cards whose ranks
//! mattered, so it answers for every ending that differs from it in the smaller cards.

use super::choices::Kind;
use crate::work::{Halt, default_vec};

/// At most 32 MB of entries, and 12 MB of drawers.
const MAX_ENTRIES: usize = 1 << 20;
const MAX_DRAWERS: usize = 1 << 19;
const MIN_DRAWERS: usize = 1 << 6;
/// The drawers that outlast a clearing.
const SPARE_DRAWERS: usize = 1 << 10;
/// The most entries in one drawer. A power of two.
const DEPTH: usize = 256;

/// What endings must share exactly: their suit lengths, and a number for the rules and the goal.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Label {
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
    pub lead: Option<Kind>,
}

impl Entry {
    #[inline]
    fn fits(&self, owners: [u64; 2]) -> bool {
        ((self.owners[0] ^ owners[0]) | (self.owners[1] ^ owners[1])) & self.fixed == 0
    }
}

/// A run of entries, with room for as many as the next power of two.
#[derive(Clone, Copy, Default)]
struct Drawer {
    label: Label,
    start: u32,
    len: u32,
}

#[derive(Default)]
pub struct Memory {
    /// Open addressing, never more than half full.
    drawers: Vec<Drawer>,
    in_use: usize,
    entries: Vec<Entry>,
}

impl Memory {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Takes no longer than the work that filled the table.
    pub fn clear(&mut self) {
        self.drawers.truncate(SPARE_DRAWERS);
        self.drawers.fill(Drawer::default());
        self.entries.clear();
        self.in_use = 0;
    }

    /// An entry that says whether `need` tricks can be taken. Failing that, a lead worth trying.
    #[inline]
    pub fn find(
        &mut self,
        label: Label,
        owners: [u64; 2],
        need: u8,
    ) -> Result<Entry, Option<Kind>> {
        if self.drawers.is_empty() {
            return Err(None);
        }
        let Drawer { start, len, .. } = self.drawers[self.place(label)];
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

    pub fn store(&mut self, label: Label, entry: Entry) -> Result<(), Halt> {
        if self.entries.len() + DEPTH > MAX_ENTRIES || 2 * self.in_use >= MAX_DRAWERS {
            self.clear();
        }
        if 2 * self.in_use >= self.drawers.len() {
            self.grow()?;
        }
        let place = self.place(label);
        let drawer = &mut self.drawers[place];
        let (start, mut len) = (drawer.start as usize, drawer.len as usize);
        if len == DEPTH {
            self.entries.copy_within(start + len / 2..start + len, start);
            len /= 2;
        } else if len == 0 || len.is_power_of_two() {
            self.entries.try_reserve((2 * len).max(1)).or(Err(Halt::OutOfMemory))?;
            self.in_use += usize::from(len == 0);
            let end = self.entries.len();
            self.entries.extend_from_within(start..start + len);
            self.entries.resize(end + (2 * len).max(1), Entry::default());
            drawer.start = end as u32;
        }
        self.entries[drawer.start as usize + len] = entry;
        (drawer.label, drawer.len) = (label, len as u32 + 1);
        Ok(())
    }

    /// The drawer that has `label`, or the empty one that would.
    #[inline]
    fn place(&self, label: Label) -> usize {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let hash = (label.shape ^ u64::from(label.terms).wrapping_mul(ODD)).wrapping_mul(ODD);
        let mut place = (hash >> (64 - self.drawers.len().trailing_zeros())) as usize;
        while self.drawers[place].len != 0 && self.drawers[place].label != label {
            place = (place + 1) & (self.drawers.len() - 1);
        }
        place
    }

    #[cold]
    fn grow(&mut self) -> Result<(), Halt> {
        let size = (2 * self.drawers.len()).max(MIN_DRAWERS);
        let old = std::mem::replace(&mut self.drawers, default_vec(size)?);
        for drawer in old.into_iter().filter(|drawer| drawer.len != 0) {
            let place = self.place(drawer.label);
            self.drawers[place] = drawer;
        }
        Ok(())
    }
}
