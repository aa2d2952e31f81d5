//! Takes the heading, the rules and the index off a table, as pandas, R and Markdown write one.

use super::class::Context;
use super::line::{Kind, Line};
use super::shape::Shape;
use crate::text::columns::{DELIMITERS, Fields};

/// What the column of an index may be called, besides nothing.
const INDEX_NAMES: [&str; 6] = ["id", "idx", "index", "row", "#", "unnamed: 0"];

/// Takes the heading, rules and index off a table from pandas, R or Markdown.
#[derive(Default)]
pub struct TableStripper {
    /// A line that may be a heading, which the next line shows.
    candidate: Option<(Line, Heading)>,
    /// Whether the rows of the open table begin with an index.
    has_index: bool,
    pub is_after_row: bool,
}

/// The names of a table's columns.
#[derive(Clone, Copy)]
pub struct Heading {
    /// How many there are, without that of an index.
    len: usize,
    /// Whether there is room above an index, and whether that has a name.
    has_corner: bool,
    is_named: bool,
    counts_up: bool,
}

/// The fields of a line, each with the byte after it. With no delimiter, they are its words.
fn fields(text: &str) -> Vec<(String, usize)> {
    let Some(&delimiter) = DELIMITERS.iter().find(|mark| text.as_bytes().contains(mark)) else {
        let end = |word: &str| word.as_ptr().addr() - text.as_ptr().addr() + word.len();
        return text.split_whitespace().map(|word| (word.into(), end(word))).collect();
    };
    let fields = Fields::of(text.as_bytes(), delimiter);
    let len = fields.filled().next_back().map_or(0, |last| last + 1);
    (0..len).map(|at| (fields.text(at).into(), fields.span(at).end)).collect()
}

/// Whether names count up from the start, as `0 1 2`, `A B C` and `c1,c2,c3` do.
pub fn counts_up<S: AsRef<str>>(names: &[S]) -> bool {
    let [first, _, ..] = names else { return false };
    let stem = first.as_ref().trim_end_matches(|c: char| c.is_ascii_digit());
    let is_numbered_from = |start: usize| {
        let is_own = |(number, name): (usize, &S)| {
            name.as_ref().strip_prefix(stem) == Some(&number.to_string())
        };
        (start..).zip(names).all(is_own)
    };
    let is_letter =
        |(letter, name): (u8, &S)| name.as_ref().as_bytes().eq_ignore_ascii_case(&[letter]);
    is_numbered_from(0)
        || is_numbered_from(1)
        || names.len() <= 26 && (b'a'..).zip(names).all(is_letter)
}

impl Heading {
    pub fn of(context: &Context, line: &Line) -> Option<Self> {
        let values = &line.cells.values;
        let may_be = match line.kind {
            Kind::Row => values.windows(2).all(|pair| pair[0] != pair[1]),
            kind => kind == Kind::Text,
        };
        let is_far_from_row =
            context.shape.as_ref().is_some_and(|shape| line.cells.words.len() + 1 < shape.cols);
        if !may_be || line.cells.words.len() < 2 || line.is_list || is_far_from_row {
            return None;
        }
        let names: Vec<String> = fields(&line.text).into_iter().map(|(name, _)| name).collect();
        let first = names.first()?;
        let has_delimiter = line.text.bytes().any(|byte| DELIMITERS.contains(&byte));
        let is_above_index = INDEX_NAMES.iter().any(|own| own.eq_ignore_ascii_case(first))
            || first.parse::<u64>().is_err()
                && names.len() > 3
                && !counts_up(&names)
                && counts_up(&names[1..]);
        let is_named = has_delimiter && is_above_index;
        let names = &names[usize::from(first.is_empty() || is_named)..];
        // A printed table leaves room above its index, but so does a row that begins with holes.
        let has_holes = context.is_hexagon || context.shape.as_ref().is_some_and(Shape::has_holes);
        let is_indented = line.places[0].indent > 0 && !(has_holes && line.kind == Kind::Row);
        let has_corner = first.is_empty() || is_named || is_indented;
        let are_short = names.iter().all(|name| name.len() == 1 || name.parse::<u64>().is_ok());
        let counts_up = counts_up(names) && (has_corner || are_short || has_delimiter);
        let (len, known) = line.cells.tally();
        let has_names = (first.is_empty() || is_named) && 2 * known < len && names.len() > 1;
        (counts_up || has_names).then_some(Self {
            len: names.len(),
            has_corner,
            is_named,
            counts_up,
        })
    }
}

