//! A valid puzzle, and what its moves do to a board.

use std::sync::Arc;

use super::index_set::IndexSet;
use super::parts::{Extras, Goal, Moves};
use super::prices::Prices;
use super::rule::Rule;
use super::symbols::Symbols;
use super::turns::Turns;
use crate::error::Error;
use crate::packing::Packing;

/// A toggle puzzle: a grid of squares, their colours, the moves and the goal. It is always valid.
///
/// Squares are numbered from 1, row by row. A *board* is a slice with each square's colour in that
/// order, and 0 at holes. A move takes each of its squares to the next colour, and the last
/// colour to the first, unless the puzzle [stops](Self::stops) there.
///
/// ```
/// use pionki_core::{Puzzle, Rule};
///
/// let puzzle = Puzzle::builder(3, 3).rule(Rule::Plus).build()?;
/// let mut board = [0; 9];
/// puzzle.apply(&mut board, &[5])?;
/// assert_eq!(board, [0, 1, 0, 1, 1, 1, 0, 1, 0]);
/// assert!(!puzzle.is_solved(&board));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    pub(crate) name: Arc<str>,
    pub(crate) rows: u32,
    pub(crate) cols: u32,
    pub(crate) symbols: Symbols,
    pub(crate) goal: Goal,
    pub(crate) moves: Moves,
    pub(crate) wrap: bool,
    pub(crate) holes: IndexSet,
    pub(crate) strict: bool,
    pub(crate) extras: Extras,
}

impl Puzzle {
    /// The name that messages use.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The board's height.
    pub fn rows(&self) -> usize {
        self.rows as usize
    }

    /// The board's width.
    pub fn cols(&self) -> usize {
        self.cols as usize
    }

    /// The length of a board: rows times columns, holes included.
    pub fn squares(&self) -> usize {
        self.rows() * self.cols()
    }

    /// How many colours there are, from 2 to 16.
    pub fn colours(&self) -> u8 {
        self.symbols.len() as u8
    }

    /// The character that stands for each colour, from colour 0 on. Where the symbols are
    /// [words](Self::words), these are the digits `0` to `9` and then `a` to `f`.
    pub fn symbols(&self) -> &str {
        self.symbols.chars()
    }

    /// The symbol of each colour, be it a character or a word.
    pub fn words(&self) -> &[String] {
        self.symbols.each()
    }

    /// What counts as solved.
    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    /// The rule, if the moves were given by one.
    pub fn rule(&self) -> Option<Rule> {
        match self.moves {
            Moves::Rule(rule) => Some(rule),
            _ => None,
        }
    }

    /// The steps down and right, if the moves were given as offsets.
    pub fn offsets(&self) -> Option<&[(i32, i32)]> {
        match &self.moves {
            Moves::Offsets(offsets) => Some(offsets),
            _ => None,
        }
    }

    /// Whether opposite edges are joined.
    pub fn wraps(&self) -> bool {
        self.wrap
    }

    /// Whether boards are read strictly unless the user says otherwise.
    pub fn is_strict(&self) -> bool {
        self.strict
    }

    /// The numbers of the squares that do not exist, rising.
    pub fn holes(&self) -> impl ExactSizeIterator<Item = usize> {
        self.holes.numbers()
    }

    /// The numbers of the squares whose colour does not matter to the goal, rising.
    pub fn any_colour(&self) -> impl ExactSizeIterator<Item = usize> {
        self.extras.any_colour.numbers()
    }

    /// Whether a move exists only where all of it lies on the board.
    pub fn must_fit(&self) -> bool {
        self.extras.fit
    }

    /// The numbers of the moves that may not be made, rising.
    pub fn locked(&self) -> impl ExactSizeIterator<Item = usize> {
        self.extras.locked.numbers()
    }

    /// The cost of move 1, move 2 and so on, unless all cost 1.
    pub fn costs(&self) -> Option<&[u16]> {
        self.extras.costs.as_deref()
    }

