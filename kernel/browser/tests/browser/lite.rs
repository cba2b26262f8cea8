use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::{Page, last, text};

fn request(code: &str) -> Value {
    json!({"type": "execute", "code": code, "count": 1, "allow_stdin": true})
}

impl Page {
    pub fn execute(&mut self, code: &str) -> Vec<Value> {
        self.send(request(code))
    }

    pub fn error(&mut self, code: &str) -> Value {
        last(&self.execute(code), "reply")["content"].clone()
    }

    /// Answers each fetch from `files`.
    fn serve(&mut self, message: Value, files: &[(&str, &str)]) -> Vec<Value> {
        let mut said = self.send(message);
        while let Some(path) = said.last().and_then(|it| it["path"].as_str()) {
            assert!(!path.contains(".."));
            let file = files.iter().find(|(name, _)| *name == path);
            let names = path.is_empty().then(|| Vec::from_iter(files.iter().map(|it| it.0)));
            let base64 = file.map(|(_, text)| BASE64_STANDARD.encode(text));
            said.extend(self.send(json!({"type": "answer", "base64": base64, "names": names})));
        }
        said
    }
}

fn value(said: &[Value]) -> String {
    let result = said.iter().find(|message| message["kind"] == "execute_result");
    text(&result.unwrap_or_else(|| panic!("{said:?}"))["content"]["data"]["text/plain"]).into()
}

#[test]
fn stop_ends_a_loop_a_sleep_or_a_prompt_and_keeps_the_variables() {
    let mut page = Page::new("c");
    page.execute("#include <stdio.h>\n#include <unistd.h>\nint n = 0;");
    for code in ["n++; for (;;);", "n++; sleep(1000);", "n++; getchar();"] {
        match code.contains("getchar") {
            true => drop(page.execute(code)),
            false => page.start(request(code)),
        }
        let said = page.send(json!({"type": "interrupt"}));
        assert_eq!(last(&said, "reply")["content"]["ename"], "Interrupted");
    }
    assert!(page.send(json!({"type": "interrupt"})).is_empty(), "a late Stop is dropped");
    assert_eq!(value(&page.execute("n")), "3");
}

#[test]
fn a_prompt_repeats_the_question_and_takes_the_end_of_input() {
    let mut page = Page::new("c");
    let said = page.execute("#include <stdio.h>\nprintf(\"Age? \"); getchar()");
    assert_eq!(last(&said, "prompt")["prompt"], "(^D ends input) Age? ");
    assert_eq!(value(&page.send(json!({"type": "answer", "value": "^D"}))), "-1");
}

#[test]
fn files_are_loaded_included_opened_and_completed() {
    let mut files = [
        ("lib/a.c", "#include \"b.h\"\nint a(void) { return B; }"),
        ("lib/b.h", "#define B 40"),
        ("data.txt", "2"),
    ];
    let code = "%load lib/a.c\n#include <stdio.h>\na() + fgetc(fopen(\"data.txt\", \"r\")) - '0'";
    let mut page = Page::new("c");
    assert_eq!(value(&page.serve(request(code), &files)), "42");
    (files[1].1, files[2].1) = ("#define B 50", "3");
    assert_eq!(value(&page.serve(request(code), &files)), "53");

    let several =
        [("x.c", "#include \"x.h\"\nint x = X;"), ("x.h", "#define X 4"), ("y.c", "int y = 5;")];
    assert_eq!(value(&page.serve(request("%load *.c\nx + y"), &several)), "9");

    let said = page.serve(json!({"type": "complete", "code": "%load da"}), &files);
    assert_eq!(last(&said, "reply")["content"]["matches"], json!(["data.txt"]));
    for (code, reason) in [("%load ../a.c", "not a file under"), ("%load b.c", "no file `b.c`")] {
        let reply = last(&page.serve(request(code), &files), "reply");
        assert!(text(&reply["content"]["evalue"]).contains(reason), "{reply}");
    }
}

#[test]
fn a_new_worker_is_brought_to_the_same_state_from_the_log() {
    let mut page = Page::new("c");
    let first = "#include <stdio.h>\n#include <time.h>\n#include \"a.h\"\n\
        long typed, n = 0, when = clock();";
    let mut said = page.serve(request(first), &[("a.h", "int a = 4;")]);
    page.execute("scanf(\"%ld\", &typed);");
    said.extend(page.send(json!({"type": "answer", "value": "17"})));
    page.start(request("for (;;) n++;"));
    said.extend(page.send(json!({"type": "interrupt"})));
    let state = "(long[]){a, typed, n, when}";
    let before = value(&page.execute(state));

    let cells = Vec::from_iter(said.iter().filter_map(|message| message.get("cell")));
    let crash = json!({"sentence": "It is full.", "isFull": true});
    let mut page = Page::new("c");
    let said = page.send(json!({"type": "restore", "cells": cells, "crash": crash}));
    let kinds = Vec::from_iter(said.iter().map(|message| text(&message["type"])));
    assert_eq!(kinds, ["log", "log", "log", "publish", "reply"]);
    assert_eq!(last(&said, "reply")["content"]["ename"], "OutOfMemory");
    assert_eq!(value(&page.execute(state)), before);
}
