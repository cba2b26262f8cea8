//! Code in colour, with a number before each line.

use html_escape::encode_text;
use stackbook_notebook::{Colouring, Hue, Language};

pub fn listing(colouring: &Colouring, language: Language, code: &str) -> String {
    let piece = |(hue, text): (Hue, &str)| {
        let class = match hue {
            Hue::Plain => return encode_text(text).into_owned(),
            Hue::Keyword => "keyword",
            Hue::Number => "number",
            Hue::Text => "text",
            Hue::Comment => "comment",
            Hue::Command => "command",
        };
        format!(r#"<span class="{class}">{}</span>"#, encode_text(text))
    };
    let lines = colouring.lines(language, code).into_iter().map(|pieces| {
        format!(
            "<span class=\"line\">{}\n</span>",
            pieces.into_iter().map(piece).collect::<String>()
        )
    });
    format!(r#"<pre class="code">{}</pre>"#, lines.collect::<String>())
}
