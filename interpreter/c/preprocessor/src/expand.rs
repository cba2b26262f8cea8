//! Replaces macros by their bodies.
//!
//! A replacement is pushed back onto the input and read again. Its macro stays switched off until
//! the last lexeme of it has been read, which is what stops a macro from expanding for ever.

use std::collections::HashSet;
use std::sync::Arc;

use stackbook_source::{Diagnostic, Span, counted, limit_exceeded, syntax_error};

use crate::lexer::{Lexeme, LexemeKind, lex};
use crate::macros::{Macro, Parameters};
use crate::operators::is_test;
use crate::reader::Reader;
use crate::substitute::string_literal;
use crate::{MAX_NESTING, Mode};

#[derive(Default)]
pub(crate) struct Expansion {
    /// What is read before the files, last first.
    pending: Vec<Pending>,
    switched_off: HashSet<Arc<str>>,
    /// How many calls of `expand_apart` are under way. While there are any, files are not read.
    depth: usize,
    in_condition: bool,
}

impl Expansion {
    pub fn is_idle(&self) -> bool {
        self.pending.is_empty()
    }
}

enum Pending {
    Lexeme(Lexeme),
    EndOf(Arc<str>),
}

impl Reader<'_> {
    pub fn expand_all(&mut self) -> Result<Vec<Lexeme>, Diagnostic> {
        let mut output: Vec<Lexeme> = Vec::new();
        while let Some(lexeme) = self.next_unexpanded()? {
            match lexeme.name().filter(|_| !lexeme.inert) {
                Some(name) if self.expansion.in_condition && &**name == "defined" => {
                    output.push(self.defined_operator(lexeme.span)?);
                }
                Some(name) if self.replace(name, &lexeme, output.last())? => {}
                Some(name) if is_test(name) => output.push(self.test_operator(&lexeme)?),
                Some(name) if &**name == "_Pragma" && self.expansion.depth == 0 => {
                    self.pragma_operator(&lexeme)?
                }
                _ => {
                    if self.expansion.depth == 0 && self.macros.mode() == Mode::Notebook {
                        self.cut_after(&lexeme);
                    }
                    output.push(Lexeme { packing: self.macros.pack.limit, ..lexeme });
                }
            }
        }
        Ok(output)
    }

    /// Expands an argument or a directive's operands, as if nothing came after them.
    pub fn expand_apart(&mut self, input: &[Lexeme], at: Span) -> Result<Vec<Lexeme>, Diagnostic> {
        if self.expansion.depth >= MAX_NESTING {
            let message = format!("Macro calls are nested more than {MAX_NESTING} deep.");
            return Err(limit_exceeded(message, at));
        }
        self.spend(input, at)?;
        let input = input.iter().rev().cloned().map(Pending::Lexeme).collect();
        let outer = std::mem::replace(&mut self.expansion.pending, input);
        self.expansion.depth += 1;
        let output = self.expand_all();
        self.expansion.depth -= 1;
        self.expansion.pending = outer;
        output
    }

    pub fn expand_condition(
        &mut self,
        input: &[Lexeme],
        at: Span,
    ) -> Result<Vec<Lexeme>, Diagnostic> {
        self.expansion.in_condition = true;
        let output = self.expand_apart(input, at);
        self.expansion.in_condition = false;
        output
    }

    pub fn is_defined(&mut self, name: &Arc<str>) -> bool {
        if let Some(entry) = self.entry(name, true) {
            return entry.definition.is_some();
        }
        matches!(&**name, "__LINE__" | "__FILE__" | "__COUNTER__")
            || is_test(name)
            || self.macros.predefined(name).is_some()
            || self.headers.find_macro(name, self.macros).is_some_and(|found| found.included)
    }

    pub fn next_unexpanded(&mut self) -> Result<Option<Lexeme>, Diagnostic> {
        let Expansion { pending, switched_off, depth, .. } = &mut self.expansion;
        loop {
            match pending.pop() {
                Some(Pending::EndOf(name)) => drop(switched_off.remove(&name)),
                Some(Pending::Lexeme(mut lexeme)) => {
                    lexeme.inert |= lexeme.name().is_some_and(|name| switched_off.contains(name));
                    return Ok(Some(lexeme));
                }
                None if *depth > 0 => return Ok(None),
                None => return self.next_from_files(),
            }
        }
    }

    fn defined_operator(&mut self, span: Span) -> Result<Lexeme, Diagnostic> {
        let mut operand = self.next_unexpanded()?;
        if operand.as_ref().is_some_and(|open| open.is("(")) {
            let inside = self.next_unexpanded()?;
            operand = self.next_unexpanded()?.filter(|close| close.is(")")).and(inside);
        }
        let missing = || syntax_error("`defined` needs the name of a macro.", span);
        let name = operand.as_ref().and_then(Lexeme::name).ok_or_else(missing)?;
        let answer = if self.is_defined(name) { "1" } else { "0" };
        Ok(Lexeme::new(LexemeKind::Number(answer.into()), span))
    }

    /// If `used` starts a use of a macro, replaces that use in the input.
    fn replace(
        &mut self,
        name: &Arc<str>,
        used: &Lexeme,
        previous: Option<&Lexeme>,
    ) -> Result<bool, Diagnostic> {
        let Some(definition) = self.find(name, used, previous)? else { return Ok(false) };
        let (arguments, span) = match &definition.parameters {
            None => (Vec::new(), used.span),
            Some(parameters) => match self.next_unexpanded()? {
                Some(open) if open.is("(") => self.arguments(used, parameters)?,
                other => {
                    self.expansion.pending.extend(other.map(Pending::Lexeme));
                    return Ok(false);
                }
            },
        };
        let mut replacement = self.substitute(&definition, &arguments, span)?;
        if let Some(first) = replacement.first_mut() {
            first.space_before = used.space_before;
        }
        self.expansion.switched_off.insert(name.clone());
        self.expansion.pending.push(Pending::EndOf(name.clone()));
        self.expansion.pending.extend(replacement.into_iter().rev().map(Pending::Lexeme));
        Ok(true)
    }

    fn find(
        &mut self,
        name: &Arc<str>,
        used: &Lexeme,
        previous: Option<&Lexeme>,
    ) -> Result<Option<Arc<Macro>>, Diagnostic> {
        if let Some(entry) = self.entry(name, self.expansion.in_condition) {
            return Ok(entry.definition);
        }
        let body = match self.predefined_body(name, used.span) {
            Some(body) => format!(" {body}"),
            None => match self.header_definition(name, used.span, previous) {
                Some(definition) => definition[name.len()..].to_owned(),
                None => return Ok(None),
            },
        };
        Ok(Some(Arc::new(Macro::parse(used, &lex(&body, used.span)?)?)))
    }

    fn predefined_body(&mut self, name: &str, span: Span) -> Option<String> {
        let file = &self.file;
        match name {
            "__LINE__" => Some((i64::from(self.sources.line(span)) + file.line_shift).to_string()),
            "__FILE__" => file.presumed_name.clone().or_else(|| Some(string_literal(&file.path))),
            "__FILE_NAME__" => {
                let path =
                    file.presumed_name.as_ref().map_or(&*file.path, |it| it.trim_matches('"'));
                path.rsplit(['/', '\\']).next().map(string_literal)
            }
            "__BASE_FILE__" => Some(string_literal(&self.includers.first().unwrap_or(file).path)),
            "__DATE__" | "__TIME__" if self.sources.date_and_time.is_some() => {
                let [date, time] = self.sources.date_and_time.as_ref()?;
                Some(string_literal(if name == "__DATE__" { date } else { time }))
            }
            "__INCLUDE_LEVEL__" => Some(self.includers.len().to_string()),
            "__COUNTER__" => {
                self.cutter.macros_have_changed = true;
                Some(self.macros.next_counter().to_string())
            }
            _ => self.macros.predefined(name).map(str::to_owned),
        }
    }

    fn header_definition(
        &mut self,
        name: &Arc<str>,
        span: Span,
        previous: Option<&Lexeme>,
    ) -> Option<&'static str> {
        let found = self.headers.find_macro(name, self.macros)?;
        if self.macros.mode() == Mode::File || self.expansion.in_condition {
            return Some(found.definition);
        }
        if found.constant {
            // Inside an argument it may be about to become a string, which the compiler cannot do.
            return (found.included && self.expansion.depth > 0).then_some(found.definition);
        }
        let types = ["void", "char", "int", "long", "unsigned", "float", "double", "bool"];
        if !found.included && previous.is_some_and(|word| types.contains(&word.text())) {
            // The user is declaring this name, so from here on it is theirs.
            self.set_macro(name, None, span);
            return None;
        }
        Some(found.definition)
    }

    /// Reads the arguments after a `(`, and returns the span of the whole call too.
    pub fn arguments(
        &mut self,
        used: &Lexeme,
        parameters: &Parameters,
    ) -> Result<(Vec<Vec<Lexeme>>, Span), Diagnostic> {
        let (name, wanted) = (used.text(), parameters.positions.len());
        let (mut arguments, mut current, mut depth) = (Vec::new(), Vec::new(), 0_usize);
        let span = loop {
            let unclosed = || syntax_error(format!("`{name}(` has no closing `)`."), used.span);
            let lexeme = self.next_unexpanded()?.ok_or_else(unclosed)?;
            let takes_the_rest = parameters.variadic && arguments.len() + 1 == wanted;
            match lexeme.text() {
                ")" if depth == 0 => break used.span.to(lexeme.span),
                "," if depth == 0 && !takes_the_rest => {
                    arguments.push(std::mem::take(&mut current));
                    continue;
                }
                "(" => depth += 1,
                ")" => depth -= 1,
                _ => {}
            }
            current.push(lexeme);
        };
        if wanted > 0 || !arguments.is_empty() || !current.is_empty() {
            arguments.push(current);
        }
        if parameters.variadic && arguments.len() + 1 == wanted {
            arguments.push(Vec::new());
        }
        if arguments.len() != wanted {
            let (wanted, given) = (counted(wanted as u64, "argument"), arguments.len());
            let message = format!("The macro `{name}` takes {wanted}, not {given}.");
            return Err(syntax_error(message, span));
        }
        Ok((arguments, span))
    }
}
