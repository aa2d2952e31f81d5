//! Reads somebody's answers, for judging.
//!
//! An answer is a line with a count, then that many moves on any number of lines. Nothing else
//! marks where it ends, so one wrong count could put all later answers out of step. Where the moves
//! do not come out even, the reader therefore looks for the line that begins the next answer.
//!
//! A contest's judge wants only the first fault, and takes no notice of lines: see `tokens`.
//!
//! For example, in the lines `3`, `1 5`, `2`, `4 7` the first answer has a wrong count, and the
//! second is moves 4 and 7.

mod ahead;
mod by_words;
mod taken;
mod tokens;

use std::io::{self, Read};

use self::ahead::{Ahead, Content};
pub use self::taken::TakenAnswers;
use super::decode::Decoder;
use super::lines::{LINE_LIMIT, Lines, limit_for};
use crate::puzzle::limits::MAX_DISTANCE;
use crate::puzzle::{Numbering, Puzzle};
use crate::solve::Answers;
use crate::text::notation::Notation;
use crate::text::write::Format;
use crate::tools::{Checker, Claim, Finding, Malformed, Turn};

const PIECE_BYTES: usize = 1 << 16;
const MAX_TITLE_LINES: usize = 20;

/// One answer, as it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer<'a> {
    /// The line where it begins.
    pub line: u64,
    /// What it says.
    pub claim: Claim<'a>,
}

/// Reads answers for a [`Checker`]. It takes bytes only as it needs them,
/// since the boards set the pace.
pub struct AnswerReader<R> {
    input: R,
    has_ended: bool,
    piece: Vec<u8>,
    decoder: Decoder,
    lines: Lines,
    ahead: Ahead,
    /// No count above this is worth looking ahead for.
    most_moves: usize,
    /// The first word of the title's last line without its digits, and whether lines that begin
    /// alike are labels.
    title: Option<(String, bool)>,
    format: Format,
    /// The puzzle, unless its answers are plain lists of moves.
    by_words: Option<Puzzle>,
    turns: Vec<Turn>,
    /// The moves of the last answer that was read as tokens.
    moves: Vec<u32>,
}

/// The most steps that a shortest solution can have.
fn most_steps(puzzle: &Puzzle) -> usize {
    match puzzle.is_ordered() {
        true => Numbering::new(puzzle).boards().min(MAX_DISTANCE),
        false => puzzle.move_slots() * usize::from(puzzle.colours() - 1),
    }
}

fn without_digits(word: &str) -> String {
    word.replace(|c: char| c.is_ascii_digit(), "")
}

impl<R: Read> AnswerReader<R> {
    /// A reader of answers to the notation's puzzle.
    pub fn new(input: R, notation: &Notation) -> Self {
        let mut reader = Self {
            input,
            has_ended: false,
            piece: vec![0; PIECE_BYTES],
            decoder: Decoder::default(),
            lines: Lines::new(LINE_LIMIT),
            ahead: Ahead::new(notation.switches.backend),
            most_moves: 0,
            title: None,
            format: Format::Text,
            by_words: None,
            turns: Vec::new(),
            moves: Vec::new(),
        };
        reader.follow(&notation.puzzle);
        reader
    }

    /// Takes answers as [`Format::Counts`] or [`Format::Grid`] has them, and not as [`Format::Text`].
    #[must_use]
    pub fn in_format(mut self, notation: &Notation, format: Format) -> Self {
        self.format = format;
        self.ahead.keeps_text = format == Format::Grid;
        self.follow(&notation.puzzle);
        self
    }

    /// Whether to read as a contest's judge does: comments and a count marked `<=` are faults, and
    /// line ends are mere blanks, unless the count is a cost.
    #[must_use]
    pub fn strict(mut self, strict: bool) -> Self {
        self.ahead.is_strict = strict;
        self
    }

    /// Takes the next answers for those to another puzzle.
    pub fn follow(&mut self, puzzle: &Puzzle) {
        let is_plain = self.format == Format::Text
            && puzzle.costs().is_none()
            && puzzle.turns() == crate::Turns::Forward;
        let steps = most_steps(puzzle);
        self.most_moves = 2 * steps + 1000;
        self.lines.allow(limit_for(steps));
        self.by_words = (!is_plain).then(|| puzzle.clone());
    }

