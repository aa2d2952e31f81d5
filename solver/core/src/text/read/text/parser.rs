//! Reads boards as text: by template where one matches, and line by line elsewhere.

use super::careful::Careful;
use super::fast_path::{FastPath, Marks, Place};
use super::setting::{Retry, Setting};
use crate::text::batch::Batch;
use crate::text::read::decode::Decoder;
use crate::text::read::lines::{LINE_LIMIT, Lines};
use crate::text::read::options::Options;
use crate::text::read::parser::Parser;

pub struct TextParser {
    decoder: Decoder,
    text: Text,
}

struct Text {
    lines: Lines,
    careful: Careful,
    fast_path: Option<FastPath>,
    /// How many bytes have been fed, before they were decoded.
    fed: u64,
    /// The start of a board that the end of a piece has cut, and how many bytes it lacks. Joining
    /// it to its end lets the template read it, which is far quicker.
    cut: Vec<u8>,
    lacking: usize,
}

impl TextParser {
    pub fn new(options: &Options) -> Self {
        let retry = (!options.lenient).then(|| lenient_retry(options));
        let text = Text {
            lines: Lines::new(LINE_LIMIT),
            careful: Careful::new(Setting::new(options, retry)),
            fast_path: options.switches.fast_paths.then(|| FastPath::new(options.switches.backend)),
            fed: 0,
            cut: Vec::new(),
            lacking: 0,
        };
        Self { decoder: Decoder::default(), text }
    }
}

fn lenient_retry(options: &Options) -> Retry {
    let options = Options { lenient: true, header: None, ..options.clone() };
    Box::new(move |text| {
        let (mut parser, mut batch) = (TextParser::new(&options), Batch::default());
        parser.text.feed(text.as_bytes(), &mut batch);
        parser.text.finish(&mut batch);
        let faults = || batch.entries.iter().filter_map(|entry| entry.fault.as_ref());
        (!faults().any(|fault| fault.is_no_data_set())).then(|| faults().next().is_none())
    })
}

impl Parser for TextParser {
    fn feed(&mut self, bytes: &[u8], batch: &mut Batch) -> Result<(), String> {
        self.text.fed += bytes.len() as u64;
        self.text.feed(self.decoder.decode(bytes, false), batch);
        Ok(())
    }

    fn pause(&mut self, batch: &mut Batch) {
        self.text.join_cut(&[], batch);
        self.text.careful.pause(batch);
    }

    fn finish(&mut self, batch: &mut Batch) -> Result<(), String> {
        self.text.feed(self.decoder.decode(&[], true), batch);
        self.text.finish(batch);
        Ok(())
    }
}

impl Text {
    fn feed(&mut self, input: &[u8], batch: &mut Batch) {
        let (end, input) = input.split_at(self.lacking.min(input.len()));
        self.join_cut(end, batch);
        let cut = self.read(input, true, batch);
        self.cut.extend_from_slice(cut);
    }

    fn join_cut(&mut self, end: &[u8], batch: &mut Batch) {
        if std::mem::take(&mut self.lacking) > 0 {
            let mut whole = std::mem::take(&mut self.cut);
            whole.extend_from_slice(end);
            self.read(&whole, false, batch);
            whole.clear();
            self.cut = whole;
        }
    }

    /// Returns the start of a board that it has kept back.
    fn read<'a>(&mut self, mut input: &'a [u8], may_keep: bool, batch: &mut Batch) -> &'a [u8] {
        let mut marks = Marks::default();
        loop {
            if let Some(fast_path) =
                self.fast_path.as_mut().filter(|_| self.lines.is_between_lines())
                && let Some((state, setting, sets)) = self.careful.settled()
            {
                let place = Place {
                    state,
                    setting,
                    sets,
                    lines: &mut self.lines,
                    input: &mut input,
                    end: self.fed,
                };
                fast_path.read(place, &mut marks, batch);
                if let Some(len) =
                    fast_path.long_run_of.filter(|&len| may_keep && (1..len).contains(&input.len()))
                {
                    self.lacking = len - input.len();
                    return input;
                }
            }
            let Some(line) = self.lines.next(&mut input) else { return input };
            self.careful.line(line, batch);
        }
    }

    fn finish(&mut self, batch: &mut Batch) {
        self.join_cut(&[], batch);
        if let Some(line) = self.lines.last() {
            self.careful.line(line, batch);
        }
        self.careful.finish(batch);
    }
}
