//! The procedures that every program starts with, and the natives that the lowering calls by itself.

use std::ops::RangeInclusive;

use stackbook_ir::{Native, Unary};
use stackbook_source::Language;

pub struct BuiltIn {
    pub name: &'static str,
    pub code: Code,
    pub arguments: RangeInclusive<usize>,
    /// How many parameters it has when it is passed around as a value.
    pub parameters: usize,
    pub summary: &'static str,
}

#[derive(Clone, Copy)]
pub enum Code {
    Native(Native),
    Instruction(Unary),
}

pub static BUILT_INS: [BuiltIn; 7] = [
    BuiltIn {
        name: "array",
        code: Code::Native(native("array")),
        arguments: 2..=2,
        parameters: 2,
        summary: "array(n, fill) makes an array of n elements that all start as fill.",
    },
    BuiltIn {
        name: "assert",
        code: Code::Native(native("assert")),
        arguments: 1..=2,
        parameters: 1,
        summary: "assert(condition) stops the cell if the condition is false. A message may follow it.",
    },
    BuiltIn {
        name: "free",
        code: Code::Native(Native { frees: true, ..native("free") }),
        arguments: 1..=1,
        parameters: 1,
        summary: "free(p) releases a heap cell, record or array.",
    },
    BuiltIn {
        name: "gc",
        code: Code::Native(native("gc")),
        arguments: 0..=0,
        parameters: 0,
        summary: "gc() frees every heap block that the program can no longer reach.",
    },
    BuiltIn {
        name: "len",
        // It is in the condition of most loops.
        code: Code::Instruction(Unary::Length),
        arguments: 1..=1,
        parameters: 1,
        summary: "len(a) counts the elements of an array or the characters of a string.",
    },
    BuiltIn {
        name: "print",
        code: Code::Native(native("print")),
        arguments: 0..=usize::MAX,
        parameters: 1,
        summary: "print(a, …) prints its arguments on one line, with spaces between them.",
    },
    BuiltIn {
        name: "show",
        code: Code::Native(native("show")),
        arguments: 0..=usize::MAX,
        parameters: 0,
        summary: "show() draws memory as it is now, and show(a, b, \"caption\") only what a and b reach.",
    },
];

pub const WRITE: Native = native("write");
pub const READ: Native = native("read");
/// Checks one bound of `for x := A to B`.
pub const LOOP_BOUND: Native = native("for");
pub const ADD_LINK: Native = native("add link");
pub const CHECK_DEFINED: Native = native("check defined");
pub const COUNT_REUSES: Native = native("count reuses");
pub const FIND: Native = native("find binding");
pub const FOLLOW_LINKS: Native = native("follow links");
pub const IS_FIXED: Native = native("is fixed");
pub const IS_KNOWN: Native = native("is known");
pub const OWN_PLACE: Native = native("own place");
pub const RECEIVE_LINK: Native = native("receive link");

impl BuiltIn {
    pub fn named(name: &str) -> Option<&'static BuiltIn> {
        // As in C, a user's own definition does not hide this spelling.
        let name = name.strip_prefix("__builtin_").unwrap_or(name);
        BUILT_INS.iter().find(|built_in| built_in.name == name)
    }
}

const fn native(name: &'static str) -> Native {
    Native { language: Language::Mini, name, frees: false }
}
