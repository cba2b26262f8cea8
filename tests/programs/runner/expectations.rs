//! Reads the comments of a test file, and compares them with what its cells did.
//!
//! A line that starts with `// %%` starts a cell. The cells of a file share one session.
//!
//! | Comment | Meaning |
//! |---|---|
//! | `// expect: TEXT` | The next line printed. Nothing else may be printed. |
//! | `// value: TEXT`, `// no value` | The cell's value. |
//! | `// error: Kind`, `// error: Kind: words` | The cell fails so, and its report has those words. After code, the report must point at that line. |
//! | `// warning: words` | Some warning has those words. Every warning needs such a comment. |
//! | `// remark: TEXT`, `// no remark` | The line on what was compiled again. |
//! | `// exit: N` | The exit status. |
//! | `// input: LINE` | The next line of input. |
//! | `// reset` | The cell starts a fresh session. |
//! | `// layout: NAME …` | The file runs under only these layouts. |

use stackbook_snapshot::Report;

use crate::harness::Outcome;

const CELL_MARKER: &str = "// %%";
const DIRECTIVES: [&str; 11] = [
    "expect:",
    "value:",
    "no value",
    "error:",
    "warning:",
    "remark:",
    "no remark",
    "exit:",
    "input:",
    "reset",
    "layout:",
];

pub struct Cell<'a> {
    pub text: &'a str,
    /// In its file, counting from 1.
    pub first_line: usize,
    comments: Vec<Comment<'a>>,
}

struct Comment<'a> {
    directive: &'static str,
    argument: &'a str,
    /// Its line in the cell, if it follows code.
    code_line: Option<u32>,
}

pub fn has_cells(file: &str) -> bool {
    file.lines().any(|line| line.starts_with(CELL_MARKER))
}

pub fn cells(file: &str) -> Vec<Cell<'_>> {
    let markers = file.match_indices(CELL_MARKER).map(|(at, _)| at);
    let ends = markers.filter(|&at| file[..at].ends_with('\n')).chain([file.len()]);
    let (mut start, mut first_line) = (0, 1);
    ends.map(|end| {
        let text = &file[start..end];
        let comments = text.lines().zip(1..).filter_map(|(line, number)| comment(line, number));
        let cell = Cell { text, first_line, comments: comments.collect() };
        (start, first_line) = (end, first_line + text.lines().count());
        cell
    })
    .collect()
}

fn comment(line: &str, number: u32) -> Option<Comment<'_>> {
    line.match_indices("// ").find_map(|(at, opener)| {
        let text = line[at + opener.len()..].trim_end();
        let fits = |name: &&str| text == *name || (name.ends_with(':') && text.starts_with(name));
        let directive = DIRECTIVES.into_iter().find(fits)?;
        let argument = &text[directive.len()..];
        Some(Comment {
            directive,
            argument: argument.strip_prefix(' ').unwrap_or(argument),
            code_line: (!line[..at].trim().is_empty()).then_some(number),
        })
    })
}

impl<'a> Cell<'a> {
    /// What follows each comment with this directive.
    pub fn arguments(&self, directive: &str) -> Vec<&'a str> {
        self.comments.iter().filter(|it| it.directive == directive).map(|it| it.argument).collect()
    }

    /// One sentence for each way in which the outcome is not what the comments say.
    pub fn differences(&self, outcome: &Outcome) -> Vec<String> {
        let mut differences = Vec::new();
        let printed: Vec<_> = outcome.printed.lines().map(str::trim_end).collect();
        if printed != self.arguments("expect:") {
            differences.push(format!("printed {printed:?}, not {:?}", self.arguments("expect:")));
        }
        if let (Err(failure), []) = (&outcome.result, &self.arguments("error:")[..]) {
            differences.push(format!("failed with {}", words(&failure.report)));
            return differences;
        }
        differences.extend(self.comments.iter().filter_map(|comment| comment.difference(outcome)));
        let expected = self.arguments("warning:");
        let mut warnings: Vec<_> = outcome.warnings.iter().map(words).collect();
        warnings.retain(|warning| !expected.iter().any(|words| warning.contains(words)));
        differences.extend(warnings.iter().map(|warning| format!("warned {warning}")));
        differences
    }
}

impl Comment<'_> {
    fn difference(&self, outcome: &Outcome) -> Option<String> {
        let finished = outcome.result.as_ref().ok();
        let value = finished.and_then(|finished| finished.value.as_deref());
        let (holds, found) = match self.directive {
            "value:" => (value == Some(self.argument), format!("{value:?}")),
            "no value" => (value.is_none(), format!("{value:?}")),
            "remark:" | "no remark" => {
                let remark = outcome.remark.as_deref().unwrap_or_default();
                (remark == self.argument, format!("{remark:?}"))
            }
            "exit:" => {
                let status = finished.and_then(|finished| finished.exit);
                (status.is_some_and(|it| it.to_string() == self.argument), format!("{status:?}"))
            }
            "warning:" => {
                let warnings: Vec<_> = outcome.warnings.iter().map(words).collect();
                (warnings.iter().any(|it| it.contains(self.argument)), format!("{warnings:?}"))
            }
            "error:" => match &outcome.result {
                Ok(_) => (false, format!("success, with the value {value:?}")),
                Err(failure) => self.compare_error(&failure.report),
            },
            _ => return None,
        };
        (!holds).then(|| format!("expected `{} {}`, found {found}", self.directive, self.argument))
    }

    fn compare_error(&self, report: &Report) -> (bool, String) {
        let (kind, wanted) = self.argument.split_once(": ").unwrap_or((self.argument, ""));
        let line = report.excerpts.first().map(|excerpt| excerpt.highlight.line());
        let is_in_place = self.code_line.is_none() || self.code_line == line;
        let holds = report.name == kind && words(report).contains(wanted) && is_in_place;
        (holds, format!("{} (line {line:?} of its cell)", words(report)))
    }
}

fn words(report: &Report) -> String {
    let labels = report.excerpts.iter().map(|excerpt| &excerpt.label);
    let parts = [&report.name, &report.message].into_iter().chain(labels).chain(&report.help);
    parts.map(String::as_str).collect::<Vec<_>>().join(" | ")
}

#[test]
fn every_kind_of_wrong_expectation_is_noticed() {
    use stackbook_source::Language;

    use crate::harness::{Harness, Setup};

    let assert_noticed = |language, wrong| {
        let outcome = Harness::new(language, Setup::DEFAULT).run(wrong);
        assert_eq!(cells(wrong)[0].differences(&outcome).len(), 1, "{wrong}");
    };
    for wrong in [
        "print(1)",
        "1 // expect: 1",
        "1 // value: 2",
        "1 // no value",
        "1 // exit: 0",
        "1 // remark: anything",
        "1 // warning: anything",
        "1 / 0",
        "1 // error: DivideByZero",
        "1 / 0 // error: Overflow",
        "1 / 0 // error: DivideByZero: other words",
        "1 / 0;\n2 // error: DivideByZero",
    ] {
        assert_noticed(Language::Mini, wrong);
    }
    assert_noticed(Language::C, "malloc(1);");
    assert_noticed(Language::C, "int n = INT_MAX; n++; malloc(1); // warning: Leak");
}
