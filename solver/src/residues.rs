//! Rows of integers modulo the number of colours, a byte each.

use crate::packing::ROW_BYTES;

/// The sum of two residues. Without a branch or a division, loops over it vectorise.
#[inline(always)]
pub fn sum(a: u8, b: u8, colours: u8) -> u8 {
    let sum = a.wrapping_add(b);
    sum.min(sum.wrapping_sub(colours))
}

#[inline(always)]
pub fn add(row: &mut [u8], other: &[u8], colours: u8) {
    row.iter_mut().zip(other).for_each(|(a, &b)| *a = sum(*a, b, colours));
}

pub fn scaled(row: &[u8], factor: u8, colours: u8) -> Vec<u8> {
    row.iter().map(|&value| value * factor % colours).collect()
}

/// Sets `out` to the sum of `factors[i]` times row `i` of `rows`, which are as wide as `out`.
#[inline(always)]
pub fn combine(out: &mut [u8], rows: &[u8], factors: &[u8], colours: u8) {
    // This many products of two residues, and one residue more, fit 16 bits.
    const BETWEEN_REDUCTIONS: usize = 256;
    let (rows, _) = rows.as_chunks::<ROW_BYTES>();
    let (out, _) = out.as_chunks_mut::<ROW_BYTES>();
    let (width, colours) = (out.len(), u16::from(colours));
    let reciprocal = u32::from(u16::MAX / colours);
    for (column, out) in out.iter_mut().enumerate() {
        let mut sums = [0u16; ROW_BYTES];
        let mut at = column;
        for factors in factors.chunks(BETWEEN_REDUCTIONS) {
            for &factor in factors {
                for (sum, &value) in sums.iter_mut().zip(&rows[at]) {
                    *sum = sum.wrapping_add(u16::from(value).wrapping_mul(factor.into()));
                }
                at += width;
            }
            for sum in &mut sums {
                // The estimated quotient is right or one too small.
                let quotient = ((u32::from(*sum) * reciprocal) >> 16) as u16;
                let rest = sum.wrapping_sub(quotient.wrapping_mul(colours));
                *sum = rest.min(rest.wrapping_sub(colours));
            }
        }
        out.iter_mut().zip(sums).for_each(|(out, sum)| *out = sum as u8);
    }
}

pub fn gcd(a: u8, b: u8) -> u8 {
    if b == 0 { a } else { gcd(b, a % b) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Dice;

    #[test]
    fn combine_matches_plain_arithmetic_up_to_the_largest_sums() {
        let mut dice = Dice::new(1, 0);
        for colours in 3..=16u8 {
            for (count, largest) in
                [(0, false), (5, false), (257, true), (1024, false), (1024, true)]
            {
                let mut value =
                    || if largest { colours - 1 } else { dice.below(colours.into()) as u8 };
                let rows: Vec<u8> = (0..count * 64).map(|_| value()).collect();
                let factors: Vec<u8> = (0..count).map(|_| value()).collect();
                let mut out = [9; 64];
                combine(&mut out, &rows, &factors, colours);
                for (at, &got) in out.iter().enumerate() {
                    let products = (0..count).map(|i| rows[i * 64 + at] as u32 * factors[i] as u32);
                    assert_eq!(got as u32, products.sum::<u32>() % colours as u32);
                }
            }
        }
    }
}
