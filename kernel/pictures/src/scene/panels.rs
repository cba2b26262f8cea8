//! A snapshot as panels: the tables of a picture, before they have places.

use std::borrow::Cow;

use stackbook_snapshot::{
    Block, Frame, Ghost, Growth, Owner, Slot, Snapshot, Space, StackEntry, Style, View,
};
use stackbook_source::counted;

use super::across::Across;
use super::forms::Form;
use super::nodes::Key;
use super::rows::{Line, Link, Place, Rows};
use super::{Border, Cell, Fill, Ink, Run, blocks, environment, listing, registers, simple};
use crate::words::{self, clip};

/// The number under which the heap's fold is placed as if it were a block.
pub const HEAP_FOLD: u64 = u64::MAX;
pub const TITLE_COLUMNS: usize = 44;

#[derive(Clone, Debug)]
pub struct Panel<'a> {
    pub zone: Zone,
    /// Pointers with this owner lead here.
    pub owner: Owner,
    /// It stands for the frames or blocks that are left out.
    pub is_fold: bool,
    pub block: Option<&'a Block>,
    pub lines: Vec<Line<'a>>,
    pub border: Border,
    pub form: Form,
    /// It is a block drawn as rows of boxes.
    pub is_node: bool,
    pub key: Option<Key>,
    pub unseen_label: String,
}

/// The parts of a picture, in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Zone {
    Code,
    Static,
    Expressions,
    Literals,
    /// In the environment view, the names of every scope.
    Stack,
    Ghosts,
    Link,
    /// The environment view's locations.
    Memory,
    /// These two head parts of the heap: see [`Panel::section`].
    FromSpace,
    ToSpace,
    Heap,
}

/// The steps of a run as their view shows them, and what holds across them.
pub fn viewed<'a>(snapshots: &[&'a Snapshot]) -> (Vec<Cow<'a, Snapshot>>, Across) {
    let across = Across::steps(snapshots);
    if snapshots.iter().all(|snapshot| snapshot.style.view != View::Simple) {
        return (snapshots.iter().map(|&it| Cow::Borrowed(it)).collect(), across);
    }
    let simple: Vec<_> = snapshots.iter().map(|it| simple::simplified(it, &across)).collect();
    let across = Across::steps(&simple.iter().collect::<Vec<_>>());
    (simple.into_iter().map(Cow::Owned).collect(), across)
}

/// In reading order.
pub fn panels<'a>(snapshot: &'a Snapshot, across: &Across) -> Vec<Panel<'a>> {
    let view = snapshot.style.view;
    let rows = |owner| {
        let on_stack = matches!(owner, Owner::TopLevel | Owner::Frame(_) | Owner::Ghost(_));
        let falling = on_stack && is_falling(snapshot);
        Rows { layout: &snapshot.layout, view, across, owner, falling, form: Form::Plain }
    };
    if view == View::Environment {
        return environment::panels(snapshot, rows(Owner::Nowhere));
    }
    let bare = |zone, owner, slots: &'a [Slot]| Panel::new(zone, owner, rows(owner).lines(slots));
    let mut panels = vec![
        code(snapshot),
        bare(Zone::Static, Owner::Static, &snapshot.statics),
        bare(Zone::Expressions, Owner::Expression, &snapshot.expressions),
    ];
    let literals = snapshot.literals.chunks(1);
    panels.extend(literals.map(|literal| bare(Zone::Literals, Owner::Literal, literal)));
    let first_frame = panels.len();
    let is_reversed = view == View::Machine && is_flipped(snapshot);
    panels.extend(stack(snapshot, |owner, frame| {
        let mut slots: Vec<_> = frame.slots.iter().map(|slot| rows(owner).lines([slot])).collect();
        if view == View::Machine && !across.is_text {
            registers::mark_gaps(snapshot, owner, frame, &mut slots);
        }
        if is_reversed {
            slots.reverse();
        }
        slots.into_iter().flatten().collect()
    }));
    if snapshot.layout.growth == Growth::Fixed && view == View::Machine {
        panels.extend(snapshot.idle_frames.iter().map(|frame| idle(frame, rows(Owner::Nowhere))));
        let address = |panel: &Panel| panel.lines.iter().find_map(|line| line.slot?.address);
        panels[first_frame..].sort_by_key(|it| (it.owner != Owner::TopLevel, address(it)));
    }
    panels.extend(registers::stack_end(snapshot, &panels));
    if is_flipped(snapshot) {
        panels[first_frame..].reverse();
    }
    panels.extend(snapshot.ghosts.iter().map(|left| ghost(left, rows(Owner::Ghost(left.number)))));
    let mut links = bare(Zone::Link, Owner::Nowhere, &snapshot.link_stack);
    if is_flipped(snapshot) {
        links.lines.reverse();
    }
    panels.push(links);
    let heap = snapshot.heap.iter();
    panels.extend(heap.map(|block| blocks::block(block, rows(Owner::Block(block.number)))));
    panels.extend(blocks::fold(snapshot, rows(Owner::Block(HEAP_FOLD))));
    panels.retain(|panel| !panel.lines.is_empty());
    registers::mark(snapshot, &mut panels);
    panels
}

