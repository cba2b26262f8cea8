//! The cases that an instruction can be compiled for, and which one its operands are.

use stackbook_ir::{
    Base, Binary, Callee, Comparison, Name, Op, Operand, PLAIN, Place, Program, STATIC_START,
    Scalar, Tag, TypeId, Value,
};

use crate::execute::can_hold_address;
use crate::mini::SHORT_NUMBERS;
use crate::{Block, BlockKind, Machine};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Case {
    /// The only case of an instruction that has one. For typed operands, that they are plain.
    Usual,
    /// Whether each operand is a float, and not an integer.
    Numbers([bool; 2]),
    /// That operand is of a type that is equal only to the very same value.
    Identity(u8),
    ShortText,
    /// Two strings of one byte.
    Characters,
    /// A string, and a value that [plainly](Value::is_plainly_equal) is or is not equal to it.
    PlainText,
    /// Two strings that differ in their first seven bytes, and whether each is short.
    Prefixes([bool; 2]),
    LongAsciiText,
    /// A string that is not all ASCII.
    WideText,
    /// A few bytes that are added to a string.
    Joining(Addition, Joined),
    Array,
    /// Records that have the field at this offset, with a bit for each type from the first.
    Field {
        offset: u32,
        first: TypeId,
        types: u64,
    },
    /// A typed value that belongs to a live block. With two, to the same one.
    InBlock,
    /// That operand belongs to a live block, and the other is plain.
    Address(u8),
    /// A code address.
    Callee(u32),
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Addition {
    ShortText,
    /// Of at most sixteen bytes.
    LongText,
    /// A natural number that prints as a short string.
    Number,
}

/// Where the result of a join is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Joined {
    Short,
    /// That, or else in a new block, the left side being short.
    ShortOrNew,
    /// In the left side's block.
    InPlace,
}

impl Case {
    /// The one case that covers both, if there is one.
    pub fn with(self, other: Case) -> Option<Case> {
        match (self, other) {
            (
                Case::Field { offset, first, types },
                Case::Field { offset: at, first: from, types: more },
            ) if (offset, first) == (at, from) => {
                Some(Case::Field { offset, first, types: types | more })
            }
            (Case::Joining(addition, a), Case::Joining(same, b))
                if addition == same && a != b && ![a, b].contains(&Joined::InPlace) =>
            {
                Some(Case::Joining(addition, Joined::ShortOrNew))
            }
            _ => (self == other).then_some(self),
        }
    }
}

/// Whether an instruction cannot be compiled well until it has been seen to run.
pub(super) fn needs_case(op: &Op) -> bool {
    match op {
        Op::Unary { scalar, .. }
        | Op::Binary { scalar, .. }
        | Op::Compare { scalar, .. }
        | Op::Branch { scalar, .. } => *scalar == Scalar::Dynamic,
        Op::Load { place, .. } | Op::Store { place, .. } | Op::AddressOf { place, .. } => {
            matches!(place.base, Base::Field(..) | Base::Element(..))
        }
        Op::Call(_) | Op::Adopt { .. } => true,
        _ => false,
    }
}

#[inline]
pub(super) fn case_of(machine: &Machine, program: &Program, op: &Op) -> Option<Case> {
    let word = program.layout.pointer_size;
    let dynamic = |operand: Operand| machine.operand(operand, 8);
    let open_block = |value: Value| {
        machine.memory.blocks.table.get(value.table_index()).filter(|block| block.open > 0)
    };
    Some(match *op {
        Op::Unary { scalar: Scalar::Dynamic, a, .. } => {
            numbers(dynamic(a), dynamic(a)).unwrap_or_else(|| sequence(dynamic(a)))
        }
        Op::Binary { scalar: Scalar::Dynamic, a, b, .. } => {
            let (a, b) = (dynamic(a), dynamic(b));
            numbers(a, b).or_else(|| joining(machine, a, b)).unwrap_or(Case::Other)
        }
        Op::Compare { op, scalar: Scalar::Dynamic, a, b, .. }
        | Op::Branch { op, scalar: Scalar::Dynamic, a, b, .. } => {
            let has_identity = |it| IDENTITY_TAGS >> (dynamic(it).tag() as u8 & 15) & 1 == 1;
            match numbers(dynamic(a), dynamic(b)) {
                Some(case) => case,
                None if !matches!(op, Comparison::Equal | Comparison::NotEqual) => {
                    let is_character = |it: Value| it.is_short_text() && it.bits >> 8 == 1 << 48;
                    if [a, b].map(dynamic).into_iter().all(is_character) {
                        Case::Characters
                    } else {
                        prefixes(machine, [a, b].map(dynamic)).unwrap_or(Case::Other)
                    }
                }
                None if has_identity(b) => Case::Identity(1),
                None if has_identity(a) => Case::Identity(0),
                None if dynamic(a).is_short_text() && dynamic(b).is_short_text() => Case::ShortText,
                None if dynamic(b).is(Tag::Text)
                    && dynamic(a).is_plainly_equal(dynamic(b)).is_some() =>
                {
                    Case::PlainText
                }
                None => prefixes(machine, [a, b].map(dynamic)).unwrap_or(Case::Other),
            }
        }
        Op::Binary { op, scalar, a, b, .. } if can_hold_address(scalar, word) => {
            use Binary::{Add, And, Distance, Or, Remainder, Subtract};
            let [a, b] = [a, b].map(|operand| machine.operand(operand, scalar.size(word)));
            match (op, a.state, b.state) {
                (_, PLAIN, PLAIN) => Case::Usual,
                (Distance | Subtract, a, b) if a == b => Case::InBlock,
                (Add | Subtract | And | Or | Remainder, _, PLAIN) if open_block(a).is_some() => {
                    Case::Address(0)
                }
                (Add | And | Or, PLAIN, _) if open_block(b).is_some() => Case::Address(1),
                _ => Case::Other,
            }
        }
        Op::Convert { from, to, src, .. } if can_hold_address(to, word) => {
            let value = machine.operand(src, from.size(word));
            if can_hold_address(from, word) && open_block(value).is_some() {
                Case::InBlock
            } else if value.state == PLAIN
                && (to != Scalar::Pointer || value.bits < STATIC_START.into())
            {
                Case::Usual
            } else {
                Case::Other
            }
        }
        Op::AddressOf { place: Place { base: Base::Local(local), .. }, .. } => {
            machine.block_of_local(local).map_or(Case::Other, |_| Case::InBlock)
        }
        Op::Adopt { pointer, .. } => match machine.register(pointer, word) {
            Value { state: PLAIN, .. } => Case::Usual,
            it if open_block(it).is_some_and(|block| block.ty != TypeId::UNKNOWN) => Case::InBlock,
            _ => Case::Other,
        },
        Op::Load { ref place, .. }
        | Op::Store { ref place, .. }
        | Op::AddressOf { ref place, .. } => match place.base {
            Base::Field(record, name) => open_block(dynamic(record.into()))
                .and_then(|block| field(program, block, name))
                .unwrap_or(Case::Other),
            Base::Element(array, _) => sequence(dynamic(array.into())),
            _ => return None,
        },
        Op::Call(ref call) => Case::Callee(match call.callee {
            Callee::Direct(id) => Program::address_of(program.function(id).code.start),
            Callee::Static(id) => machine.memory.read(program.static_(id).address, 8).bits as u32,
            Callee::Dynamic(reg) | Callee::Pointer(reg) => machine.register(reg, 4).bits as u32,
        }),
        _ => return None,
    })
}

