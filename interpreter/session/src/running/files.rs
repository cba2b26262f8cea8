//! What a run is told of the files in memory, and what it says of them afterwards.

use stackbook_ir::Program;
use stackbook_machine::{Files, LeftOpen};
use stackbook_snapshot::{Excerpt, Highlight, Report, Severity};
use stackbook_source::{counted, listed, quoted};

use crate::{Host, Limits, Medium, Session};

/// The most files that one line or report names.
const MOST_NAMED: usize = 4;

impl Session {
    /// The text of a file for `%load`. One in memory comes before the host's.
    pub fn read_source(&self, path: &str, host: &mut dyn Host) -> Result<String, String> {
        match self.machine().files().find_made(path) {
            Some(bytes) => as_source(path, bytes),
            None => host.read_file(path),
        }
    }
}

/// As [`Session::read_source`], for `#include`. That looks beside the including file, whereas a
/// file of cells makes its `%%file`s in the working directory, so those are tried last.
pub(super) fn read_included(
    path: &str,
    files: &Files,
    host: &mut dyn Host,
) -> Result<String, String> {
    let made = |name: &str| files.find_made(name).map(|bytes| as_source(name, bytes));
    made(path).unwrap_or_else(|| {
        host.read_file(path).or_else(|reason| {
            let mut endings = path.match_indices('/').map(|(at, _)| &path[at + 1..]);
            endings.find_map(made).unwrap_or(Err(reason))
        })
    })
}

fn as_source(name: &str, bytes: &[u8]) -> Result<String, String> {
    let largest = Limits::default().source_bytes;
    let text = std::str::from_utf8(bytes).ok().filter(|text| text.len() <= largest);
    text.map(str::to_owned).ok_or_else(|| {
        format!("{} is not UTF-8 text of at most {} MiB.", quoted(name), largest >> 20)
    })
}

/// One line on the files that a run wrote or removed, none of which has reached the disk.
pub(super) fn remark(now: &Files, before: &Files, host: &dyn Host) -> Option<String> {
    let changed = now.changed_since(before);
    if changed.is_empty() || host.saves_files() {
        return None;
    }
    let clause = |verb: &str, exists: bool| {
        let names: Vec<_> = changed.iter().filter(|it| it.1 == exists).map(|it| it.0).collect();
        (!names.is_empty()).then(|| format!("{verb} {}", first_few(&names)))
    };
    let clauses: Vec<_> =
        [clause("wrote", true), clause("removed", false)].into_iter().flatten().collect();
    let advice = match host.medium() {
        _ if changed.iter().all(|it| !it.1) => "",
        Medium::Notebook => " `%files` shows what is there.",
        Medium::Terminal | Medium::Page => " `--save-files DIR` keeps what it writes.",
    };
    Some(format!("The program {} in memory, not on the disk.{advice}", clauses.join(", and ")))
}

pub(super) fn report_left_open(streams: &[LeftOpen], program: &Program) -> Option<Report> {
    let mut names: Vec<_> = streams.iter().map(|it| &*it.name).collect();
    names.dedup();
    let message = match streams {
        [] => return None,
        [only] => format!("{} was opened and never closed.", quoted(&only.name)),
        _ => format!(
            "{} were opened and never closed: {}.",
            counted(streams.len() as u64, "stream"),
            first_few(&names)
        ),
    };
    let mut sites: Vec<_> = streams.iter().map(|it| program.origin(it.opened_at).span).collect();
    sites.dedup();
    let excerpts = sites.into_iter().take(MOST_NAMED).map(|span| Excerpt {
        highlight: Highlight::new(&program.sources, span),
        label: "opened here".into(),
    });
    Some(Report {
        severity: Severity::Warning,
        name: "Leak".into(),
        message,
        excerpts: excerpts.collect(),
        help: vec!["Call `fclose` on a stream when you are done with it.".into()],
        ..Report::default()
    })
}

fn first_few(names: &[&str]) -> String {
    listed(names.iter().take(MOST_NAMED).map(|name| quoted(name)), names.len())
}
