//! The fewest presses for every change that moves can make, where those changes are few.
//!
//! A change is numbered by its coordinates. Moves commute, so they can be allowed one at a time,
//! in a pass or a few over all changes each.

use std::collections::BTreeSet;

use super::contents::Contents;
use crate::packing::Packing;
use crate::progress::Progress;
use crate::residues;

/// A pass moves rows of at most this many boards at a time.
const ROW_BOARDS: usize = 4096;
/// The most digits that a change has.
const DIGITS: usize = 32;

type Digits = [u8; DIGITS];

/// The changes that a puzzle's moves can make.
pub struct Changes {
    moves: Packing,
    /// Each digit's radix, with 1 for the spare ones.
    radices: Digits,
    /// What each digit is worth in a change's number.
    units: [u32; DIGITS],
    size: usize,
    /// Each move slot's change.
    steps: Vec<Digits>,
}

impl Changes {
    /// `None` if there are more than `2^most_log2`, which is at most 2^31.
    pub fn new(table: &Contents, most_log2: u32) -> Option<Self> {
        let (orders, puzzle) = (table.image_orders(), &table.puzzle);
        let times = |size: usize, &order: &u8| {
            size.checked_mul(order.into()).filter(|&size| size <= 1 << most_log2)
        };
        let size = orders.iter().try_fold(1, times)?;
        let padded = |digits: &[u8], spare: u8| -> Digits {
            std::array::from_fn(|at| digits.get(at).copied().unwrap_or(spare))
        };
        let (radices, board) = (padded(&orders, 1), puzzle.board_packing());
        let step = |slot: usize| {
            let mut change = board.zeros();
            puzzle
                .reach(slot)
                .into_iter()
                .for_each(|square| board.advance(&mut change, square.into(), 1));
            padded(&table.image_digits(&change), 0)
        };
        let units =
            std::array::from_fn(|at| radices[..at].iter().map(|&radix| u32::from(radix)).product());
        let steps = (0..puzzle.move_slots()).map(step).collect();
        Some(Self { moves: puzzle.move_packing(), radices, units, size, steps })
    }

    /// The changes times the passes that [`Changes::distances`] takes.
    pub fn work(&self) -> u64 {
        self.size as u64 * self.passes().len() as u64
    }

    /// For each change, the fewest presses that take it to what one of the packed `ends` makes.
    /// `None` if that is cancelled.
    pub fn distances(&self, ends: &[Vec<u64>], progress: &Progress) -> Option<Vec<u8>> {
        let mut fewest = vec![u8::MAX; self.size];
        ends.iter().for_each(|end| fewest[self.number(&self.made_by(end))] = 0);
        let (mut next, passes) = (fewest.clone(), self.passes());
        progress.start(passes.len() as u64);
        for (presses, step) in &passes {
            if progress.is_cancelled() {
                return None;
            }
            relax(&fewest, &mut next, *presses, step, &self.radices);
            std::mem::swap(&mut fewest, &mut next);
            progress.advance(1);
        }
        Some(fewest)
    }

    /// Replaces a solution by a shortest one, given every change's distance from no change.
    ///
    /// A move that does not shorten the way from some change does not from a later one either, so
    /// one pass over the moves finds them all.
    pub fn minimise(&self, distances: &[u8], moves: &mut [u64]) {
        let made = self.made_by(moves);
        let mut here: Digits =
            std::array::from_fn(|at| (self.radices[at] - made[at]) % self.radices[at]);
        let mut left = distances[self.number(&here)];
        moves.fill(0);
        for (slot, step) in self.steps.iter().enumerate() {
            while left > 0 {
                let next = self.sum(&here, step);
                if distances[self.number(&next)] >= left {
                    break;
                }
                self.moves.advance(moves, slot, 1);
                (here, left) = (next, left - 1);
            }
        }
    }

    /// With 1, 2, 4 and 8 presses of a move, any number can be made. Equal passes are needed once.
    fn passes(&self) -> BTreeSet<(u8, Digits)> {
        let mut passes = BTreeSet::new();
        for mut step in self.steps.iter().copied() {
            for presses in [1, 2, 4, 8].into_iter().filter(|&presses| presses < self.moves.colours)
            {
                passes.insert((presses, step));
                step = self.sum(&step, &step);
            }
        }
        passes
    }

    fn made_by(&self, moves: &[u64]) -> Digits {
        self.moves
            .repeated(moves)
            .fold([0; DIGITS], |made, slot| self.sum(&made, &self.steps[slot]))
    }

    #[inline(always)]
    fn sum(&self, a: &Digits, b: &Digits) -> Digits {
        std::array::from_fn(|at| residues::sum(a[at], b[at], self.radices[at]))
    }

    #[inline(always)]
    fn number(&self, digits: &Digits) -> usize {
        digits.iter().zip(&self.units).map(|(&digit, unit)| u32::from(digit) * unit).sum::<u32>()
            as usize
    }
}

/// The number whose digits are those of `number` plus `step`, with no carries.
fn shifted(mut number: usize, step: &[u8], radices: &[u8]) -> usize {
    let (mut sum, mut unit) = (0, 1);
    for (&step, &radix) in step.iter().zip(radices) {
        sum += unit * usize::from(residues::sum((number % usize::from(radix)) as u8, step, radix));
        (number, unit) = (number / usize::from(radix), unit * usize::from(radix));
    }
    sum
}

/// Lets every board take one more step of so many presses, where that helps.
fn relax(fewest: &[u8], next: &mut [u8], presses: u8, step: &[u8], radices: &[u8]) {
    let digits = radices.iter().take_while(|&&radix| radix > 1).count();
    let (step, radices) = (&step[..digits], &radices[..digits]);
    let (mut low, mut row_len) = (0, 1);
    while let Some(&radix) =
        radices.get(low).filter(|&&radix| row_len * usize::from(radix) <= ROW_BOARDS)
    {
        (low, row_len) = (low + 1, row_len * usize::from(radix));
    }
    let within_row: Vec<u16> =
        (0..row_len).map(|at| shifted(at, &step[..low], &radices[..low]) as u16).collect();
    crate::parallel::map(
        next.chunks_mut(row_len).zip(fewest.chunks(row_len)).enumerate(),
        |(row, (next, before))| {
            let other = &fewest[shifted(row, &step[low..], &radices[low..]) * row_len..][..row_len];
            next.iter_mut().zip(&within_row).for_each(|(next, &at)| *next = other[usize::from(at)]);
            next.iter_mut()
                .zip(before)
                .for_each(|(next, &before)| *next = before.min(next.saturating_add(presses)));
        },
    );
}
