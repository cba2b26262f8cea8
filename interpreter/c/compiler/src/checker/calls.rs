//! Calls, and the macros of `<stdarg.h>` that read a call's extra arguments.

use stackbook_ir::Binary;
use stackbook_source::{Diagnostic, Span, counted, syntax_error, type_error};

use super::Checker;
use super::conversions::Purpose;
use super::formats::literal_text;
use crate::Result;
use crate::environment::{Global, Role};
use crate::syntax::{self, ExpressionKind, TypeName};
use crate::tree::{Expression, Kind, Statement, StatementKind, VARIADIC_SLOT};
use crate::types::{Signature, Type};

/// The library's tests of a floating value, which take each type as it is.
const TYPE_GENERIC: [&str; 5] = ["isnan", "isinf", "isfinite", "signbit", "__classify"];

impl Checker<'_, '_> {
    pub(super) fn call(
        &mut self,
        callee: &syntax::Expression,
        arguments: &[syntax::Expression],
        span: Span,
    ) -> Result<Expression> {
        let is_bare =
            matches!(&*callee.kind, ExpressionKind::Name(name) if name.span == callee.span);
        let (callee, link) = match &*callee.kind {
            ExpressionKind::Name(name) => match self.name(name, true) {
                Ok(callee) => (callee, self.link_for(name)?),
                Err(error) if self.hoisted(&name.text).is_some() || self.find(name)?.is_some() => {
                    return Err(error);
                }
                Err(error) => match self.found_only_in_calls(name)? {
                    Some(callee) => (callee, None),
                    None => return self.extreme(name, arguments, span)?.ok_or(error),
                },
            },
            _ => (self.expression(callee)?, None),
        };
        if self.is_library_show(&callee) && !arguments.is_empty() {
            return self.show(arguments, span);
        }
        let callee = self.with_limit(callee, arguments.len())?;
        let mut arguments =
            arguments.iter().map(|argument| self.value(argument)).collect::<Result<_>>()?;
        self.supply_size(&callee, &mut arguments);
        self.supply_prompt(&callee, &mut arguments, span);
        let form = if is_bare { self.generic_form(&callee, &arguments)? } else { None };
        let is_unchecked = |it: &Global| it.role == Role::TopLevel && !it.traits.has_prototype;
        match (link, &*callee.kind) {
            (Some(link), _) => self.call_linked(callee, arguments, link, span),
            (_, &Kind::Global(index))
                if self.is_file() && is_unchecked(&self.linker.globals[index]) =>
            {
                self.call_unchecked(callee, arguments, span)
            }
            _ => self.call_with(form.unwrap_or(callee), arguments, span),
        }
    }

