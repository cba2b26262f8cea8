//! What each step of a stepper shows, and its pages for formats that cannot flow: caption, source,
//! output and picture, each always in the same place.

use std::ops::Range;

use stackbook_snapshot::{Highlight, Step, Stepper};
use stackbook_source::with_commas;

use super::listing::{self, excerpts};
use super::{
    Border, Fill, GRID, Ink, Item, LINE, Label, PADDING, PAGE, Point, ROW, Rect, Run, Scene,
    memory, text_width,
};
use crate::words::clip;

/// Wide enough for most sentences.
const LEAST_WIDTH: i32 = 560;
const BETWEEN: i32 = 3 * GRID;
const TITLE_COLUMNS: usize = 20;
pub const SOURCE_LINES: u32 = 16;
const SENTENCE_COLUMNS: usize = 300;
/// A printed stepper shows as many key steps as fit in this height, and at least two.
const PRINTED_HEIGHT: i32 = 1500;
const KEY_STEPS: usize = 4;

/// The picture of memory at each step, all of one size.
pub fn step_pictures(stepper: &Stepper) -> Vec<Scene> {
    let snapshots: Vec<_> = stepper.steps.iter().map(|step| &step.snapshot).collect();
    let mut pictures = memory::pictures(&snapshots);
    // A collector's step changes no value and has no frame. It is about the blocks that look different.
    for index in 1..pictures.len() {
        let (before, now) = (&pictures[index - 1].items, &pictures[index]);
        let tables = now.items.iter().filter(|item| matches!(item, Item::Table(_)));
        let different = tables.filter(|table| !before.contains(table)).map(Item::bounds);
        pictures[index].focus = now.focus.or_else(|| different.reduce(Rect::union));
    }
    pictures
}

/// One page for each step, all of one size.
pub fn steps(stepper: &Stepper) -> Vec<Scene> {
    let pictures = step_pictures(stepper);
    let pages = StepPages::new(stepper, &pictures);
    (0..pictures.len()).map(|index| pages.page(index)).collect()
}

/// The places that all pages share. A page is put together only when it is asked for.
pub struct StepPages<'a> {
    stepper: &'a Stepper,
    pictures: &'a [Scene],
    panes: Vec<Scene>,
    width: i32,
    pane_at: Point,
    picture_at: Point,
}

impl<'a> StepPages<'a> {
    pub fn new(stepper: &'a Stepper, pictures: &'a [Scene]) -> StepPages<'a> {
        let picture_width = pictures.first().map_or(0, |it| it.width);
        let (panes, is_beside) = panes(&stepper.steps, PAGE - picture_width - BETWEEN);
        let pane = panes.first().filter(|pane| !pane.items.is_empty());
        let offset = pane.map_or(Point::default(), |pane| match is_beside {
            true => Point { x: pane.width + BETWEEN, y: 0 },
            false => Point { x: 0, y: pane.height + 2 * GRID },
        });
        let width = pane.map_or(0, |it| it.width).max(offset.x + picture_width).max(LEAST_WIDTH);
        let top = (0..pictures.len()).map(|at| caption(stepper, at, width).bounds().bottom()).max();
        let pane_at = Point { x: 0, y: top.unwrap_or(0) + 10 };
        StepPages { stepper, pictures, panes, width, pane_at, picture_at: pane_at.plus(offset) }
    }

    pub fn page(&self, index: usize) -> Scene {
        let mut page = Scene { width: self.width, ..Scene::default() };
        page.push(Item::Label(caption(self.stepper, index, self.width)));
        page.add(self.panes[index].clone(), self.pane_at);
        page.add(self.pictures[index].clone(), self.picture_at);
        page
    }

    /// The key steps one under another.
    pub fn printed(&self) -> Scene {
        let mut printed = Scene::default();
        let Some((pane, picture)) = self.panes.first().zip(self.pictures.first()) else {
            return printed;
        };
        let height = (self.pane_at.y + pane.height).max(self.picture_at.y + picture.height);
        let fit = (PRINTED_HEIGHT / height) as usize;
        for index in key_steps(self.stepper, fit.clamp(2, KEY_STEPS)) {
            let page = self.page(index);
            let top = if printed.items.is_empty() { 0 } else { printed.height + 2 * GRID };
            if top > 0 {
                let rule = Rect::new(Point { x: 0, y: top }, page.width - 1, 1);
                printed.push(Item::Outline(rule, Border::Solid));
            }
            printed.add(page, Point { x: 0, y: if top > 0 { top + 2 * GRID } else { 0 } });
        }
        printed
    }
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

