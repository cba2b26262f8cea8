//! Short ways to write snapshots.

use stackbook_snapshot::{
    Address, Aim, Block, Content, Frame, Owner, Pointer, Role, Shape, Slot, Snapshot, StackEntry,
};

const STATIC: Address = 0x1000_0000;
const HEAP: Address = 0x4000_0000;
const STACK: Address = 0x8000_0000;

pub fn value(text: impl ToString) -> Content {
    Content::Value(text.to_string())
}

pub fn to_block(number: u64) -> Content {
    Content::Pointer(Pointer {
        target: format!("H{number}"),
        owner: Owner::Block(number),
        address: block_address(number),
        ..Pointer::default()
    })
}

pub fn to_slot(owner: Owner, slot: &Slot) -> Pointer {
    let (target, address) = (slot.name.clone(), slot.address.unwrap_or_default());
    Pointer { target, owner, address, size: slot.size, aim: Aim::Slot, dangling: false }
}

/// Eight bytes, unless it is a group.
pub fn slot(name: &str, role: Role, content: Content) -> Slot {
    let mut slot = Slot::new(name, role, content);
    slot.size = slot.parts().iter().map(|part| part.size).sum::<u64>().max(8);
    slot
}

pub fn group(shape: Shape, slots: Vec<Slot>) -> Content {
    Content::Group { shape, summary: "{…}".to_owned(), slots }
}

pub fn array(shape: Shape, elements: impl IntoIterator<Item = Content>) -> Content {
    let element = |(index, content)| slot(&format!("[{index}]"), Role::Element, content);
    group(shape, elements.into_iter().enumerate().map(element).collect())
}

pub fn statics(variables: Vec<(&str, Content)>) -> Vec<Slot> {
    laid_out(variables, Role::Global, STATIC)
}

pub fn block(number: u64, fields: Vec<(&str, Content)>) -> Block {
    let address = block_address(number);
    let slots = laid_out(fields, Role::Field, address);
    let size = slots.iter().map(|slot| slot.size).sum();
    Block { number, type_name: "record".to_owned(), address, size, slots, ..Block::default() }
}

/// Calls a function, on a stack that grows down, and returns the slots of its variables.
pub fn push(snapshot: &mut Snapshot, title: &str, variables: Vec<(&str, Content)>) -> Vec<Slot> {
    let mut slots = vec![
        Slot {
            note: "cell 1, line 3".to_owned(),
            ..slot("", Role::ReturnAddress, value("0x00400040"))
        },
        slot("", Role::SavedFp, value(snapshot.layout.show(snapshot.fp.unwrap_or(0)))),
    ];
    slots.extend(variables.into_iter().map(|(name, content)| slot(name, Role::Local, content)));
    let mut sp = snapshot.sp.unwrap_or(STACK);
    for slot in &mut slots {
        sp -= slot.size;
        locate(slot, sp);
    }
    (snapshot.sp, snapshot.fp) = (Some(sp), slots[1].address);
    let (depth, variables) = (snapshot.stack.len() as u64, slots[2..].to_vec());
    let function = title.split('(').next().unwrap_or_default().to_owned();
    let frame = Frame { depth, function, title: title.to_owned(), slots, ..Frame::default() };
    snapshot.stack.push(StackEntry::Frame(frame));
    variables
}

fn block_address(number: u64) -> Address {
    HEAP + 0x100 * number
}

fn laid_out(named: Vec<(&str, Content)>, role: Role, address: Address) -> Vec<Slot> {
    let mut slots: Vec<_> = named.into_iter().map(|(name, it)| slot(name, role, it)).collect();
    locate_all(&mut slots, address);
    slots
}

fn locate_all(slots: &mut [Slot], mut address: Address) {
    for slot in slots {
        locate(slot, address);
        address += slot.size;
    }
}

fn locate(slot: &mut Slot, address: Address) {
    slot.address = Some(address);
    if let Content::Group { slots, .. } = &mut slot.content {
        locate_all(slots, address);
    }
}
