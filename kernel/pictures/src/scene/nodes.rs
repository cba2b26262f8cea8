//! Small blocks as textbooks draw the nodes of lists and trees, for the simple view.

use stackbook_snapshot::{Block, BlockState, Content, Role, Slot};

use super::forms::Form;
use super::rows::{self, Line, NAME_COLUMNS, Rows};
use super::strips::{self, Captioned};
use super::{CAPTION, Cell, Fill, GRID, Ink, ROW, Run, blocks, fields, snap};
use crate::words::clip;

/// A longer array of children shows only those that there are, each as its index.
const MOST_PLACES: usize = 5;
/// Among more blocks than this, only the legend names the values of a tree's nodes.
const MOST_NAMED: usize = 16;
const ALPHABET: usize = 26;
const LABEL: &str = "H…";
const FIELDS: &str = "a node's fields";

pub struct Node<'a> {
    pub lines: Vec<Line<'a>>,
    pub key: Option<Key>,
}

/// For the legend of a node that leaves out its fields' names: one of its shape that has them.
#[derive(Clone, Debug)]
pub struct Key {
    pub lines: Vec<Line<'static>>,
    pub meaning: String,
}

/// `None` if the block is too large to be a node.
pub fn node<'a>(block: &'a Block, rows: Rows) -> Option<Node<'a>> {
    match rows.form {
        Form::Tree | Form::Tower => storeyed(block, rows),
        Form::TwoWay => two_way(block, rows),
        Form::Plain | Form::Turned => plain(block, rows),
    }
}

/// A row with nothing but a null.
pub fn null<'a>() -> Line<'a> {
    boxes(vec![Cell { is_null: true, ..Cell::default() }], CAPTION)
}

/// A row of boxes under their names, with the block's label before them.
fn plain<'a>(block: &'a Block, rows: Rows) -> Option<Node<'a>> {
    // The arrows of a table's buckets, or to both ends of a queue, need a row each.
    let is_bucket =
        |it: &Slot| it.role == Role::Element && (it.pointer().is_some() || fields::is_null(it));
    let has_buckets =
        !fields::is_array(block) && block.slots.iter().flat_map(Slot::leaves).any(is_bucket);
    let is_handle = block.slots.iter().any(|it| fields::is_last(&it.name))
        && rows.across.forms.links(block).is_empty();
    (!has_buckets && !is_handle).then_some(())?;
    let [mut captions, mut values] = strips::node(rows, &block.slots)?;
    let (label, status, fill) = title(block, rows);
    if matches!(&block.slots[..], [only] if only.name.is_empty() && only.parts().is_empty()) {
        values.row.cells[1] = Cell::new([label, status].concat());
        values.row.fill = rows.across.hides_labels.then_some(fill);
        values.row.cells[1].fill = values.row.fill.xor(Some(fill));
        return Some(Node { lines: vec![values], key: None });
    }
    (captions.row.heading, captions.row.fill) = (true, Some(fill));
    captions.row.cells[1] = Cell::new(status);
    values.row.cells[1] = Cell { fill: Some(fill), ..Cell::new(label) };
    values.row.joined = true;
    Some(Node { lines: vec![captions, values], key: None })
}

/// The row of values has room for an arrow each way.
fn two_way<'a>(block: &'a Block, rows: Rows) -> Option<Node<'a>> {
    let [captions, mut values] = strips::node(rows, &block.slots)?;
    values.row.height = ROW + GRID;
    Some(Node { lines: headed(block, None, rows, vec![captions, values]), key: None })
}