    /// Passes over lines of text that stand straight above an answer. Gives the number of the
    /// first, and what is wrong with it if it was meant as an answer itself.
    ///
    /// # Errors
    ///
    /// Those of the input.
    pub fn skip_title(&mut self) -> io::Result<Option<(u64, Malformed)>> {
        let mut words: Vec<Box<str>> = Vec::new();
        loop {
            match self.look(words.len())? {
                Some(Content::Junk(_)) if words.len() < MAX_TITLE_LINES => {
                    words.push(self.ahead.junk(self.ahead.lines[self.ahead.next + words.len()].0))
                }
                Some(Content::Numbers(1) | Content::Nonsens | Content::Impossible) => break,
                _ => return Ok(None),
            }
        }
        let means_answer =
            |word: &str| ["impossible", "nonsens", "-1"].contains(&&*word.to_lowercase());
        let Some((first, last)) =
            words.first().zip(words.last()).filter(|(first, _)| !means_answer(first))
        else {
            return Ok(None);
        };
        let line = self.ahead.lines[self.ahead.next].0;
        self.title = Some((without_digits(last), false));
        self.use_up(words.len());
        Ok(Some((line, Malformed::Count(first.clone()))))
    }

    /// From now on, also passes over lines that begin like the title, as `Case 2` does after `Case 1`.
    pub fn skip_lines_like_title(&mut self) {
        self.title.iter_mut().for_each(|(_, is_label)| *is_label = true);
    }

    /// Takes an answer for each of the solver's `own`, and judges it. For each that is not right,
    /// it appends the board's index, the answer's line (0 if it is missing) and the finding.
    ///
    /// # Errors
    ///
    /// Those of the input.
    ///
    /// # Panics
    ///
    /// If the checker is for boards of another shape.
    pub fn check(
        &mut self,
        checker: &mut Checker,
        own: &Answers,
        findings: &mut Vec<(usize, u64, Finding)>,
    ) -> io::Result<()> {
        assert!(checker.suits(own), "the checker is for another puzzle");
        self.follow(own.puzzle());

        let backend = checker.backend;
        backend.run(
            #[inline(always)]
            || {
                for index in 0..own.verdicts().len() {
                    let Some(Answer { line, claim }) = self.next_answer()? else {
                        findings.push((index, 0, Finding::Missing));
                        continue;
                    };
                    let count = if let Claim::Turns { count, .. } = claim { count } else { 0 };
                    let mut finding = checker.check_one_of(own, index, claim);
                    while finding == Finding::NotSolved
                        && let Some(longer) = self.with_free_move(count)?
                    {
                        finding = checker.check_one_of(own, index, longer);
                    }
                    if finding != Finding::Right {
                        findings.push((index, line, finding));
                    }
                }
                Ok(())
            },
        )
    }

