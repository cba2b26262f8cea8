//! The instructions of a function's body, spelled as three-address code.

use std::collections::HashMap;

use stackbook_inspect::Inspector;
use stackbook_machine::{
    Base, Call, Callee, Function, Label, LocalId, Op, Operand, Place, Program, Reg, Scalar,
    StaticId, StaticRole, TypeId, Unary,
};

use super::{displaced, listed};

pub(super) struct Spelling<'a> {
    look: Inspector<'a>,
    function: &'a Function,
    /// By offset from FP.
    registers: HashMap<i32, String>,
    /// The temporaries that each instruction is the last to read. For a call, those are its arguments.
    consumed: HashMap<u32, Vec<Reg>>,
}

impl<'a> Spelling<'a> {
    pub fn new(look: Inspector<'a>, function: &'a Function) -> Spelling<'a> {
        let mut registers = HashMap::new();
        let mut unnamed = Vec::new();
        for local in &function.locals {
            match local.name.map(|name| look.program.name(name)) {
                Some(name) => _ = registers.insert(local.offset, name.to_owned()),
                None => unnamed.push((local.declared, local.offset)),
            }
        }
        let mut consumed: HashMap<u32, Vec<Reg>> = HashMap::new();
        for temporary in &function.frame.temporaries {
            unnamed.push((temporary.written, temporary.offset));
            if temporary.written < temporary.last_read {
                consumed.entry(temporary.last_read).or_default().push(Reg(temporary.offset));
            }
        }
        unnamed.sort_unstable();
        let named = registers.len();
        for (_, offset) in unnamed {
            let number = registers.len() - named + 1;
            registers.entry(offset).or_insert_with(|| format!("t{number}"));
        }
        Spelling { look, function, registers, consumed }
    }

    pub fn instruction(&self, pc: u32) -> String {
        let program = self.look.program;
        let op = program.op(pc);
        let text = self.computation(op).unwrap_or_else(|| self.effect(pc, op));
        match op.destination(program) {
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
            Op::Load { place, .. } => self.place(place),
            Op::AddressOf { place, .. } => format!("&{}", self.place(place)),
            Op::Offset { pointer, index, scalar, stride, .. } => {
                format!(
                    "{} + {} * {stride}",
                    self.register(*pointer),
                    self.operand(*index, *scalar)
                )
            }
            Op::Narrow { pointer, size, .. } => {
                format!("{} bounded to {size} bytes", self.register(*pointer))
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
                format!("{} = {}", self.place(place), self.operand(*src, *scalar))
            }
            Op::Copy { size, to, from } => {
                format!("copy {size} bytes from {} to {}", self.place(from), self.place(to))
            }
            Op::Zero { size, place } => format!("zero {size} bytes of {}", self.place(place)),
            Op::Forget { place, .. } => format!("mark {} as unset", self.place(place)),
            Op::Adopt { pointer, ty } => {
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
                format!("{}({})", native.name, separated(arguments))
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
        format!("call {callee}({})", separated(arguments.map(|&reg| self.register(reg))))
    }

    fn place(&self, place: &Place) -> String {
        let program = self.look.program;
        let (mut text, ty) = match place.base {
            Base::Local(id) => (self.local(id), self.function.local(id).ty),
            Base::Static(id) => (self.static_name(id), program.static_(id).ty),
            Base::Argument(reg) => (self.register(reg), TypeId::UNKNOWN),
            Base::Referent(reg) => return format!("*{}", self.register(reg)),
            Base::Field(reg, name) => {
                return format!("{}.{}", self.register(reg), program.name(name));
            }
            Base::Element(reg, index) => {
                return format!("{}[{}]", self.register(reg), self.operand(index, Scalar::Dynamic));
            }
            Base::Pointer(reg) => (self.register(reg), TypeId::UNKNOWN),
        };
        let is_indirect = matches!(place.base, Base::Pointer(_));
        if place.indices.is_empty() && place.offset == 0 {
            return if is_indirect { format!("*{text}") } else { text };
        }
        if let (Ok(offset), []) = (u32::try_from(place.offset), &place.indices[..])
            && offset < program.ty(ty).size
        {
            return text + &program.path_within(ty, offset, 1);
        }
        for index in &place.indices {
            text += &format!(" + {} * {}", self.operand(index.value, index.scalar), index.stride);
        }
        format!("*({}{})", if is_indirect { "" } else { "&" }, displaced(&text, place.offset))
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
