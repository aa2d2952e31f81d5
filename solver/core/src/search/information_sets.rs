//! Finds and proves light solutions by information sets (Brouwer and Zimmermann).
//!
//! The presses of a set's pivot moves settle the whole solution. So the solutions with 0, 1, 2…
//! presses there can be listed. One that has not come up has more than that in every set, and if
//! no move is a pivot of more than `c` sets, it weighs at least the sum of those counts over `c`.

use std::sync::OnceLock;

use super::bounds::Bounds;
use super::conditions::Search;
use super::method::{Method, Step};
use crate::arch::{Backend, sums};
use crate::packing::{Packing, bytes};
use crate::table::{Echelon, Level};

/// No step lists the solutions with more presses than this in a set.
const MAX_PRESSES: usize = 250;

pub struct InformationSets {
    packing: Packing,
    sets: Vec<Set>,
    /// Runs of the first sets that are as long as can be for their overlap, with that overlap.
    prefixes: Vec<(usize, usize)>,
}

struct Set {
    stored: Echelon,
    rows: OnceLock<Rows>,
    /// How many solutions have each number of presses on the pivots, beyond the fewest.
    counts: OnceLock<Vec<f64>>,
}

/// A set's basis as packed presses.
struct Rows {
    packing: Packing,
    levels: Vec<Level>,
    words: Vec<u64>,
    /// For each row, the later ones whose pivots it changes. There are none with prime colours.
    disturbs: Vec<Vec<usize>>,
    /// For each row, the end of the run from it on that has one step and disturbs none.
    run_ends: Vec<usize>,
}

impl InformationSets {
    pub fn new(packing: Packing, stored: &[Echelon]) -> Option<Self> {
        let (mut uses, mut overlap) = (vec![0; packing.len], 0);
        let mut prefixes: Vec<(usize, usize)> = Vec::new();
        for (index, set) in stored.iter().enumerate() {
            for level in &set.levels {
                uses[usize::from(level.pivot)] += 1;
                overlap = overlap.max(uses[usize::from(level.pivot)]);
            }
            prefixes.pop_if(|(_, earlier)| *earlier == overlap);
            prefixes.push((index + 1, overlap));
        }
        let set = |stored: &Echelon| Set {
            stored: stored.clone(),
            rows: OnceLock::new(),
            counts: OnceLock::new(),
        };
        (!stored.is_empty()).then(|| Self {
            packing,
            sets: stored.iter().map(set).collect(),
            prefixes,
        })
    }

    /// `basis` gives the part's basis, and `floor` the presses that every solution has.
    pub fn begin<'a>(
        &'a self,
        basis: impl Fn() -> &'a [Vec<u64>] + 'a,
        floor: usize,
    ) -> impl Method + 'a {
        Listing { sets: self, basis, floor, done: vec![0; self.sets.len()], work: [0.0; 2] }
    }

    /// The estimated seconds to add one row to a solution.
    fn row_cost(&self) -> f64 {
        2e-9 + 0.15e-9 * self.packing.words() as f64
    }

    /// The estimated seconds to list the solutions with so many presses in a set.
    fn cost(&self, set: usize, presses: usize) -> f64 {
        let (set, halves) = (&self.sets[set], f64::from(self.packing.colours - 1) / 2.0);
        let size = set.stored.levels.len() as f64;
        let count = |presses: usize| set.counts().get(presses).copied().unwrap_or(0.0);
        // The first step also multiplies the basis out.
        let rows = halves * size * if presses == 0 { size } else { 1.0 };
        let inner: f64 = (0..presses).map(count).sum();
        1e-6 + self.row_cost() * (rows + count(presses) + 4.0 * inner)
    }
}

impl Set {
    fn counts(&self) -> &[f64] {
        self.counts.get_or_init(|| {
            let mut counts = vec![1.0];
            for level in &self.stored.levels {
                let (step, radix) = (usize::from(level.step), usize::from(level.radix));
                counts.resize((counts.len() + step * (radix - 1)).min(MAX_PRESSES + 1), 0.0);
                for at in (0..counts.len()).rev() {
                    counts[at] += (1..radix)
                        .map_while(|times| at.checked_sub(times * step))
                        .map(|from| counts[from])
                        .sum::<f64>();
                }
            }
            counts
        })
    }

