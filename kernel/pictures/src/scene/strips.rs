//! Arrays of plain values, drawn with their elements side by side under their indices.

use stackbook_snapshot::{Content, Owner, Shape, Slot};

use super::rows::{self, Line, Place, Rows};
use super::{Cell, Run, Strip, snap, text_width};

/// The widest strip beside an address and a name, and the widest in a block of its own.
const BESIDE: i32 = 336;
const ALONE: i32 = 420;
/// Longer elements get a row each.
const ELEMENT_COLUMNS: usize = 12;

/// Adds `array` as strips and returns true, unless it is anything but a 1-D or 2-D array of short
/// values. An array of pointers is not one: each of its arrows needs a row to leave from.
pub fn add<'a>(rows: Rows, array: &'a Slot, indent: &str, lines: &mut Vec<Line<'a>>) -> bool {
    let is_matrix = is_array(array)
        && array.parts().iter().any(is_flat)
        && array.parts().iter().all(|row| is_flat(row) || is_fold(row));
    if !is_matrix && !is_flat(array) {
        return false;
    }
    let heading = Line {
        slot: Some(array),
        places: Place::of(array, None).into_iter().collect(),
        ..Line::of([Cell::default(), rows.name(array, indent), Cell::default()])
    };
    let first = lines.len();
    if is_matrix {
        matrix(rows, array, heading, indent, lines);
    } else {
        flat(rows, array, heading, lines);
    }
    let strips: Vec<_> =
        lines[first..].iter_mut().filter_map(|line| line.row.strip.as_mut()).collect();
    let longest = strips.iter().map(|strip| strip.cells.len()).max().unwrap_or(1);
    strips.into_iter().for_each(|strip| strip.shares = longest);
    true
}

fn flat<'a>(rows: Rows, array: &'a Slot, heading: Line<'a>, lines: &mut Vec<Line<'a>>) {
    let pitch = pitch(array.parts());
    let widest =
        if matches!(rows.owner, Owner::Block(_) | Owner::Literal) { ALONE } else { BESIDE };
    let chunks: Vec<_> = array.parts().chunks((widest / pitch).max(1) as usize).collect();
    let mut heading = Some(heading);
    for (number, &elements) in chunks.iter().enumerate() {
        let mut above = heading.take().unwrap_or_else(|| Line::of(Default::default()));
        above.row.strip = Some(indices(elements, pitch));
        let mut line = values(rows, elements, pitch);
        if number + 1 == chunks.len() {
            add_end(rows, array, &mut line);
        }
        lines.extend([above, line]);
    }
}

fn matrix<'a>(
    rows: Rows,
    array: &'a Slot,
    mut heading: Line<'a>,
    indent: &str,
    lines: &mut Vec<Line<'a>>,
) {
    let pitch = array.parts().iter().map(|row| pitch(row.parts())).max().unwrap_or(0);
    let mut above = array.parts().first().map(|row| indices(row.parts(), pitch));
    heading.row.strip.clone_from(&above);
    lines.push(heading);
    for row in array.parts() {
        let mut line = Line::of([rows.address(row), Cell::default(), rows::value(row)]);
        if !is_fold(row) {
            // Rows may be folded at different elements, and then each needs its own indices.
            let own = Some(indices(row.parts(), pitch));
            if own != above {
                let mut indices = Line::of(Default::default());
                indices.row.strip.clone_from(&own);
                lines.push(indices);
                above = own;
            }
            line = values(rows, row.parts(), pitch);
            line.row.cells[1] = rows.name(row, &format!("{indent} "));
        }
        line.places.extend(Place::of(row, None));
        lines.push(line);
    }
}

fn values<'a>(rows: Rows, elements: &[Slot], pitch: i32) -> Line<'a> {
    let address = elements.first().map(|first| rows.address(first)).unwrap_or_default();
    let mut line = Line::of([address, Cell::default(), Cell::default()]);
    line.row.strip = Some(Strip {
        pitch,
        shares: 0,
        cells: elements.iter().map(element).collect(),
        boxed: true,
    });
    let places = elements.iter().enumerate().filter_map(|(at, slot)| Place::of(slot, Some(at)));
    line.places = places.collect();
    line.open_below = elements.iter().any(|element| rows.aims.lead_into(rows.owner, element));
    line
}

/// Gives a pointer one past the end of the array a cell to point at.
fn add_end(rows: Rows, array: &Slot, line: &mut Line) {
    let end = array.address.map(|start| start + array.size);
    if let (Some(address), Some(strip)) = (end, &mut line.row.strip)
        && rows.aims.past_end(rows.owner, address)
    {
        line.places.push(Place { address, size: 0, cell: Some(strip.cells.len()), past_end: true });
        strip.cells.push(Cell::new(vec![Run::dim("end")]));
        line.open_below = true;
    }
}

fn indices(elements: &[Slot], pitch: i32) -> Strip {
    Strip { pitch, shares: 0, cells: elements.iter().map(index).collect(), boxed: false }
}

fn index(element: &Slot) -> Cell {
    let index = if is_fold(element) { "" } else { element.name.trim_matches(['[', ']']) };
    Cell::new(vec![Run::dim(crate::words::clip(index, ELEMENT_COLUMNS))])
}

fn element(slot: &Slot) -> Cell {
    let mut cell = rows::bare_value(slot);
    for run in &mut cell.runs {
        let unquoted = run.text.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\''));
        match unquoted {
            _ if is_fold(slot) => run.text = "…".to_owned(),
            Some(" ") => run.text = "␣".to_owned(),
            Some(character) => run.text = character.to_owned(),
            None => {}
        }
    }
    cell
}

fn pitch(elements: &[Slot]) -> i32 {
    let cells = elements.iter().flat_map(|slot| [index(slot), element(slot)]);
    let columns = cells.map(|cell| Run::columns(&cell.runs)).max().unwrap_or(0);
    let is_text = elements
        .iter()
        .any(|it| matches!(&it.content, Content::Value(text) if text.starts_with('\'')));
    snap(text_width(columns.max(2)) + if is_text { 6 } else { 8 })
}

fn is_array(slot: &Slot) -> bool {
    matches!(slot.content, Content::Group { shape: Shape::Array | Shape::Characters, .. })
}

fn is_fold(slot: &Slot) -> bool {
    matches!(slot.content, Content::Folded(_))
}

fn is_flat(slot: &Slot) -> bool {
    let is_short = |element: &Slot| match &element.content {
        Content::Value(text) => crate::words::columns(text) <= ELEMENT_COLUMNS,
        Content::Pointer(_) | Content::Group { .. } => false,
        _ => true,
    };
    is_array(slot) && !slot.parts().is_empty() && slot.parts().iter().all(is_short)
}
