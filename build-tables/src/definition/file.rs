//! Reads a definition file, and ties each mistake to its place.

use encoding_rs::{Encoding, UTF_8};
use pionki_base::wording::shortened;
use pionki_core::{Goal, Puzzle, PuzzleBuilder, PuzzleError, PuzzleKey};
use serde::Deserialize;
use toml::{Spanned, Value};

use super::error::Error;
use super::goal;

const MAX_CAUSE_CHARS: usize = 300;

type List<T> = Spanned<Vec<T>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    name: Option<Spanned<String>>,
    rows: Spanned<Whole>,
    cols: Spanned<Whole>,
    symbols: Option<Spanned<String>>,
    goal: Option<Spanned<Value>>,
    rule: Option<Spanned<String>>,
    offsets: Option<List<List<Spanned<Whole>>>>,
    moves: Option<List<List<Spanned<Whole>>>>,
    wrap: Option<Spanned<bool>>,
    holes: Option<List<Spanned<Whole>>>,
    #[serde(default)]
    strict: bool,
}

/// An integer, under a name that reads well in a message.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a whole number")]
enum Whole {
    Number(i64),
}

/// A byte offset into the text, and what is wrong there.
type Mistake = (usize, String);

/// Reads a definition file, in UTF-8 or, with a byte-order mark, UTF-16. `default_name` serves
/// where it has no `name`.
///
/// # Errors
///
/// A mistake in the definition, or a size past the limits.
pub fn parse_definition(bytes: &[u8], default_name: &str) -> Result<Puzzle, Error> {
    let (encoding, mark_len) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    // Bytes that are not text do no harm in a comment, and are caught below in a value.
    let (text, _) = encoding.decode_without_bom_handling(&bytes[mark_len..]);
    let text = text.trim_end_matches('\x1a').replace("\r\n", "\n").replace('\r', "\n");
    check_bulk(&text).map_err(|mistake| locate(&text, mistake))?;
    let keys = toml::from_str::<Keys>(&text).map_err(|error| {
        (error.span().map_or(0, |span| span.start), error.message().trim().to_owned())
    });
    keys.and_then(|keys| keys.puzzle(default_name)).map_err(|mistake| locate(&text, mistake))
}

/// Parsing takes hundreds of bytes a value, so a flood of them is refused before it starts.
fn check_bulk(text: &str) -> Result<(), Mistake> {
    let limits = [
        (&['[', '{', '='][..], 1 << 16, "lists and keys"),
        (&[',', '\n'], 1 << 21, "values and lines"),
    ];
    for (marks, limit, what) in limits {
        if let Some((offset, _)) = text.match_indices(marks).nth(limit) {
            return Err((
                offset,
                format!("the definition is too large: the limit is {limit} {what}"),
            ));
        }
    }
    Ok(())
}

fn locate(text: &str, (offset, cause): Mistake) -> Error {
    // The parser quotes values whole.
    let mut cause = shortened(&cause, MAX_CAUSE_CHARS);
    let before = &text[..text.floor_char_boundary(offset)];
    let line_start = before.rfind('\n').map_or(0, |end| end + 1);
    let line = text[line_start..].lines().next().unwrap_or("");
    let hints = [
        (
            &['“', '”', '‘', '’', '„'][..],
            "this line has curly quotes, and TOML needs straight ones",
        ),
        (&['\u{a0}'], "this line has a no-break space, and TOML needs a plain one"),
        (&['\u{2212}', '\u{2013}'], "this line has a typographic minus, and TOML needs a hyphen"),
        (&['\0', '\u{fffd}'], "save the file as UTF-8"),
    ];
    if let Some((_, hint)) = hints.iter().find(|(marks, _)| line.contains(*marks)) {
        cause = format!("{cause} ({hint})");
    }
    Error {
        line: before.matches('\n').count() + 1,
        column: before[line_start..].chars().count() + 1,
        cause,
    }
}

fn at<T>(value: &Spanned<T>) -> impl FnOnce(String) -> Mistake {
    |cause| (value.span().start, cause)
}

fn start<T>(value: &Option<Spanned<T>>) -> Option<usize> {
    value.as_ref().map(|value| value.span().start)
}

fn number(value: &Spanned<Whole>) -> i64 {
    let &Whole::Number(number) = value.get_ref();
    number
}

