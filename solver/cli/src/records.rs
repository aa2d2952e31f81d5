//! Levels as records, each with its whole definition.

use std::io::Write;

use anyhow::{Result, bail, ensure};
use pionki_core::text::{Buffer, Notation};
use pionki_core::{Boards, Outcome, Solver, keys};
use serde_json::json;

pub struct RecordWriter<'a> {
    notation: &'a Notation,
    /// The keys that all records share, each with its value and a comma.
    definition: String,
}

impl<'a> RecordWriter<'a> {
    pub fn new(notation: &'a Notation) -> Result<Self> {
        let puzzle = notation.puzzle().to_builder().words(notation.symbols()).build()?;
        ensure!(
            puzzle.any_colour().len() == 0 || !puzzle.words().contains(&"?".into()),
            "--symbols: a record's goal needs ? for any colour, so it cannot be a symbol"
        );
        let definition = keys::of(&puzzle)
            .into_iter()
            .map(|(key, value)| format!("\"{key}\":{value},"))
            .collect();
        Ok(Self { notation, definition })
    }

    /// `before` is the number of levels that come before these.
    pub fn write(
        &self,
        before: u64,
        boards: Boards,
        solver: &mut Solver,
        out: &mut Buffer,
    ) -> Result<()> {
        let answers = solver.solve_boards(boards)?;
        for (index, board) in boards.iter().enumerate() {
            let number = before + index as u64 + 1;
            let rows = json!(self.notation.rows_of(&board)?);
            let Outcome::Minimal(solution) = answers.outcome(index) else {
                bail!(
                    "the par of level {number} was not proved within the budget; ask for easier boards with --moves, or use --format text"
                );
            };
            writeln!(
                out,
                r#"{{"label":"Level {number}",{}"board":{rows},"par":{}}}"#,
                self.definition,
                solution.count()
            )?;
        }
        Ok(())
    }
}
