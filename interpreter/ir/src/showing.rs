//! What code tells pictures: when a variable has its first value, and what `show` was given.
//!
//! Each argument of `show` is passed as three values: two constants that describe it, and then itself.

use stackbook_source::{SourceId, Span};

use crate::{Builder, LocalId, Mention, Program, TypeId, Value};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shown {
    /// The expression, whose text names it.
    pub span: Span,
    pub ty: TypeId,
    pub passing: Passing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Passing {
    Value,
    /// An array or struct, of which the address is passed.
    Place,
    /// A variable, which is found by its name and so need not have a value yet.
    Name,
    /// A string literal that is the last argument.
    Caption,
}

impl Builder {
    /// Hides a variable, whose first value has just been computed, until the instruction that wrote
    /// it. Before that its slot held what the last turn of a loop left there.
    pub fn reveal_once_written(&mut self, program: &Program, id: LocalId) {
        let declared = &mut self.locals[id.0 as usize].declared;
        let writer = self.lines[*declared as usize..].iter_mut().position(|line| {
            let mut writes = false;
            line.op.mentions_mut(program, |mention| {
                writes |= matches!(mention, Mention::Writes(reg, _) if *reg == id.reg());
            });
            writes
        });
        *declared += writer.map_or(0, |index| index as u32 + 1);
    }
}

impl Shown {
    /// The constants that go before the argument.
    pub fn description(self) -> [Value; 2] {
        let Shown { span, ty, passing } = self;
        let pair = |high: u32, low: u32| Value::plain(u64::from(high) << 32 | u64::from(low));
        [pair(span.start, span.end), pair(span.source.0 << 2 | passing as u32, ty.0)]
    }

    /// The arguments of a call, from all the values that it was passed.
    pub fn arguments(values: &[Value]) -> impl Iterator<Item = (Shown, Value)> {
        values.as_chunks().0.iter().map(|&[range, kind, value]| {
            let (source, passing) =
                (SourceId((kind.bits >> 34) as u32), (kind.bits >> 32) as usize % 4);
            let span = Span { source, start: (range.bits >> 32) as u32, end: range.bits as u32 };
            let passing =
                [Passing::Value, Passing::Place, Passing::Name, Passing::Caption][passing];
            (Shown { span, ty: TypeId(kind.bits as u32), passing }, value)
        })
    }
}
