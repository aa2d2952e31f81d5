//! The answer formats.

use super::buffer::{Buffer, put};
use super::jsonl::Jsonl;
use super::move_list::{MoveList, WITH_BLANKS, WORD_ROOM};
use crate::engine::{Engine, Solutions, Verdict};
use crate::packing;
use crate::read::{DataSet, Fault, Grammar};

const IMPOSSIBLE: &[u8] = b"IMPOSSIBLE\n";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    Counts,
    Jsonl,
    Packed,
}

pub struct Printer<'a> {
    engine: &'a Engine,
    pub format: Format,
    list: MoveList,
    jsonl: Option<Jsonl<'a>>,
}

/// The line of each count that one word can have, with its length in the last byte.
const COUNT_LINES: [[u8; 4]; 65] = {
    let mut lines = [[0; 4]; 65];
    let mut count = 0;
    while count <= 64 {
        let (tens, units) = (b'0' + count / 10, b'0' + count % 10);
        lines[count as usize] =
            if count < 10 { [units, b'\n', 0, 2] } else { [tens, units, b'\n', 3] };
        count += 1;
    }
    lines
};

impl<'a> Printer<'a> {
    /// `file` is the input's name, where `jsonl` should show it.
    pub fn new(
        engine: &'a Engine,
        grammar: &'a Grammar,
        format: Format,
        file: Option<&str>,
    ) -> Self {
        let jsonl = (format == Format::Jsonl).then(|| Jsonl::new(engine, grammar, file));
        Self { engine, format, list: MoveList::new(engine.moves, b' '), jsonl }
    }

    /// The packed format has no way to say this, so the caller must stop instead.
    pub fn nonsens(&self, set: DataSet, fault: &Fault, out: &mut Buffer) {
        match &self.jsonl {
            Some(jsonl) => jsonl.nonsens(set, fault, out),
            None => out.push(b"NONSENS\n"),
        }
    }

    /// Writes the answers to solved boards; `set(i)` tells of board `i`. The packed format stops
    /// before the first that is not a proved minimum.
    pub fn answers<'set>(
        &self,
        boards: &[u64],
        solved: &mut Solutions,
        set: impl Fn(usize) -> DataSet<'set>,
        out: &mut Buffer,
    ) {
        let packing = self.engine.moves;
        let is_one_word =
            packing.colours == 2 && packing.len <= 64 && self.engine.time_limit.is_none();
        self.engine.backend.run(
            #[inline(always)]
            || match (self.format, &self.jsonl) {
                (_, Some(jsonl)) => jsonl.answers(boards, solved, set, out),
                (Format::Packed, _) => {
                    let proved = solved.first_unproved().unwrap_or(solved.verdicts.len());
                    out.push(packing::bytes(&solved.moves[..proved * packing.words()]));
                }
                (Format::Counts, _) if is_one_word => one_word::<0>(solved, out),
                (Format::Text, _) if is_one_word && packing.len <= 32 => one_word::<4>(solved, out),
                (Format::Text, _) if is_one_word => one_word::<8>(solved, out),
                _ => {
                    for (moves, &verdict) in
                        solved.moves.chunks_exact(packing.words()).zip(&solved.verdicts)
                    {
                        self.any(moves, verdict, out);
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn any(&self, moves: &[u64], verdict: Verdict, out: &mut Buffer) {
        if verdict == Verdict::IMPOSSIBLE {
            return out.push(IMPOSSIBLE);
        }
        if !verdict.is_proved() {
            out.push(b"<=");
        }
        let count = self.engine.moves.total(moves);
        out.push_number(count as u64);
        out.push(b"\n");
        if self.format == Format::Text && count > 0 {
            self.list.write(moves, count, out);
            out.pop_if(b' ');
            out.push(b"\n");
        }
    }
}

/// The batch path: proved solutions of one word, with the moves in its first `BYTES` bytes listed.
#[inline(always)]
fn one_word<const BYTES: usize>(solved: &Solutions, out: &mut Buffer) {
    let longest = IMPOSSIBLE.len() + 24 * BYTES;
    out.fill(
        solved.moves.len() * longest + WORD_ROOM,
        #[inline(always)]
        |room| {
            let mut at = 0;
            for (&moves, &verdict) in solved.moves.iter().zip(&solved.verdicts) {
                let Some(room) = room[at..].first_chunk_mut::<WORD_ROOM>() else { break };
                if verdict == Verdict::IMPOSSIBLE {
                    at += put(room, 0, IMPOSSIBLE);
                    continue;
                }
                let count = &COUNT_LINES[moves.count_ones() as usize];
                put(room, 0, count);
                let end = WITH_BLANKS.write::<BYTES>(room, count[3], moves);
                if BYTES > 0 {
                    // Over the last blank; or, with no moves, over the count's own line end.
                    room[usize::from(end.wrapping_sub(1))] = b'\n';
                }
                at += usize::from(end);
            }
            at
        },
    );
}