    /// How the steps of a move are counted.
    pub fn turns(&self) -> Turns {
        self.extras.turns
    }

    /// Whether each move can be shown on the square of its own number.
    pub fn has_moves_on_squares(&self) -> bool {
        match &self.moves {
            Moves::Listed(moves) => {
                let is_on =
                    |slot: usize| moves.get(slot).contains(&(slot as u32)) || !self.is_move(slot);
                moves.len() == self.squares() && (0..moves.len()).all(is_on)
            }
            moves => *moves != Moves::Rule(Rule::Lines),
        }
    }

    /// The numbers of the moves that can be made, rising. Under a rule or offsets, a move has its square's number.
    pub fn moves(&self) -> impl Iterator<Item = usize> {
        self.real_moves().map(|slot| slot + 1)
    }

    /// How many numbers the moves take up, counting those that cannot be made. A list of how
    /// often to make each move has this length.
    pub fn move_slots(&self) -> usize {
        match &self.moves {
            Moves::Listed(moves) => moves.len(),
            Moves::Rule(Rule::Lines) => self.rows() + self.cols(),
            _ => self.squares(),
        }
    }

    /// The squares that a move advances, each as often as it advances; `None` if there is no
    /// such move.
    pub fn squares_of(&self, number: usize) -> Option<Vec<usize>> {
        let slot = self.slot_of(number)?;
        Some(self.whole_reach(slot).into_iter().map(|square| square as usize + 1).collect())
    }

    /// Calls `each` with what [`Puzzle::squares_of`] gives, but for the squares of [any
    /// colour](Self::any_colour). These are the entries of the matrix that a table is made from.
    pub fn for_squares_of(&self, number: usize, mut each: impl FnMut(usize)) {
        let Some(slot) = self.slot_of(number) else { return };
        let mut all =
            |squares: &[u32]| squares.iter().for_each(|&square| each(square as usize + 1));
        match &self.moves {
            Moves::Listed(moves) if self.extras.any_colour.is_empty() => all(moves.get(slot)),
            _ => all(&self.reach(slot)),
        }
    }

    /// Whether the board is a goal.
    pub fn is_solved(&self, board: &[u8]) -> bool {
        let mut board = board.to_vec();
        for &square in self.extras.any_colour.iter() {
            board.get_mut(square as usize).into_iter().for_each(|colour| *colour = 0);
        }
        self.goal_colours().into_iter().any(|colour| self.goal_board(colour) == board)
    }

    pub(crate) fn check_board(&self, board: &[u8]) -> Result<(), Error> {
        let squares = self.squares();
        if board.len() != squares {
            return Err(Error::board(format!(
                "the board has {} squares, not {squares}",
                board.len()
            )));
        }
        let colours = self.colours();
        // The maximum takes no branch for each square, and nearly every board is good.
        let too_high = (board.iter().fold(0, |most, &colour| colour.max(most)) >= colours)
            .then(|| board.iter().position(|&colour| colour >= colours));
        let lit_hole =
            || self.holes.iter().map(|&hole| hole as usize).find(|&hole| board[hole] > 0);
        let past_period = || board.iter().zip(self.periods()?).position(|(own, end)| own >= end);
        match too_high.flatten().or_else(lit_hole).or_else(past_period) {
            Some(at) => {
                Err(Error::board(format!("square {} cannot have colour {}", at + 1, board[at])))
            }
            None => Ok(()),
        }
    }

    pub(crate) fn slot_of(&self, number: usize) -> Option<usize> {
        number.checked_sub(1).filter(|&slot| self.is_move(slot))
    }

    pub(crate) fn is_hole(&self, square: usize) -> bool {
        self.holes.has(square)
    }

    /// The set of squares that are not holes.
    pub(crate) fn real_squares(&self) -> Vec<u64> {
        let mut set = crate::bits::all(self.squares());
        self.holes.remove_from(&mut set);
        set
    }