/// A panel for each frame, oldest first, with the lines that `body` gives it.
pub fn stack<'a>(
    snapshot: &'a Snapshot,
    body: impl Fn(Owner, &'a Frame) -> Vec<Line<'a>>,
) -> Vec<Panel<'a>> {
    let panel = |owner, frame| {
        Panel::new(
            Zone::Stack,
            owner,
            std::iter::once(title(snapshot, frame)).chain(body(owner, frame)).collect(),
        )
    };
    let top_level = snapshot.top_level.iter().filter(|frame| !frame.slots.is_empty());
    let calls = snapshot.stack.iter().map(|entry| match entry {
        StackEntry::Frame(call) => panel(Owner::Frame(call.depth), call),
        StackEntry::Folded { count, function } => {
            let text = words::folded_frames(*count, function.as_deref());
            Panel::fold(Zone::Stack, Owner::Nowhere, &text)
        }
    });
    top_level.map(|frame| panel(Owner::TopLevel, frame)).chain(calls).collect()
}

/// Fixed frames have no newest end to turn upwards.
pub fn is_flipped(snapshot: &Snapshot) -> bool {
    let Style { is_flipped, view, .. } = snapshot.style;
    is_flipped && (snapshot.layout.growth != Growth::Fixed || view != View::Machine)
}

/// Whether the stack's addresses fall down the page.
pub fn is_falling(snapshot: &Snapshot) -> bool {
    snapshot.style.view == View::Machine
        && (snapshot.layout.growth == Growth::Down) != is_flipped(snapshot)
}

/// The zones that get a heading. With the code segment, all four segments do, even if empty.
pub fn zones(snapshot: &Snapshot, panels: &[Panel]) -> Vec<Zone> {
    let mut zones: Vec<_> = panels.iter().map(Panel::section).collect();
    if snapshot.has_spaces {
        zones.extend([Zone::FromSpace, Zone::ToSpace]);
    }
    if zones.contains(&Zone::Code) && !snapshot.code.is_empty() {
        zones.extend([Zone::Static, Zone::Stack, Zone::Heap]);
    }
    zones.sort();
    zones.dedup();
    zones
}

impl<'a> Panel<'a> {
    pub fn new(zone: Zone, owner: Owner, lines: Vec<Line<'a>>) -> Panel<'a> {
        let (is_fold, is_node, block, border, form, key, unseen_label) = Default::default();
        Panel { zone, owner, is_fold, block, lines, border, form, is_node, key, unseen_label }
    }

    pub fn fold(zone: Zone, owner: Owner, text: &str) -> Panel<'a> {
        let runs = listing::prose(&clip(text, 2 * TITLE_COLUMNS), usize::MAX).concat();
        let lines = vec![Line::across(runs, None)];
        Panel { is_fold: true, border: Border::Dotted, ..Panel::new(zone, owner, lines) }
    }

    /// Its pointers, each with its line.
    pub fn links(&self) -> impl Iterator<Item = (usize, Link<'a>)> {
        let lines = self.lines.iter().enumerate();
        lines.flat_map(|(at, line)| line.links.iter().map(move |&link| (at, link)))
    }

    /// Whether its heading's colour runs round it, so that arrows to the whole may end there.
    pub fn has_bands(&self) -> bool {
        self.form == Form::TwoWay && !self.is_node
    }

    /// The zone whose heading it stands under.
    pub fn section(&self) -> Zone {
        match self.block.and_then(|block| block.space) {
            Some(Space::From) => Zone::FromSpace,
            Some(Space::To) => Zone::ToSpace,
            None => self.zone,
        }
    }

    /// Whether it is a block drawn as one row of boxes, with its label before them.
    pub fn is_labelled_before(&self) -> bool {
        self.is_node && matches!(self.form, Form::Plain | Form::Turned)
    }
}

