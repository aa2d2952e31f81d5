//! Answers that have been taken from the reader, so that several threads can judge at once.

use std::io::{self, Read};
use std::ops::Range;

use super::ahead::Content;
use super::{Answer, AnswerReader};
use crate::kind::Kind;
use crate::solve::Answers;
use crate::tools::{Checker, Claim, Finding};

/// No more answers are taken once they have so many numbers.
const MAX_NUMBERS: usize = 1 << 20;
/// Nor once so many are `NONSENS` or malformed, which take more memory.
const MAX_OTHERS: usize = 1 << 10;

/// The effects of so many answers are added up at once, within the first-level cache.
const RUN: usize = 32;

/// The memory that [`AnswerReader::take`] puts answers in.
#[derive(Default)]
pub struct TakenAnswers {
    /// Each answer's line, and where it stands in `numbers`: its count and then its moves.
    lines: Vec<(u64, Range<u32>)>,
    numbers: Vec<u32>,
    /// By their places, the `NONSENS` and malformed answers. Any other without numbers is `IMPOSSIBLE`.
    others: Vec<(usize, Claim<'static>)>,
}

impl<R: Read> AnswerReader<R> {
    /// Replaces the `taken` answers by the next ones, up to `most`. It takes fewer if they would
    /// need much memory or the input ends, and none unless they are plain lists of moves.
    ///
    /// # Errors
    ///
    /// Those of the input.
    pub fn take(&mut self, most: usize, taken: &mut TakenAnswers) -> io::Result<()> {
        taken.clear();
        while self.by_words.is_none()
            && taken.numbers.len() < MAX_NUMBERS
            && taken.others.len() < MAX_OTHERS
        {
            self.take_usual(most, taken);
            let Some(Answer { line, claim }) =
                (taken.len() < most).then(|| self.next_answer()).transpose()?.flatten()
            else {
                break;
            };
            let place = taken.len();
            let start = taken.numbers.len() as u32;
            match claim {
                Claim::Moves { count, moves } => taken.numbers.extend([count].iter().chain(moves)),
                Claim::Impossible => {}
                Claim::Malformed(cause) => taken.others.push((place, Claim::Malformed(cause))),
                _ => taken.others.push((place, Claim::Nonsens)),
            }
            taken.lines.push((line, start..taken.numbers.len() as u32));
        }
        Ok(())
    }

    /// Takes a run of the answers that [`AnswerReader::next_answer`] has its short way for.
    fn take_usual(&mut self, most: usize, taken: &mut TakenAnswers) {
        let ahead = &mut self.ahead;
        let start = taken.numbers.len();
        let numbers = &ahead.read.numbers[ahead.used..];
        let mut lines = &ahead.lines[ahead.next..];
        let mut len = 0;
        while let [
            (line, Content::Numbers(1)),
            (_, Content::Numbers(moves @ 1..)),
            (_, Content::Numbers(1) | Content::Impossible),
            ..,
        ] = *lines
            && numbers[len] as usize == moves
            && taken.lines.len() < most
        {
            taken.lines.push((line, (start + len) as u32..(start + len + 1 + moves) as u32));
            lines = &lines[2..];
            len += 1 + moves;
        }
        taken.numbers.extend_from_slice(&numbers[..len]);
        ahead.next = ahead.lines.len() - lines.len();
        ahead.used += len;
    }
}

impl TakenAnswers {
    /// How many answers there are.
    pub fn len(&self) -> usize {
        self.lines.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// Forgets them.
    pub fn clear(&mut self) {
        self.lines.clear();
        self.numbers.clear();
        self.others.clear();
    }

    /// The answer at this place, which must be below their number.
    #[inline]
    pub fn get(&self, place: usize) -> Answer<'_> {
        let (line, own) = &self.lines[place];
        let claim = match self.numbers[own.start as usize..own.end as usize].split_first() {
            Some((&count, moves)) => Claim::Moves { count, moves },
            None => self
                .others
                .binary_search_by_key(&place, |&(own, _)| own)
                .map_or(Claim::Impossible, |at| self.others[at].1.clone()),
        };
        Answer { line: *line, claim }
    }

    /// Does what [`AnswerReader::check`] does, with the answers from place `first` on.
    ///
    /// # Panics
    ///
    /// If they are too few, or the checker is for boards of another shape.
    pub fn check(
        &self,
        first: usize,
        checker: &mut Checker,
        own: &Answers,
        findings: &mut Vec<(usize, u64, Finding)>,
    ) {
        assert!(checker.suits(own), "the checker is for another puzzle");
        let mut check = |checker: &mut Checker, index: usize| {
            let Answer { line, claim } = self.get(first + index);
            match checker.check_one_of(own, index, claim) {
                Finding::Right => {}
                finding => findings.push((index, line, finding)),
            }
        };
        let Kind::Linear(own) = &own.0 else {
            return (0..own.verdicts().len()).for_each(|index| check(checker, index));
        };
        own.engine.backend.run(
            #[inline(always)]
            || {
                let mut sums = Vec::new();
                let is_right = checker.quick_test(own);
                for (before, lines) in
                    (0..).step_by(RUN).zip(self.lines[first..][..own.verdicts.len()].chunks(RUN))
                {
                    let offset = lines[0].1.start as usize;
                    checker.add_up(
                        &self.numbers[offset..lines[lines.len() - 1].1.end as usize],
                        &mut sums,
                    );
                    for (index, (_, Range { start, end })) in (before..).zip(lines) {
                        let start = *start as usize;
                        let end = *end as usize;
                        if start < end
                            && let Some([before, after]) = sums
                                .get(end - offset)
                                .map(|after| [sums[start + 1 - offset], *after])
                            && self.numbers[start] as usize == end - start - 1
                            && is_right(index, end - start - 1, before ^ after)
                        {
                            continue;
                        }
                        check(checker, index);
                    }
                }
            },
        )
    }
}
