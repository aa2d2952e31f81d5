//! Answers packed boards by lookup and search. It knows nothing of text.

mod general;
mod more_colours;
mod two_colours;

use std::time::Duration;

use bytemuck::{Pod, Zeroable};

use crate::arch::Backend;
use crate::arch::lookup::WordLookup;
use crate::packing::Packing;
use crate::progress::Progress;
use crate::puzzle::Puzzle;
use crate::table::{Algebra, TableFile};
use crate::{Error, ErrorKind, wording};
pub use general::Arithmetic;
use general::{General, Method};
pub use more_colours::MoreColours;
pub use two_colours::TwoColours;

/// The most search that one board may take without a time limit, in estimated seconds on one
/// core: about a minute on two.
pub const SEARCH_LIMIT: f64 = 120.0;

/// How a board came out, in one byte so that vector code can write it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Verdict(u8);

impl Verdict {
    pub const IMPOSSIBLE: Self = Self(0x80);
    const UNPROVED: u8 = 0x40;

    #[inline(always)]
    pub fn proved(goal: usize) -> Self {
        Self(goal as u8)
    }

    fn unproved(goal: usize) -> Self {
        Self(goal as u8 | Self::UNPROVED)
    }

    /// Whether the moves are a proved minimum.
    #[inline(always)]
    pub fn is_proved(self) -> bool {
        self.0 < Self::UNPROVED
    }

    /// Which of the puzzle's goals the moves reach; `None` if the board is impossible.
    #[inline(always)]
    pub fn goal(self) -> Option<usize> {
        (self != Self::IMPOSSIBLE).then_some(usize::from(self.0 & !Self::UNPROVED))
    }
}

/// The answers to a slice of boards. Reusing it makes solving free of allocation.
#[derive(Default)]
pub struct Solutions {
    /// A packed set of moves for each board; none are made on an impossible one.
    pub moves: Vec<u64>,
    pub verdicts: Vec<Verdict>,
    scratch: general::Scratch,
}

impl Solutions {
    /// The first board that is impossible, or whose moves are not a proved minimum.
    #[inline(always)]
    pub fn first_unproved(&self) -> Option<usize> {
        // There is rarely one, and asking that first takes no branch for each board.
        let worst = Verdict(self.verdicts.iter().fold(0, |worst, verdict| worst | verdict.0));
        if worst.is_proved() {
            None
        } else {
            self.verdicts.iter().position(|verdict| !verdict.is_proved())
        }
    }
}

pub struct Engine {
    pub table: TableFile,
    pub board: Packing,
    pub moves: Packing,
    pub backend: Backend,
    /// The most time for one board. Without it, every answer is proved.
    pub time_limit: Option<Duration>,
    /// The progress of a long search.
    pub progress: Progress,
    general: Box<dyn Method>,
    fast_path: FastPath,
}

/// A faster way to the same answers, which the table's shape may allow.
enum FastPath {
    None,
    OneWord(Box<WordLookup<1>>),
    TwoWords(Box<WordLookup<2>>),
}

impl Engine {
    pub fn new(table: TableFile) -> Self {
        let (puzzle, backend) = (&table.puzzle, Backend::detect());
        let (general, fast_path): (Box<dyn Method>, FastPath) = match &table.algebra {
            Algebra::TwoColours(rows) => {
                let arithmetic = TwoColours::new(puzzle, rows);
                let fast_path = match puzzle.move_packing().words() {
                    1 => arithmetic.word_lookup(puzzle).map(Box::new).map(FastPath::OneWord),
                    _ => arithmetic.word_lookup(puzzle).map(Box::new).map(FastPath::TwoWords),
                };
                (Box::new(General::new(puzzle, arithmetic)), fast_path.unwrap_or(FastPath::None))
            }
            Algebra::MoreColours(rows) => {
                (Box::new(General::new(puzzle, MoreColours::new(rows))), FastPath::None)
            }
        };
        let (board, moves) = (puzzle.board_packing(), puzzle.move_packing());
        Self {
            table,
            board,
            moves,
            backend,
            time_limit: None,
            progress: Progress::default(),
            general,
            fast_path,
        }
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.table.puzzle
    }

    /// The estimated seconds that a solvable board takes on one core. It depends on the table
    /// alone, so what is refused on one machine is refused on all.
    pub fn cost(&self) -> f64 {
        match self.fast_path {
            FastPath::None => self.general.cost(),
            _ => 20e-9,
        }
    }

    /// Refuses a puzzle whose boards would take too long, unless there is a time limit.
    pub fn check_cost(&self) -> Result<(), Error> {
        if self.cost() <= SEARCH_LIMIT || self.time_limit.is_some() {
            return Ok(());
        }
        let (name, time) = (&self.puzzle().name, wording::duration(self.cost()));
        let limit = wording::duration(SEARCH_LIMIT);
        let message = format!(
            "{name}: proving a minimum would take {time} a board on one core, and the limit is {limit}"
        );
        Err(Error::new(ErrorKind::Limit, message))
    }

    /// Solves packed boards, each of which must fit the puzzle. Call [`Engine::check_cost`] first.
    ///
    /// Among equally short solutions the earliest goal wins.
    pub fn solve(&self, boards: &[u64], out: &mut Solutions) {
        let count = boards.len() / self.board.words();
        out.moves.resize(count * self.moves.words(), 0);
        out.verdicts.resize(count, Verdict::IMPOSSIBLE);
        match &self.fast_path {
            FastPath::OneWord(lookup) => {
                lookup.solve(self.backend, boards, &mut out.moves, &mut out.verdicts)
            }
            FastPath::TwoWords(lookup) => {
                lookup.solve(self.backend, boards, &mut out.moves, &mut out.verdicts)
            }
            FastPath::None => self.general.solve(self, boards, out),
        }
    }

    /// Calls `each` with every goal that the board cannot reach, and the proof: a weight for each
    /// square such that no move changes the weighted sum, while board and goal differ in it.
    pub fn disprove(
        &self,
        board: &[u64],
        work: &mut Solutions,
        each: &mut dyn FnMut(usize, &[u8]),
    ) {
        self.general.disprove(self.backend, board, &mut work.scratch, each);
    }

    /// How many of the goals the board can reach.
    pub fn goals_within_reach(&self, board: &[u64]) -> usize {
        let mut goals = self.puzzle().goal_colours().len();
        self.disprove(board, &mut Solutions::default(), &mut |_, _| goals -= 1);
        goals
    }

    /// Some moves, not the fewest, from the first goal to each goal within its reach.
    pub fn links_between_goals(&self) -> Vec<Vec<u64>> {
        self.general.links_between_goals(self.moves)
    }

    /// Gives up the fast path, so that tests can compare it with the general way.
    pub fn without_fast_path(self) -> Self {
        Self { fast_path: FastPath::None, ..self }
    }
}
