//! Work shared among rayon's threads, or done in turn where there are none.

#[cfg(feature = "threads")]
pub use crate::pool::{prepare, set_threads, wanted_threads};

/// How many threads [`map`] uses.
pub fn threads() -> usize {
    #[cfg(feature = "threads")]
    return {
        prepare();
        rayon::current_num_threads()
    };
    #[cfg(not(feature = "threads"))]
    1
}

/// The result of `work` for each item, in the items' order. A single item starts no thread.
pub fn map<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let items: Vec<T> = items.into_iter().collect();
    #[cfg(feature = "threads")]
    if items.len() > 1 {
        use rayon::prelude::*;
        prepare();
        return items.into_par_iter().map(&work).collect();
    }
    items.into_iter().map(work).collect()
}
