//! Chooses fast instructions for a function. Whatever has no fast form becomes [`Code::General`].

use std::ops::Range;

use super::codes::Code;
use super::instruction::{Instruction, Resume, Slot, Translation};
use super::raw::CLEARED_BY_CALL;
use crate::stack::SLACK;
use stackbook_ir::{
    Call, Callee, Comparison, Flow, Function, Growth, Label, Layout, Op, Operand, PLAIN, Program,
    Reg, Scalar, Tag, TypeId, Value,
};

/// An operation on this many bytes counts no ticks of its own, so the fast loop may do it.
pub(super) const LARGEST_FREE: u32 = 255;
const SCRATCH_SLOTS: u32 = 4;

pub(super) struct Translator<'a> {
    pub program: &'a Program,
    pub function: &'a Function,
    pub pc: u32,
    instructions: Vec<Instruction>,
    resume_at: Vec<Resume>,
    overcount: i32,
    /// The instructions that jump, and the `pc` that each jumps to.
    jumps: Vec<(usize, u32)>,
    scratch_used: u32,
}

/// `marked` says which instructions to count.
pub(super) fn translate(program: &Program, function: &Function, marked: &[bool]) -> Translation {
    let (code, body) = (&function.code, &function.body);
    let marks = |range: Range<u32>| {
        range.filter(|&pc| marked.get(pc as usize) == Some(&true)).count() as i32
    };
    let mut it = Translator {
        program,
        function,
        pc: code.start,
        instructions: Vec::new(),
        resume_at: Vec::new(),
        overcount: 0,
        jumps: Vec::new(),
        scratch_used: 0,
    };
    let is_callable = it.has_fast_calls() && !function.is_cell;
    if is_callable {
        // A fast call does the prologue up to its last step.
        it.pc = body.start - 1;
        it.overcount = -marks(code.start..it.pc);
        it.count(marks(code.start..body.start));
        it.prologue();
    }
    let mut starts = vec![None; code.len()];
    let mut results = vec![it.scratch_slot(0); code.len()];
    for pc in body.clone() {
        let (op, at) = (program.op(pc), (pc - code.start) as usize);
        (it.pc, it.overcount, it.scratch_used, starts[at]) =
            (pc, 0, 0, Some(it.instructions.len()));
        let epilogue = if matches!(op, Op::Return { .. }) { marks(body.end..code.end) } else { 0 };
        it.count(marks(pc..pc + 1) + epilogue);
        let (start, jumps) = (it.instructions.len(), it.jumps.len());
        if it.op(op).is_none() {
            it.instructions.truncate(start);
            it.resume_at.truncate(start);
            it.jumps.truncate(jumps);
            it.emit(Instruction { z: pc, ..Instruction::new(fallback(op.flow(program))) });
        }
        if let Op::Call(call) = op
            && let Some(dst) = call.dst
        {
            results[at + 1] = Slot(dst.0);
        }
    }
    it.emit(Instruction::new(Code::General));

    let mut instructions = it.instructions;
    for (from, pc) in it.jumps {
        let to = starts[(pc - function.code.start) as usize].unwrap_or(from);
        instructions[from].jump = to as i32 - from as i32;
    }

    let frame = &function.frame;
    let (near, far) =
        (frame.origin.unsigned_abs() + SLACK, frame.extent + SLACK - frame.origin.unsigned_abs());
    let (below, above) =
        if program.layout.growth == Growth::Down { (far, near) } else { (near, far) };
    let signature = is_callable.then_some(function.signature.0);
    Translation {
        instructions,
        resume_at: it.resume_at,
        first_pc: function.code.start,
        starts,
        results,
        below,
        above,
        signature,
    }
}

/// How the general path runs an instruction that has no fast form.
fn fallback(flow: Flow) -> Code {
    match flow {
        Flow::Straight => Code::Straight,
        Flow::MovesFrame | Flow::Calls | Flow::Branches | Flow::Jumps | Flow::Leaves => {
            Code::General
        }
    }
}

