//! Takes each line of the input through the stages that [the module](super) shows.

use std::sync::Arc;

use super::advice::Retry;
use super::brackets::{self, Brackets};
use super::class::Context;
use super::first_record::{FirstRecord, SheetDetection};
use super::line::{Kind, Line, Place, bare};
use super::machine::Machine;
use super::spreadsheet::Spreadsheet;
use super::tables::TableStripper;
use crate::text::batch::Batch;
use crate::text::fault::Stop;
use crate::text::read::lines::{self, past_limit};
use crate::text::read::options::BoardColumns;

pub struct Pipeline {
    pub context: Arc<Context>,
    first_record: FirstRecord,
    pub spreadsheet: Option<Box<Spreadsheet>>,
    brackets: Brackets,
    /// How many data sets came before the outermost open bracket.
    sets_before_list: u64,
    pub queue: Queue,
    line: Line,
}

/// The lines that wait for the machine, since their roles depend on lines yet to come.
pub struct Queue {
    tables: TableStripper,
    /// Those that wait are `lines[first..end]`. The others keep their memory.
    lines: Vec<Line>,
    first: usize,
    end: usize,
    pub machine: Machine,
}

impl Queue {
    #[inline]
    fn push(&mut self, context: &Context, line: &mut Line) {
        if self.machine.header.is_none() {
            let (earlier, goes_on) = self.tables.line(context, line);
            earlier.into_iter().for_each(|mut earlier| self.push_as_it_is(&mut earlier));
            if !goes_on {
                return;
            }
        }
        self.push_as_it_is(line);
    }

    #[inline]
    fn push_as_it_is(&mut self, line: &mut Line) {
        if self.first == self.end {
            self.first = 0;
            self.end = 0;
        } else if 2 * self.first >= self.end {
            self.lines[..self.end].rotate_left(self.first);
            self.end -= std::mem::take(&mut self.first);
        }
        if self.end == self.lines.len() {
            self.lines.push(Line::default());
        }
        std::mem::swap(&mut self.lines[self.end], line);
        self.end += 1;
    }

    /// Lets the machine act until it has given a data set, or must see more lines. Returns whether it
    /// has given one.
    #[inline]
    pub fn act(&mut self, batch: &mut Batch) -> Result<bool, Stop> {
        let sets = self.machine.sets.count;
        while self.first < self.end && self.machine.sets.count == sets {
            let lines = &self.lines[self.first..self.end];
            let Some(role) = self.machine.role(lines) else { break };
            self.first += usize::from(self.machine.act(role, &lines[0], batch)?);
        }
        Ok(self.machine.sets.count != sets)
    }

    fn push_and_act(
        &mut self,
        context: &Context,
        line: &mut Line,
        batch: &mut Batch,
    ) -> Result<(), Stop> {
        self.push(context, line);
        self.act_on_all(batch)
    }

    fn act_on_all(&mut self, batch: &mut Batch) -> Result<(), Stop> {
        while self.act(batch)? {}
        Ok(())
    }

    pub fn waiting(&mut self) -> &mut [Line] {
        &mut self.lines[self.first..self.end]
    }

    /// Forgets the lines that wait, which the fast path has read.
    pub fn clear(&mut self) {
        self.first = self.end;
    }
}

impl Pipeline {
    pub fn new(context: &Arc<Context>, retry: Retry) -> Self {
        let machine = Machine::new(context, retry);
        Self {
            context: context.clone(),
            first_record: FirstRecord::default(),
            spreadsheet: None,
            brackets: Brackets::default(),
            sets_before_list: 0,
            queue: Queue {
                tables: TableStripper::default(),
                lines: Vec::new(),
                first: 0,
                end: 0,
                machine,
            },
            line: Line::default(),
        }
    }

    /// Whether there has been nothing but blank lines and comments.
    pub fn is_fresh(&mut self) -> bool {
        let machine = &self.queue.machine;
        machine.is_at_top()
            && !machine.labels.has_text()
            && machine.numbers.above.or(machine.numbers.count).is_none()
            && !machine.mode.has_sizes
            && self.first_record.held.is_empty()
            && self.spreadsheet.is_none()
            && self.brackets.idle_depth() == Some(0)
            && self.queue.tables.is_idle()
            && self.queue.waiting().is_empty()
    }

    /// How deeply brackets are nested, if nothing of a data set is held but the lines that wait.
    #[inline]
    pub fn idle_depth(&self) -> Option<usize> {
        match &self.spreadsheet {
            Some(spreadsheet) => spreadsheet.is_idle().then_some(0),
            None if self.queue.machine.is_idle() && self.queue.tables.is_idle() => {
                self.brackets.idle_depth()
            }
            None => None,
        }
    }

    /// Whether the last line was a row, and a plain one after it would go straight to the machine.
    #[inline]
    pub fn is_after_row(&mut self) -> bool {
        self.spreadsheet.is_none()
            && !self.brackets.is_open()
            && self.queue.tables.is_idle()
            && self.queue.tables.is_after_row
            && self.queue.waiting().is_empty()
    }

