//! Which instructions a region holds, and the order in which they are lowered.
//!
//! They are taken in the order of the code, so a loop is a stretch that some jump goes back to the
//! start of. Whatever enters one in the middle gets a copy of the rest of that turn. An innermost
//! loop gets a copy of a whole turn as well, and need not repeat the checks that this has made.

use std::ops::Range;

use stackbook_codegen::{Binary, Mark, Path, Val};
use stackbook_ir::{Label, Op, Operand, Scalar};

use super::memory::Area;
use super::{FP, Frame, Lowering};
use crate::jit::context::Reason;
use crate::jit::profile::needs_case;

/// How far past its start a region may reach.
const LONGEST_REGION: u32 = 1500;
/// A longer loop is not worth a second copy.
const LONGEST_PEELED: usize = 120;
/// A loop that is inside more, and is not peeled, starts each turn knowing nothing.
const DEEPEST_ASSUMING: usize = 2;
const MOST_SWITCH_CASES: usize = 300;

impl<'a> Lowering<'a> {
    /// A region that starts at the top of a loop is that loop. Any other goes on to the function's end.
    pub(super) fn outermost_frame(&self, start: u32) -> Frame<'a> {
        let function = self.program.function_at(start);
        let mut range = start..function.body.end.min(start + LONGEST_REGION);
        let loops = self.loops_in(range.clone());
        let is_called = start == function.body.start && !function.is_cell;
        if let Some(first) = loops.first().filter(|first| first.start == start && !is_called) {
            range = first.clone();
        }
        Frame { function, base: FP, offset: 0, range, loops, pending: Vec::new(), call: 0 }
    }

    /// In order. Any two are apart, or one is inside the other.
    pub(super) fn loops_in(&self, range: Range<u32>) -> Vec<Range<u32>> {
        let mut jumps = Vec::new();
        for pc in range.clone().filter(|&pc| self.is_wanted(pc)) {
            if let Op::Jump { .. } | Op::Branch { .. } | Op::Test { .. } | Op::Switch { .. } =
                self.program.op(pc)
            {
                let targets = self.program.op(pc).targets(self.program).into_iter();
                let back = targets.filter(|target| (range.start..=pc).contains(&target.0));
                jumps.extend(back.map(|target| (target.0, pc + 1)));
            }
        }
        jumps.sort_unstable_by(|a, b| b.cmp(a));
        jumps.dedup_by_key(|&mut (start, _)| start);
        let mut loops: Vec<Range<u32>> = Vec::new();
        for (start, end) in jumps {
            let inside = loops.iter().filter(|inner| inner.start < end);
            loops.push(start..inside.map(|inner| inner.end).fold(end, u32::max));
        }
        loops.reverse();
        loops
    }

    pub(super) fn is_wanted(&self, pc: u32) -> bool {
        self.profile.seen(pc).is_some() || (self.is_eager && !needs_case(self.program.op(pc)))
    }

    /// Why an instruction of this frame is not compiled, if it is not.
    pub(super) fn boundary(&self, pc: u32) -> Option<Reason> {
        if !self.frame().range.contains(&pc) {
            return Some(Reason::Outside);
        }
        (!self.is_wanted(pc)).then_some(Reason::Unseen)
    }

    pub(super) fn whole_frame(&mut self) {
        let range = self.frame().range.clone();
        self.stretch(range.clone(), false);
        self.arrive(range.end);
        self.pc = range.end;
        self.leave(Reason::Outside);
        assert!(self.frame().pending.is_empty(), "a jump was left with nowhere to go");
    }

    /// Goes through some instructions once. All that control does at their end is left pending.
    fn stretch(&mut self, range: Range<u32>, is_loop: bool) {
        let mut pc = range.start;
        while pc < range.end {
            let loops = &self.frame().loops;
            let found = loops.binary_search_by_key(&pc, |it| it.start).ok();
            if let Some(inner) = found.filter(|_| !is_loop || pc > range.start) {
                let inner = loops[inner].clone();
                pc = inner.end;
                self.repeat(inner);
                continue;
            }
            self.arrive(pc);
            if self.ir.is_reachable() {
                self.instruction(pc);
            }
            pc += 1;
        }
        self.suspend(range.end);
    }

    fn repeat(&mut self, range: Range<u32>) {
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
        // Whatever is assumed can make a loop be lowered again, and all the loops inside it.
        let depth = self.frame().loops.iter().filter(|it| it.contains(&top)).count();
        self.pc = top;
        self.find_blocks_for(range.clone());
        if !self.peel(range.clone()) {
            self.ir.forget(|cell| depth > DEEPEST_ASSUMING || !Area::Scoped.holds(cell));
        }
        if !self.ir.is_reachable() {
            return;
        }
        let mut assumed = self.ir.assumptions();
        let mark = self.ir.mark();
        loop {
            self.ir.begin_loop(&mut assumed);
            (self.pc, self.routine_exit) = (top, None);
            self.check_fuel(0);
            self.stretch(range.clone(), true);
            let turns = self.take(top);
            if self.ir.end_loop(&mut assumed, turns) {
                return;
            }
            self.roll_back(&mark);
        }
    }

    /// Lowers the first turn of a loop, if later ones will gain from that.
    fn peel(&mut self, range: Range<u32>) -> bool {
        let is_inside = |other: &Range<u32>| range.start < other.start && other.start < range.end;
        if self.frame().loops.iter().any(is_inside)
            || range.clone().filter(|&pc| self.is_wanted(pc)).count() > LONGEST_PEELED
        {
            return false;
        }
        let (mark, upheavals) = (self.ir.mark(), self.upheavals);
        self.stretch(range.clone(), true);
        if self.upheavals > upheavals {
            self.roll_back(&mark);
            return false;
        }
        self.arrive(range.start);
        true
    }

    fn roll_back(&mut self, mark: &Mark) {
        self.ir.roll_back(mark);
        for frame in &mut self.frames {
            frame.pending.retain(|(_, path)| !mark.precedes(path));
        }
    }

    fn take(&mut self, pc: u32) -> Vec<Path> {
        let pending = self.frame_mut().pending.extract_if(.., |&mut (target, _)| target == pc);
        pending.map(|(_, path)| path).collect()
    }

    fn arrive(&mut self, pc: u32) {
        let paths = self.take(pc);
        self.ir.join(paths);
    }

    /// Leaves the present path pending, on its way to an instruction.
    pub(super) fn suspend(&mut self, pc: u32) {
        let path = self.ir.jump();
        self.frame_mut().pending.extend(path.map(|path| (pc, path)));
    }

    pub(super) fn go_to(&mut self, target: u32, condition: Val, when: bool, ticks: u32) {
        let is_turn = |it: &Range<u32>| it.start == target && it.contains(&self.pc);
        let is_stray = target <= self.pc && !self.frame().loops.iter().any(is_turn);
        if let Some(reason) = self.boundary(target).or(is_stray.then_some(Reason::Outside)) {
            let edge = self.exit_edge(reason, target, ticks);
            return self.ir.branch_by(edge, condition, when);
        }
        let path = self.ir.branch(condition, when, ticks);
        self.frame_mut().pending.extend(path.map(|path| (target, path)));
    }

    pub(super) fn jump(&mut self, target: Label) {
        let always = self.ir.constant(1);
        self.branch(always, true, target);
    }

    pub(super) fn branch(&mut self, condition: Val, when: bool, target: Label) {
        self.complete(self.pc);
        if self.boundary(self.pc + 1).is_some() {
            self.go_to(self.pc + 1, condition, !when, 0);
        }
        self.go_to(target.0, condition, when, 1);
    }

    pub(super) fn switch(
        &mut self,
        scalar: Scalar,
        value: Operand,
        cases: &[(i64, Label)],
        default: Label,
    ) -> Option<()> {
        (cases.len() <= MOST_SWITCH_CASES).then_some(())?;
        let value = self.integer(value, scalar);
        self.complete(self.pc);
        self.search(value, cases, default);
        Some(())
    }

    fn search(&mut self, value: Val, cases: &[(i64, Label)], default: Label) {
        if cases.len() > 3 {
            let (lower, upper) = cases.split_at(cases.len() / 2);
            let is_lower = self.ir.with(Binary::Less, value, upper[0].0);
            let later = self.ir.branch(is_lower, false, 0);
            self.search(value, lower, default);
            self.ir.join(later.into_iter().collect());
            return self.search(value, upper, default);
        }
        for &(case, target) in cases {
            let is_equal = self.ir.with(Binary::Equal, value, case);
            self.go_to(target.0, is_equal, true, 1);
        }
        let always = self.ir.constant(1);
        self.go_to(default.0, always, true, 1);
    }
}
