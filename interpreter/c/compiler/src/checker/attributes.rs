//! What gcc's attributes do to a type, a variable or a function.

use stackbook_source::{Span, type_error};

use super::Checker;
use super::names::Symbol;
use super::unsupported::unsupported;
use crate::Result;
use crate::environment::{Lasting, Role};
use crate::syntax::{self, Attribute, Attributes, ExpressionKind as Written, Name, Prefix};
use crate::tree::{Cleanup, Expression, GlobalIndex, Kind, Statement, StatementKind};
use crate::types::{Rank, Type};

impl Attribute {
    /// Its operand, if that is a name or a string.
    pub(super) fn word(&self) -> Option<Name> {
        match &*self.operand.as_ref()?.kind {
            Written::Name(name) => Some(name.clone()),
            Written::String(text) => {
                Some(Name { text: String::from_utf8_lossy(&text.bytes).into(), span: self.span })
            }
            _ => None,
        }
    }
}

/// Those that stand before a declaration's type, and those beside its name.
pub fn attributes_of<'t>(
    specifiers: &'t syntax::Specifiers,
    declarator: &'t syntax::Declarator,
) -> impl Iterator<Item = &'t Attribute> {
    specifiers.attributes.others.iter().chain(&declarator.attributes.others)
}

impl Checker<'_, '_> {
    pub(super) fn attributed(&self, mut ty: Type, attributes: &Attributes) -> Result<Type> {
        for it in &attributes.others {
            match it.name {
                "mode" => {
                    let rank = match it.word().as_ref().map(|mode| mode.text.trim_matches('_')) {
                        Some("QI" | "byte") => Some(Rank::Char),
                        Some("HI") => Some(Rank::Short),
                        Some("SI") => Some(Rank::Int),
                        Some("DI") => Some(Rank::LongLong),
                        Some("TI") => Some(Rank::Int128),
                        Some("word" | "pointer") => Some(Rank::Long),
                        _ => None,
                    };
                    let (rank, integer) = rank
                        .zip(ty.as_integer())
                        .ok_or_else(|| unsupported("this `mode`", it.span))?;
                    ty = Type::integer(rank, integer.signed).const_if(ty.constant);
                }
                "transparent_union" => _ = ty.tag().map(|tag| tag.transparent.set(())),
                "vector_size" | "ms_struct" | "scalar_storage_order" => {
                    return Err(unsupported(&format!("the attribute `{}`", it.name), it.span));
                }
                _ => {}
            }
        }
        Ok(ty)
    }

    /// Notes what a declaration says of the global that it has just declared, if it has.
    pub(super) fn note_traits(
        &mut self,
        name: &Name,
        specifiers: &syntax::Specifiers,
        declarator: &syntax::Declarator,
    ) -> Result<()> {
        let binding = match self.at_file_scope() {
            true => self.linker.binding(&name.text).filter(|_| !self.in_library),
            false => self.blocks.names.find(&name.text),
        };
        let Some(&Symbol::Global(index)) = binding.map(|it| &it.symbol) else { return Ok(()) };
        let mut traits = self.linker.globals[index].traits.clone();
        traits.has_prototype |= match declarator.derivations.last() {
            Some(syntax::Derivation::Function(it)) => it.prototyped && !it.is_old_style,
            _ => true,
        };
        for it in attributes_of(specifiers, declarator) {
            match it.name {
                "alias" | "asm" => traits.alias = it.word().map(Into::into),
                "constructor" => traits.constructor = Some(self.priority(it)?),
                "destructor" => traits.destructor = Some(self.priority(it)?),
                "weak" => traits.is_weak = true,
                "deprecated" => traits.is_deprecated = true,
                "nodiscard" | "warn_unused_result" => traits.must_be_used = true,
                "noreturn" => traits.never_returns = true,
                "cleanup" => self.warn(type_error(
                    "`cleanup` does nothing for a variable in static data.",
                    it.span,
                )),
                _ => {}
            }
        }
        self.linker.globals[index].traits = traits;
        Ok(())
    }

    /// gcc keeps a `gnu_inline` body only for inlining, so before another it is a mere prototype.
    pub(super) fn gives_way(&mut self, function: &syntax::Function) -> Result<bool> {
        let syntax::Function { specifiers, name, declarator, .. } = function;
        let newest = || self.definitions.get(&self.linker.stored_name(&name.text));
        let gives_way = attributes_of(specifiers, declarator).any(|it| it.name == "gnu_inline")
            && newest().is_some_and(|it| !std::ptr::eq(it.0, function));
        if gives_way {
            let base = self.base_type(specifiers)?;
            let ty = self.derive(base, &declarator.derivations, declarator.span)?;
            self.declare_linked(name, ty, specifiers.storage)?;
        }
        Ok(gives_way)
    }

