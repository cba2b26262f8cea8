//! What pointers lead to: heap blocks, string literals, hidden statics and ghosts. Then the blocks
//! that no drawn pointer leads to, garbage among them.

use stackbook_ir::{BlockId, Op, Program};
use stackbook_machine::{Block, BlockKind, Loss};
use stackbook_snapshot::{
    self as snapshot, Aim, BlockState, Content, Ghost, Owner, Pointer, Role, Shape, Slot, View,
    caps,
};

use super::slots::Reading;
use super::{Capture, Changes};
use crate::Variable;
use crate::names::is_labelled;
use crate::target::Target;

/// The most of a procedure's source that a snapshot holds.
const SOURCE_CHARACTERS: usize = 600;

impl Capture<'_> {
    /// `is_news` if the cell made this pointer, so that what it leads to is drawn first.
    pub(super) fn pointer(&mut self, target: Target<'_>, is_news: bool) -> Pointer {
        let object = match target {
            Target::Object(object) => object,
            Target::Function(id) => {
                let function = self.look.program.function(id);
                let address = Program::address_of(function.code.start);
                if self.snapshot.style.view == View::Environment && !function.built_in {
                    let source = self.look.program.sources.shown(function.span);
                    let source = source.chars().take(SOURCE_CHARACTERS).collect();
                    self.snapshot.sources.insert(address.into(), source);
                }
                return Pointer {
                    target: self.look.function_name(id).into(),
                    owner: Owner::Code,
                    address: address.into(),
                    ..Pointer::default()
                };
            }
        };
        if let Some(pointer) = self.pointer_into_subject(&object) {
            return pointer;
        }
        let block = object.block;
        let owner = match block.kind {
            _ if object.aim.is_none() => Owner::Nowhere,
            BlockKind::Local if block.live => self.owner_of_local(block),
            BlockKind::Local => Owner::Ghost(object.id.0.into()),
            _ if self.moment.options.stack_only => Owner::Nowhere,
            BlockKind::Static if block.live => Owner::Static,
            BlockKind::Literal => Owner::Literal,
            _ if is_labelled(block) => Owner::Block(block.number.into()),
            _ => Owner::Nowhere,
        };
        if object.aim == Some(Aim::Slot)
            && (block.kind != BlockKind::Literal || object.address > block.start)
        {
            self.pointed_at.insert(object.address);
        }
        self.visit_later(object.id, is_news);
        Pointer {
            target: object.name,
            owner,
            address: object.address.into(),
            size: object.size.into(),
            aim: object.aim.unwrap_or(Aim::Slot),
            dangling: !block.live,
        }
    }

    pub(super) fn visit_later(&mut self, id: BlockId, is_urgent: bool) {
        if is_urgent { &mut self.urgent } else { &mut self.waiting }.push_back(id);
    }

    pub(super) fn read_pointees(&mut self) {
        let garbage = &self.moment.garbage;
        let spared = garbage.drawn.len().min(self.snapshot.style.limits.blocks / 4);
        self.visit_waiting(spared);
        for id in self.moment.held_without_a_name() {
            self.visit_later(id, false);
        }
        self.visit_waiting(spared);
        for &id in &garbage.drawn {
            self.visit_later(id, false);
            self.visit_waiting(0);
        }
        let snapshot = &mut self.snapshot;
        snapshot.heap.sort_by_key(|block| block.number);
        snapshot.statics.sort_by_key(|slot| slot.address);
        snapshot.literals.sort_by_key(|slot| slot.address);
        snapshot.ghosts.sort_by_key(|ghost| ghost.number);
        let live = match &self.moment.reach {
            _ if self.moment.options.stack_only => 0,
            None => self.look.memory().heap_blocks() as usize,
            Some(reach) => reach.heap_blocks,
        };
        let drawn = |state| snapshot.heap.iter().filter(|it| it.state == state).count();
        let (drawn_live, drawn_garbage) = (drawn(BlockState::Live), drawn(BlockState::Garbage));
        snapshot.folded_blocks = live.saturating_sub(drawn_live + drawn_garbage) as u64;
        snapshot.folded_garbage = garbage.total.saturating_sub(drawn_garbage) as u64;
        snapshot.left_over = garbage.left_over as u64;
    }

    /// Leaves room for `spared` more blocks.
    fn visit_waiting(&mut self, spared: usize) {
        while let Some(id) = self.urgent.pop_front().or_else(|| self.waiting.pop_front()) {
            let Some(block) = self.look.memory().block(id) else { continue };
            let drawn = self.snapshot.heap.len();
            let is_full = drawn + spared >= self.snapshot.style.limits.blocks
                || (self.leaves + 2 * spared >= self.moment.slots && drawn >= 4);
            let is_ghost = block.kind == BlockKind::Local && !block.live;
            let is_excluded = self.moment.options.stack_only && !is_ghost;
            if is_excluded || self.known.contains(&id) {
                continue;
            }
            if is_labelled(block) && is_full {
                self.is_full = true;
                continue;
            }
            self.known.insert(id);
            self.visit(id, block);
        }
    }

    fn visit(&mut self, id: BlockId, block: &Block) {
        let look = self.look;
        let variable = look.block_variable(block);
        match block.kind {
            BlockKind::Static if !block.live || look.hides("", &variable.name) => {}
            BlockKind::Static if self.snapshot.statics.len() < caps::VARIABLES + caps::EXTRAS => {
                let slots = self.object(&variable, Role::Global, Reading::LIVE);
                self.snapshot.statics.extend(slots);
            }
            BlockKind::Literal if self.snapshot.literals.len() < caps::EXTRAS => {
                let variable = Variable { name: String::new(), ..variable };
                let reading = Reading { is_fresh: true, ..Reading::LIVE };
                let slots = self.object(&variable, Role::Global, reading);
                self.snapshot.literals.extend(slots);
            }
            BlockKind::Local if !block.live && self.snapshot.ghosts.len() < caps::EXTRAS => {
                let name = block.name(look.program).unwrap_or_default();
                let slots =
                    vec![self.slot(&Variable { name, ..variable }, Role::Local, Reading::GONE)];
                let function = look.function_name(look.program.origin(block.born).function).into();
                self.snapshot.ghosts.push(Ghost { number: id.0.into(), function, slots });
            }
            _ if is_labelled(block) => {
                let block = self.heap_block(id, block, variable);
                self.snapshot.heap.push(block);
            }
            _ => {}
        }
    }

    fn heap_block(&mut self, id: BlockId, block: &Block, variable: Variable) -> snapshot::Block {
        let look = self.look;
        let is_garbage = block.loss == Some(Loss::Dropped)
            || (self.moment.is_whole() && self.moment.walk.misses(id));
        let state = match (block.live, is_garbage) {
            (false, _) => BlockState::Freed,
            (true, true) => BlockState::Garbage,
            (true, false) => BlockState::Live,
        };
        let fresh = match self.moment.options.changes {
            Changes::None => false,
            Changes::Since(delta) => block.number > delta.last_label(),
            Changes::After(previous) => u64::from(block.number) > previous.last_label,
        };
        let is_since = matches!(self.moment.options.changes, Changes::Since(_));
        let reading = Reading { is_gone: !block.live, is_fresh: fresh && is_since, depth: 0 };
        snapshot::Block {
            number: block.number.into(),
            type_name: look.block_type(block),
            address: block.start.into(),
            size: block.size.into(),
            state,
            leaked: state == BlockState::Garbage && block.is_leak(),
            fresh: fresh && block.live,
            site: look.site(block.born),
            collection: None,
            space: None,
            count: look.memory().reference_count(id),
            slots: self.block_slots(block, variable, reading),
        }
    }

    fn block_slots(&mut self, block: &Block, variable: Variable, reading: Reading) -> Vec<Slot> {
        let look = self.look;
        if let Some(function) = look.closure_function(block) {
            let code = Content::Pointer(self.pointer(Target::Function(function), false));
            let mut slots = vec![Slot::new("code", Role::Field, code)];
            let names = look.captured_names(block);
            let cells = look.parts(&variable, 0..self.detail.variables as u32);
            for (&name, cell) in names.iter().zip(&cells) {
                let cell = Variable { name: name.into(), ..cell.clone() };
                slots.push(self.slot(&cell, Role::Field, reading));
            }
            if names.len() > cells.len() {
                slots.push(self.fold(Role::Field, names.len() - cells.len()));
            }
            return slots;
        }
        let name = match look.program.op(block.born) {
            Op::NewCell { name: Some(name), .. } => look.program.name(*name).into(),
            _ => String::new(),
        };
        let mut slots = self.object(&Variable { name, ..variable }, Role::Field, reading);
        if let Content::Group { shape: Shape::Struct, slots: fields, .. } = &mut slots[0].content {
            let fields = std::mem::take(fields);
            slots.splice(..1, fields);
        } else if block.size == 0 && block.kind != BlockKind::Array {
            slots.remove(0);
        }
        slots
    }
}
