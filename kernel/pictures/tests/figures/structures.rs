//! Lists, trees and tables are drawn as textbooks draw them.

use stackbook_pictures::scene::{self, Arrow, Point, Rect, Run, Scene, Table};
use stackbook_snapshot::{
    Block, BlockState, Content, Owner, Role, Shape, Slot, Snapshot, Step, Stepper, Style, View,
};

use crate::build::{array, block, group, slot, statics, to_block, to_slot, value};
use crate::geometry::{arrows, tables};

#[test]
fn a_parent_is_centred_over_its_children_with_one_straight_edge_to_each() {
    for view in [View::Simple, View::Machine] {
        let scene = scene::picture(&tree(view, &[[2, 3, 0], [0, 0, 1], [0, 0, 1]], 1));
        let [parent, left, right] = [1, 2, 3].map(|number| place(&scene, number).centre());
        assert!((left.x + right.x - 2 * parent.x).abs() <= 7 && left.y == right.y, "{view:?}");
        let legs: Vec<_> = arrows(&scene).map(|arrow| arrow.points.len() - 1).collect();
        assert_eq!((&legs[..2], legs.len()), (&[1, 1][..], 3), "{view:?}");
    }
}

#[test]
fn only_a_wrong_pointer_to_a_parent_has_an_arrow() {
    let scene = scene::picture(&tree(View::Simple, &[[2, 3, 0], [0, 0, 1], [0, 0, 2]], 1));
    assert_eq!(arrows(&scene).count(), 4);
    assert_eq!([2, 3].map(|number| words(node(&scene, number))[1].clone()), ["↑H1", "↑H2"]);
}

#[test]
fn a_sentinel_is_named_and_has_no_arrows_from_the_tree() {
    let mut snapshot = tree(View::Simple, &[[2, 3, 0], [3, 3, 1], [0, 0, 0]], 1);
    assert_eq!(arrows(&scene::picture(&snapshot)).count(), 5, "nothing else leads to it");
    snapshot.statics = statics(vec![("root", link(1)), ("nil", link(3))]);
    let scene = scene::picture(&snapshot);
    assert_eq!(arrows(&scene).count(), 3);
    assert_eq!(words(node(&scene, 2)), ["H2", "↑H1", "→H3", "→H3"]);
}