    pub(super) fn call_with(
        &mut self,
        callee: Expression,
        mut arguments: Vec<Expression>,
        span: Span,
    ) -> Result<Expression> {
        let Some(signature) = callee.ty.decayed().pointee().and_then(Type::signature).cloned()
        else {
            let message = format!(
                "{} has type `{}`, so it cannot be called.",
                self.quote(callee.span),
                callee.ty
            );
            return Err(type_error(message, callee.span));
        };
        let callee = self.used(callee)?;
        let (given, needed) = (arguments.len(), signature.parameters.len());
        if given < needed || (given > needed && signature.prototyped && !signature.variadic) {
            return Err(self.wrong_count(&callee, &signature, given, span));
        }
        if !signature.result.is_void() {
            self.require_complete(&signature.result, span)?;
        }
        let (mut doom, mut is_generic) = (None, false);
        if let Some(global) = callee.addressed_global().map(|index| &self.linker.globals[index]) {
            let is_known =
                global.defined || global.name.as_ref().is_some_and(|it| self.hoisted(it).is_some());
            if global.role == Role::Library {
                let entry = global.name.as_deref().and_then(stackbook_c_headers::find);
                doom = entry.and_then(|entry| self.check_format(entry, &arguments).err());
                // For a constant, gcc's `signbit` gives what it gives for a `double`.
                let is_constant = arguments.first().is_some_and(|it| it.truth().is_some());
                is_generic = entry.is_some_and(|entry| {
                    TYPE_GENERIC.contains(&entry.name) && !(is_constant && entry.name == "signbit")
                });
                if let [first, second] = &arguments[..]
                    && let Some((first, second)) = literal_text(first).zip(literal_text(second))
                    && let Some(result) = entry.and_then(|it| it.result_for_literals(first, second))
                {
                    return Ok(Expression::integer(result, Type::INT, span));
                }
            } else if given > needed && !signature.prototyped && is_known {
                return self.call_ignoring(callee, &signature, arguments, span);
            }
        }
        let extra = arguments.split_off(needed);
        let mut converted = Vec::with_capacity(given);
        for (position, (argument, ty)) in
            (1..).zip(arguments.into_iter().zip(&signature.parameters))
        {
            let ty =
                if is_generic && argument.ty.is_float() { argument.ty.clone() } else { ty.clone() };
            converted.push(self.convert_as_if_assigned(
                argument,
                &ty,
                Purpose::Argument(position, callee.span),
            )?);
        }
        converted.extend(extra.into_iter().map(|argument| self.promote_argument(argument)));
        let library = callee
            .addressed_global()
            .map(|it| &self.linker.globals[it])
            .filter(|it| it.role == Role::Library);
        if let Some(value) = library.and_then(|it| self.fold_call(it.name.as_deref()?, &converted))
        {
            return Ok(self.constant(value, signature.result.clone(), span));
        }
        let call = Expression::new(Kind::Call(callee, converted), signature.result.clone(), span);
        Ok(doom.into_iter().fold(call, |call, fault| self.doomed(call, fault)))
    }

    /// Code that gcc builds but that gives only nonsense. It faults if it is reached.
    fn doomed(&mut self, value: Expression, fault: Diagnostic) -> Expression {
        self.foretell(fault.clone());
        let span = value.span;
        value.after(vec![Statement { kind: StatementKind::Fail(Box::new(fault)), span }])
    }

    /// With no prototype in sight gcc builds any call, though the definition tells what is due.
    fn call_unchecked(
        &mut self,
        callee: Expression,
        arguments: Vec<Expression>,
        span: Span,
    ) -> Result<Expression> {
        let Some(signature) =
            callee.ty.signature().cloned().filter(|it| it.prototyped && !it.variadic)
        else {
            return self.call_with(callee, arguments, span);
        };
        let call = match arguments.len() > signature.parameters.len() {
            true => self.call_ignoring(callee, &signature, arguments, span),
            false => self.call_with(callee, arguments, span),
        };
        call.or_else(|fault| {
            self.foretell(fault.clone());
            Ok(super::unsupported::failing(&signature.result, fault, span))
        })
    }

    /// A function with no prototype may be given too many arguments, which are evaluated and dropped.
    fn call_ignoring(
        &mut self,
        callee: Expression,
        signature: &Signature,
        mut arguments: Vec<Expression>,
        span: Span,
    ) -> Result<Expression> {
        self.warn(self.wrong_count(&callee, signature, arguments.len(), span));
        let evaluate = |argument| Statement { kind: StatementKind::Evaluate(argument), span };
        let extra = arguments.split_off(signature.parameters.len());
        let statements = extra.into_iter().rev().map(evaluate).collect();
        Ok(self.call_with(callee, arguments, span)?.after(statements))
    }

