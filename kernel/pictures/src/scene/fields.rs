//! What a field's name and type say about the shape of the structure that it links.

use stackbook_snapshot::{Block, Content, Role, Slot};

/// Fields that by custom lead back to where one came from, and so shape nothing.
const BACKWARD: [&str; 7] = ["prev", "previous", "pred", "parent", "back", "up", "before"];

/// Where the child at the end of a link lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Branch {
    /// It is the next of a list, or a part of its holder.
    None,
    Left,
    Right,
    /// It is one of an array of children.
    Below,
}

pub fn leads_back(name: &str) -> bool {
    BACKWARD.contains(&name.to_lowercase().as_str())
}

/// Whether what it points at is drawn to the left: a left child, or the node before in a list.
pub fn leads_left(name: &str) -> bool {
    let name = name.to_lowercase();
    name.contains("left") || ["l", "lchild", "llink", "prev", "previous"].contains(&name.as_str())
}

fn leads_right(name: &str) -> bool {
    let name = name.to_lowercase();
    name.contains("right") || ["r", "rchild", "rlink"].contains(&name.as_str())
}

/// Whether it is a null pointer, or a fold of them.
pub fn is_null(slot: &Slot) -> bool {
    let text = if let Content::Value(text) = &slot.content { text } else { &slot.each };
    ["NULL", "null", "()", "{}"].contains(&text.as_str())
}

/// A node branches if it has room for two links of one kind, however many of them are in use.
pub fn branch(block: &Block, link: &Slot) -> Branch {
    let is_alike = |slot: &&Slot| match link.type_name.as_str() {
        "" => leads_left(&slot.name) || leads_right(&slot.name),
        name => slot.type_name == name,
    };
    let leaves = block.slots.iter().flat_map(Slot::leaves);
    let alike: Vec<_> = leaves.filter(is_alike).filter(|it| !leads_back(&it.name)).collect();
    match alike.iter().position(|slot| slot.address == link.address) {
        _ if link.role == Role::Element => Branch::Below,
        Some(_) if alike.len() < 2 || link.name == "next" => Branch::None,
        Some(_) if leads_right(&link.name) => Branch::Right,
        Some(at) if at == 0 || leads_left(&link.name) => Branch::Left,
        Some(_) => Branch::Right,
        None => Branch::None,
    }
}

/// The same for blocks of one kind, as the nodes of a list are.
pub fn kind(block: &Block) -> String {
    match block.type_name.as_str() {
        "record" => block.slots.iter().map(|slot| format!("{} ", slot.name)).collect(),
        name => name.to_owned(),
    }
}
