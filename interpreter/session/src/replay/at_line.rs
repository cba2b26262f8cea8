//! Memory as it was when a program came to a line.

use stackbook_inspect::Options;
use stackbook_ir::Program;
use stackbook_snapshot::Snapshot;
use stackbook_source::{ErrorKind, Span, counted, quoted};

use crate::{Failure, Host, Session};

impl Session {
    /// Just before a line of a source ran for the `visit`th time, counting from 1.
    pub async fn picture_at(
        &mut self,
        source: &str,
        line: u32,
        visit: u64,
        host: &mut dyn Host,
    ) -> Result<Snapshot, Failure> {
        let runs: Vec<_> = self.history.runs_by_cell().into_iter().rev().flatten().collect();
        let (mut visits, mut has_code) = (0, false);
        let found = self.travel(async |session| {
            for index in runs {
                let found = session.replay(index, host, async |replay| {
                    let arrivals = arrivals(replay.program, source, line);
                    has_code |= !arrivals.is_empty();
                    while !(replay.is_over || arrivals.is_empty()) {
                        visits += u64::from(arrivals.contains(&replay.machine.pc()));
                        if visits == visit {
                            return Ok(Some(replay.look().capture(&Options::default())));
                        }
                        replay.step().await?;
                    }
                    Ok(None)
                });
                if let Some(picture) = found.await? {
                    return Ok(Some(picture));
                }
            }
            Ok(None)
        });
        let found = found.await?;
        let place = format!("line {line} of {}", quoted(source));
        let message = match visits {
            _ if !has_code => format!("No statement starts on {place}."),
            0 => format!("The program never came to {place}."),
            _ => format!("The program came to {place} only {}.", counted(visits, "time")),
        };
        found.ok_or_else(|| Failure::refused(ErrorKind::UsageError, message))
    }
}

/// The instructions at which a line begins: those of its first statement or, if it only closes a
/// function, the start of the epilogue.
fn arrivals(program: &Program, source: &str, line: u32) -> Vec<u32> {
    let is_here = |span: Span| {
        let text = program.sources.get(span.source);
        text.name == source && text.line_of(span.start) == line
    };
    let statements = (0..program.size().code as u32)
        .filter_map(|pc| Some((pc, program.origin(pc).statement.filter(|&it| is_here(it))?.start)));
    let statements: Vec<_> = statements.collect();
    let Some(first) = statements.iter().map(|&(_, start)| start).min() else {
        let functions = program.functions().iter().filter(|it| it.is_defined() && !it.is_cell);
        return functions
            .map(|it| it.body.end)
            .filter(|&pc| is_here(program.origin(pc).span))
            .collect();
    };
    statements.into_iter().filter(|&(_, start)| start == first).map(|(pc, _)| pc).collect()
}
