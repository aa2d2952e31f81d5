//! Reads boards, or a definition, in any form that the programs do.

use anyhow::{Context, Result, bail, ensure};
use pionki::text::{Advice, Batch, InputFormat, Notation, Reader};
use pionki::{Goal, Puzzle, PuzzleBuilder, Rule};
use serde_json::{Value, json};

use crate::scene::Scene;

/// The page keeps so many boards, or fewer that have so many squares.
const MAX_BOARDS: usize = 1000;
const MAX_SQUARES: usize = 1 << 20;
const MAX_REMARKS: usize = 5;
const PIECE_BYTES: usize = 1 << 14;

#[derive(Default)]
struct Found {
    scenes: Vec<Scene>,
    /// Why each bad data set is none.
    faults: Vec<String>,
    /// What the page has done that the text did not ask for.
    notes: Vec<String>,
    /// That of the first fault, or of what stopped the reader.
    advice: Option<Advice>,
}

impl Found {
    fn apart(mut self, is_apart: bool) -> Self {
        self.scenes.iter_mut().for_each(|scene| scene.is_apart = is_apart);
        self
    }
}

/// `format` is the name of an input format, or `definition`. Text is tried as boards of the `present`
/// puzzle, then as what it turns out to be, and then as boards of their own size. With no puzzle, it is JSON.
pub fn read(present: Option<Scene>, bytes: &[u8], format: &str, symbols: &str) -> Result<Value> {
    let Some(Scene { puzzle, is_apart, .. }) = present else {
        return report(match format {
            "definition" => without_board(Puzzle::from_json(str::from_utf8(bytes)?)?),
            _ => with_own_puzzles(&Puzzle::builder(0, 0), InputFormat::Records, bytes)?,
        });
    };
    let mut notation = Notation::new(&puzzle).lenient(true);
    if !symbols.is_empty() {
        notation = notation.with_symbols(symbols).context("the symbols")?;
    }
    let of_puzzle = |format| {
        take(Reader::new(&notation, format)?, Some(&puzzle), bytes)
            .map(|found| found.apart(is_apart))
    };
    let definition = || pionki_build_tables::parse_definition(bytes, "puzzle").map(without_board);
    if let Ok(Ok(own)) = str::from_utf8(bytes).map(Puzzle::from_json) {
        return report(without_board(own));
    }
    let found = match format {
        "packed" => of_puzzle(InputFormat::Packed)?,
        "squares" => of_puzzle(InputFormat::Squares)?,
        "definition" => definition()?,
        _ => {
            let own = of_puzzle(InputFormat::Text);
            let advice = own.as_ref().ok().and_then(|own| own.advice);
            let other = match advice {
                _ if own.as_ref().is_ok_and(|own| own.faults.is_empty()) => None,
                Some(Advice::ReadAs(
                    format @ (InputFormat::Records | InputFormat::Aoc | InputFormat::Flip),
                )) => {
                    return report(with_own_puzzles(
                        &defaults(&puzzle, puzzle.words()).unwrap_or(puzzle.to_builder()),
                        format,
                        bytes,
                    )?);
                }
                _ if is_like_definition(bytes) => return report(definition()?),
                _ => defaults(&puzzle, notation.symbols()).and_then(|any_size| {
                    with_own_puzzles(&any_size, InputFormat::Text, bytes).ok()
                }),
            };
            // A board of another size is taken only if the whole text is good that way.
            match other.filter(|other| {
                other.faults.is_empty()
                    && other
                        .scenes
                        .iter()
                        .all(|own| own.puzzle.squares() > 3 && own.puzzle.rows() > 1)
            }) {
                Some(other) => resized(other, &puzzle)?,
                None => own?,
            }
        }
    };
    report(found)
}

fn without_board(puzzle: Puzzle) -> Found {
    Found { scenes: vec![Scene::at_goal(puzzle)], ..Found::default() }
}

/// Whether some line gives the rows, as every definition must.
fn is_like_definition(bytes: &[u8]) -> bool {
    pionki_build_tables::parse_definition(bytes, "puzzle").is_ok()
        || String::from_utf8_lossy(bytes)
            .lines()
            .any(|line| line.split_once('=').is_some_and(|(key, _)| key.trim() == "rows"))
}

/// The puzzle without all that depends on its size, if its moves do not.
fn defaults(puzzle: &Puzzle, symbols: &[String]) -> Option<PuzzleBuilder> {
    let builder = Puzzle::builder(0, 0)
        .words(symbols)
        .wrap(puzzle.wraps())
        .fit(puzzle.must_fit())
        .turns(puzzle.turns());
    let builder = if matches!(puzzle.goal(), Goal::Picture(_)) {
        builder
    } else {
        builder.goal(puzzle.goal().clone())
    };
    let with_rule = puzzle.rule().map(|rule: Rule| builder.clone().rule(rule));
    with_rule.or_else(|| Some(builder.offsets(puzzle.offsets()?.iter().copied())))
}

