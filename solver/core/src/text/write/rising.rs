//! Writes numbers that rise slowly, such as the indices and lines of a batch.
//!
//! Formatting each anew took a quarter of the time of `jsonl`. The thousands rarely change, so
//! their text is kept, and the last three digits come from a list.

use std::sync::LazyLock;

use super::buffer::{Buffer, put};

/// `000` to `999`, and a byte to spare.
static LAST_DIGITS: LazyLock<[[u8; 4]; 1000]> = LazyLock::new(|| {
    std::array::from_fn(|number| {
        let mut digits = [0; 4];
        put(&mut digits, 0, &itoa::Buffer::new().format(1000 + number).as_bytes()[1..]);
        digits
    })
});

#[derive(Default)]
pub struct Rising {
    thousands: u64,
    text: [u8; 24],
    len: usize,
}

impl Rising {
    #[inline(always)]
    pub fn write(&mut self, number: u64, out: &mut Buffer) {
        let (thousands, rest) = (number / 1000, (number % 1000) as usize);
        let last = LAST_DIGITS[rest];
        if thousands == 0 {
            let zeros = usize::from(rest < 100) + usize::from(rest < 10);
            let digits = u32::from_le_bytes(last) >> (8 * zeros);
            return out.fill(4, |room| put(room, 0, &digits.to_le_bytes()) - 1 - zeros);
        }
        if thousands != self.thousands {
            self.len = put(&mut self.text, 0, itoa::Buffer::new().format(thousands).as_bytes());
            self.thousands = thousands;
        }
        out.fill(32, |room| {
            put(room, 0, &self.text);
            put(room, self.len, &last) - 1
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_as_the_standard_library_writes_them() {
        let mut rising = Rising::default();
        for number in (0..12_000).chain([999_999, 1_000_000, u64::MAX, 7, 1001]) {
            let mut out = Buffer::default();
            rising.write(number, &mut out);
            assert_eq!(out.as_bytes(), number.to_string().as_bytes());
        }
    }
}
