//! Where tables and arrows go.

use fastrand::Rng;
use stackbook_pictures::scene::{self, Arrow, Item, PAGE, Point, Rect, Run, Scene, Spot, Table};
use stackbook_snapshot::{Content, Owner, Shape, Slot, Snapshot, StackEntry, View};

use crate::build::{array, block, push, statics, to_block, to_slot, value};
use crate::samples;

#[test]
fn every_sample_is_tidy_and_fits_a_notebook() {
    for (name, snapshot) in samples::all() {
        let scene = scene::picture(&snapshot);
        assert_tidy(&scene, &snapshot, name);
        assert!(scene.width <= PAGE, "{name} is {} wide", scene.width);
    }
}

#[test]
fn any_memory_is_tidy() {
    for seed in 0..60 {
        let snapshot = random_memory(&mut Rng::with_seed(seed));
        assert_tidy(&scene::picture(&snapshot), &snapshot, &format!("seed {seed}"));
    }
}

#[test]
fn nodes_keep_apart_and_have_their_arrows_however_they_are_linked() {
    let kinds: [&[&str]; 4] =
        [&["left", "right", "parent"], &["prev", "next"], &["to"], &["a", "b", "c"]];
    for seed in 0..80 {
        let (random, names) = (&mut Rng::with_seed(seed), kinds[seed as usize % 4]);
        let (count, places) = (random.u64(1..10), random.usize(1..8));
        let mut link =
            || if random.bool() { to_block(random.u64(1..=count)) } else { value("null") };
        let mut field = |&name| match name {
            "to" => (name, array(Shape::Array, (0..places).map(|_| link()))),
            _ => (name, link()),
        };
        let heap =
            (1..=count).map(|it| block(it, names.iter().map(&mut field).collect())).collect();
        let mut snapshot =
            Snapshot { statics: statics(vec![("root", to_block(1))]), heap, ..Snapshot::default() };
        for view in [View::Machine, View::Simple] {
            snapshot.style.view = view;
            let scene = scene::picture(&snapshot);
            assert_apart(&scene, &format!("seed {seed}"));
            assert!(!format!("{scene:?}").contains("No room"), "seed {seed}, {view:?}");
        }
    }
}

#[test]
fn a_gap_in_a_frame_has_a_row_and_a_saved_fp_an_arrow() {
    let mut snapshot = Snapshot::default();
    push(&mut snapshot, "main()", vec![("x", value(1))]);
    let saved_fp = snapshot.fp;
    snapshot.sp = snapshot.sp.map(|sp| sp - 12);
    push(&mut snapshot, "f()", Vec::new());
    if let Some(StackEntry::Frame(frame)) = snapshot.stack.last_mut() {
        frame.saved_fp = saved_fp;
    }
    let scene = scene::picture(&snapshot);
    let rows =
        tables(&scene).flat_map(|table| &table.rows).map(|row| Run::joined(&row.cells[0].runs));
    assert_eq!(rows.filter(|it| it.starts_with("gap")).collect::<Vec<_>>(), ["gap of 12 bytes"]);
    let chain: Vec<_> =
        arrows(&scene).map(|it| (it.points[0].x, text_at_tip(&scene, it))).collect();
    assert_eq!(chain, [(headed(&scene, "f()").x, "saved FP".into())]);
    let outermost = arrows(&scene).map(|it| it.points[1].x).min();
    let register_ends = scene.items.iter().filter_map(|item| match item {
        Item::Label(label) if label.is_unspoken => Some(label.bounds().right() + 3),
        _ => None,
    });
    assert_eq!(register_ends.max(), outermost, "the arrow keeps clear of `FP`");
}

#[test]
fn a_list_reads_like_lines_of_text() {
    let scene = scene::picture(&samples::list(12));
    let places: Vec<_> = (1..=12).map(|number| headed(&scene, &format!("H{number} "))).collect();
    assert!(places.is_sorted_by_key(|place| (place.y, place.x)));
    assert_eq!(places[0].y, places[3].y);
}

