//! What is said after a run of the files that it wrote, and of those that it left open.

use stackbook_ir::Program;
use stackbook_machine::{Files, LeftOpen};
use stackbook_snapshot::{Excerpt, Highlight, Report, Severity};
use stackbook_source::{ErrorKind, counted, listed, quoted};

use crate::leaks::Leaks;
use crate::{Host, Leak, LeakKind, Medium};

/// The most files that one line or report names.
const MOST_NAMED: usize = 4;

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

pub(super) fn report_left_open(streams: &[LeftOpen], program: &Program) -> Option<Leaks> {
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
    let sites: Vec<_> = streams.iter().map(|it| program.origin(it.opened_at).span).collect();
    let lines = sites.chunk_by(|a, b| a == b).map(|same| Leak {
        kind: LeakKind::Stream,
        blocks: same.len() as u64,
        bytes: 0,
        place: Highlight::new(&program.sources, same[0]),
    });
    let lines: Vec<_> = lines.collect();
    let excerpts = (lines.iter().take(MOST_NAMED))
        .map(|line| Excerpt { highlight: line.place.clone(), label: "opened here".into() });
    let report = Report {
        severity: Severity::Warning,
        name: ErrorKind::Leak.name().into(),
        message,
        excerpts: excerpts.collect(),
        help: vec!["Call `fclose` on a stream when you are done with it.".into()],
        ..Report::default()
    };
    Some(Leaks { report, lines })
}

fn first_few(names: &[&str]) -> String {
    listed(names.iter().take(MOST_NAMED).map(|name| quoted(name)), names.len())
}
