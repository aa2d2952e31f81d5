//! How many boards need 0, 1, 2… moves, exactly.

use num_bigint::{BigInt, BigUint};

use super::summary;
use crate::bits;
use crate::progress::Progress;
use crate::solve::{Engine, Table};
use crate::table::distances::Changes;

/// Enumeration takes two bytes a board.
const MAX_BOARDS_LOG2: u32 = 27;
/// Boards times passes: about a minute.
const MAX_WORK: u64 = 1 << 37;
const QUICK_WORK: u64 = 1 << 31;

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

/// Counts the boards of one class of goals by finding the distance of each.
fn enumerate(
    engine: &Engine,
    links: &[Vec<u64>],
    most_work: u64,
    progress: &Progress,
) -> Result<Vec<BigUint>, DepthsError> {
    let changes = Changes::new(&engine.table, MAX_BOARDS_LOG2)
        .ok_or_else(|| DepthsError::TooManyBoards(summary::solvable_boards(engine)))?;
    if changes.work() > most_work {
        return Err(DepthsError::TooManyMoves);
    }
    let fewest = changes.distances(links, progress).ok_or(DepthsError::Cancelled)?;
    let mut counts = [0u64; 256];
    fewest.iter().for_each(|&depth| counts[usize::from(depth)] += 1);
    Ok(counts.map(BigUint::from).to_vec())
}