#[test]
fn a_doubly_linked_list_is_a_chain_wherever_it_is_entered() {
    let link = |to: u64| if (1..=3).contains(&to) { to_block(to) } else { value("null") };
    let node = |number| block(number, vec![("prev", link(number - 1)), ("next", link(number + 1))]);
    let heap = (1..=3).map(node).collect();
    let statics = statics(vec![("middle", to_block(2))]);
    let scene = scene::picture(&Snapshot { statics, heap, ..Snapshot::default() });
    let [first, second, third] = ["H1 ", "H2 ", "H3 "].map(|label| headed(&scene, label));
    assert!(first.y == second.y && second.y == third.y && first.x < second.x && second.x < third.x);
}

#[test]
fn a_tree_has_its_children_below_to_the_left_and_right() {
    let scene = scene::picture(&samples::tree(6));
    let place = |number: u64| headed(&scene, &format!("H{number} "));
    for child in 2..=6 {
        let parent = place(child / 2);
        assert!(place(child).y > parent.bottom());
        assert_eq!(place(child).x < parent.x, child % 2 == 0, "H{child}");
    }
}

#[test]
fn arrows_arrive_at_the_exact_cell_or_row() {
    let scene = scene::picture(&samples::aggregates());
    let mut reached: Vec<_> = arrows(&scene).map(|arrow| text_at_tip(&scene, arrow)).collect();
    reached.sort();
    assert_eq!(reached, ["!", "11", "2", "end", "point", "이름"]);
}

#[test]
fn a_pointer_to_a_folded_block_leads_to_the_fold() {
    let mut snapshot = samples::list(4);
    snapshot.heap.truncate(2);
    snapshot.folded_blocks = 2;
    let scene = scene::picture(&snapshot);
    assert!(arrows(&scene).any(|arrow| text_at_tip(&scene, arrow) == "… 2 more blocks"));
}

pub fn tables(scene: &Scene) -> impl Iterator<Item = &Table> {
    scene.items.iter().filter_map(|item| if let Item::Table(it) = item { Some(it) } else { None })
}

pub fn title(table: &Table) -> String {
    Run::joined(&table.rows[0].cells[0].runs)
}

/// Every pointer has an arrow; no two tables or labels overlap; and no arrow crosses one, or runs
/// along another arrow that has a different target.
pub fn assert_tidy(scene: &Scene, snapshot: &Snapshot, name: &str) {
    assert_eq!(arrows(scene).count(), pointers(snapshot), "{name}");
    let solids = assert_apart(scene, name);
    let is_slanted = |it: &&Arrow| matches!(it.points[..], [a, b] if a.x != b.x && a.y != b.y);
    for edge in arrows(scene).filter(is_slanted) {
        let crossed = |solid: &Rect| solid.grown(-1).is_crossed_by(edge.points[0], edge.points[1]);
        assert!(!solids.iter().any(crossed), "{name}: {edge:?} crosses a table");
    }
    let legs: Vec<_> = arrows(scene)
        .filter(|arrow| !is_slanted(arrow))
        .flat_map(|arrow| arrow.points.windows(2).map(|leg| (arrow.target, Rect::around(leg))))
        .collect();
    for &(target, leg) in &legs {
        assert!((leg.width == 0) != (leg.height == 0), "{name}: {leg:?} is not level or upright");
        assert!(
            !solids.iter().any(|&solid| overlap(leg, solid)),
            "{name}: {leg:?} crosses a table"
        );
        assert!(
            leg.x >= 0 && leg.y >= 0 && leg.right() < scene.width && leg.bottom() < scene.height
        );
        let parallel = legs.iter().filter(|(_, other)| (other.width == 0) == (leg.width == 0));
        let mut others = parallel.filter(|(other, _)| *other != target);
        assert!(
            !others.any(|&(_, other)| overlap(leg.grown(2), other)),
            "{name}: {leg:?} is shared"
        );
    }
}

/// Gives the tables and labels, none of which lies over a table.
fn assert_apart(scene: &Scene, name: &str) -> Vec<Rect> {
    let solid = scene.items.iter().filter(|item| matches!(item, Item::Table(_) | Item::Label(_)));
    let solids: Vec<_> = solid.map(Item::bounds).collect();
    for (index, table) in tables(scene).map(Table::bounds).enumerate() {
        assert_eq!(
            solids.iter().filter(|other| overlap(table, **other)).count(),
            1,
            "{name} {index}"
        );
    }
    solids
}

