//! Joining the files of a program: each name that they share has one definition, of one type.

use std::collections::{HashMap, HashSet};

use stackbook_source::{Diagnostic, Sources, name_error, type_error};

use super::Linker;
use crate::Result;
use crate::environment::Global;
use crate::types::{Kind, Length, Type, Types};

impl Linker {
    /// Makes each file's declarations stand for another's definitions. Gives warnings.
    pub fn link_units(&mut self, sources: &Sources) -> Result<Vec<Diagnostic>> {
        let mut shared: Vec<_> = self.tables.linked.values().map(|it| it.index).collect();
        shared.retain(|&index| !self.globals[index].is_static);
        shared.sort_unstable_by_key(|&index| (self.globals[index].traits.is_weak, index));
        let (defining, declaring): (Vec<_>, Vec<_>) =
            shared.into_iter().partition(|&index| self.globals[index].defined);
        let given = self.tables.linked.values().filter(|it| it.given.is_some());
        let given: HashSet<_> = given.map(|it| it.index).collect();
        let (mut definitions, mut merged, mut warnings) =
            (HashMap::new(), HashSet::new(), Vec::new());
        for index in defining {
            let global = &self.globals[index];
            let first = *definitions.entry(global.name.clone()).or_insert(index);
            if first == index || global.is_inline {
                continue;
            }
            if global.traits.is_weak && global.ty.is_compatible(&self.globals[first].ty) {
                self.globals[index].same_as = Some(first);
                continue;
            }
            let earlier = &self.globals[first];
            let report = defined_twice(earlier, global, sources);
            // Visual Studio and older gcc make one variable of a header's `int total;`.
            let is_common = !given.contains(&first)
                && !given.contains(&index)
                && sources.describe(earlier.span) == sources.describe(global.span)
                && agree(&self.environment.types, &earlier.ty, &global.ty, &mut HashSet::new());
            if !is_common {
                return Err(report);
            }
            warnings.extend(merged.insert(first).then_some(report));
            self.globals[index].same_as = Some(first);
        }
        let used: HashSet<_> = self.awaited.iter().map(|&(index, _)| index).collect();
        for index in declaring {
            let Some(&definition) = definitions.get(&self.globals[index].name) else { continue };
            let (declared, defined) = (&self.globals[index], &self.globals[definition]);
            let types = &self.environment.types;
            if !agree(types, &declared.ty, &defined.ty, &mut HashSet::new()) {
                let report = disagreement(declared, defined);
                if used.contains(&index) && !is_stored_alike(types, &declared.ty, &defined.ty) {
                    return Err(report);
                }
                warnings.push(report);
            }
            self.globals[index].defined = true;
            self.globals[index].same_as = Some(definition);
        }
        Ok(warnings)
    }
}

fn defined_twice(first: &Global, second: &Global, sources: &Sources) -> Diagnostic {
    let name = second.name.as_deref().unwrap_or_default();
    let [one, other] = [first, second].map(|it| it.unit().unwrap_or_default());
    let error =
        name_error(format!("`{name}` is defined in both `{one}` and `{other}`."), second.span);
    let written_in = &sources.get(second.span.source).name;
    if *written_in == sources.get(first.span.source).name {
        let declaration = second.ty.declaring(name);
        let storage = if second.ty.is_function() { "" } else { "extern " };
        let help = match written_in.ends_with(".h") {
            true => format!(
                "Both include `{written_in}`. Keep only `{storage}{declaration};` there, and move the definition to one `.c` file."
            ),
            false => format!(
                "`{written_in}` is compiled twice. Either include it or name it as a file of the program, not both."
            ),
        };
        return error.help(help);
    }
    error.label(first.span, "first defined here").help(match name {
        "main" => "A program has one `main`. Leave out the file of the other program.",
        _ if second.ty.is_function() => "Remove or rename one, or put `static` before each to keep it to its file.",
        _ => "To share one variable, write `extern` before all but one. For one in each file, write `static`.",
    })
}

fn disagreement(declared: &Global, defined: &Global) -> Diagnostic {
    let name = declared.name.as_deref().unwrap_or_default();
    let [one, other] = [declared, defined].map(|it| it.unit().unwrap_or_default());
    let [expected, real] = [declared, defined].map(|it| it.ty.declaring(name));
    let error = type_error(
        format!("`{one}` and `{other}` disagree on the type of `{name}`."),
        declared.span,
    )
    .label(defined.span, format!("defined here as `{real}`"));
    error.help(match expected == real {
        true => "The types have the same names, but the two files define them differently. Define each once, in a header that both include.".into(),
        false => format!("`{one}` takes it for `{expected}`. Declare it once, in a header that both files include."),
    })
}

/// C's compatibility between files, where two structs are the same if their members are.
fn agree(types: &Types, a: &Type, b: &Type, assumed: &mut HashSet<(u32, u32)>) -> bool {
    match (&a.kind, &b.kind) {
        (Kind::Record(x), Kind::Record(y)) => {
            let Some((a, b)) = types.record(a).zip(types.record(b)) else {
                return x.name == y.name;
            };
            !assumed.insert((x.id, y.id))
                || (a.size, a.members.len()) == (b.size, b.members.len())
                    && a.members.iter().zip(&b.members).all(|(a, b)| {
                        (&a.name, a.offset, a.bits) == (&b.name, b.offset, b.bits)
                            && agree(types, &a.ty, &b.ty, assumed)
                    })
        }
        (Kind::Enum(_, a), Kind::Enum(_, b)) => a == b,
        (Kind::Pointer(a), Kind::Pointer(b)) => agree(types, a, b, assumed),
        (Kind::Array(a, m), Kind::Array(b, n)) => {
            !matches!((m, n), (Length::Known(m), Length::Known(n)) if m != n)
                && agree(types, a, b, assumed)
        }
        (Kind::Function(a), Kind::Function(b)) => {
            let mut pairs = a.parameters.iter().zip(&b.parameters);
            // A call with no declaration in sight takes any function for an `int f()`.
            let is_implicit = !a.prototyped && a.result == Type::INT && b.result.is_void();
            (is_implicit || agree(types, &a.result, &b.result, assumed))
                && (!(a.prototyped && b.prototyped)
                    || (a.variadic, a.parameters.len()) == (b.variadic, b.parameters.len())
                        && pairs.all(|(a, b)| agree(types, a, b, assumed)))
        }
        _ => a.matches(b),
    }
}

/// Whether code that was compiled for the `declared` type finds its bytes where they really are.
fn is_stored_alike(types: &Types, declared: &Type, defined: &Type) -> bool {
    let alike = |a: &Type, b: &Type| is_stored_alike(types, a, b);
    match (&declared.kind, &defined.kind) {
        (Kind::Function(a), Kind::Function(b)) => {
            let mut pairs = a.parameters.iter().zip(&b.parameters);
            // If a result that does not exist is used, the call says so.
            (a.result.is_void() || b.result.is_void() || alike(&a.result, &b.result))
                && (!a.prototyped
                    || a.parameters.len() == b.parameters.len() && pairs.all(|(a, b)| alike(a, b)))
        }
        (Kind::Array(a, _), Kind::Array(b, _)) => alike(a, b),
        (Kind::Record(_), Kind::Record(_)) => agree(types, declared, defined, &mut HashSet::new()),
        _ => {
            let class =
                |ty: &Type| (ty.is_integer(), ty.is_float(), ty.is_pointer(), types.size(ty));
            class(declared) == class(defined)
        }
    }
}
