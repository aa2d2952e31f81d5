//! Adds the plain rows of a wide two-colour board to it without the stages between, which would only pass them on.
//!
//! A plain row has a symbol for each square, and nothing else. A board's first and last rows are
//! left to the machine, since they begin and end things.

use super::machine::State;
use super::pipeline::Pipeline;
use crate::arch::scan::read_rows;
use crate::puzzle::limits::max_size;
use crate::text::read::lines::Lines;

/// A narrower row could be a size, such as `10x10` in the symbols `01x`, and is quickly read anyway.
const MIN_WIDTH: usize = 42;

/// After a line, takes as many such rows off `input` as follow it.
#[inline]
pub fn read(pipeline: &mut Pipeline, lines: &mut Lines, input: &mut &[u8]) {
    if pipeline.queue.machine.board.width() >= MIN_WIDTH
        && lines.is_between_lines()
        && pipeline.is_after_row()
    {
        take_rows(pipeline, lines, input);
    }
}

fn take_rows(pipeline: &mut Pipeline, lines: &mut Lines, input: &mut &[u8]) {
    let context = &*pipeline.context;
    let machine = &mut pipeline.queue.machine;
    let grammar = &context.grammar;
    let &[first, second] = grammar.symbols.chars().as_bytes() else { return };
    let width = machine.board.width();
    let end: &[u8] = match input.get(width..) {
        Some([b'\n', ..]) => b"\n",
        Some([b'\r', b'\n', ..]) => b"\r\n",
        _ => return,
    };
    let is_plain = machine.mode.state == State::Rows
        && machine.run.series.is_none()
        && machine.run.first_row.0 == width
        && machine.board.fault.is_none()
        && machine.board.has_seen_cases_of(grammar)
        && context.shape.as_ref().is_none_or(|shape| !shape.has_holes() && shape.cols == width)
        && !grammar.symbols.are_words()
        && grammar.is_spare('[');
    if !is_plain {
        return;
    }
    let height = machine.height().unwrap_or(usize::MAX).min(max_size(2) / width);
    let most = height.saturating_sub(machine.board.height + 1);
    let backend = context.options.switches.backend;
    let rows = read_rows(
        backend,
        [first, second],
        (width, end),
        most,
        input,
        machine.board.room_for_rows(),
    );
    let len = width + end.len();
    machine.board.push_packed_rows(&input[..rows * len], rows, lines.count + 1);
    machine.run.rows += rows;
    lines.skip(input, rows * len, rows as u64);
}
