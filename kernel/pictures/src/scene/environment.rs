//! The environment view: names and their locations, locations and their values, and each closure
//! as its code and the environment that it keeps.

use stackbook_snapshot::{Block, BlockState, Collection, Content, Owner, Slot, Snapshot};

use super::panels::{self, Panel, Zone};
use super::rows::{Line, Link, Rows, VALUE_COLUMNS};
use super::{Cell, Fill, Ink, Run, blocks};
use crate::locations::{self, Location};
use crate::words::{self, clip};

const CODE_LINES: usize = 6;

pub fn panels<'a>(snapshot: &'a Snapshot, rows: Rows) -> Vec<Panel<'a>> {
    let bindings = |owner, slots: &'a [Slot]| -> Vec<Line<'a>> {
        let bound = slots.iter().filter(|slot| locations::is_bound(slot));
        let line = |slot: &Slot| match slot.address.is_some() && !slot.is_fold() {
            true => binding(rows, slot, &rows.across.locations.place(snapshot, owner, slot)),
            false => Line::of([Cell::default(), rows.name(slot, ""), value(snapshot, rows, slot)]),
        };
        bound.map(line).collect()
    };
    let mut panels = Vec::new();
    for (title, owner, slots) in [
        ("globals", Owner::Static, &snapshot.statics),
        ("expressions", Owner::Expression, &snapshot.expressions),
    ] {
        let heading = vec![Line::heading(vec![Run::plain(title).bold()], Fill::Stack)];
        let lines = [heading, bindings(owner, slots)].concat();
        panels.extend((!slots.is_empty()).then(|| Panel::new(Zone::Stack, owner, lines)));
    }
    panels.extend(panels::stack(snapshot, |owner, frame| bindings(owner, &frame.slots)));
    // The top level may hold only temporaries, which have no names.
    panels.retain(|panel| panel.owner != Owner::TopLevel || panel.lines.len() > 1);
    if panels::is_flipped(snapshot) {
        panels.reverse();
    }
    let all = rows.across.locations.all(snapshot);
    let mut memory: Vec<_> = all.iter().map(|it| location(snapshot, rows, it)).collect();
    if let folded @ 1.. = snapshot.folded_blocks.saturating_sub(snapshot.folded_garbage) {
        memory.push(Line::across(vec![Run::dim(words::folded(folded, "heap block"))], None));
    }
    panels.extend((!memory.is_empty()).then(|| Panel::new(Zone::Memory, Owner::Nowhere, memory)));
    let closures = snapshot.heap.iter().filter(|block| block.is_closure());
    panels.extend(closures.map(|block| closure(snapshot, rows, block)));
    panels
}

fn binding<'a>(rows: Rows, slot: &Slot, place: &str) -> Line<'a> {
    Line::of([Cell::default(), rows.name(slot, ""), Cell::new(vec![maps_to(place)])])
}

fn maps_to(place: &str) -> Run {
    Run::new(clip(place, VALUE_COLUMNS), Ink::Blue)
}

fn location<'a>(snapshot: &Snapshot, rows: Rows, location: &Location<'a>) -> Line<'a> {
    let Location { label, slot, block, .. } = location;
    let mut cell = value(snapshot, rows, slot);
    if let Some(block) = block {
        let is_told =
            block.state == BlockState::Garbage || block.collection == Some(Collection::Marked);
        let status = blocks::status(block).0;
        cell.runs.extend(is_told.then(|| Run { text: format!("  {}", status.text), ..status }));
        cell.fill = cell.fill.or((block.fresh && !is_told).then_some(Fill::Changed));
    }
    let mut line = Line::of([Cell::default(), Cell::new(vec![maps_to(label)]), cell]);
    line.slot = Some(slot);
    line.links.extend(Link::of(slot, None).filter(|link| is_closure(snapshot, link.pointer.owner)));
    line
}

