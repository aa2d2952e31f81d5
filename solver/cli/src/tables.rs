//! Finds the table that `-t` means.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use pionki_core::Table;

use crate::output::Output;

/// The flags by which a program gets its table.
pub trait TableSource: clap::Args + Sync {
    /// The program's name.
    const PROGRAM: &str;
    /// Lines that its help adds to the examples.
    const EXAMPLES: &str = "";

    /// `symbols` is the value of `--symbols`.
    fn open(&self, symbols: Option<&str>) -> Result<OpenTable>;
}

/// A table, and the file that it or its definition came from.
#[derive(Clone)]
pub struct OpenTable {
    pub table: Table,
    pub file: Option<PathBuf>,
}

impl OpenTable {
    pub fn in_memory(table: Table) -> Self {
        Self { table, file: None }
    }

    /// What messages call it.
    pub fn shown(&self) -> String {
        self.file.as_ref().map_or(self.table.name().to_owned(), |file| file.display().to_string())
    }

    /// An output for what is worked out from this table.
    pub fn output(&self, path: Option<&Path>) -> Result<Output> {
        Output::create(path)
    }
}

// The flags of `solver`, which takes only tables that have been built.
#[derive(clap::Args)]
pub struct StoredTable {
    /// A table's path, or a NAME for data/NAME.tbl; PIONKI_DATA moves that folder
    #[arg(short, long, default_value = "pio")]
    table: PathBuf,
}

impl TableSource for StoredTable {
    const PROGRAM: &str = "solver";

    fn open(&self, _: Option<&str>) -> Result<OpenTable> {
        let (given, shown) = (&self.table, self.table.display());
        if is_definition(given) {
            bail!(
                "{shown}: this is a definition, not a table; use `pionki -t {shown}`, or run `build-tables {shown} -o TABLE` and use -t TABLE"
            );
        }
        if let Some(opened) = find(given)? {
            return Ok(opened);
        }
        match name_of(given) {
            Some(name) => bail!(
                "{}: no such table; for a preset run `build-tables {name}`, for a definition `build-tables {name}.toml`, and for a plain grid `build-tables --size ROWSxCOLS --rule RULE`",
                data_path(name).display()
            ),
            None => {
                let stem = given.file_stem().unwrap_or_default().display();
                bail!(
                    "{shown}: no such table; for a preset run `build-tables {stem} -o {shown}`, and for your own puzzle `build-tables {stem}.toml -o {shown}`"
                )
            }
        }
    }
}

/// The folder of the tables that have names.
pub fn data_folder() -> PathBuf {
    std::env::var_os("PIONKI_DATA")
        .filter(|folder| !folder.is_empty())
        .unwrap_or("data".into())
        .into()
}

/// Where the table of this name belongs.
pub fn data_path(name: &str) -> PathBuf {
    data_folder().join(format!("{name}.tbl"))
}

pub fn is_definition(given: &Path) -> bool {
    given.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
}

/// The value of `-t`, if it is a name and not a path.
pub fn name_of(given: &Path) -> Option<&str> {
    given.to_str().filter(|name| !name.contains(std::path::is_separator) && !name.ends_with(".tbl"))
}

/// The stored or built-in table that `-t` means, if there is one.
pub fn find(given: &Path) -> Result<Option<OpenTable>> {
    let name = name_of(given);
    let path = name.map_or(given.to_owned(), data_path);
    // Where it cannot even be told whether a file is there, opening it will say why.
    let is_absent = |path: &Path| {
        use std::io::ErrorKind::{NotADirectory, NotFound};
        path.metadata().is_err_and(|error| matches!(error.kind(), NotFound | NotADirectory))
    };
    let file = match name {
        _ if !is_absent(&path) => path,
        Some("pio") => return Ok(Some(OpenTable::in_memory(Table::pio()))),
        Some(_) if given.is_file() => given.to_owned(),
        _ => return Ok(None),
    };
    Ok(Some(OpenTable { table: Table::open(&file)?, file: Some(file) }))
}
