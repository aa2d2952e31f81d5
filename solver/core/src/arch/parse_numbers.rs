//! Reads lines that hold nothing but small numbers.

use super::Backend;

/// Numbers with more digits than this end the reading.
const MAX_DIGITS: usize = 4;
const BLOCK: usize = 32;

/// The numbers of many lines.
#[derive(Debug, Default, PartialEq)]
pub struct NumberLines {
    pub numbers: Vec<u16>,
    /// For each line read, where its numbers end.
    pub ends: Vec<usize>,
}

/// Appends the lines at the start of `input` that are only numbers and blanks, up to an LF or a
/// CRLF, and returns how many bytes they take. It leaves the last few bytes of the input alone.
pub fn read_lines(backend: Backend, input: &[u8], lines: &mut NumberLines) -> usize {
    let (numbers_before, ends_before) = (lines.numbers.len(), lines.ends.len());
    let len = match backend {
        Backend::Portable => portable(input, lines),
        // SAFETY: the backend proves that the processor has these features.
        #[cfg(target_arch = "x86_64")]
        Backend::Avx2(_) => unsafe { avx2::read_lines(input, lines) },
    };
    lines.numbers.truncate(lines.ends[ends_before..].last().copied().unwrap_or(numbers_before));
    len
}

fn portable(input: &[u8], lines: &mut NumberLines) -> usize {
    let (mut len, mut number, mut digits) = (0, 0, 0);
    for at in 0..input.len().saturating_sub(MAX_DIGITS) / BLOCK * BLOCK {
        match input[at] {
            byte @ b'0'..=b'9' if digits < MAX_DIGITS => {
                (number, digits) = (10 * number + u16::from(byte - b'0'), digits + 1)
            }
            byte if matches!(input[at..], [b' ' | b'\n', ..] | [b'\r', b'\n', ..]) => {
                lines.numbers.extend((digits > 0).then_some(number));
                (number, digits) = (0, 0);
                if byte == b'\n' {
                    lines.ends.push(lines.numbers.len());
                    len = at + 1;
                }
            }
            _ => break,
        }
    }
    len
}

