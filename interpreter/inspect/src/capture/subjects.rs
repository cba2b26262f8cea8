//! A picture of only what some variables and expressions reach.

use std::collections::{BTreeSet, HashSet};

use stackbook_ir::Value;
use stackbook_machine::BlockKind;
use stackbook_snapshot::{Aim, Content, Owner, Pointer, Role, Slot, caps};

use super::Capture;
use super::slots::Reading;
use crate::names::is_labelled;
use crate::target::Object;
use crate::{Inspector, Subject, Variable};

#[derive(Default)]
pub(super) struct Reach {
    /// The addresses of the variables that are subjects, or that a subject leads to.
    pub variables: BTreeSet<u32>,
    pub heap_blocks: usize,
}

impl Reach {
    /// It reads all that they reach.
    pub fn of(look: Inspector, subjects: &[Subject]) -> Reach {
        let (mut reach, mut seen) = (Reach::default(), HashSet::new());
        let (mut ranges, mut pointers) = (Vec::new(), Vec::<Value>::new());
        for subject in subjects {
            match subject {
                Subject::Variable(it) | Subject::Place(it) => ranges.push(it.addresses()),
                Subject::Value { value, .. } => pointers.push(*value),
            }
            if let Subject::Variable(variable) = subject {
                reach.variables.insert(variable.address);
            }
        }
        while !(ranges.is_empty() && pointers.is_empty()) {
            let references = ranges.pop().into_iter().flat_map(|it| look.memory().references(it));
            pointers.extend(references.map(|reference| look.read_word(reference.address)));
            for pointer in
                pointers.drain(..).filter(|it| place_at(subjects, it.bits as u32).is_none())
            {
                let Some((id, block)) = look.memory().owner(pointer) else { continue };
                if block.live && block.kind != BlockKind::Text && seen.insert(id) {
                    reach.heap_blocks += usize::from(is_labelled(block));
                    reach.variables.extend((block.kind == BlockKind::Local).then_some(block.start));
                    ranges.push(block.start..block.end());
                }
            }
        }
        reach
    }
}

/// The first subject whose own bytes hold an address.
fn place_at(subjects: &[Subject], address: u32) -> Option<&Variable> {
    subjects.iter().find_map(|subject| match subject {
        Subject::Place(place) => place.addresses().contains(&address).then_some(place),
        _ => None,
    })
}

impl Capture<'_> {
    pub(super) fn read_expressions(&mut self) {
        let look = self.look;
        for subject in self.moment.options.subjects {
            let slot = match subject {
                Subject::Variable(_) => continue,
                Subject::Place(place) => self.slot(place, Role::Global, Reading::LIVE),
                Subject::Value { name, ty, value } => {
                    let ty = look.program.ty(*ty);
                    let content = match look.target(*value, &ty.shape) {
                        Some(target) => Content::Pointer(self.pointer(target, false)),
                        None => Content::Value(look.scalar_text(
                            *value,
                            &ty.shape,
                            caps::VALUE_CHARACTERS,
                        )),
                    };
                    self.leaves += 1;
                    Slot { type_name: ty.name.clone(), ..Slot::new(name, Role::Global, content) }
                }
            };
            self.snapshot.expressions.push(slot);
        }
    }

    /// A pointer into a subject's own bytes, named as the subject's type has them.
    pub(super) fn pointer_into_subject(&mut self, object: &Object) -> Option<Pointer> {
        let place =
            place_at(self.moment.options.subjects, object.address).filter(|_| object.block.live)?;
        let size = object.size.clamp(1, place.end() - object.address);
        let path = self.look.program.path_within(place.ty, object.address - place.address, size);
        // After a pointer, the bare name would be the pointer's own, and not that of its target.
        let name = if path.is_empty() { &place.name } else { place.name.split(" as ").next()? };
        let is_plain = path.is_empty() || name.chars().all(|it| it.is_alphanumeric() || it == '_');
        self.pointed_at.insert(object.address);
        Some(Pointer {
            target: if is_plain { format!("{name}{path}") } else { format!("({name}){path}") },
            owner: Owner::Expression,
            address: object.address.into(),
            size: size.into(),
            aim: Aim::Slot,
            dangling: false,
        })
    }
}
