//! Parts drawn side by side under their indices or names: arrays, matrices and small records.

use stackbook_snapshot::{Content, Owner, Role, Shape, Slot};

use super::rows::{self, Line, Place, Rows};
use super::{CAPTION, Cell, Fill, GRID, Run, SMALL_COLUMN, Strip, fields, snap, text_width};
use crate::words::{self, clip};

/// The widest strip beside an address and a name, and the widest in a block of its own.
const BESIDE: i32 = 336;
const ALONE: i32 = 420;
/// Longer elements get a row each.
const ELEMENT_COLUMNS: usize = 12;
/// A record that would be wider than this gets a row for each field.
pub const WIDEST_RECORD: i32 = 308;
const WIDEST_POOL: i32 = 700;

/// One cell of a strip, and what is written over it.
pub struct Captioned<'a> {
    pub slot: &'a Slot,
    pub caption: String,
    pub cell: Cell,
}

/// Adds `slot` as strips and returns true, unless it is better as rows. An array of pointers is:
/// each of its arrows leaves from a row, level with what it points at.
pub fn add<'a>(rows: Rows, slot: &'a Slot, indent: &str, lines: &mut Vec<Line<'a>>) -> bool {
    let first = lines.len();
    if is_flat(slot) {
        flat(rows, slot, elements(slot), indent, lines);
    } else if let Some(records) = linked_records(rows, slot) {
        pool(rows, slot, records, indent, lines);
    } else if let Some(each_row) = matrix_rows(rows, slot) {
        matrix(rows, slot, each_row, indent, lines);
    } else {
        return false;
    }
    let strips: Vec<_> =
        lines[first..].iter_mut().filter_map(|line| line.row.strip.as_mut()).collect();
    let widest = strips.iter().map(|strip| strip.widths.iter().sum()).max().unwrap_or(1);
    strips.into_iter().for_each(|strip| strip.whole = widest);
    true
}

/// A block as one row of boxes under their captions, as textbooks draw a node, if it is that small.
pub fn node<'a>(rows: Rows, slots: &'a [Slot]) -> Option<[Line<'a>; 2]> {
    if let [whole] = slots
        && whole.name.is_empty()
        && !whole.parts().is_empty()
    {
        let mut lines = Vec::new();
        (is_flat(whole) && add(rows, whole, "", &mut lines)).then_some(())?;
        return lines.try_into().ok();
    }
    let mut parts = record(slots)?;
    if let Some(at) = parts.iter().position(|part| fields::leads_left(&part.slot.name)) {
        parts[..=at].rotate_right(1);
    }
    if let Some(at) = parts.iter().position(|part| fields::is_next(&part.caption)) {
        parts[at..].rotate_left(1);
    }
    let widths: Vec<_> = parts.iter().map(width).collect();
    let mut line = values(rows, &parts, &widths);
    line.open_below = true;
    Some([field_names(rows, &parts, &widths), line])
}

fn flat<'a>(
    rows: Rows,
    array: &'a Slot,
    parts: Vec<Captioned<'a>>,
    indent: &str,
    lines: &mut Vec<Line<'a>>,
) {
    let pitch = pitch(&parts);
    let is_alone = matches!(rows.owner, Owner::Block(_) | Owner::Literal) || rows.is_compact();
    let room = if is_alone { ALONE } else { BESIDE };
    let is_under_variables = matches!(rows.owner, Owner::Expression | Owner::Literal);
    let (first, mut rest) = (lines.len(), &parts[..]);
    while !rest.is_empty() {
        let (mut widths, mut used) = (Vec::new(), 0);
        for width in rest.iter().map(|part| width(part).max(pitch)) {
            used += width;
            if used > room && !widths.is_empty() {
                break;
            }
            widths.push(width);
        }
        let parts;
        (parts, rest) = rest.split_at(widths.len());
        lines.push(captions(rows, parts, &widths));
        lines.push(Line { captions: is_under_variables.into(), ..values(rows, parts, &widths) });
    }
    if let [.., above, last] = &mut lines[first..] {
        add_end(rows, array, above, last);
    }
    // With no address before them, the name goes beside the values themselves.
    name(rows, array, indent, &mut lines[first + usize::from(rows.is_compact())]);
}

