//! One self-contained HTML page of a file's cells and their outputs.

use anstream::adapter::strip_str;
use html_escape::encode_text;
use stackbook_notebook::{BoundedOutput, Bundle, ErrorOutput, Output, Stream};

pub struct Page {
    /// The running cell's output that is not yet in `html`.
    pub output: BoundedOutput,
    html: String,
    cells: usize,
}

impl Page {
    pub fn new(title: &str) -> Page {
        let title = encode_text(title);
        let html = format!(
            "<!DOCTYPE html>\n<html>\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{title}</title>\n<style>\n{}</style>\n</head>\n<body>\n<h1>{title}</h1>\n",
            include_str!("page.css")
        );
        Page { output: BoundedOutput::default(), html, cells: 0 }
    }

    pub fn begin_cell(&mut self, code: &str) {
        self.release_output();
        self.cells += 1;
        self.html += &format!("<div class=\"prompt\">[{}]</div>\n", self.cells);
        self.push_text("code", code.trim_matches(['\r', '\n']));
    }

    pub fn prose(&mut self, text: &str) {
        self.release_output();
        self.push_text("prose", text);
    }

    pub fn result(&mut self, bundle: &Bundle) {
        self.release_output();
        self.push_bundle(bundle);
    }

    pub fn finish(mut self, failure: Option<&ErrorOutput>) -> String {
        self.release_output();
        if let Some(failure) = failure {
            self.push_text("error", &failure.report.join("\n"));
        }
        self.html + "</body>\n</html>\n"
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
            self.html += &format!("<div class=\"picture\">{html}</div>\n");
        } else if let Some(text) = bundle.text() {
            self.push_text("output", text);
        }
    }

    fn push_text(&mut self, class: &str, text: &str) {
        let text = strip_str(text).to_string();
        // A browser drops the line break that directly follows `<pre>`, so one is always given.
        self.html += &format!("<pre class=\"{class}\">\n{}</pre>\n", encode_text(&text));
    }
}

#[cfg(test)]
mod tests {
    use stackbook_notebook::Stage;

    use super::*;

    #[test]
    fn the_users_text_stays_text() {
        let mut page = Page::new("<b>.c");
        page.begin_cell("a <b> c");
        page.output.write(Stream::Output, b"</pre><b>\x1b[31m");
        page.result(&Bundle::plain("<b>"));
        let html = page.finish(Some(&ErrorOutput::new(Stage::Faulted, "Overflow", "<b>")));
        assert!(!html.contains("<b>") && !html.contains('\x1b'));
        assert_eq!(html.matches("&lt;b&gt;").count(), 6);
    }
}