    /// Takes a line as far as the queue. `bytes_left` is as in [`Line`].
    #[inline]
    pub fn line(
        &mut self,
        line: lines::Line,
        bytes_left: Option<usize>,
        batch: &mut Batch,
    ) -> Result<(), Stop> {
        if let Some(spreadsheet) = &mut self.spreadsheet {
            return spreadsheet.line(&self.context, line, &mut self.queue.machine.sets, batch);
        }
        let machine = &self.queue.machine;
        let may_be_record = machine.is_at_top()
            && machine.header.is_none()
            && !self.brackets.is_open()
            && !line.is_rest
            || self.context.options.columns.is_some();
        if !may_be_record || self.first_record.lets_pass(&self.context, line) {
            return self.text_line(line, bytes_left, batch);
        }
        if line.goes_on && self.context.options.columns.is_none() {
            self.pass_held(batch)?;
            return self.text_line(line, bytes_left, batch);
        }
        match self.first_record.offer(&self.context, line)? {
            SheetDetection::Nothing => return Ok(()),
            SheetDetection::Text => {}
            SheetDetection::Spreadsheet(spreadsheet) => self.spreadsheet = Some(spreadsheet),
        }
        self.pass_held(batch)
    }

    fn pass_held(&mut self, batch: &mut Batch) -> Result<(), Stop> {
        for line in std::mem::take(&mut self.first_record.held).iter().flat_map(|held| held.lines())
        {
            match self.spreadsheet {
                Some(_) => self.line(line, None, batch)?,
                None => self.text_line(line, None, batch)?,
            }
            self.queue.act_on_all(batch)?;
        }
        Ok(())
    }

    #[inline]
    fn text_line(
        &mut self,
        line: lines::Line,
        bytes_left: Option<usize>,
        batch: &mut Batch,
    ) -> Result<(), Stop> {
        if line.is_rest && !self.brackets.is_open() {
            return Ok(());
        }
        let text = line.to_str();
        let place = Place { offset: 0, line: line.number, indent: line.indent };
        let has_lists = self.context.grammar.lenient
            && (brackets::start(&self.context, &text).is_some()
                || brackets::ends(&self.context, &text));
        match self.brackets.is_open() || has_lists {
            true => self.lists(&text, place, line.goes_on, batch),
            false => self.plain_line(&text, place, line.goes_on, bytes_left),
        }
    }

    #[inline]
    fn plain_line(
        &mut self,
        text: &str,
        place: Place,
        is_too_long: bool,
        bytes_left: Option<usize>,
    ) -> Result<(), Stop> {
        let line = &mut self.line;
        line.set(text, place.line, place.indent);
        line.bytes_left = bytes_left;
        if !is_too_long || self.context.grammar.begins_comment(text) {
            self.context.class(line);
        } else if self.context.shape.is_none() {
            return Err(Stop::new(place.line, past_limit("line", self.context.line_limit)));
        } else {
            line.set("?", place.line, place.indent);
            self.context.class(line);
            line.kind = Kind::Text;
            line.fault = Some(line.fault_at(0, past_limit("line", self.context.line_limit)));
        }
        self.queue.push(&self.context, line);
        Ok(())
    }

    /// Reads a line that begins a list, or that an open one goes on in.
    fn lists(
        &mut self,
        mut text: &str,
        mut place: Place,
        goes_on: bool,
        batch: &mut Batch,
    ) -> Result<(), Stop> {
        let context = self.context.clone();
        loop {
            let mut rest = text;
            if !self.brackets.is_open() {
                let Some(start) = brackets::start(&context, text) else {
                    if text.matches(']').count() > text.matches('[').count() {
                        let stop =
                            Stop::new(place.line, "a bracket closes here that was never opened");
                        // A bracket too many may have cut the last board short.
                        return Err(stop.trusting(self.queue.machine.sets.count.saturating_sub(1)));
                    }
                    return self.plain_line(text, place, goes_on, None);
                };
                self.before_list(&text[..start], place, batch)?;
                place.indent += text[..start].chars().count() as u64;
                rest = &text[start..];
            }
            let queue = &mut self.queue;
            let mut sink = |line: &mut Line| queue.push_and_act(&context, line, batch);
            text = self
                .brackets
                .read(&context, rest, place, &mut sink)?
                .trim_start_matches([' ', '\t', ',', ';', ')']);
            if !goes_on {
                self.brackets.end_line(&context, &mut sink)?;
            }
            if text.is_empty() && (self.brackets.is_open() || !goes_on)
                || context.grammar.begins_comment(text)
            {
                return Ok(());
            }
            place.indent += rest[..rest.len() - text.len()].chars().count() as u64;
        }
    }

    /// What stands before a list is its label, unless it is a board in its own right.
    fn before_list(&mut self, text: &str, place: Place, batch: &mut Batch) -> Result<(), Stop> {
        let text = text.trim_end_matches([' ', '=', ':']);
        self.line.set(text, place.line, place.indent);
        self.context.class(&mut self.line);
        if self.line.is_whole() && self.line.cells.words.len() > 1 {
            self.queue.push_and_act(&self.context, &mut self.line, batch)?;
        } else if self.line.kind != Kind::Blank {
            self.brackets.label = bare(text).into();
        }
        self.brackets.line = place.line;
        self.sets_before_list = self.queue.machine.sets.count;
        Ok(())
    }

    pub fn finish(&mut self, batch: &mut Batch) -> Result<(), Stop> {
        if let Some(spreadsheet) = &self.spreadsheet {
            spreadsheet.finish()?;
            let sets = &self.queue.machine.sets;
            return if sets.count == 0 { self.queue.machine.finish(batch) } else { Ok(()) };
        }
        if let Some(BoardColumns(choice)) = &self.context.options.columns {
            return Err(self.first_record.not_found(&self.context, choice));
        }
        self.pass_held(batch)?;
        if self.brackets.is_open() {
            let stop = Stop::new(self.brackets.line, "a bracket that opens here is never closed");
            return Err(stop.trusting(self.sets_before_list));
        }
        self.plain_line("", Place::default(), false, None)?;
        self.queue.act_on_all(batch)?;
        self.queue.machine.finish(batch)
    }
}
