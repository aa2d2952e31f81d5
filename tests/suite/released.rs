//! A client written against the released manual: its functions, types, flags and seeds.
//!
//! What it expects may change only together with an upgrade step in the changelog.

use std::error::Error as StdError;
use std::fmt::Debug;
use std::path::PathBuf;

use pionki::{Error, ErrorKind, Solution, Solver, Table};

use crate::harness::*;

#[test]
fn the_library_keeps_its_signatures_and_traits() {
    fn shared<T: Send + Sync + Debug + 'static>() {}
    fn value<T: Clone + Eq>() {}
    fn error<T: StdError + Send + Sync + 'static>() {}
    shared::<(Table, Solution, ErrorKind)>();
    value::<(Solution, ErrorKind)>();
    error::<Error>();
    error::<pionki_build_tables::Error>();

    let from_bytes: fn(&[u8]) -> Result<Table, Error> = Table::from_bytes;
    let open: fn(PathBuf) -> Result<Table, Error> = Table::open;

    let table = from_bytes(&built("rows = 3\ncols = 3\nrule = 'plus'")).unwrap();
    let puzzle = table.puzzle();
    let facts: (&str, usize, usize, &str) =
        (puzzle.name(), puzzle.rows(), puzzle.cols(), puzzle.symbols());
    assert_eq!(facts, ("puzzle", 3, 3, "01"));
    let solution = shortest(&table, &[1; 9]).unwrap();
    let parts: (&[usize], Option<u8>) = (solution.moves(), solution.colour());
    assert_eq!(parts, (&[1, 3, 5, 7, 9][..], Some(0)));

    let table = open(root().join("data/lights-out.tbl")).unwrap();
    let kinds = [
        open("nowhere".into()).err(),
        from_bytes(b"x").err(),
        Solver::new(&table).solve(&[]).err(),
    ];
    assert_eq!(
        kinds.map(|error| error.unwrap().kind()),
        [ErrorKind::Io, ErrorKind::Table, ErrorKind::Board]
    );
    let mistake = pionki_build_tables::parse_definition(b"rows = 1\ncols = 1\nrule = 3", "puzzle");
    assert!(mistake.unwrap_err().to_string().starts_with("line 3,"));
}

#[cfg(unix)]
#[test]
fn every_flag_keeps_its_meaning() {
    let folder = Folder::new();
    folder.write("one", "01000/11100/01000/00000/00000\n");
    let flip = "3x3:d074191345d1644c17058,ff8";
    let cases = [
        ("solver one -t lights-out", "1\n7\n"),
        ("solver - --table data/lights-out.tbl --lenient --threads 2 < one", "1\n7\n"),
        ("solver one one -t lights-out --format counts --must-solve", "1\n1\n"),
        ("solver one -t lights-out --strict --input-format text", "NONSENS\n"),
        ("tr 01 .x < one | solver -t lights-out --symbols .x --time-limit 9.5", "1\n7\n"),
        (
            "solver one -t lights-out --output out && solver one -t lights-out -o one2 && cat out",
            "1\n7\n",
        ),
        ("solver one -t lights-out --format packed | od -An -tu8 | xargs", "64\n"),
        (
            "solver one -t lights-out --format jsonl",
            "{\"index\":1,\"line\":1,\"status\":\"solved\",\"count\":1,\"moves\":[7],\"goal\":\"0\",\"optimal\":true}\n",
        ),
        (
            "solver generate -n 2 --seed 1 --moves 9 --format packed --threads 1 --output two \
             && solver two --input-format packed --format counts",
            "9\n9\n",
        ),
        ("solver generate -t clocks -n 1 --seed 1 --moves 0..0 --symbols NESW", "NNN\nNNN\nNNN\n"),
        (
            "printf '1\\n7\\n' | solver check one - -t lights-out --lenient --time-limit 1 --threads 1",
            "1 data set: 1 right, 0 wrong\n",
        ),
        (
            "solver explain one -t lights-out --steps --svg one.svg > /dev/null && head -c 4 one.svg",
            "<svg",
        ),
        (
            "solver info -t clocks --depths --format json --threads 1 | grep -o '\"depths\":.1,9,'",
            "\"depths\":[1,9,\n",
        ),
        ("solver verify -t clocks > /dev/null && solver completions fish -t pio > /dev/null", ""),
        ("head -n 8 data/examples/pio.in > PIO.IN && pio && head -n 1 PIO.OUT", "26\n"),
        ("build-tables && build-tables --check && build-tables clocks pio --check", ""),
        (
            "build-tables --size 2x3 --rule knight --wrap --colours 3 --goal 2 --output k.tbl \
             && echo 222/222 | solver -t k.tbl",
            "0\n",
        ),
        (
            &format!(
                "build-tables --flip {flip} && echo {flip} | solver -t flip-3x3 --input-format flip"
            ),
            "5\n1 3 5 7 9\n",
        ),
        ("PIONKI_DATA=moved build-tables clocks && ls moved", "clocks.tbl\n"),
    ];
    for (script, expected) in cases {
        assert_eq!(folder.script(script).ok().out, expected, "{script}");
    }
}

#[test]
fn a_seed_gives_the_same_boards_for_ever() {
    let folder = Folder::new();
    for (name, flags) in [
        ("wide", "9x9 --rule plus --goal uniform"),
        ("full", "10x10 --rule plus"),
        ("large", "39x39 --rule plus"),
        ("lines", "7x7 --rule row-column"),
        ("six", "4x4 --rule row-column --colours 6 --goal uniform"),
        ("block", "5x5 --rule block --colours 3"),
    ] {
        folder.run(&format!("build-tables --size {flags} -o {name}.tbl"), "").ok();
    }
    let cases = [
        ("-n 9000", 2183729564),
        ("-n 9000 --format packed", 1368321729),
        ("-n 300 --moves 20..48", 874656094),
        ("-n 20000 -t lights-out", 1560691287),
        ("-n 50 -t lights-out --moves 15", 2767002618),
        ("-n 9000 -t lights-out-2000", 2171358403),
        ("-n 50 -t clocks --moves 3..9", 1120538577),
        ("-n 9000 -t clocks", 2253502673),
        ("-n 4000 -t wide.tbl", 3067345002),
        ("-n 4000 -t full.tbl", 953678422),
        ("-n 400 -t large.tbl", 3586247563),
        ("-n 3 -t large.tbl --moves 5..60", 74550780),
        ("-n 20 -t lines.tbl --moves 3..14", 1647609420),
        ("-n 9000 -t six.tbl", 1849184752),
        ("-n 10 -t six.tbl --moves 4..9", 3736034630),
        ("-n 10 -t block.tbl --moves 2..8", 2322750892),
    ];
    for (before, after) in [("", "--threads 1"), ("PIONKI_BACKEND=portable ", "--threads 3")] {
        for (flags, checksum) in cases {
            let line = format!("{before}solver generate --seed 1994 {flags} {after}");
            assert_eq!(crc32fast::hash(&folder.run(&line, "").ok().bytes), checksum, "{line}");
        }
    }
}
