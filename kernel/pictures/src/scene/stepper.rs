//! The pages of a stepper: caption, source, output and picture, each always in the same place.

use std::ops::Range;
use std::sync::Arc;

use stackbook_snapshot::{Highlight, Step, Stepper, with_commas};
use stackbook_source::Source;

use super::listing::{self, LISTING_COLUMNS};
use super::{
    Border, Fill, GRID, Ink, Item, LINE, Label, PADDING, PAGE, Point, ROW, Rect, Run, Scene,
    memory, text_width,
};
use crate::words::clip;

/// The Back button. Next lies to its right, and both leave the top of each page to themselves.
pub const BUTTON: Rect = Rect { x: 0, y: 0, width: 64, height: 26 };
/// Wide enough for the buttons and a slider.
const LEAST_WIDTH: i32 = 560;
const SOURCE_LINES: u32 = 16;
const SENTENCE_COLUMNS: usize = 300;
/// A printed stepper shows as many key steps as fit in this height, and at least two.
const PRINTED_HEIGHT: i32 = 1500;
const KEY_STEPS: usize = 4;

/// One scene for each step, all of one size.
pub fn steps(stepper: &Stepper) -> Vec<Scene> {
    let snapshots: Vec<_> = stepper.steps.iter().map(|step| &step.snapshot).collect();
    let pictures = memory::pictures(&snapshots);
    let panes = panes(&stepper.steps);
    let (Some(picture), Some(pane)) = (pictures.first(), panes.first()) else { return Vec::new() };
    let side_by_side = pane.width + 3 * GRID + picture.width;
    let (width, offset) = match pane.width {
        0 => (picture.width, Point::default()),
        _ if side_by_side <= PAGE => (side_by_side, Point { x: pane.width + 3 * GRID, y: 0 }),
        _ => (pane.width.max(picture.width), Point { x: 0, y: pane.height + 2 * GRID }),
    };
    let width = width.max(LEAST_WIDTH);
    let captions: Vec<_> = (0..stepper.steps.len()).map(|at| caption(stepper, at, width)).collect();
    let top = captions.iter().map(|caption| caption.bounds().bottom()).max().unwrap_or(0);
    let body = Point { x: 0, y: top + 10 };
    let page = |((caption, pane), picture)| {
        let mut page = Scene { width, ..Scene::default() };
        page.push(Item::Label(caption));
        page.add(pane, body);
        page.add(picture, body.plus(offset));
        page
    };
    captions.into_iter().zip(panes).zip(pictures).map(page).collect()
}

/// The key steps one under another, for print.
pub fn printed_steps(stepper: &Stepper, pages: &[Scene]) -> Scene {
    let fit = pages.first().map_or(0, |page| PRINTED_HEIGHT / page.height.max(1));
    let mut printed = Scene::default();
    for index in key_steps(stepper, (fit as usize).clamp(2, KEY_STEPS)) {
        let page = &pages[index];
        let top = if printed.items.is_empty() { -BUTTON.height } else { printed.height + 2 * GRID };
        if top > 0 {
            let rule = Rect::new(Point { x: 0, y: top }, page.width - 1, 1);
            printed.push(Item::Outline(rule, Border::Solid));
        }
        printed.add(page.clone(), Point { x: 0, y: if top > 0 { top - ROW } else { top } });
    }
    printed
}

/// At most `most` steps that tell the story: the last, the fullest, and some on the way.
pub fn key_steps(stepper: &Stepper, most: usize) -> Vec<usize> {
    let Some(last) = stepper.steps.len().checked_sub(1) else { return Vec::new() };
    let fullness = |&index: &usize| {
        let snapshot = &stepper.steps[index].snapshot;
        (snapshot.frames().next_back().map(|frame| frame.depth), snapshot.heap.len())
    };
    let fullest = (0..=last).max_by_key(fullness).unwrap_or(0);
    let mut keys = Vec::new();
    for index in [last, fullest, 0, last / 2, last * 3 / 4, last / 4] {
        if keys.len() < most.min(KEY_STEPS) && !keys.contains(&index) {
            keys.push(index);
        }
    }
    keys.sort_unstable();
    keys
}

/// Such as `Step 3 of 20`.
pub fn step_title(stepper: &Stepper, index: usize) -> String {
    let number = with_commas(stepper.skipped + index as u64 + 1);
    format!("Step {number} of {}", with_commas(stepper.total))
}

