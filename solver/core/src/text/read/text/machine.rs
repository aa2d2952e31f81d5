//! Acts on each line's [`Role`]: collects labels, groups rows into boards, and stops where boards
//! have been shifted.

use std::sync::Arc;

use super::advice::Retry;
use super::board::PartialBoard;
use super::class::Context;
use super::labels::Labels;
use super::line::{Kind, Line};
use super::numbers::{self, Number, Numbered, Numbers, Series, unclear};
use super::sets::DataSetBuilder;
use crate::puzzle::limits;
use crate::text::batch::{Batch, Origin};
use crate::text::fault::{Advice, Fault, Stop};
use crate::text::read::options::Header;
use crate::text::read::other_format;
use crate::wording::{counted, quoted};

/// What the last line that mattered was.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    /// Blank, or there has been none.
    Blank,
    /// A label, a number or a size.
    Header,
    /// A row, in a run of one board or of several back to back.
    Rows,
    /// A whole board.
    Whole,
}

/// What a line does where it stands.
pub enum Role {
    Blank,
    Skipped,
    /// Text or a comment above a board, or a table's heading.
    Label,
    /// Text above a board on one line, which is a label only if every such board has one.
    LabelOfEach,
    Count(u64),
    Number(Number),
    Size([usize; 2]),
    /// One number that gives the rows and the columns of the next board.
    Side(usize),
    /// It should be a size, but is this.
    WrongSize(Fault),
    Row,
    /// A data set of its own, good or bad.
    Whole,
    /// The same, where it cannot be a board.
    NoBoard,
    Stop(Stop),
}

/// All that decides how the next board is read, between two data sets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Mode {
    pub state: State,
    /// If the last board stood on one line: whether text stood above it.
    pub one_line: Option<bool>,
    /// The first line that was a [`Role::LabelOfEach`], with the number of data sets before it.
    label_of_each: Option<(u64, u64)>,
    /// What the last size line said, where boards bring their sizes.
    pub size: Option<[usize; 2]>,
    /// Whether that holds after a blank line too: it had two numbers, and a board has fitted it.
    keeps_size: bool,
    pub has_sizes: bool,
}

/// Rows that follow each other.
#[derive(Clone, Copy, Default)]
pub struct Run {
    pub line: u64,
    pub sets_before: u64,
    pub rows: usize,
    pub has_label: bool,
    /// The width of the first row, and whether its cells stand apart.
    pub first_row: (usize, bool),
    /// The last row that was a number in other symbols.
    odd_number: Option<usize>,
    pub series: Option<Series>,
}

pub struct Machine {
    pub context: Arc<Context>,
    /// What stands above the boards, if that has been stated. In strict reading it always has.
    pub header: Option<Header>,
    pub mode: Mode,
    pub run: Run,
    pub labels: Labels,
    pub numbers: Numbers,
    /// How many labels and sizes of a stated header have come since the last board.
    pub header_lines: usize,
    /// Whether the next board needs no number, since one has given its side.
    has_side: bool,
    /// The last board's first row, if it is a number.
    pub first_row_number: Option<u64>,
    /// The open board.
    pub board: PartialBoard,
    /// The first board of a run, which waits for the second or the run's end. Otherwise it has no rows.
    first: PartialBoard,
    /// The data sets of a longer run, where they must wait until it has come out even.
    pub long_run: Option<Box<Batch>>,
    /// The last board's last line of label or size, and its lines of label.
    pub last_header: (u64, usize, u64),
    header_end: u64,
    pub sets: DataSetBuilder,
}

impl Machine {
    pub fn new(context: &Arc<Context>, retry: Retry) -> Self {
        let options = &context.options;
        Self {
            context: context.clone(),
            header: options.header.or((!options.lenient).then(Header::default)),
            mode: Mode {
                state: State::Blank,
                one_line: None,
                label_of_each: None,
                size: None,
                keeps_size: false,
                has_sizes: false,
            },
            run: Run::default(),
            labels: Labels::default(),
            numbers: Numbers::default(),
            header_lines: 0,
            has_side: false,
            first_row_number: None,
            board: PartialBoard::default(),
            first: PartialBoard::default(),
            long_run: None,
            last_header: (0, 0, 0),
            header_end: 0,
            sets: DataSetBuilder::new(context, retry),
        }
    }

