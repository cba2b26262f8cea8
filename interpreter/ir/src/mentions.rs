//! What each instruction reads, writes and jumps to. Every pass that needs to know asks here.
//!
//! The one match below names every field of every instruction, with no `..` and no wildcard arm,
//! so a new instruction or operand does not compile until it has said what it does.

use crate::{
    Argument, Base, Call, Callee, Count, Index, Label, Op, Operand, Place, Program, Reg, Scalar,
};

/// One thing that an instruction mentions. Its reads come before the register that it writes.
pub enum Mention<'a> {
    Reads(&'a mut Reg),
    /// A call writes its result when the callee leaves.
    Writes(&'a mut Reg, Scalar),
    Touches(Base, Touch),
    JumpsTo(&'a mut Label),
}

/// What an instruction does to a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Touch {
    Reads,
    /// Faults unless it is set.
    Requires,
    Writes,
    /// Writes bytes that may be unset.
    CopiesInto,
    Unsets,
    /// Gives it a block, so that pointers can reach it.
    Addresses,
}

/// Where control goes after an instruction that does not fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// To the next instruction, in the same frame.
    Straight,
    /// To the next instruction, having moved FP or SP.
    MovesFrame,
    /// To the next instruction, by way of another function.
    Calls,
    /// To a label, or else to the next instruction.
    Branches,
    /// To one of its labels.
    Jumps,
    /// Out of the function's body.
    Leaves,
}

impl Flow {
    pub fn reaches_next(self) -> bool {
        match self {
            Flow::Straight | Flow::MovesFrame | Flow::Calls | Flow::Branches => true,
            Flow::Jumps | Flow::Leaves => false,
        }
    }
}

impl Op {
    /// Visits everything that the instruction mentions, so that a pass can read or renumber it.
    #[rustfmt::skip]
    pub fn mentions_mut(&mut self, program: &Program, visit: impl FnMut(Mention)) -> Flow {
        use Scalar::{Dynamic, Pointer};
        let it = &mut Visitor { visit, flow: Flow::Straight };
        match self {
            Op::Move { scalar, dst, src } => it.reads(src).writes(dst, *scalar),
            Op::Require { scalar: _, local } => it.touches(Base::Local(*local), Touch::Requires),
            Op::Load { scalar, dst, place, raw: _ } => it.place(place, Touch::Reads).writes(dst, *scalar),
            Op::Store { scalar: _, place, src } => it.reads(src).place(place, Touch::Writes),
            Op::Copy { size: _, to, from } => it.place(from, Touch::Reads).place(to, Touch::CopiesInto),
            Op::Zero { size: _, place } => it.place(place, Touch::Writes),
            Op::Forget { size: _, place } => it.place(place, Touch::Unsets),
            Op::Protect { place, on: _ } => it.place(place, Touch::Addresses),

            Op::AddressOf { scalar, dst, place } => it.place(place, Touch::Addresses).writes(dst, *scalar),
            Op::Offset { dst, pointer, index, scalar: _, stride: _ } => it.register(pointer).reads(index).writes(dst, Pointer),
            Op::Narrow { dst, pointer, ty: _, is_lent: _ } | Op::Adopt { dst, pointer, ty: _ } => it.register(pointer).writes(dst, Pointer),
            Op::Rows { dst, pointer, length } => it.register(pointer).reads(length).writes(dst, Pointer),
            Op::PushArray { local, size } => {
                let local = Base::Local(*local);
                it.reads(size).touches(local, Touch::Addresses).touches(local, Touch::Writes).then(Flow::MovesFrame)
            }

            Op::Unary { op: _, scalar, dst, a } => it.reads(a).writes(dst, *scalar),
            Op::Binary { op: _, scalar, dst, a, b } => it.reads(a).reads(b).writes(dst, *scalar),
            Op::Compare { op: _, scalar, dst, a, b } => it.reads(a).reads(b).writes(dst, scalar.of_comparison()),
            Op::Convert { from: _, to, dst, src, is_boolean: _ } => it.reads(src).writes(dst, *to),

            Op::Jump { target } => it.jumps_to([target]).then(Flow::Jumps),
            Op::Branch { op: _, scalar: _, a, b, when: _, target } => it.reads(a).reads(b).jumps_to([target]).then(Flow::Branches),
            Op::Test { value, when: _, target } => it.reads(value).jumps_to([target]).then(Flow::Branches),
            Op::Switch { scalar: _, value, cases, default } => {
                let targets = cases.iter_mut().map(|(_, target)| target).chain([default]);
                it.reads(value).jumps_to(targets).then(Flow::Jumps)
            }
            Op::Call(call) => it.call(program, call).then(Flow::Calls),
            Op::Native { native: _, arguments, dst } => {
                it.reads_all(arguments.iter_mut().map(|(_, value)| value));
                dst.iter_mut().fold(it, |it, (scalar, dst)| it.writes(dst, *scalar))
            }
            Op::Return { value } => it.reads_all(value).then(Flow::Leaves),
            Op::Fail(_) => it.then(Flow::Leaves),

            Op::Function { scalar, dst, function: _ } => it.writes(dst, *scalar),
            Op::Text { dst, literal: _, ascii: _ } => it.writes(dst, Dynamic),
            Op::NewRecord { dst, ty: _, values } => it.reads_all(values).writes(dst, Dynamic),
            Op::NewArray { dst, values } => it.reads_all(values).writes(dst, Dynamic),
            Op::NewCell { dst, value, name: _ } => it.reads(value).writes(dst, Dynamic),
            Op::NewClosure { dst, function: _, captures } => it.reads_all(captures).writes(dst, Dynamic),

            Op::EndScope => it,
            Op::SaveFp | Op::SetFp | Op::Reserve | Op::Release | Op::RestoreFp => it.then(Flow::MovesFrame),
            Op::Leave => it.then(Flow::Leaves),
        }
        .flow
    }

