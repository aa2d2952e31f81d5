//! A definition's keys, from a file in any format or from flags.
//!
//! `pionki` does not re-export this module.

use serde_json::{Value, json};

use super::builder::PuzzleBuilder;
use super::definition::Puzzle;
use super::error::{PuzzleError, PuzzleKey};
use super::goal::GivenGoal;
use super::order::GivenColour;
use super::parts::{Goal, Moves};
use super::symbols::Symbols;
use crate::wording::shortened;

/// Every key that a definition may have.
pub const KEYS: [&str; 22] = [
    "name", "rows", "cols", "symbols", "colours", "goal", "rule", "offsets", "moves", "edges",
    "itself", "matrix", "wrap", "holes", "fit", "locked", "costs", "turns", "only_on", "stops",
    "periods", "strict",
];

/// The keys that each state all the moves. A definition has one of them.
pub const MOVE_KEYS: [&str; 5] = ["rule", "offsets", "moves", "edges", "matrix"];

/// The indices that lead to a wrong item, innermost first, and what is wrong with it.
type Mistake = (Vec<usize>, String);

/// What to say of a definition that has none of [`MOVE_KEYS`], or several.
pub fn one_way_to_move() -> String {
    let keys = MOVE_KEYS.map(|key| format!("`{key}`"));
    let (last, rest) = (&keys[keys.len() - 1], &keys[..keys.len() - 1]);
    format!("a definition needs exactly one of {} and {last}", rest.join(", "))
}

/// The keys that a part of a definition may have been given by.
pub fn giving(part: PuzzleKey) -> &'static [&'static str] {
    match part {
        PuzzleKey::Name => &["name"],
        PuzzleKey::Size => &["rows", "cols"],
        PuzzleKey::Moves => &MOVE_KEYS,
        PuzzleKey::Holes => &["holes"],
        PuzzleKey::Symbols => &["symbols", "colours"],
        PuzzleKey::Itself => &["itself"],
        PuzzleKey::Goal => &["goal"],
        PuzzleKey::Wrap => &["wrap"],
        PuzzleKey::Fit => &["fit"],
        PuzzleKey::Locked => &["locked"],
        PuzzleKey::Costs => &["costs"],
        PuzzleKey::Turns => &["turns"],
        PuzzleKey::OnlyOn => &["only_on"],
        PuzzleKey::Stops => &["stops"],
        PuzzleKey::Periods => &["periods"],
    }
}

/// Gives the builder the value of one of [`KEYS`].
///
/// # Errors
///
/// If the value is of the wrong kind. The error's path leads to the wrong item.
pub fn set(builder: PuzzleBuilder, key: &str, value: &Value) -> Result<PuzzleBuilder, PuzzleError> {
    let (part, set) = match key {
        "name" => (PuzzleKey::Name, text(value).map(|name| builder.name(name))),
        "rows" => (PuzzleKey::Size, length(value).map(|rows| PuzzleBuilder { rows, ..builder })),
        "cols" => (PuzzleKey::Size, length(value).map(|cols| PuzzleBuilder { cols, ..builder })),
        "symbols" => (PuzzleKey::Symbols, symbols(value).map(|own| builder.state_symbols(own))),
        "colours" => (PuzzleKey::Symbols, natural(value).map(|own| builder.state_colours(own))),
        "itself" => (PuzzleKey::Itself, truth(value).map(|itself| builder.itself(itself))),
        "goal" => (
            PuzzleKey::Goal,
            goal(value).map(|goal| PuzzleBuilder { goal, ..builder.any_colour([]) }),
        ),
        "rule" => {
            let parse = |name: &str| name.parse().map_err(|error: PuzzleError| wrong(error));
            (PuzzleKey::Moves, text(value).and_then(parse).map(|rule| builder.rule(rule)))
        }
        "offsets" => (PuzzleKey::Moves, list(value, offset).map(|steps| builder.offsets(steps))),
        "moves" => (
            PuzzleKey::Moves,
            list(value, |squares| list(squares, square)).map(|moves| builder.moves(moves)),
        ),
        "wrap" => (PuzzleKey::Wrap, truth(value).map(|wrap| builder.wrap(wrap))),
        "holes" => (PuzzleKey::Holes, list(value, hole).map(|holes| with_holes(builder, holes))),
        "edges" => {
            let edge =
                |value| pair(value, "an edge is two squares, such as [1, 2]").map(Into::into);
            (PuzzleKey::Moves, list(value, edge).map(|edges| builder.edges(edges)))
        }
        "matrix" => {
            (PuzzleKey::Moves, list(value, |row| list(row, whole)).map(|rows| builder.matrix(rows)))
        }
        "fit" => (PuzzleKey::Fit, truth(value).map(|fit| builder.fit(fit))),
        "locked" => (PuzzleKey::Locked, list(value, natural).map(|moves| builder.locked(moves))),
        "costs" => (PuzzleKey::Costs, list(value, natural).map(|costs| builder.costs(costs))),
        "turns" => {
            let parse = |name: &str| name.parse().map_err(|error: PuzzleError| wrong(error));
            (PuzzleKey::Turns, text(value).and_then(parse).map(|turns| builder.turns(turns)))
        }
        "only_on" => (PuzzleKey::OnlyOn, only_on(builder, value)),
        "stops" => (PuzzleKey::Stops, truth(value).map(|stops| builder.stops(stops))),
        "periods" => (PuzzleKey::Periods, list(value, natural).map(|own| builder.periods(own))),
        "strict" => (PuzzleKey::Name, truth(value).map(|strict| builder.strict(strict))),
        _ => (PuzzleKey::Name, Err(wrong(format!("unknown field `{key}`")))),
    };
    set.map_err(|(mut path, cause)| {
        path.reverse();
        PuzzleError::new(part, &path, cause)
    })
}

