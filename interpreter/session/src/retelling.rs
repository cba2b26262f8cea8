//! The code and the input that would bring a new session to where this one is.

use stackbook_ir::Rules;
use stackbook_source::{ErrorKind, Language, Span};

use crate::Session;
use crate::record::{Ending, Run};

#[derive(Clone, Debug, PartialEq)]
pub struct RetoldCell {
    pub language: Language,
    /// Its code, which commands may have divided.
    pub spans: Vec<Span>,
    pub is_unchecked: bool,
    pub rules: Rules,
    pub fault: Option<ErrorKind>,
    /// What it was given when it read. `None` is the end of the input.
    pub inputs: Vec<Option<Vec<u8>>>,
}

impl Session {
    /// The cells that defined something or changed what lasts, and the last one that ran code.
    pub fn retell(&self) -> Vec<RetoldCell> {
        let mut cells = Vec::new();
        for (age, entries) in self.history.runs_by_cell().into_iter().enumerate() {
            let runs = || entries.iter().filter_map(|&it| self.history.entry(it).run.as_ref());
            let tried = self.history.program_of(entries[0]);
            let program = tried.as_deref().unwrap_or(&self.world.program);
            let function = |run: &Run| program.function(run.start.function);
            let Some(last) = runs().next_back() else { continue };
            let spans: Vec<_> = runs().map(|run| function(run).span).collect();
            let defines = self.world.definitions.iter().any(|it| overlaps(&spans, it.span));
            let changes = runs().any(|run| run.effect.changes_lasting_memory);
            // Nothing would stop an interrupted cell at the same moment again.
            let can_be_repeated = !matches!(last.ending, Ending::Interrupted(_));
            if age == 0 || defines || (changes && can_be_repeated) {
                cells.push(RetoldCell {
                    language: function(last).language,
                    spans,
                    is_unchecked: last.start.unchecked,
                    rules: last.start.rules,
                    fault: last.ending.fault().map(|fault| fault.diagnostic.kind),
                    inputs: runs().flat_map(|run| run.log.inputs()).cloned().collect(),
                });
            }
        }
        // These are from before a change of layout, or so old that their runs are forgotten.
        for definition in self.world.definitions.iter().rev() {
            if !cells.iter().any(|cell| overlaps(&cell.spans, definition.span)) {
                cells.push(RetoldCell {
                    language: definition.language,
                    spans: vec![definition.span],
                    is_unchecked: false,
                    rules: self.rules(),
                    fault: None,
                    inputs: Vec::new(),
                });
            }
        }
        cells.reverse();
        cells
    }
}

fn overlaps(spans: &[Span], other: Span) -> bool {
    spans.iter().any(|it| it.source == other.source && it.start < other.end && other.start < it.end)
}
