//! Looks at the top of a text for the first record of a spreadsheet, and for its heading.
//!
//! Until that is found, or a row or a board shows that there is none, lines with several fields wait.

use std::ops::Range;

use super::class::Context;
use super::labels::are_in_series;
use super::line::{Kind, Line};
use super::spreadsheet::{self, Spreadsheet, named, unclear};
use super::{brackets, tables};
use crate::text::columns::{Columns, DELIMITERS, Fields};
use crate::text::fault::Stop;
use crate::text::read::lines::{self, LINE_LIMIT};
use crate::text::read::options::{BoardColumns, ColumnChoice};
use crate::wording::quoted;

const MAX_LINES: usize = 1000;
/// What may stand in place of a missing board.
const MISSING: [&str; 8] = ["", "na", "n/a", "nan", "null", "none", "-", "?"];
const PUZZLE_COLUMNS: [&str; 10] = [
    "rule", "colours", "colors", "wrap", "goal", "target", "locked", "only_on", "stops", "periods",
];

/// A line that waits. Where a quoted field goes on over lines, it has them all.
pub struct Held {
    number: u64,
    text: Vec<u8>,
    ends_in_cr: bool,
}

#[derive(Default)]
pub struct FirstRecord {
    pub held: Vec<Held>,
    bytes: usize,
    /// Whether one of them may be a data set, whose answer a blank line would call for.
    has_data: bool,
}

/// Whether the lines held so far are a spreadsheet.
pub enum SheetDetection {
    /// The lines must wait.
    Nothing,
    /// They are no spreadsheet, though one may still follow.
    Text,
    /// They are its records.
    Spreadsheet(Box<Spreadsheet>),
}

impl Held {
    pub fn lines(&self) -> impl Iterator<Item = lines::Line<'_>> {
        let lines = (self.number..).zip(self.text.split(|&byte| byte == b'\n'));
        lines.map(|(number, text)| lines::Line::new(number, text, self.ends_in_cr))
    }

    /// Its fields by each delimiter that it has.
    fn cuts(&self) -> std::vec::IntoIter<(u8, Fields)> {
        let delimiters = DELIMITERS.into_iter().filter(|mark| self.text.contains(mark));
        Vec::from_iter(delimiters.map(|delimiter| (delimiter, Fields::of(&self.text, delimiter))))
            .into_iter()
    }
}

impl FirstRecord {
    /// Whether a line can pass at once, as any does that has one field and nothing waiting before it.
    #[inline]
    pub fn lets_pass(&self, context: &Context, line: lines::Line) -> bool {
        let has_fields = line.padded.iter().any(|byte| DELIMITERS.contains(byte));
        self.held.is_empty() && context.options.columns.is_none() && (!has_fields || line.goes_on)
    }

    /// Adds a line to those that wait, and says what has become of them.
    pub fn offer(&mut self, context: &Context, line: lines::Line) -> Result<SheetDetection, Stop> {
        let is_open = |last: &&mut Held| {
            last.text.contains(&b'"') && last.cuts().any(|(_, fields)| fields.is_open)
        };
        self.bytes += line.padded.len() + 1;
        match self
            .held
            .last_mut()
            .filter(is_open)
            .filter(|last| line.number - last.number < MAX_LINES as u64)
        {
            Some(last) => last.text.extend(b"\n".iter().chain(line.padded)),
            None => self.held.push(Held {
                number: line.number,
                text: line.padded.into(),
                ends_in_cr: line.ends_in_cr,
            }),
        }
        let is_full = self.bytes > LINE_LIMIT || self.held.len() > MAX_LINES;
        let found = match &context.options.columns {
            Some(BoardColumns(choice)) => self.chosen(context, choice, is_full)?,
            None if is_full => SheetDetection::Text,
            None => self.any(context)?,
        };
        if !matches!(found, SheetDetection::Nothing) {
            self.bytes = 0;
            self.has_data = false;
        }
        Ok(found)
    }