pub fn arrows(scene: &Scene) -> impl Iterator<Item = &Arrow> {
    scene.items.iter().filter_map(|item| if let Item::Arrow(it) = item { Some(it) } else { None })
}

fn headed(scene: &Scene, start: &str) -> Rect {
    let table = tables(scene).find(|table| title(table).starts_with(start));
    table.expect("the block is drawn").bounds()
}

fn overlap(a: Rect, b: Rect) -> bool {
    a.x < b.right() && b.x < a.right() && a.y < b.bottom() && b.y < a.bottom()
}

/// The element that an arrow points at, or else the name in its row.
fn text_at_tip(scene: &Scene, arrow: &Arrow) -> String {
    let [.., before, tip] = arrow.points[..] else { panic!("an arrow has two ends") };
    let Point { x, y } = Spot::along(tip, before, -2.0, 0.0).rounded();
    let table =
        tables(scene).find(|table| overlap(table.bounds(), Rect { x, y, width: 1, height: 1 }));
    let table = table.expect("the arrow ends at a table");
    let mut bottom = table.at.y;
    let row = table.rows.iter().find(|row| {
        bottom += row.height;
        y < bottom
    });
    let (row, width) = (row.expect("the tip is in a row"), table.columns[table.columns.len() - 1]);
    let column = Rect { x: table.bounds().right() - width, width, ..table.bounds() };
    let cell = match &row.strip {
        Some(strip) => {
            &strip.cells
                [(0..).find(|&index| x < strip.cell(index, column).right()).expect("a cell")]
        }
        None => &row.cells[row.cells.len().saturating_sub(2)],
    };
    Run::joined(&cell.runs).trim_start_matches([' ', '.']).to_owned()
}

fn pointers(snapshot: &Snapshot) -> usize {
    fn count(slot: &Slot) -> usize {
        usize::from(matches!(slot.content, Content::Pointer(_)))
            + slot.parts().iter().map(count).sum::<usize>()
    }
    let frames = snapshot.frames().flat_map(|frame| &frame.slots);
    let heap = snapshot.heap.iter().flat_map(|block| &block.slots);
    snapshot.statics.iter().chain(frames).chain(heap).map(count).sum()
}

/// Variables and fields, about half of which point at some block, slot or element.
fn random_memory(random: &mut Rng) -> Snapshot {
    let variables = |random: &mut Rng| {
        let content = |random: &mut Rng| match random.u8(..8) {
            0 => array(Shape::Array, (0..random.u8(1..14)).map(value)),
            _ => value(random.u32(..2000)),
        };
        let names = ["a", "next", "left", "a_long_name"];
        names[..random.usize(1..=4)].iter().map(|&name| (name, content(random))).collect()
    };
    let mut snapshot = Snapshot { statics: statics(variables(random)), ..Snapshot::default() };
    for _ in 0..random.u8(..4) {
        push(&mut snapshot, "f()", variables(random));
    }
    snapshot.heap =
        (1..=random.u64(1..14)).map(|number| block(number, variables(random))).collect();
    let blocks = snapshot.heap.len() as u64;
    let mut owners = vec![(Owner::Static, &mut snapshot.statics[..])];
    for entry in &mut snapshot.stack {
        if let StackEntry::Frame(frame) = entry {
            owners.push((Owner::Frame(frame.depth), &mut frame.slots[2..]));
        }
    }
    owners.extend(snapshot.heap.iter_mut().map(|it| (Owner::Block(it.number), &mut it.slots[..])));
    let mut targets = Vec::new();
    for (owner, slots) in &owners {
        let parts = slots.iter().flat_map(Slot::parts);
        targets.extend(slots.iter().chain(parts).map(|slot| to_slot(*owner, slot)));
    }
    for slot in
        owners.into_iter().flat_map(|(_, slots)| slots).filter(|slot| slot.parts().is_empty())
    {
        match random.u8(..6) {
            0 | 1 => slot.content = to_block(random.u64(1..=blocks)),
            2 => slot.content = Content::Pointer(targets[random.usize(..targets.len())].clone()),
            _ => {}
        }
    }
    snapshot
}
