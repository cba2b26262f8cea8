//! What becomes of the variables and functions that a cell defines again.

use std::collections::HashMap;

use stackbook_ir::StaticId;
use stackbook_source::{Sources, name_error};

use super::rounds::Findings;
use crate::environment::{Environment, Global, Lasting, Role, Space, Storage};
use crate::linker::Keys;
use crate::lowering::{Failing, Replacements};
use crate::tree::{GlobalIndex, StatementKind, Unit};

/// `after` is the environment that the unit was checked in, and `changed` what is new in it.
pub fn replace(
    unit: &mut Unit,
    findings: &mut Findings,
    changed: &Keys,
    (before, after): (&Environment, &mut Environment),
    sources: &Sources,
) -> Replacements {
    let mut replacements = Replacements::default();
    let kept = keep_storage(unit, before, &mut replacements.ended);
    let is_kept = |index: &GlobalIndex| kept.contains_key(index);
    let mut is_left_alone = vec![false; unit.globals.len()];
    findings.initial_values.sort_by_key(|it| (it.span.source, it.span.start));
    for statement in std::mem::take(&mut findings.initial_values) {
        let StatementKind::Initialize(index, value) = statement.kind else { continue };
        let initial = unit.globals[index].initial;
        if initial.is_some() && kept.get(&index) != Some(&initial) {
            replacements.initial_values.push((index, value, statement.span));
        } else if is_kept(&index) {
            is_left_alone[index] = true;
        } else {
            let place = &sources.get(statement.span.source).name;
            let advice = format!("Its type has changed, so it lost its value. Run {place} again.");
            replacements.unset.insert(index, advice.into());
        }
    }
    let overwritten = kept.keys().filter(|&&index| !is_left_alone[index]);
    replacements.redeclared = overwritten.filter_map(|&it| static_of(&unit.globals[it])).collect();

    let exported: HashMap<_, _> =
        unit.exported.iter().map(|&it| (unit.globals[it].key.clone(), &unit.globals[it])).collect();
    let mut failing = HashMap::new();
    for key in changed.iter().filter(|key| key.space == Space::Name) {
        let Some(old) = before.global(&key.name) else { continue };
        let is_broken = after.broken.contains_key(key);
        let new =
            exported.get(&old.key).copied().or(after.global(&key.name).filter(|_| !is_broken));
        let is_function = new.is_some_and(|new| new.ty.is_function() && new.defined);
        if let Some(id) = static_of(old).filter(|&id| new.and_then(static_of) != Some(id)) {
            replacements.ended.push(id);
            if let Some(Lasting::Global(broken)) = after.names.get_mut(&key.name) {
                broken.storage = None;
            }
        }
        if old.ty.is_function() && old.defined && !is_function {
            let message = format!("`{}` is no longer defined as a function.", key.written());
            failing.insert(key, (old, old.span, name_error(message, old.span)));
        }
    }
    for failure in &findings.failures {
        for key in failure.keys.iter().filter(|key| key.space == Space::Name) {
            let function =
                exported.get(&Some(key.name.clone())).copied().or(before.global(&key.name));
            // A file's own prototype of another file's function is no definition.
            let is_own = |it: &&Global| it.ty.is_function() && it.link_name() == Some(&key.name);
            if let Some(function) = function.filter(is_own) {
                failing.insert(key, (function, failure.span, (*failure.report).clone()));
            }
        }
    }
    let mut failing: Vec<_> = failing.into_iter().collect();
    failing.sort_by_key(|&(key, _)| key);
    replacements.failing = (failing.into_iter())
        .map(|(_, (function, span, report))| Failing { function: function.clone(), span, report })
        .collect();
    replacements.redeclared.extend(&replacements.ended);
    replacements.redeclared.sort_by_key(|id| id.0);
    replacements
}

/// A variable of unchanged type keeps its address. Gives the initial value that each of those had.
fn keep_storage(
    unit: &mut Unit,
    before: &Environment,
    ended: &mut Vec<StaticId>,
) -> HashMap<GlobalIndex, Option<u64>> {
    let mut locals: HashMap<GlobalIndex, Vec<&Global>> = HashMap::new();
    for function in &unit.functions {
        let old = unit.globals[function.global].key.as_ref().and_then(|key| before.locals.get(key));
        locals.extend(old.map(|old| (function.global, old.iter().collect())));
    }
    let mut kept = HashMap::new();
    for (index, global) in unit.globals.iter_mut().enumerate() {
        // A definition that has become an `extern` declaration takes its value with it.
        let fits = |old: &&Global| {
            old.name == global.name
                && global.fits_storage_of(old)
                && (global.defined || !old.defined)
        };
        let old = match global.role {
            _ if global.storage.is_some() => None,
            Role::TopLevel => global.key.as_ref().and_then(|key| before.global(key)).filter(fits),
            Role::Within(Some(function)) => locals
                .get_mut(&function)
                .and_then(|old| Some(old.remove(old.iter().position(fits)?))),
            _ => None,
        };
        if let Some(old) = old.filter(|old| static_of(old).is_some()) {
            global.storage = old.storage;
            kept.insert(index, old.initial);
        }
    }
    ended.extend(locals.into_values().flatten().filter_map(static_of));
    ended.sort_by_key(|id| id.0);
    kept
}

fn static_of(global: &Global) -> Option<StaticId> {
    if let Some(Storage::Static(id)) = global.storage { Some(id) } else { None }
}
