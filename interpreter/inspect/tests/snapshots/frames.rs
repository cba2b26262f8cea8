use stackbook_inspect::Options;
use stackbook_ir::Layout;
use stackbook_machine::Pause;
use stackbook_snapshot::{Call, Content, Owner};

use crate::harness::{c, mini, outline};

const SUM: &str = "function sum(n) { var rest; if (n == 0) { show(); return 0; } rest = sum(n - 1); return n + rest; }";

#[test]
fn each_layout_orders_its_slots_oldest_first() {
    for (layout, frame) in [
        ("x86-64", "return-address saved-fp c=3 a=1 b=2"),
        ("x86", "b=2 a=1 return-address saved-fp c=3"),
        ("upward", "a=1 b=2 c=3"),
        ("dijkstra", "return-address a=1 b=2 result=? c=3"),
        ("fixed", "return-address a=1 b=2 result=? c=3"),
    ] {
        let lines =
            c(layout).outline("int f(int a, int b) { int c = 3; show(); return c; } f(1, 2);");
        assert_eq!(lines, [format!("f(1, 2): {frame}")], "{layout}");
    }
}

#[test]
fn a_frame_grows_and_shrinks_with_sp() {
    let mut c = c("x86-64");
    c.start("void f(int a) { int b = 2; } f(1);");
    let mut seen = Vec::new();
    while c.machine.step(&c.program).is_none() {
        seen.extend(outline(&c.snapshot()));
    }
    seen.dedup();
    let slots = ["", " saved-fp", " saved-fp b=? a=1", " saved-fp b=2 a=1", " saved-fp", ""];
    assert_eq!(seen, slots.map(|slots| format!("f(1): return-address{slots}")));
}

#[test]
fn scopes_temporaries_and_pushed_arrays_have_slots() {
    let lines = c("x86-64").outline(
        "int g(void) { show(); return 1; }
         int f(int n) { { int early = 1; } int row[n]; row[0] = 5; return n * 10 + g(); } f(2);",
    );
    let slots: Vec<_> = lines[0].split(' ').filter(|it| it.contains('=')).collect();
    assert_eq!(
        slots,
        ["temporary=20", "(early=?)", "temporary=pad", "n=2", "temporary=pad", "row={5"]
    );
}

#[test]
fn a_pointer_into_the_stack_knows_its_frame_in_every_layout() {
    for layout in Layout::ALL {
        let mut c = c(layout.name);
        c.outline(
            "void in(int *p) { show(); } void mid(void) { int a[2]; in(a + 1); }
             int main(void) { int z = 0; mid(); }",
        );
        let snapshot = c.snapshot();
        let frame = |name| snapshot.frames().find(|it| it.function == name).unwrap();
        let slot = frame("in").slots.iter().find(|slot| slot.name == "p").unwrap();
        let Content::Pointer(pointer) = &slot.content else { panic!("{slot:?}") };
        assert_eq!(
            (&*pointer.target, pointer.owner),
            ("mid.a[1]", Owner::Frame(frame("mid").depth))
        );
    }
}

#[test]
fn a_dead_local_lingers_while_it_is_pointed_at() {
    let mut c = c("x86-64");
    let lines = c.outline("int *kept; void f(void) { int x = 1; kept = &x; } f();");
    assert_eq!(lines, ["static: kept=~>f.x", "ghost f: x=gone"]);
    assert_eq!(c.outline("kept = NULL;"), ["static: kept=NULL"]);
}

#[test]
fn the_library_is_one_frame_with_no_variables() {
    let lines = c("x86-64").outline(
        "int order(const void *a, const void *b) { show(); return 0; }
         int main(void) { int v[2] = {2, 1}; qsort(v, 2, sizeof(int), order); }",
    );
    assert_eq!((lines.len(), &*lines[1]), (3, "qsort(…): return-address saved-fp"));
}

#[test]
fn fixed_calls_share_one_frame() {
    let mut mini = mini("fixed");
    assert_eq!(
        mini.outline(&format!("{SUM} sum(2)")),
        ["sum(0): return-address n=0 result=? rest=?"]
    );
    let titles = mini.look().calls(&mini.look().call_stack()).into_iter().map(|call| match call {
        Call::Frame { title, .. } => title,
        Call::Folded { .. } => String::new(),
    });
    assert_eq!(titles.collect::<Vec<_>>(), ["sum(0)", "sum(…)", "sum(…)", "top level"]);
}

