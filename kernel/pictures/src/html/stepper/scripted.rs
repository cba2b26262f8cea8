//! Every step as data for `scripted.js`, with each piece of HTML stored once.

use std::collections::HashMap;

use serde_json::json;
use stackbook_snapshot::Stepper;

use super::page::{Contents, Pages};
use crate::html::fitting::Window;
use crate::scene::{SOURCE_LINES, Scene};

pub fn data(stepper: &Stepper, pictures: &[Scene]) -> String {
    let pages = Pages::new(stepper, SOURCE_LINES);
    let mut pieces = Vec::new();
    let mut numbers = HashMap::new();
    let mut number = |piece: String| {
        *numbers.entry(piece).or_insert_with_key(|piece| {
            pieces.push(piece.clone());
            pieces.len() - 1
        })
    };
    let step = |(index, picture): (usize, &Scene)| {
        let Contents { sentence, source_name, source, output, items } =
            pages.contents(index, picture);
        let parts = [vec![sentence], vec![source_name], source, output, items]
            .map(|part| part.into_iter().map(&mut number).collect::<Vec<_>>());
        json!([parts, picture.focus.map(|it| [it.x, it.y, it.width, it.height])])
    };
    let steps: Vec<_> = pictures.iter().enumerate().map(step).collect();
    let blank = pages.html(&Contents::default(), &Window::onto(&pictures[0]), "");
    let data =
        json!({"blank": blank, "width": pictures[0].width, "pieces": pieces, "steps": steps});
    // Users' text is escaped, so only our own tags could be taken for the end of the script.
    format!(
        r#"<script type="application/json">{}</script>"#,
        data.to_string().replace("</", r"<\/")
    )
}
