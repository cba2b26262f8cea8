//! From names to variables and functions, and from addresses back to names.

use std::cell::LazyCell;
use std::collections::HashSet;

use stackbook_ir::{
    FunctionId, Home, LocalId, Op, Scalar, Static, StaticId, StaticRole, Tag, TypeId, Value,
};
use stackbook_machine::{Block, BlockKind, Frame, Segment};
use stackbook_source::{Language, is_translation_unit};

use crate::variable::{Form, Structure};
use crate::{Declaration, Inspector, Variable};

impl<'a> Inspector<'a> {
    /// The top-level and `static` variables that have been defined and not hidden by a newer one,
    /// oldest first. A name that only stands for its own function is left out.
    pub fn globals(self) -> Vec<Variable> {
        self.current_statics().into_iter().map(|id| self.static_variable(id)).collect()
    }

    /// What a cell means by a name. `list.c:count` is that file's `static`.
    pub fn global(self, name: &str, language: Language) -> Option<Variable> {
        let (file, name) = name.rsplit_once(':').map_or((None, name), |it| (Some(it.0), it.1));
        let name = Some(self.program.find_name(name)?);
        let (id, newest) = (self.living_statics())
            .filter(|(_, it)| it.name == name && it.role == StaticRole::Global(language))
            .filter(|(_, it)| file.is_none() || it.file.map(|it| self.program.name(it)) == file)
            .max_by_key(|(_, it)| it.file.is_none())?;
        self.is_defined(newest).then(|| self.static_variable(id))
    }

    /// A frame's named variables that are in scope, in order of declaration.
    pub fn variables(self, frame: Frame) -> Vec<Variable> {
        let function = self.program.function(frame.function);
        let has_entered = frame.pc >= function.body.start;
        (function.locals.iter().zip(0..))
            .filter(|(local, _)| local.name.is_some() && local.is_visible_at(frame.pc))
            .filter(|(local, _)| local.is_parameter || has_entered)
            .map(|(_, index)| self.local(frame, LocalId(index)))
            .collect()
    }

    /// A variable of a frame, wherever its value is kept.
    pub fn local(self, frame: Frame, id: LocalId) -> Variable {
        let local = self.program.function(frame.function).local(id);
        let slot = self.slot_of_local(frame, id);
        if !self.is_elsewhere(frame, id) {
            return slot;
        }
        let remembered = self.machine.place_in_thunk(self.program, self.value(&slot));
        let remembered =
            remembered.filter(|it| self.memory().read(it.bits as u32, 8).is_initialized());
        match self.referent(remembered.unwrap_or(self.value(&slot)), local.ty) {
            Some(it) => Variable {
                ty: local.ty,
                address: it.address,
                size: it.size,
                form: self
                    .memory()
                    .owner(self.value(&slot))
                    .map_or(Form::One, |it| self.form_of(it.1)),
                ..slot
            },
            None => slot,
        }
    }

    /// The user's functions that no newer one has replaced, in order of address.
    pub fn functions(self) -> Vec<FunctionId> {
        let all = self.program.functions();
        let twins: HashSet<_> = all.iter().filter_map(|function| function.by_reference).collect();
        let mut ids: Vec<_> = (0..all.len() as u32).map(FunctionId).collect();
        ids.sort_by_key(|&id| std::cmp::Reverse(self.program.function(id).code.start));
        let mut seen = HashSet::new();
        ids.retain(|&id| {
            let function = self.program.function(id);
            // Two files may each have a `static` function of one name.
            let path = || &self.program.sources.get(function.span.source).name;
            let file =
                || Some(path()).filter(|it| function.link.is_none() && is_translation_unit(it));
            function.is_defined()
                && !(function.is_cell
                    || function.built_in
                    || function.is_thunk
                    || twins.contains(&id))
                && seen.insert((&function.name, function.language, function.link, file()))
        });
        ids.reverse();
        ids
    }

    /// Those of [`Inspector::functions`] that a cell can call by name.
    pub fn top_level_functions(self) -> Vec<FunctionId> {
        let defined: HashSet<_> = (self.living_statics())
            .filter(|(_, it)| it.role == StaticRole::Global(Language::Mini) && self.is_defined(it))
            .filter_map(|(_, it)| Some(self.program.name(it.name?)))
            .collect();
        let mut ids = self.functions();
        ids.retain(|&id| {
            self.program.function(id).language == Language::C
                || defined.contains(self.function_name(id))
        });
        ids
    }

