//! Turns the typed tree into the machine's instructions.

mod bit_fields;
mod calls;
mod conditions;
mod descriptions;
mod places;
mod statements;
mod stores;
mod values;
mod wide;

use std::collections::{HashMap, HashSet};

use stackbook_ir::{
    Base, Builder, FunctionId, Home, Initial, Label, LocalId, Native, Op, Program, Scalar, Static,
    StaticId, StaticRole, TypeId,
};
use stackbook_source::{Language, Span};

use crate::Result;
use crate::environment::{Environment, Global, Lasting, Role, Storage};
use crate::tree::{self, Body, GlobalIndex, LocalIndex};
use crate::types::{Signature, Type, Types};

/// A unit's top level, and the locals that hold its value and `main`'s.
pub struct Lowered {
    pub function: FunctionId,
    pub result: Option<LocalId>,
    pub status: Option<LocalId>,
}

/// Adds a unit to the program.
///
/// Unless `is_file`, functions are called through links, so that a later cell can replace them.
pub fn lower(
    unit: tree::Unit,
    span: Span,
    is_file: bool,
    program: &mut Program,
    environment: &mut Environment,
) -> Result<Lowered> {
    let cell = program.declare_function();
    let code = unit.functions.iter().map(|it| (it.global, program.declare_function())).collect();
    let unneeded = unit.functions.iter().flat_map(unneeded_arguments).collect();
    let first_new_static = StaticId(program.size().statics as u32);
    let mut lowering = Lowering {
        program,
        environment,
        globals: unit.globals,
        code,
        unneeded,
        first_new_static,
        literals: HashMap::new(),
        without_members: Vec::new(),
        wanted_wrappers: Vec::new(),
    };
    lowering.describe_completed(&unit.completed_tags);
    lowering.give_storage(cell, is_file);
    for function in &unit.functions {
        lowering.function(function)?;
    }
    let mut emitter =
        Emitter::new(&mut lowering, Builder::cell(Language::C, span), &unit.top_level, None);
    emitter.install_functions(&unit.functions);
    emitter.builder.end_definitions();
    emitter.statements(&unit.preamble);
    emitter.body_statements();
    let status = unit.status.as_ref().and_then(|status| emitter.final_value(status));
    let result = unit.value.as_ref().and_then(|value| emitter.final_value(value));
    emitter.define(cell)?;
    lowering.define_wrappers()?;
    lowering.describe_records();
    lowering.keep_globals(&unit.exported);
    Ok(Lowered { function: cell, result, status })
}

/// The parameters that a function ignores or sets for itself, as if they were local variables.
fn unneeded_arguments(function: &tree::Function) -> impl Iterator<Item = (GlobalIndex, usize)> {
    function.parameters.iter().enumerate().filter_map(|(position, &index)| {
        let local = &function.body.locals[index];
        (local.reads == 0 || local.is_set_first).then_some((function.global, position))
    })
}

/// What all the functions of a unit share.
struct Lowering<'a> {
    program: &'a mut Program,
    environment: &'a mut Environment,
    globals: Vec<Global>,
    code: HashMap<GlobalIndex, FunctionId>,
    /// The arguments that may be unset, each by its function and position.
    unneeded: HashSet<(GlobalIndex, usize)>,
    /// Statics from this one on still hold the zeros that they started with.
    first_new_static: StaticId,
    literals: HashMap<(Vec<u8>, TypeId), StaticId>,
    /// The structs that have been described only by name and size so far.
    without_members: Vec<(Type, TypeId)>,
    wanted_wrappers: Vec<(FunctionId, Native, GlobalIndex)>,
}

/// Writes one function.
struct Emitter<'l, 'a> {
    unit: &'l mut Lowering<'a>,
    builder: Builder,
    body: &'l Body,
    function: Option<GlobalIndex>,
    /// Each local gets its slot when it is first met.
    slots: Vec<Option<LocalId>>,
    /// The locals from this one on are not parameters.
    parameter_count: usize,
    labels: Vec<Label>,
    /// The unnamed objects that pointers may reach, and that have yet to be ended.
    compound_literals: Vec<LocalId>,
    returned_structs: Vec<LocalId>,
    /// The hidden parameters: where a returned struct goes, and the arguments for `...`.
    result_pointer: Option<LocalId>,
    variadic_pointer: Option<LocalId>,
    /// Where wide numbers pass between registers and natives, once one has.
    scratch: Option<LocalId>,
}

