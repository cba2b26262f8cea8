//! An `exit` must not turn checks that never ran into checks that passed.

use std::collections::HashSet;

use stackbook_ir::{Callee, Flow, Function, Op, Program};
use stackbook_machine::Machine;
use stackbook_source::{Diagnostic, ErrorKind, Span};

use crate::record::Start;
use crate::{Code, Failure, Session};

/// The fault of an `exit` that has just been called, if a waiting frame had an assertion ahead.
///
/// Ordinary programs have assertions too, and must exit as they do with gcc. So the function that
/// calls `exit` may skip its own, and so may a failing exit status. Unless it `is_graded`, a run of
/// `main` is stopped only when other code keeps `main`'s own file or cell from its assertions.
pub(crate) fn skipped_by_exit(
    status: i32,
    (code, start): (&Code, &Start),
    is_graded: bool,
    machine: &Machine,
    program: &Program,
) -> Option<Diagnostic> {
    if code.is_file && status as u8 != 0 {
        return None;
    }
    let exit = program.origin(machine.site(program)).span;
    let frames = || machine.frames(program).filter(|it| !program.function(it.function).built_in);
    let main = frames().map(|it| program.function(it.function)).filter(|it| !it.is_cell).last();
    let main = main.filter(|it| it.name == "main" && start.starts_program && !is_graded);
    let is_with_main = |span: Span| {
        main.is_some_and(|main| span.source == main.span.source)
            && (code.is_file || code.span.range().contains(&(span.start as usize)))
    };
    if is_with_main(exit) {
        return None;
    }
    let waiting = frames()
        .enumerate()
        .filter(|(depth, frame)| *depth > 0 || program.function(frame.function).is_cell)
        .map(|(_, frame)| frame.pc + 1);
    let is_check = |span| main.is_none() || !code.is_file || is_with_main(span);
    let check = assertion_ahead(waiting.collect(), is_check, program)?;
    Some(exited_early(status).label(exit, "it exits here").label(check, "this was still to come"))
}

impl Session {
    /// Fails if code that an `exit` has kept from running looks like a check: it has an assertion,
    /// names a function that has one, or brings in a file. A failing status needs no such help.
    pub fn skip_after_exit(&self, status: i32, skipped: Span) -> Result<(), Failure> {
        let program = self.program();
        let text = program.sources.text(skipped);
        let has_assertion = |function: &&Function| {
            let is_named = !function.is_cell && !function.code.is_empty();
            is_named && assertion_ahead([function.code.start].into(), |_| true, program).is_some()
        };
        let words: HashSet<_> = text.split(|it: char| !it.is_alphanumeric() && it != '_').collect();
        let mut named = program.functions().iter().filter(|it| words.contains(&*it.name));
        let is_check = words.contains("assert")
            || ["%%expect", "%load", "#include \""].iter().any(|mark| text.contains(mark))
            || named.find(has_assertion).is_some();
        if status as u8 != 0 || !is_check {
            return Ok(());
        }
        let indent = (text.len() - text.trim_start().len()) as u32;
        let first_line = text.trim_start().lines().next().unwrap_or_default().len() as u32;
        let start = skipped.start + indent;
        let start = Span { start, end: start + first_line, ..skipped };
        let fault = exited_early(status).label(start, "the code from here on did not run");
        Err(Failure::rejected(&fault, &program.sources).while_running())
    }
}

fn exited_early(status: i32) -> Diagnostic {
    let message = format!("The program exited with status {status} before its checks had all run.");
    Diagnostic::new(ErrorKind::AssertionFailed, message)
        .help("Code that is being checked must `return`, since `exit` ends the checks too.")
}

/// An assertion that control may come to from any of these instructions, through any calls.
fn assertion_ahead(
    mut seen: HashSet<u32>,
    is_check: impl Fn(Span) -> bool,
    program: &Program,
) -> Option<Span> {
    let mut pending: Vec<u32> = seen.iter().copied().collect();
    // The first one found is then in the innermost function that was defined last.
    pending.sort_unstable();
    let mut called = HashSet::new();
    while let Some(pc) = pending.pop() {
        let op = program.op(pc);
        let mut next: Vec<u32> = op.targets(program).iter().map(|label| label.0).collect();
        if !matches!(op.flow(program), Flow::Jumps | Flow::Leaves) {
            next.extend(Some(pc + 1).filter(|it| program.function_at(pc).code.contains(it)));
        }
        match op {
            Op::Native { native, .. }
                if matches!(program.native(*native).name, "__assert_fail" | "assert")
                    && is_check(program.origin(pc).span) =>
            {
                return Some(program.origin(pc).span);
            }
            Op::Call(call) => {
                let (link, signature) = match call.callee {
                    Callee::Direct(id) => {
                        next.extend(entrance(program.function(id)));
                        (None, None)
                    }
                    Callee::Static(link) => (Some(link), None),
                    Callee::Dynamic(_) | Callee::Pointer(_) => (None, Some(call.signature)),
                };
                if called.insert((link.map(|it| it.0), signature)) {
                    let mut functions = program.functions().iter();
                    let newest = functions.clone().rfind(|it| link.is_some() && it.link == link);
                    let alike = functions.by_ref().filter(|it| Some(it.signature) == signature);
                    next.extend(alike.chain(newest).filter_map(entrance));
                }
            }
            _ => {}
        }
        pending.extend(next.into_iter().filter(|&pc| seen.insert(pc)));
    }
    None
}

fn entrance(function: &Function) -> Option<u32> {
    function.code.clone().next().filter(|_| !function.built_in && !function.is_cell)
}
