//! A cell as its options, then code and line commands in order.
//!
//! The whole cell is read before any of it runs, so a mistyped command changes nothing.

use std::collections::HashSet;

use stackbook_session::Session;
use stackbook_source::{Diagnostic, Language, Span, usage_error};

use super::{Piece, Scanner, is_in_name, is_space};
use crate::command::{self, Action, Arguments, Options, Order};

#[derive(Debug, Default)]
pub struct Script {
    pub options: Options,
    pub parts: Vec<Part>,
    /// Lines that look like commands but stand inside brackets, where they are code.
    pub buried: Vec<Span>,
    /// A misused command, at which reading stopped.
    pub mistake: Option<Diagnostic>,
}

#[derive(Debug, PartialEq)]
pub enum Part {
    Code(Span),
    /// A line command, and its line.
    Order(Order, Span),
}

#[derive(Clone, Copy)]
pub struct Reader<'a> {
    /// The language, unless the cell names its own.
    language: Language,
    /// Whether `// %memory` is a command, as it is in a file that jupytext wrote.
    uncomments: bool,
    /// Which names are defined.
    session: &'a Session,
}

/// A line that starts with `%`.
#[derive(Clone, Copy)]
pub struct CommandLine<'a> {
    /// With its `%` or `%%`.
    pub name: Piece<'a>,
    /// Without a trailing comment.
    pub rest: Piece<'a>,
}

impl<'a> Reader<'a> {
    pub fn new(session: &'a Session, language: Language) -> Reader<'a> {
        Reader { language, uncomments: false, session }
    }

    #[must_use]
    pub fn uncommenting(self, uncomments: bool) -> Reader<'a> {
        Reader { uncomments, ..self }
    }

    pub fn read(self, cell: Piece) -> Script {
        let mut script = Script::default();
        let mut scanner = Scanner::new(self.language);
        let mut names = HashSet::new();
        let mut code_start = cell.span.start;
        for line in cell.lines() {
            let language = script.options.language.unwrap_or(self.language);
            let is_name =
                |name: &str| names.contains(name) || self.session.word(language, name).is_some();
            let found = CommandLine::find(line, self.uncomments).filter(|found| {
                scanner.is_in_code() && !(scanner.follows_operand() && found.is_remainder(is_name))
            });
            match found {
                Some(found) if scanner.is_at_top_level() => {
                    if scanner.has_seen_code() {
                        let code = Span { start: code_start, end: line.span.start, ..cell.span };
                        script.parts.push(Part::Code(code));
                    }
                    let rest = Span { start: line.span.end, ..cell.span };
                    if let Err(mistake) = script.add(found, rest) {
                        return Script { mistake: Some(mistake), ..script };
                    }
                    if script.is_text() {
                        return script;
                    }
                    scanner = Scanner::new(script.options.language.unwrap_or(self.language));
                    code_start = line.span.end;
                }
                _ => {
                    let command = found.filter(|found| command::find(found.name.text).is_some());
                    script.buried.extend(command.map(|found| found.name.span));
                    scanner.read(line.text);
                    names.extend(line.text.split(|character| !is_in_name(character)));
                }
            }
        }
        // A comment that is never closed is an error, which the compiler reports.
        scanner.read("\n");
        if scanner.has_seen_code() || !scanner.is_in_code() {
            script.parts.push(Part::Code(Span { start: code_start, ..cell.span }));
        }
        script
    }
}

impl Part {
    pub fn runs_code(&self) -> bool {
        matches!(self, Part::Code(_) | Part::Order(Order::Load(_), _))
    }
}

impl Script {
    pub fn runs_code(&self) -> bool {
        self.parts.iter().any(Part::runs_code)
    }

    /// Whether it runs code, and has no command that the automatic picture would only repeat.
    pub fn leaves_memory_unseen(&self) -> bool {
        let shows_memory = |part: &Part| matches!(part, Part::Order(it, _) if it.shows_memory());
        self.runs_code() && !self.parts.iter().any(shows_memory)
    }

    /// Whether the cell is the text of a file.
    pub fn is_text(&self) -> bool {
        matches!(self.parts[..], [Part::Order(Order::MakeFile(..), _)])
    }

    /// `rest` is what follows the line in its cell.
    fn add(&mut self, line: CommandLine, rest: Span) -> Result<(), Diagnostic> {
        let command = command::find_or_explain(line.name)?;
        let text = line.rest.trim_end(|character| character == ';' || is_space(character));
        let arguments = Arguments { command, name: line.name.span, text };
        match command.action {
            Action::Line(read) => self.parts.push(Part::Order(read(arguments)?, arguments.span())),
            Action::Supply(apply) => apply(arguments, &mut self.options)?,
            Action::Cell(apply) if self.parts.is_empty() => apply(arguments, &mut self.options)?,
            Action::Text(read) if self.parts.is_empty() => {
                self.parts.push(Part::Order(read(arguments, rest)?, arguments.span()));
            }
            Action::Cell(_) | Action::Text(_) => {
                let message = format!("`{}` must come first in its cell.", command.name);
                return Err(usage_error(message, line.name.span)
                    .help("Move it to the top, or start a new cell with it."));
            }
        }
        Ok(())
    }
}

