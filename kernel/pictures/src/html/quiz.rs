//! A quiz: a picture with boxes to type in, and its answer folded under it.

use super::{LINE_COLOUR, MONOSPACE, NO_MATHJAX, document, embedding, escape, folded, picture};
use crate::Quiz;
use crate::scene::{self, Scene};
use crate::words::clean;

/// An output longer than this is too much to type.
const LONGEST_ASKED: usize = 40;

pub fn quiz(quiz: &Quiz, question: &[Scene]) -> String {
    let has_picture = !quiz.question.is_empty();
    let mut asked = document(&quiz.prompt());
    asked.extend(question.iter().filter(|_| has_picture).map(picture));
    let output = quiz.output.split_whitespace().map(clean).collect::<Vec<_>>().join(" ");
    if (1..=LONGEST_ASKED).contains(&output.chars().count()) {
        let blank = blank(&[output], "16em");
        asked += &format!(
            r#"<p style="margin:6px 0"><label>Output: <span style="{MONOSPACE}">{blank}</span></label></p>"#
        );
    }
    let mut answer = document(&quiz.key());
    answer.extend(has_picture.then(|| picture(&scene::picture(&quiz.answer))));
    let script = embedding::script(include_str!("quiz.js"));
    format!(
        r#"<div class="stackbook-quiz {NO_MATHJAX}" style="page-break-inside:avoid">{asked}{}</div>{script}"#,
        folded("Answer", &answer)
    )
}

/// A sanitiser leaves an empty box that cannot be typed in.
pub fn blank(answers: &[String], width: &str) -> String {
    let answers = escape(&serde_json::json!(answers).to_string()).replace('"', "&quot;");
    format!(
        r#"<input type="text" aria-label="Blank" autocomplete="off" autocapitalize="off" spellcheck="false" data-answers="{answers}" style="box-sizing:border-box;width:{width};height:1.5em;margin:0;padding:0 2px;border:1px solid {LINE_COLOUR};border-radius:3px;background:none;color:inherit;font:inherit;vertical-align:middle">"#
    )
}
