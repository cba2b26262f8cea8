//! A panel as tables of a given width at a given place.

use std::collections::BTreeMap;

use stackbook_snapshot::{Address, Owner, Role, Slot};

use super::panels::Panel;
use super::rows::Line;
use super::{GRID, Point, Rect, Row, Table, blocks, snap};

/// A panel in its place.
pub struct Placed {
    /// One for each of its lines.
    pub rows: Vec<Rect>,
    widths: [i32; 3],
}

/// The widths that address, name and value need, and that rows across all three need.
#[derive(Clone, Copy, Debug, Default)]
pub struct Columns {
    each: [i32; 3],
    across: i32,
}

/// How tall rows and the openings between them are.
#[derive(Clone, Default)]
pub struct Heights {
    /// The rows that are made taller, so that what each points at fits beside it.
    pub buckets: BTreeMap<(Owner, Address), i32>,
    /// The tables in which every element is as tall as the tallest of those.
    pub even: BTreeMap<Owner, i32>,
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
        let is_element =
            |slot: &&Slot| slot.role == Role::Element && slot.parts().is_empty() && !slot.is_fold();
        let taller = line.slot.filter(is_element).and_then(|slot| {
            let own = self.buckets.get(&(panel.owner, slot.address?));
            own.max(self.even.get(&panel.owner))
        });
        taller.copied().unwrap_or(line.row.height)
    }
}

impl Placed {
    pub fn new(panel: &Panel, mut at: Point, columns: Columns, heights: &Heights) -> Placed {
        let place = |line: &Line| {
            let row = Rect::new(at, columns.width(), heights.line(panel, line));
            at.y += row.height + if line.open_below { heights.opening } else { 0 };
            row
        };
        Placed { rows: panel.lines.iter().map(place).collect(), widths: columns.widths() }
    }

    /// One table, or several if the panel is open below some rows.
    pub fn tables(&self, panel: &Panel) -> Vec<Table> {
        let bands = panel.block.filter(|_| panel.has_bands()).map(|it| blocks::status(it).2);
        let mut rects = &self.rows[..];
        let table = |piece: &[Line]| {
            let row = |(line, rect): (&Line, &Rect)| {
                let (mut row, mut widths) = (line.row.clone(), self.widths.iter());
                if row.cells.len() > 1 {
                    row.cells.retain(|_| widths.next() != Some(&0));
                }
                Row { height: rect.height, ..row }
            };
            let (at, rows) = (rects[0].corner(), piece.iter().zip(rects).map(row).collect());
            rects = &rects[piece.len()..];
            let columns = self.widths.into_iter().filter(|&width| width > 0).collect();
            Table {
                at,
                columns,
                rows,
                border: panel.border,
                bands,
                unseen_label: panel.unseen_label.clone(),
            }
        };
        panel.lines.split_inclusive(|line| line.open_below).map(table).collect()
    }

    /// Where the value of a line lies, or one cell of its strip.
    pub fn value(&self, panel: &Panel, line: usize, cell: Option<usize>) -> Rect {
        let row = self.rows[line];
        let width = self.widths.into_iter().rfind(|&width| width > 0).unwrap_or(0);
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

    /// Widens it to at least `least`, and so that its middle is on the grid.
    pub fn centre(&mut self, least: i32) {
        self.across = 2 * snap((self.width().max(least) + 1) / 2);
    }

    pub fn width(self) -> i32 {
        self.widths().iter().sum()
    }

    fn widths(self) -> [i32; 3] {
        let [address, name, value] = self.each;
        [address, name, value.max(self.across - address - name)]
    }
}
