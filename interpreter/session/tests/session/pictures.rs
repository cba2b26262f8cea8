//! Which pictures a cell gets without asking, and which moment they show.

use stackbook_session::{Automatic, StackMoment, complete};

use crate::support::{FACTORIAL, Notebook, held, titles};

fn drawn(notebook: &mut Notebook, cell: &str) -> Automatic {
    notebook.value(cell);
    complete(notebook.session.automatic_picture(&mut notebook.host))
}

#[test]
fn each_kind_of_cell_gets_its_pictures() {
    let mut notebook = Notebook::mini(&[]);
    for (cell, after, deepest) in [
        ("1 + 1", false, false),
        (FACTORIAL, false, false),
        ("factorial(3)", false, true),
        ("var x = 1;", true, false),
        ("x = 1; print(x)", false, false),
        ("x = factorial(3);", true, true),
        ("let r = {a := 1} in r.a", false, true),
        ("let p = new 1 in free(p)", false, true),
        ("[1, 2]; 3", true, false),
        ("var kept = new 1;", true, false),
        ("let q = kept in *q := 2", true, true),
        ("free(kept)", true, false),
        ("for (var i = 0; i < 2000; i++) factorial(2);", false, false),
    ] {
        let pictures = drawn(&mut notebook, cell);
        assert_eq!(
            (pictures.after.is_some(), pictures.fullest.is_some()),
            (after, deepest),
            "{cell}"
        );
    }
}

#[test]
fn the_deepest_call_is_shown_as_it_returns() {
    let pictures =
        drawn(&mut Notebook::mini(&[]), &format!("{FACTORIAL}\nfactorial(3) + factorial(3 - 1)"));
    let deepest = pictures.fullest.unwrap();
    assert!(pictures.after.is_none());
    assert_eq!(titles(&deepest), ["factorial(3)", "factorial(2)", "factorial(1)"]);
    let innermost = deepest.frames().last().unwrap();
    assert_eq!((held(&innermost.slots, "rest"), innermost.returning.as_deref()), ("1", Some("1")));
}

#[test]
fn the_first_of_the_deepest_scopes_is_shown_as_it_ends() {
    let cell = "let a = 1 in (let b = 2 in b := 20); (let c = 3 in a := c); a";
    let slots = drawn(&mut Notebook::mini(&[]), cell).fullest.unwrap().top_level.unwrap().slots;
    assert_eq!(["a", "b", "c"].map(|name| held(&slots, name)), ["1", "20", "(absent)"]);
}

#[test]
fn library_calls_are_not_depth_and_main_is_shown_filled_in() {
    let mut notebook = Notebook::c(&["int row[2] = {1, 2};"]);
    assert!(drawn(&mut notebook, "qsort(row, 0, sizeof(int), 0);").fullest.is_none());
    let cell = "int main(void) { int a; for (int i = 0; i < 2; i++) a = i; a = 7; return 0; }";
    let deepest = drawn(&mut notebook, cell).fullest.unwrap();
    assert_eq!(held(&deepest.frames().next().unwrap().slots, "a"), "7");
}

#[test]
fn changes_are_marked_across_the_parts_of_a_cell() {
    let mut notebook = Notebook::mini(&["var a = 1, b = 1, c = 1;", "a = 2;"]);
    notebook.run_part("c = 2;").unwrap();
    let after = complete(notebook.session.automatic_picture(&mut notebook.host)).after.unwrap();
    assert_eq!(
        after.statics.iter().map(|slot| slot.changed).collect::<Vec<_>>(),
        [true, false, true]
    );
}

#[test]
fn the_idle_stack_is_that_of_the_last_fault_or_deepest_moment() {
    let mut notebook = Notebook::mini(&["function f(n) { return 1 / n; }"]);
    let stack = |notebook: &mut Notebook| {
        let (moment, snapshot) =
            complete(notebook.session.last_stack(&mut notebook.host)).unwrap()?;
        Some((moment, titles(&snapshot).join(" ")))
    };
    assert_eq!(stack(&mut notebook), None);
    notebook.value("for (var i = 0; i < 20000; i++) {}\nf(7)");
    notebook.value("1 + 1");
    assert_eq!(stack(&mut notebook), Some((StackMoment::Deepest, "f(7)".into())));
    notebook.error("f(1) + f(0)");
    assert_eq!(stack(&mut notebook), Some((StackMoment::Fault, "f(0)".into())));
}

#[test]
fn making_a_string_changes_nothing_however_many_blocks_there_are() {
    let mut notebook = Notebook::mini(&["var l = null; for (var i = 0; i < 5000; i++) l = [l];"]);
    assert!(drawn(&mut notebook, "\"a string on the heap \" + 1").after.is_none());
    assert!(drawn(&mut notebook, "\"another string \" + 2; l[0][0][0] = l;").after.is_some());
    assert!(drawn(&mut notebook, "l[0] = null;").after.is_some());
}

#[test]
fn a_large_heap_is_drawn_again_only_where_a_cell_had_to_do_with_it() {
    let mut notebook = Notebook::mini(&[
        "var x = 0, list = null; function id(it) { return it; }",
        "for (var i = 0; i < 5000; i++) list = {value: i, next: list};",
    ]);
    let after = drawn(&mut notebook, "x = 1;").after.unwrap();
    assert_eq!((after.heap.len(), after.folded_blocks), (0, 5000));
    assert!(drawn(&mut notebook, "id(1)").fullest.unwrap().heap.is_empty());
    assert!(!drawn(&mut notebook, "id(list)").fullest.unwrap().heap.is_empty());
    for cell in ["var second = list.next;", "list.value = 0;"] {
        assert!(!drawn(&mut notebook, cell).after.unwrap().heap.is_empty(), "{cell}");
    }
    let after = drawn(&mut notebook, "list = null; second = null;").after.unwrap();
    assert_eq!((after.heap.len(), after.folded_garbage), (0, 5000));
}
