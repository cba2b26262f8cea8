//! One notebook's state, and everything that can be asked of it.

use std::future::poll_fn;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::pin;
use std::task::Poll;

use stackbook_pictures::{Figure, Renderer};
use stackbook_session::{Failure, Session};

use crate::assist::{self, Completions};
use crate::drawn::LastDrawn;
use crate::outlet::{Outlet, Preferences, READABLE};
use crate::output::bundle;
use crate::running::Runner;
use crate::{
    Bundle, Completeness, ErrorOutput, FontFinder, Host, Language, Layout, Lesson, Limits,
    PictureFile, Rules, Saving, Style, limits,
};

/// It is made and used on one thread, which has a large stack, so it need not be `Send`.
pub struct Notebook {
    pub(crate) language: Language,
    pub(crate) session: Session,
    pub(crate) renderer: Renderer,
    pub(crate) preferences: Preferences,
    last_drawn: LastDrawn,
    files: FileLister,
    /// What a file starts under.
    rules: Rules,
}

/// Gives the names in a folder that `%load` may read, those of folders with a final `/`.
pub type FileLister = fn(&str) -> Vec<String>;

#[derive(Clone, Copy, Debug)]
pub struct Cell<'a> {
    pub code: &'a str,
    /// The number in the cell's prompt, by which reports call it. A cell that is kept out of the
    /// history has none.
    pub count: Option<u32>,
    /// The host drops a silent cell's outputs, so nothing need be drawn for it.
    pub silent: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct SourceFile<'a> {
    /// The path as the user typed it: what reports call the file, and C's `argv[0]`.
    pub path: &'a str,
    /// Lines that start with `// %%` separate cells.
    pub text: &'a str,
    pub arguments: &'a [String],
    pub layout: &'static Layout,
    pub build: Build<'a>,
}

/// What else a C compiler's command line says.
#[derive(Clone, Copy, Debug, Default)]
pub struct Build<'a> {
    /// The path and text of each of the program's other files.
    pub other_files: &'a [(&'a str, String)],
    /// From `-I`.
    pub include_folders: &'a [String],
    /// From `-D`.
    pub definitions: &'a [String],
}

/// The moment just before a line of a file ran for the `visit`th time, counting from 1.
#[derive(Clone, Copy, Debug)]
pub struct Arrival<'a> {
    pub path: &'a str,
    pub line: u32,
    pub visit: u64,
}

impl Notebook {
    /// This is on the way to the kernel's first reply, so it does no work that can wait.
    pub fn new(language: Language, limits: Limits) -> Notebook {
        Notebook {
            language,
            session: Session::with_limits(Layout::DEFAULT, limits),
            renderer: Renderer::default(),
            preferences: Preferences::default(),
            last_drawn: LastDrawn::default(),
            files: |_| Vec::new(),
            rules: Rules::default(),
        }
    }

    /// Lets it draw PNGs. `finder` is asked for the characters that the built-in font lacks.
    #[must_use]
    pub fn with_png(self, finder: FontFinder) -> Notebook {
        Notebook { renderer: Renderer::with_png(finder), ..self }
    }

    /// Sets how pictures are drawn until a cell says otherwise.
    #[must_use]
    pub fn with_style(mut self, style: Style) -> Notebook {
        self.preferences.lens.style = style;
        self
    }

