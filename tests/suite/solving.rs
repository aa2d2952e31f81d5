//! `solver` and `pio`, end to end.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use pionki_base::rng::Rng;
use pionki_tests::game::{Board, Game, Goal, Moves};
use pionki_tests::gf2::{self, Echelon};
use serde_json::json;

use crate::harness::*;

const EXAMPLES: &str =
    "26\n2 3 6 7 18 19 22 23 25 26 28 29 31 32 33 35 38 40 42 47 50 55 57 59 62 64\n0\nNONSENS\n";

#[test]
fn the_tasks_examples_through_solver_and_pio() {
    let examples = Folder::new().read("data/examples/pio.in");
    let folder = Folder::empty();
    let ran = folder.run("solver", &examples).ok();
    assert_eq!(
        (&ran.out[..], &ran.err[..]),
        (EXAMPLES, "<stdin>:20:3: data set 3: 'D' is not B or C\n")
    );
    folder.run("pio", "").fails(2, "no PIO.IN");
    for (boards, answers) in [("pio.in", "pio.out"), ("PIO.IN", "PIO.OUT")] {
        let folder = Folder::empty();
        folder.write(boards, &examples);
        folder.write("data/pio.tbl", "pio never looks here");
        assert!(
            folder.run("pio", "").fails(0, ":20:3: data set 3: 'D' is not B or C").out.is_empty()
        );
        assert_eq!(folder.read(answers), EXAMPLES);
    }
}

#[test]
fn white_wins_a_tie_and_the_hardest_board_needs_48_moves() {
    let game = Game::pio();
    let folder = Folder::empty();
    let simulator = game.simulator();
    let inversion = gf2::numbers(&Echelon::new(&simulator).solutions(&[1; 64])[0]);
    assert_eq!(inversion.len(), 32);
    let others = (1..=64).filter(|number| !inversion.contains(number));
    for mut moves in
        [inversion[..16].to_vec(), inversion[16..].iter().copied().chain(others).collect()]
    {
        moves.sort();
        let answer = &folder
            .run("solver --format jsonl", game.text(&[simulator.play(&[0; 64], &moves)]))
            .ok()
            .json()[0];
        assert_eq!(
            *answer,
            json!({"index": 1, "line": 1, "status": "solved", "count": moves.len(), "moves": moves, "goal": "B", "optimal": true})
        );
        assert!([16, 48].contains(&moves.len()));
    }
}

#[test]
fn all_formats_say_the_same_for_every_shape_of_puzzle() {
    let spare =
        Game::pio().buttons().into_values().chain((1..=4).map(|square| vec![square])).collect();
    let games = [
        Game::pio(),
        Game::new(5, 5, "plus"),
        Game::new(5, 6, "plus"),
        Game { moves: Moves::Listed(spare), ..Game::pio() },
        Game { goal: Goal::Uniform, holes: vec![3, 70], ..Game::new(9, 9, "plus") },
        Game::new(101, 101, "plus"),
        Game { symbols: vec!['"', '\\', '<'], ..Game::new(5, 5, "plus") },
        Game::new(31, 33, "block").with_colours(16),
    ];
    for game in games {
        let folder = Folder::with(&game);
        let simulator = game.simulator();
        let mut rng = Rng::new(50, 0);
        let count = if game.squares() > 100 { 2 } else { 50 };
        let mut boards: Vec<Board> =
            (0..count).map(|_| solvable_board(&simulator, &mut rng)).collect();
        boards.push(simulator.goals[0].clone());
        let solvable = boards.len();
        boards.extend(any_boards(&game, count, 51));
        let run = |format: &str, boards: &[Board]| {
            folder.run(&format!("solver -t game.tbl --format {format}"), game.text(boards)).ok()
        };

        let mut text = String::new();
        let mut counts = String::new();
        let mut packed = Vec::new();
        for ((index, board), answer) in boards.iter().enumerate().zip(run("jsonl", &boards).json())
        {
            assert_eq!(
                (&answer["index"], &answer["line"]),
                (&json!(index + 1), &json!(index * (game.rows + 1) + 1))
            );
            if answer["status"] == "impossible" {
                let proofs = answer["proofs"].as_array().unwrap();
                let weights = |goal: usize| {
                    numbers(&proofs[goal]["weights"])
                        .into_iter()
                        .map(|weight| weight as u8)
                        .collect::<Vec<u8>>()
                };
                assert!((0..simulator.goals.len()).all(|goal| simulator.is_proof(
                    &weights(goal),
                    board,
                    &simulator.goals[goal]
                )));
                text += "IMPOSSIBLE\n";
                counts += "IMPOSSIBLE\n";
                continue;
            }
            let moves = numbers(&answer["moves"]);
            assert!(moves.is_sorted() && answer["count"] == moves.len());
            assert!(
                game.rows_of(&simulator.play(board, &moves))
                    .concat()
                    .chars()
                    .all(|shown| shown == '_' || answer["goal"] == shown.to_string())
            );
            counts += &format!("{}\n", moves.len());
            text += format!(
                "{}\n{}",
                moves.len(),
                moves.iter().map(usize::to_string).collect::<Vec<_>>().join(" ")
            )
            .trim_end();
            text += "\n";
            packed.push(bytes(&gf2::bits(
                *simulator.buttons.keys().max().unwrap(),
                moves.iter().map(|number| number - 1),
            )));
        }
        assert_eq!((run("text", &boards).out, run("counts", &boards).out), (text.clone(), counts));
        if game.colours() == 2 {
            assert_eq!(run("packed", &boards[..solvable]).bytes, packed[..solvable].concat());
            let input: Vec<u8> =
                boards.iter().flat_map(|board| bytes(&gf2::bits_of(board))).collect();
            assert_eq!(
                folder.run("solver -t game.tbl --input-format packed", input).ok().out,
                text
            );
        }
    }
}

