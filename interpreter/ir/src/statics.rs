//! Static data: what lies there, where each object goes, and the room that is given back.

use std::ops::Range;
use std::sync::Arc;

use stackbook_source::{Diagnostic, ErrorKind, Language, Span};

use crate::{Base, FunctionId, Name, Program, TypeId};

pub const STATIC_START: u32 = 0x1000_0000;
/// The most static data that a program may have.
pub const STATIC_LIMIT: u32 = 256 << 20;
/// The room of a static this large is used again once it has ended. Smaller ones keep theirs, so
/// that addresses rise in the order of declaration.
const LARGE: u32 = 1 << 20;
/// Large statics take whole pages, so that the room of neighbours joins up.
const PAGE: u32 = 4096;
/// Left below a large static for the small ones to come, which would otherwise fence it in.
const HEADROOM: u32 = 256 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StaticId(pub u32);

#[derive(Clone, Debug)]
pub struct Static {
    pub name: Option<Name>,
    pub ty: TypeId,
    pub size: u32,
    pub span: Span,
    pub role: StaticRole,
    /// The source file that keeps it to itself, so that others may have one of the same name.
    pub file: Option<Name>,
    /// What it holds before the cell that adds it starts. Any other initial value is code.
    pub initial: Initial,
    /// No pointer may write to it. Instructions that name it still can, to give it its value.
    pub is_constant: bool,
    /// What to add to the fault if it is used while undefined, or read while unset.
    pub advice: Option<Arc<str>>,
    /// These two are set by [`Program::add_static`].
    pub address: u32,
    pub room_left: Room,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StaticRole {
    /// A top-level variable.
    Global(Language),
    /// A `static` variable inside a function.
    Within(FunctionId),
    /// Read-only bytes.
    Literal,
    /// Drawn only while something points at it: a function's link, the library's state.
    Hidden,
    /// A function's one frame, in a layout with no stack.
    Frame,
    /// No object, but the end of an earlier one's life. See [`Program::end_static`].
    EndOf(StaticId),
}

#[derive(Clone, Debug)]
pub enum Initial {
    Zero,
    Unset,
    /// [`crate::Value::UNDEFINED`], for a dynamic variable or a function's link.
    Undefined,
    /// These bytes, then zeros.
    Bytes(Arc<[u8]>),
}

/// The addresses that are free. Each static keeps what it left, so dropping it frees its own.
#[derive(Clone, Debug)]
pub struct Room {
    /// In order of address.
    gaps: Arc<[Range<u32>]>,
    /// Everything from here on.
    end: u32,
}

impl Static {
    pub fn new(
        name: Option<Name>,
        ty: TypeId,
        size: u32,
        span: Span,
        role: StaticRole,
        initial: Initial,
    ) -> Static {
        Static {
            name,
            ty,
            size,
            span,
            role,
            file: None,
            initial,
            is_constant: role == StaticRole::Literal,
            advice: None,
            address: 0,
            room_left: Room::default(),
        }
    }

    pub fn literal(bytes: Vec<u8>, ty: TypeId, span: Span) -> Static {
        let size = bytes.len() as u32;
        Static::new(None, ty, size, span, StaticRole::Literal, Initial::Bytes(bytes.into()))
    }

    pub fn end(&self) -> u32 {
        self.address.saturating_add(self.size)
    }
}

impl Default for Room {
    fn default() -> Room {
        Room { gaps: Arc::default(), end: STATIC_START }
    }
}

impl Room {
    /// Gives the lowest address that will do.
    fn take(&mut self, size: u32, align: u32) -> u32 {
        const TOP: u32 = STATIC_START + STATIC_LIMIT;
        let (size, align) = if size >= LARGE { (whole_pages(size), PAGE) } else { (size, align) };
        let place = |start: u32| {
            let address = start.min(TOP + 1).next_multiple_of(align);
            address..address.saturating_add(size)
        };
        if let Some(index) = self.gaps.iter().position(|gap| place(gap.start).end <= gap.end) {
            let gap = &mut Arc::make_mut(&mut self.gaps)[index];
            let taken = place(gap.start);
            gap.start = taken.end;
            return taken.start;
        }
        let mut taken = place(self.end);
        let higher = place(taken.start + HEADROOM);
        if size >= LARGE && self.gaps.is_empty() && higher.end <= TOP {
            self.gaps = std::iter::once(self.end..higher.start).collect();
            taken = higher;
        }
        self.end = taken.end;
        taken.start
    }

