//! Documents and reports as scenes, for the PNG. A browser lays out their HTML itself.

use stackbook_snapshot::Report;

use super::listing::prose;
use super::{Border, Cell, Fill, Ink, Item, Label, Point, Row, Run, Scene, Table};
use crate::document::{self, ColumnKind, Passage, TableRow};
use crate::{Colour, Document, Tone, text, traceback, words};

const COLUMNS: usize = 110;
/// The widest cell; longer text goes on over further rows.
const CELL_COLUMNS: usize = 56;
/// A PNG is for print, where more lines than this would be shrunk past reading.
const MOST_LINES: usize = 120;

pub fn document(document: &Document) -> Scene {
    let mut room = MOST_LINES;
    let mut scenes = Vec::new();
    let mut left_out = 0;
    for part in &document.parts {
        let mut item = item(part);
        let lines = match &mut item {
            Item::Table(table) => keep(&mut table.rows, room),
            Item::Label(label) => keep(&mut label.lines, room),
            Item::Arrow(_) | Item::Outline(..) => 0,
        };
        left_out += lines.saturating_sub(room);
        if room > 0 {
            scenes.push(alone(item));
        }
        room = room.saturating_sub(lines);
    }
    if left_out > 0 {
        scenes.push(alone(label(vec![vec![Run::dim(words::folded(left_out as u64, "line"))]])));
    }
    Scene::stacked(&scenes)
}

pub fn report(report: &Report) -> Scene {
    let text = traceback(report, Colour::Plain);
    let lines = text.lines().enumerate().flat_map(|(number, line)| {
        words::wrap(line, COLUMNS + 10).into_iter().map(move |line| match number {
            0 => vec![Run::new(line, Ink::Red).bold()],
            _ => vec![Run::plain(line)],
        })
    });
    alone(label(lines.take(MOST_LINES).collect()))
}

/// Keeps the first `room` lines, and returns how many there were.
fn keep<T>(lines: &mut Vec<T>, room: usize) -> usize {
    let all = lines.len();
    lines.truncate(room);
    all
}

fn alone(item: Item) -> Scene {
    let mut scene = Scene::default();
    scene.push(item);
    scene
}

fn label(lines: Vec<Vec<Run>>) -> Item {
    Item::Label(Label { lines, ..Label::default() })
}

fn item(part: &Passage) -> Item {
    match part {
        Passage::Heading(text) => label(prose(text, COLUMNS).into_iter().map(in_bold).collect()),
        Passage::Paragraph(text) => label(prose(text, COLUMNS)),
        Passage::Listing(text) => label(code(text, COLUMNS)),
        Passage::Tree(roots) => label(code(&text::tree(roots), COLUMNS)),
        Passage::Table(source) => Item::Table(table(source)),
    }
}

fn in_bold(runs: Vec<Run>) -> Vec<Run> {
    runs.into_iter().map(Run::bold).collect()
}

fn code(text: &str, columns: usize) -> Vec<Vec<Run>> {
    let wrapped = |line| {
        let line = words::clean(line);
        words::wrap(&line, columns)
            .into_iter()
            .map(|part| vec![Run::plain(part)])
            .collect::<Vec<_>>()
    };
    text.lines().flat_map(wrapped).collect()
}

fn table(table: &document::Table) -> Table {
    let heading = |cells, fill| Row { cells, fill: Some(fill), heading: true, ..Row::default() };
    let mut rows = Vec::new();
    if table.is_titled() {
        let titles = table.columns.iter().map(|column| Run::plain(words::clean(&column.title)));
        rows.push(heading(
            titles.map(|title| Cell::new(vec![title.bold()])).collect(),
            Fill::Stack,
        ));
    }
    for row in &table.rows {
        match row {
            TableRow::Section(text) => {
                let lines = prose(text, COLUMNS).into_iter();
                rows.extend(lines.map(|line| heading(vec![Cell::new(in_bold(line))], Fill::Grey)));
            }
            TableRow::Cells(tone, cells) => rows.extend(wrapped_row(table, *tone, cells)),
        }
    }
    let mut columns = vec![0; table.columns.len().max(1)];
    for row in rows.iter().filter(|row| row.cells.len() == table.columns.len()) {
        columns
            .iter_mut()
            .zip(&row.cells)
            .for_each(|(width, cell)| *width = cell.width().max(*width));
    }
    let across = rows.iter().filter_map(|row| row.cells.first()).map(Cell::width).max();
    let lacking = (across.unwrap_or(0) - columns.iter().sum::<i32>()).max(0);
    columns.iter_mut().rev().take(1).for_each(|last| *last += lacking);
    Table {
        at: Point::default(),
        columns,
        rows,
        border: Border::Solid,
        bands: None,
        unseen_label: String::new(),
    }
}

fn wrapped_row(table: &document::Table, tone: Tone, cells: &[String]) -> Vec<Row> {
    let (fill, ink) = match tone {
        Tone::Plain => (None, Ink::Plain),
        Tone::Marked => (Some(Fill::Changed), Ink::Plain),
        Tone::Dim => (None, Ink::Dim),
        Tone::Bad => (Some(Fill::Fault), Ink::Plain),
    };
    let cells: Vec<_> = (table.columns.iter().zip(cells))
        .map(|(column, text)| match column.kind {
            ColumnKind::Prose => prose(text, CELL_COLUMNS),
            ColumnKind::Code | ColumnKind::Number => code(text, CELL_COLUMNS),
        })
        .collect();
    let row = |line: usize| {
        let cell = |lines: &Vec<Vec<Run>>| {
            let runs = lines.get(line).into_iter().flatten();
            Cell::new(runs.map(|run| Run { ink, ..run.clone() }).collect())
        };
        Row { cells: cells.iter().map(cell).collect(), fill, joined: line > 0, ..Row::default() }
    };
    (0..cells.iter().map(Vec::len).max().unwrap_or(0).max(1)).map(row).collect()
}