fn bytes(words: &[u64]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

#[test]
fn packed_formats_never_pass_off_what_they_cannot_say() {
    let folder = Folder::new();
    let ran = folder
        .run("solver -t lights-out --input-format packed", bytes(&[0, 1 << 25, 0b10_0011]))
        .fails(0, ":2:26: data set 2: bit 25 is set");
    assert_eq!(ran.out, "0\nNONSENS\n1\n1\n");
    assert_eq!(
        folder
            .run("solver --input-format packed", [0; 11])
            .fails(2, "record 2 is partial: it has 3 bytes")
            .out,
        "0\n"
    );

    let line = "solver -t lights-out --input-format packed --format packed";
    let boards = bytes(&[0b10_0011, 1, 0]);
    assert_eq!(folder.run(line, &boards).fails(2, "data set 2 is IMPOSSIBLE").bytes, bytes(&[1]));
    folder
        .run(&format!("{line} --must-solve -o out"), &boards)
        .fails(1, "data set 2 is IMPOSSIBLE");
    assert!(!folder.path("out").exists());
    assert!(
        folder
            .run("solver --format packed", "x")
            .fails(2, "data set 1 is NONSENS")
            .bytes
            .is_empty()
    );
    for flags in ["--format packed", "--input-format packed", "generate -n 1 --format packed"] {
        folder
            .run(&format!("solver {flags} -t clocks"), "")
            .fails(2, "holds two colours, and clocks has 4");
    }
}

#[test]
fn threads_backends_and_sources_never_change_the_output() {
    let game = Game::pio();
    let folder = Folder::empty();
    let mut text = game.text(&any_boards(&game, 30_000, 52)).into_bytes();
    for bad in 1..=25 {
        text[73 * 1111 * bad + 10] = b'D';
    }
    folder.write("boards", &text);
    let first = folder.run("solver boards --threads 1 --format jsonl", "").ok();
    let messages: Vec<&str> = first.err.lines().collect();
    assert_eq!(
        (messages.len(), messages[19]),
        (21, "boards:199982:2: data set 22221: 'D' is not B or C")
    );
    assert_eq!(messages[20], "25 data sets in all were NONSENS; 5 of them are not shown");
    for line in [
        "solver boards --threads 2",
        "solver boards --threads 7",
        "PIONKI_BACKEND=portable solver boards",
        "PIONKI_BACKEND=avx2 solver boards",
        "solver --threads 3",
    ] {
        let ran = folder.run(&format!("{line} --format jsonl"), &text).ok();
        assert!(
            ran.out == first.out && ran.err.replace("<stdin>", "boards") == first.err,
            "{line}"
        );
    }
}

#[test]
fn a_long_batch_in_jsonl_says_what_it_says_in_text() {
    let folder = Folder::new();
    for (table, lines_apart) in [("pio", 9), ("lights-out", 6), ("clocks", 4)] {
        folder.run(&format!("solver generate -t {table} -n 12000 --seed 4 -o boards"), "").ok();
        let run = |format: &str| {
            folder.run(&format!("solver -t {table} boards --format {format}"), "").ok()
        };
        let mut text = String::new();
        for (index, answer) in run("jsonl").json().iter().enumerate() {
            assert_eq!([&answer["index"], &answer["line"]], [index + 1, index * lines_apart + 1]);
            assert!(
                answer["status"] == "solved"
                    && answer["optimal"] == true
                    && answer["goal"].is_string()
            );
            let moves =
                Vec::from_iter(answer["moves"].as_array().unwrap().iter().map(ToString::to_string));
            text += &format!(
                "{}\n{}{}",
                answer["count"],
                moves.join(" "),
                if moves.is_empty() { "" } else { "\n" }
            );
        }
        assert!(text == run("text").out, "{table}");
    }
}

#[test]
fn a_board_and_a_blank_line_are_answered_while_the_input_is_open() {
    let folder = Folder::empty();
    let mut child =
        folder.command("solver").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    // The long stretch in the middle starts the other threads.
    for (end, count) in [("\n", 1), ("\r", 1), ("\n", 4000), ("\r\n", 1), ("\n", 1)] {
        input
            .write_all((format!("BBBBBBBB{end}").repeat(8) + end).repeat(count).as_bytes())
            .unwrap();
        (0..count).for_each(|_| assert_eq!(answers.next().unwrap().unwrap(), "0"));
    }
    drop(input);
    assert!(child.wait().unwrap().success() && answers.next().is_none());
}

#[test]
fn several_files_are_numbered_through() {
    let folder = Folder::new();
    folder.write("a", "Say \"hi\" \x1b[2J\n000/000/000");
    folder.write("b", "");
    let ran = folder
        .run("solver -t clocks --format jsonl a - b", "000/000/000")
        .fails(0, "b:1:1: data set 3: the input holds no data set");
    let shown: Vec<_> = ran
        .json()
        .iter()
        .map(|answer| json!([answer["index"], answer["file"], answer["label"], answer["status"]]))
        .collect();
    assert_eq!(
        json!(shown),
        json!([
            [1, "a", "Say \"hi\" \x1b[2J", "solved"],
            [2, "<stdin>", null, "solved"],
            [3, "b", null, "nonsens"]
        ])
    );
    assert!(
        folder
            .run("solver -t clocks a missing", "")
            .fails(2, "missing: cannot read")
            .out
            .is_empty()
    );
}

#[test]
fn a_bad_data_set_names_the_flag_that_would_read_it() {
    let folder = Folder::new();
    for (text, advice) in [
        ("000/000/000", "'/' is not 0, 1, 2 or 3 (--lenient would read this data set)"),
        ("Title", "(--lenient would take this line for a count or a label)"),
        ("3x3:d074191345d1644c17058,ff8", "a Flip game ID; try --input-format flip"),
    ] {
        let ran = folder.run("solver -t clocks --strict --format jsonl", text).fails(0, advice);
        assert!(ran.json()[0]["error"].as_str().unwrap().ends_with(advice));
    }
}

#[test]
fn must_solve_answers_everything_and_then_fails() {
    let folder = Folder::new();
    let line = "solver -t lights-out --symbols .# --must-solve";
    let good = "...../...../...../...../.....\n";
    assert_eq!(folder.run(line, good).ok().out, "0\n");
    assert_eq!(
        folder.run(line, good.replacen('.', "#", 1) + good).fails(1, "0 NONSENS, 1 IMPOSSIBLE").out,
        "IMPOSSIBLE\n0\n"
    );
    assert_eq!(folder.run(line, "").fails(1, "1 NONSENS, 0 IMPOSSIBLE").out, "NONSENS\n");
}

#[test]
fn bad_flags_are_usage_errors() {
    let cases = [
        ("--symbols abc", "needs 2 symbols"),
        ("--symbols aa", "stands for two colours"),
        ("--threads 0", "--threads"),
        ("--time-limit nan", "seconds above 0"),
        ("--time-limit -1", "seconds above 0"),
        ("--strict --lenient", "cannot be used with"),
        ("-t pio info", "solver"),
        ("--input-format flip", "the goal of Flip is all 0"),
        ("generate -n 1 --moves 5..2", "the range is empty"),
    ];
    for (flags, cause) in cases {
        Folder::empty().run(&format!("solver {flags}"), "").fails(2, cause);
    }
}

#[test]
fn every_command_has_help_with_examples_and_a_version() {
    let folder = Folder::empty();
    let subcommands = ["generate", "check", "explain", "info", "verify", "completions"]
        .map(|name| format!("solver {name}"));
    for command in subcommands.iter().map(String::as_str).chain(["solver", "pio", "build-tables"]) {
        assert!(
            folder.run(&format!("{command} --help"), "").ok().out.contains("Example"),
            "{command}"
        );
        assert!(
            folder
                .run(&format!("{command} --version"), "")
                .ok()
                .out
                .contains(env!("CARGO_PKG_VERSION"))
        );
    }
    assert!(folder.run("solver completions bash -t pio", "").ok().out.contains("--depths"));
}
