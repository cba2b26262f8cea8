//! Steppers: what they stop at, what they say, and their windows.

use stackbook_ir::Layout;
use stackbook_session::{By, Limits, complete};
use stackbook_source::{ErrorKind, Language};

use crate::support::{FACTORIAL, Notebook, held, story};

#[test]
fn by_line_each_step_tells_what_its_line_did() {
    let mut notebook =
        Notebook::mini(&[FACTORIAL, "var r = {n := factorial(2)};\nprint(r.n);\nfree(r);"]);
    let expected = [
        " | The cell is about to start.",
        "factorial(2) | `factorial(2)` is called and gets a frame.",
        "var rest = 1 | `rest` becomes `1`.",
        "n > 1 | `n > 1` is true.",
        "factorial(n - 1) | `factorial(1)` is called and gets a frame.",
        "var rest = 1 | `rest` becomes `1`.",
        "n > 1 | `n > 1` is false.",
        "return n * rest | `factorial(1)` returns `1`.",
        "rest = factorial(n - 1) | The frame of `factorial` is popped and `rest` becomes `1`.",
        "return n * rest | `factorial(2)` returns `2`.",
        "var r = {n := factorial(2)} | The frame of `factorial` is popped, H1 is allocated and `r` becomes `H1`.",
        "print(r.n) | `2` is printed.",
        "free(r) | H1 is freed and the cell ends.",
    ];
    assert_eq!(story(&notebook.trace(By::Line)), expected);
}

#[test]
fn by_expression_each_value_is_told() {
    let mut notebook =
        Notebook::c(&["int twice(int n) { int m = n + n; return m - 1; }", "twice(2 + 1) > 4"]);
    let told = story(&notebook.trace(By::Expression));
    let expected = [
        "twice(2 + 1) | `twice(3)` is called and gets a frame.",
        "n + n | `m` becomes `6`.",
        "m - 1 | `m - 1` is `5`.",
    ];
    assert_eq!(told[..3], expected);
}

#[test]
fn a_result_is_shown_before_its_frame_pops() {
    let stepper = Notebook::mini(&[FACTORIAL, "factorial(3)"]).trace(By::Call);
    let innermost = stepper.steps.iter().map(|step| {
        let frame = step.snapshot.frames().last();
        frame.map(|frame| (frame.depth, frame.returning.as_deref().unwrap_or_default()))
    });
    let expected = [(0, ""), (1, ""), (2, ""), (2, "1"), (1, "2"), (0, "6")].map(Some);
    assert!(innermost.eq(expected.into_iter().chain([None])));
}

#[test]
fn by_instruction_sp_and_fp_move_one_at_a_time() {
    let stepper = Notebook::mini(&[FACTORIAL, "factorial(1)"]).trace(By::Instruction);
    let moves =
        stepper.steps.windows(2).filter(|pair| pair[1].sentence.contains("logue")).map(|pair| {
            let [before, after] = [&pair[0].snapshot, &pair[1].snapshot];
            (before.sp != after.sp, before.fp != after.fp)
        });
    let (sp, fp, both) = ((true, false), (false, true), (true, true));
    // Popping the saved FP is one step that moves both.
    assert_eq!(moves.take(5).collect::<Vec<_>>(), [sp, fp, sp, sp, both]);
}

#[test]
fn library_code_is_stepped_over_but_its_callbacks_are_not() {
    let mut notebook = Notebook::c(&[
        "int row[2] = {2, 1}; int order(const void *a, const void *b) { return *(int *)a - *(int *)b; }",
        "qsort(row, 2, sizeof(int), order);",
    ]);
    for by in By::ALL {
        let steps = notebook.trace(by).steps;
        assert!(steps.iter().all(|step| !step.highlight.as_ref().unwrap().source.built_in));
        assert!(steps.iter().any(|step| step.sentence.contains("returns")));
    }
}

#[test]
fn a_cell_that_faults_gives_a_stepper_that_ends_at_the_fault() {
    let mut notebook = Notebook::mini(&[]);
    notebook.error("for (var i = 500; true; i--) 1 / i;");
    let stepper = notebook.trace(By::Line);
    assert_eq!((stepper.skipped + 200, stepper.steps.len()), (stepper.total, 200));
    assert!(stepper.steps.iter().map(|step| step.fault).eq((1..=200).map(|number| number == 200)));
    assert!(story(&stepper)[199].starts_with("1 / i | DivideByZero"));
    assert!(stepper.rest.ends_with("shows the earlier ones."), "{}", stepper.rest);
}