    /// [`Op::mentions_mut`], for code that is not being changed.
    pub fn mentions(&self, program: &Program, visit: impl FnMut(Mention)) -> Flow {
        self.clone().mentions_mut(program, visit)
    }

    pub fn flow(&self, program: &Program) -> Flow {
        self.mentions(program, |_| {})
    }

    /// The register that the instruction writes.
    pub fn destination(&self, program: &Program) -> Option<(Reg, Scalar)> {
        let mut destination = None;
        self.mentions(program, |mention| {
            if let Mention::Writes(reg, scalar) = mention {
                destination = Some((*reg, scalar));
            }
        });
        destination
    }

    pub fn targets(&self, program: &Program) -> Vec<Label> {
        let mut targets = Vec::new();
        self.mentions(program, |mention| {
            if let Mention::JumpsTo(target) = mention {
                targets.push(*target);
            }
        });
        targets
    }
}

struct Visitor<F> {
    visit: F,
    flow: Flow,
}

impl<F: FnMut(Mention)> Visitor<F> {
    fn register(&mut self, reg: &mut Reg) -> &mut Self {
        (self.visit)(Mention::Reads(reg));
        self
    }

    fn reads(&mut self, operand: &mut Operand) -> &mut Self {
        match operand {
            Operand::Reg(reg) => self.register(reg),
            Operand::Const(_) => self,
        }
    }

    fn reads_all<'a>(&mut self, operands: impl IntoIterator<Item = &'a mut Operand>) -> &mut Self {
        operands.into_iter().fold(self, Self::reads)
    }

    fn writes(&mut self, reg: &mut Reg, scalar: Scalar) -> &mut Self {
        (self.visit)(Mention::Writes(reg, scalar));
        self
    }

    fn touches(&mut self, base: Base, touch: Touch) -> &mut Self {
        (self.visit)(Mention::Touches(base, touch));
        self
    }

    fn place(&mut self, place: &mut Place, touch: Touch) -> &mut Self {
        let Place { base, indices, offset: _, is_packed: _, bits: _, mask } = place;
        if let Some(mask) = mask {
            self.reads(&mut mask.bits.1).reads_all(mask.shift.as_mut().map(|it| &mut it.1));
        }
        for Index { value, scalar: _, stride: _, count } in indices {
            self.reads(value);
            if let Some(Count::Variable(count)) = count {
                self.register(count);
            }
        }
        match base {
            Base::Local(_) | Base::Static(_) | Base::Guarded(_) => self,
            Base::Pointer(reg) | Base::Referent(reg) | Base::Field(reg, _) => self.register(reg),
            Base::Element(reg, index) => self.register(reg).reads(index),
            Base::Argument(reg) => self.writes(reg, Scalar::U8),
        }
        .touches(*base, touch)
    }

    fn call(&mut self, program: &Program, call: &mut Call) -> &mut Self {
        let Call { callee, signature, arguments, by_reference: _, tail: _, dst, origin: _ } = call;
        for argument in arguments {
            match argument {
                Argument::Scalar(value) => self.reads(value),
                Argument::Bytes(place) => self.place(place, Touch::Reads),
            };
        }
        match callee {
            Callee::Direct(_) => {}
            Callee::Static(id) => _ = self.touches(Base::Static(*id), Touch::Reads),
            Callee::Dynamic(reg) | Callee::Pointer(reg) => _ = self.register(reg),
        }
        match (dst, program.signature(*signature).result) {
            (Some(dst), Some(scalar)) => self.writes(dst, scalar),
            _ => self,
        }
    }

    fn jumps_to<'a>(&mut self, targets: impl IntoIterator<Item = &'a mut Label>) -> &mut Self {
        targets.into_iter().for_each(|target| (self.visit)(Mention::JumpsTo(target)));
        self
    }

    fn then(&mut self, flow: Flow) -> &mut Self {
        self.flow = flow;
        self
    }
}
