//! Machine code for the host, through Cranelift.

use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::immediates::{Ieee32, Ieee64};
use cranelift_codegen::ir::{self, AbiParam, Block, BlockArg, InstBuilder, MemFlagsData, types};
use cranelift_codegen::isa::OwnedTargetIsa;
use cranelift_codegen::settings::{self, Configurable};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, ModuleError, default_libcall_names};

use crate::function::{Expression, Instruction};
use crate::{Binary, EdgeId, Function, Type, Unary, Val};

pub struct Compiler {
    isa: OwnedTargetIsa,
    context: cranelift_codegen::Context,
}

/// A function with the C calling convention. Its memory stays until the module is told to free it.
pub struct Code {
    pub module: JITModule,
    pub address: *const u8,
    /// How much of the host's stack a call takes.
    pub frame_bytes: u32,
}

impl Compiler {
    /// `None` on a processor that Cranelift does not know.
    pub fn new() -> Option<Compiler> {
        let mut flags = settings::builder();
        flags.set("opt_level", "speed").ok()?;
        flags.set("enable_verifier", &cfg!(debug_assertions).to_string()).ok()?;
        flags.set("unwind_info", "false").ok()?;
        let isa = cranelift_native::builder().ok()?.finish(settings::Flags::new(flags)).ok()?;
        Some(Compiler { isa, context: cranelift_codegen::Context::new() })
    }

    /// It fails if the system refuses executable memory, or Cranelift the function.
    pub fn compile(&mut self, function: &Function) -> Result<Code, Box<ModuleError>> {
        let mut module =
            JITModule::new(JITBuilder::with_isa(self.isa.clone(), default_libcall_names()));
        module.clear_context(&mut self.context);
        let signature = &mut self.context.func.signature;
        signature.params.extend(Function::PARAMETERS.map(|_| AbiParam::new(types::I64)));
        signature.returns.push(AbiParam::new(types::I64));
        let id = module.declare_anonymous_function(signature)?;
        translate(function, &mut self.context.func);
        module.define_function(id, &mut self.context)?;
        module.finalize_definitions()?;
        let frame = self.context.compiled_code().and_then(|code| code.buffer.frame_layout());
        let frame_bytes = frame.expect("compiled code has a frame").frame_to_fp_offset + 16;
        Ok(Code { address: module.get_finalized_function(id), module, frame_bytes })
    }
}

struct Translator<'a> {
    function: &'a Function,
    at: FuncCursor<'a>,
    /// A test is one byte wide here, until it is used as a number.
    values: Vec<Option<ir::Value>>,
    labels: Vec<Block>,
    /// For each edge to a cold label, a cold block that works out its arguments.
    detours: Vec<Option<Block>>,
    signature: ir::SigRef,
}

fn translate(function: &Function, output: &mut ir::Function) {
    let signature = output.signature.clone();
    let signature = output.import_signature(signature);
    let mut it = Translator {
        function,
        at: FuncCursor::new(output),
        values: vec![None; function.values.len()],
        labels: Vec::new(),
        detours: vec![None; function.edges.len()],
        signature,
    };
    let entry = it.block(&Function::PARAMETERS);
    it.labels = function.labels.iter().map(|target| it.block(&target.parameters)).collect();
    it.at.insert_block(entry);
    function.instructions.iter().for_each(|&instruction| it.instruction(instruction));
    for (edge, detour) in std::mem::take(&mut it.detours).into_iter().enumerate() {
        if let Some(detour) = detour {
            it.at.insert_block(detour);
            it.at.func.layout.set_cold(detour);
            let (block, arguments) = it.destination(EdgeId(edge as u32));
            it.at.ins().jump(block, &arguments);
        }
    }
}

fn type_for(ty: Type) -> ir::Type {
    match ty {
        Type::Integer => types::I64,
        Type::Single => types::F32,
        Type::Double => types::F64,
    }
}

