//! Source files in jupytext's percent format, where a line that starts `// %%` begins a cell.

use stackbook_source::Language;

use super::{Piece, Scanner, is_space};

pub struct File<'a> {
    pub language: Language,
    /// Whether it has any `// %%`. If not, its one cell is the whole file.
    pub has_markers: bool,
    /// Whether `// %memory` is a command in it.
    pub hides_commands: bool,
    pub cells: Vec<FileCell<'a>>,
    header: Piece<'a>,
}

impl File<'_> {
    /// A text at the top of the notebook's metadata, where jupytext's header has kept it.
    pub fn setting(&self, name: &str) -> Option<String> {
        let start = format!("//   {name}: ");
        let value = self.header.lines().find_map(|line| line.strip_prefix(&start))?.trim().text;
        Some(match value.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')) {
            Some(quoted) => quoted.replace("''", "'"),
            None => serde_json::from_str(value).unwrap_or_else(|_| value.to_owned()),
        })
    }
}

pub struct FileCell<'a> {
    pub piece: Piece<'a>,
    /// A Markdown or raw cell, which does not run.
    pub is_prose: bool,
    /// What follows its `// %%`.
    pub title: &'a str,
}

/// `language` holds unless jupytext's header names one of our kernels.
pub fn split(file: Piece, language: Language) -> File {
    let (header, body) = split_header(file);
    let language = header.lines().find_map(kernel_language).unwrap_or(language);
    let mut found =
        File { language, has_markers: false, hides_commands: false, cells: Vec::new(), header };
    let mut scanner = Scanner::new(language);
    let mut cell = FileCell { piece: body, is_prose: false, title: "" };
    let mut is_text = false;
    for line in body.lines() {
        match marker_title(line).filter(|_| scanner.is_in_code()) {
            Some(title) => {
                let (piece, rest) =
                    cell.piece.split_at((line.span.start - cell.piece.span.start) as usize);
                found.cells.push(FileCell { piece, ..cell });
                found.has_markers = true;
                let is_prose = ["[markdown]", "[md]", "[raw]"].iter().any(|t| title.contains(t));
                cell = FileCell { piece: rest.split_at(line.text.len()).1, is_prose, title };
                (scanner, is_text) = (Scanner::new(language), false);
            }
            None if cell.is_prose || is_text => {}
            None => match line.trim().text.trim_start_matches(['/', ' ']) {
                "%%c" => scanner = Scanner::new(Language::C),
                "%%mini" => scanner = Scanner::new(Language::Mini),
                line if line.starts_with("%%file ") && !scanner.has_seen_code() => is_text = true,
                _ => scanner.read(line.text),
            },
        }
    }
    found.cells.push(cell);
    found.cells.retain(|cell| !(found.has_markers && cell.piece.trim().is_empty()));
    // jupytext makes comments of commands only in the languages that it knows, which ours are not.
    let names_our_language =
        |line| matches!(comment_text(line), Some("language: mini" | "language: c"));
    found.hides_commands = found.has_markers && !header.lines().any(names_our_language);
    found
}

/// The text of a Markdown or raw cell, whose every line jupytext made a comment.
pub fn uncommented(prose: &str) -> String {
    let lines = prose
        .lines()
        .map(|line| line.strip_prefix("// ").or_else(|| line.strip_prefix("//")).unwrap_or(line));
    lines.collect::<Vec<_>>().join("\n")
}

/// What follows `// %%`, if that is how the line starts.
fn marker_title(line: Piece<'_>) -> Option<&str> {
    let comment = line.text.trim_start_matches('\u{FEFF}').strip_prefix("//")?;
    let title = comment.trim_start_matches(is_space).strip_prefix("%%")?;
    // A third sign marks a cell within a cell. A row of them is only decoration.
    let title = title.strip_prefix('%').unwrap_or(title);
    title.chars().next().is_none_or(is_space).then_some(title)
}

/// jupytext's header is YAML in comments, between two lines of `// ---`.
fn split_header(file: Piece) -> (Piece, Piece) {
    let mut comments = file.lines().map_while(|line| Some((comment_text(line)?, line.span.end)));
    let opens = comments.next().is_some_and(|(text, _)| text == "---");
    let end = comments.find(|&(text, _)| opens && text == "---").map(|(_, end)| end);
    file.split_at(end.map_or(0, |end| (end - file.span.start) as usize))
}

fn kernel_language(line: Piece) -> Option<Language> {
    match comment_text(line)? {
        "name: stackbook" => Some(Language::Mini),
        "name: stackbook-c" => Some(Language::C),
        _ => None,
    }
}

fn comment_text(line: Piece<'_>) -> Option<&str> {
    Some(line.trim().strip_prefix("//")?.trim().text)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn code_cells(text: &str) -> Vec<&str> {
        let cells = split(Piece::loose(text), Language::C).cells;
        cells.iter().filter(|cell| !cell.is_prose).map(|cell| cell.piece.trim().text).collect()
    }

    #[test]
    fn markers_divide_cells_and_prose_is_set_aside() {
        let text =
            "\u{FEFF}// %% one\r\na\r\n//%% t [markdown]\n/* b\n// %%% x=1\n// %%time\nc\n// %%";
        assert_eq!(code_cells(text), ["a", "// %%time\nc"]);
    }

    #[test]
    fn comments_that_only_look_like_markers_are_kept() {
        for text in ["/*\n// %%\n*/", "// %%%%%%%%\na", "f() {\n  // %% prints a sign\n}"] {
            assert_eq!(code_cells(text), [text]);
        }
    }

    #[test]
    fn the_header_names_the_language_and_is_no_cell() {
        let text = "// ---\n// jupyter:\n//     name: stackbook-c\n// ---\n\n// %%\na\n";
        assert_eq!(split(Piece::loose(text), Language::Mini).language, Language::C);
        assert_eq!(code_cells(text), ["a"]);
    }
}
