//! Reads two-colour boards that all have the same bytes around their squares.

use super::Backend;

const VECTOR: usize = 32;

/// The bytes of one board, line ends and separators included, with either symbol at each square.
#[derive(Default)]
pub struct Pattern {
    len: usize,
    /// Words in a packed board.
    words: usize,
    /// The XOR of the two symbols.
    toggle: u8,
    segments: Vec<Segment>,
}

/// What a byte of a pattern stands for.
#[derive(Clone, Copy)]
pub enum Role {
    Fixed,
    Hole,
    Square,
}

/// 32 bytes of a pattern.
#[derive(Clone, Copy, Default)]
struct Segment {
    /// The bytes if every square has the first symbol, and if every square has the second.
    first: [u8; VECTOR],
    second: [u8; VECTOR],
    /// All ones past the end of the pattern.
    free: [u8; VECTOR],
    /// Which bytes are squares or holes.
    squares: u32,
    /// For each eight bytes, the factor that collects the low bits of its squares in the top byte.
    collectors: [u64; 4],
    /// How many squares come before each eight bytes, and how many there are in all.
    earlier: [u32; 5],
}

impl Pattern {
    pub fn learn(&mut self, bytes: &[u8], symbols: [u8; 2], role: impl Fn(u8) -> Role) {
        self.segments.clear();
        for bytes in bytes.chunks(VECTOR) {
            let mut segment = Segment { free: [u8::MAX; VECTOR], ..Segment::default() };
            for (at, &byte) in bytes.iter().enumerate() {
                let role = role(byte);
                [segment.first[at], segment.second[at]] =
                    if let Role::Square = role { symbols } else { [byte; 2] };
                segment.free[at] = 0;
                if !matches!(role, Role::Fixed) {
                    let earlier = (segment.squares >> (at / 8 * 8)).count_ones() as usize;
                    segment.collectors[at / 8] |= 1 << (56 + earlier - at % 8 * 8);
                    segment.squares |= 1 << at;
                }
            }
            segment.earlier = std::array::from_fn(|at| {
                (u64::from(segment.squares) % (1 << (8 * at))).count_ones()
            });
            self.segments.push(segment);
        }
        let squares: u32 = self.segments.iter().map(|segment| segment.squares.count_ones()).sum();
        (self.len, self.words, self.toggle) =
            (bytes.len(), crate::bits::words(squares as usize), symbols[0] ^ symbols[1]);
    }

    /// Appends the boards at the start of `input` that match, and returns how many they are.
    ///
    /// It reads whole vectors, so it leaves a board that ends within 31 bytes of the input's end.
    pub fn scan(&self, backend: Backend, input: &[u8], boards: &mut Vec<u64>) -> usize {
        match backend {
            Backend::Portable => {
                self.scan_with(input, boards, |segment, bytes| segment.read(bytes, self.toggle))
            }
            // SAFETY: the backend proves that the processor has these features.
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2(_) => unsafe { avx2::scan(self, input, boards) },
        }
    }

    /// `read` gives a segment's squares as bits, and a mask that is non-zero if it does not match.
    #[inline(always)]
    fn scan_with(
        &self,
        input: &[u8],
        boards: &mut Vec<u64>,
        read: impl Fn(&Segment, &[u8; VECTOR]) -> (u32, u64),
    ) -> usize {
        let before = boards.len();
        match (self.words, self.segments.len()) {
            (1, 1) => self.scan_word::<1>(input, boards, read),
            (1, 2) => self.scan_word::<2>(input, boards, read),
            (1, 3) => self.scan_word::<3>(input, boards, read),
            (1, 4) => self.scan_word::<4>(input, boards, read),
            (1, 5) => self.scan_word::<5>(input, boards, read),
            _ => self.scan_any(input, boards, read),
        }
        (boards.len() - before) / self.words
    }

    /// With the number of segments known, the pattern stays in registers.
    #[inline(always)]
    fn scan_word<const SEGMENTS: usize>(
        &self,
        mut input: &[u8],
        boards: &mut Vec<u64>,
        read: impl Fn(&Segment, &[u8; VECTOR]) -> (u32, u64),
    ) {
        let mut segments: [Segment; SEGMENTS] = std::array::from_fn(|at| self.segments[at]);
        // Only the last segment has free bytes, and saying so spares work on the others.
        segments[..SEGMENTS - 1].iter_mut().for_each(|segment| segment.free = [0; VECTOR]);
        let len = self.len.min(SEGMENTS * VECTOR);
        // Collecting on the stack keeps the vector's length and capacity out of the loop.
        let (mut found, mut count) = ([0; 32], 0);
        while let Some(vectors) = input.as_chunks::<VECTOR>().0.first_chunk::<SEGMENTS>() {
            let (mut board, mut filled, mut wrong) = (0u64, 0, 0);
            for (segment, bytes) in segments.iter().zip(vectors) {
                let (bits, mismatch) = read(segment, bytes);
                board |= u64::from(bits).wrapping_shl(filled);
                filled += segment.earlier[4];
                wrong |= mismatch;
            }
            if wrong != 0 {
                break;
            }
            found[count] = board;
            (input, count) = (&input[len..], (count + 1) % found.len());
            if count == 0 {
                boards.extend_from_slice(&found);
            }
        }
        boards.extend_from_slice(&found[..count]);
    }

