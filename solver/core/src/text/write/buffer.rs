//! An output buffer that may be written past its end.
//!
//! Storing a fixed 32 bytes and then moving on by the true length is much quicker than copying a
//! length that varies. A `Vec` allows that only with `unsafe`; this keeps its spare room initialised.

#[derive(Default)]
pub struct Buffer {
    bytes: Vec<u8>,
    len: usize,
}

impl Buffer {
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.len]
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Lets `write` fill up to `room` bytes, and keeps as many as it returns.
    #[inline(always)]
    pub fn fill(&mut self, room: usize, write: impl FnOnce(&mut [u8]) -> usize) {
        if self.bytes.len() < self.len + room {
            self.grow(room);
        }
        self.len += write(&mut self.bytes[self.len..][..room]);
    }

    #[cold]
    fn grow(&mut self, room: usize) {
        self.bytes.resize(self.len + room + 4096, 0);
    }

    #[inline(always)]
    pub fn push(&mut self, bytes: &[u8]) {
        self.fill(bytes.len(), |room| put(room, 0, bytes));
    }

    /// `itoa` and the copy of its result took a quarter of the time of `jsonl`. This finds up to
    /// eight digits at once, by halving the number of digits in each lane three times.
    #[inline(always)]
    pub fn push_number(&mut self, number: u64) {
        if number >= 100_000_000 {
            return self.push(itoa::Buffer::new().format(number).as_bytes());
        }
        let fours = (number / 10_000) | (number % 10_000) << 32;
        let high = ((fours * 10_486) >> 20) & 0x7f_0000_007f;
        let twos = high | (fours - 100 * high) << 16;
        let high = ((twos * 103) >> 10) & 0x000f_000f_000f_000f;
        let digits = high | (twos - 10 * high) << 8;
        let zeros = (digits | 1 << 56).trailing_zeros() as usize / 8;
        let text = (digits | 0x3030_3030_3030_3030) >> (8 * zeros);
        self.fill(8, |room| put(room, 0, &text.to_le_bytes()) - zeros);
    }

    /// Takes back the last byte if it is this one.
    #[inline(always)]
    pub fn pop_if(&mut self, byte: u8) {
        self.len -= usize::from(self.as_bytes().last() == Some(&byte));
    }
}

/// Copies `bytes` to offset `at`, and returns the offset after them.
#[inline(always)]
pub fn put(room: &mut [u8], at: usize, bytes: &[u8]) -> usize {
    room[at..at + bytes.len()].copy_from_slice(bytes);
    at + bytes.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_as_the_standard_library_writes_them() {
        let fours = (0..10_000).flat_map(|four| [four, four * 10_000, four * 10_001]);
        for number in fours.chain([99_999_999, 100_000_000, u64::MAX]) {
            let mut buffer = Buffer::default();
            buffer.push_number(number);
            assert_eq!(buffer.as_bytes(), number.to_string().as_bytes());
        }
    }
}
