//! Says what a line does where it stands.
//!
//! Each function is given the line and those after it that have been read. It returns `None` if it
//! must see more, which is never past a blank line, and never more than a board and a line.

use super::line::{Kind, Line, bare};
use super::machine::{Machine, Role, State};
use super::numbers::{self, Number, Numbered, unclear};
use super::shape::Shape;
use crate::text::fault::{Advice, Stop};
use crate::text::read::options::Header;
use crate::wording::quoted;

/// How many valid rows follow the first line, counted up to one more than a board has.
fn rows_below(lines: &[Line], height: usize) -> Option<usize> {
    let below = &lines[1..];
    let is_row = |line: &Line| line.kind == Kind::Row;
    let may_go_on = below.len() <= height && below.last().is_none_or(is_row);
    (!may_go_on).then(|| below.iter().take(height + 1).take_while(|line| is_row(line)).count())
}

fn number(line: &Line, value: u64, is_doubtful: bool) -> Role {
    Role::Number(Number { line: line.number(), value, is_doubtful: is_doubtful && value > 1 })
}

fn needs_size(line: &Line, cause: &str) -> Role {
    Role::Stop(Stop::new(line.number(), cause).advising(Advice::StateSize))
}

impl Machine {
    #[inline]
    pub fn role(&self, lines: &[Line]) -> Option<Role> {
        let line = &lines[0];
        let is_within_board = self.board.height > 0;
        match (line.kind, self.header, &self.context.shape) {
            (Kind::Blank, ..) => Some(Role::Blank),
            (Kind::Row, _, Some(_)) if is_within_board => Some(Role::Row),
            (_, Some(header), _) => Some(self.by_header(line, header)),
            (Kind::Comment, ..) if is_within_board => self.comment_within_board(lines),
            (Kind::Comment | Kind::Heading, ..) => Some(Role::Label),
            _ if self.mode.has_sizes && self.is_closing_size(lines)? => Some(Role::Skipped),
            (_, _, Some(shape)) if is_within_board => self.within_board(lines, shape),
            (_, _, Some(shape)) => self.at_start(lines, shape),
            (_, _, None) if is_within_board => self.within_any_size(lines),
            (_, _, None) => self.at_start_of_any_size(lines),
        }
    }

    /// With a stated header, a line's place alone gives its role.
    fn by_header(&self, line: &Line, header: Header) -> Role {
        let is_size_due =
            header.size && self.header_lines == usize::from(header.label && !header.size_first);
        let is_due = self.board.height == 0
            && self.header_lines < usize::from(header.label) + usize::from(header.size);
        let is_count_due = header.count && self.numbers.count.is_none();
        let has_one_row = self.height() == Some(1);
        match line.kind {
            Kind::Comment if is_count_due || is_size_due || !is_due => Role::Skipped,
            _ if is_count_due => line.bare_number().map_or_else(
                || {
                    Role::Stop(unclear(
                        line.number(),
                        format!("{} is not the number of boards", quoted(&line.text)),
                    ))
                },
                Role::Count,
            ),
            _ if is_due && is_size_due => self.stated_size(line),
            _ if is_due => Role::Label,
            _ if has_one_row || line.is_list || self.mode.state == State::Whole => Role::Whole,
            _ if line.is_whole() && self.mode.state != State::Rows => Role::Whole,
            _ => Role::Row,
        }
    }

    fn stated_size(&self, line: &Line) -> Role {
        let side = line.bare_number().and_then(|side| side.try_into().ok());
        let cause = match (line.size().or(side.map(|side| [side; 2])), &self.context.shape) {
            (None | Some([0, _] | [_, 0]), _) => format!("{} is not a size", quoted(&line.text)),
            (Some([a, b]), Some(shape)) if !shape.has_size([a, b]) => {
                format!("the size is {a}x{b}, not {}x{}", shape.rows, shape.cols)
            }
            (Some(size), _) => return Role::Size(size),
        };
        Role::WrongSize(line.fault_at(0, cause))
    }

    /// Judges' files often end with a size of nothing.
    fn is_closing_size(&self, lines: &[Line]) -> Option<bool> {
        let may_be =
            self.board.height == 0 && self.mode.state != State::Header && self.height() != Some(1);
        let is_zero = || lines[0].size() == Some([0, 0]) || lines[0].text == "0";
        Some(may_be && is_zero() && lines.get(1)?.kind == Kind::Blank)
    }

