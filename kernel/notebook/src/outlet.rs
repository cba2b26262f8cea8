//! Everything that a cell shows passes through here, and is drawn to suit the host.

use stackbook_inspect::{Inspector, Lens, Options};
use stackbook_ir::Program;
use stackbook_machine::Machine;
use stackbook_pictures::{Colour, Document, Figure, Formats, Renderer, SidePart, traceback};
use stackbook_session::{Automatic, By, Failure, Presenter, StoredInput};
use stackbook_snapshot::{Report, Snapshot};

use crate::drawn::{LastDrawn, PictureFile};
use crate::output::bundle;
use crate::side::SideOutput;
use crate::{Bundle, ErrorOutput, Host, Medium, Saving, Stream};

/// For what is read on a screen and never printed, such as help.
pub const READABLE: Formats = Formats { html: true, ..Formats::TEXT };

/// The most of a cell's output that a quiz keeps for its answer.
const HELD_BYTES: usize = 4096;

/// How the user wants things shown. These are no part of the machine, so `%undo` leaves them.
#[derive(Clone)]
pub struct Preferences {
    pub formats: Formats,
    pub draws_automatically: bool,
    pub lens: Lens,
    /// What the last cell that ran code was traced by.
    pub step_kind: By,
}

pub struct Outlet<'a> {
    pub host: &'a mut dyn Host,
    pub preferences: &'a mut Preferences,
    pub stored_input: Option<StoredInput>,
    pub last_drawn: &'a mut LastDrawn,
    renderer: &'a mut Renderer,
    silent: bool,
    /// What `show()` last drew in this cell.
    shown: Option<Snapshot>,
    /// Whether a `show` of this cell has chosen what is to be seen.
    is_directed: bool,
    held: Option<Held>,
    side: Option<SideOutput>,
}

/// What a cell would have shown, had it not been a quiz.
#[derive(Default)]
pub struct Held {
    pub output: Vec<u8>,
    /// Warnings, and what the program wrote to standard error.
    pub errors: Vec<u8>,
    pub picture: Option<Snapshot>,
}

impl Default for Preferences {
    fn default() -> Preferences {
        Preferences {
            formats: Formats::default(),
            draws_automatically: true,
            lens: Lens::default(),
            step_kind: By::Line,
        }
    }
}

