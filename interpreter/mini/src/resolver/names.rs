//! Scopes, and looking a name up in them.

use stackbook_ir::Scoping;
use stackbook_source::{Diagnostic, MAX_INSTRUCTIONS, name_error, nearest_name};

use super::{Binding, Resolver, Variable, VariableId};
use crate::built_ins::{BUILT_INS, BuiltIn};
use crate::error::Result;
use crate::foreign_names::advice_for;
use crate::syntax::{Expression, Form, Keyword, Name, Word};

/// A hint compares a name with all the others, so only this many in a cell get one.
const MOST_HINTS: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Use {
    Read,
    Assign,
    Address,
    /// It is an argument that the callee may assign to.
    Lend,
}

impl<'a> Resolver<'a> {
    /// Makes the variable that `name` defines. It is not in scope until it is introduced.
    pub(super) fn new_variable(&mut self, name: &Name, keyword: Keyword) -> VariableId {
        let id = VariableId(self.found.variables.len());
        self.found.bindings[name.id] = Binding::Variable(id);
        self.found.variables.push(Variable {
            word: name.word.clone(),
            keyword,
            depth: self.procedures.len(),
            is_parameter: false,
            is_captured: false,
            is_linked_to: false,
            is_lent: false,
            is_addressed: false,
            is_assigned: false,
            starts_unset: false,
            is_needed_early: false,
            fixed_procedure: None,
        });
        id
    }

    pub(super) fn introduce(&mut self, name: &'a Name, id: VariableId) {
        let text = name.word.text.as_str();
        if let Some(coming) = self.coming.get_mut(text) {
            coming.pop_if(|next| *next == id);
        }
        self.in_scope.entry(text).or_default().push(id);
        self.introduced.push(text);
    }

    pub(super) fn scoped(&mut self, inside: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let outer = self.introduced.len();
        inside(self)?;
        for name in self.introduced.drain(outer..) {
            self.in_scope.get_mut(name).and_then(Vec::pop);
        }
        Ok(())
    }

    /// Whether a variable of this name has been defined by this point.
    pub(super) fn is_visible(&self, name: &str) -> bool {
        self.innermost(name).is_some()
            || self.paused.iter().any(|paused| paused.name == name)
            || self.globals.is_defined(name)
    }

    /// Binds the `console` of `console.log`, unless a variable has that name.
    pub(super) fn is_console(&mut self, record: &Expression) -> bool {
        let Form::Name(name) = &record.form else { return false };
        let is_console = name.word.text == "console" && !self.is_visible("console");
        if is_console {
            self.found.bindings[name.id] = Binding::Console;
        }
        is_console
    }

    pub(super) fn refer(&mut self, name: &Name, use_made: Use) {
        let text = name.word.text.as_str();
        let is_searched = self.found.rules.scope == Scoping::Dynamic
            && self.innermost(text).map_or(0, |id| self.found.variable(id).depth)
                < self.procedures.len();
        self.found.bindings[name.id] = if is_searched {
            self.free_binding(&name.word, use_made)
        } else if let Some(id) = self.variable_named(text) {
            self.use_variable(id, use_made);
            Binding::Variable(id)
        } else if let Some(paused) = self.paused.iter().rfind(|paused| paused.name == text) {
            Binding::Paused(paused.pointer)
        } else {
            self.top_level_binding(&name.word, use_made)
        };
    }

    /// A built-in keeps its meaning unless a definition of its name is in sight.
    fn free_binding(&mut self, word: &Word, use_made: Use) -> Binding {
        if self.innermost(&word.text).is_none()
            && let built_in @ (Binding::BuiltIn(_) | Binding::Read) =
                self.top_level_binding(word, use_made)
        {
            return built_in;
        }
        let location = self.globals.locate(word, self.program);
        if use_made != Use::Read {
            self.globals.note_change(&word.text);
        }
        if let Some(&procedure) = self.procedures.last()
            && self.free.insert((procedure, location))
        {
            self.found.nestings[procedure].free_names.push((word.clone(), location));
        }
        Binding::Free
    }

    pub(super) fn innermost(&self, name: &str) -> Option<VariableId> {
        self.in_scope.get(name)?.last().copied()
    }

