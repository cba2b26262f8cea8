//! Help while typing: completion, inspection, and whether a console should wait for more.

mod completion;
mod cursor;
mod inspection;

use std::ops::Range;

use stackbook_session::Session;
use stackbook_source::Language;

pub use self::completion::complete;
pub use self::inspection::{describe_word, inspect};
use crate::limits;
use crate::syntax::cell::{Part, Reader};
use crate::syntax::{Piece, Scanner};

const INDENT: &str = "  ";
const DEEPEST_INDENT: usize = 20;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Completions {
    pub matches: Vec<String>,
    /// The bytes of the code that a match replaces.
    pub replace: Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Completeness {
    Complete,
    /// More lines are needed, and the next should start with this indentation.
    Incomplete(String),
    Invalid,
}

pub fn completeness(session: &Session, language: Language, code: &str) -> Completeness {
    if code.len() > limits::SOURCE_BYTES {
        return Completeness::Invalid;
    }
    let script = Reader::new(session, language).read(Piece::loose(code));
    let language = script.options.language.unwrap_or(language);
    match script.parts.last() {
        _ if script.mistake.is_some() => Completeness::Invalid,
        None if script.options != Default::default() => Completeness::Incomplete(String::new()),
        None | Some(Part::Order(..)) => Completeness::Complete,
        Some(Part::Code(span)) => match session.completeness(language, &code[span.range()]) {
            stackbook_ir::Completeness::Complete => Completeness::Complete,
            stackbook_ir::Completeness::Invalid => Completeness::Invalid,
            stackbook_ir::Completeness::Incomplete => {
                let depth = Scanner::after(language, &code[span.range()]).depth();
                Completeness::Incomplete(INDENT.repeat(depth.min(DEEPEST_INDENT)))
            }
        },
    }
}
