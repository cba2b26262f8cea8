//! What the `%` commands are, and how their arguments are read. Nothing here runs one.

mod arguments;
mod pictures;
mod rules;
mod stored;
mod table;

use std::ops::RangeInclusive;

use stackbook_ir::{Choice, Layout};
use stackbook_machine::Collection;
use stackbook_pictures::Formats;
use stackbook_session::By;
use stackbook_source::{Diagnostic, ErrorKind, Language, Span, nearest_name, quoted, usage_error};

pub use self::arguments::Arguments;
pub use self::pictures::{Expression, PictureLimit, Saving, Viewing, is_name};
pub use self::rules::Variant;
pub use self::stored::InputPart;
pub use self::table::COMMANDS;
use crate::limits::Adjustable;
use crate::syntax::Piece;

pub struct Command {
    /// With its `%` or `%%`.
    pub name: &'static str,
    pub arguments: &'static str,
    pub summary: &'static str,
    pub details: &'static str,
    pub example: &'static str,
    pub offers: Offers,
    pub action: Action,
}

pub enum Action {
    Line(fn(Arguments) -> Result<Order, Diagnostic>),
    Cell(fn(Arguments, &mut Options) -> Result<(), Diagnostic>),
    /// It holds for its whole cell, wherever it stands.
    Supply(fn(Arguments, &mut Options) -> Result<(), Diagnostic>),
    /// It comes first, and takes the rest of its cell as text.
    Text(fn(Arguments, Span) -> Result<Order, Diagnostic>),
}

/// What completion offers as a command's arguments.
#[derive(Clone, Copy)]
pub enum Offers {
    Nothing,
    Words(fn() -> Vec<&'static str>),
    Variables,
    Files,
    Functions,
}

/// What a line command asks for.
#[derive(Debug, PartialEq)]
pub enum Order {
    Memory(Vec<Expression>),
    Stack,
    Heap,
    Environment,
    Bytes(String),
    Collect,
    SetCollection(Collection),
    ListLayouts,
    SetLayout(&'static Layout),
    ListRules,
    SetRules(Vec<Choice>),
    Storage(Option<String>),
    Code(String),
    Trace(RangeInclusive<u64>, Option<By>),
    Calls,
    Why(String),
    Undo(usize),
    Redo(usize),
    Show(Option<bool>),
    Formats(Option<Formats>),
    View(Option<Viewing>),
    /// With no names, it asks which are hidden.
    Hide(Vec<String>),
    HideNothing,
    Save(Saving),
    Load(Vec<String>),
    /// Its name and its text.
    MakeFile(String, Span),
    Files(Option<String>),
    ListLimits,
    /// No size means the default.
    SetLimits(Vec<(Adjustable, Option<u32>)>, Vec<(PictureLimit, usize)>),
    /// The address of a site.
    Share(String),
    Reset,
    Help(Option<String>),
}

/// What a cell's cell commands ask for.
#[derive(Debug, Default, PartialEq)]
pub struct Options {
    pub language: Option<Language>,
    pub unchecked: bool,
    pub rules: Vec<Choice>,
    /// What `%%compare` runs the cell under.
    pub variants: Vec<Variant>,
    pub trace: Option<By>,
    pub viewing: Option<Viewing>,
    pub is_quiz: bool,
    pub is_trial: bool,
    pub expected: Option<ErrorKind>,
    pub is_timed: bool,
    pub input: Vec<InputPart>,
    /// For `main`, without the program's name.
    pub arguments: Option<Vec<String>>,
}

pub fn find(name: &str) -> Option<&'static Command> {
    COMMANDS.iter().find(|command| command.name == name)
}

/// The command that `name` is most likely a slip for, or the start of.
pub fn nearest(name: &str) -> Option<&'static Command> {
    const SHORTEST_START: usize = 3;
    let word = name.trim_start_matches('%');
    let words = || COMMANDS.iter().map(Command::word);
    let meant = words()
        .find(|each| each.eq_ignore_ascii_case(word))
        .or_else(|| nearest_name(word, words()))
        .or_else(|| words().find(|each| word.len() >= SHORTEST_START && each.starts_with(word)))?;
    let signs = &name[..name.len() - word.len()];
    find(&format!("{signs}{meant}")).or(COMMANDS.iter().find(|each| each.word() == meant))
}

pub fn find_or_explain(name: Piece) -> Result<&'static Command, Diagnostic> {
    find(name.text).ok_or_else(|| {
        let error = usage_error(format!("There is no command {}.", quoted(name.text)), name.span);
        match nearest(name.text) {
            Some(meant) => error.help(format!("Did you mean `{}`?", meant.name)),
            None => error.help("Type `%help` to see the commands."),
        }
    })
}

impl Command {
    /// Its name without the signs.
    pub fn word(&self) -> &'static str {
        self.name.trim_start_matches('%')
    }

    pub fn usage(&self) -> String {
        format!("{} {}", self.name, self.arguments).trim_end().to_owned()
    }
}

impl Order {
    /// Whether it shows memory, or a part of it.
    pub fn shows_memory(&self) -> bool {
        use Order::*;
        matches!(self, Memory(_) | Stack | Heap | Environment | Bytes(_) | Collect | Trace(..))
    }

    /// Whether code after it may compile differently than it would before it.
    pub fn changes_definitions(&self) -> bool {
        use Order::*;
        matches!(self, SetLayout(_) | SetRules(_) | Undo(_) | Redo(_) | Load(_) | Reset)
    }
}
