//! Macro definitions, and the set of them that lasts from one cell to the next.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use stackbook_source::{Diagnostic, Sources, Span, syntax_error};

use crate::lexer::{Lexeme, spell};
use crate::packing::PackPragma;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Plain C: a header's names exist once it is included.
    File,
    /// The library needs no `#include`.
    Notebook,
}

type Map<V> = rpds::RedBlackTreeMapSync<Arc<str>, V>;

/// What the last `#define` or `#undef` of a name made of it.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    /// `None` hides a built-in macro of the same name.
    pub definition: Option<Arc<Macro>>,
    /// The last definition that an earlier cell left.
    pub former: Option<Arc<Macro>>,
    pub directive: Span,
    /// It was defined under its own `#ifndef`.
    pub is_guard: bool,
    /// A C file set it, so other files do not see it.
    pub in_file: bool,
    /// The text whose reading set it.
    pub cell: Span,
}

/// Everything that directives have established. Cloning it copies nothing.
#[derive(Clone, Debug)]
pub struct Macros {
    mode: Mode,
    pointer_size: u32,
    entries: Map<Entry>,
    /// What `#pragma push_macro` has put aside for each name.
    pushed: Arc<BTreeMap<Arc<str>, Vec<Option<Entry>>>>,
    included: Arc<BTreeSet<&'static str>>,
    /// The last header that was asked for and is not built in.
    pub(crate) absent_header: Option<Arc<str>>,
    /// Whether `NDEBUG` was defined when `<assert.h>` was last included.
    assertions_off: Option<bool>,
    counter: u32,
    is_for_file: bool,
    pub(crate) pack: PackPragma,
    /// By path, the text that each local file had when it was last included.
    pub(crate) files: Map<Span>,
    /// The text being read.
    pub(crate) cell: Span,
    /// The text that holds the definitions of the command line.
    command_line: Option<Span>,
}

impl Macros {
    pub fn new(mode: Mode, pointer_size: u32) -> Macros {
        Macros {
            mode,
            pointer_size,
            entries: Map::default(),
            pushed: Arc::default(),
            included: Arc::default(),
            absent_header: None,
            assertions_off: None,
            counter: 0,
            is_for_file: false,
            pack: PackPragma::default(),
            files: Map::default(),
            cell: Span::default(),
            command_line: None,
        }
    }

    /// What a C file that a notebook loads starts with: the macros of cells, and of no file.
    #[must_use]
    pub fn for_file(&self) -> Macros {
        let of_cells = self.entries.iter().filter(|(_, entry)| !entry.in_file);
        let entries = of_cells.map(|(name, entry)| (name.clone(), entry.clone())).collect();
        Macros { entries, is_for_file: true, ..self.clone() }
    }

    pub(crate) fn is_for_file(&self) -> bool {
        self.is_for_file
    }

    /// Makes a name mean what it means in `other`.
    pub fn copy_from(&mut self, other: &Macros, name: &Arc<str>) {
        self.put(name, other.entry(name).cloned());
    }

    /// As an `#undef` at the start of the text at `cell` would.
    pub fn undefine(&mut self, name: &Arc<str>, cell: Span) {
        self.cell = cell;
        self.set(name, None, cell, false);
    }

    /// Counts as included the built-in headers that `other` has included.
    pub fn include_headers_of(&mut self, other: &Macros) {
        Arc::make_mut(&mut self.included).extend(other.included.iter());
    }

    pub fn agrees_with(&self, other: &Macros, name: &str) -> bool {
        match (self.get(name), other.get(name)) {
            (Some(own), Some(other)) => own.means_the_same(other),
            (own, other) => own.is_none() && other.is_none(),
        }
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// The macros that the user has defined.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().filter(|(_, it)| it.definition.is_some()).map(|(name, _)| &**name)
    }

    /// Where the user defined a macro: the text after `#define`.
    pub fn definition(&self, name: &str) -> Option<Span> {
        Some(self.get(name)?.span)
    }

    /// The user's definition of a macro, as a `#define` line.
    pub fn spelling(&self, name: &str) -> Option<String> {
        let definition = self.get(name)?;
        let parameters = definition.parameters.as_ref().map(Parameters::spelling);
        let (parameters, body) = (parameters.unwrap_or_default(), spell(&definition.body));
        Some(format!("#define {name}{parameters} {}", body.trim_start()).trim_end().to_owned())
    }

    /// Whether a built-in header such as `stdio.h` has been included.
    pub fn included(&self, header: &str) -> bool {
        self.included.contains(header)
    }

    pub fn absent_header(&self) -> Option<&str> {
        self.absent_header.as_deref()
    }

    /// Whether `NDEBUG` has turned `assert` off.
    pub fn assertions_off(&self) -> bool {
        self.assertions_off.unwrap_or_else(|| self.has_own_ndebug())
    }

    fn has_own_ndebug(&self) -> bool {
        self.own_entry("NDEBUG").is_some_and(|it| it.definition.is_some())
    }

