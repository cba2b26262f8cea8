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

/// The handler for the first of these instructions.
pub(super) fn handler(codes: &[Code]) -> Handler {
    pairs! { codes:
        [Add AddK Subtract SubtractK Multiply MultiplyK DivideK Remainder RemainderK Length
         Move8 Constant8 GetField GetElement GetGlobal GetReferent Capture]
        [Add AddK SubtractK Multiply RemainderK Less LessK AtMost AtMostK EqualK Is Test Jump
         CallStatic CallDynamic Return8 Move8 GetField GetElement GetGlobal GetReferent Capture
         SetField SetElement SetGlobal SetReferent]
        [SetField SetElement SetGlobal SetReferent]
        [AddK SubtractK Jump Return8 GetField GetElement GetGlobal]
    }
    match *codes.first().unwrap_or(&Code::General) {
        code @ (Code::General | Code::Straight | Code::Native) => code.handler::<true>(),
        code => code.handler::<false>(),
    }
}
