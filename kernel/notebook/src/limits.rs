//! Every limit that a user can meet, in one table. The host chooses those in [`Limits`].

use std::ops::RangeInclusive;

use stackbook_ir::{CODE_LIMIT, STATIC_LIMIT};
use stackbook_machine::{ALL_FILE_BYTES, FILE_BYTES, MOST_FILES, MOST_OPEN_FILES, Settings};
use stackbook_pictures::{Column, Document, Table, Tone};
use stackbook_session::Limits;
use stackbook_snapshot::caps;
use stackbook_source::{counted, with_commas};

use crate::command::PictureLimit;

/// The largest message from a client.
pub const MESSAGE_BYTES: u64 = 64 << 20;

pub(crate) const LOAD_DEPTH: usize = 16;
/// The longest value that inspection or a user expression gives.
pub const INSPECTED_CHARACTERS: usize = 2_000;

const PICTURE: &str = "A picture";
const FOLDED: &str = "the rest are folded";

const UNITS: [(&str, u64); 3] = [("GiB", 1 << 30), ("MiB", 1 << 20), ("KiB", 1 << 10)];

/// A limit that `%limits` can set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Adjustable {
    Stack,
    Heap,
}

impl Adjustable {
    pub const fn name(self) -> &'static str {
        match self {
            Adjustable::Stack => "stack",
            Adjustable::Heap => "heap",
        }
    }

    pub fn within(self, settings: &mut Settings) -> &mut u32 {
        match self {
            Adjustable::Stack => &mut settings.stack_limit,
            Adjustable::Heap => &mut settings.heap_limit,
        }
    }

    pub fn default_bytes(self, limits: &Limits) -> u32 {
        *self.within(&mut limits.settings())
    }

    pub fn largest(self, limits: &Limits) -> u32 {
        match self {
            Adjustable::Stack => limits.largest_stack(),
            Adjustable::Heap => Settings::LARGEST_HEAP,
        }
    }

    pub fn allowed(self) -> RangeInclusive<u32> {
        const SMALLEST: u32 = 16;
        match self {
            Adjustable::Stack => SMALLEST..=Settings::LARGEST_STACK,
            Adjustable::Heap => SMALLEST..=Settings::LARGEST_HEAP,
        }
    }
}

/// A size in the largest unit that divides it: `256 bytes`, `8 MiB`.
pub fn bytes(size: impl TryInto<u64>) -> String {
    let size = size.try_into().unwrap_or(u64::MAX);
    match UNITS.iter().find(|&&(_, unit)| size > 0 && size.is_multiple_of(unit)) {
        Some((name, unit)) => format!("{} {name}", with_commas(size / unit)),
        None => counted(size, "byte"),
    }
}

/// `K`, `KB` and `KiB` are all 1,024 bytes, in either case, and likewise for `M` and `G`.
pub fn unit_named(name: &str) -> Option<u64> {
    let name = name.to_ascii_uppercase();
    let initial = name.strip_suffix("IB").or(name.strip_suffix('B')).unwrap_or(&name);
    match UNITS.iter().find(|(unit, _)| unit[..1] == *initial) {
        Some(&(_, size)) => Some(size),
        None => ["", "B", "BYTES"].contains(&name.as_str()).then_some(1),
    }
}

pub(crate) fn page(
    mut settings: Settings,
    limits: &Limits,
    mut picture: stackbook_snapshot::Limits,
) -> Document {
    let columns = [Column::prose("what"), Column::number("limit"), Column::prose("past it")];
    let mut table = Table::new(columns);
    table.section("Running");
    for (limit, what, past) in [
        (Adjustable::Stack, "Stack", "`StackOverflow`"),
        (Adjustable::Heap, "Heap", "`OutOfMemory`; `malloc` gives `NULL`"),
    ] {
        let size = *limit.within(&mut settings);
        let tone = if size == limit.default_bytes(limits) { Tone::Plain } else { Tone::Marked };
        let what = format!("{what} (can be set up to {})", bytes(limit.largest(limits)));
        table.toned_row(tone, [what, bytes(size), past.into()]);
    }
    for (section, rows) in fixed_limits(limits) {
        if let Some(section) = section {
            table.section(section);
        }
        for limit in PictureLimit::ALL.into_iter().filter(|_| section == Some(PICTURE)) {
            let count = *limit.within(&mut picture);
            let tone = if count == limit.usual() { Tone::Plain } else { Tone::Marked };
            let (initial, rest) = limit.noun().split_at(1);
            let (initial, most) = (initial.to_uppercase(), limit.allowed().into_inner().1);
            let what = format!("{initial}{rest} (can be set up to {most})");
            table.toned_row(tone, [what, count.to_string(), FOLDED.into()]);
        }
        for (what, limit, past) in rows {
            table.row([what, &limit, past]);
        }
    }
    let advice = "To set one, type for example `%limits stack 256`, `%limits heap 4 KiB` or \
        `%limits elements 30`. `%limits stack default` goes back.";
    Document::default().table(table).paragraph(advice)
}

