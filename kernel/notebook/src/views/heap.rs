//! `%heap`: a row for each block.

use std::collections::HashMap;

use stackbook_inspect::{Inspector, Options};
use stackbook_machine::Block;
use stackbook_pictures::{Column, Document, Figure, Formats, Renderer, Table, Tone};
use stackbook_snapshot::BlockState;
use stackbook_source::{counted, with_commas};

const ROWS: usize = 100;
/// About how many bytes of text a block's contents get.
const CONTENTS: usize = 48;

pub fn heap(look: Inspector<'_>) -> Document {
    let mut blocks = look.heap_blocks();
    let mut document = Document::default().paragraph(summary(&blocks));
    if !blocks.is_empty() {
        let left_out = blocks.len().saturating_sub(ROWS);
        if left_out > 0 {
            blocks.select_nth_unstable_by_key(ROWS, |(block, _)| block.number);
            blocks.truncate(ROWS);
        }
        blocks.sort_unstable_by_key(|(block, _)| block.number);
        document = document.table(table(look, &blocks, left_out));
    }
    // Tools get the same JSON as from a picture.
    let snapshot = look.capture(&Options { thorough: true, ..Options::default() });
    let formats = Formats { json: true, ..Formats::NONE };
    let json = Renderer::default().render(Figure::Picture(&snapshot), formats).json;
    document.json(json.unwrap_or_default())
}

fn table(look: Inspector<'_>, blocks: &[(&Block, BlockState)], left_out: usize) -> Table {
    let mut table = Table::new([
        Column::code("label"),
        Column::code("address"),
        Column::number("size"),
        Column::prose("state"),
        Column::code("type"),
        Column::code("contents"),
        Column::prose("allocated at"),
    ]);
    let (memory, last) = (&look.machine.memory, blocks.last().map_or(0, |(it, _)| it.number));
    let counts: HashMap<_, _> = (memory.blocks().filter(|(_, it)| it.number <= last))
        .filter_map(|(id, block)| Some((block.number, memory.reference_count(id)?)))
        .collect();
    for &(block, state) in blocks {
        let (tone, state) = match state {
            BlockState::Live => (Tone::Plain, state.name().into()),
            BlockState::Garbage if block.is_leak() => (Tone::Bad, "garbage (leaked)".into()),
            BlockState::Garbage => (Tone::Dim, state.name().into()),
            BlockState::Freed => (Tone::Bad, format!("freed at {}", look.site(block.died))),
        };
        let state = match counts.get(&block.number) {
            Some(count) => format!("{state}, count {count}"),
            None => state,
        };
        let contents = if block.live { look.block_text(block, CONTENTS) } else { String::new() };
        table.toned_row(
            tone,
            [
                format!("H{}", block.number),
                look.address_text(block.start),
                with_commas(block.size.into()),
                state,
                look.block_type(block),
                contents,
                look.site(block.born),
            ],
        );
    }
    if left_out > 0 {
        table.section(format!("… {}", counted(left_out as u64, "more block")));
    }
    table
}

fn summary(blocks: &[(&Block, BlockState)]) -> String {
    let kinds = [
        (BlockState::Live, "live"),
        (BlockState::Garbage, "garbage"),
        (BlockState::Freed, "freed but still pointed at"),
    ];
    let parts = kinds.into_iter().filter_map(|(wanted, words)| {
        let matching = blocks.iter().filter(|&&(_, state)| state == wanted);
        let (count, bytes) = matching
            .fold((0, 0), |(count, bytes), (block, _)| (count + 1, bytes + u64::from(block.size)));
        (count > 0)
            .then(|| format!("{} {words} ({})", counted(count, "block"), counted(bytes, "byte")))
    });
    let parts: Vec<_> = parts.collect();
    if parts.is_empty() { "The heap is empty.".into() } else { parts.join(", ") + "." }
}
