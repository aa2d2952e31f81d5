//! Takes the gaps of a layout out of many data sets, and checks what they hold.

use std::sync::Arc;

use super::class::{Context, MAX_DIGITS};
use super::labels::are_in_series;
use super::layout::{Gap, LabelKind, Layout, label_kind};
use super::line::bare;
use super::prose::{self, ByteCounts, DIGIT, NOT_ASCII, ODD, SEPARATOR, SYMBOL};
use crate::text::numbered_label::NumberedLabel;
use crate::text::template::{Gaps, SLACK, TemplateOutput};

/// In place of a byte's sort: it ends the gap.
const END: u64 = u64::MAX;

pub struct GapRemover {
    context: Arc<Context>,
    /// How many fixed bytes come first; then each gap, with the fixed bytes after it.
    lead: usize,
    parts: Vec<(Gap, usize)>,
    len: usize,
    is_record: bool,
    /// As in [`Layout`], and its number of digits.
    width: usize,
    width_digits: usize,
    /// Whether `#` begins a comment whatever follows it.
    has_plain_comments: bool,
    sorts: [u64; 256],
}

/// Copies at least `len` bytes. A fixed number of them is far quicker.
#[inline(always)]
fn copy(from: &[u8], to: &mut [u8], len: usize) -> Option<()> {
    match len {
        0..=16 => *to.first_chunk_mut::<16>()? = *from.first_chunk()?,
        17..=SLACK => *to.first_chunk_mut::<SLACK>()? = *from.first_chunk()?,
        _ => to[..len].copy_from_slice(from.get(..len)?),
    }
    Some(())
}

impl GapRemover {
    /// `None` if the layout needs none.
    pub fn new(layout: &Layout, context: &Arc<Context>) -> Option<Self> {
        let Layout { bytes, gaps, delimiter, width, .. } = layout;
        if gaps.is_empty() && delimiter.is_none() {
            return None;
        }
        let ends = gaps.iter().skip(1).map(|&(at, _)| at).chain([bytes.len()]);
        let stop = delimiter.or(gaps.iter().any(|&(_, gap)| gap == Gap::Name).then_some(b':'));
        let sort = |byte: u8| match byte {
            b'\r' | b'\n' => END,
            _ if Some(byte) == stop => END,
            b'"' => ODD,
            // A field may hold anything but a quote.
            _ if delimiter.is_some() && byte.is_ascii() => 0,
            b'#' | b',' if stop.is_some() => ODD,
            _ => context.prose.sorts[usize::from(byte)],
        };
        Some(Self {
            context: context.clone(),
            lead: gaps.first().map_or(bytes.len(), |&(at, _)| at),
            parts: gaps.iter().zip(ends).map(|(&(at, gap), end)| (gap, end - at)).collect(),
            len: bytes.len(),
            is_record: delimiter.is_some(),
            width: *width,
            width_digits: width.to_string().len(),
            has_plain_comments: context.grammar.begins_comment("#")
                && context.prose.most_symbols > 0,
            sorts: std::array::from_fn(|byte| sort(byte as u8)),
        })
    }

