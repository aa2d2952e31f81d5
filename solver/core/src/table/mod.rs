//! Table files: what they hold, and how they are opened.

mod bit_rows;
mod colour_rows;
mod section;
mod wire;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use memmap2::Mmap;

use crate::puzzle::Puzzle;
use crate::{Error, ErrorKind};
pub use bit_rows::{BitRows, Columns, NO_GROUP, PartShape, View};
pub use colour_rows::{Basis, ColourRows};
pub use section::Section;
use section::Storage;

/// No valid table is larger.
const MAX_FILE_BYTES: u64 = 64 << 20;

/// A puzzle and all the algebra that it needs.
#[derive(Clone)]
pub struct TableFile {
    pub puzzle: Puzzle,
    pub algebra: Algebra,
}

#[derive(Clone)]
pub enum Algebra {
    TwoColours(BitRows),
    MoreColours(ColourRows),
}

impl TableFile {
    /// Maps a file and validates it. A pipe, which cannot be mapped, is read instead.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let named = |kind, cause: String| Error::new(kind, format!("{}: {cause}", path.display()));
        let storage = store(path)
            .map_err(|error| named(ErrorKind::Io, format!("cannot read the table: {error}")))?;
        wire::read(storage).map_err(|cause| named(ErrorKind::Table, cause))
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        wire::read(Storage::copy_of(bytes)).map_err(|cause| Error::new(ErrorKind::Table, cause))
    }

    /// The copy of `data/pio.tbl` inside the program.
    pub fn pio() -> Self {
        #[repr(C, align(64))]
        struct Aligned<Bytes: ?Sized>(Bytes);
        static PIO: &Aligned<[u8]> = &Aligned(*include_bytes!("pio.tbl"));
        wire::read(Storage::BuiltIn(&PIO.0)).expect("the tests load the built-in table")
    }

    /// Writes the file, and returns its size.
    pub fn write(&self, out: &mut dyn io::Write) -> io::Result<u64> {
        wire::write(self, out)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write(&mut bytes).expect("writing to memory cannot fail");
        bytes
    }

    /// The orders of independent generators of the kernel. Their product is its size.
    pub fn kernel_orders(&self) -> Vec<u8> {
        match &self.algebra {
            Algebra::TwoColours(rows) => vec![2; rows.nullity()],
            Algebra::MoreColours(rows) => {
                rows.parts.iter().flatten().map(|&row| rows.divisor(row.into())).collect()
            }
        }
    }

    /// The orders of independent generators of the changes that moves can make to a board.
    pub fn image_orders(&self) -> Vec<u8> {
        match &self.algebra {
            Algebra::TwoColours(rows) => vec![2; rows.rank()],
            Algebra::MoreColours(rows) => {
                rows.divisors.iter().map(|divisor| self.puzzle.colours() / divisor).collect()
            }
        }
    }

    /// Rank and nullity, which only a prime number of colours has.
    pub fn rank_and_nullity(&self) -> Option<(usize, usize)> {
        let colours = self.puzzle.colours();
        let prime = (2..colours).all(|factor| !colours.is_multiple_of(factor));
        prime.then(|| (self.image_orders().len(), self.kernel_orders().len()))
    }
}

fn store(path: &Path) -> io::Result<Storage> {
    let file = File::open(path)?;
    let about = file.metadata()?;
    if about.is_file() && about.len() > 0 {
        // SAFETY: a map is sound while nobody changes the file in place. `build-tables` never
        // does: it renames a new file over the old, which leaves this map whole. Against other
        // writers there is no defence, and `Table::open` says so.
        return unsafe { Mmap::map(&file) }.map(Storage::Mapped);
    }
    let mut bytes = Vec::new();
    (&file).take(wire::MAGIC.len() as u64).read_to_end(&mut bytes)?;
    if bytes == wire::MAGIC {
        file.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
    }
    Ok(Storage::copy_of(&bytes))
}