/// Gives the builder symbols that were typed in one piece: `NESW`, or `12,3,6,9`. A comma is a
/// symbol only if that makes as many as `colours`.
pub fn set_typed_symbols(
    builder: PuzzleBuilder,
    text: &str,
    colours: Option<usize>,
) -> PuzzleBuilder {
    let symbols = Symbols::typed(text, colours).and_then(|symbols| match colours {
        Some(colours) if colours != symbols.len() => Err(format!(
            "the puzzle has {colours} colours, so it needs {colours} symbols, not {}",
            symbols.len()
        )),
        _ => Ok(symbols),
    });
    PuzzleBuilder { symbols, ..builder }
}

/// Gives the builder a goal that was typed in one piece: `uniform`, a symbol, or `010/111/010`.
pub fn set_typed_goal(builder: PuzzleBuilder, text: &str) -> PuzzleBuilder {
    let plain = text.replace(super::symbols::is_emoji_style, "");
    let is_symbol = builder.symbols.as_ref().is_ok_and(|own| own.colour_of(&plain).is_some());
    let goal = match is_symbol || text == "uniform" || plain.chars().count() <= 1 {
        true => GivenGoal::Word(plain),
        false => GivenGoal::Rows(text.split('/').map(String::from).collect()),
    };
    PuzzleBuilder { goal, ..builder }
}

fn wrong(cause: impl ToString) -> Mistake {
    (Vec::new(), cause.to_string())
}

fn expected(what: &str, found: &Value) -> Mistake {
    wrong(format!("expected {what}, not {}", shortened(&found.to_string(), 60)))
}

fn list<'a, T>(
    value: &'a Value,
    item: impl Fn(&'a Value) -> Result<T, Mistake>,
) -> Result<Vec<T>, Mistake> {
    let items = value.as_array().ok_or_else(|| expected("a list in square brackets", value))?;
    let read =
        |(index, value)| item(value).map_err(|(path, cause)| ([path, vec![index]].concat(), cause));
    items.iter().enumerate().map(read).collect()
}

fn text(value: &Value) -> Result<&str, Mistake> {
    value.as_str().ok_or_else(|| expected("text in quotes", value))
}

fn word(value: &Value) -> Result<String, Mistake> {
    value.as_i64().map_or_else(|| text(value).map(String::from), |number| Ok(number.to_string()))
}

fn symbols(value: &Value) -> Result<Result<Symbols, String>, Mistake> {
    if value.is_array() {
        return list(value, word).map(Symbols::of_words);
    }
    let chars = text(value)?;
    let Some(parts) = separated(chars) else { return Ok(Symbols::of_chars(chars)) };
    let joined = json!(parts.concat());
    let list = json!(parts).to_string().replace("\",\"", "\", \"");
    let ways = match parts.iter().all(|part| part.chars().count() == 1) {
        true => format!("{joined} or {list}"),
        false => format!("a character for each colour, as in \"01\", or {list}"),
    };
    Err(wrong(format!("symbols take no separator; write {}", shortened(&ways, 200))))
}

/// One symbol needs no brackets.
fn only_on(mut builder: PuzzleBuilder, value: &Value) -> Result<PuzzleBuilder, Mistake> {
    let symbols = match word(value) {
        Ok(symbol) => vec![symbol],
        Err(_) => list(value, word)?,
    };
    builder.order.only_on = Some(symbols.into_iter().map(GivenColour::Symbol).collect());
    Ok(builder)
}

/// The parts of symbols that were written like a list, such as `0,1`, `0 1` or `a/b`.
fn separated(chars: &str) -> Option<Vec<&str>> {
    let split = |mark: char| {
        let parts: Vec<&str> = chars.split(mark).map(str::trim).collect();
        // Bars and slashes are common symbols, as in `|/-\`.
        let is_part = |part: &&str| {
            !part.is_empty() && (", ".contains(mark) || part.chars().all(char::is_alphanumeric))
        };
        (parts.len() > 1 && parts.iter().all(is_part)).then_some(parts)
    };
    [',', ';', '|', '/', ' '].into_iter().find_map(split)
}

fn truth(value: &Value) -> Result<bool, Mistake> {
    value.as_bool().ok_or_else(|| expected("true or false", value))
}