    /// A comment ends a board only where comments are the labels.
    fn comment_within_board(&self, lines: &[Line]) -> Option<Role> {
        let has_label = !self.board.label.is_empty();
        Some(match self.height() {
            Some(height) if has_label && rows_below(lines, height)? == height => Role::Label,
            Some(_) => Role::Skipped,
            None if has_label && self.board.height > 1 => Role::Label,
            None if matches!(lines.get(1)?.kind, Kind::Blank | Kind::Comment) => Role::Skipped,
            None if lines[1].kind != Kind::Row => Role::Label,
            None => needs_size(&lines[0], "this comment may stand within a board, or between two"),
        })
    }

    /// The role of a line where a board of a known size could begin.
    fn at_start(&self, lines: &[Line], shape: &Shape) -> Option<Role> {
        let line = &lines[0];
        let is_valid = matches!(line.kind, Kind::Row | Kind::Board);
        let is_numbered = self.numbers.numbered == Numbered::Every && self.numbers.are_expected();
        // After a count of 10, the row `00011` does not count on.
        let may_be_number =
            !is_valid || is_numbered || self.numbers.are_expected() && !line.is_padded();
        let value = may_be_number.then(|| line.bare_number()).flatten();
        if let Some(value) = value {
            let is_side = shape.has_size([value as usize; 2]) && !is_valid && !line.is_padded();
            match line.kind {
                _ if self.numbers.is_next(value) => return Some(number(line, value, false)),
                _ if is_side => return Some(Role::Side(shape.rows)),
                Kind::Text if is_numbered => return Some(number(line, value, false)),
                Kind::Row if is_numbered && rows_below(lines, shape.rows)? == shape.rows => {
                    return Some(number(line, value, false));
                }
                _ => {}
            }
        }
        match line.kind {
            Kind::Row => self.row_at_start(lines),
            Kind::Board => Some(Role::Whole),
            _ if line.size().is_some_and(|size| shape.has_size(size)) => {
                Some(Role::Size([shape.rows, shape.cols]))
            }
            Kind::DamagedBoard => Some(Role::Whole),
            _ if self.is_among_whole_boards() => self.among_whole_boards(lines),
            _ => self.text_at_start(lines, shape, value),
        }
    }

    /// Text above a whole board is its label. What is like a row may also begin a damaged board.
    fn text_at_start(&self, lines: &[Line], shape: &Shape, value: Option<u64>) -> Option<Role> {
        let line = &lines[0];
        let is_first = self.is_at_top() && value.is_some();
        let is_symbols = line.cells.is_all_symbols();
        let is_like_row = match value {
            Some(value) if is_first => {
                (value > 1 || line.is_padded())
                    && (is_symbols || line.cells.width().abs_diff(shape.cols) < 2)
            }
            Some(_) => true,
            None => self.context.is_like_row(line, Some(shape.cols)),
        };
        let rows = if is_like_row { rows_below(lines, shape.rows)? } else { shape.rows };
        let may_be_title =
            self.mode.state != State::Rows && (!is_symbols || is_first && !line.is_padded());
        let is_label = match lines.get(1) {
            _ if rows > 0 => rows == shape.rows || rows > shape.rows && may_be_title,
            Some(next) if next.kind == Kind::Text => {
                !self.context.is_like_row(next, Some(shape.cols))
                    || is_first && matches!(bare(&next.text), "0" | "1")
                    || next.size().is_some_and(|size| shape.has_size(size))
            }
            // In other symbols, a row may begin with a comment's mark.
            Some(next) if next.kind == Kind::Comment => line.cells.tally().1 > 0 || is_first,
            next => is_first || next.is_some_and(|next| next.kind != Kind::Blank),
        };
        Some(match value {
            _ if !is_label => Role::Row,
            Some(value) => number(line, value, is_symbols && lines.get(1)?.is_whole()),
            None => Role::Label,
        })
    }

