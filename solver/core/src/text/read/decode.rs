//! Takes off a byte-order mark, and turns UTF-16 into UTF-8. Other bytes pass through uncopied.

use encoding_rs::{Encoding, UTF_8};

pub const DOS_END: u8 = 0x1a;

#[derive(Default)]
pub struct Decoder {
    state: State,
    /// The first bytes, while they may yet turn out to be a mark.
    start: Vec<u8>,
    wide: Vec<u8>,
    decoded: Vec<u8>,
}

#[derive(Default)]
enum State {
    #[default]
    Undecided,
    Plain,
    Utf16 {
        decoder: encoding_rs::Decoder,
        half_unit: Option<u8>,
    },
}

impl Decoder {
    /// The text in these bytes. The input's end is marked by `last`.
    pub fn decode<'a>(&'a mut self, mut bytes: &'a [u8], last: bool) -> &'a [u8] {
        if let State::Undecided = self.state {
            if !self.start.is_empty() || bytes.len() < 3 {
                self.start.extend_from_slice(bytes);
                bytes = &self.start;
            }
            if !last && matches!(bytes, [] | [0xef | 0xfe | 0xff] | [0xef, 0xbb]) {
                return &[];
            }
            let (encoding, mark_len) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
            bytes = &bytes[mark_len..];
            self.state = match encoding == UTF_8 {
                true => State::Plain,
                false => State::Utf16 {
                    decoder: encoding.new_decoder_without_bom_handling(),
                    half_unit: None,
                },
            };
        }
        let State::Utf16 { decoder, half_unit } = &mut self.state else { return bytes };
        self.wide.clear();
        self.wide.extend(half_unit.take());
        self.wide.extend_from_slice(bytes);
        // An odd byte waits for the other half of its unit. At the end it may be the end-of-file
        // byte, which DOS tools append whatever the encoding.
        if self.wide.len() % 2 == 1 && (!last || self.wide.ends_with(&[DOS_END])) {
            *half_unit = self.wide.pop();
        }
        let bytes = &self.wide[..];
        let room = decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(usize::MAX);
        self.decoded.resize(self.decoded.len().max(room), 0);
        let (_, _, written, _) = decoder.decode_to_utf8(bytes, &mut self.decoded, last);
        &self.decoded[..written]
    }
}
