//! What the C library's headers declare.
//!
//! A compiler never reads a header. When a name is not the program's own it asks [`find`], and
//! compiles that one [`Entry`]. A function is either a native, which reaches memory through the
//! machine's checks, or C that is compiled like the user's: whatever calls back into the program
//! or remembers something between calls.

mod catalogue;
pub mod format;
pub mod numbers;

use stackbook_ir::Native;
use stackbook_preprocessor::{HeaderMacro, Headers, Macros, Mode, Token, preprocess};
use stackbook_source::{Diagnostic, Language, Source, Sources};

use catalogue::CATALOGUE;
use format::Family;

/// The entry for a name. A struct's tag is spelled `struct tm`.
pub fn find(name: &str) -> Option<&'static Entry> {
    CATALOGUE.find(name)
}

/// Every entry that is meant for users, in the order of the headers.
pub fn entries() -> impl Iterator<Item = &'static Entry> {
    all_entries().filter(|entry| !entry.name.starts_with("__"))
}

/// With those that only the library itself uses.
pub fn all_entries() -> impl Iterator<Item = &'static Entry> {
    CATALOGUE.entries.iter()
}

#[derive(Debug)]
pub struct Entry {
    pub name: &'static str,
    /// The function that it is another name or form of, or else its own name.
    pub original: &'static str,
    /// Such as `stdio.h`.
    pub header: &'static str,
    /// Its C text: a declaration, a definition or a `#define`.
    pub text: &'static str,
    /// What it is for or, if it is unsupported, why.
    pub summary: &'static str,
    pub kind: Kind,
    /// Its name means it only in a call, since elsewhere that is more likely a slip.
    pub must_be_called: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A `typedef` or a struct.
    Type,
    /// A macro that stands for one expression, which is what its tokens are.
    Constant,
    /// Any other macro. The preprocessor deals with it.
    Macro,
    /// A static variable.
    Variable,
    /// A prototype, whose function is written in Rust.
    Native,
    /// A function with its body.
    Defined,
    /// A prototype, whose function faults when it is called.
    Unsupported,
}

impl Entry {
    /// Whether a program may use it: after an `#include` or, for most, in a notebook. As with gcc,
    /// a function is found without one in a file too.
    pub fn is_visible(&self, macros: &Macros) -> bool {
        let is_function = matches!(self.kind, Kind::Native | Kind::Defined | Kind::Unsupported);
        let is_offered = is_function || macros.mode() == Mode::Notebook;
        // There is no telling what a header that is absent would have included.
        let is_offered = is_offered || macros.absent_header().is_some();
        let is_found = (is_offered && self.is_common())
            || CATALOGUE.is_included(self, macros)
            || CATALOGUE.is_lent(self, macros);
        is_found && !self.must_be_called
    }

    /// Whether a notebook has its header without an `#include`.
    pub fn is_common(&self) -> bool {
        !catalogue::must_be_included(self.header)
    }

    /// Its text as tokens, untouched by the user's macros. They may mention other entries.
    pub fn tokens(
        &self,
        sources: &mut Sources,
        pointer_size: u32,
    ) -> Result<Vec<Token>, Diagnostic> {
        let text = if self.kind == Kind::Constant { self.name } else { self.text };
        let span = sources.add(Source::built_in(format!("<{}>", self.header), text));
        let mut macros = Macros::new(Mode::File, pointer_size);
        let mut no_files = |_: &str| Err(String::new());
        Ok(preprocess(span, sources, &mut macros, &Everything, &mut no_files)?.tokens)
    }

    /// What a program calls for an entry that is only a prototype.
    pub fn native(&self) -> Option<Native> {
        let native = Native { language: Language::C, name: self.name, frees: self.name == "free" };
        matches!(self.kind, Kind::Native | Kind::Unsupported).then_some(native)
    }

    /// Its text without a function's body, for showing to users.
    pub fn declaration(&self) -> &'static str {
        match self.kind {
            Kind::Defined => self.text.split(" {").next().unwrap_or_default(),
            _ => self.text.trim_end_matches(';'),
        }
    }

    /// What a variable holds when a program starts, unless that is zero. Only an `int` has one.
    pub fn initial_value(&self) -> Option<i32> {
        self.text.strip_suffix(';')?.split_once(" = ")?.1.parse().ok()
    }

    /// For a function whose extra arguments follow a format, its family and the format's index.
    pub fn format(&self) -> Option<(Family, usize)> {
        let before = self.declaration().strip_suffix("const char *format, ...)")?;
        let family = match self.name.split_once("scanf") {
            Some((_, "_s")) => Family::SizedScanf,
            Some(_) => Family::Scanf,
            None => Family::Printf,
        };
        Some((family, before.matches(',').count()))
    }

    /// The result of a call on two string literals, where gcc works it out while compiling and
    /// gets another than glibc would: `strcmp("a", "c")` is -1, not -2.
    pub fn result_for_literals(&self, first: &[u8], second: &[u8]) -> Option<i64> {
        (self.name == "strcmp").then(|| first.cmp(second) as i64)
    }

    fn as_macro(&self, included: bool) -> Option<HeaderMacro> {
        let definition = self.text.strip_prefix("#define ")?;
        Some(HeaderMacro { definition, included, constant: self.kind == Kind::Constant })
    }
}

/// The headers, as the preprocessor sees them.
pub struct Library;

impl Headers for Library {
    fn names(&self) -> Vec<&'static str> {
        CATALOGUE.header_names()
    }

    fn find_macro(&self, name: &str, macros: &Macros) -> Option<HeaderMacro> {
        let entry =
            find(name).filter(|entry| matches!(entry.kind, Kind::Constant | Kind::Macro))?;
        let included = CATALOGUE.is_included(entry, macros);
        let offered = macros.mode() == Mode::Notebook && entry.is_common();
        let found = entry.as_macro(included).filter(|_| included || offered)?;
        if name == "assert" && macros.assertions_off() {
            return Some(HeaderMacro { definition: "assert(condition) ((void)0)", ..found });
        }
        Some(found)
    }

    fn has_built_in(&self, name: &str) -> bool {
        let plain = name.strip_prefix("__builtin_").unwrap_or_default();
        matches!(
            plain,
            "offsetof" | "types_compatible_p" | "constant_p" | "choose_expr" | "complex"
        ) || find(name).is_some_and(|it| matches!(it.header, "builtins.h" | "atomics.h"))
            || find(plain).is_some_and(|it| matches!(it.kind, Kind::Native | Kind::Defined))
    }
}

/// The headers as the library's own text sees them: all included.
struct Everything;

impl Headers for Everything {
    fn names(&self) -> Vec<&'static str> {
        CATALOGUE.header_names()
    }

    fn find_macro(&self, name: &str, _: &Macros) -> Option<HeaderMacro> {
        find(name)?.as_macro(true)
    }
}
