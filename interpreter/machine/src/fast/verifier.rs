//! Checks a translated function before [`super::raw`] may run it. It trusts nothing about what the
//! codes mean: every slot and jump of every instruction must be safe to use.

use super::codes::Code;
use super::instruction::{Slot, Translation};
use super::raw::CLEARED_BY_CALL;

pub(super) fn is_sound(function: &Translation) -> bool {
    let Translation { instructions, below, above, .. } = function;
    // A call clears state below a slot, and writes two words at FP.
    let reach = i64::from(CLEARED_BY_CALL) - i64::from(*below)..=i64::from(*above) - 16;
    let is_inside = |slot: &Slot| reach.contains(&slot.0.into());
    let exists = |index: Option<usize>| index.is_some_and(|index| index < instructions.len());
    instructions.last().is_some_and(|last| last.code == Code::General)
        && function.resume_at.len() == instructions.len()
        && function.results.iter().chain([&Slot(0)]).all(is_inside)
        && function.starts.iter().all(|&start| start.is_none() || exists(start))
        && instructions.iter().enumerate().all(|(at, it)| {
            [it.dst, it.a, it.b, it.c].iter().all(is_inside)
                && exists(at.checked_add_signed(it.jump as isize))
        })
}

#[cfg(test)]
mod tests {
    use super::super::instruction::{Instruction, Resume};
    use super::*;

    fn is_sound_after(change: impl FnOnce(&mut Translation)) -> bool {
        let mut function = Translation {
            instructions: vec![Instruction::new(Code::Move8), Instruction::new(Code::General)],
            resume_at: vec![Resume { pc: 0, overcount: 0 }; 2],
            first_pc: 0,
            starts: vec![Some(0)],
            results: vec![Slot(-8)],
            below: 64,
            above: 32,
            signature: None,
        };
        change(&mut function);
        is_sound(&function)
    }

    #[test]
    fn slots_must_lie_within_the_reach() {
        assert!(is_sound_after(|it| it.instructions[0].a = Slot(-32)));
        assert!(is_sound_after(|it| it.instructions[0].dst = Slot(16)));
        assert!(!is_sound_after(|it| it.instructions[0].b = Slot(-33)));
        assert!(!is_sound_after(|it| it.instructions[0].c = Slot(17)));
        assert!(!is_sound_after(|it| it.results[0] = Slot(i32::MIN)));
    }

    #[test]
    fn control_must_stay_inside_the_function() {
        assert!(is_sound_after(|it| it.instructions[0].jump = 1));
        assert!(!is_sound_after(|it| it.instructions[0].jump = 2));
        assert!(!is_sound_after(|it| it.instructions[0].jump = -1));
        assert!(!is_sound_after(|it| it.instructions[1].code = Code::Move8));
        assert!(!is_sound_after(|it| it.starts[0] = Some(2)));
    }
}
