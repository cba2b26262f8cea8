//! From written types to [`Type`]s.

use stackbook_source::{Span, limit_exceeded, type_error};

use super::Checker;
use super::builtins::not_inferable;
use super::constants::Folding;
use super::names::Symbol;
use super::sequencing::has_effects;
use crate::Result;
use crate::limits::{MAX_ALIGNMENT, MAX_OBJECT_SIZE, MAX_TYPE_PARTS};
use crate::syntax::{
    self, Attributes, BaseType, Derivation, Parameters, Specifiers, Storage, TypeName,
    TypeOrExpression,
};
use crate::tree::{Expression, Initializer, LocalIndex, Statement, StatementKind};
use crate::types::{Kind, Length, Signature, Type};

impl Checker<'_, '_> {
    pub(super) fn type_name(&mut self, name: &TypeName) -> Result<Type> {
        let base = self.base_type(&name.specifiers)?;
        self.derive(
            base,
            &name.declarator.derivations,
            name.specifiers.span.to(name.declarator.span),
        )
    }

    pub(super) fn type_of(&mut self, operand: &TypeOrExpression) -> Result<Type> {
        match operand {
            TypeOrExpression::Type(name) => self.type_name(name),
            TypeOrExpression::Expression(expression) => Ok(self.measured(expression)?.ty),
        }
    }

    fn measured(&mut self, written: &syntax::Expression) -> Result<Expression> {
        let operand = self.unevaluated(written)?;
        if operand.bit_field().is_some() {
            return Err(type_error("A bit-field has no size in bytes.", operand.span));
        }
        Ok(operand)
    }

    /// The type that `sizeof` measures, which may be too large for any object. A variable-length
    /// array's expression is evaluated, so that comes too if it changes anything.
    pub(super) fn sized(
        &mut self,
        operand: &TypeOrExpression,
    ) -> Result<(Type, Option<Expression>)> {
        match operand {
            TypeOrExpression::Type(TypeName { specifiers, declarator }) => {
                let (base, span) =
                    (self.base_type(specifiers)?, specifiers.span.to(declarator.span));
                let largest = u64::MAX >> (65 - 8 * self.types().layout.pointer_size);
                Ok((self.derive_up_to(largest, base, &declarator.derivations, span)?, None))
            }
            TypeOrExpression::Expression(written) => {
                let operand = self.measured(written)?;
                let (ty, is_evaluated) = (
                    operand.ty.clone(),
                    operand.ty.is_array()
                        && operand.ty.is_variable_array()
                        && has_effects(&operand),
                );
                Ok((ty, is_evaluated.then(|| self.read(operand)).transpose()?))
            }
        }
    }

    pub(super) fn base_type(&mut self, specifiers: &Specifiers) -> Result<Type> {
        let ty = self.unqualified_type(&specifiers.base, specifiers)?;
        self.attributed(
            ty.const_if(specifiers.constant).volatile_if(specifiers.volatile),
            &specifiers.attributes,
        )
    }

    fn unqualified_type(&mut self, base: &BaseType, specifiers: &Specifiers) -> Result<Type> {
        Ok(match base {
            BaseType::Complex(part) => {
                let part = self.unqualified_type(part, specifiers)?;
                self.complex_type(&part, specifiers.span)?
            }
            BaseType::Unsupported(name) => {
                return Err(super::unsupported::unsupported(
                    &format!("`{}`", name.text),
                    name.span,
                ));
            }
            BaseType::UnqualifiedTypeOf(operand) => self.type_of(operand)?.unqualified(),
            BaseType::Implicit => Type::INT,
            BaseType::Inferred => return Err(not_inferable(specifiers)),
            BaseType::Void => Type::VOID,
            BaseType::Integer(integer) => Type::basic(Kind::Integer(*integer)),
            BaseType::Float(precision) => Type::basic(Kind::Float(*precision)),
            // As on x86-64 it is an array, so a function that is given one moves it on.
            BaseType::VariadicList => {
                let words = if self.types().layout.pointer_size == 8 { 3 } else { 1 };
                Type::CHAR.pointer().array(Length::Known(words))
            }
            BaseType::Named(name) => self.named_type(name)?,
            BaseType::Record(record) => self.record_type(record)?,
            BaseType::Enum(constants) => self.enum_type(constants)?,
            BaseType::TypeOf(operand) => self.type_of(operand)?,
        })
    }

    /// The strictest of the alignments that are asked for.
    pub(super) fn least_align(&mut self, attributes: &Attributes) -> Result<u32> {
        let mut least = 1;
        for written in &attributes.alignments {
            let align = self.integer_constant(written, "An alignment")? as u64;
            if align.count_ones() > 1 {
                return Err(type_error("An alignment must be a power of two.", written.span));
            }
            if align > MAX_ALIGNMENT.into() {
                let message = format!("An alignment is limited to {MAX_ALIGNMENT} bytes.");
                return Err(limit_exceeded(message, written.span));
            }
            least = least.max(align as u32);
        }
        Ok(least)
    }

    pub(super) fn derive(
        &mut self,
        ty: Type,
        derivations: &[Derivation],
        span: Span,
    ) -> Result<Type> {
        self.derive_up_to(MAX_OBJECT_SIZE, ty, derivations, span)
    }

