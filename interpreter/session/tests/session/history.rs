//! Undoing, trying and recovering.

use std::panic::{AssertUnwindSafe, catch_unwind};

use stackbook_ir::Layout;
use stackbook_machine::Collection;
use stackbook_session::{By, Limits, Session};

use crate::support::{FACTORIAL, Notebook};

#[test]
fn only_cells_that_changed_something_count() {
    let cells = ["let r = {v := 1};", "free(r);", "1 + 1", "print(2)"];
    let mut notebook = Notebook::mini(&cells);
    assert_eq!(notebook.error("r.v"), "UseAfterFree");
    assert_eq!(notebook.undo(1), ["cell 2"]);
    assert_eq!(notebook.value("r.v"), "1");
    assert_eq!(notebook.undo(5), ["cell 1"]);
    assert_eq!(notebook.error("r"), "NameError");
    assert!(notebook.undo(1).is_empty());
}

#[test]
fn definitions_of_every_kind_are_undone() {
    let mut notebook = Notebook::c(&[
        "int f(void) { return 1; } int g(void) { return f(); }",
        "int f(void) { return 2; }",
        "#define TWO 2",
        "typedef long wide;",
    ]);
    assert_eq!(notebook.undo(3), ["cell 4", "cell 3", "cell 2"]);
    assert_eq!(notebook.value("g()"), "1");
    assert_eq!(notebook.error("TWO"), "NameError");
    assert_eq!(notebook.value("int wide = 3; wide"), "3");
}

#[test]
fn a_reset_a_layout_and_a_setting_are_undone() {
    let mut notebook = Notebook::mini(&["var x = [5];"]);
    let Notebook { session, .. } = &mut notebook;
    session.begin_cell();
    session.change(|machine, _| machine.settings.collection = Collection::Manual);
    session.begin_cell();
    session.set_layout(Layout::named("upward").unwrap());
    session.begin_cell();
    session.reset();
    assert_eq!(session.machine().settings.collection, Collection::Manual);
    assert_eq!(notebook.error("x"), "NameError");
    assert_eq!(notebook.undo(3).len(), 3);
    assert_eq!(notebook.session.program().layout, Layout::DEFAULT);
    assert_eq!(notebook.session.machine().settings.collection, Collection::Automatic);
    assert_eq!(notebook.value("x"), "[5]");
}

#[test]
fn a_tried_cell_leaves_nothing_but_can_still_be_replayed() {
    let mut notebook = Notebook::mini(&["var x = 1;"]);
    notebook.value(&format!("{FACTORIAL}\nx = factorial(3);"));
    notebook.session.take_back_cell();
    notebook.session.begin_cell();
    assert_eq!(notebook.trace(By::Call).total, 7);
    assert_eq!(notebook.value("x"), "1");
    assert_eq!(notebook.error("factorial"), "NameError");
    assert_eq!(notebook.undo(1), ["cell 1"]);
}

#[test]
fn a_panic_in_the_middle_of_a_cell_can_be_recovered_from() {
    let mut notebook = Notebook::mini(&["var x = [1];"]);
    let before = notebook.memory();
    notebook.value("x[0] = 2; var y = 3;");
    let panicked = catch_unwind(AssertUnwindSafe(|| {
        notebook.session.evaluate(notebook.language, "x[0] := 4", |_, _| panic!("a bug"))
    }));
    assert!(panicked.is_err());
    notebook.session.recover();
    assert_eq!(notebook.memory(), before);
    assert_eq!(notebook.value("x[0] + 1"), "2");
}

#[test]
fn history_keeps_a_bounded_number_of_cells() {
    let mut notebook = Notebook::mini(&["var n = 0;"]);
    let cells = Limits::default().history_cells;
    (0..cells + 10).for_each(|_| drop(notebook.value("n++;")));
    let undone = notebook.session.undo(usize::MAX);
    assert_eq!((undone.cells.len() as u64, undone.out_of_budget), (cells, true));
    assert_eq!(notebook.value("n"), "10");
}

#[test]
fn history_keeps_a_bounded_number_of_bytes() {
    // A checkpoint holds two planes, so four of these pass the budget.
    let limits = Limits { history_bytes: 7 << 20, ..Limits::default() };
    let size = limits.history_bytes / 7;
    let mut notebook = Notebook::c(&[]);
    notebook.session = Session::with_limits(Layout::DEFAULT, limits);
    notebook.value(&format!("char *bytes = calloc({size}, 1);"));
    (1..=5).for_each(|fill| drop(notebook.value(&format!("memset(bytes, {fill}, {size});"))));
    let undone = notebook.session.undo(5);
    assert_eq!((undone.cells.len(), undone.out_of_budget), (3, true));
    assert_eq!(notebook.value("bytes[12345] + 0"), "2");
}

/// Cells that count up, look, undo and redo, some of them only tried, against a model of two stacks.
#[test]
fn undo_and_redo_in_any_order_give_the_states_that_there_were() {
    for seed in 0..40 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut notebook = Notebook::mini(&["function f() { return 0; } var box = [0];"]);
        let (mut done, mut undone) = (vec![0], Vec::new());
        for turn in 1..40 {
            notebook.session.begin_cell();
            let before = (done.clone(), undone.clone());
            for _ in 0..random.usize(0..3) {
                if random.bool() && done.len() > 1 {
                    assert_eq!(notebook.session.undo(1).cells.len(), 1, "seed {seed}");
                    undone.extend(done.pop());
                } else {
                    let expected = usize::from(!undone.is_empty());
                    assert_eq!(notebook.session.redo(1).len(), expected, "seed {seed}");
                    done.extend(undone.pop());
                }
            }
            if random.u8(..3) == 0 {
                let code = format!("function f() {{ return {turn}; }} box = [{turn}];");
                notebook.run_part(&code).unwrap();
                done.push(turn);
                undone.clear();
            }
            if random.u8(..3) == 0 {
                notebook.session.take_back_cell();
                (done, undone) = before;
            }
            let expected = 101 * done[done.len() - 1];
            assert_eq!(notebook.value("100 * f() + box[0]"), expected.to_string(), "seed {seed}");
        }
    }
}

#[test]
fn a_reset_and_a_layout_are_redone() {
    let mut notebook = Notebook::c(&["int n = 5; int f(void) { return n; }"]);
    notebook.session.begin_cell();
    notebook.session.set_layout(Layout::named("x86").unwrap());
    notebook.value("n += sizeof(long);");
    notebook.session.begin_cell();
    notebook.session.reset();
    assert_eq!(notebook.undo(3).len(), 3);
    for expected in ["5", "9"] {
        notebook.value("f()");
        notebook.session.begin_cell();
        assert_eq!(notebook.session.redo(1).len(), 1);
        assert_eq!(notebook.value("f()"), expected);
    }
    notebook.session.begin_cell();
    assert_eq!(notebook.session.redo(9).len(), 1);
    assert_eq!(notebook.error("n"), "NameError");
}
