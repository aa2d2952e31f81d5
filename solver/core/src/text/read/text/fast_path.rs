//! Repeats what the machine has just done, for as long as the bytes are laid out alike.
//!
//! Once the machine has gone from some mode through one good board back to that mode, the same
//! bytes with other symbols at the squares must take it the same way. So those bytes become a
//! template. No layout is special: line ends, padding, separators and brackets are all just bytes.
//!
//! A line's role may depend on the line after it. So the last data set that matches is left to the
//! machine, which also brings up to date what it remembers of the label before. Only a plain board
//! that a blank line follows, or that needs none, is taken as well.

use std::sync::Arc;

use super::cells::{Class, FOREIGN, HOLE_CELL};
use super::gaps::GapRemover;
use super::layout::Layout;
use super::machine::Mode;
use super::numbers::Numbered;
use super::pipeline::Pipeline;
use crate::arch::scan::{ColourPattern, Pattern, Role};
use crate::text::batch::Batch;
use crate::text::numbered_label::NumberedLabel;
use crate::text::read::lines::Lines;
use crate::text::scanned::Matches;
use crate::text::template::{Squares, Template};

/// Learning takes as long as reading a few boards. So after the first tries that bring little,
/// only one board in so many is learned from. The earliest tries take a label for a numbered one,
/// and every other later one lets the blanks differ.
const FIRST_TRIES: u64 = 4;
const LATER_TRIES: u64 = 32;
/// A longer template would not stay in the cache.
const MAX_TEMPLATE_BYTES: usize = 64 << 10;
/// A template that reads so many boards at once has been worth learning.
const LONG_RUN: usize = 8;

#[derive(Default)]
pub struct FastPath {
    known: Option<Known>,
    /// How many boards could have been learned from since a template last read many.
    tries: u64,
    mark: Option<Mark>,
    /// The offset in the whole input at which the piece ends.
    end: u64,
}

struct Known {
    template: Arc<Template>,
    situation: Situation,
    /// Whether each data set begins a run of rows, and does not go on with the open one.
    begins_run: bool,
    /// What must follow the last data set that matches, if the machine need not read that one itself.
    closing: Option<&'static [u8]>,
}

/// All that bears on how the next data set is read.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Situation {
    mode: Mode,
    numbered: Numbered,
    depth: usize,
    puzzle_changes: u64,
    /// Whether the open run is known to have several boards.
    is_run_long: bool,
}

/// A point between two data sets in the present piece.
#[derive(Clone, Copy)]
struct Mark {
    situation: Situation,
    bytes_left: usize,
    lines: u64,
    sets: u64,
}

impl Mark {
    fn of(pipeline: &mut Pipeline, lines: &Lines, input: &[u8]) -> Option<Self> {
        let depth = pipeline.idle_depth()?;
        let (bytes_left, lines) = match pipeline.queue.waiting().first() {
            Some(line) => (line.bytes_left?, line.number() - 1),
            None => (lines.is_between_lines().then_some(input.len())?, lines.count),
        };
        let machine = &pipeline.queue.machine;
        let situation = Situation {
            mode: machine.mode,
            numbered: machine.numbers.numbered,
            depth,
            puzzle_changes: machine.sets.puzzle_changes,
            is_run_long: machine.height().is_some_and(|height| machine.run.rows > height),
        };
        Some(Self { situation, bytes_left, lines, sets: machine.sets.count })
    }
}

impl FastPath {
    pub fn begin_piece(&mut self, end: u64) {
        self.mark = None;
        self.end = end;
    }

