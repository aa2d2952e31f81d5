//! The named rules.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::wording;

/// The order of the variants is part of the table format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rule {
    Plus,
    Diagonal,
    Block,
    Ring,
    Knight,
    RowColumn,
}

impl Rule {
    pub const ALL: [Self; 6] =
        [Self::Plus, Self::Diagonal, Self::Block, Self::Ring, Self::Knight, Self::RowColumn];

    pub fn name(self) -> &'static str {
        match self {
            Self::Plus => "plus",
            Self::Diagonal => "diagonal",
            Self::Block => "block",
            Self::Ring => "ring",
            Self::Knight => "knight",
            Self::RowColumn => "row-column",
        }
    }

    /// `None` for the rule whose reach depends on the board's size.
    pub(super) fn offsets(self) -> Option<&'static [(i32, i32)]> {
        const BLOCK: [(i32, i32); 9] =
            [(0, 0), (-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];
        const KNIGHT: [(i32, i32); 9] =
            [(0, 0), (-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];
        match self {
            Self::Plus => Some(&[(0, 0), (-1, 0), (0, -1), (0, 1), (1, 0)]),
            Self::Diagonal => Some(&[(0, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)]),
            Self::Block => Some(&BLOCK),
            Self::Ring => Some(&BLOCK[1..]),
            Self::Knight => Some(&KNIGHT),
            Self::RowColumn => None,
        }
    }
}

impl FromStr for Rule {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::ALL.into_iter().find(|rule| rule.name() == name).ok_or_else(|| {
            let names = wording::alternatives(Self::ALL.map(Self::name));
            format!("{name:?} is not a rule; choose {names}")
        })
    }
}
