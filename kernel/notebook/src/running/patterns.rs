//! The files that `%load *.c` means.

use std::collections::BTreeSet;

use stackbook_source::{Span, quoted, usage_error};

use super::{Outcome, Runner};

impl Runner<'_> {
    /// A `*` in a file's name stands for any characters. Its matches come in alphabetical order.
    pub(super) async fn expand_patterns(
        &mut self,
        paths: &[String],
        line: Span,
    ) -> Outcome<Vec<String>> {
        let mut expanded = Vec::new();
        for path in paths {
            let (folder, pattern) = path.split_at(path.rfind('/').map_or(0, |at| at + 1));
            if !pattern.contains('*') {
                expanded.push(path.clone());
                continue;
            }
            let made = self.session.machine().files().made();
            let made =
                made.filter_map(|(name, _)| name.strip_prefix(folder.trim_start_matches("./")));
            let names: BTreeSet<_> = made.map(String::from).chain((self.list)(folder)).collect();
            let before = expanded.len();
            for name in names.iter().filter(|it| !it.contains('/') && matches(pattern, it)) {
                // One that cannot be read must not be named either.
                let path = format!("{folder}{name}");
                if self.session.read_file(&path, self.outlet.host).await.is_ok() {
                    expanded.push(path);
                }
            }
            if expanded.len() == before {
                let message =
                    format!("No file under the working directory matches {}.", quoted(path));
                return Err(self.reject(usage_error(message, line)));
            }
        }
        Ok(expanded)
    }
}

fn matches(pattern: &str, name: &str) -> bool {
    let mut pieces = pattern.split('*');
    let (first, last) = (pieces.next().unwrap_or_default(), pieces.next_back().unwrap_or_default());
    let middle = name.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
    middle
        .and_then(|it| pieces.try_fold(it, |rest, piece| Some(rest.split_once(piece)?.1)))
        .is_some()
}
