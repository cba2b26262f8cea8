//! What must hold of every program, checked on seeded random ones in both languages.

use std::cell::RefCell;
use std::rc::Rc;

use fastrand::Rng;
use stackbook_ir::Layout;
use stackbook_session::{By, Debuggee, Resume, StopReason, complete};
use stackbook_snapshot::{Snapshot, Step};
use stackbook_source::{Language, Source};

use crate::debugging::Scripted;
use crate::support::{Notebook, picture};

const SEEDS: u64 = 16;

/// A first cell, and statements for later ones in which `#` stands for a digit. Each statement has
/// a line to itself, so that a breakpoint on every line stops at all of them.
const MINI: (&str, &[&str]) = (
    "var n = 1, text = \"\", list = null, row = [1, 2, 3], cell = new 0;
     function sum(k) {
       if (k == 0)
         return n;
       return k + sum(k - 1);
     }
     function adder(k) {
       return function (m) {
         return k := k + m;
       };
     }
     var add = adder(1);",
    &[
        "n = n + sum(#);",
        "n = add(#);",
        "add = adder(#);",
        "n = n + read;",
        "list = {value := #, next := list};",
        "if (list != null)\n list = list.next;",
        "row[n % 3] = [#];",
        "text = text + \"some longer text #\";",
        "free(cell);\ncell = new #;",
        "print(n, text);",
        "var fresh# = row;",
        "while (n % 4 != 0)\n n++;",
        "gc();",
        "n = 100 / (# + n % 2);",
    ],
);

const C: (&str, &[&str]) = (
    "struct link { int value; struct link *next; } *list, *spare;
     int n = 1, row[3]; char text[8];
     int sum(int k, int *total) {
       int own = k;
       if (k)
         sum(k - 1, &own);
       return *total += own;
     }",
    &[
        "sum(#, &n);",
        "scanf(\"%d\", &row[n % 3]);",
        "n += time(0) + rand() % 5;",
        "spare = malloc(sizeof *spare);\n*spare = (struct link){#, list};\nlist = spare;",
        "if (list) {\n spare = list->next;\n free(list);\n list = spare;\n}",
        "list = spare = 0;",
        "sprintf(text, \"%d\", n % 1000);",
        "printf(\"%d %s\\n\", n, text);",
        "while (n % 4)\n n++;",
        "row[# % 4] = n;",
    ],
);

fn random_cell(random: &mut Rng, language: Language) -> String {
    let statements = if language == Language::Mini { MINI.1 } else { C.1 };
    let statement = |_| {
        let statement = statements[random.usize(..statements.len())];
        statement.replace('#', &random.u8(..5).to_string()) + "\n"
    };
    (0..8).map(statement).collect()
}

/// A notebook in some state. The same seed gives the same one.
fn notebook(seed: u64) -> (Notebook, Rng) {
    let (language, first) =
        if seed.is_multiple_of(2) { (Language::Mini, MINI.0) } else { (Language::C, C.0) };
    let layout = &Layout::ALL[seed as usize / 2 % 4];
    let (mut notebook, mut random) =
        (Notebook::new(language, layout).after(&[first]), Rng::with_seed(seed));
    notebook.host.input = ["3\n"; 50].into();
    drop(notebook.run(&random_cell(&mut random, language)));
    (notebook, random)
}

/// All that a snapshot says, except what has changed since the step before.
fn unmarked(snapshot: &Snapshot) -> String {
    let text = format!("{snapshot:?}");
    text.replace("changed: true", "changed: false").replace("fresh: true", "fresh: false")
}

fn all_steps(notebook: &mut Notebook, by: By) -> Vec<Step> {
    let mut steps = Vec::new();
    loop {
        let window = steps.len() as u64 + 1..=u64::MAX;
        let stepper = complete(notebook.session.trace(by, window, &mut notebook.host))
            .expect("the run has these steps");
        steps.extend(stepper.steps);
        if steps.len() as u64 >= stepper.total {
            return steps;
        }
    }
}