    /// Whether a hole takes the move of its own number away.
    fn lacks_moves_at_holes(&self) -> bool {
        !matches!(self.moves, Moves::Listed(_) | Moves::Rule(Rule::Lines))
    }

    pub(crate) fn is_move(&self, slot: usize) -> bool {
        slot < self.move_slots()
            && !(self.lacks_moves_at_holes() && self.is_hole(slot))
            && !self.extras.missing.has(slot)
    }

    /// The set of the slots whose moves can be made.
    pub(crate) fn move_set(&self) -> Vec<u64> {
        let mut set = crate::bits::all(self.move_slots());
        if self.lacks_moves_at_holes() {
            self.holes.remove_from(&mut set);
        }
        self.extras.missing.remove_from(&mut set);
        set
    }

    /// How many moves can be made.
    pub(crate) fn move_count(&self) -> usize {
        let holes = if self.lacks_moves_at_holes() { self.holes.len() } else { 0 };
        self.move_slots() - holes - self.extras.missing.len()
    }

    pub(crate) fn real_moves(&self) -> impl Iterator<Item = usize> {
        (0..self.move_slots()).filter(|&slot| self.is_move(slot))
    }

    pub(crate) fn board_packing(&self) -> Packing {
        Packing { len: self.squares(), colours: self.colours() }
    }

    pub(crate) fn move_packing(&self) -> Packing {
        Packing { len: self.move_slots(), colours: self.colours() }
    }

    pub(crate) fn prices(&self) -> Prices {
        Prices::new(self.move_packing(), self.costs(), self.extras.turns)
    }

    /// What it costs to make a move by exactly these steps, whether or not a cheaper way does the same.
    pub(crate) fn cost_of(&self, slot: usize, steps: i16) -> usize {
        let times = if self.turns() == Turns::Any {
            (steps != 0).into()
        } else {
            usize::from(steps.unsigned_abs())
        };
        times * self.costs().and_then(|costs| costs.get(slot)).map_or(1, |&cost| cost.into())
    }

    pub(crate) fn takes_any_colour(&self, square: usize) -> bool {
        self.extras.any_colour.has(square)
    }

    /// Gives packed boards colour 0 wherever any colour will do.
    pub(crate) fn clear_any_colour(&self, boards: &mut [u64]) {
        let packing = self.board_packing();
        for board in boards.chunks_exact_mut(packing.words()) {
            for square in self.extras.any_colour.iter().map(|&square| square as usize) {
                packing.advance(board, square, packing.colours - packing.get(board, square));
            }
        }
    }

    /// The colour of each goal in order of preference, or `None` for a picture.
    pub(crate) fn goal_colours(&self) -> Vec<Option<u8>> {
        match self.goal {
            Goal::Uniform => (0..self.shared_colours()).map(Some).collect(),
            Goal::Colour(colour) => vec![Some(colour)],
            Goal::Picture(_) => vec![None],
        }
    }

    /// How many colours all the squares have that a goal asks about.
    fn shared_colours(&self) -> u8 {
        let periods = self.periods().unwrap_or_default().iter().enumerate();
        let asked = periods.filter(|&(at, _)| !self.is_hole(at) && !self.takes_any_colour(at));
        asked.fold(self.colours(), |least, (_, &period)| least.min(period))
    }

    /// The goal that is all of one colour, or for `None` the picture. It is 0 where any colour will do.
    pub(crate) fn goal_board(&self, colour: Option<u8>) -> Vec<u8> {
        let mut board = match &self.goal {
            Goal::Picture(picture) => picture.clone(),
            _ => vec![colour.unwrap_or(0); self.squares()],
        };
        self.holes
            .iter()
            .chain(self.extras.any_colour.iter())
            .for_each(|&at| board[at as usize] = 0);
        board
    }

    /// Each goal as a packed board, in order of preference.
    pub(crate) fn goals(&self) -> Vec<Vec<u64>> {
        let packed = |colour| self.board_packing().pack(&self.goal_board(colour));
        self.goal_colours().into_iter().map(packed).collect()
    }
}