    fn any(&mut self, context: &Context) -> Result<SheetDetection, Stop> {
        let (last, earlier) = self.held.split_last().expect("a line has just been added");
        let mut whole = Line::default();
        whole.set(String::from_utf8_lossy(&last.text).trim(), last.number, 0);
        context.class(&mut whole);
        let is_list =
            brackets::start(context, &whole.text).is_some_and(|at| !whole.text[..at].contains('"'));
        let is_record = |(_, fields): (u8, Fields)| {
            spreadsheet::is_hash_word(&fields) && !spreadsheet::places(context, &fields).is_empty()
        };
        match whole.kind {
            Kind::Comment if last.cuts().any(is_record) => {}
            Kind::Comment if !earlier.is_empty() || whole.text.starts_with("#,") => {
                return Ok(SheetDetection::Nothing);
            }
            Kind::Blank if !self.has_data && !earlier.is_empty() => {
                return Ok(SheetDetection::Nothing);
            }
            Kind::Blank | Kind::Comment | Kind::Row => return Ok(SheetDetection::Text),
            _ if is_list => return Ok(SheetDetection::Text),
            _ => {}
        }
        // A field may hold another delimiter than that of the heading.
        let mut cuts = Vec::from_iter(last.cuts());
        cuts.sort_by_key(|(mark, _)| {
            earlier.last().is_some_and(|above| !above.text.contains(mark))
        });
        for (delimiter, fields) in cuts {
            if fields.is_open {
                return Ok(SheetDetection::Nothing);
            }
            let places = spreadsheet::places(context, &fields);
            let Some(place) =
                places.first().cloned().or_else(|| self.named_board(context, &fields, delimiter))
            else {
                continue;
            };
            let heading = self.heading(context, &fields, delimiter, &place);
            let names = heading.map(|at| Fields::of(&self.held[at].text, delimiter));
            let is_alone = fields.filled().all(|column| place.contains(&column));
            if names.is_none() && (is_alone || whole.kind == Kind::Board && whole.label.is_empty())
            {
                continue;
            }
            let by_names = names.as_ref().and_then(|names| numbered_columns(names, place.len()));
            if let (None, [first, second]) = (&by_names, &places[..]) {
                let cause = format!("the board may be in {} or in {}", named(first), named(second));
                return Err(unclear(last.number, cause));
            }
            let is_sure = by_names.is_some();
            if let Some(cause) = names.and_then(|names| objection(&names, &place, is_sure)) {
                return Err(unclear(last.number, cause));
            }
            return Ok(self.begin(context, delimiter, heading, by_names.unwrap_or(place), is_sure));
        }
        self.has_data |= whole.is_whole() || context.is_like_row(&whole, None);
        Ok(if whole.kind == Kind::Board || last.cuts().next().is_none() && self.has_data {
            SheetDetection::Text
        } else {
            SheetDetection::Nothing
        })
    }

    /// With no size, a board of one word is known only by its heading.
    fn named_board(
        &self,
        context: &Context,
        fields: &Fields,
        delimiter: u8,
    ) -> Option<Range<usize>> {
        let names = Fields::of(&self.held.iter().rev().nth(1)?.text, delimiter);
        let column =
            names.filled().find(|&column| names.bytes(column).eq_ignore_ascii_case(b"board"))?;
        let mut line = Line::default();
        line.set(&fields.text(column), 0, 0);
        context.class_as_board(&mut line);
        (context.shape.is_none() && line.kind == Kind::Row && names.len() > 1)
            .then_some(column..column + 1)
    }

    fn chosen(
        &mut self,
        context: &Context,
        choice: &ColumnChoice,
        is_full: bool,
    ) -> Result<SheetDetection, Stop> {
        let last = self.held.last().expect("a line has just been added");
        for (delimiter, fields) in last.cuts().chain([(b',', Fields::of(&last.text, b','))]) {
            match choice {
                _ if fields.is_open => break,
                ColumnChoice::Heading(name) => {
                    let mut named = fields.filled().filter(|&column| {
                        fields.text(column).to_lowercase() == name.to_lowercase()
                    });
                    let Some(column) = named.next() else { continue };
                    if named.next().is_some() {
                        return Err(unclear(
                            last.number,
                            format!("two columns have the heading {}", quoted(name)),
                        ));
                    }
                    return Ok(self.begin(
                        context,
                        delimiter,
                        Some(self.held.len() - 1),
                        column..column + 1,
                        true,
                    ));
                }
                ColumnChoice::Indices(place) if context.shape.is_none() && place.len() > 1 => {
                    let cause = format!("{} do not show where a board's rows end", named(place));
                    return Err(
                        Stop::new(last.number, cause).advising(crate::text::Advice::StateSize)
                    );
                }
                ColumnChoice::Indices(place)
                    if spreadsheet::holds_board(context, &fields, place) =>
                {
                    let heading = self.heading(context, &fields, delimiter, place);
                    return Ok(self.begin(context, delimiter, heading, place.clone(), true));
                }
                ColumnChoice::Indices(_) => {}
            }
        }
        if is_full { Err(self.not_found(context, choice)) } else { Ok(SheetDetection::Nothing) }
    }

    pub fn not_found(&self, context: &Context, choice: &ColumnChoice) -> Stop {
        let line = self.held.first().map_or(1, |first| first.number);
        match choice {
            ColumnChoice::Heading(name) => {
                unclear(line, format!("no column has the heading {}", quoted(name)))
            }
            ColumnChoice::Indices(place) if context.shape.is_none() => {
                let cause =
                    format!("no record has a board that shows its rows in {}", named(place));
                Stop::new(line, cause).advising(crate::text::Advice::StateSize)
            }
            ColumnChoice::Indices(place) => {
                unclear(line, format!("no record has a board in {}", named(place)))
            }
        }
    }

