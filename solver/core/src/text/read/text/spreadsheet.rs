//! Reads a spreadsheet in which each record holds a board among other fields.

use std::ops::Range;
use std::sync::Arc;

use super::board::PartialBoard;
use super::class::Context;
use super::line::{Kind, Line};
use super::sets::DataSetBuilder;
use super::tables;
use crate::text::batch::Batch;
use crate::text::columns::{Columns, Fields};
use crate::text::fault::{Advice, Stop};
use crate::text::read::lines::{self, LINE_LIMIT, past_limit};

/// A board with a column for each square is looked for among at most so many other columns.
const MAX_OTHER_COLUMNS: usize = 256;

pub struct Spreadsheet {
    pub columns: Arc<Columns>,
    /// The column that holds the board, or those that hold its squares.
    pub place: Range<usize>,
    pub label_column: Option<usize>,
    /// How many good records must still show that no other place holds the boards.
    pub unconfirmed: usize,
    /// The record so far while a quoted field goes on over lines, with its first line.
    open: Option<(u64, Vec<u8>)>,
    fields: Fields,
    line: Line,
    board: PartialBoard,
}

pub fn unclear(line: u64, cause: impl Into<String>) -> Stop {
    Stop::new(line, cause).advising(Advice::StateColumns)
}

/// `column 3`, or `columns 2-10`.
pub fn named(place: &Range<usize>) -> String {
    match place.len() {
        1 => format!("column {}", place.end),
        _ => format!("columns {}-{}", place.start + 1, place.end),
    }
}

/// Sets `line` to what a record has in this place, and classes it.
pub fn cut(context: &Context, fields: &Fields, place: &Range<usize>, line: &mut Line) {
    let within_cell = |c: char| match c {
        ',' if context.grammar.is_spare(c) => '.',
        ' ' | ';' | '/' | '|' if context.grammar.is_spare(c) => '?',
        _ => c,
    };
    line.text.clear();
    for column in place.start..place.end.min(fields.len()) {
        match fields.text(column) {
            text if place.len() == 1 => line.text += &text.replace('\r', ""),
            // Each field must stay one cell, even an empty one.
            text if text.is_empty() => line.text += "?? ",
            text => line.text.extend(text.chars().map(within_cell).chain([' '])),
        }
    }
    if place.len() == 1 && context.grammar.is_spare('#') {
        line.text.truncate(line.text.find(" # ").unwrap_or(line.text.len()));
    }
    context.class_as_board(line);
}

/// The first two places of a record that hold a whole board.
pub fn places(context: &Context, fields: &Fields) -> Vec<Range<usize>> {
    let mut widths = vec![1];
    if let Some(shape) =
        context.shape.as_ref().filter(|shape| fields.len() <= shape.squares() + MAX_OTHER_COLUMNS)
    {
        widths.extend([shape.squares(), shape.real_squares]);
        widths.dedup();
    }
    let all = widths
        .into_iter()
        .flat_map(|width| (width..=fields.len()).map(move |end| end - width..end));
    all.filter(|place| holds_board(context, fields, place)).take(2).collect()
}

pub fn holds_board(context: &Context, fields: &Fields, place: &Range<usize>) -> bool {
    let mut line = Line::default();
    line.set("", 0, 0);
    cut(context, fields, place, &mut line);
    let shows_size = context.shape.is_some() || line.cells.has_row_ends() || line.size().is_none();
    line.kind == Kind::Board && shows_size && (place.len() == 1 || line.cells.ends == [place.len()])
}

/// Whether the first of several fields is one word behind a `#`, and so no comment.
pub fn is_hash_word(fields: &Fields) -> bool {
    matches!(fields.bytes(0), [b'#', word @ ..] if !word.is_empty() && !word.contains(&b' '))
        && fields.len() > 1
}

/// Whether a field that goes on over lines has ended at the opening quote of a later one.
fn has_lost_quote(record: &[u8], fields: &Fields) -> bool {
    (0..fields.len()).any(|column| {
        let written = String::from_utf8_lossy(record[fields.span(column)].trim_ascii());
        let inner = written.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        written.contains('\n') && inner.is_none_or(|inner| inner.replace("\"\"", "").contains('"'))
    })
}

fn never_closed(line: u64) -> Stop {
    Stop::new(line, "a quote that opens here is never closed")
}

impl Spreadsheet {
    /// `is_sure` says that the user or the heading has named the place.
    pub fn new(columns: Columns, place: Range<usize>, is_sure: bool) -> Self {
        let heading = Fields::of(&columns.heading, columns.delimiter);
        let others = || (0..columns.count).filter(|column| !place.contains(column));
        let is_name = |&column: &usize| {
            ["label", "name", "title"]
                .iter()
                .any(|own| heading.text(column).eq_ignore_ascii_case(own))
        };
        Self {
            label_column: others()
                .find(is_name)
                .or(others().next().filter(|&first| first < place.start)),
            columns: columns.into(),
            place,
            unconfirmed: if is_sure { 0 } else { 2 },
            open: None,
            fields: heading,
            line: Line::default(),
            board: PartialBoard::default(),
        }
    }

