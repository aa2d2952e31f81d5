//! A puzzle with a board, as the page sends it and as the page shows it.

use anyhow::{Result, ensure};
use pionki::text::Notation;
use pionki::{Goal, Puzzle, Rule};
use serde::Deserialize;
use serde_json::{Value, json};

/// A move's number and its steps, which are negative if they go back.
pub type Press = (usize, i8);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Position {
    /// As [`Puzzle::to_json`] gives it.
    definition: String,
    board: Vec<u8>,
    label: String,
    is_apart: bool,
}

impl Position {
    pub fn open(self) -> Result<Scene> {
        let Self { definition, mut board, label, is_apart } = self;
        let puzzle = Puzzle::from_json(&definition)?;
        check_size(&puzzle)?;
        puzzle.apply(&mut board, &[])?;
        Ok(Scene { puzzle, board, label, is_apart })
    }
}

#[derive(Clone)]
pub struct Scene {
    pub puzzle: Puzzle,
    pub board: Vec<u8>,
    pub label: String,
    /// Whether listed buttons stand below the board, even if they are as many as the squares.
    pub is_apart: bool,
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
        Self { puzzle, board, label: String::new(), is_apart: false }
    }

    pub fn after(mut self, presses: &[Press]) -> Result<Self> {
        self.puzzle.apply(&mut self.board, &moves_of(&self.puzzle, presses)?)?;
        Ok(self)
    }

    /// Whether the page shows each button on the square of its own number.
    pub fn is_on_squares(&self) -> bool {
        let is_listed = self.puzzle.rule().is_none() && self.puzzle.offsets().is_none();
        fits_squares(&self.puzzle) && !(self.is_apart && is_listed)
    }

    pub fn to_json(&self) -> Result<Value> {
        check_size(&self.puzzle)?;
        let (Self { puzzle, board, label, .. }, on_squares) = (self, self.is_on_squares());
        let is_under_hole = |number| on_squares && puzzle.holes().any(|hole| hole == number);
        Ok(json!({
            "position": { "definition": puzzle.to_json(), "board": board, "label": label, "isApart": !on_squares && fits_squares(puzzle) },
            "rows": Notation::new(puzzle).rows_of(board)?,
            "cols": puzzle.cols(),
            "symbols": puzzle.words(),
            "holes": Vec::from_iter(puzzle.holes()),
            "goal": match puzzle.goal() {
                Goal::Uniform => json!("uniform"),
                Goal::Colour(colour) if puzzle.any_colour().len() == 0 => json!(colour),
                _ => json!(goal_picture(puzzle)),
            },
            "buttons": puzzle.move_slots(),
            "free": Vec::from_iter(puzzle.moves()),
            "locked": Vec::from_iter(puzzle.locked().filter(|&number| !is_under_hole(number))),
            "onSquares": on_squares,
            "isSolved": puzzle.is_solved(board),
        }))
    }
}

/// Each square's colour in the first goal, or `None` where any will do.
pub fn goal_picture(puzzle: &Puzzle) -> Vec<Option<u8>> {
    let mut picture = Vec::from_iter(Scene::at_goal(puzzle.clone()).board.into_iter().map(Some));
    puzzle.any_colour().for_each(|square| picture[square - 1] = None);
    picture
}

/// The page draws every square and every move, so it takes far fewer than the programs do.
pub fn check_size(puzzle: &Puzzle) -> Result<()> {
    puzzle.require_any_order("this page cannot show it; use the program pionki")?;
    let (rows, cols, colours) = (puzzle.rows(), puzzle.cols(), puzzle.colours());
    let most = if colours == 2 { 16384 } else { 1024 };
    let moves = puzzle.move_slots();
    anyhow::ensure!(
        puzzle.squares() <= most,
        "{rows}x{cols} is too large for this page: the limit is {most} squares with {colours} colours"
    );
    anyhow::ensure!(moves <= most, "{moves} moves are too many for this page: the limit is {most}");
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

/// The steps forward that do the same as the presses, each as its move's number.
pub fn moves_of(puzzle: &Puzzle, presses: &[Press]) -> Result<Vec<usize>> {
    let mut moves = Vec::new();
    for &(number, steps) in presses {
        ensure!(puzzle.squares_of(number).is_some(), "there is no button {number} to press");
        moves
            .extend(std::iter::repeat_n(number, steps.rem_euclid(puzzle.colours() as i8) as usize));
    }
    moves.sort_unstable();
    Ok(moves)
}

/// How often each move is made, below the number of colours.
pub fn steps_of(puzzle: &Puzzle, moves: &[usize]) -> Vec<u8> {
    let mut steps = vec![0; puzzle.move_slots()];
    moves.iter().for_each(|number| steps[number - 1] = (steps[number - 1] + 1) % puzzle.colours());
    steps
}

/// The moves that are made, each in its cheapest direction.
pub fn presses_of(puzzle: &Puzzle, steps: &[u8]) -> Vec<Press> {
    let signed = steps.iter().map(|&steps| puzzle.turns().signed(steps, puzzle.colours()));
    (1..).zip(signed).filter(|&(_, steps)| steps != 0).collect()
}
