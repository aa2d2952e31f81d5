//! A scene taken apart into squares and buttons, so that one thing can change and the rest stay in place.

use anyhow::{Result, ensure};
use pionki::{Goal, Puzzle, Rule, Turns};

use crate::scene::{Scene, goal_picture};

#[derive(Clone, Copy)]
pub struct Square {
    pub is_hole: bool,
    pub colour: u8,
    /// In a picture. `None` takes any colour.
    pub goal: Option<u8>,
}

#[derive(Clone)]
pub struct Button {
    /// The indices of the squares that it turns, one for each step. Only listed moves use them.
    pub squares: Vec<usize>,
    pub is_locked: bool,
    pub cost: usize,
}

impl Button {
    pub fn new(squares: Vec<usize>) -> Self {
        Self { squares, is_locked: false, cost: 1 }
    }
}

#[derive(Clone, PartialEq)]
pub enum Moves {
    Rule(Rule),
    Offsets(Vec<(i32, i32)>),
    Listed,
}

pub struct Design {
    pub cols: usize,
    pub squares: Vec<Square>,
    pub symbols: Vec<String>,
    /// A picture's colours are those of the squares.
    pub goal: Goal,
    pub moves: Moves,
    pub buttons: Vec<Button>,
    pub is_on_squares: bool,
    pub wrap: bool,
    pub fit: bool,
    pub turns: Turns,
    /// The puzzle before any change.
    original: Puzzle,
}

pub fn is_outside_hexagon(size: usize, index: usize) -> bool {
    (index / size).abs_diff(index % size) > size / 2
}

impl Design {
    pub fn of(scene @ Scene { puzzle, board, .. }: &Scene) -> Result<Self> {
        let square = |(&colour, goal)| Square { is_hole: false, colour, goal };
        let mut squares = Vec::from_iter(board.iter().zip(goal_picture(puzzle)).map(square));
        puzzle.holes().for_each(|hole| squares[hole - 1].is_hole = true);
        let cost = |slot: usize| puzzle.costs().map_or(1, |costs| costs[slot].into());
        let mut buttons = Vec::from_iter(
            (0..puzzle.move_slots())
                .map(|slot| Button { cost: cost(slot), ..Button::new(Vec::new()) }),
        );
        puzzle.locked().for_each(|number| buttons[number - 1].is_locked = true);
        let moves = puzzle
            .rule()
            .map(Moves::Rule)
            .or(puzzle.offsets().map(|own| Moves::Offsets(own.to_vec())));
        let mut design = Self {
            cols: puzzle.cols(),
            squares,
            symbols: puzzle.words().to_vec(),
            goal: if puzzle.any_colour().len() > 0 {
                Goal::Picture(Vec::new())
            } else {
                puzzle.goal().clone()
            },
            moves: moves.unwrap_or(Moves::Listed),
            buttons,
            is_on_squares: scene.is_on_squares(),
            wrap: puzzle.wraps(),
            fit: puzzle.must_fit(),
            turns: puzzle.turns(),
            original: puzzle.to_builder().locked([]).build()?,
        };
        if design.moves == Moves::Listed {
            design.list_moves();
        }
        Ok(design)
    }

    pub fn rows(&self) -> usize {
        self.squares.len() / self.cols
    }

    /// The indices of the squares that a button turned before any change, be it locked or not.
    pub fn reach(&self, number: usize) -> Vec<usize> {
        self.original
            .squares_of(number)
            .unwrap_or_default()
            .into_iter()
            .map(|square| square - 1)
            .collect()
    }

    /// The same as the steps of each square.
    pub fn effect(&self, number: usize) -> Vec<u8> {
        let mut steps = vec![0; self.squares.len()];
        self.reach(number)
            .into_iter()
            .for_each(|at| steps[at] = (steps[at] + 1) % self.original.colours());
        steps
    }

    /// Gives each button its own list of squares, in place of a rule or offsets.
    pub fn list_moves(&mut self) {
        for slot in 0..self.buttons.len() {
            self.buttons[slot].squares = self.reach(slot + 1);
        }
        (self.moves, self.wrap, self.fit) = (Moves::Listed, false, false);
    }

    pub fn build(mut self, label: String) -> Result<Scene> {
        let (rows, cols, colours) = (self.rows(), self.cols, self.symbols.len() as u8);
        for (index, square) in self.squares.iter_mut().enumerate() {
            square.is_hole |=
                self.moves == Moves::Rule(Rule::Hex) && is_outside_hexagon(cols, index);
            let kept = |colour: u8| if square.is_hole || colour >= colours { 0 } else { colour };
            (square.colour, square.goal) = (kept(square.colour), square.goal.map(kept));
        }
        let squares = &self.squares;
        let numbers = |is: fn(&Square) -> bool| {
            (1..).zip(squares).filter(move |(_, own)| is(own)).map(|(number, _)| number)
        };
        let builder =
            Puzzle::builder(rows, cols).words(&self.symbols).holes(numbers(|own| own.is_hole));
        let builder = builder
            .strict(self.original.is_strict())
            .wrap(self.wrap)
            .fit(self.fit)
            .turns(self.turns);
        let builder = match self.goal {
            Goal::Picture(_) => builder
                .goal(Goal::Picture(squares.iter().map(|own| own.goal.unwrap_or(0)).collect()))
                .any_colour(numbers(|own| own.goal.is_none())),
            Goal::Colour(colour) if colour >= colours => builder,
            goal => builder.goal(goal),
        };
        let is_gone = |slot: usize| self.is_on_squares && squares[slot].is_hole;
        let builder = match self.moves {
            Moves::Rule(rule) => builder.rule(rule),
            Moves::Offsets(offsets) => builder.offsets(offsets),
            Moves::Listed => {
                builder.moves(self.buttons.iter().enumerate().map(|(slot, button)| {
                    button
                        .squares
                        .iter()
                        .filter(move |&&at| !squares[at].is_hole && !is_gone(slot))
                        .map(|at| at + 1)
                }))
            }
        };
        let builder = builder.costs(self.buttons.iter().map(|button| button.cost));
        let unlocked = builder.clone().build()?;
        let locked = unlocked
            .moves()
            .filter(|&number| self.buttons[number - 1].is_locked && !is_gone(number - 1));
        let puzzle = builder.locked(locked).build()?;
        ensure!(
            puzzle.any_colour().len() == 0 || !self.symbols.contains(&"?".into()),
            "? is a symbol, so it cannot stand for any colour"
        );
        Ok(Scene {
            puzzle,
            board: squares.iter().map(|own| own.colour).collect(),
            label,
            is_apart: !self.is_on_squares,
        })
    }
}
