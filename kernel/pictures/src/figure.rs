//! The way in: one figure, rendered in the formats that are wanted.

use std::cell::LazyCell;

use serde_json::Value;
use stackbook_snapshot::{Report, Snapshot, Stepper};

use crate::png::Fonts;
use crate::scene::{self, Scene};
use crate::shortening::Limit;
use crate::{Document, FontFinder, Png, html, json, png, text};

/// The most HTML or text for one picture, step or document.
const MOST_BYTES: usize = 100_000;
/// The lengths that names and values are cut to, in turn, until a figure fits.
const LIMITS: [Limit; 4] = [Limit(64), Limit(24), Limit(12), Limit(6)];

#[derive(Clone, Copy, Debug)]
pub enum Figure<'a> {
    Picture(&'a Snapshot),
    /// A picture with a second one folded away under it. PNG shows only the first, and JSON has
    /// the second under the key `folded`.
    PictureWithFolded {
        picture: &'a Snapshot,
        summary: &'a str,
        folded: &'a Snapshot,
    },
    /// A picture under a sentence that says which moment it shows.
    Captioned {
        caption: &'a Document,
        picture: &'a Snapshot,
    },
    Stepper(&'a Stepper),
    /// A report and its picture, as ordinary output rather than as an error.
    Report(&'a Report),
    Document(&'a Document),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Formats {
    pub html: bool,
    pub png: bool,
    pub text: bool,
    pub json: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rendering {
    pub html: Option<String>,
    pub png: Option<Png>,
    pub text: Option<String>,
    pub json: Option<Value>,
}

/// Keep one for a whole session: it holds the fonts and glyphs that PNGs have needed so far.
#[derive(Default)]
pub struct Renderer {
    fonts: Fonts,
}

impl Formats {
    pub const TEXT: Formats = Formats { html: false, png: false, text: true, json: false };
    pub const ALL: Formats = Formats { html: true, png: true, text: true, json: true };
}

impl Default for Formats {
    fn default() -> Formats {
        Formats { html: true, png: true, text: true, json: false }
    }
}

impl Renderer {
    /// `finder` is asked for characters that the built-in font lacks.
    pub fn new(finder: FontFinder) -> Renderer {
        Renderer { fonts: Fonts::new(finder) }
    }

    pub fn render(&mut self, figure: Figure<'_>, formats: Formats) -> Rendering {
        let mut draw = |shown: Figure<'_>, room| self.render_within(shown, formats, room);
        let room = MOST_BYTES * figure.picture_count();
        let drawn = draw(figure, room)
            .or_else(|| LIMITS.iter().find_map(|limit| limit.apply(figure, |it| draw(it, room))))
            // Its rows alone are too many, so nothing is won by making them hard to read.
            .or_else(|| LIMITS[0].apply(figure, |shown| draw(shown, usize::MAX)));
        // Tools get every name in full.
        Rendering { json: formats.json.then(|| figure.json()), ..drawn.unwrap_or_default() }
    }

    /// All but the JSON, unless the HTML or the text takes more than `room` bytes.
    fn render_within(
        &mut self,
        figure: Figure<'_>,
        formats: Formats,
        room: usize,
    ) -> Option<Rendering> {
        let scenes = LazyCell::new(|| figure.scenes());
        let html = formats.html.then(|| figure.html(&scenes));
        let text = formats.text.then(|| figure.text());
        html.iter().chain(&text).all(|it| it.len() <= room).then(|| {
            let png = formats.png.then(|| png::draw(&figure.printed(&scenes), &mut self.fonts));
            Rendering { html, png, text, json: None }
        })
    }
}

impl Figure<'_> {
    fn picture_count(self) -> usize {
        match self {
            Figure::Stepper(stepper) => stepper.steps.len().max(1),
            Figure::PictureWithFolded { .. } => 2,
            _ => 1,
        }
    }

    /// The geometry that HTML and PNG share: one scene, or one for each step.
    fn scenes(self) -> Vec<Scene> {
        match self {
            Figure::Picture(picture)
            | Figure::PictureWithFolded { picture, .. }
            | Figure::Captioned { picture, .. } => {
                vec![scene::picture(picture)]
            }
            Figure::Stepper(stepper) => scene::steps(stepper),
            Figure::Report(report) => report.snapshot.iter().map(scene::picture).collect(),
            Figure::Document(_) => Vec::new(),
        }
    }

    fn html(self, scenes: &[Scene]) -> String {
        let pictures = || scenes.iter().map(html::picture).collect::<String>();
        match self {
            Figure::Picture(_) => pictures(),
            Figure::PictureWithFolded { summary, folded, .. } => {
                pictures() + &html::folded(summary, &html::picture(&scene::picture(folded)))
            }
            Figure::Captioned { caption, .. } => html::document(caption) + &pictures(),
            Figure::Stepper(stepper) => html::stepper(stepper),
            Figure::Report(report) => html::report(report) + &pictures(),
            Figure::Document(document) => html::document(document),
        }
    }

    fn printed(self, scenes: &[Scene]) -> Scene {
        match self {
            Figure::Picture(_) | Figure::PictureWithFolded { .. } => Scene::stacked(scenes),
            Figure::Captioned { caption, .. } => {
                Scene::stacked(std::iter::once(&scene::document(caption)).chain(scenes))
            }
            Figure::Stepper(stepper) => scene::printed_steps(stepper, scenes),
            Figure::Report(report) => {
                Scene::stacked(std::iter::once(&scene::report(report)).chain(scenes))
            }
            Figure::Document(document) => scene::document(document),
        }
    }

    fn text(self) -> String {
        match self {
            Figure::Picture(picture) => text::picture(picture),
            Figure::PictureWithFolded { picture, summary, folded } => {
                let summary = crate::words::clean(summary);
                [text::picture(picture), summary, text::picture(folded)].join("\n\n")
            }
            Figure::Captioned { caption, picture } => {
                [text::document(caption), text::picture(picture)].join("\n\n")
            }
            Figure::Stepper(stepper) => text::stepper(stepper),
            Figure::Report(report) => text::report(report),
            Figure::Document(document) => text::document(document),
        }
    }

    fn json(self) -> Value {
        match self {
            Figure::Picture(picture) | Figure::Captioned { picture, .. } => json::picture(picture),
            Figure::PictureWithFolded { picture, folded, .. } => {
                let mut json = json::picture(picture);
                json["folded"] = json::picture(folded);
                json
            }
            Figure::Stepper(stepper) => json::stepper(stepper),
            Figure::Report(report) => json::report(report),
            Figure::Document(document) => json::document(document),
        }
    }
}
