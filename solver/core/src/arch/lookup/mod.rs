//! Solves two-colour boards of one word, whose solutions are few enough to list.

#[cfg(target_arch = "x86_64")]
mod avx2;

use super::Backend;
use crate::solve::Verdict;
use crate::table::Section;

/// One word of the lookup, for each value of each byte of a board.
pub type ByteTable = [[u64; 256]; 8];

/// XOR-linear maps of a word, by one lookup a byte.
#[inline(always)]
pub fn by_bytes<const BYTES: usize>(table: &ByteTable, bytes: [u8; BYTES]) -> u64 {
    table.iter().zip(bytes).fold(0, |sum, (table, byte)| sum ^ table[usize::from(byte)])
}

/// The byte table of the map that takes bit `i` to `image(i)`.
pub fn byte_table(image: impl Fn(usize) -> u64) -> Box<ByteTable> {
    let mut table = Box::new([[0; 256]; 8]);
    for (byte, entries) in table.iter_mut().enumerate() {
        for value in 1..256usize {
            entries[value] =
                entries[value & (value - 1)] ^ image(8 * byte + value.trailing_zeros() as usize);
        }
    }
    table
}

/// What to look up and what to try. `WORDS` words hold a set of moves.
pub struct Candidates<const WORDS: usize> {
    /// `WORDS` byte tables of moves, then one of checks if there are any.
    pub byte_tables: Section<u64>,
    pub squares: usize,
    pub moves: usize,
    pub checks: usize,
    /// The checks of each goal; one or two.
    pub goal_checks: Vec<u64>,
    /// What to add to a board's looked-up moves to get each solution: for each goal in turn, its
    /// own moves plus each kernel vector. Candidate `i ^ j` is the XOR of candidates `i`, `j` and 0.
    pub candidates: Vec<[u64; WORDS]>,
}

pub struct WordLookup<const WORDS: usize> {
    listing: Candidates<WORDS>,
    #[cfg(target_arch = "x86_64")]
    nibbles: std::sync::OnceLock<avx2::Nibbles<WORDS>>,
}

/// A candidate's number must fit a byte.
pub const MAX_CANDIDATES: usize = 256;

impl<const WORDS: usize> WordLookup<WORDS> {
    pub fn new(listing: Candidates<WORDS>) -> Self {
        Self {
            listing,
            #[cfg(target_arch = "x86_64")]
            nibbles: std::sync::OnceLock::new(),
        }
    }

    /// Gives each board its first lightest candidate, or no moves if it is impossible.
    pub fn solve(
        &self,
        backend: Backend,
        boards: &[u64],
        moves: &mut [u64],
        verdicts: &mut [Verdict],
    ) {
        let done = match backend {
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2(_) if boards.len() >= avx2::BOARDS => {
                let nibbles = self.nibbles.get_or_init(|| avx2::Nibbles::new(&self.listing));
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
            || self.listing.solve(&boards[done..], moves, &mut verdicts[done..]),
        );
    }
}

impl<const WORDS: usize> Candidates<WORDS> {
    fn tables(&self) -> &[ByteTable] {
        bytemuck::cast_slice(&self.byte_tables)
    }

    fn per_goal(&self) -> usize {
        self.candidates.len() / self.goal_checks.len()
    }

    #[inline(always)]
    fn solve(&self, boards: &[u64], moves: &mut [[u64; WORDS]], verdicts: &mut [Verdict]) {
        let (tables, per_goal) = (self.tables(), self.per_goal());
        for ((&board, moves), verdict) in boards.iter().zip(moves).zip(verdicts) {
            let first: [u64; WORDS] =
                std::array::from_fn(|word| by_bytes(&tables[word], board.to_le_bytes()));
            let checks = tables.get(WORDS).map_or(0, |table| by_bytes(table, board.to_le_bytes()));
            let solution = |number: usize| -> [u64; WORDS] {
                std::array::from_fn(|word| first[word] ^ self.candidates[number][word])
            };
            // The weight above the number, so that one `min` also settles ties.
            let mut best = usize::MAX;
            for (goal, _) in
                self.goal_checks.iter().enumerate().filter(|(_, goal)| **goal == checks)
            {
                for number in goal * per_goal..(goal + 1) * per_goal {
                    best =
                        best.min(crate::bits::weight(&solution(number)) * MAX_CANDIDATES + number);
                }
            }
            let number = best % MAX_CANDIDATES;
            (*moves, *verdict) = match best {
                usize::MAX => ([0; WORDS], Verdict::IMPOSSIBLE),
                _ => (solution(number), Verdict::proved(usize::from(number >= per_goal))),
            };
        }
    }
}
