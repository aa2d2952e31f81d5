//! The definitions in data/examples, and the depths of large puzzles, against published figures.

use num_bigint::BigUint;
use pionki::{GenerateError, Generator, Outcome, Pack, Progress, Puzzle, Rule, Solver, Table};
use pionki_base::rng::Rng;

use crate::harness::*;

fn table(definition: &str) -> Table {
    Table::from_bytes(&built(definition)).unwrap()
}

fn example(name: &str) -> String {
    std::fs::read_to_string(root().join(format!("data/examples/{name}.toml"))).unwrap()
}

fn depths(table: &Table) -> Vec<u64> {
    table
        .depths(&Progress::default())
        .unwrap()
        .iter()
        .map(|boards| boards.try_into().unwrap())
        .collect()
}

fn count(table: &Table, board: &[u8]) -> Option<usize> {
    shortest(table, board).map(|solution| solution.count())
}

/// D. Pelletier, "Merlin's Magic Square", American Mathematical Monthly 94 (1987).
#[test]
fn every_board_of_merlin_has_exactly_one_solution() {
    let summary = table(&example("merlin")).summary();
    assert_eq!((summary.solvable_boards, summary.nullity), (512u32.into(), Some(0)));
}

/// OEIS A079876, which ends 2,985,984 boards short of its own total.
#[test]
fn the_cube_has_the_published_depths_and_one_more() {
    let published = [
        1,
        54,
        1431,
        24804,
        316251,
        3162510,
        25827165,
        177100560,
        1040446486,
        5317168916,
        23913642226,
        95457369144,
        339930538185,
        1080757481134,
        3053070032511,
        7576816216796,
        16233040500987,
        29396466092822,
        44029343202869,
        53442675203992,
        51578158468634,
        38836356522788,
        22350616115974,
        9607958387296,
        3013785631536,
        680837208384,
        113169453024,
        14576836608,
        1391192064,
        89579520,
    ];
    let cube = table(&example("cube"));
    assert_eq!(
        depths(&cube),
        [&published[..], &[(1 << 48) - published.iter().sum::<u64>()]].concat()
    );
    let hardest = Generator::hardest(&cube, 1, &Progress::default()).unwrap();
    assert!(hardest.take(20).all(|board| count(&cube, &board.unwrap()) == Some(30)));
}

/// C. Pickover, "Alien Tiles Reader Comments": 14 clicks turn all red to all blue, and one blue
/// tile can be made in the middle.
#[test]
fn alien_tiles_turns_from_red_to_blue_in_14_clicks() {
    let tiles = table(&example("alien-tiles"));
    let mut one_blue = [0; 49];
    one_blue[24] = 2;
    assert_eq!((count(&tiles, &[2; 49]), count(&tiles, &one_blue).is_some()), (Some(14), true));
}

/// J. Scherphuis, "Orbix", game type 1.
#[test]
fn orbix_has_the_published_depths() {
    assert_eq!(
        depths(&table(&example("orbix"))),
        [1, 12, 66, 220, 495, 792, 924, 792, 495, 220, 66, 12, 1]
    );
}

/// The project ExponentialIdle-ArrowPuzzle, by vang1ong7ang: the 37 arrows' matrix has rank 33.
#[test]
fn the_hexagon_of_arrows_has_rank_33() {
    let arrows = table(&example("arrows").replace("123456", "12"));
    assert_eq!((arrows.puzzle().moves().count(), arrows.summary().rank), (37, Some(33)));
}

/// T. Rokicki, on Rubik's Clock at cube20.org: 12^14 positions, of which 330 need one move
/// and 51,651 need two.
#[test]
fn rubiks_clock_has_the_published_positions() {
    let clock = table(&example("rubiks-clock"));
    assert_eq!(clock.summary().solvable_boards, BigUint::from(12u8).pow(14));
    let turned = |board: &Vec<u8>, number: usize, steps: usize| {
        let mut board = board.clone();
        clock.puzzle().apply(&mut board, &vec![number; steps]).unwrap();
        board
    };
    let mut seen = std::collections::BTreeSet::from([vec![0; 14]]);
    for within in [1 + 330, 1 + 330 + 51651] {
        for board in seen.clone() {
            seen.extend((0..330).map(|turn| turned(&board, 1 + turn / 11, 1 + turn % 11)));
        }
        assert_eq!(seen.len(), within);
    }
    let board = turned(&turned(&vec![0; 14], 1, 5), 20, 2);
    assert_eq!(count(&clock, &board), Some(2));
    // No position needs more than 12, and hardly one in 100,000 fewer than 6.
    let scramble = pionki::Generator::new(&clock, 1).next().unwrap().unwrap();
    assert!(!clock.is_past_search_limit() && (6..=12).contains(&count(&clock, &scramble).unwrap()));
}