impl Translator<'_> {
    fn op(&mut self, op: &Op) -> Option<()> {
        match *op {
            Op::Move { scalar, dst, src } => self.shift(Slot(dst.0), src, self.size(scalar)),
            Op::Jump { target } => self.jump(Instruction::new(Code::Jump), target),
            Op::Test { value, when, target } => {
                let a = self.slot(value)?;
                self.jump(Instruction { a, flag: when, ..Instruction::new(Code::Test) }, target)
            }
            Op::Branch { op, scalar, a, b, when, target } => {
                let branch = self.branch(op, scalar, a, b, when)?;
                self.jump(branch, target)
            }
            Op::Switch { scalar, value, ref cases, default } => {
                self.switch(scalar, value, cases, default)
            }
            Op::Unary { op, scalar, dst, a } => self.unary(op, scalar, Slot(dst.0), a),
            Op::Binary { op, scalar, dst, a, b } => self.binary(op, scalar, Slot(dst.0), a, b),
            Op::Compare { op, scalar, dst, a, b } => self.compare(op, scalar, Slot(dst.0), a, b),
            Op::Convert { from, to, dst, src, is_boolean } => {
                self.convert(from, to, Slot(dst.0), src, is_boolean)
            }
            Op::Call(ref call) => self.call(call),
            Op::Return { value } => self.leave(value),
            Op::Native { ref arguments, dst, .. } => self.native(arguments, dst),
            Op::Function { scalar, dst, function } => {
                let function = Some(self.program.function(function))
                    .filter(|function| function.is_defined())?;
                let address = Value::plain(Program::address_of(function.code.start).into());
                let value = if scalar == Scalar::Dynamic {
                    address.with_tag(Tag::Procedure)
                } else {
                    address
                };
                self.shift(Slot(dst.0), value.into(), self.size(scalar))
            }
            Op::NewRecord { dst, ty, ref values } => {
                self.new_object(Slot(dst.0), Code::NewRecord, ty, values, 0)
            }
            Op::NewArray { dst, ref values } => {
                self.new_object(Slot(dst.0), Code::NewArray, TypeId::DYNAMIC, values, 0)
            }
            Op::NewCell { dst, value, .. } => {
                self.new_object(Slot(dst.0), Code::NewCell, TypeId::DYNAMIC, &[value], 0)
            }
            Op::NewClosure { dst, function, ref captures } => {
                let address = Program::address_of(self.program.function(function).code.start);
                self.new_object(Slot(dst.0), Code::NewClosure, TypeId::DYNAMIC, captures, address)
            }
            _ => self.memory_op(op),
        }
    }

    fn count(&mut self, marks: i32) {
        if marks > 0 {
            self.emit(Instruction { x: marks as u32, ..Instruction::new(Code::Count) });
            self.overcount += marks;
        }
    }

    /// Calls and returns are fused with the prologue and epilogue in the default layout only.
    fn has_fast_calls(&self) -> bool {
        self.program.layout == Layout::DEFAULT
    }

    /// What is left of [`Op::Reserve`] after a fast call.
    fn prologue(&mut self) -> Option<()> {
        let frame = &self.function.frame;
        let spills = || frame.spills.iter().map(|&id| self.function.local(id));
        if frame.cleared.iter().any(|&(_, size)| size > LARGEST_FREE)
            || spills().any(|it| !matches!(it.size, 1 | 2 | 4 | 8))
        {
            return self.emit(Instruction { z: self.pc, ..Instruction::new(Code::Straight) });
        }
        for parameter in spills().collect::<Vec<_>>() {
            self.shift(Slot(parameter.offset), Reg(parameter.arrival).into(), parameter.size);
        }
        for &(offset, x) in frame.cleared.iter().filter(|it| it.0 < -(CLEARED_BY_CALL as i32)) {
            self.emit(Instruction { x, y: offset as u32, ..Instruction::new(Code::ForgetFrame) });
        }
        for &slot in &frame.overwritten {
            self.emit(Instruction { a: Slot(slot), ..Instruction::new(Code::NoteArgument) });
        }
        for (&slot, x) in frame.captures.iter().zip((0..).step_by(8)) {
            self.emit(Instruction { dst: Slot(slot), x, ..Instruction::new(Code::Capture) });
        }
        Some(())
    }

    fn call(&mut self, call: &Call) -> Option<()> {
        (self.has_fast_calls() && !self.function.frame.has_pushed_arrays).then_some(())?;
        let callee = match call.callee {
            Callee::Direct(id) => {
                let function =
                    Some(self.program.function(id)).filter(|function| function.is_defined())?;
                Instruction {
                    k: Program::address_of(function.code.start).into(),
                    ..Instruction::new(Code::CallK)
                }
            }
            Callee::Static(id) => Instruction {
                z: self.program.static_(id).address,
                ..Instruction::new(Code::CallStatic)
            },
            Callee::Dynamic(reg) => {
                Instruction { dst: Slot(reg.0), ..Instruction::new(Code::CallDynamic) }
            }
            Callee::Pointer(reg) => {
                Instruction { dst: Slot(reg.0), ..Instruction::new(Code::CallPointer) }
            }
        };
        let header = self.program.layout.header(self.program.signature(call.signature));
        let (a, b) = (Slot(call.origin + header.saved_fp?), Slot(call.origin - header.size as i32));
        self.emit(Instruction {
            a,
            b,
            flag: call.by_reference,
            x: call.signature.0,
            y: Program::address_of(self.pc + 1),
            ..callee
        })
    }

    /// A table where the cases are dense, and otherwise a test for each.
    fn switch(
        &mut self,
        scalar: Scalar,
        value: Operand,
        cases: &[(i64, Label)],
        default: Label,
    ) -> Option<()> {
        let (lowest, highest) = (cases.first()?.0, cases.last()?.0);
        if lowest >= 0 && highest - lowest < 4 * cases.len() as i64 && self.size(scalar) >= 4 {
            let code = if self.size(scalar) == 4 { Code::Switch4 } else { Code::Switch8 };
            let (a, jump) = (self.slot(value)?, (highest - lowest + 2) as i32);
            self.emit(Instruction { a, jump, k: lowest as u64, ..Instruction::new(code) });
            for case in lowest..=highest {
                let found = cases.binary_search_by_key(&case, |&(case, _)| case);
                self.jump(Instruction::new(Code::Jump), found.map_or(default, |at| cases[at].1));
            }
        } else {
            for &(case, target) in Some(cases).filter(|cases| cases.len() <= 32)? {
                let branch =
                    self.branch(Comparison::Equal, scalar, value, Value::i64(case).into(), true)?;
                self.jump(branch, target);
            }
        }
        self.jump(Instruction::new(Code::Jump), default)
    }

    fn native(
        &mut self,
        arguments: &[(Scalar, Operand)],
        dst: Option<(Scalar, Reg)>,
    ) -> Option<()> {
        let (mut slots, mut x) = ([Slot(0); 3], 0);
        for (index, &(scalar, operand)) in arguments.iter().enumerate() {
            *slots.get_mut(index).filter(|_| self.size(scalar) >= 4)? = self.slot(operand)?;
            x |= u32::from(self.size(scalar) == 8) << index;
        }
        let (tag, dst) =
            dst.map_or((0, Slot(0)), |(scalar, dst)| (self.size(scalar) as u8, Slot(dst.0)));
        let [a, b, c] = slots;
        matches!(tag, 0 | 4 | 8).then_some(())?;
        self.emit(Instruction {
            dst,
            a,
            b,
            c,
            tag,
            x,
            z: self.pc,
            ..Instruction::new(Code::Native)
        })
    }

    fn leave(&mut self, value: Option<Operand>) -> Option<()> {
        (self.has_fast_calls() && !self.function.is_cell).then_some(())?;
        let instruction = match self.program.signature(self.function.signature).result {
            None => Instruction::new(Code::Return0),
            Some(scalar) => {
                let code = by_size(
                    self.size(scalar),
                    [Code::Return1, Code::Return2, Code::Return4, Code::Return8],
                )?;
                Instruction { a: self.slot(value?)?, ..Instruction::new(code) }
            }
        };
        if self.function.frame.has_blocks {
            self.emit(Instruction {
                flag: true,
                z: self.function.body.end,
                ..Instruction::new(Code::EndBlocks)
            });
        }
        self.emit(instruction)
    }

    /// Blocks take a multiple of 16 bytes, so values can be written two at a time.
    fn new_object(
        &mut self,
        dst: Slot,
        code: Code,
        ty: TypeId,
        values: &[Operand],
        address: u32,
    ) -> Option<()> {
        let size = u32::try_from(8 * values.len())
            .ok()
            .filter(|size| (1..=LARGEST_FREE).contains(size))?;
        let object = if values.len() > 2 { self.scratch()? } else { dst };
        let reserved = self.scratch_used;
        for (pair, offset) in values.chunks(2).zip((0..).step_by(16)) {
            self.scratch_used = reserved;
            let a = self.slot(pair[0])?;
            let b = pair.get(1).map_or(Some(a), |&second| self.slot(second))?;
            let instruction = match offset {
                0 => Instruction {
                    x: size,
                    y: ty.0,
                    z: self.pc,
                    k: address.into(),
                    ..Instruction::new(code)
                },
                _ => Instruction { x: offset, ..Instruction::new(Code::Initialize) },
            };
            self.emit(Instruction { dst: object, a, b, ..instruction });
        }
        if object == dst {
            Some(())
        } else {
            self.emit(Instruction { dst, a: object, ..Instruction::new(Code::Move8) })
        }
    }

    pub fn shift(&mut self, dst: Slot, src: Operand, size: u32) -> Option<()> {
        let instruction = match src {
            Operand::Reg(reg) => Instruction {
                a: Slot(reg.0),
                ..Instruction::new(by_size(
                    size,
                    [Code::Move1, Code::Move2, Code::Move4, Code::Move8],
                )?)
            },
            Operand::Const(value) => with_constant(
                by_size(
                    size,
                    [Code::Constant1, Code::Constant2, Code::Constant4, Code::Constant8],
                )?,
                value,
            )?,
        };
        self.emit(Instruction { dst, ..instruction })
    }

    /// The operand's slot, after putting a constant in a scratch slot.
    pub fn slot(&mut self, operand: Operand) -> Option<Slot> {
        if let Operand::Reg(reg) = operand {
            return Some(Slot(reg.0));
        }
        let scratch = self.scratch()?;
        self.shift(scratch, operand, 8)?;
        Some(scratch)
    }

    /// A slot past the frame's extent, good until the end of the original instruction.
    pub fn scratch(&mut self) -> Option<Slot> {
        self.scratch_used += 1;
        (self.scratch_used <= SCRATCH_SLOTS).then(|| self.scratch_slot(self.scratch_used - 1))
    }

    fn scratch_slot(&self, number: u32) -> Slot {
        let (layout, frame) = (self.program.layout, &self.function.frame);
        let distance = frame.extent + 8 * (number + u32::from(layout.growth == Growth::Down));
        Slot(frame.origin + layout.onwards(distance))
    }

    pub fn size(&self, scalar: Scalar) -> u32 {
        scalar.size(self.program.layout.pointer_size)
    }

    pub fn emit(&mut self, instruction: Instruction) -> Option<()> {
        self.instructions.push(instruction);
        self.resume_at.push(Resume { pc: self.pc, overcount: self.overcount });
        Some(())
    }

    /// Gives up unless `index` is below `count`: by taking "it is not" as an index of at most 0.
    pub fn require_below(&mut self, index: Operand, count: Reg, scalar: Scalar) -> Option<()> {
        let is_outside = self.scratch()?;
        self.compare(Comparison::GreaterOrEqual, scalar, is_outside, index, count.into())?;
        self.scratch_used -= 1;
        let (dst, a, b) = (is_outside, is_outside, is_outside);
        self.emit(Instruction { dst, a, b, tag: 4, ..Instruction::new(Code::Flatten) })
    }

    pub fn make_last_wary(&mut self) -> Option<()> {
        self.instructions.last_mut().map(|last| last.is_wary = true)
    }

    fn jump(&mut self, instruction: Instruction, target: Label) -> Option<()> {
        self.jumps.push((self.instructions.len(), target.0));
        self.emit(instruction)
    }
}

/// The code for 1, 2, 4 or 8 bytes.
pub(super) fn by_size(size: u32, codes: [Code; 4]) -> Option<Code> {
    size.is_power_of_two().then(|| codes.get(size.trailing_zeros() as usize).copied())?
}

/// `None` for a constant that has provenance or is not initialised.
pub(super) fn with_constant(code: Code, value: Value) -> Option<Instruction> {
    (value.state << 8 == PLAIN << 8).then(|| Instruction {
        k: value.bits,
        tag: (value.state >> 56) as u8,
        ..Instruction::new(code)
    })
}
