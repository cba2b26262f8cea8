//! The sentences of every fault and warning. `tests/programs/messages` holds each of them whole.

mod access;
mod arithmetic;
mod calls;
mod memory;
mod mini;

use stackbook_ir::{LocalId, Op, Program, Scalar, StaticId, Type};
use stackbook_source::{Diagnostic, ErrorKind, Label, Language, Span, wide_text_advice};

use super::{Cause, Fault, MemoryFault, Object};
use crate::{Block, BlockKind, Machine};

impl Machine {
    /// Call it while the machine is still at the instruction that gave the cause.
    #[cold]
    pub(crate) fn word(&self, program: &Program, cause: Cause) -> Box<Fault> {
        let wording = Wording { machine: self, program };
        let mut fault = wording.cause(cause);
        if fault.diagnostic.kind == ErrorKind::OutOfBounds {
            let advice = wording.advice_on_wide_text(fault.address);
            fault.diagnostic.help.extend(advice.map(String::from));
        }
        Box::new(fault)
    }
}

struct Wording<'a> {
    machine: &'a Machine,
    program: &'a Program,
}

impl Wording<'_> {
    fn cause(&self, cause: Cause) -> Fault {
        match cause {
            Cause::Access(fault) => self.access(fault),
            Cause::Memory(MemoryFault::Undefined(id)) => self.lacking(id),
            Cause::Memory(fault) => self.memory(fault),
            Cause::Call(fault) => self.call(fault).into(),
            Cause::Arithmetic(fault) => self.arithmetic(fault).into(),
            Cause::Mini(fault) => self.mini(fault).into(),
            Cause::Raised(mut diagnostic) => {
                if !matches!(self.op(), Op::Fail(_)) || diagnostic.labels.is_empty() {
                    diagnostic.labels.insert(0, Label { span: self.site(), text: String::new() });
                }
                diagnostic.into()
            }
        }
    }

    /// What C lacks may be in a file nearby.
    fn lacking(&self, id: StaticId) -> Fault {
        let mut fault = self.memory(MemoryFault::Undefined(id));
        if self.program.function_at(self.machine.pc()).language == Language::C {
            fault.diagnostic.lacked =
                self.program.static_(id).name.map(|it| self.program.name(it).into());
        }
        fault
    }

    fn op(&self) -> &Op {
        self.program.op(self.machine.pc())
    }

    fn site(&self) -> Span {
        self.program.origin(self.machine.site(self.program)).span
    }

    /// A diagnostic that points at the running instruction.
    fn say(&self, kind: ErrorKind, message: impl Into<String>) -> Diagnostic {
        self.say_at("", kind, message)
    }

    fn say_at(&self, label: &str, kind: ErrorKind, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(kind, message).label(self.site(), label)
    }

    /// The running expression or library function, as the subject of a sentence.
    fn subject(&self) -> String {
        match self.library_function() {
            Some(name) => format!("`{name}`"),
            None => self.program.sources.quote(self.site()).unwrap_or_else(|| "This".into()),
        }
    }

    fn library_function(&self) -> Option<&str> {
        self.machine.library_function(self.program)
    }

    /// If such text comes just before the address that is out of bounds, or may be what is copied.
    fn advice_on_wide_text(&self, address: Option<u32>) -> Option<&'static str> {
        const TWO_CHARACTERS: u32 = 6;
        let (sources, name) = (&self.program.sources, self.library_function().unwrap_or_default());
        let is_for_text =
            ["str", "printf", "scanf", "gets", "puts"].iter().any(|it| name.contains(it));
        let start = address.unwrap_or(0).saturating_sub(TWO_CHARACTERS);
        let before = String::from_utf8_lossy(self.machine.memory.bytes(start, TWO_CHARACTERS).0);
        let is_bytewise = matches!(
            self.op(),
            Op::Load { scalar: Scalar::I8 | Scalar::U8, .. }
                | Op::Store { scalar: Scalar::I8 | Scalar::U8, .. }
                | Op::Copy { size: 1, .. }
        );
        if is_for_text {
            wide_text_advice(&sources.get(self.site().source).text)
        } else if name.starts_with("mem") {
            wide_text_advice(sources.text(self.site()))
        } else {
            wide_text_advice(&before).filter(|_| is_bytewise)
        }
    }

    /// A block, or its part of `size` bytes at `address`, as a sentence names it.
    fn name(&self, block: &Block, part: Option<(u32, u32)>) -> String {
        let Some(name) = block.name(self.program) else {
            return String::from(match block.kind {
                BlockKind::Literal => "a string literal",
                _ if self.holds_extra_arguments(block) => "the arguments for `...`",
                _ => "an unnamed object",
            });
        };
        let path = part.map(|(address, size)| block.path_to(self.program, address, size));
        let path = path.unwrap_or_default();
        if block.kind.is_on_heap() && path.is_empty() { name } else { format!("`{name}{path}`") }
    }

    fn holds_extra_arguments(&self, block: &Block) -> bool {
        self.program.ty(block.ty).name == Type::EXTRA_ARGUMENTS
    }

    /// Adds where an object came from and, if it is dead, where it ended.
    fn about(&self, mut diagnostic: Diagnostic, object: impl Into<Option<Object>>) -> Fault {
        let Some(Object { id, block }) = object.into() else { return diagnostic.into() };
        let program = self.program;
        let (span, birth, death) = match block.kind {
            BlockKind::Static | BlockKind::Literal => {
                (program.static_(StaticId(block.number)).span, "defined here", "")
            }
            BlockKind::Local => (
                program.function_at(block.born).local(LocalId(block.number)).span,
                if self.holds_extra_arguments(&block) { "passed here" } else { "declared here" },
                "its life ended here",
            ),
            BlockKind::Stream => (program.origin(block.born).span, "opened here", "closed here"),
            _ => (program.origin(block.born).span, "allocated here", "freed here"),
        };
        let death =
            (!block.live && !death.is_empty()).then(|| (program.origin(block.died).span, death));
        for (span, text) in [(span, birth)].into_iter().chain(death) {
            if !program.sources.get(span.source).built_in {
                diagnostic = diagnostic.label(span, text);
            }
        }
        Fault { diagnostic, address: None, block: id }
    }
}
