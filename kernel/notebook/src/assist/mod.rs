//! Help while typing: completion, inspection, and whether a console should wait for more.

mod completion;
mod cursor;
mod draft;
mod inspection;
mod outline;

use std::ops::Range;

use stackbook_ir::Completeness;
use stackbook_session::Session;
use stackbook_source::Language;

pub use self::completion::complete;
pub use self::inspection::{describe_word, inspect};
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

/// With the indentation that the next line should start with.
pub fn completeness(session: &Session, language: Language, code: &str) -> (Completeness, String) {
    if code.len() > session.limits().source_bytes {
        return (Completeness::Invalid, String::new());
    }
    let script = Reader::new(session, language).read(Piece::loose(code));
    let language = script.options.language.unwrap_or(language);
    let (completeness, depth) = match script.parts.last() {
        _ if script.mistake.is_some() => (Completeness::Invalid, 0),
        _ if script.is_text() && !code.ends_with('\n') => (Completeness::Incomplete, 0),
        None if script.options != Default::default() => (Completeness::Incomplete, 0),
        None | Some(Part::Order(..)) => (Completeness::Complete, 0),
        Some(Part::Code(span)) => {
            let code = &code[span.range()];
            (session.completeness(language, code), Scanner::after(language, code).depth())
        }
    };
    (completeness, INDENT.repeat(depth.min(DEEPEST_INDENT)))
}