fn matrix<'a>(
    rows: Rows,
    array: &'a Slot,
    each_row: Vec<Vec<Captioned<'a>>>,
    indent: &str,
    lines: &mut Vec<Line<'a>>,
) {
    let is_of_numbers = array.parts().iter().any(is_flat);
    let pitch = each_row.iter().map(|parts| pitch(parts)).max().filter(|_| is_of_numbers);
    let mut widths = vec![pitch.unwrap_or(0); each_row.iter().map(Vec::len).max().unwrap_or(0)];
    for parts in &each_row {
        widths.iter_mut().zip(parts).for_each(|(most, part)| *most = width(part).max(*most));
    }
    let mut heading = Line::of(Default::default());
    let first = each_row.iter().find(|parts| !parts.is_empty());
    heading.row.strip = first.and_then(|parts| captions(rows, parts, &widths).row.strip);
    name(rows, array, indent, &mut heading);
    let mut above = heading.row.strip.clone();
    lines.push(heading);
    for (row, parts) in array.parts().iter().zip(&each_row) {
        let mut line = Line::of([rows.address(row), Cell::default(), rows.value(row)]);
        if !parts.is_empty() {
            // Rows may be folded at different elements, and then each needs its own indices.
            let own = captions(rows, parts, &widths);
            if own.row.strip != above {
                above.clone_from(&own.row.strip);
                lines.push(own);
            }
            line = values(rows, parts, &widths);
        }
        line.row.cells[1] = rows.name(row, &format!("{indent} "));
        if rows.is_compact() {
            line.row.cells[1] =
                Cell::new(vec![Run::dim(row.name.trim_matches(['[', ']'])).small()]);
        }
        line.places.extend(Place::of(row, None));
        lines.push(line);
    }
}

/// The parts of each row of a 2-D array or, in the simple view, of an array of small records.
fn matrix_rows<'a>(rows: Rows, array: &'a Slot) -> Option<Vec<Vec<Captioned<'a>>>> {
    let parts = |row: &'a Slot| match &row.content {
        Content::Folded(_) | Content::Outside => Some(Vec::new()),
        Content::Group { shape: Shape::Struct, slots, .. } if rows.is_compact() => {
            let only_last_points = |parts: &Vec<Captioned>| {
                parts.iter().rev().skip(1).all(|part| part.slot.pointer().is_none())
            };
            record(slots).filter(only_last_points)
        }
        _ => is_flat(row).then(|| elements(row)),
    };
    let each: Vec<_> = elements_of(array).iter().map(parts).collect::<Option<_>>()?;
    each.iter().any(|parts| !parts.is_empty()).then_some(each)
}

/// The parts of each of an array's records, if they point at one another and fit side by side.
fn linked_records<'a>(rows: Rows, array: &'a Slot) -> Option<Vec<Vec<Captioned<'a>>>> {
    let whole = Place::of(array, None).filter(|_| rows.is_compact())?;
    let parts = |element: &'a Slot| match &element.content {
        Content::Group { shape: Shape::Struct, slots, .. } => record(slots),
        Content::Folded(_) => Some(vec![Captioned {
            cell: Cell::new(vec![Run::dim("…")]),
            ..captioned(element, "")
        }]),
        _ => None,
    };
    let each: Vec<_> = elements_of(array).iter().map(parts).collect::<Option<_>>()?;
    let is_linked = each
        .iter()
        .flatten()
        .any(|part| rows.across.ever_points_into(rows.owner, part.slot, whole));
    (is_linked && each.iter().flatten().map(width).sum::<i32>() <= WIDEST_POOL).then_some(each)
}

