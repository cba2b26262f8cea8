//! Running cells, and asking about their variables.

use stackbook_ir::Layout;
use stackbook_session::{Code, Stage, complete};
use stackbook_snapshot::Call;
use stackbook_source::{ErrorKind, Language};

use crate::support::{FACTORIAL, Notebook, titles};

#[test]
fn a_fault_keeps_what_was_done_and_pops_the_frames() {
    let mut notebook =
        Notebook::mini(&["var x = 1; function f(n) { x = n; return 1 / n + f(n - 1); }"]);
    let failure = notebook.run("f(50)").unwrap_err();
    assert_eq!((failure.stage, failure.kind), (Stage::Faulted, ErrorKind::DivideByZero));
    assert!(matches!(&failure.report.calls[0], Call::Frame { title, .. } if title == "f(0)"));
    assert!(failure.report.calls.iter().any(|call| matches!(call, Call::Folded { .. })));
    assert_eq!(titles(&failure.report.snapshot.unwrap()).last(), Some(&"f(0)"));
    assert!(!notebook.session.machine().is_running());
    assert_eq!(notebook.value("x"), "0");
}

#[test]
fn a_part_that_does_not_compile_takes_back_its_whole_cell() {
    let mut notebook = Notebook::mini(&["var x = 1;"]);
    notebook.value("x = 2; var y = 3;");
    notebook.session.reset();
    assert_eq!(notebook.run_part("let r = {").unwrap_err().stage, Stage::Rejected);
    assert_eq!(notebook.value("x"), "1");
    assert_eq!(notebook.error("y"), "NameError");
}

#[test]
fn checking_sees_earlier_parts_and_changes_nothing() {
    let Notebook { mut session, mut host, .. } = Notebook::c(&[]);
    let [first, second] = ["int x = 1;", "x + 1"]
        .map(|text| Code::cell(Language::C, session.add_source("cell 1", text)));
    assert!(session.check(&[first, second], &mut host).is_ok());
    assert_eq!(session.check(&[second], &mut host).unwrap_err().kind, ErrorKind::NameError);
}

#[test]
fn an_interrupt_stops_any_endless_loop_and_keeps_the_variables() {
    for (mut notebook, endless) in [
        (Notebook::mini(&["var n = 0;"]), "while (true) n++;"),
        (Notebook::mini(&["var n = 0;"]), "while (true) { n++; print(n); }"),
        (Notebook::c(&["int n;"]), "for (;;) { n++; time(0); }"),
    ] {
        notebook.host.interrupt_after = Some(1);
        assert_eq!(notebook.error(endless), "Interrupted");
        assert!(notebook.value("n").parse::<u32>().unwrap() > 100);
    }
}

#[test]
fn the_rest_of_an_answer_is_not_taken_for_the_next_cells() {
    let mut notebook = Notebook::mini(&[]);
    notebook.host.input = ["1 2\n", "3\n"].into();
    assert_eq!(notebook.value("read"), "1");
    assert_eq!(notebook.value("read"), "3");
    assert_eq!(notebook.error("read"), "NoInput");
}

#[test]
fn an_unchecked_cell_warns_each_time_and_the_next_is_checked() {
    let mut notebook = Notebook::mini(&["let p = new 1; free(p); function peek() { return *p; }"]);
    for warnings in 1..=2 {
        let span = notebook.session.add_source("cell", "peek()");
        let code = Code { unchecked: true, ..Code::cell(Language::Mini, span) };
        complete(notebook.session.run(code, &mut notebook.host)).unwrap();
        assert_eq!(notebook.host.warnings.len(), warnings);
    }
    assert_eq!(notebook.error("peek()"), "UseAfterFree");
}

#[test]
fn a_file_gets_its_arguments_and_gives_its_status() {
    let Notebook { mut session, mut host, .. } = Notebook::c(&[]);
    let span =
        session.add_source("a.c", "int main(int n, char **words) { return n + words[1][0]; }");
    let arguments = &["a.c".into(), "A".into()];
    let code = Code { is_file: true, arguments, ..Code::cell(Language::C, span) };
    assert_eq!(complete(session.run(code, &mut host)).unwrap().exit, Some(67));
}

