//! Visits the solutions that have so many points on the pivots of one set.

use crate::arch::Backend;
use crate::packing::{Packing, bytes};
use crate::puzzle::Weights;
use crate::search::bounds::Bounds;
use crate::search::conditions::Search;
use crate::table::{Echelon, Level};

/// The points that a pivot gets when its row is taken 0, 1, 2… times, from its fewest presses on.
pub type Points = [u16; 16];

/// A set's basis as packed presses.
pub struct Rows {
    pub packing: Packing,
    weights: Weights,
    pub levels: Vec<Level>,
    points: Vec<Points>,
    /// No row from this one on can be taken for no points.
    free_end: usize,
    words: Vec<u64>,
    /// For each row, the later ones whose pivots it changes. There are none with prime colours.
    disturbs: Vec<Vec<usize>>,
    /// For each row, the end of the run from it on whose rows disturb none, get the same points when
    /// they are taken once, and get more when they are taken more often.
    run_ends: Vec<usize>,
}

/// One thread's way through the solutions of a step.
#[derive(Default)]
struct Walk {
    /// A solution for each depth.
    stack: Vec<u64>,
    /// The lightest so far with its task, if it is below the cutoff.
    best: Option<(usize, u64, Vec<u64>)>,
    cutoff: usize,
    task: u64,
    visits: u32,
    is_stopped: bool,
}

impl Rows {
    pub fn new(
        weights: &Weights,
        stored: &Echelon,
        points: &[Points],
        basis: &[Vec<u64>],
        backend: Backend,
    ) -> Self {
        let packing = weights.packing;
        let levels = stored.levels.clone();
        let mut words = Vec::new();
        backend.run(
            #[inline(always)]
            || {
                for index in 0..levels.len() {
                    words.extend(packing.combination(basis, stored.row(index)));
                }
            },
        );
        let disturbed = |(index, row): (usize, &[u64])| {
            (index + 1..levels.len())
                .filter(|&later| packing.get(row, levels[later].pivot.into()) != 0)
                .collect()
        };
        let disturbs: Vec<Vec<usize>> =
            words.chunks_exact(packing.words()).enumerate().map(disturbed).collect();
        let taken = |index: usize| &points[index][1..levels[index].radix.into()];
        let free_end =
            (0..levels.len()).rfind(|&index| taken(index).contains(&0)).map_or(0, |last| last + 1);
        let mut run_ends = vec![0; levels.len()];
        for index in (0..levels.len()).rev() {
            let goes_on = points.get(index + 1).is_some_and(|next| next[1] == points[index][1]);
            let rises = taken(index)[1..].iter().all(|&more| more > points[index][1]);
            run_ends[index] = match disturbs[index].is_empty() && rises && index >= free_end {
                true if goes_on => run_ends[index + 1],
                true => index + 1,
                false => index,
            };
        }
        Self {
            packing,
            weights: weights.clone(),
            levels,
            points: points.to_vec(),
            free_end,
            words,
            disturbs,
            run_ends,
        }
    }

    #[inline(always)]
    fn row(&self, index: usize) -> &[u64] {
        &self.words[index * self.packing.words()..][..self.packing.words()]
    }

    /// Adds a row until its pivot has `wanted` presses, or as near to that as its step allows.
    /// For 0 that is the fewest.
    #[inline(always)]
    pub fn set_pivot(&self, moves: &mut [u64], index: usize, wanted: u8) {
        let Level { pivot, step, radix } = self.levels[index];
        let times = (wanted / step + radix - self.packing.get(moves, pivot.into()) / step) % radix;
        self.packing.add_times(moves, self.row(index), times);
    }

    /// Takes a row once more, and gives the later pivots their fewest presses again.
    #[inline(always)]
    fn advance(&self, moves: &mut [u64], index: usize) {
        self.packing.add(moves, self.row(index));
        if let Some(&first) = self.disturbs[index].first() {
            for later in first..self.levels.len() {
                if self.packing.get(moves, self.levels[later].pivot.into())
                    >= self.levels[later].step
                {
                    self.set_pivot(moves, later, 0);
                }
            }
        }
    }

