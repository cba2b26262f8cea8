//! What Shift-Tab shows: a place's value and whereabouts, or what a word or command means.

use stackbook_inspect::{Inspector, Variable};
use stackbook_ir::WordKind;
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
    if code.len() > session.limits().source_bytes {
        return None;
    }
    let cursor = Cursor::new(session, language, code, at);
    let mut describe = |path: &str| describe(session, cursor.language, path);
    match &cursor.place {
        Place::CommandName(name) => help::about(&code[name.clone()]),
        Place::Arguments(command) => match command.offers {
            Offers::Variables | Offers::Functions => describe(cursor.path()),
            Offers::Nothing | Offers::Files | Offers::Words(_) => None,
        }
        .or_else(|| help::about(command.name)),
        Place::Code => describe(cursor.path()).or_else(|| describe(cursor.callee()?)),
        Place::CommentOrString => describe(cursor.callee()?),
    }
}

/// A function, macro or type that the language has something to say about.
pub fn describe_word(session: &Session, language: Language, name: &str) -> Option<Document> {
    let word = session.word(language, name).filter(|word| !word.detail.is_empty())?;
    Some(match word.detail.split_once('\n') {
        Some((declaration, summary)) => Document::default().listing(declaration).paragraph(summary),
        None if word.detail.ends_with('.') => Document::default().paragraph(word.detail),
        None => Document::default().listing(word.detail),
    })
}

fn describe(session: &mut Session, language: Language, path: &str) -> Option<Document> {
    if path.is_empty() {
        return None;
    }
    let may_be_place = session.word(language, path).is_none_or(|it| it.kind == WordKind::Variable);
    let place = may_be_place
        .then(|| session.locate(language, path, |look, place| describe_place(look, place, path)));
    place.and_then(Result::ok).or_else(|| describe_word(session, language, path))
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
