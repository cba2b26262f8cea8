use stackbook_inspect::{Options, Subject};
use stackbook_source::Language;

use crate::harness::{c, mini, outline};

#[test]
fn an_unreachable_cycle_is_garbage() {
    let lines =
        mini("x86-64").outline("let keep = [1]; var a = {to := null}; a.to = {to := a}; a = 0;");
    assert_eq!(
        lines[1..],
        ["H1 array: {1}", "H2 record garbage: to=->H3", "H3 record garbage: to=->H2"]
    );
}

#[test]
fn an_unreachable_malloc_block_is_leaked_and_a_freed_one_is_drawn_only_if_pointed_at() {
    let lines =
        c("x86-64").outline("int *p = malloc(4); p = malloc(4); free(p); p = malloc(4); free(p);");
    assert_eq!(lines, ["static: p=~>H3", "H1 int leaked: ?", "H3 int freed: gone"]);
}

#[test]
fn a_closure_names_what_it_captured_and_a_cell_its_variable() {
    let lines = mini("x86-64")
        .outline("function adder(n) { return function (m) { return n + m; }; } let add = adder(5)");
    assert_eq!(lines[..2], ["static: add=->H2", "H1 cell n: n=5"]);
    assert!(lines[2].starts_with("H2 closure ") && lines[2].ends_with(" n=->H1"), "{lines:?}");
}

#[test]
fn a_variable_whose_address_is_taken_is_found_in_its_cell() {
    let mut mini = mini("x86-64");
    assert_eq!(
        mini.outline("let x = 1 in let y = &x in show()"),
        ["top: x=->H1 y=->H1", "H1 cell x: x=1"]
    );
    let look = mini.look();
    let x = &look.variables(mini.machine.frames(&mini.program).next().unwrap())[0];
    assert_eq!(look.text(x, 10), "1");
    assert!(look.whereabouts(x).starts_with("It lives on the heap, because its address is taken"));
}

#[test]
fn names_can_narrow_a_picture_to_what_they_reach() {
    let mut mini = mini("x86-64");
    mini.run("let a = {v := [1]}; let b = {v := 2}; [3];");
    let reach = &[mini.look().global("a", Language::Mini).unwrap()];
    let subjects = &reach.clone().map(Subject::Variable);
    let snapshot = mini.look().capture(&Options { subjects, ..Options::default() });
    assert_eq!(outline(&snapshot), ["static: a=->H2", "H1 array: {1}", "H2 record: v=->H1"]);
}
