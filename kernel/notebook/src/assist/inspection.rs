//! What Shift-Tab shows: a place's value and whereabouts, or what a word or command means.

use stackbook_inspect::{Inspector, Variable};
use stackbook_ir::{Function, Program, Shape, TypeId, Word, WordKind};
use stackbook_mini::LocalKind;
use stackbook_pictures::{Column, Document, Table};
use stackbook_session::Session;
use stackbook_source::Language;

use super::cursor::{Cursor, Place, root_of};
use super::draft::{self, Meaning, Member};
use crate::command::Offers;
use crate::syntax::{Scanner, is_space};
use crate::{help, limits};

const NO_VALUE_NOW: &str = "It has a value only while that code runs.";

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
    let mut describe = |path: &str| describe(session, &cursor, path);
    match &cursor.place {
        Place::CommandName(name) => help::about(&code[name.clone()]),
        Place::Arguments(command) => match command.offers {
            Offers::Variables | Offers::Functions => describe(cursor.path()),
            Offers::Nothing | Offers::Files | Offers::Words(_) => None,
        }
        .or_else(|| help::about(command.name)),
        Place::Code => {
            describe(cursor.tag().unwrap_or(cursor.path())).or_else(|| describe(cursor.callee()?))
        }
        Place::CommentOrString => describe(cursor.callee()?),
    }
}

/// A function, macro or type that the language has something to say about.
pub fn describe_word(session: &Session, language: Language, name: &str) -> Option<Document> {
    page_of_word(session.program(), language, session.word(language, name)?)
}

fn page_of_word(program: &Program, language: Language, word: Word) -> Option<Document> {
    let is_c_function = (language, word.kind) == (Language::C, WordKind::Function);
    let heading = is_c_function.then(|| written_heading(program, &word.text)).flatten();
    let detail = heading.unwrap_or(word.detail);
    Some(match detail.split_once('\n') {
        Some((declaration, summary)) => Document::default().listing(declaration).paragraph(summary),
        None if detail.is_empty() => return None,
        None if detail.ends_with('.') => Document::default().paragraph(detail),
        None => Document::default().listing(detail),
    })
}

/// How the newest C function of this name begins in its source, which names its parameters.
fn written_heading(program: &Program, name: &str) -> Option<String> {
    let is_it = |it: &&Function| it.name == name && it.language == Language::C && !it.built_in;
    let text = program.sources.text(program.functions().iter().rfind(is_it)?.span);
    let heading = &text[..Scanner::code_alone(Language::C, text).find('{')?];
    heading.contains(name).then(|| heading.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// What the cell that is being typed says of a path.
enum Declared {
    /// This is all that there is to say.
    Page(Document),
    /// A top-level variable of this type, with the page to show if it does not exist yet.
    Lasting(String, Document),
}

fn describe(session: &mut Session, cursor: &Cursor, path: &str) -> Option<Document> {
    if path.is_empty() {
        return None;
    }
    if let Some(kind) = cursor.local_in_mini(path) {
        let role = if kind == LocalKind::Parameter { "a parameter" } else { "a local variable" };
        let sentence = format!("`{}` is {role}. {NO_VALUE_NOW}", root_of(path));
        return Some(Document::default().paragraph(sentence));
    }
    let language = cursor.language;
    let lasting = match draft::look_up(session, cursor, path, |it| declared(it, path)).flatten() {
        Some(Declared::Page(page)) => return Some(page),
        Some(Declared::Lasting(ty, page)) => Some((ty, page)),
        None => None,
    };
    let may_be_place = session.word(language, path).is_none_or(|it| it.kind == WordKind::Variable);
    let place = may_be_place.then(|| {
        session.locate(language, path, |look, place| {
            let is_current = lasting.as_ref().is_none_or(|(ty, _)| *ty == look.type_name(place));
            is_current.then(|| describe_place(look, place, path))
        })
    });
    let place = place.and_then(Result::ok).flatten().or(lasting.map(|(_, page)| page));
    place.or_else(|| describe_word(session, language, path))
}

fn declared(Meaning { program, word, ty, local }: Meaning, path: &str) -> Option<Declared> {
    let is_tag = path.contains(is_space) && matches!(root_of(path), "struct" | "union" | "enum");
    let word = word.filter(|word| local.is_none() && word.kind != WordKind::Variable);
    if is_tag || word.is_some() {
        let is_type = word.as_ref().is_none_or(|word| word.kind == WordKind::Type);
        let page = match word {
            Some(word) => page_of_word(program, Language::C, word)?,
            None => Document::default().listing(&program.ty(ty?).name),
        };
        let members = ty.filter(|_| is_type).and_then(|ty| table_of_members(program, ty));
        return Some(Declared::Page(members.into_iter().fold(page, Document::table)));
    }
    let ty = program.ty(ty?);
    let mut table = Table::new([Column::prose(""), Column::code("")]);
    table.row(["type", &ty.name]);
    if ty.size > 0 {
        table.row(["size", &limits::bytes(ty.size)]);
    }
    let page = Document::default().listing(path).table(table);
    Some(match local {
        Some(sentence) => Declared::Page(page.paragraph(format!("{sentence} {NO_VALUE_NOW}"))),
        None => Declared::Lasting(ty.name.clone(), page.paragraph("It has no value yet.")),
    })
}

fn table_of_members(program: &Program, ty: TypeId) -> Option<Table> {
    if let Shape::Enum { members, .. } = &program.ty(ty).shape {
        let mut table = Table::new([Column::code("Constant"), Column::number("Value")]);
        members
            .iter()
            .for_each(|(name, value)| table.row([program.name(*name), &value.to_string()]));
        return Some(table);
    }
    let mut table =
        Table::new([Column::code("Field"), Column::code("Type"), Column::number("Offset")]);
    for Member { name, ty, offset } in draft::members(program, ty) {
        table.row([name, program.ty(ty).name.clone(), offset.to_string()]);
    }
    (!table.is_empty()).then_some(table)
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
