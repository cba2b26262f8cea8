//! Values that were never set, names that were never defined, and misuse of the heap.

use stackbook_ir::{Collector, Initial, Op, StaticId, StaticRole, Value};
use stackbook_source::ErrorKind::*;
use stackbook_source::{Diagnostic, counted, nearest_name};

use super::Wording;
use crate::faults::{MemoryFault, Object};
use crate::{BlockKind, Fault};

impl Wording<'_> {
    pub(super) fn memory(&self, fault: MemoryFault) -> Fault {
        match fault {
            MemoryFault::Unset { object, address, size } => self.unset(object, address, size),
            MemoryFault::Undefined(id) => self.undefined(id).into(),
            MemoryFault::Unterminated(cause) => {
                let fault = self.cause(*cause);
                let help = "A string must end with the character `'\\0'`, and this one does not.";
                Fault { diagnostic: fault.diagnostic.help(help), ..fault }
            }
            MemoryFault::DoubleFree(object) => {
                let message = format!("{} is freed a second time.", self.name(&object.block, None));
                self.about(self.say_at("freed again here", DoubleFree, message), object)
            }
            MemoryFault::InvalidFree(object) => {
                let name = self.name(&object.block, None);
                let message = match object.block.kind {
                    BlockKind::Local => {
                        format!("{name} lives in a frame, not on the heap, so it cannot be freed.")
                    }
                    BlockKind::Static | BlockKind::Literal => format!(
                        "This points at {name}, which is static data, not on the heap, so it cannot be freed."
                    ),
                    BlockKind::Stream => {
                        format!("{name} is a stream, which only `fclose` gives back.")
                    }
                    BlockKind::Kept => format!(
                        "{name} belongs to the library, which frees it when the program ends."
                    ),
                    BlockKind::Pages => {
                        format!("{name} came from `sbrk` or `mmap`, so `free` cannot take it.")
                    }
                    _ if self.subject() == "`munmap`" => {
                        format!("{name} came from `malloc`, so `munmap` cannot take it.")
                    }
                    _ => format!(
                        "This points at a part of {name}, and only a whole block can be freed."
                    ),
                };
                self.about(self.say_at("freed here", InvalidFree, message), object)
            }
            MemoryFault::NothingToFree { address } => {
                let message = format!("There is no heap block at address {address:#x} to free.");
                self.say(InvalidFree, message).into()
            }
            MemoryFault::HeapFull { size } => {
                let message = format!("The heap has no room for {} more.", counted(size, "byte"));
                let used = self.machine.memory.heap_bytes();
                let limit = u64::from(self.machine.settings.heap_limit);
                let help = if size.saturating_add(used.into()) > limit {
                    format!("{used} of its {} are in use.", counted(limit, "byte"))
                } else {
                    let blocks = counted(self.machine.memory.heap_blocks().into(), "block");
                    format!(
                        "It holds {blocks}. With what it takes to check them, that is all the memory that this kernel may use."
                    )
                };
                let fault = self.say(OutOfMemory, message).help(help);
                match self.machine.settings.rules.collector {
                    Collector::Counting => {
                        fault.help("Under `collector=counting`, a cycle is never freed.").into()
                    }
                    _ => fault.into(),
                }
            }
        }
    }

    fn unset(&self, object: Option<Object>, address: u32, size: u32) -> Fault {
        let program = self.program;
        let name = object.map_or("This memory".into(), |Object { block, .. }| {
            if block.kind == BlockKind::Cell
                && let Op::NewCell { name: Some(variable), .. } = *program.op(block.born)
            {
                return format!("`{}`", program.name(variable));
            }
            // An address does not tell apart members that share their bytes, but the source does.
            let is_shared = match self.op() {
                Op::Load { place, .. } => {
                    place.bits.is_some() || block.lies_in_union(program, address)
                }
                _ => false,
            };
            let written = is_shared.then(|| program.sources.quote(self.site())).flatten();
            written.unwrap_or_else(|| self.name(&block, Some((address, size))))
        });
        let message = match *self.op() {
            Op::Native { .. } => {
                let reader = self.subject();
                format!("{reader} reads {name}, which has not been given a value.")
            }
            _ => format!("{name} is read before it has been given a value."),
        };
        let mut diagnostic = self.say_at("read here", Uninitialized, message);
        if let Some(Object { block, .. }) = object.filter(|it| it.block.kind == BlockKind::Static)
            && let variable = program.static_(StaticId(block.number))
            && let (Initial::Unset, Some(advice)) = (&variable.initial, &variable.advice)
        {
            diagnostic = diagnostic.help(&**advice);
        }
        let is_bit_field = matches!(self.op(), Op::Load { place, .. } if place.bits.is_some());
        if !is_bit_field && let set @ 1.. = self.machine.memory.set_bits(address, size).count_ones()
        {
            let (has, set) = match set % 8 {
                0 => (counted(size.into(), "byte"), set / 8),
                _ => (counted(8 * u64::from(size), "bit"), set),
            };
            diagnostic = diagnostic
                .help(format!("It has {has}, and a value was given to only {set} of them."));
        }
        let fault = self.about(diagnostic, object);
        Fault { address: Some(address), ..fault }
    }

    fn undefined(&self, id: StaticId) -> Diagnostic {
        let (program, memory, pc) = (self.program, &self.machine.memory, self.machine.pc());
        let missing = program.static_(id);
        let name = missing.name.map_or("This", |name| program.name(name));
        let diagnostic = self.say(NameError, format!("`{name}` is not defined."));
        let locals = program.function_at(pc).locals.iter();
        if let Some(ended) =
            locals.clone().rfind(|it| it.name == missing.name && it.scope.end <= pc)
        {
            return diagnostic.label(ended.span, "the scope of this one has ended");
        }
        if let Some(advice) = &missing.advice {
            return diagnostic.help(&**advice);
        }
        let defined = (program.statics().iter().take(memory.static_blocks.len()))
            .filter(|it| matches!(it.role, StaticRole::Global(_)) && it.role == missing.role)
            .filter(|it| memory.read(it.address, 8) != Value::UNDEFINED)
            .filter_map(|it| it.name);
        let visible = locals.filter(|local| local.is_visible_at(pc)).filter_map(|local| local.name);
        match nearest_name(name, defined.chain(visible).map(|name| program.name(name))) {
            Some(nearest) => diagnostic.help(format!("Did you mean `{nearest}`?")),
            None => diagnostic,
        }
    }
}
