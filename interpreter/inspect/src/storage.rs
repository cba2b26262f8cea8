//! Where a variable lives, and why.

use stackbook_ir::{
    Base, Function, FunctionId, Home, Local, LocalId, Op, Operand, Place, Shape, StaticId,
    StaticRole,
};
use stackbook_machine::Segment;

use crate::{Declaration, Inspector, Variable};

/// The most instructions that are searched for assignments to one variable.
const LONGEST_SEARCH: usize = 10_000;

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
        let (kind, needs_memory) = match (local.home, &self.program.ty(local.ty).shape) {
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
            (Home::Delayed, _) => {
                let reason = "it stands for its argument, which a thunk evaluates on demand".into();
                return Placement { segment: None, could_be_register: false, reason };
            }
            (Home::Found, _) => {
                let reason = "scope is dynamic, so each call looks for its newest binding".into();
                return Placement { segment: None, could_be_register: false, reason };
            }
            (Home::Pushed, _) => ("array", Some("SP moves to fit it once its length is known")),
            (_, Shape::Array { .. }) => ("array", Some("indexing it needs addresses")),
            (_, Shape::Struct(_)) => {
                ("struct", Some("its members lie at offsets from its address"))
            }
            (_, Shape::Union(_)) => ("union", Some("its members share one address")),
            _ => ("variable", local.address_taken.then_some("its address is taken")),
        };
        let kind = if local.is_parameter { "parameter".into() } else { format!("local {kind}") };
        let (segment, lifetime) = match function.frame.fixed_fp {
            Some(_) => (Segment::Static, "in its function's one fixed frame"),
            None if function.is_cell => (Segment::Stack, "gone when its scope ends"),
            None => (Segment::Stack, "new in each call"),
        };
        let detail = needs_memory.unwrap_or("nothing needs its address");
        let mut reason = format!("it is a {kind}, {lifetime}, and {detail}");
        if let Some(value) =
            needs_memory.is_none().then(|| self.constant(function, local)).flatten()
        {
            reason += &format!("; it is only ever {value}, which could go straight into the code");
        }
        Placement { segment: Some(segment), could_be_register: needs_memory.is_none(), reason }
    }

    /// The constant that a variable is given, if nothing else is ever assigned to it.
    fn constant(self, function: &Function, local: &Local) -> Option<String> {
        let program = self.program;
        let writes_it = |op: &&Op| match op {
            Op::Store { place, .. } => is_local(function, place, local),
            Op::Copy { to, .. } => is_local(function, to, local),
            _ => op.destination(program).is_some_and(|(reg, _)| reg.0 == local.offset),
        };
        let scope = local.scope.start..local.scope.end.min(function.body.end);
        if local.is_parameter || scope.len() > LONGEST_SEARCH {
            return None;
        }
        let mut writes = scope.map(|pc| program.op(pc)).filter(writes_it);
        let (Some(&Op::Move { src: Operand::Const(value), .. }), None) =
            (writes.next(), writes.next())
        else {
            return None;
        };
        Some(format!("`{}`", self.brief_value(value, &program.ty(local.ty).shape)))
    }
}

fn is_local(function: &Function, place: &Place, local: &Local) -> bool {
    matches!(place.base, Base::Local(id) if function.local(id).offset == local.offset)
}
