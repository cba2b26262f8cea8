//! A panic during a cell becomes a report, and the machine goes back to before that cell.
//!
//! The product has no way to ask for a panic, so the host here has the bug: it panics when it
//! is called for the nth time, which reaches every stage of a cell in turn.

use std::task::Poll;
use std::time::Duration;

use stackbook_notebook::{
    Bundle, Cell, ErrorOutput, Host, Input, Language, Limits, Notebook, Stream, complete,
};

#[derive(Default)]
struct Fragile {
    calls_left: Option<usize>,
    shown: Vec<Bundle>,
}

impl Fragile {
    fn count_call(&mut self) {
        assert_ne!(self.calls_left, Some(0), "the host broke");
        self.calls_left = self.calls_left.map(|left| left - 1);
    }
}

impl Host for Fragile {
    fn write(&mut self, _: Stream, _: &[u8]) {
        self.count_call();
    }

    fn display(&mut self, bundle: Bundle) {
        self.count_call();
        self.shown.push(bundle);
    }

    fn result(&mut self, bundle: Bundle) {
        self.display(bundle);
    }

    fn read_input(&mut self) -> Poll<Input> {
        self.count_call();
        Input::Bytes(b"7\n".to_vec()).into()
    }

    fn interrupted(&mut self) -> bool {
        self.count_call();
        false
    }

    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn fetch_file(&mut self, path: &str) -> Poll<stackbook_notebook::HostFile> {
        self.count_call();
        let text = match path {
            "cells.mini" => {
                "// %%\nbox[0] := 8;\n// %%\n%undo 2\n// %%\n%redo\nvar box = 3; print(1);\n// %%\nprint(2);"
            }
            _ => "#define LOADED 1\n",
        };
        Poll::Ready(stackbook_notebook::HostFile::File(Vec::from(text).into()))
    }
}

fn run(
    notebook: &mut Notebook,
    code: &str,
    calls: Option<usize>,
) -> Result<Vec<Bundle>, ErrorOutput> {
    let mut host = Fragile { calls_left: calls, ..Fragile::default() };
    complete(notebook.execute(Cell { code, count: Some(1), silent: false }, &mut host))?;
    Ok(host.shown)
}

#[test]
fn a_panic_at_any_point_of_a_cell_leaves_no_trace() {
    let cells = [
        "function get() { return 0; }\nvar extra = new read; print(1); free(box); show(); get()",
        "%%trace\nbox[0] := 5;\n%formats json\n%limits stack 512\nget();\n%calls\n%why box[0]\n%gc",
        "%%unchecked\nfree(box);\n%layout x86\nprint(1)\n%reset\nvar box = 1;",
        "print(0)\n%undo\nvar box = 2; function get() { print(3); }\nget()\n%undo\nprint(4)",
        "%%c\n#include \"a.h\"\nint *p = malloc(4); p = NULL; puts(\"\");\n%load b.h",
        "box[0] := 2;\n%load cells.mini\nprint(box);",
        "%undo\n%redo\nbox[0] := 2; print(1);\n%undo\n%redo\nprint(2);",
    ];
    let look = "%memory\n%limits\nget()";
    for code in cells {
        let mut notebook = Notebook::new(Language::Mini, Limits::default());
        let setup = "%formats text\nvar box = [1]; function get() { return box[0]; }";
        run(&mut notebook, setup, None).unwrap();
        let before = run(&mut notebook, look, None).unwrap();
        let mut calls = 0;
        while let Err(failure) = run(&mut notebook, code, Some(calls)) {
            assert_eq!(failure.name, "InternalError", "{failure:?}");
            assert!(failure.message.contains("the host broke"), "{failure:?}");
            assert_eq!(run(&mut notebook, look, None).unwrap(), before, "call {calls} of {code}");
            calls += 1;
        }
        assert!(calls >= 4, "{code}");
    }
}
