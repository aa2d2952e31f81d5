//! Reads the answers, and judges those that cannot be read without being judged: the first ones, which
//! may have a title above them, and any that are no plain lists of moves.

use anyhow::{Context, Result};
use pionki_core::text::{AnswerReader, DataSet, SetList, TakenAnswers};
use pionki_core::{Answers, Checker, Claim, Finding};

use super::report::Report;
use super::title::{Title, TitleProgress};
use crate::stream::Blocking;

/// So many data sets settle whether there is a title.
pub const TITLE_SETS: u64 = 2;

/// Reads the answers in turn, and judges those that cannot be read without being judged.
pub struct SerialJudge {
    answers: AnswerReader<Blocking>,
    /// What to say if reading fails.
    unreadable: String,
    takes_title: bool,
    /// Until it is known to be one.
    title: Option<Title>,
    /// How many data sets have had their answer read.
    answered: u64,
}

impl SerialJudge {
    pub fn new(answers: AnswerReader<Blocking>, name: &str, takes_title: bool) -> Self {
        Self {
            answers,
            unreadable: format!("{name}: cannot read"),
            takes_title,
            title: None,
            answered: 0,
        }
    }

    /// Takes the answers to the first of these data sets, or to all, if they are the next.
    pub fn take(&mut self, indices: std::ops::Range<u64>, taken: &mut TakenAnswers) -> Result<()> {
        let is_next = self.answered >= TITLE_SETS && self.answered + 1 == indices.start;
        let most = if is_next { indices.count() } else { 0 };
        self.answers.take(most, taken).with_context(|| self.unreadable.clone())?;
        self.answered += taken.len() as u64;
        Ok(())
    }

    /// Returns whether settling the title has also judged this data set.
    fn show_to_title(
        &mut self,
        set: DataSet,
        more: &str,
        judge: impl FnMut(Claim) -> Result<Finding>,
        report: &mut Report,
    ) -> Result<bool> {
        if set.index == 1 && self.takes_title {
            self.title = Title::read(&mut self.answers).with_context(|| self.unreadable.clone())?;
        }
        let Some(title) = self.title.take() else { return Ok(false) };
        match title.show((set, more), judge, &mut self.answers, report)? {
            TitleProgress::Unanswered => return Ok(false),
            TitleProgress::Waiting(title) => self.title = Some(title),
            TitleProgress::Answered => {}
        }
        Ok(true)
    }

    /// `cause` says why the data set is bad.
    pub fn nonsens(&mut self, set: DataSet, cause: &str, report: &mut Report) -> Result<()> {
        self.answered += 1;
        if self.show_to_title(set, cause, |claim| Ok(Checker::check_nonsens(&claim)), report)? {
            return Ok(());
        }
        match self.answers.next_answer().with_context(|| self.unreadable.clone())? {
            None => report.add((set.index, set.label), 0, &Finding::Missing, ""),
            Some(answer) => report.add(
                (set.index, set.label),
                answer.line,
                &Checker::check_nonsens(&answer.claim),
                cause,
            ),
        }
    }

    /// Appends the findings that are not right, unless the title has reported them. `single` is the
    /// board, if it has been given a block of its own.
    pub fn boards(
        &mut self,
        (sets, single): (SetList, Option<Vec<u8>>),
        own: &Answers,
        checker: &mut Checker,
        report: &mut Report,
        findings: &mut Vec<(usize, u64, Finding)>,
    ) -> Result<()> {
        self.answered += own.verdicts().len() as u64;
        if let Some(puzzle) = sets.puzzle() {
            self.answers.follow(puzzle);
        }
        if let Some(board) = single
            && self.show_to_title(
                sets.get(0),
                "",
                |claim| Ok(checker.check(&board, &own.outcome(0), claim)?),
                report,
            )?
        {
            return Ok(());
        }
        self.answers.check(checker, own, findings).with_context(|| self.unreadable.clone())
    }

    /// Reports what is left after so many data sets.
    pub fn finish(mut self, sets: u64, report: &mut Report) -> Result<()> {
        if let Some(title) = self.title.take() {
            title.settle(&mut self.answers, report)?;
        }
        while let Some(answer) =
            self.answers.next_answer().with_context(|| self.unreadable.clone())?
        {
            report.add_extra(sets, answer.line)?;
        }
        report.close(sets)
    }
}
