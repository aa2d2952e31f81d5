//! Judges somebody's answer to one data set.
//!
//! Whether the moves solve the board is decided by making them, on the definition alone. The table
//! only supplies the minimum.

use crate::puzzle::effects::Effects;
use crate::solve::{Engine, Verdict};
use crate::text::read::answers::Claim;
use crate::wording::counted;

pub struct Checker<'a> {
    engine: &'a Engine,
    effects: Effects,
    goals: Vec<Vec<u64>>,
    /// By a move's number, which counts from 1.
    is_move: Vec<bool>,
    /// For a board of one word and few moves: each number's effect, or 0 if it is no move.
    by_number: Option<Box<[u64; 256]>>,
    board: Vec<u64>,
}

pub enum Finding {
    Right,
    Wrong(String),
    /// The moves solve the board, but the time limit left its minimum unproved.
    Undecided,
}

impl<'a> Checker<'a> {
    pub fn new(engine: &'a Engine) -> Self {
        let puzzle = engine.puzzle();
        let is_move = (0..puzzle.move_slots()).map(|slot| puzzle.is_move(slot));
        let effects = Effects::new(puzzle);
        Self {
            engine,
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

    /// `cause` says what is wrong with the data set.
    pub fn bad_data_set(claim: Claim, cause: impl FnOnce() -> String) -> Finding {
        match claim {
            Claim::Nonsens => Finding::Right,
            _ => Finding::Wrong(format!("should be NONSENS: {}", cause())),
        }
    }

    /// `verdict` and `fewest` are the solver's own result for the board.
    #[inline(always)]
    pub fn board(
        &mut self,
        claim: Claim,
        board: &[u64],
        verdict: Verdict,
        fewest: usize,
    ) -> Finding {
        let is_impossible = verdict == Verdict::IMPOSSIBLE;
        Finding::Wrong(match claim {
            Claim::Malformed(cause) => format!("malformed: {cause}"),
            Claim::Nonsens => "wrong NONSENS: the data set is a valid board".to_owned(),
            Claim::Impossible if is_impossible => return Finding::Right,
            Claim::Impossible => {
                format!("wrong IMPOSSIBLE: the board can be solved in {}", counted(fewest, "move"))
            }
            Claim::Moves { count, moves } if usize::from(count) != moves.len() => {
                format!(
                    "wrong count: it says {}, but lists {}",
                    shown(count),
                    counted(moves.len(), "move")
                )
            }
            Claim::Moves { moves, .. } => match self.replay(board, moves) {
                Err(number) => format!("no such move: {}", shown(number)),
                Ok(false) if is_impossible => {
                    "not solved: the answer should be IMPOSSIBLE".to_owned()
                }
                Ok(false) => "not solved: the moves do not reach a goal".to_owned(),
                Ok(true) if moves.len() > fewest && !is_impossible => {
                    format!("not minimal: {}, where {fewest} will do", counted(moves.len(), "move"))
                }
                Ok(true) if moves.len() == fewest && verdict.is_proved() => return Finding::Right,
                Ok(true) if verdict.is_proved() || is_impossible => {
                    "better than the table allows, so the table is wrong; run solver verify"
                        .to_owned()
                }
                Ok(true) => return Finding::Undecided,
            },
        })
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
        self.engine.backend.run(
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

fn shown(number: u16) -> String {
    if number == u16::MAX { format!("{number} or more") } else { number.to_string() }
}
