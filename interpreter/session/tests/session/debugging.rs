//! Stopping and stepping a live run, forwards and backwards.

use std::cell::RefCell;
use std::rc::Rc;
use std::task::Poll;

use stackbook_ir::Layout;
use stackbook_session::{Debuggee, Debugger, Resume, StopReason};
use stackbook_source::{Language, Source};

use crate::support::{FACTORIAL, Notebook};
use Resume::*;

type OnStop = Box<dyn FnMut(StopReason, &Debuggee) -> Resume>;

pub struct Scripted {
    pub breakpoints: fn(&Source) -> Vec<u32>,
    pub on_stop: OnStop,
    pub pauses: bool,
}

impl Debugger for Scripted {
    fn breakpoints(&mut self, source: &Source) -> Vec<u32> {
        (self.breakpoints)(source)
    }

    fn breakpoints_revision(&mut self) -> u64 {
        0
    }

    fn stops_on_faults(&mut self) -> bool {
        true
    }

    fn take_pause_request(&mut self) -> bool {
        std::mem::take(&mut self.pauses)
    }

    fn stopped(&mut self, reason: StopReason, debuggee: &Debuggee) -> Poll<Resume> {
        (self.on_stop)(reason, debuggee).into()
    }
}

/// Runs a cell with a breakpoint on each line that has `// stop`, making these moves and then
/// continuing. Gives each stop as `reason call:line value`, with the value of `watched` there.
fn stops(
    notebook: &mut Notebook,
    cell: &str,
    watched: &'static str,
    moves: &[Resume],
) -> Vec<String> {
    let seen = Rc::new(RefCell::new(Vec::new()));
    let (record, moves) = (seen.clone(), moves.to_vec());
    let on_stop = move |reason: StopReason, debuggee: &Debuggee| {
        let frame = debuggee.frames().next().expect("a stopped cell has a frame");
        let line = debuggee.program.sources.line(debuggee.position(frame));
        let value = debuggee.evaluate(Some(frame), watched, |look, value| look.text(value, 50));
        let reason = match reason {
            StopReason::Fault(fault) => fault.kind.to_string(),
            other => format!("{other:?}"),
        };
        let (title, value) = (debuggee.look().title(frame), value.unwrap_or("-".into()));
        record.borrow_mut().push(format!("{reason} {title}:{line} {value}"));
        moves.get(record.borrow().len() - 1).copied().unwrap_or(Continue)
    };
    let breakpoints = |source: &Source| {
        let lines = source.text.lines().zip(1..);
        lines.filter(|(text, _)| text.contains("// stop")).map(|(_, line)| line).collect()
    };
    let pauses = cell.contains("// pause");
    let debugger = Scripted { breakpoints, on_stop: Box::new(on_stop), pauses };
    notebook.host.debugger = Some(Box::new(debugger));
    drop(notebook.run(cell));
    notebook.host.debugger = None;
    seen.take()
}

#[test]
fn stepping_goes_in_over_and_out() {
    let mut notebook = Notebook::mini(&[FACTORIAL]);
    let cell = "var x = factorial(3); // stop\nx++;";
    let moves = [StepIn, StepOver, StepIn, StepOut, StepOver, StepOver];
    let expected = [
        "Breakpoint top level:1 -",
        "Step factorial(3):2 -",
        "Step factorial(3):3 4",
        "Step factorial(2):2 -",
        "Step factorial(3):4 5",
        "Step top level:1 -",
        "Step top level:2 -",
    ];
    assert_eq!(stops(&mut notebook, cell, "n + rest", &moves), expected);
    assert_eq!(notebook.value("x"), "7");
}

#[test]
fn a_breakpoint_in_an_earlier_cell_is_hit_once_for_each_pass() {
    let mut notebook = Notebook::c(&["int f(int n) { // stop\n\n  if (n) n++; return n;\n}"]);
    let expected = ["Breakpoint f(1):3 1", "Breakpoint f(2):3 2"];
    assert_eq!(stops(&mut notebook, "f(f(1))", "*&n", &[]), expected);
}

#[test]
fn stepping_over_a_loop_on_one_line_stops_at_each_turn() {
    let cell = "var n = 0; // stop\nwhile (n < 2) n++;\nn";
    let seen = stops(&mut Notebook::mini(&[]), cell, "n", &[StepOver; 9]);
    let expected =
        ["Step top level:2 0", "Step top level:2 0", "Step top level:2 1", "Step top level:3 2"];
    assert_eq!(seen[1..], expected);
}

#[test]
fn going_back_repeats_no_output_and_asks_for_no_input() {
    let mut notebook = Notebook::mini(&["var n = 0;"]);
    notebook.host.input = ["5\n"].into();
    let cell = "n = read;\nprint(n); show(); // stop\nn++;\nn++; // stop\nprint(n);";
    let moves = [Continue, StepBack, ReverseContinue, ReverseContinue, StepBack];
    let expected = [
        "Breakpoint top level:2 5",
        "Breakpoint top level:4 6",
        "Step top level:3 5",
        "Breakpoint top level:2 5",
        "Start top level:1 0",
        "Start top level:1 0",
        "Breakpoint top level:2 5",
        "Breakpoint top level:4 6",
    ];
    assert_eq!(stops(&mut notebook, cell, "n", &moves), expected);
    assert_eq!((notebook.host.output.as_str(), notebook.host.shown.len()), ("5\n7\n", 1));
}

#[test]
fn a_fault_stops_with_its_frames_and_can_be_backed_out_of() {
    let mut notebook = Notebook::mini(&["function f(n) {\n  n--;\n  return 1 / n;\n}"]);
    let expected = [
        "DivideByZero f(1):3 0",
        "Step f(1):3 0",
        "Step f(1):2 1",
        "Step top level:1 -",
        "DivideByZero f(1):3 0",
    ];
    assert_eq!(stops(&mut notebook, "f(1)", "n", &[StepBack; 3]), expected);
}

#[test]
fn a_pause_stops_at_a_statement_and_evaluating_there_changes_nothing() {
    let mut notebook = Notebook::mini(&[]);
    let seen = stops(&mut notebook, "var n = 1;\nn++; // pause", "n := 50", &[]);
    assert_eq!(seen, ["Pause top level:2 50"]);
    assert_eq!(notebook.value("n"), "2");
}

#[test]
fn an_expression_can_call_functions_from_a_stop_in_every_layout() {
    let definitions =
        "int twice(int *p) { return 2 * *p; }\nint f(int n) {\n  return n; // stop\n}";
    for layout in Layout::ALL {
        let mut notebook = Notebook::new(Language::C, layout).after(&[definitions]);
        assert_eq!(stops(&mut notebook, "f(4)", "twice(&n) + n", &[]), ["Breakpoint f(4):3 12"]);
    }
}

#[test]
fn a_captured_variable_can_be_evaluated() {
    let cell = "let k = 2 in let f = proc (m)\n  k * m // stop\nin f 5";
    assert_eq!(stops(&mut Notebook::mini(&[]), cell, "k + m", &[]), ["Breakpoint f(5):2 7"]);
}

#[test]
fn a_breakpoint_is_hit_in_code_that_has_got_hot() {
    let function =
        "function check(n) {\n  if (n % 4000 == 3999)\n    return 1; // stop\n  return 0;\n}";
    let cell = "var hits = 0; for (var i = 0; i < 12000; i++) hits += check(i);";
    let seen = stops(&mut Notebook::mini(&[function]), cell, "hits", &[]);
    let expected =
        ["Breakpoint check(3999):3 0", "Breakpoint check(7999):3 1", "Breakpoint check(11999):3 2"];
    assert_eq!(seen, expected);
}
