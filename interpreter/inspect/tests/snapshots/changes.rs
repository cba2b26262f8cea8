use stackbook_inspect::{Changes, Options};

use crate::harness::{c, mini, outline};

#[test]
fn a_cell_marks_what_it_changed() {
    let mut mini = mini("x86-64");
    mini.run("let same = 1; let r = {a := 1, b := 2};");
    let delta = mini.run("same := 1; r.b := [3]; let added = 4;");
    let snapshot =
        mini.look().capture(&Options { changes: Changes::Since(&delta), ..Options::default() });
    assert_eq!(
        outline(&snapshot),
        ["static: same=1 r=->H1 added=4*", "H1 record: a=1 b=->H2*", "H2 array fresh: {3}"]
    );
}

#[test]
fn a_step_marks_what_differs_from_the_previous_one() {
    let mut c = c("x86-64");
    c.outline("void f(int a) { int *p = malloc(4), *q = p; show(); a = 2; free(p); q = malloc(4); show(); } f(1);");
    let previous = c.snapshot();
    c.resume();
    let snapshot =
        c.look().capture(&Options { changes: Changes::After(&previous), ..Options::default() });
    assert_eq!(
        outline(&snapshot),
        [
            "f(1): return-address saved-fp p=~>H1 q=->H2* a=2*",
            "H1 int freed: gone",
            "H2 int fresh: ?"
        ]
    );
}

#[test]
fn only_what_a_picture_shows_counts_as_lasting() {
    let mut mini = mini("x86-64");
    for (code, lasts) in [
        ("let r = {v := 1};", true),
        ("function f(n) { return n; }", false),
        ("f(1); r.v := 1; \"a long string\" + 1", false),
        ("free(new 1)", false),
        ("r.v := 2", true),
        ("var unset;", true),
        ("free(r)", true),
    ] {
        let delta = mini.run(code);
        assert_eq!(mini.look().changed_lasting_memory(&delta), lasts, "{code}");
    }
}
