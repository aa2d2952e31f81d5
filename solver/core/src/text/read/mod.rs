//! Turns bytes into data sets. It knows nothing of solving.
//!
//! A reader takes its input in pieces of any size, and gives the same data sets however it is cut.

mod answer_lines;
pub mod answers;
mod batch;
mod classifier;
mod decode;
mod fault;
mod flip;
mod grammar;
mod hint;
mod label;
mod label_lines;
mod lines;
mod opening;
mod packed;
mod sets;
mod template;
mod text;

pub use batch::{Batch, DataSet, Entry};
pub use fault::Fault;
pub use flip::FlipReader;
pub use grammar::Grammar;
pub use packed::PackedReader;
pub use text::TextReader;

pub trait Reader: Send {
    /// Appends the data sets that these bytes complete.
    fn feed(&mut self, bytes: &[u8], batch: &mut Batch);

    /// Does what [`Reader::feed`] does, but returns the boards instead of copying them, if these
    /// bytes are nothing but good boards as the engine takes them. Otherwise it does nothing.
    fn feed_in_place<'a>(&mut self, _bytes: &'a [u8], _batch: &mut Batch) -> Option<&'a [u64]> {
        None
    }

    /// Appends what the end of the input completes, or says why the input cannot end here.
    fn finish(&mut self, batch: &mut Batch) -> Result<(), String>;

    /// About how many bytes a board takes, at the least.
    fn board_len(&self) -> usize;
}
