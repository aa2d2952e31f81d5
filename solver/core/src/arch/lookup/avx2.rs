//! Transposes 32 boards so that a vector holds the same byte of each. One byte shuffle then does
//! 32 lookups of a nibble, where the portable twin needs a load for each. Weighing and choosing
//! among the candidates stay in that form too, so nothing branches on a board.

use std::arch::x86_64::*;
use std::array::from_fn;

use bytemuck::{bytes_of, cast};

use super::portable::{ByteTable, Candidates, MAX_MOVES};
use crate::verdict::Verdict;

pub const BOARDS: usize = 32;

/// The first candidate's weight. The others' count up or down from it, in a byte.
const LEVEL: u8 = 128;
// No weight may wrap round or reach the 255 of a barred goal, and a second word has one byte.
const _: () = assert!(MAX_MOVES < (u8::MAX - LEVEL) as usize && MAX_MOVES <= 8 * move_bytes(2, 8));

/// A byte for each value of a nibble.
type Shuffle = [u8; 16];
/// For each nibble of a board, a shuffle for each byte of the result.
type Plane = [[Shuffle; 8]; 16];

/// How many bytes of each word need work. It is a constant of the loops, so that they unroll.
pub fn bytes_a_word<const WORDS: usize>(listing: &Candidates<WORDS>) -> usize {
    if listing.squares.max(listing.moves) <= 32 { 4 } else { 8 }
}

/// A second word holds the few moves of a small kernel, which are at most one byte.
const fn move_bytes(words: usize, bytes_a_word: usize) -> usize {
    bytes_a_word + words - 1
}

pub struct Nibbles<const WORDS: usize> {
    planes: Vec<Plane>,
    /// For each candidate but the first and each byte of moves, how much heavier the candidate
    /// makes it than the first does: low and high nibble.
    weights: Vec<[Shuffle; 2]>,
    /// For each byte of moves, the candidate's byte by the low and high nibble of its number.
    choices: [[[Shuffle; 2]; 8]; WORDS],
}

impl<const WORDS: usize> Nibbles<WORDS> {
    pub fn new(listing: &Candidates<WORDS>, tables: &[ByteTable]) -> Self {
        let plane = |table: &ByteTable| -> Plane {
            let entry = |nibble: usize, value: usize| table[nibble / 2][value << (nibble % 2 * 4)];
            from_fn(|nibble| {
                from_fn(|byte| from_fn(|value| entry(nibble, value).to_le_bytes()[byte]))
            })
        };
        let weigh = |(&byte, &first): (&u8, &u8)| {
            [0, 4].map(|shift| {
                let weight = |value: usize, added: u8| {
                    (value as u8 ^ (added >> shift & 15)).count_ones() as u8
                };
                from_fn(|value| weight(value, byte).wrapping_sub(weight(value, first)))
            })
        };
        let candidates = &listing.candidates;
        let bytes = candidates[1..].iter().flat_map(|moves| {
            bytes_of(moves)
                .iter()
                .zip(bytes_of(&candidates[0]))
                .take(move_bytes(WORDS, bytes_a_word(listing)))
        });
        let choice = |word: usize, byte: usize| -> [Shuffle; 2] {
            let of = |number: usize| {
                candidates.get(number).map_or(0, |moves| moves[word].to_le_bytes()[byte])
            };
            [from_fn(of), from_fn(|high| of(16 * high) ^ of(0))]
        };
        Self {
            planes: tables.iter().map(plane).collect(),
            weights: bytes.map(weigh).collect(),
            choices: from_fn(|word| from_fn(|byte| choice(word, byte))),
        }
    }

    /// Solves all whole blocks, and returns how many boards they held.
    #[target_feature(enable = "avx2")]
    pub fn solve<const BYTES: usize>(
        &self,
        listing: &Candidates<WORDS>,
        boards: &[u64],
        moves: &mut [u64],
        verdicts: &mut [Verdict],
    ) -> usize {
        let (blocks, _) = boards.as_chunks::<BOARDS>();
        let outputs =
            moves.chunks_exact_mut(BOARDS * WORDS).zip(verdicts.as_chunks_mut::<BOARDS>().0);
        let per_goal = listing.per_goal();
        for (&block, (moves, verdicts)) in blocks.iter().zip(outputs) {
            let board = interleave(interleave(interleave(interleave(cast(block)))));
            let board = &board[..BYTES];
            let mut first = [[_mm256_setzero_si256(); BYTES]; WORDS];
            first[0] = look_up(&self.planes[0], board);
            if let Some(second) = first.get_mut(1) {
                [second[0]] = look_up(&self.planes[1], board);
            }
            let barred =
                if listing.checks == 0 { [splat(0); 2] } else { self.barred_goals(listing, board) };
            let number = self.lightest(per_goal, &first, barred);
            let impossible = _mm256_and_si256(barred[0], barred[1]);

            let number_nibbles = split(number);
            for (word, (first, choices)) in first.iter().zip(&self.choices).enumerate() {
                let mut bytes = [_mm256_setzero_si256(); 8];
                for ((byte, &first), choice) in bytes.iter_mut().zip(first).zip(choices) {
                    *byte = _mm256_xor_si256(first, shuffle(&choice[0], number_nibbles[0]));
                }
                if listing.candidates.len() > 16 || listing.checks > 0 {
                    for (byte, choice) in bytes[..BYTES].iter_mut().zip(choices) {
                        let whole = _mm256_xor_si256(*byte, shuffle(&choice[1], number_nibbles[1]));
                        *byte = _mm256_andnot_si256(impossible, whole);
                    }
                }
                let words: [u64; BOARDS] = cast(interleave(interleave(interleave(bytes))));
                for (moves, value) in moves.as_chunks_mut::<WORDS>().0.iter_mut().zip(words) {
                    moves[word] = value;
                }
            }

            let goal = _mm256_min_epu8(_mm256_and_si256(number, splat(per_goal as u8)), splat(1));
            let verdict = _mm256_blendv_epi8(goal, splat(cast(Verdict::IMPOSSIBLE)), impossible);
            // The interleavings deal pairs of boards to the two halves of a vector in turn.
            let [low, high]: [__m128i; 2] = cast(verdict);
            *verdicts = cast([_mm_unpacklo_epi16(low, high), _mm_unpackhi_epi16(low, high)]);
        }
        blocks.len() * BOARDS
    }

