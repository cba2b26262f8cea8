//! Completing names, fields, commands and their arguments.

use std::collections::BTreeSet;

use stackbook_inspect::Inspector;
use stackbook_ir::Type;
use stackbook_session::Session;
use stackbook_source::Language;

use super::Completions;
use super::cursor::{Cursor, Place, without_selector};
use crate::FileLister;
use crate::command::{COMMANDS, Offers};
use crate::syntax::{Piece, Scanner, is_in_name, is_space};

const MOST_MATCHES: usize = 1_000;

pub fn complete(
    session: &mut Session,
    language: Language,
    files: FileLister,
    code: &str,
    at: usize,
) -> Completions {
    if code.len() > session.limits().source_bytes {
        return Completions { matches: Vec::new(), replace: at..at };
    }
    let cursor = Cursor::new(session, language, code, at);
    let mut start = cursor.word.start;
    let prefix = &code[start..at];
    let offers = match cursor.place {
        Place::Arguments(command) => Some(command.offers),
        _ => None,
    };
    let candidates: Vec<String> = match (&cursor.place, offers, cursor.owner()) {
        (Place::CommentOrString, ..) | (_, Some(Offers::Nothing), _) => Vec::new(),
        (Place::CommandName(name), ..) => {
            start = name.start;
            COMMANDS.iter().map(|command| command.name.to_owned()).collect()
        }
        (_, Some(Offers::Words(words)), _) => {
            start = code[..at].trim_end_matches(|it| !is_space(it) && it != '=').len();
            words().into_iter().map(str::to_owned).collect()
        }
        (Place::Arguments(command), Some(Offers::Files), _) => {
            let line = code[..at].rsplit('\n').next().unwrap_or_default();
            let path = line.split_once(command.name).map_or("", |(_, path)| path.trim_start());
            let folder = path.trim_end_matches(|it| it != '/');
            start = at - path.len() + folder.len();
            files(folder)
        }
        (_, Some(Offers::Functions), _) => functions(session),
        (_, _, Some(owner)) => fields(session, &cursor, owner),
        (_, Some(Offers::Variables), None) => {
            let globals = Inspector::new(session.program(), session.machine()).globals();
            globals.into_iter().map(|variable| variable.name).collect()
        }
        (_, None | Some(Offers::Files), None) => {
            let known = session.words(cursor.language, prefix).into_iter().map(|word| word.text);
            known.chain(names_in_cell(&cursor, false)).collect()
        }
    };
    let typed = &code[start..at];
    let mut matches: BTreeSet<_> = candidates.iter().filter(|it| it.starts_with(typed)).collect();
    if matches.is_empty() && typed.starts_with('%') {
        // One sign typed for a cell command.
        matches.extend(candidates.iter().filter(|name| name[1..].starts_with(typed)));
    }
    Completions {
        matches: matches.into_iter().take(MOST_MATCHES).cloned().collect(),
        replace: start..at,
    }
}

/// If the owner has no value yet, as a parameter has not, any field that is known may be meant.
fn fields(session: &mut Session, cursor: &Cursor, owner: &str) -> Vec<String> {
    if !owner.starts_with(|first| first == '(' || starts_name(first)) {
        return Vec::new();
    }
    let own = session.fields(cursor.language, owner);
    if !own.is_empty() {
        return own.into_iter().map(|word| word.text).collect();
    }
    let program = session.program();
    let known = program.types().iter().flat_map(Type::fields).filter_map(|field| field.name);
    let known = known.map(|name| program.name(name)).filter(|name| name.starts_with(starts_name));
    known.map(str::to_owned).chain(names_in_cell(cursor, true)).collect()
}

fn functions(session: &Session) -> Vec<String> {
    let functions = session.program().functions().iter().filter(|it| !it.is_cell && !it.built_in);
    let names = functions.map(|function| function.name.clone());
    names.filter(|name| name.chars().all(is_in_name) && !name.is_empty()).collect()
}

/// The names in the cell's own code, which has yet to run: parameters and locals, or else
/// the fields that it selects.
fn names_in_cell(cursor: &Cursor, wants_fields: bool) -> Vec<String> {
    let mut scanner = Scanner::new(cursor.language);
    let mut names = Vec::new();
    for line in Piece::loose(cursor.code).lines() {
        let is_command = scanner.is_at_top_level() && line.trim().text.starts_with('%');
        let mut rest = line;
        while !is_command && !rest.is_empty() {
            let (between, name);
            (between, rest) = rest.take_while(|character| !is_in_name(character));
            scanner.read(between.text);
            (name, rest) = rest.take_while(is_in_name);
            if scanner.is_in_code()
                && name.text.starts_with(starts_name)
                && name.span.range() != cursor.word
                && without_selector(between.text).is_some() == wants_fields
            {
                names.push(name.text.to_owned());
            }
        }
    }
    names
}

fn starts_name(character: char) -> bool {
    is_in_name(character) && !character.is_numeric()
}
