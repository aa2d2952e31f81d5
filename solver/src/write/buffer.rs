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
            self.bytes.resize(self.len + room, 0);
        }
        self.len += write(&mut self.bytes[self.len..][..room]);
    }

    #[inline(always)]
    pub fn push(&mut self, bytes: &[u8]) {
        self.fill(bytes.len(), |room| put(room, 0, bytes));
    }

    #[inline(always)]
    pub fn push_number(&mut self, number: u64) {
        self.push(itoa::Buffer::new().format(number).as_bytes());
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
