//! What a table holds, and its file in both directions.
//!
//! A file is a small header, which has the definition, and then arrays that are used where they lie.
//! So opening `lights-out.tbl` decodes "5x5, `plus`, rank 23", and points at the rows of its map.
//! `wire` has the bytes, and each `header_*` one version of the header.

mod aids;
mod arrays;
mod bit_rows;
mod colour_rows;
mod contents;
pub mod distances;
mod file;
mod header_aids;
mod header_v1;
mod header_v2;
mod header_v3;
mod layouts;
mod level;
mod ordered;
mod section;
mod storage;
pub mod sweep;
mod tree;
pub mod trellis;
mod wire;

pub use aids::{Aids, Echelon, Join, PartAids, Role, Split};
pub use bit_rows::{BitRows, Columns, NO_GROUP, PartShape, View};
pub use colour_rows::{Basis, ColourRows, Generators};
pub use contents::{Algebra, Contents};
pub use level::Level;
pub use ordered::{BoardRank, DistanceLookup, Distances};
pub use section::Section;
pub use storage::Storage;
pub use sweep::{Band, Chase, CoreMap, Run, Sweep};
pub use tree::{Fork, ForkRows, Tree};
pub use wire::Stored;
pub use wire::{write_linear, write_ordered};
