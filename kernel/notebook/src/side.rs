//! What a cell shows while it runs as one side of a comparison.

use stackbook_pictures::{Document, Figure, SidePart};
use stackbook_snapshot::Snapshot;

/// The most that one side keeps.
const MOST_BYTES: usize = 4096;
const MOST_PARTS: usize = 12;

#[derive(Default)]
pub struct SideOutput {
    parts: Vec<SidePart>,
    /// Printed since the last part.
    text: Vec<u8>,
    printed: usize,
    is_cut: bool,
}

impl SideOutput {
    pub fn write(&mut self, bytes: &[u8]) {
        let room = MOST_BYTES - self.printed;
        self.is_cut |= bytes.len() > room;
        self.text.extend(bytes.iter().take(room));
        self.printed += bytes.len().min(room);
    }

    /// Notes that something is left out if there is none.
    pub fn has_room(&mut self) -> bool {
        self.is_cut |= self.parts.len() >= MOST_PARTS;
        self.parts.len() < MOST_PARTS
    }

    /// Of a stepper it keeps the last step.
    pub fn draw(&mut self, figure: Figure) {
        if !self.has_room() {
            return;
        }
        self.flush();
        let picture = |it: &Snapshot| SidePart::Picture(Box::new(it.clone()));
        self.parts.extend(match figure {
            Figure::Picture(it) => vec![picture(it)],
            Figure::PictureWithFolded { picture: it, summary, folded } => {
                vec![picture(it), sentence(summary), picture(folded)]
            }
            Figure::Captioned { caption, picture: it } => {
                vec![SidePart::Document(caption.clone()), picture(it)]
            }
            Figure::Stepper(it) => it.steps.last().iter().map(|it| picture(&it.snapshot)).collect(),
            Figure::Report(it) => {
                [sentence(&it.message)].into_iter().chain(it.snapshot.iter().map(picture)).collect()
            }
            Figure::Document(it) => vec![SidePart::Document(it.clone())],
            Figure::Quiz(_) | Figure::Comparison(_) => Vec::new(),
        });
    }

    /// It is kept however much came before.
    pub fn value(&mut self, text: &str) {
        self.flush();
        self.parts.push(SidePart::Document(Document::default().listing(format!("=> {text}"))));
    }

    pub fn finish(mut self) -> Vec<SidePart> {
        self.flush();
        self.parts.extend(self.is_cut.then(|| sentence("Some of its output is left out.")));
        self.parts
    }

    fn flush(&mut self) {
        if !self.text.is_empty() {
            let text = String::from_utf8_lossy(&std::mem::take(&mut self.text)).into_owned();
            self.parts.push(SidePart::Document(Document::default().listing(text.trim_end())));
        }
    }
}

fn sentence(text: &str) -> SidePart {
    SidePart::Document(Document::default().paragraph(text))
}
