//! gcc's functions that are defined inside a block.
//!
//! Where such a function is defined, the addresses of the outer variables that it uses go into an
//! array. A hidden variable there, its link, points at that. A caller leaves the link in a hidden
//! static, as gcc leaves it in a register, and the function's first statement takes it from there.

use std::collections::HashMap;
use std::sync::Arc;

use stackbook_ir::Binary;
use stackbook_source::{Diagnostic, ErrorKind, Span, syntax_error};

use super::Checker;
use super::functions::Context;
use super::names::{Binding, Symbol};
use crate::Result;
use crate::environment::{Global, Role};
use crate::syntax::{self, ExpressionKind, Name, Storage};
use crate::tree::{
    Expression, Function, InitialValue, Initializer, Kind, LocalIndex, Statement, StatementKind,
};
use crate::types::{Length, Type};

pub struct Nesting {
    /// The names of scopes up to this depth belong to the code around the function.
    depth: usize,
    /// The code around it, which is set aside until the function ends.
    outer: Box<Context>,
    /// Its own copy of its link.
    link: LocalIndex,
    /// Each outer variable that it uses, with its position in the array.
    used: HashMap<Arc<str>, (u64, Name)>,
}

/// No identifier is spelled like these, so they are looked up and hidden just as the function is.
fn link_name(function: &Name) -> Name {
    Name { text: format!("{} (the link to its variables)", function.text).into(), ..*function }
}

fn handover_name(function: &Name) -> Name {
    Name { text: format!("{} (where a call leaves its link)", function.text).into(), ..*function }
}

fn link_type() -> Type {
    Type::VOID.pointer().pointer()
}

impl Checker<'_, '_> {
    pub(super) fn nested_function(
        &mut self,
        syntax: &syntax::Function,
        span: Span,
        out: &mut Vec<Statement>,
    ) -> Result<()> {
        let (name, at) = (&syntax.name, syntax.name.span);
        if !matches!(syntax.specifiers.storage, None | Some(Storage::Auto)) {
            let message = "A function inside a block cannot have a storage class.";
            return Err(syntax_error(message, syntax.specifiers.span)
                .help("If it is not meant to be in a block, a `}` is missing above it."));
        }
        let base = self.base_type(&syntax.specifiers)?;
        let ty = self.derive(base, &syntax.declarator.derivations, syntax.declarator.span)?;
        let result = ty.signature().map_or(Type::INT, |signature| signature.result.clone());
        let global = self.add_global(Global::new(Some(name.text.clone()), ty, at, Role::Hidden));
        let handover = self.add_global(Global::new(None, link_type(), at, Role::Hidden));
        let link = self.add_local(None, link_type(), at);
        self.bind(name, Symbol::Global(global))?;
        self.bind(&handover_name(name), Symbol::Global(handover))?;
        self.bind(&link_name(name), Symbol::Local(link))?;

        let own = Context { function: Some(global), ..Context::default() };
        let outer = Box::new(std::mem::replace(&mut self.context, own));
        let (depth, own_link) = (self.blocks.names.depth(), self.add_local(None, link_type(), at));
        self.context.nesting = Some(Nesting { depth, outer, link: own_link, used: HashMap::new() });
        let parameters = self.scoped(|checker| checker.function_body(syntax, global, result));
        let Some(Nesting { outer, used, .. }) = self.context.nesting.take() else { return Ok(()) };
        let (mut body, parameters) =
            (std::mem::replace(&mut self.context, *outer).body, parameters?);

        if used.is_empty() {
            let none = Binding { symbol: Symbol::Constant(0, link_type()), span: at };
            self.blocks.names.declare(&link_name(name).text, none);
        } else {
            let handed = self.global(handover, at);
            body.statements.insert(0, declare(own_link, self.read(handed)?));
            out.push(declare(link, self.addresses(used.into_values().collect(), at)?));
        }
        let closing_brace = syntax.closing_brace;
        self.functions.push(Function { global, parameters, body, span, closing_brace });
        Ok(())
    }

    /// A pointer to an array that holds the address of each variable at its position.
    fn addresses(&mut self, mut variables: Vec<(u64, Name)>, span: Span) -> Result<Expression> {
        variables.sort_by_key(|(position, _)| *position);
        let ty = Type::VOID.pointer().array(Length::Known(variables.len() as u64));
        let mut value = Initializer { covers_all: true, ..Initializer::default() };
        for (position, name) in variables {
            let written =
                syntax::Expression { span: name.span, kind: Box::new(ExpressionKind::Name(name)) };
            let address = self.address_of(&written, written.span)?;
            let offset = position * u64::from(self.types().layout.pointer_size);
            value.parts.push(InitialValue { offset, bits: None, value: address });
        }
        let array = self.unnamed_object(ty, value, span);
        self.read(array)
    }

