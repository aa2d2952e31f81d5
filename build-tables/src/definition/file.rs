//! Reads a definition file, and ties each mistake to its place.

use encoding_rs::{Encoding, UTF_8};
use pionki_base::wording::shortened;
use pionki_core::{Puzzle, keys};
use serde::Deserialize;
use serde::de::IntoDeserializer;
use toml::de::{DeTable, DeValue};

use super::error::Error;

const MAX_CAUSE_CHARS: usize = 300;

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
    let table = DeTable::parse(&text).map_err(|error| mistake(&error));
    table
        .and_then(|table| puzzle(table.get_ref(), default_name))
        .map_err(|mistake| locate(&text, mistake))
}

fn mistake(error: &toml::de::Error) -> Mistake {
    (error.span().map_or(0, |span| span.start), error.message().trim().to_owned())
}

/// Parsing takes hundreds of bytes a value, so a flood of them is refused before it starts.
fn check_bulk(text: &str) -> Result<(), Mistake> {
    let limits = [
        (&['[', '{', '='][..], 1 << 19, "lists and keys"),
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

fn puzzle(table: &DeTable, default_name: &str) -> Result<Puzzle, Mistake> {
    let mut written = Vec::from_iter(table);
    written.sort_by_key(|(key, _)| key.span().start);
    let mut entries = Vec::new();
    for (key, value) in &written {
        let name = &**key.get_ref();
        if value.get_ref().as_str().is_some_and(|text| text.contains('\u{fffd}')) {
            return Err((value.span().start, format!("`{name}` is not text")));
        }
        let value = serde_json::Value::deserialize((*value).clone().into_deserializer());
        entries.push((name, value.map_err(|error| mistake(&error))?));
    }
    keys::puzzle(Puzzle::builder(0, 0).name(default_name), &entries).map_err(|(key, error)| {
        let offset = key.and_then(|key| match keys::is_key(key) {
            true => place(table, key, error.path()),
            false => table.get_key_value(key).map(|(key, _)| key.span().start),
        });
        (offset.unwrap_or(0), error.to_string())
    })
}

/// Where a key's value, or the item in it that `path` leads to, begins.
fn place(table: &DeTable, key: &str, path: &[usize]) -> Option<usize> {
    let item = path.iter().fold(table.get(key)?, |value, &index| match value.get_ref() {
        DeValue::Array(items) => items.get(index).unwrap_or(value),
        _ => value,
    });
    Some(item.span().start)
}
