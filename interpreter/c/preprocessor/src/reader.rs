//! Reads lexemes from the open files, obeying each directive on the way.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;

use stackbook_source::{
    Diagnostic, ErrorKind, FileKind, Source, Sources, Span, limit_exceeded, name_error,
    nearest_name, syntax_error,
};

use crate::directives::Conditional;
use crate::expand::Expansion;
use crate::lexer::{Lexeme, LexemeKind, lex};
use crate::passages::{Cutter, Rereading};
use crate::{Headers, MAX_INCLUDE_DEPTH, Macros};

pub(crate) struct Reader<'a> {
    pub sources: &'a mut Sources,
    pub macros: &'a mut Macros,
    pub headers: &'a dyn Headers,
    pub warnings: Vec<Diagnostic>,
    /// The file being read.
    pub file: OpenFile,
    pub expansion: Expansion,
    pub cutter: Cutter,
    /// Set if the text is a passage that has been read before.
    pub rereading: Option<Rereading<'a>>,
    /// The files that have said `#pragma once`.
    pub once: HashSet<String>,
    include: &'a mut dyn FnMut(&str) -> Result<String, String>,
    /// The files that wait for an `#include` to end, outermost first.
    pub includers: Vec<OpenFile>,
    loaded: HashMap<String, Rc<Vec<Lexeme>>>,
}

pub(crate) struct OpenFile {
    pub path: String,
    pub conditionals: Vec<Conditional>,
    /// What `#line` has made of `__FILE__`, as a literal.
    pub presumed_name: Option<String>,
    /// What `#line` has added to `__LINE__`.
    pub line_shift: i64,
    lexemes: Rc<Vec<Lexeme>>,
    next: usize,
    words: OnceCell<HashSet<Arc<str>>>,
}

impl OpenFile {
    fn new(path: String, lexemes: Rc<Vec<Lexeme>>) -> OpenFile {
        let (conditionals, presumed_name, words) = Default::default();
        OpenFile { path, conditionals, presumed_name, line_shift: 0, lexemes, next: 0, words }
    }

    pub fn is_skipping(&self) -> bool {
        self.conditionals.last().is_some_and(|innermost| !innermost.active)
    }
}

