//! Turns the quicker paths off, so that tests can hold each against the plain one.

use crate::arch::Backend;

/// Which paths to take. Every setting must give the same answers.
#[derive(Clone, Copy, Debug)]
pub struct Switches {
    /// The vector instructions.
    pub backend: Backend,
    /// Whether boards of one word are solved by byte tables, and text is read by template.
    pub fast_paths: bool,
}

impl Default for Switches {
    fn default() -> Self {
        Self { backend: Backend::detect(), fast_paths: true }
    }
}
