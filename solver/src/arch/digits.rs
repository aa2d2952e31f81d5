//! Reads a line of small numbers without a branch for each byte.

use super::Backend;

const BLOCK: usize = 32;
/// How many blanks must follow a line.
pub const PADDING: usize = 2 * BLOCK;

/// Appends the numbers in `line`, which is followed by [`PADDING`] blanks within the slice.
///
/// Returns false, with some of them appended, unless all have at most four digits and only
/// blanks are between them.
pub fn read_numbers(backend: Backend, line: &[u8], numbers: &mut Vec<u32>) -> bool {
    match backend {
        Backend::Portable => read_with(line, numbers, |block| {
            let mask = |test: fn(&u8) -> bool| {
                block.iter().rfold(0, |mask, byte| mask << 1 | u32::from(test(byte)))
            };
            (mask(u8::is_ascii_digit), mask(|&byte| byte == b' '))
        }),
        // SAFETY: the backend proves that the processor has these features.
        #[cfg(target_arch = "x86_64")]
        Backend::Avx2(_) => unsafe { avx2::read_numbers(line, numbers) },
    }
}

/// `classify` says which bytes are digits, and which are blanks.
#[inline(always)]
fn read_with(
    line: &[u8],
    numbers: &mut Vec<u32>,
    classify: impl Fn(&[u8; BLOCK]) -> (u32, u32),
) -> bool {
    let (mut rest, mut ends_in_digit) = (line, 0);
    while let Some(window) = rest.first_chunk::<PADDING>() {
        let [(digits, blanks), (next_digits, _)] =
            [0, 1].map(|half| classify(&window.as_chunks().0[half]));
        let run = u64::from(next_digits) << BLOCK | u64::from(digits);
        let too_long = (run & run >> 1 & run >> 2 & run >> 3 & run >> 4) as u32;
        if digits | blanks != u32::MAX || too_long != 0 {
            return false;
        }
        let mut starts = digits & !(digits << 1 | ends_in_digit);
        numbers.extend((0..starts.count_ones()).map(|_| {
            let start = starts.trailing_zeros() as usize % BLOCK;
            starts &= starts.wrapping_sub(1);
            let len = (run >> start).trailing_ones();
            let text = u32::from_le_bytes([
                window[start],
                window[start + 1],
                window[start + 2],
                window[start + 3],
            ]);
            let units = (text & 0x0f0f_0f0f).wrapping_shl(32u32.wrapping_sub(8 * len));
            let pairs = (units.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff;
            pairs.wrapping_mul(100 << 16 | 1) >> 16
        }));
        (rest, ends_in_digit) = (&rest[BLOCK..], digits >> (BLOCK - 1));
    }
    true
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    pub fn read_numbers(line: &[u8], numbers: &mut Vec<u32>) -> bool {
        super::read_with(line, numbers, |&block| {
            let bytes: __m256i = bytemuck::cast(block);
            let values = _mm256_sub_epi8(bytes, _mm256_set1_epi8(b'0' as i8));
            let digits = _mm256_cmpeq_epi8(_mm256_min_epu8(values, _mm256_set1_epi8(9)), values);
            let blanks = _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(b' ' as i8));
            (_mm256_movemask_epi8(digits) as u32, _mm256_movemask_epi8(blanks) as u32)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Dice;

    #[test]
    fn both_backends_read_what_the_standard_library_reads() {
        let mut dice = Dice::new(5, 0);
        for _ in 0..3000 {
            let word = |_| match dice.below(60) {
                0 => ["12345", "x", "1:", "/", "é"][dice.below(5)].to_owned(),
                1 => String::new(),
                _ => (dice.below(10000) >> dice.below(12)).to_string(),
            };
            let words: Vec<String> = (0..30).map(word).collect();
            let line = words[..dice.below(31)].join(" ");
            let small = |word: &str| word.parse::<u32>().ok().filter(|_| word.len() <= 4);
            let expected: Option<Vec<u32>> = line.split_whitespace().map(small).collect();
            for backend in [Backend::Portable, Backend::fastest()] {
                let mut numbers = Vec::new();
                let read = read_numbers(
                    backend,
                    (line.clone() + &" ".repeat(PADDING)).as_bytes(),
                    &mut numbers,
                );
                assert_eq!(read.then_some(numbers), expected, "{line}");
            }
        }
    }
}
