//! The run-time choice of instructions, so that one build serves every CPU.

#![allow(unsafe_code, reason = "the one home of code that depends on the CPU")]

use std::sync::OnceLock;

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

    #[cfg(target_arch = "x86_64")]
    fn is_supported(self) -> bool {
        match self {
            Path::Scalar => true,
            Path::Avx2 => Level::new().as_avx2().is_some(),
            Path::Avx512 => Level::new().as_avx512().is_some(),
        }
    }

    #[cfg(not(target_arch = "x86_64"))]
    fn is_supported(self) -> bool {
        self == Path::Scalar
    }
}

/// A value of `FOREHAND_CPU` that names no path.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{CAP} must be scalar, avx2 or avx512, not {0:?}")]
pub struct BadCap(String);

/// A [`Path`], with proof that this machine can run it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cpu(Path);

impl Cpu {
    /// Every path that this machine has, the plain one first.
    pub fn available() -> impl Iterator<Item = Cpu> {
        Path::ALL.into_iter().filter(|path| path.is_supported()).map(Cpu)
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
        Cpu::checked().unwrap_or(Cpu(Path::Scalar))
    }

    fn capped(cap: &str) -> Result<Cpu, BadCap> {
        let named = Path::ALL.into_iter().find(|path| cap.trim().eq_ignore_ascii_case(path.name()));
        let most = named.or(cap.is_empty().then_some(Path::Avx512));
        let most = most.ok_or_else(|| BadCap(cap.to_owned()))?;
        Ok(Cpu::available().take_while(|cpu| cpu.0 <= most).last().unwrap_or(Cpu(Path::Scalar)))
    }

    #[inline]
    pub fn path(self) -> Path {
        self.0
    }

    /// Runs `body`, compiled for [`Path::Avx2`] if this path includes it: `count_ones`,
    /// `trailing_zeros` and the like become one instruction each.
    ///
    /// Only what is inlined gains, so write `cpu.run(#[inline(always)] || ...)` and mark what that
    /// calls likewise. A recursive function calls `run` at each level, for one predictable branch.
    #[inline(always)]
    pub fn run<R>(self, body: impl FnOnce() -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        if self.0 >= Path::Avx2 {
            // SAFETY: a `Cpu` holds only a path whose features were detected.
            return unsafe { with_avx2(body) };
        }
        plainly(body)
    }

    /// Runs `work` on this path's vectors. The plain path's have 16 lanes and go in pairs, which
    /// halves the cost of its loops.
    pub fn run_wide(self, work: impl Wide) {
        #[cfg(target_arch = "x86_64")]
        {
            let level = Level::new();
            if let (Path::Avx512, Some(simd)) = (self.0, level.as_avx512()) {
                work.run_on::<_, i8x64<_>>(simd);
            } else if let (Path::Avx2, Some(simd)) = (self.0, level.as_avx2()) {
                work.run_on::<_, i8x32<_>>(simd);
            } else {
                work.run_on::<_, i8x32<_>>(level.as_sse2().expect("x86-64 has SSE2"));
            }
        }
        #[cfg(not(target_arch = "x86_64"))]
        fearless_simd::dispatch!(Level::baseline(), simd => work.run_on::<_, i8x32<_>>(simd));
    }

    /// The bits of `word` at the set bits of `mask`, packed at the low end.
    #[inline(always)]
    pub fn extract_bits(self, word: u64, mask: u64) -> u64 {
        #[cfg(target_arch = "x86_64")]
        if self.0 >= Path::Avx2 {
            // SAFETY: the path includes BMI2.
            return unsafe { std::arch::x86_64::_pext_u64(word, mask) };
        }
        each_bit(mask).fold(0, |packed, (i, bit)| packed | u64::from(word & bit != 0) << i)
    }

    /// The low bits of `word`, spread over the set bits of `mask`.
    #[inline(always)]
    pub fn deposit_bits(self, word: u64, mask: u64) -> u64 {
        #[cfg(target_arch = "x86_64")]
        if self.0 >= Path::Avx2 {
            // SAFETY: the path includes BMI2.
            return unsafe { std::arch::x86_64::_pdep_u64(word, mask) };
        }
        each_bit(mask).fold(0, |spread, (i, bit)| spread | (bit * (word >> i & 1)))
    }
}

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

/// The set bits of `mask`, numbered from the lowest.
#[inline(always)]
fn each_bit(mask: u64) -> impl Iterator<Item = (usize, u64)> {
    let rests = std::iter::successors(Some(mask), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest & rest.wrapping_neg()).enumerate()
}

/// Out of line, so that the caller of [`Cpu::run`] is only a branch.
#[inline(never)]
fn plainly<R>(body: impl FnOnce() -> R) -> R {
    body()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn with_avx2<R>(body: impl FnOnce() -> R) -> R {
    body()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cap_lowers_the_path_and_never_raises_it() {
        let best = Cpu::available().last().unwrap();
        assert_eq!(Cpu::capped(""), Ok(best));
        for path in Path::ALL {
            assert_eq!(Cpu::capped(path.name()).unwrap().path(), path.min(best.path()));
        }
        assert_eq!(Cpu::capped(" Scalar ").unwrap().path(), Path::Scalar);
        let refusal = Cpu::capped("neon").unwrap_err().to_string();
        assert_eq!(refusal, "FOREHAND_CPU must be scalar, avx2 or avx512, not \"neon\"");
    }

    #[test]
    fn bits_move_alike_on_every_path() {
        for cpu in Cpu::available() {
            assert_eq!(cpu.run(|| cpu.extract_bits(0xabcd << 48, 0xf0f0 << 48)), 0xac);
            assert_eq!(cpu.run(|| cpu.deposit_bits(0xfac, 0xf0f0 << 48)), 0xa0c0 << 48);
            assert_eq!((cpu.extract_bits(7, 0), cpu.deposit_bits(7, !0)), (0, 7));
        }
    }
}
