//! What `explain` says and shows of one data set.

use anyhow::Result;

use super::{Canvas, Panel, Tile};
use crate::puzzle::{Moves, Puzzle};
use crate::solve::{Engine, Solutions, Verdict};
use crate::text::read::{DataSet, Fault, Grammar};
use crate::tools::summary;
use crate::wording::counted;

/// Steps stand side by side up to this many squares across.
const SQUARES_ACROSS: usize = 24;

pub struct Story<'a> {
    pub engine: &'a Engine,
    pub grammar: &'a Grammar,
    pub with_steps: bool,
}

/// A panel as large as the board, with `tile` at each square that is no hole.
pub fn panel(puzzle: &Puzzle, title: impl Into<String>, tile: impl Fn(usize) -> Tile) -> Panel {
    let tiles = (0..puzzle.squares())
        .map(|square| if puzzle.is_hole(square) { Tile::Hole } else { tile(square) });
    Panel { title: title.into(), cols: puzzle.cols as usize, tiles: tiles.collect() }
}

pub fn panels_across(puzzle: &Puzzle) -> usize {
    (SQUARES_ACROSS / puzzle.cols as usize).clamp(1, 5)
}

/// Whether each move can be shown on the square of its own number.
fn moves_are_squares(puzzle: &Puzzle) -> bool {
    let Moves::Listed(moves) = &puzzle.moves else { return true };
    moves.len() == puzzle.squares()
        && (0..).zip(moves).all(|(square, reach)| reach.contains(&square))
}

fn title(set: DataSet) -> String {
    match set.label {
        "" => format!("Data set {} (line {})", set.index, set.line),
        label => format!("{label} (data set {}, line {})", set.index, set.line),
    }
}

impl Story<'_> {
    pub fn nonsens(&self, set: DataSet, fault: &Fault, canvas: &mut dyn Canvas) -> Result<()> {
        canvas.heading(&format!("{}: NONSENS", title(set)))?;
        canvas.sentence(&format!(
            "Line {}, column {}: {}",
            fault.line,
            fault.column,
            fault.describe(self.grammar)
        ))
    }

    pub fn board(
        &self,
        set: DataSet,
        board: &[u64],
        moves: &[u64],
        verdict: Verdict,
        canvas: &mut dyn Canvas,
    ) -> Result<()> {
        let Some(goal) = verdict.goal() else { return self.impossible(set, board, canvas) };
        let (engine, puzzle) = (self.engine, self.engine.puzzle());
        let (count, bound) =
            (engine.moves.total(moves), if verdict.is_proved() { "" } else { "at most " });
        canvas.heading(&format!(
            "{}: {bound}{} to {}",
            title(set),
            counted(count, "move"),
            self.goal_name(goal)
        ))?;
        let solutions =
            summary::product(&engine.table.kernel_orders()) * engine.goals_within_reach(board);
        let claim = if verdict.is_proved() {
            "none is shorter than this"
        } else {
            "this is the shortest found within the time limit"
        };
        canvas.sentence(&match summary::figure(&solutions).as_str() {
            "1" => "The board has 1 solution.".to_owned(),
            solutions => format!("The board has {solutions} solutions, and {claim}."),
        })?;
        if count > 0 {
            let list: Vec<String> =
                engine.moves.repeated(moves).map(|slot| (slot + 1).to_string()).collect();
            canvas.sentence(&format!("Moves, in any order: {}", list.join(" ")))?;
        }

        let mut panels = vec![self.picture("Board", board)];
        if moves_are_squares(puzzle) {
            panels.push(panel(puzzle, "Press", |slot| match engine.moves.get(moves, slot) {
                0 => Tile::Unmarked,
                1 => Tile::Marked((slot + 1).to_string()),
                times => Tile::Marked(format!("{}x{times}", slot + 1)),
            }));
        }
        if puzzle.goal_colours()[goal].is_none() {
            panels.push(self.picture("Goal", &puzzle.goals()[goal]));
        }
        canvas.panels(&panels)?;
        if self.with_steps { self.steps(board, moves, canvas) } else { Ok(()) }
    }

    fn steps(&self, board: &[u64], moves: &[u64], canvas: &mut dyn Canvas) -> Result<()> {
        let (engine, mut board) = (self.engine, board.to_vec());
        let steps: Vec<(usize, usize)> = (1..).zip(engine.moves.repeated(moves)).collect();
        steps.chunks(panels_across(engine.puzzle())).try_for_each(|steps| {
            let after = |&(step, slot): &(usize, usize)| {
                for square in engine.puzzle().reach(slot) {
                    engine.board.advance(&mut board, square.into(), 1);
                }
                self.picture(&format!("{step}. move {}", slot + 1), &board)
            };
            canvas.panels(&steps.iter().map(after).collect::<Vec<Panel>>())
        })
    }

    fn impossible(&self, set: DataSet, board: &[u64], canvas: &mut dyn Canvas) -> Result<()> {
        let (engine, puzzle) = (self.engine, self.engine.puzzle());
        canvas.heading(&format!("{}: IMPOSSIBLE", title(set)))?;
        let mut proofs: Vec<(usize, Vec<u8>)> = Vec::new();
        engine.disprove(board, &mut Solutions::default(), &mut |goal, weights| {
            proofs.push((goal, weights.to_vec()))
        });
        let (goals, colours) = (puzzle.goals(), engine.board.colours);
        for (goal, weights) in proofs {
            let sum = |board: &[u64]| -> usize {
                weights
                    .iter()
                    .zip(engine.board.unpack(board))
                    .map(|(&weight, colour)| usize::from(weight * colour))
                    .sum()
            };
            let (own, wanted, name) = (sum(board), sum(&goals[goal]), self.goal_name(goal));
            if goal > 0 {
                canvas.sentence("")?;
            }
            canvas.sentence(&if colours == 2 {
                let parity = |count: usize| if count.is_multiple_of(2) { "even" } else { "odd" };
                format!(
                    "Every move flips an even number of the marked squares, so the number of them that show {} stays {} (it is {own}), but {name} needs it {} ({wanted}).",
                    self.grammar.symbols[1],
                    parity(own),
                    parity(wanted)
                )
            } else {
                format!(
                    "Multiply each marked square's colour (counted from 0) by its mark and add up: no move changes the remainder of that sum on division by {colours}, and here it is {}, but {name} needs {}.",
                    own % usize::from(colours),
                    wanted % usize::from(colours)
                )
            })?;
            let marks = panel(puzzle, "Marked", |square| match weights[square] {
                0 => Tile::Unmarked,
                _ if colours == 2 => Tile::Marked("#".into()),
                weight => Tile::Marked(weight.to_string()),
            });
            canvas.panels(&[self.picture("Board", board), marks])?;
        }
        Ok(())
    }

    fn goal_name(&self, goal: usize) -> String {
        match self.engine.puzzle().goal_colours()[goal] {
            Some(colour) => format!("all {}", self.grammar.symbols[usize::from(colour)]),
            None => "the goal picture".to_owned(),
        }
    }

    pub fn picture(&self, title: &str, board: &[u64]) -> Panel {
        panel(self.engine.puzzle(), title, |square| {
            let colour = self.engine.board.get(board, square);
            Tile::Colour(colour, self.grammar.symbols[usize::from(colour)])
        })
    }
}
