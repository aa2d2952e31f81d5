//! Sweeps two-colour boards a word at a time, and several boards at once.
//!
//! Each board has a *lane*. A word of cells lies beside the same word of the other lanes, so one
//! vector instruction serves them all, whatever the shifts.

use super::Sweep;
use crate::arch::Backend;
use crate::bits;
use crate::puzzle::Puzzle;
use crate::table::Section;

/// So many lanes hide the wait for each word that has just been written, if they fit the first-level cache.
const MANY: usize = 32;
const MAX_WORDS_FOR_MANY: usize = 160;
/// So many fill a vector.
const FEW: usize = 8;
const MAX_WORDS_FOR_FEW: usize = 1 << 17;

/// A board's *image* is its first solution, and then the words of what that leaves unsolved.
pub struct WordSweep {
    sweep: Sweep,
    /// The rows of the core's map.
    map: Section<u64>,
    board_words: usize,
    moves: Vec<u64>,
    /// The words of a board that a chase changes.
    changed: Vec<usize>,
    /// Those that may stay unsolved, each with the squares that may.
    checks: Vec<(usize, u64)>,
}

/// The cells of `N` boards, with a spare word at each end.
struct Lanes<'a, const N: usize>(&'a mut [[u64; N]]);

impl WordSweep {
    /// `map` is the sweep's.
    pub fn new(puzzle: &Puzzle, sweep: &Sweep, map: Section<u64>) -> Self {
        Self {
            sweep: sweep.clone(),
            map,
            board_words: sweep.leftovers.len(),
            moves: puzzle.move_set(),
            changed: (0..sweep.leftovers.len()).filter(|&at| sweep.leftovers[at] != 0).collect(),
            checks: sweep.unread().into_iter().enumerate().filter(|&(_, set)| set != 0).collect(),
        }
    }

    pub fn move_words(&self) -> usize {
        self.moves.len()
    }

    pub fn image_words(&self) -> usize {
        self.moves.len() + self.checks.len()
    }

    /// The square that a bit after an image's moves stands for.
    pub fn square_of_check(&self, bit: usize) -> usize {
        64 * self.checks[bit / 64].0 + bit % 64
    }

    /// How many boards are best taken together.
    pub fn at_once(&self) -> usize {
        match self.board_words + self.moves.len() {
            ..=MAX_WORDS_FOR_MANY => MANY,
            ..=MAX_WORDS_FOR_FEW => FEW,
            _ => 1,
        }
    }

    /// Sets the images of up to [`WordSweep::at_once`] boards.
    pub fn look_up(
        &self,
        backend: Backend,
        boards: &[u64],
        images: &mut [u64],
        memory: &mut Vec<u64>,
    ) {
        backend.run_widest(
            #[inline(always)]
            || match boards.len() / self.board_words {
                1 => self.look_up_in::<1>(boards, images, memory),
                ..=FEW => self.look_up_in::<FEW>(boards, images, memory),
                _ => self.look_up_in::<MANY>(boards, images, memory),
            },
        )
    }

    /// The kernel's basis vectors, each a set of all moves.
    pub fn kernel(&self) -> Vec<u64> {
        let width = bits::words(self.sweep.core_moves.len()).max(1);
        let basis = &self.map[self.sweep.core_squares.len() * width..];
        let mut vectors = vec![0; basis.len() / width * self.moves.len()];
        let mut memory = Vec::new();
        for (basis, vectors) in
            basis.chunks(FEW * width).zip(vectors.chunks_mut(FEW * self.moves.len()))
        {
            let mut presses = vec![[0; FEW]; width];
            interleave(basis, &mut presses);
            let mut lanes = Lanes(self.room::<FEW>(&mut memory, 0));
            lanes.0.fill([0; FEW]);
            self.press_core(&mut lanes, &presses);
            self.chase(&mut lanes);
            self.store_moves(&lanes, vectors, self.moves.len());
        }
        vectors
    }

