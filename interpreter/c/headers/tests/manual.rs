//! The manual lists every function that the library has.

use stackbook_c_headers::{Kind, entries};

const MANUAL: &str = include_str!("../../../../docs/c-library.md");

#[test]
fn every_function_is_in_the_manual() {
    let is_listed = |name: &str| MANUAL.contains(&format!("`{name}`"));
    for entry in entries().filter(|entry| matches!(entry.kind, Kind::Native | Kind::Defined)) {
        let plain_form = entry.name.strip_suffix(['f', 'l']).filter(|_| entry.header == "math.h");
        assert!(is_listed(entry.name) || plain_form.is_some_and(is_listed), "{}", entry.name);
    }
}