    /// The local that a name means, in this function or in the code around it.
    pub(super) fn variable(&mut self, name: &Name, index: LocalIndex) -> Result<Expression> {
        let (span, depth) = (name.span, self.blocks.names.depth_of(&name.text).unwrap_or(0));
        let mut owner = &self.context;
        while let Some(nesting) = owner.nesting.as_ref().filter(|it| depth <= it.depth) {
            owner = &nesting.outer;
        }
        let Some(nesting) = self.context.nesting.as_ref().filter(|it| depth <= it.depth) else {
            return Ok(self.local(index, span));
        };
        let (ty, link) = (owner.body.locals[index].ty.clone(), self.local(nesting.link, span));
        self.require_portable(name, &ty)?;
        let position = self.context.nesting.as_mut().map_or(0, |Nesting { used, .. }| {
            let next = used.len() as u64;
            used.entry(name.text.clone()).or_insert((next, name.clone())).0
        });
        let (link, position) =
            (self.read(link)?, Expression::integer(position as i64, Type::INT, span));
        let slot = self.move_pointer(Binary::Add, link, position, span)?;
        let slot = Expression::new(Kind::Dereference(slot), ty.clone().pointer(), span);
        Ok(Expression::new(Kind::Dereference(self.read(slot)?), ty, span))
    }

    /// The length in a variable-length array's type is a local that only its own function can read.
    pub(super) fn require_portable(&self, name: &Name, ty: &Type) -> Result<()> {
        let depth = self.blocks.names.depth_of(&name.text).unwrap_or(0);
        if ty.is_variably_modified()
            && self.context.nesting.as_ref().is_some_and(|it| depth <= it.depth)
        {
            let message =
                "A function inside a block cannot use a variable-length array from outside.";
            return Err(unsupported(message, name.span).help("Pass it as an argument."));
        }
        Ok(())
    }

    /// The function that a name means, if that one is defined inside a block.
    pub(super) fn nested_function_named(
        &mut self,
        name: &Name,
        is_called: bool,
    ) -> Option<Result<Expression>> {
        let index = self.nested_global(name)?;
        Some(match self.link_for(name) {
            Ok(Some(_)) if !is_called => Err(unsupported(
                "A function inside a block has no address if it uses variables from around it, or calls itself.",
                name.span,
            )
            .help("Define it at the top level.")),
            other => other.map(|_| self.global(index, name.span)),
        })
    }

    fn nested_global(&self, name: &Name) -> Option<usize> {
        let Symbol::Global(index) = self.blocks.names.find(&name.text)?.symbol else { return None };
        let global = &self.linker.globals[index];
        (global.role == Role::Hidden && global.ty.is_function()).then_some(index)
    }

    /// The assignment that a call of this name must make first, if it means a function with a link.
    pub(super) fn link_for(&mut self, function: &Name) -> Result<Option<Expression>> {
        if self.nested_global(function).is_none() {
            return Ok(None);
        }
        let link = self.name(&link_name(function), false)?;
        if !link.is_lvalue() {
            return Ok(None);
        }
        let (link, handover) = (self.read(link)?, self.name(&handover_name(function), false)?);
        Ok(Some(Expression::new(Kind::Assign(handover, link), link_type(), function.span)))
    }

    /// The arguments come first, since a call among them could leave another link.
    pub(super) fn call_linked(
        &mut self,
        callee: Expression,
        mut arguments: Vec<Expression>,
        link: Expression,
        span: Span,
    ) -> Result<Expression> {
        let mut statements = Vec::new();
        for argument in arguments.iter_mut().rev().filter(|it| it.truth().is_none()) {
            let held = self.add_local(None, argument.ty.clone(), argument.span);
            let value = self.read(self.local(held, argument.span))?;
            statements.push(declare(held, std::mem::replace(argument, value)));
        }
        statements.push(Statement { kind: StatementKind::Evaluate(link), span });
        Ok(self.call_with(callee, arguments, span)?.after(statements))
    }
}

fn declare(local: LocalIndex, value: Expression) -> Statement {
    let span = value.span;
    Statement { kind: StatementKind::Declare(local, Some(Initializer::whole(value))), span }
}

fn unsupported(message: &str, span: Span) -> Diagnostic {
    Diagnostic::new(ErrorKind::Unsupported, message).at(span)
}