impl<'a> Outlet<'a> {
    pub fn new(
        host: &'a mut dyn Host,
        renderer: &'a mut Renderer,
        preferences: &'a mut Preferences,
        last_drawn: &'a mut LastDrawn,
        silent: bool,
    ) -> Outlet<'a> {
        Outlet {
            host,
            preferences,
            stored_input: None,
            last_drawn,
            renderer,
            silent,
            shown: None,
            is_directed: false,
            held: None,
            side: None,
        }
    }

    pub fn begin_cell(&mut self) {
        (self.shown, self.is_directed) = (None, false);
    }

    /// Keeps back what the cell prints and draws, until it is released.
    pub fn hold(&mut self) {
        self.held = Some(Held::default());
    }

    pub fn is_holding(&self) -> bool {
        self.held.is_some() || self.side.is_some()
    }

    /// Keeps all that the cell shows for one side of a comparison, until that is ended.
    pub fn begin_side(&mut self) {
        self.begin_cell();
        self.side = Some(SideOutput::default());
    }

    pub fn end_side(&mut self) -> Vec<SidePart> {
        self.side.take().unwrap_or_default().finish()
    }

    pub fn release(&mut self) -> Held {
        self.held.take().unwrap_or_default()
    }

    /// Something that the user asked to see.
    pub fn draw(&mut self, figure: Figure) {
        match (&mut self.held, figure) {
            (None, _) => self.display_picture(figure, false),
            (Some(held), Figure::Picture(picture) | Figure::Captioned { picture, .. }) => {
                held.picture = Some(picture.clone());
            }
            (Some(_), _) => {}
        }
    }

    /// The last picture, as the files that are to be saved. The error is a sentence.
    pub fn files(&mut self, saving: &Saving) -> Result<Vec<PictureFile>, String> {
        let drawn = self.last_drawn.figure.as_ref();
        let drawn = drawn.ok_or("Nothing has been drawn, and memory is empty.")?;
        drawn.files(self.renderer, &saving.path, saving.kind, saving.step)
    }

    pub fn page(&mut self, page: &Document) {
        let formats = if self.is_terminal() { Formats::TEXT } else { READABLE };
        self.display(Figure::Document(page), formats, false);
    }

    /// A sentence from Stackbook, which is kept apart from what the program prints.
    pub fn note(&mut self, sentence: impl Into<String>) {
        let sentence =
            sentence.into().replace(|it: char| it.is_control() && it != '\n', "\u{FFFD}");
        if let Some(side) = &mut self.side {
            side.draw(Figure::Document(&Document::default().paragraph(sentence)));
        } else if self.is_terminal() {
            self.host.write(Stream::Error, format!("{}\n", sentence.trim_end()).as_bytes());
        } else {
            self.host.display(Bundle { automatic: true, ..Bundle::plain(sentence) });
        }
    }

    pub fn value(&mut self, text: String) {
        if let Some(side) = &mut self.side {
            side.value(&text);
        } else if let Some(Held { output, .. }) = &self.held {
            let gap = if output.last().is_none_or(|&last| last == b'\n') { "" } else { "\n" };
            self.write(Stream::Output, format!("{gap}{text}").as_bytes());
        } else if !self.is_terminal() {
            self.host.result(Bundle::plain(text));
        }
    }

    pub fn wants_automatic_picture(&self) -> bool {
        self.preferences.draws_automatically
            && !self.is_directed
            && !self.silent
            && !self.is_terminal()
    }

    /// Leaves out whichever picture would only repeat the one that `show()` last drew.
    pub fn automatic_picture(&mut self, mut automatic: Automatic, look: Inspector) {
        self.last_drawn.is_outdated = false;
        if let Some(shown) = self.shown.take() {
            let now = look.capture(&Options::default());
            let depth = |picture: &Snapshot| picture.frames().next_back().map(|frame| frame.depth);
            automatic.after.take_if(|_| now.statics == shown.statics && now.heap == shown.heap);
            automatic.fullest.take_if(|fullest| depth(fullest) <= depth(&shown));
        }
        let summary = match automatic {
            Automatic { ran_main: true, .. } => "When the program had ended",
            Automatic { shows_blocks_after: true, .. } => "When the stack was deepest",
            _ => "When most was live",
        };
        let figure = match automatic.pictures() {
            [Some(picture), Some(folded)] => Figure::PictureWithFolded { picture, summary, folded },
            [Some(picture), None] | [None, Some(picture)] => Figure::Picture(picture),
            [None, None] => return,
        };
        self.display_picture(figure, true);
    }

    /// The report of a fault that `%%expect` asked for.
    pub fn expected(&mut self, report: &Report) {
        if self.is_terminal() {
            let text = self.renderer.render(Figure::Report(report), Formats::TEXT).text;
            self.write_error(&text.unwrap_or_default());
            self.last_drawn.remember(Figure::Report(report));
        } else {
            self.display_picture(Figure::Report(report), true);
        }
    }

    /// Shows a failure's picture, and gives its report.
    pub fn fail(&mut self, failure: &Failure) -> ErrorOutput {
        self.host.report(&failure.report);
        let mut reported = ErrorOutput::from(failure);
        let mut picture = failure.report.snapshot.clone().filter(|picture| !picture.is_empty());
        // The report may name any block.
        picture.iter_mut().for_each(|picture| picture.style.keeps_labels = true);
        match &picture {
            Some(picture) if self.is_terminal() => {
                let text = self.renderer.render(Figure::Picture(picture), Formats::TEXT).text;
                self.last_drawn.remember(Figure::Picture(picture));
                reported.report.push(String::new());
                reported.report.extend(text.unwrap_or_default().lines().map(str::to_owned));
            }
            Some(picture) => self.display_picture(Figure::Picture(picture), true),
            None => {}
        }
        reported
    }

    fn display_picture(&mut self, figure: Figure, automatic: bool) {
        self.last_drawn.remember(figure);
        self.display(figure, self.formats(), automatic);
    }

    fn display(&mut self, figure: Figure, formats: Formats, automatic: bool) {
        if let Some(side) = &mut self.side {
            side.draw(figure);
        } else if !self.silent {
            let rendering = self.renderer.render(figure, formats);
            self.host.display(Bundle { automatic, ..bundle(rendering) });
        }
    }

    fn write_error(&mut self, text: &str) {
        self.write(Stream::Error, format!("{}\n", text.trim_end()).as_bytes());
    }

    fn formats(&self) -> Formats {
        match self.host.medium() {
            Medium::Notebook => self.preferences.formats,
            Medium::Terminal => Formats::TEXT,
            Medium::Page => READABLE,
        }
    }

    fn is_terminal(&self) -> bool {
        self.host.medium() == Medium::Terminal
    }
}

impl Presenter for Outlet<'_> {
    fn host(&mut self) -> &mut dyn Host {
        self.host
    }

    fn write(&mut self, stream: Stream, bytes: &[u8]) {
        if let Some(side) = &mut self.side {
            return side.write(bytes);
        }
        match &mut self.held {
            Some(Held { output, errors, .. }) => {
                let output = if stream == Stream::Output { output } else { errors };
                let has_room = output.len() <= HELD_BYTES;
                output.extend(bytes.iter().take(HELD_BYTES.saturating_sub(output.len())));
                if has_room && output.len() == HELD_BYTES {
                    output.extend("…".as_bytes());
                }
            }
            None => self.host.write(stream, bytes),
        }
    }

    fn warn(&mut self, warning: Report) {
        self.host.report(&warning);
        self.write_error(&traceback(&warning, Colour::Plain));
    }

    fn stored_input(&mut self) -> Option<&mut StoredInput> {
        self.stored_input.as_mut()
    }

    fn lens(&self) -> Lens {
        self.preferences.lens.clone()
    }

    fn remark(&mut self, line: &str) {
        self.note(line);
    }

    fn show(&mut self, machine: &Machine, program: &Program) {
        let is_wanted = match &mut self.side {
            Some(side) => side.has_room(),
            None => self.held.is_some() || self.host.wants_picture(),
        };
        if !is_wanted {
            return;
        }
        let look = Inspector::new(program, machine).through(&self.preferences.lens);
        let request = look.shown();
        let picture = look.capture(&Options { subjects: &request.subjects, ..Options::default() });
        match request.caption.map(|text| Document::default().paragraph(text)) {
            Some(caption) => self.draw(Figure::Captioned { caption: &caption, picture: &picture }),
            None => self.draw(Figure::Picture(&picture)),
        }
        self.is_directed |= !request.subjects.is_empty();
        self.shown = Some(picture);
    }
}
