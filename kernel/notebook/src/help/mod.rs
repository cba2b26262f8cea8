//! The pages of `%help`.

mod errors;
mod guides;

use stackbook_ir::Layout;
use stackbook_pictures::{Column, Document, Table, Tone};
use stackbook_source::ErrorKind;

use self::guides::{GUIDES, Guide};
use crate::command::{self, Action, COMMANDS, Command};

const ERRORS: &str = "errors";

pub fn topics() -> Vec<&'static str> {
    let guides = GUIDES.iter().map(|guide| guide.topic).chain([ERRORS]);
    let errors = ErrorKind::ALL.iter().map(|kind| kind.name());
    guides.chain(COMMANDS.iter().map(Command::word)).chain(errors).collect()
}

pub fn overview() -> Document {
    let mut table = Table::new([Column::code("command"), Column::prose("does")]);
    for (title, is_for_cell) in [("On a line of its own", false), ("At the top of a cell", true)] {
        table.section(title);
        for command in COMMANDS {
            if matches!(command.action, Action::Cell(_) | Action::Text(_)) == is_for_cell {
                table.row([command.usage(), command.summary.to_owned()]);
            }
        }
    }
    Document::default()
        .heading("Stackbook")
        .paragraph(
            "A cell shows what it printed, its value, and a picture of memory. \
            `show()` draws memory at any moment of a run.",
        )
        .table(table)
        .paragraph(
            "For more, type `%help` and a command, a library function, an error's name, \
            `mini`, `c`, `pictures` or `errors`.",
        )
}

pub fn about(topic: &str) -> Option<Document> {
    if let Some(guide) = GUIDES.iter().find(|guide| guide.topic.eq_ignore_ascii_case(topic)) {
        return Some(guide_page(guide));
    }
    if topic == ERRORS {
        return Some(errors::all());
    }
    if let Some(kind) = ErrorKind::named(topic) {
        return Some(errors::one(kind));
    }
    // Without its signs, `trace` is two commands.
    let is_meant = |each: &&Command| match command::find(topic) {
        Some(exact) => exact.name == each.name,
        None => each.word() == topic.trim_start_matches('%'),
    };
    COMMANDS.iter().filter(is_meant).fold(None, |page, command| {
        let page: Document = page.unwrap_or_default();
        let page = page.heading(command.usage()).paragraph(command.summary);
        Some(page.paragraph(command.details).listing(command.example))
    })
}

pub fn layouts(current: &Layout) -> Document {
    let mut table = Table::new([
        Column::code("layout"),
        Column::number("pointer size"),
        Column::prose("stack"),
        Column::prose("a frame, oldest slot first"),
    ]);
    for layout in Layout::ALL {
        let growth = match layout.growth {
            stackbook_ir::Growth::Down => "grows down",
            stackbook_ir::Growth::Up => "grows up",
            stackbook_ir::Growth::Fixed => "none",
        };
        let row = [layout.name, &layout.pointer_size.to_string(), growth, layout.summary]
            .map(str::to_owned);
        if layout == current {
            table.toned_row(Tone::Marked, row);
        } else {
            table.row(row);
        }
    }
    let sentence = format!("The layout is `{}`. Type `%layout NAME` to switch.", current.name);
    Document::default().paragraph(sentence).table(table)
}

fn guide_page(guide: &Guide) -> Document {
    let mut table = Table::new([Column::prose(guide.columns[0]), Column::prose(guide.columns[1])]);
    for &row in guide.rows {
        table.row(row);
    }
    Document::default().heading(guide.title).paragraph(guide.introduction).table(table)
}
