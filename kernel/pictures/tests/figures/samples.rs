//! The pictures that every course needs.

use std::sync::Arc;

use stackbook_snapshot::{
    Aim, BlockState, Content, Ghost, Highlight, Owner, Pointer, Role, Shape, Slot, Snapshot,
    StackEntry, Step, Stepper,
};
use stackbook_source::Source;

use crate::build::{array, block, group, push, slot, statics, to_block, to_slot, value};

pub fn all() -> Vec<(&'static str, Snapshot)> {
    vec![
        ("recursion", recursion(3)),
        ("list", list(7)),
        ("tree", tree(7)),
        ("large tree", tree(31)),
        ("garbage cycle", cycle()),
        ("dangling", dangling()),
        ("aggregates", aggregates()),
        ("hash table", hash_table()),
        ("overflow", overflow()),
    ]
}

pub fn recursion(depth: u64) -> Snapshot {
    let mut snapshot = Snapshot::default();
    for n in (1..=depth).rev() {
        push(
            &mut snapshot,
            &format!("sum({n})"),
            vec![("n", value(n)), ("rest", Content::Uninitialized)],
        );
    }
    snapshot
}

pub fn list(length: u64) -> Snapshot {
    let node = |n| block(n, vec![("value", value(n * 10)), ("next", link(n + 1, length))]);
    Snapshot {
        statics: statics(vec![("head", link(1, length))]),
        heap: (1..=length).map(node).collect(),
        ..Snapshot::default()
    }
}

/// Block `n` has the children `2n` and `2n + 1`.
pub fn tree(size: u64) -> Snapshot {
    let node = |n| {
        block(
            n,
            vec![("key", value(n)), ("left", link(2 * n, size)), ("right", link(2 * n + 1, size))],
        )
    };
    Snapshot {
        statics: statics(vec![("root", to_block(1))]),
        heap: (1..=size).map(node).collect(),
        ..Snapshot::default()
    }
}

pub fn cycle() -> Snapshot {
    let mut snapshot = list(3);
    snapshot.heap[2].slots[1].content = to_block(1);
    snapshot.heap[2].slots[1].changed = true;
    for (number, other) in [(4, 5), (5, 4)] {
        let mut garbage =
            block(number, vec![("other", to_block(other)), ("self", to_block(number))]);
        garbage.state = BlockState::Garbage;
        snapshot.heap.push(garbage);
    }
    snapshot
}

pub fn dangling() -> Snapshot {
    let gone = slot("local", Role::Local, Content::Gone).at(0x7fff_ff00, 8);
    let popped = Pointer { dangling: true, ..to_slot(Owner::Ghost(0), &gone) };
    let mut freed = block(1, vec![("value", Content::Gone), ("next", Content::Gone)]);
    freed.state = BlockState::Freed;
    freed.slots[0].faulting = true;
    let stale = Pointer { dangling: true, ..to_slot(Owner::Block(1), &freed.slots[0]) };
    let mut snapshot = Snapshot {
        heap: vec![freed],
        ghosts: vec![Ghost { number: 0, function: "escape".to_owned(), slots: vec![gone] }],
        ..Snapshot::default()
    };
    push(
        &mut snapshot,
        "main()",
        vec![("p", Content::Pointer(popped)), ("q", Content::Pointer(stale))],
    );
    snapshot
}

pub fn aggregates() -> Snapshot {
    let field = |name, content| slot(name, Role::Field, content);
    let numbers = |from: u64| array(Shape::Array, (from..from + 4).map(value));
    let text = || array(Shape::Characters, ["'h'", "'i'", "' '", "'!'", r"'\0'"].map(value));
    let point =
        vec![field("tag", value("'p'")), field("", Content::Padding), field("이름", value(2))];
    let mut snapshot = Snapshot {
        statics: statics(vec![("grid", array(Shape::Array, [numbers(0), numbers(4)]))]),
        heap: vec![block(1, vec![("", text())])],
        ..Snapshot::default()
    };
    let variables =
        vec![("a", numbers(10)), ("point", group(Shape::Struct, point)), ("word", text())];
    let main = push(&mut snapshot, "main()", variables);
    let into = |slot: &Slot| to_slot(Owner::Frame(0), slot);
    let last = into(&main[0].parts()[3]);
    let end =
        Pointer { address: last.address + 8, aim: Aim::PastEnd, target: "[4]".to_owned(), ..last };
    let pointers = [
        ("middle", into(&main[0].parts()[1])),
        ("end", end),
        ("whole", into(&main[1])),
        ("field", into(&main[1].parts()[2])),
        ("cursor", to_slot(Owner::Block(1), &snapshot.heap[0].slots[0].parts()[3])),
        ("cell", to_slot(Owner::Static, &snapshot.statics[0].parts()[0].parts()[2])),
    ];
    push(&mut snapshot, "walk()", pointers.map(|(name, to)| (name, Content::Pointer(to))).into());
    snapshot
}

pub fn hash_table() -> Snapshot {
    let buckets = [to_block(2), value("null"), to_block(4), to_block(5)];
    let entry = |number, next| block(number, vec![("key", value(number * 7)), ("next", next)]);
    let heap = vec![
        block(1, vec![("", array(Shape::Array, buckets))]),
        entry(2, to_block(3)),
        entry(3, value("null")),
        entry(4, value("null")),
        entry(5, value("null")),
    ];
    Snapshot { statics: statics(vec![("table", to_block(1))]), heap, ..Snapshot::default() }
}

pub fn overflow() -> Snapshot {
    let mut snapshot = recursion(3);
    snapshot
        .stack
        .insert(2, StackEntry::Folded { count: 99_990, function: Some("sum".to_owned()) });
    snapshot.stack_limit = snapshot.sp.map(|sp| sp - 8);
    snapshot
}

/// A list of three is built by three calls, which then return.
pub fn stepper() -> Stepper {
    let text = "function build(n) {\n  if (n == 0) return null;\n  return {value: n, next: build(n - 1)};\n}\n";
    let source = Arc::new(Source::new("cell 1", text));
    let step = |(index, (depth, blocks)): (usize, (u64, u64))| {
        let mut snapshot = list(blocks);
        for n in 0..depth {
            let node = link(n + 1, blocks);
            push(&mut snapshot, &format!("build({n})"), vec![("n", value(n)), ("node", node)]);
        }
        let range = [22..46, 49..87, 73..85][index % 3].clone();
        Step {
            highlight: Some(Highlight { source: Arc::clone(&source), range }),
            sentence: format!("There are {depth} calls of `build`."),
            output: "tick\n".repeat(blocks as usize),
            fault: false,
            snapshot,
        }
    };
    let moments = [(1, 0), (1, 1), (2, 1), (2, 2), (3, 2), (3, 3), (2, 3), (1, 3), (0, 3)];
    Stepper {
        total: 9,
        steps: moments.into_iter().enumerate().map(step).collect(),
        ..Stepper::default()
    }
}

fn link(number: u64, last: u64) -> Content {
    if number <= last { to_block(number) } else { value("null") }
}
