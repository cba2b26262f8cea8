//! From lines with a breakpoint to the instructions to stop at.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::task::Poll;

use stackbook_ir::{FunctionId, Mode, Program, Request, StaticRole};
use stackbook_machine::{HostFile, Subject, Watch};
use stackbook_source::{Language, Source, SourceId, Span};

use super::{Debuggee, Debugger};
use crate::Session;
use crate::host::Includes;

#[derive(Default)]
pub(super) struct Breakpoints {
    /// Absent if there are none.
    pub watch: Option<Watch>,
    revision: Option<u64>,
}

impl Breakpoints {
    #[inline]
    pub fn is_at(&self, program: &Program, pc: u32) -> bool {
        self.watch.as_ref().is_some_and(|watch| watch.is_due(program, pc))
    }

    /// A breakpoint is on the first statement of its line in each function, or if the line has
    /// none, of the next line that has.
    pub fn refresh(&mut self, program: &Program, debugger: &mut dyn Debugger) {
        let revision = Some(debugger.breakpoints_revision());
        if std::mem::replace(&mut self.revision, revision) == revision {
            return;
        }
        let mut marked = Vec::new();
        for (source, lines) in statements_by_line(program) {
            for wanted in debugger.breakpoints(program.sources.get(source)) {
                let Some((_, statements)) = lines.range(wanted..).next() else { continue };
                let mut firsts: HashMap<FunctionId, u32> = HashMap::new();
                for &(pc, start) in statements {
                    let first = firsts.entry(program.origin(pc).function).or_insert(start);
                    *first = start.min(*first);
                }
                marked.resize(program.size().code, false);
                for &(pc, start) in statements {
                    marked[pc as usize] |= firsts[&program.origin(pc).function] == start;
                }
            }
        }
        self.watch = (!marked.is_empty()).then(|| Watch::new(Subject::Breakpoints(marked)));
    }
}

impl Debuggee<'_> {
    /// The lines on which statements start, if a cell or file with this text has been compiled.
    pub fn statement_lines(&self, text: &str) -> Option<BTreeSet<u32>> {
        let sources = statements_by_line(self.program).into_iter();
        let mut same = sources.filter(|(source, _)| self.program.sources.get(*source).text == text);
        same.next().map(|(_, lines)| lines.into_keys().collect())
    }
}

impl Session {
    /// The lines on which statements would start if these parts of a text were run now, or nothing
    /// if they do not compile. Nothing changes.
    pub fn statement_lines(
        &mut self,
        language: Language,
        text: &str,
        parts: &[Span],
        fetch: &mut dyn FnMut(&str) -> Poll<HostFile>,
    ) -> Option<BTreeSet<u32>> {
        self.settle();
        let mut languages = (*self.world.names.languages).clone();
        let (files, remarks) = (self.world.machine.files(), &mut Vec::new());
        let mut includes = Includes { files, fetch, remarks };
        let read_file = &mut |path: &str| includes.read(path);
        let program = &mut self.world.program;
        let source = program.sources.add(Source::new("the cell", text)).source;
        let parts: Vec<Span> = parts.iter().map(|&part| Span { source, ..part }).collect();
        let compiles = parts.iter().enumerate().all(|(index, &span)| {
            let later = if index == 0 { &parts[1..] } else { &[] };
            let request = Request { span, later, mode: Mode::Cell, read_file, arguments: &[] };
            languages.compile(language, program, request).is_ok()
        });
        let lines =
            compiles.then(|| statements_by_line(program).remove(&source).unwrap_or_default());
        self.settle();
        self.world.program.sources.remove_from(source);
        lines.map(|lines| lines.into_keys().collect())
    }
}

/// Each statement's first instruction and first byte.
type Lines = BTreeMap<u32, Vec<(u32, u32)>>;

fn statements_by_line(program: &Program) -> HashMap<SourceId, Lines> {
    let mut sources: HashMap<SourceId, Lines> = HashMap::new();
    // A function's `static` gets its first value at the start of the cell, not in the function.
    let statics: BTreeSet<(u32, u32)> = (program.statics().iter())
        .filter(|it| matches!(it.role, StaticRole::Within(id) if !program.function(id).is_cell))
        .map(|it| (it.span.source.0, it.span.start))
        .collect();
    let declares_static = |span: &Span| {
        statics.range((span.source.0, span.start)..(span.source.0, span.end)).next().is_some()
    };
    for function in program.functions().iter().filter(|function| !function.built_in) {
        for pc in function.code.clone() {
            let statement = program.origin(pc).statement;
            if let Some(span) = statement.filter(|it| !(function.is_cell && declares_static(it))) {
                let lines = sources.entry(span.source).or_default();
                lines.entry(program.sources.line(span)).or_default().push((pc, span.start));
            }
        }
    }
    sources
}
