//! Completing names, fields, commands and their arguments.

use std::collections::BTreeSet;

use stackbook_inspect::Inspector;
use stackbook_ir::{Shape, Type};
use stackbook_session::Session;
use stackbook_source::Language;

use super::Completions;
use super::cursor::{Cursor, Place, root_of, without_selector};
use super::draft::{self, Meaning};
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
            known.chain(names_in_cell(&cursor, false)).chain(macros_in_cell(&cursor)).collect()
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

/// If the owner has no type yet, as a parameter in Mini has not, any known field may be meant.
fn fields(session: &mut Session, cursor: &Cursor, owner: &str) -> Vec<String> {
    if !owner.starts_with(|first| first == '(' || starts_name(first)) {
        return Vec::new();
    }
    let declared =
        draft::look_up(session, cursor, owner, |Meaning { program, ty, local, .. }| {
            let ty = ty.map(|ty| match program.ty(ty).shape {
                Shape::Pointer(ty) | Shape::Array { element: ty, .. } => ty,
                _ => ty,
            });
            let known = ty.filter(|&ty| program.ty(ty).shape != Shape::Opaque);
            (known.map(|ty| draft::members(program, ty)), local.is_some())
        });
    match declared.unwrap_or((None, cursor.local_in_mini(owner).is_some())) {
        (Some(members), _) => return members.into_iter().map(|member| member.name).collect(),
        (None, true) => {}
        (None, false) => {
            let own = session.fields(cursor.language, owner);
            if !own.is_empty() {
                return own.into_iter().map(|word| word.text).collect();
            }
        }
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
    let code = Scanner::code_alone(cursor.language, &cursor.without_commands);
    let (mut rest, mut names) = (Piece::loose(&code), Vec::new());
    while !rest.is_empty() {
        let (between, name);
        (between, rest) = rest.take_while(|character| !is_in_name(character));
        (name, rest) = rest.take_while(is_in_name);
        if name.text.starts_with(starts_name)
            && name.span.range() != cursor.word
            && without_selector(between.text).is_some() == wants_fields
        {
            names.push(name.text.to_owned());
        }
    }
    names
}

fn macros_in_cell<'a>(cursor: &'a Cursor) -> impl Iterator<Item = String> + 'a {
    cursor.without_commands.lines().filter_map(|line| {
        let directive = line.trim_start().strip_prefix('#')?.trim_start();
        Some(root_of(directive.strip_prefix("define ")?).to_owned())
    })
}

fn starts_name(character: char) -> bool {
    is_in_name(character) && !character.is_numeric()
}
