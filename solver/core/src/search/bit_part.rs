//! A part of a two-colour kernel.
//!
//! Give each group of moves a weight: its moves not made, less its moves made. Adding a kernel
//! vector negates the weights of the groups that it flips, and the fewer moves a solution makes,
//! the larger its weights' sum. So the lightest solution is the peak of a Walsh-Hadamard transform.

use super::beam;
use super::bounded::{Bounded, Outcome};
use super::conditions::Search;
use super::part::{Part, Scratch};
use super::transform::Transform;
use crate::bits;
use crate::table::{Columns, View};

// A sum of weights counts each move once, and the transform adds them up as `i16`.
const _: () = assert!(crate::puzzle::limits::MAX_TWO_COLOUR_SIZE <= i16::MAX as usize);

pub struct BitPart {
    columns: Columns,
    /// `None` above 60 dimensions, where a full search would take years.
    transform: Option<Transform>,
    /// `None` unless the part has views.
    bounded: Option<Bounded>,
}

impl BitPart {
    pub fn new(columns: Columns) -> Self {
        if columns.dimensions > View::MAX_DIMENSIONS {
            return Self { columns, transform: None, bounded: None };
        }
        let words: Vec<u64> = (0..columns.groups).map(|group| columns.window(group, 0)).collect();
        let bounded = (!columns.views.is_empty()).then(|| Bounded::new(&words, &columns.views));
        Self { transform: Some(Transform::new(words, columns.dimensions)), bounded, columns }
    }

    #[inline(always)]
    fn weigh(&self, moves: &[u64], weights: &mut Vec<i16>) {
        weights.clear();
        weights.resize(self.columns.groups, 0);
        for &(slot, group) in &self.columns.members {
            weights[usize::from(group)] += 1 - 2 * i16::from(bits::get(moves, slot.into()));
        }
    }

    #[inline(always)]
    fn add(&self, moves: &mut [u64], flips: impl Fn(usize) -> bool) {
        for &(slot, group) in &self.columns.members {
            moves[usize::from(slot) / 64] ^= u64::from(flips(group.into())) << (slot % 64);
        }
    }
}

impl Part for BitPart {
    fn cost(&self) -> f64 {
        let per_move = 2e-9 * self.columns.members.len() as f64;
        per_move + Transform::cost(self.columns.dimensions, self.columns.groups)
    }

    fn may_finish_early(&self) -> bool {
        self.bounded.is_some()
    }

    fn minimise(&self, moves: &mut [u64], scratch: &mut Scratch, search: Search) -> bool {
        let Some(transform) = &self.transform else { return false };
        search.backend.run(
            #[inline(always)]
            || {
                self.weigh(moves, &mut scratch.weights);
                let (pick, finished) = match self
                    .bounded
                    .as_ref()
                    .map(|bounded| bounded.peak(&scratch.weights, search))
                {
                    Some((pick, Outcome::Proved)) => (pick, true),
                    Some((pick, Outcome::OutOfTime)) => (pick, false),
                    Some((_, Outcome::GaveUp)) | None => {
                        let (_, pick, finished) =
                            transform.peak(&scratch.weights, &mut scratch.transform, search);
                        (pick, finished)
                    }
                };
                self.add(moves, |group| transform.flips(group, pick));
                finished
            },
        )
    }

    fn improve(&self, moves: &mut [u64], search: Search) {
        let mut weights = Vec::new();
        self.weigh(moves, &mut weights);
        let pick = beam::best_found(&self.columns, &weights, search);
        self.add(moves, |group| self.columns.flips(group, &pick));
    }

    fn is_unused(&self, moves: &[u64]) -> bool {
        self.columns.members.iter().all(|&(slot, _)| !bits::get(moves, slot.into()))
    }
}
