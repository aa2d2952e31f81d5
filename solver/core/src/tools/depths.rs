//! How many boards need 0, 1, 2… moves, exactly.

use std::collections::BTreeSet;

use num_bigint::{BigInt, BigUint};

use super::summary;
use crate::bits;
use crate::progress::Progress;
use crate::puzzle::effects::Effects;
use crate::residues;
use crate::solve::{Engine, Table};

/// Enumeration takes two bytes a board.
const MAX_BOARDS_LOG2: u32 = 27;
/// Boards times passes: about a minute.
const MAX_WORK: u64 = 1 << 37;
const QUICK_WORK: u64 = 1 << 31;
/// A pass moves rows of at most this many boards at a time.
const ROW_BOARDS: usize = 4096;

/// Why [`Table::depths`] has no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DepthsError {
    /// There are this many solvable boards, and no formula counts them.
    #[error(
        "{} solvable boards are too many to enumerate (the limit is 2^{MAX_BOARDS_LOG2}), and counting them needs two colours and an empty kernel",
        crate::wording::figure(.0)
    )]
    TooManyBoards(BigUint),
    /// The boards are few enough, but the moves too many.
    #[error("enumerating the boards under so many different moves would take too long")]
    TooManyMoves,
    /// The progress was cancelled.
    #[error("the count was cancelled")]
    Cancelled,
}

impl Table {
    /// How many boards need 0, 1, 2… moves, up to the most that any board needs.
    ///
    /// # Errors
    ///
    /// If that would take more than about a minute, or is cancelled.
    pub fn depths(&self, progress: &Progress) -> Result<Vec<BigUint>, DepthsError> {
        within(MAX_WORK, self.engine(), progress)
    }
}

/// The depths, if counting them takes no more than a moment.
pub fn quickly(engine: &Engine) -> Option<Vec<BigUint>> {
    within(QUICK_WORK, engine, &Progress::default()).ok()
}

fn within(work: u64, engine: &Engine, progress: &Progress) -> Result<Vec<BigUint>, DepthsError> {
    let links = engine.links_between_goals();
    let mut one_class = if engine.board.colours == 2 && engine.table.kernel_orders().is_empty() {
        count(
            engine.puzzle().real_moves().count(),
            links.get(1).map_or(0, |link| bits::weight(link)),
        )
    } else {
        enumerate(engine, &links, work, progress)?
    };
    while one_class.pop_if(|boards| *boards == BigUint::ZERO).is_some() {}
    let classes = summary::goal_classes(engine);
    Ok(one_class.into_iter().map(|boards| boards * classes).collect())
}

/// Two colours and an empty kernel: each set of moves is one board's only way to the first goal,
/// and its way to the second differs in a fixed set of `linked` moves.
///
/// The counts are the coefficients of `F = H (1 + x)^(moves - linked)`, where `H` counts the subsets
/// of the linked moves by the smaller of themselves and their complement. Multiplying that out would
/// take minutes on large boards. But `R = (1 + x) H' - linked H` has at most two terms, and
/// `(1 + x) F' - moves F = R (1 + x)^(moves - linked)` gives each coefficient from the one before.
fn count(moves: usize, linked: usize) -> Vec<BigUint> {
    let mut h = vec![BigInt::ZERO; linked / 2 + 2];
    for (size, subsets) in binomials(linked).into_iter().enumerate() {
        h[size.min(linked - size)] += subsets;
    }
    let r = (0..=linked / 2)
        .map(|power| (power, &h[power + 1] * (power + 1) - &h[power] * (linked - power)));
    let r: Vec<(usize, BigInt)> = r.filter(|(_, term)| *term != BigInt::ZERO).collect();
    let free = binomials(moves - linked);
    let mut counts = vec![h[0].clone()];
    for depth in 0..moves {
        let terms =
            r.iter().filter_map(|(power, term)| Some(term * free.get(depth.checked_sub(*power)?)?));
        counts.push((&counts[depth] * (moves - depth) + terms.sum::<BigInt>()) / (depth + 1));
    }
    counts.into_iter().map(|boards| boards.into_parts().1).collect()
}

fn binomials(n: usize) -> Vec<BigInt> {
    let mut row = vec![BigInt::from(1)];
    (0..n).for_each(|k| row.push(&row[k] * (n - k) / (k + 1)));
    row
}

/// Numbers the changes that moves can make by their coordinates, and finds the fewest presses for
/// each. Moves commute, so they can be allowed one at a time, in a pass or a few each.
fn enumerate(
    engine: &Engine,
    links: &[Vec<u64>],
    most_work: u64,
    progress: &Progress,
) -> Result<Vec<BigUint>, DepthsError> {
    let radices = engine.table.image_orders();
    let size = summary::product(&radices);
    if size > BigUint::from(1u32 << MAX_BOARDS_LOG2) {
        return Err(DepthsError::TooManyBoards(summary::solvable_boards(engine)));
    }
    let size: usize = radices.iter().map(|&radix| usize::from(radix)).product();
    let effects = Effects::new(engine.puzzle());
    let change = |moves: &[u64]| {
        let mut board = engine.board.zeros();
        effects.total(&mut board, moves);
        engine.table.image_digits(&board)
    };
    // With 1, 2, 4 and 8 presses of a move, any number can be made. Equal passes are needed once.
    let mut passes: BTreeSet<(u8, Vec<u8>)> = BTreeSet::new();
    for presses in [1, 2, 4, 8].into_iter().filter(|&presses| presses < engine.board.colours) {
        passes.extend(engine.puzzle().real_moves().map(|slot| {
            let mut moves = engine.moves.zeros();
            engine.moves.advance(&mut moves, slot, presses);
            (presses, change(&moves))
        }));
    }
    if size as u64 * passes.len() as u64 > most_work {
        return Err(DepthsError::TooManyMoves);
    }

    let mut fewest = vec![u8::MAX; size];
    links.iter().for_each(|link| fewest[number(&change(link), &radices)] = 0);
    let mut next = fewest.clone();
    progress.start(passes.len() as u64);
    for (presses, step) in &passes {
        if progress.is_cancelled() {
            return Err(DepthsError::Cancelled);
        }
        relax(&fewest, &mut next, *presses, step, &radices);
        std::mem::swap(&mut fewest, &mut next);
        progress.advance(1);
    }
    let mut counts = [0u64; 256];
    fewest.iter().for_each(|&depth| counts[usize::from(depth)] += 1);
    Ok(counts.map(BigUint::from).to_vec())
}

fn number(digits: &[u8], radices: &[u8]) -> usize {
    digits
        .iter()
        .zip(radices)
        .rfold(0, |number, (&digit, &radix)| number * usize::from(radix) + usize::from(digit))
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
