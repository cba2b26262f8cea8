//! Turns the typed tree into the machine's instructions.

mod bit_fields;
mod calls;
mod cleanups;
mod complex;
mod conditions;
mod descriptions;
mod links;
mod masks;
mod places;
mod statements;
mod stores;
mod values;
mod wide;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use stackbook_ir::{
    Base, Builder, Compiled, FunctionId, Home, Initial, Label, LocalId, Native, Op, Program,
    Scalar, Static, StaticId, StaticRole, TypeId,
};
use stackbook_source::{Language, Span};

pub use self::links::{Failing, Replacements};
use crate::Result;
use crate::environment::{Environment, Global, Lasting, Role, Storage};
use crate::tree::{self, Body, GlobalIndex, LocalIndex};
use crate::types::{Signature, Type, Types};

const ONLY_EXTERN: &str = "`extern` only promises a variable. Declare it once without that word.";

/// Adds a unit to the program.
///
/// A notebook's cell comes with `replacements`, and its functions are called through links.
pub fn lower(
    unit: tree::Unit,
    replacements: Option<Replacements>,
    span: Span,
    program: &mut Program,
    environment: &mut Environment,
) -> Result<Compiled> {
    let is_file = replacements.is_none();
    let Replacements { ended, redeclared, initial_values, unset, failing } =
        replacements.unwrap_or_default();
    ended.into_iter().for_each(|id| program.end_static(id));
    let cell = program.declare_function();
    let code = unit.functions.iter().map(|it| (it.global, program.declare_function())).collect();
    let unneeded = unit.functions.iter().flat_map(unneeded_arguments).collect();
    let resultless = unit.functions.iter().filter(|it| is_file && !it.body.returns_value);
    let resultless = resultless.map(|it| it.global).collect();
    let first_new_static = StaticId(program.size().statics as u32);
    let mut lowering = Lowering {
        program,
        environment,
        globals: unit.globals,
        code,
        unneeded,
        resultless,
        first_new_static,
        literals: HashMap::new(),
        without_members: Vec::new(),
        wanted_wrappers: Vec::new(),
        installed: Vec::new(),
        stubs: Vec::new(),
    };
    lowering.describe_completed(&unit.completed_tags);
    lowering.give_storage(cell, is_file, &unset);
    for function in &unit.functions {
        if let Global { storage: Some(Storage::Link(link)), span, .. } =
            lowering.globals[function.global]
        {
            lowering.install(link, lowering.code[&function.global], span);
        }
    }
    failing.into_iter().for_each(|it| lowering.install_failing(it));
    for function in &unit.functions {
        lowering.function(function)?;
    }
    let mut emitter =
        Emitter::new(&mut lowering, Builder::cell(Language::C, span), &unit.top_level, None);
    emitter.replace(&initial_values);
    emitter.builder.end_definitions();
    emitter.statements(&unit.preamble);
    emitter.body_statements();
    let status = unit.status.as_ref().and_then(|status| emitter.final_value(status));
    let result = unit.value.as_ref().and_then(|value| emitter.final_value(value));
    emitter.define(cell)?;
    lowering.define_wrappers()?;
    lowering.define_stubs()?;
    lowering.describe_records();
    lowering.keep_globals(&unit.exported);
    Ok(Compiled { function: cell, result, status, redeclared, ..Compiled::default() })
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
    /// The functions that never give a value. A notebook has none, as a later cell may change that.
    resultless: HashSet<GlobalIndex>,
    /// Statics from this one on still hold the zeros that they started with.
    first_new_static: StaticId,
    literals: HashMap<(Vec<u8>, TypeId), StaticId>,
    /// The structs that have been described only by name and size so far.
    without_members: Vec<(Type, TypeId)>,
    wanted_wrappers: Vec<(FunctionId, Native, GlobalIndex)>,
    /// Each link that the cell points at new code.
    installed: Vec<(StaticId, FunctionId, Span)>,
    /// The functions that only fail, which are defined last.
    stubs: Vec<(FunctionId, Builder)>,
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
    /// The newest of the [`Body::cleanups`] that are due.
    cleanup: Option<usize>,
}

