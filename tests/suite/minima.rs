//! Every answer is a true minimum, by breadth-first search and by independent elimination.

use pionki::internal::{Backend, Progress, Rng, Solutions, verify};
use pionki_tests::game::{Board, Game, Goal, Moves};
use pionki_tests::gf2::Echelon;
use pionki_tests::properties::engine_of;

use crate::harness::*;

fn every_board(game: &Game) -> Vec<Board> {
    (1..=game.squares()).fold(vec![Vec::new()], |boards, square| {
        let colours = if game.holes.contains(&square) { 1 } else { game.colours() };
        boards
            .iter()
            .flat_map(|board| (0..colours).map(|colour| [&board[..], &[colour]].concat()))
            .collect()
    })
}

/// Solves by every path there is, and checks that they agree.
fn solve_every_way(game: &Game, boards: &[Board]) -> Vec<Option<(usize, Vec<usize>)>> {
    let mut engine = engine_of(game);
    verify(&engine.table, &Progress::default()).unwrap();
    engine.backend = Backend::fastest();
    let answers = solve_all(&engine, boards);
    engine.backend = Backend::Portable;
    assert!(solve_all(&engine, boards) == answers, "the backends differ on {game:?}");
    assert!(
        solve_all(&engine.without_fast_path(), boards) == answers,
        "the fast path differs on {game:?}"
    );
    answers
}

fn against_breadth_first_search(colours: usize, most_squares: usize, games: usize) {
    let mut rng = Rng::new(colours as u64, 0);
    for _ in 0..games {
        let game =
            any_game(colours, 1 + rng.below(2 * most_squares).min(most_squares - 1), &mut rng);
        let (simulator, boards, engine) = (game.simulator(), every_board(&game), engine_of(&game));
        let distances = simulator.distances();
        for (board, answer) in boards.iter().zip(solve_every_way(&game, &boards)) {
            assert_eq!(
                answer.as_ref().map(|(_, moves)| moves.len()),
                distances.get(board).copied(),
                "{game:?} {board:?}"
            );
            let mut disproved = 0;
            engine.disprove(
                &engine.board.pack(board),
                &mut Solutions::default(),
                &mut |goal, weights| {
                    assert!(
                        simulator.is_proof(weights, board, &simulator.goals[goal]),
                        "{game:?} {board:?}"
                    );
                    disproved += 1;
                },
            );
            match answer {
                Some((goal, moves)) => {
                    assert_eq!(simulator.play(board, &moves), simulator.goals[goal])
                }
                None => assert_eq!(disproved, simulator.goals.len()),
            }
        }
    }
}

#[test]
fn every_board_of_random_two_colour_puzzles() {
    against_breadth_first_search(2, 12, 300);
}

#[test]
fn every_board_of_random_puzzles_with_prime_colours() {
    for (colours, squares) in [(3, 7), (5, 4), (13, 3)] {
        against_breadth_first_search(colours, squares, 50);
    }
}

#[test]
fn every_board_of_random_puzzles_with_composite_colours() {
    for (colours, squares) in [(4, 6), (6, 4), (8, 4), (9, 4), (12, 3), (15, 3), (16, 3)] {
        against_breadth_first_search(colours, squares, 40);
    }
}

fn against_elimination(game: &Game, count: usize, rng: &mut Rng) {
    let simulator = game.simulator();
    let echelon = Echelon::new(&simulator);
    let board = |at: usize| {
        if at % 4 == 3 { any_board(game, rng) } else { solvable_board(&simulator, rng) }
    };
    let boards: Vec<Board> = (0..count).map(board).collect();
    for (board, answer) in boards.iter().zip(solve_every_way(game, &boards)) {
        assert_eq!(
            answer.as_ref().map(|(_, moves)| moves.len()),
            echelon.minimum(board),
            "{game:?}"
        );
        assert!(
            answer
                .is_none_or(|(goal, moves)| simulator.play(board, &moves) == simulator.goals[goal])
        );
    }
}

#[test]
fn pio_and_its_relatives() {
    let mut rng = Rng::new(20, 0);
    against_elimination(&Game::pio(), 5000, &mut rng);
    for (rows, cols, rule) in [
        (5, 5, "plus"),
        (7, 7, "ring"),
        (4, 14, "plus"),
        (9, 9, "plus"),
        (19, 19, "plus"),
        (11, 11, "block"),
        (7, 9, "row-column"),
    ] {
        against_elimination(&Game::new(rows, cols, rule), 40, &mut rng);
        against_elimination(
            &Game { goal: Goal::Uniform, ..Game::new(rows, cols, rule) },
            40,
            &mut rng,
        );
    }
}

#[test]
fn sizes_around_word_boundaries() {
    let mut rng = Rng::new(21, 0);
    for squares in [8, 9, 31, 32, 33, 63, 64, 65, 127, 128, 129] {
        for (more, goal) in [-7, -1, 0, 1, 4, 7, 8, 9]
            .into_iter()
            .flat_map(|more| [(more, Goal::Uniform), (more, Goal::Colour(1))])
        {
            let lists = (0..squares as i32 + more)
                .map(|_| (1..=squares).filter(|_| rng.below(2) == 0).collect())
                .collect();
            against_elimination(
                &Game { moves: Moves::Listed(lists), goal, ..Game::new(1, squares, "") },
                67,
                &mut rng,
            );
        }
    }
}

#[test]
fn all_ones_minima_match_the_published_ones() {
    // OEIS A075464.
    let published = [
        1, 4, 5, 4, 15, 28, 33, 40, 25, 44, 55, 72, 105, 56, 117, 104, 147, 188, 141, 224, 245,
        276, 231, 270, 353, 356, 405, 416, 345, 376, 553, 428, 469, 520, 563, 600, 761, 772, 561,
        696, 891, 940, 953, 772, 1069, 1188, 971, 1096, 1165, 1220, 1317, 1256, 1487, 1400,
    ];
    for (side, expected) in (1..).zip(published) {
        let (game, board) = (Game::new(side, side, "plus"), vec![1; side * side]);
        let (_, moves) =
            solve_all(&engine_of(&game), std::slice::from_ref(&board)).remove(0).unwrap();
        assert_eq!(moves.len(), expected, "{side}x{side}");
        assert!(game.simulator().solves(&board, &moves));
    }
}

#[test]
fn four_colours_are_not_a_field() {
    let folder = Folder::with(&Game::new(3, 3, "row-column").with_colours(4));
    assert_eq!(folder.run("solver -t game.tbl --format counts", "231/233/222").ok().out, "8\n");
    assert!(
        folder
            .run("solver explain -t game.tbl", "231/233/222")
            .ok()
            .out
            .contains("has 16 solutions")
    );
}
