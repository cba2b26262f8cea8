//! C source text in, tokens out: lexing, directives, macros and literals.

mod token;

pub use token::{
    Encoding, FloatLiteral, FloatSize, IntegerLiteral, KEYWORDS, StringLiteral, Token, TokenKind,
};