pub fn step_sentence(step: &Step) -> String {
    clip(&step.sentence, SENTENCE_COLUMNS)
}

fn caption(stepper: &Stepper, index: usize, width: i32) -> Label {
    let step = &stepper.steps[index];
    let text = format!("{}: {}", step_title(stepper, index), step_sentence(step));
    let mut lines = listing::prose(&text, (width * 100 / text_width(100)) as usize - 1);
    if step.fault {
        lines.iter_mut().flatten().for_each(|run| run.ink = Ink::Red);
    }
    Label { lines, ..Label::default() }
}

/// What the source box and the output box hold at one step.
#[derive(Default)]
struct Pane<'a> {
    source_name: &'a str,
    mark: Option<Label>,
    source: Label,
    output: Label,
}

/// The source and output of each step, in boxes as large as any step needs, and whether they fit
/// in the `room` beside the picture. If not, they go above it, and side by side if they can.
fn panes(steps: &[Step], room: i32) -> (Vec<Scene>, bool) {
    let panes = contents(steps);
    let (mut source, mut output) = (Rect::default(), Rect::default());
    for pane in &panes {
        (source, output) = (source.union(pane.source.bounds()), output.union(pane.output.bounds()));
    }
    let padded = |size: Rect| size.width.max(text_width(TITLE_COLUMNS)) + 2 * PADDING;
    (source.width, output.width) = (padded(source), padded(output));
    let widest = source.width.max(output.width);
    if source.height > 0 {
        if widest >= room && source.width + BETWEEN + output.width < PAGE {
            output.x = source.width + BETWEEN;
        } else {
            (source.width, output.width) = (widest, widest);
            output.y = ROW + source.height + 2 * PADDING + GRID;
        }
    }
    let scene = |pane: Pane| {
        let mut scene = Scene::default();
        boxed(&mut scene, pane.source_name, source, pane.mark.into_iter().chain([pane.source]));
        boxed(&mut scene, "Output", output, [pane.output]);
        scene
    };
    (panes.into_iter().map(scene).collect(), widest < room)
}

fn contents(steps: &[Step]) -> Vec<Pane<'_>> {
    let mut panes = Vec::new();
    for (step, excerpt) in steps.iter().zip(excerpts(steps, SOURCE_LINES)) {
        let mut pane = Pane::default();
        if let Some(excerpt) = excerpt {
            pane.source_name = &excerpt.source.name;
            pane.source.lines = excerpt.numbered().collect();
            pane.mark = step.highlight.as_ref().map(|at| mark(at, excerpt.lines, step.fault));
        }
        let printed = listing::output_tail(&step.output).into_iter();
        pane.output.lines = printed.map(|line| vec![Run::plain(line)]).collect();
        panes.push(pane);
    }
    panes
}

/// Adds labels in a titled box, unless the box would hold nothing at any step.
fn boxed(scene: &mut Scene, title: &str, room: Rect, labels: impl IntoIterator<Item = Label>) {
    if room.height == 0 {
        return;
    }
    let title = Run::plain(clip(title, TITLE_COLUMNS)).bold();
    scene.push(Item::Label(Label::new(room.corner(), vec![title])));
    let outline = Rect { y: room.y + ROW, height: room.height + 2 * PADDING, ..room };
    scene.push(Item::Outline(outline, Border::Solid));
    let inside = outline.corner().plus(Point { x: PADDING, y: PADDING });
    scene.items.extend(labels.into_iter().map(|label| Item::Label(label).moved(inside)));
}

fn mark(highlight: &Highlight, shown: Range<u32>, fault: bool) -> Label {
    let covered = listing::covered(highlight);
    let fill = if fault { Fill::Fault } else { Fill::Changed };
    let lines = (covered.start..covered.end.min(shown.end))
        .map(|line| listing::marked(highlight, line, fill));
    let at = Point { x: 0, y: (covered.start - shown.start) as i32 * LINE };
    Label { at, lines: lines.collect(), ..Label::default() }
}
