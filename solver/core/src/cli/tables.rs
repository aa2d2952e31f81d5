//! Finds the table that `-t` means.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::table::TableFile;

/// Where the table of this name belongs.
pub fn data_path(name: &str) -> PathBuf {
    let folder = std::env::var_os("PIONKI_DATA").filter(|folder| !folder.is_empty());
    PathBuf::from(folder.unwrap_or("data".into())).join(format!("{name}.tbl"))
}

pub(super) fn open(given: &Path) -> Result<TableFile> {
    let shown = given.display();
    if given.extension().is_some_and(|ending| ending == "toml") {
        bail!(
            "{shown}: this is a definition, not a table; run `build-tables {shown} -o TABLE`, then use -t TABLE"
        );
    }
    let name = given
        .to_str()
        .filter(|name| !name.contains(std::path::is_separator) && !name.ends_with(".tbl"));
    let path = name.map_or(given.to_owned(), data_path);
    // Where it cannot even be told whether a file is there, opening it will say why.
    let is_absent = |path: &Path| {
        use std::io::ErrorKind::{NotADirectory, NotFound};
        path.metadata().is_err_and(|error| matches!(error.kind(), NotFound | NotADirectory))
    };
    match name {
        _ if !is_absent(&path) => Ok(TableFile::open(&path)?),
        Some("pio") => Ok(TableFile::pio()),
        Some(_) if given.is_file() => Ok(TableFile::open(given)?),
        Some(name) => bail!(
            "{}: no such table; for a preset run `build-tables {name}`, for a definition `build-tables {name}.toml`, and for a plain grid `build-tables --size ROWSxCOLS --rule RULE`",
            path.display()
        ),
        None => {
            let stem = given.file_stem().unwrap_or_default().display();
            bail!(
                "{shown}: no such table; for a preset run `build-tables {stem} -o {shown}`, and for your own puzzle `build-tables {stem}.toml -o {shown}`"
            )
        }
    }
}