/// The label and the parent, over the values, over the links.
fn storeyed<'a>(block: &'a Block, rows: Rows) -> Option<Node<'a>> {
    let mut links = rows.across.forms.links(block);
    links.sort_by_key(|link| !fields::leads_left(&link.name));
    let is_up = |it: &&Slot| {
        let is_data =
            matches!(it.content, Content::Value(_) | Content::Group { .. }) && !fields::is_null(it);
        fields::leads_back(&it.name) && !is_data
    };
    let parent = block.slots.iter().find(is_up);
    let is_value = |field: &&Slot| !links.iter().chain(&parent).any(|it| std::ptr::eq(*it, *field));
    let mut values = side_by_side(block.slots.iter().filter(is_value))?;
    // An arrow leaves by the end of the row.
    values
        .sort_by_key(|it| fields::is_null(it.slot) || rows.across.ever_points(rows.owner, it.slot));
    let widths: Vec<_> = values.iter().map(strips::width).collect();
    (widths.iter().sum::<i32>() <= strips::WIDEST_RECORD).then_some(())?;

    let (mut lines, mut key) = (Vec::new(), Vec::new());
    // With one value each, or with many nodes, the names would only crowd the tree.
    let is_field = |part: &Captioned| block.slots.iter().any(|it| std::ptr::eq(it, part.slot));
    let is_plain = values.len() == 1 || rows.across.forms.most_blocks > MOST_NAMED;
    let is_mixed = rows.across.forms.has_several_trees();
    match &mut values[..] {
        [] => {}
        all if is_mixed => {
            key.push(boxes(all.iter().map(|it| small(&it.caption)).collect(), CAPTION));
            lines.extend(named(rows, all));
        }
        all if is_plain && !links.is_empty() && all.iter().all(is_field) => {
            key.push(boxes(all.iter().map(|it| small(&it.caption)).collect(), CAPTION));
            let runs = all.iter_mut().flat_map(|it| &mut it.cell.runs);
            runs.filter(|run| run.text == "false").for_each(|run| run.ink = Ink::Dim);
            lines.push(row(rows, &values, ROW));
        }
        _ => {
            key.push(boxes(vec![small("…")], CAPTION));
            lines.extend(named(rows, &values));
        }
    }
    let mut meaning = Some(FIELDS.to_owned());
    let names = match links[..] {
        [] => return Some(Node { lines: headed(block, parent, rows, lines), key: None }),
        [array] if rows.form == Form::Tower => {
            lines.extend(levels(array, rows.across.forms.highest_level(block), rows));
            vec![format!("{}[…]", array.name)]
        }
        [array] if length(array) > MOST_PLACES => {
            lines.extend(indexed(array, block.state == BlockState::Freed, rows));
            let name = clip(&array.name, NAME_COLUMNS);
            let is_lettered = length(array) == ALPHABET;
            meaning = Some(match is_lettered {
                true => format!("{FIELDS}, with a letter\nfor each child: a is {name}[0]"),
                false => format!("{FIELDS}, with the index\nin {name}[] of each child"),
            });
            vec![if is_lettered { "a … z" } else { "0 1 …" }.into()]
        }
        [array] if fields::is_array(block) => {
            let places: Vec<_> = array.parts().iter().map(|it| link(it, rows)).collect();
            let empty = || boxes(vec![small("[]")], CAPTION);
            lines.push(if places.is_empty() { empty() } else { row(rows, &places, CAPTION) });
            meaning = Some("an array of nodes".into());
            vec!["[0] [1] …".into()]
        }
        _ => {
            let parts = side_by_side(links.iter().copied())?;
            let cells: Vec<_> = parts.iter().map(|it| link(it.slot, rows)).collect();
            if is_mixed {
                lines.push(boxes(parts.iter().map(|it| small(&it.caption)).collect(), CAPTION));
                meaning = None;
            }
            lines.push(row(rows, &cells, CAPTION));
            parts.into_iter().map(|it| it.caption).collect()
        }
    };
    key.push(boxes(names.iter().map(|name| small(name)).collect(), CAPTION));
    if parent.is_some() || !rows.across.hides_labels {
        let names = [LABEL].into_iter().chain(parent.map(|it| &*it.name));
        key.insert(0, boxes(names.map(small).collect(), CAPTION));
    }
    key[0].row.fill = Some(Fill::Heap);
    let mut lines = headed(block, parent, rows, lines);
    // Where a trie's words end, the nodes are the ones in colour.
    let is_false = matches!(&values[..], [only] if Run::joined(&only.cell.runs) == "false");
    if is_false && lines[0].row.height == ROW {
        lines[0].row.fill = None;
    }
    // It is in one piece, so only its last row can be reached from below.
    lines.iter_mut().rev().enumerate().for_each(|(at, line)| line.open_below = at == 0);
    Some(Node { lines, key: meaning.map(|meaning| Key { lines: key, meaning }) })
}

fn side_by_side<'a>(fields: impl Iterator<Item = &'a Slot>) -> Option<Vec<Captioned<'a>>> {
    let mut parts = Vec::new();
    for field in fields {
        parts.extend(strips::record(std::slice::from_ref(field))?);
    }
    Some(parts)
}

/// The children that an array has, each as its index, or as its letter if there is one for each.
fn indexed<'a>(array: &'a Slot, is_freed: bool, rows: Rows) -> Vec<Line<'a>> {
    let matters = |it: &&Slot| {
        let is_wanted =
            it.faulting || it.changed && !is_freed || rows.across.leads_into(rows.owner, it);
        !(is_freed || fields::is_null(it)) || is_wanted && !it.is_fold()
    };
    let lettered = |index: &str| match index.parse::<usize>() {
        Ok(index @ ..ALPHABET) if length(array) == ALPHABET => {
            char::from(b'a' + index as u8).to_string()
        }
        _ => index.to_owned(),
    };
    let part = |slot: &'a Slot| {
        let ends: Vec<_> = slot.name.trim_matches(['[', ']']).split('–').map(lettered).collect();
        let mut part = Captioned { caption: ends.join("–"), ..link(slot, rows) };
        part.cell.fill = part.cell.fill.or((slot.each == "?").then_some(Fill::Grey));
        part
    };
    let mut parts: Vec<_> = array.parts().iter().filter(matters).map(part).collect();
    if parts.is_empty() {
        return Vec::new();
    }
    if parts.iter().any(|it| it.cell.is_null || !it.cell.runs.is_empty()) {
        return named(rows, &parts).into();
    }
    for Captioned { caption, cell, .. } in &mut parts {
        cell.runs = vec![Run::new(&*caption, Ink::Blue).bold()];
    }
    vec![row(rows, &parts, ROW)]
}

