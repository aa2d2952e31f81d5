//! Visits the solutions that have so many presses on the pivots of one set.

use crate::arch::{Backend, sums};
use crate::packing::{Packing, bytes};
use crate::search::bounds::Bounds;
use crate::search::conditions::Search;
use crate::table::{Echelon, Level};

/// A set's basis as packed presses.
pub struct Rows {
    pub packing: Packing,
    pub levels: Vec<Level>,
    words: Vec<u64>,
    /// For each row, the later ones whose pivots it changes. There are none with prime colours.
    disturbs: Vec<Vec<usize>>,
    /// For each row, the end of the run from it on that has one step and disturbs none.
    run_ends: Vec<usize>,
}

/// One thread's way through the solutions of a step.
#[derive(Default)]
struct Walk {
    /// A solution for each depth.
    stack: Vec<u64>,
    /// The lightest so far with its task, if it is below the bar.
    best: Option<(usize, u64, Vec<u64>)>,
    bar: usize,
    task: u64,
    visits: u32,
    is_stopped: bool,
}

impl Rows {
    pub fn new(packing: Packing, stored: &Echelon, basis: &[Vec<u64>], backend: Backend) -> Self {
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
        let mut run_ends = vec![0; levels.len()];
        for index in (0..levels.len()).rev() {
            let goes_on = levels.get(index + 1).is_some_and(|next| next.step == levels[index].step);
            run_ends[index] = match disturbs[index].is_empty() {
                true if goes_on => run_ends[index + 1],
                true => index + 1,
                false => index,
            };
        }
        Self { packing, levels, words, disturbs, run_ends }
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

    /// Offers the lightest solution with so many presses on the pivots, beyond the fewest. Returns
    /// whether all were seen.
    pub fn list(&self, presses: usize, cost: f64, bounds: &mut Bounds, search: Search) -> bool {
        let mut start = bounds.best().to_vec();
        (0..self.levels.len()).for_each(|index| self.set_pivot(&mut start, index, 0));
        if presses == 0 {
            bounds.offer(&start);
            return true;
        }
        // A task is the solutions whose first raised pivot is one row's.
        let (bar, search) = (bounds.bar(), Search { is_inner: true, ..search });
        let (walks, finished) =
            search.fold(self.levels.len() as u64, cost, |walk: &mut Walk, tasks| {
                if walk.stack.is_empty() {
                    (walk.stack, walk.bar) = (start.repeat(presses + 1), bar);
                }
                walk.task = tasks.start;
                self.visit(walk, 0, tasks.start as usize..tasks.end as usize, presses, search);
            });
        let finished = finished && walks.iter().all(|walk| !walk.is_stopped);
        if let Some((_, _, best)) = walks.into_iter().filter_map(|walk| walk.best).min() {
            bounds.offer(&best);
        }
        finished
    }

    /// Visits the solutions that have `left` more presses than the one at `depth`, the first of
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
                    let (step, run_end) =
                        (usize::from(self.levels[index].step), self.run_ends[index].min(rows.end));
                    let (here, next) = walk.stack[depth * words..][..2 * words].split_at_mut(words);
                    if step == left && run_end > index {
                        let run = &self.words[index * words..run_end * words];
                        if let Some(row) =
                            lightest(self.packing, search.backend, here, run, walk.bar)
                        {
                            next.copy_from_slice(here);
                            self.packing.add(next, self.row(index + row));
                            self.keep(walk, depth + 1);
                        }
                        index = run_end;
                        continue;
                    }
                    next.copy_from_slice(here);
                    for times in 1..usize::from(self.levels[index].radix).min(left / step + 1) {
                        self.advance(&mut walk.stack[(depth + 1) * words..][..words], index);
                        match left - times * step {
                            0 => self.keep(walk, depth + 1),
                            left => self.visit(
                                walk,
                                depth + 1,
                                index + 1..self.levels.len(),
                                left,
                                search,
                            ),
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
        let weight = self.packing.total(moves);
        if weight < walk.bar {
            (walk.best, walk.bar) = (Some((weight, walk.task, moves.to_vec())), weight);
        }
    }
}

/// The first of `rows` that makes `base` lightest, if that is below the bar.
#[inline(always)]
fn lightest(
    packing: Packing,
    backend: Backend,
    base: &[u64],
    rows: &[u64],
    mut bar: usize,
) -> Option<usize> {
    if packing.colours > 2 {
        let (weight, row) = sums::lightest(backend, bytes(base), bytes(rows), packing.colours);
        return ((weight as usize) < bar).then_some(row as usize);
    }
    let mut best = None;
    for (index, row) in rows.chunks_exact(base.len()).enumerate() {
        // Most sums are past the bar long before their end.
        let mut weight = 0;
        for (base, row) in base.chunks(16).zip(row.chunks(16)) {
            weight +=
                base.iter().zip(row).map(|(a, b)| (a ^ b).count_ones() as usize).sum::<usize>();
            if weight >= bar {
                break;
            }
        }
        if weight < bar {
            (best, bar) = (Some(index), weight);
        }
    }
    best
}
