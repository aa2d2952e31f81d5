//! `solver generate`.

use std::collections::{BTreeMap, BTreeSet};

use pionki_base::rng::Rng;
use pionki_tests::game::{Board, Game};
use pionki_tests::gf2::Echelon;
use pionki_tests::plain_reader;

use crate::harness::*;

fn generate(folder: &Folder, game: &Game, flags: &str) -> Vec<Board> {
    let text = folder.run(&format!("solver generate -t game.tbl --seed 5 {flags}"), "").ok().bytes;
    plain_reader::read(game, &text).0.into_iter().map(|(_, board)| board.unwrap()).collect()
}

#[test]
fn every_solvable_board_comes_equally_often_and_difficulties_are_true() {
    let mut rng = Rng::new(70, 0);
    for (colours, squares) in [(2, 7), (2, 6), (3, 4), (4, 3), (6, 2)].repeat(6) {
        let game = any_game(colours, squares, &mut rng);
        let folder = Folder::with(&game);
        let distances = game.simulator().distances();
        let mut seen: BTreeMap<Board, usize> = BTreeMap::new();
        for board in generate(&folder, &game, &format!("-n {}", 400 * distances.len())) {
            *seen.entry(board).or_default() += 1;
        }
        // Five standard deviations.
        assert!(
            seen.keys().eq(distances.keys())
                && seen.values().all(|count| (300..=500).contains(count)),
            "{game:?}"
        );

        let most = *distances.values().max().unwrap();
        for wanted in [most / 2, most] {
            assert!(
                generate(&folder, &game, &format!("-n 5 --moves {wanted}"))
                    .iter()
                    .all(|board| distances[board] == wanted),
                "{game:?}"
            );
        }
    }
}

#[test]
fn every_pio_difficulty_and_the_hardest_of_lights_out() {
    let cases = (0..=48)
        .map(|moves| (Game::pio(), moves))
        .chain([(Game::new(5, 5, "plus"), 15), (Game::new(11, 11, "plus"), 50)]);
    for (game, moves) in cases {
        let boards = generate(&Folder::with(&game), &game, &format!("-n 20 --moves {moves}"));
        let echelon = Echelon::new(&game.simulator());
        assert!(boards.iter().all(|board| echelon.minimum(board) == Some(moves)));
        assert!(
            boards.iter().collect::<BTreeSet<_>>().len() >= if moves == 0 { 2 } else { 14 },
            "{moves}"
        );
    }
}

#[test]
fn a_range_covers_what_can_be_reached() {
    let game = Game::new(5, 5, "plus");
    let boards = generate(&Folder::with(&game), &game, "-n 100 --moves 12..99");
    let echelon = Echelon::new(&game.simulator());
    assert!(
        boards
            .iter()
            .map(|board| echelon.minimum(board).unwrap())
            .collect::<BTreeSet<_>>()
            .into_iter()
            .eq(12..=15)
    );
}

#[test]
fn a_refusal_says_whether_the_difficulty_exists() {
    let refusal = |game: Game, moves: usize, cause: &str| {
        let ran = Folder::with(&game)
            .run(&format!("solver generate -t game.tbl -n 1 --seed 1 --moves {moves}"), "");
        assert!(ran.fails(2, cause).out.is_empty());
    };
    refusal(Game::pio(), 49, "cannot be reached: no board of puzzle needs more than 48");
    // Both from W. Boyles, Most Clicks Problem in Lights Out.
    refusal(Game::new(5, 5, "plus"), 16, "needs more than 15");
    refusal(Game::new(4, 4, "plus"), 8, "needs more than 7");
    refusal(Game::new(19, 19, "plus"), 175, "not found with bounded effort");
}

#[test]
fn formats_counts_and_seeds_fit_together() {
    let folder = Folder::new();
    let run = |flags: &str| folder.run(&format!("solver generate -t lights-out {flags}"), "").ok();
    let text = run("-n 9000 --seed 3").out;
    assert!(text.starts_with(&run("-n 10 --seed 3").out) && run("-n 0 --seed 3").out.is_empty());
    assert_eq!(run("-n 9000 --seed 3 --symbols ○●").out, text.replace('0', "○").replace('1', "●"));
    let from_packed = folder
        .run(
            "solver -t lights-out --input-format packed",
            run("-n 9000 --seed 3 --format packed").bytes,
        )
        .ok();
    assert!(from_packed.out == folder.run("solver -t lights-out --must-solve", text).ok().out);

    folder.run("build-tables --size 4x4 --rule plus --goal uniform -o two-goals.tbl", "").ok();
    let two_goals = |count: usize| {
        folder.run(&format!("solver generate -t two-goals.tbl -n {count} --seed 3"), "").ok().out
    };
    assert!(two_goals(100).starts_with(&two_goals(31)));

    let unseeded = run("-n 5");
    assert_eq!(
        run(&format!("-n 5 --seed {}", unseeded.err.split(' ').nth(1).unwrap())).out,
        unseeded.out
    );
}