    /// A procedure runs later than it is written, so it also sees a `var` or `const` that a block
    /// around it has yet to define. It sees a later `let` only if the name means nothing else.
    fn variable_named(&mut self, name: &str) -> Option<VariableId> {
        let defined = self.innermost(name);
        let Some(&coming) = self.coming.get(name).and_then(|coming| coming.last()) else {
            return defined;
        };
        let variable = self.found.variable(coming);
        let is_seen = match defined {
            _ if self.found.rules.scope == Scoping::Dynamic => false,
            _ if variable.depth >= self.bodies.last().copied().unwrap_or(0) => false,
            _ if variable.keyword == Keyword::Let => {
                !self.is_visible(name) && BuiltIn::named(name).is_none()
            }
            // Inner scopes get higher ids, and so do the earlier definitions of one scope.
            Some(defined) => coming.0 > defined.0,
            None => true,
        };
        if !is_seen {
            return defined;
        }
        let variable = &mut self.found.variables[coming.0];
        variable.is_needed_early = true;
        // Only its own body is sure to run after the procedure has been stored.
        variable.fixed_procedure.take_if(|(procedure, _)| !self.procedures.contains(procedure));
        Some(coming)
    }

    fn use_variable(&mut self, id: VariableId, use_made: Use) {
        let variable = &mut self.found.variables[id.0];
        variable.is_assigned |= use_made == Use::Assign;
        variable.is_addressed |= use_made == Use::Address;
        variable.is_lent |= use_made == Use::Lend;
        for &procedure in self.procedures[variable.depth..].iter().rev() {
            // Each capture takes an instruction, so past this many the cell will be refused.
            if self.captured.len() > MAX_INSTRUCTIONS || !self.captured.insert((procedure, id)) {
                break;
            }
            self.found.captures[procedure].push(id);
        }
    }

    fn top_level_binding(&mut self, word: &Word, use_made: Use) -> Binding {
        let text = word.text.as_str();
        let runs_later = !self.procedures.is_empty();
        let coming = self.coming_globals.get(text).filter(|_| !self.bodies.is_empty());
        let coming = coming.map(|&(keyword, _)| keyword);
        // An answer in one cell must not turn off the checks in others.
        let may_be_own = text != "assert" || self.coming_globals.contains_key(text);
        let keyword = self.globals.keyword(text).filter(|_| may_be_own).or(coming);
        // A procedure that is compiled again follows what later cells have defined.
        let is_defined_since = runs_later && may_be_own && self.globals.is_defined_now(text);
        if keyword.is_none() && !is_defined_since {
            match BuiltIn::named(text) {
                Some(built_in) if use_made == Use::Read => return Binding::BuiltIn(built_in),
                None if text == "read" && use_made == Use::Read => return Binding::Read,
                _ if !runs_later => return Binding::Undefined(self.explain(word, use_made)),
                _ => {}
            }
        }
        let location = self.globals.locate(word, self.program);
        if use_made != Use::Read {
            self.globals.note_change(text);
        }
        Binding::Global { location, is_const: keyword == Some(Keyword::Const) }
    }

    fn explain(&mut self, word: &Word, use_made: Use) -> Option<Box<Diagnostic>> {
        self.explained += 1;
        (self.explained <= MOST_HINTS).then(|| Box::new(self.hint(word, use_made)))
    }

    fn hint(&self, word: &Word, use_made: Use) -> Diagnostic {
        let (name, error) = (word.text.as_str(), undefined(word));
        let later_local = self.coming.get(name).and_then(|coming| coming.last());
        let later_local = later_local.map(|&id| self.found.variable(id).word.span);
        if let Some(later) = later_local.or(self.coming_globals.get(name).map(|&(_, span)| span)) {
            return error.label(later, "it is defined only from here on");
        }
        if let Some(ended) = self
            .found
            .variables
            .iter()
            .rfind(|it| it.word.text == name && it.word.span.start < word.span.start)
        {
            let error = error.label(ended.word.span, "the scope of this one has ended");
            return match ended.keyword {
                Keyword::LetIn => error.help(
                    "The body of a `let … in` ends at a line break. End the line with `;` to carry it on.",
                ),
                _ => error,
            };
        }
        if let Some(advice) = advice_for(name) {
            return error.help(advice);
        }
        let mut known = vec!["true", "false", "null"];
        known.extend(&self.introduced);
        known.extend(self.globals.defined_from("").map(|(name, _)| name));
        known.extend(BUILT_INS.iter().map(|built_in| built_in.name));
        match nearest_name(name, known) {
            Some(nearest) => error.help(format!("Did you mean `{nearest}`?")),
            None if use_made == Use::Assign => {
                error.help(format!("Define it first: `var {name} = …`."))
            }
            None => error,
        }
    }
}

pub fn undefined(word: &Word) -> Diagnostic {
    name_error(format!("`{}` is not defined.", word.text), word.span)
}