    /// How many rows the next board has, if that is known.
    #[inline]
    pub fn height(&self) -> Option<usize> {
        let shape = self.context.shape.as_ref();
        shape.map(|shape| shape.rows).or(self.mode.size.map(|[rows, _]| rows))
    }

    /// How many data sets have been given, or are whole and wait.
    pub fn boards(&self) -> u64 {
        self.sets.count + u64::from(self.first.height > 0)
    }

    /// Whether no row or board has come yet.
    pub fn is_at_top(&self) -> bool {
        self.sets.count == 0 && !self.has_rows()
    }

    fn has_rows(&self) -> bool {
        self.board.height > 0 || self.first.height > 0
    }

    /// Whether it holds nothing of a data set, so that only its mode bears on the next.
    pub fn is_idle(&self) -> bool {
        !self.has_rows()
            && self.board.fault.is_none()
            && self.labels.lines + self.header_lines == 0
            && self.numbers.above.is_none()
            && self.run.series.is_none()
            && !self.has_side
    }

    /// Acts on a line. Returns false if that has only ended the rows before it, so that it must come again.
    #[inline]
    pub fn act(&mut self, role: Role, line: &Line, batch: &mut Batch) -> Result<bool, Stop> {
        let stays_in_run = match role {
            Role::Row | Role::Skipped | Role::Stop(_) => true,
            Role::Label | Role::Size(_) | Role::WrongSize(_) => self.header.is_some(),
            _ => false,
        };
        if !stays_in_run && self.mode.state == State::Rows && self.end_run(&role, line, batch)? {
            return Ok(false);
        }
        let state = match role {
            Role::Row => return self.row(line, batch).map(|()| true),
            Role::Whole | Role::NoBoard => {
                return self.whole(line, matches!(role, Role::Whole), batch).map(|()| true);
            }
            Role::Stop(stop) => return Err(stop),
            Role::Skipped => return Ok(true),
            Role::Blank => {
                self.labels.seal();
                self.mode
                    .size
                    .take_if(|_| self.mode.state != State::Header && !self.mode.keeps_size);
                State::Blank
            }
            _ if line.kind == Kind::Comment && self.mode.state != State::Rows => {
                self.above_board(role, line, batch);
                self.mode.state
            }
            _ => {
                self.above_board(role, line, batch);
                State::Header
            }
        };
        if !(stays_in_run && self.mode.state == State::Rows) {
            self.mode.state = state;
        }
        Ok(true)
    }

    fn above_board(&mut self, role: Role, line: &Line, batch: &mut Batch) {
        self.header_end = line.number();
        self.header_lines += usize::from(self.header.is_some() && !matches!(role, Role::Count(_)));
        match role {
            Role::Count(value) => {
                self.numbers.count = Some(Number { line: line.number(), value, is_doubtful: false })
            }
            Role::Number(number) => self.number(number, line, batch),
            Role::Size(size) => self.set_size(size),
            Role::Side(side) => {
                self.set_size([side; 2]);
                self.has_side = true;
            }
            Role::WrongSize(fault) => self.board.fault = Some(fault),
            Role::LabelOfEach => {
                self.mode.label_of_each.get_or_insert((line.number(), self.sets.count));
                self.label(line, batch);
            }
            _ if line.kind == Kind::Heading => {}
            _ => self.label(line, batch),
        }
    }

    fn set_size(&mut self, size: [usize; 2]) {
        self.mode.size = self.context.shape.is_none().then_some(size);
        self.mode.keeps_size = false;
        self.mode.has_sizes = true;
    }

    fn label(&mut self, line: &Line, batch: &mut Batch) {
        if line.kind == Kind::Comment || self.header.is_some() {
            return self.labels.add(line);
        }
        let is_row = self.context.is_unreadable_row(line);
        if !is_row {
            self.report_missing(Some(&line.text), batch);
        }
        self.labels.add(line);
        let rows = self.labels.count_row(line, is_row);
        if Some(rows) == self.height().or(Some(3)).map(|height| height.max(2)) {
            let (first, text) = self.labels.take_rows();
            let cause = "these lines are shaped like a board, but are none";
            self.sets.add_bad(Fault::new(first, 1, cause), Origin::at(first), &text, batch);
        }
    }

