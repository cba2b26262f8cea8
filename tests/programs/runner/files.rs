//! Runs each file under `tests/programs` in every setup. To run only some, set `PROGRAMS` to a
//! part of their path.

use std::fs;
use std::path::{Path, PathBuf};

use stackbook_ir::{Collector, Layout};
use stackbook_source::Language;

use crate::expectations::{Cell, cells, has_cells};
use crate::harness::{Harness, Outcome, Setup, on_large_stack};

#[test]
fn mini_programs() {
    on_large_stack(|| check_all(Language::Mini, "mini"));
}

#[test]
fn c_programs() {
    on_large_stack(|| check_all(Language::C, "c"));
}

/// `name` is both the language's folder and its files' extension.
fn check_all(language: Language, name: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(name);
    let mut paths = files_under(&folder);
    paths.retain(|path| path.extension().is_some_and(|extension| extension == name));
    assert!(!paths.is_empty(), "{} holds no programs", folder.display());
    paths.sort();

    let wanted = std::env::var("PROGRAMS").unwrap_or_default();
    let mut failures = Vec::new();
    for path in paths.iter().filter(|path| path.to_string_lossy().contains(&wanted)) {
        let file = fs::read_to_string(path).expect("a test program is UTF-8");
        let shown = path.strip_prefix(&folder).unwrap_or(path).display();
        failures.extend(check_file(language, &file).iter().map(|it| format!("{shown}:{it}")));
    }
    assert!(failures.is_empty(), "{} failures:\n{}", failures.len(), failures.join("\n"));
}

pub fn files_under(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flatten().flat_map(|entry| files_under(&entry.path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

/// The failures under the first setup that has any.
fn check_file(language: Language, file: &str) -> Vec<String> {
    let cells = cells(file);
    let named = cells.iter().flat_map(|cell| cell.arguments("layout:"));
    let layouts: Vec<_> = named
        .flat_map(str::split_whitespace)
        .map(|name| Layout::named(name).unwrap_or_else(|| panic!("there is no layout `{name}`")))
        .collect();
    let setups = Setup::all().filter(|setup| match &layouts[..] {
        [] => setup.layout.has_stack(),
        layouts => layouts.contains(&setup.layout),
    });
    let setups =
        setups.filter(|it| language == Language::Mini || it.collector == Collector::default());
    let mut earlier: Vec<(Setup, Vec<Outcome>)> = Vec::new();
    for setup in setups {
        let outcomes = run_cells(language, &cells, !has_cells(file), setup);
        let twin = earlier.iter().find(|(other, _)| other.counts_like(setup));
        let mut failures = Vec::new();
        for (index, (cell, outcome)) in cells.iter().zip(&outcomes).enumerate() {
            let twin = twin.map(|(_, outcomes)| &outcomes[index]);
            let miscount = twin.and_then(|twin| match twin.ticks {
                ticks if ticks != outcome.ticks => {
                    Some(format!("took {} ticks, but {ticks} on the other path", outcome.ticks))
                }
                _ => (twin.memory != outcome.memory)
                    .then(|| "left other bytes than the other path".into()),
            });
            for difference in cell.differences(outcome).into_iter().chain(miscount) {
                failures.push(format!("{}: {difference} [{setup}]", cell.first_line));
            }
        }
        if !failures.is_empty() {
            return failures;
        }
        earlier.push((setup, outcomes));
    }
    Vec::new()
}

fn run_cells(language: Language, cells: &[Cell], is_file: bool, setup: Setup) -> Vec<Outcome> {
    let mut harness = Harness::new(language, setup);
    let run = |cell: &Cell| {
        if !cell.arguments("reset").is_empty() {
            harness = Harness::new(language, setup);
        }
        harness.run_with(cell.text, is_file, &cell.arguments("input:"))
    };
    cells.iter().map(run).collect()
}
