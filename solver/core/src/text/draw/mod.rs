//! Boards drawn for people. One story is told to any canvas: a terminal or an SVG picture.

pub mod explanation;
pub mod rule;
mod svg;
mod terminal;

use anyhow::Result;

pub use svg::Svg;
pub use terminal::Terminal;

/// One square of a picture.
#[derive(Clone, PartialEq, Eq)]
pub enum Tile {
    Hole,
    /// A square of a board, with its symbol.
    Colour(u8, char),
    /// A square to press, or one that a proof weighs, with the text to show.
    Marked(String),
    Unmarked,
}

/// A grid of tiles under a title.
pub struct Panel {
    pub title: String,
    pub cols: usize,
    pub tiles: Vec<Tile>,
}

pub trait Canvas {
    fn heading(&mut self, text: &str) -> Result<()>;
    fn sentence(&mut self, text: &str) -> Result<()>;
    /// Draws panels side by side.
    fn panels(&mut self, panels: &[Panel]) -> Result<()>;
}

/// The red, green and blue of each colour. The first two are light and dark, as in PIO.
const PALETTE: [[u8; 3]; 16] = [
    [0xf4, 0xf1, 0xe8],
    [0x2b, 0x30, 0x3b],
    [0x3d, 0x7e, 0xc2],
    [0x4f, 0xa8, 0x6a],
    [0xc8, 0x4b, 0x4b],
    [0x8e, 0x62, 0xb8],
    [0x62, 0xc4, 0xcc],
    [0xe8, 0x9b, 0xc0],
    [0x8a, 0x5a, 0x3c],
    [0xb8, 0xd9, 0x6a],
    [0x1f, 0x4e, 0x79],
    [0x9a, 0xa0, 0xa6],
    [0x1e, 0x66, 0x50],
    [0xc9, 0xb8, 0xf0],
    [0x7a, 0x1f, 0x4d],
    [0xff, 0xd9, 0xb3],
];

impl Tile {
    fn text(&self) -> String {
        match self {
            Self::Hole => crate::puzzle::HOLE.into(),
            Self::Colour(_, symbol) => symbol.to_string(),
            Self::Marked(text) => text.clone(),
            Self::Unmarked => ".".into(),
        }
    }

    /// The tile's background, and whether text on it must be dark.
    fn paint(&self) -> Option<([u8; 3], bool)> {
        let [red, green, blue] = match self {
            Self::Colour(colour, _) => PALETTE[usize::from(*colour)],
            Self::Marked(_) => [0xf5, 0xb3, 0x2e],
            Self::Hole | Self::Unmarked => return None,
        };
        Some((
            [red, green, blue],
            3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue) > 1400,
        ))
    }
}
