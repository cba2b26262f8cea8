//! A WebAssembly module that puts one function in the main module's table. It shares that module's
//! memory, and a function's address is its index in the table.

use std::borrow::Cow;

use wasm_encoder::{
    BlockType, CodeSection, ConstExpr, ElementSection, Elements, FunctionSection, Ieee32, Ieee64,
    ImportSection, InstructionSink, MemArg, MemArgTarget, MemoryType, Module, RefType, TableType,
    TypeSection, ValType,
};

use crate::function::{Expression, Instruction};
use crate::{Binary, EdgeId, Function, Label, Type, Unary, Val};

/// An offset cannot be negative, so a base is lowered by this much. Rust's heap starts higher.
const BIAS: i32 = 1 << 16;

pub struct Code {
    pub module: Vec<u8>,
    /// The most of the host's stack that a call takes: a baseline compiler gives each local a slot.
    pub frame_bytes: u32,
}

pub fn compile(function: &Function, index: u32) -> Code {
    let (locals, types) = assign_locals(function);
    let frame_bytes = 8 * types.len() as u32 + 128;
    let mut body = wasm_encoder::Function::new_with_locals_types(types);
    let mut translator =
        Translator { function, locals, open: Vec::new(), out: body.instructions() };
    translator.level(&mut &function.instructions[..]);
    translator.out.unreachable().end();

    let (mut types, mut imports) = (TypeSection::new(), ImportSection::new());
    types.ty().function([ValType::I64; 3], [ValType::I64]);
    let (minimum, maximum, shared) = (0, None, false);
    let memory = MemoryType { minimum, maximum, shared, memory64: false, page_size_log2: None };
    let table =
        TableType { minimum, maximum, shared, table64: false, element_type: RefType::FUNCREF };
    imports.import("main", "memory", memory).import("main", "table", table);
    let (place, functions) = (ConstExpr::i32_const(index as i32), Cow::Borrowed(&[0][..]));
    let mut module = Module::new();
    module.section(&types).section(&imports).section(FunctionSection::new().function(0));
    module.section(ElementSection::new().active(None, &place, Elements::Functions(functions)));
    module.section(CodeSection::new().function(&body));
    Code { module: module.finish(), frame_bytes }
}

/// The local of each value, and their types. A pure value that is used once, before the next
/// label, gets none: it is computed where it is used.
fn assign_locals(function: &Function) -> (Vec<Option<u32>>, Vec<ValType>) {
    let mut uses = vec![0u32; function.values.len()];
    let (mut stretches, mut stretch) = (vec![0; function.values.len()], 0);
    for &instruction in &function.instructions {
        match instruction {
            Instruction::Define(value) => stretches[value.index()] = stretch,
            Instruction::Label(_) | Instruction::Loop(_) => stretch += 1,
            _ => {}
        }
        let mut count =
            |it: Val| uses[it.index()] += if stretches[it.index()] == stretch { 1 } else { 2 };
        instruction.for_each_operand(&mut count);
        instruction
            .edge()
            .iter()
            .flat_map(|&it| &function.edge(it).arguments)
            .for_each(|&it| count(it));
        if let Instruction::Define(value) = instruction {
            function.expression(value).for_each_operand(&mut count);
            if let Expression::Binary(Binary::AddOverflows | Binary::SubtractOverflows, a, b) =
                function.expression(value)
            {
                [a, b].into_iter().for_each(count);
            }
        }
    }
    let defined = function.instructions.iter().filter_map(|&instruction| match instruction {
        Instruction::Define(value) => Some(value),
        _ => None,
    });
    let has_effect = |value| {
        matches!(function.expression(value), Expression::Load { .. } | Expression::Call(..))
    };
    let kept = defined.filter(|&value| has_effect(value) || uses[value.index()] > 1);
    let parameters = function.labels.iter().flat_map(|target| target.parameters.iter().copied());
    let (mut locals, mut types) = (vec![None; function.values.len()], Vec::new());
    for (local, value) in Function::PARAMETERS.into_iter().chain(parameters).chain(kept).enumerate()
    {
        locals[value.index()] = Some(local as u32);
        types.push([ValType::I64, ValType::F32, ValType::F64][function.type_of(value) as usize]);
    }
    (locals, types.split_off(Function::PARAMETERS.len()))
}