    /// For each of two goals, all ones where a board cannot reach it.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn barred_goals(&self, listing: &Candidates<WORDS>, board: &[__m256i]) -> [__m256i; 2] {
        let zero = _mm256_setzero_si256();
        let mut barred = [zero, if listing.goal_checks.len() == 2 { zero } else { splat(255) }];
        let plane = &self.planes[WORDS];
        let checks: &[__m256i] = if listing.checks <= 8 {
            &look_up::<1>(plane, board)
        } else {
            &look_up::<8>(plane, board)
        };
        for (barred, goal) in barred.iter_mut().zip(&listing.goal_checks) {
            let mut differs = zero;
            for (&checks, wanted) in checks.iter().zip(goal.to_le_bytes()) {
                differs = _mm256_or_si256(differs, _mm256_xor_si256(checks, splat(wanted)));
            }
            *barred = _mm256_xor_si256(_mm256_cmpeq_epi8(differs, zero), splat(255));
        }
        barred
    }

    /// The number of each board's first lightest candidate.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn lightest<const BYTES: usize>(
        &self,
        per_goal: usize,
        first: &[[__m256i; BYTES]; WORDS],
        barred: [__m256i; 2],
    ) -> __m256i {
        let mut nibbles = [[[_mm256_setzero_si256(); 2]; BYTES]; WORDS];
        let nibbles = nibbles.as_flattened_mut();
        for (nibbles, &byte) in nibbles.iter_mut().zip(first.as_flattened()) {
            *nibbles = split(byte);
        }
        let level = splat(LEVEL);
        let (mut least, mut chosen) = (_mm256_or_si256(level, barred[0]), splat(0));
        for (number, weights) in (1..).zip(self.weights.chunks_exact(move_bytes(WORDS, BYTES))) {
            let mut weight = level;
            for (shuffles, nibbles) in weights.iter().zip(&*nibbles) {
                let both = _mm256_add_epi8(
                    shuffle(&shuffles[0], nibbles[0]),
                    shuffle(&shuffles[1], nibbles[1]),
                );
                weight = _mm256_add_epi8(weight, both);
            }
            let lower = _mm256_min_epu8(
                least,
                _mm256_or_si256(weight, if number < per_goal { barred[0] } else { barred[1] }),
            );
            chosen =
                _mm256_blendv_epi8(splat(number as u8), chosen, _mm256_cmpeq_epi8(lower, least));
            least = lower;
        }
        chosen
    }
}

/// The first `BYTES` bytes of the lookup. On its own it has all the registers for its sums.
#[inline(never)]
#[target_feature(enable = "avx2")]
fn look_up<const BYTES: usize>(plane: &Plane, board: &[__m256i]) -> [__m256i; BYTES] {
    let mut sums = [_mm256_setzero_si256(); BYTES];
    for (&byte, planes) in board.iter().zip(plane.as_chunks::<2>().0) {
        for (nibble, shuffles) in split(byte).into_iter().zip(planes) {
            for (sum, table) in sums.iter_mut().zip(shuffles) {
                *sum = _mm256_xor_si256(*sum, shuffle(table, nibble));
            }
        }
    }
    sums
}

/// A perfect shuffle of 128 bytes in each half. Four turn boards into bytes; three more turn them back.
#[inline]
#[target_feature(enable = "avx2")]
fn interleave(rows: [__m256i; 8]) -> [__m256i; 8] {
    let mut out = rows;
    for at in 0..4 {
        out[2 * at] = _mm256_unpacklo_epi8(rows[at], rows[at + 4]);
        out[2 * at + 1] = _mm256_unpackhi_epi8(rows[at], rows[at + 4]);
    }
    out
}

#[inline]
#[target_feature(enable = "avx2")]
fn split(bytes: __m256i) -> [__m256i; 2] {
    [_mm256_and_si256(bytes, splat(15)), _mm256_and_si256(_mm256_srli_epi16::<4>(bytes), splat(15))]
}

#[inline]
#[target_feature(enable = "avx2")]
fn shuffle(table: &Shuffle, nibbles: __m256i) -> __m256i {
    _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(cast(*table)), nibbles)
}

#[inline]
#[target_feature(enable = "avx2")]
fn splat(byte: u8) -> __m256i {
    _mm256_set1_epi8(byte as i8)
}
