//! One self-contained HTML page of a file's prose, cells and outputs.

mod code;
mod markdown;

use anstream::adapter::strip_str;
use html_escape::{encode_double_quoted_attribute, encode_text};
use stackbook_notebook::{
    BoundedOutput, Bundle, CellKind, Colouring, ErrorOutput, Language, Lesson, LessonCell, Output,
    Stream,
};

const FOLD: &str = "<details class=\"solution\"><summary>Solution</summary>\n";

pub struct Page {
    /// The running cell's output that is not yet in `html`.
    pub output: BoundedOutput,
    html: String,
    language: Language,
    colouring: Colouring,
    /// The lesson's cells that the run has not reached. A program with no cells has none.
    waiting: std::vec::IntoIter<LessonCell>,
    is_lesson: bool,
    cells: usize,
    is_folding: bool,
    omits_solutions: bool,
    /// Whether the running cell is a solution that is left out, with all that it shows.
    is_omitting: bool,
}

impl Page {
    pub fn new(
        file_name: &str,
        language: Language,
        lesson: Option<&Lesson>,
        omits_solutions: bool,
    ) -> Page {
        let cells = lesson.map(|lesson| lesson.cells.clone()).unwrap_or_default();
        let mut prose = cells.iter().filter(|cell| cell.kind == CellKind::Markdown);
        let heading = prose.find_map(|cell| markdown::title(&cell.text));
        let title = lesson.and_then(|it| it.title.as_deref()).or(heading.as_deref());
        let title = encode_text(title.unwrap_or(file_name));
        let prose_language = lesson.and_then(|it| it.prose_language.as_deref()).unwrap_or("en");
        let mut html = format!(
            "<!DOCTYPE html>\n<html lang=\"{}\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{title}</title>\n<style>\n{}</style>\n</head>\n<body>\n<main>\n",
            encode_double_quoted_attribute(prose_language),
            include_str!("page.css")
        );
        if heading.is_none() {
            html += &format!("<h1>{title}</h1>\n");
        }
        Page {
            output: BoundedOutput::default(),
            html,
            language: lesson.map_or(language, |lesson| lesson.language),
            colouring: Colouring::default(),
            waiting: cells.into_iter(),
            is_lesson: lesson.is_some(),
            cells: 0,
            is_folding: false,
            omits_solutions,
            is_omitting: false,
        }
    }

    pub fn begin_cell(&mut self, code: &str) {
        self.end_cell();
        let is_solution = self.push_prose().is_some_and(|cell| cell.is_solution());
        self.cells += 1;
        self.is_omitting = is_solution && self.omits_solutions;
        if self.is_omitting {
            return;
        }
        self.fold(is_solution);
        if self.is_lesson {
            self.html += &format!("<div class=\"prompt\">cell {}</div>\n", self.cells);
        }
        self.html += &code::listing(&self.colouring, self.language, code);
    }

    pub fn result(&mut self, bundle: &Bundle) {
        self.release_output();
        self.push_bundle(bundle);
    }

    pub fn finish(mut self, failure: Option<&ErrorOutput>) -> String {
        self.release_output();
        match failure {
            Some(failure) => self.push_text("error", &failure.report.join("\n")),
            None => {
                self.end_cell();
                self.push_prose();
            }
        }
        self.fold(false);
        self.html + "</main>\n</body>\n</html>\n"
    }

    fn end_cell(&mut self) {
        self.release_output();
        self.is_omitting = false;
    }

    fn push(&mut self, html: &str) {
        if !self.is_omitting {
            self.html += html;
        }
    }

    /// Adds the prose up to the next cell of code, and gives that cell.
    fn push_prose(&mut self) -> Option<LessonCell> {
        loop {
            let cell = self.waiting.next()?;
            match cell.kind {
                CellKind::Code => return Some(cell),
                _ if cell.is_solution() && self.omits_solutions => {}
                CellKind::Markdown => {
                    let html = markdown::html(&self.colouring, &cell);
                    self.fold(cell.is_solution() && !html.starts_with("<details"));
                    self.html += &format!("<div class=\"prose\">{html}</div>\n");
                }
                CellKind::Raw => {
                    self.fold(cell.is_solution());
                    self.push_text("raw", &cell.text);
                }
            }
        }
    }

    /// Solutions that follow one another share a fold.
    fn fold(&mut self, is_wanted: bool) {
        if std::mem::replace(&mut self.is_folding, is_wanted) != is_wanted {
            self.html += if is_wanted { FOLD } else { "</details>\n" };
        }
    }

    fn release_output(&mut self) {
        self.output.release();
        for output in self.output.take_ready() {
            match output {
                Output::Text(Stream::Output, text) => self.push_text("output", &text),
                Output::Text(Stream::Error, text) => self.push_text("error", &text),
                Output::Display(bundle) => self.push_bundle(&bundle),
            }
        }
    }

    fn push_bundle(&mut self, bundle: &Bundle) {
        if let Some(html) = bundle.html() {
            self.push(&format!("<div class=\"picture\">{html}</div>\n"));
        } else if let Some(text) = bundle.text() {
            self.push_text("output", text);
        }
    }

    fn push_text(&mut self, class: &str, text: &str) {
        let text = strip_str(text).to_string();
        // A warning's sentences wrap, though its carets must stay under what they point at.
        let line = |line: &str| match encode_text(line) {
            line if line.starts_with("warning (") || line.trim_start().starts_with("= help: ") => {
                format!("<span class=\"sentence\">{line}</span>")
            }
            line => line.into(),
        };
        let text: String = text.split_inclusive('\n').map(line).collect();
        // A browser drops the line break that directly follows `<pre>`, so one is always given.
        self.push(&format!("<pre class=\"{class}\" tabindex=\"0\">\n{text}</pre>\n"));
    }
}

#[cfg(test)]
mod tests {
    use stackbook_notebook::Stage;

    use super::*;

    #[test]
    fn only_the_sentences_of_a_warning_may_wrap() {
        let mut page = Page::new("a.c", Language::C, None, false);
        page.output.write(Stream::Error, b"warning (Leak): <H1>\n1 | p = 0;\n  = help: Free it.\n");
        let sentence = |text| format!("<span class=\"sentence\">{text}\n</span>");
        let [first, last] = ["warning (Leak): &lt;H1&gt;", "  = help: Free it."].map(sentence);
        assert!(page.finish(None).contains(&format!("{first}1 | p = 0;\n{last}")));
    }

    #[test]
    fn the_users_text_stays_text() {
        let mut page = Page::new("<b>.c", Language::C, None, false);
        page.begin_cell("a <b> c");
        page.output.write(Stream::Output, b"</pre><b>\x1b[31m");
        page.result(&Bundle::plain("<b>"));
        let html = page.finish(Some(&ErrorOutput::new(Stage::Faulted, "Overflow", "<b>")));
        assert!(!html.contains("<b>") && !html.contains('\x1b'));
        assert_eq!(html.matches("&lt;b&gt;").count(), 6);
    }
}