/// Records in one strip, as they lie in memory, with the links among them running underneath.
fn pool<'a>(
    rows: Rows,
    array: &'a Slot,
    records: Vec<Vec<Captioned<'a>>>,
    indent: &str,
    lines: &mut Vec<Line<'a>>,
) {
    let index = |it: &Slot| Cell {
        fill: Some(Fill::Grey),
        ends_record: true,
        ..Cell::new(vec![Run::plain(&it.name)])
    };
    let indices: Vec<_> = array.parts().iter().map(index).collect();
    let (mut widths, mut spans, mut ends) = (Vec::new(), Vec::new(), Vec::new());
    for (parts, index) in records.iter().zip(&indices) {
        let least = snap(Run::width(&index.runs) / parts.len() as i32 + 2);
        let own: Vec<_> = parts.iter().map(|part| width(part).max(least)).collect();
        spans.push(own.iter().sum());
        widths.extend(own);
        ends.push(widths.len());
    }
    let mut heading = Line::of(Default::default());
    heading.row.strip = Some(strip(indices, &spans, true));
    name(rows, array, indent, &mut heading);
    let parts: Vec<_> = records.into_iter().flatten().collect();
    let (mut captions, mut values) =
        (field_names(rows, &parts, &widths), values(rows, &parts, &widths));
    (captions.row.joined, values.row.joined, values.open_below) = (true, true, true);
    values.captions = 2;
    for strip in [&mut captions, &mut values].into_iter().flat_map(|line| &mut line.row.strip) {
        ends.iter().for_each(|&end| strip.cells[end - 1].ends_record = true);
    }
    if let Some((name, ty)) = array.name.split_once(" as ") {
        heading.row.cells[1] = Cell::new(vec![Run::plain(clip(name, 2 * ELEMENT_COLUMNS))]);
        let ty = Run::dim(clip(&format!("as {ty}"), 2 * ELEMENT_COLUMNS)).small();
        captions.row.cells[1] = Cell::new(vec![ty]);
    }
    lines.extend([heading, captions, values]);
}

fn name<'a>(rows: Rows, array: &'a Slot, indent: &str, line: &mut Line<'a>) {
    line.slot = Some(array);
    line.places.extend(Place::of(array, None));
    line.row.cells[1] = rows.name(array, indent);
}

fn captions<'a>(rows: Rows, parts: &[Captioned], widths: &[i32]) -> Line<'a> {
    let caption = |part: &Captioned| Cell::new(vec![Run::dim(&part.caption).small()]);
    let mut line = Line::of(Default::default());
    line.row.strip = Some(strip(parts.iter().map(caption).collect(), widths, false));
    if rows.is_compact() {
        line.row.height = CAPTION;
    }
    line
}

/// Captions that are words, and so need rules between them.
pub fn field_names<'a>(rows: Rows, parts: &[Captioned], widths: &[i32]) -> Line<'a> {
    let mut line = captions(rows, parts, widths);
    line.row.strip.iter_mut().for_each(|strip| strip.boxed = true);
    line
}

pub fn values<'a>(rows: Rows, parts: &[Captioned<'a>], widths: &[i32]) -> Line<'a> {
    let address = parts.first().map(|first| rows.address(first.slot)).unwrap_or_default();
    let mut line = Line::of([address, Cell::default(), Cell::default()]);
    let cell = |part: &Captioned| {
        let cell = Cell { at: rows.pickable(part.slot), ..part.cell.clone() };
        if rows.is_compact() { rows::struck(cell, part.slot) } else { cell }
    };
    line.row.strip = Some(strip(parts.iter().map(cell).collect(), widths, true));
    for (at, Captioned { slot, .. }) in parts.iter().enumerate() {
        line.add_slot(slot, at);
        let is_inner_pointer =
            slot.pointer().is_some() && (at + 1 < parts.len() || !rows.is_compact());
        line.open_below |= is_inner_pointer || rows.across.leads_into(rows.owner, slot);
    }
    line
}

pub fn strip(cells: Vec<Cell>, widths: &[i32], boxed: bool) -> Strip {
    let widths = widths[..cells.len()].to_vec();
    Strip { whole: widths.iter().sum(), widths, cells, boxed }
}

/// Gives a pointer one past the end of the array a cell to point at.
fn add_end(rows: Rows, array: &Slot, above: &mut Line, line: &mut Line) {
    let end = array.address.map(|start| start + array.size);
    if let (Some(address), Some(captions), Some(strip)) =
        (end, &mut above.row.strip, &mut line.row.strip)
        && rows.across.leads_past(rows.owner, address)
    {
        line.places.push(Place { address, size: 0, cell: Some(strip.cells.len()), past_end: true });
        line.open_below = true;
        for (strip, text) in [(captions, ""), (strip, "end")] {
            strip.cells.push(Cell::new(vec![Run::dim(text)]));
            strip.widths.push(5 * GRID);
        }
    }
}