/// Gives boards of their own size the puzzle's symbols again, and says that the puzzle has changed.
fn resized(mut found: Found, present: &Puzzle) -> Result<Found> {
    for Scene { puzzle, .. } in &mut found.scenes {
        *puzzle = puzzle.to_builder().words(present.words()).build()?;
    }
    let is_more = matches!(present.goal(), Goal::Picture(_))
        || present.locked().len() + present.any_colour().len() > 0
        || present.costs().is_some();
    let rest = if is_more { ", with no goal picture, locks or costs" } else { "" };
    let size = format!("{}x{}", present.rows(), present.cols());
    found.notes.push(format!(
        "the text does not fit the {size} board, so the puzzle has taken its shape{rest}"
    ));
    Ok(found)
}

fn with_own_puzzles(defaults: &PuzzleBuilder, format: InputFormat, bytes: &[u8]) -> Result<Found> {
    let found = take(Reader::with_own_puzzles(defaults, format)?, None, bytes)?;
    Ok(found.apart(format == InputFormat::Aoc))
}

fn take(mut reader: Reader, puzzle: Option<&Puzzle>, bytes: &[u8]) -> Result<Found> {
    let (mut found, mut batch, mut squares) = (Found::default(), Batch::default(), 0);
    for piece in bytes.chunks(PIECE_BYTES).map(Some).chain([None]) {
        let sets = match piece {
            Some(piece) => reader.feed(piece, &mut batch),
            None => reader.finish(&mut batch),
        };
        // No board is taken from a text that has no single reading.
        if let Some(stop) = reader.stop() {
            let line = stop.line.map_or(String::new(), |line| format!("line {line}: "));
            let fault = format!("{line}{}{}", stop.cause(), hint(stop.advice));
            return Ok(Found { faults: vec![fault], advice: stop.advice, ..Found::default() });
        }
        let sets = sets?;
        for (set, board) in sets.iter() {
            // The rest is still read, since it may show that the first boards are shifted.
            if found.scenes.len() + found.faults.len() == MAX_BOARDS || squares > MAX_SQUARES {
                if found.notes.is_empty() {
                    found.notes.push(format!(
                        "the rest, from line {} on, is more than the page holds",
                        set.line
                    ));
                }
                break;
            }
            match board {
                Ok(board) => {
                    squares += board.len();
                    let puzzle = set.puzzle.or(puzzle).context("the board has no puzzle")?.clone();
                    found.scenes.push(Scene {
                        puzzle,
                        board,
                        label: set.label.into(),
                        is_apart: false,
                    });
                }
                Err(fault) => {
                    found.advice =
                        if found.faults.is_empty() { fault.advice } else { found.advice };
                    found.faults.push(format!(
                        "line {}, column {}: {fault}{}",
                        fault.line,
                        fault.column,
                        hint(fault.advice)
                    ));
                }
            }
        }
    }
    Ok(found)
}

fn hint(advice: Option<Advice>) -> &'static str {
    match advice {
        Some(Advice::OtherSymbols) => "; give them under Symbols, in the order of the colours",
        Some(Advice::OtherPuzzle) => {
            "; choose its puzzle, size or colours first, and give other symbols under Symbols"
        }
        Some(Advice::StateSize) => "; set the rows and columns first",
        Some(Advice::StateColumns) => "; copy only the column that holds the boards",
        Some(Advice::StateHeader) => "; paste only the boards, with a blank line after each",
        Some(Advice::IgnoreKey) => "; take it out",
        Some(Advice::ReadAs(_)) => "; choose that under Form",
        _ => "",
    }
}

fn report(Found { scenes, mut faults, mut notes, .. }: Found) -> Result<Value> {
    if let ([], [fault, ..]) = (&scenes[..], &faults[..]) {
        bail!("{fault}");
    }
    ensure!(!scenes.is_empty(), "there is no board");
    if faults.len() > MAX_REMARKS {
        let more = faults.split_off(MAX_REMARKS).len();
        faults.push(format!("{more} more could not be read"));
    }
    notes.truncate(MAX_REMARKS);
    let scenes = scenes.iter().map(Scene::to_json).collect::<Result<Vec<Value>>>()?;
    Ok(json!({ "scenes": scenes, "remarks": ([faults, notes].concat()) }))
}