    fn number(&mut self, number: Number, line: &Line, batch: &mut Batch) {
        let earlier = self.numbers.above.replace(number);
        let is_first = self.is_at_top() && self.numbers.count.is_none();
        match earlier {
            Some(count) if is_first => {
                self.numbers.count = Some(count);
                self.labels.clear();
            }
            // What is left of a row may look like the next label.
            Some(earlier) if earlier.value == number.value => self.labels.clear(),
            Some(earlier) => self.missing(earlier.line, &earlier.value.to_string(), batch),
            None => {}
        }
        // The first line of a file is more often its count than a label, unless labels begin with it.
        if !is_first || earlier.is_some() || number.value <= 1 || line.is_padded() {
            self.labels.add(line);
        }
    }

    /// Answers for a label that has had no board, if `next` shows that. `None` is the end of the input.
    fn report_missing(&mut self, next: Option<&str>, batch: &mut Batch) {
        if let Some((line, label)) = self.labels.without_board(next) {
            self.missing(line, &label, batch);
        }
    }

    fn missing(&mut self, line: u64, label: &str, batch: &mut Batch) {
        let fault = Fault::new(line, 1, format!("{} has no board", quoted(label)));
        self.sets.add_bad(fault, Origin { label, ..Origin::at(line) }, "", batch);
        self.labels.clear();
    }

    /// Gives the open board what stands above it.
    fn begin_board(&mut self, line: &Line, batch: &mut Batch) -> Result<(), Stop> {
        if !line.label.is_empty() {
            self.report_missing(Some(&line.label), batch);
        }
        let is_target = self.context.options.in_pairs && self.boards() % 2 == 1;
        let may_lack = self.has_side && self.numbers.above.is_none() || is_target;
        self.numbers.begin_board(line.number(), may_lack, self.boards())?;
        if self.context.shape.is_none() {
            self.first_row_number = line.bare_number();
            // A size line may give the width first, which the board's first row shows.
            self.mode
                .size
                .iter_mut()
                .filter(|size| line.cells.width() == size[0])
                .for_each(|size| size.reverse());
        }
        self.last_header = (self.header_end, self.labels.lines, self.labels.last_line);
        self.labels.give(&line.label, &mut self.board.label);
        self.header_lines = 0;
        Ok(())
    }

    #[inline]
    fn row(&mut self, line: &Line, batch: &mut Batch) -> Result<(), Stop> {
        if self.mode.state != State::Rows {
            self.begin_run(line);
        } else if self.header.is_none() && (self.run.series.is_some() || line.kind != Kind::Row) {
            self.check_for_labels(line)?;
        }
        if self.board.height == 0 {
            self.begin_board(line, batch)?;
        }
        let context = &*self.context;
        self.board.push_row(line, &context.grammar, context.shape.as_ref());
        self.run.rows += 1;
        if context.shape.is_none() {
            self.check_own_size(line)?;
        }
        if Some(self.board.height) != self.height() {
            return Ok(());
        }
        if self.run.rows == self.board.height {
            std::mem::swap(&mut self.first, &mut self.board);
            return Ok(());
        }
        let holds_runs = self.context.options.holds_runs && self.context.shape.is_some();
        let mut long_run = self.long_run.take().or_else(|| holds_runs.then(Box::default));
        let outcome = self.give(long_run.as_deref_mut().unwrap_or(batch));
        self.long_run = long_run;
        outcome
    }

    fn begin_run(&mut self, line: &Line) {
        let shape = self.context.shape.as_ref();
        let watched = shape.filter(|_| self.is_at_top() && self.header.is_none());
        self.run = Run {
            line: line.number(),
            sets_before: self.sets.count,
            rows: 0,
            has_label: self.labels.lines > 0 || self.mode.state == State::Header,
            first_row: (line.cells.values.len(), line.cells.words.len() > 1),
            odd_number: None,
            series: watched.and_then(|shape| Series::begin(line, [shape.rows, shape.cols])),
        };
        self.mode.state = State::Rows;
        self.mode.one_line = None;
    }