    fn derive_up_to(
        &mut self,
        largest: u64,
        mut ty: Type,
        derivations: &[Derivation],
        span: Span,
    ) -> Result<Type> {
        for derivation in derivations {
            ty = match derivation {
                Derivation::Pointer { constant, volatile } => {
                    ty.pointer().const_if(*constant).volatile_if(*volatile)
                }
                Derivation::Array(length) => {
                    if ty.is_unsized_array() {
                        return Err(type_error(
                            "Only the first length of an array may be left out.",
                            span,
                        ));
                    }
                    self.require_complete(&ty, span)?;
                    let length =
                        length.as_ref().map(|length| self.array_length(length)).transpose()?;
                    ty.array(length.unwrap_or(Length::Unknown))
                }
                Derivation::Function(parameters) => {
                    let pending = self.context.lengths.len();
                    let (ty, _) =
                        self.scoped(|checker| checker.function_type(ty, parameters, span))?;
                    self.context.lengths.truncate(pending);
                    ty
                }
            };
            self.require_at_most(largest, &ty, span)?;
        }
        self.charge_for(&ty, span)?;
        Ok(ty)
    }

    /// One name can stand for a very large type, and each use of it is work on all its parts.
    pub(super) fn charge_for(&mut self, ty: &Type, span: Span) -> Result<()> {
        self.sources.allowance.spend_tokens(ty.parts as usize / 16, span)
    }

    /// A length that is not a constant goes to a hidden local, set where the type is written.
    fn array_length(&mut self, syntax: &syntax::Expression) -> Result<Length> {
        let folding = match (self.at_file_scope(), self.is_file()) {
            (true, false) => Folding::UntouchedVariables,
            (true, true) => Folding::ConstVariables,
            (false, _) => self.folding,
        };
        let length = self.folding(folding, |checker| checker.value(syntax))?;
        let span = length.span;
        if !length.ty.is_integer() {
            let message =
                format!("The length of an array must be an integer, not `{}`.", length.ty);
            return Err(type_error(message, span));
        }
        match length.as_integer() {
            Some(value) if value < 0 && self.types().scalar(&length.ty).is_signed() => {
                Err(type_error(format!("An array cannot have {value} elements."), span))
            }
            Some(value) => Ok(Length::Known(value as u64)),
            None => {
                let local = self.add_local(None, Type::SIZE, span);
                let value = Initializer::whole(self.convert(length, &Type::SIZE));
                self.context
                    .lengths
                    .push(Statement { kind: StatementKind::Declare(local, Some(value)), span });
                Ok(Length::Variable(local))
            }
        }
    }

    /// Also declares the parameters as locals of the current scope, since one may size the next.
    pub(super) fn function_type(
        &mut self,
        result: Type,
        parameters: &Parameters,
        span: Span,
    ) -> Result<(Type, Vec<LocalIndex>)> {
        if result.is_array() || result.is_function() || result.is_variably_modified() {
            return Err(type_error(format!("A function cannot return `{result}`."), span)
                .help("Return a pointer to it instead."));
        }
        let (mut types, mut locals) = (Vec::new(), Vec::new());
        for parameter in &parameters.list {
            let pending = self.context.lengths.len();
            let in_parameters = std::mem::replace(&mut self.in_parameters, true);
            let written = self.type_name(parameter);
            self.in_parameters = in_parameters;
            let written = written?;
            let (name, span) = (parameter.declarator.name.as_ref(), parameter.declarator.span);
            if written.is_void() && name.is_none() && parameters.list.len() == 1 {
                break;
            } else if written.is_void() {
                self.warn(type_error("No argument can be given for a `void` parameter.", span));
            }
            if matches!(written.kind, Kind::Array(_, Length::Variable(_)))
                && self.context.lengths[pending..].last().is_some_and(|it| !does_more(it))
            {
                self.context.lengths.pop();
            }
            let mut ty = written.decayed();
            // What a `va_list` is an array of means nothing to its user.
            ty.alias = written.alias.clone().filter(|it| &**it == "va_list").or(ty.alias);
            let local = self.add_local(name, ty.clone(), span);
            self.context.body.locals[local].is_register =
                parameter.specifiers.storage == Some(Storage::Register);
            if written.is_array() {
                self.context.array_parameters.insert(local);
            }
            if let Some(name) = name {
                self.bind(name, Symbol::Local(local))?;
            }
            types.push(ty);
            locals.push(local);
        }
        let Parameters { variadic, prototyped, .. } = *parameters;
        let signature =
            Signature { result: result.unqualified(), parameters: types, variadic, prototyped };
        Ok((Type::function(signature), locals))
    }

    pub(super) fn require_complete(&self, ty: &Type, span: Span) -> Result<()> {
        if self.types().is_complete(ty) {
            return Ok(());
        }
        Err(match &ty.kind {
            Kind::Void => type_error("`void` has no values, and so no size.", span),
            Kind::Function(_) => type_error("A function is not data, and has no size.", span)
                .help("Use a pointer to a function."),
            Kind::Array(..) => type_error(format!("The length of this `{ty}` is not known."), span),
            _ => self.undefined_tag(ty, span),
        })
    }

    pub(super) fn require_within_limits(&self, ty: &Type, span: Span) -> Result<()> {
        self.require_at_most(MAX_OBJECT_SIZE, ty, span)
    }

    fn require_at_most(&self, largest: u64, ty: &Type, span: Span) -> Result<()> {
        if ty.parts > MAX_TYPE_PARTS {
            return Err(limit_exceeded(
                format!("This type is built from more than {MAX_TYPE_PARTS} parts."),
                span,
            ));
        }
        if self.types().size(ty).max(ty.known_length()).is_some_and(|size| size > largest) {
            let message =
                format!("An array or struct is limited to {} MiB.", MAX_OBJECT_SIZE >> 20);
            return Err(limit_exceeded(message, span));
        }
        Ok(())
    }
}

/// Whether the statement that sets a length does more than that.
fn does_more(length: &Statement) -> bool {
    let StatementKind::Declare(_, Some(value)) = &length.kind else { return false };
    value.parts.iter().any(|it| has_effects(&it.value))
}