impl<'a> Reader<'a> {
    pub fn new(
        span: Span,
        sources: &'a mut Sources,
        macros: &'a mut Macros,
        headers: &'a dyn Headers,
        include: &'a mut dyn FnMut(&str) -> Result<String, String>,
    ) -> Result<Reader<'a>, Diagnostic> {
        let lexemes = Rc::new(lex(sources.text(span), span)?);
        sources.allowance.spend_tokens(cost(&lexemes), span)?;
        Ok(Reader {
            file: OpenFile::new(sources.get(span.source).name.clone(), lexemes),
            cutter: Cutter::new(span, macros),
            rereading: None,
            sources,
            macros,
            headers,
            include,
            warnings: Vec::new(),
            expansion: Expansion::default(),
            once: HashSet::new(),
            includers: Vec::new(),
            loaded: HashMap::new(),
        })
    }

    /// The next lexeme that is neither part of a directive nor skipped by one.
    pub fn next_from_files(&mut self) -> Result<Option<Lexeme>, Diagnostic> {
        loop {
            let Some(lexeme) = self.file.lexemes.get(self.file.next) else {
                if let Some(open) = self.file.conditionals.last() {
                    return Err(syntax_error("This condition has no `#endif`.", open.span));
                }
                let Some(includer) = self.includers.pop() else { return Ok(None) };
                self.file = includer;
                continue;
            };
            self.file.next += 1;
            if lexeme.starts_line && lexeme.is("#") {
                let lexemes = Rc::clone(&self.file.lexemes);
                let rest = &lexemes[self.file.next..];
                let length = rest.iter().take_while(|lexeme| !lexeme.starts_line).count();
                self.file.next += length;
                self.directive(&rest[..length])?;
            } else if !self.file.is_skipping() {
                return Ok(Some(lexeme.clone()));
            } else if matches!(&lexeme.kind, LexemeKind::Stray(it) if it.starts_with(['\'', '"'])) {
                let message = "This quote is never closed. Lines that are skipped are still C.";
                self.warn(syntax_error(message, lexeme.span));
            }
        }
    }

    /// Whether reading is in the outermost text, and under no `#if`.
    pub fn is_in_plain_text(&self) -> bool {
        self.includers.is_empty() && self.file.conditionals.is_empty()
    }

    /// Whether a word stands anywhere in the text of the file being read.
    pub fn is_written(&self, word: &str) -> bool {
        let words = || self.file.lexemes.iter().filter_map(Lexeme::name).cloned().collect();
        self.file.words.get_or_init(words).contains(word)
    }

    /// Counts produced lexemes against the limit.
    pub fn spend(&mut self, lexemes: &[Lexeme], span: Span) -> Result<(), Diagnostic> {
        self.sources.allowance.spend_tokens(cost(lexemes), span)
    }

    /// `#include <name>`. One that is not here, and is no slip, is left out with a warning.
    pub fn include_header(&mut self, name: &str, span: Span) -> Result<(), Diagnostic> {
        if self.find_header(name, span)? {
            return Ok(());
        }
        let message = format!("`<{name}>` is not one of the built-in headers.");
        let error = Diagnostic::new(ErrorKind::Unsupported, message).at(span);
        if let Some(meant) = header_meant_by(name) {
            return Err(error.help(format!("Did you mean `<{meant}>`?")));
        }
        if !name.to_ascii_lowercase().ends_with(".h") {
            return Err(error.help("C's headers end in `.h`. Is this C++?"));
        }
        if self.find_file(&beside(&self.file.path, name)).is_ok() {
            return Err(error.help(format!("For a file of your own, write `#include \"{name}\"`.")));
        }
        self.macros.absent_header = Some(name.into());
        let mut warning = error.help("The program runs until it comes to use something from it.");
        let nearest = nearest_name(name, self.headers.names());
        warning.help.extend(nearest.map(|it| format!("The nearest that is built in is `<{it}>`.")));
        self.warn(warning);
        Ok(())
    }

    /// `#include "name"`: beside the including file, or else where `<name>` is found.
    pub fn include_file(&mut self, name: &str, span: Span) -> Result<(), Diagnostic> {
        let Err(reason) = self.enter(beside(&self.file.path, name), span)? else { return Ok(()) };
        let error = || name_error(format!("`{name}` cannot be included."), span).help(reason);
        self.find_header(name, span)?.then_some(()).ok_or_else(error)
    }

    /// Includes a header from a folder that `-I` names, or else a built-in one, if there is any.
    fn find_header(&mut self, name: &str, span: Span) -> Result<bool, Diagnostic> {
        for folder in self.sources.include_folders.clone() {
            if self.enter(beside(&format!("{folder}/"), name), span)?.is_ok() {
                return Ok(true);
            }
        }
        // As on Windows, where a course may write `<Windows.h>` or `<sys\stat.h>`.
        let mut portable = name.replace('\\', "/");
        if FileKind::of(&self.file.path) == Some(FileKind::CPlusPlus)
            && let Some(stem) = name.strip_prefix('c').filter(|it| !it.contains('.'))
        {
            portable = format!("{stem}.h");
        }
        let header = self.headers.names().into_iter().find(|it| it.eq_ignore_ascii_case(&portable));
        Ok(header.map(|header| self.macros.include(header)).is_some())
    }

    /// Whether `#include` would find `<name>` or `"name"`.
    pub fn has_include(&mut self, written: &str) -> bool {
        let name = written.trim_matches(['<', '>', '"']);
        let own = written.starts_with('"').then(|| self.file.path.clone());
        let folders = self.sources.include_folders.clone();
        let mut places = own.into_iter().chain(folders.iter().map(|it| format!("{it}/")));
        self.headers.names().contains(&name)
            || places.any(|it| self.find_file(&beside(&it, name)).is_ok())
    }

    /// Goes on reading in another file, or says why there is none at the path.
    fn enter(&mut self, path: String, span: Span) -> Result<Result<(), String>, Diagnostic> {
        if self.once.contains(&path) {
            return Ok(Ok(()));
        }
        if self.includers.len() >= MAX_INCLUDE_DEPTH {
            let message = format!("`#include`s are nested more than {MAX_INCLUDE_DEPTH} deep.");
            let help = "If a header includes itself, start it with `#pragma once`.";
            return Err(limit_exceeded(message, span).help(help));
        }
        let lexemes = match self.loaded.get(&path) {
            Some(lexemes) => Rc::clone(lexemes),
            None => match self.find_file(&path) {
                Ok(text) => self.load(&path, text)?,
                Err(reason) => return Ok(Err(reason)),
            },
        };
        self.spend(&lexemes, span)?;
        let includer = std::mem::replace(&mut self.file, OpenFile::new(path, lexemes));
        self.includers.push(includer);
        Ok(Ok(()))
    }

    /// A passage that is read again sees its files as they were when its cell ran.
    fn find_file(&mut self, path: &str) -> Result<Span, String> {
        let known = self.rereading.and_then(|it| it.cell_end.files.get(path));
        if let Some(&known) = known {
            return Ok(known);
        }
        let text = (self.include)(path)?;
        let unchanged = self.macros.files.get(path).filter(|it| self.sources.text(**it) == text);
        let span = unchanged.copied().unwrap_or_else(|| self.sources.add(Source::new(path, text)));
        self.macros.files.insert_mut(path.into(), span);
        Ok(span)
    }

    fn load(&mut self, path: &str, span: Span) -> Result<Rc<Vec<Lexeme>>, Diagnostic> {
        let lexemes = Rc::new(lex(self.sources.text(span), span)?);
        self.loaded.insert(path.to_owned(), Rc::clone(&lexemes));
        Ok(lexemes)
    }
}