impl Zone {
    /// Its name, and a remark that goes beside it.
    pub fn heading(self, snapshot: &Snapshot, panels: &[Panel]) -> Vec<Run> {
        let way = if is_flipped(snapshot) { '↑' } else { '↓' };
        let grows = |addresses| format!("grows to {addresses} addresses {way}");
        let (name, remark) = match (self, snapshot.style.view, snapshot.layout.growth) {
            (Zone::Code, ..) => ("Code", String::new()),
            (Zone::Static, View::Machine, _) => ("Static data", String::new()),
            (Zone::Static, ..) => ("Globals", String::new()),
            (Zone::Expressions, ..)
                if snapshot.expressions.iter().all(|it| it.name.contains(" as ")) =>
            {
                ("Memory", String::new())
            }
            (Zone::Expressions, ..) => ("Expressions", String::new()),
            (Zone::Literals, ..) => ("String literals", "read-only".into()),
            (Zone::Stack, View::Environment, _) => ("Environment", String::new()),
            (Zone::Stack, View::Simple, _) => ("Stack", String::new()),
            (Zone::Stack, _, Growth::Down) => ("Stack", grows("lower")),
            (Zone::Stack, _, Growth::Up) => ("Stack", grows("higher")),
            (Zone::Stack, ..) => ("Frames", "one per function, at fixed addresses".into()),
            (Zone::Ghosts, ..) => ("No longer on the stack", String::new()),
            (Zone::Link, ..) => ("Link stack", String::new()),
            (Zone::Memory, ..) => ("Memory", String::new()),
            (Zone::FromSpace, ..) => ("From-space", String::new()),
            (Zone::ToSpace, ..) => ("To-space", String::new()),
            (Zone::Heap, ..) if snapshot.has_spaces => ("Rest of the heap", String::new()),
            (Zone::Heap, View::Environment, _) => ("Closures", String::new()),
            (Zone::Heap, ..) => ("Heap", String::new()),
        };
        let remark =
            if panels.iter().any(|panel| panel.section() == self) { &remark } else { "empty" };
        let remark = (!remark.is_empty()).then(|| Run::dim(format!("  {remark}")));
        std::iter::once(Run::plain(name).bold()).chain(remark).collect()
    }
}

fn code<'a>(snapshot: &Snapshot) -> Panel<'a> {
    let lines = snapshot.code.iter().map(|function| {
        let address = function.addresses.start;
        let size = function.addresses.end.saturating_sub(address);
        let cells = [
            Run::dim(snapshot.layout.show(address)),
            Run::plain(clip(&function.name, TITLE_COLUMNS)),
            Run::dim(counted(size, "byte")),
        ];
        Line {
            places: vec![Place { address, size, cell: None, past_end: false }],
            ..Line::of(cells.map(|run| Cell::new(vec![run])))
        }
    });
    Panel::new(Zone::Code, Owner::Code, lines.collect())
}

fn title<'a>(snapshot: &Snapshot, frame: &Frame) -> Line<'a> {
    let names = [&frame.title, &frame.function];
    let title = names.into_iter().find(|name| !name.is_empty()).map_or("top level", |name| name);
    // `swap(&main.x)` is headed as `main` wrote it, `swap(&x)`, unless there may be another `main`.
    let caller = snapshot.frames().find(|it| it.depth + 1 == frame.depth).filter(|caller| {
        let is_other = |entry: &&StackEntry| matches!(entry, StackEntry::Frame(it) if it.function != caller.function);
        title.contains('&') && !title.contains('"') && snapshot.stack.iter().filter(is_other).count() + 1 == snapshot.stack.len()
    });
    let shorter = caller.map(|it| title.replace(&format!("&{}.", it.function), "&"));
    let title = shorter.as_deref().unwrap_or(title);
    let mut runs = vec![Run::plain(clip(title, TITLE_COLUMNS)).bold()];
    if let Some(result) = &frame.returning {
        let result = Run::plain(format!("returns {}", clip(result, TITLE_COLUMNS)));
        runs.extend([Run::plain("  "), Run { mark: Some(Fill::Changed), ..result }]);
    }
    Line::heading(runs, Fill::Stack)
}

fn idle<'a>(frame: &'a Frame, rows: Rows) -> Panel<'a> {
    let title = Run::dim(clip(&frame.function, TITLE_COLUMNS)).bold();
    let mut lines = vec![Line::heading(vec![title, Run::dim("  not running")], Fill::Grey)];
    lines.extend(rows.lines(&frame.slots));
    Panel::new(Zone::Stack, rows.owner, lines)
}

fn ghost<'a>(ghost: &'a Ghost, rows: Rows) -> Panel<'a> {
    let name = if ghost.function.is_empty() { "top level" } else { &ghost.function };
    let title = vec![Run::dim(clip(name, TITLE_COLUMNS)).bold(), Run::new(" gone", Ink::Red)];
    let mut lines = vec![Line::heading(title, Fill::Grey)];
    lines.extend(rows.lines(&ghost.slots));
    Panel { border: Border::Dotted, ..Panel::new(Zone::Ghosts, rows.owner, lines) }
}
