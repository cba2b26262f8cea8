//! The way in: one figure, rendered in the formats that are wanted.

use std::cell::LazyCell;

use serde_json::Value;
use stackbook_snapshot::{Report, Snapshot, Stepper};

use crate::png::Fonts;
use crate::scene::{self, Scene, StepPages};
use crate::shortening::Limit;
use crate::{Document, FontFinder, Png, Quiz, Side, comparison, html, json, png, svg, text};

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
    /// Only HTML and JSON hold its answer.
    Quiz(&'a Quiz),
    /// A report and its picture, as ordinary output rather than as an error.
    Report(&'a Report),
    Document(&'a Document),
    Comparison(&'a [Side]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Formats {
    pub html: bool,
    pub svg: bool,
    pub png: bool,
    pub text: bool,
    pub json: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rendering {
    pub html: Option<String>,
    pub svg: Option<String>,
    pub png: Option<Png>,
    pub text: Option<String>,
    pub json: Option<Value>,
}

/// A kind of file that a figure can be saved as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Image {
    Svg,
    Png,
}

impl Image {
    /// The kind that a file's name asks for.
    pub fn named(path: &str) -> Option<Image> {
        match path.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            "svg" => Some(Image::Svg),
            "png" => Some(Image::Png),
            _ => None,
        }
    }
}

/// The default one draws no PNG, so a program that makes no other holds no font or rasteriser.
#[derive(Default)]
pub struct Renderer {
    png: Option<PngPainter>,
}

type PngPainter = Box<dyn FnMut(&Scene) -> Png + Send>;

impl Formats {
    pub const NONE: Formats =
        Formats { html: false, svg: false, png: false, text: false, json: false };
    pub const TEXT: Formats = Formats { text: true, ..Formats::NONE };
    pub const ALL: Formats = Formats { html: true, svg: true, png: true, text: true, json: true };
}

impl Default for Formats {
    fn default() -> Formats {
        Formats { html: true, png: true, ..Formats::TEXT }
    }
}

impl Renderer {
    /// `finder` is asked for characters that the built-in font lacks. Keep it for a whole session,
    /// since it holds the fonts and glyphs that have been needed so far.
    pub fn with_png(finder: FontFinder) -> Renderer {
        let mut fonts = Fonts::new(finder);
        Renderer { png: Some(Box::new(move |scene| png::draw(scene, &mut fonts))) }
    }

    pub fn render(&mut self, figure: Figure<'_>, formats: Formats) -> Rendering {
        let mut draw = |shown: Figure<'_>, room| self.render_within(shown, formats, room);
        let room = MOST_BYTES
            * figure
                .pictures()
                .iter()
                .map(|it| it.style.limits.scale().pow(2))
                .sum::<usize>()
                .max(1);
        let drawn = draw(figure, room)
            .or_else(|| LIMITS.iter().find_map(|limit| limit.apply(figure, |it| draw(it, room))))
            // Its rows alone are too many, so nothing is won by making them hard to read.
            .or_else(|| LIMITS[0].apply(figure, |shown| draw(shown, usize::MAX)));
        // Tools get every name in full.
        Rendering { json: formats.json.then(|| figure.json()), ..drawn.unwrap_or_default() }
    }

    /// A figure as a file. With a `step`, counted from a stepper's first, it is only that step, in
    /// the geometry that all its steps share.
    pub fn image(
        &mut self,
        figure: Figure<'_>,
        step: Option<usize>,
        kind: Image,
    ) -> Option<Vec<u8>> {
        let scenes = figure.scenes();
        let scene = match (figure, step) {
            (Figure::Stepper(stepper), Some(step)) if step < scenes.len() => {
                StepPages::new(stepper, &scenes).page(step)
            }
            _ => figure.printed(&scenes),
        };
        match kind {
            Image::Svg => Some(svg::draw(&scene).into_bytes()),
            Image::Png => self.png.as_mut().map(|draw| draw(&scene).bytes),
        }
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
            let painter = self.png.as_mut().filter(|_| formats.png);
            let png = painter.map(|draw| draw(&figure.printed(&scenes)));
            let svg = formats.svg.then(|| svg::draw(&figure.printed(&scenes)));
            Rendering { html, svg, png, text, json: None }
        })
    }
}

