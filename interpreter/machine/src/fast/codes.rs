//! Every fast instruction.
//!
//! A code that ends in `K` takes its last operand from the constant `k` and not from slot `b`. A
//! number is a size in bytes.

use stackbook_ir::{Binary, Op, Scalar, Tag};

use super::dynamic as d;
use super::places::{self as p, Mode};
use super::raw::{Action, Core, Handler};
use super::typed as t;
use crate::Segment;
use crate::memory::Access;

macro_rules! codes {
    (|$core:ident| $($code:ident => $action:expr,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Code { $($code,)* }

        impl Code {
            pub fn handler<const PATIENT: bool>(self) -> Handler {
                match self { $(Code::$code => Handler::of::<$code, PATIENT>(),)* }
            }
        }

        $(
            pub(super) struct $code;

            impl Action for $code {
                #[inline(always)]
                fn run($core: &mut Core<'_>) -> Option<()> {
                    $action
                }
            }
        )*
    };
}

codes! {
    |m|
    General => give_up(m),
    Move1 => p::shift(m, 1, false),
    Move2 => p::shift(m, 2, false),
    Move4 => p::shift(m, 4, false),
    Move8 => p::shift(m, 8, false),
    MoveSet1 => p::shift(m, 1, true),
    MoveSet2 => p::shift(m, 2, true),
    MoveSet4 => p::shift(m, 4, true),
    MoveSet8 => p::shift(m, 8, true),
    Constant1 => p::constant(m, 1),
    Constant2 => p::constant(m, 2),
    Constant4 => p::constant(m, 4),
    Constant8 => p::constant(m, 8),
    ForgetFrame => p::forget_frame(m),
    NoteArgument => p::note_argument(m),

    LoadStatic1 => p::load(m, Mode::Static, 1),
    LoadStatic2 => p::load(m, Mode::Static, 2),
    LoadStatic4 => p::load(m, Mode::Static, 4),
    LoadStatic8 => p::load(m, Mode::Static, 8),
    LoadStaticAt1 => p::load(m, Mode::StaticAt, 1),
    LoadStaticAt2 => p::load(m, Mode::StaticAt, 2),
    LoadStaticAt4 => p::load(m, Mode::StaticAt, 4),
    LoadStaticAt8 => p::load(m, Mode::StaticAt, 8),
    LoadFrameAt1 => p::load(m, Mode::FrameAt, 1),
    LoadFrameAt2 => p::load(m, Mode::FrameAt, 2),
    LoadFrameAt4 => p::load(m, Mode::FrameAt, 4),
    LoadFrameAt8 => p::load(m, Mode::FrameAt, 8),
    Load1 => p::load(m, Mode::Pointer, 1),
    Load2 => p::load(m, Mode::Pointer, 2),
    Load4 => p::load(m, Mode::Pointer, 4),
    Load8 => p::load(m, Mode::Pointer, 8),
    LoadAt1 => p::load(m, Mode::PointerAt, 1),
    LoadAt2 => p::load(m, Mode::PointerAt, 2),
    LoadAt4 => p::load(m, Mode::PointerAt, 4),
    LoadAt8 => p::load(m, Mode::PointerAt, 8),
    LoadElement1 => p::load(m, Mode::Element, 1),
    LoadElement2 => p::load(m, Mode::Element, 2),
    LoadElement4 => p::load(m, Mode::Element, 4),
    LoadElement8 => p::load(m, Mode::Element, 8),
    StoreStatic1 => p::store(m, Mode::Static, 1),
    StoreStatic2 => p::store(m, Mode::Static, 2),
    StoreStatic4 => p::store(m, Mode::Static, 4),
    StoreStatic8 => p::store(m, Mode::Static, 8),
    StoreStaticAt1 => p::store(m, Mode::StaticAt, 1),
    StoreStaticAt2 => p::store(m, Mode::StaticAt, 2),
    StoreStaticAt4 => p::store(m, Mode::StaticAt, 4),
    StoreStaticAt8 => p::store(m, Mode::StaticAt, 8),
    StoreFrameAt1 => p::store(m, Mode::FrameAt, 1),
    StoreFrameAt2 => p::store(m, Mode::FrameAt, 2),
    StoreFrameAt4 => p::store(m, Mode::FrameAt, 4),
    StoreFrameAt8 => p::store(m, Mode::FrameAt, 8),
    Store1 => p::store(m, Mode::Pointer, 1),
    Store2 => p::store(m, Mode::Pointer, 2),
    Store4 => p::store(m, Mode::Pointer, 4),
    Store8 => p::store(m, Mode::Pointer, 8),
    StoreAt1 => p::store(m, Mode::PointerAt, 1),
    StoreAt2 => p::store(m, Mode::PointerAt, 2),
    StoreAt4 => p::store(m, Mode::PointerAt, 4),
    StoreAt8 => p::store(m, Mode::PointerAt, 8),
    StoreElement1 => p::store(m, Mode::Element, 1),
    StoreElement2 => p::store(m, Mode::Element, 2),
    StoreElement4 => p::store(m, Mode::Element, 4),
    StoreElement8 => p::store(m, Mode::Element, 8),
    Flatten => p::flatten(m),
    Offset => p::offset(m, true),
    OffsetK => p::offset(m, false),
    AddressOfStatic => p::address_of_static(m),
    AddressOfLocal => p::address_of_local(m),
    Narrow => p::narrow(m),
    Adopt => p::adopt(m),
    EndBlocks => p::end_blocks(m),

    AddI32 => t::signed(t::plain(m, 4, false)?, false, i32::overflowing_add),
    AddI32K => t::signed(t::plain(m, 4, true)?, true, i32::overflowing_add),
    SubtractI32 => t::signed(t::alike(m, 4)?, false, i32::overflowing_sub),
    SubtractI32K => t::signed(t::plain(m, 4, true)?, true, i32::overflowing_sub),
    MultiplyI32 => t::signed(t::plain(m, 4, false)?, false, i32::overflowing_mul),
    MultiplyI32K => t::signed(t::plain(m, 4, true)?, true, i32::overflowing_mul),
    DivideI32 => t::partial(t::plain(m, 4, false)?, false, i32::checked_div),
    DivideI32K => t::partial(t::plain(m, 4, true)?, true, i32::checked_div),
    RemainderI32 => t::partial(m, false, i32::checked_rem),
    RemainderI32K => t::partial(m, true, i32::checked_rem),
    ShiftRightI32 => t::shift(t::plain(m, 4, false)?, false, i32::wrapping_shr),
    ShiftRightI32K => t::shift(t::plain(m, 4, true)?, true, i32::wrapping_shr),
    AddI64 => t::signed(t::plain(m, 8, false)?, false, i64::overflowing_add),
    AddI64K => t::signed(t::plain(m, 8, true)?, true, i64::overflowing_add),
    SubtractI64 => t::signed(t::alike(m, 8)?, false, i64::overflowing_sub),
    SubtractI64K => t::signed(t::plain(m, 8, true)?, true, i64::overflowing_sub),
    MultiplyI64 => t::signed(t::plain(m, 8, false)?, false, i64::overflowing_mul),
    MultiplyI64K => t::signed(t::plain(m, 8, true)?, true, i64::overflowing_mul),
    DivideI64 => t::partial(t::plain(m, 8, false)?, false, i64::checked_div),
    DivideI64K => t::partial(t::plain(m, 8, true)?, true, i64::checked_div),
    RemainderI64 => t::partial(m, false, i64::checked_rem),
    RemainderI64K => t::partial(m, true, i64::checked_rem),
    ShiftRightI64 => t::shift(t::plain(m, 8, false)?, false, i64::wrapping_shr),
    ShiftRightI64K => t::shift(t::plain(m, 8, true)?, true, i64::wrapping_shr),
    AddU32 => t::total(t::plain(m, 4, false)?, false, u32::wrapping_add),
    AddU32K => t::total(t::plain(m, 4, true)?, true, u32::wrapping_add),
    SubtractU32 => t::total(t::alike(m, 4)?, false, u32::wrapping_sub),
    SubtractU32K => t::total(t::plain(m, 4, true)?, true, u32::wrapping_sub),
    MultiplyU32 => t::total(t::plain(m, 4, false)?, false, u32::wrapping_mul),
    MultiplyU32K => t::total(t::plain(m, 4, true)?, true, u32::wrapping_mul),
    DivideU32 => t::partial(t::plain(m, 4, false)?, false, u32::checked_div),
    DivideU32K => t::partial(t::plain(m, 4, true)?, true, u32::checked_div),
    RemainderU32 => t::partial(m, false, u32::checked_rem),
    RemainderU32K => t::partial(m, true, u32::checked_rem),
    ShiftRightU32 => t::shift(t::plain(m, 4, false)?, false, u32::wrapping_shr),
    ShiftRightU32K => t::shift(t::plain(m, 4, true)?, true, u32::wrapping_shr),
    AddU64 => t::total(t::plain(m, 8, false)?, false, u64::wrapping_add),
    AddU64K => t::total(t::plain(m, 8, true)?, true, u64::wrapping_add),
    SubtractU64 => t::total(t::alike(m, 8)?, false, u64::wrapping_sub),
    SubtractU64K => t::total(t::plain(m, 8, true)?, true, u64::wrapping_sub),
    MultiplyU64 => t::total(t::plain(m, 8, false)?, false, u64::wrapping_mul),
    MultiplyU64K => t::total(t::plain(m, 8, true)?, true, u64::wrapping_mul),
    DivideU64 => t::partial(t::plain(m, 8, false)?, false, u64::checked_div),
    DivideU64K => t::partial(t::plain(m, 8, true)?, true, u64::checked_div),
    RemainderU64 => t::partial(m, false, u64::checked_rem),
    RemainderU64K => t::partial(m, true, u64::checked_rem),
    ShiftRightU64 => t::shift(t::plain(m, 8, false)?, false, u64::wrapping_shr),
    ShiftRightU64K => t::shift(t::plain(m, 8, true)?, true, u64::wrapping_shr),
    And4 => t::total(t::plain(m, 4, false)?, false, |a: u32, b| a & b),
    And4K => t::total(t::plain(m, 4, true)?, true, |a: u32, b| a & b),
    Or4 => t::total(t::plain(m, 4, false)?, false, |a: u32, b| a | b),
    Or4K => t::total(t::plain(m, 4, true)?, true, |a: u32, b| a | b),
    Xor4 => t::total(t::plain(m, 4, false)?, false, |a: u32, b| a ^ b),
    Xor4K => t::total(t::plain(m, 4, true)?, true, |a: u32, b| a ^ b),
    ShiftLeft4 => t::shift_left::<u32>(t::plain(m, 4, false)?, false),
    ShiftLeft4K => t::shift_left::<u32>(t::plain(m, 4, true)?, true),
    And8 => t::total(t::plain(m, 8, false)?, false, |a: u64, b| a & b),
    And8K => t::total(t::plain(m, 8, true)?, true, |a: u64, b| a & b),
    Or8 => t::total(t::plain(m, 8, false)?, false, |a: u64, b| a | b),
    Or8K => t::total(t::plain(m, 8, true)?, true, |a: u64, b| a | b),
    Xor8 => t::total(t::plain(m, 8, false)?, false, |a: u64, b| a ^ b),
    Xor8K => t::total(t::plain(m, 8, true)?, true, |a: u64, b| a ^ b),
    ShiftLeft8 => t::shift_left::<u64>(t::plain(m, 8, false)?, false),
    ShiftLeft8K => t::shift_left::<u64>(t::plain(m, 8, true)?, true),
    AddF32 => t::total(m, false, |a: f32, b| a + b),
    SubtractF32 => t::total(m, false, |a: f32, b| a - b),
    MultiplyF32 => t::total(m, false, |a: f32, b| a * b),
    DivideF32 => t::total(m, false, |a: f32, b| a / b),
    AddF64 => t::total(m, false, |a: f64, b| a + b),
    AddF64K => t::total(m, true, |a: f64, b| a + b),
    SubtractF64 => t::total(m, false, |a: f64, b| a - b),
    SubtractF64K => t::total(m, true, |a: f64, b| a - b),
    MultiplyF64 => t::total(m, false, |a: f64, b| a * b),
    MultiplyF64K => t::total(m, true, |a: f64, b| a * b),
    DivideF64 => t::total(m, false, |a: f64, b| a / b),
    DivideF64K => t::total(m, true, |a: f64, b| a / b),

    I8ToI32 => t::convert(m, |a: i8| i32::from(a)),
    U8ToI32 => t::widen_byte::<i32>(m),
    I16ToI32 => t::convert(m, |a: i16| i32::from(a)),
    U16ToI32 => t::convert(m, |a: u16| i32::from(a)),
    I8ToI64 => t::convert(m, |a: i8| i64::from(a)),
    U8ToI64 => t::widen_byte::<i64>(m),
    I16ToI64 => t::convert(m, |a: i16| i64::from(a)),
    U16ToI64 => t::convert(m, |a: u16| i64::from(a)),
    I32ToI64 => t::convert(m, |a: i32| i64::from(a)),
    U32ToI64 => t::convert(m, |a: u32| i64::from(a)),
    Low1 => t::convert(m, |a: u8| a),
    Low2 => t::convert(m, |a: u16| a),
    Low4 => t::convert(m, |a: u32| a),
    Low8 => t::convert(m, |a: u64| a),
    I32ToF64 => t::convert(m, |a: i32| f64::from(a)),
    I64ToF64 => t::convert(m, |a: i64| a as f64),
    I32ToF32 => t::convert(m, |a: i32| a as f32),
    F32ToF64 => t::convert(m, |a: f32| f64::from(a)),
    F64ToF32 => t::convert(m, |a: f64| a as f32),
    F64ToI32 => t::truncate(m),

    Straight => m.delegate(|machine, program| machine.execute(program)).and_then(|()| m.carry_on()),
    Native => native(m),
    Count => count(m),
    Jump => m.jump(),
    Switch4 => t::switch::<u32>(m),
    Switch8 => t::switch::<u64>(m),
    Equal4 => t::branch(m, false, |a: u32, b| a == b),
    Equal4K => t::branch(m, true, |a: u32, b| a == b),
    Equal8 => t::branch(m, false, |a: u64, b| a == b),
    Equal8K => t::branch(m, true, |a: u64, b| a == b),
    Equal1K => t::branch(m, true, |a: u8, b| a == b),
    LessI32 => t::branch(m, false, |a: i32, b| a < b),
    LessI32K => t::branch(m, true, |a: i32, b| a < b),
    LessU32 => t::branch(m, false, |a: u32, b| a < b),
    LessU32K => t::branch(m, true, |a: u32, b| a < b),
    LessI64 => t::branch(m, false, |a: i64, b| a < b),
    LessI64K => t::branch(m, true, |a: i64, b| a < b),
    LessU64 => t::branch(m, false, |a: u64, b| a < b),
    LessU64K => t::branch(m, true, |a: u64, b| a < b),
    BranchF32 => t::branch_ordered::<f32>(m),
    BranchF64 => t::branch_ordered::<f64>(m),
    CompareI32 => t::compare::<i32>(m),
    CompareU32 => t::compare::<u32>(m),
    CompareI64 => t::compare::<i64>(m),
    CompareU64 => t::compare::<u64>(m),
    CompareF64 => t::compare::<f64>(m),

    CallK => m.call(m.now().k),
    CallPointer => d::call_pointer(m),
    CallStatic => d::call_static(m),
    CallDynamic => d::call(m, m.get(m.now().dst, 8)),
    Capture => d::capture(m),
    Return0 => m.leave(stackbook_ir::Value::UNINITIALIZED, 0),
    Return1 => m.leave(m.get(m.now().a, 1), 1),
    Return2 => m.leave(m.get(m.now().a, 2), 2),
    Return4 => m.leave(m.get(m.now().a, 4), 4),
    Return8 => m.leave(m.get(m.now().a, 8), 8),

    Add => d::arithmetic(m, Binary::Add, false),
    AddK => d::arithmetic(m, Binary::Add, true),
    Subtract => d::arithmetic(m, Binary::Subtract, false),
    SubtractK => d::arithmetic(m, Binary::Subtract, true),
    Multiply => d::arithmetic(m, Binary::Multiply, false),
    MultiplyK => d::arithmetic(m, Binary::Multiply, true),
    Divide => d::arithmetic(m, Binary::Divide, false),
    DivideK => d::arithmetic(m, Binary::Divide, true),
    Remainder => d::arithmetic(m, Binary::Remainder, false),
    RemainderK => d::arithmetic(m, Binary::Remainder, true),
    Negate => d::negate(m),
    Not => d::not(m),
    Length => d::length(m),
    Less => d::branch(m, false, |a, b| a < b),
    LessK => d::branch(m, true, |a, b| a < b),
    AtMost => d::branch(m, false, |a, b| a <= b),
    AtMostK => d::branch(m, true, |a, b| a <= b),
    Equal => d::branch(m, false, |a, b| a == b),
    EqualK => d::branch(m, true, |a, b| a == b),
    Is => d::is(m),
    Test => d::test(m),
    Compare => d::compare(m),
    GetGlobal => d::get(m, |m| Some((Segment::Static, m.now().y))),
    SetGlobal => d::set(m, d::defined_global),
    GetField => d::get(m, d::field),
    GetElement => d::get_element(m, false),
    GetElementK => d::get_element(m, true),
    GetReferent => d::get(m, |m| d::referent(m, Access::Read)),
    SetField => d::set(m, d::field),
    SetElement => d::set(m, |m| d::element(m, false)),
    SetElementK => d::set(m, |m| d::element(m, true)),
    SetReferent => d::set(m, |m| d::referent(m, Access::Write)),
    NewRecord => d::new(m, Tag::Record),
    NewArray => d::new(m, Tag::Array),
    NewCell => d::new(m, Tag::Pointer),
    NewClosure => d::new(m, Tag::Procedure),
    Initialize => d::initialize(m),
}

fn give_up(_: &Core<'_>) -> Option<()> {
    None
}

/// The arguments are `a`, `b` and `c`, each of eight bytes if its bit in `x` is set and otherwise
/// of four. `tag` is the size of the result.
#[inline(always)]
fn native(m: &mut Core<'_>) -> Option<()> {
    let now = m.now();
    let Op::Native { native, arguments, .. } = m.program().op(now.z) else { return None };
    let argument = |index: usize, slot| {
        let scalar = arguments.get(index).map_or(Scalar::I32, |argument| argument.0);
        let value = if now.x >> index & 1 == 1 { m.get(slot, 8) } else { m.get(slot, 4) };
        (scalar, value)
    };
    let values = [argument(0, now.a), argument(1, now.b), argument(2, now.c)];
    let values = values.get(..arguments.len())?;
    let result = m.delegate(|machine, program| machine.run_native(program, *native, values))?;
    match now.tag {
        8 => m.set(now.dst, 8, result),
        4 => m.set(now.dst, 4, result),
        _ => {}
    }
    m.carry_on()
}

#[inline(always)]
fn count(m: &mut Core<'_>) -> Option<()> {
    let marks = m.now().x.into();
    m.with_machine(|machine| machine.counted = machine.counted.wrapping_add(marks));
    m.next()
}
