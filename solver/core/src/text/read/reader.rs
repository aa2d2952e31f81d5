//! The reader of boards, in any input format.

use super::aoc::Aoc;
use super::by_line::ByLine;
use super::flip::Flip;
use super::lines::LINE_LIMIT;
use super::npy::{self, NpyParser};
use super::options::{Header, Options, Puzzles};
use super::packed::PackedParser;
use super::pairs::Pairs;
use super::parser::Parser;
use super::records::Records;
use super::squares::Squares;
use super::text::TextParser;
use crate::error::{Error, ErrorKind};
use crate::packing::Packing;
use crate::puzzle::{Goal, PuzzleBuilder};
use crate::switches::Switches;
use crate::text::batch::{Batch, ScannedPiece};
use crate::text::data_sets::DataSets;
use crate::text::input_format::InputFormat;
use crate::text::notation::Notation;

/// Turns the bytes of one input into data sets.
///
/// It takes them in pieces of any size, gives the same data sets however they are cut, and holds
/// a bounded amount of them.
pub struct Reader {
    options: Options,
    format: InputFormat,
    /// Made once the first bytes show whether the input is a `.npy` file.
    parser: Option<Box<dyn Parser>>,
    /// How many of the bytes so far are the start of a `.npy` file.
    magic_len: usize,
    pairs: Pairs,
    /// How boards and their solutions are packed, unless they bring their own puzzles.
    packings: [Packing; 2],
    next_index: u64,
    /// Why nothing more can be read. It is held back while there are data sets before it.
    failure: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Event<'a> {
    Bytes(&'a [u8]),
    Pause,
    End,
}

fn unfit<T>(cause: impl Into<String>) -> Result<T, Error> {
    Err(Error::new(ErrorKind::Format, cause))
}

impl Reader {
    /// A reader of one puzzle's boards, at the start of an input.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Format`] if the format cannot hold the puzzle's boards.
    pub fn new(notation: &Notation, format: InputFormat) -> Result<Self, Error> {
        let Notation { puzzle, symbols, lenient, switches } = notation.clone();
        let (name, colours) = (&puzzle.name, puzzle.colours());
        match format {
            InputFormat::Records | InputFormat::Aoc => {
                return unfit(format!("in {} each data set brings its own puzzle", format.name()));
            }
            InputFormat::Packed | InputFormat::Flip if colours > 2 => {
                return unfit(format!(
                    "the {} format holds two colours, and {name} has {colours}",
                    format.name()
                ));
            }
            InputFormat::Flip if puzzle.goal != Goal::Colour(0) => {
                return unfit(format!("the goal of Flip is all 0, and {name} has another"));
            }
            _ => {}
        }
        let packings = [puzzle.board_packing(), puzzle.move_packing()];
        let options = Options {
            puzzles: Puzzles::One(puzzle),
            symbols,
            lenient,
            header: None,
            in_pairs: false,
            switches,
        };
        Ok(Self::with(options, format, packings))
    }

    /// A reader of data sets that each bring their own puzzle, as [`DataSet::puzzle`](crate::text::DataSet::puzzle).
    ///
    /// In text, a board gives its size and its holes, and `defaults` the rest. In records,
    /// `defaults` give what a record leaves out; if neither has moves, the puzzle is PIO. Flip
    /// games and lines of [`InputFormat::Aoc`] need no defaults.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Format`] if the format does not show a board's size, or the defaults' symbols
    /// are none.
    pub fn with_own_puzzles(defaults: &PuzzleBuilder, format: InputFormat) -> Result<Self, Error> {
        if matches!(format, InputFormat::Packed | InputFormat::Squares) {
            return unfit(format!("the {} format does not show a board's size", format.name()));
        }
        let options = Options {
            puzzles: Puzzles::Own(defaults.clone()),
            symbols: defaults.symbols.clone().or_else(unfit)?,
            lenient: !defaults.strict,
            header: None,
            in_pairs: false,
            switches: Switches::default(),
        };
        Ok(Self::with(options, format, [Packing { len: 1, colours: 2 }; 2]))
    }

    fn with(options: Options, format: InputFormat, packings: [Packing; 2]) -> Self {
        let pairs = Pairs::default();
        Self {
            options,
            format,
            parser: None,
            magic_len: 0,
            pairs,
            packings,
            next_index: 1,
            failure: None,
        }
    }

    /// Says what stands before the boards of a text. Call it before any bytes are read.
    #[must_use]
    pub fn with_header(mut self, header: impl Into<Option<Header>>) -> Self {
        self.options.header = header.into();
        self
    }

    /// Makes a data set two boards, a start and its [target](crate::text::SetList::targets). Call it
    /// before any bytes are read.
    ///
    /// The data set's board is then the start less the target, square by square. The moves that
    /// take it to all 0 are those wanted; [`Table::with_goal`](crate::Table::with_goal) gives a
    /// table that finds them.
    #[must_use]
    pub fn in_pairs(mut self, in_pairs: bool) -> Self {
        self.options.in_pairs = in_pairs;
        self
    }

    /// Numbers the data sets as if so many had come before this input.
    #[must_use]
    pub fn after(self, data_sets: u64) -> Self {
        Self { next_index: data_sets.saturating_add(1), ..self }
    }

    /// The number of the last data set so far.
    pub fn data_sets(&self) -> u64 {
        self.next_index - 1
    }

