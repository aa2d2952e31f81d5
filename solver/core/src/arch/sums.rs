//! Weighs solutions of a puzzle with more than two colours.

use super::Backend;
use crate::residues;

/// The widest rows whose total, at up to 15 a value, fits the 16 bits of the portable twin.
pub const MAX_WIDTH: usize = u16::MAX as usize / 15;

/// The least total of `base + row` modulo `colours`, and the first of `rows` that gives it.
///
/// The rows are as wide as `base`, which is a multiple of 32 bytes.
#[inline]
pub fn lightest(backend: Backend, base: &[u8], rows: &[u8], colours: u8) -> (u32, u32) {
    let key = match backend {
        Backend::Portable => least_key(base, rows, |row| {
            base.iter()
                .zip(row)
                .map(|(&a, &b)| u16::from(residues::sum(a, b, colours)))
                .sum::<u16>()
                .into()
        }),
        // SAFETY: the backend proves that the processor has AVX2.
        #[cfg(target_arch = "x86_64")]
        Backend::Avx2(_) => unsafe { avx2::lightest(base, rows, colours) },
    };
    ((key >> 32) as u32, key as u32)
}

/// The weight above the row's number, so that one `min` also settles ties.
#[inline(always)]
fn least_key(base: &[u8], rows: &[u8], weigh: impl Fn(&[u8]) -> u64) -> u64 {
    let mut least = u64::MAX;
    for (number, row) in (0..).zip(rows.chunks_exact(base.len())) {
        least = least.min(weigh(row) << 32 | number);
    }
    least
}

/// Adds up 32 bytes in one instruction, which compilers do not find for the portable twin.
#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    #[target_feature(enable = "avx2")]
    pub fn lightest(base: &[u8], rows: &[u8], colours: u8) -> u64 {
        let (zero, colours) = (_mm256_setzero_si256(), _mm256_set1_epi8(colours as i8));
        let weigh = |base: &[u8], row: &[u8]| {
            let mut totals = zero;
            for (&a, &b) in base.as_chunks::<32>().0.iter().zip(row.as_chunks::<32>().0) {
                let sum = _mm256_add_epi8(cast(a), cast(b));
                let reduced = _mm256_min_epu8(sum, _mm256_sub_epi8(sum, colours));
                totals = _mm256_add_epi64(totals, _mm256_sad_epu8(reduced, zero));
            }
            cast::<_, [u64; 4]>(totals).into_iter().sum()
        };
        // With the usual width known, the inner loop goes away.
        match base.len() {
            32 => super::least_key(&base[..32], rows, |row| weigh(&base[..32], row)),
            _ => super::least_key(base, rows, |row| weigh(base, row)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    #[test]
    fn both_backends_find_the_first_lightest_row() {
        let mut rng = Rng::new(3, 0);
        for colours in 3..=16 {
            for width in [32, 64, 1024] {
                let values: Vec<u8> = (0..41 * width).map(|_| rng.below(colours) as u8).collect();
                let (base, rows) = values.split_at(width);
                let weigh = |row: &[u8]| {
                    (0..width).map(|at| (base[at] + row[at]) as u32 % colours as u32).sum()
                };
                let expected = rows.chunks(width).map(weigh).zip(0..).min().unwrap();
                for backend in [Backend::Portable, Backend::fastest()] {
                    assert_eq!(lightest(backend, base, rows, colours as u8), expected);
                }
            }
        }
    }
}