    /// The newest function of this name in each language.
    pub fn functions_named(self, name: &str) -> Vec<FunctionId> {
        let mut ids = self.functions();
        ids.retain(|&id| self.program.function(id).name == name);
        ids
    }

    pub fn function_name(self, id: FunctionId) -> &'a str {
        match self.program.function(id) {
            function if function.is_cell => "top level",
            function if function.name.is_empty() => "proc",
            function => &function.name,
        }
    }

    /// What lies at an address: `x`, `H2.next`, `main.a[3]`. `None` if it has no name.
    pub(crate) fn place_name(self, address: u32, size: u32) -> Option<String> {
        self.place_at(address, size).map(|place| place.name)
    }

    /// The smallest variable, field or element that holds these bytes, under its whole name.
    pub fn place_at(self, address: u32, size: u32) -> Option<Variable> {
        let mut place = self.object_at(address)?;
        let holds =
            |part: &Variable| part.address <= address && address.saturating_add(size) <= part.end();
        loop {
            let candidates = match self.structure(&place) {
                Structure::Elements { stride, .. } => {
                    let index = (address - place.address) / stride;
                    index..index + 1
                }
                _ => 0..u32::MAX,
            };
            let mut parts = self.parts(&place, candidates).into_iter().filter(holds);
            // Several hold it in a union and among bit-fields, and the bytes do not say which.
            let (Some(part), None) = (parts.next(), parts.next()) else { return Some(place) };
            place = part.named_within(&place.name);
        }
    }

    fn object_at(self, address: u32) -> Option<Variable> {
        if Segment::of(address) == Segment::Heap {
            let block = self.memory().heap_block_at(address).filter(|it| is_labelled(it))?;
            return Some(self.block_variable(block));
        }
        if let Some((id, it)) = self.static_at(address).filter(|(_, it)| it.name.is_some()) {
            return (it.role != StaticRole::Hidden).then(|| self.static_variable(id));
        }
        let is_near = |frame: &Frame| {
            let function = self.program.function(frame.function);
            let is_within = frame.fp.abs_diff(address) <= function.frame.size;
            !function.built_in && (is_within || function.frame.has_pushed_arrays)
        };
        self.machine.frames(self.program).filter(is_near).find_map(|frame| {
            let mut variables = self.variables(frame).into_iter();
            let variable = variables.find(|it| it.addresses().contains(&address))?;
            Some(Variable { name: self.qualified(frame.function, &variable.name), ..variable })
        })
    }

    fn static_at(self, address: u32) -> Option<(StaticId, &'a Static)> {
        (Segment::of(address) == Segment::Static).then_some(())?;
        let holds = |(_, it): &(StaticId, &Static)| (it.address..it.end()).contains(&address);
        // Statics are in order of address, unless some are large enough to give their room back.
        let (statics, memory) = (self.program.statics(), self.memory());
        let index = statics.partition_point(|it| it.end() <= address);
        let block = memory.static_blocks().get(index).and_then(|&id| memory.block(id));
        let likely = statics.get(index).filter(|_| block.is_some_and(|block| block.live));
        let likely = likely.map(|it| (StaticId(index as u32), it));
        likely.filter(holds).or_else(|| self.living_statics().find(holds))
    }

    pub fn static_variable(self, id: StaticId) -> Variable {
        let it = self.program.static_(id);
        let name = it.name.map_or(UNNAMED, |name| self.program.name(name));
        let name = match (it.role, it.file) {
            (_, Some(file)) => format!("{}:{name}", self.program.name(file)),
            (StaticRole::Within(function), _) => self.qualified(function, name),
            _ => name.into(),
        };
        let declaration = Some(Declaration::Static(id));
        Variable { declaration, ..Variable::new(name, it.ty, it.address, it.size) }
    }

    /// What lies in the frame itself: the value, or a pointer to it.
    pub(crate) fn slot_of_local(self, frame: Frame, id: LocalId) -> Variable {
        let function = self.program.function(frame.function);
        let local = function.local(id);
        let name = local.name.map_or(UNNAMED, |name| self.program.name(name));
        let address = frame.fp.wrapping_add_signed(function.offset_at(local, frame.pc));
        let form =
            if local.home == Home::Pushed { Form::Untyped(Scalar::Pointer) } else { Form::One };
        let declaration = Some(Declaration::Local(frame.function, id));
        Variable { form, declaration, ..Variable::new(name, local.ty, address, local.size) }
    }

    /// Whether its slot only points at its value. A parameter arrives in its slot, and moves to
    /// its heap cell as the body starts.
    pub(crate) fn is_elsewhere(self, frame: Frame, id: LocalId) -> bool {
        let function = self.program.function(frame.function);
        let local = function.local(id);
        match local.home {
            Home::Frame => false,
            Home::Captured | Home::Addressed if local.is_parameter => {
                (function.body.start..frame.pc).any(|pc| {
                    matches!(self.program.op(pc), Op::NewCell { dst, .. } if dst.0 == local.offset)
                })
            }
            _ => true,
        }
    }

    /// `H1`, `x`, `main.a`, or a literal's text in quotes.
    pub(crate) fn block_name(self, block: &Block) -> String {
        let name = || block.name(self.program).unwrap_or_else(|| UNNAMED.into());
        match block.kind {
            BlockKind::Static => self.static_variable(StaticId(block.number)).name,
            BlockKind::Local => self.qualified(self.program.origin(block.born).function, &name()),
            BlockKind::Literal => self.literal_text(block),
            _ => name(),
        }
    }

    pub(crate) fn current_statics(self) -> Vec<StaticId> {
        let functions = LazyCell::new(|| HashSet::<FunctionId>::from_iter(self.functions()));
        let mut seen = HashSet::new();
        let mut ids = Vec::new();
        for (id, it) in self.living_statics().rev() {
            let is_newest = match (it.role, it.name) {
                // The compiler ends a file's `static` when it is replaced.
                _ if it.file.is_some() => true,
                (StaticRole::Global(language), Some(name)) => seen.insert((Some(language), name)),
                (StaticRole::Within(id), Some(name)) if self.program.function(id).is_cell => {
                    seen.insert((None, name))
                }
                (StaticRole::Within(first), Some(_)) => {
                    functions.contains(&self.machine.newest_definition(self.program, first))
                }
                _ => false,
            };
            if is_newest && self.is_defined(it) && !self.names_its_function(it) {
                ids.push(id);
            }
        }
        ids.reverse();
        ids
    }

    fn living_statics(self) -> impl DoubleEndedIterator<Item = (StaticId, &'a Static)> {
        self.memory().living_statics(self.program)
    }

    fn is_defined(self, it: &Static) -> bool {
        it.ty != TypeId::DYNAMIC || self.memory().read(it.address, 8) != Value::UNDEFINED
    }

    /// Whether a pointer is to a top-level name that pictures leave out.
    pub(crate) fn points_at_undrawn_name(self, pointer: Value) -> bool {
        let block = self.memory().owner(pointer).filter(|(_, it)| it.kind == BlockKind::Static);
        let it = block.map(|(_, block)| self.program.static_(StaticId(block.number)));
        it.is_some_and(|it| !self.is_defined(it) || self.names_its_function(it))
    }

    fn names_its_function(self, it: &Static) -> bool {
        let value = self.memory().read(it.address, it.size.min(8));
        let is_plain_procedure = value.tag() == Tag::Procedure && value.block().is_none();
        let function = self.program.function_starting_at(value.bits).filter(|_| is_plain_procedure);
        function
            .zip(it.name)
            .is_some_and(|(id, name)| self.function_name(id) == self.program.name(name))
    }

    fn qualified(self, function: FunctionId, name: &str) -> String {
        if self.program.function(function).is_cell {
            return name.into();
        }
        format!("{}.{name}", self.function_name(function))
    }
}

const UNNAMED: &str = "(unnamed)";

/// Whether it is a heap block that pictures show. The bytes of strings are not.
pub(crate) fn is_labelled(block: &Block) -> bool {
    block.kind.is_on_heap() && block.kind != BlockKind::Text
}
