//! `pionki-web-bindings WASM FOLDER NAME` does what the program `wasm-bindgen` would.
//!
//! That program must have the very version of the crate. This way the lock file sees to it.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [wasm, folder, name] = &Vec::from_iter(std::env::args().skip(1))[..] else {
        bail!("usage: pionki-web-bindings WASM FOLDER NAME")
    };
    Bindgen::new()
        .input_path(wasm)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)
}
