//! Arrays that are used where they lie: in a mapped file, in the program, or in the builder.

use std::ops::{Deref, Range};
use std::sync::Arc;

use bytemuck::Pod;
use memmap2::Mmap;

/// A whole table file, aligned for `u64`.
pub(super) enum Storage {
    Mapped(Mmap),
    BuiltIn(&'static [u8]),
    Copied { words: Vec<u64>, len: usize },
}

impl Storage {
    pub(super) fn copy_of(bytes: &[u8]) -> Self {
        let mut words = vec![0u64; bytes.len().div_ceil(8)];
        bytemuck::cast_slice_mut(&mut words)[..bytes.len()].copy_from_slice(bytes);
        Self::Copied { words, len: bytes.len() }
    }

    #[inline]
    pub(super) fn bytes(&self) -> &[u8] {
        match self {
            Self::Mapped(map) => map,
            Self::BuiltIn(bytes) => bytes,
            Self::Copied { words, len } => &bytemuck::cast_slice(words)[..*len],
        }
    }
}

/// One array of a table. Cloning it copies no elements.
#[derive(Clone)]
pub struct Section<T>(Place<T>);

#[derive(Clone)]
enum Place<T> {
    Built(Arc<Vec<T>>),
    Stored(Arc<Storage>, Range<usize>),
}

impl<T> Section<T> {
    /// The range must lie within the storage and be aligned for `T`.
    pub(super) fn stored(storage: &Arc<Storage>, bytes: Range<usize>) -> Self {
        Self(Place::Stored(Arc::clone(storage), bytes))
    }
}

impl<T> From<Vec<T>> for Section<T> {
    fn from(values: Vec<T>) -> Self {
        Self(Place::Built(Arc::new(values)))
    }
}

impl<T: Pod> Deref for Section<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match &self.0 {
            Place::Built(values) => values,
            Place::Stored(storage, range) => bytemuck::cast_slice(&storage.bytes()[range.clone()]),
        }
    }
}
