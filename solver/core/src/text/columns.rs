//! The records of a spreadsheet, as fields.

use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};

/// The marks that may stand between fields, in the order in which they are tried.
pub const DELIMITERS: [u8; 4] = *b"\t;,|";

/// What the records of one spreadsheet have in common.
#[derive(Debug, PartialEq, Eq)]
pub struct Columns {
    pub delimiter: u8,
    pub count: usize,
    /// As it was written. Empty if there is none.
    pub heading: Vec<u8>,
    pub has_byte_order_mark: bool,
    pub has_crlf: bool,
}

/// One record, cut at its delimiters.
#[derive(Default)]
pub struct Fields {
    /// The values, without their quotes, one after the other.
    values: Vec<u8>,
    /// Where each field lies among the values, and in the record as it was written.
    spans: Vec<(Range<usize>, Range<usize>)>,
    /// Whether the last field's quotes are still open, so that it goes on in the next line.
    pub is_open: bool,
}

impl Fields {
    pub fn of(record: &[u8], delimiter: u8) -> Self {
        let mut fields = Self::default();
        fields.cut(record, delimiter);
        fields
    }

    pub fn cut(&mut self, record: &[u8], delimiter: u8) {
        // Without its table of states, a reader costs nothing to make.
        let mut reader = ReaderBuilder::new().delimiter(delimiter).nfa(true).build();
        // A Markdown table has a bar at each end as well.
        let has_frame = delimiter == b'|' && record.len() > 1 && record.starts_with(b"|");
        let mut start = usize::from(has_frame);
        let record = if has_frame { record.strip_suffix(b"|").unwrap_or(record) } else { record };
        self.spans.clear();
        self.values.resize(record.len() + 1, 0);
        let mut used = 0;
        while start < record.len() {
            let (result, read, len) = reader.read_field(&record[start..], &mut self.values[used..]);
            if !matches!(result, ReadFieldResult::Field { .. }) {
                self.spans.push((used..used + len, start..record.len()));
                let (result, ..) = reader.read_field(b"\n", &mut [0; 2]);
                self.is_open = result == ReadFieldResult::InputEmpty;
                return;
            }
            self.spans.push((used..used + len, start..start + read - 1));
            start += read;
            used += len;
        }
        self.spans.push((used..used, record.len()..record.len()));
        self.is_open = false;
    }

    pub fn len(&self) -> usize {
        self.spans.len()
    }

    /// A field's value without blanks around it. It is empty past the last field.
    pub fn bytes(&self, index: usize) -> &[u8] {
        self.spans.get(index).map_or(&[], |(value, _)| self.values[value.clone()].trim_ascii())
    }

    pub fn text(&self, index: usize) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(self.bytes(index))
    }

    /// Where a field stands in the record, with its quotes.
    pub fn span(&self, index: usize) -> Range<usize> {
        self.spans[index.min(self.len() - 1)].1.clone()
    }

    /// The indices of the fields that are not empty.
    pub fn filled(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.len()).filter(|&index| !self.bytes(index).is_empty())
    }
}
