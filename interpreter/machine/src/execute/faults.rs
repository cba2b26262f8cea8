//! How execution stops, and the words that reports share.

use std::sync::Arc;

use stackbook_ir::{BlockId, LocalId, Op, Program, StaticId};
use stackbook_source::{Diagnostic, ErrorKind, Label, Span};

use crate::{Block, BlockKind, Machine};

#[derive(Clone, Debug)]
pub struct Fault {
    pub diagnostic: Diagnostic,
    /// The byte and the block that the program was after, for the picture to point out.
    pub address: Option<u32>,
    pub block: Option<BlockId>,
    /// What the label at the faulting instruction says.
    here: &'static str,
}

/// Why an instruction did not complete. It is one word wide, so that success stays cheap.
#[derive(Debug)]
pub struct Stop(pub(crate) Box<Interruption>);

#[derive(Debug)]
pub(crate) enum Interruption {
    Fault(Fault),
    Finished,
    Exit(i32),
    NeedsInput,
    NeedsClock,
}

impl From<Interruption> for Stop {
    #[cold]
    fn from(interruption: Interruption) -> Stop {
        Stop(Box::new(interruption))
    }
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Stop {
        Interruption::Fault(fault).into()
    }
}

impl From<Diagnostic> for Stop {
    fn from(diagnostic: Diagnostic) -> Stop {
        Fault::from(diagnostic).into()
    }
}

impl From<Diagnostic> for Fault {
    fn from(diagnostic: Diagnostic) -> Fault {
        Fault { diagnostic, address: None, block: None, here: "" }
    }
}

impl Fault {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Fault {
        Diagnostic::new(kind, message).into()
    }

    pub(crate) fn here(self, here: &'static str) -> Fault {
        Fault { here, ..self }
    }

    pub(crate) fn help(self, text: impl Into<String>) -> Fault {
        Fault { diagnostic: self.diagnostic.help(text), ..self }
    }

    pub(crate) fn label(self, span: Span, text: impl Into<String>) -> Fault {
        Fault { diagnostic: self.diagnostic.label(span, text), ..self }
    }

    /// Adds where a block came from and, if it is dead, where it ended.
    pub(crate) fn about(mut self, program: &Program, id: BlockId, block: &Block) -> Fault {
        self.block = Some(id);
        let (span, birth, death) = match block.kind {
            BlockKind::Static | BlockKind::Literal => {
                (program.static_(StaticId(block.number)).span, "defined here", "")
            }
            BlockKind::Local => (
                program.function_at(block.born).local(LocalId(block.number)).span,
                "declared here",
                "its life ended here",
            ),
            _ => (program.origin(block.born).span, "allocated here", "freed here"),
        };
        let death = (!block.live).then(|| (program.origin(block.died).span, death));
        for (span, text) in [(span, birth)].into_iter().chain(death) {
            if !program.sources.get(span.source).built_in {
                self = self.label(span, text);
            }
        }
        self
    }
}

impl Machine {
    /// Puts the running instruction first among a fault's labels.
    pub(crate) fn locate(&self, program: &Program, mut fault: Fault) -> Box<Fault> {
        let span = self.site_span(program);
        let labels = &mut fault.diagnostic.labels;
        let is_placed = matches!(program.op(self.registers.pc), Op::Fail(_)) && !labels.is_empty();
        if !is_placed {
            labels.insert(0, Label { span, text: fault.here.into() });
        }
        Box::new(fault)
    }

    pub(crate) fn warn(&mut self, program: &Program, warning: impl Into<Fault>) {
        if !self.has_warned() {
            Arc::make_mut(&mut self.warned).insert(self.registers.pc);
            self.warnings.push(self.locate(program, warning.into()).diagnostic);
        }
    }

    pub(crate) fn has_warned(&self) -> bool {
        self.has_warned_at(self.registers.pc)
    }

    pub(crate) fn has_warned_at(&self, pc: u32) -> bool {
        self.warned.contains(&pc)
    }

    /// A memory fault: it stops a checked program, and only warns an unchecked one.
    pub(crate) fn complain(&mut self, program: &Program, fault: Fault) -> Result<(), Stop> {
        if !self.settings.unchecked {
            return Err(fault.into());
        }
        self.warn(program, fault);
        Ok(())
    }

    /// The running expression or library function, as the subject of a sentence.
    pub(crate) fn subject(&self, program: &Program) -> String {
        let function = program.function_at(self.registers.pc);
        match program.op(self.registers.pc) {
            _ if function.built_in => format!("`{}`", function.name),
            Op::Native { native, .. } => format!("`{}`", program.native(*native).name),
            _ => program.sources.quote(self.site_span(program)).unwrap_or_else(|| "This".into()),
        }
    }
}
