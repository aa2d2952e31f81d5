//! What a table holds, and its file in both directions.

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
pub use file::Stored;
pub use level::Level;
pub use ordered::{Distances, Found, Lookup};
pub use section::Section;
pub use storage::Storage;
pub use sweep::{Band, Chase, CoreMap, Run, Sweep};
pub use tree::{Fork, ForkRows, Tree};
pub use wire::{write_linear, write_ordered};
