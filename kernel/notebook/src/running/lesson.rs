//! A lesson's cells, run as a notebook's are, so that reports and steppers name them by number.

use stackbook_source::ErrorKind;

use super::{Context, Outcome, Runner};
use crate::{CellKind, Lesson, SourceFile};

impl Runner<'_> {
    /// Gives the exit status, which is 0 for a saved notebook.
    pub async fn lesson(
        &mut self,
        source: SourceFile<'_>,
        lesson: &Lesson,
        omits_solutions: bool,
    ) -> Outcome<i32> {
        self.begin_program(source);
        self.stops_at_exit = !lesson.is_notebook;
        let context = Context::outermost(lesson.language);
        let cells = lesson.cells.iter().filter(|cell| cell.kind == CellKind::Code);
        for (cell, number) in cells.zip(1..) {
            let text = cell.text.as_str();
            self.session.withhold_sources(omits_solutions && cell.is_solution());
            if self.has_stopped() {
                let skipped = self.session.add_source(format!("cell {number}"), text);
                self.skips(skipped)?;
                continue;
            }
            self.outlet.host.begin_cell(text);
            self.session.begin_cell();
            match self
                .named_cell(format!("cell {number}"), text, lesson.hides_commands, context)
                .await
            {
                Err(failure) if cell.may_fail() && failure.kind != ErrorKind::Interrupted => {
                    self.outlet.expected(&failure.report);
                }
                outcome => outcome?,
            }
        }
        Ok(if lesson.is_notebook { 0 } else { self.exit.unwrap_or(self.status) })
    }
}
