//! Chooses which set to list next, and draws the bound from what has been listed.

use std::sync::OnceLock;

use super::rows::{Points, Rows};
use crate::arch::Backend;
use crate::packing::Packing;
use crate::puzzle::Weights;
use crate::search::bounds::Bounds;
use crate::search::conditions::Search;
use crate::search::method::{Method, Step};
use crate::table::{Echelon, Level};

/// No step lists the solutions with more points than this in a set.
const MAX_POINTS: usize = 250;
/// A step of the usual weight gets at most about so many points. More would lose less by rounding,
/// but take more passes.
const POINTS_A_STEP: usize = 8;

pub struct InformationSets {
    packing: Packing,
    weights: Weights,
    /// The weight that a point stands for.
    point: usize,
    sets: Vec<Set>,
    /// Runs of the first sets that are as long as can be for their overlap, with that overlap.
    prefixes: Vec<(usize, usize)>,
}

struct Set {
    stored: Echelon,
    points: OnceLock<Vec<Points>>,
    rows: OnceLock<Rows>,
    /// How many solutions have each number of points on the pivots, beyond the fewest.
    counts: OnceLock<Vec<f64>>,
}

impl InformationSets {
    /// Takes the first set, and as many more as have their rows within `bytes`.
    pub fn new(weights: &Weights, stored: &[Echelon], bytes: usize) -> Option<Self> {
        let packing = weights.packing;
        let each = 8 * packing.words() * stored.first()?.levels.len();
        let stored = &stored[..(bytes / each.max(1)).clamp(1, stored.len())];
        let prefixes = Self::prefixes(packing, stored);
        let set = |stored: &Echelon| Set {
            stored: stored.clone(),
            points: OnceLock::new(),
            rows: OnceLock::new(),
            counts: OnceLock::new(),
        };
        let point = weights.usual().div_ceil(POINTS_A_STEP);
        Some(Self {
            packing,
            weights: weights.clone(),
            point,
            sets: stored.iter().map(set).collect(),
            prefixes,
        })
    }

    /// Runs of the first sets that are as long as can be for their overlap, with that overlap.
    fn prefixes(packing: Packing, stored: &[Echelon]) -> Vec<(usize, usize)> {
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
        prefixes
    }

    /// `basis` gives the part's basis, and `floor` the weight that every solution has.
    pub fn begin<'a>(
        &'a self,
        basis: impl Fn() -> &'a [Vec<u64>] + 'a,
        floor: usize,
    ) -> impl Method + 'a {
        Listing { sets: self, basis, floor, done: vec![0; self.sets.len()], work: [0.0; 2] }
    }

    /// The estimated seconds to add one row to a solution.
    fn row_cost(&self) -> f64 {
        let even = 2e-9 + 0.15e-9 * self.packing.words() as f64;
        if self.weights.are_even() { even } else { 4.0 * even }
    }

    /// The estimated seconds to list the solutions with so many points in a set.
    fn cost(&self, set: usize, points: usize) -> f64 {
        let (set, halves) = (&self.sets[set], f64::from(self.packing.colours - 1) / 2.0);
        let size = set.stored.levels.len() as f64;
        let count = |points: usize| self.counts(set).get(points).copied().unwrap_or(0.0);
        // The first step also multiplies the basis out.
        let rows = halves * size * if points == 0 { size } else { 1.0 };
        let inner: f64 = (0..points).map(count).sum();
        // With uneven weights, most rows that are tried do not have the points that are left.
        let tries = if self.weights.are_even() { 4.0 } else { 4.0 + size / 8.0 };
        1e-6 + self.row_cost() * (rows + count(points) + tries * inner)
    }

    /// For each of a set's rows. Points never stand for more than a pivot weighs above its least.
    fn points<'a>(&self, set: &'a Set) -> &'a [Points] {
        let of_level = |&Level { pivot, step, radix }: &Level| {
            let weight = |count: u8| self.weights.of(pivot.into(), count) as usize;
            std::array::from_fn(|times| {
                let added = times as u8 % radix * step;
                let rise = |fewest: u8| weight(fewest + added).saturating_sub(weight(fewest));
                ((0..step).map(rise).min().unwrap_or(0) / self.point) as u16
            })
        };
        set.points.get_or_init(|| set.stored.levels.iter().map(of_level).collect())
    }

    fn counts<'a>(&self, set: &'a Set) -> &'a [f64] {
        set.counts.get_or_init(|| {
            let mut counts = vec![1.0];
            for (level, points) in set.stored.levels.iter().zip(self.points(set)) {
                let most = points.iter().copied().fold(0, u16::max);
                counts.resize((counts.len() + usize::from(most)).min(MAX_POINTS + 1), 0.0);
                for at in (0..counts.len()).rev() {
                    counts[at] += points[1..level.radix.into()]
                        .iter()
                        .filter_map(|&own| at.checked_sub(own.into()))
                        .map(|from| counts[from])
                        .sum::<f64>();
                }
            }
            counts
        })
    }

    /// The most points that a solution can have in a set.
    fn most(&self, set: usize) -> usize {
        let most = |points: &Points| usize::from(points.iter().copied().fold(0, u16::max));
        self.points(&self.sets[set]).iter().map(most).sum()
    }
}

struct Listing<'a, B> {
    sets: &'a InformationSets,
    basis: B,
    floor: usize,
    /// For each set: all solutions with fewer points there than this have been seen.
    done: Vec<usize>,
    /// What has gone into the proof, and into looking in all sets alike.
    work: [f64; 2],
}

impl<'a, B: Fn() -> &'a [Vec<u64>]> Listing<'a, B> {
    /// The set to go on with, and which kind of work that is.
    fn choose(&self, bounds: &Bounds) -> (usize, usize) {
        let lowest = |count: usize| (0..count).min_by_key(|&set| self.done[set]).unwrap_or(0);
        let proof_cost = |&(count, overlap): &(usize, usize)| {
            let needed =
                overlap * bounds.cutoff().saturating_sub(self.floor + 1) / self.sets.point + 1;
            let (points, higher) = ((needed - 1) / count, (needed - 1) % count + 1);
            let cost = |points: usize| self.sets.cost(0, points.min(MAX_POINTS));
            match points > self.sets.most(0) / 2 {
                // Past the middle the counts fall again, and one set may as well be listed in full.
                true => f64::INFINITY,
                false => {
                    higher as f64 * cost(points) + count as f64 * cost(points.saturating_sub(1))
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
        set.rows.get_or_init(|| {
            Rows::new(
                &self.sets.weights,
                &set.stored,
                self.sets.points(set),
                (self.basis)(),
                backend,
            )
        })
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
            (self.done[set] <= MAX_POINTS).then(|| self.sets.cost(set, self.done[set]))?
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
        if self.done[set] > self.sets.most(set) {
            bounds.close();
        }
        for &(count, overlap) in &self.sets.prefixes {
            let points = self.done[..count].iter().sum::<usize>().div_ceil(overlap);
            bounds.rule_out_below(self.floor + self.sets.point * points);
        }
        0.0
    }
}
