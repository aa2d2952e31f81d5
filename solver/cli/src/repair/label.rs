//! Writes a label so that the board under it reads back as it was.

use pionki_base::wording::is_command;
use pionki_core::text::{Batch, InputFormat, Notation, Reader};
use pionki_core::{Puzzle, Rule};

/// The label as it is, if it would be read as one whether or not the size is given. Otherwise it
/// becomes a comment, as a bare number always does. Empty if every comment mark is a symbol.
pub fn line(label: &str, notation: &Notation, rows: &str) -> String {
    let label = label.replace(is_command, " ");
    let label = label.trim();
    if label.is_empty() {
        return String::new();
    }
    let plain = read(notation, &format!("{rows}\n\n").repeat(3));
    let may_stay = label.contains(char::is_alphabetic) || label.starts_with(['#', '/', ';']);
    let marks = ["", "# ", "// ", "; "].into_iter().skip(usize::from(!may_stay));
    // The first line of a file may be read otherwise than a later one.
    let reads_back = |line: &String| {
        read(notation, &format!("{line}{rows}\n\n{rows}\n\n{line}{rows}\n\n")) == plain
    };
    marks.map(|mark| format!("{mark}{label}\n")).find(reads_back).unwrap_or_default()
}

/// What a text's data sets come to, with the puzzle's size and without. `None` where reading stops.
fn read(notation: &Notation, text: &str) -> [Option<Vec<Option<Vec<u8>>>>; 2] {
    let any_size = Puzzle::builder(0, 0).rule(Rule::Plus).words(notation.symbols());
    let readers = [
        Reader::new(&notation.clone().lenient(true), InputFormat::Text),
        Reader::with_own_puzzles(&any_size, InputFormat::Text),
    ];
    readers.map(|reader| {
        let mut reader = reader.ok()?;
        let mut batch = Batch::default();
        let mut boards = Vec::new();
        boards.extend(
            reader.feed(text.as_bytes(), &mut batch).ok()?.iter().map(|(_, board)| board.ok()),
        );
        boards.extend(reader.finish(&mut batch).ok()?.iter().map(|(_, board)| board.ok()));
        Some(boards)
    })
}
