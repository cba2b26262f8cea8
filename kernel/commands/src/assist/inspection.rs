//! What Shift-Tab shows: a place's value and whereabouts, or what a word or command means.

use stackbook_inspect::{Inspector, Variable};
use stackbook_pictures::{Column, Document, Table};
use stackbook_session::Session;
use stackbook_source::Language;

use super::cursor::{Cursor, Place};
use crate::command::Offers;
use crate::{help, limits};

pub fn inspect(
    session: &mut Session,
    language: Language,
    code: &str,
    at: usize,
) -> Option<Document> {
    if code.len() > limits::SOURCE_BYTES {
        return None;
    }
    let cursor = Cursor::new(session, language, code, at);
    let mut describe = |path: &str| {
        let place = |session: &mut Session| {
            session.locate(cursor.language, path, |look, it| describe_place(look, it, path)).ok()
        };
        match is_function(session, cursor.language, path) {
            true => describe_word(session, cursor.language, path),
            false if path.is_empty() => None,
            false => place(session).or_else(|| describe_word(session, cursor.language, path)),
        }
    };
    match &cursor.place {
        Place::CommandName(name) => help::about(&code[name.clone()]),
        Place::Arguments(command) => match command.offers {
            Offers::Variables | Offers::Functions => describe(cursor.path()),
            Offers::Nothing | Offers::Words(_) => None,
        }
        .or_else(|| help::about(command.name)),
        Place::Code => describe(cursor.path()).or_else(|| describe(cursor.callee()?)),
        Place::CommentOrString => describe(cursor.callee()?),
    }
}

/// A function, macro, type or keyword that the language has something to say about.
pub fn describe_word(session: &Session, language: Language, name: &str) -> Option<Document> {
    let word = session.words(language, name).into_iter().find(|word| word.text == name)?;
    (!word.detail.is_empty()).then(|| Document::default().listing(word.detail))
}

fn is_function(session: &Session, language: Language, name: &str) -> bool {
    let words = session.words(language, name);
    let is_meant = |word: &stackbook_machine::Word| word.text == name && !word.detail.is_empty();
    words.iter().any(|word| is_meant(word) && word.kind != stackbook_machine::WordKind::Variable)
}

fn describe_place(look: Inspector, place: &Variable, path: &str) -> Document {
    let mut table = Table::new([Column::prose(""), Column::code("")]);
    table.row(["type", &look.type_name(place)]);
    table.row(["address", &look.address_text(place.address)]);
    table.row(["size", &limits::bytes(place.size)]);
    let value = look.text(place, limits::INSPECTED_CHARACTERS);
    let page = Document::default().listing(format!("{path} = {value}"));
    page.table(table).paragraph(look.whereabouts(place))
}