/// Works out, for all 32 bytes at once, the number that would start there, and then keeps those
/// where one does. Nothing branches on the length of a number.
#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    use super::{BLOCK, MAX_DIGITS, NumberLines};

    /// For each set of eight 16-bit lanes, the shuffle that moves them to the front.
    static KEEP: [[u8; 16]; 256] = {
        let (mut keep, mut at) = ([[0; 16]; 256], 0usize);
        while at < 256 * 8 {
            let (set, lane) = (at / 8, at % 8);
            let place = 2 * (set & ((1 << lane) - 1)).count_ones() as usize;
            (keep[set][place], keep[set][place + 1]) = (2 * lane as u8, 2 * lane as u8 + 1);
            at += 1;
        }
        keep
    };

    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    pub fn read_lines(input: &[u8], NumberLines { numbers, ends }: &mut NumberLines) -> usize {
        let (mut start, mut len, mut count, mut after_digit) = (0, 0, numbers.len(), 0);
        while let Some(window) = input[start..].first_chunk::<{ BLOCK + MAX_DIGITS }>() {
            let (bytes, next) = (load(window, 0), load(window, 1));
            let (first, has_one) = digit(bytes, splat(255));
            let (second, has_two) = digit(next, has_one);
            let (third, has_three) = digit(load(window, 2), has_two);
            let head = pair(first, second, has_two);
            let (mut low, mut high, mut too_long) =
                (_mm256_unpacklo_epi8(head, splat(0)), _mm256_unpackhi_epi8(head, splat(0)), 0);
            if mask(has_three) != 0 {
                let (fourth, has_four) = digit(load(window, 3), has_three);
                let tail = pair(third, fourth, has_four);
                let scale = _mm256_blendv_epi8(
                    _mm256_blendv_epi8(splat(1), splat(10), has_three),
                    splat(100),
                    has_four,
                );
                low = _mm256_maddubs_epi16(
                    _mm256_unpacklo_epi8(head, tail),
                    _mm256_unpacklo_epi8(scale, splat(1)),
                );
                high = _mm256_maddubs_epi16(
                    _mm256_unpackhi_epi8(head, tail),
                    _mm256_unpackhi_epi8(scale, splat(1)),
                );
                too_long = mask(digit(load(window, 4), has_four).1);
            }

            let (digits, mut line_ends) = (mask(has_one), equal(bytes, b'\n'));
            let allowed =
                digits | line_ends | equal(bytes, b' ') | equal(bytes, b'\r') & equal(next, b'\n');
            let refused = !allowed | too_long;
            line_ends &= (refused & refused.wrapping_neg()).wrapping_sub(1);
            let starts = digits & !(digits << 1 | after_digit);

            let [a, c, b, d]: [__m128i; 4] = cast([low, high]);

            if numbers.len() < count + BLOCK {
                numbers.resize(count + 8 * BLOCK, 0);
            }
            let (room, mut kept) = (&mut numbers[count..count + BLOCK], 0);
            for (values, set) in [a, b, c, d].into_iter().zip(starts.to_le_bytes()) {
                let values: [u16; 8] = cast(_mm_shuffle_epi8(values, cast(KEEP[usize::from(set)])));
                room[kept..kept + 8].copy_from_slice(&values);
                kept += set.count_ones() as usize;
            }
            while line_ends != 0 {
                ends.push(
                    count + _bzhi_u32(starts, line_ends.trailing_zeros()).count_ones() as usize,
                );
                len = start + line_ends.trailing_zeros() as usize + 1;
                line_ends &= line_ends - 1;
            }
            if refused != 0 {
                break;
            }
            (start, count, after_digit) = (start + BLOCK, count + kept, digits >> (BLOCK - 1));
        }
        len
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn load(window: &[u8; BLOCK + MAX_DIGITS], at: usize) -> __m256i {
        bytemuck::pod_read_unaligned(&window[at..at + BLOCK])
    }

    /// Each byte's value, or zero; and where it is a digit that follows `earlier` ones.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn digit(bytes: __m256i, earlier: __m256i) -> (__m256i, __m256i) {
        let values = _mm256_sub_epi8(bytes, splat(b'0'));
        let is_digit =
            _mm256_and_si256(earlier, _mm256_cmpeq_epi8(_mm256_min_epu8(values, splat(9)), values));
        (_mm256_and_si256(values, is_digit), is_digit)
    }

    /// The value of one digit, or of two.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn pair(first: __m256i, second: __m256i, has_second: __m256i) -> __m256i {
        let nine_times = _mm256_add_epi8(first, _mm256_slli_epi16::<3>(first));
        _mm256_add_epi8(_mm256_add_epi8(first, second), _mm256_and_si256(nine_times, has_second))
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn equal(bytes: __m256i, byte: u8) -> u32 {
        mask(_mm256_cmpeq_epi8(bytes, splat(byte)))
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn mask(bytes: __m256i) -> u32 {
        _mm256_movemask_epi8(bytes) as u32
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn splat(byte: u8) -> __m256i {
        _mm256_set1_epi8(byte as i8)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    #[test]
    fn both_backends_read_what_the_standard_library_reads() {
        let mut rng = Rng::new(5, 0);
        for _ in 0..3000 {
            let mut text = String::new();
            for _ in 0..rng.below(120) {
                text += &match rng.below(200) {
                    0 => ["12345", "x", "1:", "/", "é", "\r1", "\t"][rng.below(7)].to_owned(),
                    1..10 => String::new(),
                    _ => (rng.below(10000) >> rng.below(12)).to_string(),
                };
                text += [" ", " ", " ", " ", "\n", "\r\n"][rng.below(6)];
            }
            let (mut expected, mut len) = (NumberLines { numbers: vec![7], ends: vec![1] }, 0);
            for line in text.split_inclusive('\n').filter(|line| line.ends_with('\n')) {
                let words = line.lines().next().unwrap().split(' ').filter(|word| !word.is_empty());
                let small = |word: &str| word.parse::<u16>().ok().filter(|_| word.len() <= 4);
                let Some(numbers) = words.map(small).collect::<Option<Vec<u16>>>() else { break };
                expected.numbers.extend(numbers);
                expected.ends.push(expected.numbers.len());
                len += line.len();
            }
            text += &"?".repeat(BLOCK + MAX_DIGITS);
            for backend in [Backend::Portable, Backend::fastest()] {
                let mut lines = NumberLines { numbers: vec![7], ends: vec![1] };
                assert_eq!(read_lines(backend, text.as_bytes(), &mut lines), len, "{text:?}");
                assert_eq!(lines, expected, "{text:?}");
            }
        }
    }
}