#[test]
fn any_window_opens_with_no_input_asked_for_and_no_output_repeated() {
    let mut notebook = Notebook::mini(&[]);
    notebook.host.input = ["300000\n"].into();
    notebook.value("var last = read; var n = 0; print(\"go\");\nwhile (n < last) n++;");
    let Notebook { session, host, .. } = &mut notebook;
    let stepper = complete(session.trace(By::Line, 400_004..=u64::MAX, host)).unwrap();
    assert_eq!((stepper.total, stepper.skipped, stepper.steps.len()), (600_005, 400_003, 200));
    assert_eq!(story(&stepper)[0], "n++ | `n` becomes `200000`.");
    assert_eq!(held(&stepper.steps[0].snapshot.statics, "n"), "200000");
    assert_eq!((stepper.steps[0].output.as_str(), host.output.as_str()), ("go\n", "go\n"));
    let refused = complete(session.trace(By::Line, 600_006..=600_007, host)).unwrap_err();
    assert_eq!(refused.kind, ErrorKind::UsageError);
}

#[test]
fn the_clock_reads_as_it_did() {
    let mut notebook = Notebook::c(&["long a = time(0), b = time(0);"]);
    let last = notebook.trace(By::Line).steps.pop().unwrap().snapshot;
    // The first two readings are the times at which compiling and the run began.
    assert_eq!(["a", "b"].map(|name| held(&last.statics, name)), ["3", "4"]);
}

#[test]
fn an_interrupted_cell_replays_to_the_same_moment() {
    let mut notebook = Notebook::mini(&["var n = 0;"]);
    notebook.host.interrupt_after = Some(2);
    notebook.error("while (true) n++;");
    let last = notebook.trace(By::Line).steps.pop().unwrap();
    assert!(last.fault && last.sentence.starts_with("Interrupted"));
    assert_eq!(held(&last.snapshot.statics, "n"), notebook.value("n"));
}

#[test]
fn a_replay_can_be_interrupted_and_loses_nothing() {
    let mut notebook = Notebook::mini(&["var n = 0; while (n < 300000) n++;"]);
    notebook.host.interrupt_after = Some(1);
    let failure = complete(notebook.session.trace_cell(By::Line, &mut notebook.host)).unwrap_err();
    assert_eq!(failure.kind, ErrorKind::Interrupted);
    assert_eq!(notebook.value("n"), "300000");
}

#[test]
fn long_straight_code_is_interrupted_before_it_has_taken_many_ticks() {
    let cell = format!("for (int i = 0; i < 20000; i++) {{ {} }}", "n ^= i;".repeat(400));
    let mut notebook = Notebook::c(&["int n;", &cell]);
    notebook.host.interrupt_after = Some(1);
    let failure = complete(notebook.session.calls(&mut notebook.host)).unwrap_err();
    assert_eq!(failure.kind, ErrorKind::Interrupted);
    notebook.host.interrupt_after = Some(1);
    assert_eq!(notebook.error(&cell), "Interrupted");
}

#[test]
fn the_parts_of_a_cell_make_one_stepper() {
    let mut notebook = Notebook::mini(&["print(1);"]);
    notebook.run_part("print(2);").unwrap();
    let stepper = notebook.trace(By::Line);
    let outputs: Vec<_> = stepper.steps.iter().map(|step| step.output.as_str()).collect();
    assert_eq!(outputs, ["", "1\n", "1\n", "1\n2\n"]);
}

#[test]
fn a_cell_that_reads_more_than_a_log_holds_runs_but_is_not_replayed() {
    let mut notebook = Notebook::c(&[]);
    let line = "x".repeat(1 << 20).leak();
    notebook.host.input = vec![&*line; (Limits::default().log_bytes >> 20) + 2].into();
    let cell = "static char part[1 << 20]; int n = 0; while (n < 66) n += fread(part, sizeof part, 1, stdin); n";
    assert_eq!(notebook.value(cell), "66");
    let failure = complete(notebook.session.trace_cell(By::Line, &mut notebook.host)).unwrap_err();
    assert_eq!(failure.kind, ErrorKind::LimitExceeded);
}

