//! Text above the first answer: a title, or a first answer that makes no sense?
//!
//! It is a title, unless the answer below it is wrong for the first data set and right for the second.

use std::io::Read;

use anyhow::Result;
use pionki_core::text::{AnswerReader, DataSet};
use pionki_core::{Claim, Finding, Malformed, Turn};

use super::report::Report;
use crate::console;

pub struct Title {
    line: u64,
    /// What is wrong with it as an answer.
    as_answer: Malformed,
    below: Option<Below>,
}

/// The answer below the title, and how it fared with the first data set.
struct Below {
    line: u64,
    claim: Claim<'static>,
    moves: Vec<u32>,
    turns: Vec<Turn>,
    label: String,
    finding: Finding,
    more: String,
}

/// Whether the title is settled after one more data set, and whether that set's answer has been read.
pub enum TitleProgress {
    /// It has had its answer, and the title is settled.
    Answered,
    /// It has had its answer, and the next data set must be shown too.
    Waiting(Title),
    /// The title is settled, and the data set's answer is still to be read.
    Unanswered,
}

impl Title {
    pub fn read(answers: &mut AnswerReader<impl Read>) -> std::io::Result<Option<Self>> {
        Ok(answers.skip_title()?.map(|(line, as_answer)| Self { line, as_answer, below: None }))
    }

    /// Shows it the first or the second data set, for which `judge` judges a claim. `more` follows
    /// the words of a finding.
    pub fn show(
        mut self,
        (set, more): (DataSet, &str),
        mut judge: impl FnMut(Claim) -> Result<Finding>,
        answers: &mut AnswerReader<impl Read>,
        report: &mut Report,
    ) -> Result<TitleProgress> {
        if let Some(below) = &self.below {
            let claim = match below.claim {
                Claim::Moves { count, .. } => Claim::Moves { count, moves: &below.moves },
                Claim::Turns { count, .. } => Claim::Turns { count, turns: &below.turns },
                ref other => other.clone(),
            };
            if judge(claim)? != Finding::Right {
                return self.settle(answers, report).map(|()| TitleProgress::Unanswered);
            }
            report.add((1, &below.label), self.line, &Finding::Malformed(self.as_answer), "")?;
            return Ok(TitleProgress::Answered);
        }
        let Some(answer) = answers.next_answer()? else { return Ok(TitleProgress::Unanswered) };
        let line = answer.line;
        let finding = judge(answer.claim.clone())?;
        let mut moves = Vec::new();
        let mut turns = Vec::new();
        let claim = match answer.claim {
            Claim::Moves { count, moves: own } => {
                moves.extend(own);
                Claim::Moves { count, moves: &[] }
            }
            Claim::Turns { count, turns: own } => {
                turns.extend(own);
                Claim::Turns { count, turns: &[] }
            }
            Claim::Count(count) => Claim::Count(count),
            Claim::Impossible => Claim::Impossible,
            Claim::Malformed(cause) => Claim::Malformed(cause),
            _ => Claim::Nonsens,
        };
        let is_right = finding == Finding::Right;
        self.below = Some(Below {
            line,
            claim,
            moves,
            turns,
            label: set.label.into(),
            finding,
            more: more.into(),
        });
        if is_right {
            self.settle(answers, report).map(|()| TitleProgress::Answered)
        } else {
            Ok(TitleProgress::Waiting(self))
        }
    }

    /// Takes it for a title.
    pub fn settle(self, answers: &mut AnswerReader<impl Read>, report: &mut Report) -> Result<()> {
        answers.skip_lines_like_title();
        console::say(format!(
            "{}:{}: note: this line is no answer, and is taken for a title",
            report.name, self.line
        ));
        self.below.map_or(Ok(()), |below| {
            report.add((1, &below.label), below.line, &below.finding, &below.more)
        })
    }
}
