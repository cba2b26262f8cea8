//! `%%file` and `%files`.

use std::future::poll_fn;

use stackbook_machine::{ALL_FILE_BYTES, FileError, HostFile, MOST_FILES};
use stackbook_pictures::Figure;
use stackbook_source::{Span, limit_exceeded, nearest_name, quoted, usage_error, with_commas};

use super::{Outcome, Runner};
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
        let files = self.session.machine().files();
        let page = match name.map(|name| (name, files.find_made(name))) {
            None => views::files(files),
            Some((name, Some(contents))) => views::file(name, contents),
            Some((name, None)) => match poll_fn(|_| self.outlet.host.fetch_file(name)).await {
                HostFile::File(contents) if !files.is_removed(name) => views::file(name, &contents),
                HostFile::Refused(sentence) => return Err(self.reject(usage_error(sentence, line))),
                _ => {
                    let error = usage_error(format!("There is no file {}.", quoted(name)), line);
                    return Err(self.reject(
                        match nearest_name(name, files.made().map(|it| it.0)) {
                            Some(nearest) => {
                                error.help(format!("Did you mean {}?", quoted(nearest)))
                            }
                            None => error.help("`%files` lists those in memory."),
                        },
                    ));
                }
            },
        };
        self.outlet.draw(Figure::Document(&page));
        Ok(())
    }
}
