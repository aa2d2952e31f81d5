//! What must hold for any bytes at all. The fuzzers and the seeded tests both call these.

use std::io::Read;
use std::sync::LazyLock;
use std::time::Duration;

use pionki::internal::{
    AnswerReader, Backend, Batch, Buffer, Claim, Effects, Engine, FlipReader, Format, GameId,
    Grammar, Printer, Progress, Reader, Rng, Solutions, TableFile, TextReader, summary, verify,
};

use crate::game::{Board, Game, Goal};
use crate::plain_reader;

pub fn table_of(game: &Game) -> Vec<u8> {
    pionki_build_tables::build(&game.definition()).unwrap()
}

pub fn engine_of(game: &Game) -> Engine {
    Engine::new(TableFile::from_bytes(&table_of(game)).unwrap())
}

/// Shapes that stress the reader in different ways.
pub static READING_GAMES: LazyLock<Vec<(Game, Engine)>> = LazyLock::new(|| {
    let plus = |rows, cols| Game::new(rows, cols, "plus");
    let games = [
        Game::pio(),
        plus(3, 3),
        plus(1, 2),
        plus(2, 1),
        plus(5, 5),
        plus(9, 9),
        Game { holes: vec![2], ..plus(2, 2) },
        Game { holes: vec![1], ..plus(2, 3).with_colours(12) },
        Game { symbols: vec!['.', '#'], ..plus(2, 4) },
        Game { symbols: vec!['○', 'x'], goal: Goal::Uniform, ..plus(2, 2) },
    ];
    games.into_iter().map(|game| (game.clone(), engine_of(&game))).collect()
});

#[derive(Debug, PartialEq)]
pub struct DataSet {
    pub line: u64,
    pub label: String,
    /// The board, or the place and cause of the fault.
    pub board: Result<Board, String>,
}

/// Feeds a reader pieces of these sizes in turn.
pub fn read_with(
    engine: &Engine,
    grammar: &Grammar,
    reader: &mut dyn Reader,
    mut bytes: &[u8],
    sizes: &[usize],
) -> Vec<DataSet> {
    let mut batch = Batch::default();
    for &size in sizes.iter().cycle() {
        let Some(piece) =
            bytes.split_off(..size.min(bytes.len())).filter(|piece| !piece.is_empty())
        else {
            break;
        };
        reader.feed(piece, &mut batch);
    }
    reader.finish(&mut batch).unwrap();
    let (mut boards, mut sets) = (batch.boards.chunks(engine.board.words()), Vec::new());
    for (entry, offset) in
        batch.entries.iter().flat_map(|entry| (0..entry.count).map(move |offset| (entry, offset)))
    {
        let board = match &entry.fault {
            Some(fault) => {
                Err(format!("{}:{}: {}", fault.line, fault.column, fault.describe(grammar)))
            }
            None => Ok(engine.board.unpack(boards.next().unwrap())),
        };
        let set = batch.data_set(entry, 1, offset);
        sets.push(DataSet { line: set.line, label: set.label.to_owned(), board });
    }
    assert!(boards.next().is_none());
    sets
}

/// Reads text in every way there is, and checks that they all agree.
pub fn read_text(engine: &Engine, lenient: bool, bytes: &[u8]) -> Vec<DataSet> {
    let puzzle = engine.puzzle();
    let grammar = Grammar::new(puzzle, &puzzle.symbols, lenient);
    let read = |backend, sizes: &[usize]| {
        read_with(engine, &grammar, &mut TextReader::new(puzzle, &grammar, backend), bytes, sizes)
    };
    let careful = read(None, &[usize::MAX]);
    let cuts: [&[usize]; 3] = [&[usize::MAX], &[1], &[2, 200 + bytes.len() % 97, 61]];
    for (backend, sizes) in [Backend::fastest(), Backend::Portable]
        .into_iter()
        .flat_map(|backend| cuts.map(|sizes| (backend, sizes)))
    {
        assert_eq!(
            read(Some(backend), sizes),
            careful,
            "{backend:?} in pieces of {sizes:?}: {:?}",
            bytes.escape_ascii().to_string()
        );
    }
    careful
}

/// The first byte chooses the puzzle.
pub fn boards(data: &[u8]) {
    let Some((&choice, bytes)) = data.split_first() else { return };
    let (game, engine) = &READING_GAMES[usize::from(choice) % READING_GAMES.len()];
    let outline = |sets: Vec<DataSet>| {
        sets.into_iter()
            .map(|set| (set.line, set.board.ok()))
            .collect::<Vec<(u64, Option<Board>)>>()
    };
    let (strict, lenient) =
        (outline(read_text(engine, false, bytes)), outline(read_text(engine, true, bytes)));
    assert_eq!(strict, plain_reader::read(game, bytes), "{:?}", bytes.escape_ascii().to_string());
    assert!(!lenient.is_empty());
    if strict.iter().all(|(_, board)| board.is_some()) {
        assert_eq!(lenient, strict, "{:?}", bytes.escape_ascii().to_string());
    }
}

struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let len = self.1.min(buffer.len());
        self.0.read(&mut buffer[..len])
    }
}