    /// The most presses that a solution can have on the pivots, beyond the fewest.
    fn most(&self) -> usize {
        self.stored.levels.iter().map(|level| usize::from(level.step * (level.radix - 1))).sum()
    }
}

struct Listing<'a, B> {
    sets: &'a InformationSets,
    basis: B,
    floor: usize,
    /// For each set: all solutions with fewer presses there than this have been seen.
    done: Vec<usize>,
    /// What has gone into the proof, and into looking in all sets alike.
    work: [f64; 2],
}

impl<'a, B: Fn() -> &'a [Vec<u64>]> Listing<'a, B> {
    /// The set to go on with, and which kind of work that is.
    fn choose(&self, bounds: &Bounds) -> (usize, usize) {
        let lowest = |count: usize| (0..count).min_by_key(|&set| self.done[set]).unwrap_or(0);
        let proof_cost = |&(count, overlap): &(usize, usize)| {
            let needed = overlap * bounds.bar().saturating_sub(self.floor + 1) + 1;
            let (presses, higher) = ((needed - 1) / count, (needed - 1) % count + 1);
            let cost = |presses: usize| self.sets.cost(0, presses.min(MAX_PRESSES));
            match presses > self.sets.sets[0].most() / 2 {
                // Past the middle the counts fall again, and one set may as well be listed in full.
                true => f64::INFINITY,
                false => {
                    higher as f64 * cost(presses) + count as f64 * cost(presses.saturating_sub(1))
                }
            }
        };
        let plans = self.sets.prefixes.iter().map(|prefix| (proof_cost(prefix), prefix.0));
        let (_, count) = plans.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((0.0, 1));
        let sets = [lowest(count), lowest(self.done.len())];
        let after =
            |kind: usize| self.work[kind] + self.sets.cost(sets[kind], self.done[sets[kind]]);
        let kind = usize::from(after(1) < after(0));
        (sets[kind], kind)
    }

    fn rows(&self, set: usize, backend: Backend) -> &'a Rows {
        let set = &self.sets.sets[set];
        set.rows.get_or_init(|| Rows::new(self.sets.packing, &set.stored, (self.basis)(), backend))
    }

    /// Offers, for each set, the solution that agrees with a guess on its pivots.
    fn follow(&self, guess: &[u64], bounds: &mut Bounds, search: Search) {
        for set in (0..self.done.len()).take_while(|_| !search.is_over()) {
            let (rows, mut moves) = (self.rows(set, search.backend), bounds.best().to_vec());
            for (index, level) in rows.levels.iter().enumerate() {
                rows.set_pivot(&mut moves, index, rows.packing.get(guess, level.pivot.into()));
            }
            bounds.offer(&moves);
            if !bounds.is_open() {
                return;
            }
        }
    }
}

impl<'a, B: Fn() -> &'a [Vec<u64>]> Method for Listing<'a, B> {
    fn next(&self, bounds: &Bounds) -> Option<Step> {
        let cost = if bounds.guess.is_some() {
            (0..self.done.len()).map(|set| self.sets.cost(set, self.done[set].min(1))).sum()
        } else {
            let (set, _) = self.choose(bounds);
            (self.done[set] <= MAX_PRESSES).then(|| self.sets.cost(set, self.done[set]))?
        };
        Some(Step { cost, share: 1.0, can_stop: true })
    }

    fn run(&mut self, bounds: &mut Bounds, search: Search) -> f64 {
        if let Some(guess) = bounds.guess.take() {
            self.follow(&guess, bounds, search);
            return 0.0;
        }
        let (set, kind) = self.choose(bounds);
        let cost = self.sets.cost(set, self.done[set]);
        self.work[kind] += cost;
        if !self.rows(set, search.backend).list(self.done[set], cost, bounds, search) {
            return 0.0;
        }
        self.done[set] += 1;
        if self.done[set] > self.sets.sets[set].most() {
            bounds.close();
        }
        for &(count, overlap) in &self.sets.prefixes {
            bounds.raise(self.floor + self.done[..count].iter().sum::<usize>().div_ceil(overlap));
        }
        0.0
    }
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
    fn new(packing: Packing, stored: &Echelon, basis: &[Vec<u64>], backend: Backend) -> Self {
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
    fn set_pivot(&self, moves: &mut [u64], index: usize, wanted: u8) {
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
    fn list(&self, presses: usize, cost: f64, bounds: &mut Bounds, search: Search) -> bool {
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