    /// The role of a line that is no valid row, where a board of a known size lacks rows.
    fn within_board(&self, lines: &[Line], shape: &Shape) -> Option<Role> {
        let line = &lines[0];
        let value = line.bare_number();
        if line.kind == Kind::Board || line.is_list || !line.label.is_empty() {
            return Some(Role::Whole);
        }
        if line.size().is_some_and(|size| shape.has_size(size)) {
            return Some(Role::Size([shape.rows, shape.cols]));
        }
        let rows = rows_below(lines, shape.rows)?;
        let lacking = shape.rows - self.board.height - 1;
        if let Some(value) = value.filter(|&value| self.numbers.is_next(value) && rows != lacking) {
            return Some(number(line, value, false));
        }
        let is_like_row =
            value.is_some() || line.is_whole() || self.context.is_like_row(line, Some(shape.cols));
        let is_label = match is_like_row {
            true => rows == shape.rows && lacking > 0 && !line.is_whole(),
            // As a last row it would hide that a line of the run has been lost.
            false if lacking == 0 && self.run.rows > shape.rows => true,
            false => {
                rows == shape.rows || self.run.has_label && rows != lacking && rows < shape.rows
            }
        };
        Some(match value {
            _ if !is_label => Role::Row,
            Some(value) => number(line, value, false),
            None => Role::Label,
        })
    }

    /// A row straight under a board on one line is a board that has been cut short.
    fn row_at_start(&self, lines: &[Line]) -> Option<Role> {
        Some(match self.mode.state {
            State::Whole if self.mode.one_line.is_none() || self.labels.lines > 0 => Role::Row,
            State::Whole if lines.get(1)?.kind != Kind::Row => Role::NoBoard,
            State::Whole => {
                let cause = "rows stand straight under a board on one line, which may be their label; \
                             put a blank line between them if it is a board";
                Role::Stop(unclear(lines[0].number(), cause).trusting(self.sets.count - 1))
            }
            _ => Role::Row,
        })
    }

    fn is_among_whole_boards(&self) -> bool {
        self.mode.one_line.is_some() && self.mode.state != State::Header && !self.labels.has_text()
    }

    /// Among boards on one line each, text is a damaged board, unless it begins a paragraph or every
    /// board has some.
    fn among_whole_boards(&self, lines: &[Line]) -> Option<Role> {
        let line = &lines[0];
        let next = lines.get(1)?;
        let begins_paragraph = self.mode.state == State::Blank && next.kind != Kind::Blank;
        let is_above_rows = matches!(next.kind, Kind::Row | Kind::Heading);
        let is_like_row =
            self.context.is_like_row(line, self.context.shape.as_ref().map(|shape| shape.cols));
        Some(match line.bare_number() {
            Some(value) if self.numbers.are_expected() && !line.cells.is_all_symbols() => {
                number(line, value, false)
            }
            Some(value) if is_above_rows || begins_paragraph => number(line, value, false),
            Some(_) => Role::NoBoard,
            None if self.context.options.in_pairs && !is_like_row => Role::Label,
            None if is_above_rows && is_like_row && begins_paragraph => Role::Row,
            None if is_above_rows || begins_paragraph && !is_like_row => Role::Label,
            None if self.mode.one_line == Some(true)
                && (next.is_whole() || next.size().is_some() || !is_like_row) =>
            {
                Role::LabelOfEach
            }
            None => Role::NoBoard,
        })
    }

    /// A line such as `4 6` is a size, unless it is a row of the board that it stands in or above.
    fn own_size(&self, lines: &[Line]) -> Option<Option<[usize; 2]>> {
        let line = &lines[0];
        let Some([a, b]) = line.size().filter(|size| !size.contains(&0)) else { return Some(None) };
        let is_size = match line.kind {
            _ if self.board.height > 0 && self.run.first_row == (2, true) => false,
            Kind::Text => true,
            _ => {
                let next = lines.get(1)?;
                let width = next.cells.width();
                let is_above_board = next.is_whole() || next.kind == Kind::Row;
                next.kind == Kind::Heading
                    || is_above_board && width != 2 && [a, b, a.saturating_mul(b)].contains(&width)
            }
        };
        Some(is_size.then_some([a, b]))
    }

