//! A puzzle with a board, as the page sends it and as the page shows it.

use anyhow::{Result, ensure};
use pionki::text::Notation;
use pionki::{Goal, Puzzle, Rule, Turns};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::presses::{Press, reversed, sequence_of};

/// Where order matters, the page tabulates at most so many boards, which takes a few seconds.
const MAX_ORDERED_BOARDS: f64 = (1 << 25) as f64;

/// What the page knows of a puzzle beyond its definition.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Look {
    /// Whether listed buttons stand below the board, even if they are as many as the squares.
    pub is_apart: bool,
    /// Whether the squares are hexagons, though the rule is not `hex`.
    pub is_hexagon: bool,
    /// `wrap` or `fit`, if the buttons were listed from a rule that had it.
    pub grid: String,
    /// The toy whose drawing it takes, and how a colour is drawn. Only the page looks at these.
    pub drawing: String,
    pub face: String,
}

#[derive(Serialize, Deserialize)]
struct Position {
    /// As [`Puzzle::to_json`] gives it.
    definition: String,
    board: Vec<u8>,
    label: String,
    look: Look,
}

#[derive(Clone, Deserialize)]
#[serde(try_from = "Position")]
pub struct Scene {
    pub puzzle: Puzzle,
    pub board: Vec<u8>,
    pub label: String,
    pub look: Look,
}

impl TryFrom<Position> for Scene {
    type Error = anyhow::Error;

    fn try_from(Position { definition, mut board, label, look }: Position) -> Result<Self> {
        let puzzle = Puzzle::from_json(&definition)?;
        check_size(&puzzle)?;
        puzzle.apply(&mut board, &[])?;
        Ok(Self { puzzle, board, label, look })
    }
}

impl Scene {
    /// A board that is solved.
    pub fn at_goal(puzzle: Puzzle) -> Self {
        let mut board = match puzzle.goal() {
            Goal::Picture(picture) => picture.clone(),
            Goal::Colour(colour) => vec![*colour; puzzle.squares()],
            _ => vec![0; puzzle.squares()],
        };
        puzzle.holes().for_each(|hole| board[hole - 1] = 0);
        Self { puzzle, board, label: String::new(), look: Look::default() }
    }

    pub fn after(mut self, presses: &[Press]) -> Result<Self> {
        self.puzzle.play(&mut self.board, &sequence_of(&self.puzzle, presses)?)?;
        Ok(self)
    }

    /// The scene from which these presses lead to this one.
    pub fn before(self, presses: &[Press]) -> Result<Self> {
        let mut free = self.puzzle.to_builder().turns(Turns::Both);
        if self.puzzle.only_on().is_some() {
            free = free.only_on(0..self.puzzle.colours());
        }
        let free = Self { puzzle: free.build()?, ..self.clone() };
        let earlier = Self { board: free.after(&Vec::from_iter(reversed(presses)))?.board, ..self };
        earlier.clone().after(presses)?;
        Ok(earlier)
    }

    /// Whether the page shows each button on the square of its own number.
    pub fn is_on_squares(&self) -> bool {
        fits_squares(&self.puzzle) && !(self.look.is_apart && is_listed(&self.puzzle))
    }

    pub fn is_hexagon(&self) -> bool {
        let rows = self.puzzle.rows();
        let cols = self.puzzle.cols();
        let outside = |index: &usize| is_outside_hexagon(cols, *index);
        let holes = self.puzzle.holes().map(|hole| hole - 1);
        let fits = || holes.filter(outside).eq((0..rows * cols).filter(outside));
        self.puzzle.rule() == Some(Rule::Hex)
            || self.look.is_hexagon && rows == cols && cols % 2 == 1 && fits()
    }

    /// The look without what makes no difference to this puzzle.
    pub fn plain_look(&self) -> Look {
        let Self { puzzle, look, .. } = self;
        Look {
            is_apart: !self.is_on_squares() && fits_squares(puzzle),
            is_hexagon: self.is_hexagon() && puzzle.rule() != Some(Rule::Hex),
            grid: if is_listed(puzzle) { look.grid.clone() } else { String::new() },
            ..look.clone()
        }
    }

