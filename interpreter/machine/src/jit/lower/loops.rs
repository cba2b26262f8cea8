//! Loops, and hoisting their checks.
//!
//! An innermost loop gets a copy of a whole turn before it, and need not repeat the checks that
//! this has made. A call would undo that, so a turn that comes to a seldom one takes a detour: it
//! ends in a copy of its own, and the next is a first turn again. Whatever enters a loop in the middle
//! gets a copy of the rest of that turn too.

use std::ops::Range;

use stackbook_codegen::Mark;

use super::Lowering;
use super::memory::Area;

/// A longer loop is not worth a second copy.
const LONGEST_PEELED: usize = 120;
/// A loop that is inside more, and is not peeled, starts each turn knowing nothing.
const DEEPEST_ASSUMING: usize = 2;
/// Added to the target of a pending path, so that it waits for the detour.
const DETOURED: u32 = 1 << 31;

/// How much of what is known of memory an instruction spoils.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Damage {
    #[default]
    Little,
    /// What was checked of blocks.
    Table,
    All,
}

enum Plan {
    Peeled,
    Plain,
    /// From these instructions.
    Detours(Vec<u32>),
}

impl Lowering<'_> {
    pub(super) fn repeat(&mut self, range: Range<u32>) {
        let top = range.start;
        self.suspend(top);
        let from_above = self.take(top);
        if self.frame().pending.iter().any(|(target, _)| range.contains(target)) {
            self.stretch(range.clone(), true);
        }
        self.ir.join(from_above);
        self.arrive(top);
        if !self.ir.is_reachable() {
            return;
        }
        self.pc = top;
        self.find_blocks_for(range.clone());
        let plan = self.peel(range.clone());
        if !matches!(plan, Plan::Peeled) {
            // Whatever is assumed can make a loop be lowered again, and all the loops inside it.
            let depth = self.frame().loops.iter().filter(|it| it.contains(&top)).count();
            self.ir.forget(|cell| depth > DEEPEST_ASSUMING || !Area::Scoped.holds(cell));
        }
        let turn = |it: &mut Self| it.stretch(range.clone(), true);
        let Plan::Detours(detours) = plan else { return self.turns(top, &turn) };
        self.turns(top, &|it| {
            it.frame_mut().detours.clone_from(&detours);
            turn(it);
            it.arrive(top);
            it.turns(top, &turn);
            it.frame_mut().detours.clear();
            it.frame_mut().pending.iter_mut().for_each(|(target, _)| *target &= !DETOURED);
            turn(it);
        });
    }

    /// Lowers the first turn of a loop, if later ones will gain from that as they are.
    fn peel(&mut self, range: Range<u32>) -> Plan {
        let is_inside = |other: &Range<u32>| range.start < other.start && other.start < range.end;
        if self.frame().loops.iter().any(is_inside)
            || range.clone().filter(|&pc| self.is_wanted(pc)).count() > LONGEST_PEELED
        {
            return Plan::Plain;
        }
        let mark = self.ir.mark();
        self.frame_mut().damaging.clear();
        self.stretch(range.clone(), true);

        let seldom = self.profile.seldom_in(range.clone());
        let (seldom, usual): (Vec<_>, Vec<_>) =
            self.frame().damaging.iter().partition(|it| seldom.binary_search(&it.0).is_ok());
        let worst = |list: &[(u32, Damage)]| list.iter().map(|it| it.1).max().unwrap_or_default();
        let plan = if worst(&seldom) > worst(&usual) {
            Plan::Detours(seldom.into_iter().map(|(pc, _)| pc).collect())
        } else if worst(&usual) == Damage::All {
            Plan::Plain
        } else {
            self.arrive(range.start);
            return Plan::Peeled;
        };
        self.roll_back(&mark);
        plan
    }

    /// Lowers a loop, as often as it takes to find what holds at the top of every turn.
    fn turns(&mut self, top: u32, turn: &dyn Fn(&mut Self)) {
        if !self.ir.is_reachable() {
            return;
        }
        let mut assumed = self.ir.assumptions();
        let mark = self.ir.mark();
        loop {
            self.ir.begin_loop(&mut assumed);
            (self.pc, self.routine_exit) = (top, None);
            self.check_fuel(0);
            turn(self);
            let turns = self.take(top);
            if self.ir.end_loop(&mut assumed, turns) {
                return;
            }
            self.roll_back(&mark);
        }
    }

    pub(super) fn instruction_or_detour(&mut self, pc: u32) {
        if self.frame().detours.contains(&pc) {
            return self.suspend(pc | DETOURED);
        }
        let earlier = std::mem::take(&mut self.damage);
        self.instruction(pc);
        if let damage @ (Damage::Table | Damage::All) = self.damage {
            self.frame_mut().damaging.push((pc, damage));
        }
        self.damage = self.damage.max(earlier);
    }

    fn roll_back(&mut self, mark: &Mark) {
        self.ir.roll_back(mark);
        for frame in &mut self.frames {
            frame.pending.retain(|(_, path)| !mark.precedes(path));
        }
    }
}
