//! One cell's output, cut down to what Jupyter's server passes on and a browser can show.
//!
//! The server drops everything past 3,000 messages or 3 MB of text in three seconds. The default
//! limits keep a whole cell under both. The head goes out as it is made. What follows is held back,
//! and its end goes out when the cell stops, after a note of what was left out.

mod decoder;
mod tail;

use std::collections::VecDeque;
use std::mem;

use stackbook_source::counted;

use self::decoder::Decoder;
use self::tail::Tail;
use crate::{Bundle, Limits, Stream};

/// Each change between standard output and standard error takes a message.
const HEAD_SWITCHES: usize = 2_000;
const HEAD_PICTURE_BYTES: usize = 16 << 20;
const TAIL_PICTURES: usize = 3;
/// The most of an unfinished line that is kept, in characters.
const LONGEST_PROMPT: usize = 200;
/// One write may be as large as the heap, and nearly all of it is then dropped.
const DECODED_AT_ONCE: usize = 2 << 20;

#[derive(Debug, PartialEq)]
pub enum Output {
    Text(Stream, String),
    Display(Bundle),
}

#[derive(Default)]
pub struct BoundedOutput {
    limits: Limits,
    ready: Vec<Output>,
    decoders: [Decoder; 2],
    spent: Spent,
    /// Present once the head is full.
    tail: Option<Tail>,
    /// Pictures within the limit that must wait for the text before them.
    waiting_pictures: Vec<Bundle>,
    last_pictures: VecDeque<Bundle>,
    pictures_left_out: u64,
    /// The end of standard output, since the last line break or prompt.
    unfinished_line: String,
}

#[derive(Default)]
struct Spent {
    bytes: usize,
    switches: usize,
    last_stream: Option<Stream>,
    pictures: usize,
    picture_bytes: usize,
}

impl BoundedOutput {
    pub fn new(limits: Limits) -> BoundedOutput {
        BoundedOutput { limits, ..BoundedOutput::default() }
    }

    pub fn write(&mut self, stream: Stream, bytes: &[u8]) {
        for piece in bytes.chunks(DECODED_AT_ONCE) {
            let text = self.decoders[stream as usize].decode(piece);
            if stream == Stream::Output {
                self.follow_line(&text);
            }
            self.write_text(stream, &text);
        }
    }

    /// A caller that is told no draws nothing, so the picture is counted as left out here.
    pub fn wants_picture(&mut self) -> bool {
        let wanted = self.has_room_for_picture();
        self.pictures_left_out += u64::from(!wanted);
        wanted
    }

    pub fn display(&mut self, bundle: Bundle) {
        if !self.has_room_for_picture() {
            self.last_pictures.push_back(bundle);
            if self.last_pictures.len() > TAIL_PICTURES {
                self.last_pictures.pop_front();
                self.pictures_left_out += 1;
            }
            return;
        }
        self.spent.pictures += 1;
        self.spent.picture_bytes += size_of_bundle(&bundle);
        match self.tail {
            Some(_) => self.waiting_pictures.push(bundle),
            None => self.ready.push(Output::Display(bundle)),
        }
    }

    /// Makes ready all that was held back, and starts the limits afresh. This is for when the
    /// program has stopped, or waits for the user.
    pub fn release(&mut self) {
        for stream in [Stream::Output, Stream::Error] {
            let rest = self.decoders[stream as usize].finish();
            self.write_text(stream, &rest);
        }
        if let Some(tail) = self.tail.take() {
            let (left_out, runs) = tail.finish();
            if left_out.bytes > 0 {
                let lines = counted(left_out.lines, "line");
                self.note(&format!("{lines} ({}) left out", counted(left_out.bytes, "byte")));
            }
            runs.iter().for_each(|(stream, text)| self.push_text(*stream, text));
        }
        self.ready.extend(self.waiting_pictures.drain(..).map(Output::Display));
        let pictures = mem::take(&mut self.pictures_left_out);
        if pictures > 0 {
            self.note(&format!("{} left out", counted(pictures, "picture")));
        }
        self.ready.extend(self.last_pictures.drain(..).map(Output::Display));
        self.spent = Spent::default();
    }

    /// What can be shown now, with neighbouring text joined.
    pub fn take_ready(&mut self) -> Vec<Output> {
        mem::take(&mut self.ready)
    }

    /// What the program has asked: the line that it has begun to print since it last asked.
    pub fn take_question(&mut self) -> String {
        end_of(&mem::take(&mut self.unfinished_line)).to_owned()
    }

    fn follow_line(&mut self, text: &str) {
        let line = &mut self.unfinished_line;
        let start = text.rfind(['\n', '\r']).map_or(0, |at| at + 1);
        if start > 0 {
            line.clear();
        }
        line.push_str(&text[start..]);
        // Cutting moves what is kept, so it waits until the line is surely twice too long.
        if line.len() > 2 * char::MAX.len_utf8() * LONGEST_PROMPT {
            *line = end_of(line).to_owned();
        }
    }

    fn write_text(&mut self, stream: Stream, text: &str) {
        let Limits { head_bytes, tail_bytes, .. } = self.limits;
        let fits = if self.tail.is_some() { 0 } else { self.spent.spend(stream, text, head_bytes) };
        let (head, rest) = text.split_at(fits);
        self.push_text(stream, head);
        if rest.is_empty() {
            return;
        }
        let tail = self.tail.get_or_insert_with(|| Tail::new(tail_bytes));
        let was_whole = tail.is_whole();
        tail.push(stream, rest);
        if was_whole && !tail.is_whole() {
            self.note("too much output: its end will be shown when the cell stops");
        }
    }

    fn has_room_for_picture(&self) -> bool {
        self.spent.pictures < self.limits.head_pictures
            && self.spent.picture_bytes < HEAD_PICTURE_BYTES
    }

    fn note(&mut self, text: &str) {
        self.push_text(Stream::Error, &format!("[… {text} …]\n"));
    }

    fn push_text(&mut self, stream: Stream, text: &str) {
        match self.ready.last_mut() {
            _ if text.is_empty() => {}
            Some(Output::Text(last, joined)) if *last == stream => joined.push_str(text),
            _ => self.ready.push(Output::Text(stream, text.to_owned())),
        }
    }
}

impl Spent {
    /// Charges for as much of `text` as the head has room for, and returns that length.
    fn spend(&mut self, stream: Stream, text: &str, head_bytes: usize) -> usize {
        if !text.is_empty() && self.last_stream.replace(stream) != Some(stream) {
            self.switches += 1;
        }
        if self.switches > HEAD_SWITCHES {
            return 0;
        }
        let first_too_many = text.char_indices().find(|&(_, character)| {
            self.bytes += escaped_length(character);
            self.bytes > head_bytes
        });
        first_too_many.map_or(text.len(), |(at, _)| text[..at].rfind('\n').map_or(at, |n| n + 1))
    }
}

fn end_of(line: &str) -> &str {
    &line[line.char_indices().nth_back(LONGEST_PROMPT - 1).map_or(0, |(at, _)| at)..]
}

fn escaped_length(character: char) -> usize {
    match character {
        '\n' | '\r' | '\t' | '"' | '\\' => 2,
        '\0'..' ' => 6,
        _ => character.len_utf8(),
    }
}

fn size_of_bundle(bundle: &Bundle) -> usize {
    bundle.data.values().filter_map(|rendering| rendering.as_str()).map(str::len).sum()
}

#[cfg(test)]
mod tests;
