//! How a puzzle's boards are written.

use std::sync::Arc;

use crate::error::{Error, ErrorKind};
use crate::puzzle::{Puzzle, limits};
use crate::switches::Switches;

/// How a puzzle's boards are written: in which symbols, and how strictly.
#[derive(Clone, Debug)]
pub struct Notation {
    pub(super) puzzle: Arc<Puzzle>,
    pub(super) symbols: Vec<char>,
    pub(super) lenient: bool,
    pub(super) switches: Switches,
}

impl Notation {
    /// The puzzle's own symbols, read as strictly as its definition says.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self {
            puzzle: Arc::new(puzzle.clone()),
            symbols: puzzle.symbols.chars().collect(),
            lenient: !puzzle.strict,
            switches: Switches::default(),
        }
    }

    /// Other symbols for the colours, in order.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Format`] unless there is one visible character for each colour.
    pub fn with_symbols(self, symbols: &str) -> Result<Self, Error> {
        let (count, colours) = (symbols.chars().count(), self.symbols.len());
        let fault = match count == colours {
            true => limits::check_symbols(symbols).err(),
            false => Some(format!(
                "{} has {colours} colours, so it needs {colours} symbols, not {count}",
                self.puzzle.name
            )),
        };
        match fault {
            Some(fault) => Err(Error::new(ErrorKind::Format, fault)),
            None => Ok(Self { symbols: symbols.chars().collect(), ..self }),
        }
    }

    /// Whether reading also takes either letter case, separators, brackets and labels.
    #[must_use]
    pub fn lenient(self, lenient: bool) -> Self {
        Self { lenient, ..self }
    }

    /// The same notation, read and written by other paths.
    #[cfg(feature = "test-switches")]
    #[must_use]
    pub fn with_switches(self, switches: Switches) -> Self {
        Self { switches, ..self }
    }
}
