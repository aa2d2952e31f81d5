//! The exact two-colour search for kernels with structure, which skips nearly all solutions.
//!
//! `build-tables` may find that a part's moves fall into a few classes, each decided by a few
//! vectors of a suitable basis: a *view*. One small transform then gives a class's share of the sum
//! for every setting of those vectors. A high sum needs a high share in some class, so each class's
//! settings are taken from the best down, and the other vectors are searched for those alone. A
//! solution not yet seen has, in every class, at most the share next in line. Once those shares add
//! up to no more than the best sum so far, that is the maximum (Fagin's threshold algorithm).

use super::conditions::Search;
use super::transform::{self, Transform, sign};
use crate::bits;
use crate::parallel;
use crate::table::View;

/// The settings of one class that are lined up. If they run out, the structure is not helping.
const MAX_SETTINGS: usize = 1 << 14;

pub struct Bounded {
    classes: Vec<Class>,
    /// The groups that no view decides.
    unclaimed: Vec<usize>,
}

struct Class {
    view: View,
    groups: Vec<usize>,
    /// Every group's column in the deciding vectors.
    deciding: Vec<u64>,
    /// The class's groups over the deciding vectors, and all groups over the others.
    shares: Transform,
    others: Transform,
}

pub enum Outcome {
    Proved,
    OutOfTime,
    /// The bound stayed too weak, and the plain search is quicker.
    GaveUp,
}

impl Bounded {
    /// A group belongs to the first view that decides it.
    pub fn new(columns: &[u64], views: &[View]) -> Self {
        let mut unclaimed: Vec<usize> = (0..columns.len()).collect();
        let class = |view: &View| {
            let bits = usize::from(view.deciding);
            let in_view = |column: &u64| {
                view.vectors
                    .iter()
                    .rfold(0, |seen, vector| seen << 1 | u64::from(sign(column & vector) < 0))
            };
            let (deciding, others): (Vec<u64>, Vec<u64>) = columns
                .iter()
                .map(in_view)
                .map(|column| (column % (1 << bits), column >> bits))
                .unzip();
            let groups: Vec<usize> =
                unclaimed.extract_if(.., |group| others[*group] == 0).collect();
            let shares =
                Transform::new(groups.iter().map(|&group| deciding[group]).collect(), bits);
            Class {
                view: view.clone(),
                groups,
                deciding,
                shares,
                others: Transform::new(others, view.vectors.len() - bits),
            }
        };
        let classes = views.iter().map(class).collect();
        Self { classes, unclaimed }
    }

    /// A kernel vector with the largest sum of weights. The rounds are fixed, so which one it is
    /// does not depend on the threads.
    pub fn peak(&self, weights: &[i16], search: Search) -> (u64, Outcome) {
        let lines: Vec<Vec<(i16, u32)>> =
            parallel::map(&self.classes, |class| class.line_up(weights, search));
        let slack: i32 = self.unclaimed.iter().map(|&group| i32::from(weights[group].abs())).sum();
        let shortest = lines.iter().map(Vec::len).min().unwrap_or(0);
        let (mut best, mut done) =
            ((weights.iter().map(|&weight| i32::from(weight)).sum::<i32>(), 0), 0);
        search.progress.start(0);
        while done < shortest {
            if lines.iter().map(|line| i32::from(line[done].0)).sum::<i32>() + slack <= best.0 {
                return (best.1, Outcome::Proved);
            }
            let until = (done + 1 + done / 4).min(shortest - 1);
            if until == done {
                break;
            }
            let settings = self.classes.iter().zip(&lines).flat_map(|(class, line)| {
                line[done..until].iter().map(move |&(_, setting)| (class, setting))
            });
            let found = parallel::map(settings, |(class, setting)| {
                class.peak_with(setting.into(), weights, search)
            });
            let Some(found) = found.into_iter().collect::<Option<Vec<(i32, u64)>>>() else {
                return (best.1, Outcome::OutOfTime);
            };
            (best, done) = (found.into_iter().fold(best, Ord::max), until);
        }
        (best.1, Outcome::GaveUp)
    }
}

impl Class {
    /// The best settings with their shares, best first: at most a sixteenth of all.
    fn line_up(&self, weights: &[i16], search: Search) -> Vec<(i16, u32)> {
        let own: Vec<i16> = self.groups.iter().map(|&group| weights[group]).collect();
        let shares = self.shares.spectrum(&own, search.backend);
        let wanted = (shares.len() / 16).min(MAX_SETTINGS);
        // Counting finds the lowest share that gets in, without sorting them all.
        let top = shares.iter().copied().max().unwrap_or(0);
        let mut counts =
            vec![
                0;
                2 * own.iter().map(|weight| usize::from(weight.unsigned_abs())).sum::<usize>() + 1
            ];
        shares.iter().for_each(|&share| counts[usize::from(top.abs_diff(share))] += 1);
        let totals = counts.iter().scan(0, |total, count| {
            *total += count;
            Some(*total)
        });
        let depth = totals.take_while(|&total| total < wanted).count();
        let mut line: Vec<(i16, u32)> = shares
            .into_iter()
            .zip(0..)
            .filter(|&(share, _)| usize::from(top.abs_diff(share)) <= depth)
            .collect();
        line.sort_by_key(|&(share, _)| std::cmp::Reverse(share));
        line.truncate(wanted);
        line
    }

    /// The largest sum with this setting, and its kernel vector; `None` if time is up.
    fn peak_with(&self, setting: u64, weights: &[i16], search: Search) -> Option<(i32, u64)> {
        let signed: Vec<i16> = weights
            .iter()
            .zip(&self.deciding)
            .map(|(weight, column)| weight * sign(column & setting))
            .collect();
        let quiet = Search { is_inner: true, ..search };
        let (sum, others, finished) =
            self.others.peak(&signed, &mut transform::Scratch::default(), quiet);
        search.progress.advance(1);
        let in_view = [others << self.view.deciding | setting];
        let pick = bits::ones(&in_view).fold(0, |pick, index| pick ^ self.view.vectors[index]);
        (finished && !search.is_over()).then_some((sum.into(), pick))
    }
}