    #[inline(always)]
    fn scan_any(
        &self,
        mut input: &[u8],
        boards: &mut Vec<u64>,
        read: impl Fn(&Segment, &[u8; VECTOR]) -> (u32, u64),
    ) {
        while let Some(vectors) = input.as_chunks::<VECTOR>().0.get(..self.segments.len()) {
            let (before, mut pending, mut filled) = (boards.len(), 0u128, 0);
            for (segment, bytes) in self.segments.iter().zip(vectors) {
                let (bits, mismatch) = read(segment, bytes);
                if mismatch != 0 {
                    return boards.truncate(before);
                }
                pending |= u128::from(bits) << (filled % 64);
                filled += segment.earlier[4];
                if filled >= 64 {
                    boards.push(pending as u64);
                    (pending, filled) = (pending >> 64, filled - 64);
                }
            }
            if filled > 0 {
                boards.push(pending as u64);
            }
            input = &input[self.len..];
        }
    }
}

impl Segment {
    /// Eight bytes at a time. After XOR with `first`, a square's byte must be zero or `toggle`, so
    /// one bit of it decides the whole byte.
    #[inline(always)]
    fn read(&self, bytes: &[u8; VECTOR], toggle: u8) -> (u32, u64) {
        let words = |bytes: &[u8; VECTOR]| -> [u64; 4] { bytemuck::cast(*bytes) };
        let [bytes, first, second, free] =
            [bytes, &self.first, &self.second, &self.free].map(words);
        let (mut bits, mut mismatch, shift) = (0, 0, toggle.trailing_zeros());
        for at in 0..4 {
            let changed = (bytes[at] ^ first[at]) & !free[at];
            let colours = (changed & (first[at] ^ second[at])) >> shift & 0x0101_0101_0101_0101;
            mismatch |= changed ^ colours.wrapping_mul(toggle.into());
            bits |= ((colours.wrapping_mul(self.collectors[at]) >> 56) as u32) << self.earlier[at];
        }
        (bits, mismatch)
    }
}

/// Two comparisons validate 32 bytes, and one `pext` drops all that are not squares.
#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    #[target_feature(enable = "avx2,bmi2,popcnt")]
    pub fn scan(pattern: &super::Pattern, input: &[u8], boards: &mut Vec<u64>) -> usize {
        pattern.scan_with(input, boards, |segment, &bytes| {
            let is_first = _mm256_cmpeq_epi8(cast(bytes), cast(segment.first));
            let is_second = _mm256_cmpeq_epi8(cast(bytes), cast(segment.second));
            let fine = _mm256_or_si256(_mm256_or_si256(is_first, is_second), cast(segment.free));
            let bits = _pext_u32(!_mm256_movemask_epi8(is_first) as u32, segment.squares);
            (bits, (!_mm256_movemask_epi8(fine) as u32).into())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bits;
    use crate::rng::Rng;

    #[test]
    fn both_backends_read_the_squares_and_stop_at_any_wrong_byte() {
        let mut rng = Rng::new(4, 0);
        for len in (1..200).chain([1000]) {
            let symbols = [*b"BC", *b"01", *b".#", *b"xX"][len % 4];
            let mut shape: Vec<u8> = (0..len)
                .map(|_| b"SSSS_,\n"[rng.below(if len % 3 == 0 { 4 } else { 7 })])
                .collect();
            shape[rng.below(len)] = b'S';
            let role = |byte| match byte {
                b'S' => Role::Square,
                b'_' => Role::Hole,
                _ => Role::Fixed,
            };
            let mut pattern = Pattern::default();
            pattern.learn(&shape, symbols, role);

            let (mut input, mut expected) = (Vec::new(), Vec::new());
            for _ in 0..3 {
                let text: Vec<u8> = shape
                    .iter()
                    .map(|&byte| if byte == b'S' { symbols[rng.below(2)] } else { byte })
                    .collect();
                let squares: Vec<u8> =
                    text.iter().copied().filter(|byte| !b",\n".contains(byte)).collect();
                expected.extend(bits::from_ones(
                    squares.len(),
                    (0..squares.len()).filter(|&at| squares[at] == symbols[1]),
                ));
                input.extend(text);
            }
            input.extend([0; VECTOR]);
            for backend in [Backend::Portable, Backend::fastest()] {
                let mut boards = Vec::new();
                assert_eq!(pattern.scan(backend, &input, &mut boards), 3);
                assert_eq!(boards, expected);
                for (at, bit) in (len..2 * len).flat_map(|at| (0..8).map(move |bit| (at, bit))) {
                    let mut damaged = input.clone();
                    damaged[at] ^= 1 << bit;
                    let harmless = shape[at - len] == b'S' && symbols.contains(&damaged[at]);
                    boards.clear();
                    let count = pattern.scan(backend, &damaged, &mut boards);
                    assert_eq!(
                        (count, boards.len()),
                        if harmless { (3, expected.len()) } else { (1, expected.len() / 3) }
                    );
                }
            }
        }
    }
}