    /// Stops if the rows have numbers among them that stand one board apart, as labels do.
    fn check_for_labels(&mut self, line: &Line) -> Result<(), Stop> {
        let Some(shape) = &self.context.shape else { return Ok(()) };
        let run = &mut self.run;
        let is_due = run.rows.is_multiple_of(shape.rows + 1);
        if is_due {
            run.series = run.series.and_then(|series| series.go_on(line, [shape.rows, shape.cols]));
        }
        if line.kind != Kind::Row && line.bare_number().is_some() {
            let earlier = run.odd_number.replace(run.rows);
            if is_due && run.series.is_some()
                || earlier == run.rows.checked_sub(shape.rows + 1) && earlier.is_some()
            {
                return Err(numbers::unexpected(line.number()));
            }
        }
        Ok(())
    }

    fn check_own_size(&mut self, line: &Line) -> Result<(), Stop> {
        let colours = self.context.grammar.symbols.len();
        let most = limits::max_size(colours);
        if self.board.len() > most {
            let cause = format!(
                "the board is too large: the limit is {most} squares with {colours} colours"
            );
            return Err(Stop::new(self.board.line, cause));
        }
        if line.may_be_board && self.board.height == 1 {
            self.board.doubt = Some("this may be a board, or one row with decimal commas");
        }
        Ok(())
    }

    /// Gives the first board of the run and the open one, as far as they have begun.
    fn give(&mut self, batch: &mut Batch) -> Result<(), Stop> {
        for board in [&mut self.first, &mut self.board] {
            if board.height == 0 && board.fault.is_none() {
                continue;
            }
            let bad = self.sets.bad;
            self.sets.add(board, self.mode.size, &[], batch)?;
            if self.sets.bad == bad {
                self.mode.keeps_size = self.mode.size.is_some() && !self.has_side;
            } else if matches!(self.numbers.numbered, Numbered::First(first) if first.is_doubtful) {
                // It was the first row of this bad board, and no count.
                self.numbers.numbered = Numbered::Unknown;
            }
            self.has_side = false;
        }
        Ok(())
    }

    /// Ends the run of rows, at a line with this role. Returns whether that has given a data set.
    fn end_run(&mut self, role: &Role, line: &Line, batch: &mut Batch) -> Result<bool, Stop> {
        let sets = self.sets.count;
        let Run { rows, series, .. } = self.run;
        self.run.series = None;
        if let (Some(series), Some(height)) = (series, self.height())
            && rows.is_multiple_of(height + 1)
            && series.is_striking(rows / (height + 1))
        {
            let cause = "this line and others like it may be rows, or may stand above the boards";
            return Err(unclear(self.run.line, cause).trusting(0));
        }
        if let (Role::Number(_), Numbered::First(number)) = (role, self.numbers.numbered)
            && self.first.height > 0
            && self.first.label.is_empty()
        {
            self.first.label = number.value.to_string();
        }
        match self.height() {
            Some(height) if self.board.height + self.header_lines > 0 => {
                let has_text = self.run.has_label || line.kind == Kind::Text;
                self.end_uneven_run(height, has_text && self.header.is_none(), batch)?
            }
            Some(_) => {
                if let Some((long_run, puzzle)) = self.long_run.take().zip(self.sets.puzzle()) {
                    batch.append(&long_run, puzzle.board_packing().words());
                }
                self.give(batch)?
            }
            None => {
                if line.is_whole() {
                    self.board.doubt.get_or_insert("one row stands straight above a whole board");
                }
                if let Some(doubt) = self.board.doubt.filter(|_| self.board.height == 1) {
                    let fault = Fault::new(self.board.line, 1, doubt).advising(Advice::StateSize);
                    self.board.fault.get_or_insert(fault);
                }
                self.give(batch)?
            }
        }
        Ok(self.sets.count != sets)
    }

