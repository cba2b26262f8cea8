//! Every figure as plain text, for terminals and for readers of a notebook's source.

use stackbook_snapshot::{Highlight, Report, Snapshot, Stepper};
use stackbook_source::counted;
use tabled::builder::Builder;
use tabled::grid::config::HorizontalLine;
use tabled::settings::object::Columns;
use tabled::settings::themes::{BorderCorrection, Theme};
use tabled::settings::{Alignment, Span, Style};

use crate::document::{ColumnKind, Passage, TableRow};
use crate::scene::panels::{self, Panel, Zone};
use crate::scene::{self, Cell, Fill, Row, Run, Strip, listing};
use crate::words::{self, clean};
use crate::{Colour, Document, Node, Table, traceback};

const PROSE_COLUMNS: usize = 100;
const CELL_COLUMNS: usize = 56;

pub fn picture(snapshot: &Snapshot) -> String {
    let (viewed, mut across) = panels::viewed(&[snapshot]);
    across.is_text = true;
    let snapshot = &viewed[0];
    let panels = panels::panels(snapshot, &across);
    let sections = panels::zones(snapshot, &panels).into_iter().map(|zone| {
        let mut lines = vec![Run::joined(&zone.heading(snapshot, &panels))];
        let here: Vec<_> = panels.iter().filter(|panel| panel.section() == zone).collect();
        // Each block has a table to itself, but frames share their columns.
        lines.extend(
            here.chunks(if zone >= Zone::FromSpace { 1 } else { usize::MAX }).map(panels_table),
        );
        lines.join("\n")
    });
    let sections: Vec<_> = sections.chain(scene::remark(snapshot)).collect();
    if sections.is_empty() { scene::EMPTY.to_owned() } else { sections.join("\n\n") }
}

pub fn stepper(stepper: &Stepper) -> String {
    let keys = scene::key_steps(stepper, usize::MAX);
    let mut parts =
        vec![format!("{} of {}.", counted(keys.len() as u64, "key step"), stepper.total)];
    for index in keys {
        let step = &stepper.steps[index];
        let mut lines =
            vec![format!("── {}: {}", scene::step_title(stepper, index), clean(&step.sentence))];
        lines.extend(step.highlight.as_ref().map(excerpt));
        let output = listing::output_tail(&step.output);
        lines.extend((!output.is_empty()).then(|| format!("Output\n  {}", output.join("\n  "))));
        parts.extend([lines.join("\n"), picture(&step.snapshot)]);
    }
    parts.extend((!stepper.rest.is_empty()).then(|| clean(&stepper.rest)));
    parts.join("\n\n")
}

pub fn report(report: &Report) -> String {
    let picture = report.snapshot.as_ref().map(|snapshot| format!("\n\n{}", picture(snapshot)));
    traceback(report, Colour::Plain) + &picture.unwrap_or_default()
}

pub fn document(document: &Document) -> String {
    let mut text = String::new();
    for part in &document.parts {
        text += &match part {
            Passage::Heading(prose) => clean(prose) + "\n",
            Passage::Paragraph(prose) => words::filled(prose, PROSE_COLUMNS) + "\n\n",
            Passage::Listing(code) => clean_lines(code, "    ") + "\n\n",
            Passage::Table(it) => table(it) + "\n\n",
            Passage::Tree(roots) => tree(roots) + "\n",
        };
    }
    text.trim_end().to_owned()
}

pub fn tree(roots: &[Node]) -> String {
    fn add(node: &Node, first: &str, later: &str, text: &mut String) {
        let line = format!("{first}{}  {}", clean(&node.text), clean(&node.note));
        text.push_str(line.trim_end());
        text.push('\n');
        for (index, child) in node.children.iter().enumerate() {
            let is_last = index + 1 == node.children.len();
            let (branch, trunk) = if is_last { ("└─ ", "   ") } else { ("├─ ", "│  ") };
            add(child, &format!("{later}{branch}"), &format!("{later}{trunk}"), text);
        }
    }
    let mut text = String::new();
    roots.iter().for_each(|root| add(root, "", "", &mut text));
    text
}

/// Rows for tabled. A row of one cell goes across the table.
#[derive(Default)]
struct Grid {
    rows: Vec<Vec<String>>,
    /// The rows that have a line above them.
    ruled: Vec<usize>,
}

impl Grid {
    fn rule(&mut self) {
        self.ruled.push(self.rows.len());
    }

    fn add_panel(&mut self, panel: &Panel) {
        self.rule();
        for (index, line) in panel.lines.iter().enumerate() {
            if index > 0 && panel.lines[index - 1].row.heading && !line.row.heading {
                self.rule();
            }
            let mut cells = cells(&line.row);
            if cells.len() > 1 {
                cells.insert(0, line.row.registers.to_owned());
            }
            self.rows.push(cells);
        }
    }