/// The answers are the same however the bytes arrive, and each starts on a later line.
pub fn answers(bytes: &[u8]) {
    let read = |size: usize, backend: Backend| {
        let (mut reader, mut answers) =
            (AnswerReader::new(Trickle(bytes, size), 64, backend), Vec::new());
        while let Some(answer) = reader.next_answer().unwrap() {
            let claim = match answer.claim {
                Claim::Nonsens => "NONSENS".to_owned(),
                Claim::Impossible => "IMPOSSIBLE".to_owned(),
                Claim::Moves { count, moves } => format!("{count} {moves:?}"),
                Claim::Malformed(cause) => cause,
            };
            answers.push((answer.line, claim));
        }
        answers
    };
    let whole = read(usize::MAX, Backend::fastest());
    assert!(whole.is_sorted_by(|a, b| a.0 < b.0));
    for (size, backend) in
        [(1, Backend::Portable), (usize::MAX, Backend::Portable), (77, Backend::fastest())]
    {
        assert_eq!(read(size, backend), whole, "{:?}", bytes.escape_ascii().to_string());
    }
}

/// A definition gives an error on one of its lines, or a table that is right.
pub fn definition(bytes: &[u8]) {
    // Large boards are valid but slow, and the tests cover them.
    let text = String::from_utf8_lossy(bytes);
    let keys = text.replace('\r', "\n").parse::<toml::Table>().unwrap_or_default();
    let size = |key: &str| keys.get(key).and_then(toml::Value::as_integer).unwrap_or(1);
    if (200..=16384).contains(&size("rows").saturating_mul(size("cols"))) {
        return;
    }
    match pionki_build_tables::build(&text) {
        Ok(table) => {
            assert!(exercise(TableFile::from_bytes(&table).unwrap()), "the table is wrong")
        }
        Err(error) => {
            let line: usize = error.to_string().split([' ', ',']).nth(1).unwrap().parse().unwrap();
            assert!((1..=bytes.split(|byte| b"\r\n".contains(byte)).count()).contains(&line));
        }
    }
}

/// Every line that is not blank gets one answer, and a board that is taken is the ID's grid.
pub fn flip(bytes: &[u8]) {
    let (_, engine) = &READING_GAMES[1];
    let grammar = Grammar::new(engine.puzzle(), "01", true);
    let read = |size: usize| {
        read_with(engine, &grammar, &mut FlipReader::new(engine.puzzle()), bytes, &[size])
    };
    let sets = read(usize::MAX);
    assert_eq!(read(3), sets);
    if let Ok(id) = GameId::parse(bytes) {
        let is_plus = (id.rows, id.cols) == (3, 3)
            && (0..9).all(|square| id.reach(square).eq(engine.puzzle().reach(square)));
        assert_eq!(
            (sets.len(), sets[0].board.clone().ok()),
            (1, is_plus.then(|| id.board().collect()))
        );
    }
}

/// Gives forged bytes the length and the checksum of a sound table.
pub fn repair(bytes: &mut [u8]) {
    if bytes.len() >= 24 {
        let len = bytes.len() as u64;
        bytes[12..16].fill(0);
        bytes[16..24].copy_from_slice(&len.to_le_bytes());
        let checksum = crc32fast::hash(bytes);
        bytes[12..16].copy_from_slice(&checksum.to_le_bytes());
    }
}

/// Whatever loads can be used without a crash, and whatever verifies gives solutions.
pub fn table(bytes: &[u8]) {
    let mut bytes = bytes.to_vec();
    repair(&mut bytes);
    if let Ok(table) = TableFile::from_bytes(&bytes) {
        exercise(table);
    }
}

/// Solves and prints some boards, and returns whether the table verifies.
fn exercise(table: TableFile) -> bool {
    let is_right = verify(&table, &Progress::default()).is_ok();
    let mut engine = Engine::new(table);
    engine.time_limit = (engine.cost() > 1e-4).then_some(Duration::from_millis(1));
    let (puzzle, mut rng) = (engine.puzzle(), Rng::new(0, 0));
    let (effects, goals, moves) =
        (Effects::new(puzzle), puzzle.goals(), puzzle.real_moves().collect::<Vec<usize>>());
    let mut boards = Vec::new();
    for count in 0..if engine.time_limit.is_some() { 2 } else { 34 } {
        let mut board = goals[0].clone();
        (0..count).for_each(|_| effects.press(&mut board, moves[rng.below(moves.len())]));
        boards.extend(board);
    }
    let scrambled = boards.len() / engine.board.words();
    let lit: Vec<u8> = (0..puzzle.squares())
        .map(|square| u8::from(square % 3 == 0 && !puzzle.is_hole(square)))
        .collect();
    boards.extend(engine.board.pack(&lit));

    let mut solved = Solutions::default();
    engine.solve(&boards, &mut solved);
    let grammar = Grammar::new(puzzle, &puzzle.symbols, true);
    let set = pionki::internal::DataSet { index: 1, line: 1, label: "" };
    for format in [Format::Text, Format::Counts, Format::Jsonl] {
        Printer::new(&engine, &grammar, format, None).answers(
            &boards,
            &mut solved,
            |_| set,
            &mut Buffer::default(),
        );
    }
    assert!(summary::solvable_boards(&engine).bits() > 0);
    let answers =
        boards.chunks(engine.board.words()).zip(solved.moves.chunks(engine.moves.words()));
    for ((board, moves), verdict) in
        answers.zip(&solved.verdicts).take(if is_right { scrambled } else { 0 })
    {
        let mut board = board.to_vec();
        engine.moves.repeated(moves).for_each(|slot| effects.press(&mut board, slot));
        assert_eq!(board, goals[verdict.goal().unwrap()]);
    }
    is_right
}