/// A bit for each tag, by its low four, whose values are equal only if they are the same.
pub(super) const IDENTITY_TAGS: u16 = {
    let tags = [Tag::Boolean, Tag::Null, Tag::Record, Tag::Array, Tag::Pointer, Tag::Procedure];
    let (mut bits, mut at) = (0, 0);
    while at < tags.len() {
        (bits, at) = (bits | 1 << (tags[at] as u8 & 15), at + 1);
    }
    bits
};

#[inline]
fn numbers(a: Value, b: Value) -> Option<Case> {
    let is_float = |it: Value| {
        [Tag::Integer, Tag::Float].iter().position(|tag| tag.state() == it.state).map(|at| at == 1)
    };
    Some(Case::Numbers([is_float(a)?, is_float(b)?]))
}

fn prefixes(machine: &Machine, texts: [Value; 2]) -> Option<Case> {
    let is_free = |it: &Value| (it.text_size() as u64) < Machine::BYTES_IN_TICK;
    texts.iter().all(|it| it.is(Tag::Text) && is_free(it)).then_some(())?;
    let [a, b] = texts.map(|it| {
        let bits =
            if it.is_short_text() { it } else { machine.memory.read(it.bits as u32, 8) }.bits;
        bits << 8
    });
    (a != b).then(|| Case::Prefixes(texts.map(Value::is_short_text)))
}

fn field(program: &Program, block: &Block, name: Name) -> Option<Case> {
    (block.kind == BlockKind::Record).then_some(())?;
    let offset = program.ty(block.ty).fields().iter().find(|it| it.name == Some(name))?.offset;
    let place = block.ty.0 % u64::BITS;
    Some(Case::Field { offset, first: TypeId(block.ty.0 - place), types: 1 << place })
}

fn joining(machine: &Machine, a: Value, b: Value) -> Option<Case> {
    a.is(Tag::Text).then_some(())?;
    let (addition, more) = match b.tag() {
        Tag::Text if b.is_short_text() => (Addition::ShortText, b.text_size()),
        Tag::Text if b.text_size() <= 16 => (Addition::LongText, b.text_size()),
        Tag::Integer if b.bits < SHORT_NUMBERS => {
            (Addition::Number, b.bits.max(1).ilog10() as usize + 1)
        }
        _ => return None,
    };
    let (size, memory) = (a.text_size() + more, &machine.memory);
    let joined = match memory.block_ending_with(a) {
        Some(it) if it.start >= memory.heap.sealed_end() && it.can_hold_text(size) => {
            Joined::InPlace
        }
        _ if !a.is_short_text() => return None,
        _ if size < 8 => Joined::Short,
        _ => Joined::ShortOrNew,
    };
    Some(Case::Joining(addition, joined))
}

fn sequence(value: Value) -> Case {
    match value.tag() {
        Tag::Array => Case::Array,
        Tag::Text if !value.is_ascii_text() => Case::WideText,
        Tag::Text if value.is_short_text() => Case::ShortText,
        Tag::Text => Case::LongAsciiText,
        Tag::Boolean => Case::Usual,
        _ => Case::Other,
    }
}