impl Lowering<'_> {
    fn give_storage(&mut self, cell: FunctionId, is_file: bool) {
        // Variables go first, so that no link leaves a gap between their addresses.
        let mut order: Vec<GlobalIndex> = (0..self.globals.len()).collect();
        order.sort_by_key(|&index| {
            (self.globals[index].ty.is_function(), self.globals[index].role == Role::Library)
        });
        for index in order {
            let global = self.globals[index].clone();
            if global.storage.is_some() {
                continue;
            }
            self.globals[index].storage = if !global.ty.is_function() {
                self.variable(&global, cell).map(Storage::Static)
            } else if is_file || global.role == Role::Library {
                self.code.get(&index).copied().map(Storage::Code)
            } else {
                self.link(&global).map(Storage::Link)
            };
        }
    }

    fn variable(&mut self, global: &Global, cell: FunctionId) -> Option<StaticId> {
        let size = global.extent.or(self.environment.types.size(&global.ty))? as u32;
        let role = match global.role {
            Role::TopLevel => StaticRole::Global(Language::C),
            Role::Within(function) => {
                StaticRole::Within(function.map_or(cell, |it| self.code[&it]))
            }
            Role::Library | Role::Hidden => StaticRole::Hidden,
        };
        let name = global.name.as_ref().map(|name| self.program.intern(name));
        let ty = self.describe(&global.ty);
        let variable = Static::new(name, ty, size, global.span, role, Initial::Zero);
        Some(self.program.add_static(Static { is_constant: global.ty.is_const(), ..variable }))
    }

    fn link(&mut self, global: &Global) -> Option<StaticId> {
        let name = global.name.as_ref()?;
        if let Some(&link) = self.environment.links.get(name) {
            return Some(link);
        }
        let (interned, ty) = (Some(self.program.intern(name)), TypeId::DYNAMIC);
        let size = self.program.ty(ty).size;
        let link =
            Static::new(interned, ty, size, global.span, StaticRole::Hidden, Initial::Undefined);
        let link = self.program.add_static(link);
        self.environment.links.insert_mut(name.clone(), link);
        Some(link)
    }

    fn function(&mut self, function: &tree::Function) -> Result<()> {
        let Global { name, ty, span, .. } = self.globals[function.global].clone();
        let Some(signature) = ty.signature() else { return Ok(()) };
        let id = self.code[&function.global];
        let passing = self.signature(signature, signature.parameters.iter());
        let mut builder = Builder::function(
            Language::C,
            name.as_deref().unwrap_or_default(),
            function.span,
            passing,
        );
        builder.result_type = Some(self.describe(&signature.result));
        let mut emitter = Emitter::new(self, builder, &function.body, Some(function.global));
        emitter.parameters(signature, &function.parameters, span);
        emitter.body_statements();
        emitter.builder.statement(function.closing_brace);
        emitter.define(id)
    }

    fn keep_globals(self, exported: &[GlobalIndex]) {
        let Environment { names, library, .. } = self.environment;
        let keep = |table: &mut crate::Map<_, _>, global: &Global| {
            if let Some(name) = &global.name {
                table.insert_mut(name.clone(), Lasting::Global(global.clone()));
            }
        };
        exported.iter().for_each(|&index| keep(names, &self.globals[index]));
        self.globals.iter().filter(|it| it.role == Role::Library).for_each(|it| keep(library, it));
    }
}

impl<'l, 'a> Emitter<'l, 'a> {
    fn new(
        unit: &'l mut Lowering<'a>,
        mut builder: Builder,
        body: &'l Body,
        function: Option<GlobalIndex>,
    ) -> Self {
        let labels = (0..body.labels).map(|_| builder.label()).collect();
        builder.pointer_sizes.clone_from(&body.pointer_sizes);
        let slots = vec![None; body.locals.len()];
        Emitter {
            unit,
            builder,
            body,
            function,
            slots,
            parameter_count: 0,
            labels,
            compound_literals: Vec::new(),
            returned_structs: Vec::new(),
            result_pointer: None,
            variadic_pointer: None,
            scratch: None,
        }
    }

    fn define(self, id: FunctionId) -> Result<()> {
        self.unit.program.define(id, self.builder)
    }

    fn parameters(&mut self, signature: &Signature, parameters: &[LocalIndex], span: Span) {
        if signature.result.is_passed_as_bytes() {
            self.result_pointer =
                Some(self.parameter(None, &signature.result.clone().pointer(), span));
        }
        for (position, &index) in parameters.iter().enumerate() {
            let local = &self.body.locals[index];
            let slot = self.parameter(local.name.as_deref(), &local.ty, local.span);
            if self.function.is_some_and(|it| self.unit.unneeded.contains(&(it, position))) {
                self.builder.may_arrive_unset(slot);
            }
            self.slots[index] = Some(slot);
            self.parameter_count = self.parameter_count.max(index + 1);
        }
        if signature.variadic {
            self.variadic_pointer = Some(self.parameter(None, &Type::VOID.pointer(), span));
        }
    }

    fn parameter(&mut self, name: Option<&str>, ty: &Type, span: Span) -> LocalId {
        let name = name.map(|name| self.unit.program.intern(name));
        let slot = self.builder.parameter(name, self.unit.describe(ty), Home::Frame, span);
        self.builder.set_constant(slot, ty.is_const());
        slot
    }

    fn slot(&mut self, index: LocalIndex) -> LocalId {
        let (local, is_pushed) = (&self.body.locals[index], self.is_pushed(index));
        *self.slots[index].get_or_insert_with(|| {
            let name = local.name.as_ref().map(|name| self.unit.program.intern(name));
            let home = if is_pushed { Home::Pushed } else { Home::Frame };
            let slot = self.builder.local(name, self.unit.describe(&local.ty), home, local.span);
            self.builder.set_constant(slot, local.ty.is_const());
            slot
        })
    }

    fn hidden_local(&mut self, ty: &Type, span: Span) -> LocalId {
        self.builder.storage(self.unit.describe(ty), span)
    }

    /// Points each function's link at its new code.
    fn install_functions(&mut self, functions: &[tree::Function]) {
        let scalar = Scalar::Dynamic;
        for function in functions {
            let Global { storage, span, .. } = self.unit.globals[function.global];
            if let Some(Storage::Link(link)) = storage {
                let function = self.unit.code[&function.global];
                let src =
                    self.builder.compute(span, |dst| Op::Function { scalar, dst, function }).into();
                self.builder.emit(Op::Forget { size: 8, place: Base::Static(link).into() }, span);
                self.builder
                    .emit(Op::Store { scalar, place: Base::Static(link).into(), src }, span);
            }
        }
    }

    fn types(&self) -> &Types {
        &self.unit.environment.types
    }

    fn scalar(&self, ty: &Type) -> Scalar {
        self.types().scalar(ty)
    }

    fn size(&self, ty: &Type) -> u32 {
        self.types().size(ty).unwrap_or(0) as u32
    }
}