    fn give_back(&mut self, address: u32, size: u32) {
        let mut freed = address..address + whole_pages(size);
        let mut gaps = self.gaps.to_vec();
        gaps.retain(|gap| {
            let adjoins = gap.end == freed.start || gap.start == freed.end;
            if adjoins {
                freed = freed.start.min(gap.start)..freed.end.max(gap.end);
            }
            !adjoins && !gap.is_empty()
        });
        if freed.end == self.end {
            self.end = freed.start;
        } else {
            gaps.insert(gaps.partition_point(|gap| gap.start < freed.start), freed);
        }
        self.gaps = gaps.into();
    }
}

fn whole_pages(size: u32) -> u32 {
    size.checked_next_multiple_of(PAGE).unwrap_or(size)
}

impl Program {
    /// Going past [`STATIC_LIMIT`] is reported by [`Program::link`].
    pub fn add_static(&mut self, new: Static) -> StaticId {
        // An alignment that no scalar has was asked for by the program.
        let wanted = self.ty(new.ty).align;
        let align = if wanted > 8 { wanted } else { self.layout.align_of(wanted.max(4)) };
        let mut room_left = self.room();
        let address = room_left.take(new.size, align);
        self.statics.push(Static { address, room_left, ..new });
        StaticId(self.statics.len() as u32 - 1)
    }

    /// Ends a static's life as the next cell starts. No code that runs from then on may name it.
    pub fn end_static(&mut self, id: StaticId) {
        let Static { address, size, span, .. } = *self.static_(id);
        let mut room_left = self.room();
        if size >= LARGE {
            room_left.give_back(address, size);
        }
        let end =
            Static::new(None, TypeId::UNKNOWN, 0, span, StaticRole::EndOf(id), Initial::Unset);
        let address = self.statics.last().map_or(address, Static::end);
        self.statics.push(Static { address, room_left, ..end });
    }

    fn room(&self) -> Room {
        self.statics.last().map(|last| last.room_left.clone()).unwrap_or_default()
    }

    /// In order of id, which is the order of address until room is given back.
    pub fn statics(&self) -> &[Static] {
        &self.statics
    }

    pub fn static_(&self, id: StaticId) -> &Static {
        &self.statics[id.0 as usize]
    }

    /// The top-level variable that a place is, if it may not be defined yet. A definition is an
    /// [`Op::Forget`] and then a store; a store alone is a `NameError`.
    pub fn checked_global(&self, place: &crate::Place) -> Option<StaticId> {
        let (Base::Static(id) | Base::Guarded(id)) = place.base else { return None };
        let variable = self.static_(id);
        matches!((variable.role, &variable.initial), (StaticRole::Global(_), Initial::Undefined))
            .then_some(id)
    }

    /// Readies what was compiled since the last call for running.
    pub fn link(&mut self) -> Result<(), Diagnostic> {
        let limit = STATIC_START + STATIC_LIMIT;
        let overflowing = self.statics.iter().rev().take_while(|it| it.room_left.end > limit);
        if let Some(culprit) = overflowing.last() {
            let message = format!("Static data is limited to {} MiB.", STATIC_LIMIT >> 20);
            return Err(Diagnostic::new(ErrorKind::LimitExceeded, message)
                .label(culprit.span, "this does not fit"));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Layout;

    #[test]
    fn living_statics_never_overlap_and_ended_ones_leave_no_waste() {
        let mut program = Program::new(Layout::DEFAULT);
        let add = |program: &mut Program, size| {
            let (ty, span) = (TypeId::UNKNOWN, Span::default());
            program.add_static(Static::new(None, ty, size, span, StaticRole::Hidden, Initial::Zero))
        };
        let (mut small, mut large) = (Vec::new(), Vec::new());
        for turn in 0..50 {
            large.drain(..).for_each(|id| program.end_static(id));
            // Together they take nearly all that there is, and they grow.
            large.extend(
                [100, 150].map(|mebibytes| add(&mut program, (mebibytes << 20) + turn * 999)),
            );
            small.push(add(&mut program, 12));
            assert_eq!(program.link(), Ok(()));
            let mut living: Vec<_> =
                small.iter().chain(&large).map(|&id| program.static_(id)).collect();
            living.sort_by_key(|it| it.address);
            assert!(living.windows(2).all(|pair| pair[0].end() <= pair[1].address));
        }
        add(&mut program, 10 << 20);
        assert!(program.link().is_err());
    }
}
