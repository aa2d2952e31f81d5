//! Answers that are more or less than a list of moves: counts alone, grids, and moves with costs or turns.

use std::io::{self, Read};

use super::AnswerReader;
use crate::puzzle::{HOLE, Puzzle, Turns};
use crate::text::write::Format;
use crate::tools::{Claim, Malformed, Turn};
use crate::wording::shortened;

/// A number too large for its type stands as the largest there is.
pub fn number(word: &str) -> Option<usize> {
    (!word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit()))
        .then(|| word.parse().unwrap_or(usize::MAX))
}

/// `3`, `-3` or `3x5`.
pub fn turn(word: &str) -> Option<Turn> {
    let (name, steps) = match word.split_once('x') {
        Some((name, steps)) => (name, steps.parse().ok()?),
        None => (word, 1),
    };
    let (name, steps) =
        name.strip_prefix('-').map_or((name, steps), |name| (name, i16::saturating_neg(steps)));
    Some((number(name)?.try_into().unwrap_or(u32::MAX), steps))
}

pub fn no_move(word: &str) -> Malformed {
    Malformed::Move(shortened(word, 40).into())
}

impl<R: Read> AnswerReader<R> {
    /// The answer whose count is the next line.
    pub(super) fn claim_by_words(&mut self) -> io::Result<Claim<'_>> {
        let count = self.ahead.words().first().and_then(|word| number(word)).unwrap_or(usize::MAX);
        self.use_up(1);
        self.claim_after_count(count)
    }

    pub(super) fn claim_after_count(&mut self, count: usize) -> io::Result<Claim<'_>> {
        self.turns.clear();
        let fault = match (self.format, self.by_words.clone()) {
            (Format::Grid, Some(puzzle)) => self.read_grid(&puzzle)?,
            (Format::Text, Some(puzzle)) => self.read_turns(&puzzle, count)?,
            _ => return Ok(Claim::Count(count)),
        };
        Ok(fault.map_or(Claim::Turns { count, turns: &self.turns }, Claim::Malformed))
    }

    fn next_words(&mut self) -> io::Result<Vec<String>> {
        self.look(0)?;
        Ok(self.ahead.words())
    }

    /// Takes lines of moves. A lone number begins the next answer, unless it is a move that `count`
    /// has room for.
    fn read_turns(&mut self, puzzle: &Puzzle, count: usize) -> io::Result<Option<Malformed>> {
        let mut cost: usize = self.turns.iter().map(|&turn| cost_of(puzzle, turn)).sum();
        loop {
            let words = self.next_words()?;
            let ends = match &words[..] {
                [word] if number(word).is_some() => {
                    cost >= count
                        || lone_move(puzzle, &words)
                            .is_none_or(|own| cost + cost_of(puzzle, own) > count)
                }
                [word] => turn(word).is_none() && cost >= count,
                words => words.is_empty(),
            };
            if ends || self.turns.len() > self.most_moves {
                return Ok(None);
            }
            self.use_up(1);
            for word in words {
                let Some(turn) = turn(&word) else { return Ok(Some(no_move(&word))) };
                cost += cost_of(puzzle, turn);
                self.turns.push(turn);
            }
        }
    }

    /// The last answer with more moves, if the next line is a lone one that costs nothing. Only an
    /// answer that does not solve its board yet can claim such a line, which may also be a count.
    pub(super) fn with_free_move(&mut self, count: usize) -> io::Result<Option<Claim<'_>>> {
        let Some(puzzle) = self
            .by_words
            .clone()
            .filter(|_| self.format == Format::Text && self.turns.len() <= self.most_moves)
        else {
            return Ok(None);
        };
        let Some(free) =
            lone_move(&puzzle, &self.next_words()?).filter(|&own| cost_of(&puzzle, own) == 0)
        else {
            return Ok(None);
        };
        self.use_up(1);
        self.turns.push(free);
        Ok(Some(
            self.read_turns(&puzzle, count)?
                .map_or(Claim::Turns { count, turns: &self.turns }, Claim::Malformed),
        ))
    }

    fn read_grid(&mut self, puzzle: &Puzzle) -> io::Result<Option<Malformed>> {
        let cols = puzzle.cols();
        let mut fault = None;
        for row in 0..puzzle.rows() {
            let is_by_tokens = self.is_by_tokens();
            let mut cells =
                if is_by_tokens { self.row_by_tokens(cols)? } else { self.next_words()? };
            if let [word] = &cells[..]
                && cols > 1
                && word.len() == cols
            {
                cells = word.chars().map(String::from).collect();
            }
            if cells.len() < cols.min(2) {
                return Ok(Some(Malformed::Grid));
            }
            self.use_up(usize::from(!is_by_tokens));
            if cells.len() != cols {
                fault = fault.or(Some(Malformed::Grid));
            }
            for (square, cell) in (row * cols..(row + 1) * cols).zip(cells) {
                match cell.parse::<i16>() {
                    Ok(0) => {}
                    // So many steps forward are made the cheaper way round.
                    Ok(steps @ 1..16)
                        if puzzle.turns() == Turns::Both && steps < puzzle.colours().into() =>
                    {
                        self.turns.push((
                            square as u32 + 1,
                            Turns::Both.signed(steps as u8, puzzle.colours()).into(),
                        ))
                    }
                    Ok(steps) => self.turns.push((square as u32 + 1, steps)),
                    Err(_) if cell == HOLE.to_string() && puzzle.is_hole(square) => {}
                    Err(_) => fault = fault.or(Some(no_move(&cell))),
                }
            }
        }
        Ok(fault)
    }
}

pub fn cost_of(puzzle: &Puzzle, (number, steps): Turn) -> usize {
    puzzle.cost_of((number as usize).saturating_sub(1), steps)
}

fn lone_move(puzzle: &Puzzle, words: &[String]) -> Option<Turn> {
    let [word] = words else { return None };
    turn(word).filter(|&(number, _)| puzzle.slot_of(number as usize).is_some())
}
