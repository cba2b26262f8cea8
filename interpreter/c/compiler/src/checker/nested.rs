//! gcc's functions that are defined inside a block.
//!
//! Where such a function is defined, the addresses of the outer variables that it uses go into an
//! array. A hidden variable there, its link, points at that. A caller leaves the link in a hidden
//! static, as gcc leaves it in a register, and the function's first statement takes it from there.
//!
//! The array starts as a [`TRAMPOLINE`] does, so the link also serves as the function's address.

use std::collections::HashMap;
use std::sync::Arc;

use stackbook_ir::{Binary, TRAMPOLINE};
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

/// How many addresses stand in the array before those of the variables.
const HEADING: u64 = 2;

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
            let heading = [global, handover].map(|it| {
                Expression::new(Kind::Address(self.global(it, at)), Type::VOID.pointer(), at)
            });
            out.push(declare(link, self.addresses(heading, used.into_values().collect(), at)?));
        }
        let closing_brace = syntax.closing_brace;
        self.functions.push(Function { global, parameters, body, span, closing_brace });
        Ok(())
    }

    /// A pointer to an array that holds the address of each variable at its position.
    fn addresses(
        &mut self,
        heading: [Expression; HEADING as usize],
        mut variables: Vec<(u64, Name)>,
        span: Span,
    ) -> Result<Expression> {
        variables.sort_by_key(|(position, _)| *position);
        let mut addresses = Vec::from(heading);
        for (_, name) in variables {
            let written =
                syntax::Expression { span: name.span, kind: Box::new(ExpressionKind::Name(name)) };
            addresses.push(self.address_of(&written, written.span)?);
        }
        let ty = Type::VOID.pointer().array(Length::Known(addresses.len() as u64));
        let ty = Type { alias: Some(TRAMPOLINE.into()), ..ty };
        let offsets = (0..).step_by(self.types().layout.pointer_size as usize);
        let parts = offsets.zip(addresses).map(|(offset, value)| InitialValue {
            offset,
            bits: None,
            value,
        });
        let value = Initializer { parts: parts.collect(), covers_all: true, fills: Vec::new() };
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
            let next = HEADING + used.len() as u64;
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
        self.require_portable_from(self.blocks.names.depth_of(&name.text), ty, name.span)
    }

    pub(super) fn require_portable_from(
        &self,
        depth: Option<usize>,
        ty: &Type,
        span: Span,
    ) -> Result<()> {
        let depth = depth.unwrap_or(0);
        if ty.is_variably_modified()
            && self.context.nesting.as_ref().is_some_and(|it| depth <= it.depth)
        {
            let message =
                "A function inside a block cannot use a variable-length array from outside.";
            return Err(Diagnostic::new(ErrorKind::Unsupported, message)
                .at(span)
                .help("Pass it as an argument."));
        }
        Ok(())
    }

    /// Whether a label is one that the code around this function has declared.
    pub(super) fn is_outer_label(&self, name: &Name) -> bool {
        let declares = |it: &Context| it.labels.local.contains(&name.text);
        let mut around =
            std::iter::successors(self.context.nesting.as_ref(), |it| it.outer.nesting.as_ref());
        around.any(|it| declares(&it.outer)) && !declares(&self.context)
    }

    /// The function that a name means, if that one is defined inside a block.
    pub(super) fn nested_function_named(
        &mut self,
        name: &Name,
        is_called: bool,
    ) -> Option<Result<Expression>> {
        let index = self.nested_global(name)?;
        let function = self.global(index, name.span);
        Some(self.name(&link_name(name), false).and_then(|link| {
            if is_called || !link.is_lvalue() {
                return Ok(function);
            }
            let pointer = self.read(link).map(|it| self.convert(it, &function.ty.decayed()))?;
            self.dereference(pointer, name.span)
        }))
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

pub fn declare(local: LocalIndex, value: Expression) -> Statement {
    let span = value.span;
    Statement { kind: StatementKind::Declare(local, Some(Initializer::whole(value))), span }
}
