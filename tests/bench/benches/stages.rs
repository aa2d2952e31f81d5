//! Each stage of the pipeline alone, on both backends: `cargo bench -p pionki-bench`.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use pionki::internal::{
    Backend, Batch, BoardPrinter, Buffer, Engine, Format, Grammar, Printer, Reader, Rng, Solutions,
    TableFile, TextReader,
};
use pionki_tests::game::{Board, Game};
use pionki_tests::gf2::Echelon;
use pionki_tests::properties::engine_of;

const BOARDS: usize = 512;

fn stages(criterion: &mut Criterion) {
    let games = [
        ("pio", Game::pio()),
        ("5x5", Game::new(5, 5, "plus")),
        ("5x5-three-colours", Game::new(5, 5, "plus").with_colours(3)),
        ("19x19", Game::new(19, 19, "plus")),
    ];
    for (name, game) in games {
        let (simulator, mut rng) = (game.simulator(), Rng::new(1, 0));
        let scramble = |_| {
            let moves: Vec<usize> =
                (0..3 * game.squares()).map(|_| 1 + rng.below(game.squares())).collect();
            simulator.unplay(&simulator.goals[0], &moves)
        };
        let boards: Vec<Board> = (0..BOARDS).map(scramble).collect();
        for (backend_name, backend) in
            [("fastest", Backend::fastest()), ("portable", Backend::Portable)]
        {
            let mut engine = engine_of(&game);
            engine.backend = backend;
            one_puzzle(criterion, &format!("{name}/{backend_name}"), &game, &engine, &boards);
        }
    }
}

fn one_puzzle(
    criterion: &mut Criterion,
    name: &str,
    game: &Game,
    engine: &Engine,
    boards: &[Board],
) {
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(BOARDS as u64));
    let (puzzle, text) = (engine.puzzle(), game.text(boards));
    let grammar = Grammar::new(puzzle, &puzzle.symbols, false);
    let (mut reader, mut batch) =
        (TextReader::new(puzzle, &grammar, Some(engine.backend)), Batch::default());
    let mut read = |batch: &mut Batch| {
        batch.clear();
        reader.feed(text.as_bytes(), batch);
    };
    read(&mut batch);
    assert_eq!(
        batch.boards,
        boards.iter().flat_map(|board| engine.board.pack(board)).collect::<Vec<u64>>()
    );
    group.bench_function("read", |timer| timer.iter(|| read(&mut batch)));

    let (mut solved, simulator) = (Solutions::default(), game.simulator());
    engine.solve(&batch.boards, &mut solved);
    let echelon = (game.colours() == 2).then(|| Echelon::new(&simulator));
    for (board, moves) in boards.iter().zip(solved.moves.chunks(engine.moves.words())) {
        let moves: Vec<usize> = engine.moves.repeated(moves).map(|slot| slot + 1).collect();
        assert!(simulator.solves(board, &moves));
        assert!(echelon.as_ref().is_none_or(|echelon| echelon.minimum(board) == Some(moves.len())));
    }
    group.bench_function("solve", |timer| timer.iter(|| engine.solve(&batch.boards, &mut solved)));

    let (mut out, set) = (Buffer::default(), batch.data_set(&batch.entries[0], 1, 0));
    for format in [Format::Text, Format::Counts, Format::Jsonl] {
        let printer = Printer::new(engine, &grammar, format, None);
        group.bench_function(format!("write-{format:?}").to_lowercase(), |timer| {
            timer.iter(|| {
                out.clear();
                printer.answers(&batch.boards, &mut solved, |_| set, &mut out);
            })
        });
    }
    let printer = BoardPrinter::new(puzzle, &puzzle.symbols);
    group.bench_function("write-boards", |timer| {
        timer.iter(|| {
            out.clear();
            printer.write(&batch.boards, &mut out);
        })
    });
}

fn tables(criterion: &mut Criterion) {
    for (name, game) in [
        ("pio", Game::pio()),
        ("64x64", Game::new(64, 64, "plus")),
        ("16x16-six-colours", Game::new(16, 16, "plus").with_colours(6)),
    ] {
        let (definition, bytes) = (game.definition(), engine_of(&game).table.to_bytes());
        criterion.bench_function(&format!("{name}/build"), |timer| {
            timer.iter(|| pionki_build_tables::build(&definition))
        });
        criterion.bench_function(&format!("{name}/load"), |timer| {
            timer.iter(|| TableFile::from_bytes(&bytes).map(Engine::new))
        });
    }
}

criterion_group!(benches, stages, tables);
criterion_main!(benches);
