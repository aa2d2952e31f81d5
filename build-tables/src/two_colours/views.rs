//! Finds views of a part: bases whose first few vectors decide a whole lattice of moves.
//!
//! With a view for each of the four lattices of every second row and column, the solver can bound
//! its search. `staging` says why such lattices often span few dimensions.

use pionki_core::algebra::{Columns, PartAids, View};

/// Smaller parts are searched through in well under a millisecond.
const MIN_DIMENSIONS: usize = 22;

/// One view for each lattice, or none if they would not pay or do not fit the first table format.
pub fn find(
    columns: impl Iterator<Item = (usize, u64)>,
    dimensions: usize,
    cols: usize,
) -> Vec<View> {
    if !(MIN_DIMENSIONS..=View::MAX_DIMENSIONS).contains(&dimensions) {
        return Vec::new();
    }
    let views = of_lattices(columns, dimensions, cols);
    if pay(&views, dimensions, View::MAX_DECIDING) { views } else { Vec::new() }
}

/// The same within the wider limits of the aids.
pub fn for_aids(part: &Columns, cols: usize, only_useful: bool) -> Vec<View> {
    let dimensions = part.dimensions;
    if dimensions > PartAids::MAX_VIEW_DIMENSIONS {
        return Vec::new();
    }
    // A group counts once in each lattice.
    let mut seen = vec![
        [false; 4];
        part.members.iter().map(|&(_, group)| group as usize + 1).max().unwrap_or(0)
    ];
    let members = part.members.iter().map(|&(slot, group)| (slot as usize, group as usize));
    let columns = members
        .filter(|&(slot, group)| !std::mem::replace(&mut seen[group][lattice_of(slot, cols)], true))
        .map(|(slot, group)| (slot, part.window(group, 0)));
    let mut views = of_lattices(columns, dimensions, cols);
    if only_useful && !pay(&views, dimensions, PartAids::MAX_DECIDING) {
        views.clear();
    }
    views.retain(|view| usize::from(view.deciding) < dimensions.min(PartAids::MAX_DECIDING + 1));
    views
}

fn pay(views: &[View], dimensions: usize, most_deciding: usize) -> bool {
    let pays =
        |view: &View| (8..=most_deciding.min(dimensions - 6)).contains(&view.deciding.into());
    dimensions >= MIN_DIMENSIONS && views.iter().all(pays)
}

fn lattice_of(slot: usize, cols: usize) -> usize {
    slot / cols % 2 * 2 + slot % cols % 2
}

fn of_lattices(
    columns: impl Iterator<Item = (usize, u64)>,
    dimensions: usize,
    cols: usize,
) -> Vec<View> {
    let mut lattices: [Vec<u64>; 4] = Default::default();
    for (slot, column) in columns {
        lattices[lattice_of(slot, cols)].push(column);
    }
    lattices
        .iter()
        .filter(|lattice| !lattice.is_empty())
        .map(|lattice| view_of(lattice, dimensions))
        .collect()
}

fn view_of(lattice: &[u64], dimensions: usize) -> View {
    let units: Vec<u64> = (0..dimensions).map(|index| 1 << index).collect();
    let mut vectors = units.clone();
    let mut coordinates = units;
    let mut deciding = 0;
    for column in lattice {
        let flips = |vector: u64| (vector & column).count_ones() % 2 == 1;
        let Some(pivot) = (deciding..dimensions).find(|&index| flips(vectors[index])) else {
            continue;
        };
        vectors.swap(deciding, pivot);
        coordinates.swap(deciding, pivot);
        for later in deciding + 1..dimensions {
            if flips(vectors[later]) {
                vectors[later] ^= vectors[deciding];
                coordinates[deciding] ^= coordinates[later];
            }
        }
        deciding += 1;
    }
    View { deciding: deciding as u8, vectors, coordinates }
}
