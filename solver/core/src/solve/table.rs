//! The table as the library's users hold it.

use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::{fmt, io};

use super::counter::Counter;
use super::engine::Engine;
use super::general::SEARCH_LIMIT;
use super::repairer::Repairer;
use crate::error::Error;
use crate::puzzle::{Goal, Puzzle, PuzzleError};
use crate::switches::Switches;
use crate::table::Contents;

/// A puzzle with its linear algebra done, ready to solve boards.
///
/// A table never changes. A clone shares it, and so can any number of threads. To make one from a
/// [`Puzzle`], use the crate `pionki-build-tables`.
#[derive(Clone)]
pub struct Table(Arc<Shared>);

/// The engine, and what is made from it only once a question needs it.
struct Shared {
    engine: Engine,
    counter: OnceLock<Counter>,
    repairer: OnceLock<Repairer>,
}

impl Table {
    pub(super) fn new(contents: Contents) -> Self {
        Self::of(Engine::new(contents, Switches::default()))
    }

    fn of(engine: Engine) -> Self {
        Self(Arc::new(Shared { engine, counter: OnceLock::new(), repairer: OnceLock::new() }))
    }

    pub(crate) fn engine(&self) -> &Engine {
        &self.0.engine
    }

    pub(super) fn counter(&self) -> &Counter {
        self.0.counter.get_or_init(|| Counter::new(self.engine()))
    }

    pub(super) fn repairer(&self) -> &Repairer {
        self.0.repairer.get_or_init(|| Repairer::new(self.engine()))
    }

    /// The built-in table of the PIO task: 8x8, `B` is colour 0 and `C` is colour 1.
    pub fn pio() -> Self {
        Self::new(Contents::pio())
    }

    /// Memory-maps a file that `build-tables` wrote.
    ///
    /// The file must not be changed in place while the table is alive: answers could then be
    /// wrong, and cutting it short ends the process with a bus error. Replacing it by a rename,
    /// as `build-tables` does, is safe. For a file that others may write to, read it and call
    /// [`Table::from_bytes`], or ask [`Table::has_changed`] before an answer is used.
    ///
    /// Without the feature `mmap` of `pionki-core`, the file is read instead.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Io`](crate::ErrorKind::Io) if the file cannot be read, and [`ErrorKind::Table`](crate::ErrorKind::Table) if it is not a
    /// whole table of a version that this release knows.
    ///
    /// ```
    /// use pionki_core::{ErrorKind, Table};
    ///
    /// let error = Table::open("Cargo.toml").unwrap_err();
    /// assert_eq!(error.kind(), ErrorKind::Table);
    /// assert!(error.to_string().starts_with("Cargo.toml: not a Pionki table"));
    /// ```
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Contents::open(path.as_ref()).map(Self::new)
    }

    /// Copies a table from the bytes of its file.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Table`](crate::ErrorKind::Table), as for [`Table::open`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Contents::from_bytes(bytes).map(Self::new)
    }

    /// Writes the table's file, and returns its size in bytes.
    ///
    /// # Errors
    ///
    /// Those of the writer.
    pub fn write(&self, mut out: impl io::Write) -> io::Result<u64> {
        self.engine().table.write(&mut out)
    }

    /// The bytes of the table's file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write(&mut bytes).expect("writing to memory cannot fail");
        bytes
    }

    /// Whether the mapped file has been written to since it was opened. If not, all answers so far
    /// came from the table as it was opened. This costs a system call.
    pub fn has_changed(&self) -> bool {
        self.engine().table.has_changed()
    }

    /// The puzzle that the table solves.
    pub fn puzzle(&self) -> &Puzzle {
        self.engine().puzzle()
    }

    /// The table of the same puzzle with another goal. This takes no elimination.
    ///
    /// # Errors
    ///
    /// If the goal does not fit the board.
    pub fn with_goal(&self, goal: Goal) -> Result<Self, PuzzleError> {
        self.engine().table.clone().with_goal(goal).map(Self::new)
    }

    /// The puzzle's name.
    pub fn name(&self) -> &str {
        &self.engine().puzzle().name
    }

    /// The board's height.
    pub fn rows(&self) -> usize {
        self.engine().puzzle().rows as usize
    }

    /// The board's width.
    pub fn cols(&self) -> usize {
        self.engine().puzzle().cols as usize
    }

    /// The character that stands for each colour, from colour 0 on.
    pub fn symbols(&self) -> &str {
        self.engine().puzzle().symbols()
    }

    /// The estimated seconds that one board takes on one core, at worst. The estimate depends on
    /// the table alone.
    pub fn search_seconds(&self) -> f64 {
        self.engine().cost
    }

    /// How many boards are solved together, in far less time than one by one. A batch is best
    /// given in multiples of that.
    pub fn boards_at_once(&self) -> usize {
        self.engine().at_once()
    }

    /// Whether the worst case is past the search limit, about two minutes of one core. Without a
    /// time limit, each board then gets a budget of about five seconds, counted in work.
    pub fn is_past_search_limit(&self) -> bool {
        self.engine().cost > SEARCH_LIMIT
    }

    /// The same table, solved by other paths.
    #[cfg(feature = "test-switches")]
    pub fn with_switches(&self, switches: Switches) -> Self {
        Self::of(Engine::new(self.engine().table.clone(), switches))
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Table").field("name", &self.name()).finish_non_exhaustive()
    }
}
