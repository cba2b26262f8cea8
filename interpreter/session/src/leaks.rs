//! Reports of the `malloc` blocks that nothing points to any more.

use std::collections::HashMap;

use stackbook_ir::Program;
use stackbook_machine::{Block, BlockKind, Loss, Machine};
use stackbook_snapshot::{Excerpt, Highlight, Report, Severity};
use stackbook_source::{counted, with_commas};

/// The most allocation sites that one report quotes, and the most labels that it lists for each.
const MOST_SITES: usize = 5;
const MOST_LABELS: usize = 4;

/// Blocks that were allocated at one place. There may be millions, so they are only counted.
#[derive(Default)]
struct Tally {
    blocks: u64,
    bytes: u64,
    /// The label and the allocating instruction of the oldest few, in order.
    oldest: Vec<(u32, u32)>,
}

/// Notes the blocks that the program has let go of, and reports the leaks among them.
pub(crate) fn find(machine: &mut Machine, program: &Program) -> Option<Report> {
    let mut by_instruction: Vec<Tally> = Vec::new();
    let (mut indices, mut last) = (HashMap::new(), None);
    machine.note_losses(program, Loss::Dropped, |block| {
        if block.kind == BlockKind::Malloc {
            let known = last.filter(|&(born, _)| born == block.born).map(|(_, index)| index);
            let index =
                known.unwrap_or_else(|| *indices.entry(block.born).or_insert(by_instruction.len()));
            last = Some((block.born, index));
            by_instruction.resize_with(by_instruction.len().max(index + 1), Tally::default);
            by_instruction[index].count(block);
        }
    });
    let (mut all, mut by_line) = (Tally::default(), HashMap::<_, Tally>::new());
    for tally in &by_instruction {
        let span = program.origin(tally.oldest[0].1).span;
        by_line.entry((span.source, program.sources.line(span))).or_default().add(tally);
        all.add(tally);
    }
    let mut sites: Vec<Tally> = by_line.into_values().collect();
    sites.sort_by_key(|site| site.oldest[0]);
    (all.blocks > 0).then(|| report(&all, &sites, program))
}

fn report(all: &Tally, sites: &[Tally], program: &Program) -> Report {
    let excerpts = sites.iter().take(MOST_SITES).map(|site| Excerpt {
        highlight: Highlight::new(&program.sources, program.origin(site.oldest[0].1).span),
        label: format!("{} allocated here: {}", site.amount(), site.labels()),
    });
    let it = if all.blocks == 1 { "it" } else { "them" };
    let mut help = vec!["Call `free` on a block before the last pointer to it goes away.".into()];
    if let Some(more @ 1..) = sites.len().checked_sub(MOST_SITES) {
        help.insert(0, format!("The rest come from {}.", counted(more as u64, "other line")));
    }
    Report {
        severity: Severity::Warning,
        name: "Leak".into(),
        message: format!(
            "{} leaked: nothing points to {it} any more, so nothing can free {it}.",
            all.amount()
        ),
        excerpts: excerpts.collect(),
        help,
        ..Report::default()
    }
}

impl Tally {
    fn count(&mut self, block: &Block) {
        self.blocks += 1;
        self.bytes += u64::from(block.size);
        self.consider((block.number, block.born));
    }

    fn add(&mut self, other: &Tally) {
        self.blocks += other.blocks;
        self.bytes += other.bytes;
        other.oldest.iter().for_each(|&block| self.consider(block));
    }

    fn consider(&mut self, block: (u32, u32)) {
        if self.oldest.get(MOST_LABELS - 1).is_none_or(|&last| block < last) {
            self.oldest.insert(self.oldest.partition_point(|&it| it < block), block);
            self.oldest.truncate(MOST_LABELS);
        }
    }

    fn amount(&self) -> String {
        format!("{} in {}", counted(self.bytes, "byte"), counted(self.blocks, "block"))
    }

    fn labels(&self) -> String {
        let first: Vec<_> = self.oldest.iter().map(|(label, _)| format!("H{label}")).collect();
        match self.blocks - first.len() as u64 {
            0 => first.join(", "),
            more => format!("{} and {} more", first.join(", "), with_commas(more)),
        }
    }
}
