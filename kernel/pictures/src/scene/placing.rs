//! A panel as tables of a given width at a given place.

use std::collections::BTreeMap;

use stackbook_snapshot::{Address, Owner};

use super::panels::Panel;
use super::rows::Line;
use super::{GRID, Point, Rect, Table, snap};

/// A panel in its place: one table, or several if it is open below some rows.
pub struct Placed {
    pub tables: Vec<Table>,
    /// One for each of its lines.
    pub rows: Vec<Rect>,
}

/// The widths that address, name and value need, and that rows across all three need.
#[derive(Clone, Copy, Debug, Default)]
pub struct Columns {
    each: [i32; 3],
    across: i32,
}

/// How tall rows and the openings between them are.
#[derive(Default)]
pub struct Heights {
    /// The rows that are made taller, so that what each points at fits beside it.
    pub buckets: BTreeMap<(Owner, Address), i32>,
    pub opening: i32,
}

impl Heights {
    pub fn panel(&self, panel: &Panel) -> i32 {
        let openings = panel.lines.iter().rev().skip(1).filter(|line| line.open_below).count();
        panel.lines.iter().map(|line| self.line(panel, line)).sum::<i32>()
            + openings as i32 * self.opening
    }

    pub fn space_after(&self, panel: &Panel) -> i32 {
        if panel.lines.last().is_some_and(|line| line.open_below) { self.opening } else { GRID }
    }

    fn line(&self, panel: &Panel, line: &Line) -> i32 {
        let leaf = line.slot.filter(|slot| slot.parts().is_empty() && !slot.is_fold());
        let taller = leaf.and_then(|slot| self.buckets.get(&(panel.owner, slot.address?)));
        taller.copied().unwrap_or(line.row.height)
    }
}

impl Placed {
    pub fn new(panel: &Panel, mut at: Point, columns: Columns, heights: &Heights) -> Placed {
        let widths = columns.widths();
        let mut placed = Placed { tables: Vec::new(), rows: Vec::new() };
        for piece in panel.lines.split_inclusive(|line| line.open_below) {
            let used = widths.into_iter().filter(|&width| width > 0).collect();
            let mut table = Table { at, columns: used, rows: Vec::new(), border: panel.border };
            for line in piece {
                let mut row = line.row.clone();
                if row.cells.len() > 1 {
                    let mut widths = widths.iter();
                    row.cells.retain(|_| widths.next() != Some(&0));
                }
                row.height = heights.line(panel, line);
                placed.rows.push(Rect::new(at, columns.width(), row.height));
                at.y += row.height;
                table.rows.push(row);
            }
            placed.tables.push(table);
            at.y += heights.opening;
        }
        placed
    }

    /// Where the value of a line lies, or one cell of its strip.
    pub fn value(&self, panel: &Panel, line: usize, cell: Option<usize>) -> Rect {
        let row = self.rows[line];
        let width = self.tables.first().and_then(|table| table.columns.last()).map_or(0, |&it| it);
        let column = Rect { x: row.right() - width, width, ..row };
        let strip = panel.lines[line].row.strip.as_ref();
        strip.zip(cell).map_or(column, |(strip, cell)| strip.cell(cell, column))
    }
}

impl Columns {
    pub fn widen(&mut self, panel: &Panel) {
        for row in panel.lines.iter().map(|line| &line.row) {
            if let [cell] = row.cells.as_slice() {
                self.across = self.across.max(snap(cell.width()));
                continue;
            }
            for (width, cell) in self.each.iter_mut().zip(&row.cells) {
                *width = snap(cell.width()).max(*width);
            }
            self.each[2] =
                self.each[2].max(row.strip.as_ref().map_or(5 * GRID, |strip| strip.whole));
        }
    }

    pub fn width(self) -> i32 {
        self.widths().iter().sum()
    }

    fn widths(self) -> [i32; 3] {
        let [address, name, value] = self.each;
        [address, name, value.max(self.across - address - name)]
    }
}
