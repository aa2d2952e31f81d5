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
        use std::sync::Mutex;
        const IS_WHOLE: &str = "no lock is held while work is done";
        let slots = Vec::from_iter(items.into_iter().map(|item| Mutex::new((Some(item), None))));
        for_each_index(slots.len(), &|index| {
            let item = slots[index].lock().expect(IS_WHOLE).0.take();
            let result = item.map(&work);
            slots[index].lock().expect(IS_WHOLE).1 = result;
        });
        return slots.into_iter().filter_map(|slot| slot.into_inner().expect(IS_WHOLE).1).collect();
    }
    items.into_iter().map(work).collect()
}

/// This is not generic, so that rayon's code is compiled once and not for each caller of [`map`].
#[cfg(feature = "threads")]
fn for_each_index(count: usize, work: &(dyn Fn(usize) + Sync)) {
    use rayon::prelude::*;
    prepare();
    (0..count).into_par_iter().for_each(work);
}
