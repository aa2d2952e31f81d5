//! Groups rows into data sets, by the three rules about runs of lines.

use std::sync::Arc;

use super::cut_line::CutLine;
use super::draft::Draft;
use super::labels::Labels;
use super::setting::Setting;
use super::shape::Shape;
use crate::packing::Packing;
use crate::puzzle::Puzzle;
use crate::text::batch::Batch;
use crate::text::fault::Fault;
use crate::text::read::options::Puzzles;
use crate::wording::counted;

/// Looking for advice takes a second reading, so later faults get none.
const MAX_ADVISED: u64 = 100;

/// The kind of run that is open.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Run {
    None,
    /// Each line is a board.
    OneLine,
    /// Boards back to back.
    Long,
    /// Rows, but fewer than two boards so far.
    Short,
}

pub struct Sets {
    setting: Arc<Setting>,
    pub run: Run,
    pub labels: Labels,
    /// How many data sets have ended, and how many of them were bad or had no label.
    pub count: u64,
    pub bad: u64,
    pub unlabelled: u64,
    /// How many lines and boards have been anything but each square's symbol in turn.
    pub oddities: u64,
    /// Where the last good one began, and the puzzle that it brought.
    pub last_line: u64,
    last_puzzle: Option<Puzzle>,
    /// How often that puzzle has changed.
    pub puzzle_number: u64,
    /// The size that a line above gave, where boards bring their own.
    pub size: Option<[usize; 2]>,
    /// Whether the next board has had a size line.
    pub has_size_line: bool,
    run_line: u64,
    /// How many rows the two drafts hold.
    pub held: usize,
    drafts: [Draft; 2],
    board: Vec<u8>,
}

impl Sets {
    pub fn new(setting: Arc<Setting>) -> Self {
        Self {
            setting,
            run: Run::None,
            labels: Labels::default(),
            count: 0,
            bad: 0,
            unlabelled: 0,
            oddities: 0,
            last_line: 0,
            last_puzzle: None,
            puzzle_number: 0,
            size: None,
            has_size_line: false,
            run_line: 0,
            held: 0,
            drafts: Default::default(),
            board: Vec::new(),
        }
    }

    /// How many rows the next board has, if that is known.
    #[inline]
    pub fn height(&self) -> Option<usize> {
        self.setting
            .kinds
            .shape
            .as_ref()
            .map(|shape| shape.rows)
            .or(self.size.map(|[rows, _]| rows))
    }

    /// How long the open board's first row is.
    pub fn width(&self) -> usize {
        self.drafts[0].width()
    }

    /// Which row of a board comes next.
    #[inline]
    pub fn next_row(&self) -> usize {
        self.height().map_or(0, |rows| self.held % rows)
    }

    #[inline]
    pub fn row(&mut self, line: &CutLine, batch: &mut Batch) {
        if matches!(self.run, Run::None | Run::OneLine) {
            (self.run, self.run_line) = (Run::Short, line.number());
            self.turn_size(line);
        }
        let (rows, kinds) = (self.height().unwrap_or(usize::MAX), &self.setting.kinds);
        self.drafts[usize::from(self.held >= rows)].push_row(
            line,
            &kinds.grammar,
            kinds.shape.as_ref(),
        );
        self.held += 1;
        self.oddities += u64::from(line.cells.is_spelled);
        let boards = if self.run == Run::Short { 2 } else { 1 };
        if self.held == rows.saturating_mul(boards) {
            (0..boards).for_each(|draft| self.give_out(draft, batch));
            (self.run, self.held) = (Run::Long, 0);
        }
    }

    /// Takes a line as a data set of its own.
    pub fn whole(&mut self, line: &CutLine, batch: &mut Batch) {
        self.end_run(batch);
        self.turn_size(line);
        let kinds = &self.setting.kinds;
        self.drafts[0].set_whole(line, &kinds.grammar, kinds.shape.as_ref());
        self.oddities += u64::from(line.cells.is_spelled);
        self.give_out(0, batch);
        self.run = Run::OneLine;
    }

    /// A size line may give the width first, which the board's first row shows.
    fn turn_size(&mut self, line: &CutLine) {
        if let Some(size) =
            self.size.as_mut().filter(|size| line.cells.ends.first() == Some(&size[0]))
        {
            size.reverse();
        }
    }

