//! What a version-3 table adds after the headers of versions 1 and 2.
//!
//! These types *are* the bytes of the file, and are only converted to and from the library's own.

use serde::{Deserialize, Serialize};

use super::header_v2::NextArray;
use super::level::Level;
use super::tree;

/// A list of choices, so that a new kind of section needs only a new tag.
#[derive(Serialize, Deserialize)]
pub struct Header(Vec<Section>);

#[derive(Serialize, Deserialize)]
enum Section {
    Tree { slots: Vec<u16>, forks: Vec<Fork>, row_bytes: u32 },
}

#[derive(Serialize, Deserialize)]
struct Fork {
    children: [u16; 2],
    digits: u8,
    /// Each row's pivot, step and radix.
    levels: Vec<(u16, u8, u8)>,
}

impl Header {
    /// Also appends the trees' arrays, in the order that [`Header::into_trees`] takes them.
    pub fn of<'a>(trees: &'a [tree::Tree], arrays: &mut Vec<&'a [u8]>) -> Self {
        let fork = |fork: &tree::Fork| Fork {
            children: fork.children,
            digits: fork.digits,
            levels: fork
                .levels
                .iter()
                .map(|level| (level.pivot, level.step, level.radix))
                .collect(),
        };
        let section = |tree: &'a tree::Tree| {
            arrays.push(&tree.rows);
            let forks = tree.forks.iter().map(fork).collect();
            Section::Tree { slots: tree.slots.clone(), forks, row_bytes: tree.rows.len() as u32 }
        };
        Self(trees.iter().map(section).collect())
    }

    pub fn into_trees(self, next: &mut NextArray) -> Result<Vec<tree::Tree>, String> {
        let fork = |Fork { children, digits, levels }: Fork| {
            let levels =
                levels.into_iter().map(|(pivot, step, radix)| Level { pivot, step, radix });
            tree::Fork { children, digits, levels: levels.collect() }
        };
        let tree = |Section::Tree { slots, forks, row_bytes }: Section| {
            let rows = next(row_bytes as usize)?;
            Ok(tree::Tree { slots, forks: forks.into_iter().map(fork).collect(), rows })
        };
        self.0.into_iter().map(tree).collect()
    }
}
