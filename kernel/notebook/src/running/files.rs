//! Source files, whether run as a program or brought into a cell by `%load`.

use std::collections::HashSet;

use stackbook_session::{DecodedSource, Failure, Stage};
use stackbook_source::{
    FileKind, Language, Span, is_translation_unit, limit_exceeded, usage_error,
};

use super::{Context, Outcome, Runner};
use crate::command;
use crate::syntax::cell::CommandLine;
use crate::syntax::{Piece, file};
use crate::{Build, SourceFile, limits};

impl Runner<'_> {
    /// Gives the exit status.
    pub async fn program(&mut self, source: SourceFile<'_>, language: Language) -> Outcome<i32> {
        self.begin_program(source);
        let other_files = source.build.other_files;
        let span = self.session.add_source(source.path, source.text);
        let file = file::split(Piece { text: source.text, span }, language);
        let context = Context::outermost(file.language);
        if file.language == Language::C && !(file.has_markers && other_files.is_empty()) {
            self.outlet.host.begin_cell(source.text);
            let mut others = Vec::new();
            for (path, text) in other_files {
                self.outlet.host.begin_cell(text);
                others.push(self.session.add_source(*path, text));
            }
            self.code(span, &others, true, context).await.map_err(explain_command_in_plain_c)?;
            self.draw_automatically().await;
            return Ok(self.exit.unwrap_or(self.status));
        }
        for cell in file.cells.iter().filter(|cell| !cell.is_prose) {
            if self.skips(cell.piece.span)? {
                continue;
            }
            self.outlet.host.begin_cell(cell.piece.text);
            self.session.begin_cell();
            self.cell(cell.piece, file.hides_commands, context).await?;
        }
        Ok(self.exit.unwrap_or(self.status))
    }

    pub(super) fn begin_program(&mut self, source: SourceFile<'_>) {
        self.stops_at_exit = true;
        self.arguments = [&[source.path.to_owned()], source.arguments].concat();
        let Build { other_files, include_folders, definitions } = source.build;
        self.session.configure_preprocessor(include_folders, definitions);
        self.program_files = vec![source.path.to_owned()];
        self.program_files.extend(other_files.iter().map(|(path, _)| path.to_string()));
    }

    /// Of several, the C files are linked, and come after the others.
    pub(super) async fn load(&mut self, paths: &[String], line: Span, outer: Context) -> Outcome {
        if outer.depth == limits::LOAD_DEPTH {
            let message = format!("Files load one another more than {} deep.", limits::LOAD_DEPTH);
            let error = limit_exceeded(message, line);
            return Err(self.reject(error.help("Does a file load itself?")));
        }
        let paths = self.expand_patterns(paths, line).await?;
        let (units, others): (Vec<_>, Vec<_>) =
            paths.iter().partition(|path| paths.len() > 1 && is_translation_unit(path));
        for (index, path) in others.iter().enumerate() {
            let gives_value = outer.gives_value && index + 1 == paths.len();
            self.load_cells(path, line, Context { gives_value, ..outer }).await?;
        }
        let mut spans = Vec::new();
        let mut seen = HashSet::new();
        for path in units.into_iter().filter(|&path| seen.insert(path)) {
            let (text, span) = self.read_source(path, line).await?;
            spans.push((stackbook_c::definition_in(&text, "main").is_some(), span));
        }
        // `main` runs where it is defined, and needs all the rest by then.
        spans.sort_by_key(|&(has_main, _)| has_main);
        let spans: Vec<_> = spans.into_iter().map(|(_, span)| span).collect();
        let context = Context { language: Language::C, gives_value: false, ..outer };
        for (index, &span) in spans.iter().enumerate() {
            let later = if index == 0 { &spans[1..] } else { &[] };
            self.code(span, later, false, context).await?;
        }
        Ok(())
    }

    async fn read_source(&mut self, path: &str, line: Span) -> Outcome<(String, Span)> {
        let bytes = self.read_file(path, line).await?;
        let source = DecodedSource::new(path, &bytes, self.session.limits().source_bytes);
        let text =
            source.map_err(|why| self.reject(usage_error(why, line)))?.tell(self.outlet.host);
        self.session.admit_source(text.len()).map_err(|why| self.reject(why.at(line)))?;
        let span = self.session.add_source(path, text.as_str());
        Ok((text, span))
    }

    async fn load_cells(&mut self, path: &str, line: Span, outer: Context) -> Outcome {
        let (text, span) = self.read_source(path, line).await?;
        let language = FileKind::of(path).map_or(outer.language, FileKind::language);
        let mut file = file::split(Piece { text: &text, span }, language);
        if file.has_markers && outer.is_trial {
            let message = "`%%try` puts back one cell, and this file holds cells of its own.";
            let help = "Load it without `%%try`, and go back with `%undo`.";
            return Err(self.reject(usage_error(message, line).help(help)));
        }
        file.cells.retain(|cell| !cell.is_prose);
        for (index, cell) in file.cells.iter().enumerate() {
            if self.skips(cell.piece.span)? {
                continue;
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
