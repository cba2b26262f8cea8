//! Reports of the `malloc` blocks that nothing points to any more.

use std::collections::HashMap;

use stackbook_ir::{BlockId, Program};
use stackbook_machine::{Block, Delta, Machine};
use stackbook_snapshot::{Excerpt, Highlight, Report, Severity};
use stackbook_source::{counted, with_commas};

/// The most allocation sites that one report quotes, and the most labels that it lists for each.
const MOST_SITES: usize = 5;
const MOST_LABELS: usize = 4;

/// Looking for leaks visits the whole heap, so it is done only after a change that can cause one.
pub(crate) fn could_have_leaked(delta: &Delta, machine: &Machine) -> bool {
    let memory = &machine.memory;
    delta.last_label() != memory.last_label()
        || delta.heap_blocks() != memory.heap_blocks()
        || delta.drops_pointers(memory)
}

/// `leaks` are oldest first.
pub(crate) fn report(leaks: &[BlockId], machine: &Machine, program: &Program) -> Option<Report> {
    let blocks: Vec<&Block> = leaks.iter().filter_map(|&id| machine.memory.block(id)).collect();
    if blocks.is_empty() {
        return None;
    }
    let mut sites: Vec<Vec<&Block>> = Vec::new();
    let mut index_of_line = HashMap::new();
    for &block in &blocks {
        let span = program.origin(block.born).span;
        let line = (span.source, program.sources.line(span));
        let index = *index_of_line.entry(line).or_insert(sites.len());
        sites.resize_with(sites.len().max(index + 1), Vec::new);
        sites[index].push(block);
    }
    let excerpts = sites.iter().take(MOST_SITES).map(|blocks| Excerpt {
        highlight: Highlight::new(&program.sources, program.origin(blocks[0].born).span),
        label: format!("{} allocated here: {}", amount(blocks), labels(blocks)),
    });
    let it = if blocks.len() == 1 { "it" } else { "them" };
    let mut help = vec!["Call `free` on a block before the last pointer to it goes away.".into()];
    if let Some(more @ 1..) = sites.len().checked_sub(MOST_SITES) {
        help.insert(0, format!("The rest come from {}.", counted(more as u64, "other line")));
    }
    Some(Report {
        severity: Severity::Warning,
        name: "Leak".into(),
        message: format!(
            "{} leaked: nothing points to {it} any more, so nothing can free {it}.",
            amount(&blocks)
        ),
        excerpts: excerpts.collect(),
        help,
        ..Report::default()
    })
}

fn amount(blocks: &[&Block]) -> String {
    let bytes = blocks.iter().map(|block| u64::from(block.size)).sum();
    format!("{} in {}", counted(bytes, "byte"), counted(blocks.len() as u64, "block"))
}

fn labels(blocks: &[&Block]) -> String {
    let first = blocks.iter().take(MOST_LABELS).map(|block| format!("H{}", block.number));
    let first = first.collect::<Vec<_>>().join(", ");
    match blocks.len().saturating_sub(MOST_LABELS) {
        0 => first,
        more => format!("{first} and {} more", with_commas(more as u64)),
    }
}