    /// A constructor or destructor that gives none has the last.
    fn priority(&mut self, attribute: &Attribute) -> Result<u16> {
        let Some(written) = &attribute.operand else { return Ok(u16::MAX) };
        let priority = self.integer_constant(written, "A priority")?.try_into();
        priority.map_err(|_| type_error("A priority is from 0 to 65535.", written.span))
    }

    /// Has `function(&variable)` called on every way out of the variable's scope.
    pub(super) fn cleanup(&mut self, attribute: &Attribute, variable: &Name) -> Result<Statement> {
        let complaint = || type_error("`cleanup` needs the name of a function.", attribute.span);
        let function = attribute.operand.as_ref().ok_or_else(complaint)?;
        let span = attribute.span.to(function.span);
        let written = |kind| syntax::Expression { kind: Box::new(kind), span };
        let address =
            written(Written::Prefix(Prefix::AddressOf, written(Written::Name(variable.clone()))));
        let call = self.call(function, &[address], span)?;
        let (cleanups, outer) = (&mut self.context.body.cleanups, self.context.cleanup);
        let depth = outer.map_or(1, |outer| cleanups[outer].depth + 1);
        // A jump into its scope looks through them all.
        self.sources.allowance.spend_tokens(depth, span)?;
        cleanups.push(Cleanup { call, outer, depth });
        let index = cleanups.len() - 1;
        self.context.cleanup = Some(index);
        Ok(Statement { kind: StatementKind::Defer(index), span })
    }

    /// Each way out of a scope repeats the calls that clean up.
    pub(super) fn charge_for_cleanups(&mut self, statements: &[Statement]) -> Result<()> {
        let calls = self.context.cleanup.map_or(0, |it| self.context.body.cleanups[it].depth);
        let mut leaving = statements
            .iter()
            .filter(|it| matches!(it.kind, StatementKind::Goto(_) | StatementKind::Return(_)));
        leaving.try_for_each(|it| self.sources.allowance.spend_tokens(4 * calls, it.span))
    }

    /// Makes each alias stand for what it names.
    pub fn resolve_aliases(&mut self) -> Result<()> {
        for index in 0..self.linker.globals.len() {
            let global = &self.linker.globals[index];
            let is_here = global.unit() == self.linker.statement.scope.path() || !self.is_file();
            let Some(name) = global.traits.alias.clone().filter(|_| !global.defined && is_here)
            else {
                continue;
            };
            let target = match self.find(&name)? {
                Some(Symbol::Global(target)) => self.library_twin(target, &name)?.unwrap_or(target),
                _ => continue,
            };
            let [own, theirs] = [index, target].map(|it| &self.linker.globals[it]);
            if theirs.defined && own.ty.is_function() == theirs.ty.is_function() {
                let target = theirs.same_as.unwrap_or(target);
                let own = &mut self.linker.globals[index];
                (own.defined, own.same_as) = (true, Some(target));
            }
        }
        Ok(())
    }

    /// What runs before `main`: each destructor is given to `atexit`, and each constructor is called.
    pub(super) fn before_main(&mut self, span: Span) -> Result<Vec<Statement>> {
        let of_cells = self.linker.environment.names.iter().filter_map(|(key, it)| match it {
            Lasting::Global(it) => {
                it.traits.constructor.or(it.traits.destructor).map(|_| key.clone())
            }
            _ => None,
        });
        let mut functions: Vec<GlobalIndex> = Vec::new();
        for key in of_cells.collect::<Vec<_>>() {
            let lasting = self.linker.environment.names.get(&key).cloned();
            if let Some(lasting) =
                lasting.filter(|_| !self.linker.tables.bindings.contains_key(&key))
                && let Symbol::Global(index) = self.linker.import(&key, lasting, false)
            {
                functions.push(index);
            }
        }
        functions.extend(self.functions.iter().map(|it| it.global));
        let mut steps = Vec::new();
        for index in functions {
            let it = &self.linker.globals[index];
            let priorities = [(false, it.traits.destructor), (true, it.traits.constructor)];
            for (starts, priority) in priorities
                .into_iter()
                .filter(|_| it.role == Role::TopLevel && it.defined && it.ty.is_function())
            {
                steps.extend(
                    priority
                        .map(|priority| (starts, priority, it.span.source, it.span.start, index)),
                );
            }
        }
        steps.sort_unstable();
        let mut statements = Vec::new();
        for (starts, .., index) in steps {
            let function = self.global(index, self.linker.globals[index].span);
            let call = if starts {
                self.start(function)?
            } else {
                let handler = Expression::new(Kind::Address(function), Type::VOID.pointer(), span);
                self.call_library("atexit", vec![handler], span)?
            };
            statements.push(Statement { span: call.span, kind: StatementKind::Evaluate(call) });
        }
        Ok(statements)
    }
}
