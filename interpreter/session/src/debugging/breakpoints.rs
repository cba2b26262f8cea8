//! From lines with a breakpoint to the instructions to stop at.

use std::collections::{BTreeMap, HashMap};

use stackbook_ir::{FunctionId, Program};
use stackbook_source::SourceId;

use super::Debugger;

#[derive(Default)]
pub(super) struct Breakpoints {
    /// By instruction. Empty if there are none.
    marked: Vec<bool>,
    revision: Option<u64>,
}

impl Breakpoints {
    pub fn is_empty(&self) -> bool {
        self.marked.is_empty()
    }

    #[inline]
    pub fn is_at(&self, pc: u32) -> bool {
        self.marked.get(pc as usize) == Some(&true)
    }

    /// A breakpoint is on the first statement of its line in each function, or if the line has
    /// none, of the next line that has.
    pub fn refresh(&mut self, program: &Program, debugger: &mut dyn Debugger) {
        let revision = Some(debugger.breakpoints_revision());
        if std::mem::replace(&mut self.revision, revision) == revision {
            return;
        }
        self.marked.clear();
        for (source, lines) in statements_by_line(program) {
            for wanted in debugger.breakpoints(program.sources.get(source)) {
                let Some((_, statements)) = lines.range(wanted..).next() else { continue };
                let mut firsts: HashMap<FunctionId, u32> = HashMap::new();
                for &(pc, start) in statements {
                    let first = firsts.entry(program.origin(pc).function).or_insert(start);
                    *first = start.min(*first);
                }
                self.marked.resize(program.size().code, false);
                for &(pc, start) in statements {
                    self.marked[pc as usize] |= firsts[&program.origin(pc).function] == start;
                }
            }
        }
    }
}

/// Each statement's first instruction and first byte.
type Lines = BTreeMap<u32, Vec<(u32, u32)>>;

fn statements_by_line(program: &Program) -> HashMap<SourceId, Lines> {
    let mut sources: HashMap<SourceId, Lines> = HashMap::new();
    for function in program.functions().iter().filter(|function| !function.built_in) {
        for pc in function.code.clone() {
            if let Some(span) = program.origin(pc).statement {
                let lines = sources.entry(span.source).or_default();
                lines.entry(program.sources.line(span)).or_default().push((pc, span.start));
            }
        }
    }
    sources
}
