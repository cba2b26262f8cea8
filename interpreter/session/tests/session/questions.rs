//! The call tree, and the writes to a place.

use stackbook_session::{CallNode, CallTree, complete};

use crate::support::Notebook;

const FIB: &str = "function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }";

fn calls(notebook: &mut Notebook) -> CallTree {
    complete(notebook.session.calls(&mut notebook.host)).expect("a cell has run")
}

fn outline(node: &CallNode) -> String {
    let children: Vec<_> = node.children.iter().map(outline).collect();
    format!("{}={}[{}]", node.title, node.result.as_deref().unwrap_or("?"), children.join(" "))
}

/// The calls that are shown, and those that are hidden.
fn sizes(nodes: &[CallNode]) -> (u64, u64) {
    nodes.iter().fold((0, 0), |(shown, hidden), node| {
        let below = sizes(&node.children);
        (shown + 1 + below.0, hidden + node.hidden + below.1)
    })
}

/// Each write as `cell, function, line: value`, and `…` if there are more.
fn why(notebook: &mut Notebook, place: &str) -> Vec<String> {
    let why = complete(notebook.session.why(notebook.language, place, &mut notebook.host))
        .expect("it is a place");
    let writes = why.writes.iter().map(|write| {
        let function = write.function.as_deref().unwrap_or("top");
        format!("{}, {function}, {}: {}", write.cell, write.highlight.line(), write.value)
    });
    writes.chain(why.more.then(|| "…".into())).collect()
}

#[test]
fn a_call_tree_has_arguments_and_results() {
    let tree = calls(&mut Notebook::mini(&[FIB, "fib(3)"]));
    assert_eq!(outline(&tree.roots[0]), "fib(3)=2[fib(2)=1[fib(1)=1[] fib(0)=0[]] fib(1)=1[]]");
}

#[test]
fn a_large_call_tree_is_folded_and_accounts_for_every_call() {
    for (cell, total) in [("fib(15)", 1973), ("for (var i = 0; i < 500; i++) fib(2);", 1500)] {
        let tree = calls(&mut Notebook::mini(&[FIB, cell]));
        let (shown, hidden) = sizes(&tree.roots);
        assert_eq!((tree.total, shown + hidden + tree.hidden), (total, total));
        assert!((50..=200).contains(&shown), "{shown}");
        assert!(tree.roots.iter().all(|root| root.result.is_some()));
    }
}

#[test]
fn calls_that_a_fault_cut_short_have_no_result() {
    let mut notebook = Notebook::mini(&["function f(n) { return 1 / n + f(n - 1); }"]);
    notebook.error("f(1)");
    let tree = calls(&mut notebook);
    assert_eq!(outline(&tree.roots[0]), "f(1)=?[f(0)=?[]]");
    assert!(!tree.roots[0].has_returned);
}

#[test]
fn writes_are_found_across_cells_and_through_pointers() {
    let mut notebook = Notebook::mini(&[
        "var r = {a := 1, b := 2};\nfunction set(p, v) {\n  *p = v;\n}",
        "r.b = 3;",
        "r.a = 4;\nset(&r.a, 5);",
    ]);
    let before = notebook.memory();
    let expected = ["cell 3, set(&H1.a, 5), 3: 5", "cell 3, top, 1: 4", "cell 1, top, 1: 1"];
    assert_eq!(why(&mut notebook, "r.a"), expected);
    assert_eq!(notebook.memory(), before);
}

#[test]
fn an_earlier_owner_of_the_address_is_not_mistaken_for_the_place() {
    let mut notebook = Notebook::c(&[
        "char *old = malloc(4); *old = 'x'; free(old);\nchar *new = malloc(4);",
        "strcpy(new, \"ab\");",
    ]);
    assert_eq!(notebook.value("(long)old == (long)new"), "1");
    assert_eq!(why(&mut notebook, "new[0]"), ["cell 2, top, 1: 'a'"]);
}

#[test]
fn a_variable_that_was_never_assigned_has_its_initial_value_as_a_write() {
    assert_eq!(why(&mut Notebook::c(&["int other = 1;", "\nint n;"]), "n"), ["cell 2, top, 2: 0"]);
}

#[test]
fn only_the_newest_of_many_writes_are_given() {
    let mut notebook = Notebook::mini(&["var n = 0; while (n < 120000) n++;"]);
    let writes = why(&mut notebook, "n");
    assert_eq!((writes.len(), writes[20].as_str()), (21, "…"));
    assert_eq!([&writes[0], &writes[19]], ["cell 1, top, 1: 120000", "cell 1, top, 1: 119981"]);
}

#[test]
fn writes_that_lie_far_apart_in_a_long_run_are_all_found() {
    let cell = "var a = [0, 0];\nfor (var i = 1; i <= 300000; i++) a[i % 100000 == 0 ? 0 : 1] = i;";
    let writes = why(&mut Notebook::mini(&[cell]), "a[0]");
    let values: Vec<_> = writes.iter().filter_map(|write| write.rsplit(' ').next()).collect();
    assert_eq!(values, ["300000", "200000", "100000", "0"]);
}

/// All that the picture of the deepest moment holds.
fn deepest(notebook: &mut Notebook) -> String {
    let found = complete(notebook.session.last_stack(&mut notebook.host)).expect("a cell has run");
    format!("{:?}", found.expect("it had frames").1)
}

#[test]
fn the_deepest_moment_of_a_long_run_is_the_end_of_its_first_stay_there() {
    let functions = "function spin(turns) { var sum = 0; while (sum < turns) sum++; return sum; }
        function outer(turns) { return spin(turns); }";
    let cell = "spin(9001); outer(20002); outer(9003); for (var i = 0; i < 3000; i++) spin(1);";
    let picture = deepest(&mut Notebook::mini(&[functions, cell]));
    assert!(picture.contains("outer(20002)") && !picture.contains("9003"), "{picture}");
    // Once in each title, once in each parameter, and once in the sum.
    assert!(picture.contains("\"sum\"") && picture.matches("20002").count() >= 5, "{picture}");
}

#[test]
fn a_long_run_with_no_calls_is_shown_at_its_most_variables() {
    let cell = "let a = 0 in (while a < 7001 do a := a + 1;
        (let b = 0 in while b < 8002 do b := b + 1); (let c = 0 in while c < 9003 do c := c + 1))";
    let picture = deepest(&mut Notebook::mini(&[cell]));
    assert!(picture.contains("7001") && picture.contains("8002"), "{picture}");
    assert!(!picture.contains("\"c\""), "{picture}");
}

#[test]
fn hot_calls_are_all_counted_and_hot_writes_all_found() {
    let mut notebook = Notebook::mini(&[
        FIB,
        "var row = [0, 0];",
        "for (var i = 0; i < 3000; i++) row[i % 2] = fib(3) + i;",
    ]);
    assert_eq!(calls(&mut notebook).total, 15_000);
    let writes = why(&mut notebook, "row[0]");
    assert_eq!(writes.len(), 21);
    assert!(writes[0].ends_with(": 3000") && writes[19].ends_with(": 2962"), "{writes:?}");
}