    /// Whether a line above the first good record is a damaged one.
    fn is_record(context: &Context, own: &Fields, good: &Fields, place: &Range<usize>) -> bool {
        let mut line = Line::default();
        line.set("", 0, 0);
        spreadsheet::cut(context, own, place, &mut line);
        let (len, known) = line.cells.tally();
        let is_in_series = |column: usize| {
            let [own, good] = [own, good].map(|fields| fields.text(column));
            are_in_series(&own, &good) || own.parse::<u64>().is_ok() && good.parse::<u64>().is_ok()
        };
        let is_missing = own.filled().count() > 1
            && MISSING.iter().any(|word| own.text(place.start).eq_ignore_ascii_case(word));
        numbered_columns(own, place.len()).is_none()
            && own.len() > 1
            && (line.is_whole()
                || 2 * known > len
                || is_missing
                || (0..own.len()).filter(|column| !place.contains(column)).any(is_in_series))
    }

    /// Which of the waiting lines is the heading: the first with as many fields that is no record,
    /// unless a later one calls the board so.
    fn heading(
        &self,
        context: &Context,
        good: &Fields,
        delimiter: u8,
        place: &Range<usize>,
    ) -> Option<usize> {
        let lines = self.held[..self.held.len() - 1]
            .iter()
            .map(|held| Fields::of(&held.text, delimiter))
            .enumerate();
        let candidates = lines.filter(|(at, own)| {
            let text = String::from_utf8_lossy(&self.held[*at].text);
            let has_names = own.filled().count() > usize::from(place.start == 0 && good.len() > 1)
                && !own.bytes(place.end - 1).is_empty();
            let is_aside = context.grammar.begins_comment(&text) && own.bytes(0).len() > 1
                || tables::is_rule(context, &text);
            // A title may have fewer fields than a record. So may the heading, if the record has too many.
            let covers_board =
                place.len() > 1 || own.bytes(place.start).eq_ignore_ascii_case(b"board");
            has_names
                && !is_aside
                && (covers_board
                    || own.len() >= good.filled().next_back().map_or(0, |last| last + 1))
                && !Self::is_record(context, own, good, place)
        });
        let rank = |own: &Fields| {
            (!own.text(place.start).to_lowercase().contains("board"), own.len() != good.len())
        };
        candidates.min_by_key(|(_, own)| rank(own)).map(|(at, _)| at)
    }

    /// Drops the titles and the heading from the lines that wait.
    fn begin(
        &mut self,
        context: &Context,
        delimiter: u8,
        heading: Option<usize>,
        place: Range<usize>,
        is_sure: bool,
    ) -> SheetDetection {
        let fields = |at: usize| Fields::of(&self.held[at].text, delimiter);
        let last = self.held.len() - 1;
        let good = fields(last);
        let is_record = |&at: &usize| Self::is_record(context, &fields(at), &good, &place);
        let first = heading.map_or_else(|| (0..last).find(is_record).unwrap_or(last), |at| at + 1);
        let columns = Columns {
            delimiter,
            count: fields(heading.unwrap_or(last)).len(),
            heading: heading.map_or(Vec::new(), |at| self.held[at].text.clone()),
            has_byte_order_mark: context.options.has_byte_order_mark,
            has_crlf: self.held[heading.unwrap_or(last)].ends_in_cr,
        };
        self.held.drain(..first);
        SheetDetection::Spreadsheet(Spreadsheet::new(columns, place, is_sure).into())
    }
}

/// Why a heading speaks against solving what stands in this place. `is_sure` says that it has
/// numbered the squares.
fn objection(heading: &Fields, place: &Range<usize>, is_sure: bool) -> Option<String> {
    heading.filled().filter(|column| !place.contains(column)).find_map(|column| {
        match &heading.text(column).to_lowercase()[..] {
            "board" if !is_sure => Some(format!(
                "the column \"board\" holds none here, but there is one in {}",
                named(place)
            )),
            name if PUZZLE_COLUMNS.contains(&name) => Some(format!(
                "the column {} may change the puzzle, which only a JSON record can do",
                quoted(name)
            )),
            _ => None,
        }
    })
}

/// The columns whose names count up for a whole board, as `c1` to `c9` do.
fn numbered_columns(heading: &Fields, len: usize) -> Option<Range<usize>> {
    let names = Vec::from_iter((0..heading.len()).map(|column| heading.text(column)));
    names.windows(len).position(tables::counts_up).map(|start| start..start + len)
}