impl Keys {
    fn puzzle(&self, default_name: &str) -> Result<Puzzle, Mistake> {
        let name = self.name.as_ref().map_or(default_name, |name| name.get_ref());
        if let Some(written) = self.name.as_ref().filter(|_| name.contains('\u{fffd}')) {
            return Err(at(written)("the name is not text".into()));
        }
        let builder = Puzzle::builder(size(&self.rows), size(&self.cols))
            .name(name)
            .symbols(self.symbols.as_ref().map_or("01", |symbols| symbols.get_ref()))
            .wrap(self.wrap.as_ref().is_some_and(|wrap| *wrap.get_ref()))
            .holes(self.holes.as_ref().map_or(Ok(Vec::new()), squares)?)
            .strict(self.strict);
        let placed = |error: PuzzleError| (self.place_of(&error).unwrap_or(0), error.to_string());
        let puzzle = self.with_moves(builder)?.build().map_err(placed)?;
        let Some(goal) = &self.goal else { return Ok(puzzle) };
        let goal = read_goal(goal.get_ref(), &puzzle).map_err(at(goal))?;
        puzzle.with_goal(goal).map_err(placed)
    }

    fn with_moves(&self, builder: PuzzleBuilder) -> Result<PuzzleBuilder, Mistake> {
        Ok(match (&self.rule, &self.offsets, &self.moves) {
            (Some(rule), None, None) => builder.rule(
                rule.get_ref().parse().map_err(|error: PuzzleError| at(rule)(error.to_string()))?,
            ),
            (None, Some(offsets), None) => builder
                .offsets(offsets.get_ref().iter().map(offset).collect::<Result<Vec<_>, _>>()?),
            (None, None, Some(moves)) => {
                builder.moves(moves.get_ref().iter().map(squares).collect::<Result<Vec<_>, _>>()?)
            }
            (rule, offsets, moves) => {
                let last = start(rule).max(start(offsets)).max(start(moves));
                let cause = "a definition needs exactly one of `rule`, `offsets` and `moves`";
                return Err((last.unwrap_or(0), cause.into()));
            }
        })
    }

    fn place_of(&self, error: &PuzzleError) -> Option<usize> {
        fn item<'a, T>(list: &'a List<T>, index: &usize) -> Option<&'a T> {
            list.get_ref().get(*index)
        }
        let (rows, cols) = (size(&self.rows), size(&self.cols));
        Some(match (error.key(), error.path()) {
            (PuzzleKey::Size, _) if cols == 0 || cols > rows && rows > 0 => self.cols.span().start,
            (PuzzleKey::Size, _) => self.rows.span().start,
            (PuzzleKey::Moves, [slot, square]) => {
                item(item(self.moves.as_ref()?, slot)?, square)?.span().start
            }
            (PuzzleKey::Moves, [slot]) => item(self.moves.as_ref()?, slot)?.span().start,
            (PuzzleKey::Moves, _) => start(&self.moves).or(start(&self.offsets))?,
            (PuzzleKey::Holes, [hole]) => item(self.holes.as_ref()?, hole)?.span().start,
            (PuzzleKey::Holes, _) => start(&self.holes)?,
            (PuzzleKey::Symbols, _) => start(&self.symbols)?,
            (PuzzleKey::Goal, _) => start(&self.goal)?,
            (PuzzleKey::Wrap, _) => start(&self.wrap)?,
            _ => start(&self.name)?,
        })
    }
}

fn size(value: &Spanned<Whole>) -> usize {
    usize::try_from(number(value).max(0)).unwrap_or(usize::MAX)
}

fn squares(list: &List<Spanned<Whole>>) -> Result<Vec<usize>, Mistake> {
    let square = |value| {
        let missing =
            |_| at(value)(format!("there is no square {}: they count from 1", number(value)));
        usize::try_from(number(value)).map_err(missing)
    };
    list.get_ref().iter().map(square).collect()
}

fn offset(pair: &List<Spanned<Whole>>) -> Result<(i32, i32), Mistake> {
    let step = |value| {
        i32::try_from(number(value)).map_err(|_| at(value)("this offset is too large".into()))
    };
    match &pair.get_ref()[..] {
        [down, right] => Ok((step(down)?, step(right)?)),
        _ => Err(at(pair)("an offset is two numbers, [down, right]".into())),
    }
}

fn read_goal(value: &Value, puzzle: &Puzzle) -> Result<Goal, String> {
    let rows: Option<Vec<&str>> =
        value.as_array().and_then(|rows| rows.iter().map(Value::as_str).collect());
    match (value.as_str(), rows) {
        (Some(word), _) => goal::word(word, puzzle),
        (_, Some(rows)) => goal::picture(&rows, puzzle),
        _ => Err("a goal stands in quotes: \"uniform\", one symbol, or a list of rows".into()),
    }
}
