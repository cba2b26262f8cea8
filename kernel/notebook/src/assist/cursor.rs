//! What surrounds the cursor.

use std::ops::Range;

use stackbook_mini::{LocalKind, local_at_end};
use stackbook_session::Session;
use stackbook_source::Language;

use crate::command::{self, Command};
use crate::syntax::cell::{CommandLine, Part, Reader};
use crate::syntax::{Piece, Scanner, is_in_name, is_space};

pub struct Cursor<'a> {
    pub code: &'a str,
    /// The code with spaces in place of its commands.
    pub without_commands: String,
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
        let script = Reader::new(session, language).read(Piece::loose(code));
        let language = script.options.language.unwrap_or(language);
        let mut without_commands = " ".repeat(code.len());
        for part in &script.parts {
            if let Part::Code(span) = part {
                without_commands.replace_range(span.range(), &code[span.range()]);
            }
        }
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
        Cursor { code, without_commands, language, place, word: start..end }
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

    /// The word with the `struct`, `union` or `enum` before it, if it is a tag.
    pub fn tag(&self) -> Option<&'a str> {
        let before = self.code[..self.word.start].trim_end_matches(is_space);
        let start = before.trim_end_matches(is_in_name).len();
        let is_tag = self.language == Language::C && !self.word.is_empty();
        (is_tag && matches!(&before[start..], "struct" | "union" | "enum"))
            .then(|| &self.code[start..self.word.end])
    }

    /// In Mini, what kind of local a path starts at, if it does.
    pub fn local_in_mini(&self, path: &str) -> Option<LocalKind> {
        let is_code = self.language == Language::Mini && matches!(self.place, Place::Code);
        let typed = self.without_commands.get(..self.word.end).filter(|_| is_code)?;
        local_at_end(typed, root_of(path))
    }

    /// The name of the function among whose arguments the cursor stands.
    pub fn callee(&self) -> Option<&'a str> {
        let before = self.code[..self.word.start].trim_end_matches(is_space);
        let open = unmatched_opening(before)?;
        let callee = before[..open].trim_end_matches(is_space);
        Some(&callee[callee.trim_end_matches(is_in_name).len()..])
    }
}

/// The name that a path starts at: `a` in `(*a)[i].next`.
pub fn root_of(path: &str) -> &str {
    path.split(|character| !is_in_name(character)).find(|word| !word.is_empty()).unwrap_or("")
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
