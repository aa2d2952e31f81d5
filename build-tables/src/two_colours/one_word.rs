//! The elimination of a puzzle whose squares and moves each fit a word.
//!
//! It gives what the strips do, without their tables and threads, whose setting up would be most of
//! the work.

use pionki_base::bits;
use pionki_core::Puzzle;

use super::reduced::Reduced;

pub fn reduce(puzzle: &Puzzle) -> Reduced {
    // For each pivot square: a sum of moves, and the squares that it flips, among them no other pivot.
    let mut rows = [(0u64, 0u64); 64];
    let mut pivots = 0u64;
    let mut basis = Vec::new();
    for number in puzzle.moves() {
        let mut moves = 1 << (number - 1);
        let mut flips = 0u64;
        puzzle.for_squares_of(number, |square| flips ^= 1 << (square - 1));
        for pivot in bits::ones(&[flips & pivots]) {
            moves ^= rows[pivot].0;
            flips ^= rows[pivot].1;
        }
        if flips == 0 {
            basis.push(moves);
            continue;
        }
        let new = flips.trailing_zeros();
        for pivot in bits::ones(&[pivots]) {
            let mask = (rows[pivot].1 >> new & 1).wrapping_neg();
            rows[pivot] = (rows[pivot].0 ^ moves & mask, rows[pivot].1 ^ flips & mask);
        }
        rows[new as usize] = (moves, flips);
        pivots |= 1 << new;
    }
    let others = [!pivots & u64::MAX >> (64 - puzzle.squares())];
    let checks = |flips: u64| {
        bits::ones(&others)
            .enumerate()
            .fold(0, |checks, (at, square)| checks | (flips >> square & 1) << at)
    };
    let pivots = vec![pivots];
    let mut map = Vec::with_capacity(bits::weight(&pivots));
    map.extend(bits::ones(&pivots).map(|pivot| rows[pivot].0));
    let checks =
        bits::ones(&pivots).filter(|_| others != [0]).map(|pivot| checks(rows[pivot].1)).collect();
    Reduced { pivots, map, checks, basis }
}