    /// Offers the lightest solution with so many points on the pivots, beyond the fewest. Returns
    /// whether all were seen.
    pub fn list(&self, points: usize, cost: f64, bounds: &mut Bounds, search: Search) -> bool {
        let mut start = bounds.best().to_vec();
        (0..self.levels.len()).for_each(|index| self.set_pivot(&mut start, index, 0));
        if points == 0 {
            bounds.offer(&start);
            if self.free_end == 0 {
                return true;
            }
        }
        let depth = self.levels.len().min(points + self.free_end);
        // A task is the solutions whose first raised pivot is one row's.
        let (cutoff, search) = (bounds.cutoff(), Search { is_inner: true, ..search });
        let (walks, finished) =
            search.fold(self.levels.len() as u64, cost, |walk: &mut Walk, tasks| {
                if walk.stack.is_empty() {
                    (walk.stack, walk.cutoff) = (start.repeat(depth + 1), cutoff);
                }
                walk.task = tasks.start;
                self.visit(walk, 0, tasks.start as usize..tasks.end as usize, points, search);
            });
        let finished = finished && walks.iter().all(|walk| !walk.is_stopped);
        if let Some((_, _, best)) = walks.into_iter().filter_map(|walk| walk.best).min() {
            bounds.offer(&best);
        }
        finished
    }

    /// Visits the solutions that have `left` more points than the one at `depth`, the first of
    /// them on the pivot of one of these rows.
    fn visit(
        &self,
        walk: &mut Walk,
        depth: usize,
        rows: std::ops::Range<usize>,
        left: usize,
        search: Search,
    ) {
        walk.visits = walk.visits.wrapping_add(1);
        walk.is_stopped |= walk.visits.is_multiple_of(1024) && search.is_over();
        let (words, mut index) = (self.packing.words(), rows.start);
        search.backend.run(
            #[inline(always)]
            || {
                while index < rows.end && !walk.is_stopped {
                    let points = &self.points[index][1..self.levels[index].radix.into()];
                    let run_end = self.run_ends[index].min(rows.end);
                    let (here, next) = walk.stack[depth * words..][..2 * words].split_at_mut(words);
                    if usize::from(points[0]) == left && run_end > index {
                        let run = &self.words[index * words..run_end * words];
                        if let Some(row) =
                            lightest(&self.weights, search.backend, here, run, walk.cutoff)
                        {
                            next.copy_from_slice(here);
                            self.packing.add(next, self.row(index + row));
                            self.keep(walk, depth + 1);
                        }
                        index = run_end;
                        continue;
                    }
                    let affordable = points.iter().rposition(|&own| usize::from(own) <= left);
                    if affordable.is_some() {
                        next.copy_from_slice(here);
                    }
                    for &own in &points[..affordable.map_or(0, |last| last + 1)] {
                        self.advance(&mut walk.stack[(depth + 1) * words..][..words], index);
                        let Some(left) = left.checked_sub(own.into()) else { continue };
                        if left == 0 {
                            self.keep(walk, depth + 1);
                        }
                        let end = if left == 0 { self.free_end } else { self.levels.len() };
                        if index + 1 < end {
                            self.visit(walk, depth + 1, index + 1..end, left, search);
                        }
                    }
                    index += 1;
                }
            },
        );
    }

    #[inline(always)]
    fn keep(&self, walk: &mut Walk, depth: usize) {
        let moves = &walk.stack[depth * self.packing.words()..][..self.packing.words()];
        let weight = self.weights.total(moves);
        if weight < walk.cutoff {
            (walk.best, walk.cutoff) = (Some((weight, walk.task, moves.to_vec())), weight);
        }
    }
}

/// The first of `rows` that makes `base` lightest, if that is below the cutoff.
#[inline(always)]
fn lightest(
    weights: &Weights,
    backend: Backend,
    base: &[u64],
    rows: &[u64],
    mut cutoff: usize,
) -> Option<usize> {
    if weights.packing.colours > 2 {
        let (weight, row) = weights.lightest(backend, bytes(base), bytes(rows));
        return ((weight as usize) < cutoff).then_some(row as usize);
    }
    let mut best = None;
    for (index, row) in rows.chunks_exact(base.len()).enumerate() {
        let weight = weights.total_of_sum_below(base, row, cutoff);
        if weight < cutoff {
            (best, cutoff) = (Some(index), weight);
        }
    }
    best
}
