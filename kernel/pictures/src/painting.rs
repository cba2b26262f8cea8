//! Paints a scene as rectangles, lines and text, on white. PNG and SVG only supply the strokes.

use crate::scene::{
    Arrow, BAND, Border, Cell, Fill, Ink, Item, LINE, Label, PADDING, Point, Rect, Run, Scene,
    Spot, Strip, Table,
};

/// The white edge around the scene.
pub const EDGE: i32 = 4;
/// From the middle of a line of text down to its baseline.
const BASELINE: i32 = 4;
pub const DOT_RADIUS: i32 = 3;

/// An index into [`PALETTE`].
#[derive(Clone, Copy)]
pub enum Paint {
    White,
    StackFill,
    HeapFill,
    GreyFill,
    ChangedFill,
    FaultFill,
    Faint,
    Line,
    Dim,
    Black,
    FaintBlue,
    Blue,
    FaintRed,
    Red,
    Amber,
    Green,
}

pub const PALETTE: [u32; 16] = [
    0xffffff, 0xd6e6f8, 0xd4eee0, 0xededed, 0xffedb8, 0xfbe1e0, 0xc4c4c4, 0x8c8c8c, 0x5c5c5c,
    0x1a1a1a, 0x9cc0e8, 0x1860b0, 0xeaa29e, 0xb3261e, 0xe09a00, 0x28a060,
];

#[derive(Clone, Copy)]
pub struct Pen {
    pub paint: Paint,
    pub thickness: i32,
    /// The length of a dash and of the gap after it.
    pub dash: Option<(i32, i32)>,
}

pub trait Surface {
    fn fill(&mut self, rect: Rect, paint: Paint);
    /// A thin line lies just right of and below its points.
    fn path(&mut self, points: &[Point], pen: Pen);
    /// `at` is the left end of the baseline.
    fn text(&mut self, run: &Run, at: Point);
    /// One with no dents.
    fn polygon(&mut self, corners: &[Spot], paint: Paint);
    fn dot(&mut self, centre: Point, paint: Paint);
}

impl From<Fill> for Paint {
    fn from(fill: Fill) -> Paint {
        match fill {
            Fill::Stack => Paint::StackFill,
            Fill::Heap => Paint::HeapFill,
            Fill::Grey => Paint::GreyFill,
            Fill::Changed => Paint::ChangedFill,
            Fill::Fault => Paint::FaultFill,
        }
    }
}

impl From<Ink> for Paint {
    fn from(ink: Ink) -> Paint {
        match ink {
            Ink::Plain | Ink::Unseen => Paint::Black,
            Ink::Dim => Paint::Dim,
            Ink::Blue => Paint::Blue,
            Ink::Red => Paint::Red,
        }
    }
}

pub fn paint(scene: &Scene, surface: &mut impl Surface) {
    let mut painter = Painter(surface);
    for item in &scene.items {
        match item {
            Item::Table(table) => painter.table(table),
            Item::Label(label) => painter.label(label),
            Item::Arrow(arrow) => painter.arrow(arrow),
            Item::Outline(rect, border) => {
                let inside = Rect { width: rect.width - 1, height: rect.height - 1, ..*rect };
                painter.outline(inside, *border);
            }
        }
    }
}

struct Painter<'a, S>(&'a mut S);

