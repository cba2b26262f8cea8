//! A key to the signs that a picture uses, and to no others.

use super::panels::Panel;
use super::{Border, Cell, Fill, Ink, Item, LINE, Label, Point, Run, Scene};

pub const EMPTY: &str = "Memory is empty.";
const STALE: &str = "?42";
/// A legend may be this wide even under a narrower picture.
const LEAST_WIDTH: i32 = 340;

/// Each sign is found by the text or fill that draws it, so the key cannot disagree with the picture.
pub fn legend<'p, 'a: 'p>(panels: impl Iterator<Item = &'p Panel<'a>>, width: i32) -> Scene {
    let mut signs = signs().map(|sign| (sign, false));
    for row in panels.flat_map(|panel| &panel.lines).map(|line| &line.row) {
        let in_strip = row.strip.iter().flat_map(|strip| &strip.cells);
        for cell in row.cells.iter().chain(in_strip) {
            signs.iter_mut().for_each(|(sign, seen)| *seen = *seen || sign.is_in(cell));
        }
    }
    let (mut scene, mut at) = (Scene::default(), Point::default());
    for (sign, _) in signs.into_iter().filter(|&(_, seen)| seen) {
        let lines = vec![vec![sign.sample]];
        let sample =
            Label { lines, fill: sign.fill, border: Some(sign.border), ..Label::default() };
        let beside = Point { x: sample.bounds().width + 7, y: 0 };
        let meaning = Label::new(beside, vec![Run::dim(sign.meaning)]);
        let needs = meaning.bounds().right();
        if at.x > 0 && at.x + needs > width.max(LEAST_WIDTH) {
            at = Point { x: 0, y: at.y + LINE + 6 };
        }
        [sample, meaning].into_iter().for_each(|label| scene.push(Item::Label(label).moved(at)));
        at.x += needs + LINE;
    }
    scene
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
            let is_stale = |run: &Run| run.text.len() > 1 && run.text.starts_with('?');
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