#[test]
fn replaying_to_any_step_gives_the_state_that_running_straight_there_gives() {
    for seed in 0..SEEDS {
        let (mut notebook, mut random) = notebook(seed);
        let straight = Rc::new(RefCell::new(Vec::new()));
        let seen = straight.clone();
        let on_stop = move |reason: StopReason, debuggee: &Debuggee| {
            if reason == StopReason::Breakpoint {
                seen.borrow_mut().push(picture(debuggee.machine, debuggee.program));
            }
            Resume::Continue
        };
        let breakpoints = |source: &Source| (1..=source.line_count()).collect();
        notebook.host.debugger =
            Some(Box::new(Scripted { breakpoints, on_stop: Box::new(on_stop), pauses: false }));
        let cell = random_cell(&mut random, notebook.language);
        drop(notebook.run(&cell));
        let after = notebook.memory();

        let mut steps = all_steps(&mut notebook, By::Line);
        steps.pop();
        let at_statements =
            (1..).zip(&steps).filter(|(_, step)| !step.sentence.contains("` returns"));
        let numbers: Vec<u64> = at_statements.map(|(number, _)| number).collect();
        assert_eq!(numbers.len(), straight.borrow().len(), "seed {seed}:\n{cell}");
        for (number, expected) in numbers.into_iter().zip(straight.take()) {
            let alone =
                complete(notebook.session.trace(By::Line, number..=number, &mut notebook.host));
            let replayed = unmarked(&alone.unwrap().steps[0].snapshot);
            assert_eq!(replayed, unmarked(&expected), "seed {seed}, step {number}:\n{cell}");
        }
        assert_eq!(notebook.memory(), after, "seed {seed}");
    }
}

#[test]
fn a_step_is_the_same_whichever_window_it_is_in() {
    for seed in 0..SEEDS {
        let (mut notebook, mut random) = notebook(seed);
        for by in By::ALL {
            let steps = all_steps(&mut notebook, by);
            for _ in 0..5 {
                let number = random.u64(1..=steps.len() as u64);
                let alone =
                    complete(notebook.session.trace(by, number..=number, &mut notebook.host))
                        .unwrap();
                let parts = |step: &Step| {
                    (step.sentence.clone(), step.output.clone(), step.snapshot.clone())
                };
                let expected = parts(&steps[number as usize - 1]);
                assert_eq!(parts(&alone.steps[0]), expected, "seed {seed}, {by:?} {number}");
            }
        }
    }
}

#[test]
fn a_cell_followed_by_undo_changes_nothing() {
    for seed in 0..4 * SEEDS {
        let ((mut plain, _), (mut detoured, mut random)) = (notebook(seed), notebook(seed));
        // The host's clock is no part of the session, and undo does not turn it back.
        let mut cell = || random_cell(&mut random, plain.language).replace("time(0)", "7");
        let (detour, next) = (format!("n += 1000;\n{}", cell()), cell());
        drop(detoured.run(&detour));
        assert_eq!(detoured.undo(1), ["cell 3"], "seed {seed}");
        assert_eq!(detoured.memory(), plain.memory(), "seed {seed}:\n{detour}");

        // What no picture shows, such as the allocator's lists, shows in how the next cell goes.
        let go_on = |notebook: &mut Notebook| -> (String, Snapshot) {
            notebook.host.output.clear();
            notebook.session.begin_cell();
            let span = notebook.session.add_source("next", next.as_str());
            let code = stackbook_session::Code::cell(notebook.language, span);
            let kind =
                complete(notebook.session.run(code, &mut notebook.host)).map_err(|it| it.kind);
            (format!("{kind:?} {}", notebook.host.output), notebook.memory())
        };
        assert_eq!(go_on(&mut detoured), go_on(&mut plain), "seed {seed}:\n{detour}\n{next}");
    }
}
