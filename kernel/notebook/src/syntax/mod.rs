//! How a file divides into cells, and a cell into commands and code.

pub mod cell;
pub mod colouring;
pub mod file;
pub mod lesson;
mod scanner;

use stackbook_source::Span;
pub use stackbook_source::{is_in_name, is_space};

pub use scanner::Scanner;

/// A piece of a source that knows where it lies.
#[derive(Clone, Copy, Debug)]
pub struct Piece<'a> {
    pub text: &'a str,
    pub span: Span,
}

impl<'a> Piece<'a> {
    /// Text that is in no source, and that no report will quote.
    pub fn loose(text: &'a str) -> Piece<'a> {
        Piece { text, span: Span { end: text.len() as u32, ..Span::default() } }
    }

    pub fn is_empty(self) -> bool {
        self.text.is_empty()
    }

    pub fn split_at(self, offset: usize) -> (Piece<'a>, Piece<'a>) {
        let (before, after) = self.text.split_at(offset);
        let middle = self.span.start + offset as u32;
        (
            Piece { text: before, span: Span { end: middle, ..self.span } },
            Piece { text: after, span: Span { start: middle, ..self.span } },
        )
    }

    /// The longest start whose characters all pass the test, and the rest.
    pub fn take_while(self, test: impl Fn(char) -> bool) -> (Piece<'a>, Piece<'a>) {
        self.split_at(self.text.find(|character| !test(character)).unwrap_or(self.text.len()))
    }

    pub fn strip_prefix(self, prefix: &str) -> Option<Piece<'a>> {
        self.text.starts_with(prefix).then(|| self.split_at(prefix.len()).1)
    }

    pub fn trim_end(self, is_dropped: impl Fn(char) -> bool) -> Piece<'a> {
        self.split_at(self.text.trim_end_matches(is_dropped).len()).0
    }

    pub fn trim(self) -> Piece<'a> {
        self.take_while(is_space).1.trim_end(is_space)
    }

    /// As `trim`, but the first line keeps its indentation.
    pub fn trim_blank_lines(self) -> Piece<'a> {
        let start = self.take_while(is_space).0.text.rfind('\n').map_or(0, |at| at + 1);
        self.split_at(start).1.trim_end(is_space)
    }

    /// Each line, with its line break.
    pub fn lines(self) -> impl Iterator<Item = Piece<'a>> {
        self.text.split_inclusive('\n').scan(self, |rest, text| {
            let line;
            (line, *rest) = rest.split_at(text.len());
            Some(line)
        })
    }

    /// The runs of characters between white space and the given separators.
    pub fn words(self, separators: &'static [char]) -> impl Iterator<Item = Piece<'a>> {
        let separates = move |character| is_space(character) || separators.contains(&character);
        let mut rest = self;
        std::iter::from_fn(move || {
            let word;
            (word, rest) = rest.take_while(separates).1.take_while(|each| !separates(each));
            (!word.is_empty()).then_some(word)
        })
    }
}
