//! C's infix operators and their precedence.

use stackbook_ir::{Binary, Comparison};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Infix {
    Arithmetic(Binary),
    Comparison(Comparison),
    Logical(Logical),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Logical {
    And,
    Or,
}

impl Infix {
    /// The operator with this spelling, and how tightly it binds.
    pub fn spelled(text: &str) -> Option<(Infix, u8)> {
        Some(match text {
            "*" => (Infix::Arithmetic(Binary::Multiply), 10),
            "/" => (Infix::Arithmetic(Binary::Divide), 10),
            "%" => (Infix::Arithmetic(Binary::Remainder), 10),
            "+" => (Infix::Arithmetic(Binary::Add), 9),
            "-" => (Infix::Arithmetic(Binary::Subtract), 9),
            "<<" => (Infix::Arithmetic(Binary::ShiftLeft), 8),
            ">>" => (Infix::Arithmetic(Binary::ShiftRight), 8),
            "<" => (Infix::Comparison(Comparison::Less), 7),
            "<=" => (Infix::Comparison(Comparison::LessOrEqual), 7),
            ">" => (Infix::Comparison(Comparison::Greater), 7),
            ">=" => (Infix::Comparison(Comparison::GreaterOrEqual), 7),
            "==" => (Infix::Comparison(Comparison::Equal), 6),
            "!=" => (Infix::Comparison(Comparison::NotEqual), 6),
            "&" => (Infix::Arithmetic(Binary::And), 5),
            "^" => (Infix::Arithmetic(Binary::Xor), 4),
            "|" => (Infix::Arithmetic(Binary::Or), 3),
            "&&" => (Infix::Logical(Logical::And), 2),
            "||" => (Infix::Logical(Logical::Or), 1),
            _ => return None,
        })
    }
}

impl Logical {
    /// The truth of the left operand that settles the result without the right one.
    pub fn settled_by(self) -> bool {
        self == Logical::Or
    }
}
