//! Boards drawn for people, on any [`Canvas`], such as an [`Svg`] picture.
//!
//! Each function fails only if its canvas does. It panics if it is given a board of another
//! puzzle than the notation's.

mod canvas;
mod explanation;
mod moves;
mod svg;

pub use canvas::{Canvas, Panel, Tile};
pub use explanation::{board, explanation, steps};
pub use moves::moves;
pub use svg::Svg;
