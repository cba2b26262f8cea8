//! A stepper, twice over: a few whole steps that need no script, and a script that replaces them
//! with all of the steps. Neither can show parts of two steps at once.

mod page;
mod pieces;
mod scripted;
mod spoken;
mod unscripted;

use stackbook_snapshot::Stepper;

use super::{NO_MATHJAX, embedding, fitting, paragraph};
use crate::scene::Scene;
use pieces::Pieces;

pub fn stepper(stepper: &Stepper, pictures: &[Scene]) -> String {
    let rest = if stepper.rest.is_empty() { String::new() } else { paragraph(&stepper.rest) };
    if stepper.steps.is_empty() {
        return format!(r#"<div class="{NO_MATHJAX}"><p>There are no steps.</p>{rest}</div>"#);
    }
    let pieces = Pieces::of(pictures);
    format!(
        r#"<div class="stackbook-stepper {NO_MATHJAX}" role="group" aria-label="Stepper" style="margin:4px 0;font-size:14px;line-height:20px;text-align:left">{}{rest}{}</div>{}{}{}"#,
        unscripted::pages(stepper, pictures, &pieces),
        scripted::data(stepper, pictures, pieces),
        fitting::style(),
        embedding::style(include_str!("stepper.css")),
        embedding::script(include_str!("scripted.js")),
    )
}
