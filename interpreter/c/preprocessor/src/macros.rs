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

/// `None` hides a built-in macro of the same name.
type Definition = Option<Arc<Macro>>;

/// Everything that directives have established. Cloning it copies nothing.
#[derive(Clone, Debug)]
pub struct Macros {
    mode: Mode,
    pointer_size: u32,
    definitions: Arc<BTreeMap<Arc<str>, Definition>>,
    /// What `#pragma push_macro` has put aside for each name.
    pushed: Arc<BTreeMap<Arc<str>, Vec<Option<Definition>>>>,
    included: Arc<BTreeSet<&'static str>>,
    /// Whether `NDEBUG` was defined when `<assert.h>` was last included.
    assertions_off: Option<bool>,
    counter: u32,
    pub(crate) pack: PackPragma,
}

impl Macros {
    pub fn new(mode: Mode, pointer_size: u32) -> Macros {
        let (definitions, pushed, included, assertions_off, counter, pack) = Default::default();
        Macros { mode, pointer_size, definitions, pushed, included, assertions_off, counter, pack }
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// The macros that the user has defined.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.definitions.iter().filter(|(_, found)| found.is_some()).map(|(name, _)| &**name)
    }

    /// Where the user defined a macro: the text after `#define`.
    pub fn definition(&self, name: &str) -> Option<Span> {
        Some(self.definitions.get(name)?.as_ref()?.span)
    }

    /// The user's definition of a macro, as a `#define` line.
    pub fn spelling(&self, name: &str) -> Option<String> {
        let definition = self.get(name)?.as_ref()?;
        let parameters = definition.parameters.as_ref().map(Parameters::spelling);
        let (parameters, body) = (parameters.unwrap_or_default(), spell(&definition.body));
        Some(format!("#define {name}{parameters} {}", body.trim_start()).trim_end().to_owned())
    }

    /// Whether a built-in header such as `stdio.h` has been included.
    pub fn included(&self, header: &str) -> bool {
        self.included.contains(header)
    }

    /// Whether `NDEBUG` has turned `assert` off.
    pub fn assertions_off(&self) -> bool {
        self.assertions_off.unwrap_or_else(|| self.definition("NDEBUG").is_some())
    }

    /// If an error is at a use of the user's macro, shows its definition too, since what is wrong
    /// may not be in sight.
    #[must_use]
    pub fn explain(&self, error: Diagnostic, sources: &Sources) -> Diagnostic {
        let text = error.labels.first().map_or("", |label| sources.text(label.span));
        let name = text.split(['(', ' ']).next().unwrap_or_default();
        let Some(Some(definition)) = self.get(name) else { return error };
        let error = error.label(definition.span, format!("`{name}` is this macro"));
        match &definition.body[..] {
            [first, ..] if first.is("=") => error.help("A `#define` takes no `=`."),
            [.., last] if last.is(";") => {
                error.help("A `#define` needs no `;`. This one is copied into every use.")
            }
            _ => error,
        }
    }

    pub(crate) fn get(&self, name: &str) -> Option<&Definition> {
        self.definitions.get(name)
    }

    pub(crate) fn set(&mut self, name: Arc<str>, definition: Option<Macro>) {
        Arc::make_mut(&mut self.definitions).insert(name, definition.map(Arc::new));
    }

    pub(crate) fn push(&mut self, name: &str) {
        let current = self.get(name).cloned();
        Arc::make_mut(&mut self.pushed).entry(name.into()).or_default().push(current);
    }

    pub(crate) fn pop(&mut self, name: &str) {
        let definitions = Arc::make_mut(&mut self.definitions);
        match Arc::make_mut(&mut self.pushed).get_mut(name).and_then(Vec::pop) {
            Some(Some(definition)) => _ = definitions.insert(name.into(), definition),
            Some(None) => _ = definitions.remove(name),
            None => {}
        }
    }

    pub(crate) fn include(&mut self, header: &'static str) {
        Arc::make_mut(&mut self.included).insert(header);
        if header == "assert.h" {
            self.assertions_off = Some(self.definition("NDEBUG").is_some());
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
            "__STDC_NO_ATOMICS__" | "__STDC_NO_COMPLEX__" | "__STDC_NO_THREADS__" => Some("1"),
            "__STDC_VERSION__" => Some("201710L"),
            // What gcc gives when it has no clock. Compiling the same text must give the same code.
            "__DATE__" => Some("\"??? ?? ????\""),
            "__TIME__" => Some("\"??:??:??\""),
            "__FUNCTION__" | "__PRETTY_FUNCTION__" => Some("__func__"),
            "__CHAR_BIT__" | "__SIZEOF_LONG_LONG__" => Some("8"),
            "__SIZEOF_INT__" => Some("4"),
            "__INT_MAX__" => Some("0x7fffffff"),
            "__BYTE_ORDER__" | "__ORDER_LITTLE_ENDIAN__" => Some("1234"),
            "__ORDER_BIG_ENDIAN__" => Some("4321"),
            "__LP64__" | "_LP64" => (self.pointer_size == 8).then_some("1"),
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
            if quotes && body.get(index + 1).and_then(|next| definition.position(next)).is_none() {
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
