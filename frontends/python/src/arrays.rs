//! Reads an array of boards where it lies, whatever its integer type, byte order and strides.

use std::ops::Range;

use numpy::PyUntypedArray;
use numpy::prelude::*;
use pionki::Puzzle;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

/// One dimension: its length, and the bytes from one value to the next.
type Axis = (usize, isize);

pub struct Array<'a> {
    /// From the lowest byte of any value to the highest.
    bytes: &'a [u8],
    /// Where the value with all indices 0 begins.
    first: usize,
    /// The boards, their rows and their columns.
    axes: [Axis; 3],
    width: usize,
    /// Any byte but 0 is then true; some libraries write 255.
    is_boolean: bool,
    is_big_endian: bool,
    is_contiguous: bool,
}

impl<'a> Array<'a> {
    /// `None` unless the array holds integers or booleans, in at most three dimensions. Missing ones
    /// are put first, so a batch must have all three.
    pub fn new(array: &'a Bound<PyUntypedArray>) -> Option<Self> {
        let dtype = array.dtype();
        let missing = 3usize.checked_sub(array.ndim())?;
        let width = dtype.itemsize();
        let mut axes = [(1, 0); 3];
        if !b"biu".contains(&dtype.kind()) || ![1, 2, 4, 8].contains(&width) {
            return None;
        }
        for (axis, (&len, &stride)) in
            axes[missing..].iter_mut().zip(array.shape().iter().zip(array.strides()))
        {
            *axis = (len, stride);
        }
        let reaches = axes.map(|(len, stride)| (len as isize - 1) * stride);
        let first = reaches.iter().map(|&reach| reach.min(0).unsigned_abs()).sum();
        let len = reaches.iter().map(|reach| reach.unsigned_abs()).sum::<usize>() + width;
        let bytes = match array.is_empty() {
            true => &[],
            // SAFETY: an array's values lie in one allocation, so the bytes between the lowest and the
            // highest do too, and the borrow keeps the array alive, which owns that allocation or holds
            // its owner. As with NumPy's own functions, the caller must not write to or resize the
            // array or its base from another thread meanwhile.
            false => unsafe {
                let data = numpy::npyffi::_PyArray_GET_ITEM_DATA(array.as_array_ptr());
                std::slice::from_raw_parts((*data).data.cast::<u8>().sub(first), len)
            },
        };
        let is_big_endian = dtype.is_native_byteorder() == Some(false);
        Some(Self {
            bytes,
            first,
            axes,
            width,
            is_boolean: dtype.kind() == b'b',
            is_big_endian,
            is_contiguous: array.is_c_contiguous(),
        })
    }

    pub fn of_batch(array: &'a Bound<PyUntypedArray>) -> PyResult<Self> {
        Self::new(array).ok_or_else(|| PyTypeError::new_err("boards are integers or booleans"))
    }

    /// A byte for each square of some boards; a value that a byte cannot hold becomes 255. As in text,
    /// whatever is no colour may stand at a hole. `room` is used only if the array cannot serve as it is.
    pub fn colours<'r>(
        &'r self,
        puzzle: &Puzzle,
        boards: Range<usize>,
        room: &'r mut Vec<u8>,
    ) -> &'r [u8] {
        if self.width == 1
            && puzzle.holes().len() == 0
            && let Some(bytes) = self.in_one_piece(&boards)
            && (!self.is_boolean || bytes.iter().fold(0, |all, byte| all | byte) <= 1)
        {
            return bytes;
        }
        self.convert(boards, room, |value| if value >> 8 == 0 { value as u8 } else { u8::MAX });
        if self.is_boolean {
            room.iter_mut().for_each(|value| *value = u8::from(*value != 0));
        }
        for hole in puzzle.holes() {
            let at_hole = room.iter_mut().skip(hole - 1).step_by(puzzle.squares());
            at_hole.for_each(|value| *value *= u8::from(*value < puzzle.colours()));
        }
        room
    }

    /// The values of some boards as words, likewise.
    pub fn words<'r>(&'r self, boards: Range<usize>, room: &'r mut Vec<u64>) -> &'r [u64] {
        let bytes = self.in_one_piece(&boards).filter(|_| self.width == 8 && !self.is_big_endian);
        match bytes.map(bytemuck::try_cast_slice) {
            Some(Ok(words)) => words,
            _ => self.convert(boards, room, |value| value),
        }
    }

    fn board_len(&self) -> usize {
        self.axes[1].0 * self.axes[2].0
    }

    fn in_one_piece(&self, boards: &Range<usize>) -> Option<&[u8]> {
        let each = self.board_len() * self.width;
        self.is_contiguous.then(|| &self.bytes[boards.start * each..boards.end * each])
    }

    fn convert<'r, T: Copy + Default>(
        &self,
        boards: Range<usize>,
        room: &'r mut Vec<T>,
        narrow: impl Fn(u64) -> T,
    ) -> &'r [T] {
        macro_rules! gather {
            ($type:ty) => {
                match self.is_big_endian {
                    true => self
                        .gather(boards, room, |bytes| narrow(<$type>::from_be_bytes(bytes).into())),
                    false => self
                        .gather(boards, room, |bytes| narrow(<$type>::from_le_bytes(bytes).into())),
                }
            };
        }
        room.resize(boards.len() * self.board_len(), T::default());
        match self.width {
            1 => gather!(u8),
            2 => gather!(u16),
            4 => gather!(u32),
            _ => gather!(u64),
        }
        room
    }

    fn gather<T, const WIDTH: usize>(
        &self,
        boards: Range<usize>,
        out: &mut [T],
        read: impl Fn([u8; WIDTH]) -> T,
    ) {
        if let Some(bytes) = self.in_one_piece(&boards) {
            return out
                .iter_mut()
                .zip(bytes.as_chunks().0)
                .for_each(|(out, &bytes)| *out = read(bytes));
        }
        let [(_, to_board), (rows, to_row), (cols, to_col)] = self.axes;
        let starts = boards.flat_map(|board| {
            (0..rows).map(move |row| board as isize * to_board + row as isize * to_row)
        });
        for (start, row) in starts.zip(out.chunks_mut(cols.max(1))) {
            for (col, out) in (0..).zip(row) {
                let at = self.first.wrapping_add_signed(start + col * to_col);
                *out = read(self.bytes[at..at + WIDTH].as_chunks().0[0]);
            }
        }
    }
}