struct Translator<'a> {
    function: &'a Function,
    locals: Vec<Option<u32>>,
    /// The blocks and loops that are open, innermost last. An `if` has no label.
    open: Vec<Option<Label>>,
    out: InstructionSink<'a>,
}

impl Translator<'_> {
    /// Up to the end of the function, or of the loop that has just begun. Each label here ends a
    /// block that starts now.
    fn level(&mut self, rest: &mut &[Instruction]) {
        let (mut labels, mut depth) = (Vec::new(), 0);
        for &instruction in *rest {
            match instruction {
                Instruction::Label(label) | Instruction::Loop(label) if depth == 0 => {
                    labels.push(label)
                }
                Instruction::EndLoop if depth == 0 => break,
                _ => {}
            }
            depth += i32::from(matches!(instruction, Instruction::Loop(_)));
            depth -= i32::from(matches!(instruction, Instruction::EndLoop));
        }
        for label in labels.into_iter().rev() {
            self.open.push(Some(label));
            self.out.block(BlockType::Empty);
        }
        while let Some(&instruction) = rest.split_off_first() {
            match instruction {
                Instruction::Define(value) => {
                    if let Some(local) = self.locals[value.index()] {
                        self.compute(value);
                        self.out.local_set(local);
                    }
                }
                Instruction::Store { base, offset, size, value } => {
                    self.store(base, offset, size, value)
                }
                Instruction::Label(_) => self.close(),
                Instruction::Loop(_) => {
                    self.out.end().loop_(BlockType::Empty);
                    self.level(rest);
                    self.close();
                }
                Instruction::EndLoop => return,
                Instruction::Jump(edge) => self.jump(edge),
                Instruction::Branch { condition, when, edge } => {
                    self.truth(condition);
                    if !when {
                        self.out.i32_eqz();
                    }
                    self.open.push(None);
                    self.out.if_(BlockType::Empty);
                    self.jump(edge);
                    self.close();
                }
                Instruction::Return(value) => _ = self.get(value).return_(),
            }
        }
    }

    fn close(&mut self) {
        self.open.pop();
        self.out.end();
    }

    fn jump(&mut self, edge: EdgeId) {
        let edge = self.function.edge(edge);
        edge.arguments.iter().for_each(|&argument| _ = self.get(argument));
        for parameter in self.function.target(edge.label).parameters.iter().rev() {
            self.out.local_set(self.locals[parameter.index()].expect("a parameter has a local"));
        }
        let depth = self.open.iter().rev().position(|&open| open == Some(edge.label));
        self.out.br(depth.expect("a jump is inside its label's block") as u32);
    }

    fn store(&mut self, base: Val, offset: i32, size: u8, value: Val) {
        let (at, ty) = (self.address(base, offset), self.function.type_of(value));
        let out = self.get(value);
        match (ty, size) {
            (Type::Single, _) => out.f32_store(at),
            (Type::Double, _) => out.f64_store(at),
            (_, 1) => out.i64_store8(at),
            (_, 2) => out.i64_store16(at),
            (_, 4) => out.i64_store32(at),
            _ => out.i64_store(at),
        };
    }

    fn address(&mut self, base: Val, offset: i32) -> MemArg {
        let out = self.get(base).i32_wrap_i64();
        let lowered = if offset < 0 { offset.min(-BIAS) } else { 0 };
        if lowered < 0 {
            out.i32_const(lowered).i32_add();
        }
        MemArg {
            offset: (offset - lowered) as u64,
            align: 0,
            target: MemArgTarget::Memory(0),
            ordering: None,
        }
    }

    fn truth(&mut self, value: Val) {
        match self.function.expression(value) {
            Expression::Binary(op, a, b)
                if op.is_test() && self.locals[value.index()].is_none() =>
            {
                self.binary(op, a, b)
            }
            _ => _ = self.get(value).i32_wrap_i64(),
        }
    }

    fn compute(&mut self, value: Val) {
        let ty = self.function.type_of(value);
        match self.function.expression(value) {
            Expression::Constant(bits) => {
                match ty {
                    Type::Integer => self.out.i64_const(bits),
                    Type::Single => self.out.f32_const(Ieee32::new(bits as u32)),
                    Type::Double => self.out.f64_const(Ieee64::new(bits as u64)),
                };
            }
            Expression::Parameter => _ = self.get(value),
            Expression::Unary(op, a) => self.unary(op, a, ty),
            Expression::Binary(op, a, b) => {
                self.binary(op, a, b);
                if op.is_test() {
                    self.out.i64_extend_i32_u();
                }
            }
            Expression::Select(condition, yes, no) => {
                self.get(yes);
                self.get(no);
                self.truth(condition);
                self.out.select();
            }
            Expression::Load { base, offset, size, is_signed } => {
                let at = self.address(base, offset);
                match (ty, size, is_signed) {
                    (Type::Single, ..) => self.out.f32_load(at),
                    (Type::Double, ..) => self.out.f64_load(at),
                    (_, 1, true) => self.out.i64_load8_s(at),
                    (_, 1, false) => self.out.i64_load8_u(at),
                    (_, 2, true) => self.out.i64_load16_s(at),
                    (_, 2, false) => self.out.i64_load16_u(at),
                    (_, 4, true) => self.out.i64_load32_s(at),
                    (_, 4, false) => self.out.i64_load32_u(at),
                    _ => self.out.i64_load(at),
                };
            }
            Expression::Call(callee, arguments) => {
                arguments.into_iter().for_each(|argument| _ = self.get(argument));
                self.get(callee).i32_wrap_i64().call_indirect(0, 0);
            }
        }
    }

    fn unary(&mut self, op: Unary, a: Val, to: Type) {
        let from = self.function.type_of(a);
        let out = self.get(a);
        match (op, from, to) {
            (Unary::Extend { size: 1, is_signed: true }, ..) => out.i64_extend8_s(),
            (Unary::Extend { size: 2, is_signed: true }, ..) => out.i64_extend16_s(),
            (Unary::Extend { is_signed: true, .. }, ..) => out.i64_extend32_s(),
            (Unary::Extend { size, .. }, ..) => out.i64_const((1 << (8 * size)) - 1).i64_and(),
            (Unary::Reinterpret, Type::Single, _) => out.i32_reinterpret_f32().i64_extend_i32_u(),
            (Unary::Reinterpret, Type::Double, _) => out.i64_reinterpret_f64(),
            (Unary::Reinterpret, _, Type::Single) => out.i32_wrap_i64().f32_reinterpret_i32(),
            (Unary::Reinterpret, ..) => out.f64_reinterpret_i64(),
            (Unary::Convert, Type::Integer, Type::Single) => out.f32_convert_i64_s(),
            (Unary::Convert, Type::Integer, _) => out.f64_convert_i64_s(),
            (Unary::Convert, Type::Single, Type::Integer) => out.i64_trunc_sat_f32_s(),
            (Unary::Convert, Type::Double, Type::Integer) => out.i64_trunc_sat_f64_s(),
            (Unary::Convert, Type::Single, _) => out.f64_promote_f32(),
            (Unary::Convert, Type::Double, _) => out.f32_demote_f64(),
            (Unary::Negate, Type::Single, _) => out.f32_neg(),
            (Unary::Negate, ..) => out.f64_neg(),
            (Unary::Magnitude, Type::Single, _) => out.f32_abs(),
            (Unary::Magnitude, ..) => out.f64_abs(),
            (Unary::SquareRoot, Type::Single, _) => out.f32_sqrt(),
            (Unary::SquareRoot, ..) => out.f64_sqrt(),
        };
    }

    /// A test gives an `i32`.
    fn binary(&mut self, op: Binary, a: Val, b: Val) {
        use Type::*;
        let ty = self.function.type_of(a);
        self.get(a);
        if op == Binary::MultiplyOverflows {
            self.out.f64_convert_i64_s();
        }
        let out = self.get(b);
        match (op, ty) {
            (Binary::Add, Single) => out.f32_add(),
            (Binary::Add, Double) => out.f64_add(),
            (Binary::Add, Integer) => out.i64_add(),
            (Binary::Subtract, Single) => out.f32_sub(),
            (Binary::Subtract, Double) => out.f64_sub(),
            (Binary::Subtract, Integer) => out.i64_sub(),
            (Binary::Multiply, Single) => out.f32_mul(),
            (Binary::Multiply, Double) => out.f64_mul(),
            (Binary::Multiply, Integer) => out.i64_mul(),
            (Binary::Divide, Single) => out.f32_div(),
            (Binary::Divide, Double) => out.f64_div(),
            (Binary::Divide, Integer) => out.i64_div_s(),
            (Binary::Equal, Single) => out.f32_eq(),
            (Binary::Equal, Double) => out.f64_eq(),
            (Binary::Equal, Integer) => out.i64_eq(),
            (Binary::NotEqual, Single) => out.f32_ne(),
            (Binary::NotEqual, Double) => out.f64_ne(),
            (Binary::NotEqual, Integer) => out.i64_ne(),
            (Binary::Less, Single) => out.f32_lt(),
            (Binary::Less, Double) => out.f64_lt(),
            (Binary::Less, Integer) => out.i64_lt_s(),
            (Binary::LessOrEqual, Single) => out.f32_le(),
            (Binary::LessOrEqual, Double) => out.f64_le(),
            (Binary::LessOrEqual, Integer) => out.i64_le_s(),
            (Binary::DivideUnsigned, _) => out.i64_div_u(),
            (Binary::Remainder, _) => out.i64_rem_s(),
            (Binary::RemainderUnsigned, _) => out.i64_rem_u(),
            (Binary::And, _) => out.i64_and(),
            (Binary::Or, _) => out.i64_or(),
            (Binary::Xor, _) => out.i64_xor(),
            (Binary::ShiftLeft, _) => out.i64_shl(),
            (Binary::ShiftRight, _) => out.i64_shr_s(),
            (Binary::ShiftRightUnsigned, _) => out.i64_shr_u(),
            (Binary::RotateRight, _) => out.i64_rotr(),
            (Binary::Below, _) => out.i64_lt_u(),
            (Binary::BelowOrEqual, _) => out.i64_le_u(),
            // Adding a negative number gives less, and only that does, unless it overflows.
            (Binary::AddOverflows, _) => {
                out.i64_add();
                self.get(a).i64_lt_s();
                self.get(b).i64_const(0).i64_lt_s().i32_ne()
            }
            (Binary::SubtractOverflows, _) => {
                out.i64_sub();
                self.get(a).i64_gt_s();
                self.get(b).i64_const(0).i64_lt_s().i32_ne()
            }
            (Binary::MultiplyOverflows, _) => {
                out.f64_convert_i64_s().f64_mul().f64_abs().f64_const(9.22e18.into()).f64_ge()
            }
        };
    }
}

impl<'a> Translator<'a> {
    /// Pushes a value.
    fn get(&mut self, value: Val) -> &mut InstructionSink<'a> {
        match self.locals[value.index()] {
            Some(local) => _ = self.out.local_get(local),
            None => self.compute(value),
        }
        &mut self.out
    }
}
