//! Text from bytes that a program may print one at a time, in the middle of a character.

use std::mem;

pub struct Decoder(encoding_rs::Decoder);

impl Default for Decoder {
    fn default() -> Decoder {
        Decoder(encoding_rs::UTF_8.new_decoder_without_bom_handling())
    }
}

impl Decoder {
    /// Keeps an unfinished character for the next call. Bytes that are not UTF-8 become `�`.
    pub fn decode(&mut self, bytes: &[u8]) -> String {
        self.decode_part(bytes, false)
    }

    pub fn finish(&mut self) -> String {
        mem::take(self).decode_part(&[], true)
    }

    fn decode_part(&mut self, bytes: &[u8], is_last: bool) -> String {
        let room = self.0.max_utf8_buffer_length(bytes.len()).unwrap_or_default();
        let mut text = String::with_capacity(room);
        // With that much room, all of the input is always taken.
        let _ = self.0.decode_to_string(bytes, &mut text, is_last);
        text
    }
}
