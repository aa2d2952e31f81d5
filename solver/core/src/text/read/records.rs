//! Finds the JSON objects in JSON Lines, in a list, or one after another with any indentation.

use super::by_line::LineFormat;
use super::lines::{LINE_LIMIT, Line, past_limit};
use super::options::Options;
use super::parser::Failure;
use super::record::RecordReader;
use crate::puzzle::PuzzleBuilder;
use crate::text::batch::Batch;
use crate::text::fault::{Fault, Stop};
use crate::text::input_format::InputFormat;

pub struct Records {
    reader: RecordReader,
    open: Option<Open>,
    /// The open record so far, with the lines that it has in the input.
    text: String,
    /// Whether the rest of the line is a comment, or has been reported already.
    is_skipping: bool,
}

/// A record whose end has not come yet.
struct Open {
    line: u64,
    indent: u64,
    braces: usize,
    is_in_string: bool,
    is_escaped: bool,
    last_line: u64,
}

fn is_comment(text: &[u8]) -> bool {
    text.starts_with(b"#") || text.starts_with(b"//")
}

impl Open {
    /// The length of `text` up to the record's end or to a comment, if either is in it.
    fn len_in(&mut self, text: &str) -> usize {
        for (at, byte) in text.bytes().enumerate() {
            match byte {
                _ if std::mem::take(&mut self.is_escaped) => {}
                b'\\' => self.is_escaped = self.is_in_string,
                b'"' => self.is_in_string = !self.is_in_string,
                _ if self.is_in_string => {}
                b'{' => self.braces += 1,
                b'}' => self.braces -= 1,
                b'#' | b'/' if is_comment(&text.as_bytes()[at..]) => return at,
                _ => {}
            }
            if self.braces == 0 {
                return at + 1;
            }
        }
        text.len()
    }
}

impl Records {
    pub fn new(defaults: &PuzzleBuilder, options: &Options) -> Self {
        Self {
            reader: RecordReader::new(defaults, options),
            open: None,
            text: String::new(),
            is_skipping: false,
        }
    }

    fn close(&mut self, batch: &mut Batch) -> Result<(), Stop> {
        let Some(Open { line, indent, .. }) = self.open.take() else { return Ok(()) };
        self.reader.read(&self.text, line, indent, batch)
    }
}

impl LineFormat for Records {
    const FORMAT: InputFormat = InputFormat::Records;
    const TAKES_PARTS: bool = true;

    fn line(&mut self, text: &str, line: Line, batch: &mut Batch) -> Result<(), Failure> {
        self.is_skipping &= line.is_rest;
        let mut rest = if self.is_skipping { "" } else { text };
        let mut indent = line.indent;
        if let Some(open) = self.open.as_mut().filter(|_| !line.is_rest) {
            // No string goes on over a line's end, and a brace that stands no further in than the
            // record's own begins the next. So a broken record spoils no other.
            open.is_in_string = false;
            open.is_escaped = false;
            if text.starts_with('{') && indent <= open.indent {
                self.close(batch)?;
            } else {
                let lines = (line.number - open.last_line).min(LINE_LIMIT as u64);
                self.text.extend((0..lines).map(|_| '\n'));
                open.last_line = line.number;
            }
        }
        while !rest.is_empty() {
            if self.open.is_none() {
                let record = rest.trim_start_matches(['[', ']', ',', ' ', '\t', '\u{1e}']);
                indent += (rest.len() - record.len()) as u64;
                rest = record;
                if rest.is_empty() {
                    break;
                }
                if !rest.starts_with('{') {
                    self.is_skipping = true;
                    let cause = "a record is a JSON object, and begins with {";
                    let fault = Fault::new(line.number, indent + 1, cause);
                    return if is_comment(rest.as_bytes()) { Ok(()) } else { Err(fault.into()) };
                }
                self.text.clear();
            }
            let open = self.open.get_or_insert(Open {
                line: line.number,
                indent,
                braces: 0,
                is_in_string: false,
                is_escaped: false,
                last_line: line.number,
            });
            let own;
            (own, rest) = rest.split_at(open.len_in(rest));
            self.text.push_str(own);
            if self.text.len() > LINE_LIMIT {
                return Err(Stop::new(open.line, past_limit("record", LINE_LIMIT)).into());
            }
            if open.braces > 0 {
                self.is_skipping = !rest.is_empty();
                break;
            }
            indent += own.chars().count() as u64;
            self.close(batch)?;
        }
        Ok(())
    }

    fn finish(&mut self) -> Result<(), Fault> {
        let unclosed =
            |open: Open| Fault::new(open.line, open.indent + 1, "the record has no closing }");
        self.open.take().map(unclosed).map_or(Ok(()), Err)
    }
}
