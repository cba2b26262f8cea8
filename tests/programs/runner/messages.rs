//! Every sentence that the machine says, whole. Each line of a file in `tests/programs/messages`
//! is a program for a fresh session, and the file's snapshot holds what it is told.
//!
//! A line may start with `[WORD]`: a layout, `unchecked`, `small` for a heap and a stack of 1 MiB,
//! or else its one line of input.

use std::fmt::Write;
use std::path::Path;

use stackbook_ir::Layout;
use stackbook_snapshot::Report;
use stackbook_source::Language;

use crate::files::files_under;
use crate::harness::{Harness, Setup};

#[test]
fn messages() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("messages");
    for path in files_under(&folder) {
        let language = match path.extension().and_then(|extension| extension.to_str()) {
            Some("c-lines") => Language::C,
            Some("mini-lines") => Language::Mini,
            _ => continue,
        };
        let file = std::fs::read_to_string(&path).expect("a test program is UTF-8");
        let told: String = file.lines().map(|line| told(language, line)).collect();
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        insta::with_settings!(
            { snapshot_path => &folder, prepend_module_to_snapshot => false, omit_expression => true },
            { insta::assert_snapshot!(name, told) }
        );
    }
}

fn told(language: Language, line: &str) -> String {
    let tagged = line.strip_prefix('[').and_then(|rest| rest.split_once("] "));
    let (tag, text) = tagged.unwrap_or(("", line));
    let mut setup = Setup::DEFAULT;
    setup.layout = Layout::named(tag).unwrap_or(setup.layout);
    let mut harness = Harness::new(language, setup);
    harness.change_settings(|settings| {
        if tag == "small" {
            (settings.heap_limit, settings.stack_limit) = (1 << 20, 1 << 20);
        }
    });
    harness.unchecked = tag == "unchecked";
    let outcome = harness.run_with(text, false, &[tag]);
    let failure = outcome.result.as_ref().err().map(|failure| &*failure.report);
    assert!(failure.is_some() || !outcome.warnings.is_empty(), "nothing is said of {line}");
    let warnings = outcome.warnings.iter().map(|warning| whole("warning", warning));
    let reports: String = warnings.chain(failure.map(|it| whole("error", it))).collect();
    format!("{line}\n{reports}\n")
}

fn whole(severity: &str, report: &Report) -> String {
    let mut text = format!("  {severity} {}: {}\n", report.name, report.message);
    for excerpt in &report.excerpts {
        let source = &excerpt.highlight.source.text[excerpt.highlight.range.clone()];
        let place = format!("at `{source}` {}", excerpt.label);
        let _ = writeln!(text, "    {}", place.trim_end());
    }
    for help in &report.help {
        let _ = writeln!(text, "    help: {help}");
    }
    text
}
