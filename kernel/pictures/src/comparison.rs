//! What one cell showed under each of several rules, side by side.

use serde_json::{Value, json};
use stackbook_snapshot::Snapshot;

use crate::scene::{self, GRID, Point, Scene};
use crate::{Document, html, json, text};

/// The least width of a side before the sides wrap onto another row.
const NARROWEST: i32 = 150;

#[derive(Clone, Debug)]
pub struct Side {
    /// Such as `passing=name`.
    pub title: String,
    pub parts: Vec<SidePart>,
}

#[derive(Clone, Debug)]
pub enum SidePart {
    Document(Document),
    Picture(Box<Snapshot>),
}

impl Side {
    pub(crate) fn pictures(&self) -> impl Iterator<Item = &Snapshot> {
        self.parts.iter().filter_map(|part| match part {
            SidePart::Picture(picture) => Some(&**picture),
            SidePart::Document(_) => None,
        })
    }

    fn each<T>(&self, document: fn(&Document) -> T, picture: impl Fn(&Snapshot) -> T) -> Vec<T> {
        let heading = document(&Document::default().heading(format!("`{}`", self.title)));
        let parts = self.parts.iter().map(|part| match part {
            SidePart::Document(it) => document(it),
            SidePart::Picture(it) => picture(it),
        });
        [heading].into_iter().chain(parts).collect()
    }
}

/// A side is as wide as its pictures need at their smallest readable size.
pub(crate) fn html(sides: &[Side]) -> String {
    let column = |side: &Side| {
        let widest = side.pictures().map(|it| scene::picture(it).width).max().unwrap_or(0);
        let content = side.each(html::document, |it| html::picture(&scene::picture(it))).concat();
        let least = (widest * 3 / 4 + 2).max(NARROWEST);
        format!(
            r#"<div style="display:inline-block;vertical-align:top;flex:1 1 {least}px;min-width:0;max-width:100%;margin:0 12px 8px 0">{content}</div>"#
        )
    };
    let columns: String = sides.iter().map(column).collect();
    format!(
        r#"<div class="stackbook-comparison" style="display:flex;flex-wrap:wrap">{columns}</div>"#
    )
}

/// As many to a row as a page holds.
pub(crate) fn printed(sides: &[Side]) -> Scene {
    let (mut whole, mut at) = (Scene::default(), Point { x: 0, y: 0 });
    for side in sides {
        let column = Scene::stacked(&side.each(scene::document, scene::picture));
        if at.x > 0 && at.x + column.width > 2 * scene::PAGE {
            at = Point { x: 0, y: whole.height + 4 * GRID };
        }
        let width = column.width;
        whole.add(column, at);
        at.x += width + 4 * GRID;
    }
    whole
}

pub(crate) fn text(sides: &[Side]) -> String {
    let texts = sides.iter().flat_map(|side| side.each(text::document, text::picture));
    texts.collect::<Vec<_>>().join("\n\n")
}

pub(crate) fn json(sides: &[Side]) -> Value {
    let side = |side: &Side| json!({"title": side.title, "parts": side.each(json::document, json::picture)[1..]});
    json!({"sides": Value::from_iter(sides.iter().map(side))})
}