/// The path of `name` in the directory of `includer`, spelled one way so that `#pragma once` can
/// recognise a file.
fn beside(includer: &str, name: &str) -> String {
    const SEPARATORS: [char; 2] = ['/', '\\'];
    let mut parts: Vec<&str> = includer.split(SEPARATORS).collect();
    parts.pop();
    if name.starts_with('/') {
        parts = vec![""];
    }
    for part in name.split(SEPARATORS) {
        match (part, parts.last()) {
            ("" | ".", _) => {}
            ("..", Some(&last)) if !matches!(last, "" | "." | "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// Long lexemes count more, since `#` and `##` can double a single one.
fn cost(lexemes: &[Lexeme]) -> usize {
    1 + lexemes.iter().map(|lexeme| 1 + lexeme.text().len() / 16).sum::<usize>()
}

/// The everyday header that a name is one slip away from, or two if it is long.
fn header_meant_by(name: &str) -> Option<String> {
    #[rustfmt::skip]
    const EVERYDAY: &[&str] = &[
        "stdio", "stdlib", "string", "math", "time", "ctype", "assert", "errno", "limits", "float",
        "stdarg", "stdbool", "stddef", "stdint", "inttypes", "locale", "signal", "setjmp", "malloc",
        "memory", "unistd", "fcntl", "pthread", "conio", "windows", "cs50", "stackbook",
    ];
    let stem = name.split(['.', ',', ' ']).next().unwrap_or_default();
    let same = EVERYDAY.iter().copied().find(|it| *it == stem && (name != stem || *it != "string"));
    same.or_else(|| nearest_name(stem, EVERYDAY.iter().copied())).map(|it| format!("{it}.h"))
}