    /// After a data set, takes those that a template matches off `input`, the end of `piece`.
    #[inline]
    pub fn read<'a>(
        &mut self,
        pipeline: &mut Pipeline,
        lines: &mut Lines,
        piece: &'a [u8],
        input: &mut &'a [u8],
        batch: &mut Batch,
    ) {
        let here = Mark::of(pipeline, lines, input);
        let before = std::mem::replace(&mut self.mark, here);
        let Some(here) = here else { return };
        let rest = &piece[piece.len() - here.bytes_left..];
        let mut matches = self.matches(here, rest, batch);
        if matches.is_none()
            && let Some(known) = before.and_then(|before| self.learn(pipeline, before, here, piece))
        {
            self.known = Some(known);
            matches = self.matches(here, rest, batch);
        }
        let Some((matches, known)) = matches.zip(self.known.as_ref()) else { return };
        if matches.count >= LONG_RUN {
            self.tries = 0;
        }
        let template = &known.template;
        let machine = &mut pipeline.queue.machine;
        let count = matches.count as u64;
        machine.sets.begin_good(batch);
        batch.add_scanned(matches, here.lines + 1 + template.lines_before, template.lines);
        batch.scanned.last = Some((template.clone(), self.end.saturating_sub(rest.len() as u64)));
        machine.sets.count += count;
        machine.labels.give("", &mut String::new());
        if known.begins_run {
            machine.run.line += count * template.lines;
            machine.run.sets_before += count;
        } else if here.situation.is_run_long {
            machine.run.rows += matches.count * machine.height().unwrap_or(0);
        }
        pipeline.queue.clear();
        *input = rest;
        lines.restart(here.lines);
        lines.skip(input, batch.scanned.len(template, matches), count * template.lines);
        self.mark = None;
    }

    /// The data sets that the known template matches and that need nothing of the machine, if there are any.
    fn matches(&self, here: Mark, rest: &[u8], batch: &mut Batch) -> Option<Matches> {
        let known = self.known.as_ref().filter(|known| known.situation == here.situation)?;
        let mut matches = batch.scanned.matches(&known.template, rest);
        let after = &rest[batch.scanned.len(&known.template, matches)..];
        if !known.closing.is_some_and(|closing| after.starts_with(closing)) {
            matches.count = matches.count.saturating_sub(1);
        }
        (matches.count > 0).then_some(matches)
    }

    /// The template of the bytes between two marks, if they are one good board and the piece has room for more.
    fn learn(
        &mut self,
        pipeline: &Pipeline,
        before: Mark,
        here: Mark,
        piece: &[u8],
    ) -> Option<Known> {
        let machine = &pipeline.queue.machine;
        let sample = piece.get(piece.len() - before.bytes_left..piece.len() - here.bytes_left)?;
        let is_one_board = before.situation == here.situation && before.sets + 1 == here.sets;
        let board_line = machine.sets.plain_line.filter(|&line| line > before.lines)?;
        if !is_one_board || sample.len() > MAX_TEMPLATE_BYTES || here.bytes_left < 4 * sample.len()
        {
            return None;
        }
        self.tries += 1;
        if self.tries > FIRST_TRIES && !self.tries.is_multiple_of(LATER_TRIES) {
            return None;
        }
        let is_ragged = self.tries % (2 * LATER_TRIES) == LATER_TRIES;
        let mut layout = Layout::of(pipeline, sample, before.lines, is_ragged)?;
        let gaps = GapRemover::new(&layout, &pipeline.context);
        let label = gaps
            .as_ref()
            .filter(|_| self.tries <= FIRST_TRIES / 2)
            .and_then(|gaps| gaps.numbered_label(sample));
        if let Some(label) = &label {
            layout.bytes = sample.into();
            layout.board_start += label.len;
        }
        let template = Template {
            backend: pipeline.context.options.switches.backend,
            len: layout.bytes.len(),
            words: machine.sets.puzzle()?.board_packing().words(),
            lines: here.lines - before.lines,
            lines_before: board_line - before.lines - 1,
            squares: squares(pipeline, &layout, label.as_ref())?,
            gaps: gaps.filter(|_| label.is_none()).map(|gaps| Box::new(gaps) as _),
            label,
        };
        let begins_run = machine.run.line > before.lines;
        let is_plain =
            template.gaps.is_none() && layout.board_start == 0 && pipeline.context.shape.is_some();
        let closing = match begins_run {
            _ if !is_plain || sample.ends_with(b"\r") => None,
            true => [&b"\n"[..], b"\r\n"].into_iter().find(|blank| sample.starts_with(blank)),
            false => Some(&b""[..]),
        };
        Some(Known { template: template.into(), situation: here.situation, begins_run, closing })
    }
}

/// The pattern of a layout, if each square of its board is one byte and nothing else there is a symbol.
fn squares(pipeline: &Pipeline, layout: &Layout, label: Option<&NumberedLabel>) -> Option<Squares> {
    let grammar = &pipeline.context.grammar;
    let packing = pipeline.queue.machine.sets.puzzle()?.board_packing();
    let bytes = &layout.bytes;
    let role = |at: usize| match grammar.class_of_byte(bytes[at]) {
        Class::Cell(HOLE_CELL) if at >= layout.board_start => Role::Hole,
        Class::Cell(..HOLE_CELL) if at >= layout.board_start => Role::Square,
        _ if bytes[at].is_ascii_digit()
            && label.is_some_and(|own| (own.start..own.start + own.len).contains(&at)) =>
        {
            Role::Free
        }
        _ => Role::Fixed,
    };
    let board = &bytes[layout.board_start..];
    let cells =
        (0..bytes.len()).filter(|&at| matches!(role(at), Role::Square | Role::Hole)).count();
    let is_word =
        |byte: &u8| grammar.class_of_byte(*byte) == Class::Cell(FOREIGN) && !b"\r\n".contains(byte);
    // Where any size goes, other symbols could turn `1,1;0,1` into a row with decimal commas.
    let may_be_decimal = pipeline.context.shape.is_none()
        && board.iter().any(|byte| b";\t\"".contains(byte))
        && board
            .windows(3)
            .any(|own| own[1] == b',' && own[0].is_ascii_digit() && own[2].is_ascii_digit());
    let exact = grammar.symbols.chars();
    if cells != packing.len || board.iter().any(is_word) || !exact.is_ascii() || may_be_decimal {
        return None;
    }
    let is_other_case =
        |&at: &usize| matches!(role(at), Role::Square) && !exact.as_bytes().contains(&bytes[at]);
    let symbols = match (0..bytes.len()).find(is_other_case) {
        Some(other) if bytes[other].is_ascii_lowercase() => exact.to_ascii_lowercase(),
        Some(_) => exact.to_ascii_uppercase(),
        None => exact.to_owned(),
    };
    let are_own = (0..)
        .zip(symbols.bytes())
        .all(|(colour, symbol)| grammar.class_of_byte(symbol) == Class::Cell(colour));
    are_own.then(|| match *symbols.as_bytes() {
        [first, second] => Squares::TwoColours(Pattern::new(bytes, [first, second], role)),
        _ => Squares::MoreColours(
            ColourPattern::new(bytes, symbols.as_bytes(), packing, role).into(),
        ),
    })
}