impl Lowering<'_> {
    fn give_storage(
        &mut self,
        cell: FunctionId,
        is_file: bool,
        unset: &BTreeMap<GlobalIndex, Arc<str>>,
    ) {
        // Variables go first, so that no link leaves a gap between their addresses.
        let mut order: Vec<GlobalIndex> = (0..self.globals.len()).collect();
        order.sort_by_key(|&index| {
            let global = &self.globals[index];
            (global.same_as.is_some(), global.ty.is_function(), global.role == Role::Library)
        });
        for index in order {
            let global = self.globals[index].clone();
            if global.storage.is_some() {
                continue;
            }
            self.globals[index].storage = if let Some(definition) = global.same_as {
                self.globals[definition].storage
            } else if is_file && global.traits.is_weak && !global.defined {
                None
            } else if !global.ty.is_function() {
                let is_promised = global.role == Role::TopLevel && !global.defined;
                let promise = is_promised.then(|| ONLY_EXTERN.into());
                self.variable(&global, cell, unset.get(&index).or(promise.as_ref()))
                    .map(Storage::Static)
            } else if is_file || global.role != Role::TopLevel {
                self.code.get(&index).copied().map(Storage::Code)
            } else {
                self.link(&global).map(Storage::Link)
            };
        }
    }

    /// One with `advice` starts with no value.
    fn variable(
        &mut self,
        global: &Global,
        cell: FunctionId,
        advice: Option<&Arc<str>>,
    ) -> Option<StaticId> {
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
        // The library's variables go back to this whenever a program starts.
        let entry = global.name.as_deref().filter(|_| global.role == Role::Library);
        let initial = match entry.and_then(|name| stackbook_c_headers::find(name)?.initial_value())
        {
            Some(value) => Initial::Bytes(value.to_le_bytes().into()),
            None if advice.is_some() => Initial::Unset,
            None => Initial::Zero,
        };
        let variable = Static::new(name, ty, size, global.span, role, initial);
        let (advice, is_constant) = (advice.cloned(), global.ty.is_const());
        let file = global.unit().filter(|_| global.is_static).map(|it| self.program.intern(it));
        Some(self.program.add_static(Static { advice, is_constant, file, ..variable }))
    }

    fn function(&mut self, function: &tree::Function) -> Result<()> {
        let Global { name, ty, span, storage, .. } = self.globals[function.global].clone();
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
        if let Some(Storage::Link(link)) = storage {
            builder.link = Some(link);
        }
        let mut emitter = Emitter::new(self, builder, &function.body, Some(function.global));
        emitter.parameters(signature, &function.parameters, span);
        emitter.body_statements();
        emitter.builder.statement(function.closing_brace);
        // Running off the end must not seem to give the struct that was there before.
        if let Some(pointer) = emitter.result_pointer
            && !tree::ends_in_jump(&function.body.statements)
        {
            let (size, place) = (emitter.size(&signature.result), Base::Pointer(pointer.reg()));
            emitter.builder.emit(Op::Forget { size, place: place.into() }, function.closing_brace);
        }
        emitter.define(id)
    }

    fn keep_globals(self, exported: &[GlobalIndex]) {
        let Environment { names, library, locals, .. } = self.environment;
        let keep = |table: &mut crate::Map<_, _>, name: &Option<Arc<str>>, global: &Global| {
            if let Some(name) = name {
                table.insert_mut(name.clone(), Lasting::Global(global.clone()));
            }
        };
        exported.iter().map(|&index| &self.globals[index]).for_each(|it| keep(names, &it.key, it));
        let mut within: HashMap<_, _> = self.code.keys().map(|&it| (it, Vec::new())).collect();
        for global in &self.globals {
            match global.role {
                Role::Library => keep(library, &global.name, global),
                Role::Within(Some(function)) => {
                    within.entry(function).or_default().push(global.clone())
                }
                _ => {}
            }
        }
        for (function, statics) in within {
            match &self.globals[function].key {
                Some(key) if statics.is_empty() => _ = locals.remove_mut(key),
                Some(key) => locals.insert_mut(key.clone(), statics.into()),
                None => {}
            }
        }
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
        builder.measures.clone_from(&body.measures);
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
            cleanup: None,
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
            self.builder.is_variadic = true;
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
            if local.ty.is_volatile && local.ty.is_scalar() {
                self.builder.keep_in_memory(slot);
            }
            slot
        })
    }

    fn hidden_local(&mut self, ty: &Type, span: Span) -> LocalId {
        self.builder.storage(self.unit.describe(ty), span)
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
