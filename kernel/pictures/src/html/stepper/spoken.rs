//! One step as lines of words, for a screen reader.

use stackbook_snapshot::Step;

use crate::html::escape;
use crate::scene::{Cell, Fill, Item, Row, Run, Scene, listing, step_sentence};
use crate::words::clean;

pub fn step(step: &Step, picture: &Scene) -> String {
    let mut lines = Vec::new();
    lines.extend(step.highlight.as_ref().map(|at| {
        let code = listing::line(&at.source, at.line());
        format!("{}, line {}: {}", clean(&at.source.name), at.line(), code.trim())
    }));
    lines.extend(listing::output_tail(&step.output).iter().map(|line| format!("Output: {line}")));
    // The legend, under the floor, explains only colours and lines.
    for item in picture.items.iter().filter(|item| item.bounds().y < picture.floor) {
        match item {
            Item::Table(table) => lines.extend(table.rows.iter().map(row)),
            Item::Label(label) if !label.is_unspoken => {
                lines.extend(label.lines.iter().map(|line| Run::joined(line)));
            }
            _ => {}
        }
    }
    let lines = lines.iter().filter(|line| !line.is_empty());
    lines.fold(escape(&step_sentence(step).replace('`', "")), |html, line| {
        html + "<br>" + &escape(line)
    })
}

fn row(row: &Row) -> String {
    let cells = row.cells.iter().chain(row.strip.iter().flat_map(|strip| &strip.cells));
    let words = cells.map(|cell: &Cell| {
        let changed = if cell.fill == Some(Fill::Changed) { " (changed)" } else { "" };
        let null = if cell.is_null { "null" } else { "" };
        Run::joined(&cell.runs) + &cell.spoken + null + changed
    });
    let words = std::iter::once(row.registers.to_owned()).chain(words);
    words.filter(|it| !it.is_empty()).collect::<Vec<_>>().join(", ")
}
