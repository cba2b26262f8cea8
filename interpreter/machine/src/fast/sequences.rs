//! Runs common neighbours for one dispatch. The later instructions stay in place, so they can still
//! be jumped to or given up on. Only the last of a sequence may jump.

use std::marker::PhantomData;

use super::codes::{self as c, Code};
use super::raw::{Action, Core, Handler};

struct Both<A, B>(PhantomData<(A, B)>);

impl<A: Action, B: Action> Action for Both<A, B> {
    #[inline(always)]
    fn run(core: &mut Core<'_>) -> Option<()> {
        A::run(core)?;
        B::run(core)
    }
}

/// Each row pairs every code on its left with every code on its right.
macro_rules! pairs {
    ($codes:ident: $([$($first:ident)*] $seconds:tt)*) => {
        $($(pairs!(@row $codes $first $seconds);)*)*
    };
    (@row $codes:ident $first:ident [$($second:ident)*]) => {
        match $codes {
            $([Code::$first, Code::$second, ..] => return Handler::of::<Both<c::$first, c::$second>, false>(),)*
            _ => {}
        }
    };
}

/// As `pairs`, for an instruction and the step and test that end a loop.
macro_rules! loop_ends {
    ($codes:ident: $([$($first:ident)*] $step:ident $tests:tt)*) => {
        $($(loop_ends!(@row $codes $first $step $tests);)*)*
    };
    (@row $codes:ident $first:ident $step:ident [$($test:ident)*]) => {
        match $codes {
            $([Code::$first, Code::$step, Code::$test, ..] => {
                return Handler::of::<Both<c::$first, Both<c::$step, c::$test>>, false>();
            })*
            _ => {}
        }
    };
}

/// The handler for the first of these instructions.
pub(super) fn handler(codes: &[Code]) -> Handler {
    loop_ends! { codes:
        [Add SetElement SetField] AddK [Less LessK AtMost AtMostK]
        [AddI32 AddI64 AddF64 StoreElement4 StoreElement8 StoreStaticAt4 StoreStaticAt8] AddI32K [LessI32 LessI32K]
    }
    pairs! { codes:
        [Add AddK Subtract SubtractK Multiply MultiplyK DivideK Remainder RemainderK Length
         Move8 Constant8 GetField GetElement GetGlobal GetReferent Capture]
        [Add AddK SubtractK Multiply RemainderK Less LessK AtMost AtMostK EqualK Is Test Jump
         CallStatic CallDynamic Return8 Move8 GetField GetElement GetGlobal GetReferent Capture
         SetField SetElement SetGlobal SetReferent]
        [SetField SetElement SetGlobal SetReferent]
        [AddK SubtractK Jump Return8 GetField GetElement GetGlobal]
        [AddI32 AddI32K SubtractI32 SubtractI32K MultiplyI32 RemainderI32K And4K I8ToI32 I32ToI64
         OffsetK Offset Move4 Move8 Constant4 Load4 Load8 LoadElement4 LoadElement8 LoadStatic4 LoadStaticAt4
         LoadFrameAt4]
        [AddI32 AddI32K LessI32 LessI32K Equal4 Equal4K Equal8K Jump Move4 Move8 CallK CallStatic
         Return4 LoadElement4 LoadElement8 StoreElement4]
        [Load1 LoadElement1 LoadStaticAt1 LoadFrameAt1]
        [I8ToI32 U8ToI32 Equal1K Store1 StoreElement1]
        [Flatten]
        [LoadAt4 LoadAt8 LoadStaticAt4 LoadStaticAt8 LoadFrameAt4 LoadFrameAt8]
        [Store4 Store8 StoreElement1 StoreElement4 StoreStaticAt1 StoreStaticAt4 AddI64 AddF64 MultiplyF64]
        [AddI32 AddI32K AddF64 Move8 Jump]
        [Constant8]
        [BranchF64 Store8 StoreElement1 StoreStaticAt1 NewRecord Initialize]
        [Load4 Load8 MoveSet8 Adopt]
        [Load4 Load8 Store4 Store8 MoveSet8 AddF64 MultiplyF64]
        [AddI64K MultiplyI64K RemainderI64K DivideI64K]
        [AddI64K LessI64 Equal8K Jump]
    }
    match *codes.first().unwrap_or(&Code::General) {
        code @ (Code::General | Code::Straight | Code::Native) => code.handler::<true>(),
        code => code.handler::<false>(),
    }
}
