//! What lets a later cell replace a function or a variable.
//!
//! In a notebook each function name has a link: a static that holds its newest definition, and that
//! every call goes through. A pointer to it is the address of its first definition, so that stored
//! pointers stay equal to its name; a call through one follows the link too.

use std::collections::BTreeMap;
use std::sync::Arc;

use stackbook_ir::{
    Base, Builder, FunctionId, Initial, Op, Operand, Reg, Scalar, SignatureId, Static, StaticId,
    StaticRole, TypeId,
};
use stackbook_source::{Diagnostic, Language, Span, name_error};

use super::{Emitter, Lowering};
use crate::Result;
use crate::environment::{Global, Storage};
use crate::tree::{GlobalIndex, Initializer};

/// What a cell does about the definitions of earlier ones, before its first statement.
#[derive(Default)]
pub struct Replacements {
    /// The variables that give way to ones of another type, or to nothing.
    pub ended: Vec<StaticId>,
    /// Those, and the ones that get their initial value again.
    pub redeclared: Vec<StaticId>,
    pub initial_values: Vec<(GlobalIndex, Initializer, Span)>,
    /// The new variables that only their own cell can give a value, with a sentence that says so.
    pub unset: BTreeMap<GlobalIndex, Arc<str>>,
    pub failing: Vec<Failing>,
}

/// A function that from now on only says why it cannot run.
pub struct Failing {
    pub function: Global,
    pub span: Span,
    pub report: Diagnostic,
}

impl Lowering<'_> {
    pub(super) fn link(&mut self, global: &Global) -> Option<StaticId> {
        let key = global.link_name()?;
        if let Some(&link) = self.environment.links.get(key) {
            return Some(link);
        }
        let (name, ty) = (global.name.as_ref().map(|it| self.program.intern(it)), TypeId::DYNAMIC);
        let size = self.program.ty(ty).size;
        let link = Static::new(name, ty, size, global.span, StaticRole::Hidden, Initial::Undefined);
        let advice = Some("It has only a prototype. Run the cell that gives it a body.".into());
        let link = self.program.add_static(Static { advice, ..link });
        self.environment.links.insert_mut(key.clone(), link);
        Some(link)
    }

    /// Gives a definition its place among those that the cell installs.
    pub(super) fn install(&mut self, link: StaticId, function: FunctionId, span: Span) {
        self.installed.push((link, function, span));
        if !self.environment.addresses.contains_key(&link.0) {
            self.environment.addresses.insert_mut(link.0, function);
        }
    }

    pub(super) fn install_failing(&mut self, Failing { function, span, report }: Failing) {
        if let Some(link) = self.link(&function) {
            let stub = self.stub(link, span, report);
            self.install(link, stub, span);
        }
    }

    fn stub(&mut self, link: StaticId, span: Span, report: Diagnostic) -> FunctionId {
        let name = self.program.static_(link).name.map_or("", |name| self.program.name(name));
        let mut builder = Builder::function(Language::C, name, span, SignatureId::default());
        builder.link = Some(link);
        builder.emit(Op::Fail(Box::new(report)), span);
        let id = self.program.declare_function();
        self.stubs.push((id, builder));
        id
    }

    pub(super) fn define_stubs(&mut self) -> Result<()> {
        self.stubs.drain(..).try_for_each(|(id, builder)| self.program.define(id, builder))
    }
}

impl Emitter<'_, '_> {
    /// Points each link at its new code, and stores the initial values that have changed.
    pub(super) fn replace(&mut self, initial_values: &[(GlobalIndex, Initializer, Span)]) {
        let scalar = Scalar::Dynamic;
        for (link, function, span) in std::mem::take(&mut self.unit.installed) {
            let src = self.builder.compute(span, |dst| Op::Function { scalar, dst, function });
            let place = || Base::Static(link).into();
            self.builder.emit(Op::Forget { size: 8, place: place() }, span);
            self.builder.emit(Op::Store { scalar, place: place(), src: src.into() }, span);
        }
        for (index, value, span) in initial_values {
            if let Global { storage: Some(Storage::Static(id)), ty, .. } =
                self.unit.globals[*index].clone()
            {
                let is_zero = id.0 >= self.unit.first_new_static.0;
                self.initialize(&Base::Static(id).into(), &ty, value, is_zero, *span);
            }
        }
    }

    pub(super) fn linked_function(
        &mut self,
        link: StaticId,
        dst: Option<Reg>,
        span: Span,
    ) -> Operand {
        let known = self.unit.environment.addresses.get(&link.0).copied();
        // With only a prototype so far, it still needs an address.
        let function = known.unwrap_or_else(|| {
            let declared = self.unit.program.static_(link).span;
            let stub = self.unit.stub(
                link,
                declared,
                name_error("This function is not defined.", declared),
            );
            self.unit.environment.addresses.insert_mut(link.0, stub);
            stub
        });
        self.compute(dst, span, |dst| Op::Function { scalar: Scalar::Pointer, dst, function })
    }
}
