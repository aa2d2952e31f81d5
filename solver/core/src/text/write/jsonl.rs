//! Answers as JSON, one object a line.
//!
//! Every string goes through `serde_json`. The numbers and the fixed keys around them are written
//! directly, since a serializer would spend most of a board's time on its list of moves.

use super::buffer::Buffer;
use super::move_list::MoveList;
use crate::solve::{Engine, Solutions};
use crate::text::read::{DataSet, Fault, Grammar};

pub struct Jsonl<'a> {
    engine: &'a Engine,
    grammar: &'a Grammar,
    list: MoveList<b','>,
    /// `"goal":…` for each goal.
    goals: Vec<String>,
    /// `,"file":…`, or nothing.
    file: String,
}

fn string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

impl<'a> Jsonl<'a> {
    pub fn new(engine: &'a Engine, grammar: &'a Grammar, file: Option<&str>) -> Self {
        let name = |colour: Option<u8>| {
            colour
                .map_or("picture".into(), |colour| grammar.symbols[usize::from(colour)].to_string())
        };
        let goals = engine
            .puzzle()
            .goal_colours()
            .into_iter()
            .map(|colour| format!(r#""goal":{}"#, string(&name(colour))));
        let file = file.map(|file| format!(r#","file":{}"#, string(file))).unwrap_or_default();
        Self {
            engine,
            grammar,
            list: MoveList::new(engine.moves, engine.backend),
            goals: goals.collect(),
            file,
        }
    }

    pub fn nonsens(&self, set: DataSet, fault: &Fault, out: &mut Buffer) {
        self.open(set, out);
        let error = format!("{}:{}: {}", fault.line, fault.column, fault.describe(self.grammar));
        out.push(format!(",\"status\":\"nonsens\",\"error\":{}}}\n", string(&error)).as_bytes());
    }

    #[inline(always)]
    pub fn answers<'set>(
        &self,
        boards: &[u64],
        solved: &mut Solutions,
        set: impl Fn(usize) -> DataSet<'set>,
        out: &mut Buffer,
    ) {
        let (packing, words) = (self.engine.moves, self.engine.moves.words());
        for (index, board) in boards.chunks_exact(self.engine.board.words()).enumerate() {
            self.open(set(index), out);
            let verdict = solved.verdicts[index];
            let Some(goal) = verdict.goal() else {
                self.impossible(board, solved, out);
                continue;
            };
            let moves = &solved.moves[index * words..][..words];
            let count = packing.total(moves);
            out.push(br#","status":"solved","count":"#);
            out.push_number(count as u64);
            out.push(br#","moves":["#);
            self.list.write(moves, count, out);
            out.pop_if(b',');
            out.push(b"],");
            out.push(self.goals[goal].as_bytes());
            if verdict.is_proved() {
                out.push(b",\"optimal\":true}\n")
            } else {
                out.push(b",\"optimal\":false}\n")
            }
        }
    }

    #[inline(always)]
    fn open(&self, set: DataSet, out: &mut Buffer) {
        out.push(br#"{"index":"#);
        out.push_number(set.index);
        if !self.file.is_empty() {
            out.push(self.file.as_bytes());
        }
        out.push(br#","line":"#);
        out.push_number(set.line);
        if !set.label.is_empty() {
            out.push(br#","label":"#);
            out.push(string(set.label).as_bytes());
        }
    }

    fn impossible(&self, board: &[u64], work: &mut Solutions, out: &mut Buffer) {
        out.push(br#","status":"impossible","proofs":["#);
        self.engine.disprove(board, work, &mut |goal, weights| {
            out.push(b"{");
            out.push(self.goals[goal].as_bytes());
            out.push(br#","weights":["#);
            for &weight in weights {
                if weight >= 10 {
                    out.push(b"1");
                }
                out.push(&[b'0' + weight % 10, b',']);
            }
            out.pop_if(b',');
            out.push(b"]},");
        });
        out.pop_if(b',');
        out.push(b"]}\n");
    }
}