    fn wrong_count(
        &self,
        callee: &Expression,
        signature: &Signature,
        given: usize,
        span: Span,
    ) -> Diagnostic {
        let needed = signature.parameters.len();
        let least = if signature.variadic { "at least " } else { "" };
        let needed = counted(needed as u64, "argument");
        let message = format!(
            "{} takes {least}{needed}, but this call gives {given}.",
            self.quote(callee.span)
        );
        let error = type_error(message, span);
        match callee.addressed_global().map(|index| &self.linker.globals[index]) {
            Some(global) if global.role == Role::Library => {
                let entry = global.name.as_deref().and_then(stackbook_c_headers::find);
                let helps =
                    entry.map(|it| [format!("It is `{}`.", it.declaration()), it.summary.into()]);
                helps.into_iter().flatten().fold(error, Diagnostic::help)
            }
            Some(global) => error.label(global.span, "declared here"),
            None => error,
        }
    }

    pub(super) fn variadic_start(
        &mut self,
        list: &syntax::Expression,
        last: &syntax::Expression,
        span: Span,
    ) -> Result<Expression> {
        if !self.current_signature().is_some_and(|signature| signature.variadic) {
            return Err(syntax_error(
                "`va_start` must be in a function whose parameters end in `...`.",
                span,
            ));
        }
        if !matches!(&*last.kind, ExpressionKind::Name(it) if Some(&it.text) == self.context.last_parameter.as_ref())
        {
            self.warn(type_error(
                "`va_start` should be given the last parameter before the `...`.",
                last.span,
            ));
        }
        self.set_list(
            list,
            Expression::new(Kind::VariadicArguments, Type::CHAR.pointer(), span),
            span,
        )
    }

    pub(super) fn variadic_copy(
        &mut self,
        to: &syntax::Expression,
        from: &syntax::Expression,
        span: Span,
    ) -> Result<Expression> {
        let from = self.variadic_list(from)?;
        let position = self.read(from)?;
        self.set_list(to, position, span)
    }

    fn set_list(
        &mut self,
        list: &syntax::Expression,
        position: Expression,
        span: Span,
    ) -> Result<Expression> {
        let kind = Kind::Assign(self.variadic_list(list)?, position);
        Ok(self.convert(Expression::new(kind, Type::CHAR.pointer(), span), &Type::VOID))
    }

    /// `va_arg(list, T)` reads a `T` where the list points, and moves the list to the next slot.
    pub(super) fn variadic_next(
        &mut self,
        list: &syntax::Expression,
        name: &TypeName,
        span: Span,
    ) -> Result<Expression> {
        let (list, ty) = (self.variadic_list(list)?, self.type_name(name)?);
        self.require_complete(&ty, span)?;
        let (passed, size) = (self.argument_type(&ty), self.types().size(&ty).unwrap_or(0));
        let step =
            Expression::integer(size.next_multiple_of(VARIADIC_SLOT) as i64, Type::INT, span);
        let slot = self.update(Binary::Add, list, step, true, span)?;
        let is_real = Expression::integer(ty.is_float().into(), Type::INT, span);
        let size = Expression::integer(size as i64, Type::INT, span);
        let slot = self.call_library("__checked_argument", vec![slot, is_real, size], span)?;
        let argument = self.dereference(self.convert(slot, &ty.clone().pointer()), span)?;
        let argument = self.read(argument)?;
        if passed.matches(&ty) {
            return Ok(argument);
        }
        let message = format!(
            "A `{ty}` is passed through `...` as `{passed}`, so `va_arg` must ask for that."
        );
        Ok(self.doomed(argument, type_error(message, span)))
    }

    pub(super) fn variadic_end(
        &mut self,
        list: &syntax::Expression,
        span: Span,
    ) -> Result<Expression> {
        self.variadic_list(list)?;
        Ok(self.convert(Expression::integer(0, Type::INT, span), &Type::VOID))
    }

    /// The pointer to the next argument, which is all that a `va_list` holds here.
    fn variadic_list(&mut self, written: &syntax::Expression) -> Result<Expression> {
        let list = self.value(written)?;
        if !list.ty.matches(&Type::CHAR.pointer().pointer()) {
            return Err(type_error(
                format!("This must be a `va_list`, not `{}`.", list.ty),
                list.span,
            ));
        }
        self.dereference(list, written.span)
    }
}