#[test]
fn sentences_count_stack_addresses_as_the_layout_does() {
    let notebook = Notebook::new(Language::Mini, Layout::named("upward").unwrap());
    let told =
        story(&notebook.after(&[FACTORIAL, "factorial(2)"]).trace(By::Instruction)).join("\n");
    assert!(told.contains("has no FP to save") && !told.contains("0x7"), "{told}");
}

#[test]
fn an_initialiser_is_told_as_one_write() {
    let told = story(&Notebook::c(&["void f(void) { int a[3] = {7}; }", "f();"]).trace(By::Line));
    assert!(told[2].contains("| `a` becomes `{7, 0, 0}`") && !told[2].contains("a[0]"), "{told:?}");
}

#[test]
fn a_loop_with_no_condition_to_quote_goes_on_or_is_over() {
    let mut notebook = Notebook::mini(&[
        "for i := 1 to 2 do print(i);\nfor j := 3 to 2 do print(j);\nwhile (true) break;",
    ]);
    let expected = [
        "i := 1 to 2 | The loop goes on and `i` becomes `1`.",
        "print(i) | `1` is printed.",
        "i := 1 to 2 | The loop goes on and `i` becomes `2`.",
        "print(i) | `2` is printed.",
        "i := 1 to 2 | The loop is over.",
        "j := 3 to 2 | The loop is over.",
        "true | The loop goes on.",
    ];
    assert_eq!(story(&notebook.trace(By::Line))[1..8], expected);
}

#[test]
fn a_test_is_told_before_the_write_that_it_chose() {
    let mut notebook = Notebook::c(&["int n = 2, m;", "m = n > 1 ? 5 : 6;\nn = 0;"]);
    let told = story(&notebook.trace(By::Line));
    assert!(told[1].ends_with("`n > 1` is true and `m` becomes `5`."), "{told:?}");
}

#[test]
fn a_return_never_quotes_an_argument_that_was_not_passed() {
    let mut notebook = Notebook::mini(&["let proc up(n) = n := n + 1", "var v = 5; up(1); up<v>;"]);
    let told = notebook.trace(By::Call).steps.into_iter().map(|step| step.sentence);
    let returns: Vec<_> = told.filter(|sentence| sentence.contains("returns")).collect();
    assert_eq!(returns, ["`up` returns `2`.", "`up` returns `6`."]);
}

#[test]
fn defining_a_function_takes_no_steps() {
    let definitions = [
        (Language::Mini, "function one() { return 1; }"),
        (Language::C, "int one(void) { return 1; }"),
    ];
    for ((language, definition), by) in
        definitions.into_iter().flat_map(|it| By::ALL.map(|by| (it, by)))
    {
        let sentences = |cells: &[&str]| {
            let steps = Notebook::new(language, Layout::DEFAULT).after(cells).trace(by).steps;
            let told = steps.into_iter().map(|step| step.sentence);
            told.filter(|sentence| !sentence.contains("return address")).collect::<Vec<_>>()
        };
        assert_eq!(sentences(&[&format!("{definition} one()")]), sentences(&[definition, "one()"]));
    }
}

#[test]
fn a_pointer_in_passing_is_named_as_in_the_picture() {
    let mut notebook = Notebook::c(&["int row[3] = {1, 2, 3}, *p = row + 1;", "*p"]);
    let expected =
        ["p | `p` is `&row[1]`.", "*p | `*p` is `2`.", "*p | The cell ends with the value `2`."];
    assert_eq!(story(&notebook.trace(By::Expression)), expected);
}

#[test]
fn a_deep_stack_is_the_same_whether_it_is_stepped_to_or_opened_at() {
    let mut notebook = Notebook::mini(&[
        "function even(n) { return n == 0 || odd(n - 1); }
         function odd(n) { return n > 0 && even(n - 1); }",
        "even(16); odd(15)",
    ]);
    let steps = notebook.trace(By::Call).steps;
    assert_eq!(steps.len(), 2 * (17 + 16) + 1);
    for (step, number) in steps.iter().zip(1..) {
        let alone = complete(notebook.session.trace(By::Call, number..=number, &mut notebook.host))
            .unwrap();
        assert_eq!(alone.steps[0].snapshot, step.snapshot, "step {number}");
    }
}