fn elements<'a>(array: &'a Slot) -> Vec<Captioned<'a>> {
    // Without its quotes, the character `'1'` could not be told from the number.
    let is_number =
        |slot: &Slot| matches!(&slot.content, Content::Value(it) if !it.starts_with('\''));
    let keeps_quotes = array.parts().iter().any(is_number);
    let part = |slot: &'a Slot| {
        let mut part = captioned(slot, slot.name.trim_matches(['[', ']']));
        for run in part.cell.runs.iter_mut().filter(|_| !keeps_quotes) {
            match run.text.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')) {
                Some(" ") => run.text = "␣".to_owned(),
                Some(character) => run.text = character.to_owned(),
                None => {}
            }
        }
        part
    };
    array.parts().iter().map(part).collect()
}

/// Every value in a record under its path, such as `next[3]`, if they all fit in one row.
pub fn record(slots: &[Slot]) -> Option<Vec<Captioned<'_>>> {
    fn add<'a>(slots: &'a [Slot], holder: &str, parts: &mut Vec<Captioned<'a>>) -> Option<()> {
        let is_array = slots.iter().any(|slot| slot.name.starts_with('['));
        for slot in slots {
            let dot = if holder.is_empty() || is_array { "" } else { "." };
            let is_all = is_array && slots.len() == 1 && slot.is_fold();
            let path = if is_all { holder.into() } else { format!("{holder}{dot}{}", slot.name) };
            match &slot.content {
                Content::Group { shape: Shape::Union, .. } => return None,
                Content::Group { slots, .. } => add(slots, &path, parts)?,
                _ => parts.push(captioned(slot, &path)),
            }
        }
        Some(())
    }
    let mut parts = Vec::new();
    add(slots, "", &mut parts)?;
    let width: i32 = parts.iter().map(width).sum();
    (width > 0 && (width <= WIDEST_RECORD || parts.len() == 1)).then_some(parts)
}

pub fn captioned<'a>(slot: &'a Slot, caption: &str) -> Captioned<'a> {
    let mut cell = rows::dotted_value(slot);
    for run in &mut cell.runs {
        match slot.content {
            Content::Folded(_) if fields::is_null(slot) => run.small = true,
            Content::Folded(_) => run.text = clip(&slot.each, ELEMENT_COLUMNS) + "…",
            Content::Outside => run.text = "✗".to_owned(),
            _ if fields::is_null(slot) && slot.role == Role::Field => run.small = true,
            _ => {}
        }
    }
    Captioned { slot, caption: clip(caption, 2 * ELEMENT_COLUMNS), cell }
}

/// A pointer's cell is an odd number of tracks wide, so that its dot lies on the middle one.
pub fn width(part: &Captioned) -> i32 {
    let is_character = matches!(&part.slot.content, Content::Value(it) if it.starts_with('\''));
    let value = Run::width(&part.cell.runs).max(text_width(2)) + if is_character { 6 } else { 8 };
    let width = snap(value.max(SMALL_COLUMN * words::columns(&part.caption) as i32 + 5));
    if part.cell.spoken.is_empty() && !fields::is_null(part.slot) {
        width
    } else {
        ((width / GRID) | 1) * GRID
    }
}

/// The width of an array's elements, which are all alike but for the folds.
fn pitch(parts: &[Captioned]) -> i32 {
    parts.iter().filter(|part| !part.slot.is_fold()).map(width).max().unwrap_or(0)
}

fn elements_of(slot: &Slot) -> &[Slot] {
    match &slot.content {
        Content::Group { shape: Shape::Array | Shape::Characters, slots, .. } => slots,
        _ => &[],
    }
}

fn is_flat(slot: &Slot) -> bool {
    let elements = elements_of(slot);
    let is_of_numbers = elements.iter().any(|it| {
        let is_mixed = it.pointer().is_some() && it.name.contains('–');
        is_mixed || it.size == 1 || it.content == Content::Folded(it.size)
    });
    let is_short = |element: &Slot| match &element.content {
        Content::Value(text) => words::columns(text) <= ELEMENT_COLUMNS,
        Content::Pointer(_) => is_of_numbers,
        Content::Group { .. } => false,
        _ => true,
    };
    !elements.is_empty() && elements.iter().all(is_short)
}
