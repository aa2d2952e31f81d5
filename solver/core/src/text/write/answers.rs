//! The answer formats.

use super::buffer::Buffer;
use super::jsonl::Jsonl;
use super::move_list::MoveList;
use crate::arch::format_moves::{self, ANSWER_LEN, IMPOSSIBLE, MAX_MOVES, WORD_ROOM};
use crate::packing;
use crate::solve::{Engine, Solutions, Verdict};
use crate::text::read::{DataSet, Fault, Grammar};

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
    list: MoveList<b' '>,
    jsonl: Option<Jsonl<'a>>,
}

impl<'a> Printer<'a> {
    /// `file` is the input's name, where `jsonl` should show it.
    pub fn new(
        engine: &'a Engine,
        grammar: &'a Grammar,
        format: Format,
        file: Option<&str>,
    ) -> Self {
        let jsonl = (format == Format::Jsonl).then(|| Jsonl::new(engine, grammar, file));
        Self { engine, format, list: MoveList::new(engine.moves, engine.backend), jsonl }
    }

    /// The packed format has no way to say this: it writes nothing, and the caller must stop.
    pub fn nonsens(&self, set: DataSet, fault: &Fault, out: &mut Buffer) {
        match &self.jsonl {
            Some(jsonl) => jsonl.nonsens(set, fault, out),
            None if self.format == Format::Packed => {}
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
        let is_small =
            packing.colours == 2 && packing.len <= MAX_MOVES && self.engine.time_limit.is_none();
        self.engine.backend.run(
            #[inline(always)]
            || match (self.format, &self.jsonl) {
                (_, Some(jsonl)) => jsonl.answers(boards, solved, set, out),
                (Format::Packed, _) => out.push(self.packed(solved)),
                (Format::Counts, _) if is_small && packing.len <= 64 => {
                    self.small::<0, 1>(solved, out)
                }
                (Format::Counts, _) if is_small => self.small::<0, 2>(solved, out),
                (_, _) if is_small && packing.len < 30 => self.small::<3, 1>(solved, out),
                (_, _) if is_small && packing.len <= 64 => self.small::<7, 1>(solved, out),
                (_, _) if is_small => self.small::<8, 2>(solved, out),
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

    /// The answers in the packed format, which they are in already.
    #[inline(always)]
    pub fn packed<'s>(&self, solved: &'s Solutions) -> &'s [u8] {
        let proved = solved.first_unproved().unwrap_or(solved.verdicts.len());
        packing::bytes(&solved.moves[..proved * self.engine.moves.words()])
    }

    /// The batch path: proved solutions of two colours, with the moves below `10 * TENS` listed.
    fn small<const TENS: usize, const WORDS: usize>(&self, solved: &Solutions, out: &mut Buffer) {
        let room = solved.verdicts.len() * ANSWER_LEN + WORD_ROOM;
        out.fill(room, |room| {
            format_moves::answers::<TENS, WORDS>(
                self.engine.backend,
                &solved.moves,
                &solved.verdicts,
                room,
            )
        });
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
