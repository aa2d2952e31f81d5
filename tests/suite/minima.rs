//! Every answer is a true minimum, by breadth-first search and by independent elimination.

use pionki::{Outcome, Progress, Solver};
use pionki_base::backend::Backend;
use pionki_base::rng::Rng;
use pionki_tests::game::{Board, Game, Goal, Moves};
use pionki_tests::gf2::Echelon;
use pionki_tests::properties::{on, table_of, without_fast_paths};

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
fn solve_every_way(game: &Game, boards: &[Board]) -> Vec<Option<Vec<usize>>> {
    let table = table_of(game);
    table.verify(&Progress::default()).unwrap();
    let answers = solve_all(&table.with_switches(on(Backend::fastest())), boards);
    for switches in Backend::all().into_iter().rev().skip(1).map(on).chain([without_fast_paths()]) {
        assert!(
            solve_all(&table.with_switches(switches), boards) == answers,
            "{switches:?} {game:?}"
        );
    }
    answers
}

fn against_breadth_first_search(colours: usize, most_squares: usize, games: usize) {
    let mut rng = Rng::new(colours as u64, 0);
    for _ in 0..games {
        let game =
            any_game(colours, 1 + rng.below(2 * most_squares).min(most_squares - 1), &mut rng);
        let simulator = game.simulator();
        let boards = every_board(&game);
        let mut solver = Solver::new(&table_of(&game));
        let distances = simulator.distances();
        for (board, answer) in boards.iter().zip(solve_every_way(&game, &boards)) {
            assert_eq!(
                answer.as_ref().map(Vec::len),
                distances.get(board).copied(),
                "{game:?} {board:?}"
            );
            let goal = |colour: Option<u8>| {
                &simulator.goals[usize::from(colour.unwrap_or(0)) % simulator.goals.len()]
            };
            match solver.solve(board).unwrap() {
                Outcome::Impossible(proofs) => {
                    assert!(
                        answer.is_none()
                            && proofs.iter().map(|proof| goal(proof.colour())).eq(&simulator.goals)
                    );
                    for proof in proofs {
                        assert!(
                            simulator.is_proof(proof.weights(), board, goal(proof.colour())),
                            "{game:?} {board:?}"
                        );
                    }
                }
                Outcome::Minimal(solution) => {
                    assert_eq!(Some(solution.moves()), answer.as_deref());
                    assert_eq!(simulator.play(board, solution.moves()), *goal(solution.colour()));
                }
                unproved => panic!("{unproved:?}"),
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
        assert_eq!(answer.as_ref().map(Vec::len), echelon.minimum(board), "{game:?}");
        assert!(answer.is_none_or(|moves| simulator.solves(board, &moves)));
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
        let game = Game::new(side, side, "plus");
        let board = vec![1; side * side];
        let moves = solve_all(&table_of(&game), std::slice::from_ref(&board)).remove(0).unwrap();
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

#[test]
fn long_batches_of_larger_boards_get_the_same_answers_by_every_path() {
    let mut rng = Rng::new(78, 0);
    let grids = [
        (2, 9, 9),
        (2, 10, 10),
        (2, 11, 11),
        (2, 17, 17),
        (2, 14, 14),
        (3, 5, 5),
        (3, 4, 9),
        (4, 3, 3),
        (5, 4, 4),
        (16, 2, 2),
    ];
    let grids =
        grids.map(|(colours, rows, cols)| Game::new(rows, cols, "plus").with_colours(colours));
    let uniform =
        grids.clone().map(|game| Game { goal: pionki_tests::game::Goal::Uniform, ..game });
    let random = Vec::from_iter(
        [(2, 90), (2, 200), (3, 30), (5, 12), (6, 20)]
            .repeat(6)
            .into_iter()
            .map(|(colours, squares)| any_game(colours, squares, &mut rng)),
    );
    for game in grids
        .into_iter()
        .chain(uniform)
        .chain(random)
        .filter(|game| table_of(game).search_seconds() < 1e-4)
    {
        let simulator = game.simulator();
        let mut boards = any_boards(&game, 30, 1);
        boards.extend((0..170).map(|_| solvable_board(&simulator, &mut rng)));
        let answers = solve_every_way(&game, &boards);
        assert!(
            boards
                .iter()
                .zip(answers)
                .skip(30)
                .all(|(board, moves)| simulator.solves(board, &moves.unwrap()))
        );
    }
}
