//! A byte for every lane, and the vectors that are cut from it.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use fearless_simd::prelude::*;

use crate::runtime::cpu::Vector;

/// The play-outs in a batch, on every CPU: two widest vectors, or more narrower ones.
pub const LANES: usize = 128;

/// One byte for each lane.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub struct Row([u8; LANES]);

impl Default for Row {
    fn default() -> Row {
        Row([0; LANES])
    }
}

impl Row {
    /// Gives every lane the first lane's byte.
    #[inline]
    pub fn repeat_first(&mut self) {
        self.0 = [self.0[0]; LANES];
    }
}

impl Index<usize> for Row {
    type Output = u8;

    #[inline(always)]
    fn index(&self, lane: usize) -> &u8 {
        &self.0[lane % LANES]
    }
}

impl IndexMut<usize> for Row {
    #[inline(always)]
    fn index_mut(&mut self, lane: usize) -> &mut u8 {
        &mut self.0[lane % LANES]
    }
}

/// The lanes that one vector `V` holds.
#[derive(Clone, Copy)]
pub struct Strip<S, V> {
    simd: S,
    first: usize,
    vector: PhantomData<V>,
}

impl<S: Simd, V: Vector<S>> Strip<S, V> {
    /// The strip that has `lane`.
    #[inline(always)]
    pub fn new(simd: S, lane: usize) -> Self {
        Strip { simd, first: lane & (LANES - V::LEN), vector: PhantomData }
    }

    #[inline(always)]
    pub fn splat(self, byte: impl Into<usize>) -> V {
        V::splat(self.simd, byte.into() as i8)
    }

    /// `bytes` in every block of 16 lanes, to be looked up by a swizzle.
    #[inline(always)]
    pub fn table(self, bytes: &[u8; 16]) -> V {
        V::from_bytes(V::ByteVector::block_splat(SimdBase::from_slice(self.simd, bytes)))
    }

    #[inline(always)]
    pub fn get(self, row: &Row) -> V {
        V::from_bytes(V::ByteVector::from_slice(self.simd, &row.0[self.first..][..V::LEN]))
    }

    #[inline(always)]
    pub fn set(self, row: &mut Row, value: V) {
        value.to_bytes().store_slice(&mut row.0[self.first..][..V::LEN]);
    }

    #[inline(always)]
    pub fn add(self, row: &mut Row, value: V) {
        self.set(row, self.get(row) + value);
    }
}

/// The larger of two vectors of bytes that are not negative. SSE2 has it only for unsigned bytes.
#[inline(always)]
pub fn max<S: Simd, V: Vector<S>>(a: V, b: V) -> V {
    V::from_bytes(a.to_bytes().max(b.to_bytes()))
}

/// The counterpart of [`max`].
#[inline(always)]
pub fn min<S: Simd, V: Vector<S>>(a: V, b: V) -> V {
    V::from_bytes(a.to_bytes().min(b.to_bytes()))
}
