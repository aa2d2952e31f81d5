//! The goal and the moves, as a definition states them.

use std::sync::Arc;

use super::index_set::IndexSet;
use super::lists::Lists;
use super::order::OrderKeys;
use super::rule::Rule;
use super::turns::Turns;

/// The boards that count as solved.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// Any one colour.
    Uniform,
    /// This colour on every square.
    Colour(u8),
    /// A colour for each square, row by row, with 0 at holes.
    Picture(Vec<u8>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Moves {
    Rule(Rule),
    /// Steps down and right from the square pressed.
    Offsets(Vec<(i32, i32)>),
    /// Each move's squares.
    Listed(Arc<Lists<u32>>),
}

/// What a definition may say beyond a plain puzzle. The default says nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Extras {
    /// The squares whose colour does not matter.
    pub any_colour: IndexSet,
    pub fit: bool,
    /// The slots of the locked moves; and of those together with the ones that do not fit.
    pub locked: IndexSet,
    pub missing: IndexSet,
    /// For each slot. `None` if all are 1.
    pub costs: Option<Arc<[u16]>>,
    pub turns: Turns,
    /// `None` unless order matters.
    pub order: Option<Arc<OrderKeys>>,
}