    /// Makes the next data set bad, whatever its rows are.
    pub fn spoil(&mut self, fault: Fault) {
        self.drafts[0].fault = Some(fault);
    }

    /// Ends the open run, at a blank line, a label or the end of the input.
    #[inline]
    pub fn end_run(&mut self, batch: &mut Batch) {
        if self.held > 0 {
            let ([draft, excess], rows) = (&mut self.drafts, self.held);
            let wanted = draft.height;
            if self.run == Run::Long {
                let cause = format!(
                    "{} left over, and a board has {}; a lost or extra line may have shifted the boards since line {}",
                    counted(rows, "line"),
                    self.height().unwrap_or(0),
                    self.run_line
                );
                self.drafts[0].fault = Some(Fault::new(self.drafts[0].line, 1, cause));
            } else if excess.height > 0 {
                let too_high = draft.wrong_height(rows, wanted);
                draft.fault = draft.fault.take().or(excess.fault.take()).or(Some(too_high));
                draft.text += &excess.text;
                excess.clear();
            }
            self.give_out(0, batch);
        }
        (self.run, self.held) = (Run::None, 0);
    }

    /// The puzzle of the last good board.
    #[inline]
    pub fn puzzle(&self) -> Option<&Puzzle> {
        match &self.setting.puzzles {
            Puzzles::One(puzzle) => Some(puzzle),
            Puzzles::Own(_) => self.last_puzzle.as_ref(),
        }
    }

    /// Records boards that are in the batch already. They have the last puzzle.
    #[inline]
    pub fn add_good(
        &mut self,
        count: usize,
        line: u64,
        lines_apart: u64,
        all_labelled: bool,
        batch: &mut Batch,
    ) {
        if let Some(puzzle) = &self.last_puzzle {
            batch.set_puzzle(puzzle.clone());
        }
        batch.add_good(count, line, lines_apart, &self.labels.text);
        self.last_line = line;
        self.count_sets(count, all_labelled);
    }

    /// `text` is what the data set was read from.
    pub fn add_bad(&mut self, line: u64, mut fault: Fault, text: &str, batch: &mut Batch) {
        if self.bad < MAX_ADVISED && fault.advice.is_none() {
            fault = self.setting.advise(fault, line, text);
        }
        batch.add_bad(fault, line, &self.labels.text);
        self.bad += 1;
        self.count_sets(1, false);
    }

    /// Unless they are `all_labelled`, only the first can have a label: the one that is waiting.
    #[inline]
    fn count_sets(&mut self, count: usize, all_labelled: bool) {
        self.count += count as u64;
        self.has_size_line = false;
        if !all_labelled {
            self.unlabelled += count as u64 - u64::from(!self.labels.text.is_empty());
        }
        self.labels.use_up(count);
    }

    fn give_out(&mut self, index: usize, batch: &mut Batch) {
        let mut draft = std::mem::take(&mut self.drafts[index]);
        match self.place(&draft) {
            Ok(packing) => {
                packing.pack_onto(&self.board, &mut batch.boards);
                self.add_good(1, draft.line, 0, false, batch);
            }
            Err(fault) => self.add_bad(draft.line, fault, &draft.text, batch),
        }
        draft.clear();
        self.drafts[index] = draft;
    }

    fn place(&mut self, draft: &Draft) -> Result<Packing, Fault> {
        let Setting { kinds, puzzles, .. } = &*self.setting;
        let mut place = |shape: &Shape, puzzle: &Puzzle| {
            self.oddities += u64::from(!draft.is_spelled_out(shape));
            draft.place(shape, &kinds.grammar, &mut self.board).map(|()| puzzle.board_packing())
        };
        match (puzzles, &kinds.shape, &draft.fault) {
            (.., Some(fault)) => Err(fault.clone()),
            (Puzzles::One(puzzle), Some(shape), _) => place(shape, puzzle),
            (Puzzles::One(puzzle), None, _) => place(&Shape::new(puzzle, true), puzzle),
            (Puzzles::Own(defaults), ..) => {
                let puzzle = draft.puzzle(defaults, self.size.unwrap_or(draft.size(defaults)))?;
                let packing = place(&Shape::new(&puzzle, kinds.grammar.lenient), &puzzle)?;
                self.puzzle_number += u64::from(self.last_puzzle.as_ref() != Some(&puzzle));
                self.last_puzzle = Some(puzzle);
                Ok(packing)
            }
        }
    }
}
