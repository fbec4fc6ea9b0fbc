//! Prints how many products of 8-bit integers one core can add up in a second, with AVX-512 VNNI.

use std::arch::x86_64::{_mm512_dpbusd_epi32, _mm512_set1_epi8};
use std::hint::black_box;
use std::time::Instant;

const ROUNDS: u32 = 50_000_000;
/// Enough separate sums that no instruction waits for another.
const SUMS: usize = 12;

#[target_feature(enable = "avx512f,avx512vnni")]
fn products_a_second() -> f64 {
    let (ones, start) = (black_box(_mm512_set1_epi8(1)), Instant::now());
    let mut sums = black_box([ones; SUMS]);
    for _ in 0..ROUNDS {
        for sum in &mut sums {
            *sum = _mm512_dpbusd_epi32(*sum, ones, ones);
        }
    }
    black_box(sums);
    f64::from(ROUNDS) * (64 * SUMS) as f64 / start.elapsed().as_secs_f64()
}

fn main() {
    assert!(is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512vnni"));
    // SAFETY: the CPU has just been found to have both features.
    println!("{}", unsafe { products_a_second() });
}
