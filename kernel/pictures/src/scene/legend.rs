//! A key to the signs that a picture uses, and to no others.

use stackbook_snapshot::Owner;

use super::nodes::{self, Key};
use super::panels::{Panel, Zone};
use super::placing::{Columns, Heights, Placed};
use super::rows::Line;
use super::{Border, Cell, Fill, Ink, Item, LINE, Label, Point, Run, Scene};

pub const EMPTY: &str = "Memory is empty.";
const STALE: &str = "?42";
/// A legend may be this wide even under a narrower picture.
const LEAST_WIDTH: i32 = 340;

/// Each sign is found by the text or fill that draws it, so the key cannot disagree with the picture.
pub fn legend<'p, 'a: 'p>(
    panels: impl Iterator<Item = &'p Panel<'a>> + Clone,
    width: i32,
) -> Scene {
    let mut signs = signs().map(|sign| (sign, false));
    for row in panels.clone().flat_map(|panel| &panel.lines).map(|line| &line.row) {
        // Every sign is filled, bold or red.
        let is_marked = |it: &&Cell| {
            it.fill.is_some() || it.runs.iter().any(|it| it.bold || it.ink == Ink::Red)
        };
        for cell in row.all_cells().filter(is_marked) {
            signs.iter_mut().for_each(|(sign, seen)| *seen = *seen || sign.is_in(cell));
        }
    }
    let mut keys: Vec<&Key> = Vec::new();
    for key in panels.clone().flat_map(|panel| &panel.key) {
        let rows = || key.lines.iter().map(|it| &it.row);
        if !keys.iter().any(|known| known.lines.iter().map(|it| &it.row).eq(rows())) {
            keys.push(key);
        }
    }
    let mut entries: Vec<_> =
        keys.iter().map(|it| (table(it.lines.clone()), &*it.meaning)).collect();
    if panels.flat_map(|panel| &panel.lines).flat_map(|it| it.row.all_cells()).any(|it| it.is_null)
    {
        entries.push((table(vec![nodes::null()]), "null"));
    }
    entries.extend(signs.into_iter().filter(|&(_, seen)| seen).map(|(sign, _)| {
        let (lines, border) = (vec![vec![sign.sample]], Some(sign.border));
        (Item::Label(Label { lines, fill: sign.fill, border, ..Label::default() }), sign.meaning)
    }));
    let (mut scene, mut at) = (Scene::default(), Point::default());
    let mut tallest = entries.iter().map(|(it, _)| it.bounds().height).fold(LINE, i32::max);
    for (sample, meaning) in entries {
        let size = sample.bounds();
        let lines = meaning.lines().map(|line| vec![Run::dim(line)]).collect();
        let meaning = Label { at: Point { x: size.width + 7, y: 0 }, lines, ..Label::default() };
        let needs = meaning.bounds().right();
        if at.x > 0 && at.x + needs > width.max(LEAST_WIDTH) {
            (at, tallest) =
                (Point { x: 0, y: scene.height + 5 }, size.height.max(meaning.bounds().height));
        }
        for item in [sample, Item::Label(meaning)] {
            let y = at.y + (tallest - item.bounds().height).max(0) / 2;
            scene.push(item.moved(Point { y, ..at }));
        }
        at.x += needs + LINE;
    }
    scene
}

fn table(lines: Vec<Line>) -> Item {
    let (panel, mut columns) = (Panel::new(Zone::Heap, Owner::Nowhere, lines), Columns::default());
    columns.widen(&panel);
    let placed = Placed::new(&panel, Point::default(), columns, &Heights::default());
    Item::Table(placed.tables(&panel).remove(0))
}

struct Sign {
    sample: Run,
    fill: Option<Fill>,
    border: Border,
    meaning: &'static str,
}

impl Sign {
    fn is_in(&self, cell: &Cell) -> bool {
        if self.fill == Some(Fill::Changed) {
            return cell.fill == self.fill;
        }
        if self.sample.text == STALE {
            let is_stale =
                |run: &Run| run.text.strip_prefix('?').is_some_and(|it| !matches!(it, "" | "…"));
            return cell.fill == self.fill && cell.runs.iter().any(is_stale);
        }
        let Run { text, ink, bold, .. } = &self.sample;
        cell.runs
            .iter()
            .any(|run| (run.text.trim_start(), run.ink) == (text, *ink) && run.bold >= *bold)
    }
}

fn signs() -> [Sign; 11] {
    let sign = |sample, fill, border, meaning| Sign { sample, fill, border, meaning };
    let red = |text| Run::new(text, Ink::Red);
    [
        sign(Run::plain("bold").bold(), Some(Fill::Changed), Border::Solid, "just changed"),
        sign(Run::dim("?"), Some(Fill::Grey), Border::Solid, "uninitialised"),
        sign(Run::dim(STALE), Some(Fill::Grey), Border::Solid, "uninitialised, with a stale value"),
        sign(Run::plain("✓ marked").bold(), Some(Fill::Heap), Border::Heavy, "reached from a root"),
        sign(
            Run::plain("moved").bold(),
            Some(Fill::Grey),
            Border::Dotted,
            "says where its copy is",
        ),
        sign(
            Run::plain("to scan").bold(),
            Some(Fill::Heap),
            Border::Heavy,
            "pointers not yet followed",
        ),
        sign(Run::plain("garbage").bold(), Some(Fill::Grey), Border::Dashed, "unreachable"),
        sign(red("leaked").bold(), Some(Fill::Grey), Border::Dashed, "unreachable, never freed"),
        sign(red("freed").bold(), Some(Fill::Fault), Border::Dotted, "given back"),
        sign(red("✗").bold(), Some(Fill::Fault), Border::Solid, "outside the array"),
        sign(red("(dangling)"), None, Border::Dashed, "its target is gone"),
    ]
}
