//! Writes a set of moves as numbers, each followed by a separator.

use super::buffer::{Buffer, put};
use crate::arch::Backend;
use crate::arch::spell::{self, WORD_ROOM};
use crate::bits;
use crate::packing::{self, Packing};

/// Writes a packed solution of any puzzle.
pub struct MoveList<const SEPARATOR: u8> {
    packing: Packing,
    backend: Backend,
    /// Each move's text, repeated for as long as there is room, and its length.
    texts: Vec<([u8; LONG], u8)>,
}

/// Room for a move made a few times, and for one of four digits made 15 times.
const SHORT: usize = 16;
const LONG: usize = 80;

impl<const SEPARATOR: u8> MoveList<SEPARATOR> {
    pub fn new(packing: Packing, backend: Backend) -> Self {
        let text = |slot: usize| {
            let once = [itoa::Buffer::new().format(slot + 1).as_bytes(), &[SEPARATOR]].concat();
            (std::array::from_fn(|at| once[at % once.len()]), once.len() as u8)
        };
        let needed = if packing.colours == 2 && packing.len <= 64 { 0 } else { packing.len };
        Self { packing, backend, texts: (0..needed).map(text).collect() }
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
                    for (&presses, (text, len)) in packing::bytes(moves).iter().zip(&self.texts) {
                        let len = usize::from(presses * len);
                        if len <= SHORT {
                            put(room, at, &text[..SHORT])
                        } else {
                            put(room, at, text)
                        };
                        at += len;
                    }
                    return at;
                }
                if let Some(room) = room.first_chunk_mut() {
                    at = spell::list::<SEPARATOR>(self.backend, moves[0], room);
                }
                for slot in bits::ones(&moves[1..]) {
                    let (text, len) = &self.texts[64 + slot];
                    put(room, at, &text[..8]);
                    at += usize::from(*len);
                }
                at
            },
        );
    }
}
