//! Bit sets as slices of words. Bit `i` is bit `i % 64` of word `i / 64`; spare bits are zero.

/// How many words hold this many bits.
#[inline(always)]
pub const fn words(bits: usize) -> usize {
    bits.div_ceil(64)
}

#[inline(always)]
pub fn get(set: &[u64], bit: usize) -> bool {
    set[bit / 64] >> (bit % 64) & 1 == 1
}

#[inline(always)]
pub fn flip(set: &mut [u64], bit: usize) {
    set[bit / 64] ^= 1 << (bit % 64);
}

#[inline(always)]
pub fn set(set: &mut [u64], bit: usize) {
    set[bit / 64] |= 1 << (bit % 64);
}

/// The set of all bits below `len`.
pub fn all(len: usize) -> Vec<u64> {
    let mut set = vec![u64::MAX; words(len)];
    set.last_mut().into_iter().for_each(|last| *last >>= 64 * words(len) - len);
    set
}

#[inline(always)]
pub fn xor(set: &mut [u64], other: &[u64]) {
    set.iter_mut().zip(other).for_each(|(word, other)| *word ^= other);
}

/// How many bits are set.
#[inline(always)]
pub fn weight(set: &[u64]) -> usize {
    set.iter().map(|word| word.count_ones() as usize).sum()
}

/// Whether the two sets share an odd number of bits.
#[inline(always)]
pub fn dot(a: &[u64], b: &[u64]) -> bool {
    a.iter().zip(b).fold(0, |sum, (a, b)| sum ^ (a & b)).count_ones() % 2 == 1
}

/// The 64 bits from `start` on, with zeros past the end.
#[inline(always)]
pub fn window(set: &[u64], start: usize) -> u64 {
    let word = |index: usize| u128::from(set.get(index).copied().unwrap_or(0));
    ((word(start / 64 + 1) << 64 | word(start / 64)) >> (start % 64)) as u64
}

/// The set bits, rising.
#[inline(always)]
pub fn ones(set: &[u64]) -> impl Iterator<Item = usize> {
    ones_of(set.iter().copied())
}

/// The set bits of a set that comes word by word.
#[inline(always)]
pub fn ones_of(mut set: impl Iterator<Item = u64>) -> impl Iterator<Item = usize> {
    let mut word = 0u64;
    let mut end = 0;
    std::iter::from_fn(move || {
        while word == 0 {
            word = set.next()?;
            end += 64;
        }
        let bit = word.trailing_zeros() as usize;
        word &= word - 1;
        Some(end - 64 + bit)
    })
}

/// The highest set bit.
#[inline]
pub fn last(set: &[u64]) -> Option<usize> {
    let index = set.iter().rposition(|&word| word != 0)?;
    Some(index * 64 + set[index].ilog2() as usize)
}

/// A set of `len` bits with these members, which must be distinct.
pub fn from_ones(len: usize, members: impl IntoIterator<Item = usize>) -> Vec<u64> {
    let mut set = vec![0; words(len)];
    members.into_iter().for_each(|bit| flip(&mut set, bit));
    set
}

/// Sets `out` to the XOR of the chosen rows, which are as wide as it is.
#[inline(always)]
pub fn sum_rows(out: &mut [u64], rows: &[u64], chosen: impl Iterator<Item = usize>) {
    // With the width known, the sum stays in registers.
    #[inline(always)]
    fn narrow<const N: usize>(out: &mut [u64], rows: &[u64], chosen: impl Iterator<Item = usize>) {
        let rows = rows.as_chunks::<N>().0;
        let mut sum = [0; N];
        for row in chosen {
            xor(&mut sum, &rows[row]);
        }
        out.copy_from_slice(&sum);
    }
    match out.len() {
        0 => {}
        1 => narrow::<1>(out, rows, chosen),
        2 => narrow::<2>(out, rows, chosen),
        3 => narrow::<3>(out, rows, chosen),
        4 => narrow::<4>(out, rows, chosen),
        5 => narrow::<5>(out, rows, chosen),
        6 => narrow::<6>(out, rows, chosen),
        7 => narrow::<7>(out, rows, chosen),
        width => {
            out.fill(0);
            for row in chosen {
                xor(out, &rows[row * width..][..width]);
            }
        }
    }
}

/// Makes bit `j` of word `i` bit `i` of word `j`.
#[inline]
pub fn transpose(square: &mut [u64; 64]) {
    let mut mask = u64::from(u32::MAX);
    for half in [32, 16, 8, 4, 2, 1] {
        for pair in square.chunks_exact_mut(2 * half) {
            let (upper, lower) = pair.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let swapped = (*upper >> half ^ *lower) & mask;
                *upper ^= swapped << half;
                *lower ^= swapped;
            }
        }
        mask ^= mask << (half / 2);
    }
}

/// The first row, each as long as `allowed`, with a bit outside it; and that bit.
#[inline]
pub fn first_stray(rows: &[u64], allowed: &[u64]) -> Option<(usize, usize)> {
    // Most rows are clean and most masks are full, so first ask only whether there is one.
    let mut narrow = allowed.iter().enumerate().filter(|(_, mask)| **mask != u64::MAX);
    let union = |at: usize| rows.chunks_exact(allowed.len()).fold(0, |union, row| union | row[at]);
    if narrow.all(|(at, mask)| union(at) & !mask == 0) {
        return None;
    }
    let strays = rows.iter().zip(allowed.iter().cycle()).map(|(word, mask)| word & !mask);
    ones_of(strays).next().map(|bit| (bit / (64 * allowed.len()), bit % (64 * allowed.len())))
}