impl<'a> CommandLine<'a> {
    pub fn find(line: Piece<'a>, uncomments: bool) -> Option<CommandLine<'a>> {
        let line = line.trim();
        if let Some(comment) = line.strip_prefix("//").filter(|_| uncomments) {
            let found = CommandLine::find(comment, false)?;
            return command::find(found.name.text).map(|_| found);
        }
        let (signs, after_signs) = line.take_while(|character| character == '%');
        if signs.is_empty() {
            return None;
        }
        let (name, rest) =
            line.split_at(signs.text.len() + after_signs.take_while(is_in_name).0.text.len());
        Some(CommandLine { name, rest: rest.split_at(start_of_comment(rest.text)).0.trim() })
    }

    /// After an operand, whether this line carries the expression on, as `% 3` and `%n;` do.
    fn is_remainder(&self, is_name: impl Fn(&str) -> bool) -> bool {
        let word = &self.name.text[1..];
        if word.starts_with('%') {
            false
        } else if command::find(self.name.text).is_some() {
            self.rest.text.ends_with(';') && is_name(word)
        } else {
            !word.starts_with(char::is_alphabetic)
                || is_name(word)
                || command::nearest(self.name.text).is_none()
        }
    }
}

/// Where a comment starts after a command, or else the end. None starts inside a quotation.
fn start_of_comment(text: &str) -> usize {
    let (mut quote, mut last) = (None, ' ');
    for (at, character) in text.char_indices() {
        match (quote, character) {
            (None, '/') if text[at..].starts_with("//") && (last == ';' || is_space(last)) => {
                return at;
            }
            // After a name, an apostrophe is Mini's prime.
            (None, '"' | '\'') if character == '"' || is_space(last) => quote = Some(character),
            (Some(open), _) if character == open && last != '\\' => quote = None,
            _ => {}
        }
        // An escaped backslash escapes nothing.
        last = if last == '\\' { '_' } else { character };
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each part's text, with commands in angle brackets.
    fn parts(language: Language, text: &str) -> Vec<String> {
        let session = Session::new(crate::Layout::DEFAULT);
        let script = Reader::new(&session, language).read(Piece::loose(text));
        assert_eq!(script.mistake, None);
        let shown = script.parts.iter().map(|part| match part {
            Part::Code(span) => text[span.range()].to_owned(),
            Part::Order(_, span) => format!("<{}>", &text[span.range()]),
        });
        shown.collect()
    }

    #[test]
    fn line_commands_divide_the_code() {
        let text = "%stack\nf(1)\n  %memory x // look\n// nothing\n%heap;\ny";
        assert_eq!(
            parts(Language::Mini, text),
            ["<%stack>", "f(1)\n", "<%memory x>", "<%heap>", "y"]
        );
    }

    #[test]
    fn a_percent_sign_inside_code_is_code() {
        let both = [
            "/*\n%heap\n*/ 1",
            "f(1,\n%heap\n)",
            "7\n% 3",
            "7\n%3",
            "7\n%n",
            "7\n%(3)",
            "mode + 7\n%mode",
            "heap = 7\n%heap;",
            "{ \"}\\\"\" '}' // }\n%heap\n}",
        ];
        let mini = ["(* (* *)\n%heap\n*) 1", "x' + (\n%heap\n)"];
        let c = ["\"a\\\r\n%heap\"", "#if 0\n%heap\n#endif", "#define R(a) a \\\n%heap"];
        for (language, own) in [(Language::Mini, &mini[..]), (Language::C, &c[..])] {
            for text in both.iter().chain(own) {
                assert_eq!(parts(language, text), [*text], "{language:?}");
            }
        }
    }

    #[test]
    fn brackets_in_comments_strings_and_directives_open_nothing() {
        for (language, code) in [
            (Language::Mini, "(*p := '(') (* { *) + x' // [\n"),
            (Language::C, "#define BEGIN {\nint (* f)(void); char c = '\\'', d = '{'; /* ( */\n"),
        ] {
            assert_eq!(parts(language, &format!("{code}%heap")), [code, "<%heap>"]);
        }
    }

    #[test]
    fn a_cell_command_chooses_how_the_rest_is_scanned() {
        assert_eq!(
            parts(Language::Mini, "%%c\nint (* f)();\n%heap"),
            ["int (* f)();\n", "<%heap>"]
        );
    }
}
