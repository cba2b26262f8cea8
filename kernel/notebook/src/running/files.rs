//! Source files, whether run as a program or brought into a cell by `%load`.

use stackbook_session::{DecodedSource, Failure, Stage};
use stackbook_source::{Language, Span, limit_exceeded, usage_error};

use super::{Context, Outcome, Runner};
use crate::command;
use crate::syntax::cell::CommandLine;
use crate::syntax::{Piece, file};
use crate::{SourceFile, limits};

impl Runner<'_> {
    /// Gives the exit status.
    pub async fn program(&mut self, source: SourceFile<'_>, language: Language) -> Outcome<i32> {
        self.stops_at_exit = true;
        self.arguments = [&[source.path.to_owned()], source.arguments].concat();
        let span = self.session.add_source(source.path, source.text);
        let file = file::split(Piece { text: source.text, span }, language);
        let context = Context::outermost(file.language);
        if file.language == Language::C && !file.has_markers {
            self.outlet.host.begin_cell(source.text);
            self.code(span, &[], true, context).await.map_err(explain_command_in_plain_c)?;
            self.draw_automatically().await;
            return Ok(self.exit.unwrap_or(self.status));
        }
        for cell in &file.cells {
            let text = cell.piece.trim_blank_lines().text;
            if cell.is_prose {
                self.outlet.host.prose(&file::uncommented(text));
            } else {
                self.outlet.host.begin_cell(text);
                self.session.begin_cell();
                self.cell(cell.piece, file.hides_commands, context).await?;
            }
            if self.has_stopped() {
                break;
            }
        }
        Ok(self.exit.unwrap_or(self.status))
    }

    pub(super) async fn load(&mut self, path: &str, line: Span, outer: Context) -> Outcome {
        if outer.depth == limits::LOAD_DEPTH {
            let message = format!("Files load one another more than {} deep.", limits::LOAD_DEPTH);
            let error = limit_exceeded(message, line);
            return Err(self.reject(error.help("Does a file load itself?")));
        }
        let bytes = self.read_file(path, line).await?;
        let source = DecodedSource::new(path, &bytes, self.session.limits().source_bytes);
        let text =
            source.map_err(|why| self.reject(usage_error(why, line)))?.tell(self.outlet.host);
        let span = self.session.add_source(path, text.as_str());
        let language = file::language_of(path).unwrap_or(outer.language);
        let mut file = file::split(Piece { text: &text, span }, language);
        if file.has_markers && outer.is_trial {
            let message = "`%%try` puts back one cell, and this file holds cells of its own.";
            let help = "Load it without `%%try`, and go back with `%undo`.";
            return Err(self.reject(usage_error(message, line).help(help)));
        }
        file.cells.retain(|cell| !cell.is_prose);
        for (index, cell) in file.cells.iter().enumerate() {
            if self.has_stopped() {
                break;
            }
            if file.has_markers {
                self.session.begin_inner_cell();
            }
            let context = Context {
                language: file.language,
                gives_value: outer.gives_value && index + 1 == file.cells.len(),
                depth: outer.depth + 1,
                ..outer
            };
            Box::pin(self.cell(cell.piece, file.hides_commands, context)).await?;
        }
        if file.has_markers && !outer.gives_value {
            // More code follows, and must not take the file's last cell back if it is rejected.
            self.session.begin_inner_cell();
        }
        Ok(())
    }
}

fn explain_command_in_plain_c(mut failure: Failure) -> Failure {
    let line = failure.report.excerpts.first().and_then(|excerpt| {
        let source = &excerpt.highlight.source;
        let text = &source.text[source.line_range(excerpt.highlight.line())];
        command::find(CommandLine::find(Piece::loose(text), false)?.name.text)
    });
    if let (Some(command), Stage::Rejected) = (line, failure.stage) {
        failure.report.help = vec![format!(
            "`{}` works only in a file of cells. Start the file with the line `// %%`.",
            command.name
        )];
    }
    failure
}