#[test]
fn a_deep_stack_keeps_both_its_ends() {
    let mut mini = mini("x86-64");
    let lines = mini.outline(&format!("{SUM} sum(99999)"));
    assert_eq!((lines.len(), &*lines[3]), (8, "99993 of Some(\"sum\")"));
    assert!(lines[0].starts_with("sum(99999):") && lines[7].starts_with("sum(0):"));
    assert!(
        mini.look()
            .calls(&mini.look().call_stack())
            .contains(&Call::Folded { count: 99_993, function: Some("sum".into()) })
    );
}

#[test]
fn a_fault_marks_the_block_that_it_is_about_and_not_the_new_owner_of_its_address() {
    let mut c = c("x86-64");
    c.start("int *old = malloc(4); free(old); int *new = malloc(4); *new = 1; *old = 2;");
    let Pause::Fault(fault) = c.resume() else { panic!("no fault") };
    let snapshot = c.look().capture(&Options { fault: Some(&fault), ..Options::default() });
    assert_eq!(outline(&snapshot)[1..], ["H1 int freed: gone!", "H2 int: 1"]);
}

#[test]
fn no_corruption_of_the_stack_panics_a_view() {
    for layout in Layout::ALL {
        for filler in ["-1", "0", "0x7ffffffd", "0x400004", "(int)(long)&v", "(int)(long)h"] {
            for step in ["i", "-i"] {
                let mut c = c(layout.name);
                c.machine.settings.unchecked = true;
                c.start(&format!(
                    "int i; void smash(int *h) {{ int v[1], *p = v; for (i = 1; i < 12; i++) v[{step}] = {filler}; }}
                     void outer(void) {{ char *s = \"text\"; int *h = malloc(8); smash(h); }} outer();"
                ));
                for _ in 0..150 {
                    let pause = c.machine.step(&c.program);
                    assert!(
                        c.snapshot().frames().count() <= 3
                            && c.look().calls(&c.look().call_stack()).len() <= 4
                    );
                    if pause.is_some() {
                        break;
                    }
                }
            }
        }
    }
}

#[test]
fn a_result_is_shown_as_its_type() {
    for (definition, text) in
        [("unsigned f(void) { return -1; }", "4294967295"), ("char f(void) { return 97; }", "'a'")]
    {
        let mut c = c("x86-64");
        c.start(&format!("{definition} f();"));
        while c.machine.step(&c.program).is_none() && c.look().returning().is_none() {}
        assert_eq!(c.snapshot().frames().next().unwrap().returning.as_deref(), Some(text));
    }
}

#[test]
fn upward_counts_from_the_first_variable_of_a_cell_that_makes_no_call() {
    let mut mini = mini("upward");
    mini.outline("let x = 1 in let y = 2 in show(); x");
    let snapshot = mini.snapshot();
    let slots = snapshot.top_level.iter().flat_map(|frame| &frame.slots);
    let addresses = slots.filter_map(|slot| slot.address).chain(snapshot.sp);
    assert_eq!(addresses.map(|it| snapshot.layout.number(it)).collect::<Vec<_>>(), [0, 8, 16]);
}

#[test]
fn the_arguments_of_main_have_names() {
    let lines = c("x86").outline("int main(int argc, char **argv) { show(); }");
    assert_eq!(
        lines.last().unwrap(),
        "main(1, &argv[0]): argv=->argv[0] argc=1 return-address saved-fp"
    );
}

#[test]
fn a_long_write_is_at_fault_from_the_first_byte_that_does_not_fit() {
    let mut c = c("x86-64");
    c.start(r#"char word[4], next = 'n'; strcpy(word, "longer");"#);
    let Pause::Fault(fault) = c.resume() else { panic!("no fault") };
    let word = c.look().global("word", stackbook_source::Language::C).expect("a global");
    assert_eq!(fault.address, Some(word.address + 4));
}
