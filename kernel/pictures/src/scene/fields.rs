//! What a field's name and type say about the shape of the structure that it links.

use stackbook_snapshot::{Block, Content, Role, Shape, Slot};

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

fn is_among(name: &str, names: &[&str]) -> bool {
    names.iter().any(|it| it.eq_ignore_ascii_case(name))
}

pub fn is_next(name: &str) -> bool {
    is_among(name, &["next", "succ", "after", "forward"])
}

pub fn is_previous(name: &str) -> bool {
    is_among(name, &["prev", "previous", "pred", "back", "before"])
}

/// Whether by custom it leads back to where one came from, and so shapes nothing.
pub fn leads_back(name: &str) -> bool {
    is_previous(name) || is_among(name, &["parent", "par", "p", "up"])
}

/// Whether by custom it is a short cut to the end of a list.
pub fn is_last(name: &str) -> bool {
    is_among(name, &["tail", "last", "rear"])
}

/// Whether it names a left or a right child.
pub fn is_side(name: &str) -> bool {
    is_left(name) || is_right(name)
}

/// Whether what it points at is drawn to the left: a left child, or the node before in a list.
pub fn leads_left(name: &str) -> bool {
    is_left(name) || is_previous(name)
}

fn is_left(name: &str) -> bool {
    name.contains("left") || name.contains("Left") || is_among(name, &["l", "lchild", "llink"])
}

fn is_right(name: &str) -> bool {
    name.contains("right") || name.contains("Right") || is_among(name, &["r", "rchild", "rlink"])
}

/// Which element of its array it is.
pub fn index(slot: &Slot) -> Option<usize> {
    slot.name.strip_prefix('[')?.strip_suffix(']')?.parse().ok()
}

/// Whether it is a null pointer, or a fold of them.
pub fn is_null(slot: &Slot) -> bool {
    let text = if let Content::Value(text) = &slot.content { text } else { &slot.each };
    ["NULL", "null", "()", "{}"].contains(&text.as_str())
}

/// A node branches if it has room for two links of one kind, however many of them are in use.
pub fn branch(block: &Block, link: &Slot) -> Branch {
    let is_alike = |slot: &&Slot| match link.type_name.as_str() {
        "" => is_side(&slot.name),
        name => slot.type_name == name,
    };
    let leaves = block.slots.iter().flat_map(Slot::leaves);
    let alike: Vec<_> = leaves.filter(is_alike).filter(|it| !leads_back(&it.name)).collect();
    match alike.iter().position(|slot| slot.address == link.address) {
        _ if link.role == Role::Element => Branch::Below,
        Some(_) if alike.len() < 2 || link.name == "next" => Branch::None,
        Some(_) if is_right(&link.name) => Branch::Right,
        Some(at) if at == 0 || is_left(&link.name) => Branch::Left,
        Some(_) => Branch::Right,
        None => Branch::None,
    }
}

pub fn is_array(block: &Block) -> bool {
    matches!(&block.slots[..], [Slot { name, content: Content::Group { shape: Shape::Array, .. }, .. }] if name.is_empty())
}

/// Whether it is an array of nothing but pointers, such as the rows of a matrix.
pub fn is_table(block: &Block) -> bool {
    let is_link = |it: &Slot| it.pointer().is_some() || is_null(it) || it.is_fold();
    is_array(block) && block.slots[0].parts().iter().all(is_link)
}

/// The same for blocks of one kind, as the nodes of a list are.
pub fn kind(block: &Block) -> String {
    match block.type_name.as_str() {
        "record" => block.slots.iter().flat_map(|slot| [&*slot.name, " "]).collect(),
        name => name.to_owned(),
    }
}
