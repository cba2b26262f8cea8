//! Where a variable lives, and why.

use stackbook_machine::{FunctionId, Home, LocalId, Segment, Shape, StaticId, StaticRole};

use crate::{Declaration, Inspector, Variable};

#[derive(Clone, Debug, PartialEq)]
pub struct Placement {
    /// `None` for a name that stands for a variable of some caller.
    pub segment: Option<Segment>,
    /// An optimising compiler would need no memory for it.
    pub could_be_register: bool,
    /// A clause that can follow "because". Code is quoted in backticks.
    pub reason: String,
}

impl Placement {
    fn in_memory(segment: Segment, reason: impl Into<String>) -> Placement {
        Placement { segment: Some(segment), could_be_register: false, reason: reason.into() }
    }

    pub fn segment_name(&self) -> &'static str {
        match self.segment {
            Some(Segment::Code) => "code",
            Some(Segment::Static) => "static data",
            Some(Segment::Heap) => "heap",
            Some(Segment::Stack) => "stack",
            None => "the caller's",
        }
    }
}

impl Inspector<'_> {
    /// One sentence on where a variable lives and why.
    pub fn whereabouts(self, variable: &Variable) -> String {
        let place = match Segment::of(variable.address) {
            Segment::Stack => "on the stack",
            Segment::Heap => "on the heap",
            Segment::Static | Segment::Code => "in static data",
        };
        match variable.declaration {
            Some(it) => format!("It lives {place}, because {}.", self.placement(it).reason),
            None => format!("It lives {place}."),
        }
    }

    pub fn placement(self, declaration: Declaration) -> Placement {
        match declaration {
            Declaration::Static(id) => Placement::in_memory(Segment::Static, self.why_static(id)),
            Declaration::Local(function, local) => self.place_local(function, local),
        }
    }

    fn why_static(self, id: StaticId) -> &'static str {
        match self.program.static_(id).role {
            StaticRole::Within(_) => "it is declared `static`, so one copy outlasts every call",
            _ => "it is defined at the top level, so one copy lasts as long as the program",
        }
    }

    fn place_local(self, function: FunctionId, id: LocalId) -> Placement {
        let function = self.program.function(function);
        let local = function.local(id);
        let on_heap = |reason| Placement::in_memory(Segment::Heap, reason);
        let needs_memory = match (local.home, &self.program.ty(local.ty).shape) {
            (Home::Captured, _) => {
                return on_heap(
                    "a closure captures it, and may be called after this frame is gone",
                );
            }
            (Home::Addressed, _) => {
                return on_heap("its address is taken, and the pointer may outlast its scope");
            }
            (Home::Outer, _) => {
                return on_heap("it belongs to an enclosing scope, whose cell this closure shares");
            }
            (Home::Reference, _) => {
                let reason = "it is passed by reference, so it is the caller's own variable".into();
                return Placement { segment: None, could_be_register: false, reason };
            }
            (Home::Pushed, _) => {
                Some("its length is known only at run time, when SP moves to make room for it")
            }
            (_, Shape::Array { .. }) => {
                Some("it is an array, whose elements are reached by computing their addresses")
            }
            (_, Shape::Struct(_) | Shape::Union(_)) => {
                Some("it has several members, which are reached at offsets from its address")
            }
            _ if local.address_taken => Some("its address is taken, and a register has none"),
            _ => None,
        };
        let kind = if local.is_parameter { "a parameter" } else { "a local variable" };
        let (segment, lifetime) = match function.frame.fixed_fp {
            Some(_) => (Segment::Static, "of a function whose one frame is at a fixed address"),
            None if function.is_cell => (Segment::Stack, "that ends with its scope"),
            None => (Segment::Stack, "of which each call needs its own"),
        };
        let detail = needs_memory.unwrap_or("it is a single value whose address is never taken");
        let reason = format!("it is {kind} {lifetime}; {detail}");
        Placement { segment: Some(segment), could_be_register: needs_memory.is_none(), reason }
    }
}
