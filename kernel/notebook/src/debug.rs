//! What a debugger shows of a notebook, whichever protocol it speaks.

use std::collections::BTreeSet;

use stackbook_inspect::Options;
pub use stackbook_inspect::{Inspector, Subject, Variable};
pub use stackbook_machine::Frame;
use stackbook_pictures::{Figure, Renderer};
pub use stackbook_session::{Debuggee, Debugger, Resume, StopReason};
pub use stackbook_source::Source;

use crate::outlet::READABLE;
use crate::output::bundle;
use crate::syntax::Piece;
use crate::syntax::cell::{Part, Reader};
use crate::{Bundle, Notebook};

impl Notebook {
    /// The notebook between cells.
    pub fn debuggee(&self) -> Debuggee<'_> {
        self.session.debuggee(self.language)
    }

    /// The lines of a cell that a breakpoint can be on, whether or not it has run. Nothing if it
    /// cannot be compiled yet.
    pub fn statement_lines(
        &mut self,
        text: &str,
        fetch: fn(&str) -> crate::HostFile,
    ) -> Option<BTreeSet<u32>> {
        let lines = self.ask(|notebook| {
            notebook.debuggee().statement_lines(text).or_else(|| {
                let Notebook { session, language, .. } = notebook;
                (text.len() <= session.limits().source_bytes).then_some(())?;
                let script = Reader::new(session, *language).read(Piece::loose(text));
                let language = script.options.language.unwrap_or(*language);
                let code = script.parts.iter().filter_map(|part| match part {
                    Part::Code(span) => Some(*span),
                    Part::Order(..) => None,
                });
                let code: Vec<_> = code.collect();
                script.mistake.is_none().then_some(())?;
                session.statement_lines(language, text, &code, &mut |path| fetch(path).into())
            })
        });
        lines.ok().flatten()
    }
}

/// The rich view of a variable: between cells what it reaches, and in a stopped cell all memory.
pub fn picture(debuggee: &Debuggee, name: &str) -> Bundle {
    let look = debuggee.look().through(debuggee.lens);
    let mut reach = if debuggee.machine.is_running() { Vec::new() } else { look.globals() };
    reach.retain(|variable| variable.name == name);
    let subjects = &reach.into_iter().map(Subject::Variable).collect::<Vec<_>>();
    let snapshot = look.capture(&Options { subjects, ..Options::default() });
    bundle(Renderer::default().render(Figure::Picture(&snapshot), READABLE))
}

/// What `read` makes of an expression's value, or a sentence that says why it has none.
pub fn evaluate<T>(
    debuggee: &Debuggee,
    frame: Option<Frame>,
    expression: &str,
    read: impl FnOnce(Inspector, &Variable) -> T,
) -> Result<T, String> {
    let answer = debuggee.evaluate(frame, expression, read);
    answer.map_err(|failure| format!("{}: {}", failure.kind, failure.report.message))
}
