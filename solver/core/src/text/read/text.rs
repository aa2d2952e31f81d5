//! Reads boards as text: by template where one matches, and line by line elsewhere.

use super::classifier::LineClassifier;
use super::decode::Decoder;
use super::grammar::Grammar;
use super::hint::LenientRetry;
use super::lines::{LINE_LIMIT, Line, Lines};
use super::parser::Parser;
use super::template::Template;
use crate::arch::Backend;
use crate::packing::Packing;
use crate::puzzle::Puzzle;
use crate::text::batch::Batch;

pub struct TextParser {
    decoder: Decoder,
    text: Text,
}

struct Text {
    lines: Lines,
    careful: Careful,
    /// One for each kind of run that can be settled.
    templates: [Template; 3],
    /// `None` turns the templates off.
    backend: Option<Backend>,
    board: Packing,
}

struct Careful {
    classifier: LineClassifier,
    /// Only in strict reading.
    retry: Option<LenientRetry>,
}

/// A point between lines at which the reader was settled.
#[derive(Clone, Copy)]
struct Mark<'a> {
    rest: &'a [u8],
    lines: u64,
    sets: u64,
    oddities: u64,
}

impl TextParser {
    /// Without a backend, every line takes the careful way; the tests compare the two.
    pub fn new(puzzle: &Puzzle, grammar: &Grammar, backend: Option<Backend>) -> Self {
        let retry = (!grammar.lenient).then(|| LenientRetry::new(puzzle, grammar.clone()));
        let careful = Careful { classifier: LineClassifier::new(puzzle, grammar.clone()), retry };
        let (lines, templates, board) =
            (Lines::new(LINE_LIMIT), Default::default(), puzzle.board_packing());
        Self {
            decoder: Decoder::default(),
            text: Text { lines, careful, templates, backend, board },
        }
    }
}

impl Parser for TextParser {
    fn feed(&mut self, bytes: &[u8], batch: &mut Batch) {
        self.text.feed(self.decoder.decode(bytes, false), batch);
    }

    fn finish(&mut self, batch: &mut Batch) -> Result<(), String> {
        self.text.feed(self.decoder.decode(&[], true), batch);
        let Text { lines, careful, .. } = &mut self.text;
        lines.last().into_iter().chain([Line::BLANK]).for_each(|line| careful.line(line, batch));
        careful.classifier.finish(batch);
        Ok(())
    }

    fn board_len(&self) -> usize {
        self.text.board.len + self.text.careful.classifier.sets.grammar.rows
    }
}

impl Careful {
    #[inline]
    fn line(&mut self, line: Line, batch: &mut Batch) {
        match &mut self.retry {
            Some(retry) => retry.line(&mut self.classifier, line, batch),
            None => self.classifier.line(line, batch),
        }
    }
}

impl Text {
    fn feed(&mut self, mut input: &[u8], batch: &mut Batch) {
        let mut marks: [Option<Mark>; 3] = [None; 3];
        loop {
            if let Some(run) =
                self.careful.classifier.settled_run().filter(|_| self.lines.is_between_lines())
                && let Some(backend) = self.backend
            {
                let (template, mark) =
                    (&mut self.templates[run as usize], &mut marks[run as usize]);
                let LineClassifier { sets, oddities, .. } = &mut self.careful.classifier;
                let mut count = template.scan(backend, self.board, input, &mut batch.boards);
                let one_good_board_ago = |mark: &Mark| {
                    (mark.sets + 1, mark.oddities) == (sets.count, *oddities)
                        && sets.last_line > mark.lines
                };
                if let Some(mark) = mark.filter(|mark| count == 0 && one_good_board_ago(mark)) {
                    let bytes = &mark.rest[..mark.rest.len() - input.len()];
                    template.learn(
                        &sets.grammar,
                        bytes,
                        self.lines.count - mark.lines,
                        sets.last_line - mark.lines - 1,
                    );
                    count = template.scan(backend, self.board, input, &mut batch.boards);
                }
                if count > 0 {
                    sets.add_good(
                        count,
                        self.lines.count + 1 + template.lines_before,
                        template.lines,
                        batch,
                    );
                    self.lines.skip(
                        &mut input,
                        count * template.len,
                        count as u64 * template.lines,
                    );
                }
                if mark.is_none_or(|mark| (mark.sets, mark.oddities) != (sets.count, *oddities)) {
                    *mark = Some(Mark {
                        rest: input,
                        lines: self.lines.count,
                        sets: sets.count,
                        oddities: *oddities,
                    });
                }
            }
            let Some(line) = self.lines.next(&mut input) else { break };
            self.careful.line(line, batch);
        }
    }
}