type Row = (&'static str, String, &'static str);

fn fixed_limits(limits: &Limits) -> [(Option<&'static str>, Vec<Row>); 5] {
    const REFUSED: &str = "`LimitExceeded`";
    const FAILS: &str = "the call fails, and warns";
    let count = |count: usize| with_commas(count as u64);
    let running = vec![
        ("Memory in all", bytes(limits.memory_bytes), "history is dropped; then `OutOfMemory`"),
        ("Static data", bytes(STATIC_LIMIT), REFUSED),
        ("A `printf` width or precision", count(stackbook_c_library::MAX_FIELD_WIDTH), REFUSED),
        ("The text of one `printf`", bytes(stackbook_c_library::MAX_FORMATTED_BYTES), REFUSED),
        ("A file that a program reads or writes", bytes(FILE_BYTES), FAILS),
        ("All files in memory", bytes(ALL_FILE_BYTES), FAILS),
        ("Files and folders that are made", count(MOST_FILES), FAILS),
        ("Open files", count(MOST_OPEN_FILES), FAILS),
    ];
    let source = vec![
        ("A cell or file", bytes(limits.source_bytes), "it is refused"),
        (
            "All cells and files that have run",
            bytes(limits.all_source_bytes),
            "long ones are refused",
        ),
        ("Tokens in a cell or file", count(stackbook_source::MAX_TOKENS), REFUSED),
        ("Instructions from a cell or file", count(stackbook_source::MAX_INSTRUCTIONS), REFUSED),
        ("A message from a client", bytes(MESSAGE_BYTES), "its connection is closed"),
        ("Instructions in all cells", with_commas(CODE_LIMIT.into()), REFUSED),
        ("Depth of `%load`", count(LOAD_DEPTH), REFUSED),
        ("Mini: depth of nesting", count(stackbook_mini::MAX_NESTING), REFUSED),
        ("Mini: depth of procedures", count(stackbook_mini::MAX_PROCEDURE_NESTING), REFUSED),
        ("C: depth of nesting", count(stackbook_c::MAX_NESTING), REFUSED),
        ("C: operators in an expression", count(stackbook_c::MAX_OPERATORS), REFUSED),
        ("C: parts of a type", count(stackbook_c::MAX_TYPE_PARTS as usize), REFUSED),
        ("C: an array or struct", bytes(stackbook_c::MAX_OBJECT_SIZE), REFUSED),
        ("C: `case` values", count(stackbook_c::MAX_CASES), REFUSED),
        ("C: depth of `#include`", count(stackbook_preprocessor::MAX_INCLUDE_DEPTH), REFUSED),
        ("C: depth of macro calls", count(stackbook_preprocessor::MAX_NESTING), REFUSED),
    ];
    let output = vec![
        ("Text from its start", bytes(limits.head_bytes), "the middle is left out"),
        ("Text from its end", bytes(limits.tail_bytes), "the middle is left out"),
        ("Pictures from its start", count(limits.head_pictures), "the middle is left out"),
        ("Steps in a stepper", count(caps::STEPS), "`%trace A..B` shows others"),
    ];
    let picture = vec![
        ("Variables of a frame", count(caps::VARIABLES), FOLDED),
        ("Slots in all, unless those are raised", count(caps::SLOTS), FOLDED),
    ];
    let history = vec![
        ("Memory for checkpoints", bytes(limits.history_bytes), "the oldest are dropped"),
        ("Cells with checkpoints", with_commas(limits.history_cells), "the oldest are dropped"),
        ("Input that one cell reads", bytes(limits.log_bytes), "it cannot be replayed"),
    ];
    [
        (None, running),
        (Some("Source"), source),
        (Some("A cell's output"), output),
        (Some(PICTURE), picture),
        (Some("Going back"), history),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_written_exactly() {
        assert_eq!(
            [256, 1024, 1025, 8 << 20].map(bytes),
            ["256 bytes", "1 KiB", "1,025 bytes", "8 MiB"]
        );
    }

    #[test]
    fn units_have_several_spellings() {
        assert_eq!(["k", "KB", "KiB"].map(unit_named), [Some(1024); 3]);
        assert_eq!(["", "bytes", "ib", "heap"].map(unit_named), [Some(1), Some(1), None, None]);
    }
}
