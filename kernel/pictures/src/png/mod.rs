//! Paints a scene as a PNG on white, at twice its size, so that it is crisp in print.

mod canvas;
mod fonts;

pub use fonts::{FontFile, FontFinder, Fonts};

use unicode_width::UnicodeWidthChar;

use crate::scene::{
    Arrow, Border, Cell, Direction, HEAD, Ink, Item, LINE, Label, PADDING, Point, ROW, Rect, Run,
    Scene, Strip, Table, text_width,
};
use canvas::{Canvas, Paint, SCALE};
use fonts::Face;

/// The white edge around the scene.
const EDGE: i32 = 4;
/// From the middle of a line of text down to its baseline.
const BASELINE: i32 = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Png {
    pub bytes: Vec<u8>,
    /// The size to show it at, in CSS pixels: half its own.
    pub width: u32,
    pub height: u32,
}

pub fn draw(scene: &Scene, fonts: &mut Fonts) -> Png {
    let (width, height) = (scene.width + 2 * EDGE, scene.height + 2 * EDGE);
    let mut painter = Painter { canvas: Canvas::new(width, height, EDGE), fonts };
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
    Png { bytes: painter.canvas.encode(), width: width as u32, height: height as u32 }
}

struct Painter<'a> {
    canvas: Canvas,
    fonts: &'a mut Fonts,
}

impl Painter<'_> {
    fn table(&mut self, table: &Table) {
        let bounds = table.bounds();
        let inner = if table.border == Border::Heavy { Border::Solid } else { table.border };
        for (index, row) in table.rows.iter().enumerate() {
            let whole = Rect { y: bounds.y + index as i32 * ROW, height: ROW, ..bounds };
            row.fill.into_iter().for_each(|fill| self.canvas.fill(whole, fill.into()));
            let mut rect = Rect { width: 0, ..whole };
            for (cell, &width) in row.cells.iter().zip(&table.columns) {
                let width = if row.cells.len() == 1 { whole.width } else { width };
                rect = Rect { x: rect.right(), width, ..rect };
                self.cell(cell, rect, PADDING + 1, Face::Regular);
            }
            row.strip.iter().for_each(|strip| self.strip(strip, rect));
            if row.cells.len() > 1 {
                self.outline(Rect { width: 0, ..rect }, inner);
            }
            if !row.joined {
                self.outline(Rect { height: 0, ..whole }, inner);
            }
        }
        self.outline(bounds, table.border);
    }

    fn strip(&mut self, strip: &Strip, within: Rect) {
        for (index, cell) in strip.cells.iter().enumerate() {
            let rect = strip.cell(index, within);
            let indent = (rect.width + 1 - text_width(Run::columns(&cell.runs))) / 2;
            self.cell(cell, rect, indent, if strip.boxed { Face::Regular } else { Face::Small });
            if strip.boxed {
                self.outline(Rect { width: 0, ..rect }, Border::Solid);
                self.outline(Rect { x: rect.right(), width: 0, ..rect }, Border::Solid);
            }
        }
    }

    fn cell(&mut self, cell: &Cell, rect: Rect, indent: i32, face: Face) {
        cell.fill.into_iter().for_each(|fill| self.canvas.fill(rect, fill.into()));
        self.text(&cell.runs, Point { x: rect.x + indent, y: rect.y + 1 + ROW / 2 }, face);
    }

    fn label(&mut self, label: &Label) {
        label.fill.into_iter().for_each(|fill| self.canvas.fill(label.bounds(), fill.into()));
        label.border.into_iter().for_each(|border| self.outline(label.bounds(), border));
        for (index, line) in label.lines.iter().enumerate() {
            let middle = Point { x: label.padding(), y: index as i32 * LINE + LINE / 2 };
            self.text(line, label.at.plus(middle), Face::Regular);
        }
    }

    /// `at` is the left end of the middle of the line.
    fn text(&mut self, runs: &[Run], at: Point, face: Face) {
        let mut column = 0;
        for run in runs {
            let face = if run.bold { Face::Bold } else { face };
            if let Some(mark) = run.mark {
                let corner = Point { x: at.x + text_width(column), y: at.y - 8 };
                let rect = Rect::new(corner, text_width(crate::words::columns(&run.text)), 15);
                self.canvas.fill(rect, mark.into());
                self.canvas.fill(Rect { y: rect.bottom(), height: 2, ..rect }, Paint::Amber);
            }
            for character in run.text.chars() {
                if character != ' ' && run.ink != Ink::Unseen {
                    let x = at.x * SCALE + text_width(column * SCALE as usize);
                    let pen = Point { x, y: (at.y + BASELINE) * SCALE };
                    self.canvas.glyph(self.fonts.glyph(character, face), pen, run.ink);
                }
                column += character.width().unwrap_or(0);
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
        let level = Rect { width: rect.width + thickness, height: thickness, ..rect };
        let upright = Rect { width: thickness, height: rect.height + thickness, ..rect };
        let (bottom, right) =
            (Rect { y: rect.bottom(), ..level }, Rect { x: rect.right(), ..upright });
        let sides: &[Rect] = match (rect.width, rect.height) {
            (0, _) => &[upright],
            (_, 0) => &[level],
            _ => &[level, upright, bottom, right],
        };
        sides.iter().for_each(|&side| self.line(side, paint, dash));
    }

    /// `dash` is the length of a dash and of the gap after it. Dashes keep step across the whole
    /// canvas, so that two lines along one track do not fill each other's gaps.
    fn line(&mut self, rect: Rect, paint: Paint, dash: Option<(i32, i32)>) {
        let Some((on, off)) = dash else { return self.canvas.fill(rect, paint) };
        let is_on = |at: &i32| at.rem_euclid(on + off) < on;
        if rect.width > rect.height {
            for x in (rect.x..rect.right()).filter(is_on) {
                self.canvas.fill(Rect { x, width: 1, ..rect }, paint);
            }
        } else {
            for y in (rect.y..rect.bottom()).filter(is_on) {
                self.canvas.fill(Rect { y, height: 1, ..rect }, paint);
            }
        }
    }

    fn arrow(&mut self, arrow: &Arrow) {
        let (paint, dash) =
            if arrow.dangling { (Paint::Red, Some((5, 3))) } else { (Paint::Blue, None) };
        let (tip, direction, shaft) = arrow.head_and_shaft();
        shaft.windows(2).for_each(|leg| self.line(Rect::around(leg).grown(1), paint, dash));
        let tip = Point { x: tip.x * SCALE, y: tip.y * SCALE };
        let across = Direction::ALL[(direction as usize + 1) % 4];
        for back in 0..HEAD * SCALE {
            let half = back / 2 + 1;
            let near = tip.step(direction, -back).step(across, -half);
            let far = tip.step(direction, -back - 1).step(across, half);
            self.canvas.fill_dots(Rect::around(&[near, far]), paint);
        }
    }
}
