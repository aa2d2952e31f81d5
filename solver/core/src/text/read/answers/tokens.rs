//! Answers as a contest's judge reads them: a count and then that many moves, whatever the lines.

use std::io::{self, Read};

use super::by_words::{cost_of, no_move, number, turn};
use super::{Answer, AnswerReader};
use crate::text::write::Format;
use crate::tools::{Claim, Malformed};
use crate::wording::shortened;

impl<R: Read> AnswerReader<R> {
    /// Where the count is a cost, it does not say how many moves follow, so lines still matter.
    pub(super) fn is_by_tokens(&self) -> bool {
        let has_costs = self.by_words.as_ref().is_some_and(|puzzle| puzzle.costs().is_some());
        self.ahead.is_strict && (self.format != Format::Text || !has_costs)
    }

    pub(super) fn next_token(&mut self) -> io::Result<Option<(u64, String)>> {
        while self.look(0)?.is_some() {
            if let Some(token) = self.ahead.pop_token() {
                return Ok(Some(token));
            }
        }
        Ok(None)
    }

    pub(super) fn answer_by_tokens(&mut self) -> io::Result<Option<Answer<'_>>> {
        let Some((line, token)) = self.next_token()? else { return Ok(None) };
        let claim = match (&token[..], number(&token)) {
            ("NONSENS", _) => Claim::Nonsens,
            ("IMPOSSIBLE", _) => Claim::Impossible,
            (_, Some(count)) if self.format == Format::Text => self.moves_by_tokens(count)?,
            (_, Some(count)) => self.claim_after_count(count)?,
            _ if token.starts_with("<=") => Claim::Malformed(Malformed::Unproved),
            _ => Claim::Malformed(Malformed::Count(shortened(&token, 40).into())),
        };
        Ok(Some(Answer { line, claim }))
    }

    fn moves_by_tokens(&mut self, count: usize) -> io::Result<Claim<'_>> {
        self.turns.clear();
        let mut listed = 0;
        while listed < count
            && self.turns.len() < self.most_moves
            && let Some((_, token)) = self.next_token()?
        {
            match turn(&token).filter(|_| self.by_words.is_some() || number(&token).is_some()) {
                Some(turn) => {
                    listed += self.by_words.as_ref().map_or(1, |puzzle| cost_of(puzzle, turn));
                    self.turns.push(turn);
                }
                None => return Ok(Claim::Malformed(no_move(&token))),
            }
        }
        if self.by_words.is_some() {
            return Ok(Claim::Turns { count, turns: &self.turns });
        }
        self.moves.clear();
        self.moves.extend(self.turns.iter().map(|&(number, _)| number));
        Ok(Claim::Moves { count: count.try_into().unwrap_or(u32::MAX), moves: &self.moves })
    }

    /// So many tokens, or one that has a character for each. Fewer if the input ends.
    pub(super) fn row_by_tokens(&mut self, cols: usize) -> io::Result<Vec<String>> {
        let mut cells = Vec::new();
        while cells.len() < cols
            && let Some((_, token)) = self.next_token()?
        {
            // `10` and `-1` may be one cell of a row of two.
            let is_row = cells.is_empty()
                && token.len() == cols
                && (cols > 2 || token.starts_with(['0', '_']));
            cells.push(token);
            if is_row {
                break;
            }
        }
        Ok(cells)
    }
}
