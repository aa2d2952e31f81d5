//! A short label of a template in which only the digits change, as in `Level 17`.
//!
//! Most files have only such labels. Their data sets all have one length, so they are read where they
//! lie, which is far quicker than taking gaps out.

use super::texts::Texts;

const WORD: usize = 16;

pub struct NumberedLabel {
    /// Where it stands in the template.
    pub start: usize,
    pub len: usize,
    /// Words with a byte at each digit: all ones, `0`, 6, and its upper four bits.
    digits: u128,
    zeros: u128,
    sixes: u128,
    upper_halves: u128,
}

impl NumberedLabel {
    /// `None` if the label is too long.
    pub fn new(start: usize, label: &[u8]) -> Option<Self> {
        let word = |at_digit: u8| {
            let own = |byte: &u8| u128::from(at_digit * u8::from(byte.is_ascii_digit()));
            label.iter().rfold(0, |word, byte| word << 8 | own(byte))
        };
        let len = label.len();
        (len <= WORD).then(|| Self {
            start,
            len,
            digits: word(0xff),
            zeros: word(b'0'),
            sixes: word(6),
            upper_halves: word(0xf0),
        })
    }

    /// Appends the labels of up to `most` data sets of `stride` bytes, for as long as they have digits
    /// where this one has. Returns how many those are.
    pub fn copy(&self, input: &[u8], stride: usize, most: usize, texts: &mut Texts) -> usize {
        let first = texts.bytes.len();
        texts.bytes.resize(first + most * self.len + WORD, 0);
        let mut room = &mut texts.bytes[first..];
        let mut count = 0;
        let mut rest = input.get(self.start..).unwrap_or_default();
        while count < most
            && let Some(label) = rest.first_chunk::<WORD>()
            && let values = (u128::from_le_bytes(*label) ^ self.zeros) & self.digits
            && (values | values.wrapping_add(self.sixes)) & self.upper_halves == 0
        {
            room[..WORD].copy_from_slice(label);
            room = &mut room[self.len..];
            rest = rest.get(stride..).unwrap_or_default();
            count += 1;
        }
        texts.bytes.truncate(first + count * self.len);
        let mut end = first;
        texts.ends.extend((0..count).map(|_| {
            end += self.len;
            [end; 2]
        }));
        count
    }
}