impl<'a> Figure<'a> {
    fn pictures(self) -> Vec<&'a Snapshot> {
        match self {
            Figure::Picture(picture) | Figure::Captioned { picture, .. } => vec![picture],
            Figure::PictureWithFolded { picture, folded, .. } => vec![picture, folded],
            Figure::Stepper(stepper) => stepper.steps.iter().map(|step| &step.snapshot).collect(),
            Figure::Quiz(quiz) => vec![&quiz.question, &quiz.answer],
            Figure::Report(report) => report.snapshot.iter().collect(),
            Figure::Document(_) => Vec::new(),
            Figure::Comparison(sides) => sides.iter().flat_map(Side::pictures).collect(),
        }
    }

    /// The geometry that HTML, SVG and PNG share: one picture, or one for each step.
    fn scenes(self) -> Vec<Scene> {
        match self {
            Figure::Stepper(stepper) => scene::step_pictures(stepper),
            Figure::Picture(picture) | Figure::PictureWithFolded { picture, .. } => {
                vec![scene::picture_alone(picture)]
            }
            Figure::Captioned { caption, picture }
                if !scene::has_label(&text::document(caption)) =>
            {
                vec![scene::picture_alone(picture)]
            }
            _ => self.pictures().into_iter().take(1).map(scene::picture).collect(),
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
            Figure::Quiz(quiz) => html::quiz(quiz, scenes),
            Figure::Stepper(stepper) => html::stepper(stepper, scenes),
            Figure::Report(report) => html::report(report) + &pictures(),
            Figure::Document(document) => html::document(document),
            Figure::Comparison(sides) => comparison::html(sides),
        }
    }

    fn printed(self, scenes: &[Scene]) -> Scene {
        match self {
            Figure::Picture(_) | Figure::PictureWithFolded { .. } => Scene::stacked(scenes),
            Figure::Captioned { caption, .. } => {
                Scene::stacked(std::iter::once(&scene::document(caption)).chain(scenes))
            }
            Figure::Quiz(quiz) => {
                let picture = scenes.iter().filter(|_| !quiz.question.is_empty());
                Scene::stacked(std::iter::once(&scene::document(&quiz.prompt())).chain(picture))
            }
            Figure::Stepper(stepper) => StepPages::new(stepper, scenes).printed(),
            Figure::Report(report) => {
                Scene::stacked(std::iter::once(&scene::report(report)).chain(scenes))
            }
            Figure::Document(document) => scene::document(document),
            Figure::Comparison(sides) => comparison::printed(sides),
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
            Figure::Quiz(quiz) if quiz.question.is_empty() => text::document(&quiz.prompt()),
            Figure::Quiz(quiz) => {
                Figure::Captioned { caption: &quiz.prompt(), picture: &quiz.question }.text()
            }
            Figure::Stepper(stepper) => text::stepper(stepper),
            Figure::Report(report) => text::report(report),
            Figure::Document(document) => text::document(document),
            Figure::Comparison(sides) => comparison::text(sides),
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
            Figure::Quiz(quiz) => {
                let mut json = json::picture(&quiz.question);
                json["answer"] = json::picture(&quiz.answer);
                json["answer"]["output"] = quiz.output.as_str().into();
                json["answer"]["errors"] = quiz.errors.as_str().into();
                json
            }
            Figure::Stepper(stepper) => json::stepper(stepper),
            Figure::Report(report) => json::report(report),
            Figure::Document(document) => json::document(document),
            Figure::Comparison(sides) => comparison::json(sides),
        }
    }
}