fn value(snapshot: &Snapshot, rows: Rows, slot: &Slot) -> Cell {
    let mut cell = rows.value(slot);
    if let (Some(pointer), Some(run)) = (slot.pointer(), cell.runs.first_mut())
        && !pointer.dangling
    {
        let source =
            snapshot.sources.get(&pointer.address).filter(|_| pointer.owner == Owner::Code);
        let text = match source {
            // A procedure that captures nothing is a closure with an empty environment.
            Some(code) => format!("({}, {{}})", clip(&one_line(code), VALUE_COLUMNS - 6)),
            None if is_closure(snapshot, pointer.owner) => match rows.across.is_text {
                true => format!("closure {}", pointer.target),
                false => "closure".to_owned(),
            },
            None => rows.across.locations.referent(snapshot, pointer),
        };
        run.text = clip(&text, VALUE_COLUMNS);
    }
    cell
}

fn closure<'a>(snapshot: &Snapshot, rows: Rows, block: &'a Block) -> Panel<'a> {
    let mut lines = blocks::heading(block, rows);
    let [function, captured @ ..] = &block.slots[..] else {
        return Panel::new(Zone::Heap, Owner::Block(block.number), lines);
    };
    let source = function.pointer().and_then(|code| snapshot.sources.get(&code.address));
    let section = |title: &str, texts: Vec<(Run, Option<Link<'a>>)>| {
        let line = |(index, (text, link)): (usize, (Run, Option<Link<'a>>))| {
            let title = Cell::new(vec![Run::dim(if index == 0 { title } else { "" })]);
            let mut line = Line::of([Cell::default(), title, Cell::new(vec![text])]);
            line.row.joined = index > 0;
            line.links.extend(link);
            line
        };
        texts.into_iter().enumerate().map(line).collect::<Vec<_>>()
    };
    let held = |slot: &Slot| rows.across.locations.held(snapshot, slot);
    let mut captured: Vec<_> = captured.iter().collect();
    captured.sort_by_cached_key(|slot| (slot.is_fold(), held(slot).len(), held(slot)));
    let kept = captured.into_iter().map(|slot| match slot.content {
        Content::Folded(_) => (maps_to("…"), None),
        _ => (maps_to(&format!("{} ↦ {}", slot.name, held(slot))), Link::of(slot, None)),
    });
    lines.extend(section("env", kept.collect()));
    let code = match first_with_code(snapshot, rows, block).filter(|_| !rows.across.is_text) {
        Some(label) => vec![Run::dim(format!("the same as in {label}"))],
        None => listed(source.map_or("", |it| it)),
    };
    lines.extend(section("code", code.into_iter().map(|it| (it, None)).collect()));
    let panel = Panel::new(Zone::Heap, Owner::Block(block.number), lines);
    Panel { border: blocks::status(block).1, block: Some(block), ..panel }
}

/// The location of the first closure that has the same code, if that is another one.
fn first_with_code(snapshot: &Snapshot, rows: Rows, block: &Block) -> Option<String> {
    let code = |it: &Block| Some(it.slots.first()?.pointer()?.address).filter(|_| it.is_closure());
    let first = snapshot.heap.iter().find(|it| code(it) == code(block));
    let owner = Owner::Block(first.filter(|it| it.number != block.number)?.number);
    let mut all = rows.across.locations.all(snapshot).into_iter();
    all.find(|it| it.slot.pointer().is_some_and(|it| it.owner == owner)).map(|it| it.label)
}

/// The first lines of some code, without the indentation that its later lines share.
fn listed(code: &str) -> Vec<Run> {
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let later = code.lines().skip(1).filter(|line| !line.trim().is_empty());
    let shared = later.map(indent).min().unwrap_or(0);
    let line = |(index, line): (usize, &str)| match index {
        CODE_LINES => Run::dim("…"),
        _ => Run::plain(clip(&line[shared.min(indent(line))..], VALUE_COLUMNS)),
    };
    code.lines().take(CODE_LINES + 1).enumerate().map(line).collect()
}

fn one_line(code: &str) -> String {
    code.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn is_closure(snapshot: &Snapshot, owner: Owner) -> bool {
    locations::block(snapshot, owner).is_some_and(Block::is_closure)
}
