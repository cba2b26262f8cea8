//! Generated programs that rewire a graph print the same under every collector, and each collector
//! leaves the heap as it promises.

use std::collections::HashMap;

use stackbook_ir::{BlockId, Collector};
use stackbook_machine::{BlockKind, Collection};
use stackbook_source::Language;

use crate::harness::{Harness, Setup};

const PROGRAMS: u64 = 5;
const CELLS: usize = 4;
const STATEMENTS: usize = 12;

const PRELUDE: &str = r#"
var made = 0;
function node(left, right) {
  made++;
  let id = made;
  var calls = 0;
  return {id: id, left: left, right: right, name: "the node called é" + id, all: array(2, left),
          into: &id, count: function () { calls++; return id + calls + (right == null ? 0 : right.id); }};
}
function sum(n, depth) {
  if (n == null || depth == 0) return 0;
  return n.id + *n.into + n.count() + len(n.name) + sum(n.left, depth - 1) + 2 * sum(n.right, depth - 1)
    + 3 * sum(n.all[1], depth - 1);
}
function some(n) { if (n == null) n = node(null, null); return n; }
function put(place, value) { *place = value; gc(); }
function through_frame(n) { var own = node(n, null); put(&own, node(own, n)); return own.left; }
var a = some(null), b = some(null), c = null, text = "";
"#;

fn variable(random: &mut fastrand::Rng) -> &'static str {
    ["a", "b", "c"][random.usize(..3)]
}

fn node(random: &mut fastrand::Rng, depth: u32) -> String {
    let choice = if depth == 0 { 0 } else { random.u8(..10) };
    let name = variable(random);
    let mut inner = || node(random, depth - 1);
    match choice {
        0 | 1 => name.into(),
        2 => "null".into(),
        3 | 4 => format!("node({}, {})", inner(), inner()),
        5 => format!("some({}).left", inner()),
        6 => format!("through_frame({})", inner()),
        7 => format!("(let x = (if made % 2 = 0 then {} else {}) in (gc(); x))", inner(), inner()),
        8 => format!("(proc () {})()", inner()),
        _ => format!("[{}, {}][made % 2]", inner(), inner()),
    }
}

fn statement(random: &mut fastrand::Rng) -> String {
    let (name, one, other) = (variable(random), node(random, 2), node(random, 2));
    match random.u8(..10) {
        0..3 => format!("{name} = {one};"),
        3 => format!("some({name}).left = {one};"),
        4 => format!("some({one}).all[1] = {other};"),
        5 => format!("put(&some({one}).right, {other});"),
        6 => format!("some({one}).into = &some({other}).id;"),
        7 => format!("var {name}; {name} = node(null, null);"),
        8 => format!("{{ var pair = [{one}, {other}]; {name} = pair[0]; free(pair); }}"),
        _ => format!("text = some({one}).name + text + some({other}).name;"),
    }
}

#[test]
fn programs_that_rewire_a_graph_agree() {
    let mut cycles = 0;
    for seed in 0..PROGRAMS {
        let random = &mut fastrand::Rng::with_seed(seed);
        let mut cell = |_| {
            let statements: Vec<_> = (0..STATEMENTS).map(|_| statement(random)).collect();
            statements.join("\n") + "\nprint(sum(a, 3), sum(b, 3), sum(c, 3), text);"
        };
        let cells: Vec<_> = [PRELUDE.into()].into_iter().chain((0..CELLS).map(&mut cell)).collect();
        let mut expected = None;
        for setup in Setup::all().filter(|it| it.layout == Setup::DEFAULT.layout) {
            let (mut harness, mut printed) = (Harness::new(Language::Mini, setup), String::new());
            for text in &cells {
                let outcome = harness.run(text);
                assert!(outcome.result.is_ok(), "{}, {setup}:\n{text}", outcome.ending());
                printed += &outcome.printed;
                match harness.session.rules().collector {
                    Collector::Counting => cycles += check_counts(&harness),
                    Collector::Copying => check_copying(&mut harness),
                    Collector::MarkSweep => {}
                }
            }
            assert_eq!(expected.get_or_insert(printed.clone()), &printed, "seed {seed}, {setup}");
        }
    }
    assert!(cycles > 0, "no program left a cycle behind");
}

/// Every count is right and none is zero. Gives how many blocks are garbage all the same.
fn check_counts(harness: &Harness) -> usize {
    let (machine, program) = (harness.session.machine(), harness.session.program());
    let memory = &machine.memory;
    let live = || memory.blocks().filter(|(_, it)| it.live && it.kind.is_collected());
    let mut counts = HashMap::<BlockId, u32>::new();
    let mut count = |range| {
        memory.references(range).for_each(|it| *counts.entry(it.block).or_default() += 1);
    };
    machine.roots(program, &mut count);
    live().for_each(|(_, block)| count(block.start..block.end()));
    for (id, block) in live() {
        assert_eq!(memory.reference_count(id), Some(counts[&id]), "{block:?}");
    }
    let reached = machine.reachable(program);
    live().filter(|&(id, _)| !reached.contains(id)).count()
}

/// A collection moves every block that it keeps, and leaves no gap between them.
fn check_copying(harness: &mut Harness) {
    let places = |harness: &Harness| -> HashMap<_, _> {
        let blocks = harness.session.machine().memory.blocks();
        let live = blocks.filter(|(_, it)| it.live && it.kind.is_collected());
        live.map(|(id, block)| (id, block.start..block.end())).collect()
    };
    let before = places(harness);
    harness.run("gc();");
    let after = places(harness);
    assert!(after.iter().all(|(id, place)| before[id] != *place));
    let mut after: Vec<_> = after.into_values().collect();
    after.sort_by_key(|place| place.start);
    assert!(after.windows(2).all(|pair| pair[0].end.next_multiple_of(16) == pair[1].start));
}

#[test]
fn endless_garbage_fits_in_a_small_heap() {
    let churn = "var kept = array(100, null);
        for (var i = 0; i < 4000; i++) kept[i % 100] = array(250, i);
        kept[7][0]";
    for setup in Setup::all().filter(|it| it.layout == Setup::DEFAULT.layout) {
        let mut harness = Harness::new(Language::Mini, setup);
        harness.change_settings(|it| {
            (it.heap_limit, it.collection) = (1 << 19, Collection::Automatic)
        });
        assert_eq!(harness.run(churn).ending(), "3907", "{setup}");
        let blocks = harness.session.machine().memory.blocks();
        let arrays = blocks.filter(|(_, it)| it.live && it.kind == BlockKind::Array);
        let highest = arrays.map(|(_, block)| block.end()).max().unwrap_or_default();
        assert!(highest - 0x4000_0000 < 2 << 20, "{setup}");
    }
}
