//! Decides, between lines, whether a template reads what comes next.

use std::sync::Arc;

use super::careful::State;
use super::sets::Sets;
use super::setting::Setting;
use super::template::{self, Sample};
use crate::arch::Backend;
use crate::text::batch::Batch;
use crate::text::read::lines::Lines;
use crate::text::template::Template;

/// One for each kind of run that can be settled, and one for boards under numbered labels.
const KINDS: usize = 4;
const LABELLED: usize = KINDS - 1;
/// Learning takes as long as reading a few boards. So after the first tries that bring nothing,
/// only one board in so many is learned from.
const FIRST_TRIES: u64 = 4;
const LATER_TRIES: u64 = 64;
const LONG_RUN: usize = 3;

pub struct FastPath {
    backend: Backend,
    known: [Option<Known>; KINDS],
    /// How many boards could have been learned from since a template last read several.
    idle: [u64; KINDS],
    /// The length of a board, if the last call took a long run of them that had been scanned ahead.
    pub long_run_of: Option<usize>,
}

struct Known {
    template: Arc<Template>,
    /// The state that it was learned in, and which of the input's puzzles it is for.
    state: (State, u64),
}

/// The last point between lines at which the reader was settled, for each kind of template.
#[derive(Default)]
pub struct Marks<'a>([Option<Mark<'a>>; KINDS]);

#[derive(Clone, Copy)]
struct Mark<'a> {
    state: State,
    rest: &'a [u8],
    lines: u64,
    sets: u64,
    oddities: u64,
}

/// A settled reader, and the rest of its piece.
pub struct Place<'r, 'a> {
    pub state: State,
    pub setting: &'r Setting,
    pub sets: &'r mut Sets,
    pub lines: &'r mut Lines,
    pub input: &'r mut &'a [u8],
    /// The offset in the whole input at which the piece ends.
    pub end: u64,
}

impl FastPath {
    pub fn new(backend: Backend) -> Self {
        Self { backend, known: Default::default(), idle: [0; KINDS], long_run_of: None }
    }

    /// Takes the boards that a template matches off the input.
    #[inline]
    pub fn read<'a>(&mut self, mut place: Place<'_, 'a>, marks: &mut Marks<'a>, batch: &mut Batch) {
        let labels = &place.sets.labels;
        if labels.is_open()
            && labels.is_numbered
            && labels.line == place.lines.count
            && place.setting.boards_each == 1
            && self.read_kind(LABELLED, &mut place, &mut marks.0[LABELLED], batch) > 0
        {
            // The last label is left to the careful reader, and no template may pass it.
            return marks.0 = Default::default();
        }
        let kind = place.state.run as usize;
        self.read_kind(kind, &mut place, &mut marks.0[kind], batch);
    }

    /// Returns how many boards it read.
    fn read_kind<'a>(
        &mut self,
        kind: usize,
        place: &mut Place<'_, 'a>,
        mark: &mut Option<Mark<'a>>,
        batch: &mut Batch,
    ) -> usize {
        let state = (place.state, place.sets.puzzle_number);
        let suits = |known: &&Known| {
            known.state == state
                && known
                    .template
                    .label
                    .as_ref()
                    .is_none_or(|label| place.sets.labels.likeness(&label.example).is_like)
        };
        let mut count = self.known[kind]
            .as_ref()
            .filter(suits)
            .map_or(0, |known| scan(&known.template, place, batch));
        if count == 0
            && let Some(template) = mark.and_then(|mark| self.learn(mark, kind, place))
        {
            count = scan(
                &self.known[kind].insert(Known { template: template.into(), state }).template,
                place,
                batch,
            );
        }
        if count > 1 {
            self.idle[kind] = 0;
        }
        let is_long = count >= LONG_RUN && kind != LABELLED && batch.scanned.is_ahead();
        self.long_run_of =
            self.known[kind].as_ref().filter(|_| is_long).map(|known| known.template.len);
        let Place { state, sets, lines, input, .. } = place;
        if mark.is_none_or(|mark| {
            (mark.state, mark.sets, mark.oddities) != (*state, sets.count, sets.oddities)
        }) {
            *mark = Some(Mark {
                state: *state,
                rest: input,
                lines: lines.count,
                sets: sets.count,
                oddities: sets.oddities,
            });
        }
        count
    }

    /// The template of the lines since a mark, if they are one good board and the piece has room for another.
    fn learn(&mut self, mark: Mark, kind: usize, place: &Place) -> Option<Template> {
        let Place { state, setting, sets, lines, input, .. } = place;
        let (bytes, is_labelled) = (&mark.rest[..mark.rest.len() - input.len()], kind == LABELLED);
        let is_one_board = (mark.state, mark.sets + 1, mark.oddities + u64::from(is_labelled))
            == (*state, sets.count, sets.oddities)
            && sets.last_line > mark.lines;
        if !is_one_board || input.len() < bytes.len() {
            return None;
        }
        self.idle[kind] += 1;
        if self.idle[kind] > FIRST_TRIES && !self.idle[kind].is_multiple_of(LATER_TRIES) {
            return None;
        }
        let label = is_labelled.then_some(&sets.labels.text[..]);
        let sample = Sample {
            bytes,
            lines: lines.count - mark.lines,
            lines_before: sets.last_line - mark.lines - 1,
            label,
        };
        template::learn(
            sample,
            &setting.kinds.grammar,
            sets.puzzle()?.board_packing(),
            self.backend,
        )
    }
}

fn scan(template: &Arc<Template>, place: &mut Place, batch: &mut Batch) -> usize {
    let Batch { scanned, boards, .. } = batch;
    // A board under a bare number is taken alone: the next line may be a label that looks like a row.
    let (ahead, input) = match place.sets.labels.will_expect_number() {
        true => (None, &place.input[..template.len.min(place.input.len())]),
        false => (scanned.take(template, place.input), *place.input),
    };
    let labels = scanned.labels.len();
    let count =
        ahead.map_or_else(|| template.scan(input, boards, &mut scanned.labels), |run| run.count);
    if count == 0 {
        return 0;
    }
    if count > 1 {
        scanned.last = Some((template.clone(), place.end.saturating_sub(place.input.len() as u64)));
    }
    place.sets.add_good(
        count,
        place.lines.count + 1 + template.lines_before,
        template.lines,
        template.label.is_some(),
        batch,
    );
    let (label_len, label_line) = template
        .label
        .as_ref()
        .map_or((0, 0), |label| (label.text.len(), template.len - label.line));
    batch.place_last(
        ahead.map(|run| run.boards),
        ahead.map_or(labels, |run| run.labels),
        label_len,
    );
    place.lines.skip(
        place.input,
        count * template.len - label_line,
        count as u64 * template.lines - u64::from(label_line > 0),
    );
    count
}