impl Translator<'_> {
    fn block(&mut self, parameters: &[Val]) -> Block {
        let block = self.at.func.dfg.make_block();
        for parameter in parameters {
            let ty = type_for(self.function.type_of(*parameter));
            self.values[parameter.index()] = Some(self.at.func.dfg.append_block_param(block, ty));
        }
        block
    }

    fn instruction(&mut self, instruction: Instruction) {
        match instruction {
            Instruction::Define(value) => self.values[value.index()] = Some(self.define(value)),
            Instruction::Store { base, offset, size, value } => {
                let (base, mut value) = (self.get(base), self.get(value));
                if self.at.func.dfg.value_type(value).bytes() > size.into() {
                    value = self.at.ins().ireduce(integer_of(size), value);
                }
                self.at.ins().store(MemFlagsData::new().with_notrap(), value, base, offset);
            }
            Instruction::Label(label) | Instruction::Loop(label) => {
                let block = self.labels[label.0 as usize];
                self.at.insert_block(block);
                if self.function.target(label).is_cold {
                    self.at.func.layout.set_cold(block);
                }
            }
            Instruction::EndLoop => {}
            Instruction::Jump(edge) => {
                let (block, arguments) = self.way(edge);
                self.at.ins().jump(block, &arguments);
            }
            Instruction::Branch { condition, when, edge } => {
                let (condition, next) = (self.truth(condition), self.block(&[]));
                let (block, arguments) = self.way(edge);
                match when {
                    true => self.at.ins().brif(condition, block, &arguments, next, &[]),
                    false => self.at.ins().brif(condition, next, &[], block, &arguments),
                };
                self.at.insert_block(next);
            }
            Instruction::Return(value) => {
                let value = self.get(value);
                self.at.ins().return_(&[value]);
            }
        }
    }

    fn way(&mut self, id: EdgeId) -> (Block, Vec<BlockArg>) {
        let edge = self.function.edge(id);
        if edge.arguments.is_empty() || !self.function.target(edge.label).is_cold {
            return self.destination(id);
        }
        let dfg = &mut self.at.func.dfg;
        (*self.detours[id.0 as usize].get_or_insert_with(|| dfg.make_block()), Vec::new())
    }

    fn destination(&mut self, edge: EdgeId) -> (Block, Vec<BlockArg>) {
        let edge = self.function.edge(edge);
        let arguments = edge.arguments.iter().map(|&it| self.get(it).into()).collect();
        (self.labels[edge.label.0 as usize], arguments)
    }

    fn truth(&mut self, value: Val) -> ir::Value {
        match (self.function.expression(value), self.function.type_of(value)) {
            (Expression::Constant(bits), Type::Integer) => self.at.ins().iconst(types::I64, bits),
            (Expression::Constant(bits), Type::Single) => {
                self.at.ins().f32const(Ieee32::with_bits(bits as u32))
            }
            (Expression::Constant(bits), Type::Double) => {
                self.at.ins().f64const(Ieee64::with_bits(bits as u64))
            }
            _ => self.values[value.index()].expect("a value is defined before it is used"),
        }
    }

    fn get(&mut self, value: Val) -> ir::Value {
        let found = self.truth(value);
        let is_test = self.at.func.dfg.value_type(found) == types::I8;
        if is_test { self.at.ins().uextend(types::I64, found) } else { found }
    }

    fn define(&mut self, value: Val) -> ir::Value {
        let ty = self.function.type_of(value);
        match self.function.expression(value) {
            Expression::Constant(_) | Expression::Parameter => self.get(value),
            Expression::Unary(op, a) => self.unary(op, a, ty),
            Expression::Binary(op, a, b) => self.binary(op, a, b),
            Expression::Select(condition, yes, no) => {
                let (condition, yes, no) = (self.truth(condition), self.get(yes), self.get(no));
                self.at.ins().select(condition, yes, no)
            }
            Expression::Load { base, offset, size, is_signed } => {
                let (base, flags) = (self.get(base), MemFlagsData::new().with_notrap());
                let ins = self.at.ins();
                match (ty, size, is_signed) {
                    (Type::Integer, 1, true) => ins.sload8(types::I64, flags, base, offset),
                    (Type::Integer, 1, false) => ins.uload8(types::I64, flags, base, offset),
                    (Type::Integer, 2, true) => ins.sload16(types::I64, flags, base, offset),
                    (Type::Integer, 2, false) => ins.uload16(types::I64, flags, base, offset),
                    (Type::Integer, 4, true) => ins.sload32(flags, base, offset),
                    (Type::Integer, 4, false) => ins.uload32(flags, base, offset),
                    _ => ins.load(type_for(ty), flags, base, offset),
                }
            }
            Expression::Call(callee, arguments) => {
                let (callee, arguments) = (self.get(callee), arguments.map(|it| self.get(it)));
                let call = self.at.ins().call_indirect(self.signature, callee, &arguments);
                self.at.func.dfg.first_result(call)
            }
        }
    }

    fn unary(&mut self, op: Unary, a: Val, to: Type) -> ir::Value {
        let (from, a, flags) = (self.function.type_of(a), self.get(a), MemFlagsData::new());
        match (op, from, to) {
            (Unary::Extend { size, is_signed }, ..) => {
                let narrow = self.at.ins().ireduce(integer_of(size), a);
                let ins = self.at.ins();
                if is_signed {
                    ins.sextend(types::I64, narrow)
                } else {
                    ins.uextend(types::I64, narrow)
                }
            }
            (Unary::Reinterpret, Type::Single, _) => {
                let narrow = self.at.ins().bitcast(types::I32, flags, a);
                self.at.ins().uextend(types::I64, narrow)
            }
            (Unary::Reinterpret, _, Type::Single) => {
                let narrow = self.at.ins().ireduce(types::I32, a);
                self.at.ins().bitcast(types::F32, flags, narrow)
            }
            (Unary::Reinterpret, ..) => self.at.ins().bitcast(type_for(to), flags, a),
            (Unary::Convert, Type::Integer, _) => self.at.ins().fcvt_from_sint(type_for(to), a),
            (Unary::Convert, _, Type::Integer) => self.at.ins().fcvt_to_sint_sat(types::I64, a),
            (Unary::Convert, _, Type::Single) => self.at.ins().fdemote(types::F32, a),
            (Unary::Convert, _, Type::Double) => self.at.ins().fpromote(types::F64, a),
            (Unary::Negate, ..) => self.at.ins().fneg(a),
            (Unary::Magnitude, ..) => self.at.ins().fabs(a),
            (Unary::SquareRoot, ..) => self.at.ins().sqrt(a),
        }
    }

    fn binary(&mut self, op: Binary, a: Val, b: Val) -> ir::Value {
        let (is_float, a, b) =
            (self.function.type_of(a) != Type::Integer, self.get(a), self.get(b));
        let ins = self.at.ins();
        match op {
            Binary::Add if is_float => ins.fadd(a, b),
            Binary::Subtract if is_float => ins.fsub(a, b),
            Binary::Multiply if is_float => ins.fmul(a, b),
            Binary::Divide if is_float => ins.fdiv(a, b),
            Binary::Equal if is_float => ins.fcmp(FloatCC::Equal, a, b),
            Binary::NotEqual if is_float => ins.fcmp(FloatCC::NotEqual, a, b),
            Binary::Less if is_float => ins.fcmp(FloatCC::LessThan, a, b),
            Binary::LessOrEqual if is_float => ins.fcmp(FloatCC::LessThanOrEqual, a, b),
            Binary::Add => ins.iadd(a, b),
            Binary::Subtract => ins.isub(a, b),
            Binary::Multiply => ins.imul(a, b),
            Binary::Divide => ins.sdiv(a, b),
            Binary::DivideUnsigned => ins.udiv(a, b),
            Binary::Remainder => ins.srem(a, b),
            Binary::RemainderUnsigned => ins.urem(a, b),
            Binary::And => ins.band(a, b),
            Binary::Or => ins.bor(a, b),
            Binary::Xor => ins.bxor(a, b),
            Binary::ShiftLeft => ins.ishl(a, b),
            Binary::ShiftRight => ins.sshr(a, b),
            Binary::ShiftRightUnsigned => ins.ushr(a, b),
            Binary::RotateRight => ins.rotr(a, b),
            Binary::Equal => ins.icmp(IntCC::Equal, a, b),
            Binary::NotEqual => ins.icmp(IntCC::NotEqual, a, b),
            Binary::Less => ins.icmp(IntCC::SignedLessThan, a, b),
            Binary::LessOrEqual => ins.icmp(IntCC::SignedLessThanOrEqual, a, b),
            Binary::Below => ins.icmp(IntCC::UnsignedLessThan, a, b),
            Binary::BelowOrEqual => ins.icmp(IntCC::UnsignedLessThanOrEqual, a, b),
            Binary::AddOverflows => ins.sadd_overflow(a, b).1,
            Binary::SubtractOverflows => ins.ssub_overflow(a, b).1,
            Binary::MultiplyOverflows => ins.smul_overflow(a, b).1,
        }
    }
}

fn integer_of(size: u8) -> ir::Type {
    [types::I8, types::I16, types::I32, types::I64][size.ilog2() as usize]
}
