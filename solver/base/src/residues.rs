//! Rows of integers modulo the number of colours, a byte each.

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

pub fn gcd(a: u8, b: u8) -> u8 {
    if b == 0 { a } else { gcd(b, a % b) }
}
