//! Function definitions, and what the checker tracks inside one.

use std::collections::BTreeSet;
use std::sync::Arc;

use stackbook_source::{Span, syntax_error};

use super::Checker;
use super::labels::Labels;
use super::nested::Nesting;
use super::switches::Cases;
use crate::Result;
use crate::linker::Standing;
use crate::syntax::{self, Derivation, Name, Storage};
use crate::tree::{
    Body, Expression, Function, GlobalIndex, Initializer, LabelIndex, Local, LocalIndex, Statement,
    StatementKind, ends_in_jump,
};
use crate::types::{Signature, Type};

/// The function being checked, or the top level of the unit.
#[derive(Default)]
pub struct Context {
    pub function: Option<GlobalIndex>,
    pub body: Body,
    /// For a function that is defined inside a block.
    pub nesting: Option<Nesting>,
    /// Statements that set the lengths of variable-length arrays, waiting to be placed.
    pub lengths: Vec<Statement>,
    /// The parameters that are written as arrays, though they are pointers.
    pub array_parameters: BTreeSet<LocalIndex>,
    pub labels: Labels,
    pub breaks: Vec<LabelIndex>,
    pub continues: Vec<LabelIndex>,
    pub switches: Vec<Cases>,
    /// The newest of the [`Body::cleanups`] whose variable is in scope.
    pub cleanup: Option<usize>,
    /// Why a `case` of the innermost `switch` has no value.
    pub unsupported_case: Option<stackbook_source::Diagnostic>,
    pub last_parameter: Option<Arc<str>>,
    /// The operand of the latest `&`.
    pub addressed: Option<Span>,
    /// A compound literal in the initial value of a static variable is static too.
    pub in_static_value: bool,
    /// `sizeof *p` does not count as a read of `p`.
    pub is_unevaluated: bool,
}

impl Context {
    pub fn is_function(&self) -> bool {
        self.function.is_some()
    }
}

impl Checker<'_, '_> {
    pub(super) fn function_definition(
        &mut self,
        syntax: &syntax::Function,
        span: Span,
        out: &mut Vec<Statement>,
    ) -> Result<()> {
        if !self.at_file_scope() {
            return self.nested_function(syntax, span, out);
        }
        if !matches!(syntax.specifiers.storage, None | Some(Storage::Static | Storage::Extern)) {
            return Err(syntax_error(
                "A function can only be `static` or `extern`.",
                syntax.specifiers.span,
            ));
        }
        let ty = self.declared_function_type(syntax)?;
        let result = ty.signature().map_or(Type::INT, |signature| signature.result.clone());
        let global = self.declare_linked(&syntax.name, ty, syntax.specifiers.storage)?;
        self.give_definition(&syntax.name)?;
        self.note_traits(&syntax.name, &syntax.specifiers, &syntax.declarator)?;
        let mut specifiers = self.sources.text(syntax.specifiers.span).split_whitespace();
        self.linker.globals[global].is_inline = specifiers.any(|word| word == "inline");
        self.linker.globals[global].defined = true;

        let context = Context { function: Some(global), ..Context::default() };
        let (parameters, context) = self.within(context, |checker| {
            checker.scoped(|checker| checker.function_body(syntax, global, result))
        });
        self.functions.push(Function {
            global,
            parameters: parameters?,
            body: context.body,
            span,
            closing_brace: syntax.closing_brace,
        });
        Ok(())
    }

    /// The type as callers see it. The parameters are checked again for the body, as its locals.
    fn declared_function_type(&mut self, syntax: &syntax::Function) -> Result<Type> {
        if let Some(index) = self.hoisted(&syntax.name.text).filter(|_| !self.in_library) {
            return Ok(self.linker.globals[index].ty.clone());
        }
        let base = self.base_type(&syntax.specifiers)?;
        let ty = self.derive(base, &syntax.declarator.derivations, syntax.declarator.span)?;
        // An old-style function is passed `int` for a `char` and `double` for a `float`, unless a
        // prototype says otherwise.
        let outermost = syntax.declarator.derivations.last();
        let is_old_style = matches!(outermost, Some(Derivation::Function(it)) if it.is_old_style);
        let is_as_declared = self.linker.linked_type(&syntax.name).is_some_and(|earlier| {
            earlier.signature().is_some_and(|it| it.prototyped) && ty.is_compatible(earlier)
        });
        Ok(match ty.signature().filter(|_| is_old_style && !is_as_declared) {
            Some(signature) => Type::function(Signature {
                result: signature.result.clone(),
                parameters: signature.parameters.iter().map(|it| self.argument_type(it)).collect(),
                ..**signature
            }),
            None => ty,
        })
    }

    /// Gives each parameter that is passed as a wider type a hidden one to be converted from.
    fn narrow_parameters(&mut self, parameters: &mut [LocalIndex]) -> Result<Vec<Statement>> {
        let passed = self.current_signature().map(|it| it.parameters.clone()).unwrap_or_default();
        let mut statements = Vec::new();
        for (parameter, passed) in parameters.iter_mut().zip(passed) {
            let Local { ty, span, .. } = &self.context.body.locals[*parameter];
            let (ty, span) = (ty.unqualified(), *span);
            if ty.is_arithmetic() && self.types().size(&ty) != self.types().size(&passed) {
                // gcc leaves it in the slot of the wider type.
                if self.types().layout.is_system_v {
                    self.context.body.locals[*parameter].ty.least_align =
                        self.types().align(&passed);
                }
                let hidden = self.add_local(None, passed, span);
                let wide = self.read(self.local(hidden, span))?;
                let value = Some(Initializer::whole(self.convert(wide, &ty)));
                let kind = StatementKind::Declare(std::mem::replace(parameter, hidden), value);
                statements.push(Statement { kind, span });
            }
        }
        Ok(statements)
    }