/// OEIS A079875.
#[test]
fn lights_out_2000_has_the_published_depths() {
    let published = [
        1, 25, 325, 2900, 19850, 110630, 520948, 2125078, 7644164, 24561916, 71147752, 186876765,
        446015084, 964537892, 1872111656, 3203446007, 4709112417, 5767439109, 5710406148,
        4433675458, 2590026921, 1073252214, 279734731, 36143633, 2147985,
    ];
    let table = Table::open(root().join("data/lights-out-2000.tbl")).unwrap();
    assert_eq!(depths(&table), published);
    let hardest = Generator::hardest(&table, 1, &Progress::default()).unwrap();
    assert!(hardest.take(50).all(|board| count(&table, &board.unwrap()) == Some(24)));
}

/// W. Boyles, "Most Clicks Problem in Lights Out".
#[test]
fn the_hardest_boards_of_large_grids_need_the_published_moves() {
    for (side, most) in [(4, 7), (5, 15), (17, 199), (41, 1191)] {
        let table = table(&format!("rows = {side}\ncols = {side}\nrule = 'plus'"));
        let depths = table.depths(&Progress::default()).unwrap();
        assert_eq!(
            (depths.len() - 1, depths.iter().sum()),
            (most, table.summary().solvable_boards)
        );
        let hardest = Generator::hardest(&table, 1, &Progress::default()).unwrap();
        assert!(hardest.take(3).all(|board| count(&table, &board.unwrap()) == Some(most)));
    }
}

/// OEIS A054247 counts the 0-1 squares up to rotation and reflection, and every 3x3 board can be
/// solved.
#[test]
fn distinct_boards_are_as_many_as_the_published_patterns() {
    let alone = Puzzle::builder(3, 3).rule(Rule::Hex).build().unwrap();
    let found = |table: &Table| match Generator::new(table, 1)
        .into_pack(Pack::new(999).distinct(true), &Progress::default())
    {
        Err(GenerateError::TooFew { found, are_all: true, .. }) => found,
        _ => panic!(),
    };
    assert_eq!(found(&table("rows = 3\ncols = 3\nrule = 'plus'")), 102 - 1);
    // A locked corner leaves one reflection, which keeps 2^5 of the 2^8 boards that can be solved.
    assert_eq!(
        found(&table("rows = 3\ncols = 3\nrule = 'plus'\nlocked = [1]")),
        (256 + 32) / 2 - 1
    );
    // A hexagon is a middle, and a ring that can be turned and turned over.
    let hexagon = pionki_build_tables::table_with_every_aid(&alone);
    let mut orbits = std::collections::BTreeSet::new();
    for board in Generator::new(&hexagon, 1).take(2000).map(Result::unwrap) {
        let ring = [0, 1, 5, 8, 7, 3].map(|square| board[square]);
        orbits.insert((
            board[4],
            (0..12)
                .map(|way| {
                    [0, 1, 2, 3, 4, 5].map(|at| ring[if way < 6 { way + at } else { way - at } % 6])
                })
                .min(),
        ));
    }
    assert_eq!(found(&hexagon), orbits.len() as u64 - 1);
}

#[test]
fn a_large_priced_kernel_gives_what_copies_of_moves_do() {
    // A step back at the cost of one forward is a second move that undoes the first.
    let mut rng = Rng::new(9, 0);
    let matrix: Vec<Vec<i64>> =
        (0..22).map(|_| (0..14).map(|_| rng.below(3) as i64).collect()).collect();
    let back = matrix.iter().map(|row| row.iter().map(|steps| -steps).collect());
    let definition = |matrix: &[Vec<i64>], turns| {
        table(&format!(
            "rows = 1\ncols = 14\nsymbols = '012'\nmatrix = {matrix:?}\nturns = '{turns}'"
        ))
    };
    let both = definition(&matrix, "both");
    let copies = definition(&Vec::from_iter(matrix.iter().cloned().chain(back)), "forward");
    let progress = Progress::default();
    for board in
        Generator::with_moves(&both, 1, 1..=5, &progress).unwrap().take(10).map(Result::unwrap)
    {
        let Outcome::Minimal(solution) = Solver::new(&both).solve(&board).unwrap() else {
            panic!()
        };
        assert!(
            (1..=5).contains(&solution.count()) && count(&copies, &board) == Some(solution.count())
        );
    }
}
