//! Answers as CSV: each record of the input as it was, or else an index and a label, and then the answer.

use super::buffer::Buffer;
use crate::text::batch::DataSet;
use crate::text::columns::{Columns, Fields};

/// A spreadsheet runs a field as a formula if it begins with one of these, unless it is a number.
const FORMULA_MARKS: &[u8] = b"=+-@";

fn delimiter(columns: Option<&Columns>) -> u8 {
    // A Markdown table becomes plain CSV.
    columns.map(|own| own.delimiter).filter(|&own| own != b'|').unwrap_or(b',')
}

fn is_formula(value: &[u8]) -> bool {
    let is_number = || {
        str::from_utf8(value)
            .is_ok_and(|text| text.replace(',', ".").parse().is_ok_and(f64::is_finite))
    };
    value.trim_ascii().first().is_some_and(|first| FORMULA_MARKS.contains(first)) && !is_number()
}

/// Writes a value, in quotes if it needs them, and behind an apostrophe if it would be run.
fn field(value: &[u8], delimiter: u8, out: &mut Buffer) {
    let value = [if is_formula(value) { &b"'"[..] } else { b"" }, value].concat();
    if !value.iter().any(|byte| [delimiter, b'"', b'\r', b'\n'].contains(byte)) {
        return out.push(&value);
    }
    out.push(b"\"");
    out.fill(2 * value.len(), |room| csv_core::quote(&value, room, b'"', b'"', true).2);
    out.push(b"\"");
}

/// Writes a record's own fields, then the answer's, then any fields that it has too many.
fn record(record: &[u8], columns: &Columns, answer: [&[u8]; 3], out: &mut Buffer) {
    let delimiter = delimiter(Some(columns));
    let is_kept = delimiter == columns.delimiter;
    let is_plain = is_kept
        && !record.iter().any(|byte| *byte == b'"' || FORMULA_MARKS.contains(byte))
        && record.iter().filter(|&&byte| byte == delimiter).count() + 1 == columns.count;
    if is_plain {
        out.push(record);
        answer_fields(answer, delimiter, out);
    } else {
        let fields = Fields::of(record, columns.delimiter);
        let last = fields.filled().next_back().unwrap_or(0);
        for column in 0..columns.count.max(last + 1) {
            out.push(&[delimiter][..usize::from(column > 0)]);
            match column < fields.len() && is_kept && !is_formula(fields.bytes(column)) {
                true => out.push(&record[fields.span(column)]),
                false => field(fields.bytes(column), delimiter, out),
            }
            if column + 1 == columns.count {
                answer_fields(answer, delimiter, out);
            }
        }
    }
    out.push(if columns.has_crlf { b"\r\n" } else { b"\n" });
}

fn answer_fields(answer: [&[u8]; 3], delimiter: u8, out: &mut Buffer) {
    for value in answer {
        out.push(&[delimiter]);
        // Moves may begin with a step back.
        if value.starts_with(b"-") { field(value, delimiter, out) } else { out.push(value) }
    }
}

/// Writes the heading for data sets like this one.
pub fn heading(set: DataSet, out: &mut Buffer) {
    let Some(columns) = set.columns else { return out.push(b"index,label,status,count,moves\n") };
    if columns.has_byte_order_mark {
        out.push("\u{feff}".as_bytes());
    }
    let made_up = Vec::from_iter((1..=columns.count).map(|number| format!("column{number}")));
    let made_up = made_up.join(&char::from(columns.delimiter).to_string());
    let names = if columns.heading.is_empty() { made_up.as_bytes() } else { &columns.heading };
    record(names, columns, [b"status", b"count", b"moves"], out);
}

/// Writes a data set with its status, its count and its moves.
pub fn answer(set: DataSet, answer: [&[u8]; 3], out: &mut Buffer) {
    if let Some(columns) = set.columns {
        return record(set.record, columns, answer, out);
    }
    out.push_number(set.index);
    out.push(b",");
    field(set.label.as_bytes(), b',', out);
    answer_fields(answer, b',', out);
    out.push(b"\n");
}
