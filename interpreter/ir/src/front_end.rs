//! What the session asks of each language.

use stackbook_source::{Diagnostic, Span};

use crate::{FunctionId, LocalId, Program, StaticId, TypeId, Value};

/// A language and the names defined in it so far.
///
/// The session compiles on a clone and keeps old clones for undo, so cloning must be cheap. A
/// front end starts afresh, with a new program, when the layout changes.
pub trait FrontEnd: Clone + Default {
    /// Adds a cell to the program. After an error the session drops both the clone and whatever
    /// functions and statics were added.
    fn compile(
        &mut self,
        program: &mut Program,
        request: Request<'_>,
    ) -> Result<Compiled, Diagnostic>;

    /// The words that start with `prefix`: keywords, built-ins, macros, types and defined names.
    /// The session completes fields by itself, from types and values.
    fn words(&self, prefix: &str) -> Vec<Word>;

    /// Whether a console should run this text or wait for more lines.
    fn completeness(&self, text: &str) -> Completeness;
}

pub struct Request<'a> {
    /// The text to compile, in `program.sources`. It may be part of a cell.
    pub span: Span,
    /// If it is a cell's first part, the parts after the commands. The functions that they define
    /// are defined now, and are passed over when their own part is compiled. If it is a
    /// [`Mode::File`], the program's other files.
    pub later: &'a [Span],
    pub mode: Mode<'a>,
    /// Reads a file that the text includes, or says why it cannot.
    pub read_file: &'a mut dyn FnMut(&str) -> Result<String, String>,
    /// What `main` receives, starting with the program's name.
    pub arguments: &'a [String],
}

#[derive(Clone, Copy)]
pub enum Mode<'a> {
    Cell,
    /// A whole source file with no cells.
    File,
    /// A cell again, after a change of layout: its functions, types and macros are defined, but
    /// its statements and `main` do not run. C's variables are declared again, with their initial
    /// values where those are constant and zero otherwise; Mini's stay undefined.
    Definitions,
    /// One expression, which may also use the variables of a paused call, innermost last.
    Value(&'a [Visible]),
    /// As `Value`, but the expression is a place and the result is a pointer to it.
    Address(&'a [Visible]),
}

/// A variable of a paused call.
#[derive(Clone, Debug)]
pub struct Visible {
    pub name: String,
    /// [`TypeId::DYNAMIC`], or a type that this front end added.
    pub ty: TypeId,
    /// A constant that points at it: a dynamic pointer for a dynamic variable.
    pub pointer: Value,
}

#[derive(Clone, Debug, Default)]
pub struct Compiled {
    /// From [`crate::Builder::cell`].
    pub function: FunctionId,
    /// A nameless local in the cell's outermost scope that holds its value when it ends. The
    /// session shows it by its type, and shows nothing for `()`.
    pub result: Option<LocalId>,
    /// Another such local, for the `int` that `main` returns, if this code runs one.
    pub status: Option<LocalId>,
    /// The top level has a `let … in`, so its deepest moment is worth drawing even with no call.
    pub opens_scopes: bool,
    /// It defines or declares a top-level name, a type or a macro.
    pub defines: bool,
    /// It defines `main` and runs it, so the library starts afresh.
    pub starts_program: bool,
    /// The older statics that it gives an initial value again, or ends.
    pub redeclared: Vec<StaticId>,
    /// One line on what earlier cells had defined that was compiled again.
    pub remark: Option<String>,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Word {
    pub text: String,
    pub kind: WordKind,
    /// A declaration or a sentence for inspection. May be empty.
    pub detail: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordKind {
    Keyword,
    Variable,
    Function,
    Type,
    Constant,
    Field,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Completeness {
    Complete,
    Incomplete,
    Invalid,
}
