//! Cutting names and values short, for a figure that they would make too large.

use stackbook_snapshot::{Call, Content, Frame, Report, Slot, Snapshot, StackEntry, Stepper};

use crate::document::{Passage, TableRow};
use crate::{Document, Figure, Node, Quiz, SidePart};

/// A line of prose or code may hold this many names of the greatest length.
const NAMES_IN_A_LINE: usize = 12;

/// The most characters of one name or value.
#[derive(Clone, Copy)]
pub struct Limit(pub usize);

impl Limit {
    /// Shows `draw` a shortened copy of a figure.
    pub fn apply<T>(self, figure: Figure<'_>, draw: impl FnOnce(Figure<'_>) -> T) -> T {
        let picture = |original| self.copy(original, Limit::snapshot);
        let document = |original| self.copy(original, Limit::document);
        match figure {
            Figure::Picture(it) => draw(Figure::Picture(&picture(it))),
            Figure::PictureWithFolded { picture: it, summary, folded } => {
                draw(Figure::PictureWithFolded {
                    picture: &picture(it),
                    summary: &self.prose(summary),
                    folded: &picture(folded),
                })
            }
            Figure::Captioned { caption, picture: it } => {
                draw(Figure::Captioned { caption: &document(caption), picture: &picture(it) })
            }
            Figure::Quiz(it) => {
                let (question, answer) = (picture(&it.question), picture(&it.answer));
                let (output, errors) = (self.prose(&it.output), self.prose(&it.errors));
                draw(Figure::Quiz(&Quiz { question, answer, output, errors }))
            }
            Figure::Stepper(it) => draw(Figure::Stepper(&self.copy(it, Limit::stepper))),
            Figure::Report(it) => draw(Figure::Report(&self.copy(it, Limit::report))),
            Figure::Document(it) => draw(Figure::Document(&document(it))),
            Figure::Comparison(it) => {
                let mut sides = it.to_vec();
                for part in sides.iter_mut().flat_map(|side| &mut side.parts) {
                    match part {
                        SidePart::Document(it) => self.document(it),
                        SidePart::Picture(it) => self.snapshot(it),
                    }
                }
                draw(Figure::Comparison(&sides))
            }
        }
    }

    fn copy<T: Clone>(self, original: &T, shorten: fn(Limit, &mut T)) -> T {
        let mut copy = original.clone();
        shorten(self, &mut copy);
        copy
    }

    fn cut(self, text: &mut String) {
        if let Some((end, _)) = text.char_indices().nth(self.0) {
            text.replace_range(end.., "…");
        }
    }

    /// Cuts each name in it, and then each line.
    fn prose(self, text: &str) -> String {
        let line = |line: &str| {
            let (mut kept, mut run) = (String::new(), 0);
            for character in line.chars() {
                run = if character.is_alphanumeric() || character == '_' { run + 1 } else { 0 };
                kept.extend((run <= self.0 + 1).then_some(if run > self.0 {
                    '…'
                } else {
                    character
                }));
            }
            Limit(NAMES_IN_A_LINE * self.0).cut(&mut kept);
            kept
        };
        text.split('\n').map(line).collect::<Vec<_>>().join("\n")
    }

    fn cut_prose(self, text: &mut String) {
        *text = self.prose(text);
    }

    fn snapshot(self, snapshot: &mut Snapshot) {
        snapshot.code.iter_mut().for_each(|function| self.cut(&mut function.name));
        for slots in [
            &mut snapshot.statics,
            &mut snapshot.expressions,
            &mut snapshot.folded_pointers,
            &mut snapshot.literals,
            &mut snapshot.link_stack,
        ] {
            self.slots(slots);
        }
        snapshot
            .top_level
            .iter_mut()
            .chain(&mut snapshot.idle_frames)
            .for_each(|it| self.frame(it));
        for entry in &mut snapshot.stack {
            match entry {
                StackEntry::Frame(frame) => self.frame(frame),
                StackEntry::Folded { function, .. } => {
                    function.iter_mut().for_each(|it| self.cut(it))
                }
            }
        }
        for ghost in &mut snapshot.ghosts {
            self.cut(&mut ghost.function);
            self.slots(&mut ghost.slots);
        }
        for block in &mut snapshot.heap {
            self.cut(&mut block.type_name);
            self.slots(&mut block.slots);
        }
    }

    fn frame(self, frame: &mut Frame) {
        let texts = [&mut frame.function, &mut frame.title].into_iter();
        texts.chain(&mut frame.returning).for_each(|text| self.cut(text));
        self.slots(&mut frame.slots);
    }

    fn slots(self, slots: &mut [Slot]) {
        for Slot { name, type_name, note, each, content, .. } in slots {
            [name, type_name, note, each].into_iter().for_each(|text| self.cut(text));
            match content {
                Content::Value(text) => self.cut(text),
                Content::Pointer(pointer) => self.cut(&mut pointer.target),
                Content::Group { summary, slots, .. } => {
                    self.cut(summary);
                    self.slots(slots);
                }
                _ => {}
            }
        }
    }

    fn stepper(self, stepper: &mut Stepper) {
        for step in &mut stepper.steps {
            self.cut_prose(&mut step.sentence);
            self.snapshot(&mut step.snapshot);
        }
    }

    fn report(self, report: &mut Report) {
        let titles = report.calls.iter_mut().filter_map(|call| match call {
            Call::Frame { title, .. } => Some(title),
            Call::Folded { function, .. } => function.as_mut(),
        });
        let texts = titles.chain(&mut report.help).chain([&mut report.message]);
        texts.for_each(|text| self.cut_prose(text));
        report.snapshot.iter_mut().for_each(|snapshot| self.snapshot(snapshot));
    }

    fn document(self, document: &mut Document) {
        for part in &mut document.parts {
            match part {
                Passage::Heading(text) | Passage::Paragraph(text) | Passage::Listing(text) => {
                    self.cut_prose(text);
                }
                Passage::Table(table) => table.rows.iter_mut().for_each(|row| self.row(row)),
                Passage::Tree(roots) => self.nodes(roots),
            }
        }
    }

    fn row(self, row: &mut TableRow) {
        match row {
            TableRow::Cells(_, cells) => cells.iter_mut().for_each(|cell| self.cut_prose(cell)),
            TableRow::Section(text) => self.cut_prose(text),
        }
    }

    fn nodes(self, nodes: &mut [Node]) {
        for node in nodes {
            self.cut_prose(&mut node.text);
            self.nodes(&mut node.children);
        }
    }
}
