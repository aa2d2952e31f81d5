//! Solves two-colour boards of one word, whose solutions are few enough to list.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;

use super::Backend;
use crate::verdict::Verdict;
pub use portable::{ByteTable, Candidates, MAX_CANDIDATES, MAX_MOVES, by_bytes, byte_table};

pub struct WordLookup<const WORDS: usize> {
    listing: Candidates<WORDS>,
    #[cfg(target_arch = "x86_64")]
    nibbles: std::sync::OnceLock<avx2::Nibbles<WORDS>>,
}

impl<const WORDS: usize> WordLookup<WORDS> {
    pub fn new(listing: Candidates<WORDS>) -> Self {
        Self {
            listing,
            #[cfg(target_arch = "x86_64")]
            nibbles: std::sync::OnceLock::new(),
        }
    }

    /// Gives each board its first lightest candidate, or no moves if it is impossible.
    /// `tables` are `WORDS` of moves, then one of checks if there are any, and never change.
    pub fn solve(
        &self,
        backend: Backend,
        tables: &[ByteTable],
        boards: &[u64],
        moves: &mut [u64],
        verdicts: &mut [Verdict],
    ) {
        let done = match backend {
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2(_) if boards.len() >= avx2::BOARDS => {
                let nibbles =
                    self.nibbles.get_or_init(|| avx2::Nibbles::new(&self.listing, tables));
                // SAFETY: the backend proves that the processor has AVX2.
                unsafe {
                    match avx2::bytes_a_word(&self.listing) {
                        4 => nibbles.solve::<4>(&self.listing, boards, moves, verdicts),
                        _ => nibbles.solve::<8>(&self.listing, boards, moves, verdicts),
                    }
                }
            }
            _ => 0,
        };
        let moves = &mut moves.as_chunks_mut().0[done..];
        backend.run(
            #[inline(always)]
            || self.listing.solve(tables, &boards[done..], moves, &mut verdicts[done..]),
        );
    }
}
