//! Says what a bad data set is instead: another format, other symbols, or another size.

use super::class::Context;
use crate::text::fault::{Advice, Fault};
use crate::text::read::other_format;
use crate::wording::alternatives;

/// Reads a data set's text leniently. Returns whether it is good, or `None` if it is no data set.
pub type Retry = fn(&Context, &str) -> Option<bool>;

/// The cells of each row, taking every character that is no separator for a symbol.
fn grid(text: &str) -> Vec<Vec<&str>> {
    let words = |text| str::split(text, |c: char| c.is_whitespace() || ",;|[]\"'".contains(c));
    let words = |text| words(text).filter(|word| !word.is_empty()).collect::<Vec<&str>>();
    let mut rows: Vec<Vec<&str>> = text.split(['\n', '/', ']']).map(words).collect();
    rows.retain(|row| !row.is_empty());
    if let [only] = &rows[..]
        && only.iter().all(|word| word.chars().count() == only.len())
    {
        rows = only.iter().map(|word| vec![*word]).collect();
    }
    for row in rows.iter_mut().filter(|row| row.len() == 1) {
        *row = row[0].split_inclusive(|_| true).filter(|&cell| cell != "\u{fe0f}").collect();
    }
    rows
}

/// The fault of the data set that has this line and text, with any advice that there is.
pub fn advise(context: &Context, retry: Retry, fault: Fault, line: u64, text: &str) -> Fault {
    let first_line = text.lines().next().unwrap_or("");
    let lenient = match context.grammar.lenient {
        true => None,
        false if retry(context, text) == Some(true) => Some(Advice::ReadLeniently),
        false => (fault.line == line && retry(context, first_line).is_none())
            .then_some(Advice::LenientLabel),
    };
    match for_text(context, fault, text) {
        fault if fault.advice.is_some() && lenient != Some(Advice::ReadLeniently) => fault,
        fault => fault.advising(lenient),
    }
}

fn for_text(context: &Context, fault: Fault, text: &str) -> Fault {
    if let Some(fault) = other_format::fault(fault.line, text.lines().next().unwrap_or("")) {
        return fault;
    }
    let rows = grid(text);
    let symbols = &context.grammar.symbols;
    let mut cells = rows.concat();
    let width = rows.first().map_or(0, Vec::len);
    if rows.iter().any(|row| row.len() != width) || cells.len() < 3 {
        return fault;
    }
    let squares = cells.len();
    cells.retain(|&cell| cell != "_");
    let mut used = cells.clone();
    used.sort_unstable();
    used.dedup();
    let is_own = |cell: &&&str| {
        symbols
            .each()
            .iter()
            .map(String::as_str)
            .chain(["true", "false"])
            .any(|own| own.eq_ignore_ascii_case(cell))
    };
    let own = cells.iter().filter(is_own).count();
    let has_size = context.shape.as_ref().is_none_or(|shape| {
        width == shape.cols && (rows.len() == shape.rows || own == 0) || squares == shape.squares()
    });
    let is_board = 2 * used.len() <= cells.len() + 1
        && used.iter().all(|cell| cell.chars().count() == 1)
        && used.len() <= 16;
    if has_size && used.len() <= symbols.len() && 4 * own < 3 * cells.len() {
        let used = alternatives(used.iter().map(|cell| format!("'{}'", cell.escape_debug())));
        let cause = format!("{fault}; the board is written in {}", used.replace(" or ", " and "));
        Fault { cause, ..fault }.advising(Advice::OtherSymbols)
    } else if has_size && used.len() > symbols.len() && is_board && own + 1 < cells.len() {
        fault.advising(Advice::OtherPuzzle)
    } else if context.shape.as_ref().is_some_and(|shape| width != shape.cols)
        && !has_size
        && is_board
    {
        fault.advising((rows.len() > 1 || own == 0).then_some(Advice::OtherPuzzle))
    } else {
        fault
    }
}
