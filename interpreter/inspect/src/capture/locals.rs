//! The variables of one frame.

use stackbook_ir::{Function, Home, Local, LocalId, Name, PassBy, Passed, Shape};
use stackbook_machine::Frame;
use stackbook_snapshot::{Content, Indirect, Role, Slot};

use super::Capture;
use super::slots::Reading;

impl Capture<'_> {
    pub(super) fn shown_locals(&self, frame: Frame) -> Vec<LocalId> {
        let (look, function) = (self.look, self.look.program.function(frame.function));
        // A result that travels in registers has no address.
        let passed = &look.program.signature(function.signature).parameters;
        let unseen = u32::from(!function.is_cell && passed.first() == Some(&Passed::Unseen));
        let is_shown = |&id: &LocalId| {
            let local = function.local(id);
            let is_visible = local.is_visible_at(frame.pc);
            match (&self.moment.reach, local.name) {
                (Some(reach), _) => {
                    is_visible && reach.variables.contains(&look.local(frame, id).address)
                }
                (_, Some(name)) if look.hides(&function.name, look.program.name(name)) => false,
                _ if local.home == Home::Found => {
                    is_visible
                        && !look.points_at_undrawn_name(look.value(&look.slot_of_local(frame, id)))
                }
                _ if local.name.is_some() || local.is_parameter => is_visible || !function.is_cell,
                _ => {
                    is_visible
                        && (local.address_taken || !function.is_cell)
                        && self
                            .wanted
                            .range(look.slot_of_local(frame, id).addresses())
                            .next()
                            .is_some()
                }
            }
        };
        (unseen..function.locals.len() as u32).map(LocalId).filter(is_shown).collect()
    }

    pub(super) fn locals(&mut self, frame: Frame) -> Vec<Slot> {
        let function = self.look.program.function(frame.function);
        // A variable with no name is drawn only once it is known to be pointed at.
        self.has_left_out |= function.locals.iter().any(|it| it.name.is_none() && it.address_taken);
        let mut ids = self.shown_locals(frame);
        let mut slots = Vec::new();
        if ids.len() > self.detail.variables {
            ids.sort_by_cached_key(|&id| {
                let addresses = self.look.local(frame, id).addresses();
                (!function.local(id).is_visible_at(frame.pc), self.relevance(addresses))
            });
            slots.push(self.fold(Role::Local, ids.len() + 1 - self.detail.variables));
            ids.truncate(self.detail.variables - 1);
        }
        for id in ids {
            let local = function.local(id);
            let shadowed = local.is_visible_at(frame.pc)
                && binding(function, local.name, frame.pc)
                    .is_some_and(|it| !std::ptr::eq(it, local));
            slots.extend(self.local(frame, id).into_iter().map(|it| Slot { shadowed, ..it }));
        }
        slots
    }

    fn local(&mut self, frame: Frame, id: LocalId) -> Vec<Slot> {
        let look = self.look;
        let function = look.program.function(frame.function);
        let local = function.local(id);
        let role = if local.is_parameter { Role::Parameter } else { Role::Local };
        let mut variable = look.slot_of_local(frame, id);
        if local.is_parameter && local.name.is_none() {
            let is_untyped = |ty| matches!(look.program.ty(ty).shape, Shape::Opaque);
            match look.program.ty(local.ty).shape {
                _ if id.0 == 0 && look.record_returned(function).is_some() => {
                    variable.name = "result address".into();
                }
                // What it points at has no types, so it is not drawn.
                Shape::Pointer(ty) if is_untyped(ty) => {
                    let content =
                        Content::Value(look.address_text(look.value(&variable).bits as u32));
                    let slot = Slot::new("...", role, content);
                    let slot = slot.at(variable.address.into(), variable.size.into());
                    return vec![Slot { note: "where the rest are".into(), ..slot }];
                }
                _ => {}
            }
        }
        let is_in_header = local.is_parameter && frame.pc > function.body.end;
        let has_entered = local.is_parameter || frame.pc >= function.body.start;
        if is_in_header {
            // The collector no longer counts it, so a pointer in it may name anything.
            let mut slot = self.empty_slot(&variable, role);
            slot.content = Content::Value(look.brief(&variable));
            return vec![slot];
        }
        if !(has_entered && local.is_visible_at(frame.pc)) {
            // Its bytes are leftovers, and a pointer among them is not to be followed.
            let mut slot = self.slot(&variable, role, Reading::GONE);
            clear(&mut slot);
            let out_of_scope = !local.scope.contains(&frame.pc);
            return vec![Slot { out_of_scope, undeclared: !out_of_scope, ..slot }];
        }
        if local.home == Home::Pushed {
            return self.object(&look.local(frame, id), role, Reading::LIVE);
        }
        let note = match (local.home, look.program.signature(function.signature).rules.passing) {
            (Home::Found, _) => "the binding found",
            (Home::Delayed, PassBy::Name) => "by name",
            (Home::Delayed, _) => "by need",
            (Home::Frame, PassBy::ValueResult) if local.is_parameter => {
                let slot = self.slot(&variable, role, Reading::LIVE);
                return vec![Slot { note: "for the copy back".into(), ..slot }];
            }
            _ => "",
        };
        let indirect = match local.home {
            _ if !look.is_elsewhere(frame, id) => {
                return self.object(&variable, role, Reading::LIVE);
            }
            Home::Reference | Home::Delayed | Home::Found => Indirect::Reference,
            Home::Outer => Indirect::Captured,
            _ => Indirect::OwnCell,
        };
        vec![Slot {
            indirect: Some(indirect),
            note: note.into(),
            ..self.slot(&variable, role, Reading::LIVE)
        }]
    }
}

/// The function's own variable that a name means, if there is one.
pub(super) fn binding(function: &Function, name: Option<Name>, pc: u32) -> Option<&Local> {
    let named = function.locals.iter().filter(|it| name.is_some() && it.name == name);
    named.filter(|it| it.home != Home::Found && it.is_visible_at(pc)).max_by_key(|it| it.declared)
}

/// Turns a slot that was read as gone into one that has yet to be given a value.
fn clear(slot: &mut Slot) {
    slot.faulting = false;
    match &mut slot.content {
        Content::Group { slots, .. } => slots.iter_mut().for_each(clear),
        content @ Content::Gone => *content = Content::Uninitialized,
        _ => {}
    }
}
