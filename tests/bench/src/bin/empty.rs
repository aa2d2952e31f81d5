//! The reference for starting up.

fn main() {}
