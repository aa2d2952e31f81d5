//! Reads boards as text: by template where one matches, and line by line elsewhere.

use std::sync::Arc;

use super::class::Context;
use super::fast_path::FastPath;
use super::line::{Kind, Line};
use super::machine::State;
use super::numbers::{Number, unclear};
use super::pipeline::Pipeline;
use super::wide_rows;
use crate::text::batch::Batch;
use crate::text::fault::Stop;
use crate::text::read::lines::{self, Lines};
use crate::text::read::options::Options;
use crate::text::read::parser::Parser;
use crate::wording::size;

/// How far to look ahead for whether the first line is a count.
const COUNT_BYTES: usize = 1 << 20;

pub struct TextParser {
    lines: Lines,
    pipeline: Pipeline,
    fast_path: Option<FastPath>,
    /// How many bytes have been fed.
    fed: u64,
    count_check: Option<Box<CountCheck>>,
}

/// A first line that is a number, where it or the next number is a valid row. It is the count only
/// if the rest of the input is that many boards, so the rest is held and counted first.
struct CountCheck {
    count: Number,
    text: Vec<u8>,
    is_row: bool,
    held: Vec<u8>,
    counter: TextParser,
    batch: Batch,
}

fn lenient_retry(context: &Context, text: &str) -> Option<bool> {
    let options = Options { lenient: true, header: None, columns: None, ..context.options.clone() };
    let mut parser = TextParser::new(&options);
    let mut batch = Batch::default();
    let outcome = parser.feed(text.as_bytes(), &mut batch).and_then(|()| parser.finish(&mut batch));
    let faults = || batch.entries.iter().filter_map(|entry| entry.fault.as_ref());
    (!faults().any(|fault| fault.is_no_data_set()))
        .then(|| outcome.is_ok() && faults().next().is_none())
}

impl TextParser {
    pub fn new(options: &Options) -> Self {
        let context = Arc::new(Context::new(options));
        Self::with(&context, Lines::new(context.line_limit))
    }

    fn with(context: &Arc<Context>, lines: Lines) -> Self {
        let options = &context.options;
        Self {
            lines,
            pipeline: Pipeline::new(context, lenient_retry),
            fast_path: options.switches.fast_paths.then(FastPath::default),
            fed: if options.has_byte_order_mark { "\u{feff}".len() as u64 } else { 0 },
            count_check: None,
        }
    }

    fn read(&mut self, piece: &[u8], batch: &mut Batch) -> Result<(), Stop> {
        let mut input = piece;
        self.pipeline.queue.waiting().iter_mut().for_each(|line| line.bytes_left = None);
        self.fast_path.iter_mut().for_each(|fast_path| fast_path.begin_piece(self.fed));
        loop {
            let bytes_left = self.lines.is_between_lines().then_some(input.len());
            let Some(line) = self.lines.next(&mut input) else { return Ok(()) };
            if self.pipeline.is_fresh()
                && let Some((count, is_row)) = doubtful_count(&self.pipeline, line)
            {
                let text = line.padded.to_vec();
                let mut counter = Self::with(&self.pipeline.context, self.lines.clone());
                counter.pipeline.queue.machine.numbers.count = Some(count);
                let check = CountCheck {
                    count,
                    text,
                    is_row,
                    held: Vec::new(),
                    counter,
                    batch: Batch::default(),
                };
                self.count_check = Some(check.into());
                return self.count(Some(input), batch);
            }
            let sets = self.pipeline.queue.machine.sets.count;
            self.pipeline.line(line, bytes_left, batch)?;
            let mut has_new_set = self.pipeline.queue.machine.sets.count > sets;
            while has_new_set || self.pipeline.queue.act(batch)? {
                has_new_set = false;
                if let Some(fast_path) = &mut self.fast_path {
                    let mut long_run = self.pipeline.queue.machine.long_run.take();
                    let batch = long_run.as_deref_mut().unwrap_or(batch);
                    fast_path.read(&mut self.pipeline, &mut self.lines, piece, &mut input, batch);
                    self.pipeline.queue.machine.long_run = long_run;
                }
            }
            if self.fast_path.is_some() {
                wide_rows::read(&mut self.pipeline, &mut self.lines, &mut input);
            }
        }
    }

