//! JSON for graders and tools. Its keys are a contract: see `docs/pictures.md`.

use serde_json::{Map, Value, json};
use stackbook_snapshot::{
    Block, Collection, Content, Frame, Layout, Report, Role, Slot, Snapshot, Space, StackEntry,
    Stepper,
};

use crate::document::{Passage, TableRow};
use crate::{Document, Node};

pub fn picture(snapshot: &Snapshot) -> Value {
    let layout = &snapshot.layout;
    let number = |address: Option<u64>| address.map(|address| layout.number(address));
    let folded_frames = snapshot.stack.iter().map(|entry| match entry {
        StackEntry::Folded { count, .. } => *count,
        StackEntry::Frame(_) => 0,
    });
    let ghosts = snapshot
        .ghosts
        .iter()
        .map(|ghost| json!({"function": ghost.function, "slots": slots(&ghost.slots, layout)}));
    let idle = (snapshot.idle_frames.iter())
        .map(|idle| json!({"function": idle.function, "slots": slots(&idle.slots, layout)}));
    let code = snapshot.code.iter().map(|function| {
        let addresses = &function.addresses;
        json!({
            "function": function.name,
            "address": addresses.start,
            "size": addresses.end.saturating_sub(addresses.start),
        })
    });
    let mut json = json!({
        "layout": layout.name,
        "sp": number(snapshot.sp),
        "fp": number(snapshot.fp),
        "stack_limit": number(snapshot.stack_limit),
        "frames": Value::from_iter(snapshot.frames().map(|call| frame(call, layout))),
        "folded_frames": folded_frames.sum::<u64>(),
        "idle_frames": Value::from_iter(idle),
        "top_level": slots(snapshot.top_level.iter().flat_map(|frame| &frame.slots), layout),
        "link_stack": slots(&snapshot.link_stack, layout),
        "ghosts": Value::from_iter(ghosts),
        "code": Value::from_iter(code),
        "static": slots(&snapshot.statics, layout),
        "literals": slots(&snapshot.literals, layout),
        "heap": Value::from_iter(snapshot.heap.iter().map(|heap| block(heap, layout))),
        "folded_blocks": snapshot.folded_blocks,
        "folded_garbage": snapshot.folded_garbage,
        "expressions": slots(&snapshot.expressions, layout),
    });
    if let Some(outside) = snapshot.leaves().find(|slot| slot.content == Content::Outside) {
        json["overrun"] = json!({"name": outside.name, "address": number(outside.address)});
    }
    json
}

pub fn stepper(stepper: &Stepper) -> Value {
    let steps = stepper.steps.iter().zip(stepper.skipped + 1..).map(|(step, number)| {
        let mut json = picture(&step.snapshot);
        json["step"] = number.into();
        json["sentence"] = step.sentence.as_str().into();
        json["output"] = step.output.as_str().into();
        json["source"] = json!(step.highlight.as_ref().map(|at| &at.source.name));
        json["line"] = json!(step.highlight.as_ref().map(|at| at.line()));
        json
    });
    json!({"total": stepper.total, "steps": Value::from_iter(steps)})
}

pub fn report(report: &Report) -> Value {
    let mut json = report.snapshot.as_ref().map_or_else(|| json!({}), picture);
    json["error"] = json!({"name": report.name, "message": report.message});
    json
}

pub fn document(document: &Document) -> Value {
    let parts = || json!({"parts": Value::from_iter(document.parts.iter().map(part))});
    document.json.clone().unwrap_or_else(parts)
}

fn frame(frame: &Frame, layout: &Layout) -> Value {
    json!({
        "function": frame.function,
        "call": frame.title,
        "depth": frame.depth,
        "slots": slots(&frame.slots, layout),
        "returning": frame.returning,
    })
}

