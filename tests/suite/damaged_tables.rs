//! Tables that are damaged, foreign, or wrong under a valid checksum.

use pionki::internal::{Algebra, PartShape, Progress, TableFile, verify};
use pionki_tests::game::{Game, Moves};
use pionki_tests::properties::{engine_of, repair, table_of};

use crate::harness::*;

#[test]
fn unusable_files_are_refused_with_the_remedy() {
    let (folder, good) = (Folder::empty(), table_of(&Game::pio()));
    let changed = |at: usize, byte: u8| [&good[..at], &[byte], &good[at + 1..]].concat();
    let cases = [
        (Vec::new(), "is empty"),
        (good[..5].to_vec(), "cut short"),
        (good[..9000].to_vec(), "cut short, at 9000 of"),
        (b"rows = 8, and much else besides".to_vec(), "not a Pionki table"),
        (changed(8, 2), "format version 2, newer than this program's 1; upgrade"),
        (changed(5000, !good[5000]), "checksum"),
        ([&good[..], b"\n"].concat(), "damaged"),
    ];
    for (bytes, cause) in cases {
        folder.write("data/pio.tbl", bytes);
        let ran =
            folder.run("solver", "").fails(2, cause).fails(2, "pio.tbl: ").fails(2, "build-tables");
        assert!(ran.out.is_empty());
        folder.run("solver verify", "").fails(1, cause);
    }
    folder.run("solver -t lights-out", "").fails(2, "`build-tables lights-out`");
    folder.run("solver verify -t gone.tbl", "").fails(2, "no such table");
    folder.run("solver -t ./data", "").fails(2, "cannot read the table");
    folder.run("solver -t game.toml", "").fails(2, "a definition, not a table");
}

#[test]
fn the_checksum_covers_every_byte() {
    let mut bytes = table_of(&Game::new(2, 2, "ring").with_colours(3));
    for at in 0..bytes.len() {
        bytes[at] ^= 0x10;
        assert!(TableFile::from_bytes(&bytes).is_err(), "byte {at}");
        bytes[at] ^= 0x10;
    }
}

fn fault_of(table: &TableFile) -> String {
    verify(&TableFile::from_bytes(&table.to_bytes()).unwrap(), &Progress::default()).unwrap_err()
}

#[test]
fn verify_catches_each_kind_of_wrong_two_colour_table() {
    let good = engine_of(&Game::new(5, 5, "plus")).table;
    let Algebra::TwoColours(rows) = &good.algebra else { panic!() };
    let flipped = |words: &[u64], at: usize| {
        [&words[..at], &[words[at] ^ 1], &words[at + 1..]].concat().into()
    };
    let mut forged = vec![rows.clone(); 4];
    forged[0].map = flipped(&rows.map, 7);
    forged[1].checks = flipped(&rows.checks, 3);
    forged[2].columns = flipped(&rows.columns, 0);
    forged[3].byte_tables = flipped(&rows.byte_tables, 300);
    for (rows, fault) in forged.into_iter().zip([
        "the map is wrong",
        "a check rejects",
        "changes the board",
        "byte tables differ",
    ]) {
        assert!(
            fault_of(&TableFile { algebra: Algebra::TwoColours(rows), ..good.clone() })
                .contains(fault),
            "{fault}"
        );
    }

    // Two equal moves make a kernel, which the table of two different moves does not have.
    let listed =
        |moves| engine_of(&Game { moves: Moves::Listed(moves), ..Game::new(1, 2, "") }).table;
    let incomplete = TableFile {
        puzzle: listed(vec![vec![1], vec![1]]).puzzle,
        ..listed(vec![vec![1], vec![2]])
    };
    assert!(fault_of(&incomplete).contains("kernel incomplete"));

    let mut large = engine_of(&Game::new(39, 39, "plus")).table;
    let Algebra::TwoColours(rows) = &mut large.algebra else { panic!() };
    let PartShape { views, .. } = &mut rows.parts[0];
    views[0].vectors[20] = views[0].vectors[21];
    assert!(fault_of(&large).contains("a view is no basis"));
}

#[test]
fn verify_catches_any_changed_entry_with_more_colours() {
    let good = engine_of(&Game::new(3, 3, "row-column").with_colours(4)).table;
    let (bytes, mut loaded) = (good.to_bytes(), 0);
    for at in bytes.len() - 4 * 320..bytes.len() {
        let mut forged = bytes.clone();
        forged[at] ^= 1;
        repair(&mut forged);
        // Padding means nothing, and a rewrite leaves it out.
        if let Some(table) =
            TableFile::from_bytes(&forged).ok().filter(|table| table.to_bytes() != bytes)
        {
            assert!(verify(&table, &Progress::default()).is_err(), "byte {at}");
            loaded += 1;
        }
    }
    assert!(loaded >= 4 * 81);

    let mut split = good;
    let Algebra::MoreColours(rows) = &mut split.algebra else { panic!() };
    rows.parts = rows.parts.concat().into_iter().map(|row| vec![row]).collect();
    assert!(fault_of(&split).contains("share move"));
}

#[test]
fn solver_verify_passes_the_presets_and_fails_a_forgery() {
    let folder = Folder::new();
    for (name, _) in Game::presets() {
        assert!(
            folder
                .run(&format!("solver verify -t {name}"), "")
                .ok()
                .out
                .starts_with(&format!("{name}: the table is right"))
        );
    }
    let mut forged = folder.bytes("data/pio.tbl");
    forged[9000] ^= 1;
    repair(&mut forged);
    folder.write("forged.tbl", forged);
    folder.run("solver verify -t forged.tbl", "").fails(1, "forged.tbl: the table is wrong");
}