    pub(super) fn function_body(
        &mut self,
        syntax: &syntax::Function,
        global: GlobalIndex,
        result: Type,
    ) -> Result<Vec<LocalIndex>> {
        let span = syntax.name.span;
        if !result.is_void() {
            self.require_complete(&result, span)?;
        }
        let mut parameters = Vec::new();
        if let Some(Derivation::Function(written)) = syntax.declarator.derivations.last() {
            let ty;
            (ty, parameters) = self.function_type(result, written, span)?;
            if !written.prototyped
                && self.current_signature().is_some_and(|it| !it.parameters.is_empty())
            {
                let message = format!(
                    "`{}` is declared with parameters, but defined with none.",
                    syntax.name.text
                );
                return Err(stackbook_source::type_error(message, span)
                    .label(self.linker.globals[global].span, "declared here"));
            }
            if written.prototyped && !written.is_old_style {
                self.linker.globals[global].ty = ty;
            }
        }
        for &parameter in &parameters {
            let Local { ty, span, .. } = &self.context.body.locals[parameter];
            self.require_complete(ty, *span)?;
        }
        self.context.last_parameter =
            parameters.last().and_then(|&it| self.context.body.locals[it].name.clone());
        let mut statements = self.narrow_parameters(&mut parameters)?;
        statements.append(&mut self.context.lengths);
        statements.extend(self.statements(&syntax.body)?);
        if !ends_in_jump(&statements)
            && let Some(status) = self.default_result(syntax.closing_brace)
        {
            statements
                .push(Statement { span: status.span, kind: StatementKind::Return(Some(status)) });
        }
        self.finish_body(statements)?;
        Ok(parameters)
    }

    /// `main` returns 0 unless it says otherwise.
    pub(super) fn default_result(&mut self, span: Span) -> Option<Expression> {
        let result = self.current_signature()?.result.clone();
        let has_default = self.current_function_name() == "main" && result.is_arithmetic();
        self.context.body.returns_value |= has_default;
        has_default.then(|| self.convert(Expression::integer(0, Type::INT, span), &result))
    }

    pub(super) fn finish_body(&mut self, statements: Vec<Statement>) -> Result<()> {
        self.context.body.statements = statements;
        self.finish_labels()
    }

    /// Declares a function that the text defines further down, so that it can be used here.
    pub(super) fn hoist(
        &mut self,
        syntax: &syntax::Function,
        standing: Standing,
    ) -> Result<GlobalIndex> {
        let standing = std::mem::replace(&mut self.linker.statement, standing);
        let name = self.linker.stored_name(&syntax.name.text);
        let known = self.linker.tables.hoisted.get(&name).map(|&(index, _)| Ok(index));
        let index = known.unwrap_or_else(|| {
            // Its own parameter list may mention it, which must not start this again.
            let pending = self.definitions.remove_entry(&name);
            let outer_uses = self.linker.take_uses();
            let (ty, _) = self.outside_blocks(|checker| {
                checker.within(Context::default(), |checker| checker.declared_function_type(syntax))
            });
            self.definitions.extend(pending);
            let uses = self.linker.take_uses();
            self.linker.depend_on(outer_uses.into_iter().chain(uses.iter().cloned()));
            let index = self.linker.link(&syntax.name, ty?, syntax.specifiers.storage)?;
            self.linker.tables.hoisted.insert_mut(name, (index, uses));
            Ok(index)
        });
        self.linker.statement = standing;
        index
    }

    /// A function that has been declared by its heading. The statement depends on what that uses.
    pub(super) fn hoisted(&self, name: &Arc<str>) -> Option<GlobalIndex> {
        let (index, uses) = self.linker.tables.hoisted.get(&self.linker.stored_name(name))?;
        self.linker.depend_on(uses.iter().cloned());
        Some(*index)
    }

    pub(super) fn within<T>(
        &mut self,
        context: Context,
        check: impl FnOnce(&mut Self) -> T,
    ) -> (T, Context) {
        let outer = std::mem::replace(&mut self.context, context);
        let checked = check(self);
        (checked, std::mem::replace(&mut self.context, outer))
    }

    pub(super) fn current_signature(&self) -> Option<&Arc<Signature>> {
        self.linker.globals[self.context.function?].ty.signature()
    }

    pub(super) fn current_function_name(&self) -> &str {
        self.context
            .function
            .and_then(|index| self.linker.globals[index].name.as_deref())
            .unwrap_or_default()
    }

    pub(super) fn add_local(&mut self, name: Option<&Name>, ty: Type, span: Span) -> LocalIndex {
        let locals = &mut self.context.body.locals;
        locals.push(Local {
            name: name.map(|name| name.text.clone()),
            ty,
            span: name.map_or(span, |name| name.span),
            is_register: false,

            address_taken: false,
            reads: 0,
            byte_copies: 0,
            is_set_first: false,
            known: None,
        });
        locals.len() - 1
    }

    pub(super) fn add_label(&mut self) -> LabelIndex {
        self.context.body.labels += 1;
        self.note_cleanup_at(self.context.body.labels - 1)
    }

    pub(super) fn note_cleanup_at(&mut self, label: LabelIndex) -> LabelIndex {
        self.context.body.cleanup_at.extend(self.context.cleanup.map(|it| (label, it)));
        label
    }
}