#[test]
fn leaks_are_reported_once_and_by_line() {
    let mut notebook = Notebook::c(&["int *kept = malloc(4);"]);
    assert!(notebook.host.warnings.is_empty());
    notebook.value("for (int i = 0; i < 6; i++) malloc(10);\nkept = 0;");
    let report = notebook.host.warnings.pop().unwrap();
    assert!(report.message.starts_with("64 bytes in 7 blocks leaked"), "{}", report.message);
    let labels: Vec<_> = report.excerpts.iter().map(|excerpt| excerpt.label.as_str()).collect();
    let second = "60 bytes in 6 blocks allocated here: H2, H3, H4, H5 and 2 more";
    assert_eq!(labels, ["4 bytes in 1 block allocated here: H1", second]);
    notebook.value("kept = malloc(1);");
    assert!(notebook.host.warnings.is_empty());
}

#[test]
fn freeing_the_only_holder_of_a_block_leaks_it() {
    let mut notebook =
        Notebook::c(&["void **outer = malloc(8); *outer = malloc(3);", "free(outer);"]);
    assert!(notebook.host.warnings.pop().unwrap().message.starts_with("3 bytes in 1 block"));
}

#[test]
fn what_the_frames_held_at_an_exit_or_a_fault_is_never_blamed_on_anyone() {
    let mut notebook = Notebook::c(&["void f(int n) { int *p = malloc(4); exit(1 / n); }"]);
    assert_eq!(notebook.run("f(1);").unwrap().exit, Some(1));
    assert_eq!(notebook.error("f(0);"), "DivideByZero");
    notebook.value("int *later = malloc(4);");
    assert!(notebook.host.warnings.is_empty());
}

#[test]
fn a_new_layout_keeps_functions_and_types_but_not_data() {
    let mut notebook = Notebook::mini(&[FACTORIAL, "var x = factorial(3); print(x);"]);
    notebook.language = Language::C;
    notebook.value("struct link { char *p; }; int n = 5; int f(void) { return n; } n++;");
    let x86 = Layout::named("x86").unwrap();
    assert!(notebook.session.set_layout(x86).is_empty());
    assert_eq!(notebook.value("sizeof(struct link) * 10 + f()"), "45");
    notebook.language = Language::Mini;
    assert_eq!(notebook.value("factorial(4)"), "24");
    assert_eq!(notebook.error("x"), "NameError");
    assert_eq!(notebook.host.output, "6\n");
}

#[test]
fn evaluating_changes_nothing_and_always_ends() {
    let mut notebook = Notebook::mini(&["var n = 1; var r = {next := {deep := 1}};
         function bump() { print(n); n++; return [n]; } function spin() { while (true) n++; }"]);
    let (before, size) = (notebook.memory(), notebook.session.program().size());
    let mut text = |expression| {
        let text =
            notebook.session.evaluate(Language::Mini, expression, |look, it| look.text(it, 50));
        text.unwrap_or_else(|failure| failure.kind.to_string())
    };
    assert_eq!(text("bump()"), "[2]");
    assert_eq!(text("spin()"), "LimitExceeded");
    assert_eq!(text("read"), "Unsupported");
    assert_eq!(text("n / 0"), "DivideByZero");
    let fields = notebook.session.fields(Language::Mini, "r.next");
    assert_eq!(fields.iter().map(|word| &word.text).collect::<Vec<_>>(), ["deep"]);
    assert_eq!((notebook.memory(), notebook.session.program().size()), (before, size));
    assert_eq!(notebook.host.output, "");
}

#[test]
fn declaring_a_variable_again_strands_its_blocks_but_hides_no_leak() {
    let mut notebook = Notebook::c(&["void **a = malloc(8); *a = malloc(1); void *b = malloc(2);"]);
    notebook.value("void *kept; kept = *a; void **a = malloc(16);");
    notebook.value("char a[3];");
    assert!(notebook.host.warnings.is_empty());
    for (cell, leak) in [
        ("char *a = 0; b = 0;", "2 bytes in 1 block"),
        ("kept = 0;", "1 byte in 1 block"),
        ("char *a = malloc(5); a = 0;", "5 bytes in 1 block"),
    ] {
        notebook.value(cell);
        let reports: Vec<_> = notebook.host.warnings.drain(..).map(|it| it.message).collect();
        assert!(reports.len() == 1 && reports[0].starts_with(leak), "{cell}: {reports:?}");
    }
}

#[test]
fn what_an_interrupt_strands_is_no_leak() {
    let mut notebook = Notebook::c(&[]);
    notebook.host.interrupt_after = Some(1);
    assert_eq!(notebook.error("{ int *p = malloc(4); for (;;) malloc(1); }"), "Interrupted");
    notebook.value("int *later = malloc(4);");
    assert!(notebook.host.warnings.is_empty());
}
