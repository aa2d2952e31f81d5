//! Judges somebody's answer to one data set.
//!
//! Whether the moves solve the board is decided by making them, on the definition alone. The table
//! only supplies the minimum.

use crate::error::Error;
use crate::puzzle::effects::Effects;
use crate::solve::{Answers, Outcome, Table};

/// What somebody answered for one data set.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Claim<'a> {
    /// That the data set is no board.
    Nonsens,
    /// That no moves solve the board.
    Impossible,
    /// A solution. Numbers too large for the type stand as its maximum.
    Moves {
        /// How many moves the answer says that it has.
        count: u16,
        /// Their numbers, in any order.
        moves: &'a [u16],
    },
    /// Text that is no answer.
    Malformed(Malformed),
}

/// Why text is no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Malformed {
    /// This word stands where a count should.
    #[error("{0:?} is not a count, NONSENS or IMPOSSIBLE")]
    Count(Box<str>),
    /// This word stands where a move should.
    #[error("{0:?} is not the number of a move")]
    Move(Box<str>),
    /// The count shares its line with other numbers.
    #[error("the count must stand alone on its line")]
    CountNotAlone,
}

/// How an answer was judged. All but the first two are faults.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Finding {
    /// The answer is right.
    Right,
    /// The moves solve the board and no shorter solution was found, but none is ruled out.
    Undecided,
    /// There is no answer.
    Missing,
    /// The answer cannot be read.
    Malformed(Malformed),
    /// It says `NONSENS` of a valid board.
    WrongNonsens,
    /// It takes a bad data set for a board.
    ShouldBeNonsens,
    /// It says `IMPOSSIBLE` of a board that can be solved.
    WrongImpossible {
        /// So many moves will do.
        fewest: usize,
    },
    /// It gives moves for an impossible board.
    ShouldBeImpossible,
    /// Its count is not the number of its moves.
    WrongCount {
        /// The count.
        said: u16,
        /// The number of moves.
        listed: usize,
    },
    /// This number names no move.
    NoSuchMove(u16),
    /// The moves do not reach a goal.
    NotSolved,
    /// They do, but fewer would.
    NotMinimal {
        /// The number of moves.
        listed: usize,
        /// So many moves will do.
        fewest: usize,
    },
    /// The moves do better than the table allows, so the table is wrong.
    TableIsWrong,
}

/// Judges answers. It replays their moves on the puzzle's definition, and takes only the minimum
/// from the solver.
///
/// ```
/// use pionki_core::{Checker, Claim, Finding, Solver, Table};
///
/// let table = Table::pio();
/// let board = [0; 64];
/// let own = Solver::new(&table).solve(&board)?;
///
/// let claim = Claim::Moves { count: 2, moves: &[7, 7] };
/// let finding = Checker::new(&table).check(&board, &own, claim)?;
/// assert_eq!(finding, Finding::NotMinimal { listed: 2, fewest: 0 });
/// # Ok::<(), pionki_core::Error>(())
/// ```
pub struct Checker {
    table: Table,
    effects: Effects,
    goals: Vec<Vec<u64>>,
    /// By a move's number, which counts from 1.
    is_move: Vec<bool>,
    /// For a board of one word and few moves: each number's effect, or 0 if it is no move.
    by_number: Option<Box<[u64; 256]>>,
    board: Vec<u64>,
}

impl Checker {
    /// A checker for the table's puzzle.
    pub fn new(table: &Table) -> Self {
        let (engine, puzzle) = (table.engine(), table.puzzle());
        let is_move = (0..puzzle.move_slots()).map(|slot| puzzle.is_move(slot));
        let effects = Effects::new(puzzle);
        Self {
            table: table.clone(),
            goals: puzzle.goals(),
            is_move: [false].into_iter().chain(is_move).collect(),
            by_number: effects.as_words().filter(|words| words.len() < 256).map(|words| {
                let slot =
                    |number: usize| number.checked_sub(1).filter(|&slot| puzzle.is_move(slot));
                Box::new(std::array::from_fn(|number| slot(number).map_or(0, |slot| words[slot])))
            }),
            board: engine.board.zeros(),
            effects,
        }
    }