    /// The next answer, unless the input has ended.
    ///
    /// # Errors
    ///
    /// Those of the input.
    #[inline(always)]
    pub fn next_answer(&mut self) -> io::Result<Option<Answer<'_>>> {
        // The usual answer: a count, one line with that many moves, and then another answer.
        let Ahead { lines, next, read, used, .. } = &mut self.ahead;
        if let [
            (line, Content::Numbers(1)),
            (_, Content::Numbers(len @ 1..)),
            (_, Content::Numbers(1) | Content::Impossible),
            ..,
        ] = lines[*next..]
            && read.numbers[*used] as usize == len
            && self.by_words.is_none()
        {
            *next += 2;
            *used += 1 + len;
            let moves = &self.ahead.read.numbers[self.ahead.used - len..self.ahead.used];
            return Ok(Some(Answer { line, claim: Claim::Moves { count: len as u32, moves } }));
        }
        self.any_answer()
    }

    fn any_answer(&mut self) -> io::Result<Option<Answer<'_>>> {
        if self.is_by_tokens() {
            return self.answer_by_tokens();
        }
        self.look(0)?;
        while let Some(&(line, Content::Junk(_))) = self.ahead.lines.get(self.ahead.next)
            && self.title == Some((without_digits(&self.ahead.junk(line)), true))
        {
            self.use_up(1);
            self.look(0)?;
        }
        if self.by_words.is_some()
            && let Some(&(line, Content::Numbers(1))) = self.ahead.lines.get(self.ahead.next)
        {
            return Ok(Some(Answer { line, claim: self.claim_by_words()? }));
        }
        let Some((line, content)) = self.ahead.pop() else { return Ok(None) };
        let claim = match content {
            Content::Nonsens => Claim::Nonsens,
            Content::Impossible => Claim::Impossible,
            Content::Junk(len) => {
                let word = self.ahead.junk(line);
                self.ahead.used += len;
                // The moves under a spoilt count are no answer of their own.
                while matches!(self.look(0)?, Some(Content::Numbers(2..))) {
                    self.use_up(1);
                }
                Claim::Malformed(if word.starts_with("<=") && self.ahead.is_strict {
                    Malformed::Unproved
                } else {
                    Malformed::Count(word)
                })
            }
            Content::Numbers(1) => {
                let count = self.ahead.read.numbers[self.ahead.used];
                self.ahead.used += 1;
                let lines = self.extent(count as usize)?;
                match self.use_up(lines) {
                    (_, Some(word)) => Claim::Malformed(Malformed::Move(word)),
                    (len, None) => Claim::Moves {
                        count,
                        moves: &self.ahead.read.numbers[self.ahead.used - len..self.ahead.used],
                    },
                }
            }
            Content::Numbers(len) => {
                self.ahead.used += len;
                Claim::Malformed(Malformed::CountNotAlone)
            }
        };
        Ok(Some(Answer { line, claim }))
    }

    /// How many of the lines ahead hold the moves of an answer with this count.
    fn extent(&mut self, count: usize) -> io::Result<usize> {
        let mut lines = 0;
        let mut listed = 0;
        // The last lone number above a list, and the first that is also that list's length.
        let mut possible_count = None;
        let mut likely_count = None;
        let mut lone: Option<usize> = None;
        loop {
            let (len, is_junk) = match self.look(lines)? {
                Some(&Content::Numbers(len)) => (len, false),
                Some(&Content::Junk(len)) if listed < count => (len, true),
                _ => break,
            };
            let first = self.ahead.read.numbers[self.ahead.used + listed] as usize;
            if let Some(number) = lone.filter(|_| len > 1) {
                possible_count = Some(lines - 1);
                likely_count = likely_count.or(possible_count.filter(|_| number == len));
            }
            // No move is numbered 0, so a lone 0 is an answer, unless it is all there is of this one.
            let is_zero = len == 1 && first == 0 && !is_junk && count > 1;
            if is_zero || listed >= count.min(self.most_moves) && (len == 1 || lines > 0) {
                // The next answer begins here, even if its count shares a line with its moves.
                if listed == count && (len == 1 || first + 1 == len && lone != Some(len)) {
                    return Ok(lines);
                }
                if listed == count && lone.is_none() {
                    // A list that runs on past its count.
                    return Ok(lines + 1);
                }
                return Ok(likely_count.or(possible_count).unwrap_or(lines));
            }
            lone = (len == 1).then_some(first);
            lines += 1;
            listed += len;
        }
        Ok(if listed == count { lines } else { likely_count.unwrap_or(lines) })
    }

    /// Uses up lines. Returns how many numbers they held, and a word that was none.
    fn use_up(&mut self, lines: usize) -> (usize, Option<Box<str>>) {
        let mut len = 0;
        let mut junk = None;
        for _ in 0..lines {
            match self.ahead.pop() {
                Some((_, Content::Numbers(count))) => len += count,
                Some((line, Content::Junk(count))) => {
                    len += count;
                    junk = junk.or_else(|| Some(self.ahead.junk(line)));
                }
                _ => {}
            }
        }
        self.ahead.used += len;
        (len, junk)
    }

    /// The line so many ahead, unless the input ends before it.
    #[inline]
    fn look(&mut self, index: usize) -> io::Result<Option<&Content>> {
        while self.ahead.lines.len() <= self.ahead.next + index && !self.has_ended {
            self.read_piece()?;
        }
        Ok(self.ahead.lines.get(self.ahead.next + index).map(|(_, content)| content))
    }

    fn read_piece(&mut self) -> io::Result<()> {
        let len = match self.input.read(&mut self.piece) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(()),
            other => other?,
        };
        self.has_ended = len == 0;
        self.ahead.feed(
            &mut self.lines,
            self.decoder.decode(&self.piece[..len], self.has_ended),
            self.has_ended,
        );
        Ok(())
    }
}
