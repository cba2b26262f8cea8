//! Everything that a cell shows passes through here, and is drawn to suit the host.

use stackbook_inspect::{Inspector, Options};
use stackbook_ir::Program;
use stackbook_machine::Machine;
use stackbook_pictures::{Colour, Document, Figure, Formats, Renderer, traceback};
use stackbook_session::{Automatic, By, Failure, Presenter, StoredInput};
use stackbook_snapshot::{Report, Snapshot};

use crate::output::bundle;
use crate::{Bundle, ErrorOutput, Host, Medium, Stream};

/// For what is read on a screen and never printed, such as help.
pub const READABLE: Formats = Formats { html: true, ..Formats::TEXT };

/// How the user wants things shown. These are no part of the machine, so `%undo` leaves them.
#[derive(Clone, Copy)]
pub struct Preferences {
    pub formats: Formats,
    pub draws_automatically: bool,
    /// What the last cell that ran code was traced by.
    pub step_kind: By,
}

pub struct Outlet<'a> {
    pub host: &'a mut dyn Host,
    pub preferences: &'a mut Preferences,
    pub stored_input: Option<StoredInput>,
    renderer: &'a mut Renderer,
    silent: bool,
    /// What `show()` last drew in this cell.
    shown: Option<Snapshot>,
}

impl Default for Preferences {
    fn default() -> Preferences {
        Preferences { formats: Formats::default(), draws_automatically: true, step_kind: By::Line }
    }
}

impl<'a> Outlet<'a> {
    pub fn new(
        host: &'a mut dyn Host,
        renderer: &'a mut Renderer,
        preferences: &'a mut Preferences,
        silent: bool,
    ) -> Outlet<'a> {
        Outlet { host, preferences, stored_input: None, renderer, silent, shown: None }
    }

    pub fn begin_cell(&mut self) {
        self.shown = None;
    }

    /// Something that the user asked to see.
    pub fn draw(&mut self, figure: Figure) {
        self.display(figure, self.formats(), false);
    }

    pub fn page(&mut self, page: &Document) {
        let formats = if self.is_terminal() { Formats::TEXT } else { READABLE };
        self.display(Figure::Document(page), formats, false);
    }

    /// A sentence from Stackbook, which is kept apart from what the program prints.
    pub fn note(&mut self, sentence: impl Into<String>) {
        let sentence =
            sentence.into().replace(|it: char| it.is_control() && it != '\n', "\u{FFFD}");
        if self.is_terminal() {
            self.write_error(&sentence);
        } else {
            self.host.display(Bundle { automatic: true, ..Bundle::plain(sentence) });
        }
    }

    pub fn value(&mut self, text: String) {
        if !self.is_terminal() {
            self.host.result(Bundle::plain(text));
        }
    }

    pub fn wants_automatic_picture(&self) -> bool {
        self.preferences.draws_automatically && !self.silent && !self.is_terminal()
    }

    /// Leaves out whichever picture would only repeat the one that `show()` last drew.
    pub fn automatic_picture(
        &mut self,
        Automatic { mut after, fullest: mut deepest, .. }: Automatic,
        look: Inspector,
    ) {
        if let Some(shown) = self.shown.take() {
            let now = look.capture(&Options::default());
            let depth = |picture: &Snapshot| picture.frames().next_back().map(|frame| frame.depth);
            after.take_if(|_| now.statics == shown.statics && now.heap == shown.heap);
            deepest.take_if(|deepest| depth(deepest) <= depth(&shown));
        }
        let figure = match (&after, &deepest) {
            (Some(picture), Some(folded)) => {
                Figure::PictureWithFolded { picture, summary: "When the stack was deepest", folded }
            }
            (Some(picture), None) | (None, Some(picture)) => Figure::Picture(picture),
            (None, None) => return,
        };
        self.display(figure, self.formats(), true);
    }

    /// The report of a fault that `%%expect` asked for.
    pub fn expected(&mut self, report: &Report) {
        if self.is_terminal() {
            let text = self.renderer.render(Figure::Report(report), Formats::TEXT).text;
            self.write_error(&text.unwrap_or_default());
        } else {
            self.display(Figure::Report(report), self.formats(), true);
        }
    }

    /// Shows a failure's picture, and gives its report.
    pub fn fail(&mut self, failure: &Failure) -> ErrorOutput {
        let mut reported = ErrorOutput::from(failure);
        match failure.report.snapshot.as_ref().filter(|picture| !picture.is_empty()) {
            Some(picture) if self.is_terminal() => {
                let text = self.renderer.render(Figure::Picture(picture), Formats::TEXT).text;
                reported.report.push(String::new());
                reported.report.extend(text.unwrap_or_default().lines().map(str::to_owned));
            }
            Some(picture) => self.display(Figure::Picture(picture), self.formats(), true),
            None => {}
        }
        reported
    }

    fn display(&mut self, figure: Figure, formats: Formats, automatic: bool) {
        if !self.silent {
            let rendering = self.renderer.render(figure, formats);
            self.host.display(Bundle { automatic, ..bundle(rendering) });
        }
    }

    fn write_error(&mut self, text: &str) {
        self.host.write(Stream::Error, format!("{}\n", text.trim_end()).as_bytes());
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

    fn warn(&mut self, warning: Report) {
        self.write_error(&traceback(&warning, Colour::Plain));
    }

    fn stored_input(&mut self) -> Option<&mut StoredInput> {
        self.stored_input.as_mut()
    }

    fn remark(&mut self, line: &str) {
        self.note(line);
    }

    fn show(&mut self, machine: &Machine, program: &Program) {
        if self.host.wants_picture() {
            let picture = Inspector::new(program, machine).capture(&Options::default());
            self.display(Figure::Picture(&picture), self.formats(), false);
            self.shown = Some(picture);
        }
    }
}
