//! A table: where it comes from, and what it says of its puzzle.

use numpy::prelude::*;
use numpy::{PyArray1, PyUntypedArray};
use pionki::text::Notation;
use pionki::{Goal, Progress, Puzzle};
use pyo3::prelude::*;

use crate::arrays::Array;
use crate::errors::{bad_definition, value_error};
use crate::work;

#[pyclass(frozen, module = "pionki._engine")]
pub struct Table {
    pub table: pionki::Table,
    pub notation: Notation,
}

impl From<pionki::Table> for Table {
    fn from(table: pionki::Table) -> Self {
        Self { notation: Notation::new(table.puzzle()).lenient(true), table }
    }
}

fn build(py: Python, puzzle: &Puzzle) -> PyResult<Table> {
    let table = work::run(py, |_| pionki_build_tables::try_table(puzzle, &Progress::default()))?;
    table.map(Table::from).map_err(value_error)
}

/// The symbol of each colour in a JSON definition.
#[pyfunction]
pub fn symbols_of(text: &str) -> PyResult<Vec<String>> {
    Ok(Puzzle::from_json(text).map_err(value_error)?.words().to_vec())
}

#[pymethods]
impl Table {
    /// The bytes are copied, so no later change to their file can reach the table.
    #[new]
    fn new(py: Python, bytes: &[u8]) -> PyResult<Self> {
        work::run(py, |_| pionki::Table::from_bytes(bytes))?.map(Self::from).map_err(value_error)
    }

    #[staticmethod]
    fn from_json(py: Python, text: &str) -> PyResult<Self> {
        build(py, &Puzzle::from_json(text).map_err(bad_definition)?)
    }

    #[staticmethod]
    fn from_toml(py: Python, bytes: &[u8], name: &str) -> PyResult<Self> {
        build(py, &pionki_build_tables::parse_definition(bytes, name).map_err(value_error)?)
    }

    #[staticmethod]
    fn preset(py: Python, name: &str) -> PyResult<Self> {
        let names = || Vec::from_iter(pionki_build_tables::preset_names()).join(", ");
        let unknown = || value_error(format!("there is no preset {name:?}; they are {}", names()));
        build(py, &pionki_build_tables::preset(name).ok_or_else(unknown)?)
    }

    fn with_goal(&self, picture: Vec<u8>) -> PyResult<Self> {
        self.table.with_goal(Goal::Picture(picture)).map(Self::from).map_err(value_error)
    }

    fn to_bytes(&self) -> Vec<u8> {
        self.table.to_bytes()
    }

    fn to_json(&self) -> String {
        self.table.puzzle().to_json()
    }

    fn name(&self) -> &str {
        self.table.puzzle().name()
    }

    fn shape(&self) -> (usize, usize) {
        (self.table.puzzle().rows(), self.table.puzzle().cols())
    }

    fn symbols(&self) -> &[String] {
        self.table.puzzle().words()
    }

    fn holes(&self) -> Vec<usize> {
        self.table.puzzle().holes().collect()
    }

    fn move_slots(&self) -> usize {
        self.table.puzzle().move_slots()
    }

    fn has_moves_on_squares(&self) -> bool {
        self.table.puzzle().has_moves_on_squares()
    }

    fn is_ordered(&self) -> bool {
        self.table.puzzle().is_ordered()
    }

    fn require_any_order(&self, reason: &str) -> PyResult<()> {
        self.table.puzzle().require_any_order(reason).map_err(value_error)
    }

    fn signed(&self, steps: u8) -> i8 {
        let puzzle = self.table.puzzle();
        puzzle.turns().signed(steps % puzzle.colours(), puzzle.colours())
    }

    fn rank_and_nullity(&self) -> (Option<usize>, Option<usize>) {
        let summary = self.table.summary();
        (summary.rank, summary.nullity)
    }

    fn kernel<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<u8>> {
        py.detach(|| Vec::from_iter(self.table.kernel()).concat()).into_pyarray(py)
    }

    /// Each number as its bytes, the lowest first.
    fn depths(&self, py: Python) -> PyResult<Vec<Vec<u8>>> {
        let depths = work::run(py, |progress| self.table.depths(progress))?.map_err(value_error)?;
        Ok(depths.iter().map(|boards| boards.to_bytes_le()).collect())
    }

    fn apply(&self, mut board: Vec<u8>, moves: Vec<i64>) -> PyResult<Vec<u8>> {
        self.table.puzzle().play(&mut board, &moves).map_err(value_error)?;
        Ok(board)
    }

    /// An array's colours, if it is a board of the puzzle.
    fn take(&self, board: &Bound<PyUntypedArray>) -> Option<Vec<u8>> {
        let puzzle = self.table.puzzle();
        if board.shape() != [puzzle.rows(), puzzle.cols()] && board.shape() != [puzzle.squares()] {
            return None;
        }
        let mut colours = Array::new(board)?.colours(puzzle, 0..1, &mut Vec::new()).to_vec();
        puzzle.apply(&mut colours, &[]).ok().map(|()| colours)
    }

    /// The colours of the one board in a text.
    fn read(&self, text: &str) -> PyResult<Vec<u8>> {
        self.notation.read_board(text).map_err(value_error)
    }
}
