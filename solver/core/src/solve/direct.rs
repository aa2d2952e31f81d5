//! Solving straight from a table, for callers who need no options.

use super::outcome::{Outcome, Solution};
use super::solver::Solver;
use super::table::Table;
use crate::error::{Error, ErrorKind};
use crate::verdict::Verdict;

impl Table {
    /// Finds a shortest solution, or `None` if the board is impossible.
    ///
    /// `board` holds each square's colour, row by row, with 0 at holes. A long search runs on
    /// rayon's current thread pool. A [`Solver`] also gives proofs, and takes a time limit.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Board`] if the board does not fit the puzzle, and [`ErrorKind::Limit`] if the
    /// table is [past the search limit](Table::is_past_search_limit) and the board outruns its
    /// budget.
    ///
    /// ```
    /// // All black, but for a white second row.
    /// let mut board = [1; 64];
    /// board[8..16].fill(0);
    ///
    /// let solution = pionki_core::Table::pio().solve(&board)?.expect("PIO boards are all solvable");
    /// assert_eq!(solution.moves().len(), 26);
    /// assert_eq!(solution.moves()[..4], [2, 3, 6, 7]);
    /// # Ok::<(), pionki_core::Error>(())
    /// ```
    pub fn solve(&self, board: &[u8]) -> Result<Option<Solution>, Error> {
        match Solver::new(self).solve(board)? {
            Outcome::Minimal(solution) => Ok(Some(solution)),
            Outcome::Impossible(_) => Ok(None),
            Outcome::BestFound { solution, at_least } => {
                Err(unproved(format!("the board needs {at_least} to {} moves", solution.count())))
            }
        }
    }

    /// Solves many two-colour boards, which is far quicker than one at a time.
    ///
    /// A board is `ceil(squares / 64)` words, in which bit `i` is the colour of square `i + 1`.
    /// The boards are taken in turn on the calling thread; to use more threads, give each its own
    /// slice.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Board`] if the puzzle has more than two colours, the last board is partial,
    /// or a bit is set at a hole or past the last square. [`ErrorKind::Limit`] as for
    /// [`Table::solve`].
    ///
    /// ```
    /// // All white; and what one move on square 1 makes of it.
    /// let boards = [0, 1 << 1 | 1 << 8 | 1 << 9];
    ///
    /// let solutions = pionki_core::Table::pio().solve_packed(&boards)?;
    /// let moves: Vec<_> = solutions.iter().collect();
    /// assert_eq!(moves, [Some(&[0][..]), Some(&[1][..])]);
    /// # Ok::<(), pionki_core::Error>(())
    /// ```
    pub fn solve_packed(&self, boards: &[u64]) -> Result<PackedSolutions, Error> {
        let count = boards.len() / self.puzzle().board_packing().words();
        let words = self.puzzle().move_packing().words();
        let (mut moves, mut verdicts) = (vec![0; count * words], vec![Verdict::default(); count]);
        Solver::new(self).solve_packed(boards, &mut moves, &mut verdicts)?;
        match verdicts.iter().position(|verdict| !verdict.is_minimal() && !verdict.is_impossible())
        {
            None => Ok(PackedSolutions { words, moves, verdicts }),
            Some(board) => Err(unproved(format!("board {} is too hard", board + 1))),
        }
    }
}

fn unproved(what: String) -> Error {
    Error::new(ErrorKind::Limit, format!("{what}: its minimum was not proved within the budget"))
}

/// A shortest solution for each board given to [`Table::solve_packed`].
#[derive(Clone, Debug)]
pub struct PackedSolutions {
    words: usize,
    moves: Vec<u64>,
    verdicts: Vec<Verdict>,
}

impl PackedSolutions {
    /// Each board's moves, in which bit `i` is move `i + 1`, or `None` if the board is impossible.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Option<&[u64]>> {
        let moves = self.moves.chunks_exact(self.words);
        moves.zip(&self.verdicts).map(|(moves, verdict)| verdict.is_minimal().then_some(moves))
    }
}
