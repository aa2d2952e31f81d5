//! Strict reading, straight from the rules, with the whole input in memory.

use crate::game::{Board, Game};

/// Each data set's first line, and its board unless it is `NONSENS`; and whether reading then stops.
pub fn read(game: &Game, bytes: &[u8]) -> (Vec<(u64, Option<Board>)>, bool) {
    let text = with_line_feeds(decode(bytes).trim_end_matches('\x1a'));
    let lines: Vec<(u64, &str)> =
        (1..).zip(text.split('\n').map(|line| line.trim_matches([' ', '\t']))).collect();
    let words = |line: &str| -> Vec<String> {
        line.split([' ', '\t']).filter(|word| !word.is_empty()).map(str::to_owned).collect()
    };
    let mut sets = Vec::new();
    for run in lines.split(|(_, line)| line.is_empty()).filter(|run| !run.is_empty()) {
        if words(run[0].1).iter().filter(|word| word.chars().count() >= game.cols).count() >= 2 {
            sets.extend(run.iter().map(|&(number, line)| (number, board(game, &words(line)))));
            continue;
        }
        for rows in run.chunks(if run.len() < 2 * game.rows { run.len() } else { game.rows }) {
            if rows.len() < game.rows && run.len() > 2 * game.rows {
                return (sets, true);
            }
            sets.push((
                rows[0].0,
                board(game, &rows.iter().map(|(_, row)| row.to_string()).collect::<Vec<String>>()),
            ));
        }
    }
    (if sets.is_empty() { vec![(1, None)] } else { sets }, false)
}

/// CR CR LF is one line end, except after a lone CR.
fn with_line_feeds(mut text: &str) -> String {
    let mut plain = String::new();
    let mut last = "\n";
    while let Some(at) = text.find(['\r', '\n']) {
        let mut ends = ["\r\r\n", "\r\n", "\r", "\n"].into_iter().skip(usize::from(last == "\r"));
        last = ends.find(|end| text[at..].starts_with(end)).unwrap();
        plain += &text[..at];
        plain += "\n";
        text = &text[at + last.len()..];
    }
    plain + text
}

fn board(game: &Game, rows: &[String]) -> Option<Board> {
    if rows.len() != game.rows || rows.iter().any(|row| row.chars().count() != game.cols) {
        return None;
    }
    let colour = |(square, shown): (usize, char)| match game.holes.contains(&square) {
        true => (shown == '_').then_some(0),
        false => game.symbols.iter().position(|&symbol| symbol == shown).map(|colour| colour as u8),
    };
    (1..).zip(rows.concat().chars()).map(colour).collect()
}

/// Each broken character becomes one `?`.
fn decode(bytes: &[u8]) -> String {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, half) = bytes.as_chunks::<2>();
        let mut units: Vec<u16> = pairs.iter().map(|&pair| unit(pair)).collect();
        // A first half of a surrogate pair and a stray byte after it make one mistake together.
        let is_torn =
            !half.is_empty() && units.pop_if(|unit| (0xd800..0xdc00).contains(unit)).is_some();
        // A DOS end-of-file byte is no broken character, and ends the input before one is noticed.
        let is_whole = bytes.ends_with(&[0x1a]) && !half.is_empty() || !is_torn && half.is_empty();
        String::from_utf16_lossy(&units) + if is_whole { "" } else { "?" }
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => rest
            .utf8_chunks()
            .map(|chunk| chunk.valid().to_owned() + &"?".repeat(chunk.invalid().len().min(1)))
            .collect(),
    }
}
