//! What a name or a path means in a C cell that is still being typed.
//!
//! The compiler is the one judge of that. It is given the cell's [`Outline`] with a declaration of
//! the path's type at the cursor, and whatever it refuses is made plainer until it accepts.

use stackbook_ir::{Function, Local, Program, Shape, StaticRole, TypeId, Word};
use stackbook_session::{Draft, Session};
use stackbook_source::Language;

use super::cursor::{Cursor, Place, root_of};
use super::outline::{Fragment, Outline};

const PROBE: &str = "__typed_here";
/// The most text that one key press may have compiled, over all its attempts.
const MOST_BYTES: usize = 256 << 10;
const MOST_ATTEMPTS: usize = 100;

/// A path's meaning at the cursor.
pub struct Meaning<'a> {
    pub program: &'a Program,
    /// What the cell's top level, or an earlier cell, makes of it as a single word.
    pub word: Option<Word>,
    pub ty: Option<TypeId>,
    /// If it starts at a variable of an open function or block, a sentence that says so.
    pub local: Option<String>,
}

pub struct Member {
    pub name: String,
    pub ty: TypeId,
    pub offset: u32,
}

pub fn look_up<T>(
    session: &mut Session,
    cursor: &Cursor,
    path: &str,
    read: impl Fn(Meaning) -> T,
) -> Option<T> {
    if cursor.language != Language::C || !matches!(cursor.place, Place::Code) {
        return None;
    }
    let Outline { mut fragments, ending } =
        Outline::new(&cursor.without_commands, cursor.word.start);
    // The `;` is a body for any loop that is waiting for one, should the probe be dropped.
    fragments.push(Fragment::optional(format!("{{ typeof({path}) *{PROBE}; }}")));
    let mut budget = MOST_BYTES;
    for _ in 0..MOST_ATTEMPTS {
        let text = fragments.iter().map(Fragment::text).collect::<String>() + ";" + &ending;
        budget = budget.checked_sub(text.len())?;
        let mut offset = match session.draft(Language::C, &text, |it| read(meaning(it, path))) {
            Ok(answer) => return Some(answer),
            Err(refused_at) => refused_at?,
        };
        let culprit = fragments.iter_mut().find(|fragment| {
            let rest = offset.checked_sub(fragment.text().len());
            rest.inspect(|&rest| offset = rest).is_none()
        });
        culprit?.simplify().then_some(())?;
    }
    None
}

/// The named fields of a struct or union, with those of its anonymous members.
pub fn members(program: &Program, ty: TypeId) -> Vec<Member> {
    let fields = program.ty(ty).fields().iter();
    fields
        .flat_map(|field| match field.name {
            Some(name) => {
                vec![Member { name: program.name(name).into(), ty: field.ty, offset: field.offset }]
            }
            None => (members(program, field.ty).into_iter())
                .map(|inner| Member { offset: field.offset + inner.offset, ..inner })
                .collect(),
        })
        .collect()
}

fn meaning<'a>(draft: Draft<'a>, path: &str) -> Meaning<'a> {
    let program = draft.program;
    let is_probe = |local: &&Local| local.name.is_some_and(|name| program.name(name) == PROBE);
    let found = (draft.functions.iter())
        .find_map(|function| Some((function, function.locals.iter().find(is_probe)?)));
    let ty = found.and_then(|(_, probe)| match program.ty(probe.ty).shape {
        Shape::Pointer(ty) => Some(ty),
        _ => None,
    });
    let root = root_of(path);
    let local = found.and_then(|(function, probe)| {
        let role = role_of(program, function, probe.declared, root)?;
        let owner =
            if function.is_cell { "this block".into() } else { format!("`{}`", function.name) };
        Some(format!("`{root}` is {role} of {owner}."))
    });
    Meaning { program, word: draft.word(path), ty, local }
}

fn role_of(program: &Program, function: &Function, pc: u32, name: &str) -> Option<&'static str> {
    let name = Some(program.find_name(name)?);
    let local = function.locals.iter().rfind(|it| it.name == name && it.is_visible_at(pc));
    let role = local.map(|it| if it.is_parameter { "a parameter" } else { "a local variable" });
    let owner = StaticRole::Within(program.origin(pc).function);
    let is_static = program.statics().iter().any(|it| it.name == name && it.role == owner);
    role.or(is_static.then_some("a static variable"))
}
