//! Reports of the `malloc` blocks that nothing points to any more, or that a program never freed.

use std::collections::HashMap;

use stackbook_ir::Program;
use stackbook_machine::{Block, BlockKind, Loss, Machine};
use stackbook_snapshot::{Excerpt, Highlight, Report, Severity};
use stackbook_source::{ErrorKind, counted, with_commas};

use crate::{Leak, LeakKind};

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

/// Leaks of one kind, for people and line by line.
pub(crate) struct Leaks {
    pub report: Report,
    pub lines: Vec<Leak>,
}

/// A tally for each allocating instruction.
#[derive(Default)]
struct Tallies {
    tallies: Vec<Tally>,
    indices: HashMap<u32, usize>,
    last: Option<(u32, usize)>,
}

/// Notes the blocks that the program has let go of, and reports the leaks among them.
pub(crate) fn find(machine: &mut Machine, program: &Program) -> Option<Leaks> {
    let mut tallies = Tallies::default();
    machine.note_losses(program, Loss::Dropped, |block| tallies.count(block));
    tallies.into_leaks(LeakKind::Lost, program)
}

/// After [`find`]: the other blocks with labels past `after` that have not been freed.
pub(crate) fn unfreed(machine: &Machine, program: &Program, after: u32) -> Option<Leaks> {
    let mut tallies = Tallies::default();
    for (_, block) in machine.memory.blocks() {
        if block.live && block.number > after && !block.is_lost() {
            tallies.count(block);
        }
    }
    tallies.into_leaks(LeakKind::Reachable, program)
}

impl Tallies {
    fn count(&mut self, block: &Block) {
        if block.kind != BlockKind::Malloc {
            return;
        }
        let Tallies { tallies, indices, last } = self;
        let known = last.filter(|&(born, _)| born == block.born).map(|(_, index)| index);
        let index = known.unwrap_or_else(|| *indices.entry(block.born).or_insert(tallies.len()));
        *last = Some((block.born, index));
        tallies.resize_with(tallies.len().max(index + 1), Tally::default);
        tallies[index].count(block);
    }

    fn into_leaks(self, kind: LeakKind, program: &Program) -> Option<Leaks> {
        let (mut all, mut by_line) = (Tally::default(), HashMap::<_, Tally>::new());
        for tally in &self.tallies {
            let span = program.origin(tally.oldest[0].1).span;
            by_line.entry((span.source, program.sources.line(span))).or_default().add(tally);
            all.add(tally);
        }
        let mut sites: Vec<Tally> = by_line.into_values().collect();
        sites.sort_by_key(|site| site.oldest[0]);
        let line = |it: &Tally| Leak {
            kind,
            blocks: it.blocks,
            bytes: it.bytes,
            place: it.place(program),
        };
        let lines = sites.iter().map(line).collect();
        (all.blocks > 0).then(|| Leaks { report: report(kind, &all, &sites, program), lines })
    }
}

fn report(kind: LeakKind, all: &Tally, sites: &[Tally], program: &Program) -> Report {
    let excerpts = sites.iter().take(MOST_SITES).map(|site| Excerpt {
        highlight: site.place(program),
        label: format!("{} allocated here: {}", site.amount(), site.labels()),
    });
    let (amount, it) = (all.amount(), if all.blocks == 1 { "it" } else { "them" });
    let (message, advice) = match kind {
        LeakKind::Reachable => (
            format!("The program ended with {amount} that it never freed."),
            "Call `free` on every block before the program ends.",
        ),
        _ => (
            format!("{amount} leaked: nothing points to {it} any more, so nothing can free {it}."),
            "Call `free` on a block before the last pointer to it goes away.",
        ),
    };
    let mut help = vec![advice.into()];
    if let Some(more @ 1..) = sites.len().checked_sub(MOST_SITES) {
        help.insert(0, format!("The rest come from {}.", counted(more as u64, "other line")));
    }
    Report {
        severity: Severity::Warning,
        name: ErrorKind::Leak.name().into(),
        message,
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

    fn place(&self, program: &Program) -> Highlight {
        Highlight::new(&program.sources, program.origin(self.oldest[0].1).span)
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