fn block(block: &Block, layout: &Layout) -> Value {
    // An array's block lists its elements, as a record's lists its fields.
    let parts = match block.slots.as_slice() {
        [whole] if whole.name.is_empty() && !whole.parts().is_empty() => whole.parts(),
        fields => fields,
    };
    let mut json = json!({
        "label": block.label(),
        "type": block.type_name,
        "address": block.address,
        "size": block.size,
        "state": block.state.name(),
        "leaked": block.leaked,
        "marked": block.collection == Some(Collection::Marked),
        "site": block.site,
        "slots": slots(parts, layout),
    });
    if let Some(count) = block.count {
        json["count"] = count.into();
    }
    if let Some(space) = block.space {
        json["space"] = if space == Space::From { "from" } else { "to" }.into();
    }
    json
}

fn slots<'a>(slots: impl IntoIterator<Item = &'a Slot>, layout: &Layout) -> Value {
    let held = slots
        .into_iter()
        .filter(|slot| !matches!(slot.content, Content::Padding | Content::Outside));
    held.map(|held| slot(held, layout)).collect()
}

fn slot(slot: &Slot, layout: &Layout) -> Value {
    let unnamed = slot.name.is_empty() && !matches!(slot.role, Role::Field | Role::Element);
    let mut json = json!({
        "name": if unnamed { slot.role.name() } else if slot.is_fold() { "" } else { &slot.name },
        "role": slot.role.name(),
        "address": slot.address.map(|address| layout.number(address)),
        "size": slot.size,
        "value": null,
    });
    match &slot.content {
        Content::Value(value) => json["value"] = value.as_str().into(),
        Content::Pointer(pointer) => {
            json["value"] = format!("→ {}", pointer.target).into();
            json["target"] = layout.number(pointer.address).into();
            json["dangling"] = pointer.dangling.into();
        }
        Content::Group { summary, slots: parts, .. } => {
            if is_written(slot) {
                json["value"] = summary.as_str().into();
            }
            json["slots"] = slots(parts, layout);
        }
        Content::Folded(count) => json["folded"] = (*count).into(),
        Content::Blank { .. } => json["blank"] = true.into(),
        Content::Uninitialized | Content::Padding | Content::Gone | Content::Outside => {}
    }
    for (key, text) in [
        ("type", &*slot.type_name),
        ("note", slot.remark()),
        ("each", &slot.each),
        ("stale", &slot.stale),
    ] {
        if !text.is_empty() {
            json[key] = text.into();
        }
    }
    let flags = [
        ("changed", slot.changed),
        ("faulting", slot.faulting),
        ("out_of_scope", slot.out_of_scope),
    ];
    for (key, _) in flags.into_iter().filter(|&(_, set)| set) {
        json[key] = true.into();
    }
    json
}

fn is_written(slot: &Slot) -> bool {
    matches!(slot.content, Content::Value(_) | Content::Pointer(_))
        || slot.parts().iter().any(is_written)
}

fn part(part: &Passage) -> Value {
    match part {
        Passage::Heading(text) => json!({"heading": text}),
        Passage::Paragraph(text) => json!({"paragraph": text}),
        Passage::Listing(text) => json!({"listing": text}),
        Passage::Tree(roots) => json!({"tree": nodes(roots)}),
        Passage::Table(table) => {
            let rows = table.rows.iter().map(|row| match row {
                TableRow::Section(text) => json!({"section": text}),
                TableRow::Cells(_, cells) if table.is_titled() => {
                    let titles = table.columns.iter().map(|column| column.title.clone());
                    Map::from_iter(titles.zip(cells.iter().map(|cell| json!(cell)))).into()
                }
                TableRow::Cells(_, cells) => json!(cells),
            });
            json!({"table": Value::from_iter(rows)})
        }
    }
}

fn nodes(siblings: &[Node]) -> Value {
    let node = |node: &Node| json!({"text": node.text, "note": node.note, "children": nodes(&node.children)});
    siblings.iter().map(node).collect()
}