/// Whether a line is a rule of a Markdown or ASCII table, such as `|---|---|`.
pub fn is_rule(context: &Context, text: &str) -> bool {
    text.starts_with(['|', '+', '-', ':'])
        && text.bytes().all(|byte| b"|+-=: ".contains(&byte))
        && (text.contains('|') && text.contains(['-', '=']) || text.starts_with("+---"))
        && context.grammar.is_spare('-')
}

impl TableStripper {
    pub fn is_idle(&self) -> bool {
        self.candidate.is_none() && !self.has_index
    }

    /// Takes a line that has been classed. Returns an earlier line that has been waiting for it, and
    /// whether this one goes on after that.
    #[inline]
    pub fn line(&mut self, context: &Context, line: &mut Line) -> (Option<Line>, bool) {
        if line.cells.words.len() == 1 && line.kind == Kind::Row && self.is_idle() {
            self.is_after_row = true;
            return (None, true);
        }
        if line.kind != Kind::Row && is_rule(context, &line.text) {
            let above = self.candidate.iter_mut().filter(|(_, heading)| heading.counts_up);
            above
                .filter(|_| !line.text.starts_with('+'))
                .for_each(|(above, _)| above.kind = Kind::Heading);
            return (None, false);
        }
        let earlier = self
            .candidate
            .take()
            .map(|(above, heading)| self.settle(context, above, heading, line));
        let may_be_heading = earlier.is_none()
            && (!self.is_after_row
                || self.has_index
                || line.kind == Kind::Text
                || line.text.starts_with([',', '|']));
        let heading = may_be_heading.then(|| Heading::of(context, line)).flatten();
        if let Some(heading) =
            heading.filter(|heading| heading.has_corner || !self.has_index && !self.is_after_row)
        {
            self.has_index = false;
            self.candidate = Some((Line { bytes_left: None, ..line.clone() }, heading));
            return (None, false);
        }
        if self.has_index {
            let row = without_index(context, line);
            let is_row = row.kind == Kind::Row || row.is_whole() || context.is_like_row(&row, None);
            match line.kind {
                Kind::Comment => {}
                _ if is_row && line.cells.words.len() > 2
                    || row.kind == Kind::Row && line.kind != Kind::Text =>
                {
                    *line = row
                }
                _ => self.has_index = false,
            }
        }
        self.is_after_row = line.kind == Kind::Row;
        (earlier, true)
    }

    /// Decides by the line below it whether a line is a heading, and whether the rows have an index.
    fn settle(
        &mut self,
        context: &Context,
        mut above: Line,
        heading: Heading,
        below: &Line,
    ) -> Line {
        let is_row = |row: &Line| {
            let is_like = row.kind == Kind::Row
                || row.kind == Kind::Board
                || context.is_like_row(row, Some(heading.len));
            is_like && row.cells.values.len() == heading.len
        };
        let is_valid = above.kind == Kind::Row;
        let is_index =
            |index: &str| if is_valid { ["0", "1"].contains(&index) } else { !index.is_empty() };
        let begins_with_index =
            fields(&below.text).first().is_some_and(|(index, _)| is_index(index));
        self.has_index = begins_with_index
            && (heading.has_corner || !is_valid)
            && is_row(&without_index(context, below));
        if self.has_index || heading.counts_up && !heading.is_named && !is_valid && is_row(below) {
            above.kind = Kind::Heading;
        }
        above
    }
}

fn without_index(context: &Context, line: &Line) -> Line {
    let mut row = line.from(fields(&line.text).first().map_or(0, |&(_, end)| end));
    context.class_as_board(&mut row);
    row
}