    /// The text of the gap at the start of `input`, and its tally.
    #[inline(always)]
    fn tally<'a>(&self, input: &'a [u8]) -> Option<(&'a [u8], ByteCounts)> {
        let mut tally = ByteCounts::default();
        for (len, &byte) in input.iter().take(prose::MAX_LEN).enumerate() {
            let sort = self.sorts[usize::from(byte)];
            if sort == END {
                let is_text = tally.of(NOT_ASCII) == 0 || str::from_utf8(&input[..len]).is_ok();
                return is_text.then_some((&input[..len], tally));
            }
            tally.0 += sort;
        }
        None
    }

    /// Whether the tally alone shows that the machine would take the text, just as it is, for this label.
    #[inline(always)]
    fn is_sure(&self, gap: Gap, text: &[u8], tally: ByteCounts) -> bool {
        let prose = &self.context.prose;
        let is_number = tally.of(DIGIT) == text.len();
        let is_bare = text.last().is_some_and(|last| !b" \t,;\"".contains(last));
        is_bare
            && match gap {
                // With a field for each column it might be a heading, or stand beside a row.
                Gap::Label(LabelKind::Text) => {
                    prose.is_prose_by(text, tally) && tally.of(SEPARATOR) + 1 < self.width
                }
                Gap::Label(LabelKind::Comment) => text[0] == b'#' && self.has_plain_comments,
                Gap::Label(LabelKind::Number) => {
                    let is_no_row = tally.of(SYMBOL) < text.len() && prose.most_symbols > 0;
                    let is_no_side = (self.width_digits + 1..=MAX_DIGITS).contains(&text.len());
                    is_number && is_no_row && is_no_side && text[0] != b'0'
                }
                _ => {
                    let holds_no_board =
                        tally.of(SYMBOL) < prose.most_symbols || is_number && text.len() < 20;
                    text[0].is_ascii_alphanumeric() && tally.of(ODD) == 0 && holds_no_board
                }
            }
    }

    /// The label in a gap, unless the machine would make something else of it. A tally settles the
    /// usual labels, and the machine's own classing the rest.
    #[inline(always)]
    fn label<'a>(&self, gap: Gap, text: &'a [u8], tally: ByteCounts) -> Option<&'a [u8]> {
        if self.is_sure(gap, text, tally) { Some(text) } else { self.classed_label(gap, text) }
    }

    #[inline(never)]
    fn classed_label<'a>(&self, gap: Gap, text: &'a [u8]) -> Option<&'a [u8]> {
        let text = str::from_utf8(text).ok()?.trim_matches([' ', '\t']);
        (Gap::Label(label_kind(&self.context, text, self.width)?) == gap)
            .then(|| bare(text).as_bytes())
    }

    /// The length and the value of the field at the start of `input`, which may be in plain quotes.
    #[inline(always)]
    fn field<'a>(&self, input: &'a [u8]) -> Option<(usize, &'a [u8])> {
        let Some(quoted) = input.strip_prefix(b"\"") else {
            return self
                .tally(input)
                .filter(|&(_, tally)| tally.of(ODD) == 0)
                .map(|(text, _)| (text.len(), text.trim_ascii()));
        };
        let len = memchr::memchr3(b'"', b'\r', b'\n', &quoted[..quoted.len().min(prose::MAX_LEN)])?;
        (quoted[len] == b'"' && str::from_utf8(&quoted[..len]).is_ok())
            .then(|| (len + 2, quoted[..len].trim_ascii()))
    }

    /// Copies one data set without its gaps, appends its label to `texts`, and gives its length.
    #[inline(always)]
    fn squeeze_one(&self, input: &[u8], mut room: &mut [u8], texts: &mut Vec<u8>) -> Option<usize> {
        let mut first_label: Option<&[u8]> = None;
        copy(input, room, self.lead)?;
        let mut rest = &input[self.lead..];
        room = &mut room[self.lead..];
        for &(gap, fixed) in &self.parts {
            let len = match gap {
                Gap::Blanks => rest.iter().position(|byte| !b" \t".contains(byte))?,
                Gap::Field(is_label) => {
                    let (len, value) = self.field(rest)?;
                    texts.extend_from_slice(if is_label { value } else { &[] });
                    len
                }
                Gap::Label(_) | Gap::Name => {
                    let (text, tally) = self.tally(rest)?;
                    let label = self.label(gap, text, tally).filter(|label| !label.is_empty())?;
                    if let Some(first) = first_label.replace(label) {
                        let [first, second] =
                            [first, label].map(|own| str::from_utf8(own).unwrap_or_default());
                        (!are_in_series(first, second)).then(|| texts.push(b' '))?;
                    }
                    texts.extend_from_slice(label);
                    text.len()
                }
            };
            copy(&rest[len..], room, fixed)?;
            rest = &rest[len + fixed..];
            room = &mut room[fixed..];
        }
        Some(input.len() - rest.len())
    }

    /// The label of a sample, if that is its only gap and any digits would do in it.
    pub fn numbered_label(&self, sample: &[u8]) -> Option<NumberedLabel> {
        let [(gap @ Gap::Label(LabelKind::Text | LabelKind::Comment), _)] = self.parts[..] else {
            return None;
        };
        let (text, tally) = self.tally(&sample[self.lead..])?;
        let worst = ByteCounts(tally.0 + tally.of(DIGIT) as u64 * SYMBOL);
        self.is_sure(gap, text, worst).then(|| NumberedLabel::new(self.lead, text))?
    }
}

impl Gaps for GapRemover {
    fn squeeze(&self, mut input: &[u8], most: usize, found: &mut TemplateOutput) -> usize {
        let may_be_comment = |&byte: &u8| {
            b"#/; \t\xef".contains(&byte) && self.context.grammar.is_spare(byte.into())
        };
        for count in 0..most {
            let TemplateOutput { texts, squeezed, ends, .. } = found;
            if self.is_record && input.first().is_some_and(may_be_comment) {
                return count;
            }
            let Some(len) =
                self.squeeze_one(input, &mut squeezed[count * self.len..], &mut texts.bytes)
            else {
                return count;
            };
            let label_end = texts.bytes.len();
            if self.is_record {
                let line_end = if input[..len].ends_with(b"\r\n") { 2 } else { 1 };
                texts.bytes.extend_from_slice(&input[..len - line_end]);
            }
            texts.ends.push([label_end, texts.bytes.len()]);
            input = &input[len..];
            ends.push(input.as_ptr().addr());
        }
        most
    }
}