    fn drop_empty_columns(&mut self) {
        let columns = self.rows.iter().map(Vec::len).max().unwrap_or(0);
        let used = |column: usize| {
            self.rows.iter().any(|row| row.len() == columns && !row[column].is_empty())
        };
        let used: Vec<_> = (0..columns).map(used).collect();
        for row in self.rows.iter_mut().filter(|row| row.len() == columns) {
            let mut used = used.iter();
            row.retain(|_| used.next() == Some(&true));
        }
    }

    fn draw(self) -> tabled::Table {
        let columns = self.rows.iter().map(Vec::len).max().unwrap_or(0);
        let rows = 1..self.rows.len();
        let across: Vec<_> = (0..rows.end).filter(|&row| self.rows[row].len() < columns).collect();
        let mut theme = Theme::from_style(Style::sharp().remove_horizontals());
        for row in self.ruled.into_iter().filter(|row| rows.contains(row)) {
            theme.insert_horizontal_line(row, HorizontalLine::full('─', '┼', '├', '┤'));
        }
        let mut table = Builder::from_iter(self.rows).build();
        table.with(theme);
        for &row in &across {
            table.modify((row, 0), Span::column(columns as isize));
        }
        if !across.is_empty() {
            table.with(BorderCorrection::span());
        }
        table
    }
}

fn panels_table(panels: &[&Panel]) -> String {
    let mut grid = Grid::default();
    panels.iter().for_each(|panel| grid.add_panel(panel));
    grid.drop_empty_columns();
    grid.draw().to_string()
}

fn cells(row: &Row) -> Vec<String> {
    let mut cells: Vec<_> = row.cells.iter().map(cell).collect();
    if let (Some(elements), Some(last)) = (&row.strip, cells.last_mut()) {
        *last = strip(elements);
    }
    cells
}

fn cell(cell: &Cell) -> String {
    let changed = if cell.fill == Some(Fill::Changed) { " (changed)" } else { "" };
    Run::joined(&cell.runs) + changed
}

/// An element has no room for a remark, so a changed one is starred and the faulting one crossed.
fn strip(strip: &Strip) -> String {
    let element = |(cell, width): (&Cell, &i32)| {
        let width = (width / scene::GRID) as usize + 2;
        let text = match (Run::joined(&cell.runs) + &cell.spoken.replace("→ ", "→"), cell.fill)
        {
            (index, _) if !strip.boxed && !index.is_empty() => format!("[{index}]"),
            (value, Some(Fill::Changed)) => value + "*",
            (value, Some(Fill::Fault)) if value != "✗" => value + "✗",
            (value, _) => value,
        };
        let padding = " ".repeat(width.saturating_sub(words::columns(&text)).max(1));
        text + &padding
    };
    let text: String = strip.cells.iter().zip(&strip.widths).map(element).collect();
    let starred = strip.cells.iter().any(|cell| cell.fill == Some(Fill::Changed));
    text.trim_end().to_owned() + if starred { "  (* changed)" } else { "" }
}

/// The first line of a highlight, with the highlighted part underlined.
fn excerpt(highlight: &Highlight) -> String {
    let line = highlight.line();
    let marked = listing::marked(highlight, line, Fill::Changed);
    let underline = marked
        .iter()
        .map(|run| if run.mark.is_some() { "^" } else { " " }.repeat(words::columns(&run.text)));
    let source = Run::joined(&listing::numbered(&highlight.source, line));
    format!("{}\n{source}\n{}", clean(&highlight.source.name), underline.collect::<String>())
}

fn table(table: &Table) -> String {
    let mut grid = Grid::default();
    if table.is_titled() {
        grid.rows.push(table.columns.iter().map(|column| clean(&column.title)).collect());
        grid.rule();
    }
    for row in &table.rows {
        match row {
            TableRow::Section(prose) => {
                grid.rule();
                grid.rows.push(vec![clean(prose)]);
                grid.rule();
            }
            TableRow::Cells(_, cells) => {
                let cells =
                    table.columns.iter().zip(cells).map(|(column, text)| match column.kind {
                        ColumnKind::Prose => words::filled(text, CELL_COLUMNS),
                        ColumnKind::Code | ColumnKind::Number => clean_lines(text, ""),
                    });
                grid.rows.push(cells.collect());
            }
        }
    }
    let mut drawn = grid.draw();
    for (index, column) in table.columns.iter().enumerate() {
        if column.kind == ColumnKind::Number {
            drawn.modify(Columns::one(index), Alignment::right());
        }
    }
    drawn.to_string()
}

fn clean_lines(text: &str, indent: &str) -> String {
    text.lines().map(|line| format!("{indent}{}", clean(line))).collect::<Vec<_>>().join("\n")
}
