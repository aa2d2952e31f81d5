//! A first line such as `1111`: the number of boards, or a row that has lost a square?
//!
//! Only the length of its run can tell, so the run is held back until it ends.

use super::lines::Line;

/// A run that is longer than this is decided by what has been seen.
const MAX_HELD_BYTES: usize = 1 << 20;

pub struct Opening {
    pub number: u64,
    /// Each line's number, indent and text, from the one in doubt on.
    lines: Vec<(u64, u64, Vec<u8>)>,
    bytes: usize,
}

impl Opening {
    pub fn new(number: u64, line: Line) -> Self {
        Self { number, lines: vec![(line.number, line.indent, line.text.to_vec())], bytes: 0 }
    }

    /// Holds one more row, unless there is no room.
    pub fn hold(&mut self, line: Line) -> bool {
        self.bytes += line.text.len() + size_of::<Line>();
        if self.bytes <= MAX_HELD_BYTES {
            self.lines.push((line.number, line.indent, line.text.to_vec()));
        }
        self.bytes <= MAX_HELD_BYTES
    }

    /// Whether the first line is a row of boards that are `rows` high.
    pub fn is_row(&self, rows: usize) -> bool {
        let (after, announced) =
            (self.lines.len() as u64 - 1, self.number.saturating_mul(rows as u64));
        if self.bytes > MAX_HELD_BYTES {
            return after > announced;
        }
        after > 0 && after != announced && self.lines.len().is_multiple_of(rows)
    }

    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        self.lines.iter().map(|(number, indent, text)| Line {
            number: *number,
            indent: *indent,
            text,
            too_long: false,
        })
    }
}
