//! What the preprocessor hands to the parser: tokens whose literals are already decoded.

use std::fmt;
use std::sync::Arc;

use stackbook_floats::Real;
use stackbook_source::Span;

#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    pub kind: TokenKind,
    /// A token from a macro's body has the span of the macro's use. An argument keeps its own.
    pub span: Span,
    /// The `#pragma pack` that is in force here: no member is aligned to more bytes than this.
    pub packing: Option<u8>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TokenKind {
    Identifier(Arc<str>),
    /// One of [`KEYWORDS`]. GNU spellings such as `__inline__` arrive as the standard word.
    Keyword(&'static str),
    /// `;`, `->`, `<<=`, `...` and the rest. Digraphs arrive as what they stand for.
    Punctuator(&'static str),
    Integer(IntegerLiteral),
    Float(Real),
    /// The number in `2.0i`.
    Imaginary(Box<TokenKind>),
    /// A number of a type that the machine lacks, such as `1.5q`.
    ForeignNumber,
    /// A character constant. `'\xff'` is -1, because `char` is signed.
    Character(i64, Encoding),
    /// Adjacent string literals, joined.
    String(StringLiteral),
    /// A word such as `packed`, out of an `__attribute__`. Any operand follows, in parentheses.
    Attribute(&'static str),
    /// The last token of every list, and only the last.
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IntegerLiteral {
    pub value: u64,
    /// A decimal constant without `u` never takes an unsigned type.
    pub decimal: bool,
    /// Whether it has a `u` suffix.
    pub unsigned: bool,
    /// How many `l`s its suffix has.
    pub longs: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StringLiteral {
    /// The elements, little-endian, without the terminator.
    pub bytes: Arc<[u8]>,
    pub encoding: Encoding,
}

/// What the prefix of a character constant or string literal asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// No prefix or `u8`: `char`.
    Plain,
    /// `L`: `wchar_t`, which is `int`.
    Wide,
    /// `u`: `unsigned short`.
    Utf16,
    /// `U`: `unsigned int`.
    Utf32,
}

impl Encoding {
    pub fn element_size(self) -> usize {
        match self {
            Encoding::Plain => 1,
            Encoding::Utf16 => 2,
            Encoding::Wide | Encoding::Utf32 => 4,
        }
    }
}

#[rustfmt::skip]
pub const KEYWORDS: &[&str] = &[
    "_Alignas", "_Alignof", "_Atomic", "_Bool", "_Complex", "_Generic", "_Noreturn",
    "_Static_assert", "_Thread_local", "__imag__", "__int128", "__real__", "__typeof_unqual__",
    "auto", "break", "case", "char", "const", "continue",
    "default", "do", "double", "else", "enum", "extern", "float", "for", "goto", "if", "inline",
    "int", "long", "register", "restrict", "return", "short", "signed", "sizeof", "static",
    "struct", "switch", "typedef", "typeof", "union", "unsigned", "void", "volatile", "while",
];

/// Names a token in a message: "expected `;`, found a string".
impl fmt::Display for TokenKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            TokenKind::Identifier(name) => write!(f, "`{name}`"),
            TokenKind::Keyword(text) | TokenKind::Punctuator(text) => write!(f, "`{text}`"),
            TokenKind::Integer(_)
            | TokenKind::Float(_)
            | TokenKind::Imaginary(_)
            | TokenKind::ForeignNumber => f.write_str("a number"),
            TokenKind::Character(..) => f.write_str("a character"),
            TokenKind::String(_) => f.write_str("a string"),
            TokenKind::Attribute(name) => write!(f, "the attribute `{name}`"),
            TokenKind::End => f.write_str("the end of the code"),
        }
    }
}

pub(crate) fn keyword(name: &str) -> Option<&'static str> {
    let standard = match name {
        "__alignof" | "__alignof__" => "_Alignof",
        "__complex" | "__complex__" => "_Complex",
        "__const" | "__const__" => "const",
        "__imag" => "__imag__",
        "__real" => "__real__",
        "__typeof_unqual" => "__typeof_unqual__",
        "__inline" | "__inline__" => "inline",
        "__restrict" | "__restrict__" => "restrict",
        "__signed" | "__signed__" => "signed",
        "__thread" => "_Thread_local",
        "__typeof" | "__typeof__" => "typeof",
        "__volatile" | "__volatile__" => "volatile",
        other => other,
    };
    KEYWORDS.binary_search(&standard).ok().map(|index| KEYWORDS[index])
}
