//! A small picture of what a move does.

use std::io::Result;

use super::canvas::{Canvas, Panel, Tile, panel, panels_across};
use crate::puzzle::{Moves, Puzzle, Rule};

/// Offsets farther than this are listed instead.
const MAX_RADIUS: u32 = 7;
/// Listed moves on a larger board are given by their numbers.
const MAX_SQUARES: usize = 256;
const MAX_SHOWN: usize = 12;

/// Draws what the moves do.
pub fn moves(canvas: &mut dyn Canvas, puzzle: &Puzzle) -> Result<()> {
    let radius = match &puzzle.moves {
        Moves::Listed(moves) => return listed(puzzle, moves, canvas),
        Moves::Rule(Rule::Knight | Rule::RowColumn) => 2,
        Moves::Rule(_) => 1,
        Moves::Offsets(offsets) => {
            let radius = offsets
                .iter()
                .map(|(down, right)| down.unsigned_abs().max(right.unsigned_abs()))
                .max();
            match radius.filter(|&radius| radius <= MAX_RADIUS) {
                Some(radius) => radius,
                None => {
                    return canvas.sentence(&format!(
                        "A move changes the squares at these steps down and right: {offsets:?}"
                    ));
                }
            }
        }
    };
    let side = 2 * radius + 1;
    let sample =
        Puzzle { rows: side, cols: side, wrap: false, holes: Vec::new(), ..puzzle.clone() };
    canvas.panels(&[reach(&sample, "A move on the middle square changes #", sample.squares() / 2)])
}

fn reach(puzzle: &Puzzle, title: &str, slot: usize) -> Panel {
    let squares = puzzle.reach(slot);
    panel(puzzle, title, |square| {
        match squares.iter().filter(|&&other| usize::from(other) == square).count() {
            0 => Tile::Unmarked,
            1 => Tile::Marked("#".into()),
            times => Tile::Marked(times.to_string()),
        }
    })
}

fn listed(puzzle: &Puzzle, moves: &[Vec<u16>], canvas: &mut dyn Canvas) -> Result<()> {
    let shown: Vec<usize> = (0..moves.len().min(MAX_SHOWN)).collect();
    for slots in shown.chunks(panels_across(puzzle)) {
        if puzzle.squares() <= MAX_SQUARES {
            let panels: Vec<Panel> = slots
                .iter()
                .map(|&slot| reach(puzzle, &format!("Move {}", slot + 1), slot))
                .collect();
            canvas.panels(&panels)?;
            continue;
        }
        for &slot in slots {
            let squares: Vec<u16> = moves[slot].iter().map(|square| square + 1).collect();
            canvas.sentence(&format!("Move {} changes {squares:?}", slot + 1))?;
        }
    }
    match moves.len() - shown.len() {
        0 => Ok(()),
        more => canvas.sentence(&format!("and {more} more")),
    }
}
