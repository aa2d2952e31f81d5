//! How a table builder makes a [`Table`]. What takes a table here panics if order matters in it.

use super::table::Table;
use crate::error::{Error, ErrorKind};
use crate::kind::Kind;
use crate::progress::Progress;
use crate::puzzle::Puzzle;
use crate::search::{LongPart, Part};
use crate::table::distances::ChangeNumbering;
use crate::table::{Aids, Algebra, Columns, Contents, Distances, Generators};

fn checked(contents: Result<Contents, String>) -> Result<Table, Error> {
    let malformed =
        |cause| Error::new(ErrorKind::Table, format!("the table is malformed ({cause})"));
    contents.map(Table::built).map_err(malformed)
}

impl Algebra {
    /// The algebra inside a table.
    pub fn of(table: &Table) -> &Self {
        &table.engine().table.algebra
    }

    /// The parts of a table's kernel, if it has two colours.
    pub fn two_colour_parts(table: &Table) -> Vec<Columns> {
        table.engine().table.two_colour_parts()
    }

    /// The same if it has more.
    pub fn more_colour_parts(table: &Table) -> Vec<Generators> {
        table.engine().table.more_colour_parts()
    }

    /// Whether a table's kernel has any vector.
    pub fn has_kernel(table: &Table) -> bool {
        !table.engine().table.kernel_orders().is_empty()
    }

    /// Makes a table, after the same checks of sizes and ranges that a file gets. Whether the
    /// algebra is right is for [`Table::verify`] to prove.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Table`] if the algebra does not fit the puzzle.
    pub fn into_table(self, puzzle: Puzzle) -> Result<Table, Error> {
        checked(Contents::new(puzzle, self))
    }
}

impl Distances {
    /// Makes a table. Whether the distances are right is for [`Table::verify`] to prove.
    pub fn into_table(self) -> Table {
        Table::new(Kind::Ordered(self), None)
    }
}

/// A part of the kernel whose moves change few squares, so that a [`Tree`](crate::algebra::Tree) may help.
pub struct SparsePart {
    /// Its place among the parts.
    pub index: usize,
    /// The slots of its moves, rising.
    pub slots: Vec<u32>,
    /// For each of those, the squares that it changes with their steps. Only such squares are numbered.
    pub squares_of: Vec<Vec<(u32, u8)>>,
    /// The estimated seconds that it takes without a tree.
    pub seconds: f64,
    /// Whether a matching solves it.
    pub is_graph: bool,
}

impl SparsePart {
    /// The most moves of one.
    const MAX_MOVES: usize = 1 << 17;

    /// A table's sparse parts. Given seconds, only those that take so long to search through and
    /// have no views.
    pub fn of(table: &Table, seconds: Option<f64>) -> Vec<Self> {
        let engine = table.engine();
        let slow =
            engine.parts().into_iter().enumerate().filter(|(_, part)| Some(part.cost()) >= seconds);
        let sparse = |(index, part): (usize, Box<dyn Part>)| {
            let part = (part.slots().len() <= Self::MAX_MOVES).then_some(part)?;
            let part = LongPart::new(&engine.table, &engine.prices.weights, index, part, 0);
            let most_entries = 16 * part.slots.len() + 2048;
            let incidence = part.incidence.filter(|own| own.entries <= most_entries)?;
            (part.views.is_none() || seconds.is_none()).then(|| Self {
                index,
                slots: part.slots,
                squares_of: incidence.get().squares_of.clone(),
                seconds: part.cost,
                is_graph: part.is_graph,
            })
        };
        slow.filter_map(sparse).collect()
    }
}

impl Aids {
    /// A table has distances for at most 2 to the power of this many changes.
    pub const MAX_DISTANCES_LOG2: u32 = 22;

    /// The aids inside a table.
    pub fn of(table: &Table) -> &Self {
        &table.engine().table.aids
    }

    /// The table with these aids in place of its own, after the checks that a file gets.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Table`] if they do not fit it.
    pub fn added_to(self, table: &Table) -> Result<Table, Error> {
        checked(table.engine().table.clone().with_aids(self))
    }

    /// Whether every step of every move costs the same.
    pub fn has_equal_weights(table: &Table) -> bool {
        table.engine().prices.weights.are_all_one()
    }

    /// The table's distances, if its weights are equal, they are few enough and they take at most
    /// so many additions.
    pub fn distances_of(table: &Table, most_work: u64, progress: &Progress) -> Option<Vec<u8>> {
        let engine = table.engine();
        let changes = ChangeNumbering::new(&engine.table, Self::MAX_DISTANCES_LOG2)
            .filter(|changes| changes.work() <= most_work && engine.prices.weights.are_all_one())?;
        changes.distances(&[engine.moves.zeros()], progress)
    }

    /// If the puzzle has equal moves or ones that do nothing: the table, solved by the one that
    /// `build` makes of the puzzle without them.
    pub fn merging(table: &Table, build: impl FnOnce(&Puzzle) -> Table) -> Option<Table> {
        let contents = &table.engine().table;
        let slots = contents.puzzle.moves_to_keep()?;
        let merged =
            contents.clone().with_merged(slots, |puzzle| Ok(build(&puzzle).engine().table.clone()));
        merged.map(Table::built).ok()
    }
}