    /// The role of a line where a board of any size could begin.
    fn at_start_of_any_size(&self, lines: &[Line]) -> Option<Role> {
        let line = &lines[0];
        if let Some(size) = self.own_size(lines)? {
            return Some(Role::Size(size));
        }
        match (line.kind, line.bare_number()) {
            (Kind::Row | Kind::Text, Some(value))
                if let Some(role) = self.own_number(lines, value)? =>
            {
                Some(role)
            }
            (Kind::Row, _) => self.row_at_start(lines),
            (Kind::Text, _) if self.is_among_whole_boards() => self.among_whole_boards(lines),
            (Kind::Text, value) => {
                let next = lines.get(1)?;
                let row = (next.kind == Kind::Row)
                    .then(|| (next.cells.width(), next.cells.words.len() > 1));
                let is_above_board = next.is_whole()
                    || next.kind == Kind::Heading
                    || row.is_none() && next.size().is_some();
                let is_label =
                    value.is_none() && (is_above_board || !self.is_like_own_row(line, row));
                Some(if is_label { Role::Label } else { Role::Row })
            }
            _ => Some(Role::Whole),
        }
    }

    /// The role of a bare number above a board of any size, unless it is that board's first row.
    fn own_number(&self, lines: &[Line], value: u64) -> Option<Option<Role>> {
        let line = &lines[0];
        let next = lines.get(1)?;
        let len = line.cells.width();
        let is_valid = line.kind == Kind::Row;
        let is_numbered = self.numbers.numbered == Numbered::Every && self.numbers.are_expected();
        let is_next = self.numbers.is_next(value);
        let is_first = self.is_at_top() && !line.is_padded();
        // Each row of a hexagon's upper half is one longer than the last.
        let width = len + usize::from(self.context.is_hexagon && next.cells.width() == len + 1);
        let is_like_next = match next.kind {
            // A count may stand above the label 1.
            Kind::Row if is_first && !is_valid && next.text == "1" => false,
            Kind::Row => next.cells.width() == width && next.cells.words.len() == 1,
            Kind::Text => {
                next.cells.words.len() == 1
                    && self.context.is_like_row(next, Some(width))
                    && next.cells.width() == width
            }
            _ => false,
        };
        let is_side =
            value == next.cells.width() as u64 && (next.kind == Kind::Row || next.is_whole());
        let is_label = match next.kind {
            _ if is_side
                && !is_like_next
                && !line.is_padded()
                && (!is_next || self.mode.has_sizes) =>
            {
                return Some(Some(Role::Side(next.cells.width())));
            }
            Kind::Blank => !is_valid && (is_first || is_numbered),
            _ if is_like_next => is_numbered && (is_next || !is_valid) || is_next && !is_valid,
            _ if is_valid => is_first || is_next || is_numbered,
            _ => self.mode.state != State::Whole || self.numbers.are_expected(),
        };
        if !is_label
            && !is_valid
            && self.first_row_number.is_some_and(|last| last.checked_add(1) == Some(value))
        {
            return Some(Some(Role::Stop(numbers::unexpected(line.number()))));
        }
        Some(is_label.then(|| number(line, value, is_valid)))
    }

    /// The role of a line under rows, where boards have any size.
    fn within_any_size(&self, lines: &[Line]) -> Option<Role> {
        let line = &lines[0];
        let (width, _) = self.run.first_row;
        if let Some(size) = self.own_size(lines)? {
            return Some(Role::Size(size));
        }
        let is_odd =
            line.kind != Kind::Row || line.cells.width() != width && !self.context.is_hexagon;
        Some(match line.kind {
            _ if !is_odd => Role::Row,
            _ if line.bare_number().is_some_and(|value| self.numbers.is_next(value)) => {
                needs_size(line, "this number may be a label, but the board above it has not ended")
            }
            Kind::Text
                if line.bare_number().is_none()
                    && !self.is_like_own_row(line, Some(self.run.first_row)) =>
            {
                Role::Label
            }
            _ if line.is_list || !line.label.is_empty() => Role::Whole,
            _ if line.is_whole() && line.cells.values.len() > width + 1 => Role::Whole,
            _ => Role::Row,
        })
    }

    /// Whether text may be a damaged row beside a row of this width, whose cells may stand apart.
    fn is_like_own_row(&self, line: &Line, row: Option<(usize, bool)>) -> bool {
        let cells = &line.cells;
        let width = row
            .filter(|&(_, is_spaced)| is_spaced == (cells.words.len() > 1))
            .map(|(width, _)| width);
        // A name may stand beside the first row.
        let ends_in_row =
            row.is_some_and(|(width, is_spaced)| is_spaced && cells.last_colours() >= width);
        let is_other_form =
            row.is_some() && width.is_none() && cells.words.len() == 1 && !cells.is_all_symbols();
        self.context.is_like_row(line, width) && !is_other_form || ends_in_row
    }
}