/// Data frames write `3.0`, and converters of spreadsheets `"3"`.
fn whole(value: &Value) -> Result<i64, Mistake> {
    let written = || value.as_f64().or_else(|| value.as_str()?.parse().ok());
    let is_whole = |number: &f64| number.fract() == 0.0 && number.abs() < 1e15;
    let number = value.as_i64().or_else(|| written().filter(is_whole).map(|number| number as i64));
    number.ok_or_else(|| expected("a whole number", value))
}

fn length(value: &Value) -> Result<usize, Mistake> {
    Ok(usize::try_from(whole(value)?.max(0)).unwrap_or(usize::MAX))
}

fn square(value: &Value) -> Result<usize, Mistake> {
    usize::try_from(whole(value)?)
        .map_err(|_| wrong(format!("there is no square {value}: they count from 1")))
}

fn natural(value: &Value) -> Result<usize, Mistake> {
    usize::try_from(whole(value)?).map_err(|_| expected("a number from 0 on", value))
}

fn pair(value: &Value, otherwise: &str) -> Result<[usize; 2], Mistake> {
    list(value, natural)?.try_into().map_err(|_| wrong(otherwise))
}

enum Hole {
    Number(usize),
    Place([usize; 2]),
}

fn hole(value: &Value) -> Result<Hole, Mistake> {
    match value.is_array() {
        true => pair(value, "a hole is a square's number, or [row, column]").map(Hole::Place),
        false => square(value).map(Hole::Number),
    }
}

fn with_holes(builder: PuzzleBuilder, holes: Vec<Hole>) -> PuzzleBuilder {
    let mut builder = builder.holes([]);
    for (item, hole) in holes.into_iter().enumerate() {
        builder.holes.push(if let Hole::Number(number) = hole { number } else { 0 });
        builder.hole_places.extend(if let Hole::Place(place) = hole {
            Some((item, place))
        } else {
            None
        });
    }
    builder
}

/// The keys that state a puzzle, leaving out those that have their defaults.
pub fn of(puzzle: &Puzzle) -> Vec<(&'static str, Value)> {
    let words = puzzle.words();
    let mut keys = vec![
        ("name", json!(puzzle.name())),
        ("rows", json!(puzzle.rows())),
        ("cols", json!(puzzle.cols())),
    ];
    let needs_list = puzzle.symbols.are_words() || separated(puzzle.symbols()).is_some();
    keys.push(("symbols", if needs_list { json!(words) } else { json!(puzzle.symbols()) }));
    keys.push((
        "goal",
        match puzzle.goal() {
            Goal::Uniform => json!("uniform"),
            Goal::Colour(colour) if puzzle.any_colour().len() == 0 => {
                json!(words[usize::from(*colour)])
            }
            _ => json!(puzzle.rows_of(
                &puzzle.goal_board(puzzle.goal_colours()[0]),
                &puzzle.symbols,
                true
            )),
        },
    ));
    keys.push(match &puzzle.moves {
        Moves::Rule(rule) => ("rule", json!(rule.name())),
        Moves::Offsets(offsets) => ("offsets", json!(offsets)),
        Moves::Listed(moves) => match puzzle.signed_matrix() {
            Some(matrix) => ("matrix", json!(matrix)),
            None => ("moves", json!(Vec::from_iter(moves.map(|square| square + 1).iter()))),
        },
    });
    let symbol = |&colour: &u8| words[usize::from(colour)].as_str();
    keys.extend([
        ("wrap", json!(puzzle.wraps())),
        ("holes", json!(puzzle.to_builder().holes)),
        ("fit", json!(puzzle.must_fit())),
        ("locked", puzzle.locked().collect()),
        ("costs", json!(puzzle.costs().unwrap_or_default())),
        ("turns", json!(puzzle.turns().name())),
        ("only_on", puzzle.only_on().unwrap_or_default().iter().map(symbol).collect()),
        ("stops", json!(puzzle.stops())),
        ("periods", json!(puzzle.periods().unwrap_or_default())),
    ]);
    keys.retain(|(key, value)| {
        *value != json!(false)
            && *value != json!([])
            && (*key, value.as_str()) != ("turns", Some("forward"))
    });
    keys
}

fn offset(pair: &Value) -> Result<(i32, i32), Mistake> {
    let step = |value| i32::try_from(whole(value)?).map_err(|_| wrong("this offset is too large"));
    match list(pair, step)?[..] {
        [down, right] => Ok((down, right)),
        _ => Err(wrong("an offset is two numbers, [down, right]")),
    }
}

fn goal(value: &Value) -> Result<GivenGoal, Mistake> {
    match (value.as_str(), list(value, |row| text(row).map(String::from))) {
        (Some(word), _) => Ok(GivenGoal::Word(word.to_owned())),
        (_, Ok(rows)) => Ok(GivenGoal::Rows(rows)),
        _ => Err(wrong("a goal stands in quotes: \"uniform\", one symbol, or a list of rows")),
    }
}
