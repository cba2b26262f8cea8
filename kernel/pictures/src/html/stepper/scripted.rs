//! Every step as data for `scripted.js`, with each piece of HTML stored once.

use serde_json::json;
use stackbook_snapshot::Stepper;

use super::page::{Contents, Pages};
use super::pieces::Pieces;
use crate::html::fitting::Window;
use crate::scene::{SOURCE_LINES, Scene};

pub fn data(stepper: &Stepper, pictures: &[Scene], mut pieces: Pieces) -> String {
    let pages = Pages::new(stepper, SOURCE_LINES);
    let step = |(index, picture): (usize, &Scene)| {
        let Contents { sentence, source_name, source, output } = pages.contents(index);
        let [sentence, source_name, source, output] =
            [vec![sentence], vec![source_name], source, output]
                .map(|part| part.into_iter().map(|it| pieces.number(it)).collect::<Vec<_>>());
        let parts = [&sentence, &source_name, &source, &output, &pieces.pictures[index]];
        json!([parts, picture.focus.map(|it| [it.x, it.y, it.width, it.height])]).to_string()
    };
    let steps: Vec<_> = pictures.iter().enumerate().map(step).collect();
    let blank = pages.html(&Contents::default(), &Window::onto(&pictures[0]), "", "");
    let data = format!(
        r#"{{"blank":{},"width":{},"pieces":{},"steps":[{}]}}"#,
        json!(blank),
        pictures[0].width,
        json!(pieces.html.iter().map(|it| &**it).collect::<Vec<_>>()),
        steps.join(","),
    );
    // Users' text is escaped, so only our own tags could be taken for the end of the script.
    format!(r#"<script type="application/json">{}</script>"#, data.replace("</", r"<\/"))
}