/// A row for each link up to the highest in use, so that higher ones pass under shorter nodes.
fn levels<'a>(array: &'a Slot, highest: usize, rows: Rows) -> Vec<Line<'a>> {
    let is_used = |it: &&Slot| {
        !fields::is_null(it) || it.faulting || fields::index(it).is_none_or(|at| at <= highest)
    };
    let level = |slot: &'a Slot| {
        let cell = Cell { at: rows.pickable(slot), ..link(slot, rows).cell };
        let mut line = boxes(vec![small(slot.name.trim_matches(['[', ']'])), cell], ROW);
        line.add_slot(slot, 1);
        line
    };
    array.parts().iter().filter(is_used).map(level).collect()
}

/// With nothing to say in a heading, the first of the `lines` takes its colour. A pointer to the
/// parent is in words, since the edge between the two is drawn already.
fn headed<'a>(
    block: &'a Block,
    parent: Option<&'a Slot>,
    rows: Rows,
    mut lines: Vec<Line<'a>>,
) -> Vec<Line<'a>> {
    let (label, status, fill) = title(block, rows);
    let title = [label, status].concat();
    if let ([first, ..], [], None) = (&mut lines[..], &title[..], parent)
        // The rows of a list's nodes must be level.
        && (rows.form == Form::Tree || !rows.across.has_statuses)
    {
        first.row.fill = Some(fill);
        return lines;
    }
    let up = parent.map(|parent| {
        let mut cell = Cell { at: rows.pickable(parent), ..link(parent, rows).cell };
        if let Some(pointer) = parent.pointer().filter(|_| cell.has_dot()) {
            let target = std::mem::take(&mut cell.spoken).replacen("→ ", "↑", 1);
            cell.runs =
                vec![Run::new(target, if pointer.dangling { Ink::Red } else { Ink::Blue }).small()];
        }
        cell
    });
    let mut line = boxes([Cell::new(title)].into_iter().chain(up).collect(), CAPTION);
    parent.into_iter().for_each(|parent| line.add_slot(parent, 1));
    (line.row.heading, line.row.fill) = (true, Some(fill));
    lines.insert(0, line);
    lines
}

/// The label, whatever is to be said of the block, and their colour.
fn title(block: &Block, rows: Rows) -> (Vec<Run>, Vec<Run>, Fill) {
    let (status, _, fill) = blocks::status(block);
    let label = (!rows.across.hides_labels).then(|| Run::dim(block.label()).small());
    let status = Some(status).filter(|it| !it.text.is_empty());
    let space = if label.is_some() { " " } else { "" };
    let status = status.map(|it| Run { text: format!("{space}{}", it.text), ..it });
    let status = status.into_iter().chain(blocks::count(block)).map(Run::small);
    (label.into_iter().collect(), status.collect(), fill)
}

/// A dot, a stroke if it is null, or the name of the sentinel that it points at.
fn link<'a>(slot: &'a Slot, rows: Rows) -> Captioned<'a> {
    let mut part = strips::captioned(slot, "");
    let is_small = part.cell.answers.is_empty();
    part.cell.runs.iter_mut().for_each(|run| run.small = is_small);
    part.cell = rows::struck(part.cell, slot);
    if rows.across.forms.is_to_sentinel(slot) {
        let target = std::mem::take(&mut part.cell.spoken).replacen("→ ", "→", 1);
        part.cell.runs = vec![Run::dim(target).small()];
    }
    part
}

fn named<'a>(rows: Rows, parts: &[Captioned<'a>]) -> [Line<'a>; 2] {
    let widths: Vec<_> = parts.iter().map(strips::width).collect();
    [strips::field_names(rows, parts, &widths), strips::values(rows, parts, &widths)]
}

/// Slots with no names over them.
fn row<'a>(rows: Rows, parts: &[Captioned<'a>], height: i32) -> Line<'a> {
    let cell = |part: &Captioned| Cell { at: rows.pickable(part.slot), ..part.cell.clone() };
    let mut line = boxes(parts.iter().map(cell).collect(), height);
    parts.iter().enumerate().for_each(|(at, part)| line.add_slot(part.slot, at));
    line
}

/// Cells all of one width.
fn boxes<'a>(cells: Vec<Cell>, height: i32) -> Line<'a> {
    let widest = cells.iter().map(|cell| snap(Run::width(&cell.runs) + 6)).fold(3 * GRID, i32::max);
    let widths = vec![widest; cells.len()];
    let mut line = Line::of(Default::default());
    line.row.height = if cells.iter().all(|cell| cell.answers.is_empty()) { height } else { ROW };
    line.row.strip = Some(strips::strip(cells, &widths, true));
    line
}

fn small(text: &str) -> Cell {
    Cell::new(vec![Run::dim(clip(text, NAME_COLUMNS)).small()])
}

/// How many elements an array has, the folded ones included.
fn length(array: &Slot) -> usize {
    let elements = array.parts().iter().filter(|it| it.role == Role::Element);
    let count = |it: &Slot| match it.content {
        Content::Folded(count) => count as usize,
        Content::Outside => 0,
        _ => 1,
    };
    elements.map(count).sum()
}
