//! The library, as its users call it.

use pionki::{ErrorKind, Table};
use pionki_tests::game::Game;
use pionki_tests::gf2::{self, Echelon};
use pionki_tests::properties::table_bytes;

use crate::harness::*;

#[test]
fn one_board_and_packed_boards_agree_with_elimination() {
    let game = Game::new(5, 5, "plus");
    let (table, boards) =
        (Table::open(root().join("data/lights-out.tbl")).unwrap(), any_boards(&game, 200, 90));
    assert_eq!(
        (table.name(), table.rows(), table.cols(), table.symbols()),
        ("lights-out", 5, 5, "01")
    );
    let packed = table
        .solve_packed(&boards.iter().flat_map(|board| gf2::bits_of(board)).collect::<Vec<u64>>())
        .unwrap();
    let echelon = Echelon::new(&game.simulator());
    for (board, packed) in boards.iter().zip(packed.iter()) {
        let moves = table.solve(board).unwrap().map(|solution| solution.moves().to_vec());
        assert_eq!(
            (moves.as_ref().map(Vec::len), packed.map(gf2::numbers)),
            (echelon.minimum(board), moves)
        );
    }
}

#[test]
fn misuse_is_an_error_of_the_right_kind() {
    let table = |game: Game| Table::from_bytes(&table_bytes(&game)).unwrap();
    let holed = table(Game { holes: vec![2], ..Game::new(9, 9, "plus") });
    for board in [&[0; 80][..], &[2; 81], &[1; 81]] {
        assert_eq!(holed.solve(board).unwrap_err().kind(), ErrorKind::Board);
    }
    for words in [&[0][..], &[2, 0], &[0, 1 << 17]] {
        assert_eq!(holed.solve_packed(words).unwrap_err().kind(), ErrorKind::Board);
    }
    assert_eq!(
        table(Game::new(2, 2, "plus").with_colours(3)).solve_packed(&[]).unwrap_err().kind(),
        ErrorKind::Board
    );
    assert_eq!(
        table(Game::new(79, 79, "plus")).solve(&[0; 79 * 79]).unwrap_err().kind(),
        ErrorKind::Limit
    );
    assert_eq!(Table::open("no such file").unwrap_err().kind(), ErrorKind::Io);
    assert_eq!(Table::from_bytes(b"x").unwrap_err().kind(), ErrorKind::Table);
}

#[test]
fn a_table_can_be_shared_among_threads() {
    let table = Table::pio();
    let colour = std::thread::scope(|scope| {
        scope.spawn(|| table.solve(&[1; 64]).unwrap().unwrap().colour()).join().unwrap()
    });
    assert_eq!(colour, Some(1));
}
