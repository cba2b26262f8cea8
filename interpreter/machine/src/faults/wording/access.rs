//! Reads and writes that a pointer or an index has no right to.

use stackbook_ir::{Measure, Op, Shape, TypeId};
use stackbook_source::ErrorKind::*;
use stackbook_source::{Diagnostic, counted};

use super::Wording;
use crate::faults::{BadAccess, Object, Refusal};
use crate::memory::Access;
use crate::{Block, BlockKind, Fault};

impl Wording<'_> {
    pub(super) fn access(&self, BadAccess { access, address, refusal }: BadAccess) -> Fault {
        let (verb, touches, label) = match access {
            Access::Read => ("reads", "reads", "read here"),
            Access::Write => ("writes", "writes to", "written here"),
        };
        let subject = self.subject();
        let say = |kind, message: String| self.say_at(label, kind, message);
        // An access that starts inside its object goes wrong where it leaves it.
        let address = match &refusal {
            Refusal::Outside { bounds, .. } => address.map(|it| {
                if (bounds.start..bounds.end()).contains(&it) { bounds.end() } else { it }
            }),
            _ => address,
        };
        let fault = match refusal {
            Refusal::Null => {
                let message = format!("{subject} {touches} memory through a null pointer.");
                let help =
                    "A null pointer points at nothing. Check for it before you follow the pointer.";
                say(NullPointer, message).help(help).into()
            }
            Refusal::NoObject { address } => {
                let message =
                    format!("{subject} {touches} address {address:#x}, where there is no object.");
                say(OutOfBounds, message).into()
            }
            Refusal::Dead(object)
                if object.block.kind == BlockKind::Local
                    && object.block.name(self.program).is_none() =>
            {
                let message =
                    format!("{subject} {touches} an unnamed object whose life has ended.");
                let help = "A compound literal ends with its block, and a returned struct with its statement. Keep the value in a variable.";
                self.about(say(DanglingPointer, message).help(help), object)
            }
            Refusal::Dead(object) if object.block.kind == BlockKind::Local => {
                let name = self.name(&object.block, None);
                let message = match self.returned_from(&object.block) {
                    Some(function) => format!(
                        "{subject} {touches} {name}, a variable of `{function}`, which has returned."
                    ),
                    None => {
                        format!("{subject} {touches} {name}, a variable whose scope has ended.")
                    }
                };
                let help = "A variable in a frame ends with its scope. What must last longer belongs on the heap.";
                self.about(say(DanglingPointer, message).help(help), object)
            }
            Refusal::Dead(object) if object.block.kind == BlockKind::Static => {
                let name = self.name(&object.block, None);
                let message = format!(
                    "{subject} {touches} an old {name}, which a newer definition has replaced."
                );
                let help = "Run again the code that took its address.";
                self.about(say(DanglingPointer, message).help(help), object)
            }
            Refusal::Dead(object) if object.block.kind == BlockKind::Stream => {
                let name = self.name(&object.block, None);
                let message = format!("{subject} uses {name}, a stream that has been closed.");
                let help = "`fclose` frees the `FILE`, so no pointer to it may be used again.";
                self.about(self.say_at("used here", UseAfterFree, message).help(help), object)
            }
            Refusal::Dead(object) => {
                let name = self.name(&object.block, None);
                let message = format!("{subject} {touches} {name}, which has been freed.");
                let help = "Freeing a block does not change the pointers to it, but none of them may be used again.";
                self.about(say(UseAfterFree, message).help(help), object)
            }
            Refusal::Literal(object) => {
                let name = self.name(&object.block, None);
                let message = format!("{subject} {touches} {name}, which cannot be changed.");
                let help =
                    "For text that you can change, copy it into an array: `char text[] = \"…\";`.";
                self.about(say(ReadOnly, message).help(help), object)
            }
            Refusal::Constant(object) => {
                let name = self.name(&object.block, None);
                let message = format!("{subject} {touches} {name}, which is a constant.");
                let help = match object.block.ty {
                    TypeId::DYNAMIC => "Define it with `var` or `let` if it needs to change.",
                    _ => {
                        "A cast does not make it writable. Declare it without `const` if it needs to change."
                    }
                };
                self.about(say(ReadOnly, message).help(help), object)
            }
            Refusal::Misaligned { object, address, align } => {
                let (name, offset) = (
                    self.name(&object.block, None),
                    address.wrapping_sub(object.block.start) as i32,
                );
                let message = format!(
                    "{subject} {touches} offset {offset} of {name}, but this type needs an address that is a multiple of {align}."
                );
                let help = "Some processors stop at a misaligned access. Use `memcpy`, or round the offset up.";
                self.about(say(OutOfBounds, message).help(help), object)
            }
            Refusal::Outside { object, bounds, address, size } => {
                let member =
                    (bounds.kind == BlockKind::View).then_some((bounds.start, bounds.size));
                let name = match bounds.stated_row_length() {
                    Some(length) if length == bounds.size => {
                        let row = (bounds.start - object.block.start) / length;
                        format!("row {row} of {}", self.name(&object.block, None))
                    }
                    _ => self.name(&object.block, member),
                };
                let offset = address.wrapping_sub(bounds.start.into()) as i64;
                let message = match offset {
                    ..0 => format!("{subject} {verb} before the start of {name}."),
                    0.. => format!("{subject} {verb} past the end of {name}."),
                };
                let help = self.extent(&bounds, offset, size);
                self.about_small(say(OutOfBounds, message).help(help), object)
            }
            Refusal::Index { object, index, count } => {
                let elements = counted(count.into(), "element");
                let message = format!("Index {index} is outside this array of {elements}.");
                self.about_small(
                    with_valid_indices(say(OutOfBounds, message), count.into()),
                    object,
                )
            }
        };
        Fault { address, ..fault }
    }

    /// In elements, if the program's own access is to one, and otherwise in bytes.
    fn extent(&self, bounds: &Block, offset: i64, size: u64) -> String {
        let element = match self.program.ty(bounds.ty).shape {
            _ if self.library_function().is_some() => None,
            _ if bounds.kind == BlockKind::Malloc => Some(bounds.ty),
            Shape::Array { element, .. } => Some(element),
            _ => None,
        };
        let has = u64::from(bounds.size);
        if element.is_some_and(|it| size > 0 && size == self.program.ty(it).size.into())
            && [has, offset.unsigned_abs()].iter().all(|it| it.is_multiple_of(size))
        {
            let (has, index) = (counted(has / size, "element"), offset / size as i64);
            return format!("It has {has}, and this is index {index}.");
        }
        let (has, size) = (counted(has, "byte"), counted(size, "byte"));
        format!("It has {has}, and this is {size} at offset {offset}.")
    }

    /// As [`Wording::about`], for an object that may have been given too little room.
    fn about_small(&self, diagnostic: Diagnostic, object: Object) -> Fault {
        let (program, block) = (self.program, object.block);
        let mut fault = self.about(diagnostic, object);
        if block.kind != BlockKind::Malloc
            || matches!(program.ty(block.ty).shape, Shape::Pointer(_))
        {
            return fault;
        }
        if let Some((size, _)) = program.measures_in(block.born).find(|it| it.1 == Measure::Pointer)
        {
            let size = program.sources.quote(size).unwrap_or_else(|| "`sizeof`".into());
            let bytes = program.layout.pointer_size;
            fault.diagnostic.help.push(format!(
                "{size} measured the pointer, which has {bytes} bytes, and not what it points at. For that, write `sizeof *pointer`."
            ));
        }
        fault
    }

    /// The function whose return ended a variable, if that is what did.
    fn returned_from(&self, variable: &Block) -> Option<&str> {
        matches!(self.program.op(variable.died), Op::Release)
            .then(|| self.program.function_at(variable.born).name.as_str())
    }
}

pub(super) fn with_valid_indices(diagnostic: Diagnostic, count: u64) -> Diagnostic {
    match count {
        0 => diagnostic,
        1 => diagnostic.help("Its only index is 0."),
        _ => diagnostic.help(format!("Its indices run from 0 to {}.", count - 1)),
    }
}