    /// What the text being read, or the command line, has made of a name. Only they have a say
    /// over `assert`, so that an answer in a notebook cannot turn off the checks in other cells.
    pub(crate) fn own_entry(&self, name: &str) -> Option<&Entry> {
        self.entry(name).filter(|it| it.cell == self.cell || Some(it.cell) == self.command_line)
    }

    pub(crate) fn begin(&mut self, cell: Span, sources: &Sources) {
        (self.cell, self.command_line, self.assertions_off) = (cell, sources.predefined, None);
    }

    /// If an error is at a use of the user's macro, shows its definition too, since what is wrong
    /// may not be in sight.
    #[must_use]
    pub fn explain(&self, error: Diagnostic, sources: &Sources) -> Diagnostic {
        let text = error.labels.first().map_or("", |label| sources.text(label.span));
        let name = text.split(['(', ' ']).next().unwrap_or_default();
        let Some(definition) = self.get(name) else { return error };
        let error = error.label(definition.span, format!("`{name}` is this macro"));
        match &definition.body[..] {
            [first, ..] if first.is("=") => error.help("A `#define` takes no `=`."),
            [.., last] if last.is(";") => {
                error.help("A `#define` needs no `;`. This one is copied into every use.")
            }
            _ => error,
        }
    }

    pub(crate) fn get(&self, name: &str) -> Option<&Arc<Macro>> {
        self.entry(name)?.definition.as_ref()
    }

    pub(crate) fn entry(&self, name: &str) -> Option<&Entry> {
        self.entries.get(name)
    }

    pub(crate) fn set(
        &mut self,
        name: &Arc<str>,
        definition: Option<Macro>,
        directive: Span,
        is_guard: bool,
    ) {
        let former = self.entry(name).and_then(|old| {
            old.definition.clone().filter(|_| old.cell != self.cell).or(old.former.clone())
        });
        let (definition, in_file, cell) = (definition.map(Arc::new), self.is_for_file, self.cell);
        self.put(name, Some(Entry { definition, former, directive, is_guard, in_file, cell }));
    }

    /// Whether a name is defined only because an earlier cell read the text that it guards.
    pub(crate) fn is_old_guard(&self, entry: &Entry) -> bool {
        self.mode == Mode::Notebook && entry.is_guard && entry.cell != self.cell
    }

    pub(crate) fn push(&mut self, name: &Arc<str>) {
        let current = self.entry(name).cloned();
        Arc::make_mut(&mut self.pushed).entry(name.clone()).or_default().push(current);
    }

    pub(crate) fn pop(&mut self, name: &Arc<str>) {
        if let Some(entry) = Arc::make_mut(&mut self.pushed).get_mut(name).and_then(Vec::pop) {
            self.put(name, entry);
        }
    }

    fn put(&mut self, name: &Arc<str>, entry: Option<Entry>) {
        match entry {
            Some(entry) => self.entries.insert_mut(name.clone(), entry),
            None => _ = self.entries.remove_mut(name),
        }
    }

    /// Includes a built-in header.
    pub fn include(&mut self, header: &'static str) {
        Arc::make_mut(&mut self.included).insert(header);
        if header == "assert.h" {
            self.assertions_off = Some(self.has_own_ndebug());
        }
    }

    pub(crate) fn next_counter(&mut self) -> u32 {
        self.counter = self.counter.wrapping_add(1);
        self.counter.wrapping_sub(1)
    }

    /// The body of a predefined macro that is the same wherever it is used.
    pub(crate) fn predefined(&self, name: &str) -> Option<&'static str> {
        let by_size = |wide, narrow| Some(if self.pointer_size == 8 { wide } else { narrow });
        match name {
            "__STDC__" | "__STDC_HOSTED__" | "__STACKBOOK__" => Some("1"),
            "__STDC_NO_THREADS__" => Some("1"),
            "__STDC_VERSION__" => Some("201710L"),
            // What gcc gives when it has no clock.
            "__DATE__" => Some("\"??? ?? ????\""),
            "__TIME__" => Some("\"??:??:??\""),
            "__FUNCTION__" | "__PRETTY_FUNCTION__" => Some("__func__"),
            "__SIZEOF_INT128__" => Some("16"),
            "__CHAR_BIT__" | "__SIZEOF_LONG_LONG__" | "__SIZEOF_DOUBLE__" => Some("8"),
            "__SIZEOF_INT__" | "__SIZEOF_FLOAT__" => Some("4"),
            "__SIZEOF_SHORT__" => Some("2"),
            "__INT_MAX__" => Some("0x7fffffff"),
            "__BYTE_ORDER__" | "__ORDER_LITTLE_ENDIAN__" => Some("1234"),
            "__ORDER_BIG_ENDIAN__" => Some("4321"),
            "__i386__" => (self.pointer_size == 4).then_some("1"),
            "__LP64__" | "_LP64" | "__x86_64__" | "__amd64__" => {
                (self.pointer_size == 8).then_some("1")
            }
            "__ILP32__" => (self.pointer_size == 4).then_some("1"),
            "__SIZEOF_POINTER__" | "__SIZEOF_LONG__" => by_size("8", "4"),
            "__LONG_MAX__" => by_size("0x7fffffffffffffffL", "0x7fffffffL"),
            "__SIZE_TYPE__" | "__UINTPTR_TYPE__" => Some("unsigned long"),
            "__PTRDIFF_TYPE__" | "__INTPTR_TYPE__" => Some("long"),
            "__WCHAR_TYPE__" | "__INT32_TYPE__" => Some("int"),
            "__UINT32_TYPE__" => Some("unsigned"),
            "__INT64_TYPE__" => by_size("long", "long long"),
            "__INT64_SUFFIX__" => by_size("L", "LL"),
            "__INT64_LENGTH__" => by_size("\"l\"", "\"ll\""),
            _ => None,
        }
    }
}

