//! The library's promised surface: a thin, checked layer over the engine.

use std::fmt;
use std::path::Path;

use crate::solve::{Engine, Solutions, Verdict};
use crate::table::TableFile;
use crate::{Error, ErrorKind};

/// A puzzle with its precomputed algebra, ready to solve boards.
///
/// Opening one validates it once; share it among threads by reference.
pub struct Table(Engine);

impl Table {
    /// The built-in table of the PIO task: 8x8, `B` is colour 0 and `C` is colour 1.
    pub fn pio() -> Self {
        Self(Engine::new(TableFile::pio()))
    }

    /// Memory-maps a file that `build-tables` wrote.
    ///
    /// The file must not be changed in place while the table is alive: answers could then be
    /// wrong, and cutting it short ends the process with a bus error. Replacing it by a rename,
    /// as `build-tables` does, is safe. For a file that others may write to, read it and call
    /// [`Table::from_bytes`].
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Io`] if the file cannot be read, and [`ErrorKind::Table`] if it is not a
    /// whole table of a version that this release knows.
    ///
    /// ```
    /// use pionki_core::{ErrorKind, Table};
    ///
    /// let error = Table::open("Cargo.toml").unwrap_err();
    /// assert_eq!(error.kind(), ErrorKind::Table);
    /// assert!(error.to_string().starts_with("Cargo.toml: not a Pionki table"));
    /// ```
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        TableFile::open(path.as_ref()).map(Engine::new).map(Self)
    }

    /// Copies a table from the bytes of its file.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Table`], as for [`Table::open`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        TableFile::from_bytes(bytes).map(Engine::new).map(Self)
    }

    /// The puzzle's name.
    pub fn name(&self) -> &str {
        &self.0.puzzle().name
    }

    /// The board's height.
    pub fn rows(&self) -> usize {
        self.0.puzzle().rows as usize
    }

    /// The board's width.
    pub fn cols(&self) -> usize {
        self.0.puzzle().cols as usize
    }

    /// The character that stands for each colour, from colour 0 on.
    pub fn symbols(&self) -> &str {
        &self.0.puzzle().symbols
    }

    /// Finds a shortest solution, or `None` if the board is impossible.
    ///
    /// `board` holds each square's colour, row by row, with 0 at holes. A long search runs on
    /// rayon's current thread pool.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Board`] if the board does not fit the puzzle, and [`ErrorKind::Limit`] if the
    /// puzzle's boards would each take more than about two minutes of one core.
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
        let (engine, puzzle) = (&self.0, self.0.puzzle());
        if board.len() != engine.board.len {
            return Err(misfit(format!(
                "the board has {} squares, not {}",
                board.len(),
                engine.board.len
            )));
        }
        for (square, &colour) in board.iter().enumerate() {
            if colour >= engine.board.colours || colour > 0 && puzzle.is_hole(square) {
                return Err(misfit(format!("square {} cannot have colour {colour}", square + 1)));
            }
        }
        let solved = self.solve_checked(&engine.board.pack(board))?;
        Ok(solved.verdicts[0].goal().map(|goal| Solution {
            moves: engine.moves.repeated(&solved.moves).map(|slot| slot + 1).collect(),
            colour: puzzle.goal_colours()[goal],
        }))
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
        let (engine, words) = (&self.0, self.0.board.words());
        if engine.board.colours != 2 {
            return Err(misfit(format!(
                "packed boards hold two colours, not {}",
                engine.board.colours
            )));
        }
        if !boards.len().is_multiple_of(words) {
            return Err(misfit(format!("the last board is partial: each takes {words} words")));
        }
        if let Some((board, bit)) =
            crate::bits::first_stray(boards, &engine.puzzle().real_squares())
        {
            return Err(misfit(format!("board {}: bit {bit} is set, but is no square", board + 1)));
        }
        let Solutions { moves, verdicts, .. } = self.solve_checked(boards)?;
        Ok(PackedSolutions { words: engine.moves.words(), moves, verdicts })
    }

    fn solve_checked(&self, boards: &[u64]) -> Result<Solutions, Error> {
        self.0.check_cost()?;
        let mut solved = Solutions::default();
        self.0.solve(boards, &mut solved);
        Ok(solved)
    }
}

fn misfit(message: String) -> Error {
    Error::new(ErrorKind::Board, message)
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Table").field("name", &self.name()).finish_non_exhaustive()
    }
}

/// A shortest way to solve one board, from [`Table::solve`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    moves: Vec<usize>,
    colour: Option<u8>,
}

impl Solution {
    /// The moves, numbered from 1, in rising order. A move made twice stands twice.
    pub fn moves(&self) -> &[usize] {
        &self.moves
    }

    /// The colour that the board ends in, or `None` if the puzzle's goal is a picture.
    pub fn colour(&self) -> Option<u8> {
        self.colour
    }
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
        moves.zip(&self.verdicts).map(|(moves, verdict)| verdict.is_proved().then_some(moves))
    }
}
