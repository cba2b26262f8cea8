//! The manual lists every function that the library has.

use stackbook_c_headers::{Kind, entries};

const MANUAL: &str = include_str!("../../../../docs/c-library.md");

#[test]
fn every_function_is_in_the_manual() {
    let is_listed = |name: &str| MANUAL.contains(&format!("`{name}`"));
    for entry in entries().filter(|entry| matches!(entry.kind, Kind::Native | Kind::Defined)) {
        let without_list =
            entry.original.strip_prefix('v').filter(|_| entry.text.contains("va_list"));
        assert!(is_listed(without_list.unwrap_or(entry.original)), "{}", entry.name);
    }
}
