//! Heap blocks as panels, and the fold that stands for those that are left out.

use stackbook_snapshot::{Block, BlockState, Collection, Owner, Snapshot, View};
use stackbook_source::counted;

use super::forms::Form;
use super::nodes::{self, Node};
use super::panels::{HEAP_FOLD, Panel, TITLE_COLUMNS, Zone};
use super::rows::{Line, Rows};
use super::{Border, Fill, Ink, Run};
use crate::words::{self, clip};

pub fn block<'a>(block: &'a Block, rows: Rows) -> Panel<'a> {
    let form = rows.across.forms.of(block);
    let unseen_label = if rows.across.hides_labels { block.label() } else { String::new() };
    let rows = Rows { form, ..rows };
    let node = rows.is_compact().then(|| nodes::node(block, rows)).flatten();
    let is_node = node.is_some();
    let Node { mut lines, key } = node.unwrap_or_else(|| Node {
        lines: heading(block, rows).into_iter().chain(rows.lines(&block.slots)).collect(),
        key: None,
    });
    // As a null has no arrow, nor has what stands for one.
    for line in lines.iter_mut().filter(|_| form == Form::Tree) {
        line.links.retain(|link| !rows.across.forms.is_to_sentinel(link.slot));
    }
    let panel = Panel::new(Zone::Heap, rows.owner, lines);
    Panel { border: status(block).1, block: Some(block), form, is_node, key, unseen_label, ..panel }
}

pub fn heading<'a>(block: &Block, rows: Rows) -> Vec<Line<'a>> {
    let (status, _, fill) = status(block);
    let size = counted(block.size, "byte");
    let kind = match block.type_name.as_str() {
        "array" if block.size == 0 => "empty array",
        _ if block.size == 0 => &size,
        _ if rows.is_compact() && !rows.across.hides_labels => "",
        "" => &size,
        // A procedure with no name is called by its keyword.
        "closure function" | "closure proc" => "closure",
        name => name,
    };
    let mut title = vec![Run::plain(block.label()).bold()];
    title.extend((!kind.is_empty()).then(|| Run::plain(format!(" {}", clip(kind, TITLE_COLUMNS)))));
    let status =
        (!status.text.is_empty()).then(|| Run { text: format!(" {}", status.text), ..status });
    title.extend(count(block));
    // Its label would be taken for a location, and an arrow says which closure is meant.
    if rows.view == View::Environment && !rows.across.is_text {
        title = vec![
            Run::plain(clip(kind, TITLE_COLUMNS)).bold(),
            Run::dim(format!(" {}", block.label())).small(),
        ];
    }
    if rows.across.hides_labels {
        title = [Run::plain(clip(kind, TITLE_COLUMNS)).bold()]
            .into_iter()
            .chain(count(block))
            .collect();
        title.extend(status.is_some().then(|| Run::dim(",")));
    }
    if !rows.shows_machine() {
        return vec![Line::heading(title.into_iter().chain(status).collect(), fill)];
    }
    let address = rows.layout.show(block.address);
    if rows.across.is_text {
        title.extend((kind != size).then(|| Run::plain(format!(", {size}"))));
        title.push(Run::plain(format!(", at {address}")));
        return vec![Line::heading(title.into_iter().chain(status).collect(), fill)];
    }
    let mut second = Line::heading([Run::dim(address)].into_iter().chain(status).collect(), fill);
    second.row.joined = true;
    vec![Line::heading(title, fill), second]
}

/// Whether a text has anything like `H2` in it.
pub fn has_label(text: &str) -> bool {
    text.as_bytes().windows(2).any(|pair| pair[0] == b'H' && pair[1].is_ascii_digit())
}

pub fn count(block: &Block) -> Option<Run> {
    block.count.map(|count| Run::plain(format!(" (count {count})")))
}

pub fn status(block: &Block) -> (Run, Border, Fill) {
    let (status, border, fill) = match (block.collection, block.state) {
        (Some(Collection::Marked), _) => (Run::plain("✓ marked"), Border::Heavy, Fill::Heap),
        (Some(Collection::Swept), _) => (Run::new("swept", Ink::Red), Border::Dotted, Fill::Fault),
        (Some(Collection::Forwarded), _) => (Run::plain("moved"), Border::Dotted, Fill::Grey),
        (Some(Collection::Unscanned), _) => (Run::plain("to scan"), Border::Heavy, Fill::Heap),
        (_, BlockState::Freed) => (Run::new("freed", Ink::Red), Border::Dotted, Fill::Fault),
        _ if block.leaked => (Run::new("leaked", Ink::Red), Border::Dashed, Fill::Grey),
        (_, BlockState::Garbage) => (Run::plain("garbage"), Border::Dashed, Fill::Grey),
        _ if block.fresh => (Run::plain("new"), Border::Solid, Fill::Changed),
        _ => (Run::default(), Border::Solid, Fill::Heap),
    };
    (status.bold(), border, fill)
}

/// The live blocks that are left out, with the pointers among them to blocks that are drawn.
pub fn fold<'a>(snapshot: &'a Snapshot, rows: Rows) -> Option<Panel<'a>> {
    let count = snapshot.folded_blocks.saturating_sub(snapshot.folded_garbage);
    let text = match count {
        0 if snapshot.folded_pointers.is_empty() => return None,
        0 => "… folded away".to_owned(),
        count => words::folded(count, "block"),
    };
    let mut panel = Panel::fold(Zone::Heap, Owner::Block(HEAP_FOLD), &text);
    panel.lines.extend(rows.lines(&snapshot.folded_pointers));
    Some(panel)
}

/// One line for the garbage that is left out.
pub fn remark(snapshot: &Snapshot) -> Option<String> {
    let blocks = counted(snapshot.folded_garbage, "unreachable block");
    match snapshot.folded_garbage {
        0 => None,
        all if all == snapshot.left_over => {
            Some(format!("Not drawn: {blocks} from earlier cells."))
        }
        _ => Some(format!("Not drawn: {blocks}.")),
    }
}