    /// A run shorter than two boards is one bad data set. In a longer one, boards have been shifted.
    /// Text beside the run counts as one of its lines, since it may be a damaged row.
    fn end_uneven_run(
        &mut self,
        height: usize,
        has_text: bool,
        batch: &mut Batch,
    ) -> Result<(), Stop> {
        let Run { line, rows, sets_before, .. } = self.run;
        let left = self.board.height + std::mem::take(&mut self.header_lines);
        let cause = || {
            format!(
                "the boards from line {line} on stand back to back, but leave {} over, so a lost or \
                 extra line has shifted them; mend that, or put blank lines between them",
                counted(left, "line")
            )
        };
        let is_long = rows + usize::from(has_text) >= 2 * height && rows > height;
        if is_long && self.long_run.take().is_some() {
            self.board.clear();
            self.sets.count = sets_before;
            self.sets.add_bad(Fault::new(line, 1, cause()), Origin::at(line), "", batch);
            return Ok(());
        }
        if is_long {
            let advice = self.context.grammar.lenient.then_some(Advice::StateHeader);
            let line = if self.board.height > 0 { self.board.line } else { self.header_end };
            return Err(Stop::new(line, cause()).advising(advice).trusting(sets_before));
        }
        if self.first.height > 0 {
            let too_high = self.first.wrong_height(height + left, height);
            self.first.fault =
                self.first.fault.take().or(self.board.fault.take()).or(Some(too_high));
            self.first.add_text_of(&self.board);
            self.board.clear();
        }
        self.labels.clear();
        self.give(batch)
    }

    fn whole(&mut self, line: &Line, may_be_board: bool, batch: &mut Batch) -> Result<(), Stop> {
        let has_text = self.labels.has_text();
        if let Some((label, sets)) =
            self.mode.label_of_each.filter(|_| !has_text && line.kind == Kind::Board)
        {
            let cause = format!(
                "this may be a label or a damaged board, since the board on line {} has no label; \
                 put a blank line above it if it is a label",
                line.number()
            );
            return Err(unclear(label, cause).trusting(sets));
        }
        self.begin_board(line, batch)?;
        let context = &*self.context;
        self.board.set_whole(line, &context.grammar, context.shape.as_ref());
        let has_words = line.cells.words.len() > 1 && !line.cells.is_all_symbols();
        if !may_be_board && (context.shape.is_none() || has_words && line.kind == Kind::Text) {
            let cause = format!("{} stands among boards, but is none", quoted(&line.text));
            self.board.fault = Some(line.fault_at(0, cause));
        }
        self.mode.state = State::Whole;
        self.mode.one_line = (line.places.last().map(|place| place.line) == Some(line.number()))
            .then_some(
                has_text && line.label.is_empty()
                    || !may_be_board && self.mode.one_line == Some(true),
            );
        self.give(batch)
    }

    /// Ends the input, after a blank line.
    pub fn finish(&mut self, batch: &mut Batch) -> Result<(), Stop> {
        self.report_missing(None, batch);
        // Judges' files often end with a 0.
        let left = self.numbers.above.filter(|number| number.value > 0).map(|number| number.line);
        let left = left.or((self.header_lines > 0).then_some(self.header_end));
        if let Some(line) = left.filter(|_| self.sets.count > 0) {
            self.missing(line, &self.labels.text.clone(), batch);
        }
        if self.sets.count > 0 {
            return self.numbers.finish(self.sets.count, self.context.options.in_pairs);
        }
        let mut fault = Fault::no_data_set();
        let text = self.labels.first().map_or(&self.labels.text, |(_, text)| text).clone();
        match self.labels.first() {
            Some((line, text)) => {
                fault.cause += &format!("; line {line}, {}, is taken for a label", quoted(text))
            }
            None if self.labels.lines > 0 => {
                fault.cause += &format!("; line {} is a comment", self.labels.last_line)
            }
            None => {}
        }
        let squares = self.context.shape.as_ref().map_or(0, |shape| shape.squares());
        let fault = fault.advising(other_format::of_numbers(&text, squares));
        self.sets.add_bad(fault, Origin::at(1), &text, batch);
        Ok(())
    }
}
