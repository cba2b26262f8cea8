//! How execution stops, and the words that reports share.

use std::sync::Arc;

use stackbook_source::{Diagnostic, ErrorKind, Label, Span};

use crate::{Block, BlockId, BlockKind, LocalId, Machine, Op, Program, StaticId};

/// The longest piece of source that a sentence quotes.
const LONGEST_QUOTE: usize = 48;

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
            Op::Native { native, .. } => format!("`{}`", native.name),
            _ => program.quote(self.site_span(program)).unwrap_or_else(|| "This".into()),
        }
    }
}

impl Program {
    /// A span's text in backticks, if it is short enough for a sentence.
    pub fn quote(&self, span: Span) -> Option<String> {
        let text = self.sources.text(span).trim().trim_end_matches(';');
        let fits = (1..=LONGEST_QUOTE).contains(&text.len()) && !text.contains(['\n', '`']);
        fits.then(|| format!("`{text}`"))
    }

    /// What pictures call a block: `H1`, or a variable's name. `None` if it has neither.
    pub fn block_name(&self, block: &Block) -> Option<String> {
        let name = match block.kind {
            BlockKind::Static | BlockKind::Literal => self.static_(StaticId(block.number)).name,
            BlockKind::Local => self.function_at(block.born).local(LocalId(block.number)).name,
            BlockKind::Unused | BlockKind::View | BlockKind::Text => None,
            _ => return Some(format!("H{}", block.number)),
        };
        name.map(|name| self.name(name).to_owned())
    }

    /// A block, and its part of `size` bytes at `address`, as a sentence names them.
    pub(crate) fn describe(&self, block: &Block, part: Option<(u32, u32)>) -> String {
        let Some(name) = self.block_name(block) else {
            return if block.kind == BlockKind::Literal {
                "a string literal"
            } else {
                "an unnamed object"
            }
            .into();
        };
        let path = part
            .map(|(address, size)| self.path_in_block(block, address, size))
            .unwrap_or_default();
        if block.kind.is_on_heap() && path.is_empty() { name } else { format!("`{name}{path}`") }
    }

    /// The steps, such as `[1].next`, from a block to its part of `size` bytes at `address`.
    pub fn path_in_block(&self, block: &Block, address: u32, size: u32) -> String {
        let (offset, stride) = (address.wrapping_sub(block.start), self.ty(block.ty).size);
        let repeats = block.kind == BlockKind::Array
            || (block.kind.is_on_heap() && stride > 0 && block.size >= 2 * stride);
        if repeats && stride > 0 {
            return format!(
                "[{}]{}",
                offset / stride,
                self.path_within(block.ty, offset % stride, size)
            );
        }
        // A record with one field is as large as that field, and is still not the same thing.
        let size = if block.kind == BlockKind::Record { 1 } else { size };
        self.path_within(block.ty, offset, size)
    }
}

/// `1 byte`, `2 bytes`.
pub(crate) fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