#[derive(Debug)]
pub(crate) struct Macro {
    pub span: Span,
    /// `None` for a macro without parentheses.
    pub parameters: Option<Parameters>,
    pub body: Vec<Lexeme>,
}

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Parameters {
    pub positions: HashMap<Arc<str>, usize>,
    /// Whether the last one takes all remaining arguments.
    pub variadic: bool,
}

pub(crate) fn is_option(lexeme: &Lexeme) -> bool {
    lexeme.text() == "__VA_OPT__"
}

impl Macro {
    /// Reads what follows the name in a `#define`.
    pub fn parse(name: &Lexeme, rest: &[Lexeme]) -> Result<Macro, Diagnostic> {
        let span = rest.last().map_or(name.span, |last| name.span.to(last.span));
        let (parameters, body) = match rest {
            [open, rest @ ..] if open.is("(") && !open.space_before => {
                let (parameters, body) = Parameters::parse(rest, span)?;
                (Some(parameters), body)
            }
            _ => (None, rest),
        };
        let definition = Macro { span, parameters, body: body.to_vec() };
        if let Some(paste) = body.first().into_iter().chain(body.last()).find(|end| end.is("##")) {
            return Err(syntax_error("`##` needs something to join on each side.", paste.span));
        }
        for (index, lexeme) in body.iter().enumerate() {
            let quotes = definition.parameters.is_some() && lexeme.is("#");
            let is_operand = |it: &Lexeme| definition.position(it).is_some() || is_option(it);
            if quotes && !body.get(index + 1).is_some_and(is_operand) {
                let message = "`#` must be followed by one of the macro's parameters.";
                return Err(syntax_error(message, lexeme.span));
            }
        }
        Ok(definition)
    }

    /// Which parameter a lexeme of the body names.
    pub fn position(&self, lexeme: &Lexeme) -> Option<usize> {
        self.parameters.as_ref()?.positions.get(lexeme.name()?).copied()
    }

    /// Which parameter takes the remaining arguments.
    pub fn variadic_position(&self) -> Option<usize> {
        self.parameters.as_ref().filter(|all| all.variadic).map(|all| all.positions.len() - 1)
    }

    pub fn means_the_same(&self, other: &Macro) -> bool {
        self.parameters == other.parameters
            && self.body.iter().map(Lexeme::text).eq(other.body.iter().map(Lexeme::text))
    }
}

impl Parameters {
    fn spelling(&self) -> String {
        let mut names: Vec<&str> = self.positions.keys().map(|name| &**name).collect();
        names.sort_by_key(|name| self.positions[*name]);
        let dots = if self.variadic { "..." } else { "" };
        format!("({}{dots})", names.join(", ").trim_end_matches("__VA_ARGS__"))
    }

    /// Reads up to the closing parenthesis, and returns what follows it too.
    fn parse(lexemes: &[Lexeme], whole: Span) -> Result<(Parameters, &[Lexeme]), Diagnostic> {
        let unclosed = || syntax_error("This macro's parameters have no closing `)`.", whole);
        let close = lexemes.iter().position(|lexeme| lexeme.is(")")).ok_or_else(unclosed)?;
        let mut parameters = Parameters::default();
        for item in lexemes[..close].split(|lexeme| lexeme.is(",")).filter(|_| close > 0) {
            let span = item.first().map_or(whole, |first| first.span);
            let (name, variadic) = match item {
                [dots] if dots.is("...") => (Some("__VA_ARGS__".into()), true),
                [name, dots] if dots.is("...") => (name.name().cloned(), true),
                [name] => (name.name().cloned(), false),
                _ => (None, false),
            };
            let Some(name) = name.filter(|_| !parameters.variadic) else {
                return Err(syntax_error("A macro's parameters are names without types.", span)
                    .help("If the `(` starts the macro's value, put a space before it."));
            };
            parameters.variadic = variadic;
            let position = parameters.positions.len();
            if parameters.positions.insert(name.clone(), position).is_some() {
                return Err(syntax_error(format!("Two parameters are called `{name}`."), span));
            }
        }
        Ok((parameters, &lexemes[close + 1..]))
    }
}
