//! Which instructions a region holds, and the order in which they are lowered.
//!
//! They are taken in the order of the code, so a [loop](super::loops) is a stretch that some jump
//! goes back to the start of.

use std::ops::Range;

use stackbook_codegen::{Binary, Path, Val};
use stackbook_ir::{Label, Op, Operand, Scalar};

use super::{FP, Frame, Lowering};
use crate::jit::cases::needs_case;
use crate::jit::context::Reason;

/// How far past its start a region may reach.
const LONGEST_REGION: u32 = 1500;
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
        Frame { range, loops, ..Frame::new(function, FP, 0) }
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
    pub(super) fn stretch(&mut self, range: Range<u32>, is_loop: bool) {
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
                self.instruction_or_detour(pc);
            }
            pc += 1;
        }
        self.suspend(range.end);
    }

    pub(super) fn take(&mut self, pc: u32) -> Vec<Path> {
        let pending = self.frame_mut().pending.extract_if(.., |&mut (target, _)| target == pc);
        pending.map(|(_, path)| path).collect()
    }

    pub(super) fn arrive(&mut self, pc: u32) {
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