    /// Counts on in these bytes, or to the end of the input. Once that settles it, reads all that is held.
    fn count(&mut self, bytes: Option<&[u8]>, batch: &mut Batch) -> Result<(), Stop> {
        let Some(mut check) = self.count_check.take() else { return Ok(()) };
        let Some(is_count) = check.go_on(bytes)? else {
            self.count_check = Some(check);
            return Ok(());
        };
        match is_count {
            true => self.pipeline.queue.machine.numbers.count = Some(check.count),
            false => self.pipeline.line(
                lines::Line::new(check.count.line, &check.text, false),
                None,
                batch,
            )?,
        }
        while self.pipeline.queue.act(batch)? {}
        self.read(&check.held, batch)
    }
}

/// The number on a line, and whether that is a valid row, if it is or the next number is.
fn doubtful_count(pipeline: &Pipeline, line: lines::Line) -> Option<(Number, bool)> {
    let context = &pipeline.context;
    let may_be = context.shape.is_some()
        && context.options.columns.is_none()
        && pipeline.queue.machine.header.is_none();
    if !may_be || line.text.len() > 100 {
        return None;
    }
    let class = |text: &str| {
        let mut own = Line::default();
        own.set(text, line.number, line.indent);
        context.class(&mut own);
        own
    };
    let own = class(&line.to_str());
    let value = own.bare_number().filter(|_| !own.is_padded() && !own.is_whole())?;
    let is_row = own.kind == Kind::Row;
    let is_next_valid =
        || matches!(class(&value.saturating_add(1).to_string()).kind, Kind::Row | Kind::Board);
    (is_row || is_next_valid())
        .then_some((Number { line: line.number, value, is_doubtful: false }, is_row))
}

impl CountCheck {
    /// Whether the line is the count, once that is known.
    fn go_on(&mut self, bytes: Option<&[u8]>) -> Result<Option<bool>, Stop> {
        self.batch.clear();
        self.batch.scanned.clear();
        let sets_before = self.counter.pipeline.queue.machine.sets.count;
        let outcome = match bytes {
            Some(bytes) => {
                let room = COUNT_BYTES - self.held.len();
                self.held.extend(bytes);
                self.counter.feed(&bytes[..bytes.len().min(room)], &mut self.batch)
            }
            None => self.counter.finish(&mut self.batch),
        };
        let machine = &self.counter.pipeline.queue.machine;
        let is_first_bad = sets_before == 0
            && self.batch.entries.first().is_some_and(|first| first.fault.is_some());
        let most = self.count.value.saturating_mul(1 + u64::from(machine.context.options.in_pairs));
        let is_in_first_run =
            machine.mode.state == State::Rows && machine.run.line == self.count.line + 1;
        match bytes {
            _ if outcome.is_err() || is_first_bad || machine.sets.count > most => Ok(Some(false)),
            None => Ok(Some(true)),
            _ if self.held.len() < COUNT_BYTES => Ok(None),
            // If it is the count, it will be left over at the end of the run, which stops the reader.
            _ if !self.is_row || is_in_first_run => Ok(Some(!self.is_row)),
            _ => {
                let limit = size(COUNT_BYTES as u64);
                let cause = format!(
                    "this line may be a row or the number of boards, and {limit} of them have not shown which"
                );
                Err(unclear(self.count.line, cause))
            }
        }
    }
}

impl Parser for TextParser {
    fn feed(&mut self, bytes: &[u8], batch: &mut Batch) -> Result<(), Stop> {
        self.fed += bytes.len() as u64;
        let outcome = match self.count_check {
            Some(_) => self.count(Some(bytes), batch),
            None => self.read(bytes, batch),
        };
        batch.columns = self.pipeline.spreadsheet.as_ref().map(|own| own.columns.clone());
        outcome
    }

    fn wanted_len(&self) -> usize {
        let sets = &self.pipeline.queue.machine.sets;
        sets.puzzle()
            .filter(|_| sets.plain_line.is_some())
            .map_or(0, |puzzle| 16 * puzzle.squares())
    }

    fn finish(&mut self, batch: &mut Batch) -> Result<(), Stop> {
        self.count(None, batch)?;
        if let Some(line) = self.lines.last() {
            self.pipeline.line(line, None, batch)?;
        }
        batch.columns = self.pipeline.spreadsheet.as_ref().map(|own| own.columns.clone());
        self.pipeline.finish(batch)
    }
}
