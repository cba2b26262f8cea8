//! C source text in, tokens out: lexing, directives, macros and literals.
//!
//! The crate does no I/O. Local files come from a callback, and the built-in headers are never
//! read as text: including one only makes its names visible, and each is looked up when it is used.

mod attributes;
mod condition;
mod directives;
mod expand;
mod finish;
mod lexer;
mod macros;
mod numbers;
mod operators;
mod packing;
mod passages;
mod reader;
mod strings;
mod substitute;
mod token;
mod words;

use stackbook_source::{Diagnostic, Sources, Span, misdrawn_backslashes};

pub use lexer::is_unfinished;
pub use macros::{Macros, Mode};
pub use passages::{Passage, Rereading};
pub use token::{Encoding, IntegerLiteral, KEYWORDS, StringLiteral, Token, TokenKind};
pub use words::{Word, words};

use reader::Reader;

/// How many bytes a name may have.
pub const MAX_NAME: usize = 1_000;
/// How deeply `#include`s may nest.
pub const MAX_INCLUDE_DEPTH: usize = 64;
/// How deeply macro calls may nest in each other's arguments, and parentheses in an `#if`.
pub const MAX_NESTING: usize = 128;

/// How many warnings each stage of compiling one cell or file gives.
pub const MAX_WARNINGS: usize = 20;

#[derive(Debug)]
pub struct Preprocessed {
    /// Ends with [`TokenKind::End`].
    pub tokens: Vec<Token>,
    pub warnings: Vec<Diagnostic>,
    /// The whole text, in order. Only a notebook's is cut into more than one.
    pub passages: Vec<Passage>,
}

/// The built-in headers.
pub trait Headers {
    /// Their names, such as `stdio.h`.
    fn names(&self) -> Vec<&'static str>;

    /// The macro of that name that a program may use, given what it has included.
    fn find_macro(&self, name: &str, macros: &Macros) -> Option<HeaderMacro>;

    /// What `__has_builtin` says.
    fn has_built_in(&self, _name: &str) -> bool {
        false
    }
}

#[derive(Clone, Copy, Debug)]
pub struct HeaderMacro {
    /// What follows `#define`.
    pub definition: &'static str,
    /// Whether its header was included. In a notebook it need not be.
    pub included: bool,
    /// Whether it stands for one expression. A notebook leaves such a name for the compiler to
    /// look up, so that a user can declare a `true` or an `M_PI` of their own.
    pub constant: bool,
}

/// Gives the text of a local file, or a sentence that says why it cannot.
pub type Include<'a> = &'a mut dyn FnMut(&str) -> Result<String, String>;

/// Turns the text at `span` into tokens. Included files are added to `sources`.
///
/// `macros` changes even on failure, so a caller that wants to go back passes a clone.
pub fn preprocess(
    span: Span,
    sources: &mut Sources,
    macros: &mut Macros,
    headers: &dyn Headers,
    include: Include<'_>,
) -> Result<Preprocessed, Diagnostic> {
    macros.begin(span, sources);
    read(Reader::new(span, sources, macros, headers, include)?, span)
}

/// Turns a passage into tokens once more. Also gives the macros as its own directives leave them.
pub fn preprocess_again(
    passage: &Passage,
    rereading: Rereading,
    sources: &mut Sources,
    headers: &dyn Headers,
) -> Result<(Preprocessed, Macros), Diagnostic> {
    let mut macros = Macros::clone(&passage.before);
    let include = &mut |_: &str| Err("Its cell did not include it when it ran.".to_owned());
    let mut reader = Reader::new(passage.span, sources, &mut macros, headers, include)?;
    reader.rereading = Some(rereading);
    Ok((read(reader, passage.span)?, macros))
}

fn read(mut reader: Reader, span: Span) -> Result<Preprocessed, Diagnostic> {
    let lexemes = reader.expand_all()?;
    let literals = lexemes.iter().filter(|it| matches!(it.kind, lexer::LexemeKind::Quoted(_)));
    reader.warnings.extend(misdrawn_backslashes(literals.map(|it| (it.text(), it.span))));
    let tokens = finish::tokens(&lexemes, span, &mut reader.warnings)?;
    Ok(Preprocessed { tokens, warnings: reader.warnings, passages: reader.cutter.finish() })
}
