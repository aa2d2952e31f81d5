//! Finds and proves short solutions by branching on a wrong square, with no use of the kernel.
//!
//! Some move that changes the first wrong square must be made once more. Each is tried in turn,
//! and is then ruled out for the ones after it. The depth is raised one by one, and a branch ends
//! where the weighted sum of the missing steps needs more moves than are left.

use super::bounds::Bounds;
use super::conditions::Search;
use super::incidence::Incidence;
use super::method::{Method, Step};
use crate::{bits, residues};

/// The weight that one move may advance at most.
pub const UNIT: u64 = 1 << 20;
/// It bounds the stack. Nothing as deep would ever finish.
const MAX_DEPTH: usize = 256;
/// The estimated seconds to advance one square and to take that back.
const SQUARE_COST: f64 = 6e-9;

pub struct Branching<'a> {
    incidence: &'a Incidence,
    weights: Vec<u32>,
    /// The steps that each square is still short, the squares where those are not 0, and their
    /// weighted sum.
    needed: Vec<u8>,
    wrong: Vec<u64>,
    sum: u64,
    presses: Vec<u8>,
    /// The moves that may not be made again, as flags and in the order that they were ruled out.
    is_ruled_out: Vec<bool>,
    ruled_out: Vec<usize>,
    /// How many squares the next step may advance. A step that runs out starts again with more.
    effort: u64,
    effort_left: u64,
    found: Option<Vec<u8>>,
}

impl<'a> Branching<'a> {
    pub fn new(incidence: &'a Incidence, needed: Vec<u8>, weights: Vec<u32>) -> Self {
        let slots = incidence.squares_of.len();
        Self {
            wrong: bits::from_ones(
                needed.len(),
                (0..needed.len()).filter(|&square| needed[square] > 0),
            ),
            sum: weights
                .iter()
                .zip(&needed)
                .map(|(&weight, &steps)| u64::from(weight) * u64::from(steps))
                .sum(),
            presses: vec![0; slots],
            is_ruled_out: vec![false; slots],
            ruled_out: Vec::new(),
            effort: 1 << 14,
            effort_left: 0,
            found: None,
            incidence,
            weights,
            needed,
        }
    }

    /// Makes a move, or takes it back.
    #[inline(always)]
    fn press(&mut self, slot: usize, is_back: bool) {
        let colours = self.incidence.colours;
        for &(square, steps) in &self.incidence.squares_of[slot] {
            let square = usize::from(square);
            let (before, weight) = (self.needed[square], u64::from(self.weights[square]));
            let after =
                residues::sum(before, if is_back { steps } else { colours - steps }, colours);
            self.needed[square] = after;
            self.sum = self.sum + weight * u64::from(after) - weight * u64::from(before);
            self.wrong[square / 64] ^= u64::from((before == 0) != (after == 0)) << (square % 64);
        }
        self.presses[slot] = if is_back { self.presses[slot] - 1 } else { self.presses[slot] + 1 };
    }

    /// Looks for a solution with at most `left` more moves, until it has one or no effort is left.
    fn branch(&mut self, left: u64, search: Search) {
        let Some(square) = bits::ones(&self.wrong).next() else {
            self.found = Some(self.presses.clone());
            return;
        };
        if left == 0 || self.sum > left * UNIT {
            return;
        }
        let (incidence, known) = (self.incidence, self.ruled_out.len());
        for slot in incidence.moves_of[square].iter().map(|&(slot, _)| usize::from(slot)) {
            if self.is_ruled_out[slot] || self.presses[slot] + 1 == incidence.colours {
                continue;
            }
            let before = self.effort_left;
            self.effort_left = before.saturating_sub(2 + incidence.squares_of[slot].len() as u64);
            if before >> 16 != self.effort_left >> 16 && search.is_over() {
                self.effort_left = 0;
            }
            if self.effort_left == 0 || self.found.is_some() {
                break;
            }
            self.press(slot, false);
            self.branch(left - 1, search);
            self.press(slot, true);
            self.is_ruled_out[slot] = true;
            self.ruled_out.push(slot);
        }
        self.ruled_out.drain(known..).for_each(|slot| self.is_ruled_out[slot] = false);
    }
}

impl Method for Branching<'_> {
    fn next(&self, bounds: &Bounds) -> Option<Step> {
        let step = Step { cost: SQUARE_COST * self.effort as f64, share: 0.25, can_stop: true };
        (bounds.lower() <= MAX_DEPTH).then_some(step)
    }

    fn run(&mut self, bounds: &mut Bounds, search: Search) -> f64 {
        self.effort_left = self.effort;
        self.effort *= 2;
        while bounds.is_open() && bounds.lower() <= MAX_DEPTH {
            let depth = bounds.lower();
            self.branch(depth as u64, search);
            match self.found.take() {
                Some(presses) => {
                    bounds.offer(&bounds.packing.pack(&presses));
                    break;
                }
                None if self.effort_left == 0 => break,
                None => bounds.raise(depth + 1),
            }
        }
        0.0
    }
}
