//! The last thing that was drawn, kept so that it can be saved.

use stackbook_pictures::{Document, Figure, Image, Quiz, Renderer, Side};
use stackbook_snapshot::{Snapshot, Stepper};
use stackbook_source::with_commas;

#[derive(Default)]
pub struct LastDrawn {
    pub figure: Option<Drawn>,
    /// Code has run since, and has not yet had its automatic picture.
    pub is_outdated: bool,
}

pub enum Drawn {
    Picture(Document, Box<Snapshot>),
    Stepper(Stepper),
    Quiz(Box<Quiz>),
    Document(Document),
    Comparison(Vec<Side>),
}

/// A file's name and what it holds.
pub type PictureFile = (String, Vec<u8>);

impl LastDrawn {
    pub fn remember(&mut self, figure: Figure) {
        if let Some(drawn) = Drawn::of(figure) {
            *self = LastDrawn { figure: Some(drawn), is_outdated: false };
        }
    }
}

impl Drawn {
    fn of(figure: Figure) -> Option<Drawn> {
        let picture =
            |caption, picture: &Snapshot| Drawn::Picture(caption, Box::new(picture.clone()));
        Some(match figure {
            Figure::Picture(it) | Figure::PictureWithFolded { picture: it, .. } => {
                picture(Document::default(), it)
            }
            Figure::Captioned { caption, picture: it } => picture(caption.clone(), it),
            Figure::Report(report) => picture(Document::default(), report.snapshot.as_ref()?),
            Figure::Stepper(stepper) => Drawn::Stepper(stepper.clone()),
            Figure::Quiz(quiz) => Drawn::Quiz(Box::new(quiz.clone())),
            Figure::Document(document) => Drawn::Document(document.clone()),
            Figure::Comparison(sides) => Drawn::Comparison(sides.to_vec()),
        })
    }

    /// One file, or for a quiz its question and its key. The error is a sentence.
    pub fn files(
        &self,
        renderer: &mut Renderer,
        path: &str,
        kind: Image,
        step: Option<u64>,
    ) -> Result<Vec<PictureFile>, String> {
        let index = match (self, step) {
            (_, None) => None,
            (Drawn::Stepper(stepper), Some(step)) => {
                let (first, last) =
                    (stepper.skipped + 1, stepper.skipped + stepper.steps.len() as u64);
                if !(first..=last).contains(&step) {
                    let [first, last] = [first, last].map(with_commas);
                    return Err(format!("The last stepper has steps {first} to {last}."));
                }
                Some((step - first) as usize)
            }
            _ => return Err("The last picture is not a stepper, so it has no steps.".into()),
        };
        let mut file = |path: &str, figure| match renderer.image(figure, index, kind) {
            Some(bytes) => Ok((path.to_owned(), bytes)),
            None => Err("No PNG can be drawn here.".into()),
        };
        let files = match self {
            Drawn::Picture(caption, picture) => {
                vec![file(path, Figure::Captioned { caption, picture })]
            }
            Drawn::Stepper(stepper) => vec![file(path, Figure::Stepper(stepper))],
            Drawn::Document(document) => vec![file(path, Figure::Document(document))],
            Drawn::Comparison(sides) => vec![file(path, Figure::Comparison(sides))],
            Drawn::Quiz(quiz) => {
                let (stem, extension) = path.rsplit_once('.').unwrap_or((path, ""));
                let caption = &quiz.key();
                let key = match quiz.answer.is_empty() {
                    true => Figure::Document(caption),
                    false => Figure::Captioned { caption, picture: &quiz.answer },
                };
                vec![file(path, Figure::Quiz(quiz)), file(&format!("{stem}-key.{extension}"), key)]
            }
        };
        files.into_iter().collect()
    }
}
