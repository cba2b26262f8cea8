use stackbook_inspect::{Changes, Options};
use stackbook_snapshot::{BlockState, Snapshot, caps};

use crate::harness::{c, leaves, mini, outline};

fn garbage(snapshot: &Snapshot) -> usize {
    snapshot.heap.iter().filter(|block| block.state == BlockState::Garbage).count()
}

#[test]
fn a_long_array_keeps_the_elements_that_changed_or_are_pointed_at() {
    let mut c = c("x86-64");
    c.run("int a[1000000]; int *p = &a[500];");
    let delta = c.run("a[7000] = 9;");
    let snapshot =
        c.look().capture(&Options { changes: Changes::Since(&delta), ..Options::default() });
    assert_eq!(outline(&snapshot), ["static: p=->a[500] a={+500 0 +6499 9* +992999}"]);
}

#[test]
fn in_a_large_heap_nothing_is_called_garbage_on_a_guess() {
    let mut mini = mini("x86-64");
    mini.run("[0]; var list = null; for (var i = 0; i < 5000; i++) list = {next := list};");
    let quick = mini.snapshot();
    assert_eq!((garbage(&quick), quick.heap.len() as u64 + quick.folded_blocks), (0, 5001));
    let thorough = mini.look().capture(&Options { thorough: true, ..Options::default() });
    assert_eq!((garbage(&thorough), thorough.heap.len()), (1, caps::BLOCKS));
}

#[test]
fn of_many_variables_the_one_that_changed_is_kept() {
    let mut mini = mini("x86-64");
    mini.run(&(0..100).map(|index| format!("var v{index} = 0;")).collect::<String>());
    let delta = mini.run("v3 = 1;");
    let snapshot =
        mini.look().capture(&Options { changes: Changes::Since(&delta), ..Options::default() });
    assert!(outline(&snapshot)[0].starts_with("static: +77 v3=1* v78=0"));
}

#[test]
fn nested_arrays_in_a_deep_stack_stay_near_the_cap() {
    let mut c = c("x86-64");
    c.outline(
        "struct cube { int v[20][20][20]; } all[20];
         void down(int n) { int a[50][50], b[50]; char s[99]; if (n) down(n - 1); else show(); } down(50);",
    );
    assert!(leaves(&c.snapshot()) <= caps::SLOTS + 40, "{}", leaves(&c.snapshot()));
}
