//! One notebook's state, and everything that can be asked of it.

use std::ops::Range;

use crate::{Bundle, ErrorKind, Failure, Frontend, Language, Stage};

/// The names that `%layout` and `--layout` accept, the default first.
pub const LAYOUT_NAMES: &[&str] = &["x86-64", "x86", "upward", "dijkstra", "fixed"];

/// It is made and used on one thread, which has a large stack, so it need not be `Send`.
pub struct Notebook {
    language: Language,
}

#[derive(Clone, Copy, Debug)]
pub struct Cell<'a> {
    pub code: &'a str,
    /// The number in the cell's prompt, by which reports call it. A cell that is kept out of the
    /// history has none.
    pub count: Option<u32>,
    /// The frontend drops a silent cell's outputs, so nothing need be drawn for it.
    pub silent: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct SourceFile<'a> {
    /// The path as the user typed it: what reports call the file, and C's `argv[0]`.
    pub path: &'a str,
    /// Lines that start with `// %%` separate cells.
    pub text: &'a str,
    pub arguments: &'a [String],
    /// One of [`LAYOUT_NAMES`].
    pub layout: &'a str,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Completions {
    pub matches: Vec<String>,
    /// The bytes of the code that a match replaces.
    pub replace: Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Completeness {
    Complete,
    /// More lines are needed, and the next should start with this indentation.
    Incomplete(String),
    Invalid,
}

impl Notebook {
    /// This is on the way to the kernel's first reply, so it does no work that can wait.
    pub fn new(language: Language) -> Notebook {
        Notebook { language }
    }

    /// Runs a cell. A panic inside it becomes [`Failure::from_panic`], with the machine put back
    /// to before the cell. A failure's picture goes to the frontend, and its report is returned.
    pub fn execute(&mut self, _cell: Cell, _frontend: &mut dyn Frontend) -> Result<(), Failure> {
        Err(self.unsupported())
    }

    /// The value of one of Jupyter's `user_expressions`.
    pub fn evaluate(
        &mut self,
        _expression: &str,
        _frontend: &mut dyn Frontend,
    ) -> Result<Bundle, Failure> {
        Err(self.unsupported())
    }

    /// Runs a file's cells until one fails or exits, and gives the program's exit status.
    pub fn run_file(
        &mut self,
        _file: SourceFile,
        _frontend: &mut dyn Frontend,
    ) -> Result<i32, Failure> {
        Err(self.unsupported())
    }

    /// `cursor` counts bytes and lies on a character boundary, here and in `inspect`.
    pub fn complete(&self, _code: &str, cursor: usize) -> Completions {
        Completions { matches: Vec::new(), replace: cursor..cursor }
    }

    pub fn inspect(&self, _code: &str, _cursor: usize) -> Option<Bundle> {
        None
    }

    pub fn completeness(&self, _code: &str) -> Completeness {
        Completeness::Complete
    }

    fn unsupported(&self) -> Failure {
        let message = format!("{:?} cannot be run.", self.language);
        Failure::new(Stage::Rejected, ErrorKind::Unsupported.name(), message)
    }
}
