//! The lines that start with `#`.

use std::sync::Arc;

use stackbook_source::{Diagnostic, Span, nearest_name, syntax_error};

use crate::finish::decode;
use crate::lexer::{Lexeme, LexemeKind, spell};
use crate::macros::Macro;
use crate::reader::Reader;
use crate::{MAX_WARNINGS, Mode};

/// An `#if` whose `#endif` has not been reached.
pub(crate) struct Conditional {
    pub span: Span,
    /// Whether the lines of the current branch are compiled.
    pub active: bool,
    /// Whether no later branch can be chosen.
    settled: bool,
    after_else: bool,
    /// The name after its `#ifndef`.
    guard: Option<Arc<str>>,
}

#[rustfmt::skip]
const DIRECTIVES: &[&str] = &[
    "define", "undef", "include", "if", "ifdef", "ifndef", "elif", "else", "endif", "error",
    "warning", "pragma", "line",
];

const ALWAYS_DEFINED: [&str; 4] = ["__FILE__", "__LINE__", "__DATE__", "__TIME__"];

impl Reader<'_> {
    /// Obeys one directive, given without its `#`.
    pub fn directive(&mut self, line: &[Lexeme]) -> Result<(), Diagnostic> {
        let [word, rest @ ..] = line else { return Ok(()) };
        let span = rest.last().map_or(word.span, |last| word.span.to(last.span));
        self.cutter.macros_have_changed = true;
        match word.text() {
            "if" | "ifdef" | "ifndef" => self.open_conditional(word, rest)?,
            "elif" | "elifdef" | "elifndef" | "else" | "endif" => self.next_branch(word, rest)?,
            _ if self.file.is_skipping() => {}
            "define" => self.define(word, rest)?,
            "undef" => {
                let name = macro_name(word, rest)?;
                if ALWAYS_DEFINED.contains(&&**name) {
                    self.warn(syntax_error(format!("`{name}` is C's own macro."), span));
                }
                self.set_macro(name, None, span);
                self.ignore(&rest[1..]);
            }
            "include" => self.include_named(rest, span)?,
            other @ ("include_next" | "import") => {
                self.warn(syntax_error(format!("`#{other}` is taken for `#include`."), word.span));
                self.include_named(rest, span)?;
            }
            "error" => return Err(syntax_error(format!("#{}", spell(line)), span)),
            "ident" | "sccs" => {}
            "assert" | "unassert" => self.ignore(line),
            "warning" => self.warn(syntax_error(format!("#{}", spell(line)), span)),
            "pragma" => self.pragma(rest, span)?,
            "line" => self.renumber(rest, span)?,
            _ if matches!(word.kind, LexemeKind::Number(_)) => self.renumber(line, span)?,
            other => {
                let error = syntax_error(format!("`#{other}` is not a directive."), word.span);
                return Err(match nearest_name(other, DIRECTIVES.iter().copied()) {
                    Some(nearest) => error.help(format!("Did you mean `#{nearest}`?")),
                    None => error.help("A comment in C starts with `//`."),
                });
            }
        }
        Ok(())
    }

    pub fn warn(&mut self, warning: Diagnostic) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(warning);
        }
    }

    /// Warns of anything that stands after a directive's own words.
    fn ignore(&mut self, extra: &[Lexeme]) {
        if let Some((first, last)) = extra.first().zip(extra.last()) {
            self.warn(syntax_error("The rest of this line is ignored.", first.span.to(last.span)));
        }
    }

    fn open_conditional(&mut self, word: &Lexeme, rest: &[Lexeme]) -> Result<(), Diagnostic> {
        let skipping = self.file.is_skipping();
        let active = !skipping && self.holds(word, rest)?;
        let settled = skipping || active;
        let guard =
            rest.first().and_then(Lexeme::name).filter(|_| word.text() == "ifndef").cloned();
        let conditional =
            Conditional { span: word.span, active, settled, after_else: false, guard };
        self.file.conditionals.push(conditional);
        Ok(())
    }

    fn next_branch(&mut self, word: &Lexeme, rest: &[Lexeme]) -> Result<(), Diagnostic> {
        let misplaced = |why| syntax_error(format!("This `#{}` {why}.", word.text()), word.span);
        let open = self.file.conditionals.pop().ok_or_else(|| misplaced("has no `#if`"))?;
        if matches!(word.text(), "else" | "endif") && !self.file.is_skipping() {
            self.ignore(rest);
        }
        if word.text() == "endif" {
            return Ok(());
        }
        if open.after_else {
            return Err(misplaced("comes after the `#else`"));
        }
        let after_else = word.text() == "else";
        let active = !open.settled && (after_else || self.holds(word, rest)?);
        let settled = open.settled || active;
        self.file.conditionals.push(Conditional { active, settled, after_else, ..open });
        Ok(())
    }

    fn holds(&mut self, word: &Lexeme, rest: &[Lexeme]) -> Result<bool, Diagnostic> {
        if word.text().ends_with("def") {
            self.ignore(rest.get(1..).unwrap_or_default());
        }
        match word.text() {
            "ifdef" | "elifdef" => Ok(self.is_defined(macro_name(word, rest)?)),
            "ifndef" | "elifndef" => {
                let name = macro_name(word, rest)?;
                // What a guard protects may have been edited since, so each cell reads it afresh.
                let is_old = self.entry(name, true).is_some_and(|it| self.macros.is_old_guard(&it));
                Ok(is_old || !self.is_defined(name))
            }
            _ => crate::condition::evaluate(&self.expand_condition(rest, word.span)?, word.span),
        }
    }

    fn define(&mut self, word: &Lexeme, rest: &[Lexeme]) -> Result<(), Diagnostic> {
        let name = macro_name(word, rest)?;
        let definition = Macro::parse(&rest[0], &rest[1..])?;
        if let Some(earlier) = self.macros.get(name)
            && self.macros.mode() == Mode::File
            && !earlier.means_the_same(&definition)
        {
            let warning = syntax_error(format!("`{name}` is defined again."), definition.span);
            self.warn(warning.label(earlier.span, "first defined here"));
        }
        if self.macros.mode() == Mode::File
            && self.macros.entry(name).is_none()
            && self.differs_from_built_in(name, &definition)
        {
            let message = format!("`{name}` already has a meaning, which this replaces.");
            self.warn(syntax_error(message, definition.span));
        }
        if let Some(first) = rest.get(1).filter(|it| !it.space_before && !it.is("(")) {
            self.warn(syntax_error("A space is missing after the macro's name.", first.span));
        }
        let is_stray =
            |it: &&Lexeme| it.text() == "__VA_ARGS__" && definition.position(it).is_none();
        if let Some(stray) = definition.body.iter().find(is_stray) {
            self.warn(syntax_error(
                "`__VA_ARGS__` needs a `...` among the macro's parameters.",
                stray.span,
            ));
        }
        self.set_macro(name, Some(definition), word.span);
        Ok(())
    }

    fn differs_from_built_in(&self, name: &str, definition: &Macro) -> bool {
        let bare = |text: &str| text.replace(['(', ')', ' '], "");
        let found = self.headers.find_macro(name, self.macros).filter(|it| it.constant);
        let (own, theirs) =
            (bare(&spell(&definition.body)), found.map(|it| bare(&it.definition[name.len()..])));
        let is_same_number =
            |theirs: &str| own.parse::<f64>().is_ok_and(|it| Ok(it) == theirs.parse());
        ALWAYS_DEFINED.contains(&name) || theirs.is_some_and(|it| it != own && !is_same_number(&it))
    }

    pub fn set_macro(&mut self, name: &Arc<str>, definition: Option<Macro>, directive: Span) {
        let is_guard =
            self.file.conditionals.last().is_some_and(|it| it.guard.as_ref() == Some(name));
        self.macros.set(name, definition, directive, is_guard);
        self.cutter.note_setting(name);
        self.cutter.macros_have_changed = true;
    }

    fn include_named(&mut self, rest: &[Lexeme], span: Span) -> Result<(), Diagnostic> {
        let operand = match rest.first().and_then(Lexeme::name) {
            Some(_) => self.expand_apart(rest, span)?,
            None => rest.to_vec(),
        };
        let text = spell(&operand);
        let between = |open, close| Some(text.strip_prefix(open)?.split_once(close)?.0);
        let last = operand.iter().position(|it| it.is(">") || it.text().starts_with('"'));
        self.ignore(last.map_or(&[], |last| &operand[last + 1..]));
        if let Some(name) = between('"', '"') {
            self.include_file(name, span)
        } else if let Some(name) = between('<', '>') {
            self.include_header(name.trim(), span)
        } else {
            let message = "`#include` needs a name such as `<stdio.h>` or `\"list.h\"`.";
            operand.first().map(decode).transpose()?;
            Err(syntax_error(message, span))
        }
    }

    /// As in gcc, a pragma that is not known is ignored.
    pub fn pragma(&mut self, rest: &[Lexeme], span: Span) -> Result<(), Diagnostic> {
        match rest.first().map(Lexeme::text) {
            Some("once") if self.macros.mode() == Mode::File && self.includers.is_empty() => {
                self.warn(syntax_error("`#pragma once` belongs in a header.", span));
            }
            Some("once") => drop(self.once.insert(self.file.path.clone())),
            Some("pack") => {
                let operands = self.expand_apart(&rest[1..], span)?;
                if let Err(warning) = self.macros.pack.obey(&operands, span) {
                    self.warn(warning);
                }
            }
            Some("GCC") => {
                let said = || syntax_error(format!("#{}", spell(&rest[1..])), span);
                match rest.get(1).map(Lexeme::text) {
                    Some("error") => return Err(said()),
                    Some("warning") => self.warn(said()),
                    _ => {}
                }
            }
            Some(name @ ("push_macro" | "pop_macro")) => {
                let quoted = rest.get(2).and_then(|operand| operand.text().strip_prefix('"'));
                let Some(operand) = quoted.and_then(|text| text.strip_suffix('"')) else {
                    return Err(syntax_error(format!("Write `#pragma {name}(\"NAME\")`."), span));
                };
                let operand = operand.into();
                if name == "push_macro" {
                    self.macros.push(&operand);
                } else {
                    self.macros.pop(&operand);
                    self.cutter.note_setting(&operand);
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// `#line` changes `__LINE__` and `__FILE__`. Reports still show the real place.
    fn renumber(&mut self, rest: &[Lexeme], span: Span) -> Result<(), Diagnostic> {
        let operands = self.expand_apart(rest, span)?;
        let number = operands.first().and_then(|number| number.text().parse::<u32>().ok());
        let number = number.ok_or_else(|| syntax_error("`#line` needs a line number.", span))?;
        self.file.line_shift = i64::from(number) - i64::from(self.sources.line(span)) - 1;
        if let Some(name) = operands.get(1).filter(|name| name.text().starts_with('"')) {
            self.file.presumed_name = Some(name.text().to_owned());
        }
        Ok(())
    }
}

fn macro_name<'a>(word: &Lexeme, rest: &'a [Lexeme]) -> Result<&'a Arc<str>, Diagnostic> {
    rest.first().and_then(Lexeme::name).filter(|name| &***name != "defined").ok_or_else(|| {
        let message = format!("`#{}` needs the name of a macro.", word.text());
        syntax_error(message, rest.first().unwrap_or(word).span)
    })
}