    /// Where order matters, the steps that may not be made on this board. A step back is negative.
    fn forbidden(&self) -> Vec<i64> {
        let numbers = self.puzzle.moves().filter(|_| self.puzzle.is_ordered());
        let steps = numbers.flat_map(|number| [number as i64, -(number as i64)]);
        steps.filter(|&step| self.puzzle.play(&mut self.board.clone(), &[step]).is_err()).collect()
    }

    pub fn to_json(&self) -> Result<Value> {
        check_size(&self.puzzle)?;
        let Self { puzzle, board, label, .. } = self;
        let on_squares = self.is_on_squares();
        let holes = Vec::from_iter(puzzle.holes());
        let is_under_hole = |number: &usize| on_squares && holes.binary_search(number).is_ok();
        let position = Position {
            definition: puzzle.to_json(),
            board: board.clone(),
            label: label.clone(),
            look: self.plain_look(),
        };
        Ok(json!({
            "position": position,
            "rows": Notation::new(puzzle).rows_of(board)?,
            "cols": puzzle.cols(),
            "symbols": puzzle.words(),
            "holes": holes,
            "goal": match puzzle.goal() {
                Goal::Uniform => json!("uniform"),
                Goal::Colour(colour) if puzzle.any_colour().len() == 0 => json!(colour),
                _ => json!(goal_picture(puzzle)),
            },
            "buttons": puzzle.move_slots(),
            "free": Vec::from_iter(puzzle.moves()),
            "locked": Vec::from_iter(puzzle.locked().filter(|number| !is_under_hole(number))),
            "forbidden": self.forbidden(),
            "onSquares": on_squares,
            "isHexagon": self.is_hexagon(),
            "isOrdered": puzzle.is_ordered(),
            "isSolved": puzzle.is_solved(board),
        }))
    }
}

pub fn is_outside_hexagon(size: usize, index: usize) -> bool {
    (index / size).abs_diff(index % size) > size / 2
}

pub fn is_listed(puzzle: &Puzzle) -> bool {
    puzzle.rule().is_none() && puzzle.offsets().is_none()
}

/// Whether the goal differs from square to square, if only by some that take any colour.
pub fn has_picture(puzzle: &Puzzle) -> bool {
    matches!(puzzle.goal(), Goal::Picture(_)) || puzzle.any_colour().len() > 0
}

/// Each square's colour in the first goal, or `None` where any will do.
pub fn goal_picture(puzzle: &Puzzle) -> Vec<Option<u8>> {
    let mut picture = Vec::from_iter(Scene::at_goal(puzzle.clone()).board.into_iter().map(Some));
    puzzle.any_colour().for_each(|square| picture[square - 1] = None);
    picture
}

/// The page draws every square and every button, so it takes far fewer than the programs do.
pub fn check_size(puzzle: &Puzzle) -> Result<()> {
    const INSTEAD: &str = "The program pionki can solve it";
    let rows = puzzle.rows();
    let cols = puzzle.cols();
    let colours = puzzle.colours();
    let most = if colours == 2 { 16384 } else { 1024 };
    ensure!(
        puzzle.squares() <= most,
        "a board of {rows}x{cols} is too large to draw: with {colours} colours, this page's limit is {most} squares. {INSTEAD}"
    );
    let buttons = puzzle.move_slots();
    ensure!(
        buttons <= most,
        "{buttons} buttons are too many to draw: this page's limit is {most}. {INSTEAD}"
    );
    let boards = match puzzle.periods() {
        Some(periods) => periods.iter().map(|&period| f64::from(period)).product(),
        None => f64::from(colours).powi((puzzle.squares() - puzzle.holes().len()) as i32),
    };
    ensure!(
        !puzzle.is_ordered() || boards <= MAX_ORDERED_BOARDS,
        "where order matters, this page takes no more boards than 25 lights have. {INSTEAD}"
    );
    Ok(())
}

/// Whether there is a button for each square. Unlike [`Puzzle::has_moves_on_squares`], this does not
/// ask that a button changes that square.
fn fits_squares(puzzle: &Puzzle) -> bool {
    puzzle.rule() != Some(Rule::Lines)
        && puzzle.move_slots() == puzzle.squares()
        && puzzle
            .holes()
            .all(|hole| puzzle.squares_of(hole).is_none_or(|squares| squares.is_empty()))
}
