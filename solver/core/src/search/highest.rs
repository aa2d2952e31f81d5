//! Keeps the highest sums of a transform, and of equal sums the earliest.

use std::cmp::Reverse;

use crate::bits;

/// One thread's sums, each with its kernel vector, in the order of the vectors.
pub struct Highest {
    kept: Vec<(i16, u64)>,
    bar: i16,
}

impl Default for Highest {
    fn default() -> Self {
        // No sum is that low, since there are fewer moves.
        Self { kept: Vec::new(), bar: i16::MIN }
    }
}

impl Highest {
    /// A later sum must be above this to be kept.
    pub fn bar(&self) -> i16 {
        self.bar
    }

    /// Takes the sums of the vectors from `first` on, which is past all earlier ones.
    #[inline(always)]
    pub fn offer(&mut self, sums: &[i16], first: u64, count: usize) {
        for (first, sums) in (first..).step_by(32).zip(sums.chunks(32)) {
            let bar = self.bar;
            let above =
                (0..).zip(sums).fold(0, |above, (at, &sum)| above | u32::from(sum > bar) << at);
            for at in bits::ones(&[above.into()]) {
                self.kept.push((sums[at], first + at as u64));
            }
            if self.kept.len() >= 2 * count {
                self.trim(count);
            }
        }
    }

    fn trim(&mut self, count: usize) {
        if self.kept.len() <= count {
            return;
        }
        let top = self.kept.iter().map(|&(sum, _)| sum).max().unwrap_or(0);
        let mut counts: Vec<usize> = Vec::new();
        for below in self.kept.iter().map(|&(sum, _)| usize::from(top.abs_diff(sum))) {
            if below >= counts.len() {
                counts.resize(below + 1, 0);
            }
            counts[below] += 1;
        }
        // The lowest sum that stays, and how many with that sum do.
        let (mut bar, mut ties) = (top, count);
        for equal in counts {
            if equal >= ties {
                break;
            }
            (bar, ties) = (bar - 1, ties - equal);
        }
        // Without a branch, which would be mispredicted half of the time.
        let mut len = 0;
        for at in 0..self.kept.len() {
            let (sum, vector) = self.kept[at];
            let is_kept_tie = (sum == bar) & (ties > 0);
            self.kept[len] = (sum, vector);
            len += usize::from((sum > bar) | is_kept_tie);
            ties -= usize::from(is_kept_tie);
        }
        self.kept.truncate(len);
        self.bar = bar;
    }

    /// The `count` highest of all threads, highest first and then by the vector.
    pub fn merge(parts: impl Iterator<Item = Self>, count: usize) -> Vec<(i16, u64)> {
        let mut all = Self { kept: parts.flat_map(|part| part.kept).collect(), ..Self::default() };
        all.kept.sort_by_key(|&(_, vector)| vector);
        all.trim(count);
        all.kept.sort_by_key(|&(sum, _)| Reverse(sum));
        all.kept
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    #[test]
    fn keeps_what_sorting_all_sums_gives() {
        let mut rng = Rng::new(6, 0);
        for _ in 0..500 {
            let (count, spread) = (1 + rng.below(40), 1 + rng.below(50));
            let sums: Vec<i16> =
                (0..rng.below(600)).map(|_| rng.below(spread) as i16 - 9).collect();
            let mut parts = [Highest::default(), Highest::default()];
            for (first, sums) in (0..).step_by(50).zip(sums.chunks(50)) {
                parts[rng.below(2)].offer(sums, first, count);
            }
            let mut expected: Vec<(i16, u64)> = sums.into_iter().zip(0..).collect();
            expected.sort_by_key(|&(sum, _)| -sum);
            expected.truncate(count);
            assert_eq!(Highest::merge(parts.into_iter(), count), expected);
        }
    }
}