    /// Judges a claim about a board, given the solver's `own` outcome for it.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Board`](crate::ErrorKind::Board) if the board does not fit the puzzle.
    pub fn check(&mut self, board: &[u8], own: &Outcome, claim: Claim) -> Result<Finding, Error> {
        self.table.puzzle().check_board(board)?;
        let bounds = match own {
            Outcome::Minimal(solution) => Some((solution.moves().len(), solution.moves().len())),
            Outcome::BestFound { solution, at_least } => Some((*at_least, solution.moves().len())),
            Outcome::Impossible(_) => None,
        };
        Ok(self.judge(&self.table.engine().board.pack(board), bounds, claim))
    }

    /// Judges a claim about a data set that is no board.
    pub fn check_nonsens(claim: &Claim) -> Finding {
        if *claim == Claim::Nonsens { Finding::Right } else { Finding::ShouldBeNonsens }
    }

    /// Whether the answers are for boards of this checker's puzzle.
    pub(crate) fn suits(&self, answers: &Answers) -> bool {
        answers.boards.packing == self.table.engine().board
    }

    #[inline(always)]
    pub(crate) fn check_one_of(&mut self, own: &Answers, index: usize, claim: Claim) -> Finding {
        let (verdict, count) = (own.verdicts[index], own.engine.moves.total(own.moves_of(index)));
        let bounds = match verdict.is_minimal() {
            true => Some((count, count)),
            false => own.at_least(index).map(|at_least| (at_least, count)),
        };
        self.judge(own.boards.get(index), bounds, claim)
    }

    /// `bounds` are the least and the most that the board's minimum can be, unless it is impossible.
    #[inline(always)]
    fn judge(&mut self, board: &[u64], bounds: Option<(usize, usize)>, claim: Claim) -> Finding {
        let moves = match claim {
            Claim::Moves { count, moves } if usize::from(count) == moves.len() => moves,
            Claim::Moves { count, moves } => {
                return Finding::WrongCount { said: count, listed: moves.len() };
            }
            Claim::Malformed(cause) => return Finding::Malformed(cause),
            Claim::Nonsens => return Finding::WrongNonsens,
            Claim::Impossible => {
                return bounds
                    .map_or(Finding::Right, |(_, fewest)| Finding::WrongImpossible { fewest });
            }
        };
        let listed = moves.len();
        match (self.replay(board, moves), bounds) {
            (Ok(true), Some((_, fewest))) if listed > fewest => {
                Finding::NotMinimal { listed, fewest }
            }
            (Ok(true), Some((at_least, _))) if listed == at_least => Finding::Right,
            (Ok(true), Some((at_least, _))) if listed > at_least => Finding::Undecided,
            (Ok(true), _) => Finding::TableIsWrong,
            (Ok(false), Some(_)) => Finding::NotSolved,
            (Ok(false), None) => Finding::ShouldBeImpossible,
            (Err(number), _) => Finding::NoSuchMove(number),
        }
    }

    /// Whether the moves lead to a goal; or a number that is no move.
    #[inline(always)]
    fn replay(&mut self, board: &[u64], moves: &[u16]) -> Result<bool, u16> {
        let is_move = |number: u16| self.is_move.get(usize::from(number)) == Some(&true);
        if let Some(by_number) = &self.by_number {
            let effect =
                |number: u16| by_number.get(usize::from(number)).filter(|effect| **effect != 0);
            if let Some(end) =
                moves.iter().try_fold(board[0], |board, &number| Some(board ^ effect(number)?))
            {
                return Ok(self
                    .goals
                    .iter()
                    .fold(false, |reached, goal| reached | (goal[0] == end)));
            }
        }
        if let Some(&number) = moves.iter().find(|&&number| !is_move(number)) {
            return Err(number);
        }
        self.board.copy_from_slice(board);
        self.table.engine().backend.run(
            #[inline(always)]
            || {
                for &number in moves {
                    self.effects.press(&mut self.board, usize::from(number) - 1);
                }
            },
        );
        Ok(self.goals.contains(&self.board))
    }
}
