//! Finds the gaps in a sample of one data set: its labels, its other fields, or its ragged blanks.

use super::brackets;
use super::class::Context;
use super::line::{Kind, Line};
use super::pipeline::Pipeline;
use super::tables::{self, Heading};
use crate::text::columns::Fields;

#[derive(Clone, Copy, PartialEq)]
pub enum Gap {
    Blanks,
    /// A line above the board.
    Label(LabelKind),
    /// The label before a colon on the board's line.
    Name,
    /// A field of a record, and whether it is the label.
    Field(bool),
}

/// What the machine makes of a line above a board.
#[derive(Clone, Copy, PartialEq)]
pub enum LabelKind {
    Text,
    Comment,
    Number,
}

/// A sample of one data set, with its gaps taken out.
#[derive(Default)]
pub struct Layout {
    pub bytes: Vec<u8>,
    /// Where the board begins among them, after any size.
    pub board_start: usize,
    /// Each gap, with its place among them.
    pub gaps: Vec<(usize, Gap)>,
    /// What ends a field, if the data set is a record.
    pub delimiter: Option<u8>,
    /// The length of the board's first row. That number above it may be its size.
    pub width: usize,
}

impl Layout {
    /// `lines_before` is the number of the line before the sample.
    pub fn of(
        pipeline: &Pipeline,
        sample: &[u8],
        lines_before: u64,
        is_ragged: bool,
    ) -> Option<Self> {
        // Repeated or squeezed, a lone CR and an LF might become one line end.
        let has_lone_cr =
            (0..sample.len()).any(|at| sample[at] == b'\r' && !sample[at..].starts_with(b"\r\n"));
        let end = if has_lone_cr { b'\r' } else { b'\n' };
        let (header_end, label_lines, label_line) = pipeline.queue.machine.last_header;
        // As many lines of text as a board has rows may be a board that cannot be read.
        let most_lines =
            if pipeline.queue.machine.height().is_none_or(|height| height > 2) { 2 } else { 1 };
        if has_lone_cr && sample.contains(&b'\n')
            || label_lines > most_lines && pipeline.spreadsheet.is_none()
        {
            return None;
        }
        let context = &pipeline.context;
        let machine = &pipeline.queue.machine;
        let width = if context.is_hexagon {
            machine.run.first_row.0
        } else {
            machine.sets.puzzle()?.cols()
        };
        let mut layout = Self { width, ..Self::default() };
        for (number, line) in (lines_before + 1..).zip(sample.split_inclusive(|&byte| byte == end))
        {
            let (text, line_end) =
                line.split_at(line.iter().position(|byte| b"\r\n".contains(byte))?);
            let name = text
                .iter()
                .position(|&byte| byte == b':')
                .filter(|_| context.grammar.is_spare(':'));
            if pipeline.spreadsheet.is_some() {
                layout.record(pipeline, text).filter(|()| line.len() == sample.len())?;
            } else if number <= label_line && number + label_lines as u64 > label_line {
                let text = str::from_utf8(text).ok()?.trim_matches([' ', '\t']);
                layout.gap(Gap::Label(label_kind(context, text, layout.width)?));
            } else if let Some(colon) = name {
                let shows_rows = context
                    .shape
                    .as_ref()
                    .map_or(text[colon..].contains(&b'/'), |shape| !shape.has_holes());
                (shows_rows && label_lines == 0).then(|| layout.gap(Gap::Name))?;
                layout.bytes.push(b':');
                layout.board_start = layout.bytes.len();
                layout.bytes.extend(&text[colon + 1..]);
            } else if is_ragged {
                layout.gap(Gap::Blanks);
                layout
                    .bytes
                    .extend(str::from_utf8(text).ok()?.trim_matches([' ', '\t']).as_bytes());
                layout.gap(Gap::Blanks);
            } else {
                layout.bytes.extend(text);
            }
            layout.bytes.extend(line_end);
            if number <= header_end && pipeline.spreadsheet.is_none() {
                layout.board_start = layout.bytes.len();
            }
        }
        Some(layout)
    }

    fn gap(&mut self, gap: Gap) {
        if self.gaps.last() != Some(&(self.bytes.len(), gap)) {
            self.gaps.push((self.bytes.len(), gap));
        }
    }

    fn record(&mut self, pipeline: &Pipeline, text: &[u8]) -> Option<()> {
        let spreadsheet = pipeline.spreadsheet.as_ref()?;
        let delimiter = spreadsheet.columns.delimiter;
        let fields = Fields::of(text, delimiter);
        let is_plain = fields.len() == spreadsheet.columns.count && fields.span(0).start == 0;
        (is_plain && pipeline.context.grammar.is_spare(delimiter.into())).then_some(())?;
        for column in 0..fields.len() {
            self.bytes.extend((column > 0).then_some(delimiter));
            match spreadsheet.place.contains(&column) {
                true => self.bytes.extend(&text[fields.span(column)]),
                false => self.gap(Gap::Field(Some(column) == spreadsheet.label_column)),
            }
        }
        self.delimiter = Some(delimiter);
        Some(())
    }
}

/// What a line is, if the machine takes it for a label wherever a whole board follows it.
pub fn label_kind(context: &Context, text: &str, width: usize) -> Option<LabelKind> {
    let mut line = Line::default();
    // Indented, it is the more likely to be a heading.
    line.set(text, 0, 1);
    context.class(&mut line);
    let is_plain =
        line.text == text && line.size().is_none() && Heading::of(context, &line).is_none();
    if !is_plain || brackets::start(context, text).is_some() || tables::is_rule(context, text) {
        return None;
    }
    match (line.kind, line.bare_number()) {
        (Kind::Comment, _) => Some(LabelKind::Comment),
        // Judges' files end with a 0.
        (Kind::Text, Some(value)) if value != width as u64 && value > 0 => Some(LabelKind::Number),
        (Kind::Text, None) if is_like_no_row(context, &line, width) => Some(LabelKind::Text),
        _ => None,
    }
}

fn is_like_no_row(context: &Context, line: &Line, width: usize) -> bool {
    let is_like = |width| context.is_like_row(line, width);
    !is_like(Some(width))
        && (context.shape.is_some() || !is_like(None) && line.cells.last_colours() < width)
}
