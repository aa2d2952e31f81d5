//! The changes that can be made by pointing. Squares and buttons are numbered from 1.

use anyhow::{Context, Result, ensure};
use pionki::{Goal, Puzzle, Rule};
use serde::Deserialize;

use crate::design::{Button, Design, Moves, Square, is_outside_hexagon};
use crate::scene::Scene;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Edit {
    /// A square and its colour.
    Paint(usize, u8),
    Clear,
    Size(usize, usize),
    Rule(String),
    Wrap(bool),
    Fit(bool),
    Turns(String),
    Colours(usize),
    /// `None` is any one colour.
    GoalColour(Option<u8>),
    GoalPicture,
    /// Takes a square of the picture to its next colour, and after the last to any colour.
    GoalSquare(usize),
    Hole(usize),
    Lock(usize),
    /// Lets a button turn a square one step further.
    Mark(usize, usize),
    /// Lets every button do what this one does around its own square.
    Copy(usize),
    /// Replaces the buttons by one that stands apart from the board and does nothing yet.
    NoButtons,
    AddButton,
    RemoveButton(usize),
}

fn nth<T>(all: &mut [T], number: usize) -> Result<&mut T> {
    all.get_mut(number.wrapping_sub(1)).with_context(|| format!("there is no number {number}"))
}

impl Edit {
    pub fn apply(self, mut scene: Scene) -> Result<Scene> {
        match self {
            Self::Paint(square, colour) => *nth(&mut scene.board, square)? = colour,
            Self::Clear => {
                scene = Scene { is_apart: scene.is_apart, ..Scene::at_goal(scene.puzzle) }
            }
            edit => {
                let mut design = Design::of(&scene)?;
                edit.change(&mut design)?;
                scene = design.build(scene.label)?;
            }
        }
        Ok(scene)
    }

    fn change(self, design: &mut Design) -> Result<()> {
        let colours = design.symbols.len();
        match self {
            Self::Paint(..) | Self::Clear => {}
            Self::Size(rows, cols) => resize(design, rows, cols)?,
            Self::Rule(name) if name == "moves" => design.list_moves(),
            Self::Rule(name) => set_moves(design, Moves::Rule(name.parse()?))?,
            Self::Wrap(wrap) => (design.wrap, design.fit) = (wrap, design.fit && !wrap),
            Self::Fit(fit) => (design.wrap, design.fit) = (design.wrap && !fit, fit),
            Self::Turns(name) => design.turns = name.parse()?,
            Self::Colours(wanted) if wanted == colours => {}
            Self::Colours(colours) => {
                design.symbols = Puzzle::builder(1, 1)
                    .rule(Rule::Plus)
                    .colours(colours)
                    .build()?
                    .words()
                    .to_vec();
            }
            Self::GoalColour(colour) => design.goal = colour.map_or(Goal::Uniform, Goal::Colour),
            Self::GoalPicture => design.goal = Goal::Picture(Vec::new()),
            Self::GoalSquare(square) => {
                let goal = &mut nth(&mut design.squares, square)?.goal;
                *goal = Some(goal.map_or(0, |colour| colour + 1))
                    .filter(|&colour| usize::from(colour) < colours);
                design.goal = Goal::Picture(Vec::new());
            }
            Self::Hole(square) => {
                nth(&mut design.squares, square)?.is_hole ^= true;
                if design.is_on_squares && design.moves == Moves::Listed {
                    design.buttons[square - 1] = Button::new(vec![square - 1]);
                }
            }
            Self::Lock(button) => nth(&mut design.buttons, button)?.is_locked ^= true,
            Self::Mark(button, square) => {
                ensure!(!nth(&mut design.squares, square)?.is_hole, "a hole cannot be turned");
                let steps = (usize::from(design.effect(button)[square - 1]) + 1) % colours;
                design.list_moves();
                let squares = &mut nth(&mut design.buttons, button)?.squares;
                squares.retain(|&at| at != square - 1);
                squares.extend(std::iter::repeat_n(square - 1, steps));
                squares.sort_unstable();
            }
            Self::Copy(button) => {
                let effect = design.effect(button);
                ensure!(design.is_on_squares, "the buttons are not on the squares");
                ensure!(
                    effect.contains(&1) && effect.iter().all(|&steps| steps <= 1),
                    "only a button that turns some squares, each by one step, can be copied"
                );
                let place = |at: usize| ((at / design.cols) as i32, (at % design.cols) as i32);
                let ((row, col), turned) =
                    (place(button - 1), (0..effect.len()).filter(|&at| effect[at] == 1));
                let offsets =
                    turned.map(place).map(|(down, right)| (down - row, right - col)).collect();
                design.moves = Moves::Offsets(offsets);
            }
            Self::NoButtons => {
                design.list_moves();
                (design.buttons, design.is_on_squares) = (vec![Button::new(Vec::new())], false);
            }
            Self::AddButton => {
                design.list_moves();
                design.buttons.push(Button::new(Vec::new()));
                design.is_on_squares = false;
            }
            Self::RemoveButton(button) => {
                design.list_moves();
                nth(&mut design.buttons, button)?;
                ensure!(design.buttons.len() > 1, "a puzzle needs at least one button");
                design.buttons.remove(button - 1);
                design.is_on_squares = false;
            }
        }
        Ok(())
    }
}

