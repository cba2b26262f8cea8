//! The instructions of a function's body, spelled as three-address code.

use std::collections::HashMap;

use stackbook_inspect::Inspector;
use stackbook_ir::{
    Base, Call, Callee, Function, Label, LocalId, Op, Operand, Place, Program, Reg, Scalar, Shape,
    StaticId, StaticRole, TypeId, Unary,
};

use super::{displaced, listed};

pub(super) struct Spelling<'a> {
    look: Inspector<'a>,
    function: &'a Function,
    /// By offset from FP.
    registers: HashMap<i32, String>,
    /// What each variable that is a typed pointer points at.
    pointees: HashMap<i32, TypeId>,
    /// The temporaries that each instruction is the last to read. For a call, those are its arguments.
    consumed: HashMap<u32, Vec<Reg>>,
}

impl<'a> Spelling<'a> {
    pub fn new(look: Inspector<'a>, function: &'a Function) -> Spelling<'a> {
        let mut registers = HashMap::new();
        let mut unnamed = Vec::new();
        let mut pointees = HashMap::new();
        for local in &function.locals {
            if let Shape::Pointer(pointee) = look.program.ty(local.ty).shape {
                pointees.insert(local.offset, pointee);
            }
            match local.name.map(|name| look.program.name(name)) {
                Some(name) => _ = registers.insert(local.offset, name.to_owned()),
                None => unnamed.push((local.declared, local.offset)),
            }
        }
        let mut consumed: HashMap<u32, Vec<Reg>> = HashMap::new();
        for temporary in &function.frame.temporaries {
            unnamed.push((temporary.written, temporary.offset));
            consumed.entry(temporary.last_read).or_default().push(Reg(temporary.offset));
        }
        unnamed.sort_unstable();
        let named = registers.len();
        for (_, offset) in unnamed {
            let number = registers.len() - named + 1;
            registers.entry(offset).or_insert_with(|| format!("t{number}"));
        }
        Spelling { look, function, registers, pointees, consumed }
    }

    pub fn instruction(&self, pc: u32) -> String {
        let program = self.look.program;
        let op = program.op(pc);
        let text = self.computation(op).unwrap_or_else(|| self.effect(pc, op));
        let only_notes = matches!(op, Op::Adopt { dst, pointer, .. } if dst == pointer);
        match op.destination(program).filter(|_| !only_notes) {
            Some((reg, _)) => format!("{} = {text}", self.register(reg)),
            None => text,
        }
    }

    /// The right side of an instruction that only gives a value.
    fn computation(&self, op: &Op) -> Option<String> {
        let program = self.look.program;
        let dynamic = |operand: &Operand| self.operand(*operand, Scalar::Dynamic);
        let infix = |a: &Operand, symbol: &str, b: &Operand, scalar: &Scalar| {
            format!("{} {symbol} {}", self.operand(*a, *scalar), self.operand(*b, *scalar))
        };
        Some(match op {
            Op::Move { scalar, src, .. } => self.operand(*src, *scalar),
            Op::Load { place, scalar, .. } => {
                self.place(place, scalar.size(program.layout.pointer_size))
            }
            Op::AddressOf { place, .. } => format!("&{}", self.place(place, u32::MAX)),
            Op::Offset { pointer, index, scalar, stride, .. } => {
                format!(
                    "{} + {} * {stride}",
                    self.register(*pointer),
                    self.operand(*index, *scalar)
                )
            }
            Op::Narrow { pointer, ty, .. } => {
                let size = program.ty(*ty).size;
                format!("{} bounded to {size} bytes", self.register(*pointer))
            }
            Op::Rows { pointer, length: Operand::Const(_), .. } => {
                format!("{} as one long row", self.register(*pointer))
            }
            Op::Rows { pointer, length, .. } => {
                format!(
                    "{} in rows of {} bytes",
                    self.register(*pointer),
                    self.operand(*length, Scalar::U32)
                )
            }
            Op::Adopt { dst, pointer, ty } if dst != pointer => {
                format!("{} as a pointer to {}", self.register(*pointer), program.ty(*ty).name)
            }
            Op::Unary { op, scalar, a, .. } => {
                let prefix = match op {
                    Unary::Negate => "-",
                    Unary::Complement => "~",
                    Unary::Not => "not ",
                    Unary::IsZero => "iszero ",
                    Unary::Length => "len ",
                };
                format!("{prefix}{}", self.operand(*a, *scalar))
            }
            Op::Binary { op, scalar, a, b, .. } => infix(a, op.symbol(), b, scalar),
            Op::Compare { op, scalar, a, b, .. } => infix(a, op.symbol(), b, scalar),
            Op::Convert { from, to, src, .. } => {
                format!("{} as {}", self.operand(*src, *from), format!("{to:?}").to_lowercase())
            }
            Op::Function { function, .. } => format!("&{}", self.look.function_name(*function)),
            Op::Text { literal, .. } => self.static_name(*literal),
            Op::NewRecord { ty, values, .. } => {
                let names = program.ty(*ty).fields().iter().filter_map(|field| field.name);
                let fields = names
                    .zip(values)
                    .map(|(name, value)| format!("{} := {}", program.name(name), dynamic(value)));
                format!("new {{{}}}", separated(fields))
            }
            Op::NewArray { values, .. } => {
                format!("new [{}]", separated(values.iter().map(dynamic)))
            }
            Op::NewCell { value, .. } => format!("new cell({})", dynamic(value)),
            Op::NewClosure { function, captures, .. } => {
                let name = self.look.function_name(*function);
                format!("new closure {name}({})", separated(captures.iter().map(dynamic)))
            }
            _ => return None,
        })
    }

    fn effect(&self, pc: u32, op: &Op) -> String {
        let program = self.look.program;
        let condition = |text: String, when: bool, target: Label| {
            format!("{} {text} goto {}", if when { "if" } else { "unless" }, address(target))
        };
        match op {
            Op::Require { local, .. } => format!("check that {} is set", self.local(*local)),
            Op::Store { scalar, place, src } => {
                format!(
                    "{} = {}",
                    self.place(place, scalar.size(program.layout.pointer_size)),
                    self.operand(*src, *scalar)
                )
            }
            Op::Copy { size, to, from } => {
                format!(
                    "copy {size} bytes from {} to {}",
                    self.place(from, *size),
                    self.place(to, *size)
                )
            }
            Op::Zero { size, place } => {
                format!("zero {size} bytes of {}", self.place(place, *size))
            }
            Op::Forget { place, size } => format!("mark {} as unset", self.place(place, *size)),
            Op::Protect { place, on } => {
                let mark = if *on { "constant" } else { "writable" };
                format!("mark {} as {mark}", self.place(place, 8))
            }
            Op::Adopt { pointer, ty, .. } => {
                format!("note that {} points at {}", self.register(*pointer), program.ty(*ty).name)
            }
            Op::PushArray { local, size } => format!(
                "push {} bytes for {}",
                self.operand(*size, Scalar::U64),
                self.local(*local)
            ),
            Op::Jump { target } => format!("goto {}", address(*target)),
            Op::Branch { op, scalar, a, b, when, target } => {
                let (a, b) = (self.operand(*a, *scalar), self.operand(*b, *scalar));
                condition(format!("{a} {} {b}", op.symbol()), *when, *target)
            }
            Op::Test { value, when, target } => {
                condition(self.operand(*value, Scalar::Dynamic), *when, *target)
            }
            Op::Switch { scalar, value, cases, default } => {
                let jumps =
                    cases.iter().map(|&(case, target)| format!("{case}: {}", address(target)));
                let (value, jumps) = (self.operand(*value, *scalar), listed(jumps, cases.len()));
                format!("switch {value} goto {jumps}, else {}", address(*default))
            }
            Op::Call(call) => self.call(pc, call),
            Op::Native { native, arguments, .. } => {
                let arguments =
                    arguments.iter().map(|&(scalar, value)| self.operand(value, scalar));
                format!("{}({})", self.look.program.native(*native).name, separated(arguments))
            }
            Op::Return { value } => {
                match value.zip(program.signature(self.function.signature).result) {
                    Some((value, scalar)) => format!("return {}", self.operand(value, scalar)),
                    None => "return".into(),
                }
            }
            Op::Fail(diagnostic) => format!("fail with {}", diagnostic.kind.name()),
            _ => "end of scope".into(),
        }
    }

    fn call(&self, pc: u32, call: &Call) -> String {
        let callee = match call.callee {
            Callee::Direct(id) => self.look.function_name(id).into(),
            Callee::Static(id) => self.static_name(id),
            Callee::Dynamic(reg) | Callee::Pointer(reg) => self.register(reg),
        };
        let count = self.look.program.signature(call.signature).parameters.len();
        let arguments = self.consumed.get(&pc).into_iter().flatten().take(count);
        let kind = if call.tail.is_some() { "tail call" } else { "call" };
        format!("{kind} {callee}({})", separated(arguments.map(|&reg| self.register(reg))))
    }

    /// The `size` bytes at a place: as the source would name them where types tell how, and
    /// otherwise as a sum of byte addresses.
    fn place(&self, place: &Place, size: u32) -> String {
        let program = self.look.program;
        let (name, ty) = match place.base {
            Base::Local(id) => (self.local(id), self.function.local(id).ty),
            Base::Static(id) | Base::Guarded(id) => (self.static_name(id), program.static_(id).ty),
            Base::Argument(reg) => (self.register(reg), TypeId::UNKNOWN),
            Base::Pointer(reg) => {
                (self.register(reg), self.pointees.get(&reg.0).copied().unwrap_or_default())
            }
            Base::Referent(reg) => return format!("*{}", self.register(reg)),
            Base::Field(reg, name) => {
                return format!("{}.{}", self.register(reg), program.name(name));
            }
            Base::Element(reg, index) => {
                return format!("{}[{}]", self.register(reg), self.operand(index, Scalar::Dynamic));
            }
        };
        let is_indirect = matches!(place.base, Base::Pointer(_));
        match self.path(place, ty, size, is_indirect) {
            Some(path) if is_indirect && path.is_empty() => format!("*{name}"),
            Some(path) if is_indirect && path.starts_with('.') => format!("{name}->{}", &path[1..]),
            Some(path) => name + &path,
            None => {
                let mut sum = if is_indirect { name } else { format!("&{name}") };
                for index in &place.indices {
                    sum += &format!(
                        " + {} * {}",
                        self.operand(index.value, index.scalar),
                        index.stride
                    );
                }
                format!("[{}]", displaced(&sum, place.offset))
            }
        }
    }

    /// The steps, such as `[i].x`, from an object of type `ty` to a place within it.
    fn path(&self, place: &Place, mut ty: TypeId, size: u32, is_indirect: bool) -> Option<String> {
        let program = self.look.program;
        let mut path = String::new();
        for index in &place.indices {
            let steps_over_objects = is_indirect && path.is_empty();
            ty = match program.ty(ty).shape {
                _ if steps_over_objects => ty,
                Shape::Array { element, .. } => element,
                _ => return None,
            };
            if program.ty(ty).size != index.stride {
                return None;
            }
            path += &format!("[{}]", self.operand(index.value, index.scalar));
        }
        let offset = u32::try_from(place.offset).ok()?;
        if offset == 0 && size >= program.ty(ty).size {
            return Some(path);
        }
        let rest = (offset < program.ty(ty).size).then(|| program.path_within(ty, offset, size))?;
        // `p[1]` would step over a whole array, where this is an element of `*p`.
        let is_misleading = is_indirect && path.is_empty() && rest.starts_with('[');
        (!is_misleading && (offset == 0 || !rest.is_empty())).then(|| path + &rest)
    }

    fn operand(&self, operand: Operand, scalar: Scalar) -> String {
        match operand {
            Operand::Reg(reg) => self.register(reg),
            Operand::Const(value) => self.look.untyped_text(value, scalar),
        }
    }

    fn register(&self, reg: Reg) -> String {
        let name = self.registers.get(&reg.0).cloned();
        name.unwrap_or_else(|| format!("[{}]", displaced("FP", reg.0)))
    }

    fn local(&self, id: LocalId) -> String {
        self.register(Reg(self.function.local(id).offset))
    }

    fn static_name(&self, id: StaticId) -> String {
        let (program, memory) = (self.look.program, &self.look.machine.memory);
        let it = program.static_(id);
        let block = memory.static_blocks().get(id.0 as usize).and_then(|&id| memory.block(id));
        match (it.name, block) {
            (Some(name), _) => program.name(name).into(),
            (None, Some(block)) if it.role == StaticRole::Literal => {
                self.look.block_variable(block).name
            }
            _ => format!("[{}]", self.look.address_text(it.address)),
        }
    }
}

fn address(label: Label) -> String {
    format!("{:#010x}", Program::address_of(label.0))
}

/// With commas between, and cut short if there are very many.
fn separated(items: impl Iterator<Item = String>) -> String {
    let mut items = items.fuse();
    let mut shown: Vec<_> = items.by_ref().take(12).collect();
    shown.extend(items.next().map(|_| "…".into()));
    shown.join(", ")
}
