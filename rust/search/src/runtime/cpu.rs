//! The run-time choice of instructions, so that one build serves every CPU.

use std::sync::OnceLock;

#[cfg(target_arch = "x86_64")]
use fearless_simd::{Avx2, Avx512};
use fearless_simd::{
    Level, Select, Simd, SimdInt, SimdMask, i8x16, i8x32, i8x64, u16x8, u16x16, u16x32,
};
use thiserror::Error;

/// The environment variable that caps the choice.
const CAP: &str = "FOREHAND_CPU";

/// A set of instructions. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Path {
    /// What every CPU of the target has, which includes SSE2 on x86-64 and NEON on ARM64.
    Scalar,
    /// x86-64-v3: AVX2, BMI2, POPCNT and their contemporaries.
    Avx2,
    /// AVX-512, as Ice Lake and Zen 4 have it.
    Avx512,
}

impl Path {
    pub const ALL: [Path; 3] = [Path::Scalar, Path::Avx2, Path::Avx512];

    pub const fn name(self) -> &'static str {
        ["scalar", "avx2", "avx512"][self as usize]
    }
}

/// A value of `FOREHAND_CPU` that names no path.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{CAP} must be scalar, avx2 or avx512, not {0:?}")]
pub struct BadCap(String);

/// A [`Path`], with proof that this machine can run it.
#[derive(Clone, Copy, Debug)]
pub enum Cpu {
    Scalar,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx2, Avx512),
}

impl Cpu {
    /// Every path that this machine has, the plain one first.
    pub fn available() -> impl Iterator<Item = Cpu> {
        #[cfg(target_arch = "x86_64")]
        let wider = {
            let (avx2, avx512) = (Level::new().as_avx2(), Level::new().as_avx512());
            [avx2.map(Cpu::Avx2), avx2.zip(avx512).map(|(half, full)| Cpu::Avx512(half, full))]
        };
        #[cfg(not(target_arch = "x86_64"))]
        let wider = [None];
        std::iter::once(Cpu::Scalar).chain(wider.into_iter().flatten())
    }

    /// The best path that `FOREHAND_CPU` allows. The variable is read once.
    pub fn checked() -> Result<Cpu, &'static BadCap> {
        static CHOICE: OnceLock<Result<Cpu, BadCap>> = OnceLock::new();
        let choose = || Cpu::capped(&std::env::var_os(CAP).unwrap_or_default().to_string_lossy());
        CHOICE.get_or_init(choose).as_ref().copied()
    }

    /// As [`checked`](Cpu::checked), for code that has nobody to tell: a bad cap is the lowest.
    #[inline]
    pub fn chosen() -> Cpu {
        Cpu::checked().unwrap_or(Cpu::Scalar)
    }

    fn capped(cap: &str) -> Result<Cpu, BadCap> {
        let named = Path::ALL.into_iter().find(|path| cap.trim().eq_ignore_ascii_case(path.name()));
        let most = named.or(cap.is_empty().then_some(Path::Avx512));
        let most = most.ok_or_else(|| BadCap(cap.to_owned()))?;
        Ok(Cpu::available().take_while(|cpu| cpu.path() <= most).last().unwrap_or(Cpu::Scalar))
    }

    #[inline]
    pub fn path(self) -> Path {
        match self {
            Cpu::Scalar => Path::Scalar,
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx2(_) => Path::Avx2,
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx512(..) => Path::Avx512,
        }
    }

    /// Runs `body`, compiled for [`Path::Avx2`] if this path includes it: `count_ones`,
    /// `trailing_zeros` and the like become one instruction each.
    ///
    /// Only what is inlined gains, so write `cpu.run(#[inline(always)] || ...)` and mark what that
    /// calls likewise.
    #[inline(always)]
    pub fn run<R>(self, body: impl FnOnce() -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        if let Cpu::Avx2(avx2) | Cpu::Avx512(avx2, _) = self {
            return avx2.vectorize(body);
        }
        plainly(body)
    }

    /// Runs `work` on this path's vectors. Below AVX-512 they go in pairs, which halves the cost of
    /// the loops; fours were measured to be slower.
    pub fn run_wide(self, work: impl Wide) {
        #[cfg(target_arch = "x86_64")]
        match self {
            Cpu::Avx512(_, simd) => work.run_on::<_, i8x64<_>>(simd),
            Cpu::Avx2(simd) => work.run_on::<_, i8x64<_>>(simd),
            Cpu::Scalar => {
                work.run_on::<_, i8x32<_>>(Level::baseline().as_sse2().expect("x86-64 has SSE2"))
            }
        }
        #[cfg(not(target_arch = "x86_64"))]
        fearless_simd::dispatch!(Level::baseline(), simd => work.run_on::<_, i8x32<_>>(simd));
    }

    /// Where `word` has the set bit with `n` others below it.
    #[inline(always)]
    pub fn nth_bit(self, word: u64, n: usize) -> u32 {
        #[cfg(target_arch = "x86_64")]
        if let Cpu::Avx2(avx2) | Cpu::Avx512(avx2, _) = self {
            return deposit(avx2, 1 << n, word).trailing_zeros();
        }
        (0..n).fold(word, |rest, _| rest & (rest - 1)).trailing_zeros()
    }
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn deposit(_avx2: Avx2, bits: u64, mask: u64) -> u64 {
        std::arch::x86_64::_pdep_u64(bits, mask)
    }
);

/// A vector of bytes, one for each lane. Any width runs on any CPU, in pieces if need be.
pub trait Vector<S: Simd>:
    SimdInt<S, Element = i8, Mask: SimdMask<S, Ints = Self> + Select<Self>>
{
    /// The same bits, with two lanes to an element.
    type Pairs: SimdInt<S, Element = u16, ByteVector = Self::ByteVector>;
}

impl<S: Simd> Vector<S> for i8x16<S> {
    type Pairs = u16x8<S>;
}

impl<S: Simd> Vector<S> for i8x32<S> {
    type Pairs = u16x16<S>;
}

impl<S: Simd> Vector<S> for i8x64<S> {
    type Pairs = u16x32<S>;
}

/// Work that is written once for every width of vector.
pub trait Wide: Sized {
    /// This, and all that it calls with vectors, must be `#[inline(always)]`.
    fn run<S: Simd, V: Vector<S>>(self, simd: S);

    /// Runs the work, compiled for the instructions that `simd` stands for.
    fn run_on<S: Simd, V: Vector<S>>(self, simd: S) {
        simd.vectorize(
            #[inline(always)]
            || self.run::<S, V>(simd),
        );
    }
}

/// Out of line, so that the caller of [`Cpu::run`] is only a branch.
#[inline(never)]
fn plainly<R>(body: impl FnOnce() -> R) -> R {
    body()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cap_lowers_the_path_and_never_raises_it() {
        let best = Cpu::available().last().unwrap();
        assert_eq!(Cpu::capped("").unwrap().path(), best.path());
        for path in Path::ALL {
            assert_eq!(Cpu::capped(path.name()).unwrap().path(), path.min(best.path()));
        }
        assert_eq!(Cpu::capped(" Scalar ").unwrap().path(), Path::Scalar);
        let refusal = Cpu::capped("neon").unwrap_err().to_string();
        assert_eq!(refusal, "FOREHAND_CPU must be scalar, avx2 or avx512, not \"neon\"");
    }

    #[test]
    fn every_path_finds_the_same_bits() {
        for cpu in Cpu::available() {
            let places = [0, 1, 2].map(|n| cpu.run(|| cpu.nth_bit(1 << 63 | 0x21, n)));
            assert_eq!(places, [0, 5, 63]);
        }
    }
}
