//! Each stage of the pipeline alone, on every backend: `cargo bench -p pionki-bench`.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use pionki_base::backend::Backend;
use pionki_base::rng::Rng;
use pionki_core::text::{
    AnswerWriter, Batch, Block, BoardWriter, Buffer, Format, InputFormat, Notation, Reader,
};
use pionki_core::{Solver, Table};
use pionki_tests::game::{Board, Game};
use pionki_tests::gf2::Echelon;
use pionki_tests::properties::{on, table_of};

const BOARDS: usize = 512;

fn stages(criterion: &mut Criterion) {
    let games = [
        ("pio", Game::pio()),
        ("5x5", Game::new(5, 5, "plus")),
        ("5x5-three-colours", Game::new(5, 5, "plus").with_colours(3)),
        ("19x19", Game::new(19, 19, "plus")),
    ];
    for (name, game) in games {
        let simulator = game.simulator();
        let mut rng = Rng::new(1, 0);
        let scramble = |_| {
            let moves: Vec<usize> =
                (0..3 * game.squares()).map(|_| 1 + rng.below(game.squares())).collect();
            simulator.unplay(&simulator.goals[0], &moves)
        };
        let boards: Vec<Board> = (0..BOARDS).map(scramble).collect();
        for backend in Backend::all() {
            one_puzzle(criterion, &format!("{name}/{}", backend.name()), &game, backend, &boards);
        }
    }
}

fn one_puzzle(
    criterion: &mut Criterion,
    name: &str,
    game: &Game,
    backend: Backend,
    boards: &[Board],
) {
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(BOARDS as u64));
    let table = table_of(game).with_switches(on(backend));
    let text = game.text(boards);
    let notation = Notation::new(table.puzzle()).lenient(false).with_switches(on(backend));
    let mut reader = Reader::new(&notation, InputFormat::Text).unwrap();
    let mut batch = Batch::default();
    group.bench_function("read", |timer| {
        timer.iter(|| reader.feed(text.as_bytes(), &mut batch).unwrap().is_empty())
    });
    let read = reader.feed(text.as_bytes(), &mut batch).unwrap();
    assert!(read.iter().map(|(_, board)| board.unwrap()).eq(boards.iter().cloned()));

    // The boards that were read by template, which are nearly all.
    let good = read.blocks(usize::MAX).filter_map(|block| match block {
        Block::Boards(boards, sets) => Some((boards, sets)),
        Block::Bad(..) => None,
    });
    let (boards, sets) = good.max_by_key(|(boards, _)| boards.len()).unwrap();
    group.throughput(Throughput::Elements(boards.len() as u64));
    let mut solver = Solver::new(&table);
    let simulator = game.simulator();
    group.bench_function("solve", |timer| timer.iter(|| solver.solve_boards(boards).is_ok()));
    let answers = solver.solve_boards(boards).unwrap();
    let echelon = (game.colours() == 2).then(|| Echelon::new(&simulator));
    for (index, board) in boards.iter().enumerate() {
        let moves = answers.outcome(index).solution().unwrap().moves().to_vec();
        assert!(simulator.solves(&board, &moves));
        assert!(
            echelon.as_ref().is_none_or(|echelon| echelon.minimum(&board) == Some(moves.len()))
        );
    }

    let mut out = Buffer::default();
    for format in [Format::Text, Format::Counts, Format::Jsonl] {
        let writer = AnswerWriter::new(&notation, format);
        group.bench_function(format!("write-{format:?}").to_lowercase(), |timer| {
            timer.iter(|| {
                out.clear();
                writer.answers(&answers, sets, &mut out);
            })
        });
    }
    let writer = BoardWriter::new(&notation);
    group.bench_function("write-boards", |timer| {
        timer.iter(|| {
            out.clear();
            writer.write(boards, &mut out);
        })
    });
}

fn tables(criterion: &mut Criterion) {
    for (name, game) in [
        ("pio", Game::pio()),
        ("64x64", Game::new(64, 64, "plus")),
        ("16x16-six-colours", Game::new(16, 16, "plus").with_colours(6)),
    ] {
        let definition = game.definition();
        let bytes = table_of(&game).to_bytes();
        criterion.bench_function(&format!("{name}/build"), |timer| {
            timer.iter(|| pionki_tests::properties::built(&definition))
        });
        criterion.bench_function(&format!("{name}/load"), |timer| {
            timer.iter(|| Table::from_bytes(&bytes))
        });
    }
}

criterion_group!(benches, stages, tables);
criterion_main!(benches);
