//! A definition as one JSON object, for programs in other languages.

use serde_json::{Map, Value};

use super::definition::Puzzle;
use super::error::{PuzzleError, PuzzleKey};
use super::keys::{self, KEYS, MOVE_KEYS};
use crate::wording::{alternatives, quoted, size};

/// Parsing takes up to sixteen times as much memory.
const MAX_BYTES: usize = 64 << 20;

impl Puzzle {
    /// Reads a JSON object with the keys of a definition file.
    ///
    /// # Errors
    ///
    /// A mistake in the definition, or more than 64 MiB of text. The message begins with the key.
    ///
    /// ```
    /// use pionki_core::Puzzle;
    ///
    /// let puzzle = Puzzle::from_json(r#"{"rows": 3, "cols": 3, "rule": "plus"}"#)?;
    /// assert_eq!(Puzzle::from_json(&puzzle.to_json())?, puzzle);
    ///
    /// let error = Puzzle::from_json(r#"{"rows": 1, "cols": 2, "moves": [[1], [3]]}"#).unwrap_err();
    /// assert_eq!(error.to_string(), "moves[1][0]: there is no square 3: they go from 1 to 2");
    /// # Ok::<(), pionki_core::PuzzleError>(())
    /// ```
    pub fn from_json(text: &str) -> Result<Self, PuzzleError> {
        let whole = |cause: String| PuzzleError::new(PuzzleKey::Name, &[], cause);
        if text.len() > MAX_BYTES {
            let limit = size(MAX_BYTES as u64);
            return Err(whole(format!(
                "the definition is too large: the limit is {limit} of JSON"
            )));
        }
        let given: Map<String, Value> = serde_json::from_str(text)
            .map_err(|error| whole(format!("the definition is not a JSON object: {error}")))?;
        let mut builder = Self::builder(0, 0);
        for (key, value) in &given {
            if !KEYS.contains(&key.as_str()) {
                return Err(whole(format!("{} is not {}", quoted(key), alternatives(KEYS))));
            }
            builder = keys::set(builder, key, value).map_err(|error| placed(key, &error))?;
        }
        if let Some(key) = ["rows", "cols"].into_iter().find(|&key| !given.contains_key(key)) {
            return Err(PuzzleError::new(PuzzleKey::Size, &[], format!("{key}: it is missing")));
        }
        let [moves] =
            Vec::from_iter(MOVE_KEYS.into_iter().filter(|&key| given.contains_key(key)))[..]
        else {
            return Err(PuzzleError::new(PuzzleKey::Moves, &[], keys::one_way_to_move()));
        };
        builder.build().map_err(|error| match keys::giving(error.key()) {
            _ if error.key() == PuzzleKey::Moves => placed(moves, &error),
            keys => {
                let keys =
                    Vec::from_iter(keys.iter().copied().filter(|&key| given.contains_key(key)));
                placed(&keys.join(", "), &error)
            }
        })
    }

    /// The definition that [`Puzzle::from_json`] reads. Edges are written as `moves`, and so is a
    /// matrix, unless it goes backwards under `stops`.
    pub fn to_json(&self) -> String {
        let strict = self.is_strict().then_some(("strict", Value::Bool(true)));
        let entry = |(key, value): (&str, Value)| format!("\"{key}\":{value}");
        format!(
            "{{{}}}",
            Vec::from_iter(keys::of(self).into_iter().chain(strict).map(entry)).join(",")
        )
    }
}

fn placed(key: &str, error: &PuzzleError) -> PuzzleError {
    let path = String::from_iter(error.path().iter().map(|index| format!("[{index}]")));
    PuzzleError::new(error.key(), error.path(), format!("{key}{path}: {error}"))
}
