//! A table: where it comes from, and what its algebra says.

use numpy::PyArray1;
use numpy::prelude::*;
use pionki::Progress;
use pyo3::prelude::*;

use crate::definition::Definition;
use crate::errors::value_error;
use crate::work;

#[pyclass(frozen, module = "pionki._engine")]
pub struct Table {
    pub table: pionki::Table,
}

#[pymethods]
impl Table {
    /// The bytes are copied, so no later change to their file can reach the table.
    #[new]
    fn new(py: Python, bytes: &[u8]) -> PyResult<Self> {
        let table = work::run(py, |_| pionki::Table::from_bytes(bytes))?;
        Ok(Self { table: table.map_err(value_error)? })
    }

    #[staticmethod]
    fn build(py: Python, definition: &Definition) -> PyResult<Self> {
        let build = |_: &Progress| {
            pionki_build_tables::try_table(definition.puzzle(), &Progress::default())
        };
        Ok(Self { table: work::run(py, build)?.map_err(value_error)? })
    }

    pub fn definition(&self) -> Definition {
        Definition::of(self.table.puzzle())
    }

    fn to_bytes(&self) -> Vec<u8> {
        self.table.to_bytes()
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
}
