//! An exact solver for toggle puzzles: the olympiad task PIO, Lights Out and their relatives.
//!
//! A [`Table`] holds a puzzle's linear algebra, done once by the `build-tables` program. Solving a
//! board is then a lookup and a search of the kernel, and every answer is a true minimum.
//!
//! ```
//! let table = pionki_core::Table::pio(); // or Table::open("data/lights-out.tbl")?
//! assert_eq!((table.rows(), table.cols(), table.symbols()), (8, 8, "BC"));
//!
//! // White, but for the three neighbours of the top left corner.
//! let mut board = [0; 64];
//! for square in [2, 9, 10] {
//!     board[square - 1] = 1;
//! }
//! let solution = table.solve(&board)?.expect("PIO boards are all solvable");
//! assert_eq!(solution.moves(), [1]);
//! assert_eq!(solution.colour(), Some(0));
//! # Ok::<(), pionki_core::Error>(())
//! ```
//!
//! The default feature `cli` builds the programs. A library user can turn it off.

// The programs are the only users of some of the engine's abilities.
#![cfg_attr(not(feature = "cli"), allow(dead_code))]

#[warn(missing_docs)]
mod api;
mod arch;
#[warn(missing_docs)]
mod error;
mod packing;
mod progress;
mod puzzle;
mod search;
mod solve;
mod table;
mod tools;

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod stream;
#[cfg(feature = "cli")]
mod text;

use pionki_base::{bits, parallel, residues, rng, wording};

pub use api::{PackedSolutions, Solution, Table};
pub use error::{Error, ErrorKind};

/// What the programs, the tests and the benchmarks of this workspace share.
///
/// This is no part of the library: anything in it may change or go in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::arch::Backend;
    pub use crate::progress::Progress;
    pub use crate::puzzle::effects::Effects;
    pub use crate::puzzle::flip::GameId;
    pub use crate::puzzle::{
        Goal, HOLE, MAX_COLOURS, Moves, Puzzle, PuzzleError, Rule, check_size, check_symbols,
    };
    pub use crate::rng::Rng;
    pub use crate::solve::{Engine, SEARCH_LIMIT, Solutions, TwoColours};
    pub use crate::table::{
        Algebra, Basis, BitRows, ColourRows, NO_GROUP, PartShape, TableFile, View,
    };
    pub use crate::tools::verify::verify;
    #[cfg(feature = "cli")]
    pub use crate::{
        cli::{console, output::Output, pio_main, solver_main, tables::data_path},
        text::read::answers::{AnswerReader, Claim},
        text::read::{Batch, DataSet, FlipReader, Grammar, PackedReader, Reader, TextReader},
        text::write::{BoardPrinter, Buffer, Format, Printer},
        tools::summary,
    };

    pub mod bits {
        pub use crate::bits::*;
    }
    pub mod wording {
        pub use crate::wording::*;
    }
    pub mod residues {
        pub use crate::residues::*;
    }
}
