//! The files that commands make and read: `%%file`, `%files` and `%stdin`.

use stackbook_machine::{ALL_FILE_BYTES, Contents, FILE_BYTES, FileError, MOST_FILES};
use stackbook_pictures::Figure;
use stackbook_session::StoredInput;
use stackbook_source::{Span, limit_exceeded, nearest_name, quoted, usage_error, with_commas};

use super::{Outcome, Runner};
use crate::command::InputPart;
use crate::{limits, views};

impl Runner<'_> {
    /// Its last line gets a line break, and blank lines after that are the cell's, not the file's.
    pub(super) fn make_file(&mut self, name: &str, contents: Span, line: Span) -> Outcome {
        let text = self.session.program().sources.text(contents).trim_end_matches(['\r', '\n']);
        let bytes = if text.is_empty() { Vec::new() } else { format!("{text}\n").into() };
        let Err(error) = self.session.change(|machine, _| machine.put_file(name, bytes)) else {
            return Ok(());
        };
        let refused =
            |why| usage_error(format!("{} cannot be made, since {why}.", quoted(name)), line);
        Err(self.reject(match error {
            FileError::Outside => refused("it lies outside the working directory"),
            FileError::NoMemory => refused("this kernel may use no more memory"),
            FileError::IsFolder => refused("it is a folder"),
            FileError::IsNotFolder => refused("a file has the name of its folder"),
            FileError::Missing | FileError::NameTooLong => refused("no file can have that name"),
            _ => {
                let (most, bytes) = (with_commas(MOST_FILES as u64), limits::bytes(ALL_FILE_BYTES));
                limit_exceeded(
                    format!("Memory holds at most {most} files, of {bytes} in all."),
                    line,
                )
            }
        }))
    }

    pub(super) async fn show_files(&mut self, name: Option<&str>, line: Span) -> Outcome {
        let page = match name {
            Some(name) => views::file(name, &self.read_file(name, line).await?),
            None => views::files(self.session.machine().files()),
        };
        self.outlet.draw(Figure::Document(&page));
        Ok(())
    }

    /// `line` is the command that names it.
    pub(super) async fn read_file(&mut self, path: &str, line: Span) -> Outcome<Contents> {
        self.session.read_file(path, self.outlet.host).await.map_err(|reason| {
            let made = self.session.machine().files().made().map(|(name, _)| name);
            let error = usage_error(reason, line);
            self.reject(match nearest_name(path, made) {
                Some(nearest) => error.help(format!("Did you mean {}?", quoted(nearest))),
                None => error,
            })
        })
    }

    /// What a cell's `%stdin` lines add up to, if it has any.
    pub(super) async fn gather_input(
        &mut self,
        parts: &[InputPart],
    ) -> Outcome<Option<StoredInput>> {
        let mut bytes = Vec::new();
        for part in parts {
            match part {
                InputPart::Text(text) => bytes.extend(text.as_bytes()),
                InputPart::File(path, line) => {
                    bytes.extend_from_slice(&self.read_file(path, *line).await?);
                    if bytes.len() > FILE_BYTES {
                        let message =
                            format!("A cell can store {} of input.", limits::bytes(FILE_BYTES));
                        return Err(self.reject(limit_exceeded(message, *line)));
                    }
                }
            }
        }
        Ok((!parts.is_empty()).then(|| StoredInput::new(bytes)))
    }
}