    /// About how many bytes a board takes, at the least.
    pub fn board_len(&self) -> usize {
        match (&self.options.puzzles, self.format) {
            (Puzzles::One(puzzle), InputFormat::Text) => puzzle.squares() + puzzle.rows(),
            (Puzzles::One(puzzle), InputFormat::Flip) => puzzle.squares().pow(2) / 4 + 8,
            _ => 8 * self.packings[0].words(),
        }
    }

    /// Reads more of the input, and gives the data sets that it completes.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Format`] if a `.npy` file does not hold the puzzle's boards.
    pub fn feed<'a>(
        &mut self,
        bytes: &'a [u8],
        batch: &'a mut Batch,
    ) -> Result<DataSets<'a>, Error> {
        batch.scanned.clear();
        self.read(Event::Bytes(bytes), batch)
    }

    /// Does what [`Reader::feed`] does, in far less time where the piece has been scanned with success.
    /// It may then keep back the last few lines, up to the length of a board, until the next call or a [pause](Reader::pause).
    ///
    /// # Errors
    ///
    /// As for [`Reader::feed`].
    pub fn feed_scanned<'a>(&mut self, piece: ScannedPiece<'a>) -> Result<DataSets<'a>, Error> {
        self.read(Event::Bytes(piece.bytes), piece.batch)
    }

    /// Says that no input is coming for now, as when its writer waits for an answer. If a finished
    /// data set was held back to see whether the first line is a row, this gives it.
    ///
    /// # Errors
    ///
    /// As for [`Reader::feed`].
    pub fn pause<'a>(&mut self, batch: &'a mut Batch) -> Result<DataSets<'a>, Error> {
        batch.scanned.clear();
        self.read(Event::Pause, batch)
    }

    /// Ends the input, and gives the data sets that the end completes. Call it once.
    ///
    /// # Errors
    ///
    /// As for [`Reader::feed`], and if binary input ends within a board.
    pub fn finish<'a>(&mut self, batch: &'a mut Batch) -> Result<DataSets<'a>, Error> {
        batch.scanned.clear();
        self.read(Event::End, batch)
    }

    fn read<'a>(&mut self, event: Event<'a>, batch: &'a mut Batch) -> Result<DataSets<'a>, Error> {
        batch.clear();
        let mut in_place = None;
        if self.failure.is_none() && self.options.in_pairs {
            let mut singles = std::mem::take(&mut self.pairs.singles);
            self.failure = self.parse(event, &mut singles, None).err();
            self.pairs.singles = singles;
            self.pairs.join(self.packings[0], event == Event::End, batch);
        } else if self.failure.is_none() {
            self.failure = self.parse(event, batch, Some(&mut in_place)).err();
        }
        if let Some(cause) =
            self.failure.as_ref().filter(|_| batch.entries.is_empty() || event == Event::End)
        {
            return unfit(cause);
        }
        let (first_index, words) = (self.next_index, in_place.unwrap_or(&batch.boards));
        self.next_index += batch.data_sets();
        Ok(DataSets { batch, words, packings: self.packings, first_index })
    }

    /// The boards may be left `in_place`, if that is given.
    fn parse<'a>(
        &mut self,
        event: Event<'a>,
        batch: &mut Batch,
        in_place: Option<&mut Option<&'a [u64]>>,
    ) -> Result<(), String> {
        let parser = match &mut self.parser {
            Some(parser) => parser,
            None => {
                let bytes = match event {
                    Event::Bytes(bytes) => Some(bytes),
                    Event::Pause => return Ok(()),
                    Event::End => None,
                };
                let (held, missing) = npy::MAGIC.split_at(self.magic_len);
                if let Some(bytes) =
                    bytes.filter(|bytes| bytes.len() < missing.len() && missing.starts_with(bytes))
                {
                    self.magic_len += bytes.len();
                    return Ok(());
                }
                let mut parser =
                    self.new_parser(bytes.is_some_and(|bytes| bytes.starts_with(missing)));
                parser.feed(held, batch)?;
                self.parser.insert(parser)
            }
        };
        let bytes = match event {
            Event::Bytes(bytes) => bytes,
            Event::End => return parser.finish(batch),
            Event::Pause => {
                parser.pause(batch);
                return Ok(());
            }
        };
        if let Some(in_place) = in_place
            && let Some(boards) = parser.feed_in_place(bytes, batch)
        {
            *in_place = Some(boards);
            return Ok(());
        }
        parser.feed(bytes, batch)
    }

    fn new_parser(&self, is_npy: bool) -> Box<dyn Parser> {
        let puzzles = &self.options.puzzles;
        match (self.format, puzzles) {
            (InputFormat::Text | InputFormat::Packed, _) if is_npy => {
                Box::new(NpyParser::new(puzzles, self.format == InputFormat::Packed))
            }
            (InputFormat::Packed, Puzzles::One(puzzle)) => Box::new(PackedParser::new(puzzle)),
            (InputFormat::Squares, Puzzles::One(puzzle)) => {
                Box::new(ByLine::new(Squares(puzzle.clone()), LINE_LIMIT))
            }
            (InputFormat::Records, Puzzles::Own(defaults)) => {
                Box::new(ByLine::new(Records::new(defaults), LINE_LIMIT))
            }
            (InputFormat::Aoc, _) => Box::new(ByLine::new(Aoc::default(), LINE_LIMIT)),
            (InputFormat::Flip, _) => {
                let flip = Flip::new(puzzles);
                let limit = flip.line_limit();
                Box::new(ByLine::new(flip, limit))
            }
            _ => Box::new(TextParser::new(&self.options)),
        }
    }
}