    /// Sets the rules that a file or a lesson starts under.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Notebook {
        Notebook { rules, ..self }
    }

    /// Lets the argument of `%load` be completed, and a report name a file nearby.
    #[must_use]
    pub fn with_files(self, files: FileLister) -> Notebook {
        Notebook { files, ..self }
    }

    /// Runs a cell. A panic inside it becomes [`ErrorOutput::from_panic`], with the machine put back
    /// to before the cell. A failure's picture goes to the host, and its report is returned.
    pub async fn execute(
        &mut self,
        cell: Cell<'_>,
        host: &mut dyn Host,
    ) -> Result<(), ErrorOutput> {
        let name = cell.count.map_or("an unnumbered cell".into(), |count| format!("cell {count}"));
        let language = self.language;
        self.session.begin_cell();
        self.last_drawn.is_outdated = false;
        self.run(host, cell.silent, async |runner| {
            runner.notebook_cell(name, cell.code, language).await
        })
        .await
    }

    /// Runs a file's cells in a new session until one fails or exits, and gives the program's
    /// exit status.
    pub async fn run_file(
        &mut self,
        file: SourceFile<'_>,
        host: &mut dyn Host,
    ) -> Result<i32, ErrorOutput> {
        self.start_afresh(file.layout)?;
        let language = self.language;
        self.run(host, false, async |runner| runner.program(file, language).await).await
    }

    /// Makes a moment of the file that has run the last picture, and shows it if `is_shown`.
    pub async fn draw_at(
        &mut self,
        arrival: Arrival<'_>,
        is_shown: bool,
        host: &mut dyn Host,
    ) -> Result<(), ErrorOutput> {
        self.run(host, false, async |runner| runner.draw_at(arrival, is_shown).await).await
    }

    /// The files that `%save` would write.
    pub async fn picture_files(
        &mut self,
        saving: &Saving,
        host: &mut dyn Host,
    ) -> Result<Vec<PictureFile>, ErrorOutput> {
        self.run(host, false, async |runner| runner.picture_files(saving, None).await).await
    }

    /// As `run_file`, with a lesson's cells in place of the file's text. If it
    /// `omits_solutions`, no other cell's output quotes one.
    pub async fn run_lesson(
        &mut self,
        file: SourceFile<'_>,
        lesson: &Lesson,
        omits_solutions: bool,
        host: &mut dyn Host,
    ) -> Result<i32, ErrorOutput> {
        self.start_afresh(file.layout)?;
        self.run(host, false, async |runner| runner.lesson(file, lesson, omits_solutions).await)
            .await
    }

    /// For a host that steps through the run by itself.
    pub fn session(&mut self) -> &mut Session {
        &mut self.session
    }

    /// The names and contents of the files that cells have made.
    pub fn made_files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.session.machine().files().made().map(|(name, contents)| (name, &contents[..]))
    }

    /// The value of one of Jupyter's `user_expressions`. Working it out changes nothing.
    pub fn evaluate(&mut self, expression: &str) -> Result<Bundle, ErrorOutput> {
        let text = self.ask(|notebook| {
            notebook.session.evaluate(notebook.language, expression, |look, value| {
                look.text(value, limits::INSPECTED_CHARACTERS)
            })
        })?;
        text.map(Bundle::plain).map_err(|failure| ErrorOutput::from(&failure))
    }

    /// `cursor` counts bytes and lies on a character boundary, here and in `inspect`.
    pub fn complete(&mut self, code: &str, cursor: usize) -> Result<Completions, ErrorOutput> {
        self.ask(|it| assist::complete(&mut it.session, it.language, it.files, code, cursor))
    }

    pub fn inspect(&mut self, code: &str, cursor: usize) -> Result<Option<Bundle>, ErrorOutput> {
        self.ask(|it| {
            let page = assist::inspect(&mut it.session, it.language, code, cursor)?;
            Some(bundle(it.renderer.render(Figure::Document(&page), READABLE)))
        })
    }

    /// With the indentation that the next line should start with.
    pub fn completeness(&self, code: &str) -> (Completeness, String) {
        assist::completeness(&self.session, self.language, code)
    }

    fn start_afresh(&mut self, layout: &'static Layout) -> Result<(), ErrorOutput> {
        self.session = Session::with_limits(layout, *self.session.limits());
        self.session.set_rules(self.rules, false).map_err(|it| ErrorOutput::from(&it))?;
        self.session.begin_cell();
        Ok(())
    }

    async fn run<T>(
        &mut self,
        host: &mut dyn Host,
        silent: bool,
        work: impl AsyncFnOnce(&mut Runner) -> Result<T, Failure>,
    ) -> Result<T, ErrorOutput> {
        let before = self.preferences.clone();
        let Notebook { session, renderer, preferences, last_drawn, files, .. } = self;
        session.set_lens(preferences.lens.clone());
        let outcome = {
            let mut running = pin!(async {
                let outlet = Outlet::new(host, renderer, preferences, last_drawn, silent);
                let mut runner = Runner::new(session, outlet, *files);
                let failure = match work(&mut runner).await {
                    Ok(result) => return Ok(result),
                    Err(failure) => runner.name_defining_file(failure).await,
                };
                Err(runner.outlet.fail(&failure))
            });
            poll_fn(|context| match catching_panics(|| running.as_mut().poll(context)) {
                Ok(progress) => progress.map(Ok),
                Err(bug) => Poll::Ready(Err(bug)),
            })
            .await
        };
        outcome.unwrap_or_else(|mut bug| {
            self.preferences = before;
            bug.report.push(match self.session.recover_outermost() {
                true => "Everything is as it was before this cell.".into(),
                false => "This cell changed too much to be taken back. Check its variables.".into(),
            });
            Err(bug)
        })
    }

    /// Answers a question between cells. A panic must not take the last cell back with it.
    pub(crate) fn ask<T>(
        &mut self,
        work: impl FnOnce(&mut Notebook) -> T,
    ) -> Result<T, ErrorOutput> {
        catching_panics(|| work(self)).inspect_err(|_| {
            self.session.begin_cell();
            self.session.recover();
        })
    }
}

fn catching_panics<T>(work: impl FnOnce() -> T) -> Result<T, ErrorOutput> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| ErrorOutput::from_panic(&*panic))
}