    pub fn is_idle(&self) -> bool {
        self.open.is_none() && self.unconfirmed == 0
    }

    pub fn line(
        &mut self,
        context: &Context,
        line: lines::Line,
        sets: &mut DataSetBuilder,
        batch: &mut Batch,
    ) -> Result<(), Stop> {
        let (number, mut record) = self.open.take().unwrap_or((line.number, Vec::new()));
        if line.goes_on || record.len() > LINE_LIMIT {
            return Err(Stop::new(
                number,
                past_limit("record", LINE_LIMIT) + ", or a quote is never closed",
            ));
        }
        let is_first_line = record.is_empty();
        record.extend(line.padded);
        // Only a quote can end a quoted field, so a long one is not cut anew for each of its lines.
        if is_first_line || line.padded.contains(&b'"') {
            self.fields.cut(&record, self.columns.delimiter);
        }
        if is_first_line && self.is_passed_over(context, line) {
            return Ok(());
        }
        if self.fields.is_open {
            record.extend(if line.ends_in_cr { &b"\r\n"[..] } else { b"\n" });
            self.open = Some((number, record));
            return Ok(());
        }
        if !is_first_line && has_lost_quote(&record, &self.fields) {
            return Err(never_closed(number));
        }
        self.record(context, number, &record, sets, batch)
    }

    /// Blank records, rules, Markdown's fences, comments, and the heading again where files have been joined.
    fn is_passed_over(&self, context: &Context, line: lines::Line) -> bool {
        let text = line.to_str();
        let text = text.trim_start_matches('\u{feff}');
        // A record may begin with `#7` or `#N/A`, and a semicolon may end an empty field.
        let may_be_record = text.starts_with(char::from(self.columns.delimiter))
            || is_hash_word(&self.fields) && self.fields.len() == self.columns.count;
        self.fields.filled().next().is_none()
            || context.grammar.begins_comment(text) && !may_be_record
            || tables::is_rule(context, text)
            || text.starts_with("```") && self.fields.len() == 1
            || text.as_bytes() == self.columns.heading.trim_ascii()
    }

    fn record(
        &mut self,
        context: &Context,
        number: u64,
        record: &[u8],
        sets: &mut DataSetBuilder,
        batch: &mut Batch,
    ) -> Result<(), Stop> {
        let Self { fields, place, line, board, columns, .. } = self;
        let before = &record[..fields.span(place.start).start];
        let indent = String::from_utf8_lossy(before).chars().count()
            + usize::from(record[before.len()..].starts_with(b"\""));
        line.set("", number, indent as u64);
        cut(context, fields, place, line);
        let last = fields.filled().next_back().unwrap_or(0);
        if last >= columns.count || place.len() > 1 && fields.len() < columns.count {
            let cause = format!("the record has {} fields, not {}", fields.len(), columns.count);
            line.fault = Some(line.fault_at(0, cause));
        } else if let Some(column) = place
            .clone()
            .find(|&column| fields.bytes(column).is_empty())
            .filter(|_| line.kind != Kind::Board)
        {
            line.fault = Some(line.fault_at(0, format!("column {} is empty", column + 1)));
        } else if context.shape.is_none() && line.kind == Kind::Row {
            let cause = format!("the board in {} does not show where its rows end", named(place));
            if sets.count == sets.bad {
                return Err(Stop::new(number, cause).advising(Advice::StateSize));
            }
            line.fault = Some(line.fault_at(0, cause));
        }
        if context.options.in_pairs
            && sets.count == sets.bad
            && let [first, second] = &places(context, fields)[..]
            && first.end <= second.start
        {
            let cause = "the record has two boards, but a pair is two records; \
                         put the target in a record of its own, under its start";
            return Err(Stop::new(number, cause));
        }
        if self.unconfirmed > 0 {
            let is_good = line.kind == Kind::Board && line.fault.is_none();
            let mut whole = Line::default();
            whole.set(&String::from_utf8_lossy(record), number, 0);
            context.class_as_board(&mut whole);
            let other = places(context, fields)
                .into_iter()
                .find(|other| other != place && !(is_good && other.len() > 1));
            if let Some(other) = other {
                let cause = format!("the board may be in {} or in {}", named(place), named(&other));
                return Err(unclear(number, cause).trusting(0));
            }
            if whole.kind == Kind::Row && sets.count > sets.bad && columns.heading.is_empty() {
                let cause = "this is a row, so the line above may be a title and no record";
                return Err(Stop::new(number, cause).advising(Advice::StateHeader).trusting(0));
            }
            self.unconfirmed -= usize::from(is_good);
        }
        board.set_whole(line, &context.grammar, context.shape.as_ref());
        board.label.extend(self.label_column.map(|column| fields.text(column)));
        sets.add(board, None, record, batch)
    }

    pub fn finish(&self) -> Result<(), Stop> {
        self.open.as_ref().map_or(Ok(()), |(line, _)| Err(never_closed(*line)))
    }
}
