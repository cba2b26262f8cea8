//! Turns a front end's function into code for one layout: drops needless checks, adds the
//! prologue and epilogue, and gives every variable and temporary its offset from FP.

mod frame;
mod gcc;
mod graph;
mod initialized;
mod scopes;
mod temporaries;
mod variables;

use stackbook_source::{Diagnostic, Span, limit_exceeded};

use crate::builder::Line;
use crate::{
    Base, Builder, CODE_LIMIT, Function, FunctionId, HeaderSlot, Mention, Op, Origin, Program,
    Touch,
};

pub(crate) fn define(
    program: &mut Program,
    id: FunctionId,
    mut body: Builder,
) -> Result<(), Diagnostic> {
    let ending = last_character(program, body.span);
    body.emit(Op::Return { value: None }, ending);
    mark_addressed(program, &mut body);
    scopes::forget_bypassed(program, &mut body);
    initialized::drop_needless_checks(program, &mut body);
    scopes::end_where_needed(program, &mut body);
    let body_range = add_prologue_and_epilogue(program, &mut body, ending);
    let calls = temporaries::place_arguments(program, &mut body);
    let after_body = body_range.1;
    let body_range = body_range.0..body.lines.len() as u32 - after_body;
    let mut frame = frame::arrange(program, &mut body, &calls)?;

    program.sources.allowance.spend_instructions(body.lines.len(), body.span)?;
    let start = program.code.len() as u32;
    let end = start + body.lines.len() as u32;
    if end > CODE_LIMIT {
        let message = format!("A program is limited to {CODE_LIMIT} instructions.");
        return Err(limit_exceeded(message, body.span));
    }
    // The variables of the outermost scope are there until SP moves back past them.
    let last_with_locals = body_range.end + after_body.min(1);
    for (local, &scope) in body.locals.iter_mut().zip(&body.local_scopes) {
        let scope = &body.scopes[scope];
        local.scope = start + scope.start..start + scope.end.min(last_with_locals);
        local.declared += start;
        if local.is_parameter {
            (local.scope.start, local.declared) = (start, start);
        }
    }
    for temporary in &mut frame.temporaries {
        temporary.written += start;
        temporary.last_read += start;
    }
    for Line { mut op, span, statement } in body.lines {
        op.mentions_mut(program, |mention| {
            if let Mention::JumpsTo(label) = mention {
                label.0 = start + body.labels[label.0 as usize];
            }
        });
        if let Op::Switch { cases, .. } = &mut op {
            cases.sort_by_key(|&(value, _)| value);
        }
        program.code.push(op);
        program.origins.push(Origin { function: id, span, statement });
    }
    program.has_links |= body.link.is_some();
    let function = &mut program.functions[id.0 as usize];
    *function = Function {
        name: body.name,
        span: body.span,
        language: body.language,
        is_cell: body.signature.is_none(),
        built_in: program.sources.get(body.span.source).built_in,
        signature: body.signature.unwrap_or_default(),
        result_type: body.result_type,
        link: body.link,
        is_thunk: body.is_thunk,
        loop_headings: body.loop_headings,
        measures: body.measures,
        by_reference: function.by_reference,
        locals: body.locals,
        code: start..end,
        definitions: start..start + body.definitions_end.unwrap_or(0),
        body: start + body_range.start..start + body_range.end,
        frame,
    };
    Ok(())
}

fn last_character(program: &Program, span: Span) -> Span {
    let text = program.sources.text(span).trim_end();
    let start = text.char_indices().next_back().map_or(0, |(at, _)| at);
    Span { start: span.start + start as u32, end: span.start + text.len() as u32, ..span }
}

fn mark_addressed(program: &Program, body: &mut Builder) {
    for line in &mut body.lines {
        line.op.mentions_mut(program, |mention| {
            if let Mention::Touches(Base::Local(local), Touch::Addresses) = mention {
                body.locals[local.0 as usize].address_taken = true;
            }
        });
    }
}

/// Returns how many instructions each has.
fn add_prologue_and_epilogue(program: &Program, body: &mut Builder, ending: Span) -> (u32, u32) {
    if body.signature.is_none() {
        return (0, 0);
    }
    let heading = program.sources.text(body.span).lines().next().unwrap_or_default().trim_end();
    let heading = Span { end: body.span.start + heading.len() as u32, ..body.span };
    let skipped = usize::from(!program.layout.header_slots.contains(&HeaderSlot::SavedFp));
    let prologue = [Op::SaveFp, Op::SetFp, Op::Reserve].into_iter().skip(skipped);
    let count = prologue.len() as u32;
    body.lines.splice(0..0, prologue.map(|op| Line { op, span: heading, statement: None }));
    body.remap(|at| at + count);
    let epilogue = [Op::Release, Op::RestoreFp, Op::Leave];
    let counts = (count, epilogue.len() as u32);
    body.lines.extend(epilogue.map(|op| Line { op, span: ending, statement: None }));
    counts
}

impl Builder {
    /// Replaces each instruction with any number of them. Labels, scopes and the mark of a
    /// statement move to the first of those, or to whatever follows if there are none.
    fn rewrite(&mut self, mut replace: impl FnMut(usize, Op, &mut dyn FnMut(Op))) {
        let old = std::mem::take(&mut self.lines);
        let mut moved = Vec::with_capacity(old.len() + 1);
        let mut pending = None;
        for (at, Line { op, span, statement }) in old.into_iter().enumerate() {
            moved.push(self.lines.len() as u32);
            pending = statement.or(pending);
            replace(at, op, &mut |op| {
                self.lines.push(Line { op, span, statement: pending.take() })
            });
        }
        moved.push(self.lines.len() as u32);
        self.remap(|at| moved[at as usize]);
    }

    fn remap(&mut self, to: impl Fn(u32) -> u32) {
        let scopes = self.scopes.iter_mut().flat_map(|scope| [&mut scope.start, &mut scope.end]);
        let declarations = self.locals.iter_mut().map(|local| &mut local.declared);
        for position in self
            .labels
            .iter_mut()
            .chain(scopes)
            .chain(declarations)
            .chain(&mut self.definitions_end)
        {
            if *position != u32::MAX {
                *position = to(*position);
            }
        }
    }

    /// Every jump, as the lines that it leaves and reaches.
    fn jumps(&mut self, program: &Program) -> Vec<(usize, usize)> {
        let mut jumps = Vec::new();
        for (from, line) in self.lines.iter_mut().enumerate() {
            line.op.mentions_mut(program, |mention| {
                if let Mention::JumpsTo(label) = mention {
                    jumps.push((from, self.labels[label.0 as usize] as usize));
                }
            });
        }
        jumps
    }

    /// Whether each line lies between a backward jump and its target.
    fn lines_in_loops(&mut self, program: &Program) -> Vec<bool> {
        let mut change = vec![0i32; self.lines.len() + 1];
        for (from, to) in self.jumps(program).into_iter().filter(|(from, to)| to <= from) {
            change[to] += 1;
            change[from + 1] -= 1;
        }
        let mut depth = 0;
        change
            .into_iter()
            .map(|change| {
                depth += change;
                depth > 0
            })
            .collect()
    }
}
