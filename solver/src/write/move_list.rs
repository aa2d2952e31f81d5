//! Writes a set of moves as numbers, each followed by a separator.

use super::buffer::{Buffer, put};
use crate::bits;
use crate::packing::{self, Packing};

/// Room for the numbers of one word, and for the overhang of the last store.
pub const WORD_ROOM: usize = 256 + 32;

/// For each byte of a word and each of its values, the text, with its length in the last byte.
#[repr(align(64))]
pub struct ByteTexts([[[u8; 32]; 256]; 8]);

pub static WITH_BLANKS: ByteTexts = ByteTexts::new(b' ');
pub static WITH_COMMAS: ByteTexts = ByteTexts::new(b',');

impl ByteTexts {
    const fn new(separator: u8) -> Self {
        let mut texts = [[[0; 32]; 256]; 8];
        let mut at = 0;
        while at < 8 * 256 * 8 {
            let (byte, value, bit) = (at / 2048, at / 8 % 256, at % 8);
            if value >> bit & 1 == 1 {
                let (text, number) = (&mut texts[byte][value], (8 * byte + bit + 1) as u8);
                let mut len = text[31] as usize;
                if number >= 10 {
                    text[len] = b'0' + number / 10;
                    len += 1;
                }
                (text[len], text[len + 1], text[31]) =
                    (b'0' + number % 10, separator, len as u8 + 2);
            }
            at += 1;
        }
        Self(texts)
    }

    /// Writes moves 1 to `8 * BYTES` at offset `at`, and returns the offset after them.
    ///
    /// Each store overwrites the overhang of the one before. The text of a word is at most 183
    /// bytes, so a `u8` holds the offset, and that spares the bounds checks.
    #[inline(always)]
    pub fn write<const BYTES: usize>(
        &self,
        room: &mut [u8; WORD_ROOM],
        mut at: u8,
        word: u64,
    ) -> u8 {
        for (texts, byte) in self.0[..BYTES].iter().zip(word.to_le_bytes()) {
            let text = &texts[usize::from(byte)];
            put(room, at.into(), text);
            at = at.wrapping_add(text[31]);
        }
        at
    }
}

/// Writes a packed solution of any puzzle.
pub struct MoveList {
    packing: Packing,
    first_word: &'static ByteTexts,
    /// Each move's text, repeated for as long as there is room, and its length.
    texts: Vec<([u8; LONG], u8)>,
}

/// Room for a move made a few times, and for one of four digits made 15 times.
const SHORT: usize = 16;
const LONG: usize = 80;

impl MoveList {
    pub fn new(packing: Packing, separator: u8) -> Self {
        let text = |slot: usize| {
            let once = [itoa::Buffer::new().format(slot + 1).as_bytes(), &[separator]].concat();
            (std::array::from_fn(|at| once[at % once.len()]), once.len() as u8)
        };
        let needed = if packing.colours == 2 && packing.len <= 64 { 0 } else { packing.len };
        let first_word = if separator == b',' { &WITH_COMMAS } else { &WITH_BLANKS };
        Self { packing, first_word, texts: (0..needed).map(text).collect() }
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
                    at = self.first_word.write::<8>(room, 0, moves[0]).into();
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