fn caption(stepper: &Stepper, index: usize, width: i32) -> Label {
    let step = &stepper.steps[index];
    let text =
        format!("{}: {}", step_title(stepper, index), clip(&step.sentence, SENTENCE_COLUMNS));
    let mut lines = listing::prose(&text, (width * 100 / text_width(100)) as usize - 1);
    if step.fault {
        lines.iter_mut().flatten().for_each(|run| run.ink = Ink::Red);
    }
    Label { at: Point { x: 0, y: BUTTON.height + 8 }, lines, ..Label::default() }
}

/// The source and the output of each step, in boxes as large as any step needs.
fn panes(steps: &[Step]) -> Vec<Scene> {
    let mut shown: Option<(&Arc<Source>, Range<u32>)> = None;
    let mut contents = Vec::new();
    for step in steps {
        if let Some(highlight) = &step.highlight {
            let in_view = |(source, lines): &(&Arc<Source>, Range<u32>)| {
                Arc::ptr_eq(source, &highlight.source) && lines.contains(&highlight.line())
            };
            shown = shown.filter(in_view).or_else(|| Some((&highlight.source, window(highlight))));
        }
        let source = shown
            .iter()
            .flat_map(|(source, lines)| lines.clone().map(|line| listing::numbered(source, line)));
        let output =
            listing::output_tail(&step.output).into_iter().map(|line| vec![Run::plain(line)]);
        let [source, output] =
            [source.collect(), output.collect()].map(|lines| Label { lines, ..Label::default() });
        contents.push((shown.clone(), source, output));
    }
    let largest = |labels: &mut dyn Iterator<Item = &Label>| {
        labels.map(Label::bounds).fold(Rect::default(), Rect::union)
    };
    let source_size = largest(&mut contents.iter().map(|(_, source, _)| source));
    let output_size = largest(&mut contents.iter().map(|(.., output)| output));
    let width = source_size.width.max(output_size.width).max(text_width(20)) + 2 * PADDING;
    let pane = |(step, (shown, source, output)): (&Step, (Option<_>, Label, Label))| {
        let mut scene = Scene::default();
        let (name, lines) = shown
            .map_or(("", 0..0), |(source, lines): (&Arc<Source>, _)| (source.name.as_str(), lines));
        if source_size.height > 0 {
            let inside = boxed(&mut scene, name, Rect { width, ..source_size });
            let mark = step.highlight.as_ref().map(|at| mark(at, lines, step.fault));
            scene
                .items
                .extend(mark.into_iter().chain([source]).map(|it| Item::Label(it).moved(inside)));
        }
        if output_size.height > 0 {
            let inside = boxed(&mut scene, "Output", Rect { width, ..output_size });
            scene.items.push(Item::Label(output).moved(inside));
        }
        scene
    };
    steps.iter().zip(contents).map(pane).collect()
}

/// Adds a titled box under what the scene holds, and returns where its text starts.
fn boxed(scene: &mut Scene, title: &str, size: Rect) -> Point {
    let top = if scene.items.is_empty() { 0 } else { scene.height + GRID };
    let title =
        clip(title, (size.width * LISTING_COLUMNS as i32 / text_width(LISTING_COLUMNS)) as usize);
    scene.push(Item::Label(Label::new(Point { x: 0, y: top }, vec![Run::plain(title).bold()])));
    let outline = Rect::new(Point { x: 0, y: top + ROW }, size.width, size.height + 2 * PADDING);
    scene.push(Item::Outline(outline, Border::Solid));
    outline.corner().plus(Point { x: PADDING, y: PADDING })
}

/// The lines to show around a highlight: all of a short source, less any blank lines at its end.
fn window(highlight: &Highlight) -> Range<u32> {
    let source = &highlight.source;
    let end = source.line_of(source.text.trim_end().len() as u32).max(highlight.line()) + 1;
    let start = highlight.line().saturating_sub(SOURCE_LINES / 4);
    let start = start.min(end.saturating_sub(SOURCE_LINES)).max(1);
    start..end.min(start + SOURCE_LINES)
}

fn mark(highlight: &Highlight, shown: Range<u32>, fault: bool) -> Label {
    let covered = listing::covered(highlight);
    let fill = if fault { Fill::Fault } else { Fill::Changed };
    let lines = (covered.start..covered.end.min(shown.end))
        .map(|line| listing::marked(highlight, line, fill));
    let at = Point { x: 0, y: (covered.start - shown.start) as i32 * LINE };
    Label { at, lines: lines.collect(), ..Label::default() }
}
