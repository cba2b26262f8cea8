//! What picks code by type or by constant while compiling: `_Generic` and gcc's forms like it.

use stackbook_source::{Diagnostic, Span, type_error};

use super::Checker;
use super::names::Symbol;
use crate::Result;
use crate::operators::Infix;
use crate::syntax::{self, Declared, ExpressionKind as Written, Specifiers, TypeName};
use crate::tree::{Expression, Initializer, Kind, StatementKind};
use crate::types::Type;

impl Checker<'_, '_> {
    pub(super) fn generic(
        &mut self,
        controlling: &syntax::Expression,
        choices: &[(Option<TypeName>, syntax::Expression)],
    ) -> Result<Expression> {
        let ty = self.unevaluated(controlling)?.ty.decayed().unqualified();
        let mut chosen = choices.iter().find(|(name, _)| name.is_none()).map(|(_, choice)| choice);
        for (name, choice) in choices {
            if let Some(name) = name
                && let choice_type = self.type_name(name)?
                && choice_type.is_compatible(&ty)
                && choice_type.pointee().map(|it| it.is_volatile)
                    == ty.pointee().map(|it| it.is_volatile)
            {
                chosen = Some(choice);
            }
        }
        let no_choice =
            || type_error(format!("`_Generic` has no choice for `{ty}`."), controlling.span);
        self.expression(chosen.ok_or_else(no_choice)?)
    }

    pub(super) fn same_types(&mut self, [a, b]: &[TypeName; 2], span: Span) -> Result<Expression> {
        let (a, b) = (self.type_name(a)?.unqualified(), self.type_name(b)?.unqualified());
        Ok(Expression::integer(a.matches(&b).into(), Type::INT, span))
    }

    pub(super) fn is_known(
        &mut self,
        value: &syntax::Expression,
        span: Span,
    ) -> Result<Expression> {
        let is_known = self.unevaluated(value)?.truth().is_some();
        Ok(Expression::integer(is_known.into(), Type::INT, span))
    }

    /// The condition of a `?:`. In an `assert`, a false comparison of constants is not folded, so
    /// that the failure can show its sides.
    pub(super) fn asserted_condition(
        &mut self,
        written: &syntax::Expression,
        otherwise: &syntax::Expression,
    ) -> Result<Expression> {
        let condition = self.condition(written)?;
        if condition.truth() == Some(false)
            && let Written::Call(callee, _) = &*otherwise.kind
            && matches!(&*callee.kind, Written::Name(name) if &*name.text == "__assert_fail")
            && let Written::Infix(Infix::Comparison(op), left, right) = &*written.kind
        {
            let sides = [self.unevaluated(left)?, self.unevaluated(right)?];
            if sides.iter().all(|side| side.truth().is_some() && side.ty.is_arithmetic()) {
                let ty = self.types().common(&sides[0].ty, &sides[1].ty);
                let [left, right] = sides.map(|side| self.convert(side, &ty));
                return Ok(Expression::new(
                    Kind::Compare(*op, left, right),
                    Type::INT,
                    written.span,
                ));
            }
        }
        Ok(condition)
    }

    /// For a variable in static data.
    pub(super) fn inferred_type(
        &mut self,
        specifiers: &Specifiers,
        one: &Declared,
    ) -> Result<Type> {
        let written = inferred_from(specifiers, one)?;
        // It is checked a second time, for its value.
        self.sources.allowance.spend_tokens(self.sources.text(written.span).len(), written.span)?;
        let value = self.unevaluated(written)?;
        Ok(value.ty.decayed().unqualified().const_if(specifiers.constant))
    }

    /// `__auto_type name = value;`
    pub(super) fn inferred_variable(
        &mut self,
        specifiers: &Specifiers,
        one: &Declared,
    ) -> Result<StatementKind> {
        let value = self.value(inferred_from(specifiers, one)?)?;
        let ty = value.ty.clone().const_if(specifiers.constant);
        let local = self.add_local(Some(&one.name), ty, one.name.span);
        self.bind(&one.name, Symbol::Local(local))?;
        Ok(StatementKind::Declare(local, Some(Initializer::whole(value))))
    }
}

fn inferred_from<'t>(specifiers: &Specifiers, one: &'t Declared) -> Result<&'t syntax::Expression> {
    match (&one.initializer, &one.declarator.derivations[..]) {
        (Some(syntax::Initializer::Expression(value)), []) => Ok(value),
        _ => Err(not_inferable(specifiers)),
    }
}

pub fn not_inferable(specifiers: &Specifiers) -> Diagnostic {
    type_error("`__auto_type` is for one variable that is given a value.", specifiers.span)
}