    /// The cells and so many words more, aligned for vectors.
    #[inline(always)]
    fn room<'a, const N: usize>(
        &self,
        memory: &'a mut Vec<u64>,
        more: usize,
    ) -> &'a mut [[u64; N]] {
        let len = N * (self.board_words + self.moves.len() + 2 + more);
        memory.resize(memory.len().max(len + 8), 0);
        let start = memory.as_ptr().addr().wrapping_neg() % 64 / 8;
        memory[start..][..len].as_chunks_mut().0
    }

    #[inline(always)]
    fn look_up_in<const N: usize>(
        &self,
        boards: &[u64],
        images: &mut [u64],
        memory: &mut Vec<u64>,
    ) {
        let width = bits::words(self.sweep.core_moves.len());
        let room = self.room::<N>(memory, width + self.changed.len());
        let (presses, room) = room.split_at_mut(width);
        let (saved, cells) = room.split_at_mut(self.changed.len());
        let mut lanes = Lanes(cells);
        let first_move = 1 + self.board_words;
        interleave(boards, &mut lanes.0[1..first_move]);
        for (saved, word) in saved.iter_mut().zip(&self.changed) {
            *saved = lanes.0[1 + word];
        }
        lanes.0[first_move..].fill([0; N]);
        self.chase(&mut lanes);

        presses.fill([0; N]);
        for (&square, row) in
            self.sweep.core_squares.iter().zip(self.map.chunks_exact(width.max(1)))
        {
            let mut is_lit = lanes.0[1 + square as usize / 64];
            for lane in &mut is_lit {
                *lane = (*lane >> (square % 64) & 1).wrapping_neg();
            }
            for (presses, word) in presses.iter_mut().zip(row) {
                for lane in 0..N {
                    presses[lane] ^= word & is_lit[lane];
                }
            }
        }

        for (saved, word) in saved.iter().zip(&self.changed) {
            lanes.0[1 + word] = *saved;
        }
        lanes.0[first_move..].fill([0; N]);
        self.press_core(&mut lanes, presses);
        self.chase(&mut lanes);
        self.store_moves(&lanes, images, self.image_words());
        for (lane, image) in images.chunks_exact_mut(self.image_words()).enumerate().take(N) {
            for (unsolved, &(word, set)) in image[self.moves.len()..].iter_mut().zip(&self.checks) {
                *unsolved = lanes.0[1 + word][lane] & set;
            }
        }
    }

    #[inline(always)]
    fn press_core<const N: usize>(&self, lanes: &mut Lanes<N>, presses: &[[u64; N]]) {
        let moves = &mut lanes.0[1 + self.board_words..];
        for (index, &slot) in self.sweep.core_moves.iter().enumerate() {
            let (own, presses) = (&mut moves[slot as usize / 64], presses[index / 64]);
            for lane in 0..N {
                own[lane] |= (presses[lane] >> (index % 64) & 1) << (slot % 64);
            }
        }
    }

    #[inline(always)]
    fn chase<const N: usize>(&self, lanes: &mut Lanes<N>) {
        for (runs, times) in self.sweep.chase.bands() {
            for line in 0..times {
                for run in runs {
                    let (target, source) = run.cells(line);
                    lanes.add(64 + target, 64 + source, run.len.into());
                }
            }
        }
    }

    /// Writes each lane's moves at the start of a row of this width.
    #[inline(always)]
    fn store_moves<const N: usize>(&self, lanes: &Lanes<N>, rows: &mut [u64], width: usize) {
        let cells = &lanes.0[1 + self.board_words..];
        for (lane, row) in rows.chunks_exact_mut(width).enumerate().take(N) {
            for ((word, cells), real) in row.iter_mut().zip(cells).zip(&self.moves) {
                *word = cells[lane] & real;
            }
        }
    }
}

/// Puts rows, each as long as `words`, in lanes. Spare lanes keep what they hold.
#[inline(always)]
fn interleave<const N: usize>(rows: &[u64], words: &mut [[u64; N]]) {
    for (lane, row) in rows.chunks_exact(words.len()).enumerate().take(N) {
        for (words, &word) in words.iter_mut().zip(row) {
            words[lane] = word;
        }
    }
}

impl<const N: usize> Lanes<'_, N> {
    /// Adds `len` bits from `source` on to those from `target` on.
    #[inline(always)]
    fn add(&mut self, target: usize, source: usize, len: usize) {
        let start = source - target % 64;
        let (first, last) = (target / 64, (target + len - 1) / 64);
        let shift = start % 64;
        let mut mask = u64::MAX << (target % 64);
        let mut low = self.0[start / 64];
        for word in first..last + 1 {
            if word == last {
                mask &= u64::MAX >> ((target + len).wrapping_neg() % 64);
            }
            let high = self.0[start / 64 + 1 + word - first];
            let own = &mut self.0[word];
            for lane in 0..N {
                own[lane] ^= (low[lane] >> shift | high[lane] << 1 << (63 - shift)) & mask;
            }
            low = high;
            mask = u64::MAX;
        }
    }
}
