//! Chooses information sets that use every move about equally often.

use pionki_base::rng::Rng;
use pionki_core::algebra::Echelon;

use super::pool::Columns;

/// So many sets serve to find solutions, where proofs would do with fewer.
const WANTED: usize = 64;
const MOST: usize = 128;
/// Sets times the cube of the dimensions: under half a second.
const MAX_WORK: usize = 1 << 30;

/// Sets prove less with unequal weights, and so get less work.
pub fn choose(columns: &Columns, are_all_one: bool) -> Vec<Echelon> {
    let moves = columns.moves.len();
    let dimensions = columns.dimensions;
    let work = if are_all_one { MAX_WORK } else { MAX_WORK / 8 };
    let count = (moves / dimensions).clamp(WANTED, MOST).min(work / dimensions.pow(3));
    let mut uses = vec![0u32; moves];
    let mut places = Vec::from_iter(0..moves);
    let mut rng = Rng::new(0, 0);
    let next = |_| {
        rng.choose(&mut places, moves);
        places.sort_by_key(|&place| uses[place]);
        let rows = columns.reduced(places.iter().copied());
        rows.iter().for_each(|row| uses[row.place] += 1);
        columns.stored(&rows)
    };
    (0..count).map(next).collect()
}
