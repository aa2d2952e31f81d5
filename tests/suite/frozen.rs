//! Tables of every released format version, which must open for ever. Never change these files.

use serde_json::json;

use crate::harness::*;

#[test]
fn version_1_tables_load_verify_and_give_their_answers() {
    try_tables(1, &["byte-tables", "bit-rows", "views", "colour-rows"]);
}

#[test]
fn version_2_tables_load_verify_and_give_their_answers() {
    try_tables(2, &["prices", "lines", "fit", "distances", "information-sets", "split", "views"]);
}

#[test]
fn version_3_tables_load_verify_and_give_their_answers() {
    try_tables(
        3,
        &[
            "tree",
            "merged-costs",
            "split-costs",
            "sweep-bits",
            "sweep-colours",
            "lock",
            "lit-dials",
        ],
    );
}

fn try_tables(version: u8, names: &[&str]) {
    for name in names {
        let folder = Folder::empty();
        for ending in ["toml", "tbl", "in", "out"] {
            folder.write(
                format!("old.{ending}"),
                std::fs::read(root().join(format!("tests/frozen/v{version}/{name}.{ending}")))
                    .unwrap(),
            );
        }
        folder.run("build-tables old.toml -o new.tbl", "").ok();
        assert_eq!(
            std::fs::read(root().join(format!("tests/frozen/v{version}/{name}.tbl"))).unwrap()[8],
            version
        );
        folder.run("build-tables old.toml -o old.tbl --check", "").ok();
        for table in ["old.tbl", "new.tbl"] {
            folder.run(&format!("solver verify -t {table}"), "").ok();
            // The stored answers are still right, and so are today's.
            folder.run(&format!("solver check -t {table} old.in old.out"), "").ok();
            let answers = folder.run(&format!("solver -t {table} old.in"), "").ok().out;
            folder.run("solver check -t new.tbl old.in -", answers).ok();
        }
        let info = |table: &str| {
            folder.run(&format!("solver info -t {table} --format json"), "").ok().json().remove(0)
        };
        let old = info("old.tbl");
        let new = info("new.tbl");
        for key in
            ["name", "rows", "cols", "symbols", "goal", "rule", "wrap", "holes", "strict", "moves"]
        {
            assert_eq!(old[key], new[key]);
        }
        assert_eq!(old["name"], json!(name));
    }
}
