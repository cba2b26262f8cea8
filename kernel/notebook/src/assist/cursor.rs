//! What surrounds the cursor.

use std::ops::Range;

use stackbook_session::Session;
use stackbook_source::Language;

use crate::command::{self, Command};
use crate::syntax::cell::{CommandLine, Reader};
use crate::syntax::{Piece, Scanner, is_in_name, is_space};

pub struct Cursor<'a> {
    pub code: &'a str,
    /// The cell's language.
    pub language: Language,
    pub place: Place,
    /// The name that the cursor is in or beside, which may be empty.
    pub word: Range<usize>,
}

pub enum Place {
    Code,
    CommentOrString,
    /// The range includes the signs.
    CommandName(Range<usize>),
    Arguments(&'static Command),
}

impl<'a> Cursor<'a> {
    pub fn new(session: &Session, language: Language, code: &'a str, at: usize) -> Cursor<'a> {
        let options = Reader::new(session, language).read(Piece::loose(code)).options;
        let language = options.language.unwrap_or(language);
        let line_start = code[..at].rfind('\n').map_or(0, |end| end + 1);
        let line = Piece::loose(code).split_at(line_start).1.lines().next();
        let command = line
            .and_then(|line| CommandLine::find(line, false))
            .map(|line| (line.name.span.range(), command::find(line.name.text)))
            .filter(|_| Scanner::after(language, &code[..line_start]).is_at_top_level());
        let place = match command {
            Some((name, _)) if (name.start..=name.end).contains(&at) => Place::CommandName(name),
            Some((name, Some(command))) if at > name.end => Place::Arguments(command),
            _ if Scanner::after(language, &code[..at]).is_in_code() => Place::Code,
            _ => Place::CommentOrString,
        };
        let start = code[..at].trim_end_matches(is_in_name).len();
        let end = code.len() - code[at..].trim_start_matches(is_in_name).len();
        Cursor { code, language, place, word: start..end }
    }

    /// If the word is a field, what it is a field of: `a[2].next` in `a[2].next->value`.
    pub fn owner(&self) -> Option<&'a str> {
        let before = &self.code[..self.word.start];
        let owner = without_selector(before)?;
        Some(&owner[operand_start(owner)..])
    }

    /// The word together with its owner.
    pub fn path(&self) -> &'a str {
        let through_word = &self.code[..self.word.end];
        &through_word[operand_start(through_word)..]
    }

    /// The name of the function among whose arguments the cursor stands.
    pub fn callee(&self) -> Option<&'a str> {
        let before = self.code[..self.word.start].trim_end_matches(is_space);
        let open = unmatched_opening(before)?;
        let callee = before[..open].trim_end_matches(is_space);
        Some(&callee[callee.trim_end_matches(is_in_name).len()..])
    }
}

/// The text before a final `.` or `->`.
pub fn without_selector(text: &str) -> Option<&str> {
    let text = text.trim_end_matches(is_space);
    Some(text.strip_suffix('.').or(text.strip_suffix("->"))?.trim_end_matches(is_space))
}

/// Where the chain of names, fields, indices and brackets that ends the text begins.
fn operand_start(text: &str) -> usize {
    let mut rest = text;
    loop {
        while let Some(inside) = rest.strip_suffix([')', ']']) {
            rest = &inside[..unmatched_opening(inside).unwrap_or(0)];
        }
        rest = rest.trim_end_matches(is_in_name);
        match without_selector(rest) {
            Some(owner) => rest = owner,
            None => return rest.len(),
        }
    }
}

fn unmatched_opening(text: &str) -> Option<usize> {
    let mut depth = 0;
    text.rfind(|character| {
        match character {
            ')' | ']' => depth += 1,
            '(' | '[' => depth -= 1,
            _ => {}
        }
        depth < 0
    })
}