/// Takes a rule. Locks and costs stay if the buttons stay on their squares.
fn set_moves(design: &mut Design, moves: Moves) -> Result<()> {
    let (is_hex, is_lines) = (moves == Moves::Rule(Rule::Hex), moves == Moves::Rule(Rule::Lines));
    leave_hexagon(design);
    if is_lines || !design.is_on_squares {
        let count = if is_lines { design.rows() + design.cols } else { design.squares.len() };
        design.buttons = vec![Button::new(Vec::new()); count];
    }
    (design.moves, design.is_on_squares) = (moves, !is_lines);
    (design.wrap, design.fit) = (design.wrap && !is_hex && !is_lines, design.fit && !is_lines);
    if is_hex {
        let size = design.rows().min(design.cols).max(2) | 1;
        place_on_grid(design, size, size)?;
    }
    Ok(())
}

/// The squares outside a hexagon are holes only by its rule.
fn leave_hexagon(design: &mut Design) {
    if design.moves == Moves::Rule(Rule::Hex) {
        for (index, square) in design.squares.iter_mut().enumerate() {
            square.is_hole &= !is_outside_hexagon(design.cols, index);
        }
    }
}

fn resize(design: &mut Design, rows: usize, cols: usize) -> Result<()> {
    leave_hexagon(design);
    place_on_grid(design, rows, cols)
}

/// Everything keeps its row and column.
fn place_on_grid(design: &mut Design, rows: usize, cols: usize) -> Result<()> {
    // Checks the size before any room is made.
    crate::scene::check_size(
        &Puzzle::builder(rows, cols).words(&design.symbols).rule(Rule::Plus).build()?,
    )?;
    let (old_rows, old_cols) = (design.rows(), design.cols);
    let before = |at: usize| {
        (at / cols < old_rows && at % cols < old_cols).then(|| at / cols * old_cols + at % cols)
    };
    let after = |at: usize| {
        (at / old_cols < rows && at % old_cols < cols).then(|| at / old_cols * cols + at % old_cols)
    };
    let colour = if let Goal::Colour(colour) = design.goal { colour } else { 0 };
    let blank = Square { is_hole: false, colour, goal: Some(colour) };
    design.squares =
        (0..rows * cols).map(|at| before(at).map_or(blank, |old| design.squares[old])).collect();
    design.cols = cols;
    for button in &mut design.buttons {
        button.squares = button.squares.iter().copied().filter_map(after).collect();
    }
    let kept = |old: Option<usize>, squares| {
        old.map_or(Button::new(squares), |old| design.buttons[old].clone())
    };
    if design.is_on_squares {
        design.buttons = (0..rows * cols).map(|at| kept(before(at), vec![at])).collect();
    } else if design.moves == Moves::Rule(Rule::Lines) {
        let lines = (0..rows)
            .map(|row| (row < old_rows).then_some(row))
            .chain((0..cols).map(|col| (col < old_cols).then_some(old_rows + col)));
        design.buttons = lines.map(|old| kept(old, Vec::new())).collect();
    }
    Ok(())
}
