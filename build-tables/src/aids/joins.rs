//! Finds the map by which the solver puts the settings of two views together.

use pionki_core::algebra::{Join, View};

/// A join for each two views, or none if some two leave too much open.
pub fn find(views: &[View]) -> Vec<Join> {
    let pairs = (0..views.len()).flat_map(|b| (0..b).map(move |a| join(&views[a], &views[b])));
    pairs.collect::<Option<_>>().filter(|_| views.len() >= 3).unwrap_or_default()
}

/// The map takes to nothing what `b` leaves open, and keeps what `a` leaves open beyond that.
fn join(a: &View, b: &View) -> Option<Join> {
    // By their highest bits: vectors whose images are settled, each with that image.
    let mut known: [Option<(u64, u64)>; 64] = [None; 64];
    let mut reduce = |(mut vector, mut image): (u64, u64)| {
        while vector != 0 {
            let slot = &mut known[vector.ilog2() as usize];
            let Some((other, other_image)) = *slot else {
                *slot = Some((vector, image));
                return None;
            };
            vector ^= other;
            image ^= other_image;
        }
        Some(image)
    };
    let open = |view: &View| view.vectors[view.deciding.into()..].to_vec();
    open(b).into_iter().for_each(|vector| _ = reduce((vector, 0)));
    let free: Vec<u64> =
        open(a).into_iter().filter_map(|vector| reduce((vector, vector))).collect();
    let map = (0..a.vectors.len()).map(|index| reduce((1 << index, 0)).unwrap_or(0)).collect();
    (free.len() <= Join::MAX_FREE).then_some(Join { map, free })
}