impl<S: Surface> Painter<'_, S> {
    fn table(&mut self, table: &Table) {
        let bounds = table.bounds();
        let inner = if table.border == Border::Heavy { Border::Solid } else { table.border };
        for x in [bounds.x, bounds.right() - BAND] {
            self.fill(Rect { x, width: BAND + i32::from(x == bounds.x), ..bounds }, table.bands);
        }
        self.fill(Rect { y: bounds.bottom() - BAND, height: BAND, ..bounds }, table.bands);
        let mut whole = Rect { height: 0, ..bounds };
        for row in &table.rows {
            whole = Rect { y: whole.bottom(), height: row.height, ..whole };
            self.fill(whole, row.fill);
            let mut rect = Rect { width: 0, ..whole };
            for (cell, &width) in row.cells.iter().zip(&table.columns) {
                let width = if row.cells.len() == 1 { whole.width } else { width };
                rect = Rect { x: rect.right(), width, ..rect };
                self.cell(cell, rect, PADDING + 1);
            }
            row.strip.iter().for_each(|strip| self.strip(strip, rect, inner));
            if row.cells.len() > 1 {
                self.outline(Rect { width: 0, ..rect }, inner);
            }
            if !row.joined {
                self.outline(Rect { height: 0, ..whole }, inner);
            } else if row.strip.is_some() {
                self.outline(Rect { height: 0, ..rect }, inner);
            }
        }
        self.outline(bounds, table.border);
    }

    fn strip(&mut self, strip: &Strip, within: Rect, border: Border) {
        for (index, cell) in strip.cells.iter().enumerate() {
            let rect = strip.cell(index, within);
            self.cell(cell, rect, (rect.width + 2 - Run::width(&cell.runs)) / 2);
        }
        for index in (0..strip.cells.len()).filter(|_| strip.boxed) {
            let rect = strip.cell(index, within);
            match strip.cells[index].ends_record && index + 1 < strip.cells.len() {
                true => self.0.fill(Rect { x: rect.right() - 1, width: 2, ..rect }, Paint::Black),
                false => self.outline(Rect { x: rect.right(), width: 0, ..rect }, border),
            }
        }
    }

    fn cell(&mut self, cell: &Cell, rect: Rect, indent: i32) {
        self.fill(rect, cell.fill);
        if cell.is_null {
            let ends =
                [Point { x: rect.x, y: rect.bottom() }, Point { x: rect.right(), y: rect.y }];
            self.0.path(&ends, Pen { paint: Paint::Line, thickness: 1, dash: None });
        }
        let is_small = cell.runs.iter().all(|run| run.small);
        self.text(
            &cell.runs,
            Point { x: rect.x + indent, y: rect.centre().y + i32::from(!is_small) },
        );
    }

    fn label(&mut self, label: &Label) {
        self.fill(label.bounds(), label.fill);
        label.border.into_iter().for_each(|border| self.outline(label.bounds(), border));
        for (index, line) in label.lines.iter().enumerate() {
            let middle = Point { x: label.padding(), y: index as i32 * LINE + LINE / 2 };
            self.text(line, label.at.plus(middle));
        }
    }

    fn fill(&mut self, rect: Rect, fill: Option<Fill>) {
        fill.into_iter().for_each(|fill| self.0.fill(rect, fill.into()));
    }

    /// `at` is the left end of the middle of the line.
    fn text(&mut self, runs: &[Run], at: Point) {
        for (index, run) in runs.iter().enumerate() {
            let [x, end] = [index, index + 1].map(|count| at.x + Run::width(&runs[..count]));
            if let Some(mark) = run.mark {
                let rect = Rect { x, y: at.y - 8, width: end - x, height: 15 };
                self.0.fill(rect, mark.into());
                self.0.fill(Rect { y: rect.bottom(), height: 2, ..rect }, Paint::Amber);
            }
            if run.ink != Ink::Unseen && !run.text.trim().is_empty() {
                self.0.text(run, Point { x, y: at.y + BASELINE });
            }
        }
    }

    /// The lines along a rectangle's edges. With no width or no height, it is one line.
    fn outline(&mut self, rect: Rect, border: Border) {
        let (paint, thickness, dash) = match border {
            Border::Solid => (Paint::Line, 1, None),
            Border::Dashed => (Paint::Line, 1, Some((4, 3))),
            Border::Dotted => (Paint::Line, 1, Some((1, 2))),
            Border::Heavy => (Paint::Green, 2, None),
        };
        let (near, far) = (rect.corner(), Point { x: rect.right(), y: rect.bottom() });
        let around = [near, Point { x: far.x, ..near }, far, Point { y: far.y, ..near }, near];
        let points = if rect.width == 0 || rect.height == 0 { &[near, far][..] } else { &around };
        self.0.path(points, Pen { paint, thickness, dash });
    }

    fn arrow(&mut self, arrow: &Arrow) {
        let paint = if arrow.ink == Ink::Dim { Paint::Line } else { arrow.ink.into() };
        let dash = (arrow.ink == Ink::Red).then_some((5, 3));
        self.0.path(&arrow.shaft(), Pen { paint, thickness: 2, dash });
        arrow.dots.iter().for_each(|&dot| self.0.dot(dot, paint));
        if arrow.has_head {
            self.0.polygon(&arrow.head(), paint);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn luminance(paint: Paint) -> f64 {
        let linear = |byte: u8| ((f64::from(byte) / 255.0 + 0.055) / 1.055).powf(2.4);
        let [_, red, green, blue] = PALETTE[paint as usize].to_be_bytes().map(linear);
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }

    #[test]
    fn every_ink_is_legible_on_every_fill() {
        for ink in [Ink::Plain, Ink::Dim, Ink::Blue, Ink::Red] {
            for fill in [Fill::Stack, Fill::Heap, Fill::Grey, Fill::Changed, Fill::Fault] {
                let contrast = (luminance(fill.into()) + 0.05) / (luminance(ink.into()) + 0.05);
                assert!(contrast >= 4.5, "{ink:?} on {fill:?} is {contrast}");
            }
        }
    }
}
