//! Writes a set of moves as numbers, each followed by a separator.

use super::buffer::{Buffer, put};
use crate::arch::Backend;
use crate::arch::format_moves::{self, WORD_ROOM};
use crate::bits;
use crate::packing::Packing;

/// Writes a packed solution of any puzzle.
pub struct MoveList<const SEPARATOR: u8> {
    packing: Packing,
    backend: Backend,
    /// For each eight moves: their texts, each repeated for as long as there is room.
    texts: Vec<[[u8; LONG]; 8]>,
}

/// Room for a move made a few times, and for one of four digits made 15 times.
const SHORT: usize = 16;
const LONG: usize = 80;

impl<const SEPARATOR: u8> MoveList<SEPARATOR> {
    pub fn new(packing: Packing, backend: Backend) -> Self {
        let text = |slot: usize| {
            let mut text = [SEPARATOR; LONG];
            let mut len = put(&mut text, 0, itoa::Buffer::new().format(slot + 1).as_bytes()) + 1;
            while len < LONG {
                text.copy_within(..len.min(LONG - len), len);
                len *= 2;
            }
            text
        };
        let needed =
            if packing.colours == 2 && packing.len <= 64 { 0 } else { packing.len.div_ceil(8) };
        let texts =
            (0..needed).map(|eight| std::array::from_fn(|at| text(8 * eight + at))).collect();
        Self { packing, backend, texts }
    }

    /// `count` is the number of moves in the solution.
    #[inline(always)]
    pub fn write(&self, moves: &[u64], count: usize, out: &mut Buffer) {
        out.fill(
            6 * count + WORD_ROOM,
            #[inline(always)]
            |room| {
                let mut at = 0;
                if self.packing.colours > 2 {
                    // Lengths come from a register, not from memory, so that no store waits for a load.
                    for (first, (&presses, texts)) in
                        (0..).step_by(8).zip(moves.iter().zip(&self.texts))
                    {
                        let longer = |slot: usize| {
                            presses & u64::MAX.unbounded_shl(8 * slot.saturating_sub(first) as u32)
                        };
                        let lens = 2 * presses + longer(9) + longer(99) + longer(999);
                        for (text, len) in texts.iter().zip(lens.to_le_bytes().map(usize::from)) {
                            if len <= SHORT {
                                put(room, at, &text[..SHORT])
                            } else {
                                put(room, at, text)
                            };
                            at += len;
                        }
                    }
                    return at;
                }
                if let Some(room) = room.first_chunk_mut() {
                    at = format_moves::list::<SEPARATOR>(self.backend, moves[0], room);
                }
                let texts = self.texts.as_flattened();
                for slot in bits::ones(&moves[1..]).map(|slot| 64 + slot) {
                    put(room, at, &texts[slot][..8]);
                    at += 3
                        + usize::from(slot >= 99)
                        + usize::from(slot >= 999)
                        + usize::from(slot >= 9999);
                }
                at
            },
        );
    }
}
