//! Bare numbers: a count on the first line, or a label above every board.

use super::line::Line;
use crate::text::fault::{Advice, Stop};
use crate::wording::counted;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Number {
    pub line: u64,
    pub value: u64,
    /// Whether it could be a damaged row or board as well, so that it must be borne out.
    pub is_doubtful: bool,
}

/// Which boards have a bare number above them.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Numbered {
    #[default]
    Unknown,
    /// The first has. The second shows whether that was a label or the count.
    First(Number),
    Every,
    None,
}

#[derive(Default)]
pub struct Numbers {
    pub numbered: Numbered,
    pub count: Option<Number>,
    /// The one above the next board, and the one above the last.
    pub above: Option<Number>,
    pub last: Option<u64>,
}

pub fn unclear(line: u64, cause: impl Into<String>) -> Stop {
    Stop::new(line, cause).advising(Advice::StateHeader)
}

impl Numbers {
    /// Whether the next board has no number yet, but is likely to get one.
    pub fn are_expected(&self) -> bool {
        self.above.is_none() && matches!(self.numbered, Numbered::First(_) | Numbered::Every)
    }

    /// Whether a number counts on from that of the last board.
    pub fn is_next(&self, value: u64) -> bool {
        self.are_expected() && self.last.and_then(|last| last.checked_add(1)) == Some(value)
    }

    /// Takes the number above a board that begins on this line. `may_lack` says that it needs none.
    pub fn begin_board(&mut self, line: u64, may_lack: bool, sets: u64) -> Result<(), Stop> {
        let above = self.above.take();
        self.last = above.map(|number| number.value).or(self.last);
        self.numbered = match (self.numbered, above) {
            (same, None) if may_lack => same,
            (Numbered::Unknown, Some(number)) => Numbered::First(number),
            (Numbered::First(_) | Numbered::Every, Some(_)) => Numbered::Every,
            (Numbered::First(number), None) if self.count.is_none() => {
                self.count = Some(number);
                Numbered::None
            }
            (Numbered::First(_) | Numbered::Every, None) => {
                let cause = "a number stands above the board before this one, but none above this";
                return Err(unclear(line, cause).trusting(sets.saturating_sub(1)));
            }
            (Numbered::None, Some(number)) => return Err(unexpected(number.line)),
            (Numbered::Unknown | Numbered::None, None) => Numbered::None,
        };
        Ok(())
    }

    /// Fails unless the count, if there is one, is that of the data sets or of their pairs.
    pub fn finish(&self, sets: u64, in_pairs: bool) -> Result<(), Stop> {
        let first = match self.numbered {
            Numbered::First(number) if number.is_doubtful => Some(number),
            _ => None,
        };
        let is_right = |value: u64| value == sets || in_pairs && value.checked_mul(2) == Some(sets);
        let Some(wrong) = self.count.or(first).filter(|number| !is_right(number.value)) else {
            return Ok(());
        };
        let cause = format!(
            "this line announces {}, but the input has {sets}; mend it, or take it out",
            counted(wrong.value, "board")
        );
        Err(match wrong.is_doubtful {
            true => unclear(wrong.line, cause).trusting(0),
            false => Stop::new(wrong.line, cause),
        })
    }
}

pub fn unexpected(line: u64) -> Stop {
    unclear(line, "a number stands above this board, but not above every board").trusting(0)
}

/// The lines one board apart from the start of a file, for as long as they rise evenly, as labels
/// do, or all give the puzzle's size. They have been read as rows, so they must not go on for long.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Series {
    Numbers { last: u64, step: Option<u64> },
    Sizes,
}

impl Series {
    pub fn begin(line: &Line, size: [usize; 2]) -> Option<Self> {
        let numbers = line.bare_number().map(|last| Self::Numbers { last, step: None });
        numbers.or((line.size() == Some(size)).then_some(Self::Sizes))
    }

    pub fn go_on(self, line: &Line, size: [usize; 2]) -> Option<Self> {
        let Self::Numbers { last, step } = self else {
            return (line.size() == Some(size)).then_some(self);
        };
        let number = line.bare_number()?;
        let rise =
            number.checked_sub(last).filter(|&rise| rise > 0 && step.is_none_or(|own| own == rise));
        rise.map(|_| Self::Numbers { last: number, step: rise })
    }

    /// Whether so many of them are hardly chance.
    pub fn is_striking(self, len: usize) -> bool {
        match self {
            Self::Numbers { step, .. } => step == Some(1) && len >= 3,
            Self::Sizes => len >= 2,
        }
    }
}