#[test]
fn a_tree_takes_its_new_shape_after_a_rotation() {
    let before = tree(View::Simple, &[[0, 2, 0], [0, 3, 1], [0, 0, 2]], 1);
    let after = tree(View::Simple, &[[0, 0, 2], [1, 3, 0], [0, 0, 2]], 2);
    let steps = [before, after].map(|snapshot| Step { snapshot, ..Step::default() }).into();
    let pages = scene::steps(&Stepper { total: 2, steps, ..Stepper::default() });
    let is_above = |page| place(page, 1).y < place(page, 2).y;
    assert_eq!(pages.iter().map(is_above).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn only_an_array_of_26_children_has_letters() {
    for (length, wanted) in [(26, ["a", "n"]), (16, ["0", "13"])] {
        let children = |number| {
            (0..length).map(move |at| match (number, at) {
                (1, 0) => link(2),
                (1, 13) => link(3),
                _ => link(0),
            })
        };
        let heap = (1..=3).map(|it| block(it, vec![("to", array(Shape::Array, children(it)))]));
        let scene = scene::picture(&memory(View::Simple, link(1), heap));
        assert_eq!(words(node(&scene, 1))[1..], wanted);
    }
}

#[test]
fn the_halves_of_a_merge_sort_are_not_a_tree() {
    let half = |it| Block {
        type_name: "array".into(),
        ..block(it, vec![("", array(Shape::Array, [7, 8].map(value)))])
    };
    let heap = [block(1, vec![("left", link(2)), ("right", link(3))]), half(2), half(3)];
    let scene = scene::picture(&memory(View::Simple, link(1), heap.into_iter()));
    assert_eq!(tables(&scene).filter(|table| words(table) == ["0", "1", "7", "8"]).count(), 2);
}

#[test]
fn the_links_of_a_ring_are_level_but_for_the_two_that_close_it() {
    for (view, back) in [(View::Simple, 5), (View::Machine, 4)] {
        let links = |it| vec![("prev", link((it + 1) % 3 + 1)), ("next", link(it % 3 + 1))];
        let scene = scene::picture(&memory(view, link(1), (1..=3).map(|it| block(it, links(it)))));
        let mut legs: Vec<_> = arrows(&scene).skip(1).map(|it| it.points.len() - 1).collect();
        legs.sort_unstable();
        assert_eq!(legs, [1, 1, 1, 1, 4, back], "{view:?}");
    }
}

#[test]
fn a_ring_with_no_labels_closes_at_the_lower_left_corners() {
    let links = |it| vec![("prev", link((it + 1) % 3 + 1)), ("next", link(it % 3 + 1))];
    let ring = memory(View::Simple, link(1), (1..=3).map(|it| block(it, links(it))));
    let scene = scene::picture_alone(&ring);
    let closing = arrows(&scene).skip(1).filter(|it| it.points.len() > 2);
    let from_corner = |it: &Arrow| {
        let node = reached(&scene, it);
        (tip(it).x - node.x, tip(it).y - node.bottom())
    };
    assert_eq!(closing.map(from_corner).collect::<Vec<_>>(), [(4, 0); 2]);
}

#[test]
fn the_short_cuts_of_a_skip_list_are_level() {
    let towers = [[2, 3], [3, 0], [0, 0]].map(|it| array(Shape::Array, it.map(link)));
    let heap =
        (1..).zip(towers).map(|(it, next)| block(it, vec![("key", value(it)), ("next", next)]));
    let scene = scene::picture(&memory(View::Simple, link(1), heap));
    assert_eq!(arrows(&scene).filter(|it| Rect::around(&it.points).height == 0).count(), 4);
}

#[test]
fn labels_are_left_out_unless_the_picture_mentions_one() {
    let has_labels = |parent| {
        let scene = scene::picture_alone(&tree(View::Simple, &[[2, 0, 0], [0, 0, parent]], 1));
        tables(&scene).any(|table| words(table)[0] == "H2")
    };
    assert_eq!([0, 1].map(has_labels), [false, true]);
}

#[test]
fn a_half_reversed_list_keeps_its_order() {
    let heap = (1..)
        .zip([0, 1, 4, 0])
        .map(|(it, next)| block(it, vec![("value", value(it)), ("next", link(next))]));
    let scene = scene::picture_alone(&memory(View::Simple, link(2), heap));
    let places: Vec<_> =
        tables(&scene).filter(|it| !it.unseen_label.is_empty()).map(|it| it.at).collect();
    assert!(
        places.len() == 4 && places.windows(2).all(|it| it[0].x < it[1].x && it[0].y == it[1].y)
    );
    let ways: Vec<_> = arrows(&scene)
        .skip(1)
        .map(|it| (it.points.len(), it.points[0].x < it.points[it.points.len() - 1].x))
        .collect();
    assert_eq!(ways, [(5, false), (2, true)]);
}

#[test]
fn a_node_beside_a_list_that_grew_at_its_head_is_no_reversal() {
    let node = |(it, next)| block(it, vec![("value", value(it)), ("next", link(next))]);
    let buckets = array(Shape::Array, [2, 3].map(link));
    for root in [link(2), buckets] {
        let scene = scene::picture(&memory(View::Simple, root, (1..).zip([0, 1, 0]).map(node)));
        assert!(arrows(&scene).all(|it| it.points.len() == 2 && it.points[0].x < tip(it).x));
    }
}

#[test]
fn the_rows_of_an_array_of_arrays_lie_beside_their_pointers() {
    let of = |number, elements: [Content; 2]| Block {
        type_name: "array".into(),
        ..block(number, vec![("", array(Shape::Array, elements))])
    };
    let heap = [of(1, [1, 2].map(value)), of(2, [3, 4].map(value)), of(3, [1, 2].map(link))];
    for view in [View::Simple, View::Machine] {
        let scene = scene::picture(&memory(view, link(3), heap.clone().into_iter()));
        let to_rows: Vec<_> = arrows(&scene).skip(1).map(|it| it.points.len()).collect();
        assert_eq!(to_rows, [2, 2], "{view:?}");
    }
}

#[test]
fn an_arrow_comes_down_on_the_index_of_an_element_below_it() {
    let mut snapshot = memory(View::Simple, link(0), std::iter::empty());
    let words = array(Shape::Array, (0..9).map(value));
    snapshot.expressions = block(9, vec![("pool as long[9]", words)]).slots;
    let word = to_slot(Owner::Expression, &snapshot.expressions[0].parts()[4]);
    snapshot.statics[0].content = Content::Pointer(word);
    let scene = scene::picture(&snapshot);
    let arrow = arrows(&scene).next().expect("the pointer has an arrow");
    assert_eq!((arrow.points.len(), tip(arrow).y), (3, reached(&scene, arrow).y));
}

#[test]
fn empty_buckets_are_as_tall_as_used_ones() {
    let heap = (1..=2).map(|it| block(it, vec![("key", value(it)), ("next", link(0))]));
    let buckets = array(Shape::Array, [1, 0, 2, 0].map(link));
    let scene = scene::picture(&memory(View::Simple, buckets, heap));
    let rows = &tables(&scene).next().expect("the buckets are drawn").rows[1..];
    assert_eq!(rows.iter().map(|row| row.height).collect::<Vec<_>>(), [rows[0].height; 4]);
}

#[test]
fn the_arrows_of_two_closures_neither_cross_nor_are_steep() {
    let cell = |number| block(number, vec![("", value(number))]);
    let closure = |number, kept: [u64; 2]| Block {
        type_name: "closure function".into(),
        ..block(number, vec![("code", value("f")), ("a", link(kept[0])), ("b", link(kept[1]))])
    };
    let heap = (1..=4).map(cell).chain([closure(5, [1, 2]), closure(6, [3, 4])]);
    let mut snapshot = memory(View::Environment, link(5), heap);
    snapshot.statics = statics(vec![("ones", link(5)), ("tens", link(6))]);
    let scene = scene::picture_alone(&snapshot);
    let ends = |arrow: &Arrow| {
        let [a, b] = arrow.points[..] else { panic!("{arrow:?} is not straight") };
        assert!(a.y.abs_diff(b.y) <= a.x.abs_diff(b.x), "{arrow:?} is steep");
        (a.min(b).y, a.max(b).y)
    };
    let mut ends: Vec<_> = arrows(&scene).map(ends).collect();
    ends.sort_unstable();
    assert!(ends.len() == 6 && ends.is_sorted_by_key(|it| it.1), "{ends:?}");
    let locations = tables(&scene).nth(1).expect("memory follows the environment");
    let rows: Vec<_> = words(locations).into_iter().filter(|it| !it.is_empty()).collect();
    assert_eq!(rows.join(" "), "L1 closure L2 1 L3 2 L4 closure L5 3 L6 4");
}

#[test]
fn an_arrow_to_a_whole_node_ends_at_its_left_end_and_one_to_a_field_under_it() {
    for nexts in [[2, 3, 4, 0], [0, 1, 4, 0], [0, 1, 2, 0], [2, 3, 4, 2]] {
        let node = |(it, next)| block(it, vec![("value", value(it)), ("next", link(next))]);
        let mut snapshot = memory(View::Simple, link(1), (1..).zip(nexts).map(node));
        let field = Content::Pointer(to_slot(Owner::Block(2), &snapshot.heap[1].slots[0]));
        snapshot.statics =
            statics(vec![("field", field), ("a", link(1)), ("b", link(2)), ("c", link(3))]);
        let scene = scene::picture_alone(&snapshot);
        let insets: Vec<_> = arrows(&scene).map(|it| tip(it).x - reached(&scene, it).x).collect();
        let is_under = |it: &Arrow| tip(it).y == reached(&scene, it).bottom();
        assert!(arrows(&scene).enumerate().all(|(at, it)| is_under(it) == (at == 0)), "{nexts:?}");
        assert!(insets[0] > 7 && insets[1..].iter().all(|&it| it < 7), "{nexts:?}: {insets:?}");
    }
}

#[test]
fn an_arrow_joins_a_link_clear_of_its_head() {
    let node = |(it, next)| block(it, vec![("value", value(it)), ("next", link(next))]);
    let heap = (1..).zip([2, 3, 0, 5, 2]).map(node);
    let buckets = array(Shape::Array, [0, 1, 4].map(link));
    let scene = scene::picture_alone(&memory(View::Simple, buckets, heap));
    let joins = arrows(&scene).flat_map(|it| it.dots[1..].iter().map(move |dot| tip(it).x - dot.x));
    assert!(matches!(joins.collect::<Vec<_>>()[..], [apart] if apart >= 14));
}

#[test]
fn a_node_being_inserted_keeps_its_links_out_of_the_gap_between_two_others() {
    let node = |(it, [prev, next]): (u64, [u64; 2])| {
        block(it, vec![("prev", link(prev)), ("v", value(it)), ("next", link(next))])
    };
    let heap = (1..).zip([[0, 2], [1, 3], [2, 0], [2, 3]]).map(node);
    let mut snapshot = memory(View::Simple, link(1), heap);
    snapshot.statics = statics(vec![("head", link(1)), ("new", link(4))]);
    let scene = scene::picture_alone(&snapshot);
    let all: Vec<_> = arrows(&scene).collect();
    assert!(all.len() == 8 && all.iter().all(|it| it.has_head && it.dots.len() == 1));
    assert!(all[6..].iter().all(|it| tip(it).y == reached(&scene, it).bottom()));
}

#[test]
fn a_trie_letters_its_folds_and_leaves_out_the_children_of_a_freed_node() {
    let fold = |name, count| Slot {
        each: "?".into(),
        ..slot(name, Role::Element, Content::Folded(count))
    };
    let children = vec![fold("[0–2]", 3), slot("[3]", Role::Element, link(2)), fold("[4–25]", 22)];
    let gone = array(Shape::Array, (0..26).map(|_| Content::Gone));
    let freed = Block { state: BlockState::Freed, ..block(2, vec![("to", gone)]) };
    let heap = [block(1, vec![("to", group(Shape::Array, children))]), freed];
    let scene = scene::picture(&memory(View::Simple, link(1), heap.into_iter()));
    assert_eq!(words(node(&scene, 1))[1..4], ["a–c", "d", "e–z"]);
    assert_eq!(words(node(&scene, 2)), ["H2 freed"]);
    assert!(!format!("{scene:?}").contains("stale"));
}

#[test]
fn two_kinds_of_tree_name_their_fields_in_place() {
    let node_of = |number, [name, first, second]: [&str; 3], children: [u64; 2]| {
        block(
            number,
            vec![(name, value(7)), (first, link(children[0])), (second, link(children[1]))],
        )
    };
    let heap = [(1, ["key", "left", "right"]), (4, ["weight", "yes", "no"])].map(|(at, names)| {
        [(at, [at + 1, at + 2]), (at + 1, [0, 0]), (at + 2, [0, 0])]
            .map(|it| node_of(it.0, names, it.1))
    });
    let scene = scene::picture(&memory(View::Simple, link(1), heap.into_iter().flatten()));
    assert_eq!(words(node(&scene, 1))[1..5], ["key", "7", "left", "right"]);
    assert_eq!(words(node(&scene, 4))[1..5], ["weight", "7", "yes", "no"]);
    assert!(!format!("{scene:?}").contains("a node's fields"));
}

fn tip(arrow: &Arrow) -> Point {
    arrow.points[arrow.points.len() - 1]
}

fn reached(scene: &Scene, arrow: &Arrow) -> Rect {
    let mut places = tables(scene).map(Table::bounds);
    places.find(|it| it.grown(2).holds(tip(arrow))).expect("the arrow ends at a table")
}

fn link(number: u64) -> Content {
    if number == 0 { value("null") } else { to_block(number) }
}

fn memory(view: View, root: Content, heap: impl Iterator<Item = Block>) -> Snapshot {
    let (statics, style) = (statics(vec![("root", root)]), Style { view, ..Style::default() });
    Snapshot { statics, style, heap: heap.collect(), ..Snapshot::default() }
}

/// Each node is given as its left child, its right child and its parent.
fn tree(view: View, nodes: &[[u64; 3]], root: u64) -> Snapshot {
    let node = |(number, links): (u64, &[u64; 3])| {
        block(number, ["left", "right", "parent"].into_iter().zip(links.map(link)).collect())
    };
    memory(view, link(root), (1..).zip(nodes).map(node))
}

fn words(table: &Table) -> Vec<String> {
    let cells =
        table.rows.iter().flat_map(|row| row.strip.as_ref().map_or(&row.cells, |it| &it.cells));
    cells.map(|cell| Run::joined(&cell.runs)).collect()
}

fn node(scene: &Scene, number: u64) -> &Table {
    let is_it = |table: &&Table| words(table)[0].starts_with(&format!("H{number}"));
    tables(scene).find(is_it).expect("the block is drawn")
}

fn place(scene: &Scene, number: u64) -> Rect {
    node(scene, number).bounds()
}
